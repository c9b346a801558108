package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// callExports analyses a call of each export, on the arguments that its own code suggests.
func (a *analysis) callExports() {
	a.exports = a.survey.declaredExports()
	fields := map[string]*parse.Function{}
	for _, export := range a.exports {
		if !export.Global {
			fields[export.Name] = export.Node
		}
	}
	shapes := usage.New(func(e parse.Expr) usage.Callee { return a.survey.resolve(e, fields, 0) }, a.Engine)
	for _, export := range a.exports {
		if a.staticExport(export) == nil {
			continue
		}
		for _, shape := range shapes.Params(export.Node) {
			before := len(a.tables)
			export.Params, export.Kept = append(export.Params, a.hostType(shape)), append(export.Kept, shape.Changed)
			export.hosted = append(export.hosted, slices.Clone(a.tables[before:]))
		}
		a.callExport(export)
	}
}

// resolve guesses what a callee is, for the sake of signatures only.
func (s *survey) resolve(e parse.Expr, fields map[string]*parse.Function, depth int) usage.Callee {
	const mostAliases = 8
	if fn := functionOf(e); fn != nil || depth > mostAliases {
		return usage.Callee{Func: fn}
	}
	switch e := e.(type) {
	case *parse.Binary:
		return s.resolve(e.Right, fields, depth+1)
	case *parse.Index:
		field, _ := e.FieldName()
		if library := s.resolve(e.Object, fields, depth+1).Builtin; library != "" {
			return usage.Callee{Builtin: library + "." + field}
		}
		return usage.Callee{Func: fields[field]}
	case *parse.Name:
		if e.Var != nil {
			return s.resolve(e.Var.Init, fields, depth+1)
		}
		if s.assigned[e.Name] == 0 {
			return usage.Callee{Builtin: e.Name}
		}
		return s.resolve(s.values[e.Name], fields, depth+1)
	}
	return usage.Callee{}
}

// staticExport returns the function that an export always is once the entry has run.
func (a *analysis) staticExport(export *Export) *Function {
	entry := a.chunks[a.Entry].Shared
	fn := entry.closures[export.Node]
	if fn == nil || !fn.Once || len(export.definitions) != 1 {
		return nil
	}
	if moment := a.survey.moments[export.definitions[0]]; moment == nil || !moment.definite {
		return nil
	}
	if export.Global && (a.survey.assigned[export.Name] > 1 || a.survey.openGlobals || a.survey.resident[export.Name]) {
		return nil
	}
	for _, module := range entry.Results.At(0).Tables() {
		if cell := module.fields[Key{Name: export.Name}]; !export.Global && cell != nil && !fn.self.Covers(cell.written) {
			return nil
		}
	}
	return fn
}

func (a *analysis) hostType(shape *usage.Shape) Type {
	switch shape.Kind {
	case usage.Number:
		return Of(Float)
	case usage.String:
		return Of(String)
	case usage.Bool:
		return Of(Bool)
	case usage.Any:
		return a.oracle.Any
	}
	class := a.globals[shape.Metatable]
	if shape.Metatable != "" && (class == nil || a.survey.assigned[shape.Metatable] != 1 || len(class.written.Tables()) != 1) {
		return a.oracle.Any
	}
	t := a.newTable(nil, nil, false)
	t.changed = shape.Changed
	if shape.Metatable != "" {
		t.field(MetaKey).definedAt = always
		a.store(t.field(MetaKey), class.written)
	}
	if shape.Kind == usage.List {
		a.makeList(t)
		t.hasNumbers = true
		a.store(t.items, a.hostType(shape.Item).Without(Nil))
		a.store(t.itemKeys, Of(a.oracle.whole))
	}
	for _, field := range shape.Fields {
		cell := t.field(Key{Name: field.Name})
		cell.definedAt, t.hasNames = always, true
		a.store(cell, a.hostType(field.Shape))
	}
	return t.self
}

// callExport gives the export an instance of its own, so that no caller affects its signature.
func (a *analysis) callExport(export *Export) {
	fn := a.staticExport(export)
	args := Fixed(export.Params...)
	if fn.Node.IsVararg {
		args.Rest = a.oracle.Any
	}
	export.Instance = a.newInstance(fn, len(export.Params), fn.Node.IsVararg)
	export.Instance.forHost = true
	a.pass(export.Instance, args, afterLoad)
}

// boxExports makes dynamic whatever a host cannot be given in typed form.
func (a *analysis) boxExports() {
	entry := a.chunks[a.Entry].Shared
	if a.Boxed {
		a.boxResults(entry)
	}
	for _, export := range a.exports {
		switch {
		case a.staticExport(export) != nil && export.Instance != nil:
			a.boxSignature(export)
		case !export.Global:
			export.Instance = nil
			a.escape(entry.Results.At(0))
		case a.globals[export.Name] != nil:
			export.Instance = nil
			cell := a.globals[export.Name]
			cell.sawInitial = cell.sawInitial || cell.definedAt == never
			a.escape(cell.Type())
		}
	}
}

func (a *analysis) boxSignature(export *Export) {
	stale := false
	for i, tables := range export.hosted {
		if slices.ContainsFunc(tables, (*Table).gone) {
			export.Params[i], export.hosted[i], stale = a.oracle.Any, nil, true
		}
	}
	if stale {
		a.callExport(export)
	}
	for _, result := range export.Instance.Results.Types {
		if !result.IsTable() {
			a.escape(result)
		}
	}
}
