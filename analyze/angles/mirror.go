package angles

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/parse"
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
	a.mirrors, a.confirmed = []Mirror{}, map[parse.Node]bool{}
	var arctangents []*flow.Value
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
			arctangents = append(arctangents, v)
		}
	}
	a.checkHabit(arctangents)
	return a.mirrors
}

// addMirror records that v, of convention h, should have the opposite sense, and start from zero.
func (a *Analysis) addMirror(site Site, v *flow.Value, h, wanted heading, isSure bool) {
	m := Mirror{IsSure: isSure, Site: site, Value: v, Source: h.source, Why: []*Evidence{h.evidence(), wanted.evidence()}}
	if h.isArctangent() && h.startsAcross(wanted) {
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
		a.confirmed[h.source.Node] = true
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
	isAsItIs := s.value == h.source && h.isArctangent()
	if isAsItIs && !a.program.Profile.YDown && h.startsAcross(wanted) {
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
	areEngines := !hx.isArctangent() && !hy.isArctangent()
	if areEngines && (v.Op == flow.Add || hx.sourceSense == hy.sourceSense) {
		return // a sum of the engine's own angles composes two rotations
	}
	if v.Op == flow.Add && hx.source.Op == hy.source.Op {
		return // a correction
	}
	if v.Op == flow.Add {
		hy.sense = -hy.sense
	}
	if hx.sense == hy.sense {
		a.confirmed[hx.source.Node], a.confirmed[hy.source.Node] = true, true
		return
	}
	// Blame an arctangent if exchanging its arguments would mend it, and otherwise the other angle.
	isAcross := isQuarterTurn(hx.zero - hy.zero)
	if isAcross && hy.isArctangent() || !isAcross && hx.isArctangent() {
		x, hx, hy = y, hy, hx
	}
	isSure := hx.why.IsFirm() && hy.why.IsFirm()
	// Wiring can flip a compass, but cannot move its north.
	if isAcross && hx.isArctangent() && !hy.isArctangent() {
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
	isEngineYaw := h.isWorld && h.sense == h.sourceSense && a.getNumber == nil
	if h.sense == 0 || !isArctangent && !isEngineYaw {
		return
	}
	used, ok := a.polarUse(sine)
	if !ok || used.sense == h.sense {
		a.confirmed[h.source.Node] = a.confirmed[h.source.Node] || ok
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

// checkUndoing finds atan2(cos(d), sin(d)), or the same of their sums. The other way round
// it wraps d, or takes a mean; this way it gives a quarter turn less that.
func (a *Analysis) checkUndoing(v *flow.Value) {
	y, x := v.Args[0], v.Args[1]
	if v.Call.Signature.Flipped || !isMadeOf(y, flow.Cos) || !isMadeOf(x, flow.Sin) {
		return
	}
	// A bare pair with names may be a direction's coordinates, whose bearing is wanted.
	isPair := y.Op == flow.Cos && x.Op == flow.Sin
	isWrap := isPair && y.Bindings == nil && x.Bindings == nil
	isCoordinates := namedCoordinate(y).axis != "" || namedCoordinate(x).axis != ""
	if isPair && !flow.Same(y.Args[0], x.Args[0]) || isCoordinates {
		return
	}
	why := evidence(byArithmetic, y, "is made of cosines, and stands where the sines should")
	isSure := isWrap || a.of(y).named.has(namesOther) && a.of(x).named.has(namesOther) // called cos and sin
	a.mirrors = append(a.mirrors, Mirror{IsSwap: true, IsSure: isSure, Site: SiteOf(v), Value: v, Source: v, Why: []*Evidence{why}})
}

// isMadeOf reports whether v is a sine or a cosine, as op says, or a weighted sum of them.
func isMadeOf(v *flow.Value, op flow.Op) bool {
	terms, found := []*flow.Value{v}, false
	for i := 0; i < len(terms); i++ {
		switch term := terms[i]; {
		case len(terms) > mostSteps:
			return false
		case term.Op == op:
			found = true
		case term.IsConst() || slices.Contains(terms[:i], term):
		case term.Op == flow.Mul || term.Op == flow.Div:
			if term.Op == flow.Mul && isTrigonometry(term.Args[1]) && !isTrigonometry(term.Args[0]) {
				terms = append(terms, term.Args[1])
			} else if !isTrigonometry(term.Args[1]) {
				terms = append(terms, term.Args[0])
			} else {
				return false
			}
		case term.Op == flow.Add || term.Op == flow.Looped || isChoice(term):
			terms = append(terms, tiedTo(term)...)
		default:
			return false
		}
	}
	return found
}

// checkHabit finds the one arctangent that takes its two axes in the other order than the program's others do,
// if no use shows that it is meant.
func (a *Analysis) checkHabit(arctangents []*flow.Value) {
	type order struct{ y, x string }
	places := map[order]map[parse.Node]*flow.Value{}
	orders := make([]order, len(arctangents))
	for i, v := range arctangents {
		o := order{a.coordinateOf(v.Args[0], 0).axis, a.coordinateOf(v.Args[1], 0).axis}
		if orders[i] = o; places[o] == nil {
			places[o] = map[parse.Node]*flow.Value{}
		}
		places[o][v.Node] = v
	}
	for i, v := range arctangents {
		o, h := orders[i], a.headingOf(v)
		others := places[order{o.x, o.y}]
		isReported := slices.ContainsFunc(a.mirrors, func(m Mirror) bool { return m.Source.Node == v.Node })
		isOddOneOut := h.sense != 0 && len(places[o]) == 1 && len(others) > 1
		if !isOddOneOut || isReported || a.confirmed[v.Node] {
			continue
		}
		usual := arctangents[slices.Index(orders, order{o.x, o.y})]
		why := evidence(byHabit, usual, "takes "+o.x+" first, as all the other arctangents of these axes do")
		a.mirrors = append(a.mirrors, Mirror{IsSwap: true, Site: SiteOf(v), Value: v, Source: v, Why: []*Evidence{h.evidence(), why}})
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
