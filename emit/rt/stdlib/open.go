package stdlib

import (
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/pattern"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// libraryState is what the standard library keeps for one script.
type libraryState struct {
	pkg        *lua.Table
	chunks     chunkIndex
	matcher    pattern.Matcher
	patterns   pattern.Cache
	started    time.Time
	warnings   bool
	upvalueIDs upvalueIDs
	line       []byte // what is being written
	files
}

func own(l *lua.State) *libraryState { return l.Library.(*libraryState) }

func (*libraryState) Require(l *lua.State, name string) lua.Value {
	module, _ := require(l, name)
	return module
}

// NewState returns a script with the standard library of a dialect and nothing else.
func NewState(d core.Dialect, options ...lua.Option) *lua.State {
	l, library := lua.BareState(d), &libraryState{started: time.Now()}
	l.Library, library.matcher.Poll = library, func() { l.Step("") }
	openLibraries(l)
	l.Configure(options)
	return l
}

var versions = [...]string{core.Lua51: "Lua 5.1", core.LuaJIT: "Lua 5.1", core.Luau: "Luau", core.Lua52: "Lua 5.2", core.Lua53: "Lua 5.3", core.Lua54: "Lua 5.4", core.Lua55: "Lua 5.5"}

func openLibraries(l *lua.State) {
	l.GlobalTable, l.Loaded = l.NewLibrary(baseLibrary), lua.NewTable()
	l.Register("_G", l.GlobalTable)
	l.GlobalTable.Define(l, "_VERSION", lua.String(versions[l.Dialect()]))
	l.Next, l.NextItem = l.GlobalTable.Field("next"), ipairsStep.Function()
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
	if l.Dialect() == core.LuaJIT {
		l.Register("bit", l.NewLibrary(bitLibrary))
		openJIT(l)
	}
}

// unsupported is the code of a function that needs C, bytecode or hooks.
func unsupported(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	panic(l.Fault("'" + l.Running().Builtin.Name + "' is not available in gimbal"))
}
