package profile

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func withProfile(t testing.TB, text string) (*Catalog, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "crank.lua")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Builtin().WithProfile(path)
}

func readDoc(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func manualExample(t testing.TB) string {
	return regexp.MustCompile("(?s)```lua\r?\n(---@profile .*?)```").FindStringSubmatch(readDoc(t, "profiles.md"))[1]
}

func TestTheManualsProfileAsPeopleSaveIt(t *testing.T) {
	example := manualExample(t)
	for name, text := range map[string]string{
		"plain":        example,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(example, "\n", "\r\n"),
		"lone CR":      strings.ReplaceAll(example, "\n", "\r"),
		"UTF-16":       "\xFF\xFE" + strings.Join(strings.Split(example, ""), "\x00") + "\x00",
		"spaced":       "-- My engine\n\n" + strings.ReplaceAll(example, "---@", "--- @"),
	} {
		catalog, err := withProfile(t, text)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		p, err := catalog.Load("crank", parse.AnyLua)
		if err != nil {
			t.Fatal(err)
		}
		position := p.Lookup("crank.getPosition").Func.Resolve(nil).Result(0).Facts
		if want := (Facts{Unit: Degrees, Sense: Clockwise, Range: Range{0, 360}, Role: Circle}); position != want {
			t.Errorf("%s: getPosition gives %+v", name, position)
		}
		if p.Dialect != parse.Lua54 || p.Lookup("math.sin") == nil || p.Callback("crank.update").Rate != Variable ||
			p.Method("setRotation").Func.Resolve(nil).Param(1).Unit != Degrees || catalog.Votes("crank.update()")["crank"] != 5 {
			t.Errorf("%s: part of the profile is lost", name)
		}
	}
	if _, err := Builtin().Header("crank"); err == nil {
		t.Error("the built-in catalog was changed")
	}
}

func TestLanguageServerDefinitions(t *testing.T) {
	catalog, err := withProfile(t, `---@meta
---@profile crank
---@class Gun
local Gun = {}

---@param yaw degrees the way to face
---@param options? table<string, number>
---@return radians, boolean
function Gun:aim(yaw, options) end

---@type Gun
turret = nil

---@param angle number in radians
function world.sun.set(angle) end`)
	if err != nil {
		t.Fatal(err)
	}
	p, _ := catalog.Load("crank", parse.AnyLua)
	aim := p.Lookup("turret.aim").Func.Resolve(nil)
	if fewest, most := aim.Arity(); aim.Param(1).Unit != Degrees || aim.Result(0).Unit != Radians || fewest != 2 || most != 3 {
		t.Errorf("aim is %+v", aim)
	}
	if angle := p.Lookup("world.sun.set").Func.Resolve(nil).Param(0); angle.Unit != Radians || !angle.Unconfirmed {
		t.Errorf("a unit in prose gives %+v", angle.Facts)
	}
}

func TestAProfileOverABuiltinOne(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"crank.lua": `---@profile crank
---@include love
---@part more.lua
---@params box side: degrees
---@alias Rotation degrees
---@field make fun($box): DrawMode
---@class DrawMode complete
---@field parent fun(self): DrawMode`,
		"more.lua": "---@class love.graphics\n---@field rotate fun(angle: Rotation, inDegrees: boolean)",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	catalog, err := Builtin().With(filepath.Join(dir, "crank.lua"))
	if err != nil {
		t.Fatal(err)
	}
	p, _ := catalog.Load("crank", parse.AnyLua)
	for v, want := range map[*Value]string{
		p.Lookup("make"):                  "make(side: degrees): DrawMode",
		p.Method("parent"):                "parent(): DrawMode",
		p.Lookup("love.graphics.rotate"):  "rotate(angle: radians clockwise zero=+x); rotate(angle: degrees, inDegrees: boolean)",
		p.Class("Body").Field("setAngle"): "setAngle(angle: radians clockwise zero=+x)",
	} {
		if got := signaturesOf(v); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFaultsInAProfile(t *testing.T) {
	const head = "---@profile crank\n"
	for text, want := range map[string]string{
		"":                                               "crank.lua:1: a profile must start with",
		"---@profile love":                               `named "love" already`,
		head + "---@include lov":                         `crank.lua:2: unknown profile "lov"`,
		head + "---@part none.lua":                       "crank.lua: cannot read its part",
		head + "---@dialect 6":                           `crank.lua:2: unknown dialect "6"`,
		head + "---@world up=y":                          `crank.lua:2: unknown convention "up=y"`,
		head + "---@class A\n---@dialect 5.1":            "crank.lua:3: @dialect must come before the first declaration",
		head + "\n---@feild a number":                    "crank.lua:3: unknown tag @feild",
		head + "---@field f fun(a: degrees":              `crank.lua:2: expected ")"`,
		head + "---@field a degrees clokwise":            `crank.lua:2: did not expect "clokwise"`,
		head + "---@field a degres":                      `crank.lua:2: unknown type "degres"`,
		head + "---@field f fun(a) does=spin":            "crank.lua:2: does=spin is unknown",
		head + "---@field f fun(a) does=sin(b)":          "crank.lua:2: does= names b",
		head + "---@field f fun($nothing)":               `crank.lua:2: no ---@params declares "nothing"`,
		head + "---@class A: B\n---@class B: A":          "crank.lua:3: B cannot inherit from A",
		head + "function f(":                             "crank.lua:2: ",
		head + "---@field a " + strings.Repeat("(", 1e5): "nested more than 20 deep",
		head + "---@params p a\n---@params p b\n---@field f fun(" + strings.Repeat("$p, ", 40) + "z)": "more than 256 overloads",
	} {
		if _, err := withProfile(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestTheManualListsEveryWord(t *testing.T) {
	profiles, annotations, aliases := readDoc(t, "profiles.md"), readDoc(t, "annotations.md"), readDoc(t, "units.lua")
	expect := func(text, word string) {
		if !strings.Contains(text, word) {
			t.Errorf("the manual lacks %s", word)
		}
	}
	for op := range ops {
		expect(profiles, "`"+string(op))
	}
	for tag := range declarationTags {
		expect(profiles, "@"+tag)
	}
	for _, name := range Builtin().Names() {
		expect(profiles, "`"+name+"`")
	}
	for word := range qualifiers {
		expect(annotations, "`"+word+"`")
	}
	for name := range numberAliases {
		expect(aliases, "---@alias "+name+" number")
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(manualExample(f))
	f.Add("---@profile a\n---@class V vector\n---@field x|[1] number\n---@alias R V{x: degrees yaw}[]\n---@operator mul(R): V\n" +
		"---@params p a?: 'b'|nil\n---@call fun($p?, ...): number xyzw does=lerp\n---@callback fixed *.f(a|b)\n" +
		"---@param a V degrees\n---@return fun(): R\nfunction V.f(a) end")
	f.Fuzz(func(t *testing.T, text string) {
		source := &parse.Source{Path: "x.lua", Text: text}
		mustLoad(t, "gmod", parse.AnyLua).Annotate(parse.Parse(&parse.Script{Source: source, Code: text}, parse.AnyLua))
		if h, err := readHeader(source, Builtin().Header); err == nil {
			if p, err := load(h, parse.AnyLua); (p == nil) == (err == nil) {
				t.Errorf("got %v and %v", p, err)
			}
		}
	})
}
