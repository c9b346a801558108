package analyze

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

// A tree is a folder of files made for a test.
type tree struct {
	*testing.T
	root      string
	workspace *Workspace
}

func newTree(t *testing.T, files map[string]string) tree {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return tree{t, root, NewWorkspace(Options{Folders: []string{root}})}
}

func (t tree) path(name string) string { return filepath.Join(t.root, name) }

func (t tree) name(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, t.root+string(filepath.Separator)))
}

func (t tree) load(name string) *Program {
	t.Helper()
	program, err := t.workspace.Load(Entry{Path: t.path(name)})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func (t tree) expectFiles(program *Program, want string) {
	t.Helper()
	var names []string
	for _, file := range program.Files {
		names = append(names, t.name(file.Path()))
	}
	if got := strings.Join(names, " "); got != want {
		t.Errorf("the program has %q, want %q", got, want)
	}
}

func (t tree) expectEntries(name, want string) {
	t.Helper()
	entries, err := t.workspace.Entries(t.path(name))
	var names []string
	for _, entry := range entries {
		names = append(names, t.name(entry.Path))
	}
	if got := strings.Join(names, " "); got != want || err != nil {
		t.Errorf("%s is part of %q (%v), want %q", name, got, err, want)
	}
}

const controller = "function onTick() output.setNumber(1, input.getNumber(1)) end"

func TestDetection(t *testing.T) {
	tree := newTree(t, map[string]string{
		"boats/pump.lua":         `require "lib.plain" ` + controller,
		"boats/lib/alone.lua":    "return 1",
		"boats/lib/plain.lua":    "return 1",
		"boats/addon/main.lua":   "function onCreate() server.announce('a', 'b') g_savedata = {} end",
		"vr/main.lua":            "function lovr.draw(pass) end function lovr.update(dt) end",
		"vr/conf.lua":            "function lovr.conf(t) end",
		"mixed/.git/HEAD":        "",
		"mixed/game/main.lua":    `require "shared" function love.draw() end`,
		"mixed/game/start.lua":   `require "main"`,
		"mixed/game/hud.lua":     "love.graphics.print(1)",
		"mixed/maths.lua":        "Vector3, CFrame = {}, {}",
		"mixed/tools/own.lua":    "print(Vector3.new(), CFrame.new())",
		"mixed/shared.lua":       "",
		"mixed/tools/calc.lua":   `require "shared" if love then require "game.main" end`,
		"mixed/tools/random.lua": "local random = math.random if love then random = love.math.random end",
		"mixed/tools/clock.lua":  "local now = love and love.timer.getTime or os.clock",
		"addon/init.lua":         "hook.Add('Think', 'a', function() print(CurTime(), IsValid(LocalPlayer())) end)",
		"addon/shared.lua":       "return 1 != 2",
		"vr/clock.lua":           "function onTick() end",
		"vr/tool.lua":            "return 7 // 2",
		"vr/typed.luau":          "lovr.graphics.setBackgroundColor(0, 0, 0)",
		"package/Package.toml":   "",
		"package/Server/a.lua":   "return Vector(1, 2, 3)",
		"other/.git/HEAD":        "",
		"other/script.lua":       "print(1)",
		"other/old.lua":          "#!/usr/bin/env lua5.1\nprint(1)",
		"carts/.git/HEAD":        "",
		"carts/GAME.P8":          "pico-8 cartridge\n__lua__\nx += 1",
		"boats/controller.xml":   `<microprocessor><c type="56"><object script="x = 1"/></c></microprocessor>`,
	})
	for name, want := range map[string]string{
		"boats/pump.lua": "stormworks 5.3", "boats/lib/plain.lua": "stormworks 5.3", "boats/controller.xml": "stormworks 5.3",
		"boats/addon/main.lua": "stormworks-addon 5.3", "vr/clock.lua": "lovr luajit", "vr/tool.lua": "lua any",
		"vr/typed.luau": "lovr luau", "package/Server/a.lua": "nanos 5.4", "other/script.lua": "lua any",
		"other/old.lua": "lua 5.1", "carts/GAME.P8": "pico8 pico8", "boats/lib/alone.lua": "lua any",
		"mixed/shared.lua": "love luajit", "mixed/game/start.lua": "love luajit", "mixed/tools/calc.lua": "lua any",
		"mixed/tools/random.lua": "lua any", "mixed/tools/clock.lua": "lua any", "addon/shared.lua": "gmod glua",
		"mixed/tools/own.lua": "lua any",
	} {
		for _, folders := range [][]string{nil, {tree.root}, {filepath.Dir(tree.path(name))}} {
			tree.workspace = NewWorkspace(Options{Folders: folders})
			if program := tree.load(name); program.Profile.Name+" "+program.Dialect.String() != want {
				t.Errorf("given %q, %s is read as %s %s, want %s", folders, name, program.Profile.Name, program.Dialect, want)
			}
		}
	}
}

func TestGuessedDialect(t *testing.T) {
	tree := newTree(t, map[string]string{"main.lua": `require "lib" function love.draw() end`, "lib.lua": "", "tool.lua": "", "a.luau": ""})
	for name, want := range map[string]string{"main.lua": "LÖVE: it uses", "lib.lua": "main.lua uses", "tool.lua": "", "a.luau": ""} {
		if reason, guessed := tree.load(name).GuessedDialect(); guessed != (want != "") || !strings.Contains(reason, want) {
			t.Errorf("%s: the reason is %q, want %q", name, reason, want)
		}
	}
}

func TestModuleForAnotherLua(t *testing.T) {
	tree := newTree(t, map[string]string{
		"main.lua":   "#!/usr/bin/env lua5.1\nif _VERSION ~= 'Lua 5.1' then return require 'new' end require 'broken'",
		"new.lua":    "require 'broken' return 7 // 2",
		"broken.lua": "return return",
	})
	programs, err := tree.workspace.LoadToCompile(tree.path("main.lua"))
	if err != nil {
		t.Fatal(err)
	}
	program := programs[0]
	if len(program.Unloadable()) != 2 || program.HasErrors() || !strings.Contains(program.Files[0].Code, "error loading module 'new' from file 'new.lua'") {
		t.Errorf("%d files are unloadable, and the first file is %q", len(program.Unloadable()), program.Files[0].Code)
	}
	tree.expectEntries("new.lua", "new.lua")
}

func TestModules(t *testing.T) {
	for name, c := range map[string]struct {
		files       map[string]string
		entry, want string
	}{
		"dots, slashes and init": {map[string]string{
			"main.lua": `require "a.b" require("a/c") pcall(require, "d") require("missing") require("string")`,
			"a/b.lua":  `require "a.c"`, "a/c.lua": "", "d/init.lua": "", "string.lua": "",
		}, "main.lua", "a/c.lua a/b.lua d/init.lua main.lua"},
		"package.path": {map[string]string{
			"main.lua": `package.path = "x/?.lua;" .. package.path require "m"`, "x/m.lua": "", "y/m.lua": "",
		}, "main.lua", "x/m.lua main.lua"},
		"a library root, in another letter case": {map[string]string{
			"src/Pump.lua": `require("Tools.Filter") ` + controller, "libs/tools/filter.lua": "",
		}, "src/Pump.lua", "libs/tools/filter.lua src/Pump.lua"},
		"a computed folder": {map[string]string{
			"mod.conf": "", "init.lua": `local here = core.get_modpath("m") dofile(here .. "/api.lua")`, "api.lua": "",
		}, "init.lua", "api.lua init.lua"},
		"a package's sides": {map[string]string{
			"Package.toml": "", "Server/Index.lua": `Package.Require("Config.lua")`, "Shared/Config.lua": "",
		}, "Server/Index.lua", "Shared/Config.lua Server/Index.lua"},
		"a helper that is shared without a require": {map[string]string{
			"fxmanifest.lua": "", "aim.lua": "Turn(Bearing(1, 2))", "turn.lua": "function Turn() end",
			"maths.lua": "function Bearing(x, y) return math.atan(x, y) end",
		}, "aim.lua", "maths.lua aim.lua"},
		"instances": {map[string]string{
			"default.project.json": "", "src/Rig/init.luau": "require(script.Arm) require(script.Parent.Util)",
			"src/Rig/Arm.luau": "", "src/Util.luau": "",
		}, "src/Rig/init.luau", "src/Rig/Arm.luau src/Util.luau src/Rig/init.luau"},
	} {
		t.Run(name, func(t *testing.T) {
			tree := newTree(t, c.files)
			tree.expectFiles(tree.load(c.entry), c.want)
		})
	}
}

func TestCompilerTakesNoGuess(t *testing.T) {
	tree := newTree(t, map[string]string{
		"main.lua":      `require("craft." .. arg[1]) pcall(require, "json")`,
		"craft/a.lua":   "",
		"craft/b/c.lua": "",
		"craft/bad.lua": "not Lua",
		"deep/json.lua": "",
	})
	programs, err := tree.workspace.LoadToCompile(tree.path("main.lua"))
	if err != nil {
		t.Fatal(err)
	}
	tree.expectFiles(programs[0], "craft/a.lua craft/b/c.lua main.lua")
	if !slices.ContainsFunc(programs[0].Modules, func(m Module) bool { return m.Name == "craft.b.c" }) {
		t.Errorf("the modules are %v", programs[0].Modules)
	}
}

func TestEntriesFollowEdits(t *testing.T) {
	tree := newTree(t, map[string]string{
		"a.lua": `require "lib"`, "b.lua": "", "lib.lua": "", "x.lua": `require "y"`, "y.lua": `require "x"`,
	})
	tree.expectEntries("lib.lua", "a.lua")
	tree.expectEntries("y.lua", "x.lua")
	tree.workspace.SetText(tree.path("b.lua"), []byte(`require "lib"`))
	tree.expectEntries("lib.lua", "a.lua b.lua")
	tree.workspace.SetText(tree.path("unsaved.lua"), []byte(`require "lib"`))
	tree.expectFiles(tree.load("unsaved.lua"), "lib.lua unsaved.lua")
	if err := os.Remove(tree.path("a.lua")); err != nil {
		t.Fatal(err)
	}
	tree.workspace.Reread(tree.path("a.lua"))
	tree.workspace.Reread(tree.path("b.lua"))
	tree.expectEntries("lib.lua", "lib.lua")
}

func TestLinkLoopsEnd(t *testing.T) {
	tree := newTree(t, map[string]string{"sub/a.lua": ""})
	if err := os.Symlink(tree.root, tree.path("sub/loop")); err != nil {
		t.Skip(err)
	}
	tree.expectEntries("sub/a.lua", "sub/a.lua")
}

func TestSimulatorSectionsAreLeftOut(t *testing.T) {
	program, err := FromCode("stormworks", parse.AnyLua,
		"---@section __LB_SIMULATOR_ONLY__\nsimulated = 1\n---@endsection\n---@section kept\nkept = 1\n---@endsection\n")
	if err != nil {
		t.Fatal(err)
	}
	if globals := program.Entry.Globals; len(globals) != 1 || program.Entry.Line(globals[0]) != 5 {
		t.Errorf("the globals are %+v", globals)
	}
}

func TestLargeModulesAreNotAnalysedForEveryScript(t *testing.T) {
	const level = `require "engine" require "angles"`
	tree := newTree(t, map[string]string{
		"a.lua": level, "b.lua": level, "c.lua": level, "angles.lua": "",
		"engine.lua": strings.Repeat("x = 1\n", borrowBase),
	})
	tree.expectEntries("engine.lua", "a.lua b.lua")
	tree.expectFiles(tree.load("b.lua"), "engine.lua angles.lua b.lua")
	tree.expectFiles(tree.load("c.lua"), "angles.lua c.lua")
}
