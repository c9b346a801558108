package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// An UnevenHalf is a quaternion whose sine and cosine disagree on whether to halve the angle.
type UnevenHalf struct {
	Whole, Half Site
	Length      float64 // of a quarter turn
}

// UnevenHalves lists the quaternions that are built from an angle and its half.
func (f *Facts) UnevenHalves() []UnevenHalf {
	var found []UnevenHalf
	check := func(parts []*flow.Value) {
		if len(parts) != 4 {
			return
		}
		if sine, cosine := sineAndCosine(parts); sine != nil {
			if half, ok := f.unevenHalf(sine, cosine); ok {
				found = append(found, half)
			}
		}
	}
	for v := range f.values(flow.Table, flow.Result) {
		if v.Op == flow.Table && len(v.Entries()) == 4 {
			check(components(v, 4))
		} else if query.EngineOp(v) == "construct" {
			check(v.Args)
		}
	}
	for _, frame := range f.graph.Frames {
		check(frame.Results)
	}
	return found
}

// sineAndCosine returns those of four numbers that are a cosine, first or last, and multiples of one sine.
func sineAndCosine(parts []*flow.Value) (sine, cosine *flow.Value) {
	cosine, rest := parts[0], parts[1:]
	if cosine.Op != flow.Cos {
		cosine, rest = parts[3], parts[:3]
	}
	for _, part := range rest {
		next := sineIn(part, deepestKind)
		if number, isConst := part.Const(); cosine.Op != flow.Cos || next == nil && (!isConst || number != 0) ||
			next != nil && sine != nil && !flow.Same(next, sine) {
			return nil, nil
		} else if next != nil {
			sine = next
		}
	}
	return sine, cosine
}

// sineIn returns a sine that is a factor of v, or nil.
func sineIn(v *flow.Value, depth int) *flow.Value {
	if v.Op == flow.Sin {
		return v
	}
	if depth > 0 && (v.Op == flow.Mul || v.Op == flow.Div || v.Op == flow.Neg) {
		for _, arg := range slices.Backward(v.Args) {
			if sine := sineIn(arg, depth-1); sine != nil {
				return sine
			}
		}
	}
	return nil
}

func (f *Facts) unevenHalf(sine, cosine *flow.Value) (UnevenHalf, bool) {
	ratioIs := func(ratio float64) bool {
		return f.inEveryScene(func(s *scene) bool {
			angle := s.number(cosine.Args[0])
			return angle != 0 && equal(s.number(sine.Args[0])/angle, ratio)
		})
	}
	switch {
	case flow.Same(sine.Args[0], cosine.Args[0]):
	case ratioIs(0.5):
		return UnevenHalf{SiteOf(cosine), SiteOf(sine), math.Hypot(rt.Sin(math.Pi/4), rt.Cos(math.Pi/2))}, true
	case ratioIs(2):
		return UnevenHalf{SiteOf(sine), SiteOf(cosine), math.Hypot(rt.Sin(math.Pi/2), rt.Cos(math.Pi/4))}, true
	}
	return UnevenHalf{}, false
}
