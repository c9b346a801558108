package typed

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// An Array is a table whose keys are all numbers. It is quickest while they
// follow one another, as 1 to n and 0 to n do. The zero Array is empty.
type Array[T any] struct {
	items []T          // keys from base+1, all set; empty while there are holes
	base  int64        // 0 unless items has all the keys
	rest  *leftover[T] // the other keys, if there ever were any
}

// ArrayOf returns an Array that keeps items.
func ArrayOf[T any](items ...T) Array[T] { return Array[T]{items: items} }

// The methods that read and write one item are at the limit of what Go inlines.
// It charges less for calling a parameter than for calling a function by name,
// so each passes its slow path to a guard. A path that ends in Past takes the
// distance from the first item, which spares the guard a variable.

// Get returns a[i].
func (a *Array[T]) Get(i int64) core.Opt[T] {
	return guardGet(a, a.items, i-a.base-1, (*Array[T]).getPast)
}

func guardGet[T any](a *Array[T], items []T, i int64, slow func(*Array[T], int64) core.Opt[T]) core.Opt[T] {
	if uint64(i) < uint64(len(items)) {
		return core.Opt[T]{V: items[i], OK: true}
	}
	return slow(a, i)
}

// At returns a[i], or the zero T if that is nil.
func (a *Array[T]) At(i int64) T { return guardAt(a, a.items, i-a.base-1, (*Array[T]).getPast) }

func guardAt[T any](a *Array[T], items []T, i int64, slow func(*Array[T], int64) core.Opt[T]) T {
	if uint64(i) < uint64(len(items)) {
		return items[i]
	}
	return slow(a, i).V
}

// Has reports whether a[i] is not nil.
func (a *Array[T]) Has(i int64) bool { return guardHas(a, i, (*Array[T]).get) }

func guardHas[T any](a *Array[T], i int64, slow func(*Array[T], int64) core.Opt[T]) bool {
	return uint64(i-a.base-1) < uint64(len(a.items)) || a.rest != nil && slow(a, i).OK
}

// Must returns a[i], or raises f if that is nil.
func (a *Array[T]) Must(i int64, f core.Fault) T {
	return guardMust(a, a.items, i-a.base-1, f, (*Array[T]).mustPast)
}

func guardMust[T any](a *Array[T], items []T, i int64, f core.Fault, slow func(*Array[T], int64, core.Fault) T) T {
	if uint64(i) < uint64(len(items)) {
		return items[i]
	}
	return slow(a, i, f)
}

// Set sets a[i] to v, which is not nil.
func (a *Array[T]) Set(i int64, v T) { guardSet(a, a.items, i-a.base-1, v, (*Array[T]).addPast) }

func guardSet[T any](a *Array[T], items []T, i int64, v T, slow func(*Array[T], int64, T)) {
	if uint64(i) < uint64(len(items)) {
		items[i] = v
	} else {
		slow(a, i, v)
	}
}

// Extend is Set for a key that is likely to be the one after the last.
func (a *Array[T]) Extend(i int64, v T) { guardExtend(a, i, v, (*Array[T]).Set) }

func guardExtend[T any](a *Array[T], i int64, v T, slow func(*Array[T], int64, T)) {
	if i-a.base-1 == int64(len(a.items)) && a.rest == nil {
		a.items = append(a.items, v)
	} else {
		slow(a, i, v)
	}
}

// Put sets a[i] to v.
func (a *Array[T]) Put(i int64, v core.Opt[T]) {
	guardPut(a, a.items, i-a.base-1, v, (*Array[T]).putPast)
}

func guardPut[T any](a *Array[T], items []T, i int64, v core.Opt[T], slow func(*Array[T], int64, core.Opt[T])) {
	if uint64(i) < uint64(len(items)) && v.OK {
		items[i] = v.V
	} else {
		slow(a, i, v)
	}
}

// get is Get outside items.
func (a *Array[T]) get(i int64) core.Opt[T] { return a.rest.get(i) }

// getPast is inlined too, as a read that may find nil is often of a list with holes.
func (a *Array[T]) getPast(k int64) core.Opt[T] {
	return guardWindow(a.rest, k, (*leftover[T]).getBeyond)
}

func guardWindow[T any](r *leftover[T], k int64, slow func(*leftover[T], int64) core.Opt[T]) core.Opt[T] {
	if r != nil && uint64(k-r.base) < uint64(len(r.window)) {
		return r.window[k-r.base]
	}
	return slow(r, k)
}

func (a *Array[T]) mustPast(k int64, f core.Fault) T {
	if r := a.rest; r != nil && uint64(k-r.base) < uint64(len(r.window)) {
		return r.window[k-r.base].Must(f)
	}
	return a.rest.get(k + 1).Must(f)
}

func (a *Array[T]) addPast(k int64, v T) {
	if r := a.rest; r != nil && uint64(k-r.base) < uint64(len(r.window)) {
		if place := &r.window[k-r.base]; place.OK {
			place.V = v
		} else {
			*place = core.Some(v)
			r.filled++
			if r.credit++; k == r.border {
				a.advanceBorder()
			}
		}
		return
	}
	a.add(a.base+1+k, v)
}

func (a *Array[T]) putPast(k int64, v core.Opt[T]) {
	if v.OK {
		a.addPast(k, v.V)
	} else {
		a.Delete(a.base + 1 + k)
	}
}

// farthestBase keeps the keys of items where a float holds them exactly.
const farthestBase = 1 << 40

// add is Set outside items.
func (a *Array[T]) add(i int64, v T) {
	switch {
	case a.rest != nil:
		a.addLeftover(i, v)
	case i-a.base-1 == int64(len(a.items)):
		a.push(v)
	case len(a.items) == 0 && -farthestBase < i && i < farthestBase:
		a.base = i - 1
		a.push(v)
	case i == 1 && a.base == 1:
		a.items, a.base = slices.Insert(a.items, 0, v), 0
	default:
		a.leftover()
		a.Set(i, v)
	}
}

// push appends to items. It doubles their room, where Go would add a quarter and copy more often.
func (a *Array[T]) push(v T) {
	if n := len(a.items); n == cap(a.items) {
		a.items = slices.Grow(a.items, max(n, 4))
	}
	a.items = append(a.items, v)
}

// Expect makes room in an empty Array that is about to get n keys in turn.
func (a *Array[T]) Expect(n int64) {
	const most = 1 << 24 // the loop that fills it may yet fail
	a.makeRoom(n, most)
}

func (a *Array[T]) makeRoom(n, mostBytes int64) {
	if n = min(n, mostBytes/max(int64(unsafe.Sizeof(a.items[0])), 1)); len(a.items) == 0 && n > int64(cap(a.items)) {
		a.items = make([]T, 0, n)
	}
}

// Reserve is Expect for a long loop that runs to its end, unless it fails.
func (a *Array[T]) Reserve(n int64) {
	const long = 1 << 16
	if n > long {
		a.makeRoom(n, math.MaxInt32)
	}
}

// Delete sets a[i] to nil.
func (a *Array[T]) Delete(i int64) {
	switch k, n := uint64(i-a.base-1), uint64(len(a.items)); {
	case k >= n:
		if a.rest != nil {
			a.rest.delete(i)
		}
	case k == n-1:
		var zero T
		a.items[k], a.items = zero, a.items[:k]
	case a.base != 0:
		a.leftover()
		a.Delete(i)
	default:
		a.openWindow(len(a.items))
		a.rest.delete(i)
	}
}

// Len returns #a.
func (a *Array[T]) Len() int64 {
	if a.rest != nil && a.rest.window != nil {
		return a.rest.border
	}
	if a.base > 0 {
		return 0
	}
	return max(a.base+int64(len(a.items)), 0)
}

// Constructed follows the stores of a constructor that made room for n values, of which some
// may be nil. It makes #a what the dialect's interpreter finds, which may be past a hole.
func (a *Array[T]) Constructed(d core.Dialect, n int64) {
	if a.rest == nil && a.base <= 0 { // no key is beyond a hole
		return
	}
	border := int64(d.Border(int(n), func(key int) bool { return a.Has(int64(key)) }))
	for a.Has(border + 1) {
		border++
	}
	if border != a.Len() {
		if a.leftover().window == nil {
			a.openWindow(max(int(n), len(a.items)))
		}
		a.rest.border = border
	}
}

// Append is table.insert at the end.
func (a *Array[T]) Append(v T) { guardAppend(a, v, (*Array[T]).addPastEnd) }

func guardAppend[T any](a *Array[T], v T, slow func(*Array[T], T)) {
	if a.rest == nil && a.base == 0 && len(a.items) < cap(a.items) {
		a.items = append(a.items, v)
	} else {
		slow(a, v)
	}
}

func (a *Array[T]) addPastEnd(v T) { a.add(a.Len()+1, v) }

// Pop is table.remove at the end.
func (a *Array[T]) Pop() (last core.Opt[T]) {
	if k := len(a.items) - 1; k >= 0 && a.base == 0 {
		var zero T
		last, a.items[k], a.items = core.Some(a.items[k]), zero, a.items[:k]
		return last
	}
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
	if a.rest == nil && a.base == 0 && uint64(position-1) < uint64(end) {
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
	if position == 1 && a.base == 0 && len(a.items) > 8 { // a queue: its head moves on
		var zero T
		a.items[0], a.items = zero, a.items[1:]
		return removed
	}
	if a.base == 0 && uint64(position-1) < uint64(len(a.items)) {
		a.items = slices.Delete(a.items, int(position-1), int(position))
		return removed
	}
	for ; position < size; position++ {
		a.Put(position, a.Get(position+1))
	}
	a.Delete(position)
	return removed
}

// border returns the items up to #a, or the key of the first that is nil.
func (a *Array[T]) border() (items []T, hole int64) {
	size := a.Len()
	if size == int64(len(a.items)) && a.base == 0 {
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
	isCopy := len(items) != len(a.items) || a.base != 0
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
