package stdlib

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// This file is Lua 5.1's function environments.

// envOwner returns the function that getfenv or setfenv is asked about, or nil
// for level 0 or a function that has no environment of its own.
func envOwner(l *lua.State, v lua.Value, level int64) *lua.Function {
	if v.IsFunction() {
		return v.AsFunction()
	}
	if level = l.OptInt(v, 1, level); level < 0 {
		panic(l.ArgError(1, "level must be non-negative"))
	}
	call := l.Level(level)
	if call == nil {
		panic(l.ArgError(1, "invalid level"))
	}
	return call.Function
}

func baseGetfenv(l *lua.State, _ int, v, _, _, _ lua.Value) (lua.Value, int) {
	if fn := envOwner(l, v, 1); fn != nil && fn.Environment != nil {
		return fn.Env(), 1
	}
	return l.Globals(), 1
}

func baseSetfenv(l *lua.State, n int, v, env, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(env, 2, n)
	if !v.IsFunction() && l.CheckInt(v, 1, n) == 0 {
		l.GlobalTable = t
		return lua.Value{}, 0
	}
	return setEnv(l, envOwner(l, v, 1), t), 1
}

func setEnv(l *lua.State, fn *lua.Function, env *lua.Table) lua.Value {
	if fn == nil || fn.Environment == nil {
		panic(l.Fault("'setfenv' cannot change environment of given object"))
	}
	fn.Environment = env
	return fn.Box()
}

func baseModule(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	name, options := l.CheckString(a, 1, n), l.Varargs(1, n, a, b, c, d)
	module := l.Loaded.Field(name).Table()
	if module == nil {
		module = globalTable(l, name)
		l.Loaded.SetField(name, module.Box())
	}
	if module.Field("_NAME").IsNil() {
		module.Define(l, "_M", module.Box())
		module.Define(l, "_NAME", lua.String(name))
		module.Define(l, "_PACKAGE", lua.String(name[:strings.LastIndexByte(name, '.')+1]))
	}
	setEnv(l, envOwner(l, lua.Value{}, 1), module)
	for _, option := range options {
		l.CallBack(option, 1, module.Box(), lua.Value{})
	}
	return lua.Value{}, 0
}

// globalTable finds or makes the table at a dotted path from the globals.
func globalTable(l *lua.State, name string) *lua.Table {
	t := l.GlobalTable
	for part := range strings.SplitSeq(name, ".") {
		if t.Field(part).IsNil() {
			t.Define(l, part, lua.Empty())
		}
		if t = t.Field(part).Table(); t == nil {
			panic(l.Fault("name conflict for module '" + name + "'"))
		}
	}
	return t
}

func packageSeeAll(l *lua.State, n int, module, _, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(module, 1, n)
	if t.Metatable() == nil {
		t.SetMetatable(lua.NewTable())
	}
	t.Metatable().Define(l, "__index", l.Globals())
	return lua.Value{}, 0
}
