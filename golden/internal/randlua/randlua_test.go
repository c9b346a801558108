package randlua

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestSeedDecidesProgram(t *testing.T) {
	first, again, other := Program(7, true), Program(7, true), Program(8, true)
	if first != again || first == other {
		t.Error("a program must follow from its seed, and differ between seeds")
	}
}

func TestShrinkKeepsOnlyWhatTheFaultNeeds(t *testing.T) {
	program := "local a = 1\nfor i = 1, 3 do\n  if a then\n    bad((a + 20) * 3)\n  else\n    print(i)\n  end\nend\nneeded()\nprint(a)\n"
	got := Shrink(program, func(programs []string) []bool {
		failed := make([]bool, len(programs))
		for i, p := range programs {
			failed[i] = strings.Contains(p, "bad(") && strings.Contains(p, "* 3") && strings.Contains(p, "needed")
		}
		return failed
	})
	if want := "bad((1) * 3)\nneeded()\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLibrariesLoad(t *testing.T) {
	for seed := range uint64(300) {
		code := Library(seed)
		file := parse.Parse(parse.NewScript("random.lua", code), parse.Lua54)
		m := interp.New(parse.Lua54)
		if _, err := m.Call(m.Chunk(file, "random.lua")); err != nil || len(file.Errors) > 0 || code != Library(seed) {
			t.Fatalf("seed %d: %v %v\n%s", seed, file.Errors, err, code)
		}
	}
}
