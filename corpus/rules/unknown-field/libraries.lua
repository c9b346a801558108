-- dialect: 5.4
local M = math
function string.trim(s) return s:match("^%s*(.-)%s*$") end
print(M.sqr(2)) -- want: unknown-field "did you mean `sqrt`"
print(math.Floor(2.5)) -- want: unknown-field "fixed: print(math.floor(2.5))"
print(string.trim(" a "), table.getn and table.getn({}))
