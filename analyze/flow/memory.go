package flow

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/internal/arena"
)

var (
	valuePool    arena.Pool[Value]
	callPool     arena.Pool[Call]
	bindingPool  arena.Pool[Binding]
	slicePool    arena.Pool[*Value]
	cellPool     arena.Pool[cell]
	framePool    arena.Pool[Frame]
	guardPool    arena.Pool[Guard]
	changePool   arena.Pool[change]
	exitPool     arena.Pool[exit]
	regionPool   arena.Pool[region]
	objectPool   arena.Pool[object]
	entryPool    arena.Pool[Entry]
	cellListPool arena.Pool[*cell]

	valueLists arena.Lists[*Value]
	callLists  arena.Lists[*Call]
	cellLists  arena.Lists[*cell]
	trails     arena.Lists[undo]
)

// memory is where a graph's parts live, until its program is released.
type memory struct {
	values    *arena.Slab[Value]
	calls     *arena.Slab[Call]
	bindings  *arena.Slab[Binding]
	slices    *arena.Slab[*Value]
	cells     *arena.Slab[cell]
	frames    *arena.Slab[Frame]
	guards    *arena.Slab[Guard]
	changes   *arena.Slab[change]
	exits     *arena.Slab[exit]
	regions   *arena.Slab[region]
	objects   *arena.Slab[object]
	entries   *arena.Slab[Entry]
	cellLists *arena.Slab[*cell]
}

func memoryFor(p *analyze.Program) memory {
	free := p.OnRelease
	return memory{
		valuePool.Slab(free), callPool.Slab(free), bindingPool.Slab(free), slicePool.Slab(free), cellPool.Slab(free),
		framePool.Slab(free), guardPool.Slab(free), changePool.Slab(free), exitPool.Slab(free), regionPool.Slab(free),
		objectPool.Slab(free), entryPool.Slab(free), cellListPool.Slab(free),
	}
}

func (m *memory) newGuard(cond *Value, holds bool, outer *Guard) *Guard {
	g := m.guards.New()
	g.Cond, g.Holds, g.Outer = cond, holds, outer
	return g
}

func (m *memory) newCell(name string, owner *Value) *cell {
	c := m.cells.New()
	c.name, c.owner = name, owner
	return c
}
