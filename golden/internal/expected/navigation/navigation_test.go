package navigation

import (
	"math"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

var (
	angle  = 7.5
	a, b   = rt.Vec3{X: 1, Y: 2, Z: 3}, rt.Vec3{X: 0, Y: 0.6, Z: 0.8}
	target = rt.Vec2{X: -30, Y: 40}

	number float64
	vector rt.Vec3
)

// A call is made on the generated Go, or on the Lua with the same arguments.
type call struct {
	name string
	args []any
	run  func()
}

var calls = []call{
	{"wrap", []any{angle}, func() { number = Wrap(angle) }},
	{"dot", []any{a, b}, func() { number = Dot(a, b) }},
	{"cross", []any{a, b}, func() { vector = Cross(a, b) }},
	{"flatten", []any{a, b}, func() { vector = Flatten(a, b) }},
}

func TestSameAsTheInterpreter(t *testing.T) {
	for _, c := range calls {
		c.run()
		switch want := interpreted(t, c)().(type) {
		case lua.LNumber:
			if math.Abs(number-float64(want)) > 1e-12 {
				t.Errorf("%s gives %v, want %v", c.name, number, want)
			}
		case *lua.LTable:
			part := func(key string) float64 { return float64(want.RawGetString(key).(lua.LNumber)) }
			if want := (rt.Vec3{X: part("x"), Y: part("y"), Z: part("z")}); vector != want {
				t.Errorf("%s gives %v, want %v", c.name, vector, want)
			}
		default:
			t.Errorf("the interpreter's %s gives %v", c.name, want)
		}
	}
}

func TestSteerTo(t *testing.T) {
	if rudder, distance := SteerTo(rt.Vec2{}, target, 2*math.Pi); rudder != -1 || distance != 50 {
		t.Errorf("heading north, the rudder is %v and the distance %v", rudder, distance)
	}
	if rudder, distance := SteerTo(target, target, 1); rudder != 0 || distance != 0 {
		t.Errorf("on arrival, the rudder is %v and the distance %v", rudder, distance)
	}
}

func TestNothingIsAllocated(t *testing.T) {
	for _, c := range calls {
		if count := testing.AllocsPerRun(100, c.run); count != 0 {
			t.Errorf("%s allocates %v times", c.name, count)
		}
	}
}

func BenchmarkCall(b *testing.B) {
	for _, c := range calls {
		b.Run(c.name+"/gimbal", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
		})
		b.Run(c.name+"/gopher-lua", func(b *testing.B) {
			run := interpreted(b, c)
			b.ReportAllocs()
			for b.Loop() {
				run()
			}
		})
	}
}

// interpreted prepares the call in gopher-lua. Its argument tables are made only once.
func interpreted(t testing.TB, c call) func() lua.LValue {
	state := lua.NewState()
	t.Cleanup(state.Close)
	if err := state.DoFile("navigation.lua"); err != nil {
		t.Fatal(err)
	}
	var args []lua.LValue
	for _, arg := range c.args {
		args = append(args, toLua(state, arg))
	}
	function := lua.P{Fn: state.GetGlobal(c.name), NRet: 1}
	return func() lua.LValue {
		if err := state.CallByParam(function, args...); err != nil {
			t.Fatal(err)
		}
		defer state.Pop(1)
		return state.Get(-1)
	}
}

func toLua(state *lua.LState, arg any) lua.LValue {
	v, ok := arg.(rt.Vec3)
	if !ok {
		return lua.LNumber(arg.(float64))
	}
	table := state.NewTable()
	table.RawSetString("x", lua.LNumber(v.X))
	table.RawSetString("y", lua.LNumber(v.Y))
	table.RawSetString("z", lua.LNumber(v.Z))
	return table
}
