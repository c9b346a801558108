package lua

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAKeyedActsAsATableAtEverySize(t *testing.T) {
	keys := []Value{String("a"), Int(1), True}
	for range 2 * fewKeys {
		keys = append(keys, Empty())
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var m Keyed[int64]
		table := NewTable()
		for step := range int64(3 * fewKeys) {
			if key := keys[random.IntN(len(keys))]; random.IntN(20) == 0 {
				m.Delete(key)
				table.Set(key, Nil)
				table.release(key)
			} else {
				m.Set(key, step)
				table.Set(key, Int(step))
			}
			var got, want []int64
			for key, v := range m.All() {
				got = append(got, v, m.At(key))
			}
			for _, v := range table.All() {
				want = append(want, v.AsInt(), v.AsInt())
			}
			if !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}

func TestAKeyedSkipsWhatItsTraversalDeletes(t *testing.T) {
	var m Keyed[string]
	first, second, third := Empty(), Empty(), Empty()
	m.Set(first, "first")
	m.Set(second, "second")
	m.Set(third, "third")
	var seen []string
	for _, name := range m.All() {
		seen = append(seen, name)
		m.Delete(second)
	}
	if !slices.Equal(seen, []string{"first", "third"}) {
		t.Errorf("saw %q", seen)
	}
}
