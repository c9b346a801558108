// Package twin finds the function of the runtime that gives the same bits as a Lua
// function on every input, NaN and -0 included.
//
// Samples cannot show that, so it compares formulas. A function is reduced to one
// term over its parameters, with only such rewriting as cannot change a result:
// locals and constants are inlined, x^2 is x*x, and the operands of + and * are
// sorted. The formulas in table.go are reduced in the same way.
package twin

import (
	"sync"

	"github.com/gimbal-lua/gimbal/parse"
)

// Known is what the caller has proved about a name or a field that the function
// does not declare. The zero value means nothing is known.
type Known struct {
	IsNumber bool
	Number   float64
	Builtin  string // a function of the standard library, like "math.sqrt"
}

// A Kind is the Go type of a parameter or a result.
type Kind uint8

// The kinds. Vec2, Vec3 and Quat are tables of floats with the keys x, y, z and w,
// and as results they have no metatable.
const (
	Float Kind = iota
	Int
	Vec2
	Vec3
	Quat
)

// A Twin is a function of the runtime, or a method of its first argument.
type Twin struct {
	Name    string
	Method  bool
	Params  []Kind // in the Lua function's order
	Results []Kind
	Order   []int // Go's argument i is Lua's parameter Order[i]; nil if they agree
}

// Match returns the twin of fn. It holds only for arguments of exactly the twin's kinds.
func Match(fn *parse.Function, dialect parse.Dialect, known func(parse.Expr) Known) (Twin, bool) {
	formula, ok := reduce(fn, arithmeticOf(dialect), known)
	if !ok {
		return Twin{}, false
	}
	twin, ok := catalogue()[formula]
	return twin, ok
}

// An arithmetic is what sets the dialects' numbers apart.
type arithmetic struct {
	integers bool // and with them, an exact %
	swapped  bool // LuaJIT's min and max prefer their second argument
}

func arithmeticOf(dialect parse.Dialect) arithmetic {
	return arithmetic{integers: dialect.HasIntegers(), swapped: dialect == parse.LuaJIT || dialect == parse.GLua}
}

// catalogue maps each reduced formula to its twin. Terms spell out what differs
// by dialect, so one map serves all of them.
var catalogue = sync.OnceValue(func() map[string]Twin {
	twins := map[string]Twin{}
	for _, entry := range table {
		for _, dialect := range entry.dialects() {
			if formula, ok := reduce(entry.parse(), arithmeticOf(dialect), library); ok {
				twins[formula] = entry.twin()
			}
		}
	}
	return twins
})
