package rules

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "duplicate-condition",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A test that repeats an earlier one, or has no effect",
		Explanation: "An `elseif` with the condition of an earlier branch never runs. It was usually pasted and not edited. " +
			"A term that stands twice in one `and` or `or`, and an `if` whose two branches are the same, are hints.",
		Quiet: "It leaves alone conditions that call a function which may give another answer the second time.",
		Bad:   "local key = io.read()\nif key == \"a\" then print(-1) elseif key == \"a\" then print(1) end\n",
		Good:  "local key = io.read()\nif key == \"a\" then print(-1) elseif key == \"d\" then print(1) end\n",
		check: checkDuplicateConditions,
	})
}

// farthestRepeat bounds how many earlier terms or branches each is compared with.
const farthestRepeat = 100

func checkDuplicateConditions(p *pass) {
	for file, s := range statements[*parse.If](p) {
		for i, clause := range s.Clauses {
			earlier := s.Clauses[max(0, i-farthestRepeat):i]
			j := slices.IndexFunc(earlier, func(other parse.Clause) bool { return analyze.Same(other.Cond, clause.Cond) })
			if j < 0 || !isRepeatable(p.program, file, clause.Cond) {
				continue
			}
			finding := Finding{
				Place: at(file, clause.Cond), Severity: Warning, Message: "this branch never runs, because an earlier one has the same condition",
				Notes: []Note{note(file, earlier[j].Cond, "this is the earlier one")},
			}
			if len(clause.Body.Stmts) == 0 || sameText(file, earlier[j].Body, clause.Body) {
				finding.Severity = Hint
			}
			p.report(finding)
		}
		if last := s.Clauses[len(s.Clauses)-1]; len(s.Clauses) == 1 && s.Else != nil && len(s.Else.Stmts) > 0 && sameText(file, last.Body, s.Else) {
			p.report(Finding{Place: at(file, last.Cond), Severity: Hint, Message: "this test has no effect, because both branches are the same"})
		}
	}
	for _, file := range p.homeFiles {
		for _, e := range p.program.Nodes(file).Binaries {
			if e.Op == parse.And || e.Op == parse.Or {
				checkRepeatedTerm(p, file, e)
			}
		}
	}
}

func checkRepeatedTerm(p *pass, file *parse.File, e *parse.Binary) {
	if comparison, ok := parse.Unparen(e.Right).(*parse.Binary); !ok || !comparison.Op.IsComparison() {
		return
	}
	rest := e.Left
	for range farthestRepeat {
		term := rest
		chain, continues := rest.(*parse.Binary)
		if continues = continues && chain.Op == e.Op; continues {
			term, rest = chain.Right, chain.Left
		}
		if analyze.Same(term, e.Right) && isRepeatable(p.program, file, term) {
			p.report(Finding{
				Place: at(file, e.Right), Severity: Hint, Message: "this term stands twice in the condition",
				Notes: []Note{note(file, term, "this is the first")},
			})
		}
		if !continues {
			return
		}
	}
}

// isRepeatable reports whether a condition gives the same answer twice running. A
// call with arguments is taken for a question, as isDown("a") is, unless it is for a random number.
func isRepeatable(program *analyze.Program, file *parse.File, condition parse.Expr) bool {
	repeatable := true
	parse.Walk(condition, func(n parse.Node) bool {
		if call, ok := n.(*parse.Call); ok {
			callee := kinds.Of(program).Callee(file, call)
			repeatable = repeatable && callee.Decl != nil && callee.Decl.Func != nil && len(call.Args) > 0 && !isRandom(callee)
		}
		return repeatable
	})
	return repeatable
}

func isRandom(callee analyze.Ref) bool {
	op := callee.Decl.Func.Signatures[0].Op
	return op == "random" || op == "randomfloat"
}
