package analyze

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// Same reports whether two expressions of one file are the same code on the
// same variables. No table or function is the same as another.
func Same(a, b parse.Expr) bool {
	b = parse.Unparen(b)
	switch a := parse.Unparen(a).(type) {
	case *parse.Name:
		b, ok := b.(*parse.Name)
		return ok && a.Var == b.Var && a.Name == b.Name
	case *parse.Index:
		b, ok := b.(*parse.Index)
		return ok && Same(a.Key, b.Key) && Same(a.Object, b.Object)
	case *parse.String:
		b, ok := b.(*parse.String)
		return ok && a.Value == b.Value
	case *parse.Number:
		b, ok := b.(*parse.Number)
		return ok && a.Float == b.Float && a.Int == b.Int && !a.Foreign && !b.Foreign
	case *parse.Bool:
		b, ok := b.(*parse.Bool)
		return ok && a.Value == b.Value
	case *parse.Nil:
		_, ok := b.(*parse.Nil)
		return ok
	case *parse.Unary:
		b, ok := b.(*parse.Unary)
		return ok && a.Op == b.Op && Same(a.Operand, b.Operand)
	case *parse.Binary:
		b, ok := b.(*parse.Binary)
		return ok && a.Op == b.Op && Same(a.Right, b.Right) && Same(a.Left, b.Left)
	case *parse.Call:
		b, ok := b.(*parse.Call)
		if !ok || (a.Method == nil) != (b.Method == nil) || a.Method != nil && a.Method.Value != b.Method.Value {
			return false
		}
		return Same(a.Callee, b.Callee) && slices.EqualFunc(a.Args, b.Args, Same)
	}
	return false
}

// Holds reports whether part, or the same code, stands anywhere within a node.
func Holds(within parse.Node, part parse.Expr) bool {
	found := false
	parse.Walk(within, func(n parse.Node) bool {
		if e, ok := n.(parse.Expr); ok && !found {
			found = Same(part, e)
		}
		return !found
	})
	return found
}
