local shots, wanted = {{life = 0}}, arg
for i = 1, #shots do
  if shots[i].life <= 0 then table.remove(shots, i) end -- want: remove-in-loop warning "past its end"
end
for i, shot in ipairs(shots) do
  if shot.life <= 0 then table.remove(shots, i) end -- want: remove-in-loop warning
end
for i, shot in ipairs(shots) do
  if shot == wanted then table.remove(shots, i) end -- want: remove-in-loop hint
end
for i = 1, #shots do
  if shots[i].life <= 0 then
    table.remove(shots, i)
    break
  end
end
for i = 1, #shots do
  if shots[i] == wanted then table.remove(shots, i) end -- want: remove-in-loop hint
end
for i = 1, #shots do
  if shots[i].owner == wanted then table.remove(shots, i) end -- want: remove-in-loop warning
end
