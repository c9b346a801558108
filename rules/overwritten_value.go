package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "overwritten-value",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A value that is replaced before anything reads it",
		Explanation: `The first assignment has no effect. Often the second was pasted, and was meant for another name. It is a warning
when one statement assigns to the same place twice, and otherwise a hint.`,
		Quiet: "It leaves alone first values such as 0, false and nil, and locals that another function can see.",
		Bad:   "local x = math.random()\nx = math.random()\nprint(x)\n",
		Good:  "local x = math.random()\nlocal y = math.random()\nprint(x, y)\n",
		check: checkOverwrittenValues,
	})
}

func checkOverwrittenValues(p *pass) {
	for _, file := range p.homeFiles {
		for _, block := range p.program.Blocks(file) {
			for i, s := range block.Stmts {
				switch s := s.(type) {
				case *parse.Local:
					for _, name := range s.Names {
						checkOverwrite(p, file, name, name.Var.Init, block.Stmts[i+1:])
					}
				case *parse.Assign:
					checkRepeatedTargets(p, file, s)
					for j, target := range s.Targets[:min(len(s.Targets), len(s.Values))] {
						checkOverwrite(p, file, target, s.Values[j], block.Stmts[i+1:])
					}
				}
			}
		}
	}
}

func checkRepeatedTargets(p *pass, file *parse.File, assign *parse.Assign) {
	const longestList = 64
	for i, target := range assign.Targets[:min(len(assign.Targets), longestList)] {
		isRepeated := slices.ContainsFunc(assign.Targets[:i], func(earlier parse.Expr) bool { return analyze.Same(earlier, target) })
		if name, ok := target.(*parse.Name); !isRepeated || hasCall(target) || ok && (name.Name[0] == '_' || !isRead(p, file, name)) {
			continue
		}
		p.report(Finding{Place: at(file, target), Severity: Warning, Message: excerpt(file, target) + " is assigned twice in this statement"})
	}
}

func isRead(p *pass, file *parse.File, name *parse.Name) bool {
	if name.Var != nil {
		return name.Var.Reads > 0
	}
	return p.program.Mentions(file, name.Name).Has(analyze.GlobalRead)
}

func checkOverwrite(p *pass, file *parse.File, target, value parse.Expr, following []parse.Stmt) {
	// What a call may read, a global or a field, is followed only into the next statement.
	const farthest = 20
	reach, isPrivate := 1, false
	if name, ok := target.(*parse.Name); ok && name.Var != nil {
		if name.Var.Writes == 0 || name.Var.Reads == 0 || name.Name[0] == '_' {
			return
		} else if isPrivate = !name.Var.Captured; isPrivate {
			reach = farthest
		}
	}
	if table, isTable := value.(*parse.Table); value == nil || isPlaceholder(value) || isTable && len(table.Fields) == 0 {
		return
	}
	for _, s := range following[:min(len(following), reach)] {
		if assign, ok := s.(*parse.Assign); ok && !assign.Declares && analyze.Same(assign.Targets[0], target) {
			isStillNeeded := slices.ContainsFunc(assign.Values, func(e parse.Expr) bool { return analyze.Holds(e, target) || !isPrivate && hasCall(e) })
			if !isStillNeeded && parse.DottedName(target) != "" {
				p.report(Finding{
					Place: at(file, target), Severity: Hint, Message: fmt.Sprintf("this value of %s is never read", excerpt(file, target)),
					Notes: []Note{note(file, assign.Targets[0], "it is replaced here")},
				})
			}
			return
		} else if !isPrivate || analyze.Holds(s, target) || order.MayLeave(s) {
			return
		}
	}
}
