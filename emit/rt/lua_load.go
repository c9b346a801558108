package rt

import (
	"path"
	"strings"
)

// A Chunk is a compiled file or constant string, which require, dofile, loadfile
// and load find at run time. It is for generated code only.
type Chunk struct {
	Module string // the name that require knows it by, if any
	File   string // its path, with slashes; empty for a string
	Text   string // the source of a string

	Open  func(env Value) Value // makes its main function
	Error string                // in place of Open, why it does not parse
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
func (l *State) AddChunk(c Chunk) {
	if l.chunks == nil {
		l.chunks = chunkIndex{}
	}
	if c.Module != "" {
		l.chunks[chunkKey{byModule, moduleKey(c.Module)}] = c
	}
	if c.File != "" {
		l.chunks[chunkKey{byFile, path.Clean(c.File)}] = c
	} else if c.Module == "" {
		l.chunks[chunkKey{byText, c.Text}] = c
	}
}

// moduleKey makes "a.b" and "a/b" one name, as they lead to one file.
func moduleKey(name string) string { return strings.ReplaceAll(name, "/", ".") }

// open returns what load does for a chunk.
func (l *State) open(c Chunk, mode string, env Value, hasEnv bool) (Value, int) {
	switch {
	case !strings.Contains(mode, "t"):
		return l.return2(Value{}, String("attempt to load a text chunk (mode is '"+mode+"')"))
	case c.Open == nil:
		return l.return2(Value{}, String(c.Error))
	case !hasEnv || l.dialect < Lua52 && (l.dialect != LuaJIT || !env.IsTable()):
		env = l.Globals()
	}
	return c.Open(env), 1
}

func baseLoad(l *State, n int, source, _, mode, env Value) (Value, int) {
	text, ok := l.toText(source)
	if !ok {
		l.checkFunction(source, 1, n)
		for piece := l.callBack(source, 0, Value{}, Value{}); !piece.IsNil() && !piece.IsText(""); {
			if !piece.IsString() {
				return l.return2(Value{}, String("reader function must return a string"))
			}
			text += piece.AsString()
			piece = l.callBack(source, 0, Value{}, Value{})
		}
	}
	c, ok := l.chunks[chunkKey{byText, text}]
	if !ok {
		panic(l.fault("compiled Lua cannot load text that is computed at run time"))
	}
	return l.open(c, l.optString(mode, 3, "bt"), env, n > 3)
}

func baseLoadfile(l *State, n int, name, mode, env, _ Value) (Value, int) {
	file := l.optString(name, 1, "stdin")
	if c, ok := l.chunks[chunkKey{byFile, path.Clean(file)}]; ok {
		return l.open(c, l.optString(mode, 2, "bt"), env, n > 2)
	}
	if l.system && l.fileExists(file) {
		panic(l.fault("cannot load '" + file + "': it was not compiled into this program"))
	}
	return l.return2(Value{}, String("cannot open "+file+": No such file or directory"))
}

func baseDofile(l *State, _ int, name, _, _, _ Value) (Value, int) {
	main, _ := baseLoadfile(l, 1, name, Value{}, Value{}, Value{})
	if main.IsNil() {
		l.Throw(l.results[1])
	}
	first := l.Call0("", main)
	return first, l.count
}

var packageLibrary = []native{
	{"package.loadlib", unsupported, inAll},
	{"package.searchpath", packageSearchPath, since52 | inJIT},
	{"package.seeall", packageSeeAll, in51 | inJIT},
}

var searchers = []native{{name: "searcher", code: searchPreload}, {name: "searcher", code: searchCompiled}}

func (l *State) searchersName() string {
	if l.dialect < Lua52 {
		return "loaders"
	}
	return "searchers"
}

func (l *State) openPackage() {
	l.pkg = l.newLibrary(packageLibrary)
	l.pkg.define(l, "loaded", l.loaded.box())
	l.pkg.define(l, "preload", Empty())
	l.pkg.define(l, "path", String("./?.lua;./?/init.lua"))
	l.pkg.define(l, "cpath", String(""))
	l.pkg.define(l, "config", String("/\n;\n?\n!\n-\n"))
	l.pkg.define(l, l.searchersName(), List(searchers[0].function(), searchers[1].function()))
	l.register("package", l.pkg)
}

// notFound is a searcher's reason for failing.
func (l *State) notFound(reason string) Value {
	if l.dialect < Lua54 {
		return String("\n\t" + reason)
	}
	return String(reason)
}

func searchPreload(l *State, n int, name, _, _, _ Value) (Value, int) {
	module := l.checkString(name, 1, n)
	loader := l.Index(l.pkg.Field("preload"), name, "")
	switch {
	case loader.IsNil():
		return l.notFound("no field package.preload['" + module + "']"), 1
	case l.dialect == Lua54:
		return l.return2(loader, String(":preload:"))
	}
	return loader, 1
}

func searchCompiled(l *State, n int, name, _, _, _ Value) (Value, int) {
	module := l.checkString(name, 1, n)
	c, ok := l.chunks[chunkKey{byModule, moduleKey(module)}]
	switch {
	case !ok:
		return l.notFound("no Lua module '" + module + "' was compiled into this program"), 1
	case c.Open == nil:
		Raise("", "error loading module '"+module+"' from file '"+c.File+"':\n\t"+c.Error)
	}
	return l.return2(c.Open(l.Globals()), String(c.File))
}

// loading stands in package.loaded while Lua 5.1 runs a module.
var loading = Userdata(nil, nil)

func baseRequire(l *State, n int, name, _, _, _ Value) (Value, int) {
	module, origin := l.require(l.checkString(name, 1, n))
	if l.dialect == Lua54 && !origin.IsNil() {
		return l.return2(module, origin)
	}
	return module, 1
}

// require returns a module and, if it has only now been loaded, where from.
func (l *State) require(name string) (module, origin Value) {
	switch module = l.loaded.Field(name); {
	case module.p == loading.p:
		panic(l.fault("loop or previous error loading module '" + name + "'"))
	case module.Truthy():
		return module, Value{}
	}
	loader, origin := l.findLoader(name)
	if l.dialect < Lua52 {
		l.loaded.SetField(name, loading)
		module = l.callBack(loader, 1, String(name), Value{})
	} else {
		l.Reserve(MaxDepth / 1000) // modules that require each other overflow quickly
		module = l.callBack(loader, 2, String(name), origin)
		l.depth -= MaxDepth / 1000
	}
	if module.IsNil() {
		if module = l.loaded.Field(name); module.IsNil() || module.p == loading.p {
			module = True
		}
	}
	l.loaded.SetField(name, module)
	return module, origin
}

func (l *State) findLoader(name string) (loader, origin Value) {
	list := l.pkg.Field(l.searchersName()).Table()
	if list == nil {
		panic(l.fault("'package." + l.searchersName() + "' must be a table"))
	}
	reasons := ""
	for i := int64(1); !list.getInt(i).IsNil(); i++ {
		found := l.callBack(list.getInt(i), 1, String(name), Value{})
		if found.IsFunction() {
			return found, l.Result(1)
		}
		if reason, ok := found.Text(); ok && l.dialect == Lua54 {
			reasons += "\n\t" + reason
		} else {
			reasons += reason
		}
	}
	panic(l.fault("module '" + name + "' not found:" + reasons))
}

func packageSearchPath(l *State, n int, name, templates, separator, replacement Value) (Value, int) {
	stem, tried := l.checkString(name, 1, n), []string(nil)
	if old := l.optString(separator, 3, "."); old != "" {
		stem = strings.ReplaceAll(stem, old, l.optString(replacement, 4, "/"))
	}
	for template := range strings.SplitSeq(l.checkString(templates, 2, n), ";") {
		file := strings.ReplaceAll(template, "?", stem)
		if _, ok := l.chunks[chunkKey{byFile, path.Clean(file)}]; ok || l.system && l.fileExists(file) {
			return String(file), 1
		}
		tried = append(tried, "no file '"+file+"'")
	}
	return l.return2(Value{}, l.notFound(strings.Join(tried, "\n\t")))
}
