package suppress

import (
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func read(code string) *Set {
	isName := func(name string) bool { return slices.Contains([]string{"undefined-name", "nan-domain", "lua"}, name) }
	return Read(parse.Parse(parse.NewScript("a.lua", code), parse.Lua54), isName)
}

// TestHides pretends that every global is an undefined name, and lists those still shown.
func TestHides(t *testing.T) {
	for code, want := range map[string]string{
		"a() -- gimbal: ignore undefined-name\nb()":                         "b",
		"-- gimbal: ignore undefined-name\n\n-- more\na()\nb()":             "b",
		"a() --gimbal:ignore nan-domain,undefined-name -- the host sets it": "",
		"a() -- gimbal: ignore nan-domain lua":                              "",
		"a() -- gimbal: ignore nan-domain -- undefined-name":                "a",
		"a() -- gimbal: ignore":                                             "a",
		"--[[gimbal: ignore lua]] a()\rb()":                                 "b",
		"a()\r\nb()\r\n-- gimbal: ignore-file undefined-name\r\n":           "",
		"a('-- gimbal: ignore lua')":                                        "a",

		"-- luacheck: globals a b.c, read globals d\na() b() c() d()":   "c",
		"a() -- luacheck: globals a\na()":                               "a",
		"local function f()\n-- luacheck: read_globals a\na() end\na()": "a",
		"-- luacheck: push ignore 11.\na()\n-- luacheck: pop\nb()":      "b",
		"-- luacheck: ignore 113/a b.*\na() aa() bb()":                  "aa",
		"-- luacheck: ignore 111\na()":                                  "a",
		"a() -- luacheck: ignore\nb() -- luacheck: no global\nc()":      "c",
		"-- luacheck: not globals a\na()":                               "a",

		"a()\n---@diagnostic disable: unused-local, undefined-global\nb()\n---@diagnostic enable\nc()":  "a c",
		"---@diagnostic disable-next-line\na()\nb()\nc() ---@diagnostic disable-line: undefined-global": "b",
		"---@diagnostic disable: lowercase-global\na()":                                                 "a",
	} {
		set := read(code)
		var shown []string
		for _, name := range set.file.Globals {
			if !set.Hides("undefined-name", "lua", name.Span()) {
				shown = append(shown, name.Name)
			}
		}
		if got := strings.Join(shown, " "); got != want {
			t.Errorf("%q shows %q, want %q", code, got, want)
		}
	}
}

func TestOtherToolsLeaveConventionRulesOn(t *testing.T) {
	set := read("---@diagnostic disable\n-- luacheck: ignore\na()")
	if set.Hides("nan-domain", "trigonometry", set.file.Globals[0].Span()) {
		t.Error("nan-domain is hidden")
	}
}

func TestIgnoreLine(t *testing.T) {
	for code, want := range map[string]string{
		"do\n\ta()\nend":                   "do\n\t-- gimbal: ignore undefined-name\n\ta()\nend",
		"a() -- gimbal: ignore nan-domain": "a() -- gimbal: ignore undefined-name, nan-domain",
		"local s = [[\n]], 1-a":            "local s = [[\n]], 1- --[[gimbal: ignore undefined-name]] a",
		"--[[\n]] a()":                     "--[[\n]]  --[[gimbal: ignore undefined-name]] a()",
	} {
		set := read(code)
		offset, text := set.IgnoreLine("undefined-name", set.file.Globals[0].Span())
		got := code[:offset] + text + code[offset:]
		if got != want {
			t.Errorf("%q becomes %q, want %q", code, got, want)
		}
		if set := read(got); !set.Hides("undefined-name", "lua", set.file.Globals[0].Span()) {
			t.Errorf("%q does not hide the finding", got)
		}
	}
}
