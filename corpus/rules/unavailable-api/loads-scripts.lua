-- profile: stormworks
function install(path)
  assert(loadfile(path))()
  local inner = onTick
  function onTick() print(pcall(inner)) end
end
