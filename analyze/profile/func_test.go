package profile

import (
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func TestMisfit(t *testing.T) {
	love := mustLoad(t, "love", parse.AnyLua)
	number, table, text := Arg{Type: "number"}, Arg{Type: "table"}, func(s string) Arg { return Arg{Type: "string", Text: s} }
	for _, test := range []struct {
		path string
		args []Arg
		want int
	}{
		{"love.graphics.circle", []Arg{text("fill"), number, text("2"), {}}, -1},
		{"love.graphics.circle", []Arg{number, number, number}, 0},
		{"love.graphics.circle", []Arg{text("filled"), number, number, number}, 0},
		{"love.graphics.circle", []Arg{text("line"), number, text("two"), number}, 2},
		{"love.graphics.setColor", []Arg{table}, -1},
		{"love.graphics.setColor", []Arg{number, table}, 1},
		{"love.keyboard.isDown", []Arg{text("a"), text("Space")}, 1},
		{"string.rep", []Arg{number, number}, -1},
	} {
		f := love.Lookup(test.path).Func
		if got, _ := f.Misfit(test.args); got != test.want || !f.Exact() {
			t.Errorf("%s%v: got %d, want %d of an exact function", test.path, test.args, got, test.want)
		}
	}
}

func TestMethodsKnownByName(t *testing.T) {
	love := mustLoad(t, "love", parse.AnyLua)
	if love.Method("setAngle").Func.Exact() || !love.Class("Body").Field("setAngle").Func.Exact() {
		t.Error("a method is exact only on a receiver of known class")
	}
	for _, name := range []string{"update", "getWorld", "add"} {
		if love.Method(name) != nil {
			t.Errorf("%s on an unknown receiver may be any library's", name)
		}
	}
}

func TestFloatsOfNatives(t *testing.T) {
	fivem := mustLoad(t, "fivem", parse.AnyLua)
	create, number := fivem.Lookup("CreateVehicle").Func, Arg{Type: "number"}
	for name, test := range map[string]struct {
		args []Arg
		want bool
	}{
		"the z of three numbers":     {[]Arg{{}, number, number, number}, true},
		"a flag after a vector":      {[]Arg{{}, {Class: fivem.Class("vector3")}, number, number}, false},
		"after what may be a vector": {[]Arg{{}, {}, number, number}, false},
	} {
		if got := create.Resolve(test.args).Param(3).Float; got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
