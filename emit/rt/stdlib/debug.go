package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var debugLibrary = []lua.Builtin{
	{Name: "debug.debug", Code: unsupported, In: lua.InAll},
	{Name: "debug.getfenv", Code: debugGetfenv, In: lua.Before52},
	{Name: "debug.gethook", Code: debugGetNone, In: lua.InAll},
	{Name: "debug.getinfo", Code: debugGetInfo, In: lua.InAll},
	{Name: "debug.getlocal", Code: debugGetLocal, In: lua.InAll},
	{Name: "debug.getmetatable", Code: debugGetMetatable, In: lua.InAll},
	{Name: "debug.getregistry", Code: debugGetRegistry, In: lua.InAll},
	{Name: "debug.getupvalue", Code: debugGetUpvalue, In: lua.InAll},
	{Name: "debug.getuservalue", Code: debugGetNone, In: lua.Since52},
	{Name: "debug.info", Code: debugInfo, In: lua.InLuau},
	{Name: "debug.setfenv", Code: debugSetfenv, In: lua.Before52},
	{Name: "debug.sethook", Code: debugSetHook, In: lua.InAll},
	{Name: "debug.setlocal", Code: debugSetLocal, In: lua.InAll},
	{Name: "debug.setmetatable", Code: debugSetMetatable, In: lua.InAll},
	{Name: "debug.setupvalue", Code: debugSetUpvalue, In: lua.InAll},
	{Name: "debug.setuservalue", Code: debugSetUserValue, In: lua.Since52},
	{Name: "debug.traceback", Code: debugTraceback, In: lua.InAll},
	{Name: "debug.upvalueid", Code: debugUpvalueID, In: lua.Since52 | lua.InJIT},
	{Name: "debug.upvaluejoin", Code: debugUpvalueJoin, In: lua.Since52 | lua.InJIT},
}

func debugGetMetatable(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	return l.Metatable(v).Value(), 1
}

func debugSetMetatable(l *lua.State, n int, v, meta, _, _ lua.Value) (lua.Value, int) {
	if n < 2 || !meta.IsNil() && !meta.IsTable() {
		panic(l.TypeError(meta, 2, n, "nil or table"))
	}
	if l.SetMetatableOf(v, meta.Table()); l.Dialect() < core.Lua52 {
		return lua.True, 1
	}
	return v, 1
}

func debugGetRegistry(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	state := &own(l).debug
	if state.registry.IsNil() {
		if state.registry = lua.Empty(); l.Dialect() >= core.Lua52 {
			state.registry = lua.List(l.MainThread.Box(), l.Globals())
		}
		state.registry.AsTable().SetField("_LOADED", l.Loaded.Box())
	}
	return state.registry, 1
}

// debugState is what the debug library keeps for one script.
type debugState struct {
	registry   lua.Value
	upvalueIDs map[*lua.Value]lua.Value // a userdata for each cell that has been asked about
}

// inspected is the call stack that a debug function is asked about, and the
// arguments after the coroutine that may name it.
type inspected struct {
	stack    *lua.CallStack
	thread   *lua.Thread
	args     [2]lua.Value
	position int // of the first of args, counted from 1
}

func inspect(l *lua.State, a, b, c lua.Value) inspected {
	switch {
	case a.Kind() != lua.KindThread:
		return inspected{&l.CallStack, l.Thread, [2]lua.Value{a, b}, 1}
	case a.AsThread() == l.Thread:
		return inspected{&l.CallStack, l.Thread, [2]lua.Value{b, c}, 2}
	}
	return inspected{&a.AsThread().Stack, a.AsThread(), [2]lua.Value{b, c}, 2}
}

func debugTraceback(l *lua.State, _ int, a, b, c, _ lua.Value) (lua.Value, int) {
	in, first := inspect(l, a, b, c), int64(0)
	if in.thread == l.Thread {
		first = 1
	}
	text, ok := l.ToText(in.args[0])
	switch {
	case ok:
		text += "\n"
	case !in.args[0].IsNil():
		return in.args[0], 1
	}
	return lua.String(text + in.stack.Traceback(l.OptInt(in.args[1], in.position+1, first), nil)), 1
}

// local finds the variable that a level and an index name. Its Cell is nil if there is none.
func (in inspected) local(l *lua.State, n int) lua.Local {
	level, index := l.CheckInt(in.args[0], in.position, n), l.CheckInt(in.args[1], in.position+1, n)
	a, ok := in.activation(l, level)
	if !ok {
		panic(l.ArgError(in.position, "level out of range"))
	}
	locals, isShown := in.stack.Locals(level)
	// Scripts tell by pcall(debug.getlocal, 4, 1) whether they were required, which must not fail for another reason.
	if caller, _ := inspect(l, lua.Value{}, lua.Value{}, lua.Value{}).activation(l, 1); !isShown && a.what != "C" && caller.what != "C" {
		panic(unreachable(l))
	}
	if index < 1 || index > int64(len(locals)) {
		return lua.Local{}
	}
	return locals[index-1]
}

func unreachable(l *lua.State) *lua.Error {
	return l.Fault("'" + l.Running().Builtin.Name + "' cannot reach into a compiled function; \"gimbal run --interpret\" compiles none")
}

func debugGetLocal(l *lua.State, n int, a, b, c, _ lua.Value) (lua.Value, int) {
	in := inspect(l, a, b, c)
	if in.args[0].IsFunction() {
		definition, index := describeFunction(in.args[0].AsFunction()), l.CheckInt(in.args[1], in.position+1, n)
		if definition.ParameterNames == nil && definition.what != "C" {
			panic(unreachable(l))
		} else if index >= 1 && index <= int64(len(definition.ParameterNames)) {
			return lua.String(definition.ParameterNames[index-1]), 1
		}
	} else if local := in.local(l, n); local.Cell != nil {
		return l.Return2(lua.String(local.Name), *local.Cell)
	}
	return lua.Value{}, 1
}

func debugSetLocal(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	in := inspect(l, a, b, c)
	local := in.local(l, n)
	if l.CheckAny(in.position+2, n); local.Cell == nil {
		return lua.Value{}, 1
	}
	*local.Cell = [...]lua.Value{c, d}[in.position-1]
	return lua.String(local.Name), 1
}

// debugGetNone answers for a hook or a user value, of which there are none.
func debugGetNone(*lua.State, int, lua.Value, lua.Value, lua.Value, lua.Value) (lua.Value, int) {
	return lua.Value{}, 1
}

// debugSetHook can only remove one.
func debugSetHook(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if inspect(l, a, b, c).args[0].IsNil() {
		return lua.Value{}, 0
	}
	return unsupported(l, n, a, b, c, d)
}

// debugSetUserValue fails as Lua does for a userdata that has no room for one.
func debugSetUserValue(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	if _, isLight := v.Userdata().(*lua.Value); isLight {
		panic(l.ArgError(1, "userdata expected, got light userdata"))
	} else if v.Kind() != lua.KindUserdata {
		panic(l.TypeError(v, 1, n, "userdata"))
	}
	return lua.Value{}, 1
}

func debugGetfenv(l *lua.State, n int, v, b, c, d lua.Value) (lua.Value, int) {
	if l.CheckAny(1, n); !v.IsFunction() {
		return lua.Value{}, 1
	}
	return baseGetfenv(l, n, v, b, c, d)
}

func debugSetfenv(l *lua.State, n int, v, env, _, _ lua.Value) (lua.Value, int) {
	l.CheckFunction(v, 1, n)
	return setEnv(l, v.AsFunction(), l.CheckTable(env, 2, n)), 1
}

// upvalue finds the one that arguments i and i+1 name. Its cell is nil if there is none.
func upvalue(l *lua.State, f, index lua.Value, i, n int) (name string, cell **lua.Value) {
	position := l.CheckInt(index, i+1, n)
	l.CheckFunction(f, i, n)
	switch fn := f.AsFunction(); {
	case fn.Builtin != nil:
		return "", nil
	case fn.Definition == nil || fn.Definition.Upvalue == nil:
		panic(unreachable(l))
	default:
		return fn.Definition.Upvalue(fn, int(position-1))
	}
}

func debugGetUpvalue(l *lua.State, n int, f, index, _, _ lua.Value) (lua.Value, int) {
	if name, cell := upvalue(l, f, index, 1, n); cell != nil {
		return l.Return2(lua.String(name), **cell)
	}
	return lua.Value{}, 0
}

func debugSetUpvalue(l *lua.State, n int, f, index, v, _ lua.Value) (lua.Value, int) {
	l.CheckAny(3, n)
	name, cell := upvalue(l, f, index, 1, n)
	if cell == nil {
		return lua.Value{}, 0
	}
	**cell = v
	return lua.String(name), 1
}

func debugUpvalueID(l *lua.State, n int, f, index, _, _ lua.Value) (lua.Value, int) {
	_, cell := upvalue(l, f, index, 1, n)
	switch {
	case cell != nil:
		return own(l).debug.upvalueID(*cell), 1
	case l.Dialect() < core.Lua54:
		panic(l.ArgError(2, "invalid upvalue index"))
	}
	return lua.Value{}, 1
}

func (d *debugState) upvalueID(cell *lua.Value) lua.Value {
	if d.upvalueIDs == nil {
		d.upvalueIDs = map[*lua.Value]lua.Value{}
	}
	if d.upvalueIDs[cell].IsNil() {
		d.upvalueIDs[cell] = lua.Userdata(cell, nil)
	}
	return d.upvalueIDs[cell]
}

func debugUpvalueJoin(l *lua.State, n int, f, index, other, otherIndex lua.Value) (lua.Value, int) {
	_, to := upvalue(l, f, index, 1, n)
	if to == nil {
		panic(l.ArgError(2, "invalid upvalue index"))
	}
	_, from := upvalue(l, other, otherIndex, 3, n)
	if from == nil {
		panic(l.ArgError(4, "invalid upvalue index"))
	}
	*to = *from
	return lua.Value{}, 0
}
