package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Export is a Go function for a Lua one that a host may call.
type Export struct {
	// Name is as a Lua programmer would write it, like "vec.length" or "Vec:len".
	Name string
	// Path leads to it from the module's result, from the globals, or from the method's object.
	Path                 []string
	Global, Colon, Calls bool

	File  *parse.File
	Node  *parse.Function // nil if there is no one definition
	Func  *ir.Func
	Fails bool // its last result is an error
	Open  bool // its one other result is a slice of all that the Lua returns
}

// A guard is a function through which the host enters the script, and which may have to catch its errors.
type guard struct {
	fn, declared *ir.Func // declared is fn, or holds it
	goType       *ir.Type // of a closure
}

func (lw *lowerer) exports() (exports []Export) {
	for _, export := range lw.Exports {
		e := Export{Name: export.LuaName(), Path: export.Path, Global: export.Global, Colon: export.Colon, Calls: export.Calls, Node: export.Node}
		if e.File = lw.Entry.File; export.Chunk != nil {
			e.File = export.Chunk.File
		}
		if e.Open = export.Instance == nil || export.Instance.Open; export.Instance == nil {
			e.Func = lw.dynamicExport(export)
		} else {
			e.Func = lw.typedExport(export)
		}
		lw.program.Funcs = append(lw.program.Funcs, e.Func)
		exports = append(exports, e)
	}
	lw.program.PropagateNeeds()
	traits := lw.program.TraitsOf()
	for _, g := range lw.guards {
		if traits[g.fn].HoldsScript || g.declared.Effects&ir.UsesRuntime != 0 && (g.fn != g.declared || holdsDynamic(g.fn.Results)) {
			g.declared.Needs = ir.UsesState
		}
	}
	for _, g := range lw.guards {
		if traits[g.fn].Fails {
			catchErrors(g)
		}
	}
	for i, export := range lw.Exports {
		fn := lw.unwrapped(exports[i].Func, export)
		lw.describeExport(fn, export)
		exports[i].Func, exports[i].Fails = fn, slices.Contains(fn.Results, ir.Error)
	}
	return exports
}

// holdsDynamic reports whether some types may refer to tables of the runtime, which belong to one script.
func holdsDynamic(types []*ir.Type) bool {
	seen := map[*ir.Type]bool{}
	for _, t := range types {
		t.Visit(func(t *ir.Type) bool {
			isNew := !seen[t]
			seen[t] = true
			return isNew
		})
	}
	return seen[ir.Value]
}

func (lw *lowerer) describeExport(fn *ir.Func, export *infer.Export) {
	fn.Hint, fn.Exported, fn.Receiver = export.Name, true, export.Receiver != nil
	fn.IsOperator = fn.Receiver && (strings.HasPrefix(export.Path[0], "__") || export.Node == nil)
	if export.Node == nil {
		return
	}
	b := lw.newBuilder(lw.Main[lw.Entry], signature{})
	b.chunk = export.Chunk
	fn.Doc, fn.From = b.docOf(export.Node), b.place(export.Node.Span().Start)
	lw.order[fn] = position{lw.chunkOrder[export.Chunk], export.Node.Span().End - 1}
}

// unwrapped returns the script's own function, if a wrapper only passes its parameters to that, or else the wrapper.
func (lw *lowerer) unwrapped(wrapper *ir.Func, export *infer.Export) *ir.Func {
	var only ir.Expr
	switch {
	case len(wrapper.Body) != 1 || wrapper.Needs != 0 || wrapper.Variadic:
	case len(wrapper.Results) == 0:
		if do, ok := wrapper.Body[0].(*ir.Do); ok {
			only = do.Call
		}
	default:
		if returned, ok := wrapper.Body[0].(*ir.Return); ok && len(returned.Values) == 1 {
			only = returned.Values[0]
		}
	}
	call, ok := only.(*ir.Call)
	if !ok {
		return wrapper
	}
	inner, ok := call.Fun.(*ir.Func)
	isParam := func(arg ir.Expr, param *ir.Var) bool { return arg == param }
	sameType := func(a, b *ir.Var) bool { return a.Type == b.Type }
	if !ok || inner.Exported || inner.Source != export.Node || !slices.EqualFunc(call.Args, wrapper.Params, isParam) ||
		!slices.Equal(inner.Results, wrapper.Results) || !slices.EqualFunc(inner.Params, wrapper.Params, sameType) {
		return wrapper
	}
	// One that needs the runtime but no state is called with a Script, which the host does not have.
	if needs := inner.Effects & (ir.UsesRuntime | ir.UsesState); needs == ir.UsesRuntime || needs != 0 && export.Receiver != nil {
		return wrapper
	}
	return inner
}

func (lw *lowerer) typedExport(export *infer.Export) *ir.Func {
	b := lw.newBuilder(export.Instance, signature{})
	b.declaredIn = b.fn
	var holder value
	if export.HasHolder {
		holder = b.module()
	}
	b.serve(export, holder, nil)
	return b.fn
}

// serve makes the builder's function the host's call of an export.
func (b *builder) serve(export *infer.Export, holder value, goType *ir.Type) {
	b.guards = append(b.guards, guard{b.fn, b.declaredIn, goType})
	b.fn.Body = b.capture(func() {
		names := export.Stub.Params
		if export.HasHolder {
			b.bindArgument(names[0], holder)
			names = names[1:]
		}
		finish := b.takeParameters(export, names)
		stmts := export.Stub.Body.Stmts
		var results values
		if returned, ok := stmts[0].(*parse.Return); ok {
			results = b.stubResults(returned)
		} else {
			b.statement(stmts[0])
		}
		if len(finish) > 0 {
			b.flush(results.fixed)
		}
		returned := b.giveResults(export, results)
		if len(finish) > 0 {
			for i, x := range returned {
				returned[i] = b.let("result", b.fn.Results[i], x)
			}
		}
		for _, step := range finish {
			step()
		}
		b.emit(&ir.Return{Values: returned})
	})
	ir.Tidy(b.fn)
}

func (b *builder) stubResults(s *parse.Return) values {
	if b.inst.Open {
		return b.list(s.Values, infer.Exact)
	}
	types := b.inst.Results
	results := b.list(s.Values, infer.Count(len(types.Types)))
	for i := range results.fixed {
		if !results.fixed[i].never() {
			results.fixed[i] = b.narrow(results.fixed[i], types.At(i))
		}
	}
	return results
}

// bindArgument makes a value one of the stub's parameters.
func (b *builder) bindArgument(name *parse.Name, arg value) {
	if _, isVar := arg.x.(*ir.Var); isVar && arg.x.(*ir.Var).Type == b.goType(arg.rep) {
		b.locals[localKey{b.inst, name.Var}] = slot{arg.x.(*ir.Var), arg.rep}
		return
	}
	b.declare([]*parse.Name{name}, []value{arg})
}

// takeParameters declares the Go parameters, and returns what must be done for them after the call.
func (b *builder) takeParameters(export *infer.Export, names []*parse.Name) (finish []func()) {
	type passed struct {
		param *ir.Var
		list  value
	}
	var lists []passed
	for i, p := range export.Params {
		param := &ir.Var{Hint: p.Name}
		b.fn.Params = append(b.fn.Params, param)
		if p.Type.IsFunction() {
			b.bindArgument(names[i], b.goFunc(param, p.Type))
			continue
		}
		as := asParam
		if i == 0 && export.Receiver != nil {
			as = asResult
		}
		f := b.faceOf(p.Type, as)
		if i == 0 && export.Receiver != nil && f.kind == pointerFace {
			f = b.pointerFace(p.Type, export.Receiver, as)
		}
		param.Type = f.goType
		arg := b.inward(param, f, p.Type)
		if arg.x != nil && arg.x != ir.Expr(param) {
			arg.x = b.let(p.Name+" in", b.goType(arg.rep), arg.x)
		}
		if isChanged(p.Type, f) {
			for _, earlier := range lists {
				if earlier.param.Type == param.Type && earlier.list.bare == arg.bare && arg.form == pointer {
					b.when(rtCall("SameSlice", earlier.param, param), func() { b.assign(arg.x, earlier.list.x) }, nil)
				}
			}
			lists, finish = append(lists, passed{param, arg}), append(finish, func() { b.copyBack(param, arg, f) })
		}
		b.bindArgument(names[i], arg)
	}
	if b.inst.Rest {
		b.varargs.rest = b.variadicParameter(b.inst.Varargs().Rest)
	}
	return finish
}

// variadicParameter declares the last parameter, and returns its values as dynamic ones.
func (b *builder) variadicParameter(t infer.Type) ir.Expr {
	f := b.faceOf(t, asParam)
	rest := &ir.Var{Hint: "args", Type: b.types.Of(ir.Slice, f.goType)}
	if b.fn.Params, b.fn.Variadic = append(b.fn.Params, rest), true; f.goType == ir.Value {
		return rest
	}
	boxing := b.mapping(f.goType, ir.Value, func(x ir.Expr) ir.Expr { return b.box(b.inward(x, f, t)) })
	return b.let("rest", ir.Values, rtCall("Converted", rest, boxing))
}

// giveResults sets the function's results, and returns their values.
func (b *builder) giveResults(export *infer.Export, results values) (returned []ir.Expr) {
	if results.never() {
		b.discardAll(results.fixed...)
		results = noValues(infer.Count(len(b.inst.Results.Types)))
	}
	if b.inst.Open {
		if b.fn.Results = []*ir.Type{ir.Values}; results.never() {
			return []ir.Expr{lit(nil)}
		}
		all := rtCall("Gather", append([]ir.Expr{results.restOrNil()}, b.boxAll(results.fixed)...)...)
		t := export.OpenResults()
		if !t.Is(infer.Number) && !t.Is(infer.String) {
			return []ir.Expr{all}
		}
		f := b.faceOf(t, asResult)
		b.fn.Results = []*ir.Type{b.types.Of(ir.Slice, f.goType)}
		return []ir.Expr{rtCall("Converted", all, b.mapping(ir.Value, f.goType, func(x ir.Expr) ir.Expr { return b.outward(b.narrow(b.boxed(x), t), f) }))}
	}
	types := b.inst.Results.Types
	for len(types) > 0 && types[len(types)-1].Is(infer.Nil) {
		types = types[:len(types)-1]
	}
	if len(results.fixed) > 1 || len(types) == 0 {
		b.flush(results.fixed)
	}
	for i, t := range types {
		if call := export.Closures[i]; call != nil && t.IsFunction() {
			x, goType := b.outwardFunc(results.fixed[i], call)
			returned, b.fn.Results = append(returned, x), append(b.fn.Results, goType)
			continue
		}
		f := b.faceOf(t, asResult)
		returned, b.fn.Results = append(returned, b.outward(results.fixed[i], f)), append(b.fn.Results, f.goType)
	}
	return returned
}

// outwardFunc returns a Go func that calls one of the script's.
func (b *builder) outwardFunc(closure value, call *infer.Export) (ir.Expr, *ir.Type) {
	if closure.x != nil {
		closure.x = b.let("fn", b.goType(closure.rep), closure.x)
	}
	inner, goType := b.newBuilder(call.Instance, signature{}), &ir.Type{Kind: ir.Function}
	inner.declaredIn, inner.fn.Exported = b.declaredIn, true
	inner.serve(call, b.unwrap(closure), goType)
	for _, param := range inner.fn.Params {
		goType.Args = append(goType.Args, param.Type)
	}
	goType.Results, goType.Variadic = slices.Clone(inner.fn.Results), inner.fn.Variadic
	if closure.t.HasHostFunc() {
		closure.rep = closure.orNil()
	}
	if !closure.t.Has(infer.Nil) {
		return &ir.Closure{Func: inner.fn}, goType
	}
	result := b.let("result", goType, nil)
	b.when(b.isPresent(closure), func() { b.assign(result, &ir.Closure{Func: inner.fn}) }, nil)
	return result, goType
}

// goFunc gives a parameter the type of a Go func, and returns it as one of the script's functions.
func (b *builder) goFunc(param *ir.Var, t infer.Type) value {
	fn, r := t.Functions()[0], b.repOf(t)
	param.Type = &ir.Type{Kind: ir.Function}
	adapter := b.uncalled(fn.Group)
	if fn.Shared != nil {
		inner := b.newBuilder(fn.Shared, b.groupSignature(fn.Group))
		args := inner.parameters(nil)
		inner.fn.Body = inner.capture(func() { inner.callHost(param, args) })
		adapter = &ir.Closure{Func: b.member(inner.fn, fn.Group)}
	}
	given := b.let(param.Hint+" in", r.bare, nil)
	b.when(infix(param, "!=", lit(nil)), func() { b.assign(given, adapter) }, nil)
	return value{given, r}
}

func (b *builder) callHost(goFunc *ir.Var, args []value) {
	call := &ir.Call{Fun: goFunc, Effects: ir.Reads | ir.Writes}
	params := b.inst.Params
	for len(params) > 0 && params[len(params)-1].Type().Without(infer.Nil).Never() {
		params = params[:len(params)-1]
	}
	for i, param := range params {
		f := b.faceOf(param.Type(), asResult)
		goFunc.Type.Args, call.Args = append(goFunc.Type.Args, f.goType), append(call.Args, b.outward(b.narrow(args[i], param.Type()), f))
	}
	types := b.inst.Func.Host.Results
	if len(types) == 0 {
		b.do(call)
		b.returnValues(values{}, 0)
		return
	}
	declare, results := &ir.Declare{Values: []ir.Expr{call}}, values{}
	b.emit(declare)
	for _, t := range types {
		f := b.faceOf(t, asParam)
		result := &ir.Var{Hint: "result", Type: f.goType}
		declare.Vars, goFunc.Type.Results = append(declare.Vars, result), append(goFunc.Type.Results, f.goType)
		results.fixed = append(results.fixed, b.inward(result, f, t))
	}
	if !b.sig.open {
		results = b.take(results, infer.Count(len(b.sig.results)))
	}
	b.returnValues(results, 0)
}

// catchErrors makes a function return the Lua error that it may raise.
func catchErrors(g guard) {
	fn := g.fn
	for _, t := range fn.Results {
		fn.NamedResults = append(fn.NamedResults, &ir.Var{Hint: "_", Type: t})
	}
	failure := &ir.Var{Hint: "err", Type: ir.Error}
	if last := len(fn.Body) - 1; last >= 0 && len(fn.Results) > 0 {
		if returned, ok := fn.Body[last].(*ir.Return); ok && len(returned.Values) < len(fn.Results) {
			fn.Body = append(fn.Body[:last], splitResults(returned, fn.Results)...)
		}
	} else {
		fn.Body = append(fn.Body, &ir.Return{})
	}
	if returned, ok := fn.Body[len(fn.Body)-1].(*ir.Return); ok {
		returned.Values = append(returned.Values, lit(nil))
	}
	fn.Results, fn.NamedResults = append(slices.Clip(fn.Results), ir.Error), append(fn.NamedResults, failure)
	if g.goType != nil {
		g.goType.Results = fn.Results
	}
	catch := rtCall("Catch", &ir.Unary{Op: "&", X: failure})
	if (g.declared.Effects|g.declared.Needs)&(ir.UsesRuntime|ir.UsesState) != 0 {
		catch = runtime(0, "Recover", runtime(0, "Mark"), catch.Args[0])
	}
	fn.Body = append([]ir.Stmt{&ir.Do{Call: catch, Defer: true}}, fn.Body...)
}

// splitResults returns the results of a call one by one, so that another can follow them.
func splitResults(returned *ir.Return, types []*ir.Type) []ir.Stmt {
	declare := &ir.Declare{Values: returned.Values}
	returned = &ir.Return{}
	for _, t := range types {
		result := &ir.Var{Hint: "result", Type: t}
		declare.Vars, returned.Values = append(declare.Vars, result), append(returned.Values, result)
	}
	return []ir.Stmt{declare, returned}
}

// module returns the entry's result.
func (b *builder) module() value {
	if b.options.Boxed {
		return b.boxed(b.program.Module)
	}
	v, isKnown := b.known(b.Returned)
	if isKnown || v.never() {
		return v
	}
	b.program.Module, _ = b.scriptField(b.Entry, "module", b.goType(v.rep))
	v.x = b.program.Module
	return v
}

// dynamicExport calls whatever the global or the field holds at the time.
func (lw *lowerer) dynamicExport(export *infer.Export) *ir.Func {
	b := lw.newBuilder(lw.Main[lw.Entry], signature{})
	at := siteLit(b.site(0))
	b.fn.Results, lw.guards = []*ir.Type{ir.Values}, append(lw.guards, guard{fn: b.fn, declared: b.fn})
	b.fn.Body = b.capture(func() {
		args, path := values{rest: b.variadicParameter(lw.Any)}, export.Path
		var callee value
		switch cell := lw.Global(path[0]); {
		case !export.Global:
			callee = b.module()
		case cell == nil:
			callee = b.boxed(b.globals())
		default:
			if callee, _ = b.known(cell.Type()); b.global(cell).Var != nil {
				callee = b.global(cell).value()
			}
			path = path[1:]
		}
		for _, key := range path {
			callee = b.boxed(runtime(dynamicEffects, "Get", b.box(callee), lit(key), b.cache(), at))
		}
		callee = b.snapshot(b.boxed(b.box(callee)))
		if export.Global && slices.Contains(lw.Callbacks, strings.Join(export.Path, ".")) {
			b.when(ir.Not(b.isPresent(callee)), func() { b.emit(&ir.Return{Values: []ir.Expr{lit(nil), lit(nil)}}) }, nil)
		}
		results := b.dynamicResults(b.dynamicCall("Call", invocation{callee: callee, args: args}), infer.Tuple{Rest: lw.Any}, infer.Exact)
		b.emit(&ir.Return{Values: []ir.Expr{rtCall("Gather", results.rest)}})
	})
	ir.Tidy(b.fn)
	return b.fn
}
