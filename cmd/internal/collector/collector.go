// Package collector paces Go's garbage collector for gimbal's work, in which most
// of what is allocated is garbage as soon as the next program starts.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	// roomyHeap is how much memory gimbal may use to save on collections.
	roomyHeap = 180 << 20
	// growth is by how many percent the heap may grow between two of them.
	growth = 400
)

var pace struct {
	sync.Mutex
	isTuned bool
	// room that the heap has once been given stays its own, since using it again costs nothing.
	room int64
}

// Tune makes collections rare while memory is below roomyHeap, unless the environment sets their pace.
func Tune() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		pace.isTuned = true
		followLiveHeap(struct{}{})
	}
}

// followLiveHeap runs after each collection.
func followLiveHeap(struct{}) {
	giveRoom(0)
	runtime.AddCleanup(new(*byte), followLiveHeap, struct{}{})
}

// giveRoom lets the heap grow by at least some bytes before a collection. It keeps the limit well
// above what is in use, as a fixed one would have the collector run without pause on a huge input.
func giveRoom(bytes int64) {
	pace.Lock()
	defer pace.Unlock()
	if !pace.isTuned {
		return
	}
	const leastHeap = 4 << 20 // the runtime's, which it scales by the same percentage
	live := read("/gc/heap/live:bytes")
	pace.room = min(max(pace.room, bytes, live*growth/100), roomyHeap)
	debug.SetGCPercent(max(growth, int(100*pace.room/max(live, leastHeap))))
	debug.SetMemoryLimit(max(roomyHeap, 2*live+read("/memory/classes/heap/stacks:bytes")))
}

func read(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
