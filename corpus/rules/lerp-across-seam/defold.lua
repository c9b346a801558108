-- profile: defold
function on_input(self, _, action)
  local goal = math.deg(math.atan2(action.y - 300, action.x - 400))
  go.animate(".", "euler.z", go.PLAYBACK_ONCE_FORWARD, goal, go.EASING_LINEAR, 0.3) -- want: lerp-across-seam
end
