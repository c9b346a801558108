package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// An env holds the types of the locals in scope, by slot. It is nil where control cannot be.
type env []Type

// A walker analyses one instance once.
type walker struct {
	*analysis
	inst *Instance
	env  env
	at   parse.Node // the statement at hand

	now      int  // the earliest time at which the statement may run
	loadTime int  // for a top-level statement, the time by which it has run
	definite bool // it certainly has
	nextCall int  // the first time at which a function that it makes may run

	repeats int // how many loops surround the statement
	loop    *loopExits
	heads   map[parse.Node]env // at the start of each loop and at each label
	rerun   bool               // a backward jump has changed one of them

	captured []*parse.Variable // young locals that closures can see
	filled   [][]Key           // the fields that each parameter has at every return so far
}

func newWalker(a *analysis, inst *Instance) *walker {
	return &walker{
		analysis: a, inst: inst, at: inst.Func.Node, now: inst.earliest, nextCall: inst.earliest,
		env: make(env, a.survey.slotCount[inst.Func.Node]),
	}
}

// once reports whether the code at hand runs at most once.
func (w *walker) once() bool { return w.inst.Once && w.repeats == 0 }

func (w *walker) body() {
	node := w.inst.Func.Node
	for i, param := range node.Params {
		w.declare(param.Var, w.peek(w.inst.Params[i]))
	}
	for _, extra := range w.inst.Params[len(node.Params):] {
		w.peek(extra)
	}
	w.peek(w.inst.rest)
	if w.inst.Func.Host != nil {
		w.hostBody()
		return
	}
	if w.statements(w.skipLoaded(node.Body.Stmts)); w.env != nil {
		w.noteFilled()
		w.addResults(w.inst, Fixed())
	}
	w.keepFilled()
}

func (w *walker) fork() env {
	w.spend(len(w.env) / 16)
	return slices.Clone(w.env)
}

// merge joins from into into, which it may change, and reports whether that grew.
func (w *walker) merge(into, from env) (env, bool) {
	if into == nil || from == nil {
		if into == nil {
			return slices.Clone(from), from != nil
		}
		return into, false
	}
	w.spend(len(into) / 16)
	grew := false
	for slot, t := range from {
		if into[slot] != t && !into[slot].Covers(t) {
			into[slot], grew = Join(into[slot], t), true
		}
	}
	return into, grew
}

func (w *walker) rejoin(other env) {
	if w.env == nil {
		w.env = other
	} else {
		w.merge(w.env, other)
	}
}

func (w *walker) block(b *parse.Block) {
	w.statements(b.Stmts)
	w.leave(b)
}

// leave forgets the locals of a block, so that they do not keep a loop going.
func (w *walker) leave(b *parse.Block) {
	w.publishCaptured()
	for _, stmt := range b.Stmts {
		if local, ok := stmt.(*parse.Local); ok && w.env != nil {
			for _, name := range local.Names {
				w.env[w.survey.slots[name.Var]] = Type{}
			}
		}
	}
}

func (w *walker) statements(stmts []parse.Stmt) {
	for i, stmt := range stmts {
		label, isLabel := stmt.(*parse.Label)
		if len(w.captured) > 0 && w.env != nil && !w.definesFunction(stmt) {
			w.publishCaptured()
		}
		if isLabel && w.survey.backward[label] {
			w.repeatFrom(label, stmts[i+1:])
			return
		}
		if isLabel {
			w.arrive(label)
		} else if w.env != nil {
			w.statement(stmt)
		}
	}
}

func (w *walker) arrive(label *parse.Label) {
	if w.env, _ = w.merge(w.env, w.heads[label]); w.env != nil {
		w.inst.types[label.ID()] = Type{}
	}
}

// repeatFrom analyses the statements after a label that is jumped back to.
func (w *walker) repeatFrom(label *parse.Label, rest []parse.Stmt) {
	w.repeats++
	entry, outer := w.env, w.rerun
	for w.rerun = true; w.rerun; {
		w.env, w.rerun = slices.Clone(entry), false
		w.arrive(label)
		w.statements(rest)
		outer = outer || w.rerun
	}
	w.rerun = outer
	w.repeats--
}

func (w *walker) statement(s parse.Stmt) {
	w.spend(1)
	w.inst.types[s.ID()], w.at, w.definite = Type{}, s, false
	if w.inst.Func.Parent == nil && w.inst.Once {
		w.keepTime(s)
	}
	switch s := s.(type) {
	case *parse.Local:
		w.local(s)
	case *parse.LocalFunction:
		w.declare(s.Name.Var, w.expr(s.Func))
	case *parse.Assign:
		w.assign(s)
	case *parse.CompoundAssign:
		w.compoundAssign(s)
	case *parse.CallStmt:
		if w.call(s.Call, 0).Never {
			w.env = nil
		}
	case *parse.Do:
		w.block(s.Body)
	case *parse.If:
		w.branch(s)
	case *parse.Return:
		w.returnFrom(s)
	case *parse.Goto:
		head, grew := w.merge(w.heads[s.Target], w.env)
		put(&w.heads, parse.Node(s.Target), head)
		w.env, w.rerun = nil, w.rerun || grew && w.survey.backward[s.Target]
	default:
		w.loopStatement(s)
	}
}

// keepTime advances the time at a top-level statement. A module that may be
// required sooner than the timeline says stays at that sooner time.
func (w *walker) keepTime(s parse.Stmt) {
	moment := w.survey.moments[s]
	if moment == nil {
		w.nextCall = w.now
		return
	}
	w.loadTime, w.definite = moment.time, moment.definite
	if w.inst.earliest >= w.survey.starts[w.inst.Func.Chunk] {
		w.now, w.nextCall = moment.time, moment.nextCall
	}
}

func (w *walker) local(s *parse.Local) {
	values := w.list(s.Values, Count(len(s.Names)))
	for i, name := range s.Names {
		v, t := name.Var, values.At(i)
		if v.Close {
			w.escape(t)
			w.noteRead(v, t)
			w.inst.opaque = true
		}
		if len(s.Values) == 0 && v.Captured && v.Writes > 0 && w.once() {
			w.cell(v)
			continue
		}
		w.declare(v, t)
	}
}

// cell returns the cell of a captured local that the instance declares here.
func (w *walker) cell(v *parse.Variable) *Cell {
	cell := w.inst.cells[v]
	if cell == nil {
		if cell = newCell(v.Name); w.once() {
			cell = newUnsetCell(v.Name, Of(Nil))
		}
		put(&w.inst.cells, v, cell)
	}
	return cell
}

func (w *walker) declare(v *parse.Variable, t Type) {
	if w.inst.Func.Chunk.Name != "" {
		name(t, v.Name)
	}
	if v.Writes > 0 {
		t = t.Variable()
	}
	if w.inst.types[v.Decl.ID()] = t; v.Captured {
		cell := w.cell(v)
		cell.definedAt = always
		if w.tracks(v) {
			// The closures that can see it publish it.
			w.storeYoung(cell, t.withoutAge())
		} else {
			w.store(cell, t)
		}
	}
	w.env[w.survey.slots[v]] = t
	w.retain(v, t)
}

// retain counts a store in a local as a read, if weak tables or finalizers could show
// that an object was not kept there, or was kept after something else replaced it.
func (w *walker) retain(v *parse.Variable, t Type) {
	if !w.survey.program.Collects || v.Captured {
		return
	}
	if all := Join(joinAll(w.inst.locals[v]), t); !all.Is(Nil | Bool | Number | String) {
		w.inst.locals[v] = []Type{all}
	}
}

// name gives a table the name of the first place that holds it.
func name(t Type, place string) {
	if tables := t.Tables(); len(tables) == 1 && tables[0].Name == "" {
		tables[0].Name = place
	}
}

// singular names an item after its list.
func singular(list string) string {
	if stem, isPlural := strings.CutSuffix(list, "ies"); isPlural {
		return stem + "y"
	} else if strings.HasSuffix(list, "ss") || len(list) < 3 {
		return list
	}
	return strings.TrimSuffix(list, "s")
}

// tracks reports whether the type of v is followed statement by statement.
func (w *walker) tracks(v *parse.Variable) bool {
	return v != nil && v.Owner == w.inst.Func.Node && (!v.Captured || v.Writes == 0)
}

// upvalue returns the cell of a captured local.
func (w *walker) upvalue(v *parse.Variable) *Cell { return w.upvalueCell(w.inst, v) }

func (w *walker) assign(s *parse.Assign) {
	objects, keys := make([]Type, len(s.Targets)), make([]Type, len(s.Targets))
	for i, target := range s.Targets {
		if index, ok := target.(*parse.Index); ok {
			objects[i], keys[i] = w.expr(index.Object), w.keyOf(index)
		}
	}
	values := w.list(s.Values, Count(len(s.Targets)))
	for i, target := range s.Targets {
		if index, ok := target.(*parse.Index); ok {
			if object, ok := index.Object.(*parse.Name); ok && w.tracks(object.Var) && !values.Never {
				// The values may have shown that it is not nil.
				objects[i] = w.expr(object)
			}
			w.setIndex(index, objects[i], keys[i], values.At(i))
		}
	}
	for i, target := range slices.Backward(s.Targets) {
		if name, ok := target.(*parse.Name); ok {
			w.setName(name, w.record(name, values.At(i)))
		}
	}
}

func (w *walker) compoundAssign(s *parse.CompoundAssign) {
	result := w.operate(s, s.Op, w.expr(s.Target), w.expr(s.Value))
	if index, ok := s.Target.(*parse.Index); ok {
		w.setIndex(index, w.inst.TypeOf(index.Object), w.inst.TypeOf(index.Key), result)
	} else {
		w.inst.types[s.ID()] = result
		w.setName(s.Target.(*parse.Name), result)
	}
}

func (w *walker) setName(n *parse.Name, t Type) {
	name(t, n.Name)
	var cell *Cell
	switch v := w.survey.variable(n); {
	case w.tracks(v):
		t.unique = false
		w.env[w.survey.slots[v]] = t.Variable()
		w.retain(v, t.Variable())
		return
	case v != nil:
		cell = w.upvalue(v)
	default:
		cell = w.globalCell(n.Name)
	}
	if cell == nil {
		w.lend(t)
		w.inst.opaque = w.inst.opaque || w.survey.openGlobals
		return
	}
	w.define(cell)
	w.store(cell, t)
	w.inst.writes = append(w.inst.writes, cell)
}

func (w *walker) branch(s *parse.If) {
	var after env
	for _, clause := range s.Clauses {
		if w.env == nil {
			break
		}
		w.at = clause.Cond
		then, otherwise := w.test(clause.Cond)
		w.env = then
		w.block(clause.Body)
		w.rejoin(after)
		after, w.env = w.env, otherwise
	}
	if s.Else != nil {
		w.block(s.Else)
	}
	w.rejoin(after)
}

func (w *walker) returnFrom(s *parse.Return) {
	want := Padded
	if w.inst.Open {
		want = Exact
	}
	var results Tuple
	if call := TailCall(s); call != nil {
		results = w.callAs(call, want, w.inst.Export == nil || w.inst.Func.Node != w.inst.Export.Stub)
	} else {
		results = w.list(s.Values, want)
	}
	if !results.Never {
		w.noteFilled()
	}
	w.addResults(w.inst, results)
	w.env = nil
}

// TailCall returns the call that s consists of, if it is just one.
func TailCall(s *parse.Return) *parse.Call {
	if len(s.Values) != 1 {
		return nil
	}
	call, _ := s.Values[0].(*parse.Call)
	return call
}
