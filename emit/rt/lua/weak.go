package lua

import (
	"slices"
	"strings"
	"unsafe"
	"weak"
)

// A weakTable keeps the contents of a table whose metatable has __mode.
type weakTable struct {
	room ForeignTable
	meta *Table
	mode weakMode

	plain   Table       // the pairs whose key is held as it is
	objects []weakEntry // those whose key is held weakly, in the order of insertion
	places  map[uintptr]int32

	untilSweep int // insertions until dead pairs are next dropped
}

type weakMode struct{ keys, values bool }

type weakEntry struct {
	key     weak.Pointer[byte]
	mark    float64 // the n of the key
	address uintptr
	value   Value
}

func modeOf(meta *Table) weakMode {
	if meta == nil {
		return weakMode{}
	}
	letters, _ := meta.event(eventMode).Text()
	return weakMode{strings.Contains(letters, "k"), strings.Contains(letters, "v")}
}

// isObject reports whether v is something that a weak table lets go of.
func (v Value) isObject() bool {
	k := v.Kind()
	return KindTable <= k && k <= KindThread || k == KindBuffer
}

// weaken returns what stands for v in a weakTable. It keeps the kind of v, and is of no other use.
func weaken(v Value) Value {
	if !v.isObject() {
		return v
	}
	return Value{p: unsafe.Pointer(new(weak.Make((*byte)(v.p)))), n: v.n}
}

// strengthen undoes weaken. It gives nil for what has been collected.
func strengthen(v Value) Value {
	if !v.isObject() {
		return v
	}
	return objectAt(*(*weak.Pointer[byte])(v.p), v.n)
}

func objectAt(w weak.Pointer[byte], mark float64) Value {
	if p := w.Value(); p != nil {
		return Value{p: unsafe.Pointer(p), n: mark}
	}
	return Value{}
}

// setMode moves the contents of t to where its metatable says that they belong.
func (t *Table) setMode() {
	meta, had := t.Metatable(), weakMode{}
	if old, isWeak := t.Foreign().(*weakTable); isWeak {
		had = old.mode
	} else if t.flags&(foreign|frozen|pinned) != 0 {
		return
	}
	mode := modeOf(meta)
	if mode == had {
		return
	}
	old := *t
	if mode == (weakMode{}) {
		t.reset()
		t.meta = meta
	} else {
		w := &weakTable{meta: meta, mode: mode, plain: Table{shape: &emptyShape}}
		w.room.Adopt(t, w)
	}
	for key, v := range old.All() {
		t.set(key, v)
	}
	if old.flags&foreign == 0 { // its first values may share its allocation, and so would live on
		old.wipe()
	}
}

func (w *weakTable) Metatable() *Table        { return w.meta }
func (w *weakTable) SetMetatable(meta *Table) { w.meta = meta }

func (w *weakTable) holdsWeakly(key Value) bool { return w.mode.keys && key.isObject() }

// entry returns the place of a key that is held weakly, or -1.
func (w *weakTable) entry(key Value) int {
	// A dead key's address may have gone to a new object.
	if i, ok := w.places[uintptr(key.p)]; ok && w.objects[i].key.Value() != nil {
		return int(i)
	}
	return -1
}

func (w *weakTable) plainValue(stored Value) Value {
	if w.mode.values {
		return strengthen(stored)
	}
	return stored
}

func (w *weakTable) objectValue(key, stored Value) Value {
	if w.mode.values || key.IsTable() {
		return strengthen(stored)
	}
	return stored
}

func (w *weakTable) Get(key Value) Value {
	if !w.holdsWeakly(key) {
		return w.plainValue(w.plain.Get(key))
	}
	if i := w.entry(key); i >= 0 {
		return w.objectValue(key, w.objects[i].value)
	}
	return Value{}
}

func (w *weakTable) Set(key, v Value) {
	if w.holdsWeakly(key) {
		w.setObject(key, v)
		return
	}
	if !v.IsNil() && w.plain.Get(key).IsNil() {
		w.countInsertion()
	}
	if w.mode.values {
		v = weaken(v)
	}
	if w.plain.set(key, v); v.IsNil() {
		w.plain.release(key)
	}
}

func (w *weakTable) setObject(key, v Value) {
	i := w.entry(key)
	if i < 0 && v.IsNil() {
		return
	}
	if i < 0 {
		if w.countInsertion(); w.places == nil {
			w.places = map[uintptr]int32{}
		}
		i = len(w.objects)
		w.objects = append(w.objects, weakEntry{key: weak.Make((*byte)(key.p)), mark: key.n, address: uintptr(key.p)})
		w.places[uintptr(key.p)] = int32(i)
	}
	e := &w.objects[i]
	if !w.mode.values && key.IsTable() && (v.isObject() || e.value.isObject()) {
		key.AsTable().anchor(w, v)
	}
	if e.value = v; w.mode.values || key.IsTable() {
		e.value = weaken(v)
	}
}

// An anchor is how a table keeps alive the value that it is the weak key of. Were the
// weak table to hold that value, one that refers to its own key would never be freed.
type anchor struct {
	owner weak.Pointer[weakTable]
	value Value
	next  *anchor
}

func (t *Table) anchor(owner *weakTable, v Value) {
	switch t.hash {
	case nil:
		t.hash = newHashPart()
	case &noEntries:
		t.hash = &hashPart{buckets: noEntries.buckets}
	}
	for link := &t.hash.anchors; *link != nil; {
		if other := (*link).owner.Value(); other == nil || other == owner {
			*link = (*link).next
		} else {
			link = &(*link).next
		}
	}
	if v.isObject() {
		t.hash.anchors = &anchor{weak.Make(owner), v, t.hash.anchors}
	}
}

// countInsertion drops the dead pairs once the table may have doubled since the last time.
// No traversal can be under way, since a key is being added.
func (w *weakTable) countInsertion() {
	const least = 32
	if w.untilSweep--; w.untilSweep >= 0 {
		return
	}
	w.objects = slices.DeleteFunc(w.objects, func(e weakEntry) bool {
		key := objectAt(e.key, e.mark)
		return key.IsNil() || w.objectValue(key, e.value).IsNil()
	})
	clear(w.places)
	for i, e := range w.objects {
		w.places[e.address] = int32(i)
	}
	w.untilSweep = least + len(w.objects)
	for key, stored := range w.plain.All() {
		if w.untilSweep++; w.plainValue(stored).IsNil() {
			w.untilSweep--
			w.plain.set(key, Value{})
		}
	}
}

func (w *weakTable) Next(key Value) (next, v Value) {
	from := 0
	if w.holdsWeakly(key) {
		if from = w.entry(key) + 1; from == 0 {
			return Value{}, Value{}
		}
	} else {
		for at := w.plain.positionAfter(key); at >= 0; {
			if next, v, at = w.plain.scan(at); at == 0 {
				break
			} else if v = w.plainValue(v); !v.IsNil() {
				return next, v
			}
		}
	}
	for _, e := range w.objects[from:] {
		if next = objectAt(e.key, e.mark); !next.IsNil() {
			if v = w.objectValue(next, e.value); !v.IsNil() {
				return next, v
			}
		}
	}
	return Value{}, Value{}
}

func (w *weakTable) Len() int64 {
	for {
		last := w.plain.Len()
		if last == 0 || !w.plainValue(w.plain.GetInt(last)).IsNil() {
			return last
		}
		w.plain.SetInt(last, Value{})
	}
}
