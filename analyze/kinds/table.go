package kinds

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A filling says how a table may get items that are not written out.
type filling uint8

const (
	byNothing filling = iota
	byAppending
	byAnything
)

// IsClosed reports whether a value is a table of the script's with no metatable,
// which gets no named field but those that are written out.
func (f *Facts) IsClosed(v Value) bool { return v.Own && f.fillingOf(v) < byAnything }

// IsOnlyAppendedTo reports whether a closed table holds list items, from its constructor or from appending.
func (f *Facts) IsOnlyAppendedTo(v Value) bool {
	return f.IsClosed(v) && (f.fillingOf(v) == byAppending || len(v.Origin.Expr.(*parse.Table).Fields) > 0)
}

func (f *Facts) fillingOf(v Value) filling {
	if f.fillings == nil {
		f.fillings = map[parse.Expr]filling{}
		for _, file := range f.program.Files {
			f.findFillings(file)
		}
	}
	return f.fillings[v.Origin.Expr]
}

// findFillings marks the tables that are handed to a function, put where they
// cannot be followed, or assigned to by a computed key.
func (f *Facts) findFillings(file *parse.File) {
	program := f.program
	var mark func(e parse.Expr, how filling)
	mark = func(e parse.Expr, how filling) {
		switch e := parse.Unparen(e).(type) {
		case *parse.Binary:
			if e.Op == parse.And || e.Op == parse.Or {
				mark(e.Left, how)
				mark(e.Right, how)
			}
		case *parse.Name, *parse.Index, *parse.Table, *parse.Call:
			v := f.Value(file, e)
			for _, table := range [...]parse.Expr{v.Origin.Expr, v.Prototype.Expr, program.Resolve(file, e).Expr} {
				if _, isTable := table.(*parse.Table); isTable {
					f.fillings[table] = max(f.fillings[table], how)
				}
			}
		}
	}
	for _, call := range program.Calls(file) {
		path := program.Callee(file, call).Path
		for i, arg := range call.Args {
			if path == "table.insert" && i == 0 {
				mark(arg, byAppending)
			} else if !onlyReads(path) {
				mark(arg, byAnything)
			}
		}
	}
	for _, lookup := range program.Nodes(file).Lookups {
		if program.UseOf(file, lookup) != analyze.Assigned {
			continue
		}
		if isNextPlace(lookup) {
			mark(lookup.Object, byAppending)
		} else {
			mark(lookup.Object, byAnything)
			if inner, isNested := lookup.Object.(*parse.Index); isNested && !inner.Dot {
				mark(inner.Object, byAnything)
			}
		}
	}
	for _, table := range program.Nodes(file).Tables {
		for _, field := range table.Fields {
			if name, ok := field.Value.(*parse.Name); ok {
				mark(name, byAnything)
			}
		}
	}
}

// isNextPlace recognises list[#list + 1].
func isNextPlace(lookup *parse.Index) bool {
	sum, ok := lookup.Key.(*parse.Binary)
	if !ok || sum.Op != parse.Add {
		return false
	}
	length, ok := sum.Left.(*parse.Unary)
	return ok && length.Op == parse.Len && analyze.Same(length.Operand, lookup.Object)
}

func onlyReads(path string) bool {
	switch path {
	case "pairs", "ipairs", "next", "type", "tostring", "print", "unpack", "table.unpack", "table.concat", "table.remove", "table.sort":
		return true
	}
	return isMaths(path)
}
