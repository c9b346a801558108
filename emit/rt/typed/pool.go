package typed

// NewArray returns an Array of the items. A short one takes a single allocation,
// and has room for at least four.
func NewArray[T any](items ...T) *Array[T] {
	if len(items) > 4 {
		return &Array[T]{items: append([]T(nil), items...)}
	}
	both := new(struct {
		Array[T]
		room [4]T
	})
	both.items = both.room[:len(items)]
	copy(both.room[:], items)
	return &both.Array
}

// A Pool makes short Arrays many to an allocation, as the rows of matrices need.
// Nothing is reused: the collector frees a batch when all of it is garbage. So T
// must hold no pointers, or dead neighbours would keep other things alive.
// The zero Pool is ready.
type Pool[T any] struct {
	arrays                *[pooledArrays]Array[T]
	items                 *[pooledItems]T
	arraysLeft, itemsLeft int
	// sawLong is set once an Array has needed much room. Such ones must not keep each other alive.
	sawLong bool
}

const (
	pooledArrays = 25 // with the allocator's header, a kilobyte
	pooledItems  = 128
	// MostPooled is the greatest length of an Array from a Pool.
	MostPooled = 16
)

// Empty returns an Array with no items.
func (p *Pool[T]) Empty() *Array[T] {
	if p.arraysLeft == 0 {
		if p.sawLong {
			return new(Array[T])
		}
		p.arrays, p.arraysLeft = new([pooledArrays]Array[T]), pooledArrays
	}
	p.arraysLeft--
	return &p.arrays[p.arraysLeft]
}

// room returns a slice for n items, at most MostPooled.
func (p *Pool[T]) room(n int) []T {
	if p.itemsLeft < n {
		p.items, p.itemsLeft = new([pooledItems]T), pooledItems
	}
	end := p.itemsLeft
	p.itemsLeft -= n
	return p.items[end-n : end : end]
}

// Of returns an Array of the items, of which there are from 1 to MostPooled.
func (p *Pool[T]) Of(items ...T) *Array[T] {
	a, room := p.Empty(), p.room(len(items))
	copy(room, items)
	a.items = room
	return a
}

// Expect is [Array.Expect] with room from the Pool.
func (p *Pool[T]) Expect(a *Array[T], n int64) {
	switch {
	case n > MostPooled:
		p.sawLong, p.arrays, p.arraysLeft = true, nil, 0
		a.Expect(n)
	case n > 0 && cap(a.items) == 0:
		a.items = p.room(int(n))[:0]
	}
}
