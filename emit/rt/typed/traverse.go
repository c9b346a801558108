package typed

import (
	"iter"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// All is pairs. It gives the keys from 1 that are close together, then 0, and then the others.
func (a *Array[T]) All() iter.Seq2[core.Num, T] {
	return func(yield func(core.Num, T) bool) {
		// Go inlines the body of the loop only if yield is called in one place.
		for c := a.cursor(); ; c.next++ {
			key, v := core.IntNum(c.next), core.Opt[T]{}
			if place := a.Place(c.next); place.IsValid() && c.next <= c.last {
				v.V = place.Item()
			} else if c, key, v = a.seek(c); !v.OK {
				return
			}
			if !yield(key, v.V) {
				return
			}
		}
	}
}

// A cursor is how far a traversal has come. The body of its loop may change how
// the Array keeps its keys, but may add none.
type cursor struct {
	next, last int64 // the keys from 1
	rest       int64 // how many of the others have been passed
	below      int64 // how many negative keys the items had, or -1 if there was a leftover
}

func (a *Array[T]) cursor() cursor {
	switch r := a.rest; {
	case r == nil:
		return cursor{next: max(a.base+1, 1), last: a.base + int64(len(a.items)), below: max(-a.base-1, 0)}
	case r.window == nil:
		return cursor{next: 1, last: int64(len(a.items)), below: -1}
	default:
		return cursor{next: r.base + 1, last: r.base + int64(len(r.window)), below: -1}
	}
}

// seek finds the next key that is set, if there is one.
func (a *Array[T]) seek(c cursor) (_ cursor, key core.Num, v core.Opt[T]) {
	for ; c.next <= c.last; c.next++ {
		if v = a.Get(c.next); v.OK {
			return c, core.IntNum(c.next), v
		}
	}
	for ; !v.OK; c.rest++ {
		switch {
		case c.rest == 0:
			key, v = core.IntNum(0), a.Get(0)
		case c.rest <= c.below:
			key, v = core.IntNum(c.rest-c.below-1), a.Get(c.rest-c.below-1)
		case c.below < 0 && c.rest <= int64(len(a.rest.sparse.entries)):
			entry := &a.rest.sparse.entries[c.rest-1]
			key, v = entry.key, entry.value
		default:
			return c, key, v
		}
	}
	return c, key, v
}
