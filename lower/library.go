package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// library lowers a call of a known function of the standard library.
func (b *builder) library(in invocation, want infer.Count) values {
	if in.Typed && in.Unpacks {
		return b.unpackItems(in, want)
	} else if in.Typed {
		return b.take(values{fixed: b.typedLibrary(in)}, want)
	}
	if _, isConstant := in.Results.At(0).Constant(); isConstant && in.Results.IsFixed() && in.Results.Min == 1 {
		b.discardAll(in.args.fixed...)
		folded, _ := b.known(in.Results.At(0))
		return b.take(values{fixed: []value{folded}}, want)
	}
	if in.args.rest == nil && (want != infer.Exact || in.Results.IsFixed() || in.Results.Never) {
		if results, ok := b.intrinsic(in); ok {
			if in.Results.Never {
				b.discardAll(results...)
				return noValues(want)
			}
			return b.take(values{fixed: results}, want)
		}
	}
	if in.Builtin.Name == "string.byte" && len(in.args.fixed) == 3 && in.args.rest == nil && want > 0 {
		if codes := b.bytes(in, int(want)); codes != nil {
			return values{fixed: codes}
		}
	}
	if result, ok := b.selectVararg(in, want); ok {
		return b.take(values{fixed: []value{result}}, want)
	}
	call := b.dynamicCall("Call", in)
	if isSelfContained(in.Builtin.Name) && in.args.rest == nil && !slices.ContainsFunc(in.args.fixed, b.mayRunCode) {
		call.Effects = ir.Fails | ir.Writes // it spoils the results of an earlier call
	}
	return b.dynamicResults(call, in.Results, want)
}

func (b *builder) mayRunCode(v value) bool { return !v.t.Is(^infer.Object) }

// isSelfContained reports whether a library function, given only scalars, needs nothing of the script.
func isSelfContained(name string) bool {
	library, _, _ := strings.Cut(name, ".")
	return !strings.HasPrefix(name, "math.random") &&
		slices.Contains([]string{"math", "string", "utf8", "bit", "bit32", "tostring", "tonumber", "error", "assert", "select"}, library)
}

// selectVararg lowers select on an open "...", without copying that.
func (b *builder) selectVararg(in invocation, want infer.Count) (value, bool) {
	rest, isVar := in.args.rest.(*ir.Var)
	if in.Builtin.Name != "select" || !isVar || len(in.args.fixed) != 1 {
		return never, false
	}
	if selector, _ := in.args.fixed[0].t.Text(); selector == "#" {
		return b.whole(&ir.Convert{Type: ir.Int64, X: &ir.Call{Fun: &ir.Name{Name: "len"}, Args: []ir.Expr{rest}}}), true
	}
	if want != 1 {
		return never, false
	}
	return b.boxed(runtime(ir.Fails, "Select", siteLit(in.at), b.box(in.args.fixed[0]), rest)), true
}

// trying returns the attempt to call the library function.
func (b *builder) trying(in invocation) attempt {
	return func(l *lua.State, args []rt.Value) { l.CallList(in.at, b.Standard(in.Builtin.Name), args) }
}

// typedLibrary lowers a call that inference has accepted with its typed tables and functions.
func (b *builder) typedLibrary(in invocation) []value {
	args := in.args.fixed
	switch in.Builtin.Name {
	case "type":
		b.flush(args)
		return []value{b.typeName(args[0])}
	case "require":
		b.discardAll(args...)
		return []value{{rep: b.repOf(in.Results.At(0))}}
	case "assert":
		return b.assert(in)
	case "select":
		b.flush(args)
		if in.Results.Min == 1 && args[0].form == text {
			n, _ := b.known(in.Results.At(0))
			return []value{n}
		}
		return args[len(args)-in.Results.Min:]
	case "getmetatable":
		b.flush(args)
		if shown, isKnown := b.known(in.Results.At(0)); isKnown {
			return []value{shown}
		}
		result := b.outcome(in.Results.At(0))
		if args[0].t.IsTable() {
			b.ifPresent(args[0], func(table value) { result.set(b.rawField(table, infer.MetaKey)) }, nil)
		}
		return []value{result.value()}
	case "tostring":
		b.flush(args)
		return b.perform(b.inst.Call(infer.Callback(in.node)), never, values{fixed: args[:1]}, 1, in.at).fixed
	}
	args = b.require(args, 1, b.trying(in))
	switch in.Builtin.Name {
	case "setmetatable":
		return []value{b.setMetatable(args[0], args[1])}
	case "table.getn":
		return []value{b.length(args[0])}
	case "next":
		return b.firstEntry(in, args[0])
	case "rawget":
		return []value{b.narrow(b.rawGet(args[0], args[1]), in.Results.At(0))}
	case "rawset":
		b.flush(args)
		args[0] = b.stable(args[0])
		b.rawSet(args, in.at)
		return args[:1]
	case "unpack", "table.unpack":
		tuple, items := b.stable(args[0]), make([]value, len(in.Results.Types))
		for i := range items {
			items[i] = b.narrow(b.rawField(tuple, infer.Key{Index: i + 1}), in.Results.Types[i])
		}
		return items
	}
	return b.listFunction(in, args)
}

// unpackItems lowers unpack on a typed list.
func (b *builder) unpackItems(in invocation, want infer.Count) values {
	args := b.wholeArguments(in, 1)
	for i := range args {
		args[i] = b.stable(args[i])
	}
	list, c := b.collectionOf(args[0], infer.ItemPart)
	bounds := append(allAs(integer, args[1:]), count(1), with(ir.Reads, method(list, "Len")))
	first, last := bounds[0], bounds[len(bounds)-1]
	if len(args) == 3 {
		last = bounds[1]
	}
	length := b.let("count", ir.Int64, with(ir.Fails, rtCall("Unpacked", siteLit(in.at), first, last)))
	if in.Results.IsOpen() {
		var rest ir.Expr = &ir.Call{Fun: rtName("Nils"), Args: []ir.Expr{length}}
		if !c.element.never() {
			rest = with(ir.Reads, rtCall("UnpackList", list, first, length, b.converter(c.element, b.repOf(b.Any))))
		}
		unpacked := b.take(values{rest: b.let("items", ir.Values, rest)}, want)
		for i := range unpacked.fixed {
			unpacked.fixed[i] = b.narrow(unpacked.fixed[i], in.Results.At(i))
		}
		return unpacked
	}
	items := make([]value, len(in.Results.Types))
	for i, t := range in.Results.Types {
		item := b.outcome(t)
		b.when(infix(count(i), "<", length), func() {
			item.set(b.narrow(b.rawGet(args[0], b.of(infer.Int, offsetBy(first, i))), t))
		}, nil)
		items[i] = item.value()
	}
	return b.take(values{fixed: items}, want)
}

// offsetBy returns x + n, which wraps round even if x is a constant.
func offsetBy(x ir.Expr, n int) ir.Expr {
	if named, ok := x.(*ir.Const); ok {
		x = named.Value
	}
	if constant, ok := x.(*ir.Lit); ok {
		return lit(constant.Value.(int64) + int64(n))
	}
	return infix(x, "+", count(n))
}

func (b *builder) typeName(v value) value {
	if name := v.t.TypeName(); name != "" {
		known, _ := b.known(infer.Const(rt.String(name)))
		return known
	}
	if v.form == dynamic {
		return b.of(infer.String, method(v.x, "TypeName"))
	}
	name := b.let("kind", ir.String, lit("nil"))
	b.when(b.isPresent(v), func() { b.assign(name, lit(v.t.Without(infer.Nil).TypeName())) }, nil)
	return b.of(infer.String, name)
}

func (b *builder) assert(in invocation) []value {
	args := in.args.fixed
	b.flush(args)
	if args[0].t.Has(infer.Falsy) {
		args[0] = b.stable(args[0])
		b.when(ir.Not(b.truthy(args[0])), func() {
			failing := append([]value{b.boolValue(lit(false))}, args[1:min(2, len(args))]...)
			if message, isText := failing[len(failing)-1].t.Text(); isText || len(failing) == 1 {
				samples := []rt.Value{rt.False, rt.String(message)}[:len(failing)]
				b.failIf(lit(true), b.Try(func(l *lua.State) { b.trying(in)(l, samples) }).Error())
				return
			}
			in.args = values{fixed: failing}
			b.do(b.dynamicCall("Call", in))
		}, nil)
	}
	return append([]value{b.narrow(args[0], args[0].t.Truthy())}, args[1:]...)
}

func (b *builder) setMetatable(table, metatable value) value {
	l := b.layoutOf(table)
	f := l.fields[infer.MetaKey]
	built := table.x
	if address, ok := built.(*ir.Unary); ok {
		built = address.X
	}
	switch composite, isNew := built.(*ir.Composite); {
	case f == nil && !observable([]value{metatable}):
	case f != nil && isNew && !slices.Contains(composite.Fields, f):
		composite.Fields, composite.Values = append(composite.Fields, f), append(composite.Values, b.convert(metatable, l.reps[infer.MetaKey]))
	default:
		table = b.stable(table)
		b.setField(table, infer.MetaKey, metatable)
	}
	return table
}

func (b *builder) listFunction(in invocation, args []value) []value {
	if in.Builtin.Name == "table.sort" {
		b.sort(in, args)
		return nil
	}
	if len(args) > 1 && in.Builtin.Name != "table.concat" && (len(args) == 3 || in.Builtin.Name == "table.remove") {
		args = b.withPosition(in, args)
	}
	list, c := b.collectionOf(args[0], infer.ItemPart)
	at := siteLit(in.at)
	switch name, last := in.Builtin.Name, args[len(args)-1]; {
	case name == "table.concat":
		return []value{b.of(infer.String, b.join(list, c, args[1:], in.at))}
	case name == "table.remove" && len(args) == 1:
		return []value{b.removed(with(ir.Writes, method(list, "Pop")), c, in.Results.At(0))}
	case name == "table.remove":
		return []value{b.removed(with(ir.Writes|ir.Fails, method(list, "Remove", b.dialectName(), at, last.x)), c, in.Results.At(0))}
	case len(args) == 3:
		b.do(with(ir.Writes|ir.Fails, method(list, "Insert", b.dialectName(), at, args[1].x, b.convertBare(last, c.element))))
	case last.t.Has(infer.Nil):
		b.flush(args)
		list, _ = b.collectionOf(args[0], infer.ItemPart)
		b.ifPresent(args[1], func(item value) { b.do(with(ir.Writes, method(list, "Append", b.convertBare(item, c.element)))) }, nil)
	default:
		b.do(with(ir.Writes, method(list, "Append", b.convertBare(last, c.element))))
	}
	return nil
}

// withPosition makes the second argument an integer.
func (b *builder) withPosition(in invocation, args []value) []value {
	position, ok := positionOf(args[1])
	if !ok {
		b.flush(args)
		samples := []rt.Value{lua.Empty(), rt.Float(0.5), rt.True}[:len(args)]
		fault := ""
		if err := b.Try(func(l *lua.State) { b.trying(in)(l, samples) }); err != nil && b.Dialect.HasIntegers() {
			fault = err.Error()
		}
		position = with(ir.Fails, rtCall("Position", convertNumber(args[1], number), lit(fault)))
	}
	args[1] = b.of(infer.Int, position)
	return args
}

func (b *builder) removed(call ir.Expr, c *collection, t infer.Type) value {
	if c.element.never() {
		b.discard(call)
		return b.nilValue()
	}
	return b.narrow(value{b.fromOpt(call, c.element.orNil()), c.element.orNil()}, t)
}

func (b *builder) join(list ir.Expr, c *collection, separator []value, at core.Site) ir.Expr {
	args := []ir.Expr{siteLit(at), list, lit("")}
	if len(separator) > 0 {
		args[2] = separator[0].x
	}
	if c.element.form == text {
		return with(ir.Reads|ir.Fails, rtCall("Join", args...))
	}
	item := value{&ir.Var{Hint: "item", Type: c.element.bare}, c.element}
	var spelled ir.Expr = lit("")
	if item.form == dynamic || item.numeric() {
		spelled = b.toString(item, at)
	}
	spell := &ir.Func{Params: []*ir.Var{item.x.(*ir.Var)}, Results: []*ir.Type{ir.String}, Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{spelled}}}}
	return with(ir.Reads|ir.Fails, rtCall("JoinWith", append(args, &ir.Closure{Func: spell})...))
}

func (b *builder) sort(in invocation, args []value) {
	b.flush(args)
	var less value
	if len(args) > 1 {
		less = b.stable(args[1])
	}
	list, c := b.collectionOf(args[0], infer.ItemPart)
	x, y := &ir.Var{Hint: "a", Type: c.element.bare}, &ir.Var{Hint: "b", Type: c.element.bare}
	compare := &ir.Func{Params: []*ir.Var{x, y}, Results: []*ir.Type{ir.Bool}}
	compare.Body = b.capture(func() {
		items := []value{b.element(x, c, infer.ItemsOf(args[0].t)), b.element(y, c, infer.ItemsOf(args[0].t))}
		var before ir.Expr = lit(false)
		if call := b.inst.Call(infer.Callback(in.node)); call != nil {
			before = b.truthy(b.perform(call, less, values{fixed: items}, 1, in.at).fixed[0])
		} else if items[0].form == number {
			before = method(items[0].x, "Less", items[1].x)
		} else if !items[0].never() {
			before = infix(items[0].x, "<", items[1].x)
		}
		b.emit(&ir.Return{Values: []ir.Expr{before}})
	})
	b.do(with(ir.Anything, method(list, "Sort", b.dialectName(), siteLit(in.at), &ir.Closure{Func: compare})))
}

// element returns an element of a collection, which is known to have type t.
func (b *builder) element(x ir.Expr, c *collection, t infer.Type) value {
	if !c.element.stored() {
		x = nil
	}
	return b.narrow(value{x, c.element}, t)
}
