package timing

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
)

// This file reads from a name how often its quantity has been divided by time, which is its order.

// The meanings of a position, of its rate of change, and of that rate's own.
var rateWords = [...]words.Meaning{words.Level | words.Angle, words.Speed, words.Acceleration}

// orderOfName returns 1 for a speed and 2 for an acceleration, 0 for a position, and -1 for any other name.
func orderOfName(name string) int {
	order := len(rateWords) - 1
	for order >= 0 && !rateWords[order].In(name) {
		order--
	}
	return order
}

// order returns the highest order in the names of a variable or a field and what holds it, as in body.velocity.x.
func (q quantity) order() int { return orderOfName(q.name) }

// rateOrder returns the highest order that the names of a value or of its factors give, and 0 if they give none.
func rateOrder(v *flow.Value) (order int) {
	for _, name := range v.Names() {
		order = max(order, orderOfName(name))
	}
	if v.Op == flow.Mul || v.Op == flow.Neg || v.Op == flow.Field && len(v.Name) == 1 {
		for _, factor := range v.Args {
			order = max(order, rateOrder(factor))
		}
	}
	return order
}

// order is that of the state.
func (u update) order() int { return max(u.quantity().order(), orderOfName(u.name)) }

// addsRate reports whether the names say that a speed is added to a position, or an acceleration to a speed.
func (u update) addsRate() bool {
	amount := u.amount()
	return amount != nil && rateOrder(amount) == max(u.order(), 0)+1
}
