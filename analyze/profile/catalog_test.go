package profile

import (
	"testing"

	"github.com/gimbal-lua/gimbal/parse"
)

func mustLoad(t testing.TB, name string, dialect parse.Dialect) *Profile {
	t.Helper()
	p, err := Builtin().Load(name, dialect)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryProfileLoadsInEveryDialect(t *testing.T) {
	for _, h := range Builtin().Headers() {
		for dialect := parse.AnyLua; dialect <= parse.Pico8; dialect++ {
			mustLoad(t, h.Name, dialect)
		}
		for name, class := range mustLoad(t, h.Name, parse.AnyLua).classes {
			if !class.declared {
				t.Errorf("%s uses the type %s and does not declare it", h.Name, name)
			}
		}
	}
	if got := len(Builtin().Names()); got != 14 {
		t.Errorf("%d profiles, want 14", got)
	}
}
