package ir

// Traits are what a call may do, those of the function values that it calls included.
// They are more exact than Effects, which must be known before all functions are.
type Traits struct {
	Fails bool
	// HoldsScript is set if it makes or calls a function value that is bound to a Script.
	HoldsScript bool
}

// TraitsOf returns the traits of each declared function and each closure. It needs [Program.PropagateNeeds].
func (p *Program) TraitsOf() map[*Func]Traits {
	traits, users := map[*Func]Traits{}, map[any][]*Func{}
	var all []*Func
	var survey func(fn *Func) (needs Effects)
	survey = func(fn *Func) (needs Effects) {
		all = append(all, fn)
		t := Traits{}
		(&Walker{Stmt: func(s Stmt) { needs |= stores(s) }, Expr: func(e Expr) {
			switch needs |= own(e); e := e.(type) {
			case *Func:
				needs |= e.Effects
				t.HoldsScript = t.HoldsScript || len(e.Members) > 0 && e.Effects&(UsesRuntime|UsesState) != 0
				users[e] = append(users[e], fn)
			case *Closure:
				inner := survey(e.Func) & (UsesRuntime | UsesState)
				needs, e.Func.Needs = needs|inner, inner
				t.HoldsScript = t.HoldsScript || len(e.Func.Members) > 0 && inner != 0
				if len(e.Func.Members) == 0 && !e.Func.Exported {
					users[e.Func] = append(users[e.Func], fn) // the runtime calls it at once
				}
			case *Call:
				if e.Through != nil {
					users[e.Through] = append(users[e.Through], fn)
				} else {
					t.Fails = t.Fails || e.Effects&Fails != 0
				}
			}
		}}).Block(fn.Body)
		traits[fn] = t
		return needs
	}
	for _, fn := range p.Funcs {
		survey(fn)
	}
	for work := all; len(work) > 0; work = work[1:] {
		fn := work[0]
		spread := func(to []*Func, t Traits) {
			for _, user := range to {
				if joined := (Traits{traits[user].Fails || t.Fails, traits[user].HoldsScript || t.HoldsScript}); joined != traits[user] {
					traits[user], work = joined, append(work, user)
				}
			}
		}
		spread(users[fn], traits[fn])
		for _, t := range fn.Members {
			spread(users[t], Traits{traits[fn].Fails, traits[fn].HoldsScript || (fn.Effects|fn.Needs)&(UsesRuntime|UsesState) != 0})
		}
	}
	return traits
}
