package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file lowers calls of the functions that an engine declares. Their results
// are typed, and checked, because a host may put its own functions in their place.

var nativeType = &ir.Type{Kind: ir.Library, Name: "Native"}

type nativeKey string

// resultKinds names the runtime's method for each form of result.
var resultKinds = map[form]string{float: "Float", boolean: "Bool", text: "Text", number: "Num"}

// isKnownNative reports whether e certainly calls the game's function: by its own name, or through an alias that is set by then.
func (b *builder) isKnownNative(e *parse.Call, call *infer.Call) bool {
	if strings.Count(call.Native, ".") != 1 || len(b.Callbacks) == 0 {
		return false
	}
	root := e.Callee
	if index, ok := root.(*parse.Index); ok {
		root = index.Object
	}
	name, ok := root.(*parse.Name)
	if !ok || name.Env != nil {
		return false
	}
	cell := b.Global(name.Name)
	return name.Var != nil || cell == nil || !cell.ReadUnset()
}

// callNative lowers a call such as input.getNumber(1).
func (b *builder) callNative(e *parse.Call, call *infer.Call, want infer.Count) values {
	args := b.listAfter(nil, e.Args, call.Want)
	if anyNever(args.fixed...) || call.Args.Never {
		b.discardAll(args.fixed...)
		return noValues(want)
	}
	library, name, _ := strings.Cut(call.Native, ".")
	native, isNew := b.scriptField(nativeKey(call.Native), library+" "+name, nativeType)
	if isNew {
		native.Prepared, b.prepared = true, append(b.prepared, assignment(native, runtime(0, "Native", lit(library), lit(name))))
	}
	at := core.Site(b.place(e.Span().Start))
	if args.rest != nil {
		b.flush(args.fixed)
	}
	isPlain := func(v value) bool { return v.numeric() && !v.optional }
	if call.TakesFloats && len(call.Results.Types) == 0 && args.rest == nil && !slices.ContainsFunc(args.fixed, func(v value) bool { return !isPlain(v) }) {
		b.do(with(dynamicEffects, method(native, "CallNumbers", append([]ir.Expr{siteLit(at)}, allAs(float, args.fixed)...)...)))
		return b.take(values{}, want)
	}
	operands := b.boxAll(b.nativeArguments(call, args.fixed))
	if args.rest != nil {
		operands = []ir.Expr{with(ir.Reads, rtCall("Gather", append([]ir.Expr{args.rest}, operands...)...))}
	}
	invoke := func(how string) *ir.Call {
		made := method(native, how, append([]ir.Expr{siteLit(at)}, operands...)...)
		made.Spread = args.rest != nil
		return with(dynamicEffects, made)
	}
	if len(call.Results.Types) == 1 && want != 0 {
		result := value{rep: b.repOf(call.Results.At(0))}
		result.x = invoke("Call" + resultKinds[result.form])
		return b.take(values{fixed: []value{result}}, want)
	}
	return b.nativeResults(invoke("Call"), call.Results, at, want)
}

func (b *builder) nativeArguments(call *infer.Call, args []value) []value {
	for i := 0; call.TakesFloats && i < len(args); i++ {
		args[i] = b.asFloat(args[i])
	}
	return args
}

// nativeResults checks and unboxes the results of a dynamic call.
func (b *builder) nativeResults(call *ir.Call, types infer.Tuple, at core.Site, want infer.Count) values {
	if want == 0 || len(types.Types) == 0 {
		b.do(call)
		return b.take(values{}, want)
	}
	results := make([]value, len(types.Types))
	for i, t := range types.Types {
		boxed := call
		if i > 0 {
			boxed = runtime(ir.Reads, "Result", count(i))
		}
		results[i].rep = b.repOf(t)
		results[i].x = with(ir.Fails, method(boxed, "Game"+resultKinds[results[i].form], siteLit(at)))
		if len(results) > 1 { // they must be fetched in order, before the runtime is next used
			results[i] = b.snapshot(results[i])
		}
	}
	return b.take(values{fixed: results}, want)
}

// followHostPath lowers a name such as love.graphics.push to one call, where a look-up for each part would fill a line.
func (b *builder) followHostPath(e *parse.Index) (value, bool) {
	path := b.HostPath(e)
	isHosts := len(path) > 2 && b.Library && b.env == nil && b.Standard(path[0]).IsNil()
	if !isHosts || b.place(e.Span().Start) != b.place(endOf(e)) {
		return never, false
	}
	args := []ir.Expr{siteLit(b.site(endOf(e)))}
	for _, name := range path {
		args = append(args, lit(name))
	}
	b.usesDynamic()
	return b.boxed(runtime(dynamicEffects, "Follow", args...)), true
}
