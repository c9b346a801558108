package experiment

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file makes stand-ins for the program's tables, which are filled only as far as a run reads them.

// events are the metamethods that maths uses. Lua reads them raw, so a stand-in must hold them from the start.
var events = strings.Fields("__index __call __len __eq __lt __le __add __sub __mul __div __mod __pow __idiv __unm")

const deepestInheritance = 16

// Lazy returns an empty table whose fields come from missing, or else from its metatable, which may be nil.
func (l *Lab) Lazy(meta *rt.Table, missing func(key rt.Value) rt.Value) *rt.Table {
	t := rt.NewTable()
	l.makeLazy(t, meta, missing)
	return t
}

func (l *Lab) makeLazy(t, meta *rt.Table, missing func(key rt.Value) rt.Value) {
	wrapper := rt.NewTable()
	if meta != nil {
		for _, event := range events[1:] {
			wrapper.SetField(event, meta.Field(event))
		}
		wrapper.SetField("__metatable", meta.Value())
	}
	wrapper.SetField("__index", rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		value := missing(args[1])
		if !value.IsNil() || meta == nil {
			return []rt.Value{value}, nil
		}
		inherited := meta.Field("__index")
		if inherited.IsFunction() {
			return l.machine.Call(inherited, args...)
		} else if inherited.IsNil() {
			return nil, nil
		}
		// A class that is its own parent sends a missing key round for ever, through no Lua that the step limit could count.
		if l.inheriting == deepestInheritance {
			l.Stop()
		}
		l.inheriting++
		defer func() { l.inheriting-- }()
		value, err := l.machine.Index(inherited, args[1])
		return []rt.Value{value}, err
	}))
	t.SetMetatable(wrapper)
}

// standIn returns one of the program's tables. A run cannot change it.
func (l *Lab) standIn(ref analyze.Ref) *rt.Table {
	t := rt.NewTable()
	l.values[ref] = t.Value() // before its metatable, which may be itself
	for _, event := range events {
		if handler, known := l.Value(l.program.Field(ref, event)); known {
			t.SetField(event, handler)
		}
	}
	meta, _ := l.Value(l.metatableOf(ref))
	l.makeLazy(t, meta.Table(), func(key rt.Value) rt.Value {
		name, isName := key.Text()
		field := l.program.Field(ref, name)
		if !isName {
			field = l.item(ref, key)
		}
		value, known := l.Value(field)
		if !known && !strings.HasPrefix(name, "__") && meta.IsNil() {
			l.Stop()
		}
		return value
	})
	t.Freeze()
	return t
}

// item returns an element of a table constructor.
func (l *Lab) item(table analyze.Ref, key rt.Value) analyze.Ref {
	position, _ := key.Int()
	fields := table.Expr.(*parse.Table).Fields
	if i := position - 1; 0 <= i && i < int64(len(fields)) && fields[0].Key == nil && fields[i].Key == nil {
		return l.program.Resolve(table.File, fields[i].Value)
	}
	return analyze.Ref{}
}

func (l *Lab) metatableOf(table analyze.Ref) analyze.Ref {
	if l.metatables == nil {
		l.metatables = map[analyze.Ref]analyze.Ref{}
		for _, file := range l.program.Files {
			for _, call := range l.program.Calls(file) {
				if name, ok := call.Callee.(*parse.Name); ok && name.Name == "setmetatable" && len(call.Args) == 2 {
					l.metatables[l.program.Resolve(file, call.Args[0])] = l.program.Resolve(file, call.Args[1])
				}
			}
		}
		delete(l.metatables, analyze.Ref{})
	}
	return l.metatables[table]
}

// ClassOf returns a metatable for the objects that fn works on, judging by the
// table that it is stored in. Failing that, it is that of the engine's vectors, or nil.
func (l *Lab) ClassOf(fn *parse.Function) *rt.Table {
	if l.loading != nil {
		return l.loadedClass(func(_, member rt.Value) bool { return l.Source(member) == fn })
	}
	owner := l.ownerOf(fn)
	value, _ := l.Value(owner)
	if value.Table() == nil {
		return l.engineVectors()
	}
	if l.program.Field(owner, "__index") != (analyze.Ref{}) || owner.Decl != nil && !value.Table().Field("__index").IsNil() {
		return value.Table()
	}
	for _, write := range l.program.FieldWrites("__index") {
		if l.program.Resolve(write.File, write.Value) == owner {
			if meta, ok := l.Value(l.program.Resolve(write.File, write.Target.(*parse.Index).Object)); ok {
				return meta.Table()
			}
		}
	}
	if vectors := l.engineVectors(); vectors != nil && !fn.IsMethod {
		return vectors
	}
	meta := rt.NewTable()
	meta.SetField("__index", value)
	return meta
}

func (l *Lab) ownerOf(fn *parse.Function) analyze.Ref {
	file := l.program.FileOf(fn)
	if file == nil {
		return analyze.Ref{}
	}
	switch parent := l.program.Parent(file, fn).(type) {
	case *parse.Table:
		return analyze.Ref{File: file, Expr: parent}
	case *parse.Assign:
		if i := slices.Index(parent.Values, parse.Expr(fn)); 0 <= i && i < len(parent.Targets) {
			if target, ok := parent.Targets[i].(*parse.Index); ok {
				return l.program.Resolve(file, target.Object)
			}
		}
	}
	return analyze.Ref{}
}
