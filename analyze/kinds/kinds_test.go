package kinds

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// asked returns what is known of the argument of a script's call of ask.
func asked(t *testing.T, code string) Value {
	t.Helper()
	program, err := analyze.FromCode("stormworks", parse.AnyLua, code)
	if err != nil || program.HasErrors() {
		t.Fatalf("%s: %v %v", code, err, program.Entry.Errors)
	}
	for _, call := range program.Calls(program.Entry) {
		if parse.DottedName(call.Callee) == "ask" {
			return Of(program).Value(program.Entry, call.Args[0])
		}
	}
	t.Fatalf("%s asks nothing", code)
	return Value{}
}

func TestKinds(t *testing.T) {
	for code, want := range map[string]Set{
		"ask(1 + 2)":                                                         Integer,
		"ask(1 / 2)":                                                         Float,
		"function f(x) ask(x) end":                                           Any,
		"function f(x) ask(x + 1) end":                                       Computed,
		"get = input.getBool ask(get(1))":                                    Boolean,
		"ask(input.getBool(1) and 1 or 'a')":                                 Integer | String,
		"local x = true x = 1 ask(x)":                                        Integer,
		"local x = true if f() then x = 1 end ask(x)":                        True | Integer,
		"local x = 1 x = true while f() do ask(x) x = 'a' end":               Integer | True | String,
		"local x function g() x = 1 end x = true g() ask(x)":                 Nil | True | Integer,
		"local x x = true ::again:: ask(x) x = 1 goto again":                 Nil | True | Integer,
		"n = 0 function onTick() n = n + 1 end function onDraw() ask(n) end": Integer,
		"function onTick() ask(last) last = 1 end":                           Nil | Integer,
		"function f(a) if a then return 1 end end ask(f())":                  Nil | Integer,
		"function f(n) if n then return 1 end return f(n) end ask(f())":      Integer,
		"function f() x = x ask(x) end":                                      Any,
		"t = {on = true} ask(t.on)":                                          True,
		"t = {on = true} function f(s) s.on = 1 end ask(t.on)":               Any,
	} {
		if got := asked(t, code); got.Set != want {
			t.Errorf("%s: got %s (%09b), want %s (%09b)", code, got.Set, got.Set, want, want)
		}
	}
}

func TestFractions(t *testing.T) {
	for e, want := range map[string]bool{
		"x": true, "math.abs(x) * 10": true, "n / 60": true, "math.sqrt(n)": true,
		"math.floor(x)": false, "x // 1": false, "x - x % 1": false, "(n - n % 60) / 60": false, "n * 2": false, "6 / 3": false,
	} {
		if got := asked(t, "function f(n) local x = input.getNumber(1) ask("+e+") end"); got.Fractional != want {
			t.Errorf("%s: fractional is %v", e, got.Fractional)
		}
	}
}

func TestClosedTables(t *testing.T) {
	for use, want := range map[string]bool{
		"t.b = 1": true, "for k in pairs(t) do end": true, "table.insert(t, 1)": true,
		"t[f()] = 1": false, "fill(t)": false, "local u = t fill(u)": false, "setmetatable(t, {})": false, "all = {t}": false,
	} {
		program, _ := analyze.FromCode("lua", parse.Lua54, "local t = {a = 1} "+use)
		table := Of(program).Value(program.Entry, program.Entry.Variables[0].Init)
		if got := Of(program).IsClosed(table); got != want {
			t.Errorf("after %s: closed is %v", use, got)
		}
	}
}

func TestLongChainsEnd(t *testing.T) {
	if got := asked(t, "ask(1"+strings.Repeat(" + 1", 5000)+")"); !got.Set.May(Integer) {
		t.Errorf("got %s", got.Set)
	}
}
