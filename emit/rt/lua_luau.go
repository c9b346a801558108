package rt

import (
	"math"
	"strings"
)

// This file holds the library functions that only Luau has.

const readOnlyMessage = "attempt to modify a readonly table"

// writable returns t, or raises an error if it is frozen.
func (t *Table) writable(at Site) *Table {
	if t.readOnly {
		Raise(at, readOnlyMessage)
	}
	return t
}

func tableFreeze(l *State, n int, v, _, _, _ Value) (Value, int) {
	t := l.checkTable(v, 1, n)
	if t.readOnly {
		panic(l.argError(1, "table is already frozen"))
	}
	old := *t
	*t = Table{shape: &emptyShape, meta: t.meta, readOnly: true}
	for key, item := range old.All() {
		if name, ok := key.Text(); ok {
			t.SetField(name, item)
		} else {
			t.setOther(key, item)
		}
	}
	return v, 1
}

func tableIsFrozen(l *State, n int, v, _, _, _ Value) (Value, int) {
	return Bool(l.checkTable(v, 1, n).readOnly), 1
}

func tableClear(l *State, n int, list, _, _, _ Value) (Value, int) {
	t := l.checkTable(list, 1, n).writable(l.where(1))
	*t = Table{shape: &emptyShape, meta: t.meta}
	return Value{}, 0
}

func tableClone(l *State, n int, list, _, _, _ Value) (Value, int) {
	t, clone := l.checkTable(list, 1, n), NewTable()
	for key, v := range t.All() {
		clone.Set(key, v)
	}
	clone.meta = t.meta
	return clone.box(), 1
}

func tableCreate(l *State, n int, count, item, _, _ Value) (Value, int) {
	size, t := l.checkInt(count, 1, n), NewTable()
	if uint64(size) > maxArray>>4 {
		panic(l.argError(1, "size out of range"))
	}
	for i := range size {
		t.setInt(i+1, item)
	}
	return t.box(), 1
}

func tableFind(l *State, n int, list, wanted, from, _ Value) (Value, int) {
	t, i := l.checkTable(list, 1, n), l.optInt(from, 3, 1)
	if l.checkAny(2, n); i < 1 {
		panic(l.argError(3, "index out of range"))
	}
	for ; !t.getInt(i).IsNil(); i++ {
		if l.Equal(t.getInt(i), wanted, "") {
			return l.Whole(i), 1
		}
	}
	return Value{}, 1
}

func stringSplit(l *State, n int, v, between, _, _ Value) (Value, int) {
	s, separator, parts := l.checkString(v, 1, n), l.optString(between, 2, ","), NewTable()
	if separator == "" {
		for i := range len(s) {
			parts.Append(String(s[i : i+1]))
		}
		return parts.box(), 1
	}
	for part := range strings.SplitSeq(s, separator) {
		parts.Append(String(part))
	}
	return parts.box(), 1
}

func mathClamp(l *State, n int, v, low, high, _ Value) (Value, int) {
	x, least, most := l.checkFloat(v, 1, n), l.checkFloat(low, 2, n), l.checkFloat(high, 3, n)
	if !(least <= most) {
		panic(l.argError(3, "max must be greater than or equal to min"))
	}
	return Float(Min(Max(x, least), most)), 1
}

func mathSign(l *State, n int, v, _, _, _ Value) (Value, int) {
	if x := l.checkFloat(v, 1, n); x > 0 || x < 0 {
		return Float(math.Copysign(1, x)), 1
	}
	return Float(0), 1
}
