package angles

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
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
	// IsExchanged says that a sine and a cosine have changed places.
	IsExchanged bool
	// IsSure says that the evidence of both senses is firm.
	IsSure bool
	Site   Site
	Value  *flow.Value
	Why    []*Evidence
	// Source is the arctangent or the sensor that Value comes from.
	Source *flow.Value
	// Y and X are the arguments of that arctangent.
	Y, X *flow.Value
}

// Mirrors returns the angles that are used in another convention than their own.
func (a *Analysis) Mirrors() []Mirror {
	if a.mirrors != nil {
		return a.mirrors
	}
	a.mirrors, a.confirmed = []Mirror{}, map[parse.Node]bool{}
	var arctangents []heading
	for _, s := range a.sinks {
		a.checkSinkSense(s)
		a.checkSinkSlope(s)
	}
	for _, v := range a.values {
		switch v.Op {
		case flow.Add, flow.Sub, flow.Difference:
			a.checkSumSense(v)
		case flow.Sin:
			a.checkRoundTrip(v)
			a.checkRise(v)
		case flow.Atan2:
			a.checkUndoing(v)
			a.checkElevation(v)
			a.checkBetween(v)
		}
		if h := a.headingOf(v); h.source == v && h.isArctangent() {
			arctangents = append(arctangents, h)
		}
	}
	if len(arctangents) > 0 {
		a.checkFilledSenses()
		a.checkHabit(arctangents)
	}
	a.checkPolarUses()
	return a.mirrors
}

// addMirror records that v, of convention h, should have the opposite sense, and start from zero.
func (a *Analysis) addMirror(site Site, v *flow.Value, h, wanted heading, isSure bool) {
	if h.isArctangent() && h.startsAcross(wanted) {
		a.addSwap(h.source, h.y, h.x, isSure, h.evidence(), wanted.evidence())
		return
	}
	if h.isArctangent() && slices.ContainsFunc(a.mirrors[max(0, len(a.mirrors)-mostSteps):], func(m Mirror) bool { return m.Source.Node == h.source.Node && m.IsSure }) {
		return // one cause
	}
	a.mirrors = append(a.mirrors, Mirror{IsSure: isSure, Site: site, Value: v, Source: h.source, Why: []*Evidence{h.evidence(), wanted.evidence()}})
}

// addSwap records that the arctangent v should take x first.
func (a *Analysis) addSwap(v, y, x *flow.Value, isSure bool, why ...*Evidence) {
	site := SiteOf(v)
	if call := passedBy(v.Frame, y, x); call != nil {
		site = siteOfCall(call)
	}
	a.mirrors = append(a.mirrors, Mirror{IsSwap: true, IsSure: isSure, Site: site, Value: v, Source: v, Y: y, X: x, Why: why})
}

func (a *Analysis) checkSinkSense(s sink) {
	wanted := a.declaredHeading(s.user, s.facts)
	if wanted.sense == 0 || !wanted.isWorld || s.user.Op == flow.Sin || s.user.Op == flow.Cos {
		return
	}
	// Negating one of the engine's own angles undoes a rotation, as a camera or a child object does.
	h := a.headingOf(s.value)
	if h.plane != "" {
		return
	}
	if h.sense == wanted.sense {
		a.confirmed[h.source.Node] = true
		a.checkSinkZero(s, h, wanted)
	}
	if h.sense != -wanted.sense || !h.isArctangent() && h.sense != h.sourceSense {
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
	x, y := v.Args[0], v.Args[1]
	hx, hy := a.headingOf(x), a.headingOf(y)
	if v.Op != flow.Add && !x.IsConst() && !y.IsConst() && hx.isArctangent() != hy.isArctangent() && hx.sense*hy.sense == 0 {
		if hx.sense == 0 {
			hx, hy.isWorld = a.headingInUse(x), true
		} else {
			hy, hx.isWorld = a.headingInUse(y), true
		}
	} else if a.of(v).Role != Raw && v.Op != flow.Difference {
		return
	}
	// An arctangent of a vehicle's own coordinates may meet another, but no angle of the world.
	areAlike := hx.isWorld && hy.isWorld || hx.isArctangent() && hy.isArctangent()
	if hx.sense == 0 || hy.sense == 0 || hx.plane != hy.plane || !areAlike {
		return
	}
	areEngines := !hx.isArctangent() && !hy.isArctangent()
	if areEngines && (v.Op == flow.Add || hx.sourceSense == hy.sourceSense) {
		return // a sum of the engine's own angles composes two rotations
	}
	if v.Op == flow.Add && hx.isArctangent() == hy.isArctangent() {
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
	isArctangent := h.isArctangent()
	isEngineYaw := h.isWorld && h.sense == h.sourceSense && a.getNumber == nil
	if h.sense == 0 || !isArctangent && !isEngineYaw {
		return
	}
	used, ok := a.polarUse(sine)
	if !ok || used.plane != h.plane {
		return
	}
	if used.sense == h.sense || !h.startsAcross(used) {
		a.confirmed[h.source.Node] = true // even if it is flipped for the screen, its order is meant
	}
	if used.sense == h.sense {
		return
	}
	isSure := h.why.IsFirm() && (!h.isOffset || a.program.Profile.YDown)
	switch {
	case isArctangent && h.startsAcross(used):
	case a.getNumber != nil || h.plane != "" || h.isOffset || h.sense != h.sourceSense: // the screen's y is the map's, flipped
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
	isSure := isWrap || a.of(y).named.Has(words.NoAngle) && a.of(x).named.Has(words.NoAngle) // called cos and sin
	a.addSwap(v, y, x, isSure, why)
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

// checkHabit finds an arctangent that takes its axes in another order than the program's others do,
// or than is usual, if no use shows that this is meant.
func (a *Analysis) checkHabit(arctangents []heading) {
	type order struct{ y, x string }
	places, orders := map[order]map[parse.Node]bool{}, make([]order, len(arctangents))
	for i, h := range arctangents {
		o := order{a.argumentCoordinate(h.source, h.y).axis, a.argumentCoordinate(h.source, h.x).axis}
		if orders[i] = o; places[o] == nil {
			places[o] = map[parse.Node]bool{}
		}
		places[o][h.why.Node] = true
	}
	isReported, derived, makers := map[*flow.Value]bool{}, map[*flow.Value][]*flow.Value{}, map[*parse.File][]*flow.Value{}
	for _, m := range a.mirrors {
		isReported[m.Source] = true
	}
	for _, v := range a.values {
		if h := a.headingOf(v); h.isArctangent() {
			derived[h.source] = append(derived[h.source], v)
		} else if v.Op == flow.Sin && slices.Contains(v.Frame.Params, v.Args[0]) && len(makers[v.File()]) < mostSteps {
			makers[v.File()] = append(makers[v.File()], v)
		}
	}
	for i, h := range arctangents {
		o, v := orders[i], h.source
		alike, unlike := len(places[o]), len(places[order{o.x, o.y}])
		switch {
		case isReported[v] || a.confirmed[v.Node] || a.checkUndone(h, makers[v.File()]) || alike > max(1, unlike):
		case alike == 1 && unlike > 1:
			usual := arctangents[slices.Index(orders, order{o.x, o.y})].why
			why := evidence(byHabit, usual.value, "takes "+o.x+" first, as all the other arctangents of these axes do").at(usual.Site)
			a.addSwap(v, h.y, h.x, false, h.evidence(), why)
		case a.isOffUsualAxis(h, o.y+o.x, derived[v]):
			a.addSwap(v, h.y, h.x, false, h.evidence(), evidence(byHunch, v, "takes "+o.y+" first, but such an angle usually starts from that axis").at(h.why.Site))
		}
	}
}

// checkBetween finds atan2(dot, cross) of two vectors. The other way round it is the angle between them.
func (a *Analysis) checkBetween(v *flow.Value) {
	y, x := v.Args[0], v.Args[1]
	isProductOf := func(sum *flow.Value, isAlike bool) bool {
		return !slices.ContainsFunc(sum.Args, func(term *flow.Value) bool {
			if term.Op != flow.Mul {
				return true
			}
			p, q := namedCoordinate(term.Args[0]), namedCoordinate(term.Args[1])
			return p.axis == "" || q.axis == "" || p.plus == q.plus || (p.axis == q.axis) != isAlike
		})
	}
	if y.Op == flow.Add && x.Op == flow.Sub && isProductOf(y, true) && isProductOf(x, false) {
		a.addSwap(v, y, x, true, evidence(byArithmetic, y, "is a dot product, which is the cosine's part of the angle between two vectors"))
	}
}

// checkElevation finds atan2(distance, height) where a pitch is wanted. That is measured from straight up, and is never negative.
func (a *Analysis) checkElevation(v *flow.Value) {
	y, x := v.Args[0], v.Args[1]
	if a.of(y).Range.Lo < 0 || y.IsConst() || a.of(x).Range.Lo >= 0 {
		return
	}
	angle := v
	for len(angle.Uses) == 1 && a.of(angle).named == 0 && a.of(angle.Uses[0]).Unit != 0 {
		if _, _, isConverted := converting(angle.Uses[0]); !isConverted {
			break
		}
		angle = angle.Uses[0]
	}
	isShifted := slices.ContainsFunc(nearestUses(angle), func(use *flow.Value) bool { return isSum(use) && other(use, angle).IsConst() })
	why := evidence(byArithmetic, y, "is never negative, so the angle lies between 0 and half a turn")
	switch height := a.argumentCoordinate(v, x).axis; {
	case isShifted: // a quarter turn makes a pitch of it
	case a.of(angle).named.Has(words.Pitch):
		a.addSwap(v, y, x, true, why, a.naming(byName, angle, "is named like a pitch, which counts up and down from the horizon"))
	case "+"+height == a.program.Profile.Up || height == "2" && a.program.Profile.Up == "+y":
		a.addSwap(v, y, x, false, why, evidence(byName, x, "is a height, which a pitch takes first"))
	}
}

// isOffUsualAxis reports whether the script takes an arctangent as it is, though it starts from another axis than
// such angles do: from x in a plain plane, and from straight ahead if it is called a heading.
func (a *Analysis) isOffUsualAxis(h heading, axes string, derived []*flow.Value) bool {
	isHeading := false
	for _, v := range derived {
		if later := a.headingOf(v); later.sense != h.sense || later.startsAcross(h) {
			return false
		}
		isHeading = isHeading || a.of(v).named.Has(words.Heading)
	}
	ahead, hasAhead := a.direction(a.program.Profile.Forward)
	if h.plane == "" && !a.program.Profile.YDown {
		return isHeading && hasAhead && isQuarterTurn(h.zero-ahead)
	}
	isMirrored, _ := alignment(a.coordinateOf(h.y, 0), a.coordinateOf(h.x, 0))
	return axes == "xy" && !isHeading && !isMirrored
}
