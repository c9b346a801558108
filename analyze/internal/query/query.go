// Package query asks bounded questions of a value graph: what a value depends on, what it is called, and
// under which conditions it is computed.
package query

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
)

const (
	mostVisited    = 256
	mostConditions = 48
	mostSources    = 36
)

// Reaches reports whether v, or a value that it is computed from, satisfies wanted.
// It looks only at the nearest few hundred.
func Reaches(v *flow.Value, wanted func(*flow.Value) bool) bool { return search(v, wanted, true) }

// Carries is [Reaches] without the conditions that only choose between values.
func Carries(v *flow.Value, wanted func(*flow.Value) bool) bool { return search(v, wanted, false) }

func search(v *flow.Value, wanted func(*flow.Value) bool, withConditions bool) bool {
	var buffer [32]*flow.Value
	queue := append(buffer[:0], v)
	for i := 0; i < len(queue); i++ {
		if wanted(queue[i]) {
			return true
		}
		args := queue[i].Args
		if queue[i].Op == flow.Select && !withConditions {
			args = args[1:]
		}
		for _, arg := range args {
			if len(queue) < mostVisited && !arg.IsConst() && !slices.Contains(queue, arg) {
				queue = append(queue, arg)
			}
		}
	}
	return false
}

// Affects reports whether one of the nearest values that are computed from v satisfies wanted.
func Affects(v *flow.Value, wanted func(*flow.Value) bool) bool {
	for queue, i := []*flow.Value{v}, 0; i < len(queue); i++ {
		for _, use := range queue[i].Uses[:min(len(queue[i].Uses), mostSources)] {
			if wanted(use) {
				return true
			} else if len(queue) < mostSources && !use.Op.IsComparison() && !slices.Contains(queue, use) {
				queue = append(queue, use)
			}
		}
	}
	return false
}

// DependsOn reports whether v is computed from one of the sources, or is one.
func DependsOn(v *flow.Value, sources ...*flow.Value) bool {
	return Reaches(v, func(part *flow.Value) bool { return Among(part, sources) })
}

// Among reports whether v is the same computation as one of the values.
func Among(v *flow.Value, values []*flow.Value) bool {
	return slices.ContainsFunc(values, func(other *flow.Value) bool { return flow.Same(v, other) })
}

// A Condition is known to hold, or known to fail.
type Condition struct {
	Cond  *flow.Value
	Holds bool
}

// Conditions lists what a guard implies, with "and", "or" and "not" taken apart where that loses nothing.
func Conditions(guard *flow.Guard) []Condition {
	var list []Condition
	var add func(*flow.Value, bool)
	add = func(cond *flow.Value, holds bool) {
		switch operands := operandsOf(cond); {
		case len(list) >= mostConditions:
		case cond.Op == flow.Not:
			add(cond.Args[0], !holds)
		case operands != nil && (cond.Op == flow.And) == holds:
			add(operands[1], holds)
			add(operands[0], holds)
		default:
			list = append(list, Condition{cond, holds})
		}
	}
	for ; guard != nil && len(list) < mostConditions; guard = guard.Outer {
		add(guard.Cond, guard.Holds)
	}
	// After "if a and b", the branch "elseif a" knows that b fails.
	for i := 0; i < len(list); i++ {
		c, operands := list[i], operandsOf(list[i].Cond)
		for n, operand := range operands {
			if isAmong(list, operand, !c.Holds) {
				add(operands[1-n], c.Holds)
			}
		}
	}
	return list
}

// operandsOf returns the two sides of an "and" or an "or", or nil.
func operandsOf(cond *flow.Value) []*flow.Value {
	switch {
	case cond.Op == flow.And || cond.Op == flow.Or:
		return cond.Args
	case cond.Op == flow.Select && cond.Args[0] == cond.Args[1]:
		return cond.Args[1:]
	}
	return nil
}

// isAmong reports whether the list says that a condition holds, or that it fails.
func isAmong(list []Condition, cond *flow.Value, holds bool) bool {
	for cond.Op == flow.Not {
		cond, holds = cond.Args[0], !holds
	}
	return slices.ContainsFunc(list, func(c Condition) bool { return c.Holds == holds && flow.Same(c.Cond, cond) })
}

// Test reports whether the condition is met on these inputs, and whether they settle that.
func (c Condition) Test(inputs ...flow.Input) (met, known bool) {
	holds := (&flow.Guard{Cond: c.Cond, Holds: true}).Admits(inputs...)
	fails := (&flow.Guard{Cond: c.Cond, Holds: false}).Admits(inputs...)
	return holds == c.Holds, holds != fails
}

// Operand returns operand n of the engine's operation that gives v, or nil.
func Operand(v *flow.Value, n int) *flow.Value {
	if i := v.Call.Signature.Operand(n); i < len(v.Call.Args) {
		return v.Call.Args[i]
	}
	return nil
}

// EngineOp returns what the engine's call that gives v computes, or "".
func EngineOp(v *flow.Value) string {
	if v.Call == nil || v.Call.Signature == nil {
		return ""
	}
	return string(v.Call.Signature.Op)
}

// IsSquare reports whether v multiplies something by itself.
func IsSquare(v *flow.Value) bool { return v.Op == flow.Mul && flow.Same(v.Args[0], v.Args[1]) }

// Split returns the operand of a binary v that is not constant, and the one that is.
func Split(v *flow.Value) (operand *flow.Value, constant float64, ok bool) {
	if len(v.Args) != 2 {
		return nil, 0, false
	}
	if constant, ok = v.Args[1].Const(); ok {
		return v.Args[0], constant, true
	}
	constant, ok = v.Args[0].Const()
	return v.Args[1], constant, ok
}

// Sources returns the values that v may be, seen through branches and through
// what is kept between ticks. It leaves out nil, and returns none if there are too many.
func Sources(v *flow.Value) []*flow.Value {
	if v.Op != flow.Select && v.Op != flow.Declared && len(v.Held) == 0 {
		return []*flow.Value{v}
	}
	var sources []*flow.Value
	queue := []*flow.Value{v}
	for i := 0; i < len(queue); i++ {
		next := queue[i].Held
		switch v := queue[i]; {
		case v.Op == flow.Select:
			next = v.Args[1:]
		case v.Op == flow.Declared:
			next = v.Args
		case len(next) == 0 && v.Op != flow.Nil:
			sources = append(sources, v)
		}
		for _, source := range next {
			if !slices.Contains(queue, source) {
				queue = append(queue, source)
			}
		}
		if len(queue) > mostSources {
			return nil
		}
	}
	return sources
}
