package lua

import (
	"maps"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A collector exists once a script has made a weak table or a finalizer. Go's
// collector finds the garbage, and the script's own goroutine runs __gc.
type collector struct {
	registered map[int64]finalizable // by their order
	count      int64
	dead       *deadObjects
	busy       bool // a finalizer is running, so no other may start
	closed     bool
}

// A finalizable is an object that has been given a __gc.
type finalizable struct {
	object Value // weakened, unless it is held
	held   bool  // it shares an allocation, so Go cannot report it
}

func (f finalizable) value() Value {
	if f.held {
		return f.object
	}
	return strengthen(f.object)
}

// deadObjects is where Go's finalizers leave objects. They must not refer to the State, which they would keep alive.
type deadObjects struct {
	sync.Mutex
	objects map[int64]Value
	arrival chan struct{}
}

func (d *deadObjects) add(order int64, v Value) {
	d.Lock()
	d.objects[order] = v
	d.Unlock()
	select {
	case d.arrival <- struct{}{}:
	default:
	}
}

// takeLatest removes the objects that have arrived, and gives their orders with the latest first.
func (d *deadObjects) takeLatest() (objects map[int64]Value, orders []int64) {
	d.Lock()
	defer d.Unlock()
	if len(d.objects) == 0 {
		return nil, nil
	}
	objects, d.objects = d.objects, map[int64]Value{}
	orders = slices.Sorted(maps.Keys(objects))
	slices.Reverse(orders)
	return objects, orders
}

// await waits until so many objects have arrived. Go runs all the finalizers of a
// process on one goroutine, so it gives up if somebody else's is stuck.
func (d *deadObjects) await(count int) {
	for patience := time.After(time.Second); ; {
		d.Lock()
		arrived := len(d.objects)
		d.Unlock()
		if arrived >= count {
			return
		}
		select {
		case <-d.arrival:
		case <-patience:
			return
		}
	}
}

func (l *State) openCollector() *collector {
	if l.collector == nil {
		l.collector = &collector{registered: map[int64]finalizable{}, dead: &deadObjects{objects: map[int64]Value{}, arrival: make(chan struct{}, 1)}}
	}
	return l.collector
}

// Hold keeps x alive up to here.
func Hold[T any](x T) { runtime.KeepAlive(x) }

// Collects reports whether the script has made a weak table or a finalizer.
func (l *State) Collects() bool { return l.collector != nil }

// SetTableMeta gives t a metatable, or none, and honours the __mode and __gc in it.
func (l *State) SetTableMeta(t, meta *Table) {
	if t.flags&foreign != 0 || l.promised&HoldsVariables != 0 {
		l.setSpecialMeta(t, meta)
	} else {
		t.meta = meta
	}
}

func (l *State) setSpecialMeta(t, meta *Table) {
	if t.SetMetatable(meta); l.promised&HoldsVariables == 0 {
		return
	}
	l.lastWithMeta = t
	if t.flags&foreign != 0 || meta != nil && !meta.event(eventMode).IsNil() {
		l.openCollector()
		t.setMode()
	}
	if meta != nil && l.dialect >= core.Lua52 && t.flags&registered == 0 && !meta.event(eventGC).IsNil() {
		t.flags, l.lastWithMeta = t.flags|registered, nil
		l.Finalize(t.Box())
	}
}

// removed is told that a key has been removed from t.
func (l *State) removed(t *Table, key Value) {
	if l.promised&HoldsVariables != 0 {
		t.release(key)
	}
}

// noteMode is told that meta has been given a __mode. Lua leaves it undefined what that
// does to the tables which have meta already, but scripts rely on it for the latest one.
func (l *State) noteMode(meta *Table) {
	if t := l.lastWithMeta; t != nil && t.Metatable() == meta {
		l.openCollector()
		t.setMode()
	}
}

// Finalize has the __gc of a table or a userdata called once the script has dropped it, or is closed.
func (l *State) Finalize(v Value) {
	if l.promised&HoldsVariables == 0 {
		return
	}
	c := l.openCollector()
	if c.closed {
		return
	}
	l.runFinalizers()
	c.count++
	order, dead := c.count, c.dead
	switch t := v.Table(); {
	case t == nil:
		runtime.SetFinalizer((*userdata)(v.p), func(u *userdata) { dead.add(order, u.box()) })
	case t.flags&embedded != 0:
		c.registered[order] = finalizable{v, true}
		return
	default:
		t.detach() // Go never finalizes what points into itself
		runtime.SetFinalizer(t, func(t *Table) { dead.add(order, t.Box()) })
	}
	c.registered[order] = finalizable{object: weaken(v)}
}

// runFinalizers calls the __gc of the objects that have died, the latest first.
func (l *State) runFinalizers() {
	if c := l.collector; c != nil && !c.busy {
		objects, orders := c.dead.takeLatest()
		var first *Error
		for _, order := range orders {
			if _, ok := c.registered[order]; ok {
				delete(c.registered, order)
				if failure := l.finalize(objects[order]); first == nil {
					first = failure
				}
			}
		}
		l.reportFinalizer(first)
	}
}

func (l *State) finalize(v Value) *Error {
	if t := v.Table(); t != nil {
		t.flags &^= registered
	}
	handler := l.Metamethod(v, eventGC)
	if !handler.IsFunction() {
		return nil
	}
	args, results, count, m := slices.Clone(l.args), slices.Clone(l.results), l.count, l.Mark()
	l.collector.busy = true
	defer func() { l.collector.busy = false }()
	failure := l.Unwind(m, l.Try(func() { l.CallBack(handler, 1, v, Value{}) }), Value{})
	l.args, l.results, l.count = args, results, count
	return failure
}

// reportFinalizer raises the error of a finalizer where the dialect does. From Lua 5.4 on it is only a warning.
func (l *State) reportFinalizer(failure *Error) {
	switch {
	case failure == nil:
	case l.dialect >= core.Lua54:
		l.Library.Warn(l, "error in __gc ("+l.explain(failure).Message+")")
	case l.dialect >= core.Lua52:
		panic(&Error{Message: "error in __gc metamethod (" + l.explain(failure).Message + ")"})
	default:
		panic(failure)
	}
}

// Collect is a full collection: afterwards weak tables have lost what the script had
// dropped, and its finalizers have run. It collects the garbage of the whole process.
func (l *State) Collect() {
	for {
		l.dropScratch()
		runtime.GC()
		c := l.collector
		if c == nil || c.busy {
			return
		}
		latest, died := c.count, c.awaitDead()
		l.runFinalizers()
		// Go frees what a finalized object referred to only in the next round.
		if died == 0 || len(c.registered) == 0 || c.count != latest {
			return
		}
	}
}

// awaitDead waits for the objects that Go has found dead, and counts them.
func (c *collector) awaitDead() (count int) {
	for _, f := range c.registered {
		if f.value().IsNil() {
			count++
		}
	}
	c.dead.await(count)
	return count
}

// dropScratch lets go of what earlier calls left lying about.
func (l *State) dropScratch() {
	clear(l.args)
	clear(l.results)
	clear(l.frames[l.depth:])
	l.pending, l.transfer, l.lastWithMeta, l.growing = nil, nil, nil, nil
}

// dropSpentValues is as much of dropScratch as is safe and cheap at a step, where a loop may have yet to read its variables.
func (l *State) dropSpentValues() {
	clear(l.args[:len(l.firstArgs)])
	clear(l.results[min(max(l.count, 0), len(l.firstResults)):len(l.firstResults)])
	l.results[0], l.lastWithMeta = Value{}, nil
}

// SkipFinalizers forgets the finalizers that have not run, as leaving a process does.
func (l *State) SkipFinalizers() { l.takeFinalizable() }

// takeFinalizable returns every object whose finalizer has not run, the latest first.
func (l *State) takeFinalizable() (objects []Value) {
	c := l.collector
	if c == nil {
		return nil
	}
	all := map[int64]Value{}
	for order, f := range c.registered {
		v := f.value()
		switch {
		case v.IsNil():
			continue
		case f.held:
		case v.IsTable():
			runtime.SetFinalizer(v.AsTable(), nil)
		default:
			runtime.SetFinalizer((*userdata)(v.p), nil)
		}
		all[order] = v
	}
	c.dead.await(len(c.registered) - len(all))
	dead, _ := c.dead.takeLatest()
	maps.Copy(all, dead)
	clear(c.registered)
	for _, order := range slices.Backward(slices.Sorted(maps.Keys(all))) {
		objects = append(objects, all[order])
	}
	return objects
}

// closeCollector runs all the finalizers that are left. As in Lua, their errors are dropped.
func (l *State) closeCollector() (err error) {
	if l.collector == nil {
		return nil
	}
	defer l.Recover(l.Mark(), &err)
	l.collector.closed = true
	for _, v := range l.takeFinalizable() {
		if failure := l.finalize(v); l.dialect >= core.Lua54 {
			l.reportFinalizer(failure)
		}
	}
	return nil
}
