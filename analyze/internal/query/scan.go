package query

import (
	"iter"
	"math"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
)

// opList holds the Op of each value of a graph. Searching it is many times quicker than visiting the values.
type opList []flow.Op

// Values yields the program's values that have one of the ops, in order.
func Values(program *analyze.Program, ops ...flow.Op) iter.Seq[*flow.Value] {
	var isWanted [math.MaxUint8 + 1]bool
	for _, op := range ops {
		isWanted[op] = true
	}
	return func(yield func(*flow.Value) bool) {
		values := flow.Of(program).Values
		for i, op := range analyze.Memo(program, listOps) {
			if isWanted[op] && !yield(values[i]) {
				return
			}
		}
	}
}

func listOps(program *analyze.Program) opList {
	values := flow.Of(program).Values
	ops := make(opList, len(values))
	for i, v := range values {
		ops[i] = v.Op
	}
	return ops
}
