package ir

import "slices"

// hold keeps each Held variable of f alive until its scope ends, as Lua does. Go frees
// a value after its last use, which a weak table or a finalizer would show.
func hold(f *Func) { f.Body = holdIn(f.Body, nil, heldAmong(f.Params), false) }

func heldAmong(vars []*Var) (held []*Var) {
	for _, v := range vars {
		if v != nil && v.Held && mayHoldObject(v.Type) {
			held = append(held, v)
		}
	}
	return held
}

// holdIn adds a use of the variables wherever control leaves a block. A loop may never
// be left, so the end of its body also uses those around it.
func holdIn(body []Stmt, outer, own []*Var, repeats bool) (held []Stmt) {
	for _, s := range body {
		visible := slices.Concat(outer, own)
		loop, isLoop := s.(*For)
		var counters []*Var
		if isLoop && loop.Init != nil {
			counters = heldAmong(loop.Init.Vars)
		}
		Parts(s, holdInClosures, func(inner *[]Stmt) { *inner = holdIn(*inner, visible, counters, isLoop) })
		switch s := s.(type) {
		case *Declare:
			own = slices.Concat(own, heldAmong(s.Vars))
		case *Return, *Jump:
			held = append(held, keepAlive(visible)...)
		}
		held = append(held, s)
	}
	// A goto may arrive at the end of a block from before a declaration.
	if last := len(held) - 1; last >= 0 && is[*Target](held[last]) {
		return slices.Insert(held, last, keepAlive(slices.Concat(outer, own))...)
	}
	if repeats {
		own = slices.Concat(outer, own)
	}
	return append(held, keepAlive(own)...)
}

func holdInClosures(e *Expr) {
	if closure, ok := (*e).(*Closure); ok {
		hold(closure.Func)
	}
	Operands(*e, holdInClosures)
}

func keepAlive(vars []*Var) (uses []Stmt) {
	for _, v := range vars {
		uses = append(uses, &Do{Call: &Call{Fun: &Name{Package: Rt, Name: "Hold"}, Args: []Expr{v}, Effects: Writes}})
	}
	return uses
}

// mayHoldObject reports whether a dynamic table or function can be reached from a value of type t.
func mayHoldObject(t *Type) (may bool) {
	seen := map[*Type]bool{}
	t.Visit(func(t *Type) bool {
		may = may || t == Value || t.Kind == Function || t.Kind == Pointer || t.Kind == Interface
		isNew := !seen[t]
		seen[t] = true
		return isNew && !may
	})
	return may
}
