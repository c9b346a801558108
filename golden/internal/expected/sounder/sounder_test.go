package sounder

import (
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

func TestTick(t *testing.T) {
	c, err := NewController(rt.Properties{})
	if err != nil {
		t.Fatal(err)
	}
	c.Input.Numbers[0], c.Input.Numbers[1], c.Input.Bools[0] = 40, 30, true
	want := rt.Composite{Numbers: [rt.Channels]float32{20, 77}, Bools: [rt.Channels]bool{true}}
	if err := c.Tick(); err != nil || c.Output != want {
		t.Errorf("the output is %v, want %v: %v", c.Output, want, err)
	}
	if allocations := testing.AllocsPerRun(10, func() { _ = c.Tick() }); allocations > 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

func TestHostsOwnInputMustBeLikeTheGames(t *testing.T) {
	for _, test := range []struct {
		number, flag rt.Value
		want         string
	}{
		{rt.Int(3), rt.Bool(true), "sounder.lua:6: the host's function must give a float here, as the game's does"},
		{rt.Float(3), rt.Nil, "sounder.lua:8: the host's function must give a boolean here, as the game's does"},
	} {
		input := rt.NewTable()
		for name, result := range map[string]rt.Value{"getNumber": test.number, "getBool": test.flag} {
			input.SetField(name, rt.Func(func([]rt.Value) ([]rt.Value, error) { return []rt.Value{result}, nil }))
		}
		c, err := NewController(rt.Properties{}, rt.WithGlobal("input", input.Value()))
		if err == nil {
			err = c.Tick()
		}
		if err == nil || err.Error() != test.want {
			t.Errorf("the error is %v, want %s", err, test.want)
		}
	}
}

func TestMissingLibraryIsNamed(t *testing.T) {
	const want = "sounder.lua:7: attempt to index a nil value (global 'output')"
	c, err := NewController(rt.Properties{}, rt.WithGlobal("output", rt.Nil))
	if err == nil {
		err = c.Tick()
	}
	if err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
}
