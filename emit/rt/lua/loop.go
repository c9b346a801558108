package lua

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Loop is a numeric for loop over values of unknown type.
type Loop struct {
	current Value
	rounds  uint64 // integers: the rounds left
	step    int64
	stride  float64 // floats
	stop    float64
	started bool
}

// Loop starts a numeric for loop.
func (l *State) Loop(at core.Site, start, stop, step Value) Loop {
	if start.IsInt() && step.IsInt() {
		limit, runs := l.LoopLimit(at, stop, step.AsInt())
		more, inRange := uint64(math.MaxUint64), start.AsInt() >= limit
		if step.AsInt() != 0 {
			more, inRange = core.Rounds(start.AsInt(), limit, step.AsInt())
		}
		if !runs || !inRange {
			return Loop{current: start, started: true}
		}
		if more == math.MaxUint64 { // it will not come to an end
			more--
		}
		return Loop{current: Int(start.AsInt() - step.AsInt()), rounds: more + 1, step: step.AsInt(), started: true}
	}
	if l.dialect < core.Lua53 {
		l.loopNumber(at, start, "initial value")
	}
	loop := Loop{stop: l.loopNumber(at, stop, "limit").F, stride: l.loopNumber(at, step, "step").F}
	first := l.loopNumber(at, start, "initial value").F
	switch l.dialect {
	case core.Lua51, core.Lua52, core.Lua53:
		first = first - loop.stride + loop.stride // as they round it
	case core.Lua54, core.Lua55:
		if loop.stride == 0 {
			core.Raise(at, "'for' step is zero")
		}
	}
	loop.current = Float(first)
	if !loop.inRange() && (l.dialect < core.Lua54 || first == first && loop.stop == loop.stop) {
		return Loop{current: Int(0), started: true}
	}
	return loop
}

func (l *State) loopNumber(at core.Site, v Value, what string) core.Num {
	n, ok := l.ToNumber(v)
	switch {
	case ok:
		return n
	case l.dialect >= core.Lua54:
		panic(ErrorAt(at, "bad 'for' "+what+" (number expected, got "+l.typeName(v)+")"))
	}
	panic(ErrorAt(at, "'for' "+what+" must be a number"))
}

// LoopLimit converts the limit of a loop over integers. It reports false if the
// loop cannot run.
func (l *State) LoopLimit(at core.Site, stop Value, step int64) (limit int64, runs bool) {
	if step == 0 && l.dialect >= core.Lua54 {
		core.Raise(at, "'for' step is zero")
	}
	n := l.loopNumber(at, stop, "limit")
	switch {
	case n.IsInt():
	case step < 0:
		n = core.CeilNum(n.F)
	default:
		n = core.FloorNum(n.F)
	}
	switch {
	case n.IsInt():
		return n.Int(), true
	case n.F > 0:
		return math.MaxInt64, step >= 0
	}
	return math.MinInt64, step < 0
}

// Next starts the next round, if there is one.
func (p *Loop) Next() bool { return guardLoop(p, (*Loop).advance) }

func guardLoop(p *Loop, advance func(*Loop) bool) bool {
	if p.rounds == 0 {
		return advance(p)
	}
	p.rounds--
	p.current.n = math.Float64frombits(math.Float64bits(p.current.n) + uint64(p.step))
	return true
}

// advance is Next for floats.
func (p *Loop) advance() bool {
	if !p.started {
		p.started = true
		return true
	}
	p.current.n += p.stride
	return p.current.IsFloat() && p.inRange()
}

func (p *Loop) inRange() bool {
	if p.stride > 0 {
		return p.current.n <= p.stop
	}
	return p.stop <= p.current.n
}

// Value returns the loop's variable.
func (p *Loop) Value() Value { return p.current }

// An Iterator is a generic for loop.
type Iterator struct {
	Key, Value Value // the first two variables

	l        *State
	at       core.Site
	f, state Value
	position int
	former   *Table // how the table was at the start, if it may be moved meanwhile
	kind     iteration
}

type iteration uint8

const (
	byCall iteration = iota
	byPairs
	byIpairs
)

// Iterate starts a generic for loop.
func (l *State) Iterate(at core.Site, f, state, control Value) Iterator {
	it := Iterator{Key: control, l: l, at: at, f: f, state: state}
	switch {
	case f.p == l.Next.p && state.IsTable() && control.IsNil():
		it.kind = byPairs
		if l.MovesTables {
			it.former = state.AsTable().beforeMove()
		}
	case f.p == l.NextItem.p && state.IsTable() && control.IsNumber() && control.bits() == 0:
		it.kind = byIpairs
	case l.dialect == core.Luau && f.IsTable() && !f.AsTable().Has(eventCall):
		if handler := l.Metafield(f, "__iter"); !handler.IsNil() {
			it.f = l.Call1(at, handler, f)
			it.state, it.Key = l.Result(1), l.Result(2)
		} else {
			return l.Iterate(at, l.Next, f, Value{})
		}
	}
	return it
}

// Next starts the next round, if there is one. Variables after the second come
// from [State.Result].
func (it *Iterator) Next() bool {
	l := it.l
	switch it.kind {
	case byIpairs:
		it.position++
		i, t := int64(it.position), it.state.AsTable()
		if uint(it.position-1) < uint(t.length) {
			it.Value = *t.item(it.position - 1)
		} else {
			it.Value = t.GetInt(i)
		}
		if it.Value.IsNil() && l.dialect >= core.Lua53 {
			it.Value = l.item(it.state, i, "")
		}
		it.Key, l.count = l.Whole(i), 0
		return !it.Value.IsNil()
	case byPairs:
		if t := it.state.AsTable(); t.flags&foreign == 0 {
			it.Key, it.Value, it.position = t.scan(it.position)
		} else {
			it.advanceForeign(t)
		}
		it.Key, l.count = l.Adopt(it.Key), 0
		return it.position > 0
	}
	it.Key = l.Call2(it.at, it.f, it.state, it.Key)
	it.Value = l.Result(1)
	return !it.Key.IsNil()
}

// beforeMove returns a copy of t that shares its contents, if a move may change their order.
func (t *Table) beforeMove() *Table {
	if t.flags&foreign != 0 || t.hash == nil || t.hash.indices == 0 {
		return nil
	}
	return new(*t)
}

func (it *Iterator) advanceForeign(t *Table) {
	if it.former == nil {
		it.Key, it.Value, it.position = t.advance(it.Key, it.position)
		return
	}
	for it.Value = (Value{}); it.Value.IsNil(); it.Value = t.Get(it.Key) {
		if it.Key, _, it.position = it.former.scan(it.position); it.position == 0 {
			return
		}
	}
}

// Adopt turns an integer into a float if the dialect has no integers.
func (l *State) Adopt(v Value) Value {
	if l.dialect < core.Lua53 && v.IsInt() {
		return Float(float64(v.AsInt()))
	}
	return v
}
