package ir

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/graph"
)

// Go inlines a function only up to a size that one access to a list fills, but allows ten
// times that for a function literal which is called on the spot.

const (
	// Go inlines a function that costs up to 80 by itself, and a literal up to 800. Our count is rougher than its own.
	leastInlined, largestInlined = 40, 750
	// A call costs about this much, whether it is itself inlined or not.
	callCost = 60
	// inliningRoom is how many nodes a program may grow by, for the sake of its build time.
	inliningRoom = 8000
)

// InlineHotCalls makes the calls of small functions from loops and recursions, and from what those
// call, calls of literals. That is for programs whose Go nobody reads. It must follow [Program.Finish].
func (p *Program) InlineHotCalls() {
	in := &inliner{callGraph: p.callGraph(), room: inliningRoom}
	components := graph.Components(p.Funcs, func(fn *Func) []*Func { return in.callees[fn] })
	isHot := map[*Func]bool{}
	for _, component := range slices.Backward(components) {
		for _, fn := range component {
			isHot[fn] = !fn.RunsOnce && !fn.IsCold && (isHot[fn] || in.cycles[fn] != nil)
			eachHotCall(fn.Body, isHot[fn], func(call *Call) { isHot[calleeOf(call)] = true })
		}
	}
	// Callees come first, so that they bring along what they have taken in.
	for _, component := range components {
		in.originals = map[*Func]*Func{}
		in.inlineInto(component, isHot)
		for _, fn := range component {
			if in.cycles[fn] != nil && isInlinable(fn) {
				in.originals[fn] = literalOf(fn)
			}
		}
		// Then the functions of a cycle take in one another, once.
		if len(in.originals) > 0 {
			in.inlineInto(component, isHot)
		}
	}
}

func (in *inliner) inlineInto(callers []*Func, isHot map[*Func]bool) {
	for _, fn := range callers {
		in.caller, in.callerSize = fn, size(fn.Body...)
		eachHotCall(fn.Body, isHot[fn], in.inline)
	}
}

type inliner struct {
	*callGraph
	room       int
	caller     *Func
	callerSize int
	originals  map[*Func]*Func // the functions of the caller's cycle, as they were
}

// eachHotCall visits the calls of declared functions that are in loops or, if the body is itself hot, all of them.
func eachHotCall(body []Stmt, isHot bool, visit func(*Call)) {
	for _, s := range body {
		inner := isHot || is[*For](s)
		var operand func(*Expr)
		operand = func(e *Expr) {
			Operands(*e, operand)
			if closure, ok := (*e).(*Closure); ok {
				eachHotCall(closure.Func.Body, inner, visit)
			} else if inner && calleeOf(*e) != nil {
				visit((*e).(*Call))
			}
		}
		Parts(s, operand, func(nested *[]Stmt) { eachHotCall(*nested, inner, visit) })
	}
}

func (in *inliner) inline(call *Call) {
	callee := calleeOf(call)
	if in.recurses(in.caller, callee) {
		callee = in.originals[callee]
	} else if in.cycles[callee] != nil {
		return
	}
	if callee == nil || !isInlinable(callee) {
		return
	}
	if grown := size(callee.Body...); grown <= in.room && in.callerSize+grown <= mostOptimised {
		call.Fun = &Closure{Func: literalOf(callee)}
		in.room, in.callerSize = in.room-grown, in.callerSize+grown
	}
}

// isInlinable reports whether fn is of a size to gain from a literal. Go inlines nothing into the closures that such a literal makes.
func isInlinable(fn *Func) bool {
	cost, makesClosure := size(fn.Body...), false
	(&Walker{Closures: true, Expr: func(e Expr) {
		switch e := e.(type) {
		case *Closure:
			makesClosure = makesClosure || !e.Func.Inlined
		case *Call:
			if isCheap := isPlaceCall(e, "Item") || isPlaceCall(e, "Replace"); is[*Func](e.Fun) || e.Effects&(Reads|Writes) != 0 && !isCheap {
				cost += callCost
			}
		}
	}}).Block(fn.Body)
	return leastInlined < cost && cost <= largestInlined && !makesClosure && !fn.Receiver && !fn.RunsOnce && !fn.IsCold && len(fn.NamedResults) == 0
}

// literalOf returns a copy of fn with variables and labels of its own.
func literalOf(fn *Func) *Func {
	return (&copier{vars: map[*Var]*Var{}, labels: map[*Label]*Label{}}).function(fn)
}

// A copier copies code. The zero one keeps its variables and labels.
type copier struct {
	vars   map[*Var]*Var
	labels map[*Label]*Label
}

func (c *copier) function(fn *Func) *Func {
	return &Func{Inlined: true, Params: c.variables(fn.Params), Variadic: fn.Variadic, Results: fn.Results, Body: c.block(fn.Body)}
}

func (c *copier) variable(v *Var) *Var {
	if v == nil || v.InScript || c.vars == nil {
		return v
	}
	if c.vars[v] == nil {
		c.vars[v] = new(*v)
	}
	return c.vars[v]
}

func (c *copier) variables(vars []*Var) []*Var { return mapped(vars, c.variable) }
func (c *copier) exprs(list []Expr) []Expr     { return mapped(list, c.expr) }
func (c *copier) block(body []Stmt) []Stmt     { return mapped(body, c.stmt) }

func mapped[T any](list []T, f func(T) T) []T {
	list = slices.Clone(list)
	for i := range list {
		list[i] = f(list[i])
	}
	return list
}

func (c *copier) label(label *Label) *Label {
	if c.labels == nil {
		return label
	}
	if label != nil && c.labels[label] == nil {
		c.labels[label] = new(*label)
	}
	return c.labels[label]
}

func (c *copier) expr(e Expr) Expr {
	switch e := e.(type) {
	case *Var:
		return c.variable(e)
	case *Closure:
		return &Closure{Func: c.function(e.Func)}
	}
	e = copyOf(e)
	Operands(e, func(operand *Expr) { *operand = c.expr(*operand) })
	return e
}

func (c *copier) stmt(s Stmt) Stmt {
	switch s := s.(type) {
	case *Declare:
		return &Declare{Vars: c.variables(s.Vars), Values: c.exprs(s.Values)}
	case *Assign:
		return &Assign{Targets: c.exprs(s.Targets), Values: c.exprs(s.Values)}
	case *Do:
		return &Do{Call: c.expr(s.Call).(*Call), Defer: s.Defer}
	case *If:
		return &If{Cond: c.expr(s.Cond), Then: c.block(s.Then), Else: c.block(s.Else)}
	case *For:
		loop := &For{Label: c.label(s.Label), Cond: c.expr(s.Cond), Range: c.expr(s.Range), Body: c.block(s.Body)}
		if s.Init != nil {
			loop.Init = c.stmt(s.Init).(*Declare)
		}
		if s.Post != nil {
			loop.Post = c.stmt(s.Post).(*Assign)
		}
		return loop
	case *Block:
		return &Block{Body: c.block(s.Body)}
	case *Return:
		return &Return{Values: c.exprs(s.Values)}
	case *Jump:
		return &Jump{Word: s.Word, Label: c.label(s.Label)}
	case *Target:
		return &Target{Label: c.label(s.Label)}
	}
	return s
}
