package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// A genericLoop is a generic for with its plan.
type genericLoop struct {
	*builder
	infer.Iteration
	s  *parse.GenericFor
	at core.Site
}

func (b *builder) genericFor(s *parse.GenericFor) {
	g := genericLoop{b, b.inst.Iteration(s), s, b.site(s.Span().Start)}
	if b.Dialect >= core.Lua52 {
		g.at = b.site(s.Values[0].Span().Start)
	}
	if b.Dialect >= core.Lua53 {
		g.at += "|for iterator 'for iterator'"
	}
	switch g.Mode {
	case infer.DynamicLoop:
		g.dynamic()
	case infer.FunctionLoop:
		g.function()
	default:
		g.library()
	}
}

// bind declares the variables of a round.
func (g genericLoop) bind(round ...value) {
	round = g.take(values{fixed: round}, infer.Count(len(g.s.Names))).fixed
	for i := range round {
		round[i] = g.narrow(round[i], g.Values.At(i))
	}
	g.declare(g.s.Names, round)
}

var (
	iteratorKey   = &ir.Field{Hint: "Key", Exact: true}
	iteratorValue = &ir.Field{Hint: "Value", Exact: true}
)

func (g genericLoop) dynamic() {
	operands := g.list(g.s.Values, infer.Count(3+g.closingValues())).fixed
	if anyNever(operands...) {
		g.discardAll(operands...)
		return
	}
	g.usesDynamic()
	open := len(g.closers)
	if len(operands) > 3 && !operands[3].t.Is(infer.Nil) {
		g.flush(operands)
		g.toClose("(for state)", g.box(operands[3]), g.s.Span())
	}
	state := g.let("it", g.types.Generic("Iterator"), runtime(dynamicEffects, "Iterate", append([]ir.Expr{siteLit(g.at)}, g.boxAll(operands[:3])...)...))
	g.emit(&ir.For{Cond: with(dynamicEffects, method(state, "Next")), Body: g.loopBody(g.s, g.s.Body, func() {
		round := []value{g.boxed(field(state, iteratorKey)), g.boxed(field(state, iteratorValue))}
		for i := len(round); i < len(g.s.Names); i++ {
			round = append(round, g.boxed(runtime(ir.Reads, "Result", count(i))))
		}
		g.bind(round...)
	})})
	g.closeFrom(open, endOf(g.s))
	g.closers = g.closers[:open]
}

// closingValues is 1 if the loop may have a fourth value to close.
func (g genericLoop) closingValues() int {
	if call, ok := g.s.Values[0].(*parse.Call); ok && len(g.s.Values) == 1 {
		if plan := g.inst.Call(call); plan != nil && plan.Mode == infer.Library && plan.Builtin.Name != "io.lines" ||
			slices.Contains([]string{"pairs", "ipairs"}, parse.DottedName(call.Callee)) {
			return 0
		}
	}
	if g.Dialect >= core.Lua54 {
		return 1
	}
	return 0
}

func (g genericLoop) function() {
	operands := g.list(g.s.Values, 3).fixed
	call := g.inst.Call(g.s)
	if anyNever(operands...) || call == nil {
		g.discardAll(operands...)
		return
	}
	iterator, state := g.snapshot(operands[0]), g.snapshot(operands[1])
	control := g.outcome(g.Control)
	control.set(operands[2])
	g.emit(&ir.For{Body: g.loopBody(g.s, g.s.Body, func() {
		round := g.perform(call, iterator, values{fixed: []value{state, control.value()}}, infer.Count(len(g.s.Names)), g.at).fixed
		round[0] = g.stable(round[0])
		g.breakIf(ir.Not(g.isPresent(round[0])))
		if !g.Values.At(0).Never() {
			round[0] = g.narrow(round[0], g.Values.At(0))
			control.set(round[0])
			g.bind(round...)
		}
	})})
}

// library lowers a loop over ipairs, pairs or gmatch.
func (g genericLoop) library() {
	if len(g.s.Values) == 2 {
		g.byNext()
		return
	}
	e := g.s.Values[0].(*parse.Call)
	if len(e.Args) == 1 {
		g.traversed, _ = e.Args[0].(*parse.Table)
	}
	in := g.prepare(e, g.inst.Call(e))
	if !g.ready(&in) {
		return
	}
	if g.Mode == infer.MatchLoop {
		g.matches(in)
		return
	}
	try := func(l *lua.State, args []rt.Value) {
		first := l.CallList(in.at, g.Standard(in.Builtin.Name), args)
		it := l.Iterate(g.at, first, l.Result(1), l.Result(2))
		it.Next()
	}
	table := in.args.fixed[0]
	if table.t.Is(infer.Nil) {
		g.failIf(lit(true), g.fault(try, in.args.fixed, 0))
		return
	}
	switch table = g.require(in.args.fixed, 1, try)[0]; {
	case g.Values.Never:
		g.discard(table.x)
	case g.Mode == infer.SequenceLoop:
		g.sequenceLoop(table)
	default:
		g.pairs(table)
	}
}

func (g genericLoop) sequenceLoop(list value) {
	if name, ok := g.s.Values[0].(*parse.Call).Args[0].(*parse.Name); !ok || name.Var == nil || name.Var.Writes > 0 {
		list = g.snapshot(list)
	}
	list = g.stable(list)
	items, c := g.collectionOf(list, infer.ItemPart)
	g.expectItems(g.s, with(ir.Reads, method(items, "Len")))
	r := g.repOf(infer.Of(infer.Int))
	names := g.s.Names
	counter, head := &ir.Var{Hint: "i", Type: ir.Int64}, func() {}
	if g.Dialect.HasIntegers() {
		counter, head = g.counter(names[0], r)
	} else {
		head = func() { g.declare(names[:1], []value{g.whole(counter)}) }
	}
	body := g.loopBody(g.s, g.s.Body, func() {
		if head != nil {
			head()
		}
		if len(names) > 1 {
			g.declare(names[1:], g.take(values{fixed: []value{g.element(with(ir.Reads, onList(list, method(items, "At", counter))), c, g.Values.At(1))}}, infer.Count(len(names)-1)).fixed)
		}
	})
	g.emit(&ir.For{
		Init: &ir.Declare{Vars: []*ir.Var{counter}, Values: []ir.Expr{count(1)}},
		Cond: with(ir.Reads, onList(list, method(items, "Has", counter))),
		Post: assignment(counter, infix(counter, "+", count(1))), Body: body,
	})
}

// byNext lowers "for k, v in next, t".
func (g genericLoop) byNext() {
	operands := g.list(g.s.Values, 2).fixed
	table := g.require(operands, 2, func(l *lua.State, args []rt.Value) {
		it := l.Iterate(g.at, g.Standard("next"), args[1], rt.Nil)
		it.Next()
	})[1]
	if g.Values.Never {
		g.discard(table.x)
	} else {
		g.pairs(table)
	}
}

func (g genericLoop) pairs(table value) {
	g.eachEntry(table, g.Iteration, func(key value, item func() value) []ir.Stmt {
		return g.loopBody(g.s, g.s.Body, func() { g.bind(key, item()) })
	})
}

// eachEntry emits a loop over the keys and the values of a typed table.
func (b *builder) eachEntry(table value, plan infer.Iteration, body func(key value, item func() value) []ir.Stmt) {
	part := infer.EntryPart
	if plan.Mode == infer.ItemLoop {
		part = infer.ItemPart
	}
	x, c := b.collectionOf(table, part)
	keys := c.key
	if part == infer.ItemPart {
		keys = b.repOf(infer.Of(infer.Number))
	}
	key, item := &ir.Var{Hint: "key", Type: keys.bare, Temporary: true}, &ir.Var{Hint: "item", Type: c.element.bare, Temporary: true}
	first := value{key, keys}
	if keys.form == dynamic && !b.Dialect.HasIntegers() {
		first.x = rtCall("KeyAsFloat", key)
	}
	b.emit(&ir.For{
		Init: &ir.Declare{Vars: []*ir.Var{key, item}}, Range: with(ir.Reads, method(x, "All")),
		Body: body(first, func() value { return b.element(item, c, plan.Values.At(1)) }),
	})
}

// firstEntry lowers next(t).
func (b *builder) firstEntry(in invocation, table value) []value {
	keys, items := b.outcome(in.Results.At(0)), b.outcome(in.Results.At(1))
	if in.Traversal.Values.Never {
		b.discard(table.x)
	} else {
		b.eachEntry(table, in.Traversal, func(key value, item func() value) []ir.Stmt {
			return b.capture(func() {
				keys.set(b.narrow(key, in.Traversal.Values.At(0)))
				items.set(item())
				b.emit(&ir.Jump{Word: "break"})
			})
		})
	}
	return []value{keys.value(), items.value()}
}

func (g genericLoop) matches(in invocation) {
	state := g.let("matches", g.types.Generic("Matches"), runtime(ir.Fails, "Gmatch", siteLit(in.at), in.args.fixed[0].x, in.args.fixed[1].x))
	g.emit(&ir.For{Cond: with(ir.Fails|ir.Writes, method(state, "Next")), Body: g.loopBody(g.s, g.s.Body, func() {
		var round []value
		for i := range g.Values.Types {
			round = append(round, g.boxed(with(ir.Reads, method(state, "Capture", count(i)))))
		}
		g.bind(round...)
	})})
}
