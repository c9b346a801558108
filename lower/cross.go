package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// This file converts values as they cross between the host and the script.

// outward returns v as the host sees it.
func (b *builder) outward(v value, f *face) ir.Expr {
	switch {
	case v.never() || v.t.Is(infer.Nil):
		return ir.Zero(f.goType)
	case f.kind == plainFace:
		return b.convert(v, f.rep)
	case f.kind == integralFace:
		return &ir.Convert{Type: ir.Int64, X: b.convert(v, f.rep)}
	case f.kind == pointerFace:
		return cast(b.convert(v, f.rep), f.rep.bare, f.pointerType())
	case f.kind == optionalFace:
		return b.outwardOptional(v, f)
	case v.optional:
		v = b.unwrap(v)
	}
	switch {
	case v.form == record && v.bare == f.goType && b.isAsSeen(v, f):
		return v.x
	case f.kind == structFace:
		return b.outwardStruct(b.stable(v), f)
	case f.kind == mapFace:
		entries, c := b.collectionOf(v, infer.EntryPart)
		return with(ir.Reads, rtCall("MapOf", entries, b.outwardItem(c.element, v.t.Group().Entries, f.item)))
	case b.layoutOf(v).items != nil:
		return b.outwardList(v, f)
	}
	v = b.stable(v)
	items := &ir.Composite{Type: f.goType}
	for index := 1; index <= v.t.Tables()[0].Length(); index++ {
		items.Values = append(items.Values, b.outward(b.part(v, infer.Key{Index: index}), f.item))
	}
	return items
}

// isAsSeen reports whether a record that has the host's type also has each key in the host's field.
func (b *builder) isAsSeen(v value, f *face) bool {
	return !slices.ContainsFunc(f.keys, func(k infer.Key) bool { return v.layout.fields[k] != f.fields[k] })
}

func (f *face) pointerType() *ir.Type {
	if f.unwrap != nil {
		return f.unwrap.Results[0]
	}
	return f.goType
}

// cast converts between pointers to a class and to the struct that it embeds.
func cast(x ir.Expr, from, to *ir.Type) ir.Expr {
	if from == to {
		return x
	}
	return &ir.Call{Fun: &ir.Name{Package: ir.Rt, Name: "As", Args: []*ir.Type{to.Args[0]}}, Args: []ir.Expr{x}}
}

// part returns a field of a table, with the type that it has in those tables.
func (b *builder) part(v value, k infer.Key) value {
	var t infer.Type
	for _, table := range v.t.Tables() {
		if t = infer.Join(t, table.Field(k)); table.Field(k).Never() {
			t = infer.Join(t, infer.Of(infer.Nil))
		}
	}
	stored := b.rawField(v, k)
	if stored.never() {
		return b.nilValue()
	}
	if t.Has(infer.Nil) && !stored.t.Has(infer.Nil) {
		t = t.Without(infer.Nil)
	}
	return b.narrow(stored, t)
}

func (b *builder) outwardStruct(v value, f *face) ir.Expr {
	copied := &ir.Composite{Type: f.goType}
	for _, k := range f.keys {
		if part := b.part(v, k); !part.t.Is(infer.Nil) {
			copied.Fields, copied.Values = append(copied.Fields, f.fields[k]), append(copied.Values, b.outward(part, f.parts[k]))
		}
	}
	return copied
}

func (b *builder) outwardOptional(v value, f *face) ir.Expr {
	switch {
	case v.t.Has(infer.False) && f.item.goType != ir.Bool:
		v, result := b.stable(v), b.let("result", f.goType, nil)
		b.when(b.truthy(v), func() { b.assign(result, b.some(b.outward(b.narrow(v, v.t.Truthy()), f.item), f.item.goType)) }, nil)
		return result
	case !v.t.Has(infer.Nil):
		return b.some(b.outward(v, f.item), f.item.goType)
	case f.item.kind == plainFace:
		return b.convert(v, f.item.rep.orNil())
	}
	result := b.let("result", f.goType, nil)
	b.ifPresent(v, func(v value) { b.assign(result, b.some(b.outward(v, f.item), f.item.goType)) }, nil)
	return result
}

// mapping returns a function of one value.
func (b *builder) mapping(from, to *ir.Type, convert func(ir.Expr) ir.Expr) ir.Expr {
	param := &ir.Var{Hint: "item", Type: from}
	fn := &ir.Func{Params: []*ir.Var{param}, Results: []*ir.Type{to}}
	fn.Body = b.capture(func() { b.emit(&ir.Return{Values: []ir.Expr{convert(param)}}) })
	return &ir.Closure{Func: fn}
}

// isIdentity reports whether a mapping gives its value back as it is.
func isIdentity(mapping ir.Expr) bool {
	fn := mapping.(*ir.Closure).Func
	returned, ok := fn.Body[0].(*ir.Return)
	return ok && returned.Values[0] == fn.Params[0] && fn.Params[0].Type == fn.Results[0]
}

func (b *builder) outwardItem(element rep, t infer.Type, f *face) ir.Expr {
	return b.mapping(element.bare, f.goType, func(x ir.Expr) ir.Expr {
		return b.outward(b.element(x, &collection{element: element}, t), f)
	})
}

func (b *builder) outwardList(v value, f *face) ir.Expr {
	list, c := b.collectionOf(v, infer.ItemPart)
	call := rtCall("SliceOf", list, b.outwardItem(c.element, infer.ItemsOf(v.t), f.item))
	if isIdentity(call.Args[1]) {
		call = rtCall("Items", list)
	}
	if v.t.MayHaveHoles() {
		call.Effects = ir.Fails
	}
	return with(ir.Reads, call)
}

// inward returns what the host has passed, as a value of type t.
func (b *builder) inward(x ir.Expr, f *face, t infer.Type) value {
	r := b.repOf(t)
	switch {
	case f.kind == plainFace && f.rep.form == dynamic && r.form != dynamic:
		return value{rep: r}
	case f.kind == plainFace:
		return value{b.convert(value{x, f.rep}, r), r}
	case f.kind == integralFace:
		return value{b.convert(b.of(infer.Float, &ir.Convert{Type: ir.Float64, X: x}), r), r}
	case f.kind == optionalFace:
		result, given := b.outcome(t), b.let("given", f.goType, x)
		b.when(field(given, optPresent), func() { result.set(b.inward(field(given, optValue), f.item, t.Without(infer.Nil))) }, nil)
		return result.value()
	case f.kind == pointerFace:
		if f.unwrap != nil {
			x = &ir.Call{Fun: f.unwrap, Args: []ir.Expr{x}}
		}
		return b.narrow(value{cast(x, f.pointerType(), f.rep.bare), f.rep}, t)
	}
	twin := hostedIn(t)
	r = b.repOf(twin.Type())
	switch table := (value{rep: r}); {
	case r.form == record && r.bare == f.goType && b.isAsSeen(table, f):
		return value{x, r}
	case b.layoutOf(table).items != nil && f.kind != structFace:
		return b.inwardList(x, f, twin)
	}
	return b.inwardFields(x, f, twin)
}

// hostedIn returns the table that stands for the host's among those in t.
func hostedIn(t infer.Type) *infer.Table {
	return t.Tables()[max(slices.IndexFunc(t.Tables(), (*infer.Table).IsHosted), 0)]
}

func (b *builder) inwardFields(x ir.Expr, f *face, twin *infer.Table) value {
	if f.kind == sliceFace {
		x = b.let("items", f.goType, with(ir.Fails, rtCall("AtLeast", x, count(max(twin.Length(), twin.Least())))))
	}
	var c contents
	add := func(key infer.Type, v value) {
		k, _ := b.known(key)
		c.entries = append(c.entries, entry{key: &k, value: &v})
	}
	for _, k := range twin.Keys() {
		switch t := twin.Field(k); {
		case k == infer.MetaKey || t.Without(infer.Nil).Never():
		case k.Index > 0 && f.kind != structFace:
			add(infer.Const(b.Whole(int64(k.Index))), b.inward(&ir.Index{X: x, At: k.Index - 1}, f.item, t))
		case f.fields[k] != nil:
			add(k.Type(b.Oracle), b.inward(field(x, f.fields[k]), f.parts[k], t))
		}
	}
	table := b.build(twin, c, 0)
	if meta := twin.Field(infer.MetaKey); meta.IsTable() {
		// The objects of a class may have several metatables. The class itself is the usual one.
		metas := meta.Tables()
		usual := max(slices.IndexFunc(metas, (*infer.Table).IndexesItself), 0)
		table = b.setMetatable(table, value{rep: b.repOf(metas[usual].Type())})
	}
	return table
}

func (b *builder) inwardList(x ir.Expr, f *face, twin *infer.Table) value {
	table := value{rep: b.repOf(twin.Type())}
	l := b.layoutOf(table)
	if twin.Least() > 0 {
		x = with(ir.Fails, rtCall("AtLeast", x, count(twin.Least())))
	}
	convert := b.mapping(f.item.goType, l.items.element.bare, func(x ir.Expr) ir.Expr {
		item := b.inward(x, f.item, twin.Items())
		if !l.items.element.stored() {
			return ir.Zero(l.items.element.bare)
		}
		return b.convert(item, l.items.element)
	})
	var list ir.Expr = rtCall("ListFrom", x, convert)
	if isIdentity(convert) {
		list = rtCall("ListOf", x)
	}
	if table.x = rtCall("New", list); l.items.field != nil {
		table.x = &ir.Unary{Op: "&", X: &ir.Composite{Type: l.goType, Fields: []*ir.Field{l.items.field}, Values: []ir.Expr{list}}}
	}
	return table
}

// isChanged reports whether the script may write to a list that the host has passed, or to one within it.
func isChanged(t infer.Type, f *face) bool {
	return f.kind == sliceFace && (t.Written() || isChanged(hostedIn(t).Items(), f.item))
}

// copyBack shows the host what the script has written to a list.
func (b *builder) copyBack(slice ir.Expr, list value, f *face) {
	if b.layoutOf(list).items == nil {
		for index := 1; index <= hostedIn(list.t).Length(); index++ {
			b.assign(&ir.Index{X: slice, At: index - 1}, b.outward(b.part(list, infer.Key{Index: index}), f.item))
		}
		return
	}
	items, c := b.collectionOf(list, infer.ItemPart)
	b.do(with(ir.Anything, rtCall("CopyBack", slice, items, b.outwardItem(c.element, infer.ItemsOf(list.t), f.item))))
}
