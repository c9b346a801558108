-- profile: luanti
local kite = {}

function kite.on_step(self, dtime)
  local below = self.object:get_pos()
  below.y = below.y - 0.5
  self.ground = core.get_node(below)
  self.object:set_velocity(vector.multiply(self.object:get_velocity(), 0.98)) -- want: frame-rate hint
  local rotation = self.object:get_rotation()
  rotation.y = rotation.y + 0.03 -- want: frame-rate hint
  self.object:set_rotation(rotation)
  if self.tail then self.tail:set_velocity({ x = 2 * dtime, y = 0, z = 0 }) end -- want: frame-rate warning "twice"
  self.shadow:set_pos(vector.add(self.object:get_pos(), { x = 0, y = -1, z = 0 }))
  self.age = (self.age or 0) + dtime
  if self.age < 1 then return end
  self.age = 0
  self.lift = self.lift * 0.9
end

core.register_entity("kite:kite", kite)
