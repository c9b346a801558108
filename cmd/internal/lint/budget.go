package lint

import (
	"context"

	"golang.org/x/sync/semaphore"
)

// A budget bounds the bytes of input that are worked on at once, so that memory
// does not grow with the number of cores.
type budget struct {
	size  int64
	slots *semaphore.Weighted
}

// A program's facts take about a hundred times the size of its code, and the
// elements of an XML file five times its size.
var (
	codeBudget = newBudget(512 << 10)
	xmlBudget  = newBudget(8 << 20)
)

func newBudget(size int64) budget { return budget{size, semaphore.NewWeighted(size)} }

// take waits for room. However large two inputs are, they may run side by side.
func (b budget) take(bytes int64) (release func()) {
	bytes = min(bytes, b.size/2)
	_ = b.slots.Acquire(context.Background(), bytes) // it fails only when its context ends
	return func() { b.slots.Release(bytes) }
}
