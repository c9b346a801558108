package orient

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// Grounds say what a conclusion rests on.
type Grounds uint8

// The grounds, the weakest first.
const (
	Guess      Grounds = iota + 1
	Naming             // names that leave little doubt
	Arithmetic         // the numbers, or how they are computed
	Behaviour          // what a helper does when run
	Engine             // the profile
)

// A Layout is the order that four numbers are in, with the evidence.
type Layout struct {
	profile.Layout
	Grounds Grounds
	Site    Site
	Helper  *parse.Function // that gives or takes them, if the grounds are its behaviour
	// mayBeBox says that only the letters x, y, z and w tell, which also name the places of an angle and an axis in a vector of four.
	mayBeBox bool
}

// A Misreading is four numbers that are made in one layout and taken in another.
type Misreading struct {
	Made, Taken Layout
	Call        *flow.Call // that takes them; nil for a table with keys
	First       int        // which argument is the first of them, or -1 if they are in a table
	// Numbers is an example, which was meant as one rotation and is read as another.
	Numbers     [4]float64
	Meant, Read AngleAxis
}

// IsBetweenHelpers reports whether two of the program's own helpers disagree.
func (m Misreading) IsBetweenHelpers() bool { return m.Made.Helper != nil && m.Taken.Helper != nil }

// An AngleAxis is a rotation as people picture it.
type AngleAxis struct {
	Degrees float64
	Axis    rt.Vec3
}

func angleAxisOf(q rt.Quat) AngleAxis {
	step := rotation.Step(rotation.Identity, q)
	return AngleAxis{rt.Deg(step.Length()), step.Unit()}
}

// Misreadings lists the places where a rotation's four numbers change their meaning.
func (f *Facts) Misreadings() []Misreading {
	return analyze.Memo(f.program, func(*analyze.Program) (found []Misreading) {
		check := func(parts []*flow.Value, taken Layout, call *flow.Call, first int) {
			made := f.LayoutOf(parts)
			agrees := made.Layout == taken.Layout || made.Layout == rawLayout && taken.Layout != profile.AngleAxis
			if made.Layout == "" || agrees || call == nil && made.Grounds < Arithmetic && unboxed(parts[0]).Op != flow.Field {
				return
			}
			if m := example(parts, made, taken); m.Meant != m.Read || made.Grounds == Arithmetic {
				if m.Call, m.First = call, first; taken.Layout == profile.AngleAxis && (made.mayBeBox || m.Numbers == [4]float64{1}) {
					m.Made.Grounds = Guess // the latter is about no axis, so it turns nothing either way
				}
				if allConstant(parts) && m.Meant.Degrees == 0 && call != nil && isOnlyFactor(call.Results[0]) {
					return // nobody multiplies by the identity
				}
				found = append(found, m)
			}
		}
		for _, c := range f.graph.Calls {
			f.eachQuadruple(c, check)
		}
		for v := range f.values(flow.Table) {
			if len(v.Entries()) == 4 && v.Field("w") != nil {
				if parts := components(v, 4); parts != nil && (!allConstant(parts[1:]) || isCalledIdentity(v)) {
					check(parts, Layout{Layout: profile.XYZW, Grounds: Naming, Site: SiteOf(v)}, nil, -1)
				}
			}
		}
		return found
	})
}

func isOnlyFactor(v *flow.Value) bool {
	return v.Bindings == nil && len(v.Uses) == 1 && v.Uses[0].Op == flow.Mul
}

func allConstant(values []*flow.Value) bool {
	return !slices.ContainsFunc(values, func(v *flow.Value) bool { return !v.IsConst() })
}

// eachQuadruple visits the sets of four numbers that a call takes as a rotation.
func (f *Facts) eachQuadruple(c *flow.Call, visit func([]*flow.Value, Layout, *flow.Call, int)) {
	if c.Signature == nil {
		if m := f.quaternionHelper(c); m != nil {
			taken := Layout{Layout: m.Layout, Grounds: Behaviour, Site: siteOfCall(c), Helper: c.Func}
			for _, first := range quaternionOperands[m.Kind] {
				if parts := operandValues(c, m.Args[first:first+4], m.Layout); parts != nil && !(m.Kind == probe.Hamilton && isPureVector(parts, m.Layout)) {
					visit(parts, taken, c, -1)
				}
			}
		}
		return
	}
	if first, layout := fourNumbers(c, 0); layout != "" {
		visit(c.Args[first:first+4], Layout{Layout: layout, Grounds: groundsOf(c.Signature.Param(first)), Site: siteOfCall(c)}, c, first)
	}
	for i, arg := range c.Args {
		param := c.Signature.Param(i)
		if param == nil || param.Class == nil || param.Class.Kind != profile.Quaternion {
			continue
		}
		for _, table := range query.Sources(arg) {
			if table.Op == flow.Table && table.Field("4") != nil && components(table, 4) != nil {
				visit(components(table, 4), Layout{Layout: f.program.Profile.Layout, Grounds: Engine, Site: siteOfArg(c, i)}, c, -1)
			}
		}
	}
}

// isPureVector reports whether four numbers are a constant vector with a w of 0, as in q * v * conjugate(q).
func isPureVector(parts []*flow.Value, layout profile.Layout) bool {
	w, isConst := parts[strings.IndexByte(string(layout), 'w')].Const()
	return isConst && w == 0 && allConstant(parts[1:]) && !slices.ContainsFunc(parts[0].Uses, words.Rotation.Names)
}

func groundsOf(decl *profile.Value) Grounds {
	if decl.Unconfirmed {
		return Guess
	}
	return Engine
}

// quaternionOperands says where each quaternion starts among a helper's Args.
var quaternionOperands = map[probe.Kind][]int{
	probe.Hamilton: {0, 4}, probe.Conjugate: {0}, probe.Rotate: {0},
	probe.Direction: {0}, probe.ToMatrix: {0}, probe.ToEuler: {0}, probe.ToAxisAngle: {0},
}

// quaternionHelper returns the meaning of what c calls, if that takes or gives a quaternion.
func (f *Facts) quaternionHelper(c *flow.Call) *probe.Meaning {
	if m := f.vectorHelper(c.Inner); m != nil && m.Layout != "" && m.Miss == nil {
		return m
	}
	return nil
}

// operandValues returns the four numbers of a helper's quaternion in the order in which they are passed.
func operandValues(c *flow.Call, operands []probe.Operand, layout profile.Layout) []*flow.Value {
	var parts []*flow.Value
	for _, operand := range operands {
		parts = append(parts, valueAt(c.Args, operand.Plus))
	}
	if slices.Contains(parts, nil) {
		return nil
	}
	if layout == profile.WXYZ {
		return slices.Concat(parts[3:], parts[:3])
	}
	return parts
}

// LayoutOf says what four numbers are, as far as the way that they were made shows.
func (f *Facts) LayoutOf(parts []*flow.Value) Layout {
	for _, judge := range [...]func([]*flow.Value) Layout{declaredLayout, f.helperLayout, halfAngleLayout, constantLayout, namedLayout} {
		if layout := judge(parts); layout.Layout != "" {
			return layout
		}
	}
	return Layout{}
}

// layoutSpelled returns the layout in which four numbers have these roles.
func layoutSpelled(parts []*flow.Value, role func(*flow.Value) string) (profile.Layout, *flow.Value) {
	spelling, first := "", parts[0]
	for i, part := range parts {
		letter, from := agreed(part, role)
		if letter == "" {
			return "", nil
		}
		if spelling += letter; i == 0 {
			first = from
		}
	}
	return map[string]profile.Layout{"xyzw": profile.XYZW, "wxyz": profile.WXYZ, "a123": profile.AngleAxis}[spelling], first
}

func declaredLayout(parts []*flow.Value) Layout {
	layout, from := layoutSpelled(parts, func(v *flow.Value) string {
		switch v = unboxed(v); {
		case v.Decl != nil && v.Decl.Layout == profile.AngleAxis:
			return "a123"[v.Decl.Slot:][:1]
		case v.Decl != nil && v.Decl.Layout != "":
			return string(v.Decl.Layout)[v.Decl.Slot:][:1]
		case v.Op == flow.Field && componentIndex(v.Name) >= 0:
			return strings.ToLower(v.Name)
		}
		return ""
	})
	if layout == "" {
		return Layout{}
	}
	if from.Op == flow.Field {
		if class, _ := ClassOf(from.Args[0]); class != nil && class.Kind == profile.Quaternion {
			return Layout{Layout: layout, Grounds: Arithmetic, Site: SiteOf(from)}
		}
		return Layout{Layout: layout, Grounds: Naming, Site: SiteOf(from), mayBeBox: !words.Any(from.Args[0], isQuaternionName)}
	}
	return Layout{Layout: layout, Grounds: groundsOf(from.Decl), Site: SiteOf(from)}
}

func isQuaternionName(name string) bool {
	name = strings.ToLower(name)
	return len(name) <= len("qx") && strings.HasPrefix(name, "q") || strings.Contains(name, "quat")
}

// unboxed returns the number that was put into a box of four, such as a Vec4, if v reads it back.
// The box's x, y, z and w say nothing of what it holds.
func unboxed(v *flow.Value) *flow.Value {
	if v.Op != flow.Field || componentIndex(v.Name) < 0 {
		return v
	}
	box := v.Args[0]
	if class := box.Class(); box.Op != flow.Result || len(box.Args) < 4 || class != nil && class.Kind == profile.Quaternion {
		return v
	}
	if inner := box.Args[componentIndex(v.Name)]; inner.Decl != nil && inner.Decl.Layout != "" {
		return inner
	}
	return v
}

// A product is one number of a quaternion that a helper returned.
type product struct {
	letter string
	call   *flow.Call
}

func (f *Facts) helperLayout(parts []*flow.Value) Layout {
	if slices.ContainsFunc(parts, func(part *flow.Value) bool {
		return part.Frame.Call == nil && part.Op != flow.Select && len(part.Held) == 0
	}) {
		return Layout{} // no helper made it
	}
	products := analyze.Memo(f.program, func(*analyze.Program) map[*flow.Value]product {
		products := map[*flow.Value]product{}
		for _, c := range slices.Backward(f.graph.Calls) {
			m := f.quaternionHelper(c)
			for i := 0; m != nil && m.Kind != probe.ToAxisAngle && len(m.Results) == 4 && !m.InPlace && i < 4; i++ {
				if v := valueAt(c.Results, &m.Results[i]); v != nil && v.Frame.Within(c.Frame) && v.Frame != c.Frame {
					products[v] = product{"xyzw"[i:][:1], c}
				}
			}
		}
		return products
	})
	layout, from := layoutSpelled(parts, func(v *flow.Value) string { return products[v].letter })
	if layout == "" {
		return Layout{}
	}
	call := products[from].call
	return Layout{Layout: layout, Grounds: Behaviour, Site: Site{call.File, call.Func}, Helper: call.Func}
}

// halfAngleLayout finds the cosine among three multiples of the same angle's sine.
func halfAngleLayout(parts []*flow.Value) Layout {
	sine, cosine := sineAndCosine(parts)
	switch {
	case sine == nil || !flow.Same(sine.Args[0], cosine.Args[0]):
		return Layout{}
	case cosine == parts[0]:
		return Layout{Layout: profile.WXYZ, Grounds: Arithmetic, Site: SiteOf(cosine)}
	}
	return Layout{Layout: profile.XYZW, Grounds: Arithmetic, Site: SiteOf(cosine)}
}

func constantLayout(parts []*flow.Value) Layout {
	if !allConstant(parts[1:]) {
		return Layout{}
	}
	var n [4]float64
	for i, part := range parts {
		n[i], _ = part.Const()
	}
	layout := Layout{Grounds: Arithmetic, Site: SiteOf(parts[0])}
	axisLength := rt.Vec3{X: n[1], Y: n[2], Z: n[3]}.Length()
	switch isUnit := parts[0].IsConst() && math.Abs(math.Hypot(n[0], axisLength)-1) < 0.01; {
	case isUnit && n == [4]float64{1}:
		// This is also a half turn about X, which is far rarer.
		if !slices.ContainsFunc(parts[0].Uses, words.Flip.Names) {
			layout.Layout = profile.WXYZ
		}
	case isUnit && n == [4]float64{3: 1}:
		layout.Layout, layout.Grounds = profile.XYZW, Guess
	case isUnit && math.Abs(axisLength-1) > 0.01, isUnit && n[0] == 0 && n[3] != 0 && math.Abs(n[3]) < 0.99 && n[1]*n[2] == 0:
		layout.Layout = rawLayout
	case !isUnit && axisLength == 1 && (!parts[0].IsConst() || math.Abs(n[0]) > 1):
		layout.Layout = profile.AngleAxis
	}
	return layout
}

// rawLayout is that of a unit quaternion's numbers where nothing tells which is w.
const rawLayout profile.Layout = "raw"

func namedLayout(parts []*flow.Value) Layout {
	layout, from := layoutSpelled(parts, func(v *flow.Value) string {
		names := v.Names()
		if len(names) == 0 || v.IsConst() {
			return ""
		}
		name := strings.Join(words.Split(names[0]), "")
		for _, prefix := range [...]string{"", "q", "r", "quat", "rot"} {
			if letter, ok := strings.CutPrefix(name, prefix); ok && componentIndex(letter) >= 0 {
				return letter
			}
		}
		return map[string]string{"angle": "a", "ax": "1", "ay": "2", "az": "3", "axisx": "1", "axisy": "2", "axisz": "3"}[name]
	})
	if layout == "" {
		return Layout{}
	}
	return Layout{Layout: layout, Grounds: Naming, Site: SiteOf(from), mayBeBox: layout == profile.XYZW && !words.Any(from, isQuaternionName)}
}

// example reads the numbers both ways: themselves if they are constant, or else a quarter turn about Y.
func example(parts []*flow.Value, made, taken Layout) Misreading {
	m := Misreading{Made: made, Taken: taken}
	if made.Layout == rawLayout {
		m.Made.Layout = profile.XYZW
	}
	m.Numbers = map[profile.Layout][4]float64{
		profile.XYZW: {0, math.Sqrt2 / 2, 0, math.Sqrt2 / 2}, profile.WXYZ: {math.Sqrt2 / 2, 0, math.Sqrt2 / 2, 0},
		profile.AngleAxis: {math.Pi / 2, 0, 1, 0},
	}[m.Made.Layout]
	for i := 0; i < len(parts) && allConstant(parts); i++ {
		m.Numbers[i], _ = parts[i].Const()
	}
	m.Meant, m.Read = angleAxisOf(decode(m.Numbers, m.Made.Layout)), angleAxisOf(decode(m.Numbers, taken.Layout))
	return m
}

func decode(n [4]float64, layout profile.Layout) rt.Quat {
	switch layout {
	case profile.AngleAxis:
		return rotation.About(rt.Vec3{X: n[1], Y: n[2], Z: n[3]}.Unit(), n[0])
	case profile.WXYZ:
		return rt.Quat{X: n[1], Y: n[2], Z: n[3], W: n[0]}
	}
	return rt.Quat{X: n[0], Y: n[1], Z: n[2], W: n[3]}
}

// isCalledIdentity reports whether a table is the rotation that does nothing, by its name or by that of the function that gives it.
func isCalledIdentity(v *flow.Value) bool {
	isIdentity := func(name string) bool { return words.Contains(name, "identity") }
	return words.Any(v, isIdentity) || isIdentity(v.Frame.Root.Func.Name) && slices.Contains(v.Frame.Root.Results, v)
}
