package rules

import (
	"fmt"
	"math"

	"github.com/gimbal-lua/gimbal/analyze/angles"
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
				Place: sitePlace(c.Site), Severity: severityIf(c.IsSure),
				Message: fmt.Sprintf("this wraps an angle in %s as if it were in %s", c.Has.Unit, c.Wants.Unit),
				Notes:   evidenceNotes(c.Has.Why, c.Wants.Why), Witness: wrongPeriodExample(c),
				Help: fmt.Sprintf("wrap at %s, or convert the angle to %s first", turnCode(p, float64(c.Has.Unit)), c.Wants.Unit),
			})
		}
	}
}

// wrongPeriodExample shows what the wrap does to the angle of the run, if it turns it to another direction.
func wrongPeriodExample(c angles.Clash) string {
	x, got, turn := c.Run.Of(c.Value), c.Run.Of(c.User), float64(c.Has.Unit)
	if math.Abs(angles.ShortWay(got-x, turn)) > turn/1000 {
		return fmt.Sprintf("%s %s becomes %s, which is another direction", angles.Spell(x), c.Has.Unit, angles.Spell(got))
	}
	return misreadAngle(c)
}
