package trig

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const mostFollowed = 32

// UseKind says how a value is treated as an angle.
type UseKind uint8

// The kinds of use, from the weakest.
const (
	Unused    UseKind = iota
	Named             // assigned to, or returned by, something with an angle's name
	Passed            // given to a parameter or field that takes an angle
	Converted         // changed from radians to another unit
)

// A Use is evidence that a value is meant as an angle.
type Use struct {
	Kind UseKind
	Name string // of the variable or function
	File *parse.File
	Node parse.Node
	// Circle says that the angle is of a kind that goes all the way round, and Tilt that it is not.
	Circle, Tilt bool
}

// useAsAngle follows a result in radians through sums and changes of unit, and merges the evidence on the way.
func useAsAngle(v *flow.Value) Use {
	var use Use
	found := func(kind UseKind, name string, file *parse.File, node parse.Node) {
		if kind > use.Kind {
			use.Kind, use.Name, use.File, use.Node = kind, name, file, node
		}
	}
	named := func(name string, file *parse.File, node parse.Node) {
		isCircle, isTilt := (words.Heading | words.Direction).In(name), words.Bounded.In(name)
		if use.Circle, use.Tilt = use.Circle || isCircle, use.Tilt || isTilt; isCircle || isTilt || (words.Angle | words.Unit).In(name) {
			found(Named, name, file, node)
		}
	}
	queue := []*flow.Value{v}
	for i := 0; i < len(queue); i++ {
		current := queue[i]
		for b, n := current.Bindings, 0; b != nil && n < mostFollowed; b, n = b.Next, n+1 {
			named(b.Name, b.Frame.File, b.Node)
		}
		if frame := current.Frame; len(frame.Results) == 1 && frame.Results[0] == current {
			named(frame.Func.Name, frame.File, current.Node)
		}
		for _, next := range current.Uses[:min(len(current.Uses), mostFollowed)] {
			if param := takesAngle(next, current); next.Op == flow.Deg || convertsRadians(next) {
				found(Converted, "", next.File(), next.Node)
			} else if param != nil {
				found(Passed, calleeName(next), next.File(), next.Node)
				use.Circle = use.Circle || param.Role == profile.Circle
				use.Tilt = use.Tilt || param.Role == profile.Bounded || param.Role == profile.FieldOfView
			}
			use.Circle = use.Circle || next.Op == flow.Mod && isFullTurn(next.Args[1])
			if keepsAngle(next, current) && len(queue) < mostFollowed && !slices.Contains(queue, next) {
				queue = append(queue, next)
			}
		}
	}
	return use
}

func calleeName(v *flow.Value) string {
	if v.Call != nil {
		return v.Call.Name
	}
	return v.Name
}

// takesAngle returns the declaration of the parameter or field through which use takes v, if that is an angle.
func takesAngle(use, v *flow.Value) *profile.Value {
	decl := use.Decl
	if use.Op != flow.Store {
		i := slices.Index(use.Args, v)
		if i < 0 || use.Op == flow.Rad {
			return nil
		}
		decl = use.ArgDecl(i)
	}
	if decl == nil || decl.Unit == 0 {
		return nil
	}
	return decl
}

// keepsAngle reports whether use is still the angle v, shifted, turned round or in another unit.
func keepsAngle(use, v *flow.Value) bool {
	switch use.Op {
	case flow.Add, flow.Sub, flow.Neg, flow.Deg, flow.Declared, flow.State, flow.Field:
		return true
	case flow.Mod:
		return use.Args[0] == v
	case flow.Select:
		return use.Args[0] != v
	case flow.Mul, flow.Div:
		_, factor, ok := query.Split(use)
		return ok && (factor == -1 || convertsRadians(use) || factor == 180 && slices.ContainsFunc(use.Uses, convertsRadians))
	}
	return false
}

// convertsRadians reports whether v scales radians to degrees or turns, alone or as the end of "* 180 / pi".
func convertsRadians(v *flow.Value) bool {
	if v.Op != flow.Mul && v.Op != flow.Div {
		return false
	}
	_, factor, ok := query.Split(v)
	if v.Op == flow.Div {
		return v.Args[1].IsConst() && (isNear(factor, math.Pi) || isNear(factor, 2*math.Pi) || isNear(factor, math.Pi/180))
	}
	return ok && (isNear(math.Abs(factor), 180/math.Pi) || isNear(factor, 1/(2*math.Pi)))
}

func isFullTurn(v *flow.Value) bool {
	n, ok := v.Const()
	return ok && (n == 1 || n == 360 || isNear(n, 2*math.Pi))
}

// isNear allows for constants written as 3.14 or 57.3.
func isNear(x, want float64) bool { return math.Abs(x/want-1) < 1e-3 }
