package rules

import (
	"fmt"
	"math"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "missing-wrap",
		Group:      groupWrapping,
		Severities: []Severity{Warning, Hint},
		Summary:    "A difference of two headings that is not wrapped",
		Explanation: `A heading jumps by a full turn at one direction, its seam. Two headings on either side
of it are close, but their difference is nearly a turn. Fed to a gain, a clamp, a comparison or a derivative,
that makes a vehicle turn the long way round, or jerk. Wrap the difference into half a turn each way.

A heading that has an offset added and is then shown, without being wrapped again, gets a hint.`,
		Quiet:   "It leaves alone a difference that only goes to sin, cos or a later wrap, and pitch, tilt and steering angles.",
		Profile: "stormworks",
		Bad: `function onTick()
  local bearing = math.atan(input.getNumber(1), input.getNumber(2))
  local heading = -input.getNumber(3) * 2 * math.pi
  output.setNumber(1, (bearing - heading) * 2)
end
`,
		Good: `function onTick()
  local bearing = math.atan(input.getNumber(1), input.getNumber(2))
  local heading = -input.getNumber(3) * 2 * math.pi
  local turn = (bearing - heading + math.pi) % (2 * math.pi) - math.pi
  output.setNumber(1, turn * 2)
end
`,
		check: checkMissingWrap,
	})
}

func checkMissingWrap(p *pass) {
	for _, s := range angles.Of(p.program).Seams() {
		switch s.Kind {
		case angles.Difference:
			reportRawDifference(p, s)
		case angles.Offset:
			reportRawOffset(p, s)
		case angles.Ordering:
			low, high := seamSides(s)
			p.report(Finding{
				Place: sitePlace(s.Site), Severity: severityOfGrade(s.Grade), Notes: seamNotes(s),
				Message: "this compares two headings to choose a way to turn, which is the long way across the seam",
				Witness: fmt.Sprintf("%s is above %s, but the short way from the first to the second is to go up by %s",
					angles.Spell(high), angles.Spell(low), angles.Spell(shortWay(low-high, s.Turn))),
				Help: "wrap their difference, and test its sign",
			})
		}
	}
}

// seamSides returns two angles that lie close together, at the two ends of the range.
func seamSides(s angles.Seam) (low, high float64) {
	const margin = 1.0 / 36
	return roundAngle(s.Range.Lo/s.Turn+margin, s.Turn), roundAngle(s.Range.Hi/s.Turn-margin, s.Turn)
}

var seamEffects = map[angles.Effect]string{
	angles.Clamped: "clamped", angles.Compared: "compared", angles.Measured: "taken for a wrapped difference",
	angles.Output: "put out", angles.Shown: "shown", angles.Passed: "passed on", angles.Returned: "returned",
}

func seamNotes(s angles.Seam) []Note {
	notes := evidenceNotes(s.Why)
	if s.Site.Frame != s.Value.Frame {
		notes = append(notes, note(s.Value.File(), s.Value.Node, "the helper works it out here"))
	}
	if s.Gain != nil && s.Effect > angles.Measured {
		return append(notes, note(s.Gain.File(), s.Gain.Node, "it is multiplied by a gain here"))
	}
	if s.Effect != 0 {
		notes = append(notes, note(s.Use.File(), s.Use.Node, "it is %s here", seamEffects[s.Effect]))
	}
	return notes
}

func reportRawDifference(p *pass, s angles.Seam) {
	low, high := seamSides(s)
	if s.Value.Op == flow.Add {
		low = -low
	}
	if s.Value.Op == flow.Add && s.Range.Lo == 0 {
		low = high
	}
	got, _ := flow.Eval(s.Value, flow.Input{Value: s.To, Number: high}, flow.Input{Value: s.From, Number: low})
	yaw := ""
	if s.Value.Class() != nil {
		yaw = "a yaw of "
	}
	to, from := angleLabel(s.To, s.Site.Frame), angleLabel(s.From, s.Site.Frame)
	if to == from { // one is kept, to be the other next time
		to, from = excerpt(s.Value.File(), s.Value.ArgNode(0)), excerpt(s.Value.File(), s.Value.ArgNode(1))
	}
	f := Finding{
		Place: sitePlace(s.Site), Severity: severityOfGrade(s.Grade), Notes: seamNotes(s),
		Message: "this difference of two headings is not wrapped",
		Witness: fmt.Sprintf("%s = %s%s and %s = %[2]s%[5]s give %s, but the short way round is %s",
			to, yaw, angles.Spell(high), from, angles.Spell(low),
			angles.Spell(got), angles.Spell(shortWay(got, s.Turn))),
		Help: "wrap it into half a turn each way",
	}
	if s.Value.Class() != nil {
		f.Help = "normalise the difference before it is used"
	} else if _, isExpr := s.Site.Node.(*parse.Binary); isExpr && s.IsUnitKnown && s.Site.Node == s.Value.Node {
		offerWrap(p, &f, s)
	}
	p.report(f)
}

// offerWrap adds the help and the fix that wrap the seam's expression.
func offerWrap(p *pass, f *Finding, s angles.Seam) {
	w := signedWrapping(p, s.Site, s.Site.File().Text(s.Site.Node), s.Turn)
	// Inside a helper, other callers may pass what must not be wrapped.
	if f.Help = w.help; !angles.Of(p.program).IsShared(s.Value) {
		f.Fix, f.Cure = &Fix{"wrap the angle", []Edit{replaceAngle(p, s.Site, w.code, w.op)}}, wrapsInto(-s.Turn/2, s.Turn)
	}
}

func reportRawOffset(p *pass, s angles.Seam) {
	var x, got float64
	for _, x = range []float64{s.Range.Lo, s.Range.Hi} {
		got, _ = flow.Eval(s.Value, append(s.Others, flow.Input{Value: s.From, Number: x})...)
		if got < s.Range.Lo {
			break
		}
	}
	given := fmt.Sprintf("%s = %s", angleLabel(s.From, s.Site.Frame), angles.Spell(x))
	for _, input := range s.Others {
		given += fmt.Sprintf(" with %s = %s", angleLabel(input.Value, s.Site.Frame), angles.Spell(input.Number))
	}
	f := Finding{
		Place: sitePlace(s.Site), Severity: severityOfGrade(s.Grade), Notes: seamNotes(s),
		Message: "this heading is not wrapped again after its offset",
		Witness: fmt.Sprintf("%s gives %s, which is outside %s, and should be %s", given, angles.Spell(got), s.Range,
			angles.Spell(got-s.Turn*math.Floor((got-s.Range.Lo)/s.Turn))),
		Help: fmt.Sprintf("wrap the result with %% %s", turnCode(p, s.Turn)),
	}
	if _, isExpr := s.Site.Node.(*parse.Binary); isExpr && s.Range.Lo < 0 {
		offerWrap(p, &f, s)
	}
	p.report(f)
}
