package lua

import (
	"iter"
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// A Table is a Lua table. Make one with [NewTable]. Its methods are raw: they
// ignore metamethods. It is not safe for use by several goroutines at once.
type Table struct {
	// A key is in one of three parts, which a traversal visits in this order:
	// integers from 1 to capacity() in the array, names that the source spells
	// out in the slots, and the rest in the hash part. Once there is a hash
	// part, new names go there too, which keeps the order of insertion.
	// Pointers stand in for slices to keep a table at 48 bytes.
	shape *shape
	slots unsafe.Pointer // [slotRoom]Value
	array unsafe.Pointer // [capacity()]Value
	meta  *Table
	hash  *hashPart

	length     uint32 // a border of the array: item length is set and the next is not
	arrayUnits uint8  // the capacity is arrayUnits<<arrayShift
	arrayShift uint8
	slotRoom   uint8
	flags      tableFlags
}

type tableFlags uint8

const (
	frozen     tableFlags = 1 << iota // by Luau's table.freeze
	pinned                            // some of its keys are in State.pins
	foreign                           // its contents are elsewhere: see Foreign
	embedded                          // it is a part of a larger allocation
	alias                             // it may not be the only Table for its contents: see OpenAlias
	identified                        // its address has served as a key, or been shown
	registered                        // its finalizer has yet to run

	guarded = frozen | pinned | foreign // a store must take the slowest path
)

const valueSize = int(unsafe.Sizeof(Value{}))

// NewTable returns an empty table.
func NewTable() *Table { return &Table{shape: &emptyShape} }

// Value returns t as a Value. A nil table gives nil.
func (t *Table) Value() Value {
	if t == nil {
		return Value{}
	}
	return t.Box()
}

func (t *Table) Box() Value { return Value{p: unsafe.Pointer(t), n: tableMark} }

// Empty is the constructor {}.
func Empty() Value { return NewTable().Box() }

// newTableWith allocates a table together with an array of values, of type A.
func newTableWith[A any]() (*Table, unsafe.Pointer) {
	both := new(struct {
		table Table
		room  A
	})
	return &both.table, unsafe.Pointer(&both.room)
}

// newTableHolding returns a table with no shape yet, and a copy of values.
func newTableHolding(values []Value) (t *Table, room unsafe.Pointer) {
	switch len(values) {
	case 1:
		t, room = newTableWith[[1]Value]()
	case 2:
		t, room = newTableWith[[2]Value]()
	case 3:
		t, room = newTableWith[[3]Value]()
	case 4:
		t, room = newTableWith[[4]Value]()
	case 5:
		t, room = newTableWith[[5]Value]()
	case 6:
		t, room = newTableWith[[6]Value]()
	case 7, 8:
		t, room = newTableWith[[8]Value]()
	default:
		t, room = new(Table), newValues(len(values))
	}
	for i, v := range values {
		*(*Value)(unsafe.Add(room, i*valueSize)) = v
	}
	return t, room
}

func newValues(n int) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(make([]Value, n))) }

// Record is a constructor with named fields. The names are distinct, separated
// by spaces, and as many as the values.
func (l *State) Record(c *Cache, names string, values ...Value) Value {
	if c.next == nil {
		c.next = l.recordShape(names)
	}
	t, room := newTableHolding(values)
	t.shape, t.slots, t.slotRoom = c.next, room, uint8(len(values))
	return l.Weigh(t.Box())
}

func (l *State) recordShape(names string) *shape {
	s := &emptyShape
	for name := range strings.FieldsSeq(names) {
		s = l.childShape(s, name)
	}
	return s
}

func (t *Table) slot(i int) *Value { return (*Value)(unsafe.Add(t.slots, i*valueSize)) }

func (t *Table) wholeSlots() []Value { return unsafe.Slice((*Value)(t.slots), t.slotRoom) }

// extend gives t the shape next, which has one more field, and sets that field.
func (t *Table) extend(next *shape, v Value) {
	last := len(next.keys) - 1
	if last >= int(t.slotRoom) {
		size := min(max(next.likelySize(), last+last/2), maxFields)
		room := make([]Value, size)
		copy(room, t.wholeSlots())
		clear(t.wholeSlots()) // which may share the table's allocation
		t.slots, t.slotRoom = unsafe.Pointer(&room[0]), uint8(size)
	}
	t.shape = next
	*t.slot(last) = v
}

// findField returns where t keeps the value of a string key, or nil.
func (t *Table) findField(name string, hash uint32) *Value {
	if t.shape.filter != 0 {
		if slot := t.shape.find(name, hash); slot >= 0 {
			return t.slot(slot)
		}
	}
	if h := t.hash; h != nil {
		if i := h.findString(name, hash); i >= 0 {
			return &h.entries[i].value
		}
	}
	return nil
}

// Field returns t[name].
func (t *Table) Field(name string) Value {
	if t.flags&foreign != 0 {
		return t.keeper().Get(String(name))
	}
	if p := t.findField(name, hashing.String(name)); p != nil {
		return *p
	}
	return Value{}
}

// SetField sets t[name] to v.
func (t *Table) SetField(name string, v Value) {
	if t.flags&foreign != 0 {
		t.keeper().Set(String(name), v)
		return
	}
	hash := hashing.String(name)
	if p := t.findField(name, hash); p != nil {
		*p = v
	} else if !v.IsNil() {
		t.addEntry(String(name), v, hash)
	}
}

func (t *Table) addEntry(key, v Value, hash uint32) {
	if t.hash == nil {
		t.hash = newHashPart()
	}
	t.hash.add(key, v, hash)
}

// Get returns t[key].
func (t *Table) Get(key Value) Value {
	if key.IsString() {
		return t.Field(key.AsString())
	}
	if i, ok := key.Int(); ok {
		return t.GetInt(i)
	}
	return t.getOther(key)
}

func (t *Table) getOther(key Value) Value {
	if h := t.hash; h != nil {
		if t.flags&foreign != 0 {
			return t.keeper().Get(key)
		}
		if i := h.findOther(key); i >= 0 {
			return h.entries[i].value
		}
	}
	return Value{}
}

// Set sets t[key] to v. It panics with an [*Error] if the key is nil or NaN.
func (t *Table) Set(key, v Value) {
	if !t.set(key, v) {
		panic(ErrorAt("", badKey(key)))
	}
}

func badKey(key Value) string {
	if key.IsNil() {
		return "table index is nil"
	}
	return "table index is NaN"
}

// set reports whether the key is one that a table can have.
func (t *Table) set(key, v Value) bool {
	if key.IsString() {
		t.SetField(key.AsString(), v)
	} else if i, ok := key.Int(); ok {
		t.SetInt(i, v)
	} else if key.IsNil() || key.n != key.n {
		return false
	} else {
		t.setOther(key, v)
	}
	return true
}

func (t *Table) setOther(key, v Value) {
	if t.flags&foreign != 0 {
		t.keeper().Set(key, v)
		return
	}
	if h := t.hash; h != nil {
		if i := h.findOther(key); i >= 0 {
			h.entries[i].value = v
			return
		}
	}
	if !v.IsNil() {
		t.addEntry(key, v, hashOther(key))
	}
}

// Metatable returns the metatable of t, or nil.
func (t *Table) Metatable() *Table {
	if t.meta == &elsewhere {
		return t.foreignMeta()
	}
	return t.meta
}

//go:noinline
func (t *Table) foreignMeta() *Table { return t.keeper().Metatable() }

// SetMetatable sets the metatable of t, or removes it if meta is nil. It takes no notice of __mode and __gc.
func (t *Table) SetMetatable(meta *Table) {
	if t.flags&foreign != 0 {
		t.keeper().SetMetatable(meta)
	} else {
		t.meta = meta
	}
}

// IsPlain reports whether t is an ordinary table with no metatable, which any store may change.
func (t *Table) IsPlain() bool { return t.meta == nil && t.flags&guarded == 0 }

// All visits the keys and values of t in the order of pairs: the array part,
// then the other keys as they were inserted. Meanwhile existing keys may be set
// or removed, but none may be added.
func (t *Table) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		for key, v, at := t.advance(Value{}, 0); at > 0 && yield(key, v); {
			key, v, at = t.advance(key, at)
		}
	}
}

// advance is scan for any table, given the key that it returned last.
func (t *Table) advance(last Value, at int) (key, v Value, next int) {
	if t.flags&foreign == 0 {
		return t.scan(at)
	}
	if key, v = t.nextForeign(last); key.IsNil() {
		return key, v, 0
	}
	return key, v, 1
}

// Next is Lua's next. It reports false for a key that t never had.
func (t *Table) Next(key Value) (next, v Value, ok bool) {
	at := 0
	if t.flags&foreign == 0 {
		if at = t.positionAfter(key); at < 0 {
			return Value{}, Value{}, false
		}
	}
	next, v, _ = t.advance(key, at)
	return next, v, true
}

// scan returns the first pair of an ordinary table at or after a position, and the position after
// it, which is 0 if there was none.
func (t *Table) scan(at int) (key, v Value, next int) {
	base := t.capacity()
	for ; at < base; at++ {
		if v := *t.item(at); !v.IsNil() {
			return Int(int64(at + 1)), v, at + 1
		}
	}
	keys := t.shape.keys
	for i := at - base; i < len(keys); i++ {
		if v := *t.slot(i); !v.IsNil() {
			return String(keys[i].name), v, base + i + 1
		}
	}
	if h := t.hash; h != nil {
		base += len(keys)
		for i := max(at-base, 0); i < len(h.entries); i++ {
			if e := &h.entries[i]; !e.value.IsNil() {
				return e.key, e.value, base + i + 1
			}
		}
	}
	return Value{}, Value{}, 0
}

// positionAfter returns where scan goes on from a key, or -1 if t never had it.
func (t *Table) positionAfter(key Value) int {
	if key.IsNil() {
		return 0
	}
	if i, ok := key.Int(); ok {
		if uint64(i-1) < uint64(t.capacity()) {
			return int(i)
		}
		key = Int(i)
	}
	found := -1
	if name, ok := key.Text(); ok {
		hash := hashing.String(name)
		if slot := t.shape.find(name, hash); slot >= 0 {
			return t.capacity() + slot + 1
		}
		if t.hash != nil {
			found = t.hash.findString(name, hash)
		}
	} else if t.hash != nil {
		if found = t.hash.findOther(key); found < 0 {
			found = t.hash.findReleased(key)
		}
	}
	if found < 0 {
		return -1
	}
	return t.capacity() + len(t.shape.keys) + found + 1
}

// Clear removes every key.
func (t *Table) Clear() {
	if t.flags&foreign != 0 {
		for key := range t.All() {
			t.set(key, Value{})
		}
		return
	}
	old := *t
	t.reset()
	t.meta = old.meta
	old.wipe()
}

// reset makes t an ordinary empty table with no metatable. It leaves the old contents as they are.
func (t *Table) reset() {
	old := t.hash
	if *t = (Table{shape: &emptyShape, flags: t.flags &^ foreign}); old != nil && old.anchors != nil {
		t.hash = newHashPart()
		t.hash.anchors = old.anchors
	}
}

// wipe clears the array and the slots, which may share an allocation with the table that has left them.
func (t *Table) wipe() {
	clear(t.wholeSlots())
	clear(t.wholeArray())
}

// detach moves the array and the slots of t to allocations of their own.
func (t *Table) detach() {
	if t.flags&foreign != 0 {
		return
	}
	old := *t
	t.slots, t.array = newValues(int(t.slotRoom)), newValues(t.capacity())
	copy(t.wholeSlots(), old.wholeSlots())
	copy(t.wholeArray(), old.wholeArray())
	old.wipe()
}
