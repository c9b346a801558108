package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "dropped-result",
		Group:       groupLua,
		Severities:  []Severity{Warning},
		Summary:     "A call that only computes a value, which nothing takes",
		Explanation: "`math.floor(x)` and `s:upper()` change nothing: they return a new value, which must be assigned.",
		Quiet:       "It judges the functions of `math` and `string`, and leaves alone a `gsub` that calls a function for each match.",
		Bad:         "local height = math.random() * 10\nmath.floor(height)\nprint(height)\n",
		Good:        "local height = math.random() * 10\nheight = math.floor(height)\nprint(height)\n",
		check:       checkDroppedResults,
	})
}

func checkDroppedResults(p *pass) {
	for _, call := range knownCalls(p) {
		statement, isDropped := p.program.Parent(call.file, call.Call).(*parse.CallStmt)
		if !isDropped || !onlyComputes(call) || followsShortList(p, call.file, statement) || expectsFailure(p.program, call.file, call) {
			continue
		}
		if isFragment(p.program, call.file, call) {
			continue
		}
		p.report(Finding{
			Place: at(call.file, call), Severity: Warning, Help: "assign its result",
			Message: fmt.Sprintf("%s changes nothing, and its result is dropped", call.name()),
		})
	}
}

func onlyComputes(call knownCall) bool {
	library, _, _ := strings.Cut(call.callee.Path, ".")
	if call.callee.Path == "string.gsub" && len(call.args) > 2 {
		_, replacesWithText := call.args[2].(*parse.String)
		return replacesWithText
	}
	return (library == "math" || library == "string") &&
		!slices.ContainsFunc(call.callee.Decl.Func.Signatures, func(s *profile.Signature) bool { return !s.Pure })
}

// followsShortList reports whether a call is the stray one that missing-value reports.
func followsShortList(p *pass, file *parse.File, s parse.Stmt) bool {
	block := p.program.Parent(file, s).(*parse.Block)
	before := len(block.Stmts) - len(order.After(block, s)) - 2
	if before < 0 {
		return false
	}
	names, values := namesAndValues(block.Stmts[before])
	return len(values) > 0 && len(values) < names
}
