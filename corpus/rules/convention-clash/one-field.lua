local guard, dog = {}, {}

function Patrol(post)
  guard.facing = math.atan(post.x - guard.x, post.z - guard.z)
  dog.facing = math.atan(post.z - dog.z, post.x - dog.x)
end

function Return(home)
  guard.facing = math.pi / 2 - math.atan(home.z - guard.z, home.x - guard.x)
end

function Chase(thief)
  guard.facing = math.atan(thief.z - guard.z, thief.x - guard.x) -- want: convention-clash warning "fills facing"
end
