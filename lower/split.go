package lower

import (
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// partsOf returns the variables of a local that is split by type, or nil.
func (b *builder) partsOf(v *parse.Variable) []slot {
	if v == nil || v.Owner != b.inst.Func.Node || b.inst.Parts(v) == nil {
		return nil
	}
	if b.parts[v] == nil {
		for _, t := range b.inst.Parts(v) {
			storage, isKnown := b.known(t)
			part := slot{rep: storage.rep}
			if !isKnown {
				part.Var = &ir.Var{Hint: v.Name + " " + t.Without(infer.Nil).TypeName(), Type: b.goType(part.rep)}
			}
			b.parts[v] = append(b.parts[v], part)
		}
	}
	return b.parts[v]
}

func (b *builder) declareParts(v *parse.Variable) {
	for _, part := range b.partsOf(v) {
		if part.Var != nil {
			b.emit(&ir.Declare{Vars: []*ir.Var{part.Var}})
		}
	}
}

// setParts assigns a value of type t to a local that is split. A nil is a nil in each part.
func (b *builder) setParts(v *parse.Variable, assigned value, t infer.Type) {
	if assigned.never() {
		b.discard(assigned.x)
		return
	}
	assigned = b.snapshot(assigned)
	for _, part := range b.partsOf(v) {
		fits := !infer.Join(part.rep.t, t).Boxed() && part.rep.t.Holds(t)
		switch {
		case part.Var == nil:
		case fits:
			b.assign(part.Var, b.convert(assigned, part.rep))
		case t.Has(infer.Nil) && part.rep.optional:
			b.assign(part.Var, ir.Zero(part.Type))
		}
	}
}
