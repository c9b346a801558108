package infer

import (
	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// resolver returns what tells the analysis of usage which function a call makes, from what the load has left in variables.
func (a *analysis) resolver() func(*parse.Call) usage.Callee {
	a.makers = map[*parse.Variable]*Instance{}
	a.noteMakers(a.functions)
	return a.resolve
}

// noteMakers remembers, for each captured local, an instance that can see it.
func (a *analysis) noteMakers(functions []*Function) {
	for _, fn := range functions {
		for _, v := range fn.Node.Upvalues {
			if a.makers[v] == nil {
				a.makers[v] = fn.Parent
			}
		}
	}
}

func (a *analysis) resolve(call *parse.Call) usage.Callee {
	t := a.settled(call.Callee, 0)
	if call.Method != nil {
		t = a.lookUpQuietly(t, call.Method.Value)
	}
	switch {
	case t.IsFunction():
		return usage.Callee{Func: t.Functions()[0].Node}
	case t.Builtin() != nil:
		return usage.Callee{Builtin: t.Builtin().Name}
	case call.Method != nil:
		return usage.Callee{}
	case t.IsTable():
		for _, meta := range t.Tables()[0].held(MetaKey).Tables() {
			if handler := meta.held(Key{Name: "__call"}); handler.IsFunction() {
				return usage.Callee{Func: handler.Functions()[0].Node, Object: true}
			}
		}
	}
	return a.survey.resolve(call.Callee, 0)
}

// mostAliases bounds how many variables a name is followed through.
const mostAliases = 8

// settled returns what an expression of names and fields gives once the script has loaded.
func (a *analysis) settled(e parse.Expr, depth int) Type {
	if depth > mostAliases {
		return Type{}
	}
	switch e := parse.Unparen(e).(type) {
	case *parse.Index:
		name, isName := e.FieldName()
		object := a.settled(e.Object, depth+1)
		if library := object.Builtin(); library != nil {
			member, _ := a.standard(library.Name + "." + name)
			return member
		} else if isName {
			return a.lookUpQuietly(object, name)
		}
	case *parse.Name:
		switch v := e.Var; {
		case v == nil && a.survey.assigned[e.Name] == 0:
			standard, _ := a.standard(e.Name)
			return standard
		case v == nil && a.globalCell(e.Name) != nil:
			return a.globalCell(e.Name).written
		case v != nil && a.makers[v] != nil:
			known := len(a.functions)
			t := a.upvalueCell(a.makers[v], v).written
			a.noteMakers(a.functions[known:])
			return t
		case v != nil && v.Writes == 0:
			return a.settled(v.Init, depth+1)
		}
	}
	return Type{}
}

// resolve guesses from the syntax alone what a callee is.
func (s *survey) resolve(e parse.Expr, depth int) usage.Callee {
	if fn := functionOf(e); fn != nil || depth > mostAliases {
		return usage.Callee{Func: fn}
	}
	switch e := parse.Unparen(e).(type) {
	case *parse.Binary:
		if right := s.resolve(e.Right, depth+1); right.Builtin != "" {
			return right
		}
	case *parse.Index:
		field, _ := e.FieldName()
		if library := s.resolve(e.Object, depth+1).Builtin; library != "" {
			return usage.Callee{Builtin: library + "." + field}
		}
	case *parse.Name:
		if e.Var != nil {
			return s.resolve(e.Var.Init, depth+1)
		}
		if s.assigned[e.Name] == 0 {
			return usage.Callee{Builtin: e.Name}
		}
		return s.resolve(s.values[e.Name], depth+1)
	}
	return usage.Callee{}
}
