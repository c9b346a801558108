package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "loop-direction",
		Group:       groupLua,
		Severities:  []Severity{Warning},
		Summary:     "A for loop whose step leads away from its end",
		Explanation: "A `for` loop counts up unless it is given a negative step, so `for i = #list, 1` skips any list of more than one item.",
		Quiet:       "It leaves alone bounds that are named constants, as a count may be set to 0 on purpose.",
		Bad:         "local list = {1, 2, 3}\nfor i = #list, 1 do print(list[i]) end\n",
		Good:        "local list = {1, 2, 3}\nfor i = #list, 1, -1 do print(list[i]) end\n",
		check:       checkLoopDirections,
	})
}

func checkLoopDirections(p *pass) {
	for file, loop := range statements[*parse.NumericFor](p) {
		step, known := 1.0, true
		if loop.Step != nil {
			step, known = literalNumber(loop.Step)
		}
		if !known || direction(p, file, loop.First, loop.Last)*step >= 0 {
			continue
		}
		span := parse.Span{Start: loop.First.Span().Start, End: loop.Last.Span().End}
		finding := Finding{
			Place: Place{file, span}, Severity: Warning,
			Message: fmt.Sprintf("a step of %g leads away from %s, so this loop is skipped", step, excerpt(file, loop.Last)),
			Help:    fmt.Sprintf("give it a step of %g", -step),
		}
		if loop.Step == nil {
			finding.Fix = &Fix{Title: "Count down", Edits: []Edit{{parse.Span{Start: span.End, End: span.End}, ", -1"}}}
		}
		p.report(finding)
	}
}

// direction is positive if last is certainly meant to lie above first, negative if below, and otherwise 0.
func direction(p *pass, file *parse.File, first, last parse.Expr) float64 {
	from, startsAtLiteral := literalNumber(first)
	to, endsAtLiteral := literalNumber(last)
	switch {
	case startsAtLiteral && endsAtLiteral:
		return to - from
	case endsAtLiteral && to <= 1 && isLength(p, file, first):
		return -1
	case startsAtLiteral && from <= 1 && isLength(p, file, last):
		return 1
	}
	return 0
}

// isLength accepts #list, #list - 1, and a local that holds one of those.
func isLength(p *pass, file *parse.File, e parse.Expr) bool {
	switch e := p.program.Resolve(file, e).Expr.(type) {
	case *parse.Unary:
		return e.Op == parse.Len
	case *parse.Binary:
		_, isLiteral := literalNumber(e.Right)
		length, ok := e.Left.(*parse.Unary)
		return e.Op == parse.Sub && isLiteral && ok && length.Op == parse.Len
	}
	return false
}

func literalNumber(e parse.Expr) (float64, bool) {
	switch e := parse.Unparen(e).(type) {
	case *parse.Number:
		return e.Float, !e.Foreign
	case *parse.Unary:
		value, ok := literalNumber(e.Operand)
		return -value, ok && e.Op == parse.Neg
	}
	return 0, false
}
