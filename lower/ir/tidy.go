package ir

import "slices"

// Tidy makes a body acceptable to Go's compiler and to go vet: it drops
// unreachable code, unused variables and unused labels, and keeps a goto from
// jumping over a declaration.
func Tidy(f *Func) {
	hold(f)
	for changed := true; changed; {
		t := &tidier{reads: map[*Var]int{}, jumps: map[*Label]int{}}
		t.counter(1).Block(f.Body)
		for _, v := range f.NamedResults {
			t.reads[v]++
		}
		t.function(f)
		changed = t.changed
	}
	eachBlock(&f.Body, pairSines)
	t := &tidier{reads: map[*Var]int{}, jumps: map[*Label]int{}}
	t.counter(1).Block(f.Body)
	eachBlock(&f.Body, t.forwardResults)
	eachBlock(&f.Body, declareLate)
	eachBlock(&f.Body, scopeGotos)
}

type tidier struct {
	reads   map[*Var]int
	jumps   map[*Label]int
	changed bool
}

func (t *tidier) counter(delta int) *Walker {
	return &Walker{
		Closures: true,
		Expr: func(e Expr) {
			if v, ok := e.(*Var); ok {
				t.reads[v] += delta
			}
		},
		Stmt: func(s Stmt) {
			if jump, ok := s.(*Jump); ok {
				t.jumps[jump.Label] += delta
			}
		},
	}
}

func (t *tidier) function(f *Func) {
	t.block(&f.Body)
	if last := len(f.Body) - 1; last >= 0 && len(f.Results) == 0 {
		if _, isReturn := f.Body[last].(*Return); isReturn {
			f.Body, t.changed = f.Body[:last], true
		}
	}
}

// block works backwards, so that dropping a use also drops what fed it.
func (t *tidier) block(body *[]Stmt) {
	var kept []Stmt
	for _, s := range slices.Backward(*body) {
		Parts(s, t.closures, t.block)
		if simpler := t.simplify(s); simpler != nil {
			kept = append(kept, simpler)
		} else {
			t.changed = true
		}
	}
	slices.Reverse(kept)
	*body = kept[:0]
	reachable := true
	for _, s := range kept {
		if _, isTarget := s.(*Target); isTarget || reachable {
			*body, reachable = append(*body, s), falls(s)
		} else {
			t.changed = true
		}
	}
}

func (t *tidier) closures(e *Expr) {
	if closure, ok := (*e).(*Closure); ok {
		t.function(closure.Func)
	}
	Operands(*e, t.closures)
}

func (t *tidier) simplify(s Stmt) Stmt {
	switch s := s.(type) {
	case *Declare:
		return t.declare(s)
	case *Assign:
		return t.assign(s)
	case *If:
		if len(s.Then) == 0 && len(s.Else) == 0 {
			t.changed = true
			return t.assign(&Assign{Targets: []Expr{nil}, Values: []Expr{s.Cond}})
		}
		if len(s.Then) == 0 {
			s.Cond, s.Then, s.Else = Not(s.Cond), s.Else, nil
		}
	case *For:
		if t.jumps[s.Label] == 0 {
			s.Label = nil
		}
		for i := 0; s.Range != nil && i < len(s.Init.Vars); i++ {
			if t.unused(s.Init.Vars[i]) {
				s.Init.Vars[i] = nil
			}
		}
	case *Block:
		if len(s.Body) == 0 {
			return nil
		}
	case *Target:
		if t.jumps[s.Label] == 0 {
			return nil
		}
	}
	return s
}

func (t *tidier) unused(v *Var) bool { return v == nil || !v.InScript && t.reads[v] == 0 }

func (t *tidier) declare(s *Declare) Stmt {
	if len(s.Values) == 0 {
		if s.Vars = slices.DeleteFunc(s.Vars, t.unused); len(s.Vars) == 0 {
			return nil
		}
		return s
	}
	targets := make([]Expr, len(s.Vars))
	for i, v := range s.Vars {
		if !t.unused(v) {
			targets[i] = v
		}
	}
	assign, isAssign := t.assign(&Assign{Targets: targets, Values: s.Values}).(*Assign)
	if !isAssign {
		return t.onlyEffects(s.Values)
	}
	s.Vars, s.Values = make([]*Var, len(assign.Targets)), assign.Values
	for i, target := range assign.Targets {
		s.Vars[i], _ = target.(*Var)
	}
	if len(Assigned(s)) == 0 {
		return assign
	}
	return s
}

// onlyEffects returns the call statement that is left of values which nothing uses, if any.
func (t *tidier) onlyEffects(values []Expr) Stmt {
	for _, value := range values {
		if call, ok := value.(*Call); ok && EffectsOf(call).Observable() {
			return &Do{Call: call}
		}
	}
	return nil
}

func (t *tidier) assign(s *Assign) Stmt {
	var targets, values []Expr
	blank := true
	for i, target := range s.Targets {
		if v, ok := target.(*Var); ok && t.unused(v) {
			target = nil
		}
		if len(s.Values) == len(s.Targets) {
			if value := s.Values[i]; (target == nil || Equal(target, value)) && !EffectsOf(value).Observable() {
				t.counter(-1).Walk(value)
				t.changed = true
				continue
			}
			values = append(values, s.Values[i])
		}
		targets, blank = append(targets, target), blank && target == nil
	}
	if len(s.Values) != len(s.Targets) {
		values = s.Values
	}
	if len(targets) == 0 {
		return nil
	}
	if call, isCall := values[0].(*Call); blank && len(values) == 1 && isCall && !isBuiltin(call) {
		t.changed = t.changed || !EffectsOf(call).Observable()
		return t.onlyEffects(values)
	}
	return &Assign{Targets: targets, Values: values}
}

func isBuiltin(call *Call) bool {
	name, ok := call.Fun.(*Name)
	return ok && name.Package == Universe
}

// falls reports whether control may pass from s to the next statement, by Go's rules.
func falls(s Stmt) bool {
	switch s := s.(type) {
	case *Return, *Jump:
		return false
	case *Block:
		return blockFalls(s.Body)
	case *If:
		return blockFalls(s.Then) || blockFalls(s.Else)
	case *For:
		return s.Cond != nil || s.Range != nil || breaks(s.Body)
	}
	return true
}

func blockFalls(body []Stmt) bool { return len(body) == 0 || falls(body[len(body)-1]) }

// breaks reports whether a loop's body has a break for that loop.
func breaks(body []Stmt) (found bool) {
	for _, s := range body {
		switch s := s.(type) {
		case *Jump:
			found = found || s.Word == "break"
		case *If, *Block:
			Parts(s, func(*Expr) {}, func(inner *[]Stmt) { found = found || breaks(*inner) })
		}
	}
	return found
}

// Not returns the negation of a condition.
func Not(cond Expr) Expr {
	switch cond := cond.(type) {
	case *Lit:
		return &Lit{cond.Value == false}
	case *Unary:
		return cond.X
	case *Binary:
		// An order has no such opposite, because of NaN.
		if opposite, ok := map[string]string{"==": "!=", "!=": "=="}[cond.Op]; ok {
			return &Binary{Op: opposite, X: cond.X, Y: cond.Y}
		}
	}
	return &Unary{"!", cond}
}
