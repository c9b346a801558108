package interp

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

// linked runs text as a compiled script would, by its load.
func linked(l *lua.State, text string) string {
	Link(l)
	chunk, err := l.Host().Call(l.Host().Global("load"), lua.String(text), lua.String("=text"))
	if err != nil || chunk[0].IsNil() {
		return shown(chunk, err)
	}
	return shown(l.Host().Call(chunk[0]))
}

func writeFile(t *testing.T, name, content string) {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestLoadedCodeHasOnlyTheScriptsGrants(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "lib/secret.lua", "return 'secret'")
	for _, text := range []string{
		`return dofile("lib/secret.lua")`, `return assert(loadfile("lib/secret.lua"))()`, `return (require("lib.secret"))`,
		`return load(assert(io.open("lib/secret.lua")):read("a"))()`,
	} {
		if got := linked(stdlib.NewState(core.Lua54, lua.WithSystem()), text); got != "secret" {
			t.Errorf("with the grant, %s gives %q", text, got)
		}
		if got := linked(stdlib.NewState(core.Lua54), text); !strings.HasPrefix(got, "error: ") {
			t.Errorf("without the grant, %s gives %q", text, got)
		}
	}
}

func TestFilesLoadAsPeopleSaveThem(t *testing.T) {
	t.Chdir(t.TempDir())
	const line = "return debug.getinfo(1).currentline"
	for content, want := range map[string]string{
		"\n" + line: "2", "\ufeff\r\n" + line: "2", "#!/usr/bin/env lua\r\n" + line: "2", "\r" + line: "2", "": "",
		"\x1bLuaT\x00":       "error: f.lua: bad binary format (gimbal loads no bytecode)",
		"#!lua\n\x1bLuaT":    "error: f.lua: bad binary format (gimbal loads no bytecode)",
		"\xff\xfex\x00=\x00": `error: f.lua:1: unexpected symbol near '<\255>'`,
	} {
		writeFile(t, "f.lua", content)
		if got := linked(stdlib.NewState(core.Lua54, lua.WithSystem()), `return dofile("f.lua")`); got != want {
			t.Errorf("%q gives %q, want %q", content, got, want)
		}
	}
}

func TestACompiledFileServesUntilItChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = "return 'compiled'"
	l := stdlib.NewState(core.Lua54, lua.WithSystem())
	stdlib.AddChunk(l, stdlib.Chunk{File: "settings.lua", Sum: stdlib.Checksum(text), Open: func(lua.Value) lua.Value {
		return lua.Func(func([]lua.Value) ([]lua.Value, error) { return []lua.Value{lua.String("held")}, nil })
	}})
	for _, step := range []struct{ content, want string }{{"", "held"}, {text, "held"}, {"return 'saved'", "saved"}} {
		if step.content != "" {
			writeFile(t, "settings.lua", step.content)
		}
		if got := linked(l, `return dofile("./settings.lua")`); got != step.want {
			t.Errorf("with %q on disk, got %q", step.content, got)
		}
	}
}

func TestDebugLibrary(t *testing.T) {
	for text, want := range map[string]string{
		`local function peek(i) return debug.getlocal(2, i) end
		local a, b = 1, 2 do local gone end local c = 3 return select(2, peek(3)), (peek(2)), (peek(9))`: "2 a nil",
		`local a = 1 local function poke() debug.setlocal(2, 1, 5) end poke() return a`:                                    "5",
		`for i = 7, 7 do return debug.getlocal(function(p, q) end, 2), debug.getlocal(1, 4) end`:                           "q i 7",
		`local up = 1 local function f() return print, up end return debug.getupvalue(f, 2)`:                               "up 1",
		`local a, b = 1, 2 local function f() return a end debug.upvaluejoin(f, 1, function() return b end, 1) return f()`: "2",
		`debug.setmetatable(0, {__index = math}) return (2.5):floor()`:                                                     "2",
		`return debug.getinfo(print).what, debug.getinfo(1).what, debug.getinfo(1).short_src, debug.getinfo(9)`:            "C main text nil",
		`local co = coroutine.create(function() local x = 4
		coroutine.yield() end) coroutine.resume(co) return debug.getinfo(co, 1).currentline, debug.getlocal(co, 1, 1)`: "2 x 4",
	} {
		if got := linked(stdlib.NewState(core.Lua54), text); got != want {
			t.Errorf("%s\ngives %q, want %q", text, got, want)
		}
	}
	m := New(parse.Luau)
	expectCall(t, m, m.Chunk(parsed(parse.Luau, "local function f(a)\nlocal s, l, n = debug.info(1, 'sla') return s, l, n end return f()"), "t.lua"), "t.lua 2.0 1.0")
}
