package ir

// Effects say what evaluating something may do, and what it needs.
type Effects uint8

// The effects. Go orders calls among themselves, but not plain loads against
// calls, which is why those are told apart from the reads that a call makes.
const (
	Loads Effects = 1 << iota
	Reads
	Writes
	Fails
	UsesRuntime // any state of the runtime would do
	UsesState   // it needs the script's own

	Anything = Reads | Writes | Fails
)

// Observable reports whether something with these effects must be evaluated even if its value is not used.
func (e Effects) Observable() bool { return e&(Writes|Fails) != 0 }

// Conflicts reports whether it matters which of two evaluations comes first.
func (e Effects) Conflicts(other Effects) bool {
	const touches = Loads | Anything
	return e&Writes != 0 && other&touches != 0 || other&Writes != 0 && e&touches != 0 || e&other&Fails != 0
}

// own returns the effects of e apart from those of its operands.
func own(e Expr) Effects {
	switch e := e.(type) {
	case *Var:
		return e.effects(Loads)
	case *Select:
		if e.Shared {
			return Loads
		}
	case *Runtime, *Cache:
		return UsesRuntime
	case *Script:
		return UsesState
	case *Call:
		if fn, ok := e.Fun.(*Func); ok {
			return e.Effects | fn.Effects&Anything
		}
		return e.Effects
	}
	return 0
}

func (v *Var) effects(ifShared Effects) (effects Effects) {
	if v.Shared {
		effects = ifShared
	}
	switch {
	case v.Prepared:
		return effects | UsesRuntime
	case v.InScript:
		return effects | UsesState
	}
	return effects
}

func stores(s Stmt) (effects Effects) {
	if assign, ok := s.(*Assign); ok {
		for _, target := range assign.Targets {
			if v, ok := target.(*Var); ok {
				if effects |= v.effects(Writes); v.InScript {
					effects |= Writes
				}
			} else if field, ok := target.(*Select); ok && field.Shared {
				effects |= Writes
			}
		}
	}
	return effects
}

// EffectsOf returns the effects of evaluating e, which may be nil.
func EffectsOf(e Expr) (effects Effects) {
	if e != nil {
		(&Walker{Expr: func(e Expr) { effects |= own(e) }}).Walk(e)
	}
	return effects
}

// BlockEffects returns the effects of running statements.
func BlockEffects(body []Stmt) (effects Effects) {
	(&Walker{Expr: func(e Expr) { effects |= own(e) }, Stmt: func(s Stmt) { effects |= stores(s) }}).Block(body)
	return effects
}

// Summarise sets the effects of a call of f from its body.
func (f *Func) Summarise() {
	if f.Effects = BlockEffects(f.Body); f.Effects&Loads != 0 {
		f.Effects |= Reads
	}
}

// PropagateNeeds makes each function need what the functions that it mentions need.
func (p *Program) PropagateNeeds() {
	const needs = UsesRuntime | UsesState
	funcs := p.Funcs
	users := map[*Func][]*Func{}
	for _, fn := range funcs {
		fn.Effects = fn.Effects&^needs | fn.Needs
		(&Walker{
			Closures: true,
			Stmt:     func(s Stmt) { fn.Effects |= stores(s) & needs },
			Expr: func(e Expr) {
				if callee, ok := e.(*Func); ok {
					users[callee] = append(users[callee], fn)
				}
				fn.Effects |= own(e) & needs
			},
		}).Block(fn.Body)
	}
	for work := append([]*Func{}, funcs...); len(work) > 0; work = work[1:] {
		for _, user := range users[work[0]] {
			if gained := work[0].Effects & needs &^ user.Effects; gained != 0 {
				user.Effects |= gained
				work = append(work, user)
			}
		}
	}
}
