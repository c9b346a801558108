package axes

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file checks that two coordinates move alike: both by the frame's length, and round a circle.

// checkSteps reports a line that lacks the frame's length which its sibling is scaled by.
func (c *checker) checkSteps(p pair) bool {
	scaled, lacking := p.lines[0], p.lines[1]
	if len(scaled.steps) == 0 {
		scaled, lacking = lacking, scaled
	}
	if len(scaled.steps) == 0 || len(lacking.steps) > 0 {
		return false
	}
	isOneState := scaled.target != nil && c.file.Text(scaled.target) == c.file.Text(lacking.target)
	if isOneState || c.hasRenamedVariable(p) || timing.IsScaled(c.program, lacking.body) {
		return false
	}
	// The two lines' tokens pair up, so the rest of the sibling's product shows where the step belongs.
	product := c.parent(scaled.steps[0])
	rest := lacking.tokens[slices.IndexFunc(scaled.tokens, func(t token) bool { return product.Span().Contains(t.node.Span()) })].node
	text := c.file.Text(rest)
	if sum, ok := rest.(*parse.Binary); ok && sum.Op.Precedence() < parse.Mul.Precedence() {
		text = "(" + text + ")"
	}
	return c.report(Slip{Kind: NoStep, Sibling: product, IsPlain: true}, edit{rest, text + " * " + c.file.Text(scaled.steps[0])})
}

// hasRenamedVariable tells "y = y + jump" beside "x = x + speed * dt" from lines that only test other keys, or take a sine for a cosine.
func (c *checker) hasRenamedVariable(p pair) bool {
	for i, t := range p.lines[0].tokens {
		if t.shape.kind == name && t.text != p.lines[1].tokens[i].text && !slices.Contains(p.own, i) && !isQuoted(t.node) && !c.isTable(t.node) && !c.isCalled(t.node) {
			return true
		}
	}
	return false
}

// checkWaves reports two coordinates that both take the cosine of a direction, or both its sine.
func (c *checker) checkWaves(p pair) bool {
	var waves []int
	for i, t := range p.lines[1].tokens {
		if t.shape.kind == call && t.shape.count == 1 && p.renamed == 0 && trig.WaveAt(c.program, t.node) != nil {
			waves = append(waves, i)
		}
	}
	if len(waves) != 1 {
		return false
	}
	first, second := p.lines[0].tokens[waves[0]].node, p.lines[1].tokens[waves[0]].node.(*parse.Call)
	if c.file.Text(first) != c.file.Text(second) {
		return false
	}
	wave := trig.WaveAt(c.program, second)
	// In dir.x * cos(pitch), the axis comes from the other factor.
	hasAxis := p.hasOwnAxis(p.lines[1], c.termAround(second))
	evidence := trig.DirectionIn(c.program, wave)
	isRadius := slices.ContainsFunc(wave.Uses, func(use *flow.Value) bool { // of a ring on a sphere
		return use.Op == flow.Mul && !slices.ContainsFunc(use.Args, func(factor *flow.Value) bool { return factor.Op != flow.Sin && factor.Op != flow.Cos })
	})
	if hasAxis || isRadius && wave.Bindings != nil || c.isArgument(second, p.lines[1].body) || evidence == trig.Unused {
		return false
	}
	// People start from the x axis, so that it is the second line which lacks its sine, or the first its cosine.
	slip, wrong := Slip{Kind: SameWave, Sibling: first, IsPlain: evidence > trig.Named || len(p.own) > 1}, second
	if wave.Op == flow.Sin {
		slip.Sibling, wrong = second, first.(*parse.Call)
	}
	return c.report(slip, edit{wrong.Callee, trig.OtherWave(c.file.Text(wrong.Callee), wave)})
}

// isArgument reports whether a part of a line is given to some call within it.
func (c *checker) isArgument(part, body parse.Node) bool {
	for part != body && part != nil {
		part = c.parent(part)
		if call, isCall := part.(*parse.Call); isCall && len(call.Args) > 1 {
			return true
		}
	}
	return false
}
