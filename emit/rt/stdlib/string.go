package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var stringLibrary = []lua.Builtin{
	{Name: "string.byte", Code: stringByte, In: lua.InAll},
	{Name: "string.char", Code: stringChar, In: lua.InAll},
	{Name: "string.dump", Code: unsupported, In: lua.InAll},
	{Name: "string.find", Code: stringFind, In: lua.InAll},
	{Name: "string.format", Code: stringFormat, In: lua.InAll},
	{Name: "string.gfind", Code: stringGmatch, In: lua.In51},
	{Name: "string.gmatch", Code: stringGmatch, In: lua.InAll},
	{Name: "string.gsub", Code: stringGsub, In: lua.InAll},
	{Name: "string.len", Code: stringLen, In: lua.InAll},
	{Name: "string.lower", Code: mapsString(core.Lower), In: lua.InAll},
	{Name: "string.match", Code: stringMatch, In: lua.InAll},
	{Name: "string.pack", Code: stringPack, In: lua.Since53 | lua.InLuau},
	{Name: "string.packsize", Code: stringPackSize, In: lua.Since53 | lua.InLuau},
	{Name: "string.rep", Code: stringRep, In: lua.InAll},
	{Name: "string.reverse", Code: mapsString(core.Reverse), In: lua.InAll},
	{Name: "string.split", Code: stringSplit, In: lua.InLuau},
	{Name: "string.sub", Code: stringSub, In: lua.InAll},
	{Name: "string.unpack", Code: stringUnpack, In: lua.Since53 | lua.InLuau},
	{Name: "string.upper", Code: mapsString(core.Upper), In: lua.InAll},
}

var stringMetamethods = []lua.Builtin{
	{Name: "__add", Code: stringArith(lua.EventAdd), In: lua.Since54},
	{Name: "__sub", Code: stringArith(lua.EventSub), In: lua.Since54},
	{Name: "__mul", Code: stringArith(lua.EventMul), In: lua.Since54},
	{Name: "__div", Code: stringArith(lua.EventDiv), In: lua.Since54},
	{Name: "__mod", Code: stringArith(lua.EventMod), In: lua.Since54},
	{Name: "__pow", Code: stringArith(lua.EventPow), In: lua.Since54},
	{Name: "__idiv", Code: stringArith(lua.EventFloorDiv), In: lua.Since54},
	{Name: "__unm", Code: stringArith(lua.EventNeg), In: lua.Since54},
}

func openString(l *lua.State) {
	library := l.NewLibrary(stringLibrary)
	l.StringMeta = l.NewLibrary(stringMetamethods)
	l.StringMeta.Define(l, "__index", library.Box())
	l.Register("string", library)
}

func stringArith(e lua.Event) lua.Code {
	return func(l *lua.State, _ int, a, b, _, _ lua.Value) (lua.Value, int) {
		x, isLeft := l.ToNumber(a)
		y, isRight := l.ToNumber(b)
		if isLeft && isRight {
			return l.Compute(e, lua.NumValue(x), lua.NumValue(y), ""), 1
		}
		if handler := l.Metamethod(b, e); !b.IsString() && !handler.IsNil() {
			return l.Call2("", handler, a, b), 1
		}
		panic(l.Fault("attempt to " + lua.EventNames[e][2:] + " a '" + a.TypeName() + "' with a '" + b.TypeName() + "'"))
	}
}

func mapsString(f func(string) string) lua.Code {
	return func(l *lua.State, n int, s, _, _, _ lua.Value) (lua.Value, int) {
		return fresh(l, f(l.CheckString(s, 1, n))), 1
	}
}

func stringLen(l *lua.State, n int, s, _, _, _ lua.Value) (lua.Value, int) {
	return l.Whole(int64(len(l.CheckString(s, 1, n)))), 1
}

func stringSub(l *lua.State, n int, s, i, j, _ lua.Value) (lua.Value, int) {
	return lua.String(core.Substring(l.CheckString(s, 1, n), l.CheckInt(i, 2, n), l.OptInt(j, 3, -1))), 1
}

func stringRep(l *lua.State, n int, v, times, between, _ lua.Value) (lua.Value, int) {
	s, count, separator := l.CheckString(v, 1, n), l.CheckInt(times, 2, n), ""
	if l.IsIn(lua.Since52 | lua.InJIT) {
		separator = l.OptString(between, 3, "")
	}
	return lua.String(MeteredRepeat(l, l.Where(1), s, count, separator)), 1
}

func stringByte(l *lua.State, n int, v, from, to, _ lua.Value) (lua.Value, int) {
	if i := from.AsInt(); n == 2 && from.IsInt() && v.IsString() {
		if c := core.ByteAt(v.AsString(), i); c.OK {
			return lua.Int(c.V), 1
		}
	}
	s, first := l.CheckString(v, 1, n), l.OptInt(from, 2, 1)
	s = core.Substring(s, first, l.OptInt(to, 3, first))
	switch {
	case len(s) == 1:
		return l.Whole(int64(s[0])), 1
	case len(s) >= lua.MaxResults:
		panic(l.Fault("string slice too long"))
	}
	results := l.ResultRoom(len(s))
	for i := range results {
		results[i] = l.Whole(int64(s[i]))
	}
	return l.ReturnRoom(len(s))
}

func stringChar(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	if n == 1 {
		return lua.String(core.OneByte(checkByte(l, a, 1))), 1
	}
	buf := make([]byte, n)
	for i, v := range l.Arguments(n, a, b, c, d) {
		buf[i] = checkByte(l, v, i+1)
	}
	return fresh(l, core.Frozen(buf)), 1
}

func checkByte(l *lua.State, v lua.Value, i int) byte {
	switch code := l.CheckInt(v, i, i); {
	case uint64(code) < 256:
		return byte(code)
	case l.Dialect() < core.Lua52:
		panic(l.ArgError(i, "invalid value"))
	}
	panic(l.ArgError(i, "value out of range"))
}
