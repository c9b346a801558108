package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unset-local",
		Group:      groupLua,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "A local that is read and never set, or is used before it is set",
		Explanation: `A local that is declared without a value is nil until something assigns it. It is an error if a use fails on nil, a
warning if the nil is passed on, and a hint if the script only tests for it, or its assignment is commented out.`,
		Quiet: "It accepts `local x = nil`, which says that nil is meant, and names that start with `_`.",
		Bad:   "local total\nfor i = 1, 3 do print(total + i) end\n",
		Good:  "local total = 0\nfor i = 1, 3 do print(total + i) end\n",
		check: checkUnsetLocals,
	})
}

func checkUnsetLocals(p *pass) {
	for file, local := range statements[*parse.Local](p) {
		if len(local.Values) > 0 {
			continue // missing-value reports a list that is too short
		}
		for _, name := range local.Names {
			variable := name.Var
			switch {
			case variable.Reads == 0 || name.Name[0] == '_' || p.program.IsGarbled(name.Name):
			case variable.Writes == 0 && standsForNil(p.program, file, variable):
			case variable.Writes == 0:
				reportNeverSet(p, file, variable)
			default:
				reportUseBeforeSet(p, file, local, variable)
			}
		}
	}
}

func reportNeverSet(p *pass, file *parse.File, variable *parse.Variable) {
	if !p.mayLookInto(file) {
		return
	}
	finding := Finding{Message: variable.Name + " is never set, so it is always nil", Notes: []Note{note(file, variable.Decl, "it is declared here")}}
	for _, read := range scope.Reads(p.program, file, variable) {
		severity := Warning
		if p.program.UseOf(file, read) == analyze.Tested || scope.GuardOf(p.program, file, read) != scope.Unguarded {
			severity = Hint
		} else if failsOnNil(p.program, file, read) {
			severity = Error
		}
		if severity > finding.Severity && !mayFailHarmlessly(p.program, file, read) {
			finding.Place, finding.Severity = at(file, read), severity
		}
	}
	if isSetInComment(file, variable.Name) {
		finding.Severity = Hint // switched off on purpose
	}
	if finding.File != nil {
		p.report(finding)
	}
}

func reportUseBeforeSet(p *pass, file *parse.File, local *parse.Local, variable *parse.Variable) {
	var demand *order.Demand
	writes := p.program.LocalWrites(file, variable)
	if block, ok := p.program.Parent(file, local).(*parse.Block); ok && !variable.Captured {
		demand = order.DemandsOf(p.program).FirstUse(file, order.After(block, local), variable)
	}
	if demand == nil {
		demand = order.SelfFed(p.program, file, variable)
	}
	if demand != nil && len(writes) > 0 {
		p.report(Finding{
			Place: at(demand.File, demand.Name), Severity: Error, Message: variable.Name + " is still nil here",
			Notes: []Note{note(file, variable.Decl, "it is declared without a value")}, Help: "give it a value where it is declared",
		})
	}
}

func isSetInComment(file *parse.File, name string) bool {
	assignment := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b[\w\s,]*=[^=]`)
	return slices.ContainsFunc(file.Comments, func(comment parse.Comment) bool {
		return strings.Contains(comment.Text, name) && assignment.MatchString(comment.Text)
	})
}
