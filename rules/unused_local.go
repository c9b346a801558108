package rules

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "unused-local",
		Group:       groupLua,
		Severities:  []Severity{Hint},
		Summary:     "A local that is never read",
		Explanation: "A value that is worked out and then never read is often one that the next line should have used.",
		Quiet:       "It leaves alone names that start with `_`, parameters, loop variables, and results that only hold a place before a used one.",
		Bad:         "local function step(speed)\n  local limited = math.min(speed, 10)\n  return speed\nend\nprint(step(20))\n",
		Good:        "local function step(speed)\n  local limited = math.min(speed, 10)\n  return limited\nend\nprint(step(20))\n",
		check:       checkUnusedLocals,
	})
}

func checkUnusedLocals(p *pass) {
	for _, file := range p.homeFiles {
		for _, variable := range file.Variables {
			if !isNeverRead(p, variable) {
				continue
			}
			local, isLocal := variable.Statement.(*parse.Local)
			if _, isFunction := variable.Statement.(*parse.LocalFunction); isFunction || isLocal && !holdsPlace(local, variable) {
				p.report(Finding{Place: at(file, variable.Decl), Severity: Hint, Message: excerpt(file, variable.Decl) + " is never read"})
			}
		}
	}
}

// holdsPlace reports whether a variable takes one of a call's results, of which a later one is read.
func holdsPlace(local *parse.Local, variable *parse.Variable) bool {
	count := len(local.Values)
	if count == 0 || !parse.IsMultiValued(local.Values[count-1]) || variable.Index < local.Names[min(count, len(local.Names))-1].Var.Index {
		return false
	}
	for _, name := range local.Names {
		if name.Var.Index > variable.Index && name.Var.Reads > 0 {
			return true
		}
	}
	return false
}

func isNeverRead(p *pass, variable *parse.Variable) bool {
	if variable.Reads > 0 || variable.InType || variable.Close {
		return false
	}
	span := variable.Decl.Span()
	return !strings.HasPrefix(variable.Name, "_") && span.Start != span.End && !p.program.IsGarbled(variable.Name)
}
