package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// roomyHeap is how much memory gimbal may use to save on garbage collection.
const roomyHeap = 180 << 20

// growth is by how many percent the heap may grow between two collections.
const growth = 400

// tuneCollector makes collections rare while memory is below roomyHeap. Most of
// what an analysis allocates is garbage as soon as the next program starts.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		followLiveHeap(0)
	}
}

// followLiveHeap runs after each collection. It keeps the limit well above what
// is in use, as a fixed one would have the collector run without pause on a huge input.
// Room that the heap has once been given stays its own, since using it again costs nothing.
func followLiveHeap(room int64) {
	used := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(used)
	live, stacks := int64(used[0].Value.Uint64()), int64(used[1].Value.Uint64())
	room = min(max(room, live*growth/100), roomyHeap)
	debug.SetGCPercent(max(growth, int(100*room/max(live, 1<<20))))
	debug.SetMemoryLimit(max(roomyHeap, 2*live+stacks))
	runtime.AddCleanup(new(*byte), followLiveHeap, room)
}
