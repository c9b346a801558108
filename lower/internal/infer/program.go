package infer

import (
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/usage"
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
	Prelude []*Chunk      // an engine's maths, which runs before the entry
	Engine  *usage.Engine // what that maths takes, for the sake of exported signatures
	Entry   *Chunk
	Modules []*Chunk

	Dynamic bool // prove nothing
	Library bool // a host calls the entry's functions after it has run
	Boxed   bool // a host sees the globals and the entry's result as dynamic values
	// ComputedRequire is set if a loader other than require may ask for the modules.
	ComputedRequire bool
	// Callbacks are the globals that an engine calls, wherever they are assigned.
	Callbacks []string
	// Supplied reports whether the host may define a global before the script runs.
	Supplied func(name string) bool
	// Natives has the host's functions that we know, by dotted name.
	Natives map[string]Native
}

// A Native is a function of the host that calls no Lua.
type Native struct {
	Results     Tuple
	TakesFloats bool // it treats an integer as the equal float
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
	// StaticRequire is set when every require is resolved at compile time.
	StaticRequire bool
	// Main has the instance of each chunk that may run.
	Main    map[*Chunk]*Instance
	Exports []*Export
	// Returned is the entry's first result.
	Returned Type

	survey  *survey
	globals map[string]*Cell
}

// Global returns the cell of a global, or nil if it lives in the table of globals.
func (r *Result) Global(name string) *Cell { return r.globals[name] }

// Variable returns the local that n stands for: its own, or the one that
// replaces a global which is only ever used as scratch space.
func (r *Result) Variable(n *parse.Name) *parse.Variable { return r.survey.variable(n) }

// Scratch lists the locals of fn that replace globals.
func (r *Result) Scratch(fn *parse.Function) []*parse.Variable { return r.survey.scratchOf[fn] }

// Initialises reports whether an assignment to a field, or a call of
// setmetatable, completes a table that nothing has seen yet.
func (r *Result) Initialises(n parse.Node) bool { return r.survey.initialises[n] }

// Reflects reports whether a chunk's globals may be in a table of its own.
func (r *Result) Reflects() bool { return r.survey.reflects != nil }

// StringsAreOpen reports whether the script may change the metatable of strings.
func (r *Result) StringsAreOpen() bool { return r.survey.stringMetatable || r.Untyped != nil }

// UsesSetfenv reports whether functions need environments of their own.
func (r *Result) UsesSetfenv() bool { return r.survey.setfenv }

// untyped returns the trivial result.
func untyped(p *Program, s *survey, oracle *Oracle, why *Origin) *Result {
	s.forgetScratch()
	r := &Result{Program: p, Oracle: oracle, Untyped: why, Main: map[*Chunk]*Instance{}, survey: s, Returned: oracle.Any}
	for _, chunk := range p.Chunks() {
		r.Main[chunk] = untypedFunction(chunk, chunk.File.Main, nil, oracle.Any).Shared
	}
	if p.Library {
		r.Exports = s.declaredExports()
	}
	return r
}
