package stdlib

import (
	"math"
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// This file holds the library functions that only Luau has.

func tableFreeze(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(v, 1, n)
	if t.IsFrozen() {
		panic(l.ArgError(1, "table is already frozen"))
	}
	t.Freeze()
	return v, 1
}

func tableIsFrozen(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	return lua.Bool(l.CheckTable(v, 1, n).IsFrozen()), 1
}

func tableClear(l *lua.State, n int, list, _, _, _ lua.Value) (lua.Value, int) {
	l.CheckTable(list, 1, n).Writable(l.Where(1)).Clear()
	return lua.Value{}, 0
}

func tableClone(l *lua.State, n int, list, _, _, _ lua.Value) (lua.Value, int) {
	t, clone := l.CheckTable(list, 1, n), lua.NewTable()
	for key, v := range t.All() {
		clone.Set(key, v)
	}
	clone.SetMetatable(t.Metatable())
	return l.Weigh(clone.Box()), 1
}

func tableCreate(l *lua.State, n int, count, item, _, _ lua.Value) (lua.Value, int) {
	size, t := l.CheckInt(count, 1, n), lua.NewTable()
	if uint64(size) > hashing.MaxArray>>4 {
		panic(l.ArgError(1, "size out of range"))
	}
	l.Need(size * int64(unsafe.Sizeof(item)))
	for i := range size {
		t.SetInt(i+1, item)
	}
	return l.Weigh(t.Box()), 1
}

func tableFind(l *lua.State, n int, list, wanted, from, _ lua.Value) (lua.Value, int) {
	t, i := l.CheckTable(list, 1, n), l.OptInt(from, 3, 1)
	if l.CheckAny(2, n); i < 1 {
		panic(l.ArgError(3, "index out of range"))
	}
	for ; !t.GetInt(i).IsNil(); i++ {
		if l.Equal(t.GetInt(i), wanted, "") {
			return l.Whole(i), 1
		}
	}
	return lua.Value{}, 1
}

func stringSplit(l *lua.State, n int, v, between, _, _ lua.Value) (lua.Value, int) {
	s, separator, parts := l.CheckString(v, 1, n), l.OptString(between, 2, ","), lua.NewTable()
	if separator == "" {
		for i := range len(s) {
			parts.Append(lua.String(s[i : i+1]))
		}
		return l.Weigh(parts.Box()), 1
	}
	for part := range strings.SplitSeq(s, separator) {
		parts.Append(lua.String(part))
	}
	return l.Weigh(parts.Box()), 1
}

func mathClamp(l *lua.State, n int, v, low, high, _ lua.Value) (lua.Value, int) {
	x, least, most := l.CheckFloat(v, 1, n), l.CheckFloat(low, 2, n), l.CheckFloat(high, 3, n)
	if !(least <= most) {
		panic(l.ArgError(3, "max must be greater than or equal to min"))
	}
	return lua.Float(maths.Min(maths.Max(x, least), most)), 1
}

func sign(x float64) float64 {
	if x > 0 || x < 0 {
		return math.Copysign(1, x)
	}
	return 0
}

func mathLerp(l *lua.State, n int, a, b, share, _ lua.Value) (lua.Value, int) {
	from, to, t := l.CheckFloat(a, 1, n), l.CheckFloat(b, 2, n), l.CheckFloat(share, 3, n)
	if t == 1 {
		return lua.Float(to), 1
	}
	return lua.Float(from + float64((to-from)*t)), 1
}

func mathMap(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	e := l.Arg(4, n)
	x, inLow, inHigh := l.CheckFloat(a, 1, n), l.CheckFloat(b, 2, n), l.CheckFloat(c, 3, n)
	outLow, outHigh := l.CheckFloat(d, 4, n), l.CheckFloat(e, 5, n)
	return lua.Float(outLow + (x-inLow)*(outHigh-outLow)/(inHigh-inLow)), 1
}
