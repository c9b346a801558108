package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A pace says whether the guards of an update can hold frame after frame.
type pace uint8

const (
	once      pace = iota // under a timer, an event, or a test that the update itself puts an end to
	doubtful              // under a test that may be any of those
	likely                // in some mode, or while a flag is set
	sustained             // always, while a key is held, or whenever a scaled update runs
)

// paceOf is that of the most fleeting guard.
func (h *habits) paceOf(s suspect) pace {
	least := sustained
	for _, c := range query.Conditions(s.value.Guard) {
		if least = min(least, h.paceUnder(c, s)); least == once {
			break
		}
	}
	return least
}

func (h *habits) paceUnder(c query.Condition, s suspect) pace {
	cond := c.Cond
	switch {
	case s.previous.Op == flow.Carried && !s.loop.isWaiting() && isLoopTest(cond, s.previous):
		return once // it is repeated within the frame until the test fails
	case query.EngineOp(cond) == "wait" || h.lasting[c]:
		return sustained
	case isEdge(c):
		return once
	case isHeldKey(cond):
		return sustained
	case isUndone(c, s.previous) || cond.Op == flow.Field && isSetUnder(cond, s.value.Guard) || isPeriodic(cond):
		return once
	case isFreshFlag(cond):
		return doubtful
	case cond.Op.IsOrdering() && query.Carries(cond, s.isSame):
		return paceOfLimit(cond, s)
	case !c.Holds && cond.Op.IsOrdering() && query.Carries(cond, isDt):
		return doubtful // an early return while a timer runs may be what makes a fixed step
	case !c.Holds && cond.Op.IsOrdering():
		return likely
	case !c.Holds && cond.Op != flow.NotEqual:
		return sustained // what is left after an early return
	case query.Carries(cond, isEvent), cond.Op.IsOrdering() && isContact(cond, s):
		return once
	case cond.Op == flow.Result && cond.Call.Signature != nil && len(cond.Args) <= 1:
		return sustained // such as IsValid
	case !cond.Op.IsOrdering() && !query.Carries(cond, isCall):
		return likely
	}
	return doubtful
}

// isEdge reports whether a condition says that a reading differs from that of the frame before.
func isEdge(c query.Condition) bool {
	differs := c.Cond.Op == flow.NotEqual && c.Holds || c.Cond.Op == flow.Equal && !c.Holds
	isReading := func(v *flow.Value) bool { return v.Op == flow.Result && v.Frame.Root == c.Cond.Frame.Root }
	return differs && slices.ContainsFunc(c.Cond.Args, isReading) && slices.ContainsFunc(c.Cond.Args, func(last *flow.Value) bool { return remembers(last, c.Cond) })
}

// isFreshFlag reports whether a condition is a flag that a branch has set within this frame. It may note an event.
func isFreshFlag(cond *flow.Value) bool {
	if cond.Op == flow.Equal && cond.Args[1].Op == flow.Bool {
		cond = cond.Args[0]
	}
	if cond.Op == flow.Looped {
		cond = cond.Args[0].Held[1]
	}
	return cond.Op == flow.Select && cond.Args[0] != cond.Args[1] && query.Carries(cond, func(arm *flow.Value) bool { return arm.Op == flow.Bool })
}

func isCall(v *flow.Value) bool { return v.Op == flow.Result }

func (u update) isSame(v *flow.Value) bool { return flow.Same(v, u.previous) }

// isUndone reports whether the code under a condition resets what it tests, as for a flag or a timer, other than the state itself.
func isUndone(c query.Condition, state *flow.Value) bool {
	arm := 2
	if c.Holds {
		arm = 1
	}
	resets := func(choice *flow.Value) bool {
		if choice.Op == flow.Select && choice.Args[0].Op == flow.Not && choice.Args[0].Args[0] == c.Cond && choice.Args[2] == c.Cond {
			return !c.Holds && choice.Args[1].Op == flow.Bool // "if not done then done = true"
		}
		return choice.Op == flow.Select && choice.Args[arm].Op != flow.Select && query.Carries(choice.Args[0], func(v *flow.Value) bool { return v == c.Cond }) &&
			(choice.Args[arm].Bindings == nil || choice.Args[arm].Guard != choice.Guard) && !choice.Args[arm].IsNamed()
	}
	isReset := func(v *flow.Value) bool {
		return v.Op == flow.Carried && c.Cond.Op.IsOrdering() && v.Held[1].Op == flow.Sub ||
			slices.ContainsFunc(v.Held, func(held *flow.Value) bool { return query.Carries(held, resets) })
	}
	operands := []*flow.Value{c.Cond}
	for i := 0; i < len(operands) && i < mostOperands; i++ {
		if v := operands[i]; flow.Same(v, state) {
			continue
		} else if isReset(v) {
			return true
		} else if v.Op == flow.Select {
			operands = append(operands, v.Args[1:]...)
		} else if v.Op.IsComputed() {
			operands = append(operands, v.Args...)
		}
	}
	return false
}

// mostOperands bounds the search of a condition for its timer, which is never far.
const mostOperands = 10

// isPeriodic reports whether a condition holds now and then: by chance, every so many frames, or when a timer object says so.
func isPeriodic(cond *flow.Value) bool {
	isClock := func(v *flow.Value) bool { return isDt(v) || v.Decl != nil && v.Decl.Time == profile.Clock }
	return cond.Op == flow.Equal && cond.Args[0].Op == flow.Mod || cond.Op == flow.Result && slices.ContainsFunc(cond.Args, isClock) ||
		query.Carries(cond, func(v *flow.Value) bool { return v.Op == flow.Random })
}

func nameOf(v *flow.Value) string {
	if v.Op == flow.Result {
		return v.Call.Name
	} else if v.ResultOf != nil {
		return v.ResultOf.Name
	} else if v.IsNamed() {
		return v.Name
	}
	return ""
}

func isHeldKey(cond *flow.Value) bool {
	isHeld := func(v *flow.Value) bool { return words.Held.In(nameOf(v)) }
	return !cond.Op.IsOrdering() && query.Reaches(cond, isHeld) && !query.Reaches(cond, isEvent)
}

// isEvent tells IsControlJustPressed from IsControlPressed.
func isEvent(v *flow.Value) bool {
	name := nameOf(v)
	return words.Event.In(name) && (!words.Held.In(name) || words.Contains(name, "just"))
}

// isContact reports whether a comparison detects an overlap, which the update then undoes or bounces from.
func isContact(cond *flow.Value, s suspect) bool {
	return s.isBounce() || query.Carries(s.value, func(v *flow.Value) bool {
		return v.Op == flow.Sub && query.Among(v.Args[0], cond.Args) && query.Among(v.Args[1], cond.Args)
	})
}

// paceOfLimit tells "if speed < top then speed = speed + 0.1" from "if x > width then x = x - width".
func paceOfLimit(cond *flow.Value, s suspect) pace {
	const fewestSteps = 4 // that it takes to reach a bound, or else it may be a jump
	added := s.added()
	isBound := func(side *flow.Value) bool { return !query.Carries(side, s.isSame) && query.DependsOn(added, side) }
	_, bound, isBounded := query.Split(cond)
	switch size, bound := s.amount.size, math.Abs(bound); {
	case s.isBounce() || added == nil && !s.Smooths:
		return once
	case added != nil && (isContact(cond, s) || !s.addsRate() && slices.ContainsFunc(cond.Args, isBound)):
		return once
	case s.Smooths || s.addsRate():
		return sustained
	case added.IsConst() && (size < 1 || isBounded && size*fewestSteps < bound):
		return sustained
	case added.IsConst() && isBounded && (size == bound || size == 2*bound || bound == 0 && s.order() < 1):
		return once
	}
	return doubtful
}

// isLoopTest reports whether cond is the condition of the while loop that carries a value.
func isLoopTest(cond, carried *flow.Value) bool {
	return slices.ContainsFunc(carried.Uses, func(after *flow.Value) bool { return after.Op == flow.Looped && after.Args[len(after.Args)-1] == cond })
}

// isBounce reports whether a factor is too strong to be meant for every frame: it would leave under 1% in half a second.
func (s suspect) isBounce() bool {
	_, factor, ok := query.Split(s.value)
	return s.value.Op == flow.Mul && (!ok || math.Pow(factor, usualRate/2) < 0.01)
}

// isSetUnder reports whether a flag is assigned under a guard, which then holds for one frame.
func isSetUnder(flag *flow.Value, guard *flow.Guard) bool {
	return hasStore(flag.Args[0], flag.Name, func(store *flow.Value) bool { return store.Guard == guard })
}

// hasStore reports whether one of the first assignments to a field of a table is wanted.
func hasStore(table *flow.Value, name string, wanted func(*flow.Value) bool) bool {
	return slices.ContainsFunc(table.Uses[:min(len(table.Uses), mostUpdates)], func(use *flow.Value) bool {
		return use.Op == flow.Store && use.Args[0] == table && use.Name == name && wanted(use)
	})
}
