-- profile: stormworks
m=math g=input.getNumber t=m.pi*2 q=0
function onTick()q=m.sin(g(15)*t)/m.cos(g(16)*t)end
function onDraw()screen.drawText(1,1,m.asin(q))end -- want: nan-domain hint
