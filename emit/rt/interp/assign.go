package interp

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// vectorSize is how many values an assignment can move without a list: enough for x, y and z.
const vectorSize = 3

// assignNames compiles a declaration, or an assignment that has only names on its left.
func assignNames(targets []destination, values expressions) stmt {
	switch isExact := values.rest == nil && len(values.fixed) == len(targets); {
	case isExact && len(targets) == 1:
		return assignName(targets[0], values.fixed[0])
	case isExact && len(targets) <= vectorSize:
		n := new(struct {
			targets [vectorSize]destination
			values  [vectorSize]operand
			count   int
		})
		n.count = copy(n.targets[:], targets)
		copy(n.values[:], values.fixed)
		return func(f *frame) (lua.Value, int) {
			a, b := n.values[0].get(f), n.values[1].get(f)
			if n.count == vectorSize {
				n.targets[2].set(f, n.values[2].get(f))
			}
			n.targets[1].set(f, b)
			n.targets[0].set(f, a)
			return lua.Value{}, proceed
		}
	}
	n := &struct {
		targets []destination
		values  expressions
	}{targets, values}
	return func(f *frame) (lua.Value, int) {
		var room [fewValues]lua.Value
		values := n.values.exactly(len(n.targets), f, room[:0])
		for i := len(values) - 1; i >= 0; i-- {
			n.targets[i].set(f, values[i])
		}
		return lua.Value{}, proceed
	}
}

//go:noinline
func assignName(target destination, value operand) stmt {
	n := &struct {
		target destination
		value  operand
	}{target, value}
	if target.store == nil && value.eval != nil {
		return func(f *frame) (lua.Value, int) {
			v := n.value.eval(f)
			*f.local(n.target.slot) = v
			return lua.Value{}, proceed
		}
	}
	return func(f *frame) (lua.Value, int) {
		n.target.set(f, n.value.get(f))
		return lua.Value{}, proceed
	}
}

// valuesFor compiles the right side for a number of targets. A call that fills only the last gives one value.
func (c *compiler) valuesFor(targets int, exprs []parse.Expr) expressions {
	if len(exprs) >= targets {
		return expressions{fixed: c.operands(exprs)}
	}
	return c.expressions(exprs)
}

func (c *compiler) assign(s *parse.Assign) stmt {
	offset := endOf(s)
	if s.Declares {
		offset = s.Span().Start
	}
	if index, ok := s.Targets[0].(*parse.Index); ok && len(s.Targets)+len(s.Values) == 2 && !c.isTapped(index) {
		return c.assignIndex(index, s.Values[0], c.site(offset, index.Object))
	}
	var names []destination
	for _, target := range s.Targets {
		name, ok := target.(*parse.Name)
		if !ok {
			return c.assignMany(s, offset)
		}
		names = append(names, c.destination(name))
	}
	return assignNames(names, c.valuesFor(len(names), s.Values))
}

func (c *compiler) assignIndex(target *parse.Index, value parse.Expr, at core.Site) stmt {
	name, isField := c.fieldName(target.Key)
	if !isField {
		n := &struct {
			operands [3]operand
			at       core.Site
		}{[3]operand(c.instructionOperands(target.Object, target.Key, value)), at}
		return func(f *frame) (lua.Value, int) {
			object, key, v := n.operands[0].get(f), n.operands[1].get(f), n.operands[2].get(f)
			if key.IsInt() {
				f.l.SetItem(object, key.AsInt(), v, n.at)
			} else {
				f.l.SetIndex(object, key, v, n.at)
			}
			return lua.Value{}, proceed
		}
	}
	var operands []operand
	// From Lua 5.2 on, one instruction stores a named field of an upvalue too.
	if object, ok := target.Object.(*parse.Name); ok && c.dialect >= core.Lua52 && mayChange(object.Var) {
		operands = readLate(c.operands([]parse.Expr{object, value}), []bool{mayCall(value), false})
	} else {
		operands = c.instructionOperands(target.Object, value)
	}
	n := &struct {
		field
		value operand
	}{field{object: operands[0], key: name, at: at}, operands[1]}
	return func(f *frame) (lua.Value, int) {
		object, v := n.object.get(f), n.value.get(f)
		f.l.Set(object, n.key, v, &n.cache, n.at)
		return lua.Value{}, proceed
	}
}

// A target is any left side of an assignment: a name, a field or an index.
type target struct {
	field
	index          operand
	name           destination
	isName, hasKey bool
	// These are set if it is a variable that Lua reads only after the values.
	lateObject, lateIndex bool
	tap                   *tap
}

func (c *compiler) target(e parse.Expr, offset int) target {
	index, ok := e.(*parse.Index)
	if !ok {
		return target{name: c.destination(e.(*parse.Name)), isName: true}
	}
	t := target{field: field{object: c.operand(index.Object), at: c.site(offset, index.Object)}, tap: c.machine.taps[e]}
	if t.key, t.hasKey = c.fieldName(index.Key); !t.hasKey {
		t.index = c.operand(index.Key)
	}
	return t
}

// set stores v, given the values of the target's object and index.
func (t *target) set(f *frame, object, index, v lua.Value) {
	if t.tap != nil {
		v = t.tap.watched(v)
	}
	switch {
	case t.hasKey:
		f.l.Set(object, t.key, v, &t.cache, t.at)
	case t.isName:
		t.name.set(f, v)
	default:
		f.l.SetIndex(object, index, v, t.at)
	}
}

// assignMany evaluates from left to right and stores from right to left, as Lua's interpreters do.
func (c *compiler) assignMany(s *parse.Assign, offset int) stmt {
	n := &struct {
		targets []target
		values  expressions
	}{values: c.valuesFor(len(s.Targets), s.Values)}
	for i, e := range s.Targets {
		t := c.target(e, offset)
		isLate := func(part parse.Expr, evenUpvalue bool) bool {
			name, isName := parse.Unparen(part).(*parse.Name)
			return isName && mayChange(name.Var) && (evenUpvalue || c.slots[name.Var] != 0) && !s.AssignsAfter(i, part)
		}
		if index, ok := e.(*parse.Index); ok {
			t.lateObject, t.lateIndex = isLate(index.Object, t.hasKey && c.dialect >= core.Lua52), isLate(index.Key, false)
		}
		n.targets = append(n.targets, t)
	}
	if len(s.Values) == len(s.Targets) && len(s.Targets) <= vectorSize && len(s.Targets) > 1 && allPlainFields(n.targets) {
		return assignFields(n.targets, n.values.fixed)
	}
	return func(f *frame) (lua.Value, int) {
		const fewTargets = 4
		var placeRoom [2 * fewTargets]lua.Value
		var valueRoom [fewTargets]lua.Value
		places := placeRoom[:0]
		for i := range n.targets {
			places = append(places, n.targets[i].object.get(f), n.targets[i].index.get(f))
		}
		values := n.values.exactly(len(n.targets), f, valueRoom[:0])
		for i := range n.targets {
			if n.targets[i].lateObject {
				places[2*i] = n.targets[i].object.get(f)
			}
			if n.targets[i].lateIndex {
				places[2*i+1] = n.targets[i].index.get(f)
			}
		}
		for i := len(values) - 1; i >= 0; i-- {
			n.targets[i].set(f, places[2*i], places[2*i+1], values[i])
		}
		return lua.Value{}, proceed
	}
}

// allPlainFields reports whether the targets are all fields of locals, which nothing can change meanwhile.
func allPlainFields(targets []target) bool {
	return !slices.ContainsFunc(targets, func(t target) bool { return !t.hasKey || t.object.slot == 0 || t.tap != nil })
}

// assignFields compiles the like of "v.x, v.y = v.y, -v.x".
//
//go:noinline
func assignFields(targets []target, values []operand) stmt {
	return func(f *frame) (lua.Value, int) {
		var held [vectorSize]lua.Value
		for i := range values {
			held[i] = values[i].get(f)
		}
		for i := len(targets) - 1; i >= 0; i-- {
			t := &targets[i]
			f.l.Set(*f.local(t.object.slot), t.key, held[i], &t.cache, t.at)
		}
		return lua.Value{}, proceed
	}
}

func (c *compiler) compoundAssign(s *parse.CompoundAssign) stmt {
	at := c.site(endOf(s), s.Target, s.Value)
	if name, ok := s.Target.(*parse.Name); ok {
		current := operand{slot: c.plainSlot(name.Var)}
		if current.slot == 0 {
			current.eval = c.name(name)
		}
		combined := &pair{current, c.operand(s.Value), at}
		return assignName(c.destination(name), operand{eval: combined.arithmetic(s.Op, c.dialect)})
	}
	t, value, apply := new(c.target(s.Target, endOf(s.Target))), c.expr(s.Value), operation(s.Op, c.dialect)
	return func(f *frame) (lua.Value, int) {
		object, index := t.object.get(f), t.index.get(f)
		var current lua.Value
		if t.hasKey {
			current = f.l.Get(object, t.key, &t.cache, t.at)
		} else {
			current = f.l.Index(object, index, t.at)
		}
		t.set(f, object, index, apply(f.l, current, value(f), at))
		return lua.Value{}, proceed
	}
}
