package scope

import (
	"slices"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// lastArgument parses a script, and returns the first argument of its last call.
func lastArgument(t *testing.T, code string) (*analyze.Program, parse.Expr) {
	t.Helper()
	program, err := analyze.FromCode("lua", parse.Lua54, code)
	if err != nil || program.HasErrors() {
		t.Fatalf("%s does not compile", code)
	}
	calls := program.Calls(program.Entry)
	return program, calls[len(calls)-1].Args[0]
}

func TestVisible(t *testing.T) {
	program, at := lastArgument(t, "local a do local b end for i = 1, 2 do end function f(p) repeat local c until g(0) local d end")
	if got := slices.Collect(Visible(program, program.Entry, at)); !slices.Equal(got, []string{"a", "p", "c"}) {
		t.Errorf("visible: %q", got)
	}
}

func TestHidings(t *testing.T) {
	program, _ := lastArgument(t, "do local a end local a\ndo local a end\nfunction f(a) g(a) end")
	var lines [][2]int
	for _, hiding := range Hidings(program, program.Entry) {
		lines = append(lines, [2]int{program.Entry.Line(hiding.Inner.Decl), hiding.Outer.Index})
	}
	if !slices.Equal(lines, [][2]int{{2, 1}, {3, 1}}) {
		t.Errorf("lines and hidden variables: %v", lines)
	}
}

func TestGuards(t *testing.T) {
	for code, want := range map[string]Guard{
		"use(t.x)":                                  Unguarded,
		"if t.y then use(t.x) end":                  Unguarded,
		"if t.x then end use(t.x)":                  Unguarded,
		"if t.x then use(t.x) end":                  Present,
		"if not t.x then return end use(t.x)":       Present,
		"y = t.x and use(t.x)":                      Present,
		"if type(t.x) == 'table' then use(t.x) end": Typed,
	} {
		if program, e := lastArgument(t, code); GuardOf(program, program.Entry, e) != want {
			t.Errorf("%s: the guard is not %d", code, want)
		}
	}
}
