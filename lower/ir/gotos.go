package ir

import "slices"

// scopeGotos puts the declarations that a goto jumps over in blocks of their own.
func scopeGotos(body []Stmt) []Stmt {
	if slices.ContainsFunc(body, is[*Target]) {
		return wrapSkipped(body)
	}
	return body
}

func wrapSkipped(body []Stmt) []Stmt {
	skipped, lastUse := surveyJumps(body)
	var hoisted, wrapped []Stmt
	for start := 0; start < len(body); start++ {
		if !skipped[start] || !is[*Declare](body[start]) {
			wrapped = append(wrapped, body[start])
			continue
		}
		end := start + slices.IndexFunc(body[start:], is[*Target])
		block := &Block{}
		for _, s := range body[start:end] {
			if declare, ok := s.(*Declare); ok && slices.ContainsFunc(declare.Vars, func(v *Var) bool { return lastUse[v] >= end }) {
				hoisted = append(hoisted, &Declare{Vars: Assigned(declare)})
				s = asAssignment(declare)
			}
			block.Body = append(block.Body, s)
		}
		wrapped, start = append(wrapped, block), end-1
	}
	return append(hoisted, wrapped...)
}

// surveyJumps finds the statements of a block that a forward goto passes, and the last that mentions each variable.
func surveyJumps(body []Stmt) (skipped []bool, lastUse map[*Var]int) {
	skipped, lastUse = make([]bool, len(body)), map[*Var]int{}
	firstJump := map[*Label]int{}
	for i, s := range body {
		if target, ok := s.(*Target); ok {
			if from, forward := firstJump[target.Label]; forward {
				for j := from + 1; j < i; j++ {
					skipped[j] = true
				}
			}
		}
		mentions(body[i:i+1], func(v *Var) { lastUse[v] = i })
		(&Walker{Stmt: func(s Stmt) {
			if jump, ok := s.(*Jump); ok {
				if _, seen := firstJump[jump.Label]; !seen {
					firstJump[jump.Label] = i
				}
			}
		}}).Block(body[i : i+1])
	}
	return skipped, lastUse
}

func asAssignment(declare *Declare) *Assign {
	assign := &Assign{Values: declare.Values}
	for _, v := range declare.Vars {
		if v == nil {
			assign.Targets = append(assign.Targets, nil)
			continue
		}
		if assign.Targets = append(assign.Targets, v); len(declare.Values) == 0 {
			assign.Values = append(assign.Values, Zero(v.Type))
		}
	}
	return assign
}

// Zero returns the zero value of t.
func Zero(t *Type) Expr {
	switch {
	case t == Bool:
		return &Lit{false}
	case t == String:
		return &Lit{""}
	case t == Float64:
		return &Lit{0.0}
	case t == Value:
		return &Name{Package: Rt, Name: "Nil"}
	case t.Kind == Pointer || t.Kind == Slice || t.Kind == Function || t.Kind == Map || t.Kind == Interface || t == Error:
		return &Lit{}
	case t.Kind == Basic && t != Unit:
		return &Lit{int64(0)}
	}
	return &Composite{Type: t}
}
