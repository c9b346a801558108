package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// A closer is a to-be-closed variable that is in scope.
type closer struct {
	mark  *ir.Var
	scope parse.Span
}

// block lowers the statements of a scope.
func (b *builder) block(block *parse.Block) {
	open := len(b.closers)
	b.statements(block)
	b.closeFrom(open, endOf(block))
	b.closers = b.closers[:open]
}

func (b *builder) statements(block *parse.Block) {
	b.findFillings(block)
	for _, s := range block.Stmts {
		if !b.inst.Reaches(s) {
			continue
		}
		b.offset, b.scopeEnd = s.Span().Start, block.Span().End
		stmts := b.capture(func() { b.statement(s) })
		if lines := b.commentsOn(s); len(lines) > 0 && len(stmts) > 0 && !b.definesDeclared(s) {
			b.emit(&ir.Comment{Lines: lines})
		}
		b.emit(stmts...)
	}
}

// commentsOn returns the lines of the comments above a statement, and beside it.
func (b *builder) commentsOn(s parse.Node) (lines []string) {
	comments := b.chunk.File.CommentsAbove(s)
	if beside, ok := b.chunk.File.CommentAfter(s); ok {
		comments = append(comments, beside)
	}
	for _, comment := range comments {
		lines = append(lines, strings.Split(strings.TrimLeft(comment.Text, "-"), "\n")...)
	}
	return lines
}

// closeFrom closes the variables from the nth on.
func (b *builder) closeFrom(n, offset int) {
	if n < len(b.closers) {
		b.do(runtime(dynamicEffects, "CloseTo", siteLit(b.site(offset)), b.closers[n].mark))
	}
}

func (b *builder) toClose(name string, v ir.Expr, scope parse.Span) {
	mark := b.let("mark", ir.Int, runtime(dynamicEffects, "ToClose", siteLit(b.site(scope.Start)), lit(name), v))
	b.closers = append(b.closers, closer{mark, scope})
}

func (b *builder) statement(s parse.Stmt) {
	switch s := s.(type) {
	case *parse.Local:
		b.localStmt(s)
	case *parse.LocalFunction:
		b.localFunction(s)
	case *parse.Assign:
		b.assignStmt(s)
	case *parse.CompoundAssign:
		b.compoundAssign(s)
	case *parse.CallStmt:
		b.discardAll(b.call(s.Call, 0).fixed...)
	case *parse.Do:
		b.emit(&ir.Block{Body: b.capture(func() { b.block(s.Body) })})
	case *parse.If:
		b.branch(s.Clauses, s.Else)
	case *parse.Return:
		b.returnStmt(s)
	case *parse.Goto:
		b.gotoStmt(s)
	case *parse.Label:
		b.emit(&ir.Target{Label: b.label(s)})
	default:
		b.loopStmt(s)
	}
}

func (b *builder) localStmt(s *parse.Local) {
	scope := parse.Span{Start: s.Span().Start, End: b.scopeEnd}
	b.declare(s.Names, b.list(s.Values, infer.Count(len(s.Names))).fixed)
	for _, name := range s.Names {
		if name.Var.Close && !b.inst.TypeOf(name).Never() {
			variable, isKnown := b.known(b.inst.TypeOf(name))
			if !isKnown {
				variable = b.local(name.Var).value()
			}
			b.toClose(name.Name, b.box(variable), scope)
		}
	}
}

func (b *builder) localFunction(s *parse.LocalFunction) {
	if variable := b.local(s.Name.Var); b.partsOf(s.Name.Var) == nil && variable.Var != nil && !variable.InScript && slices.Contains(s.Func.Upvalues, s.Name.Var) {
		b.emit(&ir.Declare{Vars: []*ir.Var{variable.Var}})
		b.setName(s.Name, s.Name, b.expr(s.Func))
		return
	}
	b.declare([]*parse.Name{s.Name}, []value{b.expr(s.Func)})
}

func (b *builder) assignStmt(s *parse.Assign) {
	if len(s.Targets) > 1 || len(s.Values) > 1 {
		b.assignMany(s)
		return
	}
	if joined, ok := s.Values[0].(*parse.Binary); ok && samePlace(joined.Left, s.Targets[0]) {
		b.appending = joined
	}
	if index, ok := s.Targets[0].(*parse.Index); ok {
		offset := endOf(s)
		if s.Declares {
			offset = s.Span().Start
		}
		b.store(index, b.storeOperands(index, s.Values[0]), b.site(offset, index.Object))
		if (b.filled.stores[index] || isAppend(index)) && b.inst.TypeOf(index.Key).Is(infer.Number) {
			b.expectGrowth()
		}
		return
	}
	b.setName(s.Targets[0].(*parse.Name), s.Targets[0], b.expr(s.Values[0]))
}

// isAppend reports whether e is t[#t + 1].
func isAppend(e *parse.Index) bool {
	sum, isBinary := e.Key.(*parse.Binary)
	if !isBinary || sum.Op != parse.Add {
		return false
	}
	length, isUnary := sum.Left.(*parse.Unary)
	return isUnary && length.Op == parse.Len && samePlace(length.Operand, e.Object)
}

// storeOperands lowers the table, the key and the value of an assignment.
func (b *builder) storeOperands(target *parse.Index, stored parse.Expr) []value {
	if !b.isLateUpvalue(target) {
		return b.operands(target.Object, target.Key, stored)
	}
	rest := b.operands(target.Key, stored)
	if ir.EffectsOf(rest[1].x)&ir.Writes != 0 {
		b.flush(rest)
	}
	return append([]value{b.expr(target.Object)}, rest...)
}

// isLateUpvalue is isLate for the table of a store. From Lua 5.2 on, one instruction stores a named field of an upvalue.
func (b *builder) isLateUpvalue(target *parse.Index) bool {
	name, isName := target.Object.(*parse.Name)
	return isName && name.Var != nil && name.Var.Writes > 0 && name.Var.Captured && b.Dialect >= core.Lua52 && isString(target.Key)
}

func (b *builder) assignMany(s *parse.Assign) {
	var parts []parse.Expr
	var late []bool
	for i, target := range s.Targets {
		if index, ok := target.(*parse.Index); ok {
			parts = append(parts, index.Object, index.Key)
			isObjectLate := b.isLate(index.Object) || b.isLateUpvalue(index)
			late = append(late, isObjectLate && !s.AssignsAfter(i, index.Object), b.isLate(index.Key) && !s.AssignsAfter(i, index.Key))
		}
	}
	all := b.listAfter(func() []value {
		return b.each(len(parts), func(i int) value {
			if late[i] {
				return never
			}
			return b.expr(parts[i])
		})
	}, s.Values, infer.Count(len(s.Targets))).fixed
	for i, part := range parts {
		if late[i] {
			b.flush(all)
			all[i] = b.expr(part)
		}
	}
	if anyNever(all...) {
		b.discardAll(all...)
		return
	}
	places, stored := all[:len(parts)], all[len(parts):]
	if b.assignTuple(s, places, stored) {
		return
	}
	for i, v := range all {
		// A record that is being filled must not be copied.
		if (i >= len(places) || v.form != record) && !outlasts(v, s) {
			all[i] = b.snapshot(v)
		}
	}
	for i, target := range slices.Backward(s.Targets) {
		if index, ok := target.(*parse.Index); ok {
			b.store(index, []value{places[len(places)-2], places[len(places)-1], stored[i]}, b.site(endOf(s), index.Object))
			places = places[:len(places)-2]
		} else {
			b.setName(target.(*parse.Name), target, stored[i])
		}
	}
}

// outlasts reports whether v is a variable that an assignment to fields and items cannot change.
func outlasts(v value, s *parse.Assign) bool {
	variable, isVar := v.x.(*ir.Var)
	return isVar && !variable.Shared && v.form != record && !slices.ContainsFunc(s.Targets, func(target parse.Expr) bool {
		_, isName := target.(*parse.Name)
		return isName
	})
}

// assignTuple uses Go's assignment if all targets are distinct variables and plain fields.
func (b *builder) assignTuple(s *parse.Assign, places, stored []value) bool {
	var targets []ir.Expr
	reps := make([]rep, len(s.Targets))
	names := map[any]bool{}
	for i, target := range s.Targets {
		var place value
		var identity any
		if name, ok := target.(*parse.Name); ok {
			variable, isSlot := b.slotOf(name)
			if !isSlot || b.partsOf(b.Variable(name)) != nil {
				return false
			}
			if identity = name.Name; b.receives(variable, name) {
				b.noteDynamic(name, variable.rep)
				place = variable.value()
			}
		} else {
			object, key := places[0], places[1]
			if !object.t.IsTable() || object.optional || ir.EffectsOf(object.x).Observable() || object.t.Tables()[0].PartFor(key.t) != infer.FieldPart ||
				b.inst.Call(infer.StoreHandler(target.(*parse.Index))) != nil {
				return false
			}
			k, _ := infer.KeyOf(key.t)
			place, identity, places = b.rawField(object, k), k, places[2:]
		}
		if names[identity] {
			return false
		}
		if names[identity] = true; place.x != nil {
			targets, reps[i] = append(targets, place.x), place.rep
		}
	}
	if converted := b.convertAll(stored, reps); len(targets) > 0 {
		b.emit(&ir.Assign{Targets: targets, Values: converted})
	}
	return true
}

func (b *builder) compoundAssign(s *parse.CompoundAssign) {
	at := b.site(endOf(s), s.Target, s.Value)
	combine := func(current func() value) value {
		operands := b.each(2, func(i int) value {
			if i == 0 {
				return current()
			}
			return b.expr(s.Value)
		})
		if anyNever(operands...) {
			b.discardAll(operands...)
			return never
		}
		return b.operate(s, s.Op, operands, at)
	}
	index, isIndex := s.Target.(*parse.Index)
	if !isIndex {
		b.setName(s.Target.(*parse.Name), s, combine(func() value { return b.expr(s.Target) }))
		return
	}
	place, placeSite := b.operands(index.Object, index.Key), b.site(endOf(index), index.Object)
	place[0] = b.stable(place[0])
	place[1] = b.stable(place[1])
	result := combine(func() value { return b.index(index, slices.Clone(place), placeSite, "Get") })
	b.store(index, append(place, result), placeSite)
}

func (b *builder) branch(clauses []parse.Clause, otherwise *parse.Block) {
	if len(clauses) == 0 {
		if otherwise != nil {
			b.block(otherwise)
		}
		return
	}
	b.when(b.cond(clauses[0].Cond), func() { b.block(clauses[0].Body) }, func() { b.branch(clauses[1:], otherwise) })
}

func (b *builder) returnStmt(s *parse.Return) {
	if call := infer.TailCall(s); call != nil && (b.hop(call) || b.tailCall(call)) {
		return
	}
	want := infer.Count(len(b.sig.results))
	if b.sig.open {
		want = infer.Exact
	}
	b.returnValues(b.list(s.Values, want), endOf(s))
}

// hop lowers a tail call within a cycle of such calls, whose members all have the same results.
func (b *builder) hop(e *parse.Call) (done bool) {
	plan := b.inst.Call(e)
	if plan == nil || !plan.Hops {
		return false
	}
	if in := b.prepare(e, plan); b.ready(&in) {
		call, _ := b.directCall(in.Targets[0], in.args)
		if call.Hop = true; len(b.fn.Results) == 0 {
			b.emit(&ir.Do{Call: call}, &ir.Return{})
		} else {
			b.emit(&ir.Return{Values: []ir.Expr{call}})
		}
	}
	return true
}

func (b *builder) returnValues(results values, offset int) {
	if results.never() {
		b.discardAll(results.fixed...)
		results = values{}
	}
	if !b.sig.open {
		for i := 0; len(b.closers) > 0 && i < len(results.fixed); i++ {
			results.fixed[i] = b.snapshot(results.fixed[i])
		}
		converted := b.convertAll(results.fixed, b.sig.results)
		b.closeFrom(0, offset)
		b.emit(&ir.Return{Values: converted})
		return
	}
	returned := b.openResults(results)
	if len(b.closers) > 0 {
		first, n := &ir.Var{Hint: "first", Type: ir.Value}, &ir.Var{Hint: "count", Type: ir.Int}
		b.emit(&ir.Declare{Vars: []*ir.Var{first, n}, Values: returned})
		returned = []ir.Expr{runtime(dynamicEffects, "CloseReturn", siteLit(b.site(offset)), b.closers[0].mark, first, n)}
	}
	b.emit(&ir.Return{Values: returned})
}

// openResults returns what an rt.Code returns for a list.
func (b *builder) openResults(results values) []ir.Expr {
	boxed := b.boxAll(results.fixed)
	switch {
	case results.rest != nil:
		return []ir.Expr{runtime(ir.Writes, "ReturnList", append([]ir.Expr{results.rest}, boxed...)...)}
	case len(boxed) == 0:
		return []ir.Expr{ir.Zero(ir.Value), count(0)}
	case len(boxed) == 1:
		return []ir.Expr{boxed[0], count(1)}
	}
	return []ir.Expr{runtime(ir.Writes, "Return", boxed...)}
}

func (b *builder) label(target *parse.Label) *ir.Label {
	if b.labels[target] == nil {
		b.labels[target] = &ir.Label{Hint: target.Name}
	}
	return b.labels[target]
}

func (b *builder) gotoStmt(s *parse.Goto) {
	if b.loop != nil && b.loop.last == s.Target {
		b.continueLoop(s)
		return
	}
	if left := slices.IndexFunc(b.closers, func(c closer) bool { return !c.scope.Contains(s.Target.Span()) }); left >= 0 {
		b.closeFrom(left, s.Span().Start)
	}
	if s.Target.Span().Start < s.Span().Start {
		b.step(s)
	}
	b.emit(&ir.Jump{Word: "goto", Label: b.label(s.Target)})
}

// step lets the host stop an interruptible script here.
func (b *builder) step(n parse.Node) {
	if b.countsSteps() {
		b.do(runtime(ir.Fails|ir.UsesState, "Step", siteLit(b.site(n.Span().Start))))
	}
}
