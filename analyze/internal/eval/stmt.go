package eval

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A jump is how a statement ended.
type jump uint8

const (
	onward jump = iota
	breaks
	continues
	returns
	goesTo
)

func (m *Machine) block(f *frame, b *parse.Block) jump {
	mark := len(m.locals)
	how := m.statements(f, b)
	m.locals = m.locals[:mark]
	return how
}

// statements runs a block and leaves its locals in scope.
func (m *Machine) statements(f *frame, b *parse.Block) jump {
	m.spend(1)
	for i := 0; i < len(b.Stmts); i++ {
		how := m.exec(f, b.Stmts[i])
		if how == goesTo {
			if i = slices.Index(b.Stmts, parse.Stmt(f.label)); i >= 0 {
				continue
			}
		}
		if how != onward {
			return how
		}
	}
	return onward
}

func (m *Machine) exec(f *frame, s parse.Stmt) jump {
	m.spend(1)
	switch s := s.(type) {
	case *parse.Return:
		f.results = m.evalList(f, s.Values, make([]Value, 0, len(s.Values)))
		return returns
	case *parse.Local:
		var buffer [4]Value
		values := m.evalList(f, s.Values, buffer[:0])
		for i, name := range s.Names {
			m.declare(name.Var, at(values, i))
		}
	case *parse.Assign:
		m.assign(f, s)
	case *parse.If:
		return m.branch(f, s)
	case *parse.CallStmt:
		m.evalCall(f, s.Call, false)
	case *parse.CompoundAssign:
		m.update(f, s)
	case *parse.LocalFunction:
		m.declare(s.Name.Var, Value{})
		m.write(f, s.Name, m.closure(f, s.Func))
	case *parse.Do:
		return m.block(f, s.Body)
	case *parse.While:
		return m.while(f, s)
	case *parse.Repeat:
		return m.repeat(f, s)
	case *parse.NumericFor:
		return m.numericFor(f, s)
	case *parse.GenericFor:
		return m.genericFor(f, s)
	case *parse.Break:
		return breaks
	case *parse.Continue:
		return continues
	case *parse.Goto:
		f.label = s.Target
		return goesTo
	case *parse.Label:
	default:
		m.Fail("a statement could not be read")
	}
	return onward
}

func (m *Machine) assign(f *frame, s *parse.Assign) {
	var placeBuffer [4]entry
	var valueBuffer [4]Value
	places := placeBuffer[:0]
	for _, target := range s.Targets {
		var place entry // the table in value, and its key
		if index, ok := target.(*parse.Index); ok {
			place.value, place.key = m.eval(f, index.Object), m.eval(f, index.Key)
		}
		places = append(places, place)
	}
	values := m.evalList(f, s.Values, valueBuffer[:0])
	for i, target := range slices.Backward(s.Targets) {
		if name, ok := target.(*parse.Name); ok {
			m.write(f, name, at(values, i))
		} else {
			m.setIndex(places[i].value, places[i].key, at(values, i))
		}
	}
}

func (m *Machine) update(f *frame, s *parse.CompoundAssign) {
	switch target := s.Target.(type) {
	case *parse.Name:
		m.write(f, target, m.binary(s.Op, m.read(f, target), m.eval(f, s.Value)))
	case *parse.Index:
		object, key := m.eval(f, target.Object), m.eval(f, target.Key)
		m.setIndex(object, key, m.binary(s.Op, m.index(object, key), m.eval(f, s.Value)))
	default:
		m.Fail("a statement could not be read")
	}
}

func (m *Machine) branch(f *frame, s *parse.If) jump {
	for _, clause := range s.Clauses {
		if m.eval(f, clause.Cond).Truthy() {
			return m.block(f, clause.Body)
		}
	}
	if s.Else == nil {
		return onward
	}
	return m.block(f, s.Else)
}

// leavesLoop tells whether a round that ended so ends its loop, and how the
// loop itself then ends.
func leavesLoop(how jump) (jump, bool) {
	if how == breaks {
		return onward, true
	}
	return how, how == returns || how == goesTo
}

func (m *Machine) while(f *frame, s *parse.While) jump {
	for m.eval(f, s.Cond).Truthy() {
		if how, done := leavesLoop(m.block(f, s.Body)); done {
			return how
		}
	}
	return onward
}

func (m *Machine) repeat(f *frame, s *parse.Repeat) jump {
	mark := len(m.locals)
	defer func() { m.locals = m.locals[:mark] }()
	for {
		if how, done := leavesLoop(m.statements(f, s.Body)); done {
			return how
		}
		if m.eval(f, s.Cond).Truthy() {
			return onward
		}
		m.locals = m.locals[:mark]
	}
}

// round runs a loop's body once with its variables set to values.
func (m *Machine) round(f *frame, body *parse.Block, names []*parse.Name, values ...Value) (jump, bool) {
	mark := len(m.locals)
	for i, name := range names {
		m.declare(name.Var, at(values, i))
	}
	how := m.statements(f, body)
	m.locals = m.locals[:mark]
	return leavesLoop(how)
}

func (m *Machine) numericFor(f *frame, s *parse.NumericFor) jump {
	counter, last, step := m.eval(f, s.First), m.eval(f, s.Last), m.count(1)
	if s.Step != nil {
		step = m.eval(f, s.Step)
	}
	stride := m.number(step)
	if stride == 0 || math.Abs(m.number(counter)) > 1<<53 || math.IsNaN(m.number(last)) {
		m.Fail("dialects disagree on this loop")
	}
	if step.kind == floatKind {
		counter = Float(m.number(counter))
	}
	names := []*parse.Name{s.Name}
	for stride > 0 && m.number(counter) <= m.number(last) || stride < 0 && m.number(counter) >= m.number(last) {
		if how, done := m.round(f, s.Body, names, counter); done {
			return how
		}
		counter = m.binary(parse.Add, counter, step)
	}
	return onward
}

func (m *Machine) genericFor(f *frame, s *parse.GenericFor) jump {
	values := m.evalList(f, s.Values, nil)
	next, state, control := at(values, 0), at(values, 1), at(values, 2)
	if m.Dialect == parse.Luau && next.kind == tableKind {
		next, state = Native(baseNext), next
	}
	for {
		items := m.call(next, []Value{state, control})
		if control = first(items); control.IsNil() {
			return onward
		}
		if how, done := m.round(f, s.Body, s.Names, items...); done {
			return how
		}
	}
}
