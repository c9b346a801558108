package typed

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// New returns a pointer to a copy of v.
func New[T any](v T) *T { return &v }

// PointerOpt returns p as an Opt.
func PointerOpt[T any](p *T) core.Opt[*T] { return core.Opt[*T]{V: p, OK: p != nil} }

// NotZero returns a divisor or a step, or raises f if it is 0.
func NotZero(n int64, f core.Fault) int64 {
	if n == 0 {
		panic(f)
	}
	return n
}

// Limit converts the limit of a loop over integers, and reports false if the
// loop cannot run.
func Limit(stop core.Num, step int64) (limit int64, runs bool) {
	switch {
	case stop.IsInt():
	case step < 0:
		stop = core.CeilNum(stop.F)
	default:
		stop = core.FloorNum(stop.F)
	}
	switch {
	case stop.IsInt():
		return stop.Int(), true
	case stop.F > 0:
		return math.MaxInt64, step > 0
	}
	return math.MinInt64, step < 0
}

// Position converts a number that must be whole, such as a position in a list. A
// fraction raises f or, if that is empty, is cut off.
func Position(n core.Num, f core.Fault) int64 { return guardPosition(n, f, anyPosition) }

func guardPosition(n core.Num, f core.Fault, slow func(core.Num, core.Fault) int64) int64 {
	if i := int64(n.F); float64(i) == n.F && n.F*n.F < 0x1p106 {
		return i
	}
	return slow(n, f)
}

func anyPosition(n core.Num, f core.Fault) int64 {
	i, ok := n.ToInt()
	switch {
	case ok:
		return i
	case f != "":
		core.Fail(f)
	}
	return core.Truncate(n.F)
}

// Within reports whether a loop over floats has yet to pass its limit.
func Within(counter, limit, step float64) bool {
	if step > 0 {
		return counter <= limit
	}
	return limit <= counter
}

// ModAny is maths.ModInt for a divisor that is not a constant. Processors divide 32 bits much sooner than 64.
func ModAny(a, b int64) int64 {
	if uint64(a|b) <= math.MaxUint32 {
		return int64(uint32(a) % uint32(b))
	}
	return maths.ModInt(a, b)
}

// FloorDivAny is maths.FloorDivInt likewise.
func FloorDivAny(a, b int64) int64 {
	if uint64(a|b) <= math.MaxUint32 {
		return int64(uint32(a) / uint32(b))
	}
	return maths.FloorDivInt(a, b)
}

// FloorQuotient is math.floor(a / b) for a b above 1.
func FloorQuotient(a, b int64) int64 {
	if uint64(a) < 1<<52 { // the float quotient cannot round up to an integer
		return int64(uint64(a) / uint64(b))
	}
	return int64(math.Floor(float64(a) / float64(b)))
}

// JoinWith is [Join] for items that are not strings.
func JoinWith[T any](at core.Site, a *Array[T], separator string, spell func(T) string) string {
	var spelled Array[string]
	for i := range a.Len() {
		item := a.Get(i + 1)
		if !item.OK {
			core.Raise(at, "invalid value (nil) at index "+core.FormatInt(i+1)+" in table for 'concat'")
		}
		spelled.Append(spell(item.V))
	}
	return Join(at, &spelled, separator)
}

// When returns v if ok is set, and else nil.
func When[T any](ok bool, v T) (o core.Opt[T]) {
	if ok {
		return core.Opt[T]{V: v, OK: true}
	}
	return o
}
