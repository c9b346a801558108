package core

// SortItems makes the comparisons that table.sort does, so that ties end up in the
// same order.
func SortItems[T any](d Dialect, at Site, items []T, less func(a, b T) bool) {
	(&sorter[T]{at: at, items: items, less: less, old: d < Lua53}).sort(0, len(items)-1, 0)
}

// A sorter is a quicksort with the median of three as its pivot.
type sorter[T any] struct {
	at    Site
	items []T
	less  func(a, b T) bool
	old   bool // never varies the pivot, and is slower to notice an inconsistent order
}

// order swaps items i and j if j is the lesser, and reports whether it did.
func (s *sorter[T]) order(i, j int) bool {
	a, b := s.items[i], s.items[j]
	if !s.less(b, a) {
		return false
	}
	s.items[i], s.items[j] = b, a
	return true
}

// sort sorts from low to high inclusive. After a lopsided split, jitter moves the
// pivot: the interpreters take it from the clock, but here it is repeatable.
func (s *sorter[T]) sort(low, high int, jitter uint32) {
	for low < high {
		if s.order(low, high); high-low == 1 {
			return
		}
		pivot := (low + high) / 2
		if quarter := (high - low) / 4; jitter != 0 && quarter >= 25 {
			pivot = low + quarter + int(jitter%uint32(2*quarter))
		}
		if !s.order(low, pivot) {
			s.order(pivot, high)
		}
		if high-low == 2 {
			return
		}
		pivot = s.partition(low, high, pivot)
		smaller := min(pivot-low, high-pivot)
		if pivot-low < high-pivot {
			s.sort(low, pivot-1, jitter)
			low = pivot + 1
		} else {
			s.sort(pivot+1, high, jitter)
			high = pivot - 1
		}
		if !s.old && (high-low)/128 > smaller {
			jitter = (jitter+uint32(high))*2654435761 | 1
		}
	}
}

// partition moves the lesser items before the pivot, and returns where that ends up.
func (s *sorter[T]) partition(low, high, at int) int {
	items, less := s.items, s.less
	pivot := items[at]
	items[at], items[high-1] = items[high-1], pivot
	for i, j := low, high-1; ; {
		for i++; less(items[i], pivot); i++ {
			if i > high || i == len(items)-1 || i == high-1 && !s.old {
				Raise(s.at, "invalid order function for sorting")
			}
		}
		for j--; less(pivot, items[j]); j-- {
			if j < low || j == 0 || j < i && !s.old {
				Raise(s.at, "invalid order function for sorting")
			}
		}
		if j < i {
			items[high-1], items[i] = items[i], items[high-1]
			return i
		}
		items[i], items[j] = items[j], items[i]
	}
}
