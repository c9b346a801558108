package collector

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// The linter allocates from about 40 bytes for each byte of code, to 100 where that is dense.
	leastPerByte, mostPerByte = 40, 100
	// fullHeap is about where the collector starts by itself.
	fullHeap = roomyHeap * 5 / 6
	// leastSwept is enough above the profiles and findings, which stay, to be worth a collection.
	leastSwept = 50 << 20
)

// A Sweeper collects garbage between projects. Nearly all that a project took is
// garbage then, so a collection has little to trace, where one that starts by
// itself traces every tree and slows the checks that run beside it.
type Sweeper struct {
	mutex    sync.Mutex
	running  sync.WaitGroup
	promised atomic.Int64 // the heap that those may take
}

// NewSweeper returns one for projects with some bytes of code in all.
func NewSweeper(code int64) *Sweeper {
	if code*leastPerByte > roomyHeap {
		giveRoom(roomyHeap) // the heap would get there anyway, by way of several collections
	}
	return &Sweeper{}
}

// Admit waits for the running projects and collects, if one with some bytes of code might fill the heap.
func (s *Sweeper) Admit(code int64) (done func()) {
	const inUse = "/memory/classes/heap/objects:bytes"
	s.mutex.Lock()
	defer s.mutex.Unlock()
	need := code * mostPerByte
	if read(inUse)+s.promised.Load()+need > fullHeap {
		s.running.Wait()
		if used := read(inUse); used+need > fullHeap && used > leastSwept {
			runtime.GC()
		}
	}
	s.running.Add(1)
	s.promised.Add(need)
	return func() {
		s.promised.Add(-need)
		s.running.Done()
	}
}
