package flow

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostValues bounds the memory of one graph. Statements after that many values are not run.
const mostValues = 600_000

// A Graph holds the values of one program.
type Graph struct {
	Values []*Value // each after its Args
	Calls  []*Call
	Frames []*Frame
}

// Of returns the graph of a program.
func Of(program *analyze.Program) *Graph { return analyze.Memo(program, build) }

type builder struct {
	program *analyze.Program
	graph   *Graph

	surveys          map[*parse.File]*survey
	innerFieldWrites map[string]int // how many stand inside functions, by key

	// The state of the current path.
	frame *Frame
	guard *Guard
	body  *region
	loops []*loop
	ended bool // by a return, a break or an error
	trail []undo
	dirty []*cell

	spareChanges []change

	root, time, marks int32
	credit            int
	runs              map[*parse.Function]int
	isCovered         map[*parse.Function]bool // it needs no run as a root
	globals           []*cell                  // by their Index
	modules           map[*parse.File]list
	hostModules       map[string]*Value
	functions         []*Value
	placeholders      []*cell
	sharedSelf        map[*parse.File]*Value
	classDecls        map[*profile.Class]*profile.Value
	knownByName       map[string]*profile.Value // the engine's fields that were assumed of tables of unknown class
	loopTargets       map[*parse.Block]*targets
	globalWrites      map[*parse.Function][]*cell
	texts             map[string]*Value
	null              *Value
	bools             [2]*Value
	watch             *watch

	memory
}

func build(program *analyze.Program) *Graph {
	if len(program.Files) == 1 && onlyReturnsData(program.Entry) {
		return &Graph{} // nothing is computed, and nothing reads it
	}
	return newBuilder(program).build()
}

func newBuilder(program *analyze.Program) *builder {
	b := &builder{
		program: program, graph: &Graph{}, memory: memoryFor(program), credit: initialCredit, innerFieldWrites: map[string]int{},
		surveys: map[*parse.File]*survey{}, runs: map[*parse.Function]int{}, isCovered: map[*parse.Function]bool{},
		modules: map[*parse.File]list{}, hostModules: map[string]*Value{},
		sharedSelf: map[*parse.File]*Value{}, classDecls: map[*profile.Class]*profile.Value{},
		knownByName: map[string]*profile.Value{},
		texts:       map[string]*Value{}, loopTargets: map[*parse.Block]*targets{}, globalWrites: map[*parse.Function][]*cell{},
	}
	for _, file := range program.Files {
		b.surveys[file] = b.surveyFile(file)
	}
	valueLists.Lend(program.OnRelease, &b.graph.Values)
	callLists.Lend(program.OnRelease, &b.graph.Calls)
	trails.Lend(program.OnRelease, &b.trail)
	cellLists.Lend(program.OnRelease, &b.dirty)
	cellLists.Lend(program.OnRelease, &b.placeholders)
	return b
}

func (b *builder) build() *Graph {
	b.load(b.program.Entry, nil)
	for _, file := range b.program.Files {
		b.load(file, nil)
	}
	b.keep()
	b.runRoots()
	b.link()
	b.disown()
	return b.graph
}

// runRoots runs the functions that nothing has called. Those that no call names
// go first, so that a helper is first met with its real arguments. A library's
// spare functions are run in one of the programs that require it, and not in all.
func (b *builder) runRoots() {
	if !slices.ContainsFunc(b.functions, func(f *Value) bool { return !b.isCovered[f.Func()] }) {
		return
	}
	called := b.calledNames()
	callbacks := b.callbacks()
	for done := 0; done < len(b.functions); {
		batch := b.functions[done:]
		done = len(b.functions)
		for _, f := range batch {
			if c := f.object.closure; c.passedTo != nil || callbacks[f.Func()] != nil || !called[c.key] && b.program.IsHomeOf(f.File()) {
				b.runRoot(f, callbacks[f.Func()])
			}
		}
		for _, f := range slices.Backward(batch) {
			if b.program.IsHomeOf(f.File()) {
				b.runRoot(f, nil)
			}
		}
	}
}

func (b *builder) calledNames() map[string]bool {
	names := map[string]bool{}
	for _, file := range b.program.Files {
		for _, call := range b.program.Calls(file) {
			if call.Method != nil {
				names[call.Method.Value] = true
			} else if name, ok := call.Callee.(*parse.Name); ok {
				names[name.Name] = true
			} else if index, ok := call.Callee.(*parse.Index); ok {
				names[literalKey(index.Key)] = true
			}
		}
	}
	delete(names, "")
	return names
}

func (b *builder) runRoot(f *Value, signature *profile.Signature) {
	if b.isCovered[f.Func()] || len(b.graph.Values) > mostValues || b.isReplaced(f) {
		return
	}
	b.root++
	b.isCovered[f.Func()] = true
	c := f.object.closure
	frame := b.newFrame(f.File(), f.Func(), f.Frame, nil)
	frame.Key, frame.PassedTo, frame.varargs.open = c.key, c.passedTo, true
	if signature == nil && c.decl != nil && c.decl.Func != nil {
		signature = c.decl.Func.Signatures[0]
	}
	frame.signature = signature
	b.frame, b.guard, b.ended = frame, nil, false
	for i, name := range frame.Func.Params {
		frame.Params = append(frame.Params, b.rootParam(c.owner, name, i, signature.Param(i)))
	}
	b.run(frame)
	b.keep()
}

// rootParam makes an unknown parameter. The methods of one class share their self, and so its fields.
func (b *builder) rootParam(owner *Value, name *parse.Name, slot int, decl *profile.Value) *Value {
	isSelf := slot == 0 && name.Name == "self"
	switch {
	case isSelf && owner != nil && b.objectOf(owner).self != nil:
		return owner.object.self
	case isSelf && owner == nil && b.sharedSelf[b.frame.File] != nil:
		return b.sharedSelf[b.frame.File]
	}
	v := b.newValue(Param, name)
	v.Name, v.Slot, v.Decl = name.Name, int16(slot), decl
	if annotation := b.annotation(name); annotation != nil && (annotation.Unit != 0 || annotation.Class != nil) {
		v.Decl = annotation
	}
	if isSelf && owner != nil {
		b.objectOf(v).class, owner.object.self = owner, v
		if v.Class() == nil && owner.Class() != nil {
			v.Decl = b.commonClass([]*Value{owner})
		}
	} else if isSelf {
		b.sharedSelf[b.frame.File] = v
	}
	return v
}

func (b *builder) inFunction() bool { return b.frame.Func != b.frame.File.Main }

func (b *builder) newValue(op Op, at parse.Node, args ...*Value) *Value {
	v := b.values.New()
	v.Op, v.ID, v.Node, v.Frame, v.Guard = op, int32(len(b.graph.Values)), at, b.frame, b.guard
	v.hash = mix(uint64(Unknown), uint64(v.ID))
	v.Args = b.slices.Of(args...)
	for _, arg := range args {
		b.use(arg, v)
	}
	b.graph.Values = append(b.graph.Values, v)
	return v
}

func (b *builder) use(v, user *Value) {
	if v.Op == Nil || v.Op == Bool || v.Op == String {
		return
	}
	if v.Uses == nil {
		v.Uses = b.slices.Of(user)
	} else if v.Uses[len(v.Uses)-1] != user {
		v.Uses = b.slices.Append(v.Uses, user)
	}
}

// isReplaced reports whether a global function is defined again further on, as
// in a file that collects several scripts. It never runs, and must not mix its state with theirs.
func (b *builder) isReplaced(f *Value) bool {
	if f.Bindings == nil || f.Bindings.Next != nil || f.Frame.Func != f.File().Main {
		return false
	}
	name, ok := f.Bindings.Node.(*parse.Name)
	if !ok || name.Var != nil {
		return false
	}
	last := b.cellOf(b.program.GlobalAt(f.File(), name)).value
	return last != nil && last != f && last.Op == Function && last.Frame == f.Frame
}
