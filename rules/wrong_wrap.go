package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "wrong-wrap",
		Group:      groupWrapping,
		Severities: []Severity{Warning, Hint},
		Summary:    "Code that is nearly a wrap, and is wrong for some angles",
		Explanation: "gimbal runs anything that looks like a wrap on sample angles. The usual faults are `math.fmod`, " +
			"which keeps the sign of a negative number; `x % 2*math.pi`, which Lua reads as `(x % 2) * math.pi`; " +
			"a branch with the wrong sign; a missing branch; shifts before and after `%` that do not cancel; and shifts with no `%` between them.",
		Quiet: "It leaves alone an unsigned separation, a single step on angles that are already wrapped, and either closed end.",
		Bad:   "local function turn(from, to)\n  return math.fmod(to - from + 180, 360) - 180\nend\nreturn turn\n",
		Good:  "local function turn(from, to)\n  return (to - from + 180) % 360 - 180\nend\nreturn turn\n",
		check: checkWrongWrap,
	})
}

var wrapFlaws = map[angles.Flaw]struct{ message, help string }{
	angles.KeepsSign:  {"fmod keeps the sign of a negative number, so this does not wrap it", "use %, whose result is never negative"},
	angles.Precedence: {"this takes the remainder first, and multiplies afterwards", "put the period in parentheses"},
	angles.Mirrored:   {"a branch of this wrap gives the angle's mirror image", "add or subtract a full turn, and do not negate the angle"},
	angles.Outward:    {"a branch of this wrap moves the angle out of range", "check the sign of each test and each step"},
	angles.OneSided:   {"this wraps a difference at one end only", "add the branch for the other end"},
	angles.HalfPeriod: {"this wraps at half a turn", "wrap at a full turn"},
	angles.Hollow:     {"this adds half a turn and takes it away again, with no wrap in between", "take the sum % a full turn before the subtraction"},
	angles.HalfTurn:   {"the shifts before and after this wrap do not cancel", "add half a turn before the %, and subtract it after"},
}

func checkWrongWrap(p *pass) {
	for _, w := range angles.Of(p.program).FlawedWraps() {
		site := w.Own()
		given := givenAngles(w.Run, site, append([]*flow.Value{w.Input}, inputValues(w.Bounds)...)...)
		f := Finding{
			Place: sitePlace(site), Severity: severityIf(w.IsSure), Message: wrapFlaws[w.Flaw].message, Help: wrapFlaws[w.Flaw].help,
			Witness: fmt.Sprintf("%s gives %s instead of %s", given, angleNumber(w.Run.Of(w.Value)), angleNumber(w.Wanted(w.Run.Of(w.Input)))),
			Fix:     wrapFix(p, w, site),
			Cure:    wrapsInto(0, w.Turn),
		}
		if _, isExpr := w.Input.Node.(parse.Expr); isExpr {
			f.Notes = []Note{note(w.Input.File(), w.Input.Node, "the angle comes from here")}
		}
		p.report(f)
	}
}

func wrapFix(p *pass, w angles.FlawedWrap, site angles.Site) *Fix {
	file := site.File()
	switch n := site.Node.(type) {
	case *parse.Call:
		if w.Flaw == angles.KeepsSign && len(n.Args) == 2 {
			x, period := angles.Site{Frame: site.Frame, Node: n.Args[0]}, angles.Site{Frame: site.Frame, Node: n.Args[1]}
			code := angleOperand(x, parse.Mod) + " % " + angleOperand(period, parse.Neg)
			return &Fix{"use %", []Edit{replaceAngle(p, site, code, parse.Mod)}}
		}
	case *parse.Binary:
		if remainder, ok := n.Left.(*parse.Binary); ok && w.Flaw == angles.Precedence {
			period := parse.Span{Start: remainder.Right.Span().Start, End: n.Span().End}
			return &Fix{"add parentheses", []Edit{{period, "(" + file.Code[period.Start:period.End] + ")"}}}
		}
	}
	return nil
}
