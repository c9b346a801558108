package rt

import "math"

// New returns a pointer to a copy of v. It is for generated code only.
func New[T any](v T) *T { return &v }

// PointerOpt returns p as an Opt. It is for generated code only.
func PointerOpt[T any](p *T) Opt[*T] { return Opt[*T]{p, p != nil} }

// NotZero returns a divisor or a step, or raises f if it is 0. It is for generated code only.
func NotZero(n int64, f Fault) int64 {
	if n == 0 {
		panic(f)
	}
	return n
}

// Limit converts the limit of a loop over integers, and reports false if the
// loop cannot run. It is for generated code only.
func Limit(stop Num, step int64) (limit int64, runs bool) {
	switch {
	case stop.IsInt():
	case step < 0:
		stop = CeilNum(stop.f)
	default:
		stop = FloorNum(stop.f)
	}
	switch {
	case stop.IsInt():
		return stop.Int(), true
	case stop.f > 0:
		return math.MaxInt64, step > 0
	}
	return math.MinInt64, step < 0
}

// Position converts the position given to table.insert or table.remove. A
// fraction raises f or, if that is empty, is cut off. It is for generated code only.
func Position(n Num, f Fault) int64 {
	i, ok := n.ToInt()
	switch {
	case ok:
		return i
	case f != "":
		Fail(f)
	}
	return int64(n.f)
}

// JoinWith is [Join] for items that are not strings. It is for generated code only.
func JoinWith[T any](at Site, a *Array[T], separator string, spell func(T) string) string {
	var spelled Array[string]
	for i := range a.Len() {
		item := a.Get(i + 1)
		if !item.OK {
			Raise(at, "invalid value (nil) at index "+FormatInt(i+1)+" in table for 'concat'")
		}
		spelled.Append(spell(item.V))
	}
	return Join(at, &spelled, separator)
}

// When returns v if ok is set, and else nil. It is for generated code only.
func When[T any](ok bool, v T) (o Opt[T]) {
	if ok {
		return Opt[T]{v, true}
	}
	return o
}

// Floor is math.floor.
func (n Num) Floor() Num {
	if n.IsInt() {
		return n
	}
	return FloorNum(n.f)
}

// Ceil is math.ceil.
func (n Num) Ceil() Num {
	if n.IsInt() {
		return n
	}
	return CeilNum(n.f)
}
