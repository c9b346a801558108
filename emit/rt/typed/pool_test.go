package typed

import "testing"

func TestPooledArraysStayApartAsTheyGrow(t *testing.T) {
	var pool Pool[int64]
	arrays := make([]*Array[int64], 200)
	for i := range arrays {
		arrays[i] = pool.Of(int64(i), int64(i))
	}
	for i, array := range arrays {
		for key := int64(3); key <= int64(i%(2*MostPooled)); key++ {
			array.Set(key, int64(i))
		}
	}
	for i, array := range arrays {
		if want := int64(max(2, i%(2*MostPooled))); array.Len() != want {
			t.Fatalf("array %d has %d items, want %d", i, array.Len(), want)
		}
		for key := range array.Len() {
			if got := array.At(key + 1); got != int64(i) {
				t.Fatalf("array %d holds %d", i, got)
			}
		}
	}
}
