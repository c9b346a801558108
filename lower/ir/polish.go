package ir

import "slices"

// forwardResults turns "t, u := f(); a, b = t, u" into "a, b = f()", and likewise for a return.
func (t *tidier) forwardResults(body []Stmt) []Stmt {
	var kept []Stmt
	for _, s := range body {
		var values *[]Expr
		switch s := s.(type) {
		case *Assign:
			if len(Assigned(s)) == len(s.Targets) {
				values = &s.Values
			}
		case *Return:
			values = &s.Values
		}
		if last := len(kept) - 1; values != nil && last >= 0 {
			declare, ok := kept[last].(*Declare)
			if ok && len(declare.Values) == 1 && slices.EqualFunc(declare.Vars, *values, func(v *Var, x Expr) bool { return v == x && v.Temporary && t.reads[v] == 1 }) {
				*values, kept = declare.Values, kept[:last]
			}
		}
		kept = append(kept, s)
	}
	return kept
}

// declareLate merges "var x T" with the assignment that is the first to mention x.
func declareLate(body []Stmt) []Stmt {
	if slices.ContainsFunc(body, is[*Target]) {
		return body
	}
	pending := map[*Var]*Declare{}
	for i, s := range body {
		if declare, ok := s.(*Declare); ok && len(declare.Values) == 0 {
			for _, v := range declare.Vars {
				pending[v] = declare
			}
			continue
		}
		if len(pending) == 0 {
			continue
		}
		forget := func(v *Var) { delete(pending, v) }
		if assign, ok := s.(*Assign); ok {
			mentions([]Stmt{&Return{assign.Values}}, forget)
			vars := Assigned(assign)
			if len(vars) == len(assign.Targets) && !slices.ContainsFunc(vars, func(v *Var) bool { return pending[v] == nil }) {
				for _, v := range vars {
					pending[v].Vars = slices.DeleteFunc(pending[v].Vars, func(other *Var) bool { return other == v })
				}
				body[i] = &Declare{Vars: vars, Values: assign.Values}
			}
		}
		mentions(body[i:i+1], forget)
	}
	return slices.DeleteFunc(body, func(s Stmt) bool {
		declare, ok := s.(*Declare)
		return ok && len(declare.Vars) == 0
	})
}

// An angle is an argument of the sine or the cosine, with those calls while it has one value.
type angle struct {
	x         Expr
	statement int // the first that has such a call
	calls     [2][]*Expr
}

// mostAngles bounds how many angles are followed at once.
const mostAngles = 16

// pairSines makes one call for the sine and the cosine of an angle, in a run of simple statements.
func pairSines(body []Stmt) []Stmt {
	var found, live []*angle
	for i, s := range body {
		if is[*If](s) || is[*For](s) || is[*Block](s) || is[*Target](s) {
			live = nil
			continue
		}
		var visit func(*Expr)
		visit = func(e *Expr) {
			if chain, ok := (*e).(*Binary); ok && (chain.Op == "&&" || chain.Op == "||") {
				return
			}
			which, x := trigonometric(*e)
			if x == nil {
				Operands(*e, visit)
				return
			}
			at := slices.IndexFunc(live, func(a *angle) bool { return Equal(a.x, x) })
			if at < 0 {
				live = append(live[max(len(live)-mostAngles, 0):], &angle{x: x, statement: i})
				at, found = len(live)-1, append(found, live[len(live)-1])
			}
			live[at].calls[which] = append(live[at].calls[which], e)
		}
		Parts(s, visit, nil)
		live = slices.DeleteFunc(live, func(a *angle) bool { return changes(s, a.x) })
	}
	for _, a := range slices.Backward(found) {
		if len(a.calls[0]) > 0 && len(a.calls[1]) > 0 {
			body = slices.Insert(body, a.statement, a.pair())
		}
	}
	return body
}

// trigonometric returns the argument of a sine (0) or a cosine (1), if evaluating that has no effects.
func trigonometric(e Expr) (which int, x Expr) {
	if call, ok := e.(*Call); ok && len(call.Args) == 1 {
		if name, ok := call.Fun.(*Name); ok && name.Package == Rt && (name.Name == "Sin" || name.Name == "Cos") && EffectsOf(call)&Anything == 0 {
			return slices.Index([]string{"Sin", "Cos"}, name.Name), call.Args[0]
		}
	}
	return 0, nil
}

// changes reports whether running s may change the value of x.
func changes(s Stmt, x Expr) (changed bool) {
	var calls Effects
	Parts(s, func(e *Expr) { calls |= EffectsOf(*e) }, nil)
	assign, _ := s.(*Assign)
	(&Walker{Expr: func(part Expr) {
		changed = changed || own(part)&Loads != 0 && calls&Writes != 0
		for i := 0; assign != nil && i < len(assign.Targets); i++ {
			field, isField := part.(*Select)
			target, storesField := assign.Targets[i].(*Select)
			changed = changed || part == assign.Targets[i] || isField && storesField && field.Field == target.Field
			if address, ok := part.(*Unary); isField && field.Shared || ok && address.Op == "&" {
				// A whole struct that is assigned may be the one pointed to.
				whole, isVar := assign.Targets[i].(*Var)
				changed = changed || isVar && len(whole.Type.Fields) > 0
			}
		}
	}}).Walk(x)
	return changed
}

func (a *angle) pair() Stmt {
	suffix := ""
	if v, ok := a.x.(*Var); ok {
		suffix = " " + v.Hint
	}
	vars := []*Var{{Hint: "sin" + suffix, Type: Float64}, {Hint: "cos" + suffix, Type: Float64}}
	for which, calls := range a.calls {
		for _, call := range calls {
			*call = vars[which]
		}
	}
	return &Declare{Vars: vars, Values: []Expr{&Call{Fun: &Name{Package: Rt, Name: "Sincos"}, Args: []Expr{a.x}}}}
}
