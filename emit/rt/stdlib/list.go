package stdlib

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/typed"
)

// This file passes the items of typed lists to and from lists of dynamic values.

// Unpacked returns how many values unpack gives for a range of keys.
func Unpacked(at core.Site, first, last int64) int64 {
	switch {
	case first > last:
		return 0
	case uint64(last-first) >= lua.MaxResults:
		core.Raise(at, "too many results to unpack")
	}
	return last - first + 1
}

// UnpackList is unpack for so many items.
func UnpackList[T any](list *typed.Array[T], first, count int64, box func(T) lua.Value) []lua.Value {
	values := Nils(count)
	for i := range values {
		values[i] = lua.OptValue(list.Get(first+int64(i)), box)
	}
	return values
}

// Nils is UnpackList for a list that never has an item.
func Nils(count int64) []lua.Value { return make([]lua.Value, count) }

// FillList ends a constructor with the values of its last expression. Before that it has so many others, none of them nil.
func FillList[T any](list *typed.Array[T], d core.Dialect, written int, values []lua.Value, unbox func(lua.Value) T) {
	hasHoles := false
	list.Expect(int64(len(values)))
	for i, v := range values {
		if hasHoles = hasHoles || v.IsNil(); !v.IsNil() {
			list.Extend(int64(written+i+1), unbox(v))
		}
	}
	if n := d.ListRoom(written+1, written+len(values)); hasHoles && n > 1 {
		list.Constructed(d, int64(n))
	}
}
