package rt

import (
	"io"
	"runtime"
	"strings"
)

var baseLibrary = []native{
	{"assert", baseAssert, inAll},
	{"collectgarbage", baseCollectGarbage, inAll},
	{"dofile", baseDofile, inAll},
	{"error", baseError, inAll},
	{"gcinfo", baseGCInfo, before52},
	{"getfenv", baseGetfenv, before52},
	{"getmetatable", baseGetMetatable, inAll},
	{"ipairs", baseIpairs, inAll},
	{"load", baseLoad, inAll &^ inLuau},
	{"loadfile", baseLoadfile, inAll},
	{"loadstring", baseLoad, before52 | in52},
	{"module", baseModule, in51 | inJIT},
	{"newproxy", baseNewProxy, before52},
	{"next", baseNext, inAll},
	{"pairs", basePairs, inAll},
	{"pcall", basePcall, inAll},
	{"print", basePrint, inAll},
	{"rawequal", baseRawEqual, inAll},
	{"rawget", baseRawGet, inAll},
	{"rawlen", baseRawLen, since52 | inLuau},
	{"rawset", baseRawSet, inAll},
	{"require", baseRequire, inAll},
	{"select", baseSelect, inAll},
	{"setfenv", baseSetfenv, before52},
	{"setmetatable", baseSetMetatable, inAll},
	{"tonumber", baseToNumber, inAll},
	{"tostring", baseToString, inAll},
	{"type", baseType, inAll},
	{"typeof", baseType, inLuau},
	{"unpack", tableUnpack, before52 | in52},
	{"warn", baseWarn, in54},
	{"xpcall", baseXpcall, inAll},
}

func baseAssert(l *State, n int, a, b, c, d Value) (Value, int) {
	switch {
	case a.Truthy() && n == 1:
		return a, 1
	case a.Truthy():
		return l.ReturnList(l.arguments(n, a, b, c, d))
	}
	if l.dialect != Lua52 {
		l.checkAny(1, n)
	}
	if l.isIn(since53|inJIT) && n > 1 && !b.IsString() {
		panic(thrown(b))
	}
	panic(l.fault(l.optString(b, 2, "assertion failed!")))
}

func baseError(l *State, _ int, message, level, _, _ Value) (Value, int) {
	depth := l.optInt(level, 2, 1)
	if depth > 0 && (message.IsString() || message.IsNumber() && l.dialect < Lua53) {
		text, _ := l.toText(message)
		panic(errorAt(l.where(depth), text))
	}
	panic(thrown(message))
}

func basePcall(l *State, n int, a, b, c, d Value) (Value, int) {
	l.checkAny(1, n)
	return l.protectedCall(a, l.arguments(n, a, b, c, d)[1:], Value{})
}

func baseXpcall(l *State, n int, a, b, c, d Value) (Value, int) {
	if l.dialect == Lua51 {
		l.checkAny(2, n)
		return l.protectedCall(a, nil, b)
	}
	l.checkFunction(b, 2, n)
	return l.protectedCall(a, l.arguments(n, a, b, c, d)[2:], b)
}

func (l *State) protectedCall(f Value, args []Value, handler Value) (Value, int) {
	m := l.Mark()
	if l.dialect == Lua51 {
		l.barriers++
	}
	var first Value
	if failure := l.try(func() { first = l.CallList("", f, args) }); failure != nil {
		return l.return2(False, l.unwind(m, failure, handler).Value())
	}
	l.barriers = m.barriers
	return l.ReturnList(l.Results(first), True)
}

func baseGetMetatable(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	if shown := l.metafield(v, "__metatable"); !shown.IsNil() {
		return shown, 1
	}
	return l.metatable(v).Value(), 1
}

func baseSetMetatable(l *State, n int, v, meta, _, _ Value) (Value, int) {
	t := l.checkTable(v, 1, n)
	switch {
	case meta.IsTable() || meta.IsNil() && n > 1:
	case l.dialect == Lua54:
		panic(l.typeError(meta, 2, n, "nil or table"))
	default:
		panic(l.argError(2, "nil or table expected"))
	}
	if t.meta != nil && !t.meta.Field("__metatable").IsNil() {
		panic(l.fault("cannot change a protected metatable"))
	}
	if t.readOnly {
		panic(l.fault(readOnlyMessage))
	}
	t.meta = meta.Table()
	return v, 1
}

func baseNewProxy(l *State, _ int, model, _, _, _ Value) (Value, int) {
	proxy := new(userdata)
	switch {
	case model.Kind() == KindUserdata:
		proxy.meta = l.metatable(model)
	case model.p == True.p:
		proxy.meta = NewTable()
	case model.Truthy():
		panic(l.argError(1, "boolean or proxy expected"))
	}
	return proxy.box(), 1
}

func baseNext(l *State, n int, v, key, _, _ Value) (Value, int) {
	t := l.checkTable(v, 1, n)
	position := t.positionAfter(key)
	if position < 0 {
		Raise("", "invalid key to 'next'")
	}
	key, item, position := t.scan(position)
	if position == 0 {
		return Value{}, 1
	}
	return l.return2(l.adopt(key), item)
}

// customIterator returns the three values that a __pairs or __ipairs metamethod gives.
func (l *State) customIterator(handler, v Value) (Value, int) {
	f := l.Call1("", handler, v)
	return l.Return(f, l.Result(1), l.Result(2))
}

func basePairs(l *State, n int, v, _, _, _ Value) (Value, int) {
	if l.dialect >= Lua52 {
		if handler := l.metafield(v, "__pairs"); !handler.IsNil() {
			return l.customIterator(handler, v)
		}
	}
	l.checkIterable(v, n)
	return l.Return(l.next, v, Value{})
}

func baseIpairs(l *State, n int, v, _, _, _ Value) (Value, int) {
	if l.isIn(in52 | in53) {
		if handler := l.metafield(v, "__ipairs"); !handler.IsNil() {
			return l.customIterator(handler, v)
		}
	}
	l.checkIterable(v, n)
	return l.Return(l.nextItem, v, l.Whole(0))
}

func (l *State) checkIterable(v Value, n int) {
	if l.dialect >= Lua53 {
		l.checkAny(1, n)
	} else {
		l.checkTable(v, 1, n)
	}
}

var ipairsStep = native{name: "for iterator", code: func(l *State, n int, v, previous, _, _ Value) (Value, int) {
	i := l.checkInt(previous, 2, n) + 1
	if l.dialect < Lua53 {
		l.checkTable(v, 1, n)
	}
	if item := l.listItem(v, i); !item.IsNil() {
		return l.return2(l.Whole(i), item)
	}
	if l.dialect < Lua52 {
		return Value{}, 0
	}
	return Value{}, 1
}}

func basePrint(l *State, n int, a, b, c, d Value) (Value, int) {
	var room [128]byte
	line := room[:0]
	for i, v := range l.Varargs(0, n, a, b, c, d) {
		if !v.IsNumber() && !v.IsString() {
			if l.metatable(v) != nil { // __tostring may print too
				l.writeOut(line)
				line = line[:0]
			}
			v = String(l.ToString(v, l.where(1)))
		}
		if i > 0 {
			line = append(line, '\t')
		}
		line = l.dialect.appendText(line, v)
	}
	l.writeOut(append(line, '\n'))
	return Value{}, 0
}

// writeOut writes to standard output, where print ignores a failure.
func (l *State) writeOut(text []byte) {
	l.line = append(l.line[:0], text...) // so that text may stay on the stack
	_, _ = l.stdout.Write(l.line)
}

func baseWarn(l *State, n int, a, b, c, d Value) (Value, int) {
	l.checkString(a, 1, n)
	var text strings.Builder
	for i, v := range l.arguments(n, a, b, c, d) {
		text.WriteString(l.checkString(v, i+1, n))
	}
	switch message := text.String(); {
	case n == 1 && strings.HasPrefix(message, "@"):
		l.warnings = message == "@on" || l.warnings && message != "@off"
	case l.warnings:
		_, _ = io.WriteString(l.stderr, "Lua warning: "+message+"\n") // as print
	}
	return Value{}, 0
}

func baseRawEqual(l *State, n int, a, b, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	l.checkAny(2, n)
	return Bool(RawEqual(a, b)), 1
}

func baseRawGet(l *State, n int, v, key, _, _ Value) (Value, int) {
	t := l.checkTable(v, 1, n)
	l.checkAny(2, n)
	return t.Get(key), 1
}

func baseRawSet(l *State, n int, v, key, item, _ Value) (Value, int) {
	t := l.checkTable(v, 1, n)
	l.checkAny(2, n)
	l.checkAny(3, n)
	t.writable(l.where(1)).Set(key, item)
	return v, 1
}

func baseRawLen(l *State, n int, v, _, _, _ Value) (Value, int) {
	switch {
	case v.IsTable():
		return l.Whole(v.AsTable().Len()), 1
	case v.IsString():
		return l.Len(v, ""), 1
	case l.dialect == Lua54:
		panic(l.typeError(v, 1, n, "table or string"))
	}
	panic(l.argError(1, "table or string expected"))
}

func baseSelect(l *State, n int, a, b, c, d Value) (Value, int) {
	if s, ok := a.Text(); ok && strings.HasPrefix(s, "#") {
		return l.Whole(int64(n - 1)), 1
	}
	i := l.checkInt(a, 1, n)
	if i < 0 {
		i += int64(n)
	}
	if i < 1 {
		panic(l.argError(1, "index out of range"))
	}
	return l.ReturnList(l.arguments(n, a, b, c, d)[min(i, int64(n)):])
}

func baseToNumber(l *State, n int, v, radix, _, _ Value) (Value, int) {
	base := l.optInt(radix, 2, 10)
	if radix.IsNil() || base == 10 && l.dialect < Lua52 {
		l.checkAny(1, n)
		if number, ok := l.toNumber(v); ok {
			return number.Value(), 1
		}
		return Value{}, 1
	}
	if l.dialect >= Lua53 && !v.IsString() {
		panic(l.typeError(v, 1, n, "string"))
	}
	digits := l.checkString(v, 1, n)
	if base < 2 || base > 36 {
		panic(l.argError(2, "base out of range"))
	}
	if number, ok := l.dialect.parseInBase(digits, int(base)); ok {
		return number.Value(), 1
	}
	return Value{}, 1
}

func baseToString(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	if l.dialect < Lua52 {
		return l.describe(v), 1
	}
	return String(l.ToString(v, l.where(1))), 1
}

func baseType(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	return String(v.TypeName()), 1
}

// heapKilobytes is the whole process's heap: Go does not say what one script holds.
func heapKilobytes() float64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1024
}

func baseGCInfo(l *State, _ int, _, _, _, _ Value) (Value, int) {
	return l.Whole(int64(heapKilobytes())), 1
}

// baseCollectGarbage accepts every option, but the collector belongs to the host.
func baseCollectGarbage(l *State, _ int, option, _, _, _ Value) (Value, int) {
	switch l.checkOption(option, 1, "collect", "count", "step", "isrunning", "stop", "restart",
		"incremental", "generational", "setpause", "setstepmul") {
	case "count":
		return Float(heapKilobytes()), 1
	case "step", "isrunning":
		return True, 1
	case "incremental", "generational":
		return String("incremental"), 1
	case "setpause", "setstepmul":
		return l.Whole(200), 1
	}
	return l.Whole(0), 1
}
