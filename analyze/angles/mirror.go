package angles

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
)

// A Mirror is an angle that is used in the opposite sense to its own.
type Mirror struct {
	// IsSwap says that exchanging the arguments of Source, an arctangent, would put it right.
	IsSwap bool
	// IsPitch says that up is taken for down, rather than left for right.
	IsPitch bool
	// IsTurned says that the sense is right, but the angle starts a quarter turn away.
	IsTurned bool
	// IsSure says that the evidence of both senses is firm.
	IsSure bool
	Site   Site
	Value  *flow.Value
	Why    []*Evidence
	// Source is the arctangent or the sensor that Value comes from.
	Source *flow.Value
}

// Mirrors returns the angles that are used in another convention than their own.
func (a *Analysis) Mirrors() []Mirror {
	if a.mirrors != nil {
		return a.mirrors
	}
	a.mirrors = []Mirror{}
	for _, s := range a.sinks {
		a.checkSinkSense(s)
		a.checkSinkSlope(s)
	}
	for _, v := range a.values {
		switch v.Op {
		case flow.Add, flow.Sub:
			a.checkSumSense(v)
		case flow.Sin:
			a.checkRoundTrip(v)
			a.checkRise(v)
		case flow.Atan2:
			a.checkReturned(v)
			a.checkUndoing(v)
		}
	}
	return a.mirrors
}

// addMirror records that v, of convention h, should have the opposite sense, and start from zero.
func (a *Analysis) addMirror(site Site, v *flow.Value, h, wanted heading, isSure bool) {
	m := Mirror{IsSure: isSure, Site: site, Value: v, Source: h.source, Why: []*Evidence{h.evidence(), wanted.evidence()}}
	if h.source.Op == flow.Atan2 && h.hasZero && wanted.hasZero && isQuarterTurn(h.zero-wanted.zero) {
		m.IsSwap, m.Site = true, SiteOf(h.source)
		if call := passedBy(h.source.Frame, h.source.Args...); call != nil {
			m.Site = Site{call.Frame, call.Node}
		}
	}
	a.mirrors = append(a.mirrors, m)
}

func (a *Analysis) checkSinkSense(s sink) {
	wanted := a.declaredHeading(s.user, s.facts)
	if wanted.sense == 0 || !wanted.isWorld || s.user.Op == flow.Sin || s.user.Op == flow.Cos {
		return
	}
	// Negating one of the engine's own angles undoes a rotation, as a camera or a child object does.
	h := a.headingOf(s.value)
	if h.sense == wanted.sense {
		a.checkSinkZero(s, h, wanted)
	}
	if h.sense != -wanted.sense || h.source.Op != flow.Atan2 && h.sense != h.sourceSense {
		return
	}
	isSure := h.why.IsFirm() && wanted.why.IsFirm() && h.sourceSense != wanted.sense
	if h.sourceSense != wanted.sense || !a.program.Profile.YDown {
		a.addMirror(s.Site, s.value, h, wanted, isSure)
	}
}

// checkSinkZero finds an arctangent that goes to the engine as it is, but starts from another axis.
// A model that faces along that axis makes it right, so this is only a guess.
func (a *Analysis) checkSinkZero(s sink, h, wanted heading) {
	if s.value == h.source && s.value.Op == flow.Atan2 && !a.program.Profile.YDown && h.hasZero && wanted.hasZero && isQuarterTurn(h.zero-wanted.zero) {
		starts := evidence(wanted.why.grounds, s.user, "measures it from "+s.facts.Zero)
		a.mirrors = append(a.mirrors, Mirror{IsTurned: true, Site: SiteOf(s.value), Value: s.value, Source: h.source, Why: []*Evidence{h.evidence(), starts}})
	}
}

// checkSumSense finds an error between two headings that grows when they both turn the same way.
func (a *Analysis) checkSumSense(v *flow.Value) {
	if a.of(v).Role != Raw {
		return
	}
	x, y := v.Args[0], v.Args[1]
	hx, hy := a.headingOf(x), a.headingOf(y)
	if hx.sense == 0 || hy.sense == 0 || !hx.isWorld || !hy.isWorld {
		return
	}
	if hx.source.Op != flow.Atan2 && hy.source.Op != flow.Atan2 && (v.Op == flow.Add || hx.sourceSense == hy.sourceSense) {
		return // a sum of the engine's own angles composes two rotations
	}
	if v.Op == flow.Add && hx.source.Op == hy.source.Op {
		return // a correction
	}
	if v.Op == flow.Add {
		hy.sense = -hy.sense
	}
	if hx.sense == hy.sense {
		return
	}
	if hy.source.Op == flow.Atan2 && isQuarterTurn(hx.zero-hy.zero) || hx.source.Op == flow.Atan2 && !isQuarterTurn(hx.zero-hy.zero) {
		x, hx, hy = y, hy, hx
	}
	isSure := hx.why.IsFirm() && hy.why.IsFirm()
	// Wiring can flip a compass, but cannot move its north.
	if hx.source.Op == flow.Atan2 && isQuarterTurn(hx.zero-hy.zero) && hy.source.Op != flow.Atan2 {
		if !isNearMultiple(a.offsetAfter(v), 0.5) {
			return
		}
		isSure = hx.why.IsFirm()
	}
	a.addMirror(SiteOf(v), x, hx, hy, isSure)
}

// offsetAfter returns the constant, in turns, that is added to v straight away.
func (a *Analysis) offsetAfter(v *flow.Value) float64 {
	if len(v.Uses) == 1 && a.of(v).Unit != 0 {
		if _, c, ok := shifting(v.Uses[0]); ok {
			return c / float64(a.of(v).Unit)
		}
	}
	return 0
}

// checkRoundTrip finds a sine and cosine that go to other axes than the angle is measured on.
func (a *Analysis) checkRoundTrip(sine *flow.Value) {
	h := a.headingOf(sine.Args[0])
	isArctangent := h.sense != 0 && h.source.Op == flow.Atan2
	if !isArctangent && (h.sense == 0 || a.getNumber != nil || !h.isWorld || h.sense != h.sourceSense) {
		return
	}
	used, ok := a.polarUse(sine)
	if !ok || used.sense == h.sense {
		return
	}
	isSwapped := h.hasZero && isQuarterTurn(h.zero-used.zero)
	isSure := h.why.IsFirm()
	switch {
	case isArctangent && isSwapped:
	case a.getNumber != nil || h.sense != h.sourceSense: // the screen's y is the map's, flipped
		return
	case isArctangent || a.program.Profile.Up == "+z":
		isSure = false // x and y may be the screen's
	}
	a.addMirror(SiteOf(sine), sine.Args[0], h, used, isSure)
}

// checkUndoing finds atan2(cos(d), sin(d)). The other way round it wraps d; this way it gives a quarter turn less d.
func (a *Analysis) checkUndoing(v *flow.Value) {
	y, x := v.Args[0], v.Args[1]
	if y.Op != flow.Cos || x.Op != flow.Sin || !flow.Same(y.Args[0], x.Args[0]) || y.Frame != v.Frame {
		return
	}
	isInline := y.Bindings == nil && x.Bindings == nil // named, they may be a direction's coordinates
	why := evidence(byArithmetic, y, "stands where the sine should, so the result is a quarter turn less the angle")
	if isInline || isDifference(y.Args[0]) {
		a.mirrors = append(a.mirrors, Mirror{IsSwap: true, IsSure: isInline, Site: SiteOf(v), Value: v, Source: v, Why: []*Evidence{why}})
	}
}

// checkReturned finds a library function that gives the mirror image of the angle that a 2D engine uses.
func (a *Analysis) checkReturned(v *flow.Value) {
	if !a.program.Profile.YDown || len(v.Uses) != 1 || v.Uses[0].Op != flow.Return || !namingOfName(v.Frame.Key).has(namesAngle) {
		return
	}
	wanted := heading{sense: clockwise, hasZero: true}
	if v.Call.Signature.Flipped {
		wanted.sense = anticlockwise
	}
	if h := a.headingOf(v); h.sense == -wanted.sense && isQuarterTurn(h.zero) {
		wanted.sourceSense = wanted.sense
		wanted.why = *evidence(byHunch, v, "is returned as an angle, and those of "+a.program.Profile.Title+" start from the x axis and count ")
		a.addMirror(SiteOf(v), v, h, wanted, false)
	}
}
