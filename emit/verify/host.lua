-- The second part of the Lua side of verify: what the steps of a session call. It mirrors package
-- driver, and prints what it observes in the same form. It follows sandbox.lua in one chunk.
-- luacheck: read globals unpack pack limited environment define open
-- luacheck: globals doubts exhausted
-- luacheck: ignore 211

---@class Shape how a Go type stands for Lua values
---@field kind string
---@field hidden boolean
---@field fields table<string|integer, integer>
---@field element integer?

local MOST_DEPTH, MOST_ITEMS, MOST_CALLS_BACK = 4, 64, 50
local DYNAMIC = 1
local COPIED = { record = true, array = true, slice = true, dictionary = true }

local shapes = {} ---@type Shape[]
local subtypes = false
local prefix, lines = "", {} -- of the current step
local session, callsBack, loading = 0, 0, true

---@param place string
---@param value string
local function note(place, value)
  lines[#lines + 1] = prefix .. place .. "\t" .. value
end

---@param text string
---@return string
local function escape(text)
  if not text:find('[^ -~]') and not text:find('["\\]') then
    return text
  end
  return (text:gsub(".", function(c)
    local code = c:byte()
    if code < 32 or code > 126 or c == '"' or c == "\\" then
      return string.format("\\%03d", code)
    end
  end))
end

-- Returns a value as Go can hold it, with its shape. Go has one value for nil and false, unless it is dynamic.
---@param value any
---@param index integer
---@return any, Shape
local function narrow(value, index)
  local shape = shapes[index]
  if shape.kind == "optional" then
    if value == nil or value == false and shapes[shape.element].kind ~= "boolean" then
      return nil, shape
    end
    return narrow(value, shape.element)
  elseif shape.kind == "boolean" then
    return value or false, shape
  elseif shape.kind == "dynamic" then
    return value, shape
  end
  return value or nil, shape
end

---@param t table
---@param key any
---@return any
local function get(t, key)
  local value = rawget(t, key)
  if value == nil and getmetatable(t) then
    local ok, inherited = pcall(function()
      return t[key]
    end)
    return ok and inherited or nil
  end
  return value
end

---@param place string
---@param key any
---@return string? place nil for a key that observations do not follow
local function placeOf(place, key)
  if type(key) == "string" then
    return place .. "." .. escape(key)
  elseif type(key) == "number" and key % 1 == 0 and key >= -2 ^ 31 and key <= MOST_ITEMS then
    return place .. string.format("[%d]", key)
  end
end

---@param place string
---@param value any
---@param index integer
---@param depth? integer
local function look(place, value, index, depth)
  local shape
  value, shape = narrow(value, index)
  if shape.kind == "pointer" then
    shape = shapes[shape.element]
  end
  local kind = type(value)
  if kind == "nil" then
    return
  elseif shape.kind == "opaque" then
    return note(place, "something")
  elseif kind == "number" then
    local isInteger = math.type and math.type(value) == "integer"
    note(place, string.format(isInteger and "%d" or "%.17g", value))
    if isInteger and subtypes and (shape.kind == "dynamic" or shape.kind == "number") then
      note("the subtype of " .. place, "integer")
    end
  elseif kind == "string" then
    note(place, '"' .. escape(value) .. '"')
  else
    note(place, kind == "boolean" and tostring(value) or kind)
  end
  if kind ~= "table" or depth == MOST_DEPTH then
    return
  end
  depth = (depth or 0) + 1
  for key, field in pairs(shape.fields) do
    local inner, item = placeOf(place, key), get(value, key)
    if item ~= nil and rawget(value, key) == nil then
      note("inherited " .. inner, "true")
    end
    look(inner, item, field, depth)
  end
  for key, item in next, shape.hidden and {} or value do
    local inner = not shape.fields[key] and placeOf(place, key)
    if inner then
      look(inner, item, shape.element or DYNAMIC, depth)
    end
  end
end

-- Does to a value what storing it does in Go, which copies as far as the next pointer and has only floats in a
-- float64. The second result says whether Go's value must be told from Lua's own: it has another
-- number, or it is a snapshot of a list.
---@param index integer
---@param value any
---@return any, boolean
local function duplicate(index, value)
  local shape
  value, shape = narrow(value, index)
  if shape.kind == "float" and math.type and math.type(value) == "integer" then
    return value + 0.0, true
  elseif not COPIED[shape.kind] or type(value) ~= "table" then
    return value, false
  end
  local copied, differs = {}, shape.kind == "slice" or shape.kind == "dictionary"
  for key, item in next, value do
    local new, changed = duplicate(shape.fields[key] or shape.element or DYNAMIC, item)
    copied[key], differs = new, differs or changed
  end
  return setmetatable(copied, getmetatable(value)), differs
end

---@param index integer
---@param value any
---@return any
local function copy(index, value)
  return (duplicate(index, value))
end

---@param index integer the shape of what the keys lead to
---@param value any
---@return any
local function follow(index, value, ...)
  for _, key in ipairs({ ... }) do
    if type(value) ~= "table" then
      return nil
    end
    value = rawget(value, key)
  end
  if value == nil then
    return nil
  end
  return (narrow(value, index))
end

---@param object table
---@param index integer
---@param value any
local function setItem(object, index, value) -- luacheck: ignore 211 (the generated steps call it)
  object[index] = value
end

-- The integer that each float64 field stood for when the host first wrote to it, and what the host wrote last.
local covered = setmetatable({}, { __mode = "k" })

-- Sets a field. A float64 stands for the script's integer whenever it shows that number.
---@param object table
---@param key any
---@param value any
---@param index integer the shape of the field
local function write(object, key, value, index)
  if shapes[index].kind == "float" and math.type then
    covered[object] = covered[object] or {}
    local old, known = rawget(object, key), covered[object][key]
    local integer = math.type(old) == "integer" and old or known and known.written == old and known.integer
    covered[object][key] = { integer = integer, written = value }
    if integer == value and 1 / integer == 1 / value then
      value = integer
    end
  end
  rawset(object, key, value)
end

local function finishStep()
  for doubt, holds in pairs(doubts) do
    if holds then
      note((doubt == "inexact" or doubt == "unordered") and doubt or "doubt", escape(doubt))
    end
  end
  if #lines > 0 then
    print(table.concat(lines, "\n"))
  end
  lines, doubts, callsBack = {}, {}, 0
end

-- Begins a step, unless something that it needs is nil.
---@param step integer
---@return boolean
local function ready(step, ...)
  local needs = pack(...)
  for i = 1, needs.n do
    if needs[i] == nil then
      return false
    end
  end
  if exhausted then
    return false
  end
  finishStep()
  prefix = session .. "\t" .. step .. "\t"
  note("ran", "true")
  return true
end

-- Notes a call's results, and returns them as the host holds them.
---@param results integer[] their shapes
---@param f function
---@return any ...
local function call(results, f)
  local given = limited(f)
  if exhausted then
    return note("endless", "true")
  elseif not given[1] then
    return note("error", '"' .. escape(tostring(given[2])) .. '"')
  end
  local held = {}
  for i = 1, math.max(given.n - 1, #results) do
    local shape, value = results[i] or DYNAMIC, given[i + 1]
    look("result " .. i, value, shape)
    local copied, differs = duplicate(shape, value)
    held[i] = narrow(differs and copied or value, shape)
  end
  return unpack(held, 1, #results + 1)
end

-- An export may stand for a callback that the script never defines.
---@param root any
---@param key string
local function expect(root, key)
  if type(root) ~= "table" or get(root, key) == nil then
    doubts["the script does not define it as it loads"] = true
  end
end

-- Returns a function of the host, which notes its arguments and gives what each of some functions does in turn.
---@param name string
---@param params integer[] the shapes of the arguments
---@param rest integer that of any further ones, or 0 if Go does not get them
---@param turns function[]
---@return function
local function callback(name, params, rest, turns)
  local calls = 0
  return function(...)
    calls, callsBack = calls + 1, callsBack + 1
    if not loading and callsBack <= MOST_CALLS_BACK then
      note("call back " .. callsBack, name)
      for i = 1, rest == 0 and #params or math.max(select("#", ...), #params - 1) do
        look("call back " .. callsBack .. ", argument " .. i, pack(...)[i], params[i] or rest)
      end
    end
    return turns[(calls - 1) % #turns + 1]()
  end
end

---@param job Job
---@param shapeTable Shape[]
---@param sessions fun(M: any, G: table)[]
local function verify(job, shapeTable, sessions)
  if jit and jit.off then
    jit.off() -- compiled code does not run hooks
  end
  shapes, subtypes = shapeTable, job.integers
  for number, steps in ipairs(sessions) do
    session, exhausted, loading = number - 1, false, true
    prefix = session .. "\t0\t"
    local env = environment()
    for path, results in pairs(job.standIns) do
      define(env, path, callback(path, {}, DYNAMIC, { function() return unpack(results) end }))
    end
    local module = open(job, env)
    if exhausted then
      note("endless", "true")
    end
    loading = false
    steps(module or env, env)
    finishStep()
  end
end
