package infer

import (
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/parse"
)

// mostSlots is the highest constant index that may be a field of a struct.
const mostSlots = 16

// A Key names a field of a struct: a string or, from 1 on, an index.
type Key struct {
	Name  string
	Index int
}

func (k Key) String() string {
	if k.Index > 0 {
		return "[" + strconv.Itoa(k.Index) + "]"
	}
	return k.Name
}

// Type returns the constant that k stands for.
func (k Key) Type(o *Oracle) Type {
	if k.Index > 0 {
		return Const(o.Whole(int64(k.Index)))
	}
	return text(k.Name)
}

// MetaKey is the field that holds a table's metatable.
var MetaKey = Key{Name: "metatable", Index: -1}

// KeyOf returns the field that a constant key stands for.
func KeyOf(key Type) (Key, bool) {
	if name, ok := key.Text(); ok {
		return Key{Name: name}, true
	}
	index, ok := key.Whole()
	return Key{Index: int(index)}, ok && 1 <= index && index <= mostSlots
}

// A Table stands for the tables that one constructor makes in one instance.
//
// Constant keys are fields. Once a number key is computed, all number keys
// become items; once another key is, all strings become entries.
type Table struct {
	Name  string       // the variable or function that it is first seen in
	Node  *parse.Table // nil if the host makes it
	Owner *Instance
	Once  bool // there is at most one such table
	Group *Group

	id     int
	self   Type
	fields map[Key]*Cell
	keys   []Key
	// items and entries are nil until needed; each has the type of its keys beside it.
	items, itemKeys    *Cell
	entries, entryKeys *Cell

	hasNumbers, hasNames bool // it holds a number key; another key
	changed              bool // it is written to after construction, or its identity matters
	compared             bool // its identity matters
	resized              bool // it may gain or lose items after construction
	isKey                bool
	least                int  // it has the items up to this one, unless it shrinks
	isCounted            bool // least has been set
	shrinks              bool
	scattered            bool // it may have holes, or number keys below 1
	hasHoles             bool // it is meant to have some
	startsLow            bool // it is meant to have a key below 1
	general              bool // its keys may be anything, and all are entries
	weak                 bool // its entries last only because the script keeps them elsewhere
	isClass              bool // it is a metatable, or holds a function
	escaped              bool
	signature            uint64 // 0 when out of date
	users                watchers

	published bool
	certain   []Key // the fields that it had whenever it was published
	selfKeys  []Key // the fields in which it may hold itself, which publishes nothing yet

	hosting
	lending
}

func (t *Table) order() int { return t.id }
func (t *Table) gone() bool { return t.escaped }

// ID orders tables by when they were found.
func (t *Table) ID() int { return t.id }

// Type returns the type that has only t.
func (t *Table) Type() Type { return t.self }

// Static reports whether t is one object that can be referred to by name.
func (t *Table) Static() bool { return t.Once && !t.isKey && t.Group != nil && t.Group.shared }

// Keys lists the fields that are read or written, the metatable among them.
func (t *Table) Keys() []Key {
	return slices.DeleteFunc(slices.Clone(t.keys), func(k Key) bool { return !t.isField(k) })
}

func (t *Table) isField(k Key) bool {
	return k == MetaKey || k.Index > 0 && t.items == nil && !t.general || k.Index == 0 && t.entries == nil
}

// Field returns what field k must be able to hold.
func (t *Table) Field(k Key) Type {
	if cell := t.fields[k]; cell != nil {
		return cell.Type()
	}
	return Type{}
}

func (t *Table) field(k Key) *Cell {
	cell := t.fields[k]
	if cell == nil {
		cell = newUnsetCell(k.Name, Of(Nil))
		t.fields[k], t.keys = cell, append(t.keys, k)
	}
	return cell
}

func (t *Table) cells() []*Cell {
	var cells []*Cell
	for _, k := range t.Keys() {
		cells = append(cells, t.fields[k])
	}
	if t.items != nil {
		cells = append(cells, t.items)
	}
	if t.entries != nil {
		cells = append(cells, t.entries, t.entryKeys)
	}
	return cells
}

func (a *analysis) newTable(node *parse.Table, owner *Instance, once bool) *Table {
	t := &Table{Node: node, Owner: owner, Once: once, id: a.nextID(), fields: map[Key]*Cell{}}
	t.self = ofTables([]*Table{t})
	a.tables = append(a.tables, t)
	return t
}

// makeGeneral lets t have keys of any type, as a library's table of its user's objects has. It reports whether that could be done.
func (a *analysis) makeGeneral(t *Table) bool {
	if t.general {
		return true
	}
	if len(a.Callbacks) > 0 || t.items != nil || t.hasNumbers || t.isClass && t.entries == nil || t.hosted || t.exposed {
		return false
	}
	a.makeMap(t)
	t.general = true
	a.store(t.entryKeys, a.dynamic("is a key that may be anything").Without(Nil))
	a.wake(&t.users)
	return true
}

func (a *analysis) makeList(t *Table) {
	if t.general {
		a.escapeTable(t, a.origin("has keys of several types"))
	}
	if t.items == nil {
		if t.home != nil && t.home.find().Kind == ObjectShape {
			a.share(t.home.find())
		}
		t.items, t.itemKeys, t.signature = newCell(t.Name), newCell(""), 0
		a.absorb(t, t.items, t.itemKeys, func(k Key) bool { return k.Index > 0 }, Of(a.oracle.whole))
	}
}

func (a *analysis) makeMap(t *Table) {
	if t.entries == nil {
		a.noteHarm(t)
		t.entries, t.entryKeys, t.signature = newCell(t.Name), newCell(""), 0
		a.absorb(t, t.entries, t.entryKeys, func(k Key) bool { return k.Index == 0 }, Of(String))
	}
}

// absorb moves the chosen fields of t into a collection.
func (a *analysis) absorb(t *Table, values, keys *Cell, chosen func(Key) bool, key Type) {
	for _, k := range t.keys {
		if written := t.fields[k].written; chosen(k) && !written.Never() {
			a.store(values, written.Without(Nil).Variable())
			a.store(keys, key)
		}
	}
	t.changed = true
	a.wake(&t.users)
}

// raise sets a flag of t on which its users rely.
func (a *analysis) raise(t *Table, flag *bool) {
	if !*flag {
		*flag = true
		a.wake(&t.users)
	}
}

// escape makes the tables and functions of t visible to dynamic code, and
// returns t as that code sees it.
func (a *analysis) escape(t Type) Type {
	if t.refCount() == 0 {
		return t
	}
	if t.origin == nil {
		t.origin = a.origin("is used by dynamic code")
	}
	for _, table := range t.Tables() {
		a.escapeTable(table, t.origin)
	}
	for _, fn := range t.Functions() {
		a.escapeFunction(fn, t.origin)
	}
	for _, builtin := range t.Builtins() {
		if builtin.Name == "require" {
			a.loosen("")
		}
		if builtin.IsLibrary && !builtin.escaped {
			builtin.escaped = true
			a.wake(&builtin.users)
		}
	}
	return Type{Kinds: t.Kinds | Object, origin: t.origin}
}

func (a *analysis) escapeTable(t *Table, why *Origin) {
	if t.escaped {
		return
	}
	t.escaped = true
	a.origins[t.id] = why
	a.noteHarm(t)
	a.wake(&t.users)
	for _, cell := range t.cells() {
		held := cell.written
		held.origin = why
		a.lend(held)
	}
}

// mostRefs bounds the size of a set, and so the cost of a step.
const mostRefs = 128

// settle returns t, made dynamic if its values have no other representation in common.
func (a *analysis) settle(t Type) Type {
	if t.refs == nil {
		return t
	}
	count := t.refCount()
	a.spend(count / 4)
	if count == 0 || count <= mostRefs && !t.Boxed() {
		return t
	}
	if t.origin == nil {
		t.origin = a.origin("holds values of several types")
	}
	if !t.Boxed() {
		return a.escape(t)
	}
	return a.lend(t)
}
