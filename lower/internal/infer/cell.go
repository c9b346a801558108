package infer

import "math"

// Time counts the top-level statements that have run. It tells whether a
// function can run before a global, a top-level local or a field of a class is set.
const (
	always    = -1
	afterLoad = math.MaxInt - 1
	never     = math.MaxInt
)

// A Cell is a place whose type is that of all values ever stored in it.
type Cell struct {
	Name string
	// Initial is what the cell holds until it is first written.
	Initial Type

	written    Type
	definedAt  int // it has been written after this time
	sawInitial bool
	readers    watchers
}

func newCell(name string) *Cell { return &Cell{Name: name, definedAt: always} }

func newUnsetCell(name string, initial Type) *Cell {
	return &Cell{Name: name, Initial: initial, definedAt: never}
}

// Type returns the values that the cell must be able to hold.
func (c *Cell) Type() Type {
	if c.sawInitial {
		return Join(c.written, c.Initial)
	}
	return c.written
}

// ReadUnset reports whether the initial value may be read.
func (c *Cell) ReadUnset() bool { return c.sawInitial }

// watchers are the instances to analyse again when something changes.
type watchers struct {
	list []*Instance
	seen map[*Instance]bool
}

func (w *watchers) add(inst *Instance) {
	switch {
	case len(w.list) > 0 && w.list[len(w.list)-1] == inst || w.seen[inst]:
		return
	case len(w.list) == 1:
		w.seen = map[*Instance]bool{w.list[0]: true, inst: true}
	case len(w.list) > 1:
		w.seen[inst] = true
	}
	w.list = append(w.list, inst)
}

func (a *analysis) wake(w *watchers) {
	a.spend(len(w.list) / 8)
	for _, inst := range w.list {
		a.enqueue(inst)
	}
}

func (w *walker) read(c *Cell) Type {
	written := w.peek(c)
	if w.now > c.definedAt {
		return written
	}
	c.sawInitial = true
	return w.settle(Join(written, c.Initial))
}

// peek returns what is stored in c at any time, without its initial value.
func (w *walker) peek(c *Cell) Type {
	c.readers.add(w.inst)
	return c.written
}

func (a *analysis) store(c *Cell, t Type) { a.storeYoung(c, a.publish(t)) }

// storeYoung is store for a place that the script cannot share: a parameter.
func (a *analysis) storeYoung(c *Cell, t Type) {
	if t.unique = false; c.written.Has(Object) && len(t.Tables()) > 0 {
		t = a.lend(t)
	}
	if !c.written.Holds(t) || !c.written.coversAge(t) {
		c.written = a.settle(Join(c.written, t))
		a.wake(&c.readers)
	}
}

// define notes that the statement at hand certainly writes c.
func (w *walker) define(c *Cell) {
	if w.definite {
		c.definedAt = min(c.definedAt, w.loadTime)
	}
}
