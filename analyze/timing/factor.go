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
	rates map[quantity]*flow.Value
}

// A quantity is a variable, or a field of one. The methods in a file share their self.
type quantity struct {
	variable *parse.Variable
	file     *parse.File
	name     string
}

func productsOf(program *analyze.Program) products {
	return analyze.Memo(program, func(*analyze.Program) products {
		all := products{map[parse.Node]bool{}, map[quantity]*flow.Value{}}
		for v := range query.Values(program, flow.Mul) {
			if i := slices.IndexFunc(v.Args, isDt); i >= 0 && len(v.Args) == 2 {
				all.steps[v.ArgNode(i)] = true
				whole := v
				for len(whole.Uses) == 1 && whole.Uses[0].Op == flow.Mul && whole.Bindings == nil {
					whole = whole.Uses[0]
				}
				for _, key := range factorsOf(v.File(), whole.Node) {
					all.rates[key] = v
				}
			}
		}
		return all
	})
}

// quantityOf returns the zero quantity for anything but a variable or a field.
func quantityOf(file *parse.File, e parse.Expr) quantity {
	root := parse.Unparen(e)
	if root == nil {
		return quantity{}
	}
	name := file.Text(root)
	for index, ok := root.(*parse.Index); ok; index, ok = root.(*parse.Index) {
		root = index.Object
	}
	switch root, _ := root.(*parse.Name); {
	case root == nil:
		return quantity{}
	case root.Var == nil:
		return quantity{name: name}
	case root.Name == "self" && name != root.Name:
		return quantity{file: file, name: name}
	default:
		return quantity{variable: root.Var, name: name}
	}
}

// factorsOf lists the variables and fields that are multiplied in an expression.
func factorsOf(file *parse.File, n parse.Node) []quantity {
	switch e := n.(type) {
	case *parse.Paren:
		return factorsOf(file, e.Inner)
	case *parse.Unary:
		return factorsOf(file, e.Operand)
	case *parse.Binary:
		if e.Op == parse.Mul {
			return append(factorsOf(file, e.Left), factorsOf(file, e.Right)...)
		}
	case *parse.Name, *parse.Index:
		if q := quantityOf(file, e.(parse.Expr)); q.name != "" && q.name != "math.pi" {
			return []quantity{q}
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
		isOfFrame := strings.Contains(v.Call.Name, "Frame") // and not the length of a tick
		if callback := loops.callbacks[root.Func]; callback != nil && callback.Rate == profile.Fixed && own >= 0 && isOfFrame {
			found = append(found, WrongClock{v, root.Params[own], callback.Name})
		}
	}
	return found
}
