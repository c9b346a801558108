package lua

import (
	"math"
	"math/bits"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// This file is the array part of a Table.

const (
	minArray   = 4
	mostInline = 8 // values that may share a table's allocation, and so live as long
)

func (t *Table) capacity() int { return int(t.arrayUnits) << (t.arrayShift & 31) }

// item returns the place of the key i+1.
func (t *Table) item(i int) *Value { return (*Value)(unsafe.Add(t.array, i*valueSize)) }

// Items returns the array up to its border. It may have holes.
func (t *Table) Items() []Value { return unsafe.Slice((*Value)(t.array), t.length) }

func (t *Table) wholeArray() []Value { return unsafe.Slice((*Value)(t.array), t.capacity()) }

// List is a constructor with positional fields, none of which is nil.
func List(values ...Value) Value { return newList(core.Lua54, values) }

// List is a constructor with positional fields.
func (l *State) List(values ...Value) Value { return l.Weigh(newList(l.dialect, values)) }

func newList(d core.Dialect, values []Value) Value {
	if len(values) == 0 || len(values) > math.MaxUint8 {
		t := NewTable()
		t.setList(d, nil, values)
		return t.Box()
	}
	t, room := newTableHolding(values)
	t.shape, t.array, t.arrayUnits = &emptyShape, room, uint8(len(values))
	t.findBorder(d, len(values))
	return t.Box()
}

// SetList stores the positional fields of a constructor, first fixed and then
// rest, in the table v, and returns v.
func (l *State) SetList(v Value, rest []Value, fixed ...Value) Value {
	v.AsTable().setList(l.dialect, rest, fixed)
	return l.Weigh(v)
}

func (t *Table) setList(d core.Dialect, rest, fixed []Value) {
	count := len(fixed) + len(rest)
	if count == 0 {
		return
	}
	if count > t.capacity() {
		t.growArray(count)
	}
	array := t.wholeArray()
	copy(array[copy(array, fixed):], rest)
	t.findBorder(d, d.ListRoom(len(fixed)+min(len(rest), 1), count))
	t.advanceBorder()
}

// findBorder picks the border that the dialect's interpreter does for a constructor of n items.
func (t *Table) findBorder(d core.Dialect, n int) {
	if n > t.capacity() || t.item(n-1).IsNil() || d >= core.Lua55 {
		n = d.Border(n, func(key int) bool { return key <= t.capacity() && !t.item(key-1).IsNil() })
	}
	t.length = uint32(n)
}

// borderBetween finds a border, given that key low is 0 or set and high is not.
func (t *Table) borderBetween(low, high int64) int64 {
	for high-low > 1 {
		if middle := low + (high-low)/2; t.GetInt(middle).IsNil() {
			high = middle
		} else {
			low = middle
		}
	}
	return low
}

func (t *Table) advanceBorder() {
	for capacity := t.capacity(); int(t.length) < capacity && !t.item(int(t.length)).IsNil(); {
		t.length++
	}
}

// Len returns #t.
func (t *Table) Len() int64 {
	if t.hash == nil {
		return int64(t.length)
	}
	return t.lenWithHash()
}

func (t *Table) lenWithHash() int64 {
	if t.flags&foreign != 0 {
		return t.keeper().Len()
	}
	low := int64(t.length)
	if int(t.length) < t.capacity() || t.hash.indices == 0 {
		return low
	}
	high := low + 1
	for !t.GetInt(high).IsNil() {
		if high == math.MaxInt64 {
			return high
		}
		low, high = high, high+min(high, math.MaxInt64-high)
	}
	return t.borderBetween(low, high)
}

// Append sets t[#t+1] to v.
func (t *Table) Append(v Value) { t.SetInt(t.Len()+1, v) }

func (t *Table) GetInt(key int64) Value {
	if uint64(key-1) < uint64(t.capacity()) {
		return *t.item(int(key - 1))
	}
	return t.getOther(Int(key))
}

func (t *Table) SetInt(key int64, v Value) {
	if uint64(key-1) >= uint64(t.capacity()) {
		t.setBeyondArray(key, v)
		return
	}
	*t.item(int(key - 1)) = v
	switch {
	case !v.IsNil():
		if uint32(key) == t.length+1 {
			t.length++
			t.advanceBorder()
		}
	case uint32(key) == t.length:
		for t.length > 0 && t.item(int(t.length-1)).IsNil() {
			t.length--
		}
	}
}

func (t *Table) setBeyondArray(key int64, v Value) {
	h, boxed := t.hash, Int(key)
	if key <= 0 || v.IsNil() || t.flags&foreign != 0 {
		t.setOther(boxed, v)
		return
	}
	found := -1
	if h != nil && h.indices > 0 {
		found = h.findOther(boxed)
	}
	switch {
	case found >= 0 && !h.entries[found].value.IsNil():
	case key == int64(t.capacity())+1 && key <= hashing.MaxArray:
		t.outgrowArray()
		t.SetInt(key, v)
		return
	case found < 0 && h != nil && h.full():
		if size := t.denseSize(); size > t.capacity() {
			t.growArray(size)
			t.SetInt(key, v)
			return
		}
	}
	if found >= 0 {
		h.entries[found].value = v
	} else {
		t.addEntry(boxed, v, hashOther(boxed))
	}
}

// outgrowArray doubles the array, unless it is mostly empty, as is that of a
// queue whose head has moved on: then its items move to the hash part.
func (t *Table) outgrowArray() {
	const alwaysGrows = 1024
	array := t.wholeArray()
	if len(array) < alwaysGrows || CountSet(array) > len(array)/8 {
		t.growArray(max(minArray, 2*len(array)))
		return
	}
	t.array, t.arrayUnits, t.length = nil, 0, 0
	for i, v := range array {
		if !v.IsNil() {
			t.setOther(Int(int64(i+1)), v)
		}
	}
}

func CountSet(values []Value) (n int) {
	for i := range values {
		if !values[i].IsNil() {
			n++
		}
	}
	return n
}

// denseSize returns a size of array that would be well filled, or 0 if too few
// keys are in the hash part to be worth it.
func (t *Table) denseSize() int {
	if t.hash.indices*4 < t.capacity() || t.hash.indices == 0 {
		return 0
	}
	var counts hashing.KeyCounts
	for i := range t.hash.entries {
		if e := &t.hash.entries[i]; e.key.IsInt() && !e.value.IsNil() {
			counts.Add(e.key.AsInt())
		}
	}
	return counts.DenseSize(CountSet(t.wholeArray()))
}

// growArray makes room for at least size items, and moves those that the hash
// part held.
func (t *Table) growArray(size int) {
	shift := max(bits.Len(uint(size))-7, 0)
	units := (size-1)>>shift + 1
	array := make([]Value, units<<shift)
	if copy(array, t.wholeArray()) <= mostInline {
		clear(t.wholeArray())
	}
	t.array, t.arrayUnits, t.arrayShift = unsafe.Pointer(&array[0]), uint8(units), uint8(shift)
	if h := t.hash; h != nil && h.indices > 0 {
		for i := range h.entries {
			if e := &h.entries[i]; e.key.IsInt() && !e.value.IsNil() && uint64(e.key.AsInt()-1) < uint64(len(array)) {
				array[e.key.AsInt()-1], e.value = e.value, Value{}
			}
		}
		t.advanceBorder()
	}
}
