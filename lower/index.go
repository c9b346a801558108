package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

func (b *builder) indexExpr(e *parse.Index) value {
	if row, isHoisted := b.hoisted[e]; isHoisted {
		return row
	}
	if found, ok := b.followHostPath(e); ok {
		return found
	}
	operands := b.operands(e.Object, e.Key)
	if b.inst.LendsObject(e) && !operands[0].never() {
		operands[0] = b.boxed(b.box(operands[0]))
	}
	return b.index(e, operands, b.site(endOf(e), e.Object), "Get")
}

func indexing(at core.Site) attempt {
	return func(l *lua.State, operands []rt.Value) { l.Index(operands[0], operands[1], at) }
}

// index reads operands[1] from operands[0]. A dynamic read of a constant name uses the given method.
func (b *builder) index(node parse.Node, operands []value, at core.Site, get string) value {
	if anyNever(operands...) {
		b.discardAll(operands...)
		return never
	}
	t, object, key := b.inst.TypeOf(node), operands[0], operands[1]
	name, isName := key.t.Text()
	member, isKnown := b.known(t)
	switch {
	case object.t.IsTable() && key.form == dynamic && b.KeyKinds(object.t) != 0:
		return b.lookUpIfPossible(node, b.require(operands, 1, indexing(at)), at)
	case object.t.IsTable():
		operands = b.require(operands, 1, indexing(at))
		return b.lookUp(operands, b.inst.Lookup(node), t, at)
	case isKnown && isName && !t.Never() && (object.form == text || object.t.Builtin() != nil):
		b.discard(b.require(operands, 1, indexing(at))[0].x)
		return b.named(member, name)
	case isName:
		return b.narrow(b.boxed(runtime(dynamicEffects, get, b.box(object), key.x, b.cache(), siteLit(at))), t)
	}
	if position, ok := positionOf(key); ok {
		return b.narrow(b.boxed(runtime(dynamicEffects, "Item", b.box(object), position, siteLit(at))), t)
	}
	return b.narrow(b.boxed(runtime(dynamicEffects, "Index", b.box(object), b.box(key), siteLit(at))), t)
}

// positionOf returns a key as an int64, if it certainly is a whole number.
func positionOf(key value) (ir.Expr, bool) {
	if key.form == integer && !key.optional {
		return key.x, true
	}
	n, isWhole := key.t.Whole()
	if !isWhole && key.t.IsWhole() && key.numeric() && !key.optional {
		return &ir.Convert{Type: ir.Int64, X: convertNumber(key, float)}, true
	}
	return lit(n), isWhole
}

// numberKey returns a number that may have a fraction as the key of a list.
func numberKey(key value) ir.Expr {
	if key.form == float {
		return rtCall("FloatKey", key.x)
	}
	return rtCall("NumKey", convertNumber(key, number))
}

// lookUpIfPossible reads a dynamic key from a typed table whose keys are all numbers, or all strings.
func (b *builder) lookUpIfPossible(node parse.Node, operands []value, at core.Site) value {
	object, key := b.stable(operands[0]), b.stable(operands[1])
	t, kinds := b.inst.TypeOf(node), b.KeyKinds(object.t)
	result := b.outcome(t)
	if possible := key.t.Only(kinds); !possible.Never() {
		test := map[infer.Kind]string{infer.Number: "IsNumber", infer.String: "IsString"}[kinds]
		b.when(method(key.x, test), func() {
			result.set(b.lookUp([]value{object, b.narrow(key, possible)}, b.inst.Lookup(node), t, at))
		}, nil)
	}
	return result.value()
}

// lookUp reads from a typed table and, as far as the steps go, from its __index tables.
func (b *builder) lookUp(operands []value, steps []infer.Step, t infer.Type, at core.Site) value {
	if isHandled(steps) {
		object, key := b.stable(operands[0]), b.stable(operands[1])
		result := b.outcome(t)
		result.search(object, key, steps, at)
		return b.narrow(result.value(), t)
	}
	if result, isKnown := b.known(t); isKnown {
		b.discardAll(operands...)
		return result
	}
	// A field that no __index table has is either the table's own, or nil.
	isInherited := func(step infer.Step) bool { return !step.Found.Is(infer.Nil) }
	if len(steps) == 1 || len(steps) > 1 && !slices.ContainsFunc(steps[1:], isInherited) {
		return b.narrow(certain(b.rawGet(operands[0], operands[1]), t), t)
	}
	// The key is a constant, or there would be one step.
	object, key := operands[0], operands[1]
	for len(steps) > 1 && steps[0].Found.Is(infer.Nil) && !steps[0].Meta.Has(infer.Nil) && !steps[0].Next.Has(infer.Nil) {
		object, steps = b.parent(b.metatable(object, steps[0]), steps[0]), steps[1:]
	}
	if len(steps) == 1 {
		return b.narrow(b.rawGet(object, key), t)
	}
	result := b.outcome(t)
	result.search(b.stable(object), key, steps, at)
	return result.value()
}

// certain reads an item plainly, if it is known not to be nil.
func certain(item value, t infer.Type) value {
	if read := collectionRead(item.x); read != nil && methodOf(read) != "GetNum" && item.wrapped() && item.form != unit && !t.Has(infer.Nil) {
		read.Fun.(*ir.Select).Method = "At"
		return value{read, item.withoutNil()}
	}
	return item
}

// isHandled reports whether a search may end in the call of an __index function.
func isHandled(steps []infer.Step) bool { return len(steps) > 0 && steps[len(steps)-1].Handler != nil }

func (b *builder) metatable(object value, step infer.Step) value {
	return b.narrow(b.rawField(object, infer.MetaKey), step.Meta)
}

func (b *builder) parent(metatable value, step infer.Step) value {
	name, _ := b.known(infer.Const(rt.String("__index")))
	return b.narrow(b.rawGet(metatable, name), step.Next)
}

// search assigns what the first table has, or else goes on to the next. The outcome starts as nil.
func (o outcome) search(object, key value, steps []infer.Step, at core.Site) {
	step := steps[0]
	found := o.narrow(o.rawGet(object, key), step.Found)
	if len(steps) == 1 && step.Handler == nil {
		o.set(found)
		return
	}
	o.ifPresent(found, o.set, func() {
		o.ifPresent(o.metatable(object, step), func(metatable value) {
			o.ifPresent(o.parent(metatable, step), func(parent value) {
				if step.Handler != nil {
					o.set(o.perform(step.Handler, parent, values{fixed: []value{object, key}}, 1, at).fixed[0])
				} else {
					o.search(o.stable(parent), key, steps[1:], at)
				}
			}, nil)
		}, nil)
	})
}

func (b *builder) ifPresent(v value, then func(value), otherwise func()) {
	if v.t.Has(infer.Nil) {
		v = b.stable(v)
	}
	cond := b.isPresent(v)
	b.when(cond, func() { then(b.unwrap(v)) }, otherwise)
}

// staticAddress returns the address of a table of which there is only one.
func (b *builder) staticAddress(t *infer.Table) ir.Expr {
	return &ir.Unary{Op: "&", X: b.staticTable(t)}
}

func (b *builder) staticTable(t *infer.Table) *ir.Var {
	hint := t.Name
	if hint == "" {
		hint = "table"
	}
	v, _ := b.scriptField(t, hint, b.groupLayout(t.Group).goType)
	return v
}

// layoutOf returns the layout of a typed table that is not nil.
func (b *builder) layoutOf(object value) *layout {
	if object.layout != nil {
		return object.layout
	}
	return b.groupLayout(object.t.Group())
}

func (b *builder) baseOf(object value) ir.Expr {
	if static := object.t.StaticTable(); static != nil && object.form == unit {
		return b.staticAddress(static)
	}
	return object.x
}

// rawField returns a field of a typed table, as it is stored.
func (b *builder) rawField(object value, k infer.Key) value {
	l := b.layoutOf(object)
	stored := value{rep: l.reps[k]}
	if f := l.fields[k]; f != nil {
		stored.x = &ir.Select{X: b.baseOf(object), Field: f, Shared: object.form != record}
	} else {
		b.discard(object.x)
	}
	return stored
}

// collectionOf returns the rt.Array or the rt.Map of a typed table, to call a method on.
func (b *builder) collectionOf(object value, part infer.Part) (ir.Expr, *collection) {
	c := b.layoutOf(object).items
	if part == infer.EntryPart {
		c = b.layoutOf(object).entries
	}
	if c.field == nil {
		return b.baseOf(object), c
	}
	return &ir.Unary{Op: "&", X: field(b.baseOf(object), c.field)}, c
}

// rawGet reads from a typed table, without asking its metatable.
func (b *builder) rawGet(object, key value) value {
	part := object.t.Tables()[0].PartFor(key.t)
	switch {
	case part == infer.FieldPart:
		k, _ := infer.KeyOf(key.t)
		return b.rawField(object, k)
	case part == infer.NoPart || part == infer.ItemPart && b.layoutOf(object).items == nil:
		b.discardAll(object, key)
		return b.nilValue()
	case key.optional:
		object = b.stable(object)
		_, c := b.collectionOf(object, part)
		result := b.outcome(c.element.orNil().t)
		b.ifPresent(key, func(key value) { result.set(b.rawGet(object, key)) }, nil)
		return result.value()
	}
	x, c := b.collectionOf(object, part)
	if c.element.never() {
		b.discardAll(object, key)
		return b.nilValue()
	}
	r, get := c.element.orNil(), "At"
	if r.wrapped() {
		get = "Get"
	}
	if part == infer.EntryPart {
		return value{with(ir.Reads, method(x, get, b.convert(key, c.key))), r}
	}
	if position, ok := positionOf(key); ok {
		return value{with(ir.Reads, onList(object, method(x, get, position))), r}
	}
	return value{b.fromOpt(with(ir.Reads, onList(object, method(x, "GetNum", numberKey(key)))), r), r}
}

// store is setIndex for an assignment, which may call __newindex.
func (b *builder) store(target *parse.Index, operands []value, at core.Site) {
	handler := b.inst.Call(infer.StoreHandler(target))
	if handler == nil || anyNever(operands...) || !operands[0].t.IsTable() {
		b.setIndex(operands, at)
		return
	}
	b.flush(operands)
	operands = b.require(operands, 1, indexing(at))
	for i := range operands {
		operands[i] = b.stable(operands[i])
	}
	isRaw := b.isPresent(b.rawGet(operands[0], operands[1]))
	if meta := b.rawField(operands[0], infer.MetaKey); meta.t.Has(infer.Nil) {
		isRaw = b.let("raw", ir.Bool, isRaw)
		b.when(ir.Not(b.isPresent(meta)), func() { b.assign(isRaw, lit(true)) }, nil)
	}
	b.when(isRaw, func() { b.rawSet(operands, at) }, func() {
		b.discardAll(b.perform(handler, never, values{fixed: operands}, 0, at).fixed...)
	})
}

// setIndex stores operands[2] under the key operands[1] in operands[0].
func (b *builder) setIndex(operands []value, at core.Site) {
	if anyNever(operands...) {
		b.discardAll(operands...)
		return
	}
	object, key := operands[0], operands[1]
	if object.t.IsTable() {
		try := func(l *lua.State, operands []rt.Value) { l.SetIndex(operands[0], operands[1], operands[2], at) }
		b.rawSet(b.require(operands, 2, try), at)
		return
	}
	table, stored := b.box(object), b.box(operands[2])
	if _, isName := key.t.Text(); isName {
		b.do(runtime(dynamicEffects, "Set", table, key.x, stored, b.cache(), siteLit(at)))
	} else if position, ok := positionOf(key); ok {
		b.do(runtime(dynamicEffects, "SetItem", table, position, stored, siteLit(at)))
	} else {
		b.do(runtime(dynamicEffects, "SetIndex", table, b.box(key), stored, siteLit(at)))
	}
}

func (b *builder) rawSet(operands []value, at core.Site) {
	object, key, v := operands[0], operands[1], operands[2]
	part := object.t.Tables()[0].PartFor(key.t)
	if part == infer.FieldPart {
		k, _ := infer.KeyOf(key.t)
		b.setField(object, k, v)
		return
	}
	x, c := b.collectionOf(object, part)
	index, isPlain := positionOf(key)
	if part == infer.EntryPart {
		if index, isPlain = b.convert(key, c.key), true; key.form == dynamic || key.form == float || key.form == number {
			index = with(ir.Fails, rtCall("ValidKey", siteLit(at), index))
		}
	}
	var store *ir.Call
	switch {
	case !isPlain && !v.t.Has(infer.Nil):
		store = with(ir.Fails, method(x, "SetNum", siteLit(at), numberKey(key), b.convertBare(v, c.element)))
	case !isPlain:
		store = with(ir.Fails, method(x, "PutNum", siteLit(at), numberKey(key), b.optionalElement(v, c)))
	case v.t.Is(infer.Nil):
		store = method(x, "Delete", index)
	case v.t.Has(infer.Nil):
		store = method(x, "Put", index, b.optionalElement(v, c))
	default:
		store = method(x, "Set", index, b.convertBare(v, c.element))
	}
	if part == infer.ItemPart {
		onList(object, store)
	}
	b.do(with(ir.Writes, store))
}

func onList(list value, access *ir.Call) *ir.Call {
	access.Fun.(*ir.Select).OnList = infer.MayBeDense(list.t)
	return access
}

func (b *builder) setField(object value, k infer.Key, v value) {
	if b.layoutOf(object).fields[k] == nil {
		b.discardAll(object, v)
		return
	}
	target := b.rawField(object, k)
	b.assign(target.x, b.convert(v, target.rep))
}

// optionalElement returns v as an rt.Opt of the elements of c.
func (b *builder) optionalElement(v value, c *collection) ir.Expr {
	r := c.element.orNil()
	switch {
	case v.t.Is(infer.Nil):
		return ir.Zero(b.types.Generic("Opt", r.bare))
	case !v.t.Has(infer.Nil):
		return b.some(b.convertBare(v, c.element), r.bare)
	case r.wrapped():
		return b.convert(v, r)
	case r.form == pointer:
		return rtCall("PointerOpt", b.convert(v, r))
	}
	param := value{&ir.Var{Hint: "v", Type: r.bare}, r}
	opt := b.types.Generic("Opt", r.bare)
	wrap := &ir.Func{Params: []*ir.Var{param.x.(*ir.Var)}, Results: []*ir.Type{opt}, Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{
		&ir.Composite{Type: opt, Fields: []*ir.Field{optValue, optPresent}, Values: []ir.Expr{param.x, b.isPresent(param)}},
	}}}}
	return &ir.Call{Fun: &ir.Closure{Func: wrap}, Args: []ir.Expr{b.convert(v, r)}}
}
