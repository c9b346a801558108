package probe

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

const (
	// longestHelper is in bytes, comments included. Nothing in the catalogue needs more.
	longestHelper = 3000
	// longestForwarder is in statements, for a function that computes only by calling others.
	longestForwarder = 4
)

// The traits of a function are what its text shows without running it.
type traits struct {
	computes bool // it has arithmetic or a comparison by size, or only passes its arguments on
	gives    bool // it returns something, or assigns to a field
	isOther  bool // it makes closures, or hands text to a function, as no helper of the catalogue does

	// Bit i of each of these is for parameter i.
	indexed  paramSet // a field of it is used
	optional paramSet // it is tested for nil
	paired   paramSet // it is an operand of a minus
}

type paramSet uint16

func (set paramSet) has(i int) bool { return set&(1<<i) != 0 }

// traitsOf reports false for a function that is not worth running.
func traitsOf(fn *parse.Function) (t traits, worthRunning bool) {
	span, isRead := fn.Span(), func(param *parse.Name) bool { return param.Var.Reads > 0 }
	if len(fn.Params) > mostInputs+1 || span.End-span.Start > longestHelper || !slices.ContainsFunc(fn.Params, isRead) {
		return t, false
	}
	parse.Walk(fn.Body, func(n parse.Node) bool { return !t.isOther && t.note(fn, n) })
	return t, t.computes && t.gives && !t.isOther
}

// note adds what one node shows, and reports whether to look within it.
func (t *traits) note(fn *parse.Function, n parse.Node) bool {
	switch n := n.(type) {
	case *parse.Index:
		t.indexed |= paramIn(fn, n.Object)
	case *parse.Binary:
		t.noteOperator(fn, n)
	case *parse.Unary:
		if t.computes = t.computes || n.Op == parse.Neg; n.Op == parse.Not {
			t.optional |= paramIn(fn, n.Operand)
		}
	case *parse.Call:
		if name, ok := n.Callee.(*parse.Name); ok && (name.Name == "assert" || name.Name == "error") {
			return false
		}
		t.isOther = slices.ContainsFunc(n.Args, func(arg parse.Expr) bool { _, isText := arg.(*parse.String); return isText })
	case *parse.If:
		t.optional |= paramIn(fn, n.Clauses[0].Cond)
	case *parse.Assign:
		_, toField := n.Targets[0].(*parse.Index)
		t.gives = t.gives || toField
	case *parse.CompoundAssign:
		t.computes, t.gives = true, true
	case *parse.Return:
		t.gives = t.gives || len(n.Values) > 0
		t.computes = t.computes || len(fn.Body.Stmts) <= longestForwarder && slices.ContainsFunc(n.Values, parse.IsMultiValued)
	case *parse.Function, *parse.Interpolation:
		t.isOther = true
	}
	return true
}

func (t *traits) noteOperator(fn *parse.Function, e *parse.Binary) {
	t.computes = t.computes || e.Op.IsArithmetic() || parse.Less <= e.Op && e.Op <= parse.GreaterEqual
	switch e.Op {
	case parse.Or, parse.And:
		t.optional |= paramIn(fn, e.Left)
	case parse.Sub:
		t.paired |= paramIn(fn, e.Left) | paramIn(fn, e.Right)
	case parse.Concat:
		t.isOther = true
	}
}

// paramIn returns the set of the parameter that e names, if it names one.
func paramIn(fn *parse.Function, e parse.Expr) paramSet {
	if name, ok := e.(*parse.Name); ok && name.Var != nil && name.Var.Statement == nil {
		if i := slices.Index(fn.Params, name.Var.Decl); i >= 0 {
			return 1 << i
		}
	}
	return 0
}
