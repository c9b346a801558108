package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Function stands for the closures that one function expression makes in one instance.
type Function struct {
	Chunk  *Chunk
	Node   *parse.Function
	Parent *Instance // nil for a chunk
	// Once is set if there is at most one such closure. Its upvalues then exist
	// once too, so it can be called by name, and have copies.
	Once  bool
	Group *Group
	// Shared serves the calls that are made through a value.
	Shared *Instance
	// Boxed serves the calls from dynamic code, if there are any.
	Boxed *Instance
	// Numeric, if set, serves those of them that pass floats for its floats.
	Numeric *Instance
	// Host is set if it stands for a Go func that the host passes in.
	Host *HostFunc

	id         int
	self       Type
	copies     map[copyKey]*Instance
	selective  int  // how many of them are for constant strings
	coarse     int  // and for the calls past the bound
	onceCopies int  // and for single calls
	born       int  // the earliest time at which dynamic code can call it
	escaped    bool // dynamic code can call it
	single     bool // it gets no copies
	watchers   watchers
}

func (f *Function) order() int { return f.id }
func (f *Function) gone() bool { return f.escaped && !f.Once }

// ID orders functions by when they were found.
func (f *Function) ID() int { return f.id }

// Type returns the type that has only f.
func (f *Function) Type() Type { return f.self }

// Escaped reports whether f exists as a dynamic value.
func (f *Function) Escaped() bool { return f.escaped }

// An Instance is a function as analysed for some of its calls.
type Instance struct {
	Func *Function
	// Params has a cell for each parameter, then for each value in "..." if their number is known.
	Params []*Cell
	// Rest is set if "..." is a list of dynamic values.
	Rest    bool
	Results Tuple
	// Open is set if the results are returned as dynamic code returns them.
	Open bool
	// Once is set if it runs at most once.
	Once bool
	// Loops is set if it calls itself in a tail call.
	Loops bool
	// Export is the host's call on whose account it was first needed, if any.
	Export *Export

	id       int
	untyped  Type // if not empty, the type of everything in it
	earliest int
	rest     *Cell          // the values of an open "..."
	keeps    []bool         // the parameters whose constant it is a copy for
	builder  parse.Node     // the call whose new object it makes, if that is given another class
	frozen   *image.Closure // set if it only holds the upvalues of a closure in the image
	place    string         // tells it from others in every analysis, if it runs once
	filled   [][]Key        // the fields that each parameter has when it returns
	queued   bool
	active   bool
	depth    int       // how many instances that run once lie above it
	caller   *Instance // the nearest of them, if it is a copy for a single call
	callers  watchers

	// These last from one analysis to the next.
	cells    map[*parse.Variable]*Cell
	tables   map[*parse.Table]*Table
	closures map[*parse.Function]*Function
	bounced  map[parse.Node]bool // tail calls that must go through the trampoline
	defined  map[parse.Node]*Cell

	findings
}

// findings is what the latest analysis of an instance found.
type findings struct {
	types    map[int]Type               // by node; a statement that is reached has an entry too
	locals   map[*parse.Variable][]Type // what each is read as
	calls    map[parse.Node]*Call
	lookups  map[parse.Node][]Step
	loops    map[*parse.GenericFor]Iteration
	lentFor  map[*parse.Index]bool
	callList []*Call
	made     []*Function
	held     []Type // the types with tables or functions that need a representation
	boxed    []Type // these escape if the analysis ends as it stands
	opaque   bool   // it may run dynamic code
	frames   int    // how many of the calls that lead to it an error may ask about
	writes   []*Cell
	changes  []*Table
}

// ID orders instances by when they were found.
func (i *Instance) ID() int { return i.id }

// Untyped reports whether nothing is known about i.
func (i *Instance) Untyped() bool { return i.untyped.Kinds != 0 }

// ForHost reports whether i, or an instance that it is nested in, serves an exported function.
func (i *Instance) ForHost() bool { return i != nil && (i.Export != nil || i.Func.Parent.ForHost()) }

// TypeOf returns the type of the first value of an expression, or of what a
// declared or assigned name, or a compound assignment, is given.
func (i *Instance) TypeOf(e parse.Node) Type {
	if i.Untyped() {
		return i.untyped
	}
	return i.types[e.ID()]
}

// Reaches reports whether a statement, or an expression of which one value is used, may run.
func (i *Instance) Reaches(s parse.Node) bool {
	_, reached := i.types[s.ID()]
	return reached || i.Untyped()
}

// Owner returns the instance that declares v: i, or one that it is nested in.
func (i *Instance) Owner(v *parse.Variable) *Instance {
	for i.frozen == nil && i.Func.Node != v.Owner {
		i = i.Func.Parent
	}
	return i
}

// Storage returns the values that a local of i must be able to hold.
func (i *Instance) Storage(v *parse.Variable) Type {
	switch cell := i.cells[v]; {
	case i.Untyped():
		return i.untyped
	case cell != nil:
		return cell.Type()
	}
	return joinAll(i.locals[v])
}

// Hoisted returns the cell of a captured local that exists only once, or nil.
func (i *Instance) Hoisted(v *parse.Variable) *Cell {
	if cell := i.cells[v]; cell != nil && cell.Initial.Has(Nil) {
		return cell
	}
	return nil
}

// Varargs returns the type of "...".
func (i *Instance) Varargs() Tuple {
	if i.Rest {
		return Tuple{Rest: i.rest.written}
	}
	var types []Type
	for _, cell := range i.Params[len(i.Func.Node.Params):] {
		types = append(types, cell.written)
	}
	return Fixed(types...)
}

// Call returns the plan for the call that n makes, or nil if it makes none or is not reached.
func (i *Instance) Call(n parse.Node) *Call {
	if _, isCall := n.(*parse.Call); isCall && i.Untyped() {
		return &Call{Mode: Dynamic, Want: Exact, Results: Tuple{Rest: i.untyped}, Bounces: true}
	}
	return i.calls[n]
}

// Lookup returns how a field that n reads from a typed table is found.
func (i *Instance) Lookup(n parse.Node) []Step { return i.lookups[n] }

// Iteration returns the plan for a generic for.
func (i *Instance) Iteration(s *parse.GenericFor) Iteration {
	if i.Untyped() {
		return Iteration{Values: Tuple{Rest: i.untyped}}
	}
	return i.loops[s]
}

// Table returns what a constructor makes, or nil if that is a dynamic table.
func (i *Instance) Table(node *parse.Table) *Table {
	if t := i.tables[node]; t != nil && !t.escaped {
		return t
	}
	return nil
}

// Closure returns what a function expression makes.
func (i *Instance) Closure(node *parse.Function) *Function {
	if i.Untyped() {
		return untypedFunction(i.Func.Chunk, node, i, i.untyped)
	}
	return i.closures[node]
}

func untypedFunction(chunk *Chunk, node *parse.Function, parent *Instance, dynamic Type) *Function {
	f := &Function{Chunk: chunk, Node: node, Parent: parent, escaped: true}
	f.Shared = &Instance{Func: f, Rest: node.IsVararg, Open: true, Results: Tuple{Rest: dynamic}, untyped: dynamic}
	for _, param := range node.Params {
		f.Shared.Params = append(f.Shared.Params, &Cell{Name: param.Name, written: dynamic})
	}
	f.Boxed = f.Shared
	return f
}

func (a *analysis) newFunction(chunk *Chunk, node *parse.Function, parent *Instance, once bool) *Function {
	f := &Function{Chunk: chunk, Node: node, Parent: parent, Once: once, id: a.nextID(), born: never}
	f.self = Type{refs: &refs{functions: []*Function{f}}}
	a.functions = append(a.functions, f)
	return f
}

func (a *analysis) newInstance(f *Function, params int, rest bool) *Instance {
	inst := &Instance{Func: f, Rest: rest, Results: noReturn, id: a.nextID(), earliest: never, rest: newCell("")}
	if a.current != nil {
		inst.Export = a.current.inst.Export
	}
	for range params {
		inst.Params = append(inst.Params, newCell(""))
	}
	a.instances = append(a.instances, inst)
	return inst
}

// shared returns an instance that serves any call.
func (a *analysis) shared(f *Function) *Instance {
	if f.Shared == nil || f.Node.IsVararg && !f.Shared.Rest {
		if f.Shared != nil {
			a.wake(&f.watchers)
		}
		f.Shared = a.newInstance(f, len(f.Node.Params), f.Node.IsVararg)
	}
	return f.Shared
}

// sharedFor returns the shared instance for a call through a value. Its "..."
// has a known length while all such calls agree on that.
func (a *analysis) sharedFor(f *Function, args Tuple) *Instance {
	count := paramCount(f.Node, args)
	if f.Shared == nil && count >= 0 && !args.Never {
		f.Shared = a.newInstance(f, count, false)
	}
	if f.Shared == nil || f.Shared.Rest || len(f.Shared.Params) != count {
		a.escapeFunction(f, a.origin("takes a varying number of arguments through a value"))
		return a.shared(f)
	}
	return f.Shared
}

// escapeFunction lets dynamic code call f with any arguments.
func (a *analysis) escapeFunction(f *Function, why *Origin) {
	if f.escaped {
		return
	}
	f.escaped = true
	a.origins[f.id] = why
	a.wake(&f.watchers)
	dynamic := a.oracle.Any
	dynamic.origin = why
	args := Tuple{Rest: dynamic}
	if f.Once {
		f.Boxed = a.copyFor(f, args, copyKey{})
	} else {
		f.Boxed = a.shared(f)
		a.open(f.Boxed)
	}
	a.pass(f.Boxed, args, f.born)
	a.enqueue(f.Boxed)
	a.addNumeric(f, dynamic)
}

// open makes inst return its results as dynamic code does.
func (a *analysis) open(inst *Instance) {
	if !inst.Open {
		inst.Open = true
		a.enqueue(inst)
		a.wake(&inst.callers)
	}
}

// pass lets inst be called with args from the given time on.
func (a *analysis) pass(inst *Instance, args Tuple, now int) {
	for i, param := range inst.Params {
		arg := args.At(i)
		if i >= len(inst.keeps) || !inst.keeps[i] {
			arg = arg.Variable()
		}
		a.storeYoung(param, arg)
	}
	if inst.Rest {
		// An empty type would make the list a closed one.
		rest := a.lend(args.Skip(len(inst.Params)).all()).Variable()
		if rest.Never() || rest.Boxed() {
			rest = a.dynamic(`comes from an open "..."`, rest)
		}
		a.store(inst.rest, rest)
	}
	a.advance(inst, now)
}

func (a *analysis) advance(inst *Instance, now int) {
	if now < inst.earliest {
		inst.earliest = now
		a.enqueue(inst)
	}
}

func (a *analysis) addResults(inst *Instance, results Tuple) {
	if results.IsOpen() {
		a.open(inst)
	}
	if inst.Open {
		results = results.mapped(a.lend)
	}
	if !slices.Contains(inst.keeps, true) {
		results = results.mapped(Type.Variable)
	}
	if inst.Results.covers(results) {
		return
	}
	if joined := joinTuples(inst.Results, results).mapped(a.settle); !inst.Results.covers(joined) {
		inst.Results = joined
		a.wake(&inst.callers)
	}
}
