package probe

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// longestHelper is in bytes, comments included. Nothing in the catalogue needs more.
const longestHelper = 3000

// The traits of a function are what its text shows without running it.
type traits struct {
	computes bool   // it has arithmetic, a comparison by size, or returns a call
	speaks   bool   // it builds text or closures, which no helper of the catalogue does
	indexed  []bool // for each parameter, whether a field of it is used
	optional []bool // for each parameter, whether it is tested for nil
	paired   []bool // for each parameter, whether it is an operand of a minus
}

// traitsOf reports false for a function that is not worth running.
func traitsOf(fn *parse.Function) (traits, bool) {
	span := fn.Span()
	if len(fn.Params) == 0 || len(fn.Params) > mostInputs+1 || span.End-span.Start > longestHelper {
		return traits{}, false
	}
	t := traits{indexed: make([]bool, len(fn.Params)), optional: make([]bool, len(fn.Params)), paired: make([]bool, len(fn.Params))}
	mark := func(flags []bool, e parse.Expr) {
		if name, ok := e.(*parse.Name); ok && name.Var != nil {
			if i := slices.Index(fn.Params, name.Var.Decl); i >= 0 {
				flags[i] = true
			}
		}
	}
	parse.Walk(fn.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Index:
			mark(t.indexed, n.Object)
		case *parse.Binary:
			t.computes = t.computes || n.Op.IsArithmetic() || parse.Less <= n.Op && n.Op <= parse.GreaterEqual
			if n.Op == parse.Or || n.Op == parse.And {
				mark(t.optional, n.Left)
			} else if n.Op == parse.Sub {
				mark(t.paired, n.Left)
				mark(t.paired, n.Right)
			}
		case *parse.Unary:
			t.computes = t.computes || n.Op == parse.Neg
			if n.Op == parse.Not {
				mark(t.optional, n.Operand)
			}
		case *parse.If:
			mark(t.optional, n.Clauses[0].Cond)
		case *parse.CompoundAssign:
			t.computes = true
		case *parse.Return:
			t.computes = t.computes || slices.ContainsFunc(n.Values, parse.IsMultiValued)
		case *parse.Function, *parse.Interpolation:
			t.speaks = true
		}
		return !t.speaks
	})
	return t, t.computes && !t.speaks
}
