package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "zero-index",
		Group:       groupLua,
		Severities:  []Severity{Warning},
		Summary:     "Item 0 of a list",
		Explanation: "A list that a constructor or `table.insert` fills starts at 1, so its item 0 is nil. A loop from 0 reads it in its first round.",
		Quiet:       "It leaves alone tables that may be given an item 0, and reads that are tested or have a default.",
		Bad:         "local gears = {1.5, 2, 3}\nfor i = 0, #gears - 1 do print(gears[i] * 2) end\n",
		Good:        "local gears = {1.5, 2, 3}\nfor i = 1, #gears do print(gears[i] * 2) end\n",
		check:       checkZeroIndexes,
	})
}

func checkZeroIndexes(p *pass) {
	facts := kinds.Of(p.program)
	for _, file := range p.homeFiles {
		reported := map[parse.Expr]bool{}
		for _, lookup := range p.program.Nodes(file).Lookups {
			zero := zeroBehind(p.program, file, lookup)
			if use := p.program.UseOf(file, lookup); zero == nil || reported[zero] || use == analyze.Assigned || use == analyze.Tested {
				continue
			}
			list := facts.Value(file, lookup.Object)
			if !list.Own || !startsAtOne(p.program, list) || scope.GuardOf(p.program, file, lookup) != scope.Unguarded {
				continue
			}
			reported[zero] = true
			finding := Finding{
				Place: at(file, lookup), Severity: Warning, Notes: originNotes(lookup.Object, list),
				Message: fmt.Sprintf("%s starts at 1, so its item 0 is nil", excerpt(file, lookup.Object)),
			}
			if zero != lookup.Key {
				finding.Notes = append(finding.Notes, note(file, zero, "the loop starts at 0"))
			}
			p.report(finding)
		}
	}
}

// zeroBehind returns the literal that makes a key 0: the key itself, or the start of a loop that always gets to it.
func zeroBehind(program *analyze.Program, file *parse.File, lookup *parse.Index) parse.Expr {
	key := lookup.Key
	if name, ok := key.(*parse.Name); ok && name.Var != nil {
		loop, isCounter := name.Var.Statement.(*parse.NumericFor)
		if !isCounter || !isZero(loop.First) || loopAlwaysReaching(program, file, lookup) != loop {
			return nil
		}
		key = loop.First
	}
	if !isZero(key) {
		return nil
	}
	return key
}

func isZero(e parse.Expr) bool {
	number, ok := e.(*parse.Number)
	return ok && number.Float == 0
}

// startsAtOne reports whether a table is filled as a list, and in no other way.
func startsAtOne(program *analyze.Program, list kinds.Value) bool {
	hasKey := slices.ContainsFunc(list.Origin.Expr.(*parse.Table).Fields, func(field parse.Field) bool {
		_, isNamed := field.Key.(*parse.String)
		return field.Key != nil && !isNamed
	})
	return !hasKey && kinds.Of(program).IsOnlyAppendedTo(list)
}
