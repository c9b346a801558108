// Package order finds what follows from the order in which code certainly
// runs: a global that is read before anything sets it, one that a helper
// overwrites, and what a function does with an argument before it checks it.
//
// It is gimbal's own, and may change in any release.
package order

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A visitor sees code in the order in which it runs.
type visitor interface {
	// read sees a name that is certainly read, and write one that is certainly assigned.
	read(name *parse.Name, use analyze.Use, parent parse.Node)
	write(name *parse.Name, value parse.Expr)
	// call sees a call that is certainly made, after its arguments.
	call(call *parse.Call)
	// maybe sees a part that may run or not, or run later, as a function's body does.
	maybe(part parse.Node)
}

// A run shows a visitor the part of a block that runs whenever the block does.
type run struct {
	visitor visitor
	stopped bool
}

// statements stops after one that may leave the block.
func (r *run) statements(stmts []parse.Stmt) {
	for _, s := range stmts {
		if r.stopped {
			return
		}
		r.statement(s)
	}
}

func (r *run) statement(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.Assign:
		r.assign(s)
	case *parse.Local:
		r.expressions(s, s.Values...)
	case *parse.CompoundAssign:
		r.expressions(s, s.Target, s.Value)
		if name, ok := s.Target.(*parse.Name); ok {
			r.visitor.write(name, nil)
		}
	case *parse.CallStmt:
		r.expressions(s, s.Call)
	case *parse.LocalFunction:
		r.visitor.maybe(s.Func)
	case *parse.Do:
		r.statements(s.Body.Stmts)
	case *parse.If:
		r.expressions(s, s.Clauses[0].Cond)
		r.branches(s, s.Clauses[0].Cond)
	case *parse.While:
		r.expressions(s, s.Cond)
		r.branches(s, s.Cond)
	case *parse.NumericFor:
		r.expressions(s, s.First, s.Last)
		r.branches(s, s.Name, s.First, s.Last)
	case *parse.GenericFor, *parse.Repeat:
		r.branches(s)
	case *parse.Return:
		r.expressions(s, s.Values...)
		r.stopped = true
	default:
		r.stopped = true
	}
}

func (r *run) assign(s *parse.Assign) {
	for _, target := range s.Targets {
		if index, ok := target.(*parse.Index); ok {
			r.expressions(index, index.Object, index.Key)
		}
	}
	r.expressions(s, s.Values...)
	for i, target := range s.Targets {
		name, ok := target.(*parse.Name)
		switch {
		case !ok:
		case i < len(s.Values):
			r.visitor.write(name, s.Values[i])
		default:
			r.visitor.write(name, nil)
		}
	}
}

// branches shows the parts of a statement that were not seen yet as uncertain.
func (r *run) branches(s parse.Stmt, seen ...parse.Node) {
	parse.EachChild(s, func(part parse.Node) {
		if len(seen) > 0 && part == seen[0] {
			seen = seen[1:]
		} else if !r.stopped {
			r.visitor.maybe(part)
		}
	})
	r.stopped = r.stopped || MayLeave(s)
}

func (r *run) expressions(parent parse.Node, exprs ...parse.Expr) {
	for _, e := range exprs {
		if r.stopped {
			return
		}
		r.expression(parent, e, e)
	}
}

// expression visits e, which is outer without any parentheses.
func (r *run) expression(parent parse.Node, outer, e parse.Expr) {
	switch e := e.(type) {
	case *parse.Name:
		r.visitor.read(e, analyze.UseWithin(parent, outer), parent)
	case *parse.Paren:
		r.expression(parent, outer, e.Inner)
	case *parse.Function, *parse.IfExpr:
		r.visitor.maybe(e)
	case *parse.Binary:
		if r.expressions(e, e.Left); e.Op == parse.And || e.Op == parse.Or {
			r.visitor.maybe(e.Right)
		} else {
			r.expressions(e, e.Right)
		}
	case *parse.Call:
		r.expressions(e, e.Callee)
		if r.expressions(e, e.Args...); !r.stopped {
			r.visitor.call(e)
		}
	default:
		parse.EachChild(e, func(child parse.Node) { r.expressions(e, child.(parse.Expr)) })
	}
}

// MayLeave reports whether a statement holds a way out of the block around it.
func MayLeave(s parse.Stmt) bool {
	leaves := false
	parse.Walk(s, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Return, *parse.Goto, *parse.BadStmt, *parse.Break, *parse.Continue:
			leaves = true
		case *parse.CallStmt:
			name := parse.DottedName(n.Call.Callee)
			leaves = leaves || name == "error" || name == "os.exit"
		}
		_, isExpr := n.(parse.Expr)
		return !leaves && !isExpr
	})
	return leaves
}

// eachName calls visit on the names within a part, functions' bodies included.
func eachName(part parse.Node, visit func(*parse.Name)) {
	parse.Walk(part, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok {
			visit(name)
		}
		return true
	})
}

func isGlobal(name *parse.Name) bool { return name.Var == nil && name.Env == nil }
