package ir

import (
	"cmp"
	"slices"
)

// Go's compiler takes more than linear time and memory on a large function, and
// counts its closures as part of it. So a large function is taken apart: each
// closure, each stretch of a long list and each run of statements gets a function of its own.

const (
	// mostNodes is the size, in expressions and statements, above which a function is taken apart.
	mostNodes = 1500
	// smallNodes is the size up to which a closure or a value stays in place.
	smallNodes = 40
)

// An outliner takes one function apart.
type outliner struct {
	fn       *Func
	hint     string
	assigned map[*Var]bool
	made     []*Func
}

func (p *Program) outline() {
	var funcs []*Func
	for _, fn := range p.Funcs {
		funcs = append(append(funcs, fn), takeApart(fn, fn.Hint)...)
	}
	if len(funcs) > len(p.Funcs) {
		p.Funcs = funcs
		p.PropagateNeeds()
	}
}

// takeApart shrinks a function or a closure, and returns the new functions.
func takeApart(fn *Func, hint string) []*Func {
	if size(fn.Body...) <= mostNodes {
		return nil
	}
	o := &outliner{fn: fn, hint: hint, assigned: map[*Var]bool{}}
	(&Walker{Closures: true, Stmt: func(s Stmt) {
		if is[*Assign](s) {
			for _, v := range Assigned(s) {
				o.assigned[v] = true
			}
		}
	}}).Block(fn.Body)
	o.block(&fn.Body)
	// Only what runs once is worth a call for each run of statements.
	if fn.RunsOnce {
		o.splitRuns()
	}
	return o.made
}

func size(body ...Stmt) (nodes int) {
	(&Walker{Closures: true, Stmt: func(Stmt) { nodes++ }, Expr: func(Expr) { nodes++ }}).Block(body)
	return nodes
}

func sizeOf(x Expr) int { return size(&Return{[]Expr{x}}) }

func (o *outliner) block(body *[]Stmt) {
	for _, s := range *body {
		Parts(s, o.shrink, o.block)
	}
}

func (o *outliner) shrink(e *Expr) {
	Operands(*e, o.shrink)
	switch x := (*e).(type) {
	case *Closure:
		if sizeOf(x) > smallNodes {
			hint := cmp.Or(x.Func.Hint, o.hint+" callback")
			*e = o.valueCall("make "+hint, x.Func.From, x, x.Func.goType())
			o.made = append(o.made, takeApart(x.Func, hint)...)
		}
	case *Call:
		if fixed, item := itemsOf(x); item != nil && sizeOf(x) > mostNodes {
			x.Args, x.Spread = append(x.Args[:fixed:fixed], o.inStretches(x.Args[fixed:], item)), true
		}
	case *Composite:
		if len(x.Fields) == 0 || sizeOf(x) <= mostNodes {
			return
		}
		for i, field := range x.Fields {
			if sizeOf(x.Values[i]) > smallNodes {
				x.Values[i] = o.valueCall("make "+field.Hint, "", x.Values[i], field.Type)
			}
		}
	}
}

// goType returns the type of a closure.
func (f *Func) goType() *Type {
	if len(f.Params) > 0 && f.Params[0].IsRuntime {
		return &Type{Kind: Library, Name: "Code"}
	}
	t := &Type{Kind: Function, Results: f.Results, Variadic: f.Variadic}
	for _, param := range f.Params {
		t.Args = append(t.Args, param.Type)
	}
	return t
}

// itemsOf returns, for the call that makes a table, how many arguments come before its items, and their type.
func itemsOf(call *Call) (fixed int, item *Type) {
	var name string
	switch fun := call.Fun.(type) {
	case *Name:
		if name = fun.Name; name == "ArrayOf" && !call.Spread {
			return 0, fun.Args[0]
		}
	case *Select:
		if is[*Runtime](fun.X) {
			name = fun.Method
		}
	}
	fixed, makesTable := map[string]int{"List": 0, "SetList": 2, "Record": 2}[name]
	if !makesTable || call.Spread {
		return 0, nil
	}
	return fixed, Value
}

// inStretches returns a slice of items, which several functions make.
func (o *outliner) inStretches(items []Expr, item *Type) Expr {
	slice, joined := &Type{Kind: Slice, Args: []*Type{item}}, &Call{Fun: &Name{Package: Rt, Name: "Joined"}}
	if data := asData(items, item); data != nil {
		return o.valueCall(o.hint+" items", "", data, slice)
	}
	for len(items) > 0 {
		n := 0
		for nodes := 0; n < len(items) && nodes < mostNodes; n++ {
			nodes += sizeOf(items[n])
		}
		joined.Args = append(joined.Args, o.valueCall(o.hint+" items", "", &Composite{Type: slice, Values: items[:n]}, slice))
		items = items[n:]
	}
	return joined
}

func (o *outliner) valueCall(hint, from string, x Expr, t *Type) *Call {
	return o.call(&Func{Hint: hint, From: from, Results: []*Type{t}, Body: []Stmt{&Return{[]Expr{x}}}})
}

// call gives a new function a parameter for each variable that it does not declare, and returns its call.
func (o *outliner) call(fn *Func) *Call {
	call := &Call{Fun: fn}
	stands := map[*Var]Expr{}
	for _, v := range freeVariables(fn.Body) {
		param := &Var{Hint: v.Hint, Type: v.Type}
		var arg Expr = v
		if stands[v] = param; o.assigned[v] || !v.Type.isImmutable() {
			param.Type = &Type{Kind: Pointer, Args: []*Type{v.Type}}
			arg, stands[v] = &Unary{"&", v}, &Unary{"*", param}
		}
		fn.Params, call.Args = append(fn.Params, param), append(call.Args, arg)
	}
	substitute(fn.Body, stands)
	o.made = append(o.made, fn)
	return call
}

// isImmutable reports whether a variable of type t can only be changed by assigning it.
func (t *Type) isImmutable() bool {
	return t == Value || t.Kind != Library && t.Kind != Struct && t.Kind != Array
}

func freeVariables(body []Stmt) (free []*Var) {
	seen := map[*Var]bool{}
	note := func(e Expr) {
		switch e := e.(type) {
		case *Var:
			if !seen[e] && !e.InScript {
				seen[e], free = true, append(free, e)
			}
		case *Closure:
			for _, v := range slices.Concat(e.Func.Params, e.Func.NamedResults) {
				seen[v] = true
			}
		}
	}
	(&Walker{Closures: true, Expr: note, Stmt: func(s Stmt) {
		if loop, isLoop := s.(*For); isLoop {
			for _, v := range loop.counters() {
				seen[v] = true
			}
		}
		for _, v := range Assigned(s) {
			if is[*Declare](s) {
				seen[v] = true
			}
			note(v)
		}
	}}).Block(body)
	return free
}

func (s *For) counters() []*Var {
	if s.Init == nil {
		return nil
	}
	return Assigned(s.Init)
}

func substitute(body []Stmt, stands map[*Var]Expr) {
	var replace func(*Expr)
	replace = func(e *Expr) {
		*e = copyOf(*e) // another function may have the same node
		Operands(*e, replace)
		switch x := (*e).(type) {
		case *Var:
			*e = cmp.Or(stands[x], *e)
		case *Closure:
			substitute(x.Func.Body, stands)
		case *Unary:
			if inner, isUnary := x.X.(*Unary); isUnary && x.Op == "&" && inner.Op == "*" {
				*e = inner.X
			}
		}
	}
	for _, s := range body {
		Parts(s, replace, func(inner *[]Stmt) { substitute(*inner, stands) })
		if assign, isAssign := s.(*Assign); isAssign {
			for i, target := range assign.Targets {
				if is[*Var](target) {
					replace(&assign.Targets[i])
				}
			}
		}
	}
}

// copyOf returns an expression whose operands can be replaced without changing e.
func copyOf(e Expr) Expr {
	switch e := e.(type) {
	case *Select:
		return new(*e)
	case *Index:
		return new(*e)
	case *Binary:
		return new(*e)
	case *Unary:
		return new(*e)
	case *Convert:
		return new(*e)
	case *Call:
		call := *e
		call.Args = slices.Clone(e.Args)
		return &call
	case *Composite:
		return &Composite{Type: e.Type, Fields: e.Fields, Values: slices.Clone(e.Values)}
	}
	return e
}

// splitRuns moves the statements of the function into others, a run at a time.
func (o *outliner) splitRuns() {
	body := o.fn.Body
	if size(body...) <= mostNodes || slices.ContainsFunc(body, is[*Target]) {
		return
	}
	lastUse := map[*Var]int{}
	for i := range body {
		for _, v := range freeVariables(body[i : i+1]) {
			lastUse[v] = i
		}
	}
	o.fn.Body = nil
	for start := 0; start < len(body); {
		end, nodes := start, 0
		for ; end < len(body) && nodes < mostNodes && !leaves(body[end]); end++ {
			nodes += size(body[end])
		}
		if nodes < mostNodes/4 {
			end = min(end+1, len(body))
			o.fn.Body, start = append(o.fn.Body, body[start:end]...), end
			continue
		}
		run := o.declareOutside(body[start:end], func(v *Var) bool { return lastUse[v] >= end })
		o.fn.Body, start = append(o.fn.Body, &Do{Call: o.call(&Func{Hint: o.hint + " part", Body: run})}), end
	}
}

// declareOutside leaves the declarations of the variables that outlive a run in the function itself, and returns the rest.
func (o *outliner) declareOutside(run []Stmt, outlives func(*Var) bool) (kept []Stmt) {
	for _, s := range run {
		declare, isDeclare := s.(*Declare)
		if !isDeclare || !slices.ContainsFunc(Assigned(s), outlives) {
			kept = append(kept, s)
			continue
		}
		assign := &Assign{Targets: make([]Expr, len(declare.Vars)), Values: declare.Values}
		for i, v := range declare.Vars {
			if v != nil {
				o.assigned[v], assign.Targets[i] = true, v
			}
		}
		if o.fn.Body = append(o.fn.Body, &Declare{Vars: Assigned(s)}); len(declare.Values) > 0 {
			kept = append(kept, assign)
		}
	}
	return kept
}

// leaves reports whether s returns, or defers a call.
func leaves(s Stmt) (found bool) {
	(&Walker{Stmt: func(s Stmt) {
		do, isCall := s.(*Do)
		found = found || is[*Return](s) || isCall && do.Defer
	}}).Block([]Stmt{s})
	return found
}
