package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A function that is made once can be called by name and have copies. This file
// finds those that are as good as that, although they are written inside another.

// localFunction returns the function that a local always holds, or nil.
func localFunction(v *parse.Variable) *parse.Function {
	if v == nil || v.Writes > 0 {
		return nil
	}
	if s, ok := v.Statement.(*parse.LocalFunction); ok {
		return s.Func
	}
	fn, _ := v.Init.(*parse.Function)
	return fn
}

// noteCalledLocal counts a call of a local function, and notes the function if that was the last of its uses.
func (s *surveyor) noteCalledLocal(call *parse.Call) {
	name, isName := call.Callee.(*parse.Name)
	if !isName || call.Method != nil || localFunction(name.Var) == nil {
		return
	}
	if s.localCalls[name.Var]++; s.localCalls[name.Var] == name.Var.Reads {
		s.onlyCalled[localFunction(name.Var)] = true
	}
}

// isClosed reports whether nothing can tell the closures of a function apart: it is
// only ever called, and each variable that it sees exists once or is always the same.
func (w *walker) isClosed(node *parse.Function) bool {
	return w.survey.onlyCalled[node] && !slices.ContainsFunc(node.Upvalues, func(v *parse.Variable) bool {
		if localFunction(v) == node || v.Writes == 0 && isLiteral(v.Init) {
			return false
		}
		owner := w.inst.Owner(v)
		if other := owner.closures[localFunction(v)]; other != nil && other.Once {
			return false
		}
		return owner.Hoisted(v) == nil
	})
}

func isLiteral(e parse.Expr) bool {
	switch e.(type) {
	case *parse.Number, *parse.String:
		return true
	}
	return false
}

// gainsFromRunningOnce reports whether f should have a copy for a call that is made once, as that of main is.
// What it makes then exists once too. The signatures that a host sees do not depend on such things.
func (w *walker) gainsFromRunningOnce(f *Function) bool {
	if w.Library || !w.survey.hasInner[f.Node] {
		return false
	}
	for outer := w.inst; outer != nil; outer = outer.caller {
		if outer.Func == f {
			return false
		}
	}
	return f.onceCopies*(f.Node.Span().End-f.Node.Span().Start) <= copyBytes/4
}
