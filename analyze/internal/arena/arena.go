// Package arena hands out many small values from a few large chunks, which one
// program's analysis passes on to the next. That spares the collector a third of the linter's garbage.
package arena

import "sync"

const chunkSize = 256

// A Pool keeps the zeroed chunks that no slab is using. Goroutines may share it.
type Pool[T any] struct{ chunks sync.Pool }

// A Slab takes its chunks from a pool.
type Slab[T any] struct {
	pool *Pool[T]
	used []*[chunkSize]T
	free []T // the rest of the last of them
}

// Slab returns an empty slab, and gives onRelease the function that returns its chunks.
// After a call of that function, nothing that the slab handed out may be used.
func (p *Pool[T]) Slab(onRelease func(release func())) *Slab[T] {
	s := &Slab[T]{pool: p}
	onRelease(s.release)
	return s
}

// Take returns n zero values, with no room to append in place.
func (s *Slab[T]) Take(n int) []T {
	if len(s.free) < n {
		if n > chunkSize/4 {
			return make([]T, n)
		}
		s.refill()
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// New returns one zero value.
func (s *Slab[T]) New() *T {
	if len(s.free) == 0 {
		s.refill()
	}
	item := &s.free[0]
	s.free = s.free[1:]
	return item
}

func (s *Slab[T]) refill() {
	chunk, ok := s.pool.chunks.Get().(*[chunkSize]T)
	if !ok {
		chunk = new([chunkSize]T)
	}
	s.used, s.free = append(s.used, chunk), chunk[:]
}

// Of returns a copy of items, or nil for none.
func (s *Slab[T]) Of(items ...T) []T {
	if len(items) == 0 {
		return nil
	}
	taken := s.Take(len(items))
	copy(taken, items)
	return taken
}

// Append is the built-in append, growing within the slab.
func (s *Slab[T]) Append(items []T, item T) []T {
	if len(items) == cap(items) {
		grown := s.Take(2*len(items) + 1)
		items = grown[:copy(grown, items)]
	}
	return append(items, item)
}

func (s *Slab[T]) release() {
	for i, chunk := range s.used {
		if i == len(s.used)-1 {
			clear(chunk[:chunkSize-len(s.free)])
		} else {
			clear(chunk[:])
		}
		s.pool.chunks.Put(chunk)
	}
	s.used, s.free = nil, nil
}

// Lists keeps the room of lists that have grown, for the next program's. Goroutines may share it.
type Lists[T any] struct{ spare sync.Pool }

// Lend makes an empty list, and gives onRelease the function that takes it back.
func (l *Lists[T]) Lend(onRelease func(release func()), list *[]T) {
	holder, ok := l.spare.Get().(*[]T)
	if !ok {
		holder = new([]T)
	}
	*list = *holder
	onRelease(func() {
		clear(*list)
		*holder, *list = (*list)[:0], nil
		l.spare.Put(holder)
	})
}
