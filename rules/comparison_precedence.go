package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "comparison-precedence",
		Group:      groupLua,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "A comparison that Lua groups in another way than it reads",
		Explanation: "`not a == b` means `(not a) == b`, which compares a boolean with `b`. `a < b < c` means `(a < b) < c`, which compares " +
			"a boolean with `c`. With `<` and its kin that stops the script, and with `==` the outcome hardly ever changes.",
		Quiet: "It accepts brackets, `not a == not b` and `a < b == c < d`. Where both sides are booleans the result is right, and it is a hint.",
		Bad:   "local gear = math.random(3)\nif not gear == 2 then print(gear) end\n",
		Good:  "local gear = math.random(3)\nif gear ~= 2 then print(gear) end\n",
		check: checkComparisonPrecedence,
	})
}

func negatesLeftOperand(n parse.Node) bool {
	e, ok := n.(*parse.Binary)
	if !ok || !e.Op.IsComparison() {
		return false
	}
	negation, ok := e.Left.(*parse.Unary)
	return ok && negation.Op == parse.Not
}

func chainsComparisons(e *parse.Binary) bool {
	inner, ok := e.Left.(*parse.Binary)
	return ok && e.Op.IsComparison() && inner.Op.IsComparison()
}

func checkComparisonPrecedence(p *pass) {
	for _, file := range p.homeFiles {
		for _, e := range p.program.Nodes(file).Binaries {
			if negatesLeftOperand(e) {
				reportNegatedOperand(p, file, e)
			} else if chainsComparisons(e) {
				reportChainedComparison(p, file, e)
			}
		}
	}
}

func isOrdering(op parse.Op) bool {
	return op.IsComparison() && op != parse.Equal && op != parse.NotEqual
}

func reportNegatedOperand(p *pass, file *parse.File, e *parse.Binary) {
	operand := e.Left.(*parse.Unary).Operand
	if other, ok := e.Right.(*parse.Unary); ok && other.Op == parse.Not {
		return
	}
	meant := fmt.Sprintf("not (%s)", file.Code[operand.Span().Start:e.Span().End])
	finding := Finding{
		Place: at(file, e), Severity: Warning, Fix: replacement("Put the comparison in brackets", e, meant),
		Message: fmt.Sprintf("`not` applies to %s alone, so this compares a boolean with %s", excerpt(file, operand), excerpt(file, e.Right)),
		Help:    "put the comparison in brackets, or turn its operator round",
	}
	facts := kinds.Of(p.program)
	if isOrdering(e.Op) {
		finding.Severity = Error
	} else if facts.Value(file, e.Right).Set.Only(kinds.Boolean) || facts.Value(file, operand).Set.Only(kinds.Boolean) {
		finding.Severity, finding.Fix = Hint, nil
	}
	p.report(finding)
}

func reportChainedComparison(p *pass, file *parse.File, e *parse.Binary) {
	inner := e.Left.(*parse.Binary)
	finding := Finding{
		Place: at(file, e), Severity: Error,
		Message: fmt.Sprintf("this compares the boolean %s with %s", excerpt(file, inner), excerpt(file, e.Right)),
		Help:    fmt.Sprintf("write `%s and %s %s %s`", excerpt(file, inner), excerpt(file, inner.Right), e.Op, excerpt(file, e.Right)),
	}
	if !isOrdering(e.Op) {
		last := kinds.Of(p.program).Value(file, e.Right).Set
		if last.Only(kinds.Boolean) || last.May(kinds.Boolean) && inner.Op != e.Op {
			return
		}
		finding.Severity = Warning
	}
	p.report(finding)
}
