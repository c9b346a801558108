package typed

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// A leftover holds the keys of an Array that are not simply 1 to n. Once the
// Array has holes, a window over its densest keys replaces its items.
type leftover[T any] struct {
	window []core.Opt[T] // keys from base+1, if not nil
	base   int64
	border int64 // #a, while there is a window
	filled int64 // keys set in the window
	credit int64 // keys added since it was opened, which pay for closing it
	closed int64 // how often it has been closed, each time in vain

	zero   core.Opt[T]              // key 0, which many scripts count from
	sparse orderedHash[core.Num, T] // every other key
}

// leastRoom is the size of a new window.
const leastRoom = 16

// hashFraction hashes a key that is not whole.
func hashFraction(key core.Num) uint32 { return hashing.Word(math.Float64bits(key.F)) }

// leftover readies the Array for keys that do not follow one another.
func (a *Array[T]) leftover() *leftover[T] {
	if a.rest != nil {
		return a.rest
	}
	items, base := a.items, a.base
	if a.rest, a.base = new(leftover[T]), 0; base != 0 {
		a.items = nil
		for k, v := range items {
			a.Set(base+1+int64(k), v)
		}
	}
	return a.rest
}

func (r *leftover[T]) get(i int64) (v core.Opt[T]) {
	switch {
	case r == nil:
		return v
	case uint64(i-r.base-1) < uint64(len(r.window)):
		return r.window[i-r.base-1]
	case i == 0:
		return r.zero
	}
	return r.sparse.get(core.IntNum(i), hashing.Word(uint64(i)))
}

// getBeyond is get for a distance from key 1.
func (r *leftover[T]) getBeyond(k int64) core.Opt[T] { return r.get(k + 1) }

func (r *leftover[T]) delete(i int64) {
	switch {
	case uint64(i-r.base-1) < uint64(len(r.window)):
		if place := &r.window[i-r.base-1]; place.OK {
			*place = core.Opt[T]{}
			r.filled--
		}
	case i == 0:
		r.zero = core.Opt[T]{}
	default:
		r.sparse.put(core.IntNum(i), hashing.Word(uint64(i)), core.Opt[T]{})
	}
	if i == r.border {
		for r.border > 0 && !r.get(r.border).OK {
			r.border--
		}
	}
}

// addLeftover is Set outside items, or of the key after them.
func (a *Array[T]) addLeftover(i int64, v T) {
	r := a.rest
	switch {
	case uint64(i-r.base-1) < uint64(len(r.window)):
		place := &r.window[i-r.base-1]
		wasSet := place.OK
		if *place = core.Some(v); wasSet {
			return
		}
		r.filled++
	case i == 0:
		r.zero = core.Some(v)
		return
	case r.window == nil && i == int64(len(a.items))+1:
		a.push(v)
		for len(r.sparse.entries) > 0 && r.get(i+1).OK {
			i++
			a.items = append(a.items, r.get(i).V)
			r.delete(i)
		}
		return
	case !a.addSparse(i, v):
		a.Set(i, v)
		return
	}
	if r.window != nil {
		if r.credit++; i == r.border+1 {
			a.advanceBorder()
		}
	}
}

// addSparse sets a key in the hash table. It reports false if it has instead
// changed the window, which may now have room for the key.
func (a *Array[T]) addSparse(i int64, v T) bool {
	r, key, hash := a.rest, core.IntNum(i), hashing.Word(uint64(i))
	place := r.sparse.find(key, hash)
	switch {
	case place != nil && place.OK:
		*place = core.Some(v)
	case r.window != nil && i == r.base+int64(len(r.window))+1 && r.outgrowWindow():
		return false
	case place != nil && r.window == nil && 0 < i && i <= leastRoom:
		// A small key that comes and goes, as in a row of slots.
		a.openWindow(leastRoom)
		return false
	case place != nil:
		*place = core.Some(v)
	case r.sparse.full() && a.widenWindow():
		return false
	default:
		r.sparse.add(key, hash, core.Some(v))
	}
	return true
}

// advanceBorder moves the border after the key past it was set, and goes back to items if
// the last hole is gone.
func (a *Array[T]) advanceBorder() {
	r := a.rest
	for r.border++; r.get(r.border + 1).OK; {
		r.border++
	}
	if r.base != 0 || r.filled != r.border || r.credit < r.filled/2+leastRoom*r.closed*r.closed || r.border > int64(len(r.window)) {
		return
	}
	items := make([]T, r.border)
	for i := range items {
		if !r.window[i].OK { // a hole below the border, and as many keys above it
			r.credit = 0
			return
		}
		items[i] = r.window[i].V
	}
	a.items, r.window, r.border, r.filled, r.closed = items, nil, 0, 0, r.closed+1
}

// openWindow moves the items to a window of the given size.
func (a *Array[T]) openWindow(size int) {
	r := a.leftover()
	r.window = make([]core.Opt[T], size)
	for i, v := range a.items {
		r.window[i] = core.Some(v)
	}
	r.border, r.filled, r.credit = int64(len(a.items)), int64(len(a.items)), 0
	a.items = nil
	r.absorb()
}

// outgrowWindow extends the window past its end, and slides it past its empty
// start, as a queue needs. It reports false if the window is too empty for that.
func (r *leftover[T]) outgrowWindow() bool {
	if r.filled == 0 {
		r.base += int64(len(r.window))
		r.window = make([]core.Opt[T], leastRoom)
		r.absorb()
		return true
	}
	start := 0
	for !r.window[start].OK {
		start++
	}
	if start < len(r.window)/2 {
		start = 0
	}
	kept := r.window[start:]
	if len(kept) > 1024 && r.filled < int64(len(kept))/8 {
		return false
	}
	r.base += int64(start)
	r.window = make([]core.Opt[T], max(2*len(kept), leastRoom))
	copy(r.window, kept)
	r.absorb()
	return true
}

// widenWindow makes the window cover the keys from its base that have become
// dense, and reports whether there were any.
func (a *Array[T]) widenWindow() bool {
	r := a.rest
	covered := max(len(r.window), len(a.items))
	if len(r.sparse.entries)*4 < covered {
		return false
	}
	var counts hashing.KeyCounts
	for i := range r.sparse.entries {
		if e := &r.sparse.entries[i]; e.value.OK && e.key.IsInt() {
			counts.Add(e.key.Int() - r.base)
		}
	}
	switch size := counts.DenseSize(int(r.filled) + len(a.items)); {
	case size <= covered:
		return false
	case r.window == nil:
		a.openWindow(size)
	default:
		r.window = append(r.window, make([]core.Opt[T], size-len(r.window))...)
		r.absorb()
	}
	return true
}

// absorb moves into the window the sparse keys that it now covers.
func (r *leftover[T]) absorb() {
	if len(r.sparse.entries) > 4*len(r.window) { // it is quicker to ask for each key
		for offset := range r.window {
			i := r.base + int64(offset) + 1
			r.absorbOne(i, r.sparse.find(core.IntNum(i), hashing.Word(uint64(i))))
		}
		return
	}
	for i := range r.sparse.entries {
		if e := &r.sparse.entries[i]; e.key.IsInt() {
			r.absorbOne(e.key.Int(), &e.value)
		}
	}
}

func (r *leftover[T]) absorbOne(i int64, place *core.Opt[T]) {
	if place != nil && place.OK && uint64(i-r.base-1) < uint64(len(r.window)) {
		r.window[i-r.base-1], *place = *place, core.Opt[T]{}
		r.filled++
	}
}
