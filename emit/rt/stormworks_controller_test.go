package rt

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

// gameOf returns a function that calls the game's API as a script does, and spells the results.
func gameOf(t *testing.T, c *Controller, options ...Option) func(name string, args ...Value) string {
	host := NewState(Lua53, c.Options(options...)...).Host()
	return func(name string, args ...Value) string {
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
	got := []string{game("input.getNumber", Int(1)), game("input.getNumber", Float(32.5)), game("input.getNumber", String("32")),
		game("input.getNumber", Int(33)), game("input.getNumber"), game("input.getBool", Int(2)), game("input.getBool", Int(0))}
	if want := "[0.10000000149012 7.0 7.0 0.0 0.0 true false]"; fmt.Sprint(got) != want {
		t.Errorf("the inputs read %v, want %v", got, want)
	}

	game("output.setNumber", Int(2), Int(1<<24+1))
	game("output.setNumber", Int(3), Nil)
	game("output.setNumber", Int(33), Int(1))
	game("output.setBool", Int(32), Int(0))
	_ = c.Drawing(NewCanvas(1, 1), func() error {
		game("output.setNumber", Int(4), Int(1))
		if got := game("input.getNumber", Int(1)); got != "0.0" {
			t.Errorf("while drawing, an input reads %s", got)
		}
		return nil
	})
	if want := (Composite{Numbers: [Channels]float32{1: 1 << 24}, Bools: [Channels]bool{31: true}}); c.Output != want {
		t.Errorf("the output is %v, want %v", c.Output, want)
	}
	if got := c.Usage().Numbers; got != [Channels]bool{1: true, 2: true} {
		t.Errorf("the numbers written are %v", got)
	}
}

func TestControllerPropertiesAndMessages(t *testing.T) {
	var log bytes.Buffer
	given := Properties{Numbers: map[string]float32{"Gain": 2}}
	c := &Controller{Properties: given.Or(Properties{Numbers: map[string]float32{"Gain": 1}, Texts: map[string]string{"Name": "Tug"}})}
	c.HTTPGet = func(port int, request string) { fmt.Fprintln(&log, port, request) }
	game := gameOf(t, c, WithStderr(&log))
	got := []string{game("property.getNumber", String("Gain")), game("property.getText", String("Name")), game("property.getBool", String("On"))}
	if want := "[2.0 Tug false] {map[Gain:2] map[On:false] map[Name:Tug]}"; fmt.Sprint(got, c.Usage().Properties) != want {
		t.Errorf("the properties read %v, and their use is %v", got, c.Usage().Properties)
	}
	game("debug.log", String("depth"), Int(3))
	game("async.httpGet", Int(8080), String("/ping"))
	if want := "depth\t3\n8080 /ping\n"; log.String() != want {
		t.Errorf("the messages are %q, want %q", log.String(), want)
	}
}

func TestControllerDrawsOnlyWhileDrawing(t *testing.T) {
	c, canvas := &Controller{}, NewCanvas(4, 2)
	game := gameOf(t, c)
	_ = c.Drawing(canvas, func() error {
		game("screen.setColor", Int(999), Int(-5), Int(0))
		game("screen.drawRectF", Int(1), Int(0), String(game("screen.getHeight")), Int(1))
		return nil
	})
	game("screen.drawClear")
	if got, want := picture(canvas), ".##. ...."; got != want || game("screen.getWidth") != "0.0" {
		t.Errorf("the picture is %s, want %s; afterwards the width is %s", got, want, game("screen.getWidth"))
	}
}

func TestMapHasNorthUp(t *testing.T) {
	game := gameOf(t, &Controller{})
	view := func(x, y int64) []Value {
		return []Value{Int(5000), Int(-3000), Int(2), Int(64), Int(32), Int(x), Int(y)}
	}
	if got := game("map.screenToMap", view(64, 0)...) + " " + game("map.mapToScreen", view(6000, -2500)...); got != "6000.0 -2500.0 64.0 0.0" {
		t.Errorf("the top right corner is %s", got)
	}
}

func TestHostReadsRotationsByEitherKeys(t *testing.T) {
	keyed := func(keys string) Value {
		table := NewTable()
		for i, key := range strings.Fields(keys) {
			table.SetField(key, Int(int64(i+1)))
		}
		return table.Value()
	}
	for _, v := range []Value{keyed("x y z w"), keyed("X Y Z W"), List(Int(1), Float(2), Int(3), Int(4))} {
		q, isQuat := v.Quat()
		if point, isVector := v.Vec3(); !isQuat || !isVector || q != (Quat{1, 2, 3, 4}) || point != (Vec3{1, 2, 3}) {
			t.Errorf("got %v and %v", q, point)
		}
	}
	if r, ok := keyed("Yaw Pitch Roll").Rotator(); !ok || r != (Rotator{2, 1, 3}) {
		t.Errorf("got %v", r)
	}
	for _, v := range []Value{Nil, Float(1), keyed("x y z"), List(Int(1), Int(2), Int(3), String("4"))} {
		if q, ok := v.Quat(); ok {
			t.Errorf("%v reads as %v", v, q)
		}
	}
}
