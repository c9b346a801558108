package ir

import "slices"

// Functions that tail call one another may do so without end, which must use no stack.
// So each gets a twin with its body, and the twins call one another a few times.
// Then one returns the call that is to come next, for the first function to make.

// mostHops is how many tail calls in a row are Go calls. Each level of a recursion may take that many frames.
const mostHops = 8

type hopper struct {
	twins map[*Func]*Func
	// rests has, for the twins that call one another, the type of the call that is to come next.
	rests map[*Func]*Type
}

func (p *Program) boundHops() {
	hops := map[*Func][]*Func{} // in both directions
	for _, fn := range p.Funcs {
		(&Walker{Expr: func(e Expr) {
			if call, ok := e.(*Call); ok && call.Hop {
				callee := calleeOf(call)
				hops[fn], hops[callee] = append(hops[fn], callee), append(hops[callee], fn)
			}
		}}).Block(fn.Body)
	}
	h := &hopper{twins: map[*Func]*Func{}, rests: map[*Func]*Type{}}
	var funcs []*Func
	for _, fn := range p.Funcs {
		if funcs = append(funcs, fn); hops[fn] != nil {
			if h.twins[fn] == nil {
				rest := &Type{Kind: Function, Name: fn.Hint + " rest"}
				rest.Results, p.Types = append(slices.Clone(fn.Results), rest), append(p.Types, rest)
				h.makeTwins(fn, rest, hops)
			}
			funcs = append(funcs, h.twins[fn])
		}
	}
	for _, fn := range p.Funcs {
		if h.twins[fn] != nil {
			h.split(fn)
		}
	}
	p.Funcs = funcs
}

func (h *hopper) makeTwins(fn *Func, rest *Type, hops map[*Func][]*Func) {
	if h.twins[fn] != nil {
		return
	}
	h.rests[fn], h.twins[fn] = rest, &Func{
		Hint: fn.Hint + " hop", From: fn.From, Effects: Anything, Results: rest.Results, Body: fn.Body,
		Params: append(slices.Clone(fn.Params), &Var{Hint: "hops", Type: Int}),
	}
	for _, other := range hops[fn] {
		h.makeTwins(other, rest, hops)
	}
}

// split makes fn call its twin, and then whatever is to come next.
func (h *hopper) split(fn *Func) {
	twin := h.twins[fn]
	h.rewrite(fn, &twin.Body)
	if len(fn.Results) == 0 && blockFalls(twin.Body) {
		twin.Body = append(twin.Body, &Return{Values: []Expr{&Lit{}}})
	}
	fn.Params = mapped(fn.Params, func(v *Var) *Var { return &Var{Hint: v.Hint, Type: v.Type} })
	rest := &Var{Hint: "rest", Type: h.rests[fn]}
	results := variablesOf(fn.Results, "result")
	all := append(slices.Clone(results), rest)
	fn.Body = []Stmt{
		&Declare{Vars: all, Values: []Expr{&Call{Fun: twin, Args: append(asExprs(fn.Params), &Lit{int64(0)})}}},
		&For{Cond: &Binary{Op: "!=", X: rest, Y: &Lit{}}, Body: []Stmt{
			&Assign{Targets: asExprs(all), Values: []Expr{&Call{Fun: rest, Effects: Anything}}},
		}},
	}
	if len(results) > 0 {
		fn.Body = append(fn.Body, &Return{Values: asExprs(results)})
	}
}

func variablesOf(types []*Type, hint string) (vars []*Var) {
	for _, t := range types {
		vars = append(vars, &Var{Hint: hint, Type: t})
	}
	return vars
}

func asExprs(vars []*Var) (list []Expr) {
	for _, v := range vars {
		list = append(list, v)
	}
	return list
}

// rewrite gives each return in the body of fn's twin its further result.
func (h *hopper) rewrite(fn *Func, body *[]Stmt) {
	var rewritten []Stmt
	for _, s := range *body {
		Parts(s, func(*Expr) {}, func(inner *[]Stmt) { h.rewrite(fn, inner) })
		leave, isReturn := s.(*Return)
		switch hop := hopIn(s); {
		case hop != nil:
			rewritten = append(rewritten, h.hop(fn, hop))
		case !isReturn:
			rewritten = append(rewritten, s)
		case !blockFalls(rewritten): // it follows a hop
		case len(leave.Values) < len(fn.Results):
			results := variablesOf(fn.Results, "result")
			rewritten = append(rewritten, &Block{Body: []Stmt{&Declare{Vars: results, Values: leave.Values}, &Return{Values: append(asExprs(results), &Lit{})}}})
		default:
			rewritten = append(rewritten, &Return{Values: append(slices.Clone(leave.Values), &Lit{})})
		}
	}
	*body = rewritten
}

func hopIn(s Stmt) *Call {
	var call *Call
	if do, ok := s.(*Do); ok {
		call = do.Call
	} else if leave, ok := s.(*Return); ok && len(leave.Values) == 1 {
		call, _ = leave.Values[0].(*Call)
	}
	if call == nil || !call.Hop {
		return nil
	}
	return call
}

func (h *hopper) hop(fn *Func, call *Call) Stmt {
	callee, params := calleeOf(call), h.twins[fn].Params
	hops, args := params[len(params)-1], make([]*Var, len(call.Args))
	block := &Block{}
	for i, param := range callee.Params {
		args[i] = &Var{Hint: "next " + param.Hint, Type: param.Type}
	}
	if len(args) > 0 {
		block.Body = []Stmt{&Declare{Vars: args, Values: call.Args}}
	}
	leaveBy := func(hops Expr) []Stmt {
		return []Stmt{&Return{Values: []Expr{&Call{Fun: h.twins[callee], Args: append(asExprs(args), hops)}}}}
	}
	unwind := &Return{}
	for _, t := range fn.Results {
		unwind.Values = append(unwind.Values, Zero(t))
	}
	unwind.Values = append(unwind.Values, &Closure{Func: &Func{Results: h.rests[fn].Results, Body: leaveBy(&Lit{int64(0)})}})
	block.Body = append(block.Body,
		&If{Cond: &Binary{Op: "<", X: hops, Y: &Lit{int64(mostHops)}}, Then: leaveBy(&Binary{Op: "+", X: hops, Y: &Lit{int64(1)}})},
		unwind)
	return block
}
