package interp

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// The programs of the corpus test the language against its interpreters. These
// cases cover the dialects that have none here, and the interpreter's own seams.
func TestLanguage(t *testing.T) {
	manyLocals := "local " + strings.Repeat("_, ", 150) + "last = 1 last = 2 return last"
	for _, test := range []struct {
		dialect    parse.Dialect
		code, want string
	}{
		{parse.Lua54, `local a = 1 local function f() a = 5 return 1 end return a + f(), a`, "6 5"},
		{parse.Lua54, `local t, u = {}, {} local k = t local function f() t = u return 1 end t.x = f() return k.x, u.x`, "nil 1"},
		{parse.Lua54, `local function f(a, b, c, d, e, g, ...) return function() return a, g end, ... end
			local h, x = f(1, 2, 3, 4, 5, 6, 7) return x, h()`, "7 1 6"},
		{parse.Lua54, `local n = 0 for i = math.maxinteger - 1, math.maxinteger do n = n + 1 end return n`, "2"},
		{parse.Lua54, `local fs, i = {}, 1 ::again:: local x = i fs[i] = function() return x end i = i + 1
			if i < 3 then goto again end return fs[1](), fs[2]()`, "1 2"},
		{parse.Lua54, `local s = "" local function c(n) return setmetatable({}, {__close = function() s = s .. n end}) end
			for i = 1, 2 do if i == 2 then goto last end local a <close> = c(i) s = s .. "b" ::last:: end
			repeat local b <close> = c("r") until (function() s = s .. "u" return b end)() return s`, "b1ur"},
		{parse.Lua54, manyLocals, "2"},
		{parse.Luau, "local n, t = 0, {v = 1} repeat n += 1 if n < 3 then continue end t.v *= 10 until n >= 4 " +
			"return `{n} {if t.v > 1 then t.v else 0}`", "4 100"},
		{parse.GLua, `local n = 0 for i = 1, 4 do if i != 2 && !false then continue end n = n + i end return "" .. n`, "2"},
		{parse.Cfx, `local t t = t?.x or 1 t += 2 return t`, "3"},
		{parse.Pico8, `local a = 7 \ 2 if (a != 1) a += 6 & 3 return "" .. a`, "5"},
	} {
		m := New(test.dialect)
		file := parsed(test.dialect, test.code)
		if got := shown(m.Call(m.Chunk(file, "t.lua"))); got != test.want || len(file.Errors) > 0 {
			t.Errorf("%s\ngot %q, want %q %v", test.code, got, test.want, file.Errors)
		}
	}
}

func TestEndlessCodeStops(t *testing.T) {
	for _, code := range []string{
		"while true do end", "repeat until false", "for i = 1, math.huge do end", "::a:: goto a",
		"for _ in function() return 1 end do end", "local function f() return f() end f()",
		"while true do pcall(function() while true do end end) end", `load("while true do end")()`,
	} {
		m := New(parse.Lua54, lua.WithBudget(10_000))
		if _, err := m.Call(m.Chunk(parsed(parse.Lua54, code), "t.lua")); !errors.Is(err, lua.ErrBudget) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

func TestGrowthStops(t *testing.T) {
	for _, code := range []string{
		"local t = {} while true do t[#t + 1] = #t end",
		"local t while true do t = {next = t} end",
		"local f while true do local last = f f = function() return last end end",
		"local s = 'x' while true do s = s .. s end",
		"local function f(...) return 1 + f(1, ...) end f()",
		"local t, text = {}, ('x = 1 '):rep(200) while true do t[#t + 1] = load(text) end",
		"while true do pcall(load('local t = {} while true do t[#t + 1] = {} end')) end",
	} {
		m := New(parse.Lua54, lua.WithMemory(2<<20), lua.WithBudget(5_000_000))
		if _, err := m.Call(m.Chunk(parsed(parse.Lua54, code), "t.lua")); !errors.Is(err, lua.ErrMemory) {
			t.Errorf("%s: got %v", code, err)
		}
	}
}

// TestDamagedCodeNeverPanics runs every function of a script from which words have been dropped at random.
func TestDamagedCodeNeverPanics(t *testing.T) {
	words := strings.Split(strings.ReplaceAll(`local t , n = { x = 1 , 2 , [ 3 ] = ... } , 0
function t : step ( a , ... )
  for i = 1 , 3 do
    if i > a then break elseif not a then goto on else n = n + i end
    :: on ::
  end
  repeat local z <close> = nil until z or n
  return self . x .. a , ...
end
local function each ( )
  for k , v in pairs ( t ) do t [ k ] , n = v , - n end
  while n ? t ?. x : n ?? 1 do n |= 1 continue end
  global g = x -> x
end
return t : step ( 1 ) , each ( )`, "\n", " \n"), " ")
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		kept := slices.DeleteFunc(slices.Clone(words), func(string) bool { return random.IntN(25) == 0 })
		dialect := parse.Dialect(random.IntN(len(parse.DialectNames()) + 1))
		file, m := parsed(dialect, strings.Join(kept, " ")), New(dialect)
		for _, function := range file.Functions {
			_ = m.Host().SetBudget(100) // an interpreted script can always be limited
			if _, err := m.Call(m.Function(file, function), lua.Empty(), lua.Int(2)); err != nil && err.Error() == "" {
				t.Fatalf("an error has no message in:\n%s", file.Code)
			}
		}
	}
}

func TestDeepExpressionsOverflowLuasStackAndNotGos(t *testing.T) {
	m := New(parse.Lua54)
	file := parsed(parse.Lua54, "local function f() return f()"+strings.Repeat(" + 1", 5000)+" end f()")
	if _, err := m.Call(m.Chunk(file, "t.lua")); err == nil || !strings.Contains(err.Error(), "stack overflow") {
		t.Errorf("got %v", err)
	}
}
