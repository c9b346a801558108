package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// Few of a program's values have to do with angles. This file picks those
// that may, so that the rest cost next to nothing.

// reach returns the values that are joined to a sign of an angle by arithmetic, in the graph's order.
func (a *Analysis) reach() []*flow.Value {
	var found []*flow.Value
	isFound := make([]bool, len(a.graph.Values))
	add := func(v *flow.Value) {
		if !isFound[v.ID] {
			isFound[v.ID], found = true, append(found, v)
		}
	}
	for _, v := range a.graph.Values {
		a.findSinks(v)
		a.findDisplaySinks(v)
		if a.isSeed(v) {
			add(v)
		}
	}
	for _, s := range a.sinks {
		add(s.value)
		if s.user.Op == flow.Sin {
			add(s.user)
		}
	}
	upwards := func(from int) {
		for i := from; i < len(found); i++ {
			if v := found[i]; v.Op != flow.Sin && !v.Op.IsComparison() && (!v.IsConst() || isAngleConstant(v) || v.Decl != nil) {
				eachCarrier(v, add)
			}
		}
	}
	upwards(0)
	reached := len(found)
	for i := 0; i < len(found); i++ {
		eachIngredient(found[i], add)
	}
	upwards(reached)
	found = found[:0]
	for id, v := range a.graph.Values {
		if isFound[id] {
			found = append(found, v)
		}
	}
	return found
}

func (a *Analysis) isSeed(v *flow.Value) bool {
	switch {
	case v.Op == flow.Store || v.Op == flow.Return || len(v.Uses) == 0 && v.Bindings == nil && !v.Op.IsComputed():
		return false
	case v.Decl != nil && (v.Decl.Unit != 0 || v.Op == flow.Sub && yawOf(v.Class()) != nil):
		return true
	case v.IsConst():
		return isAngleConstant(v)
	case v.Op == flow.Mod || v.Op == flow.Fmod:
		return v.Op == flow.Fmod || magnitude(v.Args[1]) == 1
	case v.Op == flow.Floor || v.Op == flow.Round || v.Op == flow.Select:
		return a.usualUnit() == profile.Turns && isNearHalf(v)
	case a.channelOf(v) != nil || namingOfLabel(v).has(namesUnit):
		return true
	}
	return (v.Bindings != nil || v.IsNamed()) && isComputedWith(v) && a.namingOf(v).has(namesHeading|namesUnit|namesSensor|a.namesOfChannel(v))
}

// namesOfChannel returns the names that are enough to make a sensor's reading an angle.
func (a *Analysis) namesOfChannel(v *flow.Value) naming {
	if origin, _ := root(v); a.isChannel(origin) {
		return namesAngle
	}
	return 0
}

// isNearHalf reports whether a branch or a rounding turns on 0.5, as a wrap of turns does.
func isNearHalf(v *flow.Value) bool {
	for _, operand := range v.Args[0].Args {
		if operand.IsConst() && magnitude(operand) == 0.5 {
			return true
		}
	}
	return false
}

func isAngleConstant(v *flow.Value) bool {
	n := magnitude(v)
	if n == math.Floor(n) {
		return n == 90 || n == 180 || n == 270 || n == 359 || n == 360
	}
	if v.Op != flow.Number {
		return true
	}
	return isNearMultiple(n, math.Pi/2) && 1 < n && n < 7 || near(n, math.Pi/180) || near(n, 180/math.Pi) || near(n, 0.5/math.Pi)
}

func isComputedWith(v *flow.Value) bool {
	for _, use := range v.Uses[:min(len(v.Uses), mostUses)] {
		if use.Op.IsComputed() && use.Op != flow.And && use.Op != flow.Not || use.Op == flow.State || use.Op == flow.Index {
			return true
		}
	}
	return false
}

// eachCarrier visits the uses of v that may be the same angle, or that compare it.
func eachCarrier(v *flow.Value, visit func(*flow.Value)) {
	for _, use := range v.Uses {
		switch use.Op {
		case flow.State, flow.Carried, flow.Looped, flow.Counter, flow.Random:
			visit(use)
		case flow.Field, flow.Index:
			if use.Args[0] != v || v.Class() != nil {
				visit(use)
			}
		case flow.Sin, flow.Cos, flow.Tan, flow.Sqrt, flow.Pow, flow.Exp, flow.Log, flow.And, flow.Or, flow.Not:
		default:
			if use.Op.IsComputed() && (use.Op != flow.Select || use.Args[1] == v || use.Args[2] == v) {
				visit(use)
			}
		}
	}
}

// eachIngredient visits what a demand on v may be passed to.
func eachIngredient(v *flow.Value, visit func(*flow.Value)) {
	operands := v.Args
	switch {
	case v.IsConst() || flow.Sin <= v.Op && v.Op <= flow.Atan2 || v.Op == flow.Sqrt || v.Op == flow.Pow:
		return
	case v.Op == flow.Mul && !operands[0].IsConst() && !operands[1].IsConst():
		return
	case v.Op == flow.Select:
		operands = operands[1:]
	case !v.Op.IsComputed() && v.Op != flow.Looped:
		operands = v.Held
	}
	for _, operand := range operands {
		if !operand.IsConst() && operand.Op != flow.Nil && operand.Op != flow.Table {
			visit(operand)
		}
	}
}
