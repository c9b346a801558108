// Package sandbox lets the evaluator run one function of a program without
// running the program. A name that the function does not declare gets the one
// value that the program ever gives it; one that may change ends the run.
package sandbox

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Sandbox is an evaluator whose host is a program.
type Sandbox struct {
	Machine *eval.Machine

	program    *analyze.Program
	values     map[analyze.Ref]eval.Value
	metatables map[analyze.Ref]analyze.Ref // as setmetatable calls give them; nil until needed
	engine     *engine
}

// Of returns the program's sandbox.
func Of(program *analyze.Program) *Sandbox {
	return analyze.Memo(program, func(*analyze.Program) *Sandbox {
		s := &Sandbox{program: program, values: map[analyze.Ref]eval.Value{}}
		s.Machine = &eval.Machine{Dialect: program.Dialect, Host: s.lookUp}
		return s
	})
}

func (s *Sandbox) lookUp(_ *eval.Machine, name *parse.Name) (eval.Value, bool) {
	ref := s.program.Resolve(s.program.Entry, name)
	if ref == (analyze.Ref{}) && name.Var != nil {
		// Libraries swap a constructor for a faster one where the host allows, to the same effect.
		if fn, ok := name.Var.Init.(*parse.Function); ok {
			return eval.Function(fn), true
		}
	}
	return s.value(ref)
}

// Value returns the one value that the program gives to something.
func (s *Sandbox) Value(ref analyze.Ref) (eval.Value, bool) { return s.value(ref) }

func (s *Sandbox) value(ref analyze.Ref) (eval.Value, bool) {
	value, known := s.values[ref]
	if !known {
		if value, known = s.compute(ref); known {
			s.values[ref] = value
		}
	}
	return value, known
}

func (s *Sandbox) compute(ref analyze.Ref) (eval.Value, bool) {
	switch e := ref.Expr.(type) {
	case nil:
		return s.declared(ref)
	case *parse.Function:
		return eval.Function(e), true
	case *parse.Table:
		return s.table(ref).Value(), true
	}
	value, err := s.Machine.Eval(ref.Expr)
	if table := value.Table(); table != nil {
		table.Frozen = true
	}
	return value, err == nil
}

// declared returns a member of the standard library or of the engine's maths.
func (s *Sandbox) declared(ref analyze.Ref) (eval.Value, bool) {
	if ref.Decl == nil {
		return eval.Value{}, false
	}
	value, known := eval.Lookup(s.program.Dialect, ref.Path)
	if !known {
		value, known = s.loadedEngine().lookUp(ref.Path)
		if table := value.Table(); table != nil && table.Missing == nil {
			table.Missing = s.addedField(ref)
		}
	} else if library := value.Table(); library != nil {
		// The script may add to a library, and may reach for what its profile lacks.
		return (&eval.Table{Frozen: true, Missing: func(m *eval.Machine, key eval.Value) eval.Value {
			if own, ok := s.value(s.program.Field(ref, key.String())); ok {
				return own
			}
			return library.Get(key)
		}}).Value(), true
	}
	return value, known
}

// addedField finds the functions that the script adds to one of the engine's tables.
func (s *Sandbox) addedField(table analyze.Ref) func(*eval.Machine, eval.Value) eval.Value {
	return func(_ *eval.Machine, key eval.Value) eval.Value {
		if fn := s.program.Field(table, key.String()).Function(); fn != nil {
			return eval.Function(fn)
		}
		return eval.Value{}
	}
}

// table returns a stand-in for one of the program's tables, whose fields are resolved as they are read.
func (s *Sandbox) table(ref analyze.Ref) *eval.Table {
	t := &eval.Table{Frozen: true}
	s.values[ref] = t.Value() // before its metatable, which may be itself
	if meta, ok := s.value(s.metatableOf(ref)); ok {
		t.Meta = meta.Table()
	}
	t.Missing = func(m *eval.Machine, key eval.Value) eval.Value {
		name, isName := key.Text()
		field := s.program.Field(ref, name)
		if !isName {
			field = s.item(ref, key)
		}
		value, known := s.value(field)
		if !known && !(isName && strings.HasPrefix(name, "__")) && t.Meta == nil {
			m.Fail("the field " + key.String() + " is not constant")
		}
		return value
	}
	return t
}

// item returns an element of a table constructor.
func (s *Sandbox) item(table analyze.Ref, key eval.Value) analyze.Ref {
	position, _ := key.Number()
	fields := table.Expr.(*parse.Table).Fields
	if i := int(position) - 1; float64(i+1) == position && 0 <= i && i < len(fields) && fields[0].Key == nil && fields[i].Key == nil {
		return s.program.Resolve(table.File, fields[i].Value)
	}
	return analyze.Ref{}
}

func (s *Sandbox) metatableOf(table analyze.Ref) analyze.Ref {
	if s.metatables == nil {
		s.metatables = map[analyze.Ref]analyze.Ref{}
		for _, file := range s.program.Files {
			for _, call := range s.program.Calls(file) {
				if name, ok := call.Callee.(*parse.Name); ok && name.Name == "setmetatable" && len(call.Args) == 2 {
					s.metatables[s.program.Resolve(file, call.Args[0])] = s.program.Resolve(file, call.Args[1])
				}
			}
		}
		delete(s.metatables, analyze.Ref{})
	}
	return s.metatables[table]
}

// ClassOf returns a metatable for the objects that fn works on, judging by the
// table that it is stored in. Failing that, it is that of the engine's vectors, or nil.
func (s *Sandbox) ClassOf(fn *parse.Function) *eval.Table {
	owner := s.ownerOf(fn)
	value, _ := s.value(owner)
	if value.Table() == nil {
		return s.engineVectors()
	}
	if s.program.Field(owner, "__index") != (analyze.Ref{}) || owner.Decl != nil && !value.Table().Field("__index").IsNil() {
		return value.Table()
	}
	for _, write := range s.program.FieldWrites("__index") {
		if s.program.Resolve(write.File, write.Value) == owner {
			if meta, ok := s.value(s.program.Resolve(write.File, write.Target.(*parse.Index).Object)); ok {
				return meta.Table()
			}
		}
	}
	if vectors := s.engineVectors(); vectors != nil && !fn.IsMethod {
		return vectors
	}
	meta := &eval.Table{}
	meta.SetField("__index", value)
	return meta
}

func (s *Sandbox) ownerOf(fn *parse.Function) analyze.Ref {
	file := s.program.FileOf(fn)
	if file == nil {
		return analyze.Ref{}
	}
	switch parent := s.program.Parent(file, fn).(type) {
	case *parse.Table:
		return analyze.Ref{File: file, Expr: parent}
	case *parse.Assign:
		if i := slices.Index(parent.Values, parse.Expr(fn)); 0 <= i && i < len(parent.Targets) {
			if target, ok := parent.Targets[i].(*parse.Index); ok {
				return s.program.Resolve(file, target.Object)
			}
		}
	}
	return analyze.Ref{}
}
