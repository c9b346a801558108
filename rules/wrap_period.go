package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
)

func init() {
	register(&Rule{
		Name:       "wrap-period",
		Group:      groupUnits,
		Severities: []Severity{Warning, Hint},
		Summary:    "A wrap whose period or threshold is in another unit than the angle",
		Explanation: `Radians that are wrapped at 360 are never wrapped, and degrees that are wrapped at 2π point
somewhere else afterwards. This often happens when a helper that was written for one unit is given another.`,
		Quiet:   "It leaves alone hues, timers and counts of turns, which are not known to be angles.",
		Bad:     "local function course(east, north)\n  return math.atan(east, north) % 360\nend\nreturn course\n",
		Good:    "local function course(east, north)\n  return math.deg(math.atan(east, north)) % 360\nend\nreturn course\n",
		Dialect: "5.4",
		check:   checkWrapPeriod,
	})
}

func checkWrapPeriod(p *pass) {
	for _, c := range angles.Of(p.program).Clashes() {
		if c.Kind == angles.InPeriod {
			p.report(Finding{
				Place: sitePlace(c.Site), Severity: severityOfGrade(c.Grade()),
				Message: fmt.Sprintf("this wraps an angle in %s as if it were in %s", c.Has.Unit, c.Wants.Unit),
				Notes:   evidenceNotes(c.Has.Why, c.Wants.Why), Witness: wrongPeriodExample(c),
				Help: fmt.Sprintf("wrap at %s, or convert the angle to %s first", turnCode(p, float64(c.Has.Unit)), c.Wants.Unit),
			})
		}
	}
}

// wrongPeriodExample shows an angle that the wrap turns to another direction, or else one that it leaves out of range.
func wrongPeriodExample(c angles.Clash) string {
	turn := float64(c.Has.Unit)
	for _, share := range []float64{0.25, -0.25, 1.25} {
		x := roundAngle(share, turn)
		got, ok := flow.Eval(c.User, flow.Input{Value: c.Value, Number: x})
		if off := shortWay(got-x, turn); ok && off*off > 1e-6*turn*turn {
			return fmt.Sprintf("%s %s becomes %s, which is another direction", angles.Spell(x), c.Has.Unit, angles.Spell(got))
		} else if ok && got > turn {
			return fmt.Sprintf("%s %s gives %s, which is more than a turn", angles.Spell(x), c.Has.Unit, angles.Spell(got))
		}
	}
	return misreadAngle(c)
}
