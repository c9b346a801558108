-- profile: defold
function init(self)
  go.animate(".", "euler.z", go.PLAYBACK_LOOP_FORWARD, go.get(".", "euler.z") - 720, go.EASING_LINEAR, 4)
end
