package trig

import (
	"iter"
	"math"
	"regexp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/parse"
)

// roundingError is the most by which a value that is in range in exact arithmetic is taken to leave it.
const roundingError = 1e-12

// A DomainFault is an acos, asin or square root whose argument can leave its domain.
type DomainFault struct {
	Call, Argument *flow.Value
	// Inputs make the argument Got.
	Inputs []Input
	Got    float64
	// ByRounding says that in exact arithmetic those inputs would be in range.
	ByRounding bool
	// IsUsual says that a program comes upon such inputs in the usual run of things, and not by a coincidence.
	IsUsual bool
	// LeavesFar says that ordinary inputs take it out of range too.
	LeavesFar bool
}

// DomainFaults finds the calls that can give NaN.
func DomainFaults(program *analyze.Program) []DomainFault {
	if program.Dialect == parse.Pico8 { // its sqrt gives 0 for a negative number
		return nil
	}
	var faults []DomainFault
	type search struct {
		node     parse.Node
		argument uint64
		guard    *flow.Guard
	}
	tried, searched := attempts{}, map[search]bool{}
	for v := range query.Values(program, flow.Acos, flow.Asin, flow.Sqrt, flow.Pow) {
		argument := restrictedArgument(v)
		if argument == nil || searched[search{v.Node, argument.Key(), v.Guard}] || !tried.allow(v) || isCheckedForNaN(v, 4) {
			continue
		}
		searched[search{v.Node, argument.Key(), v.Guard}] = true
		if fault, ok := domainFault(v, argument); ok {
			dropThirdComponents(program, fault)
			faults = append(faults, fault)
			if fault.ByRounding {
				tried.settle(v)
			}
		}
	}
	return faults
}

// dropThirdComponents shortens the vectors of a witness if the dot product that takes them is of two dimensions.
func dropThirdComponents(program *analyze.Program, f DomainFault) {
	isFlat := func(w analyze.Write) bool {
		function, ok := w.Value.(*parse.Function)
		if !ok || w.File != f.Call.File() {
			return false
		}
		meaning := probe.Of(program).Meaning(function)
		return meaning.Is(probe.Dot) && meaning.Size == 2
	}
	for i, input := range f.Inputs {
		if len(input.Numbers) == 3 && input.Numbers[2] == 0 &&
			(len(input.Value.Class().Components()) == 2 || slices.ContainsFunc(program.FieldWrites("dot"), isFlat)) {
			f.Inputs[i].Numbers = input.Numbers[:2]
		}
	}
}

// attempts bounds the work on one place in the code, which has a value for each call of its function.
type attempts map[parse.Node]int

const mostAttempts = 6

func (a attempts) allow(v *flow.Value) bool {
	a[v.Node]++
	return a[v.Node] <= mostAttempts
}

func (a attempts) settle(v *flow.Value) { a[v.Node] = mostAttempts }

// restrictedArgument returns the argument of v, if v has a domain that the argument is not plainly within.
func restrictedArgument(v *flow.Value) *flow.Value {
	switch x := radicand(v); {
	case v.IsConst():
	case (v.Op == flow.Acos || v.Op == flow.Asin) && !isClamped(v.Args[0]):
		return v.Args[0]
	case x != nil && subtracts(x, 8):
		return x
	}
	return nil
}

// isClamped spares the commonest guards a search.
func isClamped(v *flow.Value) bool {
	isBound := func(bound *flow.Value) bool {
		n, ok := bound.Const()
		return ok && math.Abs(n) <= 1
	}
	inner, _, _ := query.Split(v)
	return v.Op == flow.Clamp && isBound(v.Args[1]) && isBound(v.Args[2]) ||
		inner != nil && (v.Op == flow.Min && inner.Op == flow.Max || v.Op == flow.Max && inner.Op == flow.Min) &&
			slices.ContainsFunc(v.Args, isBound) && slices.ContainsFunc(inner.Args, isBound)
}

// subtracts reports whether v has a difference in it that may make it negative.
func subtracts(v *flow.Value, depth int) bool {
	switch {
	case depth == 0 || v.IsConst() || squared(v) != nil:
		return false
	case v.Op == flow.Sub:
		return true
	case v.Op == flow.Add || v.Op == flow.Mul || v.Op == flow.Div || v.Op == flow.Declared:
		return slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return subtracts(arg, depth-1) })
	}
	return false
}

// isCheckedForNaN reports whether the script looks at the result, as with "a ~= a".
func isCheckedForNaN(v *flow.Value, depth int) bool {
	return depth > 0 && slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
		switch {
		case use.Op == flow.Equal || use.Op == flow.NotEqual:
			return flow.Same(use.Args[0], use.Args[1])
		case use.Op == flow.Result:
			return words.NaN.In(use.Call.Name) || use.Call.Name == "tostring" && slices.ContainsFunc(use.Uses, isComparison)
		}
		return (use.Op.IsArithmetic() || use.Op == flow.Deg) && len(use.Uses) <= mostAttempts && isCheckedForNaN(use, depth-1)
	})
}

func isComparison(v *flow.Value) bool { return v.Op.IsComparison() }

// A domainSearch looks for inputs that take one call out of its domain.
type domainSearch struct {
	call       *flow.Value
	model      *model
	conditions []query.Condition
}

func domainFault(call, argument *flow.Value) (DomainFault, bool) {
	s := domainSearch{call, newModel(argument, nil), query.Conditions(call.Guard)}
	searches := []domainSearch{s}
	if factors := dotFactors(argument); factors != nil && radicand(call) == nil {
		// However its two vectors are computed, they can line up. If it divides by their lengths, they make the plainest witness.
		searches = append(searches, domainSearch{call, newModel(argument, factors), s.conditions})
		if argument.Op == flow.Div {
			slices.Reverse(searches)
		}
	}
	for _, search := range searches {
		if fault, ok := search.byRounding(); ok {
			fault.LeavesFar = s.leavesFar()
			return fault, true
		}
	}
	return s.byOtherInputs()
}

func (s domainSearch) byRounding() (DomainFault, bool) {
	if m := s.model; m == nil || len(m.atoms) == 1 && !m.atoms[0].isVector && m.atoms[0].unit == 0 {
		return DomainFault{}, false
	}
	var fault DomainFault
	found := false
	for t := range s.model.edgeTrials() {
		if found && !t.isAlike() {
			continue
		}
		if next, ok := s.try(t, roundingError); ok && t.isAlike() {
			next.ByRounding, next.IsUsual = true, radicand(s.call) == nil && canMeet(s.call) && !(s.call.Op == flow.Acos && next.Got > 0 && isOnlyTooWide(s.call, 3))
			return next, true
		} else if ok {
			// A flat triangle, or a pole, takes one input to be just the sum of two others, unless the script limits it to that.
			fault, found = next, true
			fault.ByRounding, fault.IsUsual = true, s.model.limited || s.model.areTilts()
		}
	}
	return fault, found
}

// isOnlyTooWide reports whether an angle is only asked if it is above something. NaN then answers as 0 does.
func isOnlyTooWide(angle *flow.Value, depth int) bool {
	return depth > 0 && len(angle.Uses) > 0 && !slices.ContainsFunc(angle.Uses, func(use *flow.Value) bool {
		switch use.Op {
		case flow.Greater, flow.GreaterEqual:
			return use.Args[0] != angle
		case flow.Less, flow.LessEqual:
			return use.Args[1] != angle
		}
		return use.Op != flow.Deg && use.Op != flow.Abs || !isOnlyTooWide(use, depth-1)
	})
}

// canMeet reports whether the vectors or points in a formula can be the very same, as two that are measured apart never are.
// They can if a caller gives them, if they come from one object, if one is remembered from the other, or if
// the angle between them turns one of their objects, which then comes to line up.
func canMeet(call *flow.Value) bool {
	formula := call.Args[0]
	var objects []*flow.Value
	isMeasured, isRemembered := false, false
	query.Carries(formula, func(v *flow.Value) bool {
		isGetter := v.Op == flow.Result && vectorOpOf(v) == noVectorOp && query.EngineOp(v) == "" && !slices.ContainsFunc(v.Args, isMaths)
		isReading := v.Op == flow.Field && v.Decl != nil && v.Decl.Normalized && v.Args[0].Op == flow.Param // as of a trace
		isMeasured = isMeasured || isGetter || isReading || v.Op == flow.State
		isRemembered = isRemembered || slices.ContainsFunc(v.Held, func(held *flow.Value) bool {
			return !held.IsConst() && held != formula && query.Carries(formula, func(part *flow.Value) bool { return part == held })
		})
		object := v
		if i := slices.IndexFunc(v.Args, isOpaque); isGetter && i >= 0 {
			object = v.Args[i]
		}
		if (v.Op == flow.Param || v.Op == flow.State || isGetter || isReading) && !query.Among(object, objects) {
			objects = append(objects, object)
		}
		return false
	})
	return !isMeasured || len(objects) <= 1 || isRemembered || query.Affects(call, func(use *flow.Value) bool {
		return (use.Op == flow.Result || use.Op == flow.Store) && query.Among(use.Args[0], objects)
	})
}

func isMaths(v *flow.Value) bool { return v.Class() != nil && v.Class().Kind != "" }

// areTilts reports whether the formula relates two tilts of one body, which add up to a right angle whenever it lies on its side.
func (m *model) areTilts() bool {
	return !slices.ContainsFunc(m.atoms, func(a atom) bool { return !query.Carries(a.value, (words.Pitch | words.Roll | words.Sensor).Names) })
}

func (s domainSearch) leavesFar() bool {
	if s.model == nil {
		return true
	}
	for t := range s.model.ordinaryTrials() {
		if got, inputs := s.model.evaluate(t); s.excess(got) > roundingError && t.isPossible() && s.admits(inputs) {
			return true
		}
	}
	return false
}

// excess returns how far an argument lies outside the call's domain.
func (s domainSearch) excess(argument float64) float64 {
	if s.call.Op == flow.Acos || s.call.Op == flow.Asin {
		return math.Abs(argument) - 1
	}
	return -argument
}

// byOtherInputs is for an argument that the script makes no attempt to limit.
func (s domainSearch) byOtherInputs() (DomainFault, bool) {
	m := s.model
	isQuotient := func(v *flow.Value) bool { return v.Op == flow.Div && !v.Args[1].IsConst() }
	switch {
	case m == nil || m.limited || s.isGuarded():
	case !slices.ContainsFunc(m.atoms, func(a atom) bool { return a.isVector || !isNearlyUnit(a.value) }):
		drifted := m.trialOf(func(int) float64 { return 1 + 0x1p-51 })
		return s.find(slices.Values([]trial{drifted}), roundingError)
	case len(m.atoms) > 1 && radicand(s.call) != nil || len(m.atoms) > 1 && query.Reaches(m.root, isQuotient) ||
		len(m.atoms) == 1 && isLawOfCosines(m.root):
		return s.find(m.ordinaryTrials(), math.MaxFloat64)
	}
	return DomainFault{}, false
}

// isLawOfCosines reports whether v divides a sum that has a square in it, which is so with two sides constant too.
func isLawOfCosines(v *flow.Value) bool {
	return v.Op == flow.Div && (v.Args[0].Op == flow.Add || v.Args[0].Op == flow.Sub) &&
		query.Reaches(v.Args[0], func(part *flow.Value) bool { return squared(part) != nil })
}

// find returns the first trial that the guards let through and that leaves the domain, by no more than most.
func (s domainSearch) find(trials iter.Seq[trial], most float64) (DomainFault, bool) {
	for t := range trials {
		if fault, ok := s.try(t, most); ok {
			return fault, true
		}
	}
	return DomainFault{}, false
}

func (s domainSearch) try(t trial, most float64) (DomainFault, bool) {
	got, inputs := s.model.evaluate(t)
	excess := s.excess(got)
	return DomainFault{Call: s.call, Argument: s.model.root, Inputs: t, Got: got}, 0 < excess && excess <= most && t.isPossible() && s.admits(inputs)
}

// admits reports whether the call is reached. A condition on the argument that cannot be evaluated may be its guard.
func (s domainSearch) admits(inputs []flow.Input) bool {
	return !slices.ContainsFunc(s.conditions, func(c query.Condition) bool {
		met, known := c.Test(inputs...)
		return known && !met || !known && query.DependsOn(c.Cond, s.model.root)
	})
}

// isGuarded reports whether any comparison on the way to the call looks at one of its inputs.
func (s domainSearch) isGuarded() bool {
	return slices.ContainsFunc(s.conditions, func(c query.Condition) bool {
		return !isOpaque(c.Cond) && slices.ContainsFunc(s.model.atoms, func(a atom) bool { return query.DependsOn(c.Cond, a.value) })
	})
}

var matrixEntry = regexp.MustCompile(`^[mrMR]_?[0-4][0-4]$`)

// isNearlyUnit reports whether v looks like a number that only rounding takes past 1, as a quaternion's w
// and the entries of a rotation matrix are.
func isNearlyUnit(v *flow.Value) bool {
	if v.Op == flow.Field && v.Args[0].Op == flow.Select {
		return false // normalised if need be
	}
	if v.Decl != nil && v.Decl.Layout != "" {
		return true
	}
	if words.Any(v, matrixEntry.MatchString) || v.Op == flow.Field && v.Name < "A" && query.Reaches(v.Args[0], words.Matrix.Names) {
		return true
	}
	return v.IsNamed() && (v.Name == "w" || v.Name == "W" || v.Name == "qw") || words.Ratio.Names(v)
}
