package rt

var stringLibrary = []native{
	{"string.byte", stringByte, inAll},
	{"string.char", stringChar, inAll},
	{"string.dump", unsupported, inAll},
	{"string.find", stringFind, inAll},
	{"string.format", stringFormat, inAll},
	{"string.gfind", stringGmatch, in51},
	{"string.gmatch", stringGmatch, inAll},
	{"string.gsub", stringGsub, inAll},
	{"string.len", stringLen, inAll},
	{"string.lower", mapsString(Lower), inAll},
	{"string.match", stringMatch, inAll},
	{"string.pack", stringPack, since53 | inLuau},
	{"string.packsize", stringPackSize, since53 | inLuau},
	{"string.rep", stringRep, inAll},
	{"string.reverse", mapsString(Reverse), inAll},
	{"string.split", stringSplit, inLuau},
	{"string.sub", stringSub, inAll},
	{"string.unpack", stringUnpack, since53 | inLuau},
	{"string.upper", mapsString(Upper), inAll},
}

var stringMetamethods = []native{
	{"__add", stringArith(eventAdd), in54},
	{"__sub", stringArith(eventSub), in54},
	{"__mul", stringArith(eventMul), in54},
	{"__div", stringArith(eventDiv), in54},
	{"__mod", stringArith(eventMod), in54},
	{"__pow", stringArith(eventPow), in54},
	{"__idiv", stringArith(eventFloorDiv), in54},
	{"__unm", stringArith(eventNeg), in54},
}

func (l *State) openString() {
	library := l.newLibrary(stringLibrary)
	l.stringMeta = l.newLibrary(stringMetamethods)
	l.stringMeta.define(l, "__index", library.box())
	l.register("string", library)
}

func stringArith(e event) Code {
	return func(l *State, _ int, a, b, _, _ Value) (Value, int) {
		x, isLeft := l.toNumber(a)
		y, isRight := l.toNumber(b)
		if isLeft && isRight {
			return l.compute(e, x.Value(), y.Value(), ""), 1
		}
		if handler := l.metamethod(b, e); !b.IsString() && !handler.IsNil() {
			return l.Call2("", handler, a, b), 1
		}
		panic(l.fault("attempt to " + eventNames[e][2:] + " a '" + a.TypeName() + "' with a '" + b.TypeName() + "'"))
	}
}

func mapsString(f func(string) string) Code {
	return func(l *State, n int, s, _, _, _ Value) (Value, int) { return String(f(l.checkString(s, 1, n))), 1 }
}

func stringLen(l *State, n int, s, _, _, _ Value) (Value, int) {
	return l.Whole(int64(len(l.checkString(s, 1, n)))), 1
}

func stringSub(l *State, n int, s, i, j, _ Value) (Value, int) {
	return String(Substring(l.checkString(s, 1, n), l.checkInt(i, 2, n), l.optInt(j, 3, -1))), 1
}

func stringRep(l *State, n int, v, times, between, _ Value) (Value, int) {
	s, count, separator := l.checkString(v, 1, n), l.checkInt(times, 2, n), ""
	if l.isIn(since52 | inJIT) {
		separator = l.optString(between, 3, "")
	}
	return String(Repeat(l.where(1), s, count, separator)), 1
}

func stringByte(l *State, n int, v, from, to, _ Value) (Value, int) {
	if i := from.AsInt(); n == 2 && from.IsInt() && v.IsString() {
		if c := ByteAt(v.AsString(), i); c.OK {
			return Int(c.V), 1
		}
	}
	s, first := l.checkString(v, 1, n), l.optInt(from, 2, 1)
	s = Substring(s, first, l.optInt(to, 3, first))
	switch {
	case len(s) == 1:
		return l.Whole(int64(s[0])), 1
	case len(s) >= maxResults:
		panic(l.fault("string slice too long"))
	}
	results := l.resultRoom(len(s))
	for i := range results {
		results[i] = l.Whole(int64(s[i]))
	}
	return l.returnRoom(len(s))
}

func stringChar(l *State, n int, a, b, c, d Value) (Value, int) {
	if n == 1 {
		return String(oneByte(l.checkByte(a, 1))), 1
	}
	buf := make([]byte, n)
	for i, v := range l.arguments(n, a, b, c, d) {
		buf[i] = l.checkByte(v, i+1)
	}
	return String(frozen(buf)), 1
}

func (l *State) checkByte(v Value, i int) byte {
	switch code := l.checkInt(v, i, i); {
	case uint64(code) < 256:
		return byte(code)
	case l.dialect < Lua52:
		panic(l.argError(i, "invalid value"))
	}
	panic(l.argError(i, "value out of range"))
}
