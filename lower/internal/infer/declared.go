package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// An Export is a function that a host may call.
type Export struct {
	Name   string
	Global bool            // otherwise a field of the table that the entry returns
	Node   *parse.Function // its first definition; nil for a callback that has none at the top level
	// Instance is nil if the function is only known at run time.
	Instance *Instance
	// Params has the type of each named parameter, and Kept whether the function changes or keeps it.
	Params []Type
	Kept   []bool

	definitions []parse.Stmt
	hosted      [][]*Table // the tables in each parameter
}

// declarations collects the exports of a file by syntax, in order of their first definition.
type declarations struct {
	module  *parse.Variable
	exports []*Export
	byName  map[exportKey]*Export
}

type exportKey struct {
	name   string
	global bool
}

func (s *survey) declaredExports() []*Export {
	file := s.program.Entry.File
	d := &declarations{byName: map[exportKey]*Export{}}
	if stmts := file.Main.Body.Stmts; len(stmts) > 0 {
		if last, ok := stmts[len(stmts)-1].(*parse.Return); ok && len(last.Values) > 0 {
			d.returned(s, last)
		}
	}
	parse.Walk(file.Main.Body, func(n parse.Node) bool {
		if assign, ok := n.(*parse.Assign); ok {
			d.assignment(assign)
		}
		_, isExpr := n.(parse.Expr)
		return !isExpr
	})
	for _, name := range s.program.Callbacks {
		if s.assigned[name] > 0 && d.byName[exportKey{name, true}] == nil {
			d.exports = append(d.exports, &Export{Name: name, Global: true})
		}
	}
	slices.SortStableFunc(d.exports, func(a, b *Export) int { return a.position() - b.position() })
	return d.exports
}

func (e *Export) position() int {
	if e.Node == nil {
		return never
	}
	return e.Node.Span().Start
}

func (d *declarations) returned(s *survey, stmt parse.Stmt) {
	value := stmt.(*parse.Return).Values[0]
	for range 3 {
		if target := s.metatableTarget(value); target != nil {
			value = target
		} else if name, ok := value.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 && d.module == nil {
			d.module, value, stmt = name.Var, name.Var.Init, name.Var.Statement
		}
	}
	if table, ok := value.(*parse.Table); ok {
		for _, field := range table.Fields {
			if key, ok := field.Key.(*parse.String); ok {
				d.define(exportKey{key.Value, false}, field.Value, stmt)
			}
		}
	}
}

func (d *declarations) assignment(assign *parse.Assign) {
	for i, target := range assign.Targets[:min(len(assign.Targets), len(assign.Values))] {
		if name := globalName(target); name != "" {
			d.define(exportKey{name, true}, assign.Values[i], assign)
		} else if index, ok := target.(*parse.Index); ok {
			object, isName := index.Object.(*parse.Name)
			if field, isField := index.FieldName(); isField && isName && object.Var == d.module && d.module != nil {
				d.define(exportKey{field, false}, assign.Values[i], assign)
			}
		}
	}
}

func (d *declarations) define(key exportKey, value parse.Expr, stmt parse.Stmt) {
	export := d.byName[key]
	if export == nil {
		node := functionOf(value)
		if node == nil || len(key.name) > 1 && key.name[:2] == "__" {
			return
		}
		export = &Export{Name: key.name, Global: key.global, Node: node}
		d.byName[key], d.exports = export, append(d.exports, export)
	}
	export.definitions = append(export.definitions, stmt)
}

// functionOf returns the function that e is, or that a local which is never assigned holds.
func functionOf(e parse.Expr) *parse.Function {
	switch e := e.(type) {
	case *parse.Function:
		return e
	case *parse.Name:
		if e.Var == nil || e.Var.Writes > 0 {
			return nil
		}
		if local, ok := e.Var.Statement.(*parse.LocalFunction); ok {
			return local.Func
		}
		return functionOf(e.Var.Init)
	}
	return nil
}
