package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// enterNumeric has a dynamic entry go to its function's instance for floats, if it has one and the arguments fit.
func (b *builder) enterNumeric(args values) {
	general, numeric := b.inst, b.inst.Func.Numeric
	if numeric == nil {
		return
	}
	var fits ir.Expr
	for i, param := range numeric.Params {
		if t := param.Type(); !t.Boxed() {
			if !t.Has(infer.Float) {
				return
			}
			isFloat := method(args.fixed[i].x, "IsFloat")
			if fits == nil {
				fits = isFloat
			} else {
				fits = infix(fits, "&&", isFloat)
			}
		}
	}
	if fits == nil {
		return
	}
	b.inst = numeric
	b.when(fits, func() {
		b.reserve(b.declared(numeric).Body)
		b.forward(values{fixed: slices.Clone(args.fixed[:len(numeric.Params)])})
	}, nil)
	b.inst = general
}
