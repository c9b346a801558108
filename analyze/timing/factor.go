package timing

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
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

// rateIn returns a product in which the program scales by the frame's length what a step adds as it is, or nil.
// Each variable of the step must be such a rate: a direction or a sign is scaled in one place and not in another.
func rateIn(program *analyze.Program, step Step) (product *flow.Value) {
	var amount parse.Expr
	switch update := step.Node.(type) {
	case *parse.Binary:
		amount = update.Right
	case *parse.CompoundAssign:
		amount = update.Value
	}
	if step.Smooths || step.update.Op != flow.Add && step.update.Op != flow.Sub {
		return nil
	}
	for _, key := range factorsOf(amount) {
		if product = productsOf(program).rates[key]; product == nil {
			return nil
		}
	}
	return product
}

// A WrongClock is the length of the drawn frame, used in a callback that runs at a fixed rate and is told its own step.
type WrongClock struct {
	Call  *flow.Value
	Own   *flow.Value // the callback's parameter
	Scope string      // its name
}

// WrongClocks lists those of a program.
func WrongClocks(program *analyze.Program) (found []WrongClock) {
	loops := findLoops(program)
	if loops == nil {
		return nil
	}
	for v := range query.Values(program, flow.Result) {
		root := v.Frame.Root
		if v.Decl == nil || v.Decl.Time != profile.Step || len(v.Args) > 0 || len(v.Uses) == 0 {
			continue
		}
		own := slices.IndexFunc(root.Params, func(param *flow.Value) bool { return param.Decl != nil && param.Decl.Time == profile.Step })
		if callback := loops.callbacks[root.Func]; callback != nil && callback.Rate == profile.Fixed && own >= 0 && strings.Contains(v.Call.Name, "Frame") {
			found = append(found, WrongClock{v, root.Params[own], callback.Name})
		}
	}
	return found
}
