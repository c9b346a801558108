package profile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

const crankDefinitions = `---@meta crank.api

---Draws an arc from angle1 to angle2, in radians.
---@overload fun(mode: Mode, kind: Mode, x: number, angle1: number)
---@overload fun(this cannot be read
---@param mode Mode
---@param x number
---@param angle1 number Where it starts.
function _G.crank.arc(mode, x, angle1) end

---@class crank
crank = {
  ---@param speed number How fast to turn,
  ---in degrees per second.
  spin = function(speed) end,
}

---@unknown tag
---@alias Mode
---Solid.
---| "fill"
---@alias Loop Loop

---@class (exact) Gun: Part, Other
---@field yaw number The heading (degrees).
---@field [string] table<string, table<number, Loop>>
local Gun = {}

---@return number x, number delta
---@return table<string, T> options
---@return number heading, in radians
function Gun:aim() end

---Sets the roll in degrees.
---@param value number
function Gun:setRoll(value) end

---Sets the heading of a part in degrees.
---@param part integer
---@param heading number
function Gun:setHeading(part, heading) end

---@param count integer
function Gun:reload(count) end

---@param angle number in degrees
function math.sin(angle) end

return Gun
`

func withDefinitions(t *testing.T, name, text string) *Profile {
	t.Helper()
	path := filepath.Join(t.TempDir(), "crank.lua")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	catalog, err := Builtin().With(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := catalog.Load(name, parse.AnyLua)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func signaturesOf(v *Value) string {
	if v == nil {
		return ""
	}
	var forms []string
	for _, s := range v.Func.Signatures {
		forms = append(forms, s.Text(v.Name))
	}
	return strings.Join(forms, "; ")
}

func TestDefinitionFiles(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		p := withDefinitions(t, "lua", "\uFEFF"+strings.ReplaceAll(crankDefinitions, "\n", ending))
		for _, test := range []struct {
			got  *Value
			want string
		}{
			{p.Lookup("crank.arc"), "arc(mode: string, x: number, angle1: radians); arc(mode: string, kind: string, x: number, angle1: radians)"},
			{p.Lookup("crank.spin"), "spin(speed: degrees_per_second)"},
			{p.Module("crank.api").Field("aim"), "aim(): number, number, table, radians"},
			{p.Method("setRoll"), "setRoll(value: degrees)"},
			{p.Method("setHeading"), "setHeading(part: integer, heading: degrees)"},
			{p.Method("reload"), ""},
			{p.Lookup("math.sin"), "sin(angle: radians): number -1..1"},
		} {
			if got := signaturesOf(test.got); got != test.want {
				t.Errorf("with %q: got %q, want %q", ending, got, test.want)
			}
		}
		if yaw := p.Class("Gun").Field("yaw"); yaw.Facts != (Facts{Unit: Degrees}) || p.Lookup("crank.arc").Func.Exact() {
			t.Errorf("with %q: yaw is %+v, or a definition is taken as exact", ending, yaw.Facts)
		}
	}
}

func TestDefinitionsLeaveTheProfilesFactsAlone(t *testing.T) {
	p := withDefinitions(t, "love", "---@class love.Body\nlocal Body = {}\n---@param angle number in degrees\nfunction Body:setAngle(angle) end\n"+
		"love = {}\nlove.graphics = {}\nfunction love.graphics.rotate(a) end\nfunction love.graphics.extra() end")
	if got := signaturesOf(p.Method("setAngle")) + signaturesOf(p.Lookup("love.graphics.rotate")); strings.Count(got, "radians clockwise") != 2 {
		t.Errorf("got %s", got)
	}
	if p.Lookup("love.graphics.extra") == nil || mustLoad(t, "love", parse.AnyLua).Lookup("love.graphics.extra") != nil {
		t.Error("a definition should add to its own catalog alone")
	}
}

func TestStatedUnits(t *testing.T) {
	for prose, want := range map[string]Facts{
		"# The angle, in **radians**. See https://example.org/a": {Unit: Radians},
		"The number of degrees to turn":                          {Unit: Degrees},
		"Speed (degrees/sec)":                                    {Unit: Degrees, PerSecond: true},
		"In radians per tick":                                    {},
		"1 turns it by 90 degrees":                               {},
		"In radians, not degrees":                                {Unit: Radians},
		"In radians or in degrees":                               {},
		"Turns it by *angle* degrees":                            {Unit: Degrees},
		"The cosine of an angle in radians":                      {},
		"Warmth in degrees Celsius":                              {},
		"How long it lasts, in turns":                            {},
	} {
		if got := statedUnit(prose); got != want {
			t.Errorf("%q gives %+v, want %+v", prose, got, want)
		}
	}
}

func TestWhatIsADefinitionFile(t *testing.T) {
	for text, want := range map[string]bool{
		"-- Credits\n--- @meta _\nfunction f() return 0 end": true,
		"---@param a number\nfunction f(a) end":              true,
		"---@class Options\n---@field a number":              true,
		"---@param a number\nfunction f(a) return a end":     false,
		"---@type number\nspeed = 1":                         false,
		"function f() end":                                   false,
		"---@meta\n---@profile crank":                        false,
	} {
		if got := IsDefinitionFile(&parse.Source{Text: text}); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
