package stdlib

import (
	"path"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A Chunk is a compiled file or constant string, which require, dofile, loadfile
// and load find at run time.
type Chunk struct {
	Module string // the name that require knows it by, if any
	File   string // its path, with slashes; empty for a string
	Text   string // the source of a string

	Open  func(env lua.Value) lua.Value // makes its main function
	Error string                        // in place of Open, why it does not parse
}

type chunkKey struct {
	by   byte
	name string
}

// The ways to look for a chunk.
const (
	byModule = iota
	byFile
	byText
)

type chunkIndex map[chunkKey]Chunk

// AddChunk makes a chunk known to the script.
func AddChunk(l *lua.State, c Chunk) {
	if own(l).chunks == nil {
		own(l).chunks = chunkIndex{}
	}
	if c.Module != "" {
		own(l).chunks[chunkKey{byModule, moduleKey(c.Module)}] = c
	}
	if c.File != "" {
		own(l).chunks[chunkKey{byFile, path.Clean(c.File)}] = c
	} else if c.Module == "" {
		own(l).chunks[chunkKey{byText, c.Text}] = c
	}
}

// moduleKey makes "a.b" and "a/b" one name, as they lead to one file.
func moduleKey(name string) string { return strings.ReplaceAll(name, "/", ".") }

// open returns what load does for a chunk.
func open(l *lua.State, c Chunk, mode string, env lua.Value, hasEnv bool) (lua.Value, int) {
	switch {
	case !strings.Contains(mode, "t"):
		return l.Return2(lua.Value{}, lua.String("attempt to load a text chunk (mode is '"+mode+"')"))
	case c.Open == nil:
		return l.Return2(lua.Value{}, lua.String(c.Error))
	case !hasEnv || l.Dialect() < core.Lua52 && (l.Dialect() != core.LuaJIT || !env.IsTable()):
		env = l.Globals()
	}
	return c.Open(env), 1
}

func baseLoad(l *lua.State, n int, source, _, mode, env lua.Value) (lua.Value, int) {
	text, ok := l.ToText(source)
	if !ok {
		l.CheckFunction(source, 1, n)
		for piece := l.CallBack(source, 0, lua.Value{}, lua.Value{}); !piece.IsNil() && !piece.IsText(""); {
			if !piece.IsString() {
				return l.Return2(lua.Value{}, lua.String("reader function must return a string"))
			}
			text += piece.AsString()
			piece = l.CallBack(source, 0, lua.Value{}, lua.Value{})
		}
	}
	c, ok := own(l).chunks[chunkKey{byText, text}]
	if !ok {
		panic(l.Fault("compiled Lua cannot load text that is computed at run time"))
	}
	return open(l, c, l.OptString(mode, 3, "bt"), env, n > 3)
}

func baseLoadfile(l *lua.State, n int, name, mode, env, _ lua.Value) (lua.Value, int) {
	file := l.OptString(name, 1, "stdin")
	if c, ok := own(l).chunks[chunkKey{byFile, path.Clean(file)}]; ok {
		return open(l, c, l.OptString(mode, 2, "bt"), env, n > 2)
	}
	if l.System && fileExists(l, file) {
		panic(l.Fault("cannot load '" + file + "': it was not compiled into this program"))
	}
	return l.Return2(lua.Value{}, lua.String("cannot open "+file+": No such file or directory"))
}

func baseDofile(l *lua.State, _ int, name, _, _, _ lua.Value) (lua.Value, int) {
	main := l.Finish(baseLoadfile(l, 1, name, lua.Value{}, lua.Value{}, lua.Value{}))
	if main.IsNil() {
		l.Throw(l.Result(1))
	}
	return l.ReturnList(l.Results(l.Call0("", main)))
}

var packageLibrary = []lua.Builtin{
	{Name: "package.loadlib", Code: unsupported, In: lua.InAll},
	{Name: "package.searchpath", Code: packageSearchPath, In: lua.Since52 | lua.InJIT},
	{Name: "package.seeall", Code: packageSeeAll, In: lua.In51 | lua.InJIT},
}

var searchers = []lua.Builtin{{Name: "searcher", Code: searchPreload}, {Name: "searcher", Code: searchCompiled}}

func searchersName(l *lua.State) string {
	if l.Dialect() < core.Lua52 {
		return "loaders"
	}
	return "searchers"
}

func openPackage(l *lua.State) {
	own(l).pkg = l.NewLibrary(packageLibrary)
	own(l).pkg.Define(l, "loaded", l.Loaded.Box())
	own(l).pkg.Define(l, "preload", lua.Empty())
	own(l).pkg.Define(l, "path", lua.String("./?.lua;./?/init.lua"))
	own(l).pkg.Define(l, "cpath", lua.String(""))
	own(l).pkg.Define(l, "config", lua.String("/\n;\n?\n!\n-\n"))
	own(l).pkg.Define(l, searchersName(l), lua.List(searchers[0].Function(), searchers[1].Function()))
	l.Register("package", own(l).pkg)
}

// notFound is a searcher's reason for failing.
func notFound(l *lua.State, reason string) lua.Value {
	if l.Dialect() < core.Lua54 {
		return lua.String("\n\t" + reason)
	}
	return lua.String(reason)
}

func searchPreload(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module := l.CheckString(name, 1, n)
	loader := l.Index(own(l).pkg.Field("preload"), name, "")
	switch {
	case loader.IsNil():
		return notFound(l, "no field package.preload['"+module+"']"), 1
	case l.Dialect() == core.Lua54:
		return l.Return2(loader, lua.String(":preload:"))
	}
	return loader, 1
}

func searchCompiled(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module := l.CheckString(name, 1, n)
	c, ok := own(l).chunks[chunkKey{byModule, moduleKey(module)}]
	switch {
	case !ok:
		return notFound(l, "no Lua module '"+module+"' was compiled into this program"), 1
	case c.Open == nil:
		core.Raise("", "error loading module '"+module+"' from file '"+c.File+"':\n\t"+c.Error)
	}
	return l.Return2(c.Open(l.Globals()), lua.String(c.File))
}

// loading stands in package.loaded while Lua 5.1 runs a module.
var loading = lua.Userdata(nil, nil)

func baseRequire(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module, origin := require(l, l.CheckString(name, 1, n))
	if l.Dialect() == core.Lua54 && !origin.IsNil() {
		return l.Return2(module, origin)
	}
	return module, 1
}

// require returns a module and, if it has only now been loaded, where from.
func require(l *lua.State, name string) (module, origin lua.Value) {
	switch module = l.Loaded.Field(name); {
	case module.SameTag(loading):
		panic(l.Fault("loop or previous error loading module '" + name + "'"))
	case module.Truthy():
		return module, lua.Value{}
	}
	loader, origin := findLoader(l, name)
	if l.Dialect() < core.Lua52 {
		l.Loaded.SetField(name, loading)
		module = l.CallBack(loader, 1, lua.String(name), lua.Value{})
	} else {
		l.Reserve(lua.MaxDepth / 1000) // modules that require each other overflow quickly
		module = l.CallBack(loader, 2, lua.String(name), origin)
		l.Release(lua.MaxDepth / 1000)
	}
	if module.IsNil() {
		if module = l.Loaded.Field(name); module.IsNil() || module.SameTag(loading) {
			module = lua.True
		}
	}
	l.Loaded.SetField(name, module)
	return module, origin
}

func findLoader(l *lua.State, name string) (loader, origin lua.Value) {
	list := own(l).pkg.Field(searchersName(l)).Table()
	if list == nil {
		panic(l.Fault("'package." + searchersName(l) + "' must be a table"))
	}
	reasons := ""
	for i := int64(1); !list.GetInt(i).IsNil(); i++ {
		found := l.CallBack(list.GetInt(i), 1, lua.String(name), lua.Value{})
		if found.IsFunction() {
			return found, l.Result(1)
		}
		if reason, ok := found.Text(); ok && l.Dialect() == core.Lua54 {
			reasons += "\n\t" + reason
		} else {
			reasons += reason
		}
	}
	panic(l.Fault("module '" + name + "' not found:" + reasons))
}

func packageSearchPath(l *lua.State, n int, name, templates, separator, replacement lua.Value) (lua.Value, int) {
	stem, tried := l.CheckString(name, 1, n), []string(nil)
	if old := l.OptString(separator, 3, "."); old != "" {
		stem = strings.ReplaceAll(stem, old, l.OptString(replacement, 4, "/"))
	}
	for template := range strings.SplitSeq(l.CheckString(templates, 2, n), ";") {
		file := strings.ReplaceAll(template, "?", stem)
		if _, ok := own(l).chunks[chunkKey{byFile, path.Clean(file)}]; ok || l.System && fileExists(l, file) {
			return lua.String(file), 1
		}
		tried = append(tried, "no file '"+file+"'")
	}
	return l.Return2(lua.Value{}, notFound(l, strings.Join(tried, "\n\t")))
}
