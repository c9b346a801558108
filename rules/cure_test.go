package rules

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// tried returns what the trial makes of putting new in place of the last old in a script, and the edit's final text.
func tried(t *testing.T, profile, code, old, new string, cure *Cure) (verdict, string) {
	t.Helper()
	program, err := analyze.FromCode(profile, parse.AnyLua, code)
	start := strings.LastIndex(code, old)
	if err != nil || len(program.Entry.Errors) > 0 || start < 0 {
		t.Fatalf("%s: %v %v", code, err, program.Entry.Errors)
	}
	fix := &Fix{Edits: []Edit{{parse.Span{Start: start, End: start + len(old)}, new}}}
	p := &pass{program: program, findings: []Finding{{Place: Place{File: program.Entry}, Severity: Warning, Fix: fix, Cure: cure}}}
	switch p.tryFixes(); {
	case p.findings[0].Fix == nil:
		return breaks, ""
	case p.findings[0].IsProven:
		return proven, fix.Edits[0].Text
	}
	return unproven, fix.Edits[0].Text
}

func TestFixesAreTriedByRunning(t *testing.T) {
	const wrapped = "(a - b + 180) % 360 - 180"
	wraps, clamps := wrapsInto(-180, 360), clampsInto(-1, 1)
	for _, test := range []struct {
		name, profile, code, old, new string
		cure                          *Cure
		want                          verdict
	}{
		{"a wrap", "love", "function f(a, b) return a - b end", "a - b", wrapped, wraps, proven},
		{"no cure is claimed", "love", "function f(a, b) return a - b end", "a - b", wrapped, nil, unproven},
		{"a wrap that moves right results", "love", "function f(a, b) return a - b end", "a - b", "(a - b) % 360 - 180", wraps, unproven},
		{"a change that cures nothing", "love", "function f(a, b) return a - b end", "a - b", "-(b - a)", wraps, unproven},
		{"the script's own wrap", "love", "local function w(x) return (x + 180) % 360 - 180 end function f(a, b) return a - b end", "a - b", "w(a - b)", wraps, proven},
		{"a helper that is no wrap", "love", "local function w(x) return x % 360 end function f(a, b) return a - b end", "a - b", "w(a - b)", wraps, unproven},
		{"a helper that is declared later", "love", "function f(a, b) return a - b end local function w(x) end", "a - b", "w(a - b)", wraps, breaks},
		{"brackets left out", "love", "function f(a, b) return 2 * g(a - b) end", "g(a - b)", wrapped, nil, breaks},
		{"half a wrap is there", "love", "function f(a, b) return a - b + 180 - 180 end", "a - b", wrapped, wraps, breaks},
		{"a call that is made twice", "love", "function f() return g() end", "g()", "g() - 360 * math.floor(g() / 360 + 0.5)", wraps, unproven},
		{"a clamp that keeps NaN", "stormworks", "function f(x) return math.acos((x)) end", "(x", "(math.min(math.max(x, -1), 1)", clamps, proven},
		{"a clamp that loses NaN", "stormworks", "function f(x) return math.acos((x)) end", "(x", "(math.max(-1, math.min(x, 1))", clamps, unproven},
		{"math is a parameter", "love", "local sin = math.sin function f(math, x) return sin(x) end", "sin(x)", "sin(math.rad(x))", nil, breaks},
		{"math is the library again", "love", "local math = math function f(x) return x end", "x", "math.rad(x)", rescales(3.141592653589793 / 180), proven},
		{"both sides are too small", "stormworks", "ok = math.sin(a) > math.sin(b)", "b", "b * 2 * math.pi", rescales(2 * 3.141592653589793), unproven},
		{"a missing function", "stormworks", "y = math.atan2(a, b)", "atan2", "atan", curesFailure, proven},
		{"a function that is there", "love", "y = math.sin(a)", "sin", "cos", curesFailure, unproven},
		{"no room", "stormworks", "--" + strings.Repeat("x", longestScript-40) + "\nfunction onTick() c = a - b end", "a - b", wrapped, wraps, breaks},
	} {
		if got, _ := tried(t, test.profile, test.code, test.old, test.new, test.cure); got != test.want {
			t.Errorf("%s: verdict %d, want %d", test.name, got, test.want)
		}
	}
}

func TestAFixLeavesAFloatAFloat(t *testing.T) {
	for profile, want := range map[string]string{"fivem": "90.0", "love": "90"} {
		if _, got := tried(t, profile, "SetEntityHeading(ped, math.rad(90))", "math.rad(90)", "90", nil); got != want {
			t.Errorf("%s: wrote %q, want %q", profile, got, want)
		}
	}
}
