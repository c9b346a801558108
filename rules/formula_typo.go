package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/axes"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "formula-typo",
		Group:      groupOrientation,
		Severities: []Severity{Warning, Hint},
		Summary:    "A vector formula that is one sign or one operand away from right",
		Explanation: "A rotation keeps lengths, a cross product is at right angles to its factors, and a quaternion product multiplies " +
			"lengths. gimbal reports a formula that lacks its property and gains it when one sign is flipped or one operand is " +
			"replaced. That includes `x = x*c - y*s` followed by `y = x*s + y*c`, which reads the new x.\n\n" +
			"Nearby lines for x, y and z, for a width and a height, or for pitch, yaw and roll must be the same but for the axis. It reports one that was pasted and " +
			"not edited, as in `a.x*b.x + a.y*b.y + a.z*b.y` or `x > 0 and x > 0`, two y's that are given for an x and a y, " +
			"and two coordinates that both take the cosine. That is a hint where " +
			"the stray name may be a size that serves both axes. A length must grow with its vector, a normalised vector must have length 1, a distance must be zero " +
			"from a point to itself, and a quaternion takes half its angle. `atan2(y, y)` is reported too.",
		Quiet: "It leaves alone the other handedness, reflections, ellipses and the minors of a determinant.",
		Bad:   "function turn(x, y, a)\n  local c, s = math.cos(a), math.sin(a)\n  return x * c - y * s, x * s - y * c\nend\n",
		Good:  "function turn(x, y, a)\n  local c, s = math.cos(a), math.sin(a)\n  return x * c - y * s, x * s + y * c\nend\n",
		check: checkFormulaTypo,
	})
}

func checkFormulaTypo(p *pass) {
	type formulaIn struct {
		*parse.Function
		orient.Formula
	}
	blamed, reported := map[*parse.Function]bool{}, map[formulaIn]bool{}
	for _, typo := range orient.Of(p.program).Typos(p.homeFiles) {
		// The corners of one shape are pasted from one another, slip and all.
		if key := (formulaIn{typo.Func, typo.Formula}); !reported[key] || typo.Func == typo.File.Main {
			p.report(typoFinding(typo))
			reported[key], blamed[typo.Func] = true, true
		}
	}
	var slipped []*parse.Function
	for _, file := range p.homeFiles {
		for _, slip := range axes.Slips(p.program, file) {
			if slip.Kind != axes.NoStep && !blamed[p.program.FunctionAround(file, slip.Node)] {
				p.report(slipFinding(file, slip))
				slipped = append(slipped, p.program.FunctionAround(file, slip.Node))
			}
		}
	}
	for _, function := range slipped {
		blamed[function] = true
	}
	for _, half := range orient.Of(p.program).UnevenHalves() {
		p.report(Finding{
			Place: atSite(half.Whole), Severity: Warning,
			Message: "this quaternion takes half the angle in one part and all of it here",
			Notes:   []Note{noteAtSite(half.Half, "this takes half")},
			Witness: fmt.Sprintf("a quarter turn about a unit axis gives a quaternion of length %s", roundedText(half.Length)),
			Help:    "take the sine and the cosine of half the angle",
		})
		blamed[p.program.FunctionAround(half.Whole.File, half.Whole.Node)] = true
	}
	facts := orient.Of(p.program)
	for _, helper := range slices.Concat(facts.NearFormulas(p.homeFiles, blamed), facts.FlawedRotations(p.homeFiles, probe.WholeAngle, probe.HalfAngle, probe.NoInverse, probe.NoProduct, probe.NotUnit)) {
		if isOfQuaternion := helper.Miss.Fault == probe.NotUnit && helper.Kind != probe.Normalize; !isOfQuaternion && !blamed[helper.Func] {
			p.report(flawFinding(p, helper))
		}
	}
	for _, v := range trig.DiagonalArctangents(p.program) {
		p.report(equalOperandsFinding(v))
	}
}

func typoFinding(typo orient.Typo) Finding {
	file, slip := typo.File, typo.Slips[0]
	finding := Finding{
		Place: at(file, slip.Row), Severity: Warning,
		Message: fmt.Sprintf("this %s has a wrong sign", typo.Formula),
		Witness: fmt.Sprintf("%s gives %s, where the formula gives %s", inputsText(file, typo.Inputs), tupleText(typo.Got...), tupleText(typo.Want...)),
		Help:    "flip the sign of " + excerpt(file, flippedTerm(slip)),
	}
	for _, row := range typo.Rows {
		if row != slip.Row && len(finding.Notes) < 3 {
			finding.Notes = append(finding.Notes, note(file, row, "this is another part of the formula"))
		}
	}
	switch {
	case slip.Overwritten:
		finding.Place = at(file, slip.Node)
		finding.Message = fmt.Sprintf("this %s reads %s after overwriting it", typo.Formula, excerpt(file, slip.Node))
		finding.Help = "assign all the results in one statement, or keep the old value in a local"
		return finding
	case slip.Operand != "":
		finding.Place = at(file, slip.Node)
		finding.Message = fmt.Sprintf("this %s has %s where it needs %s", typo.Formula, excerpt(file, slip.Node), oneLineOf(file, slip.Operand))
		finding.Help = "use " + oneLineOf(file, slip.Operand)
	case len(typo.Slips) > 1:
		finding.Message = fmt.Sprintf("this %s has a wrong sign in %d rows", typo.Formula, len(typo.Slips))
		for _, other := range typo.Slips[1:] {
			finding.Help += ", and of " + excerpt(file, flippedTerm(other))
		}
	}
	if typo.Certain {
		finding.Fix = slipFix(file, slip)
	} else {
		finding.Help += "; another change would give a different convention, so compare with the formula's source"
	}
	return finding
}

func oneLineOf(file *parse.File, code string) string {
	return file.Source.Display(strings.Join(strings.Fields(code), " "))
}

func inputsText(file *parse.File, inputs []orient.Input) string {
	texts := make([]string, len(inputs))
	for i, input := range inputs {
		texts[i] = oneLineOf(file, input.Name) + " = " + roundedText(input.Number)
	}
	return strings.Join(texts, ", ")
}

func flippedTerm(slip orient.Slip) parse.Node {
	if sum, ok := slip.Node.(parse.Expr); ok && slip.Operator {
		if sum, ok := parse.Unparen(sum).(*parse.Binary); ok {
			return sum.Right
		}
	}
	return slip.Node
}

func slipFix(file *parse.File, slip orient.Slip) *Fix {
	if slip.Operand != "" {
		return replacement("use "+oneLineOf(file, slip.Operand), slip.Node, slip.Operand)
	}
	e, _ := slip.Node.(parse.Expr)
	sum, ok := parse.Unparen(e).(*parse.Binary)
	if !ok || sum.Op != parse.Add && sum.Op != parse.Sub {
		return nil
	}
	if !slip.Operator {
		if sum.Op != parse.Sub {
			return nil
		}
		return exchange("exchange the two products", file, sum.Left, sum.Right)
	}
	between := parse.Span{Start: sum.Left.Span().End, End: sum.Right.Span().Start}
	text := file.Code[between.Start:between.End]
	if strings.TrimSpace(text) != sum.Op.String() || file.Code[between.End] == '-' {
		return nil // a comment is in the way, or would be made
	}
	flipped := parse.Add + parse.Sub - sum.Op
	return &Fix{"flip the sign", []Edit{{between, strings.Replace(text, sum.Op.String(), flipped.String(), 1)}}}
}

var slipTexts = map[axes.Kind]struct{ message, sibling, law string }{
	axes.WrongAxis:  {"this breaks the pattern that the other axes keep", "the names here set the pattern", "the pattern"},
	axes.SameWave:   {"both coordinates take the same function of the angle, so they only follow a diagonal", "by its names, this is the other coordinate", "a circle"},
	axes.NoStep:     {"this lacks the frame's length, which the other axis is scaled by", "by its names, this is the other axis", "the pattern"},
	axes.NoScale:    {"this length does not grow in step with its vector", "by its name, this is the square of a component", "a squared length"},
	axes.NoSymmetry: {"this length changes with the sign of a component", "by its name, this is the square of a component", "a squared length"},
	axes.NoZero:     {"this distance is not zero from a point to itself", "by its names, this is a squared offset along an axis", "a squared distance"},
}

func slipFinding(file *parse.File, slip axes.Slip) Finding {
	texts, inputs := slipTexts[slip.Kind], make([]orient.Input, len(slip.Inputs))
	for i, name := range slip.Inputs {
		inputs[i] = orient.Input{Name: name, Number: slip.Numbers[i]}
	}
	finding := Finding{
		Place: at(file, slip.Node), Severity: Hint, Message: texts.message,
		Notes:   []Note{note(file, slip.Sibling, "%s", texts.sibling)},
		Witness: fmt.Sprintf("%s gives %s, where %s gives %s", cmp.Or(inputsText(file, inputs), "it"), roundedText(slip.Got), texts.law, roundedText(slip.Meant)),
		Help:    "write each term as that one is written",
	}
	if slip.Want != "" {
		finding.Help = "use " + oneLineOf(file, slip.Want)
		finding.Fix = replacement(finding.Help, slip.Node, slip.Want)
	}
	if slip.IsPlain {
		finding.Severity = Warning
	}
	return finding
}

func equalOperandsFinding(v *flow.Value) Finding {
	name := excerpt(v.File(), v.ArgNode(0))
	small, _ := flow.Eval(v, flow.Input{Value: v.Args[0], Number: 1})
	large, _ := flow.Eval(v, flow.Input{Value: v.Args[0], Number: 50})
	return Finding{
		Place: at(v.File(), v.Node), Severity: Warning,
		Message: "both arguments of this arctangent are " + name + ", so it can only give a diagonal",
		Witness: fmt.Sprintf("%s = 1 gives %s, and %s = 50 gives %s", name, roundedText(small), name, roundedText(large)),
		Help:    "pass the other component as one of them",
	}
}
