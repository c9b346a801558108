package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "remove-in-loop",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "Removal from a list in a loop that goes forward through it",
		Explanation: "`table.remove` moves the later items down, so the loop skips the next one. A `for i = 1, #list` also keeps its " +
			"first limit, and reads nil past the new end. Go backwards: `for i = #list, 1, -1`.",
		Quiet: "It accepts a removal that the loop's end follows. Looking for one item by equality skips nothing that matters, and is a hint.",
		Bad:   "local shots = {{life = 0}, {life = 2}}\nfor i = 1, #shots do\n  if shots[i].life <= 0 then table.remove(shots, i) end\nend\n",
		Good:  "local shots = {{life = 0}, {life = 2}}\nfor i = #shots, 1, -1 do\n  if shots[i].life <= 0 then table.remove(shots, i) end\nend\n",
		check: checkRemovalsInLoops,
	})
}

func checkRemovalsInLoops(p *pass) {
	reported := map[parse.Stmt]bool{}
	for _, call := range knownCalls(p) {
		if call.callee.Path != "table.remove" || len(call.args) != 2 {
			continue
		}
		file, list := call.file, call.args[0]
		counter, ok := call.args[1].(*parse.Name)
		if !ok || counter.Var == nil || reported[counter.Var.Statement] || !goesForwardOver(p, file, counter.Var, list) {
			continue
		}
		loop := counter.Var.Statement
		if p.program.FunctionAround(file, call) != counter.Var.Owner || leavesLoop(p.program, file, call.Call, loop) {
			continue
		}
		reported[loop] = true
		finding := Finding{
			Place: at(file, call), Severity: Warning, Notes: []Note{{firstLine(file, loop), "this loop goes forward"}},
			Message: fmt.Sprintf("after this removal the loop skips the next item of %s", excerpt(file, list)),
			Help:    fmt.Sprintf("go backwards, with `for %s = #%s, 1, -1`", counter.Name, excerpt(file, list)),
		}
		if _, keepsLimit := loop.(*parse.NumericFor); keepsLimit {
			finding.Message += ", and runs past its end"
		}
		if seeksOneItem(p.program, file, call.Call, loop) && !indexesItem(loop, list, counter) {
			finding.Severity = Hint
		}
		p.report(finding)
	}
}

func goesForwardOver(p *pass, file *parse.File, counter *parse.Variable, list parse.Expr) bool {
	switch loop := counter.Statement.(type) {
	case *parse.NumericFor:
		length, ok := p.program.Resolve(file, loop.Last).Expr.(*parse.Unary)
		step, _ := literalNumber(loop.Step)
		return ok && length.Op == parse.Len && analyze.Same(length.Operand, list) && (loop.Step == nil || step > 0)
	case *parse.GenericFor:
		iterator, ok := loop.Values[0].(*parse.Call)
		if !ok || loop.Names[0].Var != counter || len(iterator.Args) != 1 {
			return false
		}
		path := p.program.Callee(file, iterator).Path
		return (path == "ipairs" || path == "pairs") && analyze.Same(iterator.Args[0], list)
	}
	return false
}

// leavesLoop reports whether the loop may well end after a call, or gets an item back in place of the one removed.
func leavesLoop(program *analyze.Program, file *parse.File, call *parse.Call, loop parse.Stmt) bool {
	var inner parse.Node = call
	for outer := program.Parent(file, inner); inner != loop; inner, outer = outer, program.Parent(file, outer) {
		block, ok := outer.(*parse.Block)
		if !ok {
			continue
		}
		rest := append([]parse.Stmt{inner.(parse.Stmt)}, order.After(block, inner)...)
		if exits := order.ExitsOf(rest...); exits&(order.FallsThrough|order.Continues) == 0 || insertsInto(program, file, rest, call.Args[0]) {
			return true
		}
	}
	return false
}

func insertsInto(program *analyze.Program, file *parse.File, stmts []parse.Stmt, list parse.Expr) bool {
	for _, s := range stmts {
		if s, ok := s.(*parse.CallStmt); ok && len(s.Call.Args) == 3 && analyze.Same(s.Call.Args[0], list) {
			return program.Callee(file, s.Call).Path == "table.insert"
		}
	}
	return false
}

// seeksOneItem reports whether a removal stands under a test such as item == wanted, or item.id == id.
func seeksOneItem(program *analyze.Program, file *parse.File, call *parse.Call, loop parse.Stmt) bool {
	seeks := false
	for outer := program.Parent(file, call); outer != loop; outer = program.Parent(file, outer) {
		if test, ok := outer.(*parse.If); ok {
			parse.Walk(test.Clauses[0].Cond, func(n parse.Node) bool {
				if e, ok := n.(*parse.Binary); ok && e.Op == parse.Equal {
					seeks = seeks || !isLiteral(e.Left) && !isLiteral(e.Right)
				}
				return true
			})
		}
	}
	return seeks
}

// indexesItem reports whether a counting loop looks into list[i], which fails once that is nil.
func indexesItem(loop parse.Stmt, list parse.Expr, counter *parse.Name) bool {
	counting, ok := loop.(*parse.NumericFor)
	if !ok {
		return false
	}
	item, fails := &parse.Index{Object: list, Key: counter}, false
	parse.Walk(counting.Body, func(n parse.Node) bool {
		parse.EachChild(n, func(child parse.Node) {
			if e, ok := child.(parse.Expr); ok && analyze.Same(item, e) {
				fails = fails || analyze.UseWithin(n, e) != analyze.Tested
			}
		})
		return !fails
	})
	return fails
}

func isLiteral(e parse.Expr) bool {
	switch e.(type) {
	case *parse.Nil, *parse.Bool, *parse.String:
		return true
	}
	_, isNumber := literalNumber(e)
	return isNumber
}
