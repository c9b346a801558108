if arg then end -- want: empty-block hint
for _ in pairs(arg) do end --[[ want: empty-block hint ]]
if arg then
  -- nothing yet
end
if arg then else print(1) end
