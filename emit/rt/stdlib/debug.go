package stdlib

import (
	"runtime"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var debugLibrary = []lua.Builtin{
	{Name: "debug.getmetatable", Code: debugGetMetatable, In: lua.InAll},
	{Name: "debug.traceback", Code: debugTraceback, In: lua.InAll},

	{Name: "debug.debug", Code: unsupported, In: lua.InAll},
	{Name: "debug.getfenv", Code: unsupported, In: lua.Before52},
	{Name: "debug.gethook", Code: unsupported, In: lua.InAll},
	{Name: "debug.getinfo", Code: unsupported, In: lua.InAll},
	{Name: "debug.getlocal", Code: unsupported, In: lua.InAll},
	{Name: "debug.getregistry", Code: unsupported, In: lua.InAll},
	{Name: "debug.getupvalue", Code: unsupported, In: lua.InAll},
	{Name: "debug.getuservalue", Code: unsupported, In: lua.Since52},
	{Name: "debug.info", Code: unsupported, In: lua.InLuau},
	{Name: "debug.setfenv", Code: unsupported, In: lua.Before52},
	{Name: "debug.sethook", Code: unsupported, In: lua.InAll},
	{Name: "debug.setlocal", Code: unsupported, In: lua.InAll},
	{Name: "debug.setmetatable", Code: unsupported, In: lua.InAll},
	{Name: "debug.setupvalue", Code: unsupported, In: lua.InAll},
	{Name: "debug.setuservalue", Code: unsupported, In: lua.Since52},
	{Name: "debug.upvalueid", Code: unsupported, In: lua.Since52 | lua.InJIT},
	{Name: "debug.upvaluejoin", Code: unsupported, In: lua.Since52 | lua.InJIT},
}

func debugGetMetatable(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	return l.Metatable(v).Value(), 1
}

func debugTraceback(l *lua.State, _ int, message, level, third, _ lua.Value) (lua.Value, int) {
	stack, first, position := &l.CallStack, int64(1), 2
	if message.Kind() == lua.KindThread {
		if other := message.AsThread(); other != l.Thread {
			stack, first = &other.Stack, 0
		}
		message, level, position = level, third, 3
	}
	text, ok := l.ToText(message)
	switch {
	case ok:
		text += "\n"
	case !message.IsNil():
		return message, 1
	}
	return lua.String(text + stack.Traceback(l.OptInt(level, position, first), nil)), 1
}

// Scripts tell LuaJIT by its jit table, and tune it, which here does nothing.
var jitLibrary = []lua.Builtin{
	{Name: "jit.flush", Code: doNothing, In: lua.InJIT},
	{Name: "jit.off", Code: doNothing, In: lua.InJIT},
	{Name: "jit.on", Code: doNothing, In: lua.InJIT},
	{Name: "jit.status", Code: func(*lua.State, int, lua.Value, lua.Value, lua.Value, lua.Value) (lua.Value, int) {
		return lua.False, 1
	}, In: lua.InJIT},
}

func doNothing(*lua.State, int, lua.Value, lua.Value, lua.Value, lua.Value) (lua.Value, int) {
	return lua.Value{}, 0
}

func openJIT(l *lua.State) {
	system, known := map[string]string{"linux": "Linux", "darwin": "OSX", "windows": "Windows"}[runtime.GOOS]
	if !known {
		system = "Other"
	}
	arch, known := map[string]string{"amd64": "x64", "386": "x86"}[runtime.GOARCH]
	if !known {
		arch = runtime.GOARCH
	}
	jit := l.NewLibrary(jitLibrary)
	jit.Define(l, "version", lua.String("LuaJIT 2.1.0"))
	jit.Define(l, "version_num", lua.Float(20100))
	jit.Define(l, "os", lua.String(system))
	jit.Define(l, "arch", lua.String(arch))
	l.Register("jit", jit)
}
