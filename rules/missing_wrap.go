package rules

import (
	"fmt"
	"math"
	"strings"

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
			from, to := s.Sides()
			low, high := min(from, to), max(from, to)
			reportSeam(p, s, Finding{
				Place: sitePlace(s.Site), Severity: severityIf(s.IsSure), Notes: seamNotes(s),
				Message: "this compares two headings to choose a way to turn, which is the long way across the seam",
				Witness: fmt.Sprintf("%s is above %s, but the short way from the first to the second is to go up by %s",
					angleNumber(high), angleNumber(low), angleNumber(angles.ShortWay(low-high, s.Turn))),
				Help: "wrap their difference, and test its sign",
			})
		}
	}
}

// reportSeam leaves the witness out of a suspicion that no run bore out.
func reportSeam(p *pass, s angles.Seam, f Finding) {
	if s.Run == nil {
		f.Witness = ""
	}
	p.report(f)
}

var seamEffects = map[angles.Effect]string{
	angles.Clamped: "clamped", angles.Compared: "compared", angles.Decided: "compared", angles.Kept: "stored", angles.Aimed: "used as a direction", angles.Measured: "taken for a wrapped difference",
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
	got, given := s.Run.Of(s.Value), givenAngles(s.Run, s.Site, s.To, s.From)
	if s.Value.Class() != nil {
		given = strings.ReplaceAll(given, " = ", " = a yaw of ")
	}
	f := Finding{
		Place: sitePlace(s.Site), Severity: severityIf(s.IsSure), Notes: seamNotes(s),
		Message: "this difference of two headings is not wrapped",
		Witness: fmt.Sprintf("%s give %s, but the short way round is %s", given, angleNumber(got), angleNumber(angles.ShortWay(got, s.Turn))),
		Help:    "wrap it into half a turn each way",
	}
	if s.Value.Class() != nil {
		f.Help = "normalise the difference before it is used"
	} else if _, isExpr := s.Site.Node.(*parse.Binary); isExpr && s.IsUnitKnown && s.Site.Node == s.Value.Node {
		offerWrap(p, &f, s)
	}
	reportSeam(p, s, f)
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
	got, given := s.Run.Of(s.Value), givenAngles(s.Run, s.Site, append([]*flow.Value{s.From}, inputValues(s.Others)...)...)
	f := Finding{
		Place: sitePlace(s.Site), Severity: severityIf(s.IsSure), Notes: seamNotes(s),
		Message: "this heading is not wrapped again after its offset",
		Witness: fmt.Sprintf("%s gives %s, which is outside %s, and should be %s", given, angleNumber(got), s.Range,
			angleNumber(got-s.Turn*math.Floor((got-s.Range.Lo)/s.Turn))),
		Help: fmt.Sprintf("wrap the result with %% %s", turnCode(p, s.Turn)),
	}
	if _, isExpr := s.Site.Node.(*parse.Binary); isExpr && s.Range.Lo < 0 {
		offerWrap(p, &f, s)
	}
	reportSeam(p, s, f)
}
