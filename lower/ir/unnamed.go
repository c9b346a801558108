package ir

import (
	"slices"
	"strings"
)

// Unnamed is the hint of a variable that the Lua does not have. [Program.Finish] names it after its value.
const Unnamed = "(unnamed)"

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth"}

func (p *Program) nameTemporaries() {
	walker := &Walker{Closures: true, Stmt: func(s Stmt) {
		declare, isDeclare := s.(*Declare)
		if !isDeclare {
			return
		}
		for i, v := range declare.Vars {
			switch {
			case v == nil || v.Hint != Unnamed:
			case len(declare.Values) == len(declare.Vars):
				v.Hint = nameOf(declare.Values[i], v.Type)
			case len(declare.Values) == 1 && i < len(ordinals):
				v.Hint = ordinals[i]
			default:
				v.Hint = nameOf(nil, v.Type)
			}
		}
	}}
	for _, fn := range p.Funcs {
		walker.Block(fn.Body)
	}
}

// nameOf describes a value, which may be nil, by where it comes from or else by its type.
func nameOf(x Expr, t *Type) string {
	switch x := x.(type) {
	case *Var:
		if x.Hint != Unnamed {
			return "old " + x.Hint
		}
	case *Select:
		if x.Field != nil {
			return x.Field.Hint
		}
	case *Convert:
		return nameOf(x.X, t)
	case *Call:
		if fn, isOwn := x.Fun.(*Func); isOwn {
			return fn.Hint[strings.LastIndexAny(fn.Hint, " .:")+1:] + " result"
		}
		if method, isMethod := x.Fun.(*Select); isMethod && slices.Contains([]string{"Must", "Or", "Get"}, method.Method) && is[*Select](method.X) {
			return nameOf(method.X, t)
		}
	}
	switch t {
	case Float64, Int64:
		return "n"
	case Bool:
		return "ok"
	case String:
		return "text"
	}
	return "v"
}
