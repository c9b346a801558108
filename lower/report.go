package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Function says what became of a Lua function.
type Function struct {
	File *parse.File
	Node *parse.Function
	// Copies is empty if nothing can call the function.
	Copies []*ir.Func
	// Typed is set if it has copies, and they hold no dynamic values and call no dynamic functions.
	Typed   bool
	Reasons []Reason
}

// A Reason says why a variable is dynamic, and at which line it became so.
type Reason struct {
	Name string
	File *parse.File
	Line int
	Why  string
}

type report struct{ byNode map[*parse.Function]*Function }

func (lw *lowerer) reportOn(f *infer.Function) *Function {
	if lw.byNode[f.Node] == nil {
		lw.byNode[f.Node] = &Function{File: f.Chunk.File, Node: f.Node, Typed: true}
	}
	return lw.byNode[f.Node]
}

func (lw *lowerer) noteFunction(inst *infer.Instance, fn *ir.Func) {
	report := lw.reportOn(inst.Func)
	report.Copies = append(report.Copies, fn)
	report.Typed = report.Typed && !handlesDynamic(fn)
}

// handlesDynamic reports whether a function holds a dynamic value, other than one that it boxes for the library or the game.
func handlesDynamic(fn *ir.Func) bool {
	isDynamic := func(t *ir.Type) bool { return t == ir.Value || t == ir.Values }
	found := slices.ContainsFunc(fn.Results, isDynamic) || slices.ContainsFunc(fn.Params, func(v *ir.Var) bool { return isDynamic(v.Type) })
	(&ir.Walker{Expr: func(e ir.Expr) {
		switch e := e.(type) {
		case *ir.Var:
			found = found || isDynamic(e.Type) && !e.Prepared && !e.Temporary
		case *ir.Select:
			found = found || e.Field != nil && isDynamic(e.Field.Type)
		case *ir.Cache:
			found = true
		}
	}}).Block(fn.Body)
	return found
}

func (b *builder) usesDynamic() { b.reportOn(b.inst.Func).Typed = false }

// mostReasons keeps the report on a long function short, and quick to make.
const mostReasons = 50

func (b *builder) noteDynamic(name *parse.Name, r rep) {
	if r.form != dynamic {
		return
	}
	report := b.reportOn(b.inst.Func)
	report.Typed = false
	if len(report.Reasons) == mostReasons || slices.ContainsFunc(report.Reasons, func(r Reason) bool { return r.Name == name.Name }) {
		return
	}
	origin := r.t.Origin()
	if b.Untyped != nil {
		origin = b.Untyped
	} else if origin == nil {
		origin = &infer.Origin{Chunk: b.chunk, Node: name, Why: "holds values of several types"}
	}
	report.Reasons = append(report.Reasons, Reason{name.Name, origin.Chunk.File, origin.Chunk.File.Line(origin.Node), origin.Why})
}

// functions reports on every function of the program's own files, in source order. A file's chunk is not one.
func (lw *lowerer) functions() (functions []*Function) {
	for _, chunk := range lw.usedChunks() {
		file := chunk.File
		if slices.Contains(lw.Prelude, chunk) || chunk != lw.Entry && len(chunk.Modules) == 0 {
			continue
		}
		for _, node := range file.Functions[1:] {
			report := lw.byNode[node]
			if report == nil {
				report = &Function{File: file, Node: node}
			}
			functions = append(functions, report)
		}
	}
	return functions
}

// usedChunks lists the chunks that may run, the entry last. A computed name brings in others that turn out not to.
func (lw *lowerer) usedChunks() []*infer.Chunk {
	return append(slices.DeleteFunc(slices.Clone(lw.Modules), func(chunk *infer.Chunk) bool {
		if lw.Image != nil {
			if _, hasRun := lw.Image.Modules[chunk.File]; hasRun {
				return false
			}
		}
		return lw.Main[chunk] == nil
	}), lw.Entry)
}

// warnings leaves out those about code that cannot run.
func (lw *lowerer) warnings() []Warning {
	return slices.DeleteFunc(lw.source.warnings, func(w Warning) bool { return lw.IsDead(w.File, w.Span) })
}

// needs lists the functions of the host that the runtime does not have itself.
func (lw *lowerer) needs() []string {
	if !lw.Library || len(lw.Callbacks) > 0 {
		return nil
	}
	return slices.Sorted(slices.Values(lw.HostCalls))
}
