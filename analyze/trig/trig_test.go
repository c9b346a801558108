package trig_test

import (
	"math"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func programOf(t *testing.T, body string) *analyze.Program {
	t.Helper()
	program, err := analyze.FromCode("lovr", parse.AnyLua, "function f(a, b, c) "+body+" end")
	if err != nil || len(program.Entry.Errors) > 0 {
		t.Fatalf("%s: %v %v", body, err, program.Entry.Errors)
	}
	return program
}

func TestRoundingIsToldFromInputsFarOutOfRange(t *testing.T) {
	for body, leavesFar := range map[string]bool{
		"return math.acos(a:normalize():dot(b:normalize()))":      false,
		"return math.acos((a * a + b * b - c * c) / (2 * a * b))": true,
	} {
		faults := trig.DomainFaults(programOf(t, body))
		if len(faults) != 1 || !faults[0].ByRounding || faults[0].LeavesFar != leavesFar || !math.IsNaN(math.Acos(faults[0].Got)) {
			t.Errorf("%s\ngives %+v", body, faults)
		}
	}
}

func TestAGuardKeepsAnArgumentInRange(t *testing.T) {
	for _, body := range []string{
		"local d = a:normalize():dot(b:normalize()) if math.abs(d) >= 1 then return 0 end return math.acos(d)",
		"return math.asin(math.sin(a))",
	} {
		if faults := trig.DomainFaults(programOf(t, body)); len(faults) > 0 {
			t.Errorf("%s\ngives %+v", body, faults)
		}
	}
}

func TestAQuotientLosesHalfTheCircle(t *testing.T) {
	faults := trig.QuadrantFaults(programOf(t, "return math.atan((b.y - a.y) / (b.x - a.x))"))
	if len(faults) != 1 || faults[0].Flaw != trig.HalfCircle || math.Abs(math.Abs(faults[0].Got-faults[0].Want)-math.Pi) > 1e-9 {
		t.Errorf("gives %+v", faults)
	}
}
