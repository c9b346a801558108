package timing

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

// ExampleStep is the length of a frame in a witness, in seconds.
const ExampleStep = 0.02

// products is what a program multiplies by the length of the frame.
type products struct {
	steps map[parse.Node]bool // the factors that are that length
	// rates holds each variable and field that is so multiplied, which makes it an amount per second, with the product.
	rates map[rateKey]*flow.Value
}

// A rateKey is a variable, or a field of one table.
type rateKey struct {
	variable *parse.Variable
	name     string
}

func productsOf(program *analyze.Program) products {
	return analyze.Memo(program, func(*analyze.Program) products {
		all := products{map[parse.Node]bool{}, map[rateKey]*flow.Value{}}
		for v := range query.Values(program, flow.Mul) {
			if i := slices.IndexFunc(v.Args, isDt); i >= 0 && len(v.Args) == 2 {
				all.steps[v.ArgNode(i)] = true
				whole := v
				for len(whole.Uses) == 1 && whole.Uses[0].Op == flow.Mul && whole.Bindings == nil {
					whole = whole.Uses[0]
				}
				for _, key := range factorsOf(whole.Node) {
					all.rates[key] = v
				}
			}
		}
		return all
	})
}

// factorsOf lists the variables and fields that are multiplied in an expression.
func factorsOf(n parse.Node) []rateKey {
	switch e := n.(type) {
	case *parse.Paren:
		return factorsOf(e.Inner)
	case *parse.Unary:
		return factorsOf(e.Operand)
	case *parse.Binary:
		if e.Op == parse.Mul {
			return append(factorsOf(e.Left), factorsOf(e.Right)...)
		}
	case *parse.Name:
		return []rateKey{{e.Var, e.Name}}
	case *parse.Index:
		if dotted := parse.DottedName(e); dotted != "" {
			return []rateKey{{name: dotted}}
		}
	}
	return nil
}

// IsStep reports whether a factor of a product is the length of the frame.
func IsStep(program *analyze.Program, factor parse.Node) bool {
	return productsOf(program).steps[factor]
}

// IsScaled reports whether any arithmetic within a node adds or multiplies by something that
// already allows for the length of the frame.
func IsScaled(program *analyze.Program, n parse.Node) bool {
	type computedAt map[parse.Node]*flow.Value
	values := analyze.Memo(program, func(*analyze.Program) computedAt {
		all := computedAt{}
		for v := range query.Values(program, flow.Add, flow.Sub, flow.Mul) {
			all[v.Node] = v
		}
		return all
	})
	isScaled := false
	parse.Walk(n, func(n parse.Node) bool {
		if v := values[n]; v != nil {
			isScaled = isScaled || slices.ContainsFunc(v.Args, isPerFrame)
		}
		return !isScaled
	})
	return isScaled
}

// isPerFrame reports whether v is a product with the frame's length. A velocity that has such a product added is none.
func isPerFrame(v *flow.Value) bool {
	switch {
	case isDt(v):
		return true
	case v.Op == flow.Mul || v.Op == flow.Neg:
		return v.Bindings != nil && query.Carries(v, isDt) && slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return isDt(arg) || arg.Op == flow.Mul })
	}
	return slices.ContainsFunc(v.Held, func(held *flow.Value) bool { return held.Op == flow.Mul && slices.ContainsFunc(held.Args, isDt) })
}
