package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "zero-normalize",
		Group:      groupTrigonometry,
		Severities: []Severity{Hint},
		Summary:    "A vector divided by its own length, with no guard for zero",
		Explanation: `A zero vector has no direction: dividing it by its length gives 0/0, which is NaN. Offsets,
velocities and stick inputs are all zero at rest, and one NaN in a position stays there for good. Test the length
first, and decide what no direction should mean.`,
		Quiet: "It leaves alone a division that a test of the length or the components guards, a vector with a constant part, and the engines' calls that handle zero.",
		Bad: `local function unit(x, y)
  local size = math.sqrt(x * x + y * y)
  return x / size, y / size
end
return unit
`,
		Good: `local function unit(x, y)
  local size = math.sqrt(x * x + y * y)
  if size == 0 then return 0, 0 end
  return x / size, y / size
end
return unit
`,
		check: checkZeroNormalize,
	})
}

func checkZeroNormalize(p *pass) {
	quotient := "NaN"
	if p.program.Dialect == parse.Pico8 {
		quotient = "the largest number"
	}
	for _, f := range trig.ZeroFaults(p.program) {
		var zeros []string
		for _, zero := range f.Zeros {
			if !zero.IsConst() {
				zeros = append(zeros, nameIn(f.Frame, zero)+" = 0")
			}
		}
		finding := Finding{
			Place: at(f.Frame.File, f.Node), Severity: Hint,
			Message: "normalising a zero vector here divides 0 by 0",
			Witness: fmt.Sprintf("with %s the length is 0, and 0/0 is %s", listWithAnd(zeros), quotient),
			Help:    "test that the length is above 0 first",
		}
		if f.Length != nil {
			finding.Notes = []Note{note(f.Length.File(), f.Length.Node, "this is the vector's own length")}
		}
		p.report(finding)
	}
}
