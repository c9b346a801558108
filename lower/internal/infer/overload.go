package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/parse"
)

// GivesNumber reports whether an operator is taken to give a number whatever its operands are.
// That is so in a library that neither defines an operator nor takes anything from outside but
// its arguments. Only a dynamic argument can prove it wrong, so the result is checked.
func (r *Result) GivesNumber(op parse.Op) bool {
	return r.analysis != nil && r.analysis.givesNumber(op)
}

func (a *analysis) givesNumber(op parse.Op) bool {
	if a.overloads == nil {
		a.overloads = new(!a.Library || a.Boxed || a.Dialect == core.Luau || slices.ContainsFunc(a.Chunks(), a.mayOverload))
	}
	s := a.survey
	return isArithmetic(op) && !*a.overloads && !s.loadsCode && !s.openGlobals && !s.stringMetatable
}

func isArithmetic(op parse.Op) bool {
	return events[op] != "" && !op.IsComparison() && !op.IsBitwise() && op != parse.Concat && op != parse.Len
}

// mayOverload reports whether a file names an arithmetic metamethod or the start of one, or reads a global of the host's.
func (a *analysis) mayOverload(chunk *Chunk) (found bool) {
	parse.Walk(chunk.File.Main, func(n parse.Node) bool {
		if text, ok := n.(*parse.String); ok && strings.HasPrefix(text.Value, "__") {
			for op, event := range events {
				found = found || isArithmetic(op) && strings.HasPrefix(event, text.Value)
			}
		}
		return !found
	})
	return found || slices.ContainsFunc(chunk.File.Globals, func(n *parse.Name) bool {
		return a.survey.assigned[n.Name] == 0 && a.oracle.Standard(n.Name).IsNil() && !IsOptional(n.Name)
	})
}

// AnyNumber returns the type of all the dialect's numbers.
func (o *Oracle) AnyNumber() Type { return Of(Float | o.whole) }
