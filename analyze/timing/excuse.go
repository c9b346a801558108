package timing

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

var (
	counterWords = query.NewVocabulary(`count counter counts frame frames tick ticks index idx num total sum score id
		hp health damage xp address samples fps calls steps cursor slot line row column size len length`)
	motionWords = query.NewVocabulary(`x y z pos position angle rot rotation yaw pitch roll heading speed velocity vel v vx vy vz
		alpha zoom radius distance height scroll`)
	deltaWords = query.NewVocabulary("mouse cursor delta scroll wheel drag rel relative change diff moved overlap penetration")
	eventWords = query.NewVocabulary(`just punched pressed released clicked click hit hits collide collides collided collision
		collisions touching overlaps intersects once jump jumped fired dirty pending first changed`)
	contactWords = query.NewVocabulary("ground grounded floor can")
	heldWords    = query.NewVocabulary("down held control")
)

// isCounter reports whether the state counts frames or sums data, which is right without dt.
func isCounter(s state, update, previous *flow.Value) bool {
	if counterWords.In(s.name) && !motionWords.In(s.name) || query.Carries(previous, countsTime) && !query.Reaches(update.Args[len(update.Args)-1], isDt) {
		return true
	}
	if update.Op != flow.Add && update.Op != flow.Sub || s.setter != nil || motionWords.In(s.name) {
		return false
	}
	operand, amount, ok := query.Split(update)
	return ok && amount == math.Trunc(amount) && (math.Abs(amount) == 1 || operand != previous)
}

// countsTime reports whether v adds dt to something, or is the state of a loop that starts from such a sum.
func countsTime(v *flow.Value) bool {
	isSum := func(v *flow.Value) bool {
		return (v.Op == flow.Add || v.Op == flow.Sub) && slices.ContainsFunc(v.Args, isDt)
	}
	return isSum(v) || v.Op == flow.Carried && query.Carries(v.Held[0], isSum)
}

// isPerFrameAmount reports whether what an update adds is itself a change since the last frame.
func isPerFrameAmount(update, previous *flow.Value) bool {
	return slices.ContainsFunc(update.Args, func(arg *flow.Value) bool {
		return arg != previous && query.Reaches(arg, func(v *flow.Value) bool { return isDelta(v, 2) })
	})
}

func isDelta(v *flow.Value, depth int) bool {
	switch {
	case v.Decl != nil && v.Decl.Time == profile.Delta || v.Op == flow.Random:
		return true
	case v.Op == flow.Sub:
		return slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return remembers(arg, v) })
	case v.Op.IsComputed():
		return false
	case v.Op == flow.Param && (v.Name == "dx" || v.Name == "dy") || deltaWords.Names(v) || isLookControl(v):
		return true
	}
	return depth > 0 && slices.ContainsFunc(v.Held, func(held *flow.Value) bool {
		return query.Reaches(held, func(part *flow.Value) bool { return part != v && isDelta(part, depth-1) })
	})
}

// remembers reports whether one operand of a difference holds the other from the frame before.
func remembers(operand, difference *flow.Value) bool {
	if operand.Op == flow.Select {
		operand = operand.Args[1] // "last or now"
	}
	isNow := func(v *flow.Value) bool { return v != operand && query.Among(v, difference.Args) }
	return slices.ContainsFunc(operand.Held, func(held *flow.Value) bool {
		return isNow(held) || held.Op == flow.Select && slices.ContainsFunc(held.Args[1:], isNow)
	})
}

// isLookControl reports whether v is one of FiveM's control values that follow the mouse.
func isLookControl(v *flow.Value) bool {
	if v.Op != flow.Result || v.Call.Signature.Param(1) == nil || v.Call.Signature.Param(1).Name != "control" || len(v.Args) < 2 {
		return false
	}
	control, known := v.Args[1].Const()
	return !known || slices.Contains([]float64{1, 2, 220, 221}, control)
}

// isSustained reports whether the conditions on an update can hold frame after frame, as a held key does.
// Under a timer it runs at a fixed rate, and under an event it runs once.
func isSustained(step Step) bool {
	return !slices.ContainsFunc(query.Conditions(step.update.Guard), func(c query.Condition) bool {
		switch {
		case query.EngineOp(c.Cond) == "wait":
			return false
		case c.Cond.Op.IsOrdering() && query.DependsOn(c.Cond, step.previous):
			return !isLimit(c.Cond, step)
		case isTimer(c.Cond) || query.Reaches(c.Cond, func(v *flow.Value) bool { return v.Op == flow.Random }):
			return true
		case c.Cond.Op.IsOrdering():
			return c.Holds && isCollision(c.Cond, step)
		case c.Cond.Op == flow.Equal && c.Cond.Args[0].Op == flow.Mod:
			return true // every so many frames
		}
		return c.Holds && isEvent(c.Cond)
	})
}

// isTimer reports whether cond asks about time, and its outcome winds the timer back or on.
func isTimer(cond *flow.Value) bool {
	isRewound := func(v *flow.Value) bool {
		return v.Op == flow.Carried && isTime(v) || !motionWords.Names(v) && slices.ContainsFunc(v.Held, func(held *flow.Value) bool {
			return query.Reaches(held, func(choice *flow.Value) bool {
				return choice.Op == flow.Select && query.DependsOn(choice.Args[0], cond)
			})
		})
	}
	return query.Reaches(cond, isTime) && (cond.Op == flow.Result || query.Reaches(cond, isRewound))
}

// isCollision reports whether a comparison detects a contact, which the update then undoes or scores.
func isCollision(cond *flow.Value, step Step) bool {
	if step.Smooths {
		return isBounce(step)
	}
	if _, amount, ok := query.Split(step.update); ok {
		return math.Abs(amount) >= 10
	}
	return query.Reaches(step.update, func(v *flow.Value) bool {
		return v.Op == flow.Sub && query.Among(v.Args[0], cond.Args) && query.Among(v.Args[1], cond.Args)
	})
}

// hasThreshold reports whether a guard compares numbers or asks for contact, as those on a jump or a bounce do.
func hasThreshold(guard *flow.Guard) bool {
	return slices.ContainsFunc(query.Conditions(guard), func(c query.Condition) bool {
		return c.Cond.Op.IsOrdering() || query.Reaches(c.Cond, contactWords.Names)
	})
}

// isLimit tells "if speed < top then speed = speed + 0.1" from "if x > width then x = x - width".
func isLimit(cond *flow.Value, step Step) bool {
	if step.Smooths {
		return !isBounce(step)
	}
	_, amount, isConstant := query.Split(step.update)
	_, bound, isBounded := query.Split(cond)
	if !isConstant {
		return !slices.ContainsFunc(cond.Args, func(side *flow.Value) bool {
			return !query.DependsOn(side, step.previous) && query.DependsOn(step.update, side)
		})
	}
	return math.Abs(amount) < 1 || !isBounded && math.Abs(amount) < 6 || math.Abs(amount) < math.Abs(bound)/4
}

// isBounce reports whether a factor is too strong to be meant for every frame.
func isBounce(step Step) bool {
	_, factor, ok := query.Split(step.update)
	return step.update.Op == flow.Mul && (!ok || factor < 0.85)
}

func isEvent(cond *flow.Value) bool {
	isNamedSo := func(v *flow.Value) bool {
		name := v.Name
		if v.Op == flow.Result {
			name = v.Call.Name
		}
		return v.Op != flow.String && eventWords.In(name) && (!heldWords.In(name) || slices.Contains(query.Words(name), "just"))
	}
	// A flag that the same callback clears is set by an event.
	isCleared := func(held *flow.Value) bool {
		return held.Op == flow.Select && flow.Same(held.Args[0], cond) && (held.Args[1].Op == flow.Bool || held.Args[1].Op == flow.Nil)
	}
	return query.Reaches(cond, isNamedSo) || slices.ContainsFunc(cond.Held, isCleared)
}
