package lua

import (
	"math"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// This file holds the two types that only Luau has.

// A Vector is the three components of a Luau vector.
type Vector [3]float32

// Value boxes c. Vectors are equal if their components are, so the box holds a hash of those, as a string's holds its length.
func (c Vector) Value() Value {
	var hash uint32
	for _, x := range c {
		hash = hashing.Word(uint64(hash)<<32 | uint64(math.Float32bits(x+0))) // -0 equals 0
	}
	return Value{p: unsafe.Pointer(new(c)), n: math.Float64frombits(vectorBits | uint64(hash))}
}

// Vector returns v, if it is a Luau vector.
func (v Value) Vector() (c Vector, ok bool) {
	if v.isVector() {
		return *(*Vector)(v.p), true
	}
	return c, false
}

func (v Value) isVector() bool { return v.bits()>>56 == vectorBits>>56 && !v.IsNumber() }

func equalVectors(a, b Value) bool {
	return a.isVector() && b.isVector() && *(*Vector)(a.p) == *(*Vector)(b.p)
}

func (c Vector) String() string {
	var text []byte
	for i, x := range c {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = core.Luau.AppendFloat(text, float64(x))
	}
	return string(text)
}

// Map applies f to each component of c and the same of d.
func (c Vector) Map(d Vector, f func(x, y float32) float32) Vector {
	return Vector{f(c[0], d[0]), f(c[1], d[1]), f(c[2], d[2])}
}

var vectorOperators = map[Event]func(x, y float32) float32{
	EventAdd:      func(x, y float32) float32 { return x + y },
	EventSub:      func(x, y float32) float32 { return x - y },
	EventMul:      func(x, y float32) float32 { return x * y },
	EventDiv:      func(x, y float32) float32 { return x / y },
	EventNeg:      func(x, _ float32) float32 { return -x },
	EventFloorDiv: func(x, y float32) float32 { return float32(maths.FloorDivFloat(float64(x), float64(y))) },
}

// vectorArith does arithmetic on two vectors, or scales one. It reports false if Luau has no such operation.
func (l *State) vectorArith(e Event, a, b Value) (Value, bool) {
	operand := func(v Value) (Vector, bool) {
		if number, ok := l.ToNumber(v); ok && e != EventAdd && e != EventSub {
			x := float32(number.F)
			return Vector{x, x, x}, true
		}
		return v.Vector()
	}
	x, isLeft := operand(a)
	y, isRight := operand(b)
	if operator := vectorOperators[e]; operator != nil && isLeft && isRight {
		return l.Weigh(x.Map(y, operator).Value()), true
	}
	return Value{}, false
}

// component is v[key] for a vector.
func (l *State) component(v, key Value, at core.Site) Value {
	name, _ := l.ToText(key)
	const lowerCase = 'a' - 'A'
	if len(name) != 1 || name[0]|lowerCase-'x' > 2 {
		core.Raise(at, "attempt to index vector with '"+name+"'")
	}
	return Float(float64((*Vector)(v.p)[name[0]|lowerCase-'x']))
}

// NewBuffer returns a Luau buffer of the bytes, which it keeps.
func (l *State) NewBuffer(bytes []byte) Value {
	if l.meter != nil {
		l.weigh(unsafe.Pointer(unsafe.SliceData(bytes)), len(bytes))
	}
	return l.Weigh(Value{p: unsafe.Pointer(&bytes), n: bufferMark})
}

// Buffer returns the bytes of v, if it is a Luau buffer. They are not a copy.
func (v Value) Buffer() ([]byte, bool) {
	if v.Kind() == KindBuffer {
		return *(*[]byte)(v.p), true
	}
	return nil, false
}
