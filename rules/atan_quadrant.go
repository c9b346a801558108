package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "atan-quadrant",
		Group:      groupTrigonometry,
		Severities: []Severity{Warning, Hint},
		Summary:    "An arctangent of a quotient that loses the direction",
		Explanation: "`atan(y / x)`" + ` cannot tell (3, 4) from (-3, -4), so it is half a turn out for half of all
directions. Branches that repair it often miss an axis, or divide 0 by 0 when the two points meet. The
two-argument arctangent has none of these faults: it is ` + "`math.atan(y, x)`" + ` from Lua 5.3, and
` + "`math.atan2(y, x)`" + ` before that and in LuaJIT and Luau.

It is a warning when both numbers are differences or components, or the result is used as a heading, and a hint
when only their names suggest that they have a sign, or its only fault is at 0/0 or where two vectors share a coordinate exactly.`,
		Quiet:   "It leaves alone a divisor that is positive, such as a distance, a field of view, and branches that are right in every direction.",
		Profile: "love",
		Bad: `local function aim(from, to)
  return math.atan((to.y - from.y) / (to.x - from.x))
end
return aim
`,
		Good: `local function aim(from, to)
  return math.atan2(to.y - from.y, to.x - from.x)
end
return aim
`,
		check: checkAtanQuadrant,
	})
}

func checkAtanQuadrant(p *pass) {
	faults := trig.QuadrantFaults(p.program)
	for _, f := range faults {
		p.report(quadrantFinding(p, f))
	}
	for _, helper := range trig.WrongArctangents(p.program) {
		if !slices.ContainsFunc(faults, func(f trig.QuadrantFault) bool { return f.Call.Frame.Func == helper.Func }) {
			p.report(wrongArctangentFinding(p, helper))
		}
	}
}

func quadrantFinding(p *pass, f trig.QuadrantFault) Finding {
	frame, node := f.Call.Frame, f.Call.Node
	for frame.Call != nil && slices.Contains(frame.Params, f.Quotient) { // a wrapper is not to blame
		frame, node = frame.Call.Frame, frame.Call.Node
	}
	y, x := nameIn(frame, f.Y), nameIn(frame, f.X)
	finding := Finding{
		Place: at(frame.File, node), Severity: Hint,
		Help:    fmt.Sprintf("use %s(%s, %s)", arctangentOfTwo(p.program), y, x),
		Witness: fmt.Sprintf("%s = %s and %s = %s give %s", y, roughly(f.At[0]), x, roughly(f.At[1]), roughly(f.Got)),
	}
	if f.Certain {
		finding.Severity = Warning
	}
	if f.Flaw != trig.NoOrigin {
		finding.Witness += ", but that direction is " + roughly(f.Want)
	}
	switch f.Flaw {
	case trig.HalfCircle:
		finding.Message = fmt.Sprintf("this arctangent is half a turn out whenever %s is negative", x)
		finding.Fix = arctangentFix(p.program, f.Call) // not proven, as any use may make up for the half turn
	case trig.WrongRepair:
		finding.Message = "the branches around this arctangent give the wrong angle for some directions"
	case trig.NoOrigin:
		finding.Message = fmt.Sprintf("this arctangent is NaN when %s and %s are both 0", y, x)
	}
	if f.Flaw != trig.HalfCircle {
		finding.Help += ", which needs no branches"
	}
	finding.Notes = quadrantNotes(f, x)
	return finding
}

func quadrantNotes(f trig.QuadrantFault, x string) []Note {
	reason := "may be zero or negative"
	switch f.Sign {
	case trig.Difference:
		reason = "is a difference, so it " + reason
	case trig.Component, trig.NamedAxis:
		reason = "is an offset along an axis, so it " + reason
	}
	notes := []Note{note(f.X.File(), f.X.Node, "%s %s", x, reason)}
	if f.Use.Circle && f.Use.Kind != trig.Unused {
		notes = append(notes, evidenceNotes(f.Use.Why)...)
	}
	return notes
}

func wrongArctangentFinding(p *pass, helper probe.Helper) Finding {
	var inputs []string
	miss := helper.Meaning.Miss
	for i, slot := range miss.Slots {
		name := "..."
		if slot.Index < len(helper.Func.Params) {
			name = helper.Func.Params[slot.Index].Name
		}
		for _, key := range slot.Keys {
			name += "." + key
		}
		inputs = append(inputs, name+" = "+roughly(miss.Inputs[i]))
	}
	return Finding{
		Place: functionHead(helper.File, helper.Func), Severity: Warning,
		Message: "this arctangent gives the wrong angle for some directions",
		Witness: fmt.Sprintf("%s give %s, but that direction is %s", listWithAnd(inputs), roughly(miss.Got[0]), roughly(miss.Want[0])),
		Help:    "use " + arctangentOfTwo(p.program) + ", which needs no branches",
	}
}

// functionHead is the place of a function up to the end of its parameters.
func functionHead(file *parse.File, function *parse.Function) Place {
	span := function.Span()
	span.End = span.Start + len("function")
	if count := len(function.Params); count > 0 {
		span.End = max(span.End, function.Params[count-1].Span().End)
	}
	return Place{file, span}
}
