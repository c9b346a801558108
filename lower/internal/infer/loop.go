package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A LoopMode is how a generic for gets its values.
type LoopMode uint8

// The ways to iterate.
const (
	DynamicLoop  LoopMode = iota
	SequenceLoop          // ipairs over a typed table
	ItemLoop              // pairs over a typed table with only number keys
	EntryLoop             // pairs over a typed table with no number keys
	MatchLoop             // string.gmatch
	FunctionLoop          // a typed function; the statement has a Call
)

// An Iteration is the plan for a generic for.
type Iteration struct {
	Mode LoopMode
	// Values are those of a round, in which the first is not nil.
	Values Tuple
	// Control is the type of the hidden variable of a FunctionLoop.
	Control Type
}

type loopExits struct{ breaks, continues env }

func (w *walker) loopStatement(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.Break:
		w.rejoin(w.loop.breaks)
		w.loop.breaks, w.env = w.env, nil
	case *parse.Continue:
		w.rejoin(w.loop.continues)
		w.loop.continues, w.env = w.env, nil
	case *parse.While:
		w.repeat(s, func() (exit env) {
			w.env, exit = w.test(s.Cond)
			w.round(s.Body)
			return exit
		})
	case *parse.Repeat:
		w.repeat(s, func() (exit env) {
			w.statements(s.Body.Stmts)
			if w.rejoin(w.loop.continues); w.env != nil {
				exit, w.env = w.test(s.Cond)
			}
			w.leave(s.Body)
			return exit
		})
	case *parse.NumericFor:
		w.numericFor(s)
	case *parse.GenericFor:
		w.genericFor(s)
	}
}

// repeat analyses rounds of a loop until the types at its head are stable.
// A round returns the environment in which the loop's condition ends it.
func (w *walker) repeat(s parse.Stmt, round func() (exit env)) {
	outer := w.loop
	w.repeats++
	head, _ := w.merge(w.heads[s], w.env)
	put(&w.heads, parse.Node(s), head)
	var exit env
	for grew := true; grew; {
		w.env, w.loop, w.at = slices.Clone(head), &loopExits{}, s
		exit = round()
		_, grew = w.merge(head, w.env)
	}
	w.env = exit
	w.rejoin(w.loop.breaks)
	w.repeats--
	w.loop = outer
}

func (w *walker) round(body *parse.Block) {
	w.statements(body.Stmts)
	w.rejoin(w.loop.continues)
	w.leave(body)
}

// countedRound analyses a round of a for loop whose variables have the given types.
func (w *walker) countedRound(names []*parse.Name, values Tuple, body *parse.Block) (exit env) {
	exit = w.fork()
	if values.At(0).Never() {
		w.env = nil
		return exit
	}
	for i, name := range names {
		w.declare(name.Var, values.At(i))
	}
	w.round(body)
	for _, name := range names {
		if w.env != nil {
			w.env[w.survey.slots[name.Var]] = Type{}
		}
	}
	return exit
}

func (w *walker) numericFor(s *parse.NumericFor) {
	first, last, step := w.expr(s.First), w.expr(s.Last), Const(w.oracle.Whole(1))
	if s.Step != nil {
		step = w.expr(s.Step)
	}
	w.box(first, last, step)
	counter := Fixed(w.oracle.Counter(first, last, step))
	if last.Never() {
		counter = noReturn
	}
	entry := w.env
	w.repeat(s, func() env {
		exit := w.countedRound([]*parse.Name{s.Name}, counter, s.Body)
		if runsOnce(first, last, step) {
			// What the body sets is set, as in a sum of floats that starts at 0.
			return w.fork()
		}
		return exit
	})
	if counter.Never {
		w.env = entry
	}
}

// runsOnce reports whether a numeric for certainly has a first round.
func runsOnce(first, last, step Type) bool {
	from, knowsFirst := first.Whole()
	to, knowsLast := last.Whole()
	by, knowsStep := step.Whole()
	return knowsFirst && knowsLast && knowsStep && (by > 0 && from <= to || by < 0 && from >= to)
}

func (w *walker) genericFor(s *parse.GenericFor) {
	plan, values := w.iterator(s)
	plan.Control = Join(values.At(2).Variable(), w.inst.loops[s].Control)
	w.repeat(s, func() env {
		if plan.Mode == FunctionLoop {
			plan.Values = w.iterate(s, values, &plan.Control)
		}
		w.inst.loops[s] = plan
		return w.countedRound(s.Names, plan.Values, s.Body)
	})
}

// iterate analyses the calls of a typed iterator.
func (w *walker) iterate(s *parse.GenericFor, values Tuple, control *Type) Tuple {
	for {
		call := w.plan(s, values.At(0), Count(len(s.Names)), false)
		results := w.invoke(call, Fixed(values.At(1), *control)).Take(len(s.Names))
		if results.Never {
			return results
		}
		results.Types[0] = results.Types[0].Without(Nil)
		if control.Covers(w.hold(Join(*control, results.Types[0]))) {
			return results
		}
		*control = w.hold(Join(*control, results.Types[0]))
	}
}

func (w *walker) iterator(s *parse.GenericFor) (Iteration, Tuple) {
	var values Tuple
	if call, ok := s.Values[0].(*parse.Call); ok && len(s.Values) == 1 {
		plan := w.callee(call, 4, false)
		args := w.arguments(call, plan)
		if iteration, ok := w.libraryIterator(plan, args); ok {
			return iteration, Fixed()
		}
		values = w.finishCall(call, plan, args)
		if known, ok := w.knownIterator(plan, args); ok {
			return Iteration{Values: known}, values
		}
	} else {
		values = w.list(s.Values, 4)
		if next := values.At(0); len(s.Values) == 2 && !parse.IsMultiValued(s.Values[1]) && isNext(next) && values.At(1).IsTable() {
			if iteration, ok := w.pairs(values.At(1)); ok {
				return iteration, Fixed()
			}
		}
	}
	if fn := values.At(0); fn.IsFunction() && !fn.Has(Nil) && values.At(3).Is(Nil) {
		return Iteration{Mode: FunctionLoop}, values
	}
	if values.Never {
		return Iteration{Values: noReturn}, values
	}
	w.escape(values.Take(4).all())
	w.inst.opaque = true
	dynamic := w.dynamic("comes from a dynamic iterator", values.At(0))
	return Iteration{Values: Tuple{Types: []Type{dynamic.Without(Nil)}, Min: 1, Rest: dynamic}}, values
}

func isNext(t Type) bool { return t.Builtin() != nil && t.Builtin().Name == "next" && !t.Has(Nil) }

// libraryIterator plans a loop over a typed table, or over the matches of a pattern.
func (w *walker) libraryIterator(call *Call, args Tuple) (Iteration, bool) {
	if call.Mode != Library || !args.IsFixed() || args.Never {
		return Iteration{}, false
	}
	subject := args.At(0)
	call.Args = args
	switch name := call.Builtin.Name; {
	case name == "string.gmatch" && args.Min == 2 && subject.Is(String):
		captures, known := w.oracle.captures(args.At(1), true)
		return Iteration{Mode: MatchLoop, Values: captures}, known
	case args.Min != 1 || name != "ipairs" && name != "pairs":
	case subject.Is(Nil):
		return Iteration{Mode: SequenceLoop, Values: noReturn}, true
	case subject.IsTable() && slices.ContainsFunc(w.metatables(subject).Tables(), func(meta *Table) bool { return !w.peekField(meta, "__"+name).Never() }):
	case subject.IsTable() && name == "ipairs" && w.isPlainList(subject):
		return Iteration{Mode: SequenceLoop, Values: Fixed(w.oracle.Length(), w.items(subject))}, true
	case subject.IsTable() && name == "pairs":
		return w.pairs(subject)
	}
	return Iteration{}, false
}

func (w *walker) pairs(subject Type) (Iteration, bool) {
	var numbers, names bool
	for _, t := range subject.Tables() {
		t.users.add(w.inst)
		numbers, names = numbers || t.hasNumbers, names || t.hasNames
	}
	var keys, values Type
	switch {
	case numbers && names:
		return Iteration{}, false
	case numbers:
		values = w.items(subject)
		for _, t := range subject.Tables() {
			keys = Join(keys, w.peek(t.itemKeys))
		}
		return Iteration{Mode: ItemLoop, Values: Fixed(keys, values)}, true
	case names:
		for _, t := range subject.Tables() {
			w.makeMap(t)
			keys, values = Join(keys, w.peek(t.entryKeys)), Join(values, w.peek(t.entries))
		}
	}
	return Iteration{Mode: EntryLoop, Values: Fixed(w.hold(keys), w.hold(values))}, true
}

// knownIterator gives the values of ipairs over a dynamic table, and those of io.lines.
func (w *walker) knownIterator(call *Call, args Tuple) (Tuple, bool) {
	if call.Mode == Library && call.Builtin.Name == "io.lines" && !w.Library && args.IsFixed() && args.Min <= 1 {
		return Fixed(Of(String)), true
	}
	if call.Mode != Library || call.Builtin.Name != "ipairs" || !w.Dialect.HasIntegers() {
		return Tuple{}, false
	}
	return Fixed(Of(Int), w.dynamic("is an item of a dynamic table", args.At(0)).Without(Nil)), true
}
