package flow

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostKept bounds how many values of one place are remembered between roots.
const mostKept = 24

// A cell is a place that holds a value: a local, a global or a field.
type cell struct {
	name     string
	variable *parse.Variable // for a local
	global   *analyze.Global
	owner    *Value // for a field: its table
	key      *Value // for a field with a computed key

	binding
	last    *Value   // what was written last, on any path
	kept    []*Value // what it held at the end of each root that wrote it
	unknown *Value   // stands for its content where that is not known
	dirty   bool     // written by the current root
	inner   bool     // assigned inside a function

	declared    int32 // the time, for a local
	innerWrites int32 // one more than [builder.innerWrites], once that is known

	mark int32 // scratch, for passes over the trail
	base *Value
}

// A binding is the content of a cell on the current path.
type binding struct {
	value *Value
	root  int32 // the root that wrote it
	time  int32 // when
}

// An undo restores a cell when the run backs out of a branch.
type undo struct {
	cell *cell
	old  binding
}

// A change is what a branch left in a cell.
type change struct {
	cell  *cell
	value *Value
}

// read returns what c holds, for the expression at.
func (b *builder) read(c *cell, at parse.Node) *Value {
	b.carry(c, at)
	return b.content(c, at)
}

func (b *builder) content(c *cell, at parse.Node) *Value {
	if c.value != nil && (c.root == b.root || b.isSettled(c)) {
		return c.value
	}
	if c.unknown == nil {
		c.unknown = b.placeholder(c, at)
		b.placeholders = append(b.placeholders, c)
	}
	c.unknown.Held = c.kept // so far; link completes it
	if c.unknown.Decl == nil {
		c.unknown.Decl = b.commonClass(c.kept)
	}
	return c.unknown
}

// isSettled reports whether what an earlier root left in c is there for good.
func (b *builder) isSettled(c *cell) bool {
	switch sites := b.innerWrites(c); {
	case c.key != nil || c.owner != nil && len(c.owner.object.items) > 0 && isPosition(c.name):
		return false
	case c.owner != nil && c.value.Op != Function && b.isMeasuredField(c):
		return false
	case c.value.Op == Bool && (c.owner != nil || c.global != nil && b.program.DefinedElsewhere(c.name)):
		return false // a flag is there to be switched, perhaps by another file or under a computed key
	case sites == 0:
		return true
	case sites > 1 || !c.inner || len(c.kept) != 1:
		return c.value.Op == Function && len(c.kept) == 1
	}
	return c.value.Op == Table || c.value.Op == Function || c.value.isConst || isEngineFunction(c.value)
}

func isPosition(key string) bool { return key != "" && '0' <= key[0] && key[0] <= '9' }

func isEngineFunction(v *Value) bool { return v.Decl != nil && v.Decl.Func != nil }

func (b *builder) placeholder(c *cell, at parse.Node) *Value {
	switch {
	case c.key != nil:
		v := b.newValue(Index, at, c.owner, c.key)
		v.hash = mix(mix(uint64(Index), c.owner.hash), c.key.hash)
		v.Decl = elementDecl(c.owner)
		return v
	case c.owner != nil:
		v := b.newValue(Field, at, c.owner)
		v.Name, v.hash = c.name, mix(c.owner.hash, hashText(c.name))
		v.Decl = b.fieldDecl(c.owner, c.name)
		return v
	}
	v := b.newValue(State, at)
	v.Name = c.name
	if c.global != nil {
		v.Decl = c.global.Decl
		if !slices.ContainsFunc(c.global.Writes, isByName) {
			v.Op = Global
		}
	}
	return v
}

func (b *builder) write(c *cell, v *Value, at parse.Node) {
	b.carry(c, at)
	b.set(c, v)
}

func (b *builder) set(c *cell, v *Value) {
	b.trail = append(b.trail, undo{c, c.binding})
	b.initialise(c, v)
}

// initialise fills a new cell, which no other path can have seen.
func (b *builder) initialise(c *cell, v *Value) {
	b.time++
	c.binding, c.last = binding{v, b.root, b.time}, v
	if !c.dirty && (c.variable == nil || c.variable.Captured) {
		c.dirty = true
		b.dirty = append(b.dirty, c)
	}
}

// keep remembers what the root that has just ended left for the others.
func (b *builder) keep() {
	for _, c := range b.dirty {
		c.dirty = false
		if c.value == nil || c.root != b.root {
			continue
		}
		c.last = c.value
		if c.value.Op != Nil && c.value != c.unknown && len(c.kept) < mostKept && !slices.Contains(c.kept, c.value) {
			c.kept = b.slices.Append(c.kept, c.value)
		}
	}
	b.dirty, b.trail = b.dirty[:0], b.trail[:0]
}

// A checkpoint is a moment that the run may back out to.
type checkpoint struct {
	trail        int
	time, values int32
}

func (b *builder) checkpoint() checkpoint {
	b.time++
	return checkpoint{len(b.trail), b.time, int32(len(b.graph.Values))}
}

// declares reports whether c is a local that was declared since the checkpoint, so that no other path has it.
func (p checkpoint) declares(c *cell) bool { return c.variable != nil && c.declared > p.time }

// creates is like declares, for the fields of a new table too.
func (p checkpoint) creates(c *cell) bool {
	return p.declares(c) || c.owner != nil && c.owner.Op == Table && c.owner.ID >= p.values
}

// changesSince lists the cells written since a checkpoint, but for those that isOwn accepts.
func (b *builder) changesSince(p checkpoint, isOwn func(*cell) bool) []change {
	b.marks++
	changes := b.spareChanges[:0]
	for _, u := range b.trail[p.trail:] {
		if u.cell.mark != b.marks && !isOwn(u.cell) {
			u.cell.mark = b.marks
			changes = append(changes, change{u.cell, u.cell.value})
		}
	}
	b.spareChanges = changes
	return b.changes.Of(changes...)
}

// rewind undoes the writes since a checkpoint, but for those that isOwn accepts.
func (b *builder) rewind(p checkpoint, isOwn func(*cell) bool) {
	for _, u := range slices.Backward(b.trail[p.trail:]) {
		if !isOwn(u.cell) {
			u.cell.binding = u.old
		}
	}
	b.trail = b.trail[:p.trail]
}

func (b *builder) variableCell(name *parse.Name) *cell {
	if name.Var == nil {
		return b.cellOf(b.program.GlobalAt(b.frame.File, name))
	}
	f := b.frame
	for f.Func != name.Var.Owner && f.outer != nil {
		f = f.outer
	}
	if f.Func != name.Var.Owner {
		return &cell{name: name.Name, variable: name.Var}
	}
	c := &f.locals[f.survey.slots[name.Var.Index]]
	if c.variable == nil {
		c.name, c.variable = name.Name, name.Var
	}
	return c
}

func (b *builder) cellOf(global *analyze.Global) *cell {
	if missing := global.Index + 1 - len(b.globals); missing > 0 {
		b.globals = append(b.globals, make([]*cell, missing)...)
	}
	c := b.globals[global.Index]
	if c == nil {
		c = b.newCell(global.Name, nil)
		c.global, b.globals[global.Index] = global, c
	}
	return c
}

// isMeasuredField reports whether c is an angle of the engine's, which it may change at any time.
func (b *builder) isMeasuredField(c *cell) bool {
	decl := b.fieldDecl(c.owner, c.name)
	return decl != nil && decl.Unit != 0 && c.owner.Op != Table
}
