package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "lost-swap",
		Group:       groupLua,
		Severities:  []Severity{Warning},
		Summary:     "A swap in two statements, with nothing to hold the first value",
		Explanation: "After `a = b`, the old `a` is gone, so `b = a` changes nothing. One statement swaps them: `a, b = b, a`.",
		Quiet:       "It leaves alone places that a call picks.",
		Bad:         "local low, high = 5, 2\nif low > high then\n  low = high\n  high = low\nend\nprint(low, high)\n",
		Good:        "local low, high = 5, 2\nif low > high then\n  low, high = high, low\nend\nprint(low, high)\n",
		check:       checkLostSwaps,
	})
}

func checkLostSwaps(p *pass) {
	for _, file := range p.homeFiles {
		for _, block := range p.program.Blocks(file) {
			var first *parse.Assign
			for _, s := range block.Stmts {
				second, ok := s.(*parse.Assign)
				if !ok || len(second.Targets) != 1 || len(second.Values) != 1 {
					first = nil
					continue
				}
				if first != nil && isSwapOf(first, second) {
					a, b := excerpt(file, first.Targets[0]), excerpt(file, second.Targets[0])
					p.report(Finding{
						Place: at(file, second), Severity: Warning,
						Message: fmt.Sprintf("%s was just overwritten, so this swaps nothing", a),
						Notes:   []Note{note(file, first, "its old value is lost here")},
						Help:    fmt.Sprintf("write `%s, %s = %[2]s, %[1]s`", a, b),
					})
				}
				first = second
			}
		}
	}
}

func isSwapOf(first, second *parse.Assign) bool {
	a, b := first.Targets[0], first.Values[0]
	_, isField := a.(*parse.Index)
	if _, isOtherField := b.(*parse.Index); isField != isOtherField {
		return false // a variable that is taken from a table and put back
	}
	// In "node = node.next" followed by "node.next = node", the second is another place.
	return analyze.Same(a, second.Values[0]) && analyze.Same(b, second.Targets[0]) && !analyze.Holds(b, a) && !hasCall(first)
}
