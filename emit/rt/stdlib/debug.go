package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var debugLibrary = []lua.Builtin{
	{Name: "debug.debug", Code: unsupported, In: lua.InAll},
	{Name: "debug.getfenv", Code: debugGetfenv, In: lua.Before52},
	{Name: "debug.gethook", Code: debugGetHook, In: lua.InAll},
	{Name: "debug.getinfo", Code: debugGetInfo, In: lua.InAll},
	{Name: "debug.getlocal", Code: debugGetLocal, In: lua.InAll},
	{Name: "debug.getmetatable", Code: debugGetMetatable, In: lua.InAll},
	{Name: "debug.getregistry", Code: unsupported, In: lua.InAll},
	{Name: "debug.getupvalue", Code: debugGetUpvalue, In: lua.InAll},
	{Name: "debug.getuservalue", Code: debugNoUserValue, In: lua.Since52},
	{Name: "debug.info", Code: debugInfo, In: lua.InLuau},
	{Name: "debug.setfenv", Code: debugSetfenv, In: lua.Before52},
	{Name: "debug.sethook", Code: debugSetHook, In: lua.InAll},
	{Name: "debug.setlocal", Code: unsupported, In: lua.InAll},
	{Name: "debug.setmetatable", Code: unsupported, In: lua.InAll},
	{Name: "debug.setupvalue", Code: debugSetUpvalue, In: lua.InAll},
	{Name: "debug.setuservalue", Code: debugNoUserValue, In: lua.Since52},
	{Name: "debug.traceback", Code: debugTraceback, In: lua.InAll},
	{Name: "debug.upvalueid", Code: debugUpvalueID, In: lua.Since52 | lua.InJIT},
	{Name: "debug.upvaluejoin", Code: debugUpvalueJoin, In: lua.Since52 | lua.InJIT},
}

func debugGetMetatable(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	return l.Metatable(v).Value(), 1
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

// debugGetLocal finds fault with a level before it refuses, as scripts tell
// by pcall(debug.getlocal, 4, 1) whether they were required.
func debugGetLocal(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if in := inspect(l, a, b, c); !in.args[0].IsFunction() {
		if _, ok := in.activation(l, l.CheckInt(in.args[0], in.position, n)); !ok {
			panic(l.ArgError(in.position, "level out of range"))
		}
		if l.Level(1) != nil && l.Level(1).Function != nil && l.Level(1).Function.Builtin != nil {
			return lua.Value{}, 1
		}
	}
	return unsupported(l, n, a, b, c, d)
}

// No hook is ever set, so it can be asked for and removed.
func debugGetHook(*lua.State, int, lua.Value, lua.Value, lua.Value, lua.Value) (lua.Value, int) {
	return lua.Value{}, 1
}

func debugSetHook(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if inspect(l, a, b, c).args[0].IsNil() {
		return lua.Value{}, 0
	}
	return unsupported(l, n, a, b, c, d)
}

// debugNoUserValue gives what Lua does for a userdata that has no user value, which is true of all here.
func debugNoUserValue(*lua.State, int, lua.Value, lua.Value, lua.Value, lua.Value) (lua.Value, int) {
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
		panic(l.Fault("'" + l.Running().Builtin.Name + "' cannot reach into a compiled function"))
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
		return own(l).upvalueIDs.of(*cell), 1
	case l.Dialect() < core.Lua54:
		panic(l.ArgError(2, "invalid upvalue index"))
	}
	return lua.Value{}, 1
}

// upvalueIDs holds the userdata that stands for each cell that a script has asked about.
type upvalueIDs map[*lua.Value]lua.Value

func (ids *upvalueIDs) of(cell *lua.Value) lua.Value {
	if *ids == nil {
		*ids = upvalueIDs{}
	}
	if (*ids)[cell].IsNil() {
		(*ids)[cell] = lua.Userdata(nil, nil)
	}
	return (*ids)[cell]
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
