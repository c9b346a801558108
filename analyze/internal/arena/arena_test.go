package arena

import (
	"slices"
	"testing"
)

func TestValuesAreZeroAndApartAfterReuse(t *testing.T) {
	var pool Pool[int]
	for range 3 {
		var release func()
		slab := pool.Slab(func(f func()) { release = f })
		var taken [][]int
		for n := 1; n < chunkSize; n += 7 {
			items := slab.Take(n)
			if len(items) != n || cap(items) != n || slices.Max(items) != 0 {
				t.Fatalf("Take(%d) gave %v, with room for %d", n, items, cap(items))
			}
			for i := range items {
				items[i] = n
			}
			taken = append(taken, items)
		}
		for _, items := range taken {
			if slices.Max(items) != len(items) {
				t.Fatalf("a later slice overlaps %v", items)
			}
		}
		release()
	}
}
