package stdlib

import (
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var baseLibrary = []lua.Builtin{
	{Name: "assert", Code: baseAssert, In: lua.InAll},
	{Name: "collectgarbage", Code: baseCollectGarbage, In: lua.InAll},
	{Name: "dofile", Code: baseDofile, In: lua.InAll},
	{Name: "error", Code: baseError, In: lua.InAll},
	{Name: "gcinfo", Code: baseGCInfo, In: lua.Before52},
	{Name: "getfenv", Code: baseGetfenv, In: lua.Before52},
	{Name: "getmetatable", Code: baseGetMetatable, In: lua.InAll},
	{Name: "ipairs", Code: baseIpairs, In: lua.InAll},
	{Name: "load", Code: baseLoad, In: lua.InAll &^ lua.InLuau},
	{Name: "loadfile", Code: baseLoadfile, In: lua.InAll},
	{Name: "loadstring", Code: baseLoad, In: lua.Before52 | lua.In52},
	{Name: "module", Code: baseModule, In: lua.In51 | lua.InJIT},
	{Name: "newproxy", Code: baseNewProxy, In: lua.Before52},
	{Name: "next", Code: baseNext, In: lua.InAll},
	{Name: "pairs", Code: basePairs, In: lua.InAll},
	{Name: "pcall", Code: basePcall, In: lua.InAll},
	{Name: "print", Code: basePrint, In: lua.InAll},
	{Name: "rawequal", Code: baseRawEqual, In: lua.InAll},
	{Name: "rawget", Code: baseRawGet, In: lua.InAll},
	{Name: "rawlen", Code: baseRawLen, In: lua.Since52 | lua.InLuau},
	{Name: "rawset", Code: baseRawSet, In: lua.InAll},
	{Name: "require", Code: baseRequire, In: lua.InAll},
	{Name: "select", Code: baseSelect, In: lua.InAll},
	{Name: "setfenv", Code: baseSetfenv, In: lua.Before52},
	{Name: "setmetatable", Code: baseSetMetatable, In: lua.InAll},
	{Name: "tonumber", Code: baseToNumber, In: lua.InAll},
	{Name: "tostring", Code: baseToString, In: lua.InAll},
	{Name: "type", Code: baseType, In: lua.InAll},
	{Name: "typeof", Code: baseType, In: lua.InLuau},
	{Name: "unpack", Code: tableUnpack, In: lua.Before52 | lua.In52},
	{Name: "warn", Code: baseWarn, In: lua.Since54},
	{Name: "xpcall", Code: baseXpcall, In: lua.InAll},
}

func baseAssert(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	switch {
	case a.Truthy() && n == 1:
		return a, 1
	case a.Truthy():
		return l.ReturnList(l.Arguments(n, a, b, c, d))
	}
	if l.Dialect() != core.Lua52 {
		l.CheckAny(1, n)
	}
	if l.IsIn(lua.Since53|lua.InJIT) && n > 1 && !b.IsString() {
		return baseError(l, 1, b, lua.Value{}, lua.Value{}, lua.Value{})
	}
	panic(l.Fault(l.OptString(b, 2, "assertion failed!")))
}

func baseError(l *lua.State, _ int, message, level, _, _ lua.Value) (lua.Value, int) {
	depth := l.OptInt(level, 2, 1)
	if depth > 0 && (message.IsString() || message.IsNumber() && l.Dialect() < core.Lua53) {
		text, _ := l.ToText(message)
		panic(lua.ErrorAt(l.Where(depth), text))
	}
	if message.IsNil() && l.Dialect() >= core.Lua55 {
		message = lua.String("<no error object>")
	}
	panic(lua.Thrown(message))
}

func basePcall(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	return protectedCall(l, a, l.Arguments(n, a, b, c, d)[1:], lua.Value{})
}

func baseXpcall(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if l.Dialect() == core.Lua51 {
		l.CheckAny(2, n)
		return protectedCall(l, a, nil, b)
	}
	l.CheckFunction(b, 2, n)
	return protectedCall(l, a, l.Arguments(n, a, b, c, d)[2:], b)
}

func protectedCall(l *lua.State, f lua.Value, args []lua.Value, handler lua.Value) (lua.Value, int) {
	m, barriers := l.Mark(), l.Barriers
	if l.Dialect() == core.Lua51 {
		l.Barriers++
	}
	var first lua.Value
	if failure := l.Try(func() { first = l.CallList("", f, args) }); failure != nil {
		return l.Return2(lua.False, l.Unwind(m, failure, handler).Value())
	}
	l.Barriers = barriers
	return l.ReturnList(l.Results(first), lua.True)
}

func baseGetMetatable(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	if shown := l.Metafield(v, "__metatable"); !shown.IsNil() {
		return shown, 1
	}
	return l.Metatable(v).Value(), 1
}

func baseSetMetatable(l *lua.State, n int, v, meta, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(v, 1, n)
	switch {
	case meta.IsTable() || meta.IsNil() && n > 1:
	case l.Dialect() >= core.Lua54:
		panic(l.TypeError(meta, 2, n, "nil or table"))
	default:
		panic(l.ArgError(2, "nil or table expected"))
	}
	if t.Metatable() != nil && !t.Metatable().Field("__metatable").IsNil() {
		panic(l.Fault("cannot change a protected metatable"))
	}
	if t.IsFrozen() {
		panic(l.Fault(lua.ReadOnlyMessage))
	}
	l.SetTableMeta(t, meta.Table())
	return v, 1
}

func baseNewProxy(l *lua.State, _ int, model, _, _, _ lua.Value) (lua.Value, int) {
	var meta *lua.Table
	switch {
	case model.Kind() == lua.KindUserdata:
		meta = l.Metatable(model)
	case model.SameTag(lua.True):
		meta = lua.NewTable()
	case model.Truthy():
		panic(l.ArgError(1, "boolean or proxy expected"))
	}
	proxy := l.Weigh(lua.Userdata(nil, meta))
	if meta != nil && l.Dialect() != core.Luau { // its __gc is yet to be set
		l.Finalize(proxy)
	}
	return proxy, 1
}

func baseNext(l *lua.State, n int, v, key, _, _ lua.Value) (lua.Value, int) {
	key, item, ok := l.CheckTable(v, 1, n).Next(key)
	if !ok {
		core.Raise("", "invalid key to 'next'")
	}
	if key.IsNil() {
		return lua.Value{}, 1
	}
	return l.Return2(l.Adopt(key), item)
}

// customIterator returns the three values that a __pairs or __ipairs metamethod gives.
func customIterator(l *lua.State, handler, v lua.Value) (lua.Value, int) {
	f := l.Call1("", handler, v)
	return returnIterator(l, f, l.Result(1), l.Result(2), l.Result(3))
}

// returnIterator returns what pairs does: from Lua 5.5 on, also the value that the loop closes.
func returnIterator(l *lua.State, f, state, control, closing lua.Value) (lua.Value, int) {
	if l.Dialect() >= core.Lua55 {
		return l.Return(f, state, control, closing)
	}
	return l.Return(f, state, control)
}

func basePairs(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	if l.Dialect() >= core.Lua52 {
		if handler := l.Metafield(v, "__pairs"); !handler.IsNil() {
			return customIterator(l, handler, v)
		}
	}
	checkIterable(l, v, n)
	return returnIterator(l, l.Next, v, lua.Value{}, lua.Value{})
}

func baseIpairs(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	if l.IsIn(lua.In52 | lua.In53) {
		if handler := l.Metafield(v, "__ipairs"); !handler.IsNil() {
			return customIterator(l, handler, v)
		}
	}
	checkIterable(l, v, n)
	return l.Return(l.NextItem, v, l.Whole(0))
}

func checkIterable(l *lua.State, v lua.Value, n int) {
	if l.Dialect() >= core.Lua53 {
		l.CheckAny(1, n)
	} else {
		l.CheckTable(v, 1, n)
	}
}

var ipairsStep = lua.Builtin{Name: "for iterator", Code: func(l *lua.State, n int, v, previous, _, _ lua.Value) (lua.Value, int) {
	i := l.CheckInt(previous, 2, n) + 1
	if l.Dialect() < core.Lua53 {
		l.CheckTable(v, 1, n)
	}
	if item := listItem(l, v, i); !item.IsNil() {
		return l.Return2(l.Whole(i), item)
	}
	if l.Dialect() < core.Lua52 {
		return lua.Value{}, 0
	}
	return lua.Value{}, 1
}}

func basePrint(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	var room [128]byte
	line := room[:0]
	for i, v := range l.Varargs(0, n, a, b, c, d) {
		if !v.IsNumber() && !v.IsString() {
			if l.Metatable(v) != nil { // __tostring may print too
				writeOut(l, line)
				line = line[:0]
			}
			v = lua.String(l.ToString(v, l.Where(1)))
		}
		if i > 0 {
			line = append(line, '\t')
		}
		line = lua.AppendText(l.Dialect(), line, v)
	}
	writeOut(l, append(line, '\n'))
	return lua.Value{}, 0
}

// writeOut writes to standard output, where print ignores a failure.
func writeOut(l *lua.State, text []byte) {
	own(l).line = append(own(l).line[:0], text...) // so that text may stay on the stack
	_, _ = l.Stdout.Write(own(l).line)
}

func baseWarn(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	l.CheckString(a, 1, n)
	var text strings.Builder
	for i, v := range l.Arguments(n, a, b, c, d) {
		text.WriteString(l.CheckString(v, i+1, n))
	}
	switch message := text.String(); {
	case n == 1 && strings.HasPrefix(message, "@"):
		own(l).warnings = message == "@on" || own(l).warnings && message != "@off"
	default:
		own(l).Warn(l, message)
	}
	return lua.Value{}, 0
}

func baseRawEqual(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	l.CheckAny(2, n)
	return lua.Bool(lua.RawEqual(a, b)), 1
}

func baseRawGet(l *lua.State, n int, v, key, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(v, 1, n)
	l.CheckAny(2, n)
	return t.Get(key), 1
}

func baseRawSet(l *lua.State, n int, v, key, item, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(v, 1, n)
	l.CheckAny(2, n)
	l.CheckAny(3, n)
	at := l.Where(1)
	if !t.IsFrozen() && !key.IsString() { // a bad key is blamed on no place
		at = ""
	}
	l.RawSet(t, key, item, at)
	return v, 1
}

func baseRawLen(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	switch {
	case v.IsTable():
		return l.Whole(v.AsTable().Len()), 1
	case v.IsString():
		return l.Len(v, ""), 1
	case l.Dialect() >= core.Lua54:
		panic(l.TypeError(v, 1, n, "table or string"))
	}
	panic(l.ArgError(1, "table or string expected"))
}

func baseSelect(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if s, ok := a.Text(); ok && strings.HasPrefix(s, "#") {
		return l.Whole(int64(n - 1)), 1
	}
	i := l.CheckInt(a, 1, n)
	if i < 0 {
		i += int64(n)
	}
	if i < 1 {
		panic(l.ArgError(1, "index out of range"))
	}
	return l.ReturnList(l.Arguments(n, a, b, c, d)[min(i, int64(n)):])
}

func baseToNumber(l *lua.State, n int, v, radix, _, _ lua.Value) (lua.Value, int) {
	base := l.OptInt(radix, 2, 10)
	if radix.IsNil() || base == 10 && l.Dialect() < core.Lua52 {
		l.CheckAny(1, n)
		if number, ok := l.ToNumber(v); ok {
			return lua.NumValue(number), 1
		}
		return lua.Value{}, 1
	}
	if l.Dialect() >= core.Lua53 && !v.IsString() {
		panic(l.TypeError(v, 1, n, "string"))
	}
	digits := l.CheckString(v, 1, n)
	if base < 2 || base > 36 {
		panic(l.ArgError(2, "base out of range"))
	}
	if number, ok := l.Dialect().ParseInBase(digits, int(base)); ok {
		return lua.NumValue(number), 1
	}
	return lua.Value{}, 1
}

func baseToString(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	if l.Dialect() < core.Lua52 {
		return l.Describe(v), 1
	}
	return lua.String(l.ToString(v, l.Where(1))), 1
}

func baseType(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckAny(1, n)
	return lua.String(v.TypeName()), 1
}
