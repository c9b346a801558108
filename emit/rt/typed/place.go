package typed

// A Place is where an Array keeps the item under a key, if that is in its dense part.
// It is valid until the Array is changed other than through a Place.
type Place[T any] struct {
	items []T
	index uint64
}

// Place returns the place of a[i].
func (a *Array[T]) Place(i int64) Place[T] { return Place[T]{a.items, uint64(i - a.base - 1)} }

// PlaceNum returns the place of a[key].
func (a *Array[T]) PlaceNum(key Key) Place[T] {
	return Place[T]{a.items, uint64(key.whole - a.base - 1)}
}

// IsValid reports false if the item is nil, or is kept elsewhere.
func (p Place[T]) IsValid() bool { return p.index < uint64(len(p.items)) }

// Item returns the item.
func (p Place[T]) Item() T { return p.items[p.index] }

// Replace sets the item to v, which is not nil.
func (p Place[T]) Replace(v T) { p.items[p.index] = v }
