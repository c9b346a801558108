package flow

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

const (
	evalSteps  = 4000
	evalRounds = 64
)

// An Input gives a value a number for [Eval]. It holds for all that are the [Same].
type Input struct {
	Value  *Value
	Number float64
	// IsFalse makes it count as false where it is tested, as a flag that is off does.
	IsFalse bool
}

// Eval computes v from inputs, which may be any values that it depends on.
// True is 1 and false is 0. It fails if v needs a value that is neither given
// nor computed from its Args.
func Eval(v *Value, inputs ...Input) (float64, bool) {
	e := evaluator{inputs: inputs}
	x := e.number(v)
	return x, !e.failed
}

// Leaves returns the distinct values that [Eval] needs for v, in order of
// appearance. It fails if v takes more than limit operations.
func Leaves(v *Value, limit int) (leaves []*Value, ok bool) {
	seen := map[uint64]bool{}
	var visit func(*Value)
	visit = func(v *Value) {
		if v.isConst || v.Op == Bool || seen[v.hash] || len(seen) > limit {
			return
		}
		seen[v.hash] = true
		if !v.Op.IsComputed() {
			leaves = append(leaves, v)
			return
		}
		for _, arg := range v.Args {
			visit(arg)
		}
	}
	visit(v)
	return leaves, len(seen) <= limit
}

// Admits reports whether no condition in the list is known to fail on inputs.
func (g *Guard) Admits(inputs ...Input) bool {
	const deepest = 64
	for n := 0; g != nil && n < deepest; g, n = g.Outer, n+1 {
		e := evaluator{inputs: inputs}
		if holds := e.truth(g.Cond); !e.failed && holds != g.Holds {
			return false
		}
	}
	return true
}

type evaluator struct {
	inputs []Input
	steps  int
	failed bool
}

func (e *evaluator) number(v *Value) float64 {
	if v.isConst || v.Op == Bool {
		return v.num
	}
	if input := e.given(v); input != nil {
		return input.Number
	}
	if e.steps++; e.failed || e.steps > evalSteps {
		return e.fail()
	}
	switch {
	case v.Op == Select && e.truth(v.Args[0]):
		return e.number(v.Args[1])
	case v.Op == Select:
		return e.number(v.Args[2])
	case v.Op == And || v.Op == Or || v.Op == Not:
		return boolean(e.truth(v))
	case v.Op == Looped:
		return e.loop(v)
	case !v.Op.IsComputed():
		return e.fail()
	}
	var buffer [4]float64
	args := buffer[:0]
	for _, arg := range v.Args {
		args = append(args, e.number(arg))
	}
	return compute(v, args)
}

// given returns the last input for v, or nil.
func (e *evaluator) given(v *Value) *Input {
	for i := len(e.inputs) - 1; i >= 0; i-- {
		if e.inputs[i].Value.hash == v.hash {
			return &e.inputs[i]
		}
	}
	return nil
}

func (e *evaluator) fail() float64 {
	e.failed = true
	return math.NaN()
}

func (e *evaluator) truth(v *Value) bool {
	if input := e.given(v); input != nil && input.IsFalse {
		return false
	}
	switch {
	case v.Op == Nil:
		return false
	case v.Op == Not:
		return !e.truth(v.Args[0])
	case v.Op == And:
		return e.truth(v.Args[0]) && e.truth(v.Args[1])
	case v.Op == Or:
		return e.truth(v.Args[0]) || e.truth(v.Args[1])
	case v.Op == Bool || v.Op.IsComparison():
		return e.number(v) != 0
	case v.Op == Select && e.truth(v.Args[0]):
		return e.truth(v.Args[1])
	case v.Op == Select:
		return e.truth(v.Args[2])
	}
	e.number(v)
	return true
}

// loop runs a while loop whose condition and body need no other changing variable.
func (e *evaluator) loop(v *Value) float64 {
	if len(v.Args) < 2 {
		return e.fail()
	}
	carried, outer := v.Args[0], e.inputs
	first := e.number(carried.Held[0])
	e.inputs = append(outer[:len(outer):len(outer)], Input{Value: carried, Number: first})
	defer func() { e.inputs = outer }()
	current := &e.inputs[len(outer)].Number
	for range evalRounds {
		if !e.truth(v.Args[1]) || e.failed {
			return *current
		}
		*current = e.number(carried.Held[1])
	}
	return e.fail()
}

func boolean(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// compute applies v.Op to numbers.
func compute(v *Value, args []float64) float64 {
	switch {
	case v.Op.IsArithmetic():
		return arithmetic(v.Op, args[0], args[len(args)-1])
	case v.Op.IsComparison():
		return boolean(compare(v.Op, args[0], args[1]))
	case Sin <= v.Op && v.Op <= Atan2:
		return trigonometry(v, args)
	}
	return library(v, args)
}

func arithmetic(op Op, a, b float64) float64 {
	switch op {
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return float64(a * b)
	case Div:
		return a / b
	case FloorDiv:
		return math.Floor(a / b)
	case Mod:
		return rt.ModFloat(a, b)
	case Pow:
		return rt.Pow(a, b)
	}
	return -a
}

func compare(op Op, a, b float64) bool {
	switch op {
	case Less:
		return a < b
	case LessEqual:
		return a <= b
	case Greater:
		return a > b
	case GreaterEqual:
		return a >= b
	}
	return (a == b) == (op == Equal)
}

func trigonometry(v *Value, args []float64) float64 {
	x, flip := args[0], 1.0
	if v.Call.Signature.Flipped {
		flip = -1
	}
	switch v.Op {
	case Sin:
		return flip * rt.Sin(x*radiansPer(v.ArgDecl(0)))
	case Cos:
		return rt.Cos(x * radiansPer(v.ArgDecl(0)))
	case Tan:
		return rt.Tan(x * radiansPer(v.ArgDecl(0)))
	case Asin:
		return rt.Asin(x) / radiansPer(v.Decl)
	case Acos:
		return rt.Acos(x) / radiansPer(v.Decl)
	case Atan:
		return rt.Atan(x) / radiansPer(v.Decl)
	}
	angle := rt.Atan2(flip*x, args[1])
	if angle < 0 && v.Decl != nil && v.Decl.Range.Known() && v.Decl.Range.Lo == 0 {
		angle += 2 * math.Pi
	}
	return angle / radiansPer(v.Decl)
}

func radiansPer(decl *profile.Value) float64 {
	if decl == nil || decl.Unit == 0 {
		return 1
	}
	return float64(profile.Radians / decl.Unit)
}

func library(v *Value, args []float64) float64 {
	x := args[0]
	switch v.Op {
	case Rad:
		return rt.Rad(x)
	case Deg:
		return rt.Deg(x)
	case Sqrt:
		return math.Sqrt(x)
	case Abs:
		return math.Abs(x)
	case Sign:
		return rt.Signum(x)
	case Floor:
		return math.Floor(x)
	case Ceil:
		return math.Ceil(x)
	case Round:
		if len(args) > 1 {
			return rt.NanosRound(x, int(args[1]))
		}
		return rt.NanosRound(x, 0)
	case Exp:
		return rt.Exp(x)
	case Log:
		if len(args) > 1 {
			return rt.Log(x) / rt.Log(args[1])
		}
		return rt.Log(x)
	case Fmod:
		return rt.Fmod(x, args[1])
	case Min:
		for _, y := range args[1:] {
			x = rt.Min(x, y)
		}
	case Max:
		for _, y := range args[1:] {
			x = rt.Max(x, y)
		}
	case Clamp:
		return rt.Clamp(x, min(args[1], args[2]), max(args[1], args[2]))
	case Lerp:
		return rt.Lerp(x, args[1], args[2])
	case Approach:
		return rt.LocustApproach(x, args[1], math.Abs(args[2]))
	case Wrap:
		return wrapInto(x, v.Decl)
	case Difference:
		return wrapInto(x-args[1], v.Decl)
	}
	return x
}

func wrapInto(x float64, decl *profile.Value) float64 {
	if decl == nil || !decl.Range.Known() {
		return math.NaN()
	}
	return rt.ModFloat(x-decl.Range.Lo, decl.Range.Hi-decl.Range.Lo) + decl.Range.Lo
}
