package stormworks

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
)

// gameOf returns a function that calls the game's API as a script does, and spells the results.
func gameOf(t *testing.T, c *Controller, options ...lua.Option) func(name string, args ...lua.Value) string {
	host := stdlib.NewState(core.Lua53, c.Options(options...)...).Host()
	return func(name string, args ...lua.Value) string {
		library, function, _ := strings.Cut(name, ".")
		results, err := host.Call(host.Global(library).Table().Field(function), args...)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		return strings.Trim(fmt.Sprint(results), "[]")
	}
}

func TestControllerChannels(t *testing.T) {
	c := &Controller{Input: Composite{Numbers: [Channels]float32{0: 0.1, 31: 7}, Bools: [Channels]bool{1: true}}}
	game := gameOf(t, c)
	got := []string{game("input.getNumber", lua.Int(1)), game("input.getNumber", lua.Float(32.5)), game("input.getNumber", lua.String("32")),
		game("input.getNumber", lua.Int(33)), game("input.getNumber"), game("input.getBool", lua.Int(2)), game("input.getBool", lua.Int(0))}
	if want := "[0.10000000149012 7.0 7.0 0.0 0.0 true false]"; fmt.Sprint(got) != want {
		t.Errorf("the inputs read %v, want %v", got, want)
	}

	game("output.setNumber", lua.Int(2), lua.Int(1<<24+1))
	game("output.setNumber", lua.Int(3), lua.Nil)
	game("output.setNumber", lua.Int(33), lua.Int(1))
	game("output.setBool", lua.Int(32), lua.Int(0))
	if want := (Composite{Numbers: [Channels]float32{1: 1 << 24}, Bools: [Channels]bool{31: true}}); c.Output != want {
		t.Errorf("the output is %v, want %v", c.Output, want)
	}
	if got := c.Usage().Numbers; got != [Channels]bool{1: true, 2: true} {
		t.Errorf("the numbers written are %v", got)
	}
	if got := c.Usage(); got.InputNumbers != [Channels]bool{0: true, 31: true} || got.InputBools != [Channels]bool{1: true} {
		t.Errorf("the inputs read are %v and %v", got.InputNumbers, got.InputBools)
	}
}

func TestCallInTheWrongCallbackIsAnError(t *testing.T) {
	c := &Controller{}
	host := stdlib.NewState(core.Lua53, c.Options()...).Host()
	for name, wrong := range map[string]string{
		"input.getNumber": "onDraw", "input.getBool": "onDraw", "output.setNumber": "onDraw", "output.setBool": "onDraw",
		"screen.getWidth": "onTick", "screen.drawText": "onTick", "property.getNumber": "", "map.mapToScreen": "",
	} {
		call := func() error {
			library, function, _ := strings.Cut(name, ".")
			_, err := host.Call(host.Global(library).Table().Field(function), lua.Int(1))
			return err
		}
		for callback, err := range map[string]error{"onTick": c.Ticking(call), "onDraw": c.Drawing(NewCanvas(1, 1), call), "the top level": call()} {
			if refused := strings.HasPrefix(fmt.Sprint(err), name+" cannot be called in "+callback); refused != (callback == wrong) {
				t.Errorf("%s in %s gives %v", name, callback, err)
			}
		}
	}
}

func TestControllerPropertiesAndMessages(t *testing.T) {
	var log bytes.Buffer
	given := Properties{Numbers: map[string]float32{"Gain": 2}}
	c := &Controller{Properties: given.Or(Properties{Numbers: map[string]float32{"Gain": 1}, Texts: map[string]string{"Name": "Tug"}})}
	c.HTTPGet = func(port int, request string) { fmt.Fprintln(&log, port, request) }
	game := gameOf(t, c, lua.WithStderr(&log))
	got := []string{game("property.getNumber", lua.String("Gain")), game("property.getText", lua.String("Name")), game("property.getBool", lua.String("On"))}
	if want := "[2.0 Tug false] {map[Gain:2] map[On:false] map[Name:Tug]}"; fmt.Sprint(got, c.Usage().Properties) != want {
		t.Errorf("the properties read %v, and their use is %v", got, c.Usage().Properties)
	}
	game("debug.log", lua.String("depth"), lua.Int(3))
	game("async.httpGet", lua.Int(8080), lua.String("/ping"))
	if want := "depth\t3\n8080 /ping\n"; log.String() != want {
		t.Errorf("the messages are %q, want %q", log.String(), want)
	}
}

func TestControllerDrawsOnlyWhileDrawing(t *testing.T) {
	c, canvas := &Controller{}, NewCanvas(4, 2)
	game := gameOf(t, c)
	_ = c.Drawing(canvas, func() error {
		game("screen.setColor", lua.Int(999), lua.Int(-5), lua.Int(0))
		game("screen.drawRectF", lua.Int(1), lua.Int(0), lua.String(game("screen.getHeight")), lua.Int(1))
		return nil
	})
	game("screen.drawClear")
	if got, want := picture(canvas), ".##. ...."; got != want || game("screen.getWidth") != "0.0" {
		t.Errorf("the picture is %s, want %s; afterwards the width is %s", got, want, game("screen.getWidth"))
	}
}

func TestMapHasNorthUp(t *testing.T) {
	game := gameOf(t, &Controller{})
	view := func(x, y int64) []lua.Value {
		return []lua.Value{lua.Int(5000), lua.Int(-3000), lua.Int(2), lua.Int(64), lua.Int(32), lua.Int(x), lua.Int(y)}
	}
	if got := game("map.screenToMap", view(64, 0)...) + " " + game("map.mapToScreen", view(6000, -2500)...); got != "6000.0 -2500.0 64.0 0.0" {
		t.Errorf("the top right corner is %s", got)
	}
}

func TestHostReadsRotationsByEitherKeys(t *testing.T) {
	keyed := func(keys string) lua.Value {
		table := lua.NewTable()
		for i, key := range strings.Fields(keys) {
			table.SetField(key, lua.Int(int64(i+1)))
		}
		return table.Value()
	}
	for _, v := range []lua.Value{keyed("x y z w"), keyed("X Y Z W"), lua.List(lua.Int(1), lua.Float(2), lua.Int(3), lua.Int(4))} {
		q, isQuat := v.Quat()
		if point, isVector := v.Vec3(); !isQuat || !isVector || q != (maths.Quat{X: 1, Y: 2, Z: 3, W: 4}) || point != (maths.Vec3{X: 1, Y: 2, Z: 3}) {
			t.Errorf("got %v and %v", q, point)
		}
	}
	if r, ok := keyed("Yaw Pitch Roll").Rotator(); !ok || r != (maths.Rotator{Pitch: 2, Yaw: 1, Roll: 3}) {
		t.Errorf("got %v", r)
	}
	for _, v := range []lua.Value{lua.Nil, lua.Float(1), keyed("x y z"), lua.List(lua.Int(1), lua.Int(2), lua.Int(3), lua.String("4"))} {
		if q, ok := v.Quat(); ok {
			t.Errorf("%v reads as %v", v, q)
		}
	}
}
