package collector

import (
	"runtime"
	"testing"
)

func TestOnlyALargeProjectWaitsForACollection(t *testing.T) {
	const forced = "/gc/cycles/forced:gc-cycles"
	held := make([]byte, leastSwept)
	s, before := NewSweeper(0), read(forced)
	first := s.Admit(1 << 10)
	s.Admit(1 << 10)() // beside the first
	if read(forced) != before {
		t.Error("a small project had the collector run")
	}
	admitted := make(chan int64)
	go func() {
		defer s.Admit(fullHeap / mostPerByte)()
		admitted <- s.promised.Load()
	}()
	first()
	if promised := <-admitted; promised > fullHeap || read(forced) != before+1 {
		t.Errorf("a large project started with %d bytes promised, after %d collections", promised, read(forced)-before)
	}
	runtime.KeepAlive(held)
}
