package stdlib

import (
	"runtime"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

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
