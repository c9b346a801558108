package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var coroutineLibrary = []lua.Builtin{
	{Name: "coroutine.close", Code: coroutineClose, In: lua.Since54 | lua.InLuau},
	{Name: "coroutine.create", Code: coroutineCreate, In: lua.InAll},
	{Name: "coroutine.isyieldable", Code: coroutineIsYieldable, In: lua.Since53 | lua.InJIT | lua.InLuau},
	{Name: "coroutine.resume", Code: coroutineResume, In: lua.InAll},
	{Name: "coroutine.running", Code: coroutineRunning, In: lua.InAll},
	{Name: "coroutine.status", Code: coroutineStatus, In: lua.InAll},
	{Name: "coroutine.wrap", Code: coroutineWrap, In: lua.InAll},
	{Name: "coroutine.yield", Code: coroutineYield, In: lua.InAll},
}

func checkThread(l *lua.State, v lua.Value, n int) *lua.Thread {
	switch {
	case v.Kind() == lua.KindThread:
		return v.AsThread()
	case l.Dialect() >= core.Lua54:
		panic(l.TypeError(v, 1, n, "thread"))
	case l.Dialect() == core.Lua53:
		panic(l.ArgError(1, "thread expected"))
	}
	panic(l.ArgError(1, "coroutine expected"))
}

func newThread(l *lua.State, body lua.Value, n int) *lua.Thread {
	l.CheckFunction(body, 1, n)
	return lua.NewThread(body)
}

func coroutineCreate(l *lua.State, n int, body, _, _, _ lua.Value) (lua.Value, int) {
	return newThread(l, body, n).Box(), 1
}

func coroutineResume(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	results, failure := l.Resume(checkThread(l, a, n), l.Arguments(n, a, b, c, d)[1:])
	if failure != nil {
		return l.Return2(lua.False, failure.Value())
	}
	return l.ReturnList(results, lua.True)
}

var wrappedCoroutine = &lua.Builtin{Name: "wrap"}

func coroutineWrap(l *lua.State, n int, body, _, _, _ lua.Value) (lua.Value, int) {
	t := newThread(l, body, n)
	code := func(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
		results, failure := l.Resume(t, l.Arguments(n, a, b, c, d))
		if failure == nil {
			return l.ReturnList(results)
		}
		if failure == t.Failure {
			failure = l.CloseThread(t)
		}
		if failure.IsText() {
			located := *failure
			located.Message = l.Where(1).Prefix() + failure.Message
			failure = &located
		}
		panic(failure)
	}
	return wrappedCoroutine.With(code), 1
}

func coroutineYield(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	switch {
	case l.Thread != l.MainThread && l.Barriers == 0:
	case l.Dialect() == core.LuaJIT:
		panic(l.Fault("attempt to yield across C-call boundary"))
	case l.Dialect() < core.Lua52:
		core.Raise("", "attempt to yield across metamethod/C-call boundary")
	case l.Thread == l.MainThread:
		core.Raise("", "attempt to yield from outside a coroutine")
	default:
		core.Raise("", "attempt to yield across a C-call boundary")
	}
	return l.ReturnList(l.Yield(l.Arguments(n, a, b, c, d)))
}

func coroutineStatus(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	return lua.String(checkThread(l, v, n).Status.String()), 1
}

func coroutineRunning(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	switch {
	case l.Dialect() >= core.Lua52:
		return l.Return2(l.Thread.Box(), lua.Bool(l.Thread == l.MainThread))
	case l.Thread == l.MainThread:
		return lua.Value{}, 1
	}
	return l.Thread.Box(), 1
}

func coroutineIsYieldable(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	t, barriers := l.Thread, l.Barriers
	if n > 0 && l.Dialect() >= core.Lua54 {
		if t = checkThread(l, v, n); t != l.Thread {
			barriers = t.Stack.Barriers
		}
	}
	return lua.Bool(t != l.MainThread && barriers == 0), 1
}

func coroutineClose(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	t, closesItself := l.Thread, l.Dialect() >= core.Lua55
	if n > 0 || !closesItself {
		t = checkThread(l, v, n)
	}
	if t == l.Thread && closesItself {
		if t == l.MainThread {
			panic(l.Fault("cannot close main thread"))
		}
		l.CloseRunning()
	}
	if t.Status == lua.Running || t.Status == lua.Normal {
		panic(l.Fault("cannot close a " + t.Status.String() + " coroutine"))
	}
	if failure := l.CloseThread(t); failure != nil {
		return l.Return2(lua.False, failure.Value())
	}
	return lua.True, 1
}
