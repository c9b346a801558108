package experiment_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

func programOf(t *testing.T, profile, code string) *analyze.Program {
	t.Helper()
	program, err := analyze.FromCode(profile, parse.AnyLua, code)
	if err != nil || len(program.Entry.Errors) > 0 {
		t.Fatalf("%s: %v %v", code, err, program.Entry.Errors)
	}
	return program
}

// resultOf calls the last function of a script on 3, and gives NaN if the run is given up.
func resultOf(lab *experiment.Lab, program *analyze.Program) float64 {
	results, err := lab.Call(lab.Function(program.Entry.Functions[len(program.Entry.Functions)-1]), rt.Float(3))
	if err != nil || len(results) == 0 {
		return math.NaN()
	}
	number, _ := results[0].Float()
	return number
}

func TestAFunctionRunsOnWhatTheProgramFixes(t *testing.T) {
	for _, test := range []struct {
		profile, code string
		want          float64
	}{
		{"", "local M = math K = { twice = 2 } function f(x) return M.max(x, 1) * K.twice end", 6},
		{"", "local V = {} V.__index = V function V:half() return self.n / 2 end function f(x) return setmetatable({ n = x }, V):half() end", 1.5},
		{"", "function f(x) scratch = x + 1 return scratch end", 4},
		{"", "function f(x) if DEBUG then print(x) end return x end", 3},
		{"lovr", "function f(x) return vector(x, 4, 0):length() end", 5},
		{"gmod", "function f(x) return math.NormalizeAngle(x * 100) + (Vector(1, 2, x) * 2).z end", -54},
		{"luanti", "function f(x) return vector.length(vector.multiply({ x = x, y = 0, z = 4 }, 2)) end", 10},
		{"pico8", "function f(x) return sin(x / 4) end", 1},
	} {
		program := programOf(t, test.profile, test.code)
		if got := resultOf(experiment.Of(program), program); !(math.Abs(got-test.want) < 1e-9) {
			t.Errorf("%s\ngives %v, want %v", test.code, got, test.want)
		}
	}
}

func TestARunEndsAtWhatMayChangeOrNeverEnds(t *testing.T) {
	for _, code := range []string{
		"gain = 2 function set(k) gain = k end function f(x) return x * gain end",
		"local last = 0 function f(x) last = x return x end",
		"T = { n = 1 } function f(x) T.n = x return x end",
		"function f(x) return x + math.random() end",
		"function f(x) return io.write(x) and x end",
		"function f(x) while true do x = x + 1 end end",
		"function f(x) return pcall(f, x) and f(x) end",
		"function f(x) local s = 'ab' for _ = 1, 100 do s = s .. s end return #s + x end",
	} {
		program := programOf(t, "", code)
		if got := resultOf(experiment.Of(program), program); !math.IsNaN(got) {
			t.Errorf("%s\ngives %v", code, got)
		}
	}
}

func TestAClassThatIsItsOwnParentEndsTheRunAtOnce(t *testing.T) {
	program := programOf(t, "", "local M = {} M.__index = M setmetatable(M, M) function f(x) return M.missing or x end")
	lab := experiment.Of(program)
	if _, err := lab.Call(lab.Function(program.Entry.Functions[len(program.Entry.Functions)-1]), rt.Float(3)); !errors.Is(err, experiment.ErrUnknown) {
		t.Errorf("got %.80v, want the run to be given up", err)
	}
}

func TestALoadedLibraryHasWhatItSetUpLate(t *testing.T) {
	program := programOf(t, "", `
		local meta, scratch = {}, { n = 0 }
		local window = host.open()
		local function box(n) return setmetatable({ n = n }, meta) end
		meta = { __index = { size = 10 } }
		function f(x) scratch.n = x return box(x).size + scratch.n end`)
	if got := resultOf(experiment.Of(program), program); !math.IsNaN(got) {
		t.Errorf("alone, it gives %v", got)
	}
	if got := resultOf(experiment.Loaded(program, program.Entry), program); got != 13 {
		t.Errorf("loaded, it gives %v, want 13", got)
	}
}

func TestABenchTakesWhatVariesForInputs(t *testing.T) {
	program := programOf(t, "love", "local TAU = 2 * math.pi function f(ship, other) return ship end")
	place := program.Entry.Functions[1].Body.Stmts[0]
	bench := &experiment.Bench{Place: experiment.Place{Program: program, File: program.Entry, Node: place}}
	first, second := bench.Expression("ship.x * TAU + math.abs(other:turn())"), bench.Expression("other:turn() - ship.x")
	if want := []string{"ship.x", "other:turn()"}; !slices.Equal(bench.Inputs, want) {
		t.Fatalf("the inputs are %q, want %q", bench.Inputs, want)
	}
	if a, b := first.Number([]float64{1, -2}), second.Number([]float64{1, -2}); a != 2*math.Pi+2 || b != -3 {
		t.Errorf("the formulas give %v and %v", a, b)
	}
}
