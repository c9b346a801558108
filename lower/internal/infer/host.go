package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// The host is a caller like any other. Each function of the generated API is a
// stub, a line of Lua such as "return self:len()" that is analysed with the rest
// of the program, so that overrides, metamethods and reassigned functions need no
// second description. The stub's arguments are all that the Go signature permits.
//
// Whether a table can cross as a copy shows only once all calls have been seen.
// The analysis assumes that it can, notes in a plan where that was wrong, and starts again.

// An Export is a function that a host may call.
type Export struct {
	// Name has the words of its Go name.
	Name string
	// Path leads to the function from the module's result, from the globals, or from the Receiver.
	Path     []string
	Global   bool
	Receiver *Shape
	Colon    bool // the function is also given the table that holds it
	Calls    bool // the path leads to a table that is called

	Chunk *Chunk
	Node  *parse.Function // nil if there is no one definition

	// Stub makes the call. If HasHolder is set, its first parameter is the module or
	// the closure, and the others are Params. Instance is nil if the function is only known at run time.
	Stub      *parse.Function
	HasHolder bool
	Instance  *Instance
	Params    []Param
	// Closures has the call of each result that is a function.
	Closures map[int]*Export

	key       string // the same in every analysis
	code      string // of the stub, if it is no plain call
	holder    Type
	maker     []*Table // the table in which it is found
	rest      Type
	form      string // what tells it from the function's fullest form
	siblings  *[]*Export
	droppable bool // it is better left out than allowed to make its class dynamic
	depth     int  // of closures that return closures
}

// A Param is a parameter of an exported function.
type Param struct {
	Name string
	Type Type

	offer *offer
	guess string // its key with that of its class, if others fit too
}

// A Skip is a function that could not be exported.
type Skip struct {
	Name  string
	Chunk *Chunk
	Node  *parse.Function
	Why   string
}

// hosting is what a host has to do with a table.
type hosting struct {
	hosted  bool // the host makes it
	exposed bool // the host holds a pointer to it
	written bool // the script changes it
	inImage bool
	isWhole bool // a fixed list of the host's that has the length of those which the script makes
	home    *Shape
	made    *Chunk // of a table in the image
	// restoredOnce is set once the first table of the image that it stands for has been seen.
	restoredOnce bool
	// place tells it from other tables in every analysis, if it is made once.
	place string
}

// A plan is what earlier analyses have learnt about the API. Shapes, parameters and exports are known by their keys.
type plan struct {
	shared  map[string]bool // it crosses as a pointer
	split   map[string]bool // each parameter of this shape is decided apart
	dynamic map[string]bool // its tables cross as dynamic values
	dropped map[string]string
	// misfits has each parameter with a class that it was taken for, and with which its function always fails.
	misfits map[string]bool
	// later has the sort of each table that was taken for a plain list when it first crossed, and turned out not to be one.
	later map[string]ShapeKind
	// unlent has the classes that become dynamic if dynamic code sees them, as all do with lendsNothing.
	unlent       map[string]bool
	lendsNothing bool
	revised      bool // since the analysis began
}

func newPlan() *plan {
	return &plan{
		shared: map[string]bool{}, split: map[string]bool{}, dynamic: map[string]bool{}, unlent: map[string]bool{},
		misfits: map[string]bool{}, dropped: map[string]string{}, later: map[string]ShapeKind{},
	}
}

func (p *plan) add(set map[string]bool, key string) {
	p.revised, set[key] = p.revised || !set[key], true
}

func (p *plan) drop(export *Export, why string) {
	p.dropped[export.key], p.revised = why, true
}

// A host is the part of an analysis that plays the Go program.
type host struct {
	*plan
	usage   *usage.Analysis
	module  Type
	pending []*candidate
	exports []*Export // in the API
	calls   []*Export // those, and the calls of closures
	funcs   []*Function
	skipped []Skip

	shapes    map[string]*Shape
	shapeList []*Shape
	twins     []*offer
	classes   []*Table        // that the API leads to
	indexes   map[*Table]bool // see isIndexOfObjects
	open      []*Table        // the exposed ones
	handed    []Type          // in this round
	visited   map[*Table]bool

	loans []*Table
	// dynamicStores and checkedStores have what is stored under each name in dynamic tables.
	dynamicStores, checkedStores map[string]Type
	// isComplete is set once every function has been called, which shows what the lists and maps in objects hold.
	isComplete bool
}

// playHost finds what can be exported, and calls it.
func (a *analysis) playHost() {
	h := &a.host
	if h.module = a.publish(a.chunks[a.Entry].Shared.Results.At(0)); a.Boxed {
		return
	}
	h.usage = usage.New(usage.Program{Files: a.ownFiles(), Resolve: a.resolver(), Facts: a.Facts})
	if a.findCandidates(); len(a.Callbacks) == 0 {
		a.sampleClasses()
	}
	for a.exportNext() {
		for a.drain(); a.exchange(); {
			a.drain()
		}
	}
}

// exchange gives the host what the calls return, and the calls what the host then holds. It reports whether there is more to analyse.
func (a *analysis) exchange() bool {
	h := &a.host
	h.handed, h.visited = nil, map[*Table]bool{}
	for i := 0; i < len(h.calls); i++ {
		a.takeResults(h.calls[i])
	}
	for _, fn := range h.funcs {
		a.takeArguments(fn)
	}
	for i := 0; i < len(h.open); i++ {
		a.exposeParts(h.open[i])
	}
	h.module = a.publish(a.root().Results.At(0))
	for _, export := range h.calls {
		if export.HasHolder && export.depth == 0 {
			export.holder = h.module
		}
		a.callExport(export)
	}
	return len(a.queue) > 0
}

// callExport passes a stub all that the host may hold by now.
func (a *analysis) callExport(export *Export) {
	var args []Type
	if export.HasHolder {
		args = append(args, export.holder)
	}
	for i := range export.Params {
		param := &export.Params[i]
		param.Type = a.offered(param.offer)
		args = append(args, param.Type)
	}
	a.pass(export.Instance, Tuple{Types: args, Min: len(args), Rest: export.rest}, afterLoad)
}

// serveHost ends a round of the analysis. It makes dynamic whatever a host cannot be given in typed form.
func (a *analysis) serveHost() {
	if a.Boxed {
		a.boxResults(a.chunks[a.Entry].Shared)
	}
	if !a.Library {
		return
	}
	a.exportRemaining()
	a.host.isComplete = true
	if !a.Boxed && len(a.queue) == 0 && !a.exchange() && !a.exportNext() {
		a.reviewForms()
		a.reviewCopies()
		a.reviewLoans()
	}
}

// reviewForms drops the forms of a function that always fail, unless all do.
func (a *analysis) reviewForms() {
	h := &a.host
	works := func(e *Export) bool { return !e.Instance.Results.Never }
	for _, export := range h.calls {
		switch {
		case works(export) || h.guessAgain(export):
		case export.siblings != nil && slices.ContainsFunc(*export.siblings, works):
			h.drop(export, "")
		case export.Receiver == nil && export.takesTables():
			h.add(h.dynamic, export.key)
		}
	}
}

// guessAgain rules out the classes that were chosen for an export's parameters, where another fits too. It reports whether there were any.
func (h *host) guessAgain(export *Export) (ruledOut bool) {
	for _, param := range export.Params {
		if param.guess != "" {
			h.add(h.misfits, param.guess)
			ruledOut = true
		}
	}
	return ruledOut
}

func (e *Export) takesTables() bool {
	return slices.ContainsFunc(e.Params, func(p Param) bool { return len(p.Type.Tables()) > 0 || p.offer.shape != nil })
}

// noteHarm handles a table's losing its fields, to dynamic code or to a computed key.
func (a *analysis) noteHarm(t *Table) {
	h := &a.host
	isStruct := t.home != nil && t.home.Kind != MapShape && (t.escaped || t.home.Kind != ListShape)
	if !isStruct && !t.hosted && !h.isPublic(t) || h.revised {
		return
	}
	var culprit *Export
	if a.current != nil {
		culprit = a.current.inst.Export
	} else if a.blamed != nil {
		culprit = a.blamed.Export
	}
	matters := t.home == nil && !t.hosted || t.home != nil && t.home.Kind == ObjectShape
	switch {
	case culprit != nil && a.current == nil && h.guessAgain(culprit):
	case culprit != nil && (culprit.form != "" || culprit.droppable && matters):
		h.drop(culprit, "it would make the whole class dynamic")
	case culprit != nil && t.hosted && culprit.Receiver == nil && culprit.takesTables() && !h.dynamic[culprit.key]:
		h.add(h.dynamic, culprit.key)
	case t.home != nil:
		h.add(h.dynamic, t.home.find().key)
	}
}

// isPublic reports whether a table is a class or a namespace of the API.
func (h *host) isPublic(t *Table) bool {
	return slices.Contains(h.classes, t) || slices.ContainsFunc(h.shapeList, func(s *Shape) bool { return s.class == t && s.isUsed() })
}

// hostMayConfuse reports whether a table that the host passes as a copy is compared with one that it might have meant.
func hostMayConfuse(left, right Type) bool {
	isCopy := func(t *Table) bool { return t.hosted && !t.exposed }
	isData := func(t *Table) bool { return !t.Once || !t.isClass }
	confuses := func(a, b Type) bool {
		return slices.ContainsFunc(a.Tables(), isCopy) && slices.ContainsFunc(b.Tables(), isData)
	}
	return confuses(left, right) || confuses(right, left)
}

// reviewCopies finds the tables that have crossed as copies, and that are changed, kept or compared.
func (a *analysis) reviewCopies() {
	h, kept, changed := &a.host, a.keptTables(), lateChanges(a.live())
	for _, o := range h.twins {
		twin, shape := o.twin, o.shape.find()
		switch {
		case twin.escaped || shape.Shared:
		case shape.Kind == ListShape:
			if twin.compared || twin.resized {
				a.share(shape)
			}
		case !twin.compared && !twin.written && !kept[twin]:
		case shape.Kind == ObjectShape || shape.produced && len(a.Callbacks) == 0:
			a.share(shape)
		case o.key == "":
			h.add(h.split, shape.key)
		default:
			h.add(h.shared, o.key)
		}
	}
	for _, t := range h.handed {
		isSeenElsewhere := func(table *Table) bool { return table.compared || kept[table] && !t.unique }
		changesLater := func(table *Table) bool { return table.exposed || kept[table] && changed[table] && !t.unique }
		switch shape := a.shapeOf(t); {
		case shape.Kind == ListShape || shape.Kind == MapShape:
			if slices.ContainsFunc(t.Tables(), changesLater) {
				a.holdCollections(t)
			}
		case slices.ContainsFunc(t.Tables(), isSeenElsewhere):
			a.hold(t)
		}
	}
}

// holdCollections makes pointers of the lists or maps in t, and of no others that have the same items.
func (a *analysis) holdCollections(t Type) {
	for _, table := range t.Tables() {
		if shape := table.home.find(); !shape.Shared && !table.hosted {
			a.host.later[table.site()] = shape.Kind
			a.host.add(a.host.shared, "later "+table.site())
		}
	}
}

// keptTables returns the tables that may outlast a call.
func (a *analysis) keptTables() map[*Table]bool {
	kept, closures := map[*Table]bool{}, map[*Function]bool{}
	var keep func(t Type)
	keep = func(t Type) {
		for _, table := range t.Tables() {
			if !kept[table] {
				kept[table] = true
				for _, cell := range table.cells() {
					keep(cell.written)
				}
			}
		}
		for _, fn := range t.Functions() {
			if !closures[fn] && fn.Parent != nil {
				closures[fn] = true
				for _, v := range fn.Node.Upvalues {
					if cell := fn.Parent.Owner(v).cells[v]; cell != nil {
						keep(cell.written)
					}
				}
			}
		}
	}
	keep(a.host.module)
	for _, cell := range a.globalList {
		keep(cell.written)
	}
	for _, table := range a.host.open {
		keep(table.self)
	}
	for _, fn := range a.functions {
		if fn.Once || fn.escaped {
			keep(Type{refs: &refs{functions: []*Function{fn}}})
		}
	}
	for _, export := range a.host.calls {
		keep(export.holder)
	}
	return kept
}

// united lists the sets of tables that the host sees as one Go type.
func (h *host) united() (sets []Type) {
	for _, shape := range h.shapeList {
		if shape.merged == nil && shape.Parent == nil {
			sets = append(sets, shape.family())
		}
	}
	return append(sets, h.module)
}
