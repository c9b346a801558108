package typed

import (
	"iter"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// An Array is a table whose keys are all numbers. It is quickest while they are 1
// to n. The zero Array is empty.
type Array[T any] struct {
	items []T          // keys 1 to len(items), all set; empty while there are holes
	rest  *leftover[T] // the other keys, if there ever were any
}

// ArrayOf returns an Array that keeps items.
func ArrayOf[T any](items ...T) Array[T] { return Array[T]{items: items} }

// Get returns a[i].
func (a *Array[T]) Get(i int64) core.Opt[T] {
	if uint64(i-1) < uint64(len(a.items)) { // a local for a.items would put it over the budget of inlining
		return core.Opt[T]{V: a.items[uint64(i-1)], OK: true}
	}
	return outOfLine(a.rest, i, (*leftover[T]).get)
}

// At returns a[i], or the zero T if that is nil.
func (a *Array[T]) At(i int64) T {
	if items := a.items; uint64(i-1) < uint64(len(items)) {
		return items[i-1]
	}
	return outOfLine(a.rest, i, (*leftover[T]).get).V
}

// Has reports whether a[i] is not nil.
func (a *Array[T]) Has(i int64) bool {
	return uint64(i-1) < uint64(len(a.items)) || a.rest != nil && outOfLine(a.rest, i, (*leftover[T]).get).OK
}

// Must returns a[i], or raises f if that is nil.
func (a *Array[T]) Must(i int64, f core.Fault) T {
	if items := a.items; uint64(i-1) < uint64(len(items)) {
		return items[i-1]
	}
	return outOfLine2(a.rest, i, f, (*leftover[T]).must)
}

// outOfLine calls f. Go charges the inlining of a function less for this than for
// calling f by name.
func outOfLine[A, B, R any](a A, b B, f func(A, B) R) R { return f(a, b) }

func outOfLine2[A, B, C, R any](a A, b B, c C, f func(A, B, C) R) R { return f(a, b, c) }

func outOfLineSet[A, B, C any](a A, b B, c C, f func(A, B, C)) { f(a, b, c) }

// Set sets a[i] to v, which is not nil.
func (a *Array[T]) Set(i int64, v T) {
	if items := a.items; uint64(i-1) < uint64(len(items)) {
		items[i-1] = v
	} else {
		outOfLineSet(a, i, v, (*Array[T]).add)
	}
}

// Extend is Set for a key that is likely to be the one after the last.
func (a *Array[T]) Extend(i int64, v T) {
	if i == int64(len(a.items))+1 && a.rest == nil {
		a.items = append(a.items, v)
	} else {
		outOfLineSet(a, i, v, (*Array[T]).Set)
	}
}

// add is Set outside items.
func (a *Array[T]) add(i int64, v T) {
	switch r := a.rest; {
	case r == nil && i == int64(len(a.items))+1:
		a.push(v)
	case r != nil && uint64(i-r.base-1) < uint64(len(r.window)) && r.window[i-r.base-1].OK:
		r.window[i-r.base-1].V = v
	default:
		a.addLeftover(i, v)
	}
}

// push appends to items. It doubles their room, where Go would add a quarter and copy more often.
func (a *Array[T]) push(v T) {
	if n := len(a.items); n == cap(a.items) {
		a.items = slices.Grow(a.items, max(n, 4))
	}
	a.items = append(a.items, v)
}

// Expect makes room in an empty Array that is about to get the keys 1 to n.
func (a *Array[T]) Expect(n int64) {
	const most = 1 << 20 // the loop that fills it may yet fail
	if len(a.items) == 0 && n > int64(cap(a.items)) {
		a.items = make([]T, 0, min(n, most))
	}
}

// Delete sets a[i] to nil.
func (a *Array[T]) Delete(i int64) {
	switch last := int64(len(a.items)); {
	case i == last && last > 0:
		var zero T
		a.items[last-1], a.items = zero, a.items[:last-1]
	case i >= 1 && i < last:
		a.openWindow(len(a.items))
		fallthrough
	case a.rest != nil:
		a.rest.delete(i)
	}
}

// Put sets a[i] to v.
func (a *Array[T]) Put(i int64, v core.Opt[T]) {
	guardPut(a, i, v, (*Array[T]).put)
}

// guardPut is apart so that Go, which counts each function by itself, inlines both.
func guardPut[T any](a *Array[T], i int64, v core.Opt[T], put func(*Array[T], int64, core.Opt[T])) {
	if v.OK && uint64(i-1) < uint64(len(a.items)) {
		a.items[i-1] = v.V
	} else {
		put(a, i, v)
	}
}

func (a *Array[T]) put(i int64, v core.Opt[T]) {
	if v.OK {
		a.Set(i, v.V)
	} else {
		a.Delete(i)
	}
}

// GetNum returns a[key].
func (a *Array[T]) GetNum(key core.Num) core.Opt[T] {
	if i := int64(key.F); uint64(i-1) < uint64(len(a.items)) && float64(i) == key.F {
		return core.Opt[T]{V: a.items[i-1], OK: true}
	}
	if i, ok := key.ToInt(); ok {
		return a.Get(i)
	}
	if a.rest == nil {
		return core.Opt[T]{}
	}
	return a.rest.sparse.get(key, hashFraction(key))
}

// PutNum sets a[key] to v.
func (a *Array[T]) PutNum(at core.Site, key core.Num, v core.Opt[T]) {
	if i := int64(key.F); uint64(i-1) < uint64(len(a.items)) && float64(i) == key.F && v.OK {
		a.items[i-1] = v.V
		return
	}
	if i, ok := key.ToInt(); ok {
		a.Put(i, v)
		return
	}
	if key.F != key.F {
		core.Raise(at, "table index is NaN")
	}
	a.leftover().sparse.put(key, hashFraction(key), v)
}

// Len returns #a.
func (a *Array[T]) Len() int64 {
	if a.rest != nil && a.rest.window != nil {
		return a.rest.border
	}
	return int64(len(a.items))
}

// Constructed follows the stores of a constructor that made room for n values, of which some
// may be nil. It makes #a what the dialect's interpreter finds, which may be past a hole.
func (a *Array[T]) Constructed(d core.Dialect, n int64) {
	if a.rest == nil { // no key is beyond a hole
		return
	}
	border := int64(d.Border(int(n), func(key int) bool { return a.Has(int64(key)) }))
	for a.Has(border + 1) {
		border++
	}
	if border != a.Len() {
		if a.rest.window == nil {
			a.openWindow(max(int(n), len(a.items)))
		}
		a.rest.border = border
	}
}

// Append is table.insert at the end.
func (a *Array[T]) Append(v T) {
	if a.rest == nil && len(a.items) < cap(a.items) {
		a.items = append(a.items, v)
	} else {
		outOfLineSet(a, 1, v, (*Array[T]).addPastEnd)
	}
}

func (a *Array[T]) addPastEnd(distance int64, v T) { a.add(a.Len()+distance, v) }

// Pop is table.remove at the end.
func (a *Array[T]) Pop() (last core.Opt[T]) {
	if n := a.Len(); n > 0 {
		last = a.Get(n)
		a.Delete(n)
	}
	return last
}

// Insert is table.insert at a position.
func (a *Array[T]) Insert(d core.Dialect, at core.Site, position int64, v T) {
	end := a.Len() + 1
	if d >= core.Lua52 && uint64(position-1) >= uint64(end) {
		core.Raise(at, "bad argument #2 to 'insert' (position out of bounds)")
	}
	if a.rest == nil && uint64(position-1) < uint64(end) {
		a.items = slices.Insert(a.items, int(position-1), v)
		return
	}
	for i := end; i > position; i-- {
		a.Put(i, a.Get(i-1))
	}
	a.Set(position, v)
}

// Remove is table.remove at a position.
func (a *Array[T]) Remove(d core.Dialect, at core.Site, position int64) (removed core.Opt[T]) {
	size := a.Len()
	switch {
	case d < core.Lua52 && (position < 1 || position > size):
		return removed
	case position != size && uint64(position-1) > uint64(size):
		core.Raise(at, "bad argument #"+core.FormatInt(int64(d.RemoveBlames()))+" to 'remove' (position out of bounds)")
	}
	removed = a.Get(position)
	if position == 1 && len(a.items) > 8 { // a queue: its head moves on
		var zero T
		a.items[0], a.items = zero, a.items[1:]
		return removed
	}
	if uint64(position-1) < uint64(len(a.items)) {
		a.items = slices.Delete(a.items, int(position-1), int(position))
		return removed
	}
	for ; position < size; position++ {
		a.Put(position, a.Get(position+1))
	}
	a.Delete(position)
	return removed
}

// All is pairs.
func (a *Array[T]) All() iter.Seq2[core.Num, T] {
	return func(yield func(core.Num, T) bool) {
		i, last := int64(1), int64(len(a.items))
		if r := a.rest; r != nil && r.window != nil {
			i, last = r.base+1, r.base+int64(len(r.window))
		}
		for ; i <= last; i++ {
			if v := a.Get(i); v.OK && !yield(core.IntNum(i), v.V) {
				return
			}
		}
		if v := a.Get(0); v.OK && !yield(core.IntNum(0), v.V) {
			return
		}
		for i := 0; a.rest != nil && i < len(a.rest.sparse.entries); i++ {
			if e := &a.rest.sparse.entries[i]; e.value.OK && !yield(e.key, e.value.V) {
				return
			}
		}
	}
}

// border returns the items up to #a, or the key of the first that is nil.
func (a *Array[T]) border() (items []T, hole int64) {
	size := a.Len()
	if size == int64(len(a.items)) {
		return a.items, 0
	}
	for i := int64(1); i <= size; i++ {
		v := a.Get(i)
		if !v.OK {
			return nil, i
		}
		items = append(items, v.V)
	}
	return items, 0
}

// Sort is table.sort.
func (a *Array[T]) Sort(d core.Dialect, at core.Site, less func(a, b T) bool) {
	items, hole := a.border()
	if hole > 0 {
		core.Raise(at, "attempt to compare a nil value")
	}
	isCopy := len(items) != len(a.items)
	core.SortItems(d, at, items, less)
	for i := 0; isCopy && i < len(items); i++ {
		a.Set(int64(i+1), items[i])
	}
}

// Join is table.concat.
func Join(at core.Site, a *Array[string], separator string) string {
	items, hole := a.border()
	if hole > 0 {
		core.Raise(at, "invalid value (nil) at index "+core.FormatInt(hole)+" in table for 'concat'")
	}
	size := 0
	for _, item := range items {
		if size += len(item) + len(separator); size > core.MaxString {
			core.Raise(at, "resulting string too large")
		}
	}
	return strings.Join(items, separator)
}
