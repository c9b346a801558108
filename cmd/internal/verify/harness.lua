-- The Lua side of "gimbal verify", for Lua 5.1 to 5.4, LuaJIT, Luau and gopher-lua.
-- It runs a script with no access to the machine, and prints what it observes
-- in the form that the Go side does.

local MAX_DEPTH = 4
local STEPS, FEW_STEPS = 2000000, 50000
local SAFE = "_VERSION assert bit bit32 coroutine error getmetatable ipairs math next pairs pcall rawequal rawget "
  .. "rawlen rawset select setmetatable string table tonumber tostring type unpack utf8 xpcall"
local INEXACT = "acos asin atan atan2 cos cosh exp log log10 pow sin sinh tan tanh"

local unpack = table.unpack or unpack
local lines = {} -- of the current case
local doubts = {} -- reasons not to compare exactly, since the script was loaded
local engineCalls = 0
local exhausted = false
local patience = 3 -- endless inputs, after which the others get few steps

local function pack(...)
  return { n = select("#", ...), ... }
end

local function note(place, value)
  lines[#lines + 1] = place .. "\t" .. value
end

local function escape(text)
  return (text:gsub(".", function(c)
    local code = c:byte()
    if code < 32 or code > 126 or c == '"' or c == "\\" then
      return string.format("\\%03d", code)
    end
  end))
end

local function describe(place, value, depth)
  local kind = type(value)
  if kind == "number" then
    local isInteger = math.type and math.type(value) == "integer"
    note(place, string.format(isInteger and "%d" or "%.17g", value))
  elseif kind == "string" then
    note(place, '"' .. escape(value) .. '"')
  elseif kind ~= "nil" then
    note(place, kind == "boolean" and tostring(value) or kind)
  end
  if kind ~= "table" or depth == MAX_DEPTH then
    return
  end
  for key, item in next, value do
    if type(key) == "string" then
      describe(place .. "." .. escape(key):gsub("_", ""):lower(), item, depth + 1)
    elseif type(key) == "number" and key % 1 == 0 and math.abs(key) < 2 ^ 31 then
      describe(place .. string.format("[%d]", key), item, depth + 1)
    end
  end
end

local function watch(library, name, doubt, applies)
  local original = library[name]
  library[name] = original and function(...)
    doubts[doubt] = doubts[doubt] or not applies or applies(...)
    return original(...)
  end
end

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

local function define(env, path, value)
  local owner = env
  for name in path:gmatch("([^.]+)%.") do
    owner[name] = type(owner[name]) == "table" and owner[name] or {}
    owner = owner[name]
  end
  owner[path:match("[^.]*$")] = value
end

local function standIn(path, results)
  return function(...)
    engineCalls = engineCalls + 1
    note("engine call " .. engineCalls, path)
    for i = 1, select("#", ...) do
      describe("engine call " .. engineCalls .. ", argument " .. i, (select(i, ...)), 0)
    end
    return unpack(results)
  end
end

local function environment(job)
  local env = { print = function() end, os = { clock = os.clock, time = os.time, date = os.date } }
  for name in SAFE:gmatch("%S+") do
    env[name] = _G[name]
  end
  env._G, env.math = env, {}
  for name, value in pairs(math) do
    env.math[name] = value
  end
  for name in INEXACT:gmatch("%S+") do
    watch(env.math, name, "inexact")
  end
  watch(env.math, "random", "random numbers")
  for name in pairs(env.os) do
    watch(env.os, name, "the clock")
  end
  watch(env, "pairs", "the order of pairs", hasNoFixedOrder)
  watch(env, "next", "the order of pairs", hasNoFixedOrder)
  for path, results in pairs(job.standIns) do
    define(env, path, standIn(path, results))
  end
  return env
end

local function compile(chunk, env)
  if setfenv then
    return setfenv(assert(loadstring(chunk.code, chunk.name)), env)
  end
  return assert(load(chunk.code, chunk.name, "t", env))
end

local function addLoaders(job, env)
  local loaded = { math = env.math, string = string, table = table, bit = env.bit }
  for path, modules in pairs(job.loaders) do
    define(env, path, function(name)
      if loaded[name] == nil or path == "dofile" then
        local chunk = job.chunks[modules[name]] or error("module '" .. tostring(name) .. "' not found", 2)
        local module = compile(chunk, env)(name)
        loaded[name] = module == nil or module
      end
      return loaded[name]
    end)
  end
end

-- Like pcall, but an endless loop ends with an error and sets exhausted.
local function limited(job, steps, f, ...)
  local function stop()
    exhausted = true
    error("too many steps")
  end
  exhausted = false
  job.limit(stop, steps)
  local results = pack(pcall(f, ...))
  exhausted = job.limit() or exhausted
  return results
end

local function hook(stop, steps)
  if stop then
    debug.sethook(function()
      debug.sethook(function()
        local running = debug.getinfo(2, "f").func
        if running ~= limited and running ~= pack and running ~= hook then
          stop()
        end
      end, "", 1)
    end, "", steps)
  else
    debug.sethook()
  end
end

-- Runs the script and returns the function to try. A script that fails part
-- of the way, for want of its engine, may have defined it all the same.
local function open(job)
  local env = environment(job)
  addLoaders(job, env)
  doubts = {}
  for _, index in ipairs(job.engine) do
    compile(job.chunks[index], env)()
  end
  local ok, module = unpack(limited(job, STEPS, compile(job.chunks[job.entry], env)), 1, 2)
  local found = ok and type(module) == "table" and module[job.name] or env[job.name]
  if type(found) ~= "function" then
    error(ok and "the script does not define it as it loads" or "the script does not load: " .. tostring(module), 0)
  end
  return found
end

local function try(job, f, args)
  lines, engineCalls = {}, 0
  local results = limited(job, patience > 0 and STEPS or FEW_STEPS, f, unpack(args, 1, args.n))
  if exhausted then
    lines, patience = { "endless\ttrue" }, patience - 1
    return
  elseif results[1] then
    for i = 2, results.n do
      describe("result " .. i - 1, results[i], 0)
    end
    for i = 1, args.n do
      describe("argument " .. i, args[i], 0)
    end
  else
    describe("error", tostring(results[2]), 0)
  end
  for doubt, holds in pairs(doubts) do
    if holds then
      note(doubt == "inexact" and doubt or "depends on", doubt)
    end
  end
end

local function verify(job)
  if jit then
    jit.off() -- compiled code does not run hooks
  end
  job.limit = limit or debug.sethook and hook or function() end
  local f
  for number, arguments in ipairs(job.cases) do
    if not f then
      local ok, found = pcall(open, job)
      if not ok then
        return print("0\tfailure\t" .. escape(tostring(found)))
      end
      f = found
    end
    try(job, f, arguments(pack))
    f = not exhausted and f
    for _, line in ipairs(lines) do
      print(number .. "\t" .. line)
    end
  end
end

return verify
