package labels

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// These functions need a Lua state, for the depth of calls and for string.format.
var calls = map[string]struct {
	argument    float64
	run         func() (any, error)
	want        any
	allocations float64
}{
	"orders": {5, func() (any, error) { return Orders(5) }, int64(120), 0},
	"speed":  {10, func() (any, error) { return Speed(10), nil }, "19.4 kn", 2}, // the text, and the test's box for it
}

func TestACallAllocatesOnlyItsResult(t *testing.T) {
	for name, c := range calls {
		if got, err := c.run(); got != c.want || err != nil {
			t.Errorf("%s gives %v, %v, want %v", name, got, err, c.want)
		}
		if got := testing.AllocsPerRun(100, func() { c.run() }); got > c.allocations {
			t.Errorf("%s allocates %v times, want %v", name, got, c.allocations)
		}
	}
}

func BenchmarkCalls(b *testing.B) {
	state := lua.NewState()
	defer state.Close()
	if err := state.DoFile("labels.lua"); err != nil {
		b.Fatal(err)
	}
	module := state.Get(-1)
	for name, c := range calls {
		b.Run(name+"/gimbal", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
		b.Run(name+"/gopher-lua", func(b *testing.B) {
			b.ReportAllocs()
			for fn := state.GetField(module, name); b.Loop(); {
				if err := state.CallByParam(lua.P{Fn: fn, Protect: true}, lua.LNumber(c.argument)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
