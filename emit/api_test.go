package emit

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

const class = `local Vec = {} Vec.__index = Vec
	function Vec.new(x, y) return setmetatable({x = x or 0, y = y or 0}, Vec) end
`

const factory = `local Object = {}
	function Object:extend()
		local class = {}
		for name, method in pairs(self) do class[name] = method end
		class.__index = class
		return setmetatable(class, {__call = function(c, ...) local o = setmetatable({}, c) o:init(...) return o end})
	end
`

func compileCode(t *testing.T, code string) *Package {
	t.Helper()
	program, err := analyze.FromCode("lua", parse.Lua54, code)
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := Compile(program, Options{Package: "p", Runtime: "example.com/p/rt"})
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func TestSignatures(t *testing.T) {
	for name, test := range map[string]struct{ code, want string }{
		"a class that nothing changes": {class + `function Vec.__add(a, b) return Vec.new(a.x + b.x, a.y + b.y) end return Vec`, "Vec.Add(Vec) Vec"},
		"a class that changes":         {class + `function Vec:scale(k) self.x = self.x * k end return Vec`, "New(float64, float64) *Vec"},
		"an operand of two types": {
			class + `function Vec.__mul(a, b) if type(b) == "number" then return Vec.new(a.x * b, a.y * b) end return Vec.new(a.x * b.x, a.y * b.y) end return Vec`,
			"Vec.MulScalar(float64) Vec",
		},
		"a class from a factory": {
			factory + `local Boat = Object:extend() function Boat:init(speed) self.speed = speed * 1.5 end
			function Boat:slow(by) self.speed = self.speed - by return self.speed end return {Boat = Boat}`,
			"Boat.Slow(float64) float64",
		},
		"a closure":          {`function filter(k) local y = 0.0 return function(x) y = y + (x - y) * k return y end end`, "Filter(float64) func(float64) float64"},
		"an integer":         {`function step(seed) return (seed * 1103515245 + 12345) % 2147483648 end`, "Step(int64) int64"},
		"an annotation":      {"---@param name string\nfunction same(name) return name end", "Same(string) string"},
		"a nested table":     {`return {vec = {length = function(v) return math.sqrt(v.x * v.x + v.y * v.y) end}}`, "VecLength(rt.Vec2) float64"},
		"an optional result": {`function root(x) if x >= 0 then return math.sqrt(x) end end`, "Root(float64) rt.Opt[float64]"},
		"a compared table":   {`function touch(a, b) return a ~= b and a.x - b.x < a.y - b.y end`, "Touch(*rt.Vec2, *rt.Vec2) bool"},
		"a list from 0":      {`function ramp(k) local t = {} for i = 0, 3 do t[i] = i * k end return t end`, "Ramp(float64) *rt.List[float64]"},
		"a matrix":           {`function trace(m) local sum = 0.0 for i = 1, #m do sum = sum + m[i][i] end return sum end`, "Trace([][]float64) float64"},
		"load elsewhere":     {`return {run = function(text) return load(text)() end, half = function(x) return x / 2 end}`, "Half(float64) float64"},
	} {
		var got []string
		for _, e := range compileCode(t, test.code).Exports {
			signature := fmt.Sprintf("%s.%s(%s) %s", e.Receiver, e.GoName, strings.Join(e.Params, ", "), strings.Join(e.Results, ", "))
			got = append(got, strings.TrimPrefix(strings.TrimPrefix(signature, "Script"), "."))
		}
		if !slices.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %s among them", name, got, test.want)
		}
	}
}

func TestNeedsListsTheHostsFunctions(t *testing.T) {
	needs := compileCode(t, `function depth() return sonar.ping() / 2 + math.abs(offset()) end`).Needs
	if slices.Sort(needs); !slices.Equal(needs, []string{"offset", "sonar.ping"}) {
		t.Errorf("the host must supply %q", needs)
	}
}

func TestALongTableIsWrittenAsData(t *testing.T) {
	code := "local rows = {"
	for i := range 2000 {
		code += fmt.Sprintf("{name = 'item%d', mass = %d.5},\n", i, i)
	}
	source := string(compileCode(t, code+"} function mass(i) return rows[i].mass end").Source)
	if !strings.Contains(source, `{"item1999", 1999.5},`) {
		t.Errorf("the last row is not data in:\n%s", source[len(source)-600:])
	}
}
