-- Builds the sandbox that users' scripts see, once for each Luau VM. Returns the function that makes a tick's globals.

local movement_names, receiver_names, portable_math, make_vector, install_meter = ...
local error, getmetatable, next, pcall, rawlen, select, tostring, type, xpcall =
	error, getmetatable, next, pcall, rawlen, select, tostring, type, xpcall
local clone, concat, freeze, unpack = table.clone, table.concat, table.freeze, table.unpack
local abs, floor, format = math.abs, math.floor, string.format

-- The Rust side of the current run.
local host
-- What `meter.luau` returns.
local meter
local has_sensor

local function bound(name)
	return function(a, b, c, d, e)
		local answer, refusal = host(name, a, b, c, d, e)
		if refusal then
			error(name .. ": " .. refusal, 0)
		end
		return answer
	end
end

local function bind_all(names, into)
	for _, name in names do
		into[name] = bound(name)
	end
	return into
end

local base = bind_all({ "UpdateUnderwaterOverlay", "HideUnderwaterOverlay", "StartHoldingBreath", "StopHoldingBreath" }, {})
for _, name in {
	"assert", "error", "getmetatable", "ipairs", "rawequal", "rawget", "rawlen", "rawset", "select", "setmetatable",
	"tonumber", "type", "typeof", "bit32", "math", "string", "table", "utf8", "vector", "_VERSION",
} do
	base[name] = _G[name]
end

-- Addresses differ from run to run, so none may show, as text or as the order of keys.

local has_address = { table = true, ["function"] = true }

local function text_of(value)
	if not has_address[type(value)] then
		return tostring(value)
	end
	local metatable = getmetatable(value)
	return if type(metatable) == "table" and rawget(metatable, "__tostring") then tostring(value) else type(value)
end
base.tostring = text_of

function string.format(pattern, ...)
	local count, values = select("#", ...), { ... }
	for index = 1, count do
		if has_address[type(values[index])] then
			values[index] = text_of(values[index])
		elseif values[index] ~= values[index] and type(values[index]) == "number" then
			-- Its sign depends on the processor, and would be printed.
			values[index] = abs(values[index])
		end
	end
	return format(pattern, unpack(values, 1, count))
end

local function check_keys(list)
	if type(list) ~= "table" then
		error("only a table can be walked, not a " .. type(list), 0)
	end
	meter.charge_for_slots(list)
	for key in next, list do
		if has_address[type(key)] then
			error("a table with tables or functions for keys has no fixed order, so it cannot be walked", 0)
		end
	end
end

function base.pairs(list)
	check_keys(list)
	return next, list, nil
end

-- What each `for ... in` loop is made to call.
local function walk(...)
	local list = ...
	if type(list) == "table" then
		local metatable = getmetatable(list)
		if type(metatable) ~= "table" or not rawget(metatable, "__iter") then
			check_keys(list)
		end
	end
	return ...
end

function base.next(list, key)
	if key == nil then
		check_keys(list)
	end
	return next(list, key)
end

table.foreach = nil

-- Running out of memory or steps cannot be caught.

local function is_fatal(problem)
	return problem == "not enough memory" or problem == "error in error handling" or type(problem) == "userdata"
end

local function pass_on_fatal(ok, ...)
	if not ok and is_fatal((...)) then
		error((...), 0)
	end
	return ok, ...
end

function base.pcall(...)
	return pass_on_fatal(pcall(...))
end

function base.xpcall(body, handler, ...)
	return pass_on_fatal(xpcall(body, function(problem)
		return if is_fatal(problem) then problem else handler(problem)
	end, ...))
end

function base.print(...)
	local count, words = select("#", ...), { ... }
	for index = 1, count do
		words[index] = text_of(words[index])
	end
	host("print", concat(words, "\t", 1, count))
end

function math.random(low, high)
	if low == nil then
		return (host("random"))
	elseif high == nil then
		low, high = 1, low
	end
	low, high = floor(low), floor(high)
	if not (low <= high) then
		error("random: the interval is empty", 0)
	end
	return low + floor(host("random") * (high - low + 1))
end
math.randomseed = bound("randomseed")

-- The system's own differ in the last bit from one system to another. They are left to word the errors.
for name, portable in portable_math do
	local usual = math[name]
	math[name] = function(a, b)
		return portable(a, b) or usual(a, b)
	end
end

local atan2, cross, dot, magnitude, usual_angle = math.atan2, vector.cross, vector.dot, vector.magnitude, vector.angle
function vector.angle(a, b, axis)
	local is_negative = usual_angle(a, b, axis) < 0
	local angle = atan2(magnitude(cross(a, b)), dot(a, b))
	return if is_negative then -angle else angle
end

base.Vector = make_vector

meter = install_meter({ base = base, bit32 = bit32, math = math, string = string, table = table, utf8 = utf8, vector = vector })
base.unpack = table.unpack

-- Each script starts by calling this. See `rewrite.rs`.
function base.__sl_hooks()
	return meter.pow, walk, meter.operand, meter.charge
end

for _, library in { bit32, math, string, table, utf8, vector, getmetatable(""), getmetatable(vector.zero) } do
	if not table.isfrozen(library) then
		freeze(library)
	end
end

local movement, receiver = freeze(bind_all(movement_names, {})), freeze(bind_all(receiver_names, {}))
base.UHWaterDataReceiverComponent = freeze({})
local character = freeze({
	GetCharacterMovement = function()
		return movement
	end,
	FindComponentByClass = function(_, class)
		return if has_sensor and class == base.UHWaterDataReceiverComponent then receiver else nil
	end,
})

-- These are built only for a script that reads them.
local is_fetched = { character = true, events = true, input = true, player_input = true, parameters = true }
local swimlab = setmetatable({ tick = 0, time = 0, dt = 0 }, freeze({
	__index = function(this, key)
		if is_fetched[key] then
			local value = host(key)
			rawset(this, key, value)
			return value
		end
		return nil
	end,
}))
bind_all({ "prop", "swimmer", "sample", "sample_without_flow", "get", "set", "scale_speed", "push", "drive", "water_time", "set_water_time", "plot", "meter" }, swimlab)

local inherit_base = freeze({ __index = freeze(base) })

return function(new_host, memory, tick, time, dt, sensor)
	host, has_sensor = new_host, sensor
	meter.reset()
	local own = clone(swimlab)
	own.tick, own.time, own.dt = tick, time, dt
	local globals = { memory = memory, swimlab = own, Character = if sensor ~= nil then character else nil, _G = true }
	globals._G = globals
	return setmetatable(globals, inherit_base)
end
