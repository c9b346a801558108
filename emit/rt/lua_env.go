package rt

import "strings"

// This file is Lua 5.1's function environments.

// envOwner returns the function that getfenv or setfenv is asked about, or nil
// for level 0 or a function that has no environment of its own.
func (l *State) envOwner(v Value, level int64) *Function {
	if v.IsFunction() {
		return (*Function)(v.p)
	}
	if level = l.optInt(v, 1, level); level < 0 {
		panic(l.argError(1, "level must be non-negative"))
	}
	call := l.level(level)
	if call == nil {
		panic(l.argError(1, "invalid level"))
	}
	return call.fn
}

func baseGetfenv(l *State, _ int, v, _, _, _ Value) (Value, int) {
	if fn := l.envOwner(v, 1); fn != nil && fn.env != nil {
		return fn.Env(), 1
	}
	return l.Globals(), 1
}

func baseSetfenv(l *State, n int, v, env, _, _ Value) (Value, int) {
	t := l.checkTable(env, 2, n)
	if !v.IsFunction() && l.checkInt(v, 1, n) == 0 {
		l.globals = t
		return Value{}, 0
	}
	return l.setEnv(l.envOwner(v, 1), t), 1
}

func (l *State) setEnv(fn *Function, env *Table) Value {
	if fn == nil || fn.env == nil {
		panic(l.fault("'setfenv' cannot change environment of given object"))
	}
	fn.env = env
	return fn.box()
}

func baseModule(l *State, n int, a, b, c, d Value) (Value, int) {
	name, options := l.checkString(a, 1, n), l.Varargs(1, n, a, b, c, d)
	module := l.loaded.Field(name).Table()
	if module == nil {
		module = l.globalTable(name)
		l.loaded.SetField(name, module.box())
	}
	if module.Field("_NAME").IsNil() {
		module.define(l, "_M", module.box())
		module.define(l, "_NAME", String(name))
		module.define(l, "_PACKAGE", String(name[:strings.LastIndexByte(name, '.')+1]))
	}
	l.setEnv(l.envOwner(Value{}, 1), module)
	for _, option := range options {
		l.callBack(option, 1, module.box(), Value{})
	}
	return Value{}, 0
}

// globalTable finds or makes the table at a dotted path from the globals.
func (l *State) globalTable(name string) *Table {
	t := l.globals
	for part := range strings.SplitSeq(name, ".") {
		if t.Field(part).IsNil() {
			t.define(l, part, Empty())
		}
		if t = t.Field(part).Table(); t == nil {
			panic(l.fault("name conflict for module '" + name + "'"))
		}
	}
	return t
}

func packageSeeAll(l *State, n int, module, _, _, _ Value) (Value, int) {
	t := l.checkTable(module, 1, n)
	if t.meta == nil {
		t.meta = NewTable()
	}
	t.meta.define(l, "__index", l.Globals())
	return Value{}, 0
}
