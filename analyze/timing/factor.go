package timing

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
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
	// sums holds each variable or field with a rate whose product is added to it.
	sums map[sum]*flow.Value
}

// A sum is a variable or a field, and the one rate that is added to it.
type sum struct{ base, rate quantity }

// sumOf returns the zero sum for any other addition. The frame's length is no rate.
func sumOf(v *flow.Value) sum {
	base, _ := v.ArgNode(0).(parse.Expr)
	rates := slices.DeleteFunc(factorsOf(v.File(), v.ArgNode(1)), func(q quantity) bool { return words.IsFrameLength(q.name) })
	if s := (sum{base: quantityOf(v.File(), base)}); len(rates) == 1 && s.base.name != "" {
		return sum{s.base, rates[0]}
	}
	return sum{}
}

// A quantity is a variable, or a field of one. The functions in a file share a table that they call by one name, such as self.
type quantity struct {
	variable *parse.Variable
	file     *parse.File
	name     string
}

func (q quantity) isStep() bool { return q.name == "delta" || words.IsFrameLength(q.name) }

func productsOf(program *analyze.Program) products {
	return analyze.Memo(program, func(*analyze.Program) products {
		all := products{map[parse.Node]bool{}, map[quantity]*flow.Value{}, map[sum]*flow.Value{}}
		for v := range query.Values(program, flow.Mul) {
			if i := stepAmong(v); i >= 0 {
				all.steps[v.ArgNode(i)] = true
				whole := v
				for len(whole.Uses) == 1 && whole.Uses[0].Op == flow.Mul && whole.Bindings == nil {
					whole = whole.Uses[0]
				}
				for _, key := range factorsOf(v.File(), whole.Node) {
					all.rates[key] = v
				}
				for _, use := range whole.Uses {
					if (use.Op == flow.Add || use.Op == flow.Sub) && whole.Bindings == nil && use.Args[1] == whole {
						all.sums[sumOf(use)] = v
					}
				}
			}
		}
		delete(all.sums, sum{})
		return all
	})
}

// stepAmong returns which factor of a product is the length of the frame, or -1. A constant may be that by its name there.
func stepAmong(product *flow.Value) int {
	for i, factor := range product.Args {
		name, isName := product.ArgNode(i).(*parse.Name)
		if len(product.Args) == 2 && (isName && words.IsFrameLength(name.Name) || !factor.IsConst() && isDt(factor)) {
			return i
		}
	}
	return -1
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
	case name != root.Name:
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
		} else if e.Op == parse.Div {
			return factorsOf(file, e.Left)
		}
	case *parse.Name, *parse.Index:
		if q := quantityOf(file, e.(parse.Expr)); q.name != "" && !words.Contains(q.name, "pi") {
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
			isScaled = isScaled || slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return framesOf(program).of(arg) == scaled })
		}
		return !isScaled
	})
	return isScaled
}

// A WrongClock is the length of the drawn frame, used in a callback that runs at a fixed rate and is told its own step.
type WrongClock struct {
	Call  *flow.Value
	Own   *flow.Value // the callback's parameter
	Scope string      // its name
}

// WrongClocks lists those of a program.
func WrongClocks(program *analyze.Program) (found []WrongClock) {
	loops := loopsOf(program)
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
