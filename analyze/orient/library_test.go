package orient_test

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/parse"
)

const library = `
local Q = {}
function Q.about(x, y, z, a) local s = math.sin(a / 2) return { x * s, y * s, z * s, math.cos(a / 2) } end
function Q.conjugate(q) return { -q[1], -q[2], -q[3], q[4] } end
function Q.times(p, q)
  return { p[4] * q[1] + p[1] * q[4] + p[2] * q[3] - p[3] * q[2], p[4] * q[2] + p[2] * q[4] + p[3] * q[1] - p[1] * q[3],
           p[4] * q[3] + p[3] * q[4] + p[1] * q[2] - p[2] * q[1], p[4] * q[4] - p[1] * q[1] - p[2] * q[2] - p[3] * q[3] }
end
function Q.between(a, b)
  local w = 1 + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
  local k = 1 / math.sqrt(2 * w)
  return { k * (a[2] * b[3] - a[3] * b[2]), k * (a[3] * b[1] - a[1] * b[3]), k * (a[1] * b[2] - a[2] * b[1]), k * w }
end
return Q`

// blamed names the functions that break a law once one piece of the library is replaced.
func blamed(t *testing.T, old, new string) (names string) {
	t.Helper()
	program, err := analyze.FromCode("", parse.AnyLua, strings.ReplaceAll(library, old, new))
	if err != nil || !strings.Contains(library, old) {
		t.Fatalf("%s: %v", old, err)
	}
	facts := orient.Of(program)
	for _, odd := range facts.OddLayouts(program.Files) {
		names += odd.Odd.Func.Name
	}
	for _, helper := range facts.FlawedRotations(program.Files, probe.NotUnit, probe.WholeAngle, probe.NoInverse) {
		names += helper.Func.Name
	}
	return names
}

func TestOneSlipInALibraryIsBlamedOnItsFunction(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{"return Q", "return Q", ""},
		{"{ -q[1], -q[2], -q[3], q[4] }", "{ q[1], -q[2], -q[3], -q[4] }", "Q.conjugate"},
		{"{ -q[1], -q[2], -q[3], q[4] }", "{ -q[1], q[2], -q[3], q[4] }", "Q.conjugate"},
		{"{ x * s, y * s, z * s, math.cos(a / 2) }", "{ math.cos(a / 2), x * s, y * s, z * s }", "Q.about"},
		{"a / 2", "a", "Q.about"},
		{"1 / math.sqrt(2 * w)", "0.5", "Q.between"},
	} {
		if got := blamed(t, test.old, test.new); got != test.want {
			t.Errorf("with %s: blamed %q, want %q", test.new, got, test.want)
		}
	}
}
