package rules

import (
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unreachable-code",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "Code that never runs, or a loop that never gets to its second round",
		Explanation: "A loop whose every path returns or breaks looks only at its first item. That is usually a search whose " +
			"`return false` belongs after the loop, and is a warning. Code after `do return end`, `error` or an endless loop is a hint.",
		Quiet: "It accepts a loop that takes any one item of a table and tests nothing, `repeat ... until true`, and a `return` that only marks the end.",
		Bad:   "local function has(list, x)\n  for _, item in ipairs(list) do\n    if item == x then return true else return false end\n  end\nend\nprint(has({1, 2}, 2))\n",
		Good:  "local function has(list, x)\n  for _, item in ipairs(list) do\n    if item == x then return true end\n  end\n  return false\nend\nprint(has({1, 2}, 2))\n",
		check: checkUnreachableCode,
	})
}

func checkUnreachableCode(p *pass) {
	for _, file := range p.homeFiles {
		for _, block := range p.program.Blocks(file) {
			for i, s := range block.Stmts {
				checkSingleRound(p, file, s)
				if i+1 < len(block.Stmts) && !isEndMarker(block.Stmts[i+1]) && order.ExitsOf(s)&order.FallsThrough == 0 {
					p.report(Finding{
						Place: firstLine(file, block.Stmts[i+1]), Severity: Hint, Message: "this code never runs",
						Notes: []Note{{firstLine(file, s), "nothing gets past this statement"}},
					})
					break
				}
			}
		}
	}
}

func isEndMarker(s parse.Stmt) bool {
	switch s.(type) {
	case *parse.Label, *parse.Return, *parse.Break:
		return true
	}
	return false
}

func checkSingleRound(p *pass, file *parse.File, s parse.Stmt) {
	switch s.(type) {
	case *parse.NumericFor, *parse.GenericFor:
	default:
		return
	}
	body := order.LoopBody(s)
	if order.ExitsOf(body.Stmts...)&(order.FallsThrough|order.Continues|order.Jumps) != 0 {
		return
	}
	// A search decides whether to leave. A loop that leaves whatever it finds only wants a first item.
	for _, inner := range body.Stmts {
		if test, ok := inner.(*parse.If); ok && order.ExitsOf(test)&(order.Returns|order.Breaks) != 0 {
			p.report(Finding{
				Place: firstLine(file, s), Severity: Warning, Message: "every path leaves this loop in its first round, so it looks at one item only",
				Help: "move what happens when nothing is found to after the loop",
			})
			return
		}
	}
}
