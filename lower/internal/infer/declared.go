package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// declarations collects the exports of a file by syntax, for the functions that inference has lost sight of.
type declarations struct {
	chunk   *Chunk
	module  *parse.Variable
	exports []*Export
	byName  map[exportKey]*Export
}

type exportKey struct {
	path   string // with dots
	global bool
}

func (s *survey) declaredExports() []*Export {
	file := s.program.Entry.File
	d := &declarations{chunk: s.program.Entry, byName: map[exportKey]*Export{}}
	if stmts := file.Main.Body.Stmts; len(stmts) > 0 {
		if last, ok := stmts[len(stmts)-1].(*parse.Return); ok && len(last.Values) > 0 {
			d.returned(s, last)
		}
	}
	parse.Walk(file.Main.Body, func(n parse.Node) bool {
		if assign, ok := n.(*parse.Assign); ok {
			d.assignment(s, assign)
		}
		_, isExpr := n.(parse.Expr)
		return !isExpr
	})
	for _, name := range s.program.Callbacks {
		if s.assigned[name] > 0 && d.byName[exportKey{name, true}] == nil {
			d.exports = append(d.exports, &Export{Name: name, Path: []string{name}, Global: true})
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

func (d *declarations) returned(s *survey, stmt *parse.Return) {
	value := stmt.Values[0]
	for range 3 {
		if target := s.metatableTarget(value); target != nil {
			value = target
		} else if name, ok := value.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 && d.module == nil {
			d.module, value = name.Var, name.Var.Init
		}
	}
	d.fields("", value)
}

func (d *declarations) fields(prefix string, value parse.Expr) {
	if table, ok := value.(*parse.Table); ok {
		for _, field := range table.Fields {
			if key, ok := field.Key.(*parse.String); ok && !strings.Contains(key.Value, ".") {
				d.define(exportKey{prefix + key.Value, false}, field.Value)
			}
		}
	}
}

func (d *declarations) assignment(s *survey, assign *parse.Assign) {
	for i, target := range assign.Targets[:min(len(assign.Targets), len(assign.Values))] {
		path, root := parse.DottedName(target), target
		for index, ok := root.(*parse.Index); ok; index, ok = root.(*parse.Index) {
			root = index.Object
		}
		switch name, _ := root.(*parse.Name); {
		case path == "":
		case name.Var == nil && (root == target || s.program.IsCallback(path)):
			d.define(exportKey{path, true}, assign.Values[i])
		case name.Var != nil && name.Var == d.module && root != target:
			d.define(exportKey{path[len(name.Name)+1:], false}, assign.Values[i])
		}
	}
}

func (d *declarations) define(key exportKey, value parse.Expr) {
	node := functionOf(value)
	if !key.global {
		d.fields(key.path+".", value)
	}
	if node != nil && d.byName[key] == nil && !strings.HasPrefix(key.path, "__") && !strings.Contains(key.path, ".__") {
		path := strings.Split(key.path, ".")
		export := &Export{Name: strings.Join(path, " "), Path: path, Global: key.global, Chunk: d.chunk, Node: node}
		d.byName[key], d.exports = export, append(d.exports, export)
	}
}

// exportRemaining exports the declared functions that the host cannot be given in typed form, and makes what holds them dynamic.
func (a *analysis) exportRemaining() {
	h := &a.host
	if a.declared == nil {
		a.declared = a.survey.declaredExports()
	}
	for _, export := range a.declared {
		if slices.Contains(h.exports, export) {
			a.boxHolder(export)
			continue
		}
		isExported := func(e *Export) bool {
			return e.Node == export.Node && e.Node != nil || e.Global == export.Global && slices.Equal(e.Path, export.Path)
		}
		isSkipped := func(s Skip) bool { return s.Node == export.Node }
		if !slices.ContainsFunc(h.exports, isExported) && !slices.ContainsFunc(h.skipped, isSkipped) && a.isDynamic(export) {
			h.exports = append(h.exports, export)
			a.boxHolder(export)
		}
	}
}

// isDynamic reports whether an export is only known at run time, as against being known to be no function.
func (a *analysis) isDynamic(export *Export) bool {
	if export.Global {
		cell := a.globalCell(export.Path[0])
		return cell == nil || cell.written.Boxed() || len(export.Path) == 1 && slices.Contains(a.Callbacks, export.Path[0])
	}
	t := a.chunks[a.Entry].Shared.Results.At(0)
	for _, key := range export.Path {
		if t.Boxed() || len(t.Tables()) > 1 || t.IsTable() && t.Tables()[0].entries != nil {
			return true
		}
		t = a.lookUpQuietly(t, key)
	}
	return t.Boxed()
}

func (a *analysis) boxHolder(export *Export) {
	if !export.Global {
		a.escape(a.chunks[a.Entry].Shared.Results.At(0))
	} else if cell := a.globalCell(export.Path[0]); cell != nil {
		cell.sawInitial = cell.sawInitial || cell.definedAt == never
		a.escape(cell.Type())
	}
}

// entryGlobals lists the globals that the entry assigns outside its functions.
func (s *survey) entryGlobals() (names []string) {
	seen := map[string]bool{"": true}
	add := func(name string) {
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	parse.Walk(s.program.Entry.File.Main.Body, func(n parse.Node) bool {
		if assign, ok := n.(*parse.Assign); ok {
			for _, target := range assign.Targets {
				add(globalName(target))
			}
		}
		_, isExpr := n.(parse.Expr)
		return !isExpr
	})
	return names
}

// isFactory reports whether a module has a function that makes classes, other than a constructor like Class:new.
func (s *survey) isFactory(chunk *Chunk) bool {
	return slices.ContainsFunc(chunk.File.Functions, func(fn *parse.Function) bool {
		return s.makesClass[fn] && !(fn.IsMethod && usage.LastName(fn.Name) == "new")
	})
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
