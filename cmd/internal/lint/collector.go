package lint

import (
	"runtime"
	"sync"
)

// codeBetweenSweeps is how much code fills the heap, at some fifty bytes allocated for each of its own.
const codeBetweenSweeps = 2 << 20

// A sweeper collects garbage between projects. Nearly all that a project took is
// garbage then, so a collection has little to trace, where one that starts by
// itself traces every tree and slows the checks that run beside it.
type sweeper struct {
	mutex   sync.Mutex
	started int64 // bytes of code, since the last collection
	running sync.WaitGroup
}

// admit waits for the running projects and collects, if one of that size would fill the heap.
func (s *sweeper) admit(size int64) (done func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.started > codeBetweenSweeps/4 && s.started+size > codeBetweenSweeps {
		s.running.Wait()
		runtime.GC()
		s.started = 0
	}
	s.started += size
	s.running.Add(1)
	return s.running.Done
}
