package infer

import (
	"maps"
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/image"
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
	onceCopies int
	pinned     []string // the standard names that typed code relies on
	hostCalls  []string
	// readsArguments is set once a type rests on Program.Assuming.
	readsArguments bool

	restored  Restored
	restoring map[*image.Table]bool

	host      host
	declared  []*Export
	blamed    *Instance // for what escapes between analyses
	factories map[*Chunk]bool
	makers    map[*parse.Variable]*Instance
	namesOf   map[*Table]string // under which the host finds a table
	copying   map[*Table]bool
	depth     int
	overloads *bool // nil until it is asked for

	changedLate map[any]bool // the cells and tables that a host's calls may write
}

// giveUp is the panic that ends an analysis with the trivial result.
type giveUp struct{ why *Origin }

// mostAttempts bounds how often the analysis starts again with a revised plan for the host.
const mostAttempts = 200

// Analyse infers the types of p.
func Analyse(p *Program) *Result {
	oracle := newOracle(p.Dialect)
	if p.Dynamic {
		return untyped(p, surveyOf(p), oracle, &Origin{p.Entry, p.Entry.File.Main, "inference is off"})
	}
	if withImage := tryImage(p, oracle); withImage != nil {
		return withImage
	}
	s := surveyOf(p)
	a, why := settle(p, oracle, s)
	if why != nil {
		return untyped(p, s, oracle, why)
	}
	return a.result()
}

// tryImage analyses the program from its image, if its load is too much for inference and the image will do.
func tryImage(p *Program, oracle *Oracle) *Result {
	s := surveyOf(p)
	if len(s.dormant) == 0 && len(p.Modules) == 0 && !slices.Contains(slices.Collect(maps.Values(s.makesClass)), true) && !p.Library {
		return nil
	}
	trial := newAnalysis(p, oracle, s, newPlan())
	trial.host.lendsNothing = true
	if s.reflects == nil && trial.run(trial.load) == nil && !trial.isTroubled() {
		return nil
	}
	imaged := p.TakeImage(s.isFactory)
	if imaged == nil {
		return nil
	}
	s = surveyOf(imaged)
	a, why := settle(imaged, oracle, s)
	// A module that has run must not be loaded again.
	if why != nil || slices.ContainsFunc(imaged.Modules, func(m *Chunk) bool { _, ran := imaged.Image.Modules[m.File]; return ran && s.loose[m] }) {
		return nil
	}
	return a.result()
}

// settle analyses a program until nothing that it assumed has turned out wrong.
func settle(p *Program, oracle *Oracle, s *survey) (*analysis, *Origin) {
	plan := newPlan()
	for attempt := 0; s.reflects == nil; attempt++ {
		if attempt == mostAttempts {
			return nil, &Origin{p.Entry, p.Entry.File.Main, "the program is too intricate for the budget of inference"}
		}
		a := newAnalysis(p, oracle, s, plan)
		s.grown, plan.revised = false, false
		switch why := a.run(a.complete); {
		case s.grown:
			plan = newPlan()
			s.conclude()
		case plan.revised:
		case why != nil:
			return nil, why
		case a.confirmScratch():
			return a, nil
		}
	}
	return nil, s.reflects
}

func newAnalysis(p *Program, oracle *Oracle, s *survey, plan *plan) *analysis {
	a := &analysis{
		Program: p, oracle: oracle, survey: s, steps: baseSteps, host: host{plan: plan},
		origins: map[int]*Origin{}, globals: map[string]*Cell{}, builtins: map[string]*Builtin{}, chunks: map[*Chunk]*Function{},
	}
	for _, chunk := range p.Chunks() {
		a.steps += stepsPerNode * chunk.File.NodeCount
	}
	return a
}

func (a *analysis) run(work func()) (why *Origin) {
	defer func() {
		if r := recover(); r != nil {
			stop, ok := r.(giveUp)
			if !ok {
				panic(r)
			}
			why = stop.why
		}
	}()
	work()
	return nil
}

func (a *analysis) complete() {
	if a.load(); a.Library && !a.survey.grown {
		a.playHost()
	}
	for a.drain(); !a.survey.grown && !a.host.revised && !a.arrange(); {
		a.drain()
	}
}

// load analyses the main chunk, and all that it runs.
func (a *analysis) load() {
	chunks := []*Chunk{a.Entry}
	if a.Image == nil {
		chunks = append(slices.Clip(a.Prelude), a.Entry)
	}
	for _, chunk := range chunks {
		args := Tuple{Rest: a.oracle.Any}
		if chunk == a.Entry && a.ModuleName != "" {
			args = Fixed(text(a.ModuleName))
		} else if chunk == a.Entry && a.Assuming {
			args.Rest = argumentType
		}
		inst := a.chunkInstance(chunk, len(args.Types), args.IsOpen())
		inst.keeps, a.roots = []bool{true}, append(a.roots, inst)
		a.pass(inst, args, a.survey.starts[chunk])
		a.drain()
	}
	for _, chunk := range a.Modules {
		if a.survey.loose[chunk] && a.chunks[chunk] == nil {
			fn := a.newFunction(chunk, chunk.File.Main, nil, false)
			fn.born, a.chunks[chunk] = a.survey.starts[a.Entry], fn
			a.escapeFunction(fn, &Origin{chunk, fn.Node, "is loaded by a computed name"})
		}
	}
	a.drain()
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
		types: make(map[int]Type, len(inst.types)), locals: map[*parse.Variable][]Type{}, calls: map[parse.Node]*Call{},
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
		Program: a.Program, Oracle: a.oracle, Main: map[*Chunk]*Instance{}, Restored: &a.restored,
		Exports: a.finishExports(), Skipped: a.host.skipped, Pinned: a.pinned, HostCalls: a.hostCalls, ReadsArguments: a.readsArguments,
		analysis: a, survey: a.survey, globals: a.globals,
	}
	for chunk, fn := range a.chunks {
		r.Main[chunk] = fn.Shared
	}
	r.Returned = r.Main[a.Entry].Results.At(0)
	return r
}
