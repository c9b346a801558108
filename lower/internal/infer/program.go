package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Chunk is one file of a program.
type Chunk struct {
	File    *parse.File
	Name    string   // as error messages spell it
	Modules []string // the names under which require finds it
}

// A Program is what [Analyse] is asked about.
type Program struct {
	Dialect core.Dialect
	Prelude []*Chunk // an engine's maths, which runs before the entry
	Entry   *Chunk
	Modules []*Chunk
	// ModuleName is what the entry gets as "...", if it is a module. A script gets its arguments.
	ModuleName string
	// Facts has the annotations and the engine's declarations, for the sake of exported signatures.
	Facts *analyze.Program
	// Image, if set, is what the prelude and the start of the entry leave behind.
	Image *image.Image
	// TakeImage returns the program with an image, or nil. It is told which modules are there to make classes.
	TakeImage func(isFactory func(*Chunk) bool) *Program

	Dynamic bool // prove nothing
	Library bool // a host calls the entry's functions after it has run
	Boxed   bool // a host sees the globals and the entry's result as dynamic values
	// Assuming is set if the program is run only with arguments that core.Dialect.AreWhole accepts.
	Assuming bool
	// Includes has the calls like dofile "util.lua" that run a known file, and are the only ones to run it.
	Includes map[*parse.Call]*Chunk
	// Collects is set if weak tables or finalizers may show when a value is dropped.
	Collects bool
	// ComputedRequire is set if a loader other than require may ask for the modules.
	ComputedRequire bool
	// Searches is set if require may find a file at run time that was not compiled.
	Searches bool
	// Callbacks are the globals that an engine calls, wherever they are assigned.
	Callbacks []string
	// Supplied reports whether the host may define a global before the script runs.
	Supplied func(name string) bool
	// IsCallback reports whether an engine calls the function at a dotted path.
	IsCallback func(path string) bool
	// Native describes a function of the host by its dotted name, if we know it.
	Native func(name string) (Native, bool)
}

// A Native is a function of the host.
type Native struct {
	Results     Tuple
	TakesFloats bool // it treats an integer as the equal float
	CallsBack   bool // it may run the script's code
}

// Chunks lists the prelude, the entry and the modules.
func (p *Program) Chunks() []*Chunk {
	chunks := append([]*Chunk{}, p.Prelude...)
	return append(append(chunks, p.Entry), p.Modules...)
}

// An Origin is the place and the cause of a value's being dynamic.
type Origin struct {
	Chunk *Chunk
	Node  parse.Node
	Why   string
}

// A Result is what has been proved about a program.
type Result struct {
	*Program
	*Oracle
	// Untyped, if set, says why nothing was proved.
	Untyped *Origin
	// Main has the instance of each chunk that may run.
	Main    map[*Chunk]*Instance
	Exports []*Export
	Skipped []Skip
	// Pinned lists the standard names that typed code relies on, if other code could change them.
	Pinned []string
	// HostCalls lists the functions that the script calls and does not define, by dotted name.
	HostCalls []string
	Restored  *Restored
	// ReadsArguments is set if a type rests on Assuming.
	ReadsArguments bool
	// Returned is the entry's first result.
	Returned Type

	analysis *analysis
	survey   *survey
	globals  map[string]*Cell
}

// Global returns the cell of a global, or nil if it lives in the table of globals.
func (r *Result) Global(name string) *Cell { return r.globals[name] }

// Variable returns the local that n stands for: its own, or the one that
// replaces a global which is only ever used as scratch space.
func (r *Result) Variable(n *parse.Name) *parse.Variable { return r.survey.variable(n) }

// Scratch lists the locals of fn that replace globals.
func (r *Result) Scratch(fn *parse.Function) []*parse.Variable { return r.survey.scratchOf[fn] }

// IsLoose reports whether a module may be asked for at run time.
func (r *Result) IsLoose(module *Chunk) bool { return r.survey.loose[module] }

// IsDead reports whether the expression at a place in a file is never evaluated.
func (r *Result) IsDead(file *parse.File, span parse.Span) bool {
	if r.analysis == nil || span == (parse.Span{}) {
		return false
	}
	var node parse.Node
	parse.Walk(file.Main, func(n parse.Node) bool {
		if _, isExpr := n.(parse.Expr); isExpr && n.Span() == span && node == nil {
			node = n
		}
		return n.Span().Contains(span)
	})
	return node != nil && !slices.ContainsFunc(r.analysis.instances, func(inst *Instance) bool {
		return inst.Func.Chunk.File == file && (inst.Reaches(node) || inst.calls[node] != nil)
	})
}

// LoadsCode reports whether the program may ask for code at run time.
func (r *Result) LoadsCode() bool {
	return r.survey.loadsCode || r.survey.openGlobals || r.Untyped != nil
}

// CopiedClass returns the class of some tables, if it is one of which the host gets copies.
func (r *Result) CopiedClass(tables []*Table) (class *Shape) {
	for _, t := range tables {
		metas := t.held(MetaKey).Tables()
		if len(metas) != 1 || classIn(metas[0]) == nil {
			return nil
		}
		shape := r.analysis.host.shapes["class "+classIn(metas[0]).site()]
		if shape == nil || shape.Shared || shape.Kind != ObjectShape || len(shape.Tables.Tables()) == 0 || class != nil && class != shape {
			return nil
		}
		class = shape
	}
	return class
}

// AsksAboutFunctions reports whether the program may ask where a function is written.
func (r *Result) AsksAboutFunctions() bool { return r.survey.describes }

// Reflects reports whether a chunk's globals may be in a table of its own.
func (r *Result) Reflects() bool { return r.survey.reflects != nil }

// StringsAreOpen reports whether the script may change the metatable of strings.
func (r *Result) StringsAreOpen() bool { return r.survey.stringMetatable || r.Untyped != nil }

// UsesSetfenv reports whether functions need environments of their own.
func (r *Result) UsesSetfenv() bool { return r.survey.setfenv }

// untyped returns the trivial result.
func untyped(p *Program, s *survey, oracle *Oracle, why *Origin) *Result {
	s.forgetScratch()
	s.awakenAll()
	r := &Result{Program: p, Oracle: oracle, Untyped: why, Main: map[*Chunk]*Instance{}, survey: s, Returned: oracle.Any}
	for _, chunk := range p.Chunks() {
		r.Main[chunk] = untypedFunction(chunk, chunk.File.Main, nil, oracle.Any).Shared
	}
	if p.Library {
		r.Exports = s.declaredExports()
	}
	return r
}
