-- profile: defold
function init(self)
  go.animate(".", "euler.z", go.PLAYBACK_LOOP_FORWARD, go.get(".", "euler.z") - 720, go.EASING_LINEAR, 4)
end

function on_message(self, _, message)
  go.animate(".", "euler.z", go.PLAYBACK_ONCE_FORWARD, go.get(".", "euler.z") + message.swing, go.EASING_LINEAR, 1)
end
