package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "nan-domain",
		Group:      groupTrigonometry,
		Severities: []Severity{Warning, Hint},
		Summary:    "acos, asin or sqrt of a value that can leave its domain",
		Explanation: `A cosine that is exactly 1 on paper can come out as 1.0000000000000002, and its ` + "`acos`" + ` is NaN.
NaN then spreads through every sum and filter that it reaches. It happens just when things go well: when two
vectors line up, or an arm is at full stretch. Clamp the argument.

It is a warning when rounding alone takes it out of range, on inputs that the program comes upon: two vectors that a
caller gives, that come from one object or one tick apart, or that the angle steers together. It is a hint when that takes a
coincidence, such as a flat triangle, two circles that touch or two measured vectors that line up exactly, and when only other inputs do, such as a target out of reach.`,
		Quiet: "It leaves alone an argument that is clamped, guarded by an early return or checked for NaN afterwards, and one that cannot leave the range, as in `asin(sin(x))`.",
		Bad: `local function between(ax, ay, bx, by)
  local size = math.sqrt(ax * ax + ay * ay) * math.sqrt(bx * bx + by * by)
  return math.acos((ax * bx + ay * by) / size)
end
return between
`,
		Good: `local function between(ax, ay, bx, by)
  local size = math.sqrt(ax * ax + ay * ay) * math.sqrt(bx * bx + by * by)
  return math.acos(math.min(math.max((ax * bx + ay * by) / size, -1), 1))
end
return between
`,
		check: checkNaNDomain,
	})
}

func checkNaNDomain(p *pass) {
	for _, f := range trig.DomainFaults(p.program) {
		call, name := f.Call, "the square root"
		problem, help := "can be negative", "keep it at 0 or above with math.max"
		if call.Op == flow.Acos || call.Op == flow.Asin {
			name = map[flow.Op]string{flow.Acos: "acos", flow.Asin: "asin"}[call.Op]
			problem, help = "can leave [-1, 1]", "clamp it to [-1, 1]"
		}
		finding := Finding{
			Place: at(call.File(), call.Node), Severity: Hint, Help: help,
			Message: fmt.Sprintf("the argument of %s %s, which gives NaN", name, problem),
			Witness: fmt.Sprintf("with %s it is %s, and %s of that is NaN", domainInputs(call.Frame, f.Inputs), exactly(f.Got), name),
			Notes:   []Note{note(f.Argument.File(), f.Argument.Node, "nothing keeps this in range")},
		}
		finding.Fix, finding.Cure = domainFix(p.program, call)
		// Far outside the domain, as for a target out of reach, NaN may be the answer that the script expects.
		// And no clamp keeps NaN in every Lua.
		if f.LeavesFar || p.program.Dialect == parse.AnyLua {
			finding.Cure = nil
		}
		if f.ByRounding {
			finding.Notes[0].Message = "this reaches the end of the range in exact arithmetic, so rounding can take it past"
		}
		if f.IsUsual {
			finding.Severity = Warning
		}
		p.report(finding)
	}
}

func domainInputs(frame *flow.Frame, inputs []trig.Input) string {
	// Inputs that are equal are spelled as a = b = 1.
	var texts []string
	names := map[string][]string{}
	for _, input := range inputs {
		text := exactly(input.Numbers[0])
		if len(input.Numbers) > 1 {
			var components []string
			for _, component := range input.Numbers {
				components = append(components, exactly(component))
			}
			text = "(" + strings.Join(components, ", ") + ")"
		} else if input.Unit != 0 && input.Unit != profile.Degrees && text != "0" {
			text += fmt.Sprintf(" (%s degrees)", roughly(input.Numbers[0]*float64(profile.Degrees/input.Unit)))
		}
		if names[text] == nil {
			texts = append(texts, text)
		}
		if name := nameIn(frame, input.Value); !slices.Contains(names[text], name) {
			names[text] = append(names[text], name)
		}
	}
	for i, text := range texts {
		texts[i] = strings.Join(append(names[text], text), " = ")
	}
	return listWithAnd(texts)
}

// domainFix limits the argument in a way that lets NaN through, as it means that there was no
// angle to take. Which operand of min and max may be NaN differs between LuaJIT and the others.
func domainFix(program *analyze.Program, call *flow.Value) (*Fix, *Cure) {
	if _, isCall := call.Node.(*parse.Call); !isCall || program.Profile.Lookup("math.max") == nil {
		return nil, nil
	}
	floor, clamp := "math.max(%s, 0)", "math.min(math.max(%s, -1), 1)"
	switch program.Dialect {
	case parse.LuaJIT, parse.GLua:
		floor, clamp = "math.max(0, %s)", "math.min(1, math.max(-1, %s))"
	case parse.Luau:
		clamp = "math.clamp(%s, -1, 1)"
	}
	argument := call.ArgNode(0)
	text := call.File().Text(argument)
	if call.Op != flow.Acos && call.Op != flow.Asin {
		return replacement("Keep the argument at 0 or above", argument, fmt.Sprintf(floor, text)), clampsInto(0, math.Inf(1))
	}
	return replacement("Clamp the argument", argument, fmt.Sprintf(clamp, text)), clampsInto(-1, 1)
}
