package lower

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// registerArgs is how many arguments an rt.Code takes as parameters.
const registerArgs = 4

// An invocation is a call whose callee and arguments have been lowered.
type invocation struct {
	*infer.Call
	node   *parse.Call // nil for a metamethod or an iterator
	callee value
	args   values
	at     core.Site
}

func (b *builder) call(e *parse.Call, want infer.Count) values {
	call := b.inst.Call(e)
	if call == nil {
		return noValues(want)
	}
	if call.Mode == infer.Require {
		return b.take(values{fixed: []value{b.requireModule(e, call)}}, want)
	}
	if b.isKnownNative(e, call) {
		return b.callNative(e, call, want)
	}
	return b.invoke(b.prepare(e, call), want)
}

func (b *builder) callSite(e *parse.Call) core.Site {
	offset := e.Span().Start
	if e.Method == nil || b.chunk.Name == "" {
		if b.Dialect <= core.LuaJIT {
			offset = endOf(e.Callee)
		}
		return b.site(offset, e.Callee)
	}
	if b.Dialect <= core.LuaJIT {
		offset = endOf(e.Method)
	}
	return b.site(offset) + core.Site("|method '"+e.Method.Value+"'")
}

// prepare evaluates the callee and the arguments.
func (b *builder) prepare(e *parse.Call, call *infer.Call) invocation {
	want := call.Want
	if e.Method != nil || call.ThroughCall {
		want = want.Less(1)
	}
	list := b.listAfter(func() []value { return b.callee(e, call) }, e.Args, want)
	in := invocation{call, e, list.fixed[0], values{list.fixed[1:], list.rest}, b.callSite(e)}
	if call.ThroughCall {
		in.args.fixed = b.require(in.args.fixed, 1, calling(in.at))
	}
	return in
}

// callee returns the function that is called, then the receiver if there is one.
func (b *builder) callee(e *parse.Call, call *infer.Call) []value {
	first := b.expr(e.Callee)
	if call.ThroughCall {
		return []value{{rep: b.repOf(call.Callee)}, first}
	}
	if e.Method == nil {
		return []value{first}
	}
	at := b.site(endOf(e.Method), e.Callee)
	name, _ := b.known(infer.Const(rt.String(e.Method.Value)))
	receiver := b.require([]value{first, name}, 1, indexing(at))[0]
	if _, isKnown := b.known(call.Callee); !isKnown || isHandled(b.inst.Lookup(e.Method)) || receiver.form == dynamic || call.Callee.Never() {
		receiver = b.stable(receiver)
		return []value{b.index(e.Method, []value{receiver, name}, at, "Method"), receiver}
	}
	return []value{{rep: b.repOf(call.Callee)}, receiver}
}

func calling(at core.Site) attempt {
	return func(l *lua.State, operands []rt.Value) { l.Call0(at, operands[0]) }
}

// perform makes a call that has no call expression.
func (b *builder) perform(call *infer.Call, callee value, args values, want infer.Count, at core.Site) values {
	if call.Mode == infer.Direct {
		callee = value{rep: b.repOf(call.Callee)}
	}
	return b.invoke(invocation{call, nil, callee, args, at}, want)
}

// ready reports whether the call can be made, having checked that the callee is not nil.
func (b *builder) ready(in *invocation) bool {
	operands := append([]value{in.callee}, in.args.fixed...)
	if anyNever(operands...) || in.Args.Never {
		b.discardAll(operands...)
		return false
	}
	operands = b.require(operands, 1, calling(in.at))
	in.callee, in.args.fixed = operands[0], operands[1:]
	return true
}

func (b *builder) invoke(in invocation, want infer.Count) values {
	if !b.ready(&in) {
		return noValues(want)
	}
	switch in.Mode {
	case infer.Library:
		return b.library(in, want)
	case infer.Dynamic:
		if in.Native != "" {
			in.args.fixed = b.nativeArguments(in.Call, in.args.fixed)
			return b.nativeResults(b.dynamicCall("Call", in), in.Results, core.Site(b.place(in.node.Span().Start)), want)
		}
		b.usesDynamic()
		return b.dynamicResults(b.dynamicCall("Call", in), in.Results, want)
	}
	call, sig := b.typedCall(in)
	if sig.open {
		return b.counted(in, func() values {
			return b.dynamicResults(runtime(dynamicEffects, "Finish", call), in.Results, want)
		})
	}
	return b.counted(in, func() values { return b.typedResults(call, sig, in.Results, want) })
}

// counted makes a call between Enter and Leave, if it needs a frame.
func (b *builder) counted(in invocation, call func() values) values {
	if !in.Counted {
		return call()
	}
	b.do(runtime(ir.Fails, "Enter", siteLit(in.at)))
	results := call()
	b.flush(results.fixed)
	b.do(runtime(ir.Fails, "Leave"))
	return results
}

// typedCall returns the call of an instance, or of a value of a group of functions.
func (b *builder) typedCall(in invocation) (*ir.Call, signature) {
	if in.Counted {
		operands := append([]value{in.callee}, in.args.fixed...)
		b.flush(operands)
		in.callee, in.args.fixed = operands[0], operands[1:]
	}
	if in.Mode == infer.Direct {
		return b.directCall(in.Targets[0], in.args)
	}
	sig := b.groupSignature(in.callee.t.Group())
	taken := 0
	for _, target := range in.Targets {
		taken = max(taken, len(target.Params))
	}
	operands := append([]value{in.callee}, b.take(in.args, infer.Count(taken)).fixed...)
	converted := b.convertAll(operands, append([]rep{in.callee.rep}, sig.params...))
	return &ir.Call{Fun: converted[0], Args: converted[1:], Effects: ir.Anything, Through: b.functionType(in.callee.t.Group())}, sig
}

func (b *builder) directCall(target *infer.Instance, args values) (*ir.Call, signature) {
	sig := b.signatureOf(target)
	if !sig.rest {
		return &ir.Call{Fun: b.declared(target), Args: b.convertAll(b.take(args, infer.Count(len(sig.params))).fixed, sig.params)}, sig
	}
	named := min(len(sig.params), len(args.fixed))
	if args.rest != nil {
		b.flush(args.fixed)
	}
	var rest ir.Expr = lit(nil)
	if extra := b.boxAll(args.fixed[named:]); args.rest != nil {
		rest = b.let("rest", ir.Values, with(ir.Reads, rtCall("Gather", append([]ir.Expr{args.rest}, extra...)...)))
	} else if len(extra) > 0 {
		rest = &ir.Composite{Type: ir.Values, Values: extra}
	}
	leading := values{fixed: args.fixed[:named]}
	if args.rest != nil && named < len(sig.params) {
		leading.rest, rest = rest, rtCall("Skip", rest, count(len(sig.params)-named))
	}
	converted := b.convertAll(b.take(leading, infer.Count(len(sig.params))).fixed, sig.params)
	return &ir.Call{Fun: b.declared(target), Args: append(converted, rest)}, sig
}

// typedResults takes the results of a call with a typed signature.
func (b *builder) typedResults(call *ir.Call, sig signature, types infer.Tuple, want infer.Count) values {
	if want < 0 {
		want = infer.Count(len(types.Types))
	}
	results, stored := make([]value, max(len(sig.results), int(want))), 0
	for i := range results {
		if results[i] = b.nilValue(); i < len(sig.results) {
			results[i].rep = sig.results[i]
		}
		if results[i].stored() {
			stored++
		}
	}
	switch {
	case stored == 0 || want == 0 || types.Never:
		b.discard(call)
	case stored == 1 && results[0].stored():
		results[0].x = call
	default:
		declare := &ir.Declare{Values: []ir.Expr{call}}
		for i, result := range results {
			if result.stored() {
				v := &ir.Var{Hint: resultHint(call, i), Type: b.goType(result.rep), Temporary: true}
				results[i].x, declare.Vars = v, append(declare.Vars, v)
			}
		}
		b.emit(declare)
	}
	if types.Never {
		return noValues(max(want, 1))
	}
	for i := range results[:want] {
		results[i] = b.narrow(results[i], types.At(i))
	}
	return values{fixed: results[:want]}
}

// resultHint names a result after the variable or the field that the callee's last statement returns there.
func resultHint(call *ir.Call, i int) string {
	fn, isDeclared := call.Fun.(*ir.Func)
	if !isDeclared {
		return ir.Unnamed
	}
	if node, ok := fn.Source.(*parse.Function); ok && len(node.Body.Stmts) > 0 {
		if last, ok := node.Body.Stmts[len(node.Body.Stmts)-1].(*parse.Return); ok && i < len(last.Values) {
			name := parse.DottedName(last.Values[i])
			return cmp.Or(name[strings.LastIndex(name, ".")+1:], ir.Unnamed)
		}
	}
	return ir.Unnamed
}

// dynamicCall returns a call through the runtime's Call or Tail.
func (b *builder) dynamicCall(how string, in invocation) *ir.Call {
	head := []ir.Expr{siteLit(in.at), b.box(in.callee)}
	args := b.boxAll(in.args.fixed)
	switch n := len(args); {
	case in.args.rest != nil || n > registerArgs:
		return runtime(dynamicEffects, how+"List", append(append(head, in.args.restOrNil()), args...)...)
	case how == "Call":
		return runtime(dynamicEffects, how+strconv.Itoa(n), append(head, args...)...)
	}
	head = append(head, count(len(args)))
	for len(args) < registerArgs {
		args = append(args, ir.Zero(ir.Value))
	}
	return runtime(dynamicEffects, how, append(head, args...)...)
}

// dynamicResults takes the results of a call that gives the first, and leaves the others with the runtime.
func (b *builder) dynamicResults(call *ir.Call, types infer.Tuple, want infer.Count) values {
	if types.Never {
		b.do(call)
		return noValues(want)
	}
	if want == infer.Padded && !types.IsOpen() || want == infer.Exact && types.IsFixed() {
		want = infer.Count(len(types.Types))
	}
	switch {
	case want == 0:
		b.do(call)
		return values{}
	case want == 1:
		return values{fixed: []value{b.narrow(b.boxed(call), types.At(0))}}
	}
	first := &ir.Var{Hint: ir.Unnamed, Type: ir.Value, Temporary: true}
	b.emit(&ir.Declare{Vars: []*ir.Var{first}, Values: []ir.Expr{call}})
	if want < 0 {
		return values{rest: runtime(ir.Reads, "Results", first)}
	}
	results := []value{b.narrow(b.boxed(first), types.At(0))}
	for i := 1; i < int(want); i++ {
		results = append(results, b.narrow(b.boxed(runtime(ir.Reads, "Result", count(i))), types.At(i)))
	}
	// They must be fetched before the runtime is next used.
	for i := range results[1:] {
		results[i+1] = b.snapshot(results[i+1])
	}
	return values{fixed: results}
}

// tailCall lowers "return f(x)" without using stack, if it has to and can.
func (b *builder) tailCall(e *parse.Call) (done bool) {
	call := b.inst.Call(e)
	if call == nil || len(b.closers) > 0 {
		return false
	}
	passes := b.sig.open && len(call.Targets) > 0 && call.Targets[0].Open && call.Mode != infer.Require
	bounces := b.sig.open && call.Mode == infer.Dynamic && call.Bounces
	if !call.Loops && !passes && !bounces {
		return false
	}
	switch in := b.prepare(e, call); {
	case !b.ready(&in):
	case call.Loops:
		b.restart(in.args)
	case bounces:
		b.usesDynamic()
		b.emit(&ir.Return{Values: []ir.Expr{b.dynamicCall("Tail", in)}})
	default:
		b.passOn(in)
	}
	return true
}

// passOn returns what a function with open results returns, a pending tail call included.
func (b *builder) passOn(in invocation) {
	call, _ := b.typedCall(in)
	if !in.Counted {
		b.emit(&ir.Return{Values: []ir.Expr{call}})
		return
	}
	first, n := &ir.Var{Hint: "first", Type: ir.Value}, &ir.Var{Hint: "count", Type: ir.Int}
	b.counted(in, func() values {
		b.emit(&ir.Declare{Vars: []*ir.Var{first, n}, Values: []ir.Expr{call}})
		return values{}
	})
	b.emit(&ir.Return{Values: []ir.Expr{first, n}})
}

// restart runs the function again, on new arguments.
func (b *builder) restart(args values) {
	again := &ir.Assign{Values: b.convertAll(b.take(args, infer.Count(len(b.sig.params))).fixed, b.sig.params)}
	for _, param := range b.fn.Params {
		again.Targets = append(again.Targets, param)
	}
	b.emit(again, &ir.Jump{Word: "continue", Label: b.again})
}

// requireModule runs a module, unless it has run, and returns its value.
func (b *builder) requireModule(e *parse.Call, call *infer.Call) value {
	if call.Loaded != nil {
		return b.narrow(b.cellSlot(call.Loaded).value(), call.Results.At(0))
	}
	module := call.Targets[0]
	name, _ := call.Args.At(0).Text()
	hint := name[strings.LastIndexAny(name, "./")+1:]
	loaded, _ := b.scriptField(loadedKey{module}, hint+" loaded", ir.Bool)
	loaded.Shared = true
	result := outcome{b, slot{rep: b.repOf(infer.ModuleValue(module))}}
	if result.rep.stored() {
		result.Var, _ = b.scriptField(module, hint, b.goType(result.rep))
	}
	b.when(ir.Not(loaded), func() {
		args := []value{b.of(infer.String, lit(name)), b.of(infer.String, lit(module.Func.Chunk.Name))}
		run := *call
		run.Mode, run.Results = infer.Direct, module.Results
		first := b.invoke(invocation{&run, nil, b.nilValue(), values{fixed: args}, b.callSite(e)}, 1).fixed[0]
		if !first.never() {
			b.ifPresent(first, result.set, func() { result.set(b.boolValue(lit(true))) })
		}
		b.assign(loaded, lit(true))
	}, nil)
	return result.value()
}

type loadedKey struct{ module *infer.Instance }
