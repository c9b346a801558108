package gopherlua

import (
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	rtlua "github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

// A module that is one function: it calls its second argument on its first, and returns the result in a table.
type applier struct{ host *rt.Host }

func newApplier(options ...rt.Option) (applier, error) {
	return applier{stdlib.NewState(core.Lua51, options...).Host()}, nil
}

func (a applier) Module() rt.Value {
	return rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		results, err := a.host.Call(args[1], args[0])
		return []rt.Value{rtlua.List(results...)}, err
	})
}

func TestWhatCrossesIsFreed(t *testing.T) {
	state := lua.NewState()
	defer state.Close()
	state.PreloadModule("apply", func(state *lua.LState) int { return Load(state, nil, nil, newApplier) })
	heapAfterCalls := func() uint64 {
		for range 10 {
			err := state.DoString(`
				local apply = require("apply")
				for i = 1, 1000 do
					local ring = {size = i}
					ring.next = ring
					assert(apply(ring, function(r) return r.next.size + i end)[1] == 2 * i)
				end`)
			if err != nil {
				t.Fatal(err)
			}
			runtime.GC()
		}
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return stats.HeapAlloc
	}
	heapAfterCalls()
	if before, after := heapAfterCalls(), heapAfterCalls(); after > before+4<<20 {
		t.Errorf("the heap grew from %d to %d bytes in 10,000 calls", before, after)
	}
}
