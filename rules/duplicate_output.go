package rules

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "duplicate-output",
		Group:      groupStormworks,
		Severities: []Severity{Warning, Hint},
		Summary:    "An output channel that is written twice on one path",
		Explanation: "Only the last value of a tick leaves the script, so the first never does. Usually a line was pasted and its channel " +
			"not changed. If the first value is a plain 0 or false, or the same as the second, it is a hint.",
		Quiet:   "It accepts a default that a branch may override, and a loop that passes every channel through.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  output.setNumber(1, input.getNumber(1))\n  output.setNumber(1, input.getNumber(2))\nend\n",
		Good:    "function onTick()\n  output.setNumber(1, input.getNumber(1))\n  output.setNumber(2, input.getNumber(2))\nend\n",
		check:   checkDuplicateOutputs,
	})
}

type outputChannel struct {
	setter string
	number float64
}

func checkDuplicateOutputs(p *pass) {
	if !p.program.IsStormworks() {
		return
	}
	earlier := map[*parse.Function]map[outputChannel]knownCall{}
	for _, call := range knownCalls(p) {
		if !strings.HasPrefix(call.callee.Path, "output.set") || len(call.args) != 2 {
			continue
		}
		number, known := p.program.Constant(call.file, call.args[0])
		if !known {
			continue
		}
		function, channel := p.program.FunctionAround(call.file, call), outputChannel{call.callee.Path, number}
		if earlier[function] == nil {
			earlier[function] = map[outputChannel]knownCall{}
		}
		if first, again := earlier[function][channel]; again && alwaysFollows(p, call.file, first.Call, call.Call) {
			finding := Finding{
				Place: at(call.file, call), Severity: Warning, Notes: []Note{note(call.file, first, "this value never leaves the script")},
				Message: fmt.Sprintf("channel %g was already written in this tick", number),
			}
			if isPlaceholder(first.args[1]) || sameText(call.file, first.args[1], call.args[1]) {
				finding.Severity = Hint
			}
			p.report(finding)
		}
		earlier[function][channel] = call
	}
}

// alwaysFollows reports whether a later call, which is a statement, runs whenever an earlier one has.
func alwaysFollows(p *pass, file *parse.File, first, second *parse.Call) bool {
	statement, isStatement := p.program.Parent(file, second).(*parse.CallStmt)
	if !isStatement {
		return false
	}
	block := p.program.Parent(file, statement).(*parse.Block)
	for _, s := range block.Stmts {
		if s == statement {
			break
		} else if s.Span().End >= first.Span().End && order.MayLeave(s) {
			return false
		}
	}
	return block.Span().Contains(first.Span())
}
