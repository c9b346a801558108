package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Export is a Go function for a Lua one that a host may call.
type Export struct {
	Name  string // of the global, or of the field of the module
	File  *parse.File
	Node  *parse.Function // nil for a callback that is not defined at the top level
	Func  *ir.Func
	Fails bool // its last result is an error
}

func (lw *lowerer) exports() (exports []Export) {
	for _, export := range lw.Exports {
		if export.Instance != nil {
			lw.declared(export.Instance)
		}
	}
	lw.program.PropagateNeeds()
	for _, export := range lw.Exports {
		var fn *ir.Func
		if export.Instance == nil {
			fn = lw.dynamicExport(export)
		} else {
			fn = lw.typedExport(export)
		}
		fn.Hint, fn.Exported = export.Name, true
		if export.Node != nil {
			b := lw.newBuilder(lw.Main[lw.Entry], signature{})
			fn.Doc, fn.From = b.docOf(export.Node), b.place(export.Node.Span().Start)
			lw.order[fn] = position{lw.chunkOrder[lw.Entry], export.Node.Span().End - 1}
		}
		exports = append(exports, Export{export.Name, lw.Entry.File, export.Node, fn, slices.Contains(fn.Results, ir.Error)})
	}
	return exports
}

// publicRep returns how a host sees a value. A number is a float unless it is always an integer.
func (lw *lowerer) publicRep(r rep) rep {
	switch {
	case r.form == record:
		r.layout = lw.publicLayout(r.layout, r.t)
		r.bare = r.layout.goType
	case r.t.StaticTable() != nil:
		r.layout = lw.groupLayout(r.t.Group())
		r.form, r.bare = pointer, lw.types.Of(ir.Pointer, r.layout.goType)
	case r.form == pointer || r.never() || r.t.IsTable():
	case r.optional || r.form == unit:
		return lw.repOf(lw.Any)
	case r.form == number:
		return lw.repOf(infer.Of(infer.Float))
	}
	return r
}

// publicLayout returns the record in which a host sees a table.
func (lw *lowerer) publicLayout(inner *layout, t infer.Type) *layout {
	l := newLayout()
	for _, k := range inner.storedKeys() {
		r := inner.reps[k]
		switch {
		case r.numeric() && !r.optional && (r.form == number || len(k.Name) == 1):
			r = lw.repOf(infer.Of(infer.Float))
		case r.form == record:
			r = lw.publicRep(r)
		}
		l.add(k, r)
	}
	lw.structFor(l, typeHint(t.Tables()))
	return l
}

// publicParameter declares a parameter of an exported function, and returns it as the instance takes it.
func (b *builder) publicParameter(name string, t infer.Type, kept bool) value {
	r := b.repOf(t)
	param := &ir.Var{Hint: name, Type: b.goType(r)}
	b.fn.Params = append(b.fn.Params, param)
	if r.form != pointer || kept {
		return value{param, r}
	}
	table := t.Tables()[0]
	if items := r.layout.items; items != nil && items.field == nil {
		param.Type = b.types.Of(ir.Slice, items.element.bare)
		return value{rtCall("New", &ir.Call{Fun: rtName("ArrayOf"), Args: []ir.Expr{param}, Spread: true}), r}
	}
	if l := b.recordLayout(t.Tables()); r.layout.items == nil && r.layout.entries == nil && l.goType != nil && !table.Group.Recursive {
		param.Type = l.goType
		return value{b.convert(value{param, rep{t: t, form: record, bare: l.goType, layout: l}}, r), r}
	}
	return value{param, r}
}

func (lw *lowerer) typedExport(export *infer.Export) *ir.Func {
	inst := export.Instance
	inner := lw.declared(inst)
	b := lw.newBuilder(inst, signature{})
	var args values
	for i, t := range export.Params {
		arg := value{rep: lw.repOf(t)}
		if arg.stored() {
			arg = b.publicParameter(export.Node.Params[i].Name, t, export.Kept[i])
		}
		args.fixed = append(args.fixed, arg)
	}
	if inst.Rest {
		args.rest = b.variadicParameter()
	}
	if inst.Open {
		b.exportOpen(inner.Effects, func() values {
			call, _ := b.directCall(inst, args)
			return b.dynamicResults(runtime(dynamicEffects, "Finish", call), inst.Results, infer.Exact)
		})
		return b.fn
	}
	for _, r := range lw.signatureOf(inst).results {
		b.sig.results = append(b.sig.results, lw.publicRep(r))
	}
	b.fn.Results = lw.resultTypes(b.sig)
	sameType := func(a, b *ir.Var) bool { return a.Type == b.Type }
	if inner.Effects&ir.Fails == 0 && !inst.Rest && inner.IsMethod() == (inner.Effects&ir.UsesState != 0) &&
		slices.Equal(b.fn.Results, inner.Results) && slices.EqualFunc(b.fn.Params, inner.Params, sameType) {
		return inner
	}
	b.wrap(inner.Effects, func() []ir.Expr {
		call, sig := b.directCall(inst, args)
		return b.convertAll(b.typedResults(call, sig, inst.Results, infer.Padded).fixed, b.sig.results)
	})
	return b.fn
}

func (b *builder) variadicParameter() *ir.Var {
	rest := &ir.Var{Hint: "args", Type: ir.Values}
	b.fn.Params, b.fn.Variadic = append(b.fn.Params, rest), true
	return rest
}

// wrap makes the body of an exported function, which returns a Lua error if the call can raise one.
func (b *builder) wrap(effects ir.Effects, call func() []ir.Expr) {
	b.fn.Body = b.capture(func() {
		if effects&ir.Fails == 0 {
			b.emit(&ir.Return{Values: call()})
			return
		}
		for _, t := range b.fn.Results {
			b.fn.NamedResults = append(b.fn.NamedResults, &ir.Var{Hint: "_", Type: t})
		}
		failure := &ir.Var{Hint: "err", Type: ir.Error}
		b.fn.Results, b.fn.NamedResults = append(b.fn.Results, ir.Error), append(b.fn.NamedResults, failure)
		catch := rtCall("Catch", &ir.Unary{Op: "&", X: failure})
		if effects&ir.UsesRuntime != 0 {
			catch = runtime(0, "Recover", runtime(0, "Mark"), catch.Args[0])
		}
		b.emit(&ir.Do{Call: catch, Defer: true})
		b.emit(&ir.Return{Values: append(call(), lit(nil))})
	})
	ir.Tidy(b.fn)
	b.program.Funcs = append(b.program.Funcs, b.fn)
}

// exportOpen makes an exported function whose results are a slice.
func (b *builder) exportOpen(effects ir.Effects, call func() values) {
	b.fn.Results = []*ir.Type{ir.Values}
	b.wrap(effects|ir.Fails|ir.UsesRuntime, func() []ir.Expr {
		results := call()
		if results.never() {
			results = values{}
		}
		return []ir.Expr{rtCall("Gather", append([]ir.Expr{results.restOrNil()}, b.boxAll(results.fixed)...)...)}
	})
}

// dynamicExport calls whatever the global or the field holds at the time.
func (lw *lowerer) dynamicExport(export *infer.Export) *ir.Func {
	b := lw.newBuilder(lw.Main[lw.Entry], signature{})
	args := values{rest: b.variadicParameter()}
	at := siteLit(b.site(0))
	b.exportOpen(dynamicEffects, func() values {
		var callee value
		switch cell := lw.Global(export.Name); {
		case !export.Global:
			callee = b.boxed(runtime(dynamicEffects, "Get", lw.program.Module, lit(export.Name), b.cache(), at))
		case cell == nil:
			callee = b.boxed(runtime(dynamicEffects, "Get", b.globals(), lit(export.Name), b.cache(), at))
		default:
			if callee, _ = b.known(cell.Type()); b.global(cell).Var != nil {
				callee = b.global(cell).value()
			}
		}
		callee = b.snapshot(b.boxed(b.box(callee)))
		if export.Global && slices.Contains(lw.Callbacks, export.Name) {
			b.when(ir.Not(b.isPresent(callee)), func() { b.emit(&ir.Return{Values: []ir.Expr{lit(nil), lit(nil)}}) }, nil)
		}
		return b.dynamicResults(b.dynamicCall("Call", invocation{callee: callee, args: args}), infer.Tuple{Rest: lw.Any}, infer.Exact)
	})
	return b.fn
}
