package stdlib

import (
	"path"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var packageLibrary = []lua.Builtin{
	{Name: "package.loadlib", Code: unsupported, In: lua.InAll},
	{Name: "package.searchpath", Code: packageSearchPath, In: lua.Since52 | lua.InJIT},
	{Name: "package.seeall", Code: packageSeeAll, In: lua.In51 | lua.InJIT},
}

var searchers = []lua.Builtin{{Name: "searcher", Code: searchPreload}, {Name: "searcher", Code: searchLua}, {Name: "searcher", Code: searchC}}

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
	own(l).pkg.Define(l, searchersName(l), lua.List(searchers[0].Function(), searchers[1].Function(), searchers[2].Function()))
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
	case l.Dialect() >= core.Lua54:
		return l.Return2(loader, lua.String(":preload:"))
	}
	return loader, 1
}

// searchLua finds a module that is part of the program, or else one on package.path.
func searchLua(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module := l.CheckString(name, 1, n)
	c, ok := own(l).chunks.known[chunkKey{byModule, moduleKey(module)}]
	if !ok && !readsFiles(l) {
		return notFound(l, "no Lua module '"+module+"' was compiled into this program"), 1
	} else if !ok {
		templates, isText := own(l).pkg.Field("path").Text()
		if !isText {
			core.Raise("", "'package.path' must be a string")
		}
		stem := strings.ReplaceAll(module, ".", "/")
		file, tried := searchPath(l, stem, templates)
		if folder := own(l).chunks.folder; file == "" && folder != "" { // where the compiler looks
			file, _ = searchPath(l, path.Join(folder, stem), "?.lua;?/init.lua")
		}
		if file == "" {
			return notFound(l, tried), 1
		}
		c = fileChunk(l, file, "bt")
		c.File = file
	}
	if c.Open == nil {
		core.Raise("", "error loading module '"+module+"' from file '"+c.File+"':\n\t"+c.Error)
	}
	return l.Return2(c.Open(l.Globals()), lua.String(c.File))
}

// searchC looks along package.cpath, only to say why what it finds is of no use.
func searchC(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module := l.CheckString(name, 1, n)
	templates, _ := own(l).pkg.Field("cpath").Text()
	if templates == "" {
		return lua.Value{}, 0
	}
	file, tried := searchPath(l, strings.ReplaceAll(module, ".", "/"), templates)
	if file != "" {
		core.Raise("", "error loading module '"+module+"' from file '"+file+"':\n\tgimbal loads no C modules")
	}
	return notFound(l, tried), 1
}

// loading stands in package.loaded while Lua 5.1 runs a module.
var loading = lua.Userdata(nil, nil)

func baseRequire(l *lua.State, n int, name, _, _, _ lua.Value) (lua.Value, int) {
	module, origin := require(l, l.CheckString(name, 1, n))
	if l.Dialect() >= core.Lua54 && !origin.IsNil() {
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
		if reason, ok := found.Text(); ok && l.Dialect() >= core.Lua54 {
			reasons += "\n\t" + reason
		} else {
			reasons += reason
		}
	}
	panic(l.Fault("module '" + name + "' not found:" + reasons))
}

func packageSearchPath(l *lua.State, n int, name, templates, separator, replacement lua.Value) (lua.Value, int) {
	stem := l.CheckString(name, 1, n)
	if old := l.OptString(separator, 3, "."); old != "" {
		stem = strings.ReplaceAll(stem, old, l.OptString(replacement, 4, "/"))
	}
	file, tried := searchPath(l, stem, l.CheckString(templates, 2, n))
	if file == "" {
		return l.Return2(lua.Value{}, notFound(l, tried))
	}
	return lua.String(file), 1
}

// searchPath returns the first file that a template leads to, or else those that it tried.
func searchPath(l *lua.State, stem, templates string) (file, tried string) {
	var reasons []string
	for template := range strings.SplitSeq(templates, ";") {
		file := strings.ReplaceAll(template, "?", stem)
		if _, ok := own(l).chunks.known[chunkKey{byFile, path.Clean(file)}]; ok || l.System && fileExists(l, file) {
			return file, ""
		}
		reasons = append(reasons, "no file '"+file+"'")
	}
	return "", strings.Join(reasons, "\n\t")
}
