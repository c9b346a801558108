package infer

import (
	"fmt"
	"slices"
	"strings"
)

// A ShapeKind is the sort of Go type that a host sees.
type ShapeKind uint8

// The kinds of shape.
const (
	RecordShape ShapeKind = iota
	ObjectShape           // it has methods, from a class or of its own
	ListShape
	MapShape
)

// A Shape is one Go type of the API: a class, or all the records that have the same fields.
type Shape struct {
	Kind   ShapeKind
	Name   string
	Parent *Shape
	// Shared is set if it crosses as a pointer, and not as a copy.
	Shared bool
	// Tables has all that crosses as it, what the host makes included.
	Tables Type

	key      string
	class    *Table // that holds its methods
	children []*Shape
	merged   *Shape
	pool     Type // the exposed tables
	samples  Type // objects that the load has made, and that need not cross
	produced bool // the script hands some out
	copy     *offer
	literal  *Table         // the one that a host makes with &T{}
	methods  map[string]int // how many parameters each has
	// wanted has the fields of a record that only the host makes.
	wanted []wantedField
	metas  Type
	made   map[*Table]bool // the tables that are called, or asked for new, to make one
}

type wantedField struct {
	key   Key
	offer *offer
}

func (s *Shape) find() *Shape {
	for s.merged != nil {
		s = s.merged
	}
	return s
}

// Root returns the class from which s inherits, however distantly.
func (s *Shape) Root() *Shape {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

// isUsed reports whether any of the tables of s, or of a subclass, cross.
func (s *Shape) isUsed() bool {
	return len(s.Tables.Tables()) > 0 || slices.ContainsFunc(s.children, (*Shape).isUsed)
}

// known lists the tables that show what s is like. A sample may turn out to be a subclass, and no object.
func (s *Shape) known() []*Table {
	objects := slices.DeleteFunc(slices.Clone(s.samples.Tables()), func(t *Table) bool { return t.isClass })
	return Join(s.Tables, ofTables(objects)).Tables()
}

// HasSubclasses reports whether other shapes inherit from s.
func (s *Shape) HasSubclasses() bool { return len(s.children) > 0 }

func (s *Shape) descendsFrom(ancestor *Shape) bool {
	return s != nil && (s == ancestor || s.Parent.descendsFrom(ancestor))
}

// family returns the exposed tables of s and of its subclasses.
func (s *Shape) family() Type {
	all := s.pool
	for _, child := range s.children {
		all = Join(all, child.family())
	}
	return all
}

// Shape returns how a host sees the tables in t, which must have crossed.
func (t Type) Shape() *Shape {
	var common *Shape
	for _, table := range t.Tables() {
		if table.home == nil {
			continue
		}
		if home := table.home.find(); common == nil {
			common = home
		} else {
			for common.Parent != nil && !home.descendsFrom(common) {
				common = common.Parent
			}
		}
	}
	return common
}

// Exposed reports whether the host holds pointers to the tables in t.
func (t Type) Exposed() bool {
	return slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.exposed })
}

// MayHaveHoles reports whether the lists in t may be more than items from 1 to n.
func (t Type) MayHaveHoles() bool {
	return slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.scattered })
}

// Least returns how many items the host must put in a list.
func (t *Table) Least() int { return t.least }

// IsHosted reports whether the host makes a table.
func (t *Table) IsHosted() bool { return t.hosted }

// Home returns the shape as which the host holds pointers to a table, or nil.
func (t *Table) Home() *Shape {
	if !t.exposed {
		return nil
	}
	return t.home.find()
}

// Written reports whether the script may change the tables in t.
func (t Type) Written() bool {
	return slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.written })
}

// shapeOf returns the one shape of the tables in t, giving them a common one if need be.
func (a *analysis) shapeOf(t Type) (common *Shape) {
	// An empty table is of the sort of those beside it.
	for _, table := range slices.Concat(slices.DeleteFunc(slices.Clone(t.Tables()), (*Table).isBlank), t.Tables()) {
		if table.home == nil && table.isBlank() && common != nil && common.Kind != ObjectShape {
			table.home = common
		} else if table.home == nil {
			table.home = a.classify(table)
		}
		a.checkList(table)
		home := table.home.find()
		home.Tables = Join(home.Tables, table.self)
		common = a.commonShape(common, home)
	}
	return common
}

func (t *Table) isBlank() bool { return isUnsettled(t.self) && t.entries == nil }

// isNamed reports whether t has other keys than those of a list.
func (t *Table) isNamed() bool {
	return t.entries != nil || slices.ContainsFunc(t.dataKeys(), func(k Key) bool { return k.Index == 0 })
}

// checkList starts again if a table that was taken for a list has gained names, or starts too low for a slice.
func (a *analysis) checkList(t *Table) {
	h, shape := &a.host, t.home.find()
	if shape.Kind == ListShape && t.startsLow && !shape.Shared && !t.hosted {
		// A slice has no place for the key 0.
		h.later[t.site()] = ListShape
		h.add(h.shared, "later "+t.site())
	}
	if shape.Kind != ListShape || !t.isNamed() || t.escaped {
		return
	}
	if _, isKnown := h.later[t.site()]; isKnown || t.hosted {
		h.add(h.dynamic, shape.key)
	} else if h.later[t.site()], h.revised = RecordShape, true; t.entries != nil {
		h.later[t.site()] = MapShape
	}
}

// mixesSorts reports whether t has both lists and tables with names, for which there is no one Go type.
func mixesSorts(t Type) bool {
	isList := func(table *Table) bool {
		return !table.isNamed() && !table.Items().Never() && table.held(MetaKey).Never()
	}
	return slices.ContainsFunc(t.Tables(), isList) && slices.ContainsFunc(t.Tables(), (*Table).isNamed)
}

func (a *analysis) commonShape(x, y *Shape) *Shape {
	for ancestor := x; ancestor != nil; ancestor = ancestor.Parent {
		if y.descendsFrom(ancestor) {
			return ancestor
		}
	}
	switch {
	case x == nil:
		return y
	case x.Kind != ObjectShape && y.Kind != ObjectShape:
		x.Tables, x.pool, x.Kind = Join(x.Tables, y.Tables), Join(x.pool, y.pool), max(x.Kind, y.Kind)
		x.produced, y.merged = x.produced || y.produced, x
		if y.Shared {
			a.share(x)
		}
		return x
	}
	x, y = x.Root(), y.Root()
	parent := a.shape(ObjectShape, "either "+x.key+" "+y.key, x.Name+" or "+y.Name)
	a.inherit(x, parent)
	a.inherit(y, parent)
	return parent
}

func (a *analysis) inherit(child, parent *Shape) {
	child.Parent, parent.children = parent, append(parent.children, child)
	a.share(child)
	a.share(parent)
}

// share makes a shape cross as a pointer. If the host has passed copies of it already, the analysis must start again.
func (a *analysis) share(s *Shape) {
	h := &a.host
	if s.Shared {
		return
	}
	s.Shared, h.shared[s.key] = true, true
	h.revised = h.revised || slices.ContainsFunc(h.twins, func(o *offer) bool { return o.shape.find() == s })
	for _, t := range s.Tables.Tables() {
		a.expose(t)
	}
}

func (a *analysis) shape(kind ShapeKind, key, name string) *Shape {
	h := &a.host
	if h.shapes[key] == nil {
		s := &Shape{Kind: kind, Name: name, key: key, Shared: h.shared[key], methods: map[string]int{}}
		put(&h.shapes, key, s)
		h.shapeList = append(h.shapeList, s)
	}
	return h.shapes[key].find()
}

// dataKeys lists the fields of t that hold something.
func (t *Table) dataKeys() []Key {
	return slices.DeleteFunc(t.Keys(), func(k Key) bool { return k == MetaKey || t.fields[k].written.Without(Nil).Never() })
}

func (t *Table) holdsFunctions() bool {
	return slices.ContainsFunc(t.dataKeys(), func(k Key) bool { return t.fields[k].written.IsFunction() })
}

// held returns what is ever stored under a key.
func (t *Table) held(k Key) Type {
	if cell := t.fields[k]; cell != nil {
		return cell.written
	}
	return Type{}
}

// Items returns the values under the number keys of t, be they items or fields.
func (t *Table) Items() (items Type) {
	if t.items != nil {
		return t.items.written
	}
	for _, k := range t.dataKeys() {
		if k.Index > 0 {
			items = Join(items, t.Field(k).Variable())
		}
	}
	return items
}

// Length returns the number of fields of a table that is a fixed list, or else 0.
func (t *Table) Length() int {
	keys := t.dataKeys()
	for _, k := range keys {
		if t.items != nil || k.Index == 0 || k.Index > len(keys) || t.Field(k).Has(Nil) {
			return 0
		}
	}
	return len(keys)
}

func (a *analysis) classify(t *Table) *Shape {
	if s := a.classShapeOf(t); s != nil {
		return s
	}
	keys := t.dataKeys()
	later, isLater := a.host.later[t.site()]
	switch {
	case t.holdsFunctions():
		s := a.shape(ObjectShape, "object "+t.site(), t.typeName())
		a.share(s)
		return s
	case isLater:
		return a.shape(later, "later "+t.site(), t.typeName())
	case t.entries != nil:
		return a.shape(MapShape, "map "+a.itemKey(t.entryKeys.written)+" "+a.itemKey(t.entries.written), t.typeName())
	case !t.isNamed() && (t.Length() == 0 || !t.Items().Boxed()):
		return a.shape(ListShape, "list "+a.itemKey(t.Items()), "")
	}
	var fields []string
	for _, k := range keys {
		fields = append(fields, k.String()+kindKey(t.fields[k].written))
	}
	s := a.shape(RecordShape, recordKey(fields), t.typeName())
	if t.items != nil {
		a.share(s)
	}
	return s
}

func recordKey(fields []string) string {
	return "record " + strings.Join(slices.Sorted(slices.Values(fields)), " ")
}

func kindKey(t Type) string {
	if name := t.Without(Nil).TypeName(); name != "number" {
		return ":" + name
	}
	return ""
}

func (a *analysis) itemKey(items Type) string {
	const deepest = 4
	if !items.IsTable() || a.depth == deepest {
		return kindKey(items)
	}
	a.depth++
	defer func() { a.depth-- }()
	first := items.Tables()[0]
	if first.home != nil {
		return first.home.find().key
	}
	return a.classify(first).key
}

func (t *Table) site() string {
	if t.place != "" || t.Node == nil {
		return t.place
	}
	return fmt.Sprint(t.Owner.Func.Chunk.Name, ":", t.Node.Span().Start)
}
