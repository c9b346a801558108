package lua_test

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

func TestGoFunctionsConvertTheirArgumentsAndResults(t *testing.T) {
	point := lua.List(rt.Int(3), rt.Int(4), rt.Int(0))
	for _, c := range []struct {
		f    any
		args []rt.Value
		want string
	}{
		{func(x, y float64) float64 { return x / y }, []rt.Value{rt.Int(1), rt.String("2")}, "[0.5]"},
		{strings.Repeat, []rt.Value{rt.Int(7), rt.Float(2)}, "[77]"},
		{strings.Cut, []rt.Value{rt.String("a=b"), rt.String("=")}, "[a b true]"},
		{func(on bool, v rt.Value, rest ...uint8) (bool, rt.Value, int) { return on, v, len(rest) }, nil, "[false nil 0]"},
		{func(rest ...uint8) uint8 { return rest[5] }, []rt.Value{rt.Int(0), rt.Int(1), rt.Int(2), rt.Int(3), rt.Int(4), rt.Int(255)}, "[255]"},
		{rt.Vec3.Length, []rt.Value{point}, "[5.0]"},
		{func(rows [][]int) int { return rows[0][1] }, []rt.Value{lua.List(point)}, "[4]"},
		{func(uint8) {}, []rt.Value{rt.Int(256)}, "bad argument #1 to 'game.util.f' (number has no uint8 representation)"},
		{strings.Repeat, []rt.Value{rt.String("a")}, "bad argument #2 to 'game.util.f' (number expected, got no value)"},
		{func([]rt.Vec2) {}, []rt.Value{point}, "bad argument #1 to 'game.util.f' (list of table of x, y expected, got table)"},
		{func() (int, error) { return 1, nil }, nil, "[1]"},
		{func() (int, error) { return 1, fs.ErrNotExist }, nil, "file does not exist"},
	} {
		l := stdlib.NewState(core.Lua54, rt.WithFunc("game.util.f", c.f))
		results, err := l.Host().Call(l.Host().Global("game").Table().Field("util").Table().Field("f"), c.args...)
		if got := fmt.Sprint(results); err == nil && got != c.want || err != nil && err.Error() != c.want {
			t.Errorf("%T: got %s, %v, want %s", c.f, got, err, c.want)
		}
	}
}

func TestAGoFunctionsTablesComeBackAsTheyWent(t *testing.T) {
	want := []rt.Rotator{{Pitch: 1, Yaw: 2, Roll: 3}}
	var got []rt.Rotator
	host := stdlib.NewState(core.Lua51, rt.WithFunc("give", func() []rt.Rotator { return want }), rt.WithFunc("take", func(r []rt.Rotator) { got = r })).Host()
	given, _ := host.Call(host.Global("give"))
	if _, err := host.Call(host.Global("take"), given...); err != nil || len(got) != 1 || got[0] != want[0] {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFunctionThatCannotBeBoundIsRefused(t *testing.T) {
	for name, f := range map[string]any{"a": 3, "b": (func())(nil), "c": func(chan int) {}, "d": func() map[int]int { return nil }, "print.e": func() {}} {
		l := stdlib.NewState(core.Lua54, rt.WithFunc(name, f))
		if _, err := l.Run(l.Host().Global("print")); err == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("WithFunc(%q): ", name)) || errors.As(err, new(*rt.Error)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func BenchmarkNewState(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		stdlib.NewState(core.Lua54)
	}
}
