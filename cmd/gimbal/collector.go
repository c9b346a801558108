package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is how much memory gimbal may use to save on garbage collection.
const roomyHeap = 180 << 20

// tuneCollector makes collections rare while memory is below roomyHeap. Most of
// what an analysis allocates is garbage as soon as the next program starts.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		followLiveHeap(struct{}{})
	}
}

// followLiveHeap runs after each collection. It keeps the limit well above what
// is in use, as a fixed one would have the collector run without pause on a huge input.
func followLiveHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(live)
	debug.SetMemoryLimit(max(roomyHeap, int64(2*live[0].Value.Uint64()+live[1].Value.Uint64())))
	runtime.AddCleanup(new(*byte), followLiveHeap, struct{}{})
}
