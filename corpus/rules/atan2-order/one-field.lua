local guard, dog = {}, {}

function Patrol(post)
  guard.facing = math.pi / 2 - math.atan(post.z - guard.z, post.x - guard.x)
  dog.facing = math.atan(post.z - dog.z, post.x - dog.x)
end

function Return(home)
  guard.facing = math.pi / 2 - math.atan(home.z - guard.z, home.x - guard.x)
end

function Chase(thief)
  guard.facing = math.atan(thief.z - guard.z, thief.x - guard.x) -- want: atan2-order warning
end
