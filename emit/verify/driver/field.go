package driver

import (
	"fmt"
	"reflect"
	"slices"
)

// A path leads from a variable through fields and items.
type path struct {
	root   *variable
	keys   []any
	shapes []*shape // of the root, and of what each key selects
}

func (a path) last() *shape { return a.shapes[len(a.shapes)-1] }

func (a path) holder() path { return path{a.root, a.keys[:len(a.keys)-1], a.shapes[:len(a.shapes)-1]} }

// contents returns the shape of the table that a value holds or points to.
func (s *shape) contents() *shape {
	if s = s.present(); s.kind == pointer {
		return s.element
	}
	return s
}

// choosePath follows random keys from a variable. It reports false if there are none.
func (p *planner) choosePath(v *variable) (path, bool) {
	a := path{root: v, shapes: []*shape{v.shape}}
	for len(a.keys) == 0 || len(a.keys) < mostDepth-1 && p.chance(60) {
		table := a.last().contents()
		choices := p.layout(table, 0)
		if len(choices) == 0 {
			break
		}
		next := pick(p, choices)
		a.keys, a.shapes = append(a.keys, next.key), append(a.shapes, next.shape)
	}
	return a, len(a.keys) > 0
}

// follow returns what the path leads to, which is invalid if that or anything on the way is nil.
func (a path) follow() reflect.Value {
	v := a.root.value
	for i, key := range a.keys {
		if !v.IsValid() {
			break
		}
		all := parts(reflect.Indirect(v), a.shapes[i].contents())
		at := slices.IndexFunc(all, func(p part) bool { return p.key == key })
		if at < 0 {
			return reflect.Value{}
		}
		v = unwrap(all[at].value, all[at].shape)
	}
	return v
}

func (a path) text() string {
	text := a.root.name
	for _, key := range a.keys {
		text += indexing(key)
	}
	return text
}

// followCode is follow in Lua.
func (a path) followCode() string {
	code := fmt.Sprintf("follow(%d, %s", a.last().index, a.root.name)
	for _, key := range a.keys {
		code += ", " + keyLiteral(key)
	}
	return code + ")"
}

// read keeps a part of a variable in a new one.
func (p *planner) read(v *variable) {
	a, ok := p.choosePath(v)
	if !ok || a.last().present().isScalar() || p.isFull() {
		return
	}
	held := p.declare(a.last(), v.origin)
	shown := copyOf(expression{lua: a.text()}, held.shape)
	p.add(&step{
		Step:  Step{Targets: []string{held.name}, Text: shown.lua, Export: -1},
		needs: []*variable{v}, run: func() { held.set(a.follow(), held.shape) },
	}, "", fmt.Sprintf("%s = copy(%d, %s)", held.name, held.shape.index, a.followCode()))
}

// write sets a field or an item. A variable that is no pointer is the host's own copy, which
// nothing else sees change, so Lua gets a new table for it first.
func (p *planner) write(v *variable) {
	a, ok := p.choosePath(v)
	if !ok {
		return
	}
	a = a.untilInlined()
	holder, key := a.holder(), a.keys[len(a.keys)-1]
	table := holder.last().contents()
	x, ok := p.stored(a.last(), 1)
	if !ok || x.lua == "nil" && table.is(array, slice) {
		return
	}
	// Go cannot make a list longer by setting an item.
	needed := holder
	if table.is(array, slice) {
		needed = a
	}
	s := &step{Step: Step{Targets: []string{a.text()}, Text: x.lua, Export: -1}, needs: append(x.needs, v)}
	s.guard = func() bool { return needed.follow().IsValid() }
	s.run = func() {
		v.set(v.value, v.shape)
		store(reflect.Indirect(holder.follow()), table, key, x.eval())
	}
	p.add(s, needed.followCode(), fmt.Sprintf("%s = copy(%d, %[1]s) write(%[3]s, %s, %s, %d)",
		v.name, v.shape.index, holder.text(), keyLiteral(key), x.lua, a.last().index))
}

// untilInlined ends a path at a struct or an array that is stored in something shared. A host
// that sets a field of that changes one copy, as it does by replacing the whole.
func (a path) untilInlined() path {
	shared := false
	for i, s := range a.shapes {
		if shared && s.present().is(record, array) {
			return path{a.root, a.keys[:i], a.shapes[:i+1]}
		}
		shared = shared || s.present().is(pointer, dictionary)
	}
	return a
}
