-- setfenv on the running function and on its caller moves later definitions into a table.
local function isolate()
  local env = setmetatable({}, {__index = _G})
  setfenv(2, env)
  return env
end
gain = 1
local function define()
  local env = isolate()
  gain = 3
  function amplify(x) return x * gain end
  return env
end
local lib = define()
print(gain, amplify, lib.gain, lib.amplify(2), getfenv(1) == _G, getfenv(lib.amplify) == lib)
local chunk = loadstring("gain = gain + 1 return gain")
print(chunk(), setfenv(chunk, lib)(), gain, lib.gain)
