package stdlib

import (
	"io"
	"sync"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/pattern"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// libraryState is what the standard library keeps for one script.
type libraryState struct {
	pkg       *lua.Table
	chunks    chunkIndex
	matcher   pattern.Matcher
	patterns  pattern.Cache
	collector collectorSettings
	warnings  bool
	debug     debugState
	line      []byte // what is being written
	files
}

func own(l *lua.State) *libraryState { return l.Library.(*libraryState) }

func (*libraryState) Require(l *lua.State, name string) lua.Value {
	module, _ := require(l, name)
	return module
}

// Close closes the script's files.
func (library *libraryState) Close() error { return library.open.closeAll() }

// Warn writes a warning, if the script has turned those on.
func (library *libraryState) Warn(l *lua.State, message string) {
	if library.warnings {
		_, _ = io.WriteString(l.Stderr, "Lua warning: "+message+"\n") // as print
	}
}

// NewState returns a script with the standard library of a dialect and nothing else.
func NewState(d core.Dialect, options ...lua.Option) *lua.State {
	both := new(struct {
		lua.State
		library libraryState
	})
	l, library := &both.State, &both.library
	l.Open(d)
	l.Library, library.matcher.Poll = library, func() { l.Step("") }
	tables := templateOf(d).Copy()
	l.GlobalTable, l.Loaded, l.StringMeta, library.pkg, library.fileMeta = &tables[0], &tables[1], &tables[2], &tables[3], &tables[4]
	l.Next, l.NextItem = l.GlobalTable.Field("next"), ipairsFunction
	openStreams(l)
	l.Configure(options)
	return l
}

var ipairsFunction = ipairsStep.Function()

var templates [len(versions)]struct {
	once sync.Once
	*lua.Template
}

// templateOf returns a dialect's libraries, which are built once.
func templateOf(d core.Dialect) *lua.Template {
	t := &templates[d]
	t.once.Do(func() {
		l, library := new(lua.State), new(libraryState)
		l.Open(d)
		l.Library = library
		openLibraries(l)
		t.Template = lua.NewTemplate(l.GlobalTable, l.Loaded, l.StringMeta, library.pkg, library.fileMeta)
	})
	return t.Template
}

var versions = [...]string{core.Lua51: "Lua 5.1", core.LuaJIT: "Lua 5.1", core.Luau: "Luau", core.Lua52: "Lua 5.2", core.Lua53: "Lua 5.3", core.Lua54: "Lua 5.4", core.Lua55: "Lua 5.5"}

func openLibraries(l *lua.State) {
	l.GlobalTable, l.Loaded = l.NewLibrary(baseLibrary), lua.NewTable()
	l.Register("_G", l.GlobalTable)
	l.GlobalTable.Define(l, "_VERSION", lua.String(versions[l.Dialect()]))
	openPackage(l)
	openString(l)
	openMath(l)
	openIO(l)
	l.Register("table", l.NewLibrary(tableLibrary))
	l.Register("coroutine", l.NewLibrary(coroutineLibrary))
	l.Register("os", l.NewLibrary(osLibrary))
	l.Register("debug", l.NewLibrary(debugLibrary))
	if l.IsIn(lua.Since53 | lua.InLuau) {
		openUTF8(l)
	}
	if l.IsIn(lua.In52 | lua.In53 | lua.InLuau) {
		l.Register("bit32", l.NewLibrary(bit32Library))
	}
	if l.Dialect() == core.Luau {
		openVector(l)
		l.Register("buffer", l.NewLibrary(bufferLibrary))
	}
	if l.Dialect() == core.LuaJIT {
		l.Register("bit", l.NewLibrary(bitLibrary))
		openJIT(l)
	}
}

// unsupported is the code of a function that needs C, bytecode or hooks.
func unsupported(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	panic(l.Fault("'" + l.Running().Builtin.Name + "' is not available in gimbal"))
}
