package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A class of the API stays a Go type when dynamic code sees it. The class and its
// objects are lent: they keep their structs, and dynamic code gets a table that stands
// for each. What the program's own dynamic code stores under a name widens the fields
// of that name. Any other store is checked when it is made.
//
// Which classes the API has shows only at the end. So the analysis lends all that
// it can, and starts again without the loans that served no purpose.

// lending is what dynamic code has to do with a typed table.
type lending struct {
	lent    bool
	lentFor *Origin
	opened  map[Key]bool // the fields that it may write
}

// Lent reports whether dynamic code may see the tables of a group.
func (g *Group) Lent() bool {
	return slices.ContainsFunc(g.Tables, func(t *Table) bool { return t.lent })
}

// Writable reports whether dynamic code may store other values in a field of a lent group.
func (g *Group) Writable(k Key) bool {
	return !slices.ContainsFunc(g.Tables, func(t *Table) bool { return !t.opened[k] })
}

// lend is escape for a value that is only turned into a dynamic one, and not operated on.
func (a *analysis) lend(t Type) Type {
	if t.origin == nil && t.refCount() > 0 {
		t.origin = a.origin("is used by dynamic code")
	}
	var lent, others []*Table
	for _, table := range t.Tables() {
		if a.canLend(table) {
			lent = append(lent, table)
		} else {
			others = append(others, table)
		}
	}
	if len(lent) == 0 {
		return a.escape(t)
	}
	a.publish(t)
	for _, table := range lent {
		a.lendTable(table, t.origin)
	}
	t.refs = &refs{others, t.Functions(), t.Builtins()}
	a.escape(t)
	return Type{Kinds: t.Kinds | Object, origin: t.origin}
}

func (a *analysis) lendTable(t *Table, why *Origin) {
	if !t.lent {
		t.lent, t.lentFor, t.changed, t.compared = true, why, true, t.compared || !t.isLoneClass()
		a.host.loans = append(a.host.loans, t)
		a.wake(&t.users)
	}
}

func (t *Table) isLoneClass() bool { return t.Once && t.isClass }

// canLend reports whether t is a class, or an object of one, that has nothing but named fields.
func (a *analysis) canLend(t *Table) bool {
	isLibrary := a.Library && !a.Boxed && len(a.Callbacks) == 0 && !a.host.lendsNothing
	if !isLibrary || !t.hasOnlyNames() {
		return false
	}
	if t.isLoneClass() {
		return !a.host.unlent[t.site()]
	}
	// What dynamic code has a constructor make for it is better off as a real table.
	if t.home == nil && !t.lent && t.Owner != nil && t.Owner.takesOnlyDynamic() {
		return false
	}
	metas := t.held(MetaKey).Tables()
	return len(metas) > 0 && !slices.ContainsFunc(metas, func(meta *Table) bool { return !meta.isLoneClass() || !a.canLend(meta) })
}

func (t *Table) hasOnlyNames() bool {
	return t.items == nil && t.entries == nil && !t.weak && !t.hasNumbers
}

func (i *Instance) takesOnlyDynamic() bool {
	return (i.Rest || len(i.Params) > 0) && !slices.ContainsFunc(i.Params, func(p *Cell) bool { return !p.written.Has(Object) })
}

// lendForLookUp returns the type of the object of an index. A table of functions that is searched by
// a computed name is read as a dynamic one, as a map could not keep a type for each.
func (w *walker) lendForLookUp(e *parse.Index, object, key Type) Type {
	_, isConstant := key.Constant()
	isFixed := func(t *Table) bool { return !t.isLoneClass() || !w.canLend(t) }
	lends := !isConstant && key.Has(String) && object.IsTable() && !slices.ContainsFunc(object.Tables(), isFixed)
	if !lends {
		delete(w.inst.lentFor, e)
		return object
	}
	put(&w.inst.lentFor, e, true)
	return w.lend(object)
}

// LendsObject reports whether an index reads its typed table as a dynamic one.
func (i *Instance) LendsObject(e *parse.Index) bool { return i.lentFor[e] }

// noteDynamicStore records that a value is stored under a name in a table that may be a lent one. Two sorts are left to be checked,
// or no method could keep a field plain: the result of arithmetic, and what a function stores when dynamic code calls it.
func (w *walker) noteDynamicStore(target *parse.Index, name string, value Type) {
	isChecked := w.inst.takesOnlyDynamic() || storesArithmetic(w.at, target)
	stores := &w.host.dynamicStores
	if value.Boxed() && isChecked {
		stores = &w.host.checkedStores
	}
	put(stores, name, Join((*stores)[name], value.Variable()))
}

func storesArithmetic(stmt parse.Node, target *parse.Index) bool {
	assign, isAssign := stmt.(*parse.Assign)
	if !isAssign {
		_, isCompound := stmt.(*parse.CompoundAssign)
		return isCompound
	}
	i := slices.Index(assign.Targets, parse.Expr(target))
	if i < 0 || i >= len(assign.Values) {
		return false
	}
	binary, isBinary := parse.Unparen(assign.Values[i]).(*parse.Binary)
	return isBinary && isArithmetic(binary.Op)
}

// openLoans lets dynamic code read and write the lent tables, and those that share a struct with one.
func (a *analysis) openLoans() {
	for i := 0; i < len(a.host.loans) && !a.host.revised; i++ {
		t := a.host.loans[i]
		if t.escaped {
			continue
		}
		if t.Group == nil || t.Group.Fields == nil {
			a.enqueue(a.root()) // it has yet to be described
			continue
		}
		for _, member := range t.Group.Tables {
			if !member.hasOnlyNames() {
				a.refuseLoan(t)
			} else if !member.lent {
				a.lendTable(member, t.lentFor)
				a.enqueue(a.root())
			}
		}
		for _, k := range t.Group.Keys {
			a.openLentField(t, k)
		}
	}
}

func (a *analysis) openLentField(t *Table, k Key) {
	cell := t.field(k)
	// A class may be lent before it has all of its methods.
	if !cell.sawInitial && cell.definedAt != always && (t.Once || !slices.Contains(t.certain, k)) {
		cell.sawInitial = true
		a.enqueue(a.root())
	}
	held := cell.written
	held.origin = t.lentFor
	loans := len(a.host.loans)
	if a.lend(held); len(a.host.loans) > loans {
		a.enqueue(a.root())
	}
	if stored, isWritable := a.storedByDynamicCode(t, k); isWritable {
		put(&t.opened, k, true)
		a.store(cell, stored)
	}
}

// storedByDynamicCode returns what dynamic code may put in a field of a lent table, and whether it may change that at all.
func (a *analysis) storedByDynamicCode(t *Table, k Key) (Type, bool) {
	all := t.Group.Fields[k]
	stored, checked := a.host.dynamicStores[k.Name], a.host.checkedStores[k.Name]
	isScalar := all.Without(Nil).Is(^Object) && !all.Boxed()
	isUnwritten := stored.Never() && checked.Never()
	holdsTyped := !isScalar && !all.Is(Nil) && !all.Boxed() // a method, or a table of the class's
	switch {
	case k == MetaKey, t.isLoneClass() && (isUnwritten || holdsTyped):
		return Type{}, false
	case isScalar:
	case isUnwritten && !all.Boxed():
		return Type{}, false
	default:
		stored = Join(stored, checked)
	}
	if stored = Join(stored, all.Only(^Object)); stored.Boxed() || all.Boxed() || all.refCount() > 0 && !stored.Is(Nil) {
		stored = a.dynamic("may be set by dynamic code", Type{origin: t.lentFor})
	}
	if stored.Has(Number) {
		stored.Kinds |= a.oracle.AnyNumber().Kinds
	}
	return Type{Kinds: stored.Kinds.widened(), origin: stored.origin}, true
}

// refuseLoan has the analysis start again without lending a class, or the classes of an object.
func (a *analysis) refuseLoan(t *Table) {
	h := &a.host
	classes := []*Table{t}
	if !t.isLoneClass() {
		classes = t.held(MetaKey).Tables()
	}
	for _, class := range classes {
		h.add(h.unlent, class.site())
	}
	if !h.revised {
		h.lendsNothing, h.revised = true, true
	}
}

// reviewLoans takes back the loans that keep no class of the API typed.
func (a *analysis) reviewLoans() {
	needed := map[*Table]bool{}
	var need func(t Type)
	need = func(t Type) {
		for _, table := range t.Tables() {
			if !needed[table] {
				needed[table] = true
				for _, cell := range table.cells() {
					need(cell.written)
				}
			}
		}
	}
	for _, shape := range a.host.shapeList {
		if shape.Kind == ObjectShape && !a.host.dynamic[shape.key] {
			need(shape.Tables)
		}
	}
	for _, namespace := range a.host.classes {
		need(namespace.self)
	}
	for _, t := range a.host.loans {
		if t.isLoneClass() && !t.escaped && !needed[t] {
			a.refuseLoan(t)
		}
	}
}
