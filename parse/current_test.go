package parse

import "testing"

// The programs of the corpus show that the newer syntax means what it should. These are its edges.
func TestNewerSyntax(t *testing.T) {
	for _, c := range []struct {
		dialect  Dialect
		code     string
		accepted bool
	}{
		{Lua55, "global a, b <const> = 1, 2 global function f(...rest) return f, ... end", true},
		{Lua55, "do global none end print(1) global = global", true},
		{Lua55, "global none print(1)", false},
		{Lua55, "global * global none print(1)", true},
		{Lua55, "global a global<const> * a = 1", true},
		{Lua55, "global<const> * a = 1", false},
		{Lua55, "local a <const> = 1 global a a = 2", true},
		{Lua55, "for k, v in t do v = 1 end", true},
		{Lua55, "for k, v in t do k = 1 end", false},
		{Lua55, "function f(...t) t = 1 end", false},
		{Lua55, "local <close> a, b", false},
		{Lua54, "global a", false},
		{AnyLua, "global a", true},
		{LuaJIT, "a ~= 1 a.b ~>>= 1_0 x = a ? b : c:d() f(y -> y, || -> 1) a?.b?.[1]:c?.(...) x = x ?? ...", true},
		{LuaJIT, "a ^= 2", false},
		{LuaJIT, "a != b", false},
		{LuaJIT, "x = 7 // 2", false},
		{LuaJIT, "const a = 1 a += 1", false},
		{LuaJIT, "a?.b", false},
		{LuaJIT, "f() &= 1", false},
		{LuaJIT, "function f() return a ?? ... end", false},
		{LuaJIT, "continue = const", true},
		{AnyLua, "x = a != b", false},
	} {
		file := parseCode(c.dialect, c.code)
		if (len(file.Errors) == 0) != c.accepted {
			t.Errorf("%s on %q: errors are %v", c.dialect, c.code, file.Errors)
		}
		checkTree(t, file)
	}
}
