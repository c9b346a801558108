package lower

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// An entry is a key of a constructor with its value.
type entry struct {
	key, value *value
	positional bool
}

// contents is what a constructor lists, evaluated in order.
type contents struct {
	all     []value
	entries []entry // into all
	rest    ir.Expr
	written int // the positional expressions, of which the last may have given several entries
}

func (c contents) positional() (n int) {
	for _, e := range c.entries {
		if e.positional {
			n++
		}
	}
	return n
}

func (b *builder) contents(e *parse.Table) contents {
	var exprs []parse.Expr
	for _, f := range e.Fields {
		if f.Key != nil {
			exprs = append(exprs, f.Key)
		}
		exprs = append(exprs, f.Value)
	}
	want := infer.Padded
	if len(exprs) > 0 && e.Fields[len(e.Fields)-1].Key != nil {
		want = infer.Count(len(exprs))
	}
	list := b.list(exprs, want)
	c, position := contents{all: list.fixed, rest: list.rest}, int64(0)
	for i, next := 0, 0; next < len(c.all); i, next = i+1, next+1 {
		if i < len(e.Fields) && e.Fields[i].Key != nil {
			c.entries = append(c.entries, entry{key: &c.all[next], value: &c.all[next+1]})
			next++
			continue
		}
		if position++; i < len(e.Fields) {
			c.written++
		}
		key, _ := b.known(infer.Const(b.Whole(position)))
		c.entries = append(c.entries, entry{&key, &c.all[next], true})
	}
	return c
}

func (b *builder) constructor(e *parse.Table) value {
	c := b.contents(e)
	if anyNever(c.all...) {
		b.discardAll(c.all...)
		return never
	}
	return b.build(b.inst.Table(e), c, endOf(e))
}

// build makes a table of a type or, if that is nil, a dynamic one.
func (b *builder) build(t *infer.Table, c contents, offset int) value {
	if t == nil {
		return value{b.dynamicTable(c, offset), b.repOf(infer.Of(infer.Object))}
	}
	table := value{rep: b.repOf(t.Type())}
	l := b.layoutOf(table)
	fields, items, later := sortEntries(t, c.entries)
	if len(later) > 0 || c.rest != nil || len(items) > 0 && len(fields) > 0 || slices.ContainsFunc(c.entries, func(e entry) bool { return dropped(l, t, e) }) {
		b.flush(c.all)
	}
	built := b.composite(l, fields, items)
	switch {
	case t.Static() && len(built.Values) == 0 && len(items) == 0:
	case t.Static():
		b.assign(b.staticTable(t), b.asCollection(l, built, items))
	case table.form == pointer:
		table.x = b.allocate(t, l, built, items)
	case table.form == record:
		table.x = built
	}
	if len(later) > 0 || c.rest != nil {
		table = b.snapshot(table)
	}
	if last := len(later) - 1; last >= 0 && later[last].positional && t.PartFor(later[last].key.t) == infer.ItemPart {
		b.expect(table, t, count(len(c.entries)))
	}
	for _, pair := range later {
		b.setIndex([]value{table, *pair.key, *pair.value}, b.site(offset))
	}
	if c.rest != nil {
		list, items := b.collectionOf(table, infer.ItemPart)
		unbox := b.converter(b.repOf(b.Any), items.element)
		b.do(with(ir.Reads|ir.Writes, rtCall("FillList", list, b.dialectName(), count(c.positional()), c.rest, unbox)))
	}
	b.settleBorder(table, t, c)
	return table
}

// settleBorder gives a list that may have been constructed with holes the length that the interpreter finds.
func (b *builder) settleBorder(table value, t *infer.Table, c contents) {
	n, hasHoles := 0, false
	for _, e := range c.entries {
		if e.positional && t.PartFor(e.key.t) == infer.ItemPart {
			n, hasHoles = n+1, hasHoles || e.value.t.Has(infer.Nil)
		}
	}
	if n = b.Dialect.ListRoom(c.written, n); hasHoles && n > 1 {
		items, _ := b.collectionOf(table, infer.ItemPart)
		b.do(with(ir.Writes, method(items, "Constructed", rtName(DialectName(b.Dialect)), count(n))))
	}
}

// dropped reports whether the value of an entry has effects but no field.
func dropped(l *layout, t *infer.Table, e entry) bool {
	k, _ := infer.KeyOf(e.key.t)
	return t.PartFor(e.key.t) == infer.FieldPart && l.fields[k] == nil && observable([]value{*e.value})
}

// sortEntries separates the fields of a struct, the first items of a list, and what must be stored afterwards.
func sortEntries(t *infer.Table, entries []entry) (fields, items, later []entry) {
	seen := map[infer.Key]bool{}
	var positional []entry
	for _, e := range entries {
		k, _ := infer.KeyOf(e.key.t)
		switch {
		case t.PartFor(e.key.t) == infer.FieldPart && !seen[k]:
			seen[k], fields = true, append(fields, e)
		case e.positional:
			positional = append(positional, e)
		default:
			later = append(later, e)
		}
	}
	// Positional items are stored last, so they win over a key in brackets.
	dense := 0
	for len(later) == 0 && dense < len(positional) && !positional[dense].value.t.Has(infer.Nil) &&
		t.PartFor(positional[dense].key.t) == infer.ItemPart {
		dense++
	}
	return fields, positional[:dense], append(later, positional[dense:]...)
}

func (b *builder) composite(l *layout, fields, items []entry) *ir.Composite {
	built := &ir.Composite{Type: l.goType}
	for _, e := range fields {
		if k, _ := infer.KeyOf(e.key.t); l.fields[k] != nil && !e.value.t.Is(infer.Nil) {
			built.Fields, built.Values = append(built.Fields, l.fields[k]), append(built.Values, b.convert(*e.value, l.reps[k]))
		}
	}
	if len(items) > 0 && l.items.field != nil {
		built.Fields, built.Values = append(built.Fields, l.items.field), append(built.Values, b.arrayOf(l, items))
	}
	return built
}

// asCollection returns the items themselves for a table that is nothing but a list.
func (b *builder) asCollection(l *layout, built ir.Expr, items []entry) ir.Expr {
	if len(items) > 0 && l.items.field == nil {
		return b.arrayOf(l, items)
	}
	return built
}

func (b *builder) arrayOf(l *layout, items []entry) ir.Expr {
	return &ir.Call{Fun: &ir.Name{Package: ir.Rt, Name: "ArrayOf", Args: []*ir.Type{l.items.element.bare}}, Args: b.elements(l, items)}
}

func (b *builder) elements(l *layout, items []entry) (elements []ir.Expr) {
	for _, e := range items {
		elements = append(elements, b.convertBare(*e.value, l.items.element))
	}
	return elements
}

// allocate returns the pointer to a new table.
func (b *builder) allocate(t *infer.Table, l *layout, built *ir.Composite, items []entry) ir.Expr {
	if l.items != nil && l.items.field == nil {
		if list := b.newList(t, l.items, b.elements(l, items)); list != nil {
			return list
		} else if len(items) > 0 {
			return rtCall("New", b.arrayOf(l, items))
		}
	}
	return &ir.Unary{Op: "&", X: built}
}

// mostRecordKeys is what rt.State.Record takes.
const mostRecordKeys = 200

func (b *builder) dynamicTable(c contents, offset int) ir.Expr {
	var names []string
	var named, keyed, positional []entry
	for _, e := range c.entries {
		name, isName := e.key.t.Text()
		switch {
		case e.positional:
			positional = append(positional, e)
		case isName && len(keyed) == 0 && len(names) < mostRecordKeys && name != "" && !strings.ContainsFunc(name, unicode.IsSpace) && !slices.Contains(names, name):
			names, named = append(names, name), append(named, e)
		default:
			keyed = append(keyed, e)
		}
	}
	if b.Dialect.ListRoom(c.written, len(positional)) > len(positional) && c.rest == nil {
		b.flush(c.all)
		c.rest = &ir.Composite{Type: ir.Values, Values: b.boxEntries(positional[c.written-1:])}
		positional = positional[:c.written-1]
	}
	hasList := len(positional) > 0 || c.rest != nil
	if len(keyed) > 0 || hasList && len(named) > 0 {
		b.flush(c.all)
	}
	var table ir.Expr = rtCall("Empty")
	switch {
	case len(named) > 0:
		table = method(&ir.Runtime{}, "Record", append([]ir.Expr{b.cache(), lit(strings.Join(names, " "))}, b.boxEntries(named)...)...)
	case len(keyed) == 0 && len(positional) > 0 && c.rest == nil:
		return method(&ir.Runtime{}, "List", b.boxEntries(positional)...)
	}
	if len(keyed) > 0 {
		table = b.let(ir.Unnamed, ir.Value, table)
	}
	for _, pair := range keyed {
		b.setIndex([]value{b.boxed(table), *pair.key, *pair.value}, b.site(offset))
	}
	if !hasList {
		return table
	}
	list := values{rest: c.rest}
	return runtime(ir.Reads, "SetList", append([]ir.Expr{table, list.restOrNil()}, b.boxEntries(positional)...)...)
}

func (b *builder) boxEntries(entries []entry) []ir.Expr {
	boxed := make([]ir.Expr, len(entries))
	for i, e := range entries {
		boxed[i] = b.box(*e.value)
	}
	return boxed
}
