package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// mostSteps bounds a chain of __index tables. A longer one is probably a cycle.
const mostSteps = 12

// A Step is one table in the search for a field.
type Step struct {
	Found Type // what the table itself has under the key
	// If that may be nil, Meta is the table's metatable, and Next its __index.
	Meta, Next Type
	// Handler is the call of Next, if that is a function.
	Handler *Call
}

// A Part is where a typed table keeps the values of some keys.
type Part uint8

// The parts of a table.
const (
	NoPart Part = iota // the key is nil, or needs a dynamic table
	FieldPart
	ItemPart
	EntryPart
)

// PartFor returns where t keeps the values under key.
func (t *Table) PartFor(key Type) Part {
	if k, ok := KeyOf(key); ok && t.isField(k) {
		return FieldPart
	}
	switch key = key.Without(Nil); {
	case t.general && !key.Never():
		return EntryPart
	case key.Is(Number):
		return ItemPart
	case key.Is(String) || key.IsTable():
		return EntryPart
	}
	return NoPart
}

func (w *walker) index(node parse.Node, object, key Type) Type {
	library := object.Builtin()
	name, isName := key.Text()
	switch {
	case object.Never() || key.Never():
		return Type{}
	case object.IsTable() && key.Boxed() && w.metatables(object).Never() && w.KeyKinds(object) != 0:
		// No other key can be present, so the table need not become dynamic.
		if key = key.Only(w.KeyKinds(object)); key.Never() {
			delete(w.inst.lookups, node)
			return Of(Nil)
		}
		return Join(w.lookUp(node, object, key), Of(Nil))
	case object.IsTable():
		return w.lookUp(node, object, key)
	case library != nil && library.IsLibrary && isName:
		return w.member(library, name)
	case object.Without(Nil).Is(String) && isName:
		return w.member(w.builtin("string"), name)
	case library != nil || object.Boxed() || object.Has(String):
		w.escape(object)
		w.lend(key)
		w.callsDynamic(object)
		return w.dynamic("is read from a dynamic table", object)
	}
	w.box(object, key)
	return Type{}
}

// KeyKinds returns Number or String, if typed tables have only such keys, and else nothing.
// A package's tables get none, as the host may give them others.
func (p *Program) KeyKinds(tables Type) Kind {
	var numbers, names, others bool
	for _, t := range tables.Tables() {
		numbers, names = numbers || t.hasNumbers, names || t.hasNames
		others = others || t.general || t.entryKeys != nil && t.entryKeys.written.refCount() > 0
	}
	switch {
	case p.Library || others || numbers && names:
		return 0
	case names:
		return String
	}
	return Number
}

// lookUp reads a key from typed tables, and from their __index tables and functions.
func (w *walker) lookUp(node parse.Node, object, key Type) (result Type) {
	var steps []Step
	for holder := object; len(holder.Tables()) > 0; holder = steps[len(steps)-1].Next {
		step := w.step(holder, key)
		_, isConstant := KeyOf(key)
		inherits := !step.Next.Without(Nil).Never()
		switch {
		case step.Next.IsFunction() && (isConstant || len(steps) == 0):
			result = Join(result, w.handleIndex(node, &step, holder, key))
		case len(steps) == mostSteps || inherits && (!step.Next.IsTable() || !isConstant && !w.inheritsNoItems(holder)) ||
			inherits && !isConstant && !key.Without(Nil).Is(Number):
			w.escape(object)
			return Type{}
		case !isConstant && inherits:
			step.Meta, step.Next = Of(Nil), Type{}
		}
		result = Join(result, step.Found.Without(Nil))
		if step.Meta.Has(Nil) || step.Next.Has(Nil) {
			result = Join(result, Of(Nil))
		}
		steps = append(steps, step)
	}
	w.inst.lookups[node] = steps
	return result
}

// finds reports whether looking a name up in a table may give a function.
func (w *walker) finds(holder Type, name string, fn *Function) bool {
	for range mostSteps {
		step := w.step(holder, text(name))
		if slices.Contains(step.Found.Functions(), fn) || step.Next.IsFunction() {
			return true
		}
		holder = step.Next
	}
	return false
}

func (w *walker) step(holder, key Type) (step Step) {
	for _, t := range holder.Tables() {
		found := w.getRaw(holder, t, key)
		if step.Found = Join(step.Found, found); found.Has(Nil) {
			step.Meta = Join(step.Meta, w.readField(holder, t, MetaKey))
		}
	}
	for _, meta := range step.Meta.Tables() {
		step.Next = Join(step.Next, w.getField(meta, "__index"))
	}
	return Step{Found: w.hold(step.Found), Meta: w.hold(step.Meta), Next: w.hold(step.Next)}
}

func (w *walker) getField(t *Table, name string) Type { return w.getRaw(t.self, t, text(name)) }

// getRaw reads a key from a table that is one of holder's.
func (w *walker) getRaw(holder Type, t *Table, key Type) Type {
	w.spend(1)
	if key.Is(Nil) {
		return Of(Nil)
	}
	// Asking a record for a number does not make it a list.
	if t.users.add(w.inst); !t.hasNumbers && t.items == nil && t.PartFor(key) == ItemPart {
		return Of(Nil)
	}
	cell, part := w.place(t, key)
	switch part {
	case NoPart:
		return Type{}
	case FieldPart:
		k, _ := KeyOf(key)
		return w.readField(holder, t, k)
	case ItemPart:
		if w.hasItem(holder, t, key) {
			return w.peek(cell)
		}
	}
	return Join(w.peek(cell), Of(Nil))
}

// place returns the cell for a key of t, making t a list or a map if need be.
func (w *walker) place(t *Table, key Type) (*Cell, Part) {
	t.users.add(w.inst)
	if key.Boxed() && key.Has(Object) {
		w.makeGeneral(t)
	}
	part := t.PartFor(key)
	switch part {
	case FieldPart:
		k, _ := KeyOf(key)
		return t.field(k), part
	case ItemPart:
		w.makeList(t)
		return t.items, part
	case EntryPart:
		w.makeMap(t)
		for _, table := range key.Tables() {
			table.isKey, table.changed, table.compared = true, true, true
		}
		if keys := t.entryKeys.written; key.IsTable() && keys.refCount() == 0 && !keys.Has(Object) {
			w.wake(&t.users)
		}
		w.store(t.entryKeys, key.Without(Nil).Variable())
		return t.entries, part
	}
	key.origin = w.origin("has keys of several types")
	w.escapeTable(t, key.origin)
	return nil, part
}

func (w *walker) setRaw(t *Table, key, value Type) *Cell {
	w.spend(1)
	if key.Never() || key.Is(Nil) {
		w.box(t.self, value)
		return nil
	}
	cell, part := w.place(t, key)
	if part == NoPart {
		return nil
	}
	if key.Has(Number) && !t.general {
		w.raise(t, &t.hasNumbers)
	} else {
		w.raise(t, &t.hasNames)
	}
	if part == ItemPart {
		w.store(t.itemKeys, Of(key.Kinds&Number|w.oracle.whole))
	}
	if part != FieldPart {
		value = value.Without(Nil)
	}
	if part != FieldPart || !t.Once {
		value = value.Variable()
	}
	if part == FieldPart {
		name(value, cell.Name)
	} else {
		name(value, singular(cell.Name))
	}
	t.isClass, t.signature = t.isClass || len(value.Functions()) > 0, 0
	w.store(cell, value)
	return cell
}

func (w *walker) setIndex(node *parse.Index, object, key, value Type) {
	library := object.Builtin()
	name, isName := key.Text()
	switch {
	case object.Never() || key.Never():
		return
	case object.IsTable():
		w.setTyped(node, object, key, value)
	case library != nil && library.IsLibrary && isName:
		w.setMember(library, name, value)
	case library != nil || object.Boxed():
		w.escape(object)
		w.lend(key)
		if value = w.lend(value); isName {
			w.noteDynamicStore(node, name, value)
		}
		w.callsDynamic(object)
	default:
		w.box(object, key, value)
	}
	w.narrow(node.Object, withoutNil)
}

func (w *walker) setTyped(node *parse.Index, object, key, value Type) {
	handled := w.handleNewIndex(node, object, key, value)
	k, isConstant := KeyOf(key)
	var certain *Cell
	if isConstant && w.storesItself(node) {
		for _, t := range object.Tables() {
			if !slices.Contains(t.selfKeys, k) {
				t.selfKeys = append(t.selfKeys, k)
				w.wake(&t.users)
			}
		}
		if !slices.ContainsFunc(object.Tables(), func(t *Table) bool { return !t.isField(k) }) {
			value = value.withoutAge()
		}
	}
	for _, t := range object.Tables() {
		if isConstant && t.isField(k) && !handled && w.initialises(node, object) {
			w.initialise(node, t, k)
		} else {
			w.change(t)
		}
		if t.weak {
			w.escape(t.self)
		}
		w.noteStore(node, object, t, key, value)
		if cell := w.setRaw(t, key, value); isConstant && t.isField(k) && t.Once && len(object.Tables()) == 1 && !handled {
			certain = cell
		}
	}
	if w.defineAt(node, certain); isConstant && !handled {
		w.narrow(node.Object, func(t Type) Type { return t.given(k) })
	}
}

// storesItself reports whether the statement at hand is like t.self = t.
func (w *walker) storesItself(target *parse.Index) bool {
	s, ok := w.at.(*parse.Assign)
	if !ok || len(s.Targets) != 1 || s.Targets[0] != target {
		return false
	}
	object, isName := target.Object.(*parse.Name)
	value, isSame := s.Values[0].(*parse.Name)
	return isName && isSame && object.Var != nil && object.Var == value.Var
}

// change notes that the instance writes to a table which something else may see.
func (w *walker) change(t *Table) {
	t.changed, t.written, w.inst.changes = true, true, append(w.inst.changes, t)
}

// defineAt notes that node writes cell and no other, or takes that back if it no longer does.
func (w *walker) defineAt(node parse.Node, cell *Cell) {
	if !w.definite {
		return
	}
	if before := w.inst.defined[node]; before != nil && before != cell && before.definedAt == w.loadTime {
		before.definedAt = never
		w.wake(&before.readers)
	}
	if put(&w.inst.defined, node, cell); cell != nil {
		w.define(cell)
	}
}

// items returns the values under the number keys of typed tables, which become lists.
func (w *walker) items(tables Type) (items Type) {
	for _, t := range tables.Tables() {
		w.makeList(t)
		cell, _ := w.place(t, Of(w.oracle.whole))
		items = Join(items, w.peek(cell))
	}
	return w.hold(items)
}

// hasPlainLength reports whether no metatable affects the length of the tables.
func (w *walker) hasPlainLength(tables Type) bool {
	return !slices.ContainsFunc(w.metatables(tables).Tables(), func(meta *Table) bool { return !w.peekField(meta, "__len").Never() })
}

// isPlainList reports whether no metatable affects the length or the number keys of the tables.
func (w *walker) isPlainList(tables Type) bool {
	return w.inheritsNoItems(tables, "__len", "__newindex")
}

// inheritsNoItems reports whether __index can give the tables no number key, and no metatable on the way has one of some events.
func (w *walker) inheritsNoItems(tables Type, events ...string) bool {
	for range mostSteps {
		var next Type
		for _, meta := range w.metatables(tables).Tables() {
			if slices.ContainsFunc(events, func(event string) bool { return !w.peekField(meta, event).Never() }) {
				return false
			}
			next = Join(next, w.peekField(meta, "__index"))
		}
		if tables = next; tables.Never() || !tables.IsTable() {
			return tables.Never()
		}
		for _, t := range tables.Tables() {
			if t.users.add(w.inst); t.hasNumbers {
				return false
			}
		}
	}
	return false
}

// metatables returns what the metatable of any of the tables is at any time, nil aside.
func (w *walker) metatables(tables Type) (metas Type) {
	for _, t := range tables.Tables() {
		t.users.add(w.inst)
		metas = Join(metas, w.peek(t.field(MetaKey)))
	}
	return metas.Without(Nil)
}

// peekField returns what t may hold under a name at any time, nil aside.
func (w *walker) peekField(t *Table, name string) Type {
	cell, _ := w.place(t, text(name))
	return w.peek(cell).Without(Nil)
}

// metamethod returns the metamethod of typed tables, with nil if one may lack it.
func (w *walker) metamethod(tables Type, event string) (method Type) {
	for _, t := range tables.Tables() {
		metas := w.readField(tables, t, MetaKey)
		method = Join(method, metas.Only(Nil))
		for _, meta := range metas.Tables() {
			method = Join(method, w.getField(meta, event))
		}
	}
	return method
}

// ItemsOf returns the values under the number keys of typed lists.
func ItemsOf(lists Type) (items Type) {
	for _, t := range lists.Tables() {
		items = Join(items, t.items.written)
	}
	return items
}
