package ir

import "slices"

// inlinedOperations are the operations on dynamic values whose fast path Go copies into the caller.
// Each has a twin in the runtime, with the suffix Apart, that is never copied.
var inlinedOperations = []string{"Get", "Set", "Item", "Index", "Add", "Sub", "Mul", "Div", "Less", "Equal", "Call0", "Call1", "Call2", "Call3", "Call4"}

// Each copy costs Go's compiler about 2 ms and 50 KB. A program that would have more than mostInlined keeps only keptInlined.
const mostInlined, keptInlined = 2000, 500

// compact keeps the copies of a large program for its loops, the most deeply nested first.
func (p *Program) compact() {
	type use struct {
		operation *Select
		depth     int
	}
	var uses []use
	var block func(body []Stmt, depth int)
	var operand func(e Expr, depth int)
	operand = func(e Expr, depth int) {
		switch e := e.(type) {
		case *Select:
			if is[*Runtime](e.X) && slices.Contains(inlinedOperations, e.Method) {
				uses = append(uses, use{e, depth})
			}
		case *Closure:
			block(e.Func.Body, depth)
		}
		Operands(e, func(inner *Expr) { operand(*inner, depth) })
	}
	block = func(body []Stmt, depth int) {
		for _, s := range body {
			inner := depth
			if is[*For](s) {
				inner++
			}
			Parts(s, func(e *Expr) { operand(*e, inner) }, func(nested *[]Stmt) { block(*nested, inner) })
		}
	}
	for _, fn := range p.Funcs {
		block(fn.Body, 0)
	}
	if len(uses) <= mostInlined {
		return
	}
	slices.SortStableFunc(uses, func(a, b use) int { return b.depth - a.depth })
	for i, u := range uses {
		if (i >= keptInlined || u.depth == 0) && slices.Contains(inlinedOperations, u.operation.Method) {
			u.operation.Method += "Apart"
		}
	}
}
