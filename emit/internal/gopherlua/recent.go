package gopherlua

import (
	"math/bits"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// recentLinks saves making or looking up again what crossed lately.
type recentLinks struct {
	tables []recentTable // as many as a power of two
	others [1 << otherBits]*link

	// One table that was missed is watched at a time, each for twice as long as the last.
	watched          uintptr
	misses, patience int
}

type recentTable struct {
	*hostTable
	first, last uint32 // the turns in which it was used, since the latest collection
}

const (
	otherBits                            = 8
	fewestRecentTables, mostRecentTables = 1 << 11, 1 << 21
	// One miss for this many places, each time round, is not worth a larger cache.
	bearableMisses = 64
	// lastingTurns of use tell a table that the host keeps from one that it made for a few calls.
	lastingTurns = 16
)

// A recentHolder has the cache while it is in use. A collection sets it aside,
// and a second one drops it, so that it keeps nothing alive for long.
type recentHolder struct{ current, aside atomic.Pointer[recentLinks] }

func (k *links) recently() *recentLinks {
	if recent := k.recent.current.Load(); recent != nil {
		return recent
	}
	return k.recent.renew()
}

func (h *recentHolder) renew() *recentLinks {
	recent := h.aside.Swap(nil)
	if recent == nil {
		recent = &recentLinks{tables: make([]recentTable, fewestRecentTables)}
	} else {
		recent.sweep()
	}
	h.current.Store(recent)
	afterCollection(func() {
		h.aside.Store(h.current.Swap(nil))
		afterCollection(func() {
			if h.current.Load() == nil {
				h.aside.Store(nil)
			}
		})
	})
	return recent
}

func afterCollection(do func()) { runtime.AddCleanup(new(*byte), func(do func()) { do() }, do) }

// sweep forgets all but the tables that are in lasting use.
func (r *recentLinks) sweep() {
	kept := 0
	for i := range r.tables {
		if t := &r.tables[i]; t.last-t.first >= lastingTurns {
			t.first = t.last
			kept++
		} else {
			*t = recentTable{}
		}
	}
	if size := roomFor(kept); 8*size < len(r.tables) {
		r.resize(size)
	}
	clear(r.others[:])
	r.watched, r.misses, r.patience = 0, 0, 0
}

func (r *recentLinks) other(address uintptr) **link {
	return &r.others[uint64(address)*0x9e3779b97f4a7c15>>(64-otherBits)]
}

// table keeps tables that are neighbours in memory side by side, as a loop over a list meets them in turn.
func (r *recentLinks) table(address uintptr) *recentTable {
	return &r.tables[address/tableSize&uintptr(len(r.tables)-1)]
}

const tableSize = unsafe.Sizeof(tableParts{})

// add keeps a table that was missed. If the script goes round more tables than fit, it makes room
// for them. It must not for tables that come only once: keeping those would have the heap grow without end.
func (r *recentLinks) add(t *hostTable, turn uint32) {
	address := uintptr(unsafe.Pointer(t.host))
	switch r.misses++; {
	case address == r.watched && r.misses > len(r.tables)/bearableMisses && len(r.tables) < mostRecentTables:
		r.resize(roomFor(max(r.misses, len(r.tables)/4)))
		r.watched, r.misses, r.patience = 0, 0, 0
	case r.misses > r.patience:
		r.watched, r.misses, r.patience = address, 0, 2*r.patience+fewestRecentTables/4
	}
	*r.table(address) = recentTable{t, turn, turn}
}

func roomFor(tables int) int {
	return min(max(4<<bits.Len(uint(tables)), fewestRecentTables), mostRecentTables)
}

func (r *recentLinks) resize(size int) {
	old := r.tables
	r.tables = make([]recentTable, size)
	for _, t := range old {
		if t.hostTable != nil {
			*r.table(uintptr(unsafe.Pointer(t.host))) = t
		}
	}
}
