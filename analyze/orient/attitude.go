package orient

import (
	"cmp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostAttitudes bounds how many rotations of one program are measured and compared.
const mostAttitudes = 200

// An Attitude is a rotation that the program makes from one to three angles.
type Attitude struct {
	Site Site
	// Maker names the function that makes it, and Helper is that function if it is
	// the program's own. Both are zero for a product that is written inline.
	Maker  string
	Helper *parse.Function
	Angles []*flow.Value
	*rotation.Euler

	value *flow.Value // nil if it is a basis, or is applied to a vector at once
	call  *flow.Call
	// negated tells, for each angle, whether the caller changes its sign on purpose.
	negated []bool
}

// Formula spells it with the names of its angles, like "Ry(yaw) Rx(-pitch)".
func (a *Attitude) Formula() string { return a.Euler.Formula(a.AngleNames()) }

// AngleNames returns what the program calls its angles.
func (a *Attitude) AngleNames() []string {
	names := make([]string, len(a.Angles))
	for i, angle := range a.Angles {
		names[i] = NameOf(angle)
	}
	return names
}

// NameOf returns the first name that a value goes by, or else its code.
func NameOf(v *flow.Value) string {
	if names := v.Names(); len(names) > 0 {
		return names[0]
	}
	const longest = 24
	if text := v.File().Text(v.Node); len(text) <= longest {
		return text
	}
	return "angle"
}

// ForwardOf returns the axis of an object that a positive pitch lifts, which is its
// nose by that convention. It returns 0 if none of the angles is known to be the pitch.
func (f *Facts) ForwardOf(a *Attitude) rotation.Axis {
	for i, angle := range a.Angles {
		if f.axisOf(angle, func(*flow.Binding) bool { return true }, deepestKind).Axis == profile.Pitch {
			nose := cmp.Or(f.up, rotation.Y).Vector().Cross(a.AxisOf(i).Vector())
			return rotation.AxisOf(rotation.Apply(rotation.Inverse(a.Mount), nose))
		}
	}
	return 0
}

// LayoutOfAttitude returns the order of its four numbers, or nothing if it is not a quaternion.
func (f *Facts) LayoutOfAttitude(a *Attitude) profile.Layout {
	if a.value == nil {
		return ""
	}
	if parts := components(a.value, 4); parts != nil {
		return cmp.Or(f.LayoutOf(parts).Layout, profile.XYZW)
	}
	return f.program.Profile.Layout
}

// Attitudes lists the rotations that are made from angles, less those that are only factors of another.
func (f *Facts) Attitudes() []*Attitude {
	return analyze.Memo(f.program, func(*analyze.Program) (all []*Attitude) {
		tried := 0
		for v := range f.values(flow.Table, flow.Result, flow.Mul) {
			if tried < 4*mostAttitudes && f.mayBeAttitude(v) {
				tried++
				all = f.withAttitude(all, v)
			}
		}
		for _, c := range f.graph.Calls {
			if m := f.turningHelper(c.Inner); m.Is(probe.EulerBasis, probe.EulerTurn) {
				if a := helperAttitude(c, m); a != nil {
					all = append(all, a)
				}
			}
		}
		return all[:min(len(all), mostAttitudes)]
	})
}

func (f *Facts) mayBeAttitude(v *flow.Value) bool {
	switch v.Op {
	case flow.Table:
		return len(v.Entries()) == 4 && f.kindOf(v) == profile.Quaternion && !isStartingValue(v)
	case flow.Result, flow.Mul:
		return v.Class() != nil && v.Class().Kind == profile.Quaternion && len(v.Args) > 0 &&
			!slices.ContainsFunc(f.Misreadings(), func(m Misreading) bool { return m.Call == v.Call })
	}
	return false
}

// withAttitude adds v to a list if it is an attitude, in place of its factors.
func (f *Facts) withAttitude(all []*Attitude, v *flow.Value) []*Attitude {
	angles := f.angleSources(v)
	if len(angles) == 0 || len(angles) > 3 {
		return all
	}
	ancestors := f.ancestors(v)
	isPart := func(a *Attitude) bool { return a.isAmong(ancestors) }
	if slices.ContainsFunc(all, func(a *Attitude) bool { return len(a.Angles) == len(angles) && isPart(a) }) {
		return all // the same rotation, mounted or copied
	}
	s := f.newScene(0)
	euler := rotation.FitEuler(len(angles), func(numbers []float64) (rt.Quat, bool) { return s.pinned(angles, numbers).quat(v), true })
	if euler == nil {
		return all
	}
	a := &Attitude{Site: SiteOf(v), Angles: angles, Euler: euler, value: v, negated: make([]bool, len(angles))}
	if a.call = f.makerOf(v); a.call != nil {
		a.Site, a.Maker, a.Helper = siteOfCall(a.call), a.call.Name, a.call.Func
		for _, arg := range a.call.Args {
			if source, negated := angleSource(arg); negated && slices.Contains(angles, source) {
				a.negated[slices.Index(angles, source)] = true
			}
		}
	}
	return append(slices.DeleteFunc(all, isPart), a)
}

// isAmong reports whether a list holds the rotation, or one of the numbers that it was built from.
func (a *Attitude) isAmong(values []*flow.Value) bool {
	if a.value == nil {
		return false
	}
	parts := components(a.value, 4)
	if query.EngineOp(a.value) == "construct" {
		parts = a.value.Args
	}
	return slices.Contains(values, a.value) || slices.ContainsFunc(parts, func(part *flow.Value) bool {
		return part.Op.IsComputed() && !part.IsConst() && slices.Contains(values, part)
	})
}

// makerOf returns the innermost call that turns angles into v by a convention of its own, or nil.
func (f *Facts) makerOf(v *flow.Value) *flow.Call {
	if v.Op == flow.Result && v.ArgDecl(0) != nil && v.ArgDecl(0).Axis != "" && v.ResultOf == nil {
		return v.Call
	}
	for frame := v.Frame; v.ResultOf != nil && frame.Call != nil && frame.Within(v.ResultOf.Inner); frame = frame.Caller() {
		if m := f.helpers.Meaning(frame.Func); !m.Is(probe.Hamilton, probe.AxisAngle, probe.Conjugate, probe.Normalize) && !onlyPacks(frame) {
			return frame.Call
		}
	}
	return nil
}

// onlyPacks reports whether a function is a constructor, which puts its four arguments in a table.
func onlyPacks(frame *flow.Frame) bool {
	return len(frame.Params) >= 4 && len(frame.Func.Body.Stmts) <= 2
}

func helperAttitude(c *flow.Call, m *probe.Meaning) *Attitude {
	euler := *m.Euler
	euler.Turns = slices.Clone(euler.Turns)
	a := &Attitude{Site: siteOfCall(c), Maker: c.Name, Helper: c.Func, Euler: &euler, call: c}
	for i := range euler.Units {
		arg := valueAt(c.Args, m.Args[i].Plus)
		if arg == nil {
			return nil
		}
		source, negated := angleSource(arg)
		a.Angles, a.negated = append(a.Angles, source), append(a.negated, negated)
	}
	for i, turn := range euler.Turns {
		if a.negated[turn.Angle] {
			euler.Turns[i].Axis = -turn.Axis
		}
	}
	return a
}

// angleSources returns the angles that rotations are made from, before any
// constant factor or offset. It stops at one more than an attitude may have.
func (f *Facts) angleSources(rotations ...*flow.Value) []*flow.Value {
	var sources []*flow.Value
	add := func(angle *flow.Value) {
		source, _ := angleSource(angle)
		if !source.IsConst() && source.Op != flow.Nil && !slices.ContainsFunc(sources, func(v *flow.Value) bool { return identity(v) == identity(source) }) {
			sources = append(sources, source)
		}
	}
	if len(rotations) == 4 {
		add(rotations[0])
		return sources
	}
	w := f.beginWalk(rotations)
	defer f.endWalk(w)
	for i := 0; i < len(w.list) && i < mostAncestors && len(sources) <= 3 && f.spend(1); i++ {
		v := w.list[i]
		if v.Op == flow.Sin || v.Op == flow.Cos {
			add(v.Args[0])
			continue
		}
		for n, input := range f.inputsOf(v) {
			if isEngineResult(v) && v.ArgDecl(n) != nil && v.ArgDecl(n).Unit != 0 && v.Class() != nil {
				add(input)
			} else if !input.IsConst() {
				w.add(input)
			}
		}
	}
	return sources
}

// angleSource strips constant factors and offsets from an angle, and tells whether they change its sign.
func angleSource(v *flow.Value) (source *flow.Value, negated bool) {
	for range 2 * deepestKind {
		isBinary := flow.Add <= v.Op && v.Op <= flow.Div
		switch {
		case v.IsConst():
			return v, negated
		case v.Op == flow.Neg:
			v, negated = v.Args[0], !negated
		case v.Op == flow.Rad || v.Op == flow.Deg || v.Op == flow.Declared:
			v = v.Args[0]
		case v.Op == flow.Select && v.Args[0] == v.Args[1] && v.Args[2].IsConst():
			v = v.Args[1]
		case isBinary && v.Args[1].IsConst():
			v, negated = v.Args[0], negated != (v.Op >= flow.Mul && signOf(v.Args[1]) < 0)
		case isBinary && v.Args[0].IsConst() && v.Op != flow.Div:
			v, negated = v.Args[1], negated != (v.Op == flow.Sub || v.Op == flow.Mul && signOf(v.Args[0]) < 0)
		default:
			return v, negated
		}
	}
	return v, negated
}
