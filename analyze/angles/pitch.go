package angles

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A slope is the convention of a pitch.
type slope struct {
	isUp      bool // it grows as the nose rises
	isNegated bool // on the way from its source
	source    *flow.Value
	why       *Evidence // nil if the convention is not known
}

func (a *Analysis) declaredSlope(v *flow.Value, facts *profile.Facts) slope {
	switch {
	case facts == nil || facts.PerSecond:
	case facts.Sense == profile.NoseUp:
		return slope{isUp: true, source: v, why: a.declaration(v, facts, "counts upwards")}
	case facts.Sense == profile.NoseDown:
		return slope{source: v, why: a.declaration(v, facts, "counts downwards")}
	}
	return slope{}
}

func (a *Analysis) slopeOf(v *flow.Value) slope {
	origin, factor := root(v)
	s := a.declaredSlope(origin, a.declared(origin))
	if origin.Op == flow.Asin || origin.Op == flow.Atan2 && a.of(origin.Args[1]).Range.Lo >= 0 {
		// Which way a difference points is anybody's guess, but a direction's own height is not.
		if height := a.coordinateOf(origin.Args[0], 0); a.isUpwards(height.axis) && height.minus == "" && origin.Args[0].Op != flow.Sub {
			s = slope{isUp: !height.negated, source: origin, why: evidence(byHunch, origin, "follows the height of a direction")}
		}
	}
	s.isNegated = factor < 0
	s.isUp = s.isUp != s.isNegated
	return s
}

func (a *Analysis) isUpwards(axis string) bool {
	return "+"+axis == a.program.Profile.Up && a.getNumber == nil
}

// checkSinkSlope finds a pitch that is given, as it is, to a parameter which counts the other way.
func (a *Analysis) checkSinkSlope(s sink) {
	wanted := a.declaredSlope(s.user, s.facts)
	if wanted.why == nil {
		return
	}
	if has := a.slopeOf(s.value); has.why != nil && !has.isNegated && has.isUp != wanted.isUp {
		a.mirrors = append(a.mirrors, Mirror{IsPitch: true, IsSure: has.why.IsFirm() && wanted.why.IsFirm(), Site: s.Site,
			Value: s.value, Source: has.source, Why: []*Evidence{has.why, wanted.why}})
	}
}

// checkRise finds the sine of a pitch that counts downwards, used as a height.
func (a *Analysis) checkRise(sine *flow.Value) {
	has := a.slopeOf(sine.Args[0])
	if has.why == nil || has.isUp || has.isNegated || has.source.Op.IsComputed() {
		return
	}
	// Added to a position it may be a camera's orbit, which rises as it looks down.
	if axis, negated, isOffset := a.axisFedBy(sine); a.isUpwards(axis) && !negated && !isOffset {
		why := []*Evidence{has.why, evidence(byArithmetic, sine, "goes to "+axis+", which points up")}
		a.mirrors = append(a.mirrors, Mirror{IsPitch: true, Site: SiteOf(sine), Value: sine.Args[0], Source: has.source, Why: why})
	}
}
