// Package scope answers questions about where variables are seen and how they
// are used. Each is asked about a name that is already under suspicion, so
// nothing is worked out ahead.
//
// It is gimbal's own, and may change in any release.
package scope

import (
	"iter"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

// Extent returns the node within which a local is seen.
func Extent(program *analyze.Program, file *parse.File, variable *parse.Variable) parse.Node {
	switch s := variable.Statement.(type) {
	case nil:
		return variable.Owner.Body
	case *parse.NumericFor, *parse.GenericFor:
		return order.LoopBody(s)
	}
	block := program.Parent(file, variable.Statement)
	if block == nil {
		return variable.Owner.Body // its statement was lost to a syntax error
	} else if loop, ok := program.Parent(file, block).(*parse.Repeat); ok {
		return loop
	}
	return block
}

// Sees reports whether a local is in scope at an offset, though another may hide it.
func Sees(program *analyze.Program, file *parse.File, variable *parse.Variable, offset int) bool {
	from := variable.Decl.Span().End
	if local, ok := variable.Statement.(*parse.Local); ok {
		from = local.Span().End
	}
	if from > offset {
		return false
	}
	extent := Extent(program, file, variable).Span()
	return extent.Start <= offset && offset <= extent.End
}

// Visible yields the names of the locals that are in scope at a node.
func Visible(program *analyze.Program, file *parse.File, n parse.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, variable := range file.Variables {
			if variable.Owner.Span().Contains(n.Span()) && Sees(program, file, variable, n.Span().Start) && !yield(variable.Name) {
				return
			}
		}
	}
}

// Reads lists the names that read a local.
func Reads(program *analyze.Program, file *parse.File, variable *parse.Variable) []*parse.Name {
	var reads []*parse.Name
	from := variable.Decl.Span().End
	parse.Walk(Extent(program, file, variable), func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && name.Var == variable && name != variable.Decl && program.UseOf(file, name) != analyze.Assigned {
			reads = append(reads, name)
		}
		return len(reads) < variable.Reads && n.Span().End >= from
	})
	return reads
}

// A Hiding is a local with the name of another that is in scope at its declaration.
type Hiding struct{ Inner, Outer *parse.Variable }

// Hidings lists those of a file.
func Hidings(program *analyze.Program, file *parse.File) []Hiding {
	var found []Hiding
	innermost := map[string]*parse.Variable{}
	hides := make([]*parse.Variable, len(file.Variables))
	for _, variable := range file.Variables {
		start := variable.Decl.Span().Start
		outer := innermost[variable.Name]
		for outer != nil && (outer.Owner.Span().End < start || Extent(program, file, outer).Span().End < start) {
			outer = hides[outer.Index]
		}
		if innermost[variable.Name], hides[variable.Index] = variable, outer; outer != nil {
			found = append(found, Hiding{variable, outer})
		}
	}
	return found
}

// A Guard is what the code around a use has asked about its value.
type Guard uint8

// The guards, from the weakest.
const (
	Unguarded Guard = iota
	Present         // whether it is there, or what it equals
	Typed           // what its type is
)

// GuardOf finds the strongest test of e in a condition around it, or in a statement before it that may leave.
func GuardOf(program *analyze.Program, file *parse.File, e parse.Expr) Guard {
	guard := Unguarded
	ask := func(condition parse.Expr) {
		if condition.Span().End <= e.Span().Start {
			guard = max(guard, guardIn(program, file, condition, e))
		}
	}
	for outer := program.Parent(file, e); outer != nil; outer = program.Parent(file, outer) {
		switch outer := outer.(type) {
		case *parse.Binary:
			if outer.Op == parse.And || outer.Op == parse.Or {
				ask(outer.Left)
			}
		case *parse.IfExpr:
			ask(outer.Cond)
		case *parse.While:
			ask(outer.Cond)
		case *parse.If:
			for _, clause := range outer.Clauses {
				ask(clause.Cond)
			}
		case *parse.Block:
			for _, s := range outer.Stmts {
				if s.Span().End > e.Span().Start {
					break
				} else if test, ok := s.(*parse.If); ok && order.MayLeave(test) {
					ask(test.Clauses[0].Cond)
				}
			}
		}
	}
	return guard
}

func guardIn(program *analyze.Program, file *parse.File, condition, e parse.Expr) Guard {
	guard := Unguarded
	parse.Walk(condition, func(n parse.Node) bool {
		if part, ok := n.(parse.Expr); ok && analyze.Same(e, part) {
			if _, isAsked := program.Parent(file, part).(*parse.Call); isAsked && !program.UseOf(file, part).FailsOnNil() {
				guard = Typed // by type(), or by a function such as IsValid
			} else if program.UseOf(file, part) == analyze.Tested {
				guard = max(guard, Present)
			}
		}
		return true
	})
	return guard
}
