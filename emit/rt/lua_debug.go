package rt

import "runtime"

var debugLibrary = []native{
	{"debug.getmetatable", debugGetMetatable, inAll},
	{"debug.traceback", debugTraceback, inAll},

	{"debug.debug", unsupported, inAll},
	{"debug.getfenv", unsupported, before52},
	{"debug.gethook", unsupported, inAll},
	{"debug.getinfo", unsupported, inAll},
	{"debug.getlocal", unsupported, inAll},
	{"debug.getregistry", unsupported, inAll},
	{"debug.getupvalue", unsupported, inAll},
	{"debug.getuservalue", unsupported, since52},
	{"debug.info", unsupported, inLuau},
	{"debug.setfenv", unsupported, before52},
	{"debug.sethook", unsupported, inAll},
	{"debug.setlocal", unsupported, inAll},
	{"debug.setmetatable", unsupported, inAll},
	{"debug.setupvalue", unsupported, inAll},
	{"debug.setuservalue", unsupported, since52},
	{"debug.upvalueid", unsupported, since52 | inJIT},
	{"debug.upvaluejoin", unsupported, since52 | inJIT},
}

func debugGetMetatable(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	return l.metatable(v).Value(), 1
}

func debugTraceback(l *State, _ int, message, level, third, _ Value) (Value, int) {
	stack, first, position := &l.callStack, int64(1), 2
	if message.Kind() == KindThread {
		if other := (*thread)(message.p); other != l.running {
			stack, first = &other.stack, 0
		}
		message, level, position = level, third, 3
	}
	text, ok := l.toText(message)
	switch {
	case ok:
		text += "\n"
	case !message.IsNil():
		return message, 1
	}
	return String(text + stack.traceback(l.optInt(level, position, first), nil)), 1
}

// Scripts tell LuaJIT by its jit table, and tune it, which here does nothing.
var jitLibrary = []native{
	{"jit.flush", doNothing, inJIT},
	{"jit.off", doNothing, inJIT},
	{"jit.on", doNothing, inJIT},
	{"jit.status", func(*State, int, Value, Value, Value, Value) (Value, int) { return False, 1 }, inJIT},
}

func doNothing(*State, int, Value, Value, Value, Value) (Value, int) { return Value{}, 0 }

func (l *State) openJIT() {
	system, known := map[string]string{"linux": "Linux", "darwin": "OSX", "windows": "Windows"}[runtime.GOOS]
	if !known {
		system = "Other"
	}
	arch, known := map[string]string{"amd64": "x64", "386": "x86"}[runtime.GOARCH]
	if !known {
		arch = runtime.GOARCH
	}
	jit := l.newLibrary(jitLibrary)
	jit.define(l, "version", String("LuaJIT 2.1.0"))
	jit.define(l, "version_num", Float(20100))
	jit.define(l, "os", String(system))
	jit.define(l, "arch", String(arch))
	l.register("jit", jit)
}
