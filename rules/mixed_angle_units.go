package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
)

func init() {
	register(&Rule{
		Name:       "mixed-angle-units",
		Group:      groupUnits,
		Severities: []Severity{Warning, Hint},
		Summary:    "A sum, difference or comparison of angles in two units",
		Explanation: `Adding degrees to radians, or comparing turns with radians, gives a number that is in
neither unit. Convert one side first. A round number such as 90 beside an angle in radians or turns
counts as degrees.`,
		Quiet:   "One scratch variable or one helper may serve several units, as long as they do not meet.",
		Bad:     "local function left(x, y)\n  return math.atan(y, x) + 90\nend\nreturn left\n",
		Good:    "local function left(x, y)\n  return math.atan(y, x) + math.rad(90)\nend\nreturn left\n",
		Dialect: "5.4",
		check:   checkMixedAngleUnits,
	})
}

func checkMixedAngleUnits(p *pass) {
	clashes := slices.DeleteFunc(slices.Clone(angles.Of(p.program).Clashes()), func(c angles.Clash) bool { return c.Kind != angles.InSum })
	for i := 0; i < len(clashes); i++ {
		c := clashes[i]
		verb := "combines"
		switch op := c.User.Op; {
		case op == flow.Add || op == flow.Sub:
			verb = "mixes"
		case op.IsComparison():
			verb = "compares"
		}
		f := Finding{
			Place: sitePlace(c.Site), Severity: severityIf(c.IsSure),
			Message: fmt.Sprintf("this %s %s with %s", verb, c.Has.Unit, c.Wants.Unit),
			Notes:   evidenceNotes(c.Has.Why, c.Wants.Why), Witness: misreadAngle(c),
			Help: fmt.Sprintf("convert %s to %s", siteText(c.Operand), c.Wants.Unit),
		}
		if edit, ok := unitEdit(p, c); ok && c.Operand.Node != c.Site.Node {
			f.Fix = &Fix{"convert to " + c.Wants.Unit.String(), []Edit{edit}}
		}
		// The two bounds of a clamp are one fault.
		if i+1 < len(clashes) && isOtherBound(c, clashes[i+1]) {
			i++
			if edit, ok := unitEdit(p, clashes[i]); ok && f.Fix != nil && edit.Span != f.Fix.Edits[0].Span {
				f.Fix.Edits = append(f.Fix.Edits, edit)
				slices.SortFunc(f.Fix.Edits, func(x, y Edit) int { return x.Span.Start - y.Span.Start })
			}
		}
		p.report(f)
	}
}

func isOtherBound(c, next angles.Clash) bool {
	isSameClamp := next.User == c.User || slices.Contains(next.User.Args, c.User) || next.Site == c.Site
	return isSameClamp && c.Value.IsConst() && next.Value.IsConst() && next.Site.File() == c.Site.File()
}
