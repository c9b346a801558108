package axes

import (
	"math"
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

// report runs the formula that holds some edits, with and without them, and records the slip if they differ.
func (c *checker) report(slip Slip, edits ...edit) {
	slip.Node = c.formulaAround(edits[0].node)
	slip.Want = c.edited(slip.Node, edits)
	bench := &experiment.Bench{Place: c.place(slip.Node)}
	got, meant := bench.Expression(c.file.Text(slip.Node)), bench.Expression(slip.Want)
	if got == nil || meant == nil {
		return
	}
	slip.Inputs, slip.Numbers = bench.Inputs, experiment.Plain(len(bench.Inputs))
	if slip.Kind == NoStep {
		slip.Numbers[len(slip.Numbers)-1] = timing.ExampleStep
	}
	slip.Got, slip.Meant = got.Number(slip.Numbers), meant.Number(slip.Numbers)
	if slip.Got != slip.Meant && !math.IsNaN(slip.Got) && !math.IsNaN(slip.Meant) {
		c.slips = append(c.slips, slip)
	}
}

// formulaAround returns the arithmetic that a node is part of.
func (c *checker) formulaAround(n parse.Node) parse.Expr {
	for {
		parent := c.program.Parent(c.file, n)
		switch e := parent.(type) {
		case *parse.Paren:
		case *parse.Index:
			if !e.Dot {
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
			if e.Callee != n {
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
