-- The first part of the Lua side of verify, for Lua 5.1 to 5.4, LuaJIT, Luau and gopher-lua.
-- It loads a script with no access to the machine, and notices what makes its results uncertain.

---@class Chunk
---@field name string
---@field code string
---@field make? function gives a new main function for a table of globals

---@class Job
---@field chunks Chunk[]
---@field entry integer
---@field name string? the entry's name as a module
---@field engine integer[] the chunks of the engine's own maths
---@field loaders table<string, table<string, integer>> the chunks that require and its like find
---@field standIns table<string, any[]>
---@field integers boolean both sides tell integers from floats

local STEPS, FEW_STEPS = 2000000, 50000
local LONGEST_TEXT = 1000000
local SAFE = "_VERSION assert bit bit32 buffer coroutine error getmetatable ipairs next pairs pcall rawequal rawget "
  .. "rawlen rawset select setmetatable string tonumber tostring type typeof unpack utf8 vector xpcall"
local INEXACT = "acos asin atan atan2 cos cosh exp log log10 pow sin sinh tan tanh"

local unpack = table.unpack or unpack
local doubts = {} ---@type table<string, boolean> reasons not to compare exactly, in the current step
local exhausted = false
local patience = 3 -- endless steps, after which the others get few instructions

---@return table
local function pack(...)
  return { n = select("#", ...), ... }
end

---@param library table
---@param name string
---@param doubt string
---@param applies? fun(...): boolean
local function watch(library, name, doubt, applies)
  local original = library[name]
  library[name] = original and function(...)
    doubts[doubt] = doubts[doubt] or not applies or applies(...)
    return original(...)
  end
end

---@param t any
---@return boolean
local function hasNoFixedOrder(t)
  local count = 0
  for key in next, type(t) == "table" and t or {} do
    count = count + 1
    if key ~= count and (count > 1 or next(t, key) ~= nil) then
      return true
    end
  end
  return false
end

---@param env table
---@param path string
---@param value any
local function define(env, path, value)
  local owner = env
  for name in path:gmatch("([^.]+)%.") do
    owner[name] = type(owner[name]) == "table" and owner[name] or {}
    owner = owner[name]
  end
  owner[path:match("[^.]*$")] = value
end

---@param name string
---@return function
local function withheld(name)
  return function()
    doubts["it calls " .. name .. ", which verify withholds"] = true
    error(name .. " is withheld", 2)
  end
end

---@param library table?
---@param prefix? string if given, each function is withheld under its name with this before it
---@return table
local function copyLibrary(library, prefix)
  local copied = {}
  for name, value in pairs(library or {}) do
    copied[name] = prefix and withheld(prefix .. name) or value
  end
  return copied
end

-- Like load, but for text only, and with the script's globals.
---@param env table
---@return function
local function safeLoad(env)
  return function(code, name, _, ...)
    if type(code) ~= "string" or code:byte() == 27 then
      return withheld("load with no text")()
    elseif not setfenv then
      return load(code, name or code, "t", select("#", ...) > 0 and ... or env)
    end
    local loaded, failure = loadstring(code, name or code)
    return loaded and setfenv(loaded, ... or env), failure
  end
end

---@return table
local function environment()
  local env = {
    math = copyLibrary(math), table = copyLibrary(table), print = function() end,
    io = copyLibrary(io, "io."), os = copyLibrary(os, "os."), debug = copyLibrary(debug, "debug."),
  }
  for name in SAFE:gmatch("%S+") do
    env[name] = _G[name]
  end
  for name in ("collectgarbage dofile getfenv loadfile module setfenv"):gmatch("%S+") do
    env[name] = _G[name] and withheld(name)
  end
  env._G, env.io.write, env.load, env.loadstring = env, env.print, load and safeLoad(env), loadstring and safeLoad(env)
  for name in INEXACT:gmatch("%S+") do
    watch(env.math, name, "inexact")
  end
  watch(env.math, "random", "its results depend on random numbers")
  for name in ("clock date time"):gmatch("%S+") do
    env.os[name] = os[name]
    watch(env.os, name, "its results depend on the clock")
  end
  watch(env, "tostring", "its results depend on an address", function(v)
    return type(v) == "function" or type(v) == "table" and not getmetatable(v)
  end)
  watch(env, "pairs", "unordered", hasNoFixedOrder)
  watch(env, "next", "unordered", hasNoFixedOrder)
  return env
end

-- Each session loads the script afresh, so a chunk is compiled only once, as a function that makes it.
---@param chunk Chunk
---@param env table
---@return function
local function instantiate(chunk, env)
  if not chunk.make then
    local code = "local _ENV = ... return function(...) " .. chunk.code .. "\nend"
    chunk.make = assert((loadstring or load)(code, chunk.name))
  end
  local main = chunk.make(env)
  return setfenv and setfenv(main, env) or main
end

---@param job Job
---@param env table
local function addLoaders(job, env)
  local loaded = { math = env.math, string = string, table = env.table, bit = env.bit }
  env.package = package and { loaded = loaded, preload = {}, path = "", cpath = "", config = package.config }
  for path, modules in pairs(job.loaders) do
    define(env, path, function(name)
      if loaded[name] == nil or path == "dofile" then
        local chunk = job.chunks[modules[name]] or error("module '" .. tostring(name) .. "' not found", 2)
        local module = instantiate(chunk, env)(name)
        loaded[name] = module or loaded[name] or true
      end
      return loaded[name]
    end)
  end
end

local function stop()
  exhausted = true
  error("too many steps")
end

local bounded = bounded ---@type fun(steps: integer, f: function): boolean, boolean, ...
if not bounded and not debug.sethook then
  bounded = function(_, f)
    return false, pcall(f)
  end
elseif not bounded then
  -- Once the steps are spent every instruction fails, so that the script's own pcall cannot go on.
  local function spent()
    local running = debug.getinfo(2, "f").func
    if running ~= bounded and running ~= pack then
      stop()
    end
  end
  bounded = function(steps, f)
    debug.sethook(function()
      debug.sethook(spent, "", 1)
    end, "", steps)
    local results = pack(pcall(f))
    debug.sethook()
    return false, unpack(results, 1, results.n)
  end
end

-- Like pcall, but an endless loop ends with an error and sets exhausted.
---@param f function
---@return table results
local function limited(f)
  local results = pack(bounded(patience > 0 and STEPS or FEW_STEPS, f))
  exhausted = exhausted or results[1] or not results[2] and tostring(results[3]):find("stack overflow") ~= nil
  if exhausted then
    patience = patience - 1
  end
  return pack(unpack(results, 2, results.n))
end

local rep = string.rep
string.rep = function(text, count, ...) -- luacheck: ignore 122
  if (tonumber(count) or 0) > LONGEST_TEXT then
    stop()
  end
  return rep(text, count, ...)
end

-- Runs the script, and returns its module and its globals. A script that fails
-- part of the way, for want of its engine, may have defined its functions all the same.
---@param job Job
---@param env table
---@return any module
local function open(job, env)
  addLoaders(job, env)
  for _, index in ipairs(job.engine) do
    instantiate(job.chunks[index], env)()
  end
  local results = limited(function()
    return instantiate(job.chunks[job.entry], env)(job.name)
  end)
  if results[1] then
    return results[2]
  end
  doubts["the script does not load: " .. tostring(results[2])] = true
end
