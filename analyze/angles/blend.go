package angles

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

const mostBlendSteps = 14

// blendAt finds an interpolation, a step or a mean that takes no notice of the seam.
func (a *Analysis) blendAt(v *flow.Value) (Seam, bool) {
	f := a.of(v)
	switch {
	case v.Op == flow.Lerp || v.Op == flow.Approach:
		return a.engineBlend(v)
	case !v.Op.IsArithmetic() || v.Op == flow.Mod || v.Op == flow.Pow, f.isWrapping():
		return Seam{}, false
	}
	for _, arg := range v.Args {
		isEulerGap := a.of(arg).Role == Raw && arg.Class() != nil
		if a.of(arg).blendable || a.of(arg).Role == Circle || isEulerGap {
			f.blendable = true
		}
	}
	if seam, ok := a.meanAt(v); ok || !f.blendable {
		return seam, ok
	}
	return a.formulaBlend(v)
}

func (a *Analysis) engineBlend(v *flow.Value) (Seam, bool) {
	from, to := v.Args[0], v.Args[1]
	if !a.areDirections(from, to) {
		return Seam{}, false
	}
	s := a.newSeam(Blend, v, from, to)
	if v.Op == flow.Approach {
		s.Kind, s.Others = Approach, Run{{Value: v.Args[2], Number: s.Turn / 36}}
	} else if !v.Args[2].IsConst() {
		s.Others = Run{{Value: v.Args[2], Number: 0.5}}
	}
	return s, true
}

// tweenAt finds a measured heading that the engine animates towards in a straight line.
func (a *Analysis) tweenAt(s sink) (Seam, bool) {
	call := s.user.Call
	isTween := call != nil && call.Signature != nil && call.Signature.Op == "tween"
	isSpin := isSum(s.value) // by so much from where it is
	if !isTween || isSpin && !a.headingOf(s.value).isArctangent() || a.of(s.value).Role != Circle || s.facts.Role != profile.Circle {
		return Seam{}, false
	}
	seam := a.newSeam(Blend, s.user, s.value, nil)
	seam.Site = s.Site
	return seam, true
}

// formulaBlend runs arithmetic on two angles to see whether it gives a point between them.
func (a *Analysis) formulaBlend(v *flow.Value) (Seam, bool) {
	var terms []*flow.Value
	steps := 0
	var collect func(x *flow.Value)
	collect = func(x *flow.Value) {
		f := a.of(x)
		isInlineSum := isSum(x) && x.Bindings == nil
		isAngle := f.Role == Circle && x != v && !isInlineSum
		isOpen := f.blendable && f.wrap == nil || x.Op == flow.Mul && x.Bindings == nil
		switch steps++; {
		case x.IsConst() || steps > mostBlendSteps:
		case isOpen && !isAngle, isComplement(x):
			for _, arg := range x.Args {
				collect(arg)
			}
		case !slices.ContainsFunc(terms, func(term *flow.Value) bool { return flow.Same(term, x) }):
			terms = append(terms, x)
		}
	}
	if collect(v); steps > mostBlendSteps {
		return Seam{}, false
	}
	for i, from := range terms {
		for _, to := range terms[i+1:] {
			if !a.areDirections(from, to) && !areEulers(from, to) {
				continue
			}
			if others, ok := blends(v, from, to, terms); ok {
				return a.blendSeam(v, from, to, others)
			}
		}
	}
	return Seam{}, false
}

// isComplement reports whether x is 1 - t, or n - 1.
func isComplement(x *flow.Value) bool {
	return x.Op == flow.Sub && (magnitude(x.Args[0]) == 1 || magnitude(x.Args[1]) == 1)
}

func areEulers(x, y *flow.Value) bool { return yawOf(x.Class()) != nil && yawOf(y.Class()) != nil }

func (a *Analysis) blendSeam(v, from, to *flow.Value, others Run) (Seam, bool) {
	s := a.newSeam(Blend, v, from, to)
	if s.Why == nil {
		s.Why = evidence(byArithmetic, to, "has a yaw that goes all the way round")
	}
	s.IsSure, s.Others = s.Why.IsFirm(), others
	isAngle := func(x *flow.Value) bool { return a.of(x).Role == Circle || len(x.Held) > 0 }
	return s, s.IsSure || isAngle(from) && isAngle(to)
}

// blends reports whether v lies between from and to, for some value of its other terms.
// Where the two are equal it must give that angle, whatever those terms are.
func blends(v, from, to *flow.Value, terms []*flow.Value) (Run, bool) {
	var found Run
	isBlend := false
	for _, weight := range [...]float64{0.5, 0.1, 0.016, 4} {
		var others Run
		for _, term := range terms {
			if term != from && term != to {
				// Each gets another number, or any two weights would seem to add up to 1.
				others = others.With(term, weight/float64(1+3*len(others)))
			}
		}
		at := func(x, y float64) float64 { return others.With(from, x).With(to, y).Of(v) }
		if !(math.Abs(at(3, 3)-3) < 1e-9 && math.Abs(at(-7, -7)+7) < 1e-9) {
			return nil, false
		}
		if between := at(0, 1); !isBlend && 1e-9 < between && between < 1-1e-9 {
			found, isBlend = others, true
		}
	}
	return found, isBlend
}

// meanAt finds a sum of headings, made in a loop or kept between ticks, that is divided.
func (a *Analysis) meanAt(v *flow.Value) (Seam, bool) {
	if v.Op != flow.Div {
		return Seam{}, false
	}
	total := v.Args[0]
	if total.Op == flow.Looped {
		total = total.Args[0]
	}
	for _, next := range total.Held {
		for next.Op == flow.Select && next.Args[2] == total {
			next = next.Args[1]
		}
		if next.Op != flow.Add || !slices.Contains(next.Args, total) {
			continue
		}
		if sample := other(next, total); a.of(sample).Role == Circle && variesIn(v.Args[0], sample) {
			s := a.newSeam(Mean, v, sample, nil)
			s.Use = next
			return s, true
		}
	}
	return Seam{}, false
}

// variesIn reports whether sample may differ between the rounds of the loop that makes total.
func variesIn(total, sample *flow.Value) bool {
	if total.Op != flow.Looped || sample.Op == flow.Index {
		return true
	}
	site := outerSite(sample)
	return site.Frame == total.Frame && total.Node.Span().Contains(site.Node.Span())
}
