package analyze

import (
	"maps"
	"runtime"
	"sync"
	"sync/atomic"
)

// A cache computes each value once, however many goroutines ask for it.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*cached[V]
}

type cached[V any] struct {
	once  sync.Once
	value V
	fault any // what computing it panicked with
}

func (c *cache[K, V]) get(key K, compute func() V) V {
	c.mutex.Lock()
	entry := c.entries[key]
	if entry == nil {
		if entry = new(cached[V]); c.entries == nil {
			c.entries = map[K]*cached[V]{}
		}
		c.entries[key] = entry
	}
	c.mutex.Unlock()
	entry.once.Do(func() {
		defer func() {
			if entry.fault = recover(); entry.fault != nil {
				panic(entry.fault) // from here, so that the stack still shows its cause
			}
		}()
		entry.value = compute()
	})
	if entry.fault != nil {
		panic(entry.fault)
	}
	return entry.value
}

func (c *cache[K, V]) has(key K) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.entries[key] != nil
}

func (c *cache[K, V]) delete(key K) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	delete(c.entries, key)
}

func (c *cache[K, V]) forget(matches func(K) bool) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	maps.DeleteFunc(c.entries, func(key K, _ *cached[V]) bool { return matches(key) })
}

// inParallel calls do on each index below count, on every core. A panic drops
// that item alone; the caches raise it again for whoever asks about that file.
func inParallel(count int, do func(int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	work := func() {
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			func() {
				defer func() { _ = recover() }()
				do(i)
			}()
		}
	}
	for range min(count, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	work() // on a stack that has grown already
	workers.Wait()
}
