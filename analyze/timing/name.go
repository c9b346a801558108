package timing

import (
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
)

// This file reads from a name how often its quantity has been divided by time, which is its order.

// The words for a position, for its rate of change, and for that rate's own.
var rateWords = [...]query.Vocabulary{
	query.NewVocabulary("x y z pos position angle rot rotation yaw pitch roll heading alpha opacity zoom radius distance height scroll fov scale offset"),
	query.NewVocabulary("speed velocity vel v vx vy vz speedx speedy rate"),
	query.NewVocabulary("acceleration accel acc gravity"),
}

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
