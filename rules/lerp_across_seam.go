package rules

import (
	"fmt"
	"math"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
)

func init() {
	register(&Rule{
		Name:       "lerp-across-seam",
		Group:      groupWrapping,
		Severities: []Severity{Warning, Hint},
		Summary:    "A lerp, mean, tween or approach of angles that go all the way round",
		Explanation: `Halfway between 350° and 10° is 0°, but the plain mean is 180°. Smoothing a heading, or
moving one towards another, swings the long way round each time that it crosses the seam. Blend along the
wrapped difference instead: ` + "`from + wrap(to - from) * t`" + `.`,
		Quiet:   "It leaves alone a spin between constants, bounded angles, and a target that was first moved next to the start.",
		Profile: "love",
		Bad: `local aim = 0
function love.update(dt)
  local wanted = math.atan2(love.mouse.getY() - 300, love.mouse.getX() - 400)
  aim = aim + (wanted - aim) * dt
end
`,
		Good: `local aim = 0
function love.update(dt)
  local wanted = math.atan2(love.mouse.getY() - 300, love.mouse.getX() - 400)
  aim = aim + ((wanted - aim + math.pi) % (2 * math.pi) - math.pi) * dt
end
`,
		check: checkLerpAcrossSeam,
	})
}

func checkLerpAcrossSeam(p *pass) {
	for _, s := range angles.Of(p.program).Seams() {
		f := Finding{Place: sitePlace(s.Site), Severity: severityIf(s.IsSure), Help: "move along the wrapped difference: from + wrap(to - from) * t"}
		from, to := s.Sides()
		gap := angles.ShortWay(to-from, s.Turn)
		switch {
		case s.Kind == angles.Mean:
			f.Message = "this mean of headings is wrong when they lie on both sides of the seam"
			f.Witness = fmt.Sprintf("the mean of %s and %s is %s, but halfway between them is %s",
				angleNumber(from), angleNumber(to), angleNumber((from+to)/2), angleNumber(from+gap/2))
			f.Help = "average their wrapped differences from one of them, or their sines and cosines"
		case s.Kind == angles.Approach || s.Kind == angles.Blend && s.To == nil:
			f.Message = "this moves a heading towards another the long way round, when the seam lies between them"
			f.Witness = fmt.Sprintf("from %s to %s it turns by %s, but the short way round is %s",
				angleNumber(from), angleNumber(to), angleNumber(to-from), angleNumber(gap))
		case s.Kind == angles.Blend:
			f.Message = "this blends two headings the long way round, when the seam lies between them"
			want := s.Run.With(s.To, from+gap).Of(s.Value)
			want -= s.Turn * math.Floor((want-s.Range.Lo)/s.Turn)
			f.Witness = fmt.Sprintf("%s give %s, but the short way round gives %s",
				givenAngles(s.Run, s.Site, append([]*flow.Value{s.From, s.To}, inputValues(s.Others)...)...), angleNumber(s.Run.Of(s.Value)), angleNumber(want))
		default:
			continue
		}
		f.Notes = seamNotes(s)
		reportSeam(p, s, f)
	}
}
