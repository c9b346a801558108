package parse

// A slab allocates the commonest nodes in batches.
type slab[T any] struct {
	free []T
	made int
}

func (s *slab[T]) new(value T) *T {
	item := &s.take(1)[0]
	*item = value
	return item
}

// take returns room for count items.
func (s *slab[T]) take(count int) []T {
	if len(s.free) < count {
		s.free = make([]T, max(count, min(6+s.made/4, 256)))
		s.made += len(s.free)
	}
	items := s.free[:count:count]
	s.free = s.free[count:]
	return items
}

// A stack gathers the items of nested lists, so that each list is allocated once.
type stack[T any] struct {
	items []T
	lists slab[T]
}

func (s *stack[T]) size() int   { return len(s.items) }
func (s *stack[T]) push(item T) { s.items = append(s.items, item) }

func (s *stack[T]) popFrom(base int) []T {
	if len(s.items) == base {
		return nil
	}
	list := s.lists.take(len(s.items) - base)
	copy(list, s.items[base:])
	s.items = s.items[:base]
	return list
}

// reuse takes an item off a list of spare ones, or makes one.
func reuse[T any](spare *[]*T) *T {
	last := len(*spare) - 1
	if last < 0 {
		return new(T)
	}
	item := (*spare)[last]
	*spare = (*spare)[:last]
	return item
}
