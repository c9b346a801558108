package axes

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/parse"
)

// An edit puts text in place of a node.
type edit struct {
	node parse.Node
	text string
}

// report runs the formula that holds some edits, with and without them, and records the slip if they differ and it is new.
func (c *checker) report(slip Slip, edits ...edit) bool {
	if slip.Node = c.formulaAround(edits[0].node); c.isUnread(slip.Node) {
		return false
	}
	if slices.ContainsFunc(c.slips[max(0, len(c.slips)-furthest):], func(old Slip) bool { return old.Node == slip.Node }) {
		return true
	}
	slip.habit = habit{c.program.FunctionAround(c.file, slip.Node), c.file.Text(c.operandAt(edits[0].node))}
	slip.Want = c.edited(slip.Node, edits)
	bench := &experiment.Bench{Place: c.place(slip.Node)}
	got, meant := bench.Expression(c.file.Text(slip.Node)), bench.Expression(slip.Want)
	if got == nil || meant == nil {
		return false
	}
	slip.Inputs, slip.Numbers = bench.Inputs, experiment.Plain(len(bench.Inputs))
	if slip.Kind == NoStep {
		slip.Numbers[len(slip.Numbers)-1] = timing.ExampleStep
	}
	slip.Got, slip.Meant = got.Number(slip.Numbers), meant.Number(slip.Numbers)
	differs := math.Abs(slip.Got-slip.Meant) > 1e-9*math.Abs(slip.Meant)
	if differs {
		c.slips = append(c.slips, slip)
	}
	return differs
}

// formulaAround returns the arithmetic that a node is part of.
func (c *checker) formulaAround(n parse.Node) parse.Expr {
	for {
		parent := c.parent(n)
		switch e := parent.(type) {
		case *parse.Paren:
		case *parse.Index:
			if !e.Dot && !isQuoted(n) && e.Key == n {
				return n.(parse.Expr)
			}
		case *parse.Unary:
			if e.Op != parse.Neg {
				return n.(parse.Expr)
			}
		case *parse.Binary:
			if !e.Op.IsArithmetic() {
				return n.(parse.Expr)
			}
		case *parse.Call:
			if e.Callee != n && e.Method != n && !isQuoted(n) {
				return n.(parse.Expr)
			}
		default:
			return n.(parse.Expr)
		}
		n = parent
	}
}

// edited returns a node's code with those of the edits that lie within it.
func (c *checker) edited(n parse.Node, edits []edit) string {
	var code strings.Builder
	done := n.Span().Start
	for _, e := range edits {
		if span := e.node.Span(); n.Span().Contains(span) {
			text := e.text
			if isQuoted(e.node) {
				text = `"` + text + `"`
			}
			code.WriteString(c.file.Code[done:span.Start] + text)
			done = span.End
		}
	}
	return code.String() + c.file.Code[done:n.Span().End]
}
