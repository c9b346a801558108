package flow

import (
	"encoding/binary"
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	longestScan      = 24 // an object with more fields gets a map
	deepestInherit   = 6
	deepestChoice    = 3
	largestDataTable = 2048 // bytes
	mostSources      = 16
)

// An object holds the fields of any value that is indexed, or a function's closure.
type object struct {
	cells   []*cell
	byName  map[string]*cell
	entries []Entry
	items   []*Value // stored under computed keys
	meta    *Value
	// A class has the tables that inherit from it, and one stand-in for the self of its methods.
	instances []*Value
	self      *Value
	class     *Value // for that stand-in

	closure *closure
}

func (o *object) find(key string) *cell {
	if o == nil {
		return nil
	}
	if o.byName != nil {
		return o.byName[key]
	}
	for _, c := range o.cells {
		if c.name == key {
			return c
		}
	}
	return nil
}

func (b *builder) objectOf(v *Value) *object {
	if v.object == nil {
		v.object = b.objects.New()
	}
	return v.object
}

func (b *builder) fieldCell(table *Value, key string) *cell {
	o := b.objectOf(table)
	if c := o.find(key); c != nil {
		return c
	}
	c := b.newCell(key, table)
	o.cells = b.cellLists.Append(o.cells, c)
	if o.byName != nil {
		o.byName[key] = c
	} else if len(o.cells) > longestScan {
		o.byName = make(map[string]*cell, 2*longestScan)
		for _, c := range o.cells {
			o.byName[c.name] = c
		}
	}
	return c
}

// computedCell returns the cell of table[key], which equal keys share.
func (b *builder) computedCell(table, key *Value) *cell {
	c := b.fieldCell(table, string(binary.LittleEndian.AppendUint64(make([]byte, 1, 9), key.hash))) // after a NUL, as no name is
	c.key = key
	return c
}

func constantKey(key *Value) (string, bool) {
	if key.isConst {
		return numberKey(key.num), true
	}
	return key.Name, key.Op == String
}

// present strips the nil from "a value or nil", for a use that nil would not survive.
func present(v *Value) *Value {
	for v.Op == Select {
		switch {
		case v.Args[1].Op == Nil:
			v = v.Args[2]
		case v.Args[2].Op == Nil:
			v = v.Args[1]
		default:
			return v
		}
	}
	return v
}

func (b *builder) index(e *parse.Index) *Value {
	table := present(b.expr(e.Object))
	if key := literalKey(e.Key); key != "" {
		return b.field(table, key, e, 0)
	}
	key := b.expr(e.Key)
	if name, ok := constantKey(key); ok {
		return b.field(table, name, e, 0)
	}
	return b.read(b.computedCell(table, key), e)
}

func (b *builder) field(table *Value, key string, at parse.Node, depth int) *Value {
	if table.Op == Nil || table.Op == Bool {
		return b.newValue(Unknown, at)
	}
	if c := table.object.find(key); c != nil && c.last != nil {
		return b.read(c, at)
	}
	if table.Op == Select && depth < deepestChoice && table.Args[1].Op == Table && table.Args[2].Op == Table {
		return b.choose(table.Args[0], b.field(table.Args[1], key, at, depth+1), b.field(table.Args[2], key, at, depth+1), table.Node, table.Frame)
	}
	if v := b.libraryConstant(table, key, at); v != nil {
		return v
	}
	if v := b.inherited(table, key); v != nil {
		return v
	}
	key = canonicalKey(table, key)
	if c := table.object.find(key); c == nil {
		if v := constructorArgument(table, key); v != nil {
			return v
		}
	}
	return b.read(b.fieldCell(table, key), at)
}

// canonicalKey gives one name to an engine's field that has several, like y, yaw and [2].
func canonicalKey(table *Value, key string) string {
	if decl := table.Decl.Field(key); decl != nil && len(decl.Keys) > 1 && decl.Func == nil {
		return decl.Name
	}
	return key
}

// constructorArgument returns x for Vector(x, y, z).x.
func constructorArgument(table *Value, key string) *Value {
	if table.Op != Result || table.Call.Signature == nil || table.Call.Signature.Op != "construct" {
		return nil
	}
	components := table.Class().Components()
	if len(components) != len(table.Args) {
		return nil
	}
	if i := slices.IndexFunc(components, func(c *profile.Value) bool { return c.Name == key }); i >= 0 {
		return table.Args[i]
	}
	return nil
}

// inherited finds a method or a constant in the classes of table.
func (b *builder) inherited(table *Value, key string) *Value {
	for range deepestInherit {
		if table = parentOf(table); table == nil {
			break
		}
		if c := table.object.find(key); c != nil && c.value != nil {
			// A default that is not a function is often overridden where we cannot see it.
			if c.value.Op == Function || c.value.Op == Table && b.isSettled(c) {
				return c.value
			}
			break
		}
	}
	return nil
}

// parentOf returns the table in which the missing fields of v are looked up.
func parentOf(v *Value) *Value {
	switch {
	case v.object != nil && v.object.class != nil:
		return v.object.class
	case v.object != nil && v.object.meta != nil:
		if parent := v.object.meta.Field("__index"); parent != nil && parent.Op != Function {
			return parent
		}
		return nil
	}
	// An element of a list, or a table kept between ticks, has the methods of those that were put there.
	for _, source := range sourcesSoFar(v) {
		if source = present(source); source.Op == Table {
			return source
		}
	}
	return nil
}

// sourcesSoFar returns what is known by now to have been put in the place that v stands for.
func sourcesSoFar(v *Value) []*Value {
	switch {
	case v.Op == Index:
		return elementsOf(v.Args[0])
	case v.Op == Select:
		return v.Args[1:]
	case v.Op == Looped:
		return v.Args[0].Held
	}
	return v.Held
}

func elementsOf(table *Value) []*Value {
	if table.object == nil {
		return nil
	}
	if len(table.object.items) > 0 {
		return table.object.items
	}
	var elements []*Value
	for _, entry := range table.object.entries[:min(len(table.object.entries), mostSources)] {
		if isPosition(entry.Key) {
			elements = append(elements, entry.Value)
		}
	}
	return elements
}

func metamethod(v *Value, name string) *Value {
	for range deepestChoice {
		if v == nil {
			break
		}
		if o := v.object; o != nil && (o.meta != nil || o.class != nil) {
			holder := o.meta
			if holder == nil {
				holder = o.class
			}
			if f := holder.Field(name); f != nil && f.Op == Function {
				return f
			}
			break
		}
		v = parentOf(v)
	}
	return nil
}

func (b *builder) setMetatable(table, meta *Value) {
	// In a constructor run as a root, setmetatable(t, self) means the class.
	if meta.object != nil && meta.object.class != nil {
		meta = meta.object.class
	}
	b.objectOf(table).meta = meta
	if class := parentOf(table); class != nil && len(b.objectOf(class).instances) < mostSources {
		class.object.instances = append(class.object.instances, table)
	}
}

func (b *builder) store(table, key, v *Value, target *parse.Index) {
	table = present(table)
	if table.Op == Nil || table.Op == Bool {
		table = b.newValue(Unknown, target.Object)
	}
	act := b.newValue(Store, target, table, v)
	name, isConstant := literalKey(target.Key), true
	if key != nil {
		name, isConstant = constantKey(key)
	}
	if !isConstant {
		c := b.computedCell(table, key)
		if c.unknown != nil { // as in "for k, v in pairs(t) do t[k] = math.rad(v) end"
			b.forgetEntries(table, target)
		}
		b.write(c, v, target)
		b.addItem(table, v)
		return
	}
	act.Name, act.Decl = name, b.fieldDecl(table, name)
	c := b.fieldCell(table, canonicalKey(table, name))
	c.inner = c.inner || b.inFunction()
	b.write(c, v, target)
	b.bind(v, name, target)
	adopt(v, table, name, act.Decl)
}

// forgetEntries drops what is known of the numbers that a table was made with, when any of them may be replaced.
func (b *builder) forgetEntries(table *Value, at parse.Node) {
	for _, entry := range table.Entries()[:min(len(table.Entries()), longestScan)] {
		if entry.Value.Op != Table && entry.Value.Op != Function {
			b.write(b.fieldCell(table, entry.Key), b.newValue(Unknown, at), at)
		}
	}
}

func (b *builder) addItem(table, v *Value) {
	if o := b.objectOf(table); len(o.items) < mostSources && v.Op != Nil {
		o.items = b.slices.Append(o.items, v)
	}
}

func (b *builder) table(e *parse.Table) *Value {
	table := b.newValue(Table, e)
	b.objectOf(table)
	if size(e) > largestDataTable && isData(e) {
		return table
	}
	table.object.entries, table.object.cells = b.entries.Take(len(e.Fields))[:0], b.cellLists.Take(len(e.Fields))[:0]
	position := 0
	for i, field := range e.Fields {
		if field.Key != nil {
			b.keyedEntry(table, field)
			continue
		}
		values := []*Value{nil}
		if i == len(e.Fields)-1 && parse.IsMultiValued(field.Value) {
			values = b.multiple(field.Value).values
		} else {
			values[0] = b.expr(field.Value)
		}
		for _, v := range values {
			position++
			b.addEntry(table, Entry{strconv.Itoa(position), v, field.Value})
		}
	}
	return table
}

func (b *builder) keyedEntry(table *Value, field parse.Field) {
	key := literalKey(field.Key)
	if key == "" {
		key, _ = constantKey(b.expr(field.Key))
	}
	v := b.annotated(b.expr(field.Value), b.annotation(field.Value), field.Value)
	if key == "" {
		b.addItem(table, v)
		return
	}
	b.addEntry(table, Entry{key, v, field.Value})
	b.bind(v, key, field.Key)
	adopt(v, table, key, nil)
}

func (b *builder) addEntry(table *Value, entry Entry) {
	table.object.entries = append(table.object.entries, entry)
	b.use(entry.Value, table)
	b.initialise(b.fieldCell(table, entry.Key), entry.Value)
}

func elementDecl(list *Value) *profile.Value {
	if list.Decl == nil {
		return nil
	}
	return list.Decl.Elem
}
