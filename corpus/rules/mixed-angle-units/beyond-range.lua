-- profile: love
function Faces(dx, dy)
  return math.abs(math.atan2(dy, dx)) < 5 -- want: mixed-angle-units warning "more than this angle ever is"
end
