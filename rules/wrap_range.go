package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/angles"
)

func init() {
	register(&Rule{
		Name:       "wrap-range",
		Group:      groupWrapping,
		Severities: []Severity{Warning, Hint},
		Summary:    "An angle that is wrapped into one range, and used as if it had the other",
		Explanation: "`x % 360` is never negative. A test of its sign has one outcome, and as a steering error it " +
			"turns one way only, even for a target just on the other side. Wrap into half a turn each way instead. " +
			"Likewise, an angle between -180 and 180 is never above 270.",
		Quiet: "It leaves alone a heading that is wrapped for display.",
		Bad:   "local function isLeft(heading, course)\n  return (course - heading) % 360 < 0\nend\nreturn isLeft\n",
		Good:  "local function isLeft(heading, course)\n  return (course - heading + 180) % 360 - 180 < 0\nend\nreturn isLeft\n",
		check: checkWrapRange,
	})
}

func checkWrapRange(p *pass) {
	for _, fault := range angles.Of(p.program).RangeFaults() {
		source := angles.SiteOf(fault.Value)
		if fault.Wrap != nil {
			source = fault.Wrap.Site()
		}
		f := Finding{
			Place: sitePlace(fault.Site), Severity: severityIf(fault.IsSure),
			Message: "this angle is never negative, but is used as if it had a sign",
			Help:    signedWrapping(p, source, "angle", fault.Turn).help,
			Notes: []Note{
				note(source.File(), source.Node, "%s lies in %s", siteText(source), fault.Range),
				note(fault.Use.File(), fault.Use.Node, "it is %s here", seamEffects[fault.Effect]),
			},
		}
		got := fault.Run.Of(fault.Value)
		meant := got - fault.Turn
		if fault.Range.Lo < 0 {
			meant = got + fault.Turn
			f.Message = "this angle is never more than half a turn, but is tested as if it could be"
			f.Help = "wrap it with % " + turnCode(p, fault.Turn) + " first"
		}
		f.Witness = fmt.Sprintf("an angle of %s arrives as %s", angleNumber(meant), angleNumber(got))
		p.report(f)
	}
}
