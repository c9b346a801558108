package rules

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
)

// This file words the laws that a library's functions break when they are run, for the rules that share them.

// resultPlace is where a helper gives its wrong result, or else its first.
func resultPlace(p *pass, helper probe.Helper) Place {
	return at(helper.File, cmp.Or(orient.Of(p.program).WrongResult(helper), lastReturn(helper.Func)))
}

func whenRunNote(helper probe.Helper) Note {
	exact := *helper.Meaning
	exact.Miss = nil
	lead := "when run, it"
	if helper.Miss != nil {
		lead = "but for that, it"
	}
	return noteAtSite(orient.Site{File: helper.File, Node: helper.Func}, "%s %s", lead, exact.Describe(helper.Func))
}

func missWitness(helper probe.Helper, law string) string {
	miss := helper.Miss
	inputs := make([]string, len(miss.Inputs))
	for i, slot := range miss.Slots {
		inputs[i] = slot.Name(helper.Func) + " = " + roundedText(miss.Inputs[i])
	}
	return fmt.Sprintf("%s gives %s, where %s gives %s", strings.Join(inputs, ", "), tupleText(miss.Got...), law, tupleText(miss.Want...))
}

var flawTexts = map[probe.Fault]struct{ message, law, help string }{
	probe.Component:  {"is wrong in one component", "the formula", "compare its signs and operands with those of the other components"},
	probe.WholeAngle: {"turns by twice its angle", "the formula", "take the sine and the cosine of half the angle"},
	probe.HalfAngle:  {"gives half the angle of the rotation", "the formula", "double the arccosine of w"},
	probe.NoInverse:  {"does not undo a rotation, as its name says", "the inverse", "negate x, y and z, and leave w as it is"},
	probe.NoProduct:  {"does not compose two rotations, in either order", "the Hamilton product", "compare each sign and operand with the formula"},
	probe.NotUnit:    {"gives a result whose length is not 1", "dividing by the length", "divide every component by the length of them all"},
	probe.LongWay: {"can blend two rotations the long way round", "the same rotation with all four signs flipped",
		"negate one quaternion when their dot product is negative"},
}

func flawFinding(p *pass, helper probe.Helper) Finding {
	texts := flawTexts[helper.Miss.Fault]
	return Finding{
		Place: resultPlace(p, helper), Severity: Warning, Message: helperTitle(helper.Func) + " " + texts.message,
		Notes: []Note{whenRunNote(helper)}, Witness: missWitness(helper, texts.law), Help: texts.help,
	}
}

func oddLayoutFinding(p *pass, odd orient.OddLayout) Finding {
	example := odd.Example
	return Finding{
		Place: resultPlace(p, odd.Odd), Severity: Warning,
		Message: fmt.Sprintf("%s works on %s, but %s on %s", helperTitle(odd.Odd.Func), layoutTexts[odd.Odd.Layout],
			helperTitle(odd.Usual.Func), layoutTexts[odd.Usual.Layout]),
		Notes:   []Note{whenRunNote(odd.Usual)},
		Witness: fmt.Sprintf("%s stands for %s, and is read as %s", tupleText(example.Numbers[:]...), turnText(example.Meant), turnText(example.Read)),
		Help:    "keep w in one place throughout the library",
	}
}

func roundTripFinding(p *pass, trip orient.RoundTrip) Finding {
	from, to := trip.From, trip.To
	inputs := make([]string, len(trip.Angles))
	for i, angle := range trip.Angles {
		inputs[i] = from.Args[i].Name(from.Func) + " = " + roundedText(angle)
	}
	return Finding{
		Place: resultPlace(p, to), Severity: Warning,
		Message: fmt.Sprintf("%s does not give back the angles that %s was given", helperTitle(to.Func), helperTitle(from.Func)),
		Notes:   []Note{whenRunNote(from), whenRunNote(to)},
		Witness: fmt.Sprintf("%s gives a rotation %s degrees from the one that splits into those angles", strings.Join(inputs, ", "), roundedText(trip.Gap)),
		Help:    "split and rebuild a rotation in the same order, and with the same signs",
	}
}

func shiftedAxesFinding(shift orient.Shift) Finding {
	finding := Finding{
		Place: at(shift.File, lastReturn(shift.Func)), Severity: Hint,
		Message: fmt.Sprintf("%s pairs the angle named %s with another axis than its own", helperTitle(shift.Func), shift.Key),
		Notes:   []Note{whenRunNote(shift.Helper)},
		Witness: fmt.Sprintf("an angle of 1 in %s is a turn about %s", shift.Key, shift.Axis.Letter()),
		Help:    "check the order of the components",
	}
	if shift.IsCycle {
		finding.Severity = Warning
	}
	return finding
}
