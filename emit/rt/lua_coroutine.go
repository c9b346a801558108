package rt

var coroutineLibrary = []native{
	{"coroutine.close", coroutineClose, in54 | inLuau},
	{"coroutine.create", coroutineCreate, inAll},
	{"coroutine.isyieldable", coroutineIsYieldable, since53 | inJIT | inLuau},
	{"coroutine.resume", coroutineResume, inAll},
	{"coroutine.running", coroutineRunning, inAll},
	{"coroutine.status", coroutineStatus, inAll},
	{"coroutine.wrap", coroutineWrap, inAll},
	{"coroutine.yield", coroutineYield, inAll},
}

func (l *State) checkThread(v Value, n int) *thread {
	switch {
	case v.Kind() == KindThread:
		return (*thread)(v.p)
	case l.dialect == Lua54:
		panic(l.typeError(v, 1, n, "thread"))
	case l.dialect == Lua53:
		panic(l.argError(1, "thread expected"))
	}
	panic(l.argError(1, "coroutine expected"))
}

func (l *State) newThread(body Value, n int) *thread {
	l.checkFunction(body, 1, n)
	return &thread{&coroutine{body: body}}
}

func coroutineCreate(l *State, n int, body, _, _, _ Value) (Value, int) {
	return l.newThread(body, n).box(), 1
}

func coroutineResume(l *State, n int, a, b, c, d Value) (Value, int) {
	results, failure := l.resume(l.checkThread(a, n), l.arguments(n, a, b, c, d)[1:])
	if failure != nil {
		return l.return2(False, failure.Value())
	}
	return l.ReturnList(results, True)
}

var wrappedCoroutine = &native{name: "wrap"}

func coroutineWrap(l *State, n int, body, _, _, _ Value) (Value, int) {
	t := l.newThread(body, n)
	code := func(l *State, n int, a, b, c, d Value) (Value, int) {
		results, failure := l.resume(t, l.arguments(n, a, b, c, d))
		if failure == nil {
			return l.ReturnList(results)
		}
		if failure == t.failure {
			failure = l.closeThread(t)
		}
		if failure.thrown == nil {
			located := *failure
			located.Message = l.where(1).prefix() + failure.Message
			failure = &located
		}
		panic(failure)
	}
	return (&Function{code: code, native: wrappedCoroutine}).box(), 1
}

func coroutineYield(l *State, n int, a, b, c, d Value) (Value, int) {
	switch {
	case l.running != l.main && l.barriers == 0:
	case l.dialect == LuaJIT:
		panic(l.fault("attempt to yield across C-call boundary"))
	case l.dialect < Lua52:
		Raise("", "attempt to yield across metamethod/C-call boundary")
	case l.running == l.main:
		Raise("", "attempt to yield from outside a coroutine")
	default:
		Raise("", "attempt to yield across a C-call boundary")
	}
	co := l.running.coroutine
	co.status, l.transfer = suspended, l.arguments(n, a, b, c, d)
	co.worker.yield(struct{}{})
	if l.aborting {
		l.abort(errKilled)
	}
	return l.ReturnList(l.transfer)
}

func coroutineStatus(l *State, n int, v, _, _, _ Value) (Value, int) {
	return String(statusNames[l.checkThread(v, n).status]), 1
}

func coroutineRunning(l *State, _ int, _, _, _, _ Value) (Value, int) {
	switch {
	case l.dialect >= Lua52:
		return l.return2(l.running.box(), Bool(l.running == l.main))
	case l.running == l.main:
		return Value{}, 1
	}
	return l.running.box(), 1
}

func coroutineIsYieldable(l *State, n int, v, _, _, _ Value) (Value, int) {
	t, barriers := l.running, l.barriers
	if n > 0 && l.dialect == Lua54 {
		if t = l.checkThread(v, n); t != l.running {
			barriers = t.stack.barriers
		}
	}
	return Bool(t != l.main && barriers == 0), 1
}

func coroutineClose(l *State, n int, v, _, _, _ Value) (Value, int) {
	t := l.checkThread(v, n)
	if t.status == running || t.status == normal {
		panic(l.fault("cannot close a " + statusNames[t.status] + " coroutine"))
	}
	if failure := l.closeThread(t); failure != nil {
		return l.return2(False, failure.Value())
	}
	return True, 1
}
