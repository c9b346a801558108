package infer

import (
	"github.com/gimbal-lua/gimbal/parse"
)

// The budget, in steps of about one expression each.
const (
	baseSteps    = 2_000_000
	stepsPerNode = 150
	// mostNesting bounds how many instances are being analysed at once.
	mostNesting = 400
)

type analysis struct {
	*Program
	oracle *Oracle
	survey *survey

	ids       int
	steps     int
	queue     []*Instance
	nesting   int
	current   *walker
	tables    []*Table
	functions []*Function
	instances []*Instance
	origins   map[int]*Origin // why a table or a function escaped

	globals    map[string]*Cell
	globalList []*Cell
	builtins   map[string]*Builtin
	chunks     map[*Chunk]*Function
	roots      []*Instance
	exports    []*Export
	onceCopies int
	allFramed  bool
}

// giveUp is the panic that ends an analysis with the trivial result.
type giveUp struct{ why *Origin }

// Analyse infers the types of p.
func Analyse(p *Program) *Result {
	oracle, s := newOracle(p.Dialect), surveyOf(p)
	why := s.reflects
	if p.Dynamic {
		why = &Origin{p.Entry, p.Entry.File.Main, "inference is off"}
	}
	for why == nil {
		a := newAnalysis(p, oracle, s)
		if why = a.run(); why == nil && a.confirmScratch() {
			return a.result()
		}
	}
	return untyped(p, s, oracle, why)
}

func newAnalysis(p *Program, oracle *Oracle, s *survey) *analysis {
	a := &analysis{
		Program: p, oracle: oracle, survey: s, steps: baseSteps, allFramed: s.deepErrors,
		origins: map[int]*Origin{}, globals: map[string]*Cell{}, builtins: map[string]*Builtin{}, chunks: map[*Chunk]*Function{},
	}
	for _, chunk := range p.Chunks() {
		a.steps += stepsPerNode * chunk.File.NodeCount
	}
	return a
}

func (a *analysis) run() (why *Origin) {
	defer func() {
		if r := recover(); r != nil {
			stop, ok := r.(giveUp)
			if !ok {
				panic(r)
			}
			why = stop.why
		}
	}()
	a.start()
	a.drain()
	if a.Library {
		a.callExports()
	}
	for a.drain(); !a.arrange(); {
		a.drain()
	}
	return nil
}

func (a *analysis) start() {
	for _, chunk := range append(a.Prelude[:len(a.Prelude):len(a.Prelude)], a.Entry) {
		inst := a.chunkInstance(chunk, 0, true)
		a.roots = append(a.roots, inst)
		a.advance(inst, a.survey.starts[chunk])
		a.drain()
	}
	if a.survey.staticRequire {
		return
	}
	for _, chunk := range a.Modules {
		fn := a.newFunction(chunk, chunk.File.Main, nil, false)
		fn.born, a.chunks[chunk] = a.survey.starts[a.Entry], fn
		a.escapeFunction(fn, &Origin{chunk, fn.Node, "is loaded by a computed name"})
	}
}

// chunkInstance returns the instance of a chunk that runs once.
func (a *analysis) chunkInstance(chunk *Chunk, params int, rest bool) *Instance {
	fn := a.chunks[chunk]
	if fn == nil {
		fn = a.newFunction(chunk, chunk.File.Main, nil, true)
		fn.Shared, a.chunks[chunk] = a.newInstance(fn, params, rest), fn
		fn.Shared.Once = true
	}
	return fn.Shared
}

func (a *analysis) drain() {
	for len(a.queue) > 0 {
		inst := a.queue[0]
		a.queue = a.queue[1:]
		if inst.queued {
			a.analyse(inst)
		}
	}
}

func (a *analysis) enqueue(inst *Instance) {
	if !inst.queued {
		inst.queued = true
		a.queue = append(a.queue, inst)
	}
}

func (a *analysis) nextID() int {
	a.ids++
	return a.ids
}

func (a *analysis) spend(steps int) {
	if a.steps -= steps; a.steps < 0 {
		panic(giveUp{&Origin{a.Entry, a.Entry.File.Main, "the program is too intricate for the budget of inference"}})
	}
}

// origin describes a cause at the statement being analysed.
func (a *analysis) origin(why string) *Origin {
	if a.current == nil {
		return nil
	}
	return &Origin{a.current.inst.Func.Chunk, a.current.at, why}
}

// dynamic returns the type of any value at all.
func (a *analysis) dynamic(why string, operands ...Type) Type {
	t := a.oracle.Any
	for _, operand := range operands {
		if operand.origin != nil {
			t.origin = operand.origin
			return t
		}
	}
	t.origin = a.origin(why)
	return t
}

func (a *analysis) analyse(inst *Instance) {
	inst.queued, inst.active, inst.Loops = false, true, false
	inst.findings = findings{
		types: make(map[int]Type, len(inst.types)), locals: map[*parse.Variable]Type{}, calls: map[parse.Node]*Call{},
		lookups: map[parse.Node][]Step{}, loops: map[*parse.GenericFor]Iteration{},
	}
	outer := a.current
	a.current = newWalker(a, inst)
	a.nesting++
	a.current.body()
	a.nesting--
	a.current, inst.active = outer, false
}

func (a *analysis) result() *Result {
	r := &Result{
		Program: a.Program, Oracle: a.oracle, StaticRequire: a.survey.staticRequire, Main: map[*Chunk]*Instance{},
		Exports: a.exports, survey: a.survey, globals: a.globals,
	}
	for chunk, fn := range a.chunks {
		r.Main[chunk] = fn.Shared
	}
	r.Returned = r.Main[a.Entry].Results.At(0)
	return r
}
