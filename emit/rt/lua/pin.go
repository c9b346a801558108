package lua

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// ReadOnlyMessage is the error of a store in a frozen table.
const ReadOnlyMessage = "attempt to modify a readonly table"

// Freeze is Luau's table.freeze.
func (t *Table) Freeze() {
	if t.flags&foreign == 0 {
		old := *t
		t.reset()
		t.meta = old.meta
		for key, item := range old.All() { // into the hash part, where no inlined store reaches
			if name, ok := key.Text(); ok {
				t.SetField(name, item)
			} else {
				t.setOther(key, item)
			}
		}
	}
	t.flags |= frozen
}

// IsFrozen reports whether t was frozen.
func (t *Table) IsFrozen() bool { return t.flags&frozen != 0 }

// Writable returns t, or raises an error if it is frozen.
func (t *Table) Writable(at core.Site) *Table {
	if t.IsFrozen() {
		core.Raise(at, ReadOnlyMessage)
	}
	return t
}

// A pin is a standard name that typed code has compiled in.
type pin struct {
	table *Table
	key   string
}

// Pin makes it an error for the script to change standard names, such as "type" or "math.sqrt".
// Compiled code has taken them for granted, and would not see the change.
func (l *State) Pin(names ...string) {
	if l.pins == nil {
		l.pins = map[pin]string{}
	}
	for _, name := range names {
		t, end := l.GlobalTable, -1
		for key := range strings.SplitSeq(name, ".") {
			if t == nil {
				break
			}
			if t.flags&pinned == 0 { // a shape of its own is in no Cache yet
				t.shape = &shape{filter: t.shape.filter, events: t.shape.events, keys: slices.Clip(t.shape.keys)}
				t.flags |= pinned
			}
			end += 1 + len(key)
			l.pins[pin{t, key}], t = name[:end], t.Field(key).Table()
		}
	}
}

func (l *State) isPinned(t *Table, key string) bool {
	return t.flags&pinned != 0 && l.pins[pin{t, key}] != ""
}

// RawSet is Lua's rawset.
func (l *State) RawSet(t *Table, key, x Value, at core.Site) {
	name, isName := key.Text()
	if isName && l.isPinned(t, name) && !RawEqual(t.Field(name), x) {
		core.Raise(at, "cannot change '"+l.pins[pin{t, name}]+"': the compiled script relies on it")
	}
	if !t.Writable(at).set(key, x) {
		core.Raise(at, badKey(key))
	}
	if l.Weigh(t.Box()); x.IsNil() {
		l.removed(t, key)
	}
	if name == EventNames[eventMode] {
		l.noteMode(t)
	}
}
