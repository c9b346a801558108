package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// This file tells an amount per second from one per frame, by its names and its size.

// The meanings of a position, of its rate of change, and of that rate's own.
var orders = [...]words.Meaning{words.Level | words.Angle, words.Speed, words.Acceleration}

// orderOfName returns 1 for a speed and 2 for an acceleration, 0 for a position, and -1 for any other name.
func orderOfName(name string) int {
	order := len(orders) - 1
	for order >= 0 && !orders[order].In(name) {
		order--
	}
	return order
}

// order is that of the state, or of what holds it, as in body.velocity.x.
func (u update) order() int { return max(orderOfName(u.quantity().name), orderOfName(u.name)) }

// An amount describes what an update adds.
type amount struct {
	// size is the product of its known factors, at their largest.
	size float64
	// order is the highest that their names give.
	order int
	// unknowns counts the factors that are neither constants, directions nor named as rates. Any may be a time.
	unknowns int
	// isPlain says that it is made of settings, directions and controls, and is no solver's correction.
	isPlain bool
}

// amountOf takes a product apart. What is limited is as large as its limits.
func amountOf(v *flow.Value, depth int) amount {
	a := amount{size: 1, isPlain: true}
	name, operands := blendOf(v)
	largest := func(parts ...*flow.Value) {
		a.size = 0
		for _, part := range parts {
			p := amountOf(part, depth-1)
			a = amount{max(a.size, p.size), max(a.order, p.order), max(a.unknowns, p.unknowns), a.isPlain && p.isPlain}
		}
	}
	switch stored := storedConstant(v); {
	case v.IsConst() || stored != 0 && v.Op != flow.Select:
		if a.size = math.Abs(stored); depth > 0 && (v.Op == flow.Mul || v.Op == flow.Neg) {
			a.order = max(amountOf(v.Args[0], depth-1).order, amountOf(v.Args[len(v.Args)-1], depth-1).order)
		}
	case isDirection(v) || v.Op == flow.Nil || v.Op == flow.Bool || depth == 0:
	case query.IsSquare(v): // the square of a rate is none
		a.isPlain, a.unknowns = false, 1
	case v.Op == flow.Mul || v.Op == flow.Div || name == "mul":
		left, right := amountOf(v.Args[0], depth-1), amountOf(v.Args[1], depth-1)
		if v.Op == flow.Div {
			right.size, right.order = 1/right.size, 0
		}
		a = amount{left.size * right.size, max(left.order, right.order), left.unknowns + right.unknowns, left.isPlain && right.isPlain}
	case v.Op == flow.Rad:
		largest(v.Args[0])
		a.size = rt.Rad(a.size)
	case v.Op == flow.Neg || v.Op == flow.Declared || name == "copy":
		largest(v.Args[0])
	case limitsOf(v) != nil:
		largest(limitsOf(v)...)
	case v.Op == flow.Select || v.Op == flow.Table || query.EngineOp(v) == "construct" || operands == nil && v.Op == flow.Result && isMaths(v) && v.Call.Signature.Pure:
		largest(slices.DeleteFunc(partsOf(v), func(part *flow.Value) bool { return part.Op == flow.String })...)
	case v.Op == flow.Add || v.Op == flow.Sub: // as for one key less another
		a.isPlain = !slices.ContainsFunc(v.Args, func(term *flow.Value) bool { return storedConstant(term) == 0 && !term.IsConst() && !isDt(term) })
		if !a.isPlain {
			a.unknowns = 1
		}
	case v.Op == flow.Field && len(v.Name) == 1 && v.Args[0].Op != flow.Table:
		a = amountOf(v.Args[0], depth-1)
		a.isPlain = true
	case v.Op == flow.Result && v.Call.Signature != nil && len(v.Args) > 0 && isLiteral(v.Args[len(v.Args)-1]): // a control
	default:
		a.isPlain, a.unknowns = v.IsNamed(), 1
	}
	for _, name := range v.Names() {
		if order := orderOfName(name); order > 0 && !words.Event.In(name) {
			a.order, a.isPlain = max(a.order, order), true
			if v.Op != flow.Mul {
				a.unknowns = 0
			}
		}
	}
	return a
}

// deepestAmount is in operations.
const deepestAmount = 7

// limitsOf returns the bounds that v keeps a gap within, or nil.
func limitsOf(v *flow.Value) []*flow.Value {
	isGap := func(x *flow.Value) bool {
		return x.Op.IsComputed() && !x.IsConst() && x.Op != flow.Mul && x.Op != flow.Neg
	}
	switch {
	case v.Op == flow.Clamp || isLimitByName(v):
		return v.Args[1:]
	case (v.Op == flow.Min || v.Op == flow.Max) && len(v.Args) == 2 && isGap(v.Args[0]) != isGap(v.Args[1]):
		return slices.DeleteFunc(slices.Clone(v.Args), isGap)
	case v.Op == flow.Select && v.Args[0].Op.IsOrdering() && query.Among(v.Args[1], v.Args[0].Args) && !isGap(v.Args[1]):
		return v.Args[1:2]
	}
	return nil
}

// isLimitByName reports whether v comes from a clamp whose code is out of sight.
func isLimitByName(v *flow.Value) bool {
	return v.Op == flow.Result && len(v.Args) == 3 && words.Limit.In(v.Call.Name)
}

// partsOf returns the arms of a branch, or the first few components of a vector.
func partsOf(v *flow.Value) (parts []*flow.Value) {
	const mostComponents = 4
	if v.Op == flow.Select {
		return slices.Clone(v.Args[1:])
	} else if v.Op != flow.Table {
		return slices.Clone(v.Args)
	}
	for _, entry := range v.Entries()[:min(len(v.Entries()), mostComponents)] {
		parts = append(parts, entry.Value)
	}
	return parts
}

// storedConstant returns the least in size of the constants that are all that v may be, but for 0.
func storedConstant(v *flow.Value) (least float64) {
	for _, source := range query.Sources(v) {
		n, ok := source.Const()
		if !ok {
			return 0
		} else if least == 0 || n != 0 && math.Abs(n) < math.Abs(least) {
			least = n
		}
	}
	return least
}

// isProportional reports whether v is a multiple of the frame's length, as the distance that a frame covers is.
func isProportional(v *flow.Value, depth int) bool {
	inner := func(part *flow.Value) bool { return isProportional(part, depth-1) }
	switch name, _ := blendOf(v); {
	case depth == 0 || v.IsConst():
		return false
	case v.Op == flow.Div:
		return inner(v.Args[0]) && !query.Carries(v.Args[1], isDt)
	case v.Op == flow.Mul || v.Op == flow.Neg || v.Op == flow.Table || name == "mul" || query.EngineOp(v) == "construct":
		return slices.ContainsFunc(partsOf(v), inner)
	}
	return isDt(v)
}

func isLiteral(v *flow.Value) bool { return v.IsConst() || v.Op == flow.String }
