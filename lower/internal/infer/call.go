package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A CallMode is how a call is made.
type CallMode uint8

// The ways to call.
const (
	Dynamic  CallMode = iota
	Direct            // an instance of a function that is made once
	Indirect          // a value of a group of functions
	Library           // a known function of the standard library
	Require           // a module's chunk, unless it has run
)

// A Call is the plan for a call, or for an operator's metamethod.
type Call struct {
	Mode   CallMode
	Callee Type
	// Receiver is set for a method call, and for a table called through
	// __call. It comes before the written arguments.
	Receiver    Type
	ThroughCall bool
	// Want is how many arguments, the receiver included, the callee can see.
	Want    Count
	Args    Tuple
	Results Tuple
	Targets []*Instance
	Builtin *Builtin
	// Loaded holds the value of a required module that has run already.
	Loaded *Cell
	// Traversal is how a typed call of next finds the first entry.
	Traversal Iteration
	// Unpacks is set if a typed call of unpack reads items, and not the fields of a tuple.
	Unpacks bool
	// Typed is set if a library function takes its tables and functions as they are.
	Typed bool
	// Native is the dotted name of a known function of the host, and TakesFloats is set if that sees no integers.
	Native      string
	TakesFloats bool

	Counted bool // it may recurse, or the callee needs to know its caller
	Loops   bool // a tail call of the running instance
	Hops    bool // a tail call in a cycle of such, which need not bounce
	Bounces bool // as a tail call, it goes through the trampoline

	node parse.Node
	used Count
	tail bool
}

func (w *walker) call(e *parse.Call, used Count) Tuple { return w.callAs(e, used, false) }

func (w *walker) callAs(e *parse.Call, used Count, tail bool) Tuple {
	if file := w.survey.included(e); file != nil {
		return w.include(e, file)
	}
	call := w.callee(e, used, tail)
	args := w.arguments(e, call)
	if module := w.requiredChunk(e, call, args); module != nil {
		return w.require(e, module, args.At(0))
	}
	return w.finishCall(e, call, args)
}

// callee analyses what e calls.
func (w *walker) callee(e *parse.Call, used Count, tail bool) *Call {
	first := w.expr(e.Callee)
	if e.Method != nil {
		method := w.record(e.Method, w.index(e.Method, first, text(e.Method.Value)))
		w.narrow(e.Callee, withoutNil)
		call := w.plan(e, method, used, tail)
		call.Receiver = first.Without(Nil)
		return call
	}
	if first.IsTable() {
		if method := w.metamethod(first, "__call"); method.StaticFunction() != nil && !method.Has(Nil) {
			call := w.plan(e, method, used, tail)
			call.Receiver, call.ThroughCall = first.Without(Nil), true
			return call
		}
	}
	return w.plan(e, first, used, tail)
}

func (w *walker) arguments(e *parse.Call, call *Call) Tuple {
	if e.Method == nil && !call.ThroughCall {
		return w.list(e.Args, call.Want)
	}
	return w.list(e.Args, call.Want.Less(1)).After(call.Receiver)
}

func (w *walker) finishCall(e *parse.Call, call *Call, args Tuple) Tuple {
	results := w.invoke(call, args)
	w.learnFilled(e, call)
	if call.used != 0 {
		w.inst.types[e.ID()] = results.At(0)
	}
	return results
}

// plan decides how node calls a value of type callee.
func (w *walker) plan(node parse.Node, callee Type, used Count, tail bool) *Call {
	call := w.inst.calls[node]
	if call == nil {
		call = &Call{}
		w.inst.calls[node], w.inst.callList = call, append(w.inst.callList, call)
	}
	*call = Call{Callee: callee, Want: Exact, Results: noReturn, node: node, used: used, tail: tail && !w.survey.closes[w.inst.Func.Node]}
	if builtin := callee.Builtin(); builtin != nil && !builtin.IsLibrary {
		call.Mode, call.Builtin = Library, builtin
		return call
	}
	for _, fn := range callee.Functions() {
		fn.watchers.add(w.inst)
	}
	if !callee.IsFunction() || call.tail && w.inst.bounced[node] {
		return call
	}
	call.Mode, call.Want = Indirect, 0
	if callee.StaticFunction() != nil {
		call.Mode = Direct
	}
	for _, fn := range callee.Functions() {
		if fn.Node.IsVararg {
			call.Want = Exact
			break
		}
		call.Want = max(call.Want, Count(len(fn.Node.Params)))
	}
	return call
}

func (w *walker) invoke(call *Call, args Tuple) Tuple {
	if call.Args = args; args.Never || call.Callee.Never() {
		return noReturn
	}
	switch call.Mode {
	case Direct:
		w.enter(call, w.instanceFor(call.node, call.Callee.StaticFunction(), args), args)
		call.Loops = call.tail && call.Targets[0] == w.inst && w.canLoop()
		w.inst.Loops = w.inst.Loops || call.Loops
	case Indirect:
		for _, fn := range call.Callee.Functions() {
			w.enter(call, w.sharedFor(fn, args), w.argumentsFor(call, fn))
		}
		call.Loops = call.tail && w.callsItself(call) && w.canLoop()
		w.inst.Loops = w.inst.Loops || call.Loops
	case Library:
		call.Results = w.library(call)
	default:
		w.dynamicCall(call)
	}
	for _, target := range call.Targets {
		if call.used == Exact && !call.Results.IsFixed() {
			w.open(target)
		}
		if call.tail && target.Open {
			w.open(w.inst)
		}
	}
	call.Results = call.Results.mapped(w.hold)
	return call.Results
}

// callsItself reports whether a local function calls the very closure that is running.
func (w *walker) callsItself(call *Call) bool {
	e, isCall := call.node.(*parse.Call)
	if !isCall || e.Method != nil || len(call.Targets) != 1 || call.Targets[0] != w.inst {
		return false
	}
	name, isName := e.Callee.(*parse.Name)
	return isName && localFunction(name.Var) == w.inst.Func.Node
}

// canLoop reports whether the instance can start again by assigning to its parameters.
func (w *walker) canLoop() bool {
	return !w.inst.Rest && !slices.ContainsFunc(w.inst.Func.Node.Params, func(p *parse.Name) bool { return p.Var.Captured })
}

func (w *walker) enter(call *Call, target *Instance, args Tuple) {
	call.Targets = append(call.Targets, target)
	isNew := target.earliest == never
	w.pass(target, args, w.now)
	// What it does to a young table must be known before that is published.
	if (isNew || target.queued && args.all().young != nil) && !target.active && w.nesting < mostNesting {
		w.analyse(target)
	}
	target.callers.add(w.inst)
	call.Results = joinTuples(call.Results, target.Results)
}

// argumentsFor keeps from a method the receivers whose class has another.
func (w *walker) argumentsFor(call *Call, fn *Function) Tuple {
	e, isCall := call.node.(*parse.Call)
	if !isCall || e.Method == nil || !call.Receiver.IsTable() {
		return call.Args
	}
	var receivers []*Table
	for _, t := range call.Receiver.Tables() {
		if w.finds(call.Receiver.among([]*Table{t}), e.Method.Value, fn) {
			receivers = append(receivers, t)
		}
	}
	return call.Args.Skip(1).After(call.Receiver.among(receivers))
}

func (w *walker) dynamicCall(call *Call) {
	callee := call.Callee
	if !callee.Boxed() && !callee.IsFunction() {
		w.box(callee)
		w.box(call.Args.Types...)
		return
	}
	w.escape(callee)
	w.lendAll(call.Args)
	if e, isCall := call.node.(*parse.Call); isCall {
		w.noteDebugging(e, call)
		if name, native := w.native(e); name != "" {
			call.Native, call.TakesFloats, call.Results = name, native.TakesFloats, native.Results
			w.inst.opaque = w.inst.opaque || native.CallsBack
			return
		}
	}
	w.inst.opaque, call.Bounces = true, true
	call.Results = Tuple{Rest: w.dynamic("is the result of a dynamic call", callee)}
}

func (w *walker) lendAll(values Tuple) {
	for _, t := range values.Types {
		w.lend(t)
	}
}
