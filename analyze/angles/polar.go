package angles

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
)

// cosineBeside returns the cosine of the same angle as a sine, or nil. Where one function takes several, they pair off in order.
func (a *Analysis) cosineBeside(sine *flow.Value) *flow.Value {
	all := a.ratios[ratioKey{sine.Frame, sine.Args[0].Key()}]
	var cosines []*flow.Value
	earlier := 0
	for _, ratio := range all[:min(len(all), mostSteps)] {
		if ratio.Op == flow.Cos {
			cosines = append(cosines, ratio)
		} else if ratio.ID < sine.ID {
			earlier++
		}
	}
	if len(cosines) == 0 {
		return nil
	}
	return cosines[min(earlier, len(cosines)-1)]
}

// A ratioKey is one angle in one run of a function.
type ratioKey struct {
	frame *flow.Frame
	angle uint64
}

// polarUse returns the convention in which a sine, and the cosine of its angle, are used as coordinates.
func (a *Analysis) polarUse(sine *flow.Value) (heading, bool) {
	cosine := a.cosineBeside(sine)
	if cosine == nil {
		return heading{}, false
	}
	sineAxis, sineNegated, _ := a.axisFedBy(sine)
	axis, negated, _ := a.axisFedBy(cosine)
	h := a.turning(axis, sineAxis)
	if negated != sineNegated != sine.Call.Signature.Flipped {
		h.sense = -h.sense
	}
	h.sourceSense, h.why = h.sense, *evidence(byArithmetic, sine, "goes to "+sineAxis+" and the cosine to "+axis+", which counts ")
	return h, h.sense != 0
}

// axisFedBy follows a sine or cosine through its one use to the coordinate that it becomes, or is added to.
func (a *Analysis) axisFedBy(v *flow.Value) (axis string, negated, isOffset bool) {
	if axis, negated, isOffset = a.followToAxis(v); axis != "" {
		return axis, negated, isOffset
	}
	// Failing that, it may be the coordinate of a unit vector, as in Vector(cos(a), sin(a)).
	if negated = len(v.Uses) == 1 && v.Uses[0].Op == flow.Neg && v.Bindings == nil; negated {
		v = v.Uses[0]
	}
	if v.Bindings != nil && isComponent(v.Bindings.Name) {
		axis, _ = words.Axis(v.Bindings.Name)
	}
	return axis, negated, false
}

func (a *Analysis) followToAxis(v *flow.Value) (axis string, negated, isOffset bool) {
	const longest = 6
	for range longest {
		// A bare sine's name may be that of its angle, as in sx. Its negative must be followed just as far as its cosine.
		isBare := isTrigonometry(v) || v.Op == flow.Neg && isTrigonometry(v.Args[0])
		if axis := namedCoordinate(v).axis; axis != "" && !isBare {
			return axis, negated, isOffset
		}
		if len(v.Uses) != 1 {
			break
		}
		user := v.Uses[0]
		switch user.Op {
		case flow.Neg:
			negated = !negated
		case flow.Mul, flow.Div:
			by := other(user, v)
			if namedCoordinate(by).axis != "" || by.Op == flow.Sub && a.coordinateOf(by, 0).axis != "" {
				return "", false, false // a rotation, which may be the inverse
			}
			negated = negated != (a.of(by).Range.Hi < 0 || by.Op == flow.Neg)
		case flow.Add, flow.Sub:
			partner := other(user, v)
			isOffset = true
			if partner.Op == flow.Mul {
				return "", false, false
			}
			negated = negated != (user.Op == flow.Sub && user.Args[1] == v)
			if axis := namedCoordinate(partner).axis; axis != "" {
				return axis, negated, isOffset
			}
		case flow.Select:
			if user.Args[0] != v { // but for "x or 0"
				return "", false, false
			}
		case flow.Return:
			if len(user.Frame.Results) != 2 {
				return "", false, false
			}
			return "xy"[user.Slot:][:1], negated, isOffset
		case flow.Table, flow.Store, flow.Result:
			return axisOfSlot(user, v), negated, isOffset
		default:
			return "", false, false
		}
		v = user
	}
	return "", false, false
}

// axisOfSlot returns the axis that the field or parameter of user which takes v is named for.
func axisOfSlot(user, v *flow.Value) string {
	name := user.Name
	for _, entry := range user.Entries() {
		if entry.Value == v {
			name = entry.Key
		}
	}
	for i, arg := range user.Args {
		if decl := user.ArgDecl(i); arg == v && decl != nil {
			name = decl.Name
		}
	}
	axis, _ := words.Axis(name)
	return axis
}
