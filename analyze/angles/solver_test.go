package angles

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func solved(t *testing.T, engine, code string) *Analysis {
	t.Helper()
	program, err := analyze.FromCode(engine, parse.AnyLua, code)
	if err != nil || program.HasErrors() {
		t.Fatalf("%v %v in:\n%s", err, program.Entry.Errors, code)
	}
	return Of(program)
}

// named returns the last value that is assigned to a name.
func named(t *testing.T, a *Analysis, name string) (last *flow.Value) {
	t.Helper()
	for _, v := range a.graph.Values {
		for b := v.Bindings; b != nil; b = b.Next {
			if b.Name == name {
				last = v
			}
		}
	}
	if last == nil {
		t.Fatalf("nothing is called %s", name)
	}
	return last
}

func TestBeliefsCrossAnyNumberOfTicks(t *testing.T) {
	for _, ticks := range []int{1, 2, 5, 200} {
		var code strings.Builder
		fmt.Fprintf(&code, "function onTick()\nresult = -v%d\noutput.setNumber(1, math.sin(result))\n", ticks)
		for i := ticks; i > 0; i-- { // each is read before it is written, so each takes a tick
			fmt.Fprintf(&code, "if input.getBool(1) then v%d = -v%d end\n", i, i-1)
		}
		code.WriteString("v0 = math.deg(math.atan(input.getNumber(1), input.getNumber(2)))\nend")
		a := solved(t, "stormworks", code.String())
		if f := a.Fact(named(t, a, "result")); f.Unit != profile.Degrees || f.Role != Circle {
			t.Errorf("after %d ticks it is %v, %v", ticks, f.Unit, f.Role)
		}
		if clashes := a.Clashes(); len(clashes) != 1 || !clashes[0].IsSure {
			t.Errorf("after %d ticks the clashes are %+v", ticks, clashes)
		}
	}
}

func TestUnitIsANumber(t *testing.T) {
	for formula, want := range map[string]float64{
		"r":                           2 * math.Pi,
		"r / math.pi":                 2,
		"r * 57.3":                    360,
		"math.deg(r) / 90":            4,
		"r / (2 * math.pi) + 1":       1,
		"math.abs(r * 180 / 3.14159)": 360,
	} {
		a := solved(t, "love", "function f(x, y) local r = math.atan2(y, x) local result = "+formula+" return result end")
		if got := float64(a.Fact(named(t, a, "result")).Unit); !near(got, want) {
			t.Errorf("%s has %g to a turn, want %g", formula, got, want)
		}
	}
}

func TestLoopThatScalesItselfSettles(t *testing.T) {
	a := solved(t, "stormworks", `function onTick()
		x = y * 0.9
		y = input.getBool(1) and math.asin(input.getNumber(1)) or x
		output.setNumber(1, math.sin(y))
	end`)
	if clashes := a.Clashes(); len(clashes) != 0 {
		t.Errorf("got %+v", clashes)
	}
}

func TestEvidenceAddsUpByKind(t *testing.T) {
	on := func(grounds Grounds) *Evidence { return &Evidence{grounds: grounds} }
	for _, c := range []struct {
		one, another Grounds
		isFirm       bool
	}{{byName, bySize, true}, {byName, byName, false}, {byHabit, byHunch, false}, {byArithmetic, 0, true}} {
		if got := on(c.one).plus(on(c.another)).IsFirm(); got != c.isFirm {
			t.Errorf("%b and %b: firm is %v", c.one, c.another, got)
		}
	}
	if byName|byWording|bySize|byUse|byHabit >= byArithmetic {
		t.Error("weak evidence outranks arithmetic")
	}
}

func TestNameDoesNotOverruleArithmetic(t *testing.T) {
	a := solved(t, "love", "function f(x, y) local angleDeg = math.atan2(y, x) return math.sin(angleDeg) end")
	if unit := a.Fact(named(t, a, "angleDeg")).Unit; unit != profile.Radians {
		t.Errorf("it is in %v", unit)
	}
}

func TestWrapsAreKnownByWhatTheyDo(t *testing.T) {
	signed, positive := Interval{-180, 180}, Interval{0, 360}
	for body, want := range map[string]Interval{
		"return x % 360":                                                              positive,
		"return (x + 360) % 360":                                                      positive,
		"return x - 360 * math.floor(x / 360)":                                        positive,
		"return math.fmod(math.fmod(x, 360) + 360, 360)":                              positive,
		"return (x + 180) % 360 - 180":                                                signed,
		"return (x - 180) % 360 - 180":                                                signed,
		"return (x % 360 + 540) % 360 - 180":                                          signed,
		"return x - 360 - 360 * math.floor((x - 180) / 360)":                          signed,
		"x = x % 360 if x > 180 then x = x - 360 end return x":                        signed,
		"while x > 180 do x = x - 360 end while x < -180 do x = x + 360 end return x": signed,
	} {
		a := solved(t, "lua", "local function wrap(x) "+body+" end function f(n) local result = wrap(n) return result end")
		w := a.of(named(t, a, "result")).wrap
		if w == nil || w.Flaw != 0 || w.Home != want || w.Input.Op != flow.Param {
			t.Errorf("%s: got %+v, want a sound wrap of n into %v", body, w, want)
		}
	}
}

func TestWitnessObeysGuardsAndConstants(t *testing.T) {
	a := solved(t, "love", `function f(x, y)
		local degrees = math.deg(math.atan2(y, x))
		if degrees < -120 then return math.sin(degrees) end
	end`)
	if c := a.Clashes()[0]; !(c.Run.Of(c.Value) < -120) {
		t.Errorf("the witness is %g, which the guard rules out", c.Run.Of(c.Value))
	}

	a = solved(t, "stormworks", `stop = 45
	function onTick()
		output.setNumber(1, math.sin(stop))
		if input.getBool(1) then stop = 135 end
	end`)
	if c := a.Clashes()[0]; c.Run.Of(c.Value) != 45 && c.Run.Of(c.Value) != 135 {
		t.Errorf("the witness is %g, which the variable never holds", c.Run.Of(c.Value))
	}
}

func TestSeamWitnessKeepsRelations(t *testing.T) {
	a := solved(t, "love", `function f(x, y, u, v)
		if u < 0 and v > 0 then
			return math.abs(math.atan2(y, x) - math.atan2(v, u)) < 0.5
		end
	end`)
	s := a.Seams()[0]
	from, to := s.Sides()
	if !s.IsSure || from < math.Pi/2 || to > 0 || math.Abs(ShortWay(to-from, s.Turn)) > 1 {
		t.Errorf("sure: %v, from %g to %g; want two near angles, the first in the second quadrant", s.IsSure, from, to)
	}
}
