package flow

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/internal/arena"
)

var (
	valuePool   arena.Pool[Value]
	callPool    arena.Pool[Call]
	bindingPool arena.Pool[Binding]
	slicePool   arena.Pool[*Value]
	cellPool    arena.Pool[cell]
)

// memory is where a graph's parts live, until its program is released.
type memory struct {
	values   *arena.Slab[Value]
	calls    *arena.Slab[Call]
	bindings *arena.Slab[Binding]
	slices   *arena.Slab[*Value]
	cells    *arena.Slab[cell]
}

func memoryFor(p *analyze.Program) memory {
	return memory{valuePool.Slab(p.OnRelease), callPool.Slab(p.OnRelease), bindingPool.Slab(p.OnRelease), slicePool.Slab(p.OnRelease), cellPool.Slab(p.OnRelease)}
}

func (m *memory) newCell(name string, owner *Value) *cell {
	c := m.cells.New()
	c.name, c.owner = name, owner
	return c
}
