-- profile: nanos
local facing, wanted, place = Rotator(0, 0, 0), Rotator(0, 90, 0), Vector(0, 0, 0)
local glow, zoom = 1, 1

Server.Subscribe("Tick", function(dt)
  print(NanosMath.RInterpConstantTo(facing, wanted, dt, 45)) -- want: engine-bug hint "gives 5, not 95"
  facing = facing + NanosMath.RInterpConstantTo(facing, wanted, dt, 45)
  facing = NanosMath.RInterpTo(facing, wanted, dt, 5)

  place = NanosMath.VInterpConstantTo(place, Vector(100, 0, 0), dt, 50) -- want: engine-bug hint "gives 7, not 10"

  zoom = NanosMath.FInterpTo(zoom, 0, dt, 5)
  glow = NanosMath.FInterpTo(glow, 0, dt, 5) -- want: engine-bug hint "never snaps"
  if glow == 0 then
    print("dark", zoom)
  end
end)

function Mount(car)
  return NanosMath.LocalToWorld(Vector(0, 0, 50), Rotator(0, 90, 0), car) -- want: engine-bug hint "not (0, 1, 0)"
end
