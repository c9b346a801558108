package lua

import (
	"hash/fnv"
	"math"
	"strconv"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// A Value is any Lua value. The zero Value is nil. Making one from a number,
// a boolean or a string allocates nothing. Compare two with [RawEqual].
type Value struct {
	_ [0]func() // forbids ==, which would be wrong for strings and numbers

	// For a number, p is floatTag or intTag and n holds its bits. For anything
	// else, p points to the object, or to a string's bytes; the top byte of n
	// gives the Kind and the rest is a string's length.
	p unsafe.Pointer
	n float64
}

// A Kind is the type of a Value.
type Kind uint8

// The kinds of Value. Only Lua 5.3 and later make KindInt.
const (
	KindNil Kind = iota
	KindBool
	KindString
	KindTable
	KindFunction
	KindUserdata
	KindThread
	KindInt
	KindFloat
	KindVector // only in Luau
	KindBuffer
)

// String returns the name that Lua's type function gives the kind.
func (k Kind) String() string { return kindNames[k] }

var kindNames = [...]string{"nil", "boolean", "string", "table", "function", "userdata", "thread", "number", "number", "vector", "buffer"}

// Value.n of each kind of object: the float whose top byte is kindBase+kind.
const (
	kindBase     = 0x40
	boolMark     = float64(2 << (16 * KindBool))
	tableMark    = float64(2 << (16 * KindTable))
	functionMark = float64(2 << (16 * KindFunction))
	userdataMark = float64(2 << (16 * KindUserdata))
	threadMark   = float64(2 << (16 * KindThread))
	bufferMark   = float64(2 << (16 * KindBuffer))
	vectorBits   = (kindBase + uint64(KindVector)) << 56
	stringBits   = (kindBase + uint64(KindString)) << 56
)

// The tags of numbers are tables with no items, a shape that no cache holds, and a hash part.
// So a fast path may take any value whose n is tableMark for a table: the one
// integer and the one float with those bits fail its next test.
var (
	floatTag = Table{shape: new(shape), hash: &noEntries}
	intTag   = Table{shape: new(shape), hash: &noEntries}

	falseTag, trueTag, emptyStringTag byte
)

// Lua's three constants.
var (
	Nil   Value
	True  = Value{p: unsafe.Pointer(&trueTag), n: boolMark}
	False = Value{p: unsafe.Pointer(&falseTag), n: boolMark}
)

// Bool returns b as a Value.
func Bool(b bool) Value {
	if b {
		return Value{p: unsafe.Pointer(&trueTag), n: boolMark}
	}
	return Value{p: unsafe.Pointer(&falseTag), n: boolMark}
}

// Int returns the integer i. For a dialect without integers, use [Float].
func Int(i int64) Value {
	return Value{p: unsafe.Pointer(&intTag), n: math.Float64frombits(uint64(i))}
}

// Float returns the float f.
func Float(f float64) Value { return Value{p: unsafe.Pointer(&floatTag), n: f} }

// String returns s as a Value.
func String(s string) Value {
	p := unsafe.StringData(s)
	if len(s) == 0 {
		p = &emptyStringTag
	}
	return Value{p: unsafe.Pointer(p), n: math.Float64frombits(stringBits | uint64(len(s)))}
}

type userdata struct {
	value any
	meta  *Table
}

// Userdata wraps a Go value, which a script can store and pass on, and use only
// through meta, which may be nil.
func Userdata(value any, meta *Table) Value { return (&userdata{value, meta}).box() }

func (u *userdata) box() Value { return Value{p: unsafe.Pointer(u), n: userdataMark} }

func (v Value) bits() uint64 { return math.Float64bits(v.n) }

// Kind returns the type of v.
func (v Value) Kind() Kind {
	switch v.p {
	case unsafe.Pointer(&floatTag):
		return KindFloat
	case unsafe.Pointer(&intTag):
		return KindInt
	}
	return Kind(v.bits()>>56) &^ kindBase
}

// TypeName returns what Lua's type function does.
func (v Value) TypeName() string { return kindNames[v.Kind()] }

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.p == nil }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool { return v.p != nil && v.p != unsafe.Pointer(&falseTag) }

// IsFloat reports whether v is a float.
func (v Value) IsFloat() bool { return v.p == unsafe.Pointer(&floatTag) }

// IsInt reports whether v is an integer. A float with a whole value is not.
func (v Value) IsInt() bool { return v.p == unsafe.Pointer(&intTag) }

// IsNumber reports whether v is an integer or a float.
func (v Value) IsNumber() bool {
	return v.p == unsafe.Pointer(&floatTag) || v.p == unsafe.Pointer(&intTag)
}

// IsString reports whether v is a string.
func (v Value) IsString() bool { return v.bits()>>56 == stringBits>>56 && !v.IsNumber() }

// IsText reports whether v is the string s.
func (v Value) IsText(s string) bool {
	return v.bits() == stringBits|uint64(len(s)) && !v.IsNumber() && unsafe.String((*byte)(v.p), len(s)) == s
}

// IsTable reports whether v is a table.
func (v Value) IsTable() bool { return v.n == tableMark && !v.IsNumber() }

// IsFunction reports whether v is a function.
func (v Value) IsFunction() bool { return v.n == functionMark && !v.IsNumber() }

// AsFloat returns v, which must be a float.
func (v Value) AsFloat() float64 { return v.n }

// AsInt returns v, which must be an integer.
func (v Value) AsInt() int64 { return int64(math.Float64bits(v.n)) }

// AsNum returns v, which must be a number.
func (v Value) AsNum() core.Num {
	if v.p == unsafe.Pointer(&intTag) {
		return core.IntNum(int64(math.Float64bits(v.n)))
	}
	return core.Num{F: v.n}
}

// AsString returns v, which must be a string.
func (v Value) AsString() string { return unsafe.String((*byte)(v.p), v.bits()&(1<<56-1)) }

// AsTable returns v, which must be a table.
func (v Value) AsTable() *Table { return (*Table)(v.p) }

// Float returns v as a float64, if it is a number.
func (v Value) Float() (float64, bool) {
	switch v.p {
	case unsafe.Pointer(&floatTag):
		return v.n, true
	case unsafe.Pointer(&intTag):
		return float64(v.AsInt()), true
	}
	return 0, false
}

// Int returns v as an int64, if it is a number with exactly such a value.
func (v Value) Int() (int64, bool) {
	switch v.p {
	case unsafe.Pointer(&intTag):
		return v.AsInt(), true
	case unsafe.Pointer(&floatTag):
		return maths.FloatToInt(v.n)
	}
	return 0, false
}

// Text returns v, if it is a string.
func (v Value) Text() (string, bool) {
	if v.IsString() {
		return v.AsString(), true
	}
	return "", false
}

// Table returns v if it is a table, or else nil.
func (v Value) Table() *Table {
	if v.IsTable() {
		return (*Table)(v.p)
	}
	return nil
}

// Userdata returns the Go value that [Userdata] wrapped, or nil.
func (v Value) Userdata() any {
	if v.Kind() == KindUserdata {
		return (*userdata)(v.p).value
	}
	return nil
}

// String returns v as Lua 5.4 prints it, ignoring metamethods.
func (v Value) String() string {
	switch v.Kind() {
	case KindNil:
		return "nil"
	case KindBool:
		return strconv.FormatBool(v.Truthy())
	case KindString:
		return v.AsString()
	case KindInt, KindFloat:
		return core.Lua54.FormatNum(v.AsNum())
	case KindVector:
		return (*Vector)(v.p).String()
	}
	return v.TypeName() + ": " + v.Address()
}

// Address is what "%p" prints. Lua keeps one copy of each short string, so equal ones have the same.
func (v Value) Address() string {
	const longestShared = 40
	place := uint64(v.Place())
	if v.IsString() && len(v.AsString()) <= longestShared {
		hash := fnv.New64a()
		hash.Write([]byte(v.AsString()))
		place = hash.Sum64() >> 16
	}
	return "0x" + strconv.FormatUint(place, 16)
}

// OptValue boxes o.
func OptValue[T any](o core.Opt[T], box func(T) Value) Value {
	if o.OK {
		return box(o.V)
	}
	return Value{}
}

// ValueOpt unboxes v, which may be nil.
func ValueOpt[T any](v Value, unbox func(Value) T) (o core.Opt[T]) {
	if v.p != nil {
		return core.Opt[T]{V: unbox(v), OK: true}
	}
	return o
}

// RawEqual is Lua's rawequal: == without metamethods.
func RawEqual(a, b Value) bool {
	switch {
	case a.p == b.p && a.IsFloat():
		return a.n == b.n
	case a.isVector():
		return equalVectors(a, b)
	case a.p == b.p:
		return a.bits() == b.bits()
	case a.IsNumber():
		return b.IsNumber() && a.AsNum().Equal(b.AsNum())
	case a.n == tableMark:
		return b.IsTable() && areAliases(a.AsTable(), b.AsTable())
	}
	return a.bits() == b.bits() && a.IsString() && !b.IsNumber() && a.AsString() == b.AsString()
}

// SameTag reports whether v and w are the same object or boolean, or numbers of one subtype.
func (v Value) SameTag(w Value) bool { return v.p == w.p }

// AsFunction returns v, which must be a function.
func (v Value) AsFunction() *Function { return (*Function)(v.p) }

// AsThread returns v, which must be a coroutine.
func (v Value) AsThread() *Thread { return (*Thread)(v.p) }
