package profile

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func mustLoad(t testing.TB, name string, dialect parse.Dialect) *Profile {
	t.Helper()
	p, err := Builtin().Load(name, dialect)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// mustLoadInFull reads every function at once, as is done for a user's profile, so that any fault shows.
func mustLoadInFull(t testing.TB, h *Header) *Profile {
	t.Helper()
	eager := *h
	eager.isBuiltin = false
	p, err := load(&eager, h.Dialect)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestFunctionsReadLateAreThoseReadAtOnce(t *testing.T) {
	describe := func(v *Value) (text []string) {
		if v.Func != nil {
			for _, s := range v.Func.Signatures {
				text = append(text, fmt.Sprint(s.Text(v.Name), s.Op, s.exact, v.Unconfirmed))
			}
		}
		return text
	}
	for _, h := range Builtin().Headers() {
		lazy := mustLoad(t, h.Name, parse.AnyLua)
		for name, class := range mustLoadInFull(t, h).classes {
			for _, key := range class.Keys() {
				if got, want := describe(lazy.Class(name).Field(key)), describe(class.Field(key)); !slices.Equal(got, want) {
					t.Errorf("%s: %s.%s is %q, want %q", h.Name, name, key, got, want)
				}
			}
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, h := range Builtin().Headers() {
		b.Run(h.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := load(h, h.Dialect); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestEveryProfileLoadsInEveryDialect(t *testing.T) {
	for _, h := range Builtin().Headers() {
		for dialect := parse.AnyLua; dialect <= parse.Pico8; dialect++ {
			mustLoad(t, h.Name, dialect)
		}
		for name, class := range mustLoadInFull(t, h).classes {
			if !class.declared {
				t.Errorf("%s uses the type %s and does not declare it", h.Name, name)
			}
		}
	}
	if got := len(Builtin().Names()); got != 14 {
		t.Errorf("%d profiles, want 14", got)
	}
}

func TestStandardLibraryFollowsTheDialect(t *testing.T) {
	for _, test := range []struct {
		path       string
		has, lacks parse.Dialect
	}{
		{"math.atan2", parse.LuaJIT, parse.Lua53},
		{"math.atan2", parse.Cfx, parse.Lua54},
		{"math.tointeger", parse.Lua53, parse.Lua52},
		{"math.clamp", parse.Luau, parse.AnyLua},
		{"setfenv", parse.GLua, parse.Lua52},
		{"bit.band", parse.AnyLua, parse.Lua54},
		{"table.create", parse.Lua55, parse.Lua54},
		{"math.pow", parse.Lua54, parse.Lua55},
		{"io.open", parse.Lua51, parse.Luau},
	} {
		if mustLoad(t, "lua", test.has).Lookup(test.path) == nil || mustLoad(t, "lua", test.lacks).Lookup(test.path) != nil {
			t.Errorf("%s should be in %s and not in %s", test.path, test.has, test.lacks)
		}
	}
}

// A name that is missing from a complete list would be reported as an error in correct code.
func TestStandardLibraryIsComplete(t *testing.T) {
	const list = `for name, value in pairs(_G) do print(name)
		if type(value) == "table" and name ~= "_G" and name ~= "arg" then for key in pairs(value) do print(name .. "." .. key) end end end`
	for program, dialect := range map[string]parse.Dialect{
		"lua5.1": parse.Lua51, "lua5.2": parse.Lua52, "lua5.3": parse.Lua53, "lua5.4": parse.Lua54, "luajit": parse.LuaJIT,
	} {
		t.Run(program, func(t *testing.T) {
			output, err := exec.Command(program, "-e", list).Output()
			if err != nil {
				t.Skip(err)
			}
			p := mustLoad(t, "lua", dialect)
			for path := range strings.FieldsSeq(string(output)) {
				table, _, isField := strings.Cut(path, ".")
				isListed := !isField || p.Lookup(table) != nil && p.Lookup(table).Class.Complete
				if isListed && p.Lookup(path) == nil && path != "math.atan2" { // atan-dialect judges that one
					t.Errorf("%s is missing", path)
				}
			}
		})
	}
}

func TestOverloadsKeepWhatTheyAgreeOn(t *testing.T) {
	lovr, defold := mustLoad(t, "lovr", parse.AnyLua), mustLoad(t, "defold", parse.AnyLua)
	self, unknown, number := Arg{}, Arg{}, Arg{Type: "number"}
	position, text := Arg{Class: lovr.Class("vector")}, func(s string) Arg { return Arg{Type: "string", Text: s} }
	for name, test := range map[string]struct {
		f     *Value
		args  []Arg
		param int
		want  Unit
	}{
		"loose numbers":       {lovr.Method("cube"), []Arg{self, number, number, number, number, unknown, number, number, number}, 5, Radians},
		"a vector first":      {lovr.Method("cube"), []Arg{self, position, number, unknown, number, number, number}, 3, Radians},
		"a size":              {lovr.Method("cube"), []Arg{self, number, number, number, unknown}, 4, 0},
		"angle or quaternion": {lovr.Class("Pass").Field("rotate"), []Arg{self, unknown}, 1, Radians},
		"a named property":    {defold.Lookup("go.set"), []Arg{unknown, text("euler.z"), number}, 2, Degrees},
		"another property":    {defold.Lookup("go.set"), []Arg{unknown, text("scale.x"), number}, 2, 0},
		"an unknown property": {defold.Lookup("go.set"), []Arg{unknown, unknown, number}, 2, 0},
	} {
		if got := test.f.Func.Resolve(test.args).Param(test.param).Unit; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
	if s := lovr.Method("normalize").Func.Resolve([]Arg{self}); s.Pure || s.InPlace {
		t.Error("normalize is pure in one API and in place in the other, so neither holds for an unknown receiver")
	}
	if lovr.Method("sub") != nil {
		t.Error("sub on an unknown receiver may be a string's")
	}
}

func TestFieldsOperandsAndLayouts(t *testing.T) {
	gmod := mustLoad(t, "gmod", parse.AnyLua)
	angles := gmod.Method("GetAngles").Func.Resolve(nil).Result(0)
	if yaw := angles.Field("2"); yaw != angles.Field("yaw") || yaw.Axis != Yaw || yaw.Range != (Range{-180, 180}) {
		t.Errorf("an Angle's [2] is %+v", yaw)
	}
	if got := len(angles.Class.Components()); got != 3 {
		t.Errorf("an Angle has %d components", got)
	}
	if got := gmod.Lookup("Lerp").Func.Resolve(nil).Operand(2); got != 0 {
		t.Errorf("Lerp takes t as argument %d", got)
	}
	number := Arg{Type: "number"}
	last := mustLoad(t, "fivem", parse.AnyLua).Lookup("quat").Func.Resolve([]Arg{number, number, number, number}).Param(3)
	if last.Layout != WXYZ || last.Slot != 3 {
		t.Errorf("quat's last parameter is %+v", last.Facts)
	}
}

func TestVotes(t *testing.T) {
	for code, want := range map[string]string{
		"function lovr.draw(pass) end function onTick() end": "lovr",
		"g=input.getNumber s=output.setNumber":               "stormworks",
		"g_savedata = {} function onTick(n) end":             "stormworks-addon",
		`local M = require "locust.control.controlMath"`:     "locust",
		"hook.Add('Think', 'x', f) local v = Vector()":       "gmod",
		"-- love.graphics.draw\nx = self.love.draw":          "",
		"x = lovr.drawing":                                   "",
	} {
		best, votes := "", Builtin().Votes(code)
		for name, weight := range votes {
			if weight > votes[best] {
				best = name
			}
		}
		if best != want {
			t.Errorf("%q: got %v, want %q", code, votes, want)
		}
	}
}

func TestBindings(t *testing.T) {
	for _, test := range []struct{ profile, code, want string }{
		{"love", "function love.update(dt) end local function update() end", "love.update variable"},
		{"luanti", "return {on_step = function() end}", "on_step variable"},
		{"luanti", "function boat:on_step() end", "on_step variable"},
		{"gmod", `hook.Add("Tick", "name", step) hook.Add("Other", "name", step)`, "Tick fixed"},
		{"roblox", `game:GetService("RunService").Heartbeat:Connect(step) part.Touched:Connect(step)`, "Heartbeat.Connect variable"},
		{"defold", "local function update() end function M.update() end function fixed_update() end", "fixed_update fixed"},
	} {
		p := mustLoad(t, test.profile, parse.AnyLua)
		var got []string
		var bindings []Binding
		parse.Walk(parse.Parse(parse.NewScript("x.lua", test.code), p.Dialect).Main, func(n parse.Node) bool {
			bindings = p.AppendBindings(bindings, n)
			return true
		})
		for _, binding := range bindings {
			got = append(got, binding.Name+" "+string(binding.Rate))
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: got %q, want %q", test.code, got, test.want)
		}
	}
}
