-- Part of the script sandbox, which limits a script to a budget of steps (calls, returns and loop turns) in each tick.
-- This wraps Luau's libraries to charge for work that takes time but no steps, and returns the hooks that scripts call.
--
-- Luau runs `type`, `select` and `rawlen` inline here, so they take no steps.

local libraries, charge, raise_step_cost, portable_pow = ...
local base, string, table, utf8 = libraries.base, libraries.string, libraries.table, libraries.utf8
local find, tonumber = string.find, base.tonumber

-- Reading this many bytes of a string, as a number or in a comparison, is a step.
local BYTES_PER_STEP = 512
-- So is passing over this many slots of a table.
local SLOTS_PER_STEP = 256

-- Calling one of these functions and returning from it are two steps that the script did not write. Most of that is
-- given back, in batches.
local REFUND, BATCH = 2 - 1 / 16, 1024
local owed = 0

local function settle()
	charge(-owed)
	owed = 0
end

-- For each large table, the most slots that it is known to have had. They are passed over even when they are empty.
local capacities = {}

local function operand(value)
	owed += REFUND
	if owed > BATCH then
		settle()
	end
	if type(value) == "string" and #value > BYTES_PER_STEP then
		charge(#value / BYTES_PER_STEP)
	end
	return value
end

local function pow(a, b)
	if type(a) == "number" and type(b) == "number" then
		owed += REFUND
		if owed > BATCH then
			settle()
		end
		return if b == 2 then a * a else portable_pow(a, b)
	end
	-- Luau's own is left with metamethods and errors.
	return portable_pow(operand(a), operand(b)) or a ^ b
end

local function size(value)
	return if type(value) == "table" or type(value) == "string" then rawlen(value) else 0
end

local function charge_for_slots(list)
	local capacity = capacities[list]
	if capacity then
		charge(capacity / SLOTS_PER_STEP)
	end
end

local function note_capacity(list, slots)
	if slots > SLOTS_PER_STEP and slots > (capacities[list] or 0) then
		capacities[list] = slots
	end
	return list
end

-- Any function that takes a number reads a string that is given for it. The first `texts` arguments are no numbers.
local function meter_arguments(library, name, texts)
	local original = library[name]
	library[name] = function(...)
		local a, b, c, d = ...
		local length = (if texts < 1 and type(a) == "string" then #a else 0)
			+ (if texts < 2 and type(b) == "string" then #b else 0)
			+ (if type(c) == "string" then #c else 0)
			+ (if type(d) == "string" then #d else 0)
		for index = 5, select("#", ...) do
			local value = select(index, ...)
			length += if type(value) == "string" then #value else 0
		end
		if length > BYTES_PER_STEP then
			charge(length / BYTES_PER_STEP)
		end
		owed += REFUND
		if owed > BATCH then
			settle()
		end
		return original(...)
	end
end

-- A function that walks its argument takes steps in proportion, though it is one call.
local function meter(library, names, steps)
	for _, name in names do
		local original = library[name]
		library[name] = function(...)
			local count = steps(...)
			if count > 16 then
				charge(count)
			end
			return original(...)
		end
	end
end

meter(table, { "clear", "concat", "find", "maxn" }, function(list)
	charge_for_slots(list)
	return size(list) / 4
end)
meter(table, { "clear" }, function(list)
	note_capacity(list, size(list))
	return 0
end)
meter(table, { "sort" }, function(list, order)
	local longest = 0
	for index = 1, if type(list) == "table" then rawlen(list) else 0 do
		local item = rawget(list, index)
		if type(item) == "string" and #item > longest then
			longest = #item
		end
	end
	-- A library function that gives the order may read each string as a number.
	return size(list) * (4 + longest // 1024 * (if order then 64 else 1))
end)
meter(table, { "insert" }, function(list, ...)
	return if select("#", ...) > 1 then size(list) / 16 else 0
end)
meter(table, { "remove" }, function(list, index)
	return if index then size(list) / 16 else 0
end)
meter(table, { "move" }, function(_, first, last)
	return (tonumber(last) or 0) - (tonumber(first) or 0)
end)
meter(string, { "find", "gmatch", "gsub", "match", "split" }, function(text, sought)
	-- Each try at a match is a step, which may read all of the pattern. With %b or %1 it may read all of the text too.
	local reach = size(sought)
	if size(text) > 4 * BYTES_PER_STEP and type(sought) == "string" and find(sought, "%%[b1-9]") then
		reach += size(text)
	end
	if reach > 4 * BYTES_PER_STEP then
		raise_step_cost(1 + reach / (4 * BYTES_PER_STEP))
	end
	return size(text) / 64 * (1 + size(sought) / 8)
end)
meter(string, { "rep" }, function(text, count)
	return if text == "" then tonumber(count) or 0 else 0
end)
meter(utf8, { "len", "offset" }, function(text)
	return size(text) / 16
end)

-- These copy without taking memory, which has a limit of its own.
local function charge_for_results(...)
	local first = ...
	local count = select("#", ...) / 64 + (if type(first) == "string" then #first / BYTES_PER_STEP else 0)
	if count > 1 then
		charge(count)
	end
	owed += 2 * REFUND
	return ...
end
for name, library in { byte = string, sub = string, codepoint = utf8, unpack = table } do
	local original = library[name]
	library[name] = function(...)
		return charge_for_results(original(...))
	end
end

local create, clone = table.create, table.clone
function table.create(...)
	return note_capacity(create(...), tonumber((...)))
end
function table.clone(list)
	return note_capacity(clone(list), capacities[list] or 0)
end

for _, library in { libraries.math, libraries.bit32, libraries.vector } do
	for name, value in library do
		if type(value) == "function" then
			meter_arguments(library, name, 0)
		end
	end
end
for texts, names in {
	[0] = { "char", "pack", "packsize", "unpack" },
	[1] = { "byte", "format", "rep", "sub" },
	[2] = { "find", "gsub", "match" },
} do
	for _, name in names do
		meter_arguments(string, name, texts)
	end
end
for name, texts in { char = 0, codepoint = 1, len = 1, offset = 1 } do
	meter_arguments(utf8, name, texts)
end
for name, texts in { concat = 2, create = 0, find = 2, move = 0, remove = 0, unpack = 0 } do
	meter_arguments(table, name, texts)
end
meter(table, { "insert" }, function(_, index, ...)
	return if select("#", ...) > 0 then size(index) / BYTES_PER_STEP else 0
end)
meter(base, { "select", "tonumber" }, function(text, radix)
	return (if type(text) == "string" then #text / 64 else 0) + (if type(radix) == "string" then #radix / BYTES_PER_STEP else 0)
end)

return {
	operand = operand,
	pow = pow,
	charge_for_slots = charge_for_slots,
	charge = function(steps)
		charge(if steps > 0 then steps else 0)
	end,
	-- No run may depend on the one before it.
	reset = function()
		owed = 0
		capacities = {}
	end,
}
