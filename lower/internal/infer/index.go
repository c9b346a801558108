package infer

import "github.com/gimbal-lua/gimbal/parse"

// mostSteps bounds a chain of __index tables. A longer one is probably a cycle.
const mostSteps = 12

// A Step is one table in the search for a field.
type Step struct {
	Found Type // what the table itself has under the key
	// If that may be nil, Meta is the table's metatable, and Next its __index.
	Meta, Next Type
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
	case object.IsTable():
		return w.lookUp(node, object, key)
	case library != nil && library.IsLibrary && isName:
		return w.member(library, name)
	case object.Without(Nil).Is(String) && isName:
		return w.member(w.builtin("string"), name)
	case library != nil || object.Boxed() || object.Has(String):
		w.escape(object)
		w.escape(key)
		w.callsDynamic(object)
		return w.dynamic("is read from a dynamic table", object)
	}
	w.box(object, key)
	return Type{}
}

// lookUp reads a key from typed tables, and from their __index tables.
func (w *walker) lookUp(node parse.Node, object, key Type) (result Type) {
	var steps []Step
	for tables := object.Tables(); len(tables) > 0; tables = steps[len(steps)-1].Next.Tables() {
		step := w.step(tables, key)
		_, isConstant := KeyOf(key)
		inherits := !step.Next.Without(Nil).Never()
		if len(steps) == mostSteps || inherits && (!step.Next.IsTable() || !isConstant && !w.isPlainList(ofTables(tables))) ||
			inherits && !isConstant && !key.Without(Nil).Is(Number) {
			w.escape(object)
			return Type{}
		}
		result = Join(result, step.Found.Without(Nil))
		if step.Meta.Has(Nil) || step.Next.Has(Nil) {
			result = Join(result, Of(Nil))
		}
		if !isConstant && inherits {
			result, step.Meta, step.Next = Join(result, Of(Nil)), Of(Nil), Type{}
		}
		steps = append(steps, step)
	}
	if node != nil {
		w.inst.lookups[node] = steps
	}
	return result
}

func (w *walker) step(tables []*Table, key Type) (step Step) {
	for _, t := range tables {
		found := w.getRaw(t, key)
		if step.Found = Join(step.Found, found); found.Has(Nil) {
			step.Meta = Join(step.Meta, w.read(t.field(MetaKey)))
		}
	}
	for _, meta := range step.Meta.Tables() {
		step.Next = Join(step.Next, w.getField(meta, "__index"))
	}
	return Step{w.hold(step.Found), w.hold(step.Meta), w.hold(step.Next)}
}

func (w *walker) getField(t *Table, name string) Type { return w.getRaw(t, text(name)) }

func (w *walker) getRaw(t *Table, key Type) Type {
	w.spend(1)
	if key.Is(Nil) {
		return Of(Nil)
	}
	cell, part := w.place(t, key)
	switch part {
	case NoPart:
		return Type{}
	case FieldPart:
		return w.read(cell)
	}
	return Join(w.peek(cell), Of(Nil))
}

// place returns the cell for a key of t, making t a list or a map if need be.
func (w *walker) place(t *Table, key Type) (*Cell, Part) {
	t.users.add(w.inst)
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
			table.isKey, table.changed = true, true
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
	if key.Has(Number) {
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
	name(value, cell.Name)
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
		w.overwrite(library, name)
		w.escape(value)
	case library != nil || object.Boxed():
		w.escape(object)
		w.escape(key)
		w.escape(value)
		w.callsDynamic(object)
	default:
		w.box(object, key, value)
	}
	w.narrow(node.Object, withoutNil)
}

func (w *walker) setTyped(node *parse.Index, object, key, value Type) {
	k, isConstant := KeyOf(key)
	var certain *Cell
	for _, t := range object.Tables() {
		if isConstant && w.survey.initialises[node] && t.isField(k) {
			t.field(k).definedAt = always
		} else {
			t.changed = true
		}
		if cell := w.setRaw(t, key, value); isConstant && t.isField(k) && t.Once && len(object.Tables()) == 1 {
			certain = cell
		}
	}
	w.defineAt(node, certain)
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
		cell, _ := w.place(t, Of(w.oracle.whole))
		items = Join(items, w.peek(cell))
	}
	return w.hold(items)
}

// isPlainList reports whether no metatable affects the length or the number keys of the tables.
func (w *walker) isPlainList(tables Type) bool {
	for range mostSteps {
		var next Type
		for _, meta := range w.metatables(tables).Tables() {
			if !w.peekField(meta, "__len").Never() {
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
		t.users.add(w.inst)
		metas := w.read(t.field(MetaKey))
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
