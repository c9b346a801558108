package rules

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

// nameIn returns what a frame's code calls v: a variable there, or else the first that it has, or its expression.
func nameIn(frame *flow.Frame, v *flow.Value) string {
	if name := nameAsOperand(v, func(use *flow.Value) bool { return use.Frame == frame }); name != "" {
		return name
	}
	for b := v.Bindings; b != nil; b = b.Next {
		if b.Frame == frame {
			return cmp.Or(excerpt(b.Frame.File, b.Node), b.Name) // an implicit self has no text
		}
	}
	if call := v.ResultOf; call != nil && !v.Op.IsComputed() && v.Frame != frame {
		return excerpt(call.Frame.File, call.Node) // the helper's own name for it serves all its calls
	}
	// In a helper's product the two vectors have names of their own, as they do not where each is measured.
	isProduct := func(use *flow.Value) bool {
		return use.Frame.Within(frame) && use.Op == flow.Mul && use.Args[0] != use.Args[1]
	}
	if name := nameAsOperand(v, isProduct); name != "" {
		return name
	}
	_, isExpression := v.Node.(parse.Expr)
	switch {
	case v.Op == flow.Select && !isExpression && v.Bindings == nil:
		return nameIn(frame, v.Args[1])
	case v.Op == flow.Field && v.Name < "A":
		return nameIn(frame, v.Args[0]) + "[" + v.Name + "]"
	case v.Op == flow.Field:
		return nameIn(frame, v.Args[0]) + "." + v.Name
	case v.IsNamed():
		return v.Name
	case v.Bindings != nil:
		return v.Bindings.Name
	}
	return excerpt(v.File(), v.Node)
}

// nameAsOperand returns the variable or field through which the first wanted piece of arithmetic reads v, or "".
func nameAsOperand(v *flow.Value, wanted func(use *flow.Value) bool) string {
	for _, use := range v.Uses {
		if i := slices.Index(use.Args, v); i >= 0 && use.Op.IsArithmetic() && wanted(use) {
			switch node := use.ArgNode(i); node.(type) {
			case *parse.Name, *parse.Index:
				return excerpt(use.File(), node)
			}
		}
	}
	return ""
}

// exactly spells x with all the digits that tell it from its neighbours.
func exactly(x float64) string { return strconv.FormatFloat(x+0, 'g', -1, 64) }

// roughly spells x to three significant digits.
func roughly(x float64) string {
	if math.Abs(x) >= 1000 && math.Abs(x) < 1e9 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	if math.Abs(x) < 1e-12 && x != 0 {
		return "almost 0"
	}
	return strconv.FormatFloat(x+0, 'g', 3, 64)
}

// listWithAnd joins items as "a, b and c".
func listWithAnd(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// arctangentOfTwo returns the callee that takes y and x in the program's dialect.
func arctangentOfTwo(program *analyze.Program) string {
	switch {
	case program.Dialect == parse.AnyLua:
		return "(math.atan2 or math.atan)"
	case program.Profile.Lookup("math.atan2") != nil:
		return "math.atan2"
	}
	return "math.atan"
}

// arctangentFix rewrites f(y / x) as the two-argument arctangent. It is nil unless the call is written that way.
func arctangentFix(program *analyze.Program, v *flow.Value) *Fix {
	call, ok := v.Node.(*parse.Call)
	if !ok || len(call.Args) != 1 || call.Method != nil || program.Profile.Lookup("math") == nil {
		return nil
	}
	quotient, ok := parse.Unparen(call.Args[0]).(*parse.Binary)
	if !ok || quotient.Op != parse.Div {
		return nil
	}
	file, callee := v.File(), arctangentOfTwo(program)
	if _, starts := program.Parent(file, call).(*parse.CallStmt); starts {
		return nil
	}
	text := callee + "(" + file.Text(parse.Unparen(quotient.Left)) + ", " + file.Text(parse.Unparen(quotient.Right)) + ")"
	return replacement("Use the two-argument arctangent", call, text)
}
