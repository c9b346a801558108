package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// mostClosures is how deeply closures that return closures are followed.
const mostClosures = 3

func (a *analysis) takeResults(export *Export) {
	for i, result := range export.Instance.Results.Types {
		if result.IsFunction() && export.depth < mostClosures {
			a.exportClosure(export, i, result)
		} else {
			a.blamed = export.Instance
			a.handOut(result, "")
		}
	}
	a.blamed = nil
	isConstructor := export.Calls || len(export.Path) > 0 && export.Path[len(export.Path)-1] == "new"
	if shape := export.Instance.Results.At(0).Shape(); isConstructor && len(export.maker) == 1 && shape != nil && shape.class != nil {
		put(&shape.made, export.maker[0], true)
	}
}

func (a *analysis) takeArguments(fn *Function) {
	if fn.Shared != nil {
		for _, param := range fn.Shared.Params {
			a.handOut(param.written, "")
		}
	}
}

// handOut gives the host a value, from a field of some name if it has one.
func (a *analysis) handOut(t Type, field string) {
	if i := slices.IndexFunc(t.Tables(), a.spoilsClass); i >= 0 {
		a.escape(t.Tables()[i].self)
		return
	}
	if !t.IsTable() || mixesSorts(t) {
		a.escape(t)
		return
	}
	a.publish(t)
	shape := a.shapeOf(t)
	if a.host.dynamic[shape.key] || slices.ContainsFunc(t.Tables(), func(table *Table) bool { return a.host.dynamic[table.home.find().key] }) {
		a.escape(t)
		return
	}
	for _, table := range t.Tables() {
		table.home.find().produced = true
		a.checkFields(table)
	}
	a.host.handed = append(a.host.handed, t)
	for _, table := range t.Tables() {
		if shape.Shared || t.Exposed() && shape.Kind != ListShape && shape.Kind != MapShape {
			a.expose(table)
		} else {
			a.handOutParts(table, field)
		}
	}
	a.evenLengths(t, 0)
}

// spoilsClass reports whether t has a dynamic value where the other objects of its class have a number.
// It is better handed out as a dynamic value itself than allowed to change the Go type of that field.
func (a *analysis) spoilsClass(t *Table) bool {
	metas := t.held(MetaKey).Tables()
	if t.home != nil || len(metas) != 1 || classIn(metas[0]) == nil {
		return false
	}
	shape := a.host.shapes["class "+classIn(metas[0]).site()]
	return shape != nil && slices.ContainsFunc(t.dataKeys(), func(k Key) bool {
		return t.held(k).Has(Object) && slices.ContainsFunc(shape.find().Tables.Tables(), func(other *Table) bool { return other.held(k).Is(Number) })
	})
}

// evenLengths makes slices of the fixed lists that share a place in the API but not a length.
func (a *analysis) evenLengths(t Type, depth int) {
	lists := slices.DeleteFunc(slices.Clone(t.Tables()), func(table *Table) bool { return table.home == nil || table.home.find().Kind != ListShape })
	differ := slices.ContainsFunc(lists, func(list *Table) bool { return list.Length() != lists[0].Length() })
	var items Type
	for _, list := range lists {
		if items = Join(items, list.Items()); differ {
			a.makeList(list)
		}
	}
	if len(lists) > 0 && depth < mostNested {
		a.evenLengths(items, depth+1)
	}
}

// checkFields drops the form of a function that makes an object with a field of another type than its class has elsewhere.
func (a *analysis) checkFields(t *Table) {
	shape := t.home.find()
	if a.blamed == nil || shape.Kind != ObjectShape || a.blamed.Export.siblings == nil || len(*a.blamed.Export.siblings) < 2 {
		return
	}
	for _, other := range shape.known() {
		for _, k := range t.dataKeys() {
			if t.held(k).IsTable() && other.held(k).Is(Number) {
				a.host.drop(a.blamed.Export, "")
			}
		}
	}
}

// handOutParts gives the host what a table holds, as it gets a copy of that.
func (a *analysis) handOutParts(t *Table, field string) {
	shape := t.home.find()
	if a.host.visited[t] {
		if a.copying[t] {
			a.hold(t.self) // it holds itself
		}
		return
	}
	a.host.visited[t] = true
	put(&a.copying, t, true)
	defer delete(a.copying, t)
	switch shape.Kind {
	case ListShape:
		if t.hosted && !t.isWhole || t.Length() == 0 {
			a.fillIfEmpty(t, field)
		}
		a.handOut(t.Items(), "")
	case MapShape:
		if a.makeMap(t); !t.entryKeys.written.Is(String) || t.items != nil {
			a.escape(t.self)
		}
		a.handOut(t.entries.written, "")
	default:
		a.noteAbsentFields(t)
		for _, k := range t.dataKeys() {
			holdsState := shape.Kind == ObjectShape && (t.held(k).Has(Object) || isUnsettled(t.held(k)))
			if t.items != nil || t.entries != nil || !isVisible(k, t.held(k)) || holdsState {
				a.hold(t.self)
			} else {
				a.noteField(t, k)
				a.handOut(t.held(k), k.Name)
			}
		}
		keys, types := shape.Fields()
		for _, k := range keys {
			a.evenLengths(types[k], 0)
		}
	}
}

// noteField makes sure that there is room for a field's being absent, as the host reads it.
func (a *analysis) noteField(t *Table, k Key) {
	if cell := t.fields[k]; cell.definedAt == never && !slices.Contains(t.certain, k) {
		cell.sawInitial = true
	}
}

// noteAbsentFields does so for the fields that only other records of t's shape have, which would else be zero in t.
func (a *analysis) noteAbsentFields(t *Table) {
	shape := t.home.find()
	if shape.Kind != RecordShape || t.hosted {
		return
	}
	for _, other := range shape.Tables.Tables() {
		for _, k := range other.dataKeys() {
			if !other.hosted && t.held(k).Never() {
				t.field(k).sawInitial = true
			}
		}
	}
}

// fillIfEmpty makes t a list. If the script never puts anything in it, its name may say what it is for.
func (a *analysis) fillIfEmpty(t *Table, field string) {
	if a.makeList(t); t.items.written.Never() && field != "" && !t.escaped {
		if item := a.host.usage.Field(field).Item; item != nil && item.Kind != usage.Table && item.Kind != usage.Function {
			a.storeItems(t, a.scalar(item.Kind))
		}
	}
}

func (a *analysis) storeItems(t *Table, items Type) {
	a.makeList(t)
	a.raise(t, &t.hasNumbers)
	a.store(t.items, items.Without(Nil))
	a.store(t.itemKeys, Of(a.oracle.whole))
}

// hold makes the host hold pointers to the tables in t. Unless the script is a
// controller, whose helpers keep their plain vectors, that goes for their whole shape.
func (a *analysis) hold(t Type) {
	shape := a.shapeOf(t)
	if shape.Kind == ObjectShape || shape.Kind == RecordShape && len(a.Callbacks) == 0 {
		a.share(shape)
	}
	for _, table := range t.Tables() {
		a.expose(table)
	}
}

func (a *analysis) expose(t *Table) {
	if t.exposed || t.escaped {
		return
	}
	shape := t.home.find()
	t.exposed, t.changed, shape.pool = true, true, Join(shape.pool, t.self)
	a.host.open = append(a.host.open, t)
	switch shape.Kind {
	case ListShape:
		a.makeList(t)
		a.raise(t, &t.resized)
		a.raise(t, &t.shrinks)
		a.raise(t, &t.scattered)
	case MapShape:
		a.makeMap(t)
	}
	a.wake(&t.users)
	a.enqueue(a.roots[len(a.roots)-1]) // so that another round follows
}

func isClass(t Type) bool {
	return slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.Once && table.isClass })
}

// isVisible reports whether a field is exported. Functions become methods instead.
func isVisible(k Key, t Type) bool {
	return k != MetaKey && !strings.HasPrefix(k.Name, "_") && isData(t, 0)
}

func isData(t Type, depth int) bool {
	const deepest = 3
	if !t.Boxed() && (len(t.Functions()) > 0 || len(t.Builtins()) > 0) || isClass(t) {
		return false
	}
	return !slices.ContainsFunc(t.Tables(), func(table *Table) bool {
		if table.weak || table.entries != nil && !table.entryKeys.written.Without(String).Never() || table.isRegistry() {
			return true
		}
		return depth < deepest && (!isData(table.Items(), depth+1) || table.entries != nil && !isData(table.entries.written, depth+1))
	})
}

// isRegistry reports whether t holds functions that are not its own methods, as a table of handlers does.
func (t *Table) isRegistry() bool {
	return t.holdsFunctions() && !slices.ContainsFunc(t.dataKeys(), func(k Key) bool {
		return slices.ContainsFunc(t.held(k).Functions(), func(fn *Function) bool {
			return fn.Parent == t.Owner || len(fn.Node.Params) > 0 && fn.Node.Params[0].Name == "self"
		})
	})
}

// Visible reports whether the host sees a field of the tables in a group.
func (g *Group) Visible(k Key) bool {
	return isVisible(k, g.Fields[k]) && slices.ContainsFunc(g.Tables, func(t *Table) bool { return t.exposed && !t.held(k).Never() })
}

// isUnsettled reports whether t has tables that nothing has been put in, so that it does not show yet what they are for.
func isUnsettled(t Type) bool {
	return slices.ContainsFunc(t.Tables(), func(table *Table) bool {
		return len(table.dataKeys()) == 0 && table.Items().Never() && table.held(MetaKey).Never()
	})
}

func isCollection(t Type) bool {
	return isUnsettled(t) || slices.ContainsFunc(t.Tables(), func(table *Table) bool {
		return table.held(MetaKey).Never() && (table.entries != nil || !table.Items().Never())
	})
}

// exposeParts lets the host reach what an exposed table holds.
func (a *analysis) exposeParts(t *Table) {
	if t.escaped {
		return
	}
	reach := func(part Type, field string) {
		if !part.IsTable() || !a.host.isComplete && isCollection(part) {
			return
		}
		if mixesSorts(part) || a.host.dynamic[a.shapeOf(part).key] {
			a.escape(part)
			return
		}
		for _, table := range part.Tables() {
			if table.home.find().produced = true; table.home.find().Kind == ListShape {
				a.fillIfEmpty(table, field)
			}
		}
		a.hold(part)
	}
	a.noteAbsentFields(t)
	for _, k := range t.dataKeys() {
		if isVisible(k, t.held(k)) {
			a.noteField(t, k)
			reach(t.held(k), k.Name)
		}
	}
	switch t.home.find().Kind {
	case ListShape:
		reach(t.items.written, "")
	case MapShape:
		reach(t.entries.written, "")
	}
}

// openFields lets the host write to each exported field whatever its Go type can hold.
func (a *analysis) openFields() {
	for i := 0; i < len(a.host.open); i++ {
		t := a.host.open[i]
		if t.escaped || t.Group == nil {
			continue
		}
		for _, k := range t.Keys() {
			if t.Group.Visible(k) {
				a.store(t.fields[k], a.writable(t.Group.Fields[k], k.Name))
			}
		}
		switch kind := t.home.find().Kind; {
		case kind == ListShape && !t.Group.Items.Never():
			a.storeItems(t, a.writable(t.Group.Items, countName))
		case kind == MapShape && !t.Group.Entries.Never():
			a.store(t.entries, a.writable(t.Group.Entries, countName))
			a.store(t.entryKeys, Of(String))
			a.raise(t, &t.hasNames)
		}
	}
}

// countName stands for the name of an item, whose integers stay integers.
const countName = "#"

// writable returns what a host can put in a place of the script's that holds values of type t.
func (a *analysis) writable(t Type, field string) Type {
	if !t.IsTable() {
		return a.hostScalars(t, field)
	}
	a.hold(t)
	return Join(a.pointers(a.shapeOf(t)), t.Only(Nil))
}

// hostScalars returns the values of the Go type in which a host sees t.
func (a *analysis) hostScalars(t Type, field string) Type {
	kinds := t.Kinds.widened()
	switch {
	case t.Boxed():
		return a.dynamic("may be set by the host", t)
	case t.Without(Nil).Is(Int) && (field == countName || a.host.usage.IsCount(field)):
	case t.Has(Number):
		kinds = kinds&^Int | Float
	}
	return Of(kinds)
}
