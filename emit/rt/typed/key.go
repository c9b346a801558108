package typed

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Key is a number that may not be whole, ready to index an [Array].
type Key struct {
	whole  int64 // farther out than any item, if the number is not exactly this
	number core.Num
}

// NumKey returns n as a Key.
func NumKey(n core.Num) Key {
	if i := int64(n.F); float64(i) == n.F {
		return Key{i, n}
	}
	return Key{math.MinInt64, n}
}

// FloatKey returns f as a Key.
func FloatKey(f float64) Key { return NumKey(core.Num{F: f}) }

// GetNum returns a[key].
func (a *Array[T]) GetNum(key Key) core.Opt[T] {
	return guardGetNum(a, a.items, key, (*Array[T]).getNum)
}

func guardGetNum[T any](a *Array[T], items []T, key Key, slow func(*Array[T], Key) core.Opt[T]) core.Opt[T] {
	if key.whole += ^a.base; uint64(key.whole) < uint64(len(items)) {
		return core.Opt[T]{V: items[key.whole], OK: true}
	}
	return slow(a, key)
}

// MustNum returns a[key], or raises f if that is nil.
func (a *Array[T]) MustNum(key Key, f core.Fault) T {
	return guardMustNum(a, a.items, key, f, (*Array[T]).mustNum)
}

func guardMustNum[T any](a *Array[T], items []T, key Key, f core.Fault, slow func(*Array[T], Key, core.Fault) T) T {
	if key.whole += ^a.base; uint64(key.whole) < uint64(len(items)) {
		return items[key.whole]
	}
	return slow(a, key, f)
}

// SetNum sets a[key] to v, which is not nil.
func (a *Array[T]) SetNum(at core.Site, key Key, v T) {
	guardSetNum(a, a.items, at, key, v, (*Array[T]).setNum)
}

func guardSetNum[T any](a *Array[T], items []T, at core.Site, key Key, v T, slow func(*Array[T], core.Site, Key, T)) {
	if key.whole += ^a.base; uint64(key.whole) < uint64(len(items)) {
		items[key.whole] = v
	} else {
		slow(a, at, key, v)
	}
}

// PutNum sets a[key] to v.
func (a *Array[T]) PutNum(at core.Site, key Key, v core.Opt[T]) {
	if k := uint64(key.whole - a.base - 1); k < uint64(len(a.items)) && v.OK {
		a.items[k] = v.V
	} else {
		a.putNum(at, key.number, v)
	}
}

func (a *Array[T]) getNum(key Key) (v core.Opt[T]) {
	if a.rest == nil {
		return v
	} else if i, isWhole := key.number.ToInt(); isWhole {
		return a.getPast(i - 1)
	}
	return a.rest.sparse.get(key.number, hashFraction(key.number))
}

func (a *Array[T]) mustNum(key Key, f core.Fault) T { return a.getNum(key).Must(f) }

func (a *Array[T]) setNum(at core.Site, key Key, v T) {
	if i, isWhole := key.number.ToInt(); isWhole {
		a.addPast(i-a.base-1, v)
	} else {
		a.putNum(at, key.number, core.Some(v))
	}
}

func (a *Array[T]) putNum(at core.Site, key core.Num, v core.Opt[T]) {
	if i, isWhole := key.ToInt(); isWhole {
		a.Put(i, v)
		return
	}
	if key.F != key.F {
		core.Raise(at, "table index is NaN")
	}
	a.leftover().sparse.put(key, hashFraction(key), v)
}
