package eval_test

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/parse"
)

func run(t *testing.T, dialect parse.Dialect, code string) (string, error) {
	t.Helper()
	file := parse.Parse(parse.NewScript("test.lua", code), dialect)
	if len(file.Errors) > 0 {
		t.Fatalf("%s: %v", code, file.Errors)
	}
	results, err := (&eval.Machine{Dialect: dialect}).Load(file, &eval.Table{})
	return strings.Trim(fmt.Sprint(results), "[]"), err
}

// chunks pairs Lua 5.4 with what it returns.
var chunks = [][2]string{
	{"return 7 // 2, -7 % 3, 7 / 2, 2^10, 7.5 // 2, -5.5 % 2", "3 2 3.5 1024.0 3.0 0.5"},
	{"return 1 << 62 << 1, -1 >> 63, 5 & 3, ~0, 2.0 | 1", "-9223372036854775808 1 1 -1 3"},
	{"return 9007199254740993 == 2^53, 1 == 1.0, 1 < 1.5, 'a' < 'b', 0/0 <= 0/0", "false true true true false"},
	{"return math.floor(-0.5), math.max(1, 2.5), math.fmod(-7, 3), math.abs(-3), math.atan(0, -1) == math.pi", "-1 2.5 -1 3 true"},
	{"local a, b = 1, 2 a, b = b, a return a, b", "2 1"},
	{"local t, i = {}, 1 i, t[i] = i + 1, 5 return t[1], t[2]", "5 nil"},
	{"local function f(...) return select('#', ...), ... end return f(nil, 2), (f(1)), f(3)", "2 1 1 3"},
	{"local fs = {} for i = 1, 3 do fs[i] = function() i = i + 1 return i end end return fs[1](), fs[1](), fs[3]()", "2 3 4"},
	{"local n = 0 for i = 1, 2, 0.5 do n = n + i end for i = 3, 1, -1 do n = n + i end return n", "10.5"},
	{"local n = 0 repeat local m = n + 1 n = m until m >= 3 while true do break end return n", "3"},
	{"local n = 0 for i = 1, 4 do if i % 2 == 0 then goto next end n = n + i ::next:: end return n", "4"},
	{"local t = {1, 2, x = 3} t[4] = 5 t[3] = 4 local n = 0 for _, v in pairs(t) do n = n + v end return n, #t", "15 4"},
	{"local t = {} table.insert(t, 2) table.insert(t, 1, 1) return table.remove(t), table.unpack(t)", "2 1"},
	{`local mt = {__add = function(a, b) return a.n + b end, __index = function(_, k) return k .. 1 end,
	  __call = function(_, x) return x end, __eq = function() return true end, __unm = function() return 9 end}
	  local a, b = setmetatable({n = 1}, mt), setmetatable({}, mt) return a + 2, a.k, a(7), a == b, -a`, "3 k1 7 true 9"},
	{"local ok, e = pcall(error, 42) return ok, e, (pcall(function() return nil + 1 end))", "false 42 false"},
}

func TestChunks(t *testing.T) {
	for _, chunk := range chunks {
		if got, err := run(t, parse.Lua54, chunk[0]); err != nil || got != chunk[1] {
			t.Errorf("%s\ngives %s, %v; want %s", chunk[0], got, err, chunk[1])
		}
	}
}

func TestChunksAreWhatLuaGives(t *testing.T) {
	lua, err := exec.LookPath("lua5.4")
	if err != nil {
		t.Skip("lua5.4 is not installed")
	}
	for _, chunk := range chunks {
		out, err := exec.Command(lua, "-e", "print((function() "+chunk[0]+" end)())").Output()
		if got := strings.Join(strings.Fields(string(out)), " "); err != nil || got != chunk[1] {
			t.Errorf("%s\ngives %s, %v in lua5.4; the table says %s", chunk[0], got, err, chunk[1])
		}
	}
}

func TestDialects(t *testing.T) {
	for _, test := range []struct {
		dialect    parse.Dialect
		code, want string
	}{
		{parse.LuaJIT, "return math.atan(1, -1) == math.atan(1), 3 .. '', 1 % 0 ~= 1 % 0", "true 3 true"},
		{parse.Luau, "local n = 0 for _, v in {1, 2, 3} do if v == 2 then continue end n += v end return if n > 3 then n else 0", "4.0"},
		{parse.Pico8, "return sin(0.25), atan2(0, -1), mid(3, 9, 1)", "-1.0 0.25 3.0"},
	} {
		if got, err := run(t, test.dialect, test.code); err != nil || got != test.want {
			t.Errorf("%s\ngives %s, %v; want %s", test.code, got, err, test.want)
		}
	}
}

func TestRunsAreBoundedAndSealed(t *testing.T) {
	for _, code := range []string{
		"while true do end",
		"::again:: goto again",
		"local function f() return 1 + f() end return f()",
		"while true do pcall(function() while true do end end) end",
		"local s = 'x' while true do s = s .. s end",
		"return table.unpack({}, 1, 1e9)",
		"local t = {} t.__index = t return setmetatable(t, t).x",
		"math.pi = 3",
	} {
		_, err := run(t, parse.Lua54, code)
		if fault, ok := errors.AsType[*eval.Error](err); !ok || fault.Raised {
			t.Errorf("%s\nends with %v, want the evaluator to give up", code, err)
		}
	}
	if got, _ := run(t, parse.Lua54, "return io, os, load, require, debug, math.random"); got != "nil nil nil nil nil nil" {
		t.Errorf("a way out is open: %s", got)
	}
}
