package lua

import (
	"math"
	"math/bits"
	"reflect"
	"runtime"
	"time"
	"unsafe"
	"weak"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A meter estimates the memory that one script holds, which Go cannot tell. The script
// shows it each block that it allocates. It keeps a weak pointer to every large
// block and to a sample of the small ones, and so learns which have been freed.
// A block's address decides whether it is sampled, so showing it again does no harm.
type meter struct {
	limit int64
	unit  uint64 // the bytes that a sampled small block stands for

	blocks    map[uintptr]block
	total     int64     // of blocks, some of which may be garbage
	nextLook  int64     // the total at which to find out
	at        core.Site // of a recent step, for the error
	restUntil time.Time // after a collection that found only garbage
	stores    uint8
}

type block struct {
	alive weak.Pointer[byte]
	bytes int64
}

// Sizes of what is not ours to measure.
const (
	closureSize   = 64
	frameSize     = 128     // of Go's stack, for one Lua call
	coroutineSize = 8 << 10 // a goroutine and its first stack
)

func newMeter(limit int64) *meter {
	const samples = 4096 // at the limit, which makes the error about 2%
	return &meter{limit: limit, nextLook: limit, unit: uint64(max(limit/samples, 1)), blocks: map[uintptr]block{}}
}

// weigh shows the meter, which must exist, a block of memory.
func (l *State) weigh(p unsafe.Pointer, size int) {
	m, address := l.meter, uintptr(p)
	if draw, _ := bits.Mul64(scramble(uint64(address)), m.unit); draw >= uint64(size) || isConstant(address) {
		return
	}
	known, bytes := m.blocks[address], max(int64(size), int64(m.unit))
	if known.alive.Value() == nil {
		known.alive = weak.Make((*byte)(p))
	} else if known.bytes >= bytes {
		return
	}
	m.blocks[address] = block{known.alive, bytes}
	if m.total += bytes - known.bytes; m.total > m.nextLook {
		l.lookAtMemory()
	}
}

// isConstant reports whether an address is among the program's constants, to which a weak pointer
// would be fatal. Those lie shortly before its variables, and the heap never does.
func isConstant(address uintptr) bool {
	const largestProgram = 1 << 30
	variable := uintptr(unsafe.Pointer(&floatTag))
	return address <= variable && variable-address < largestProgram
}

func scramble(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}

// lookAtMemory finds out whether the script is over its limit, or has only made garbage.
func (l *State) lookAtMemory() {
	const (
		restPerCollection = 4        // times as long as it took, so that a script cannot keep the collector busy
		leastGrace        = 16 << 20 // bytes by which a script may pass its limit during such a rest
	)
	m := l.meter
	if m.dropFreed(); m.total > m.limit {
		if start := time.Now(); !start.Before(m.restUntil) || m.total-m.limit > leastGrace {
			runtime.GC()
			if m.dropFreed(); m.total > m.limit {
				m.nextLook = m.limit
				l.refuseMemory()
			}
			m.restUntil = time.Now().Add(restPerCollection * time.Since(start))
		}
	}
	m.nextLook = max(m.limit, m.total+m.limit/16)
}

func (m *meter) dropFreed() {
	for address, b := range m.blocks {
		if b.alive.Value() == nil {
			m.total -= b.bytes
			delete(m.blocks, address)
		}
	}
}

// Need stops the script if it is about to allocate, in one piece, more than its limit.
func (l *State) Need(bytes int64) {
	if l.meter != nil && bytes > l.meter.limit {
		l.refuseMemory()
	}
}

// MostBytes is the most that Need allows.
func (l *State) MostBytes() int64 {
	if l.meter == nil {
		return math.MaxInt64
	}
	return l.meter.limit
}

func (l *State) refuseMemory() { l.interrupt(l.meter.at, ErrMemory) }

// Weigh returns a string, a table or a function that has just been made or has grown.
// It counts towards the limit on memory, if there is one.
func (l *State) Weigh(v Value) Value {
	if l.meter != nil {
		l.weighValue(v)
	}
	return v
}

func (l *State) weighValue(v Value) {
	switch v.Kind() {
	case KindString:
		l.weigh(v.p, len(v.AsString()))
	case KindTable:
		l.weighTable(v.AsTable())
	case KindFunction:
		l.weigh(v.p, int(unsafe.Sizeof(Function{}))+closureSize)
	case KindVector:
		l.weigh(v.p, valueSize)
	case KindUserdata, KindThread, KindBuffer:
		l.weigh(v.p, closureSize)
	}
}

func (l *State) weighTable(t *Table) {
	l.weigh(unsafe.Pointer(t), int(unsafe.Sizeof(*t)))
	if w, isWeak := t.Foreign().(*weakTable); isWeak {
		l.weigh(unsafe.Pointer(unsafe.SliceData(w.objects)), 2*cap(w.objects)*int(unsafe.Sizeof(weakEntry{})))
		t = &w.plain
	}
	l.weigh(t.slots, int(t.slotRoom)*valueSize)
	l.weigh(t.array, t.capacity()*valueSize)
	if h := t.hash; h != nil {
		l.weigh(unsafe.Pointer(unsafe.SliceData(h.entries)), int(unsafe.Sizeof(*h))+cap(h.entries)*int(unsafe.Sizeof(entry{}))+len(h.buckets)*4)
	}
}

// Weighed is Weigh for typed code. It returns x, which is new, and may be of any type.
func Weighed[T any](l *State, x T) T {
	if l.meter != nil {
		l.weighTyped(x)
	}
	return x
}

// Grown is told of a typed list or map at each store in it, and returns it.
func Grown[T any](l *State, container *T) *T {
	// Growing takes many stores, so some of them will do. A prime number does not fall in step with a loop.
	const storesPerLook = 7
	if m := l.meter; m != nil {
		if m.stores++; m.stores == storesPerLook {
			m.stores = 0
			l.weighParts(reflect.ValueOf(container).Elem(), true)
		}
	}
	return container
}

func (l *State) weighTyped(x any) {
	switch x := x.(type) {
	case Value:
		l.weighValue(x)
		return
	case string:
		l.weighValue(String(x))
		return
	}
	switch v := reflect.ValueOf(x); v.Kind() {
	case reflect.Func:
		// The interface holds the closure itself, where reflect gives only its code.
		l.weigh((*[2]unsafe.Pointer)(unsafe.Pointer(&x))[1], closureSize)
	case reflect.Pointer:
		if !v.IsNil() {
			l.weigh(v.UnsafePointer(), int(v.Type().Elem().Size()))
			l.weighParts(v.Elem(), false)
		}
	default:
		l.weighParts(v, false)
	}
}

// weighParts weighs the slices and maps in v and, if asked, in the structs that it points to.
func (l *State) weighParts(v reflect.Value, follow bool) {
	switch v.Kind() {
	case reflect.Slice:
		l.weigh(v.UnsafePointer(), v.Cap()*int(v.Type().Elem().Size()))
	case reflect.Map:
		l.weigh(v.UnsafePointer(), 2*v.Len()*int(v.Type().Key().Size()+v.Type().Elem().Size()))
	case reflect.Struct:
		for i := range v.NumField() {
			l.weighParts(v.Field(i), follow)
		}
	case reflect.Pointer:
		if follow && !v.IsNil() {
			l.weighParts(v.Elem(), false)
		}
	}
}
