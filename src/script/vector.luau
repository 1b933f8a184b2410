-- Scripts' `Vector`, as the HELIX game platform has it: a table of X, Y and Z. Returns its metatable and constructor.

local metatable, methods = {}, {}

local function parts(value)
	if type(value) == "number" then
		return value, value, value
	elseif type(value) == "table" and type(value.X) == "number" and type(value.Y) == "number" and type(value.Z) == "number" then
		return value.X, value.Y, value.Z
	end
	error("expected a vector or a number, not a " .. type(value), 0)
end

local function make(x, y, z)
	return setmetatable({ X = x, Y = y, Z = z }, metatable)
end

local function by_parts(operation)
	return function(a, b)
		local ax, ay, az = parts(a)
		local bx, by, bz = parts(b)
		return make(operation(ax, bx), operation(ay, by), operation(az, bz))
	end
end

metatable.__add = by_parts(function(a, b)
	return a + b
end)
metatable.__sub = by_parts(function(a, b)
	return a - b
end)
metatable.__mul = by_parts(function(a, b)
	return a * b
end)
metatable.__div = by_parts(function(a, b)
	return a / b
end)

function metatable.__unm(a)
	return make(-a.X, -a.Y, -a.Z)
end

function metatable.__eq(a, b)
	return a.X == b.X and a.Y == b.Y and a.Z == b.Z
end

function metatable.__tostring(a)
	return string.format("X=%.3f Y=%.3f Z=%.3f", parts(a))
end

function methods.Dot(a, b)
	local ax, ay, az = parts(a)
	local bx, by, bz = parts(b)
	return ax * bx + ay * by + az * bz
end

function methods.Cross(a, b)
	local ax, ay, az = parts(a)
	local bx, by, bz = parts(b)
	return make(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
end

function methods.SizeSquared(a)
	return methods.Dot(a, a)
end

function methods.Size(a)
	return math.sqrt(methods.Dot(a, a))
end

function methods.Size2D(a)
	local x, y = parts(a)
	return math.sqrt(x * x + y * y)
end

function methods.Distance(a, b)
	return methods.Size(metatable.__sub(a, b))
end

function methods.GetSafeNormal(a)
	local size = methods.Size(a)
	return if size < 1e-4 then make(0, 0, 0) else metatable.__div(a, size)
end

function methods.IsNearlyZero(a, tolerance)
	local x, y, z = parts(a)
	return math.max(math.abs(x), math.abs(y), math.abs(z)) <= (tolerance or 1e-4)
end

metatable.__index = table.freeze(methods)

return table.freeze(metatable), function(x, y, z)
	return make(parts(if y == nil then x or 0 else { X = x, Y = y, Z = z or 0 }))
end
