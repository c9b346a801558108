package analyze

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A cache computes each value once, however many goroutines ask for it.
type cache[K comparable, V any] struct{ entries sync.Map }

func (c *cache[K, V]) get(key K, compute func() V) V {
	entry, known := c.entries.Load(key)
	if !known {
		entry, _ = c.entries.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() V)()
}

func (c *cache[K, V]) peek(key K) (value V, known bool) {
	if entry, known := c.entries.Load(key); known {
		return entry.(func() V)(), true
	}
	return value, false
}

func (c *cache[K, V]) delete(key K) { c.entries.Delete(key) }

func (c *cache[K, V]) forget(matches func(K) bool) {
	c.entries.Range(func(key, _ any) bool {
		if matches(key.(K)) {
			c.entries.Delete(key)
		}
		return true
	})
}

// inParallel calls do on each index below count, on every core. A panic drops
// that item alone; the caches raise it again for whoever asks about that file.
func inParallel(count int, do func(int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(count, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				func() {
					defer func() { _ = recover() }()
					do(i)
				}()
			}
		})
	}
	workers.Wait()
}
