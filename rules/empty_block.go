package rules

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "empty-block",
		Group:       groupLua,
		Severities:  []Severity{Hint},
		Summary:     "An if or a for loop with nothing in it",
		Explanation: "It does nothing, so it is unfinished or left over.",
		Quiet:       "It accepts a block that holds a comment, and an empty branch that keeps a later one from running.",
		Bad:         "if math.random() > 0.5 then end\n",
		Good:        "if math.random() > 0.5 then print(\"heads\") end\n",
		check:       checkEmptyBlocks,
	})
}

func checkEmptyBlocks(p *pass) {
	report := func(file *parse.File, s parse.Stmt, header parse.Node, body *parse.Block, what string) {
		if len(body.Stmts) == 0 && !strings.Contains(file.Code[header.Span().End:s.Span().End], "--") {
			p.report(Finding{Place: at(file, header), Severity: Hint, Message: "this " + what + " is empty"})
		}
	}
	for file, s := range statements[*parse.If](p) {
		if last := s.Clauses[len(s.Clauses)-1]; s.Else == nil {
			report(file, s, last.Cond, last.Body, "branch")
		}
	}
	for file, s := range statements[*parse.NumericFor](p) {
		report(file, s, s.Name, s.Body, "loop")
	}
	for file, s := range statements[*parse.GenericFor](p) {
		report(file, s, s.Names[0], s.Body, "loop")
	}
}
