// Package eval runs small pieces of Lua from their syntax tree, for constant
// folding and for trying a helper on sample inputs.
//
// A run is bounded by a number of steps and reaches nothing outside the
// process's memory: there is no io, os, load or random. Whatever the code names
// but did not itself declare is asked from a [Host], and a name that the host
// does not know ends the run, so a result never rests on a guess.
package eval

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

type kind uint8

const (
	nilKind kind = iota
	boolKind
	intKind
	floatKind
	stringKind
	tableKind
	functionKind
)

var kindNames = [...]string{"nil", "boolean", "number", "number", "string", "table", "function"}

// A Value is any Lua value. The zero Value is nil.
type Value struct {
	kind kind
	bits uint64
	ref  any // *string, *Table or *function
}

// A function is written either in Lua or in Go.
type function struct {
	lua   *parse.Function
	cells []*Value // one for each of lua.Upvalues; nil where the host holds it
	env   *Table   // the globals of a loaded chunk; nil where the host holds them

	native func(m *Machine, args []Value) []Value
	unary  func(float64) float64 // a shortcut for native on one number
}

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{kind: boolKind, bits: 1}
	}
	return Value{kind: boolKind}
}

// Int returns a number of the integer subtype.
func Int(i int64) Value { return Value{kind: intKind, bits: uint64(i)} }

// Float returns a number of the float subtype.
func Float(f float64) Value { return Value{kind: floatKind, bits: math.Float64bits(f)} }

// String returns a string.
func String(s string) Value { return Value{kind: stringKind, ref: &s} }

// Function returns fn as a value whose outer locals and globals the host holds.
func Function(fn *parse.Function) Value {
	return Value{kind: functionKind, ref: &function{lua: fn}}
}

// Native returns a function written in Go. It may call [Machine.Fail].
func Native(body func(m *Machine, args []Value) []Value) Value {
	return Value{kind: functionKind, ref: &function{native: body}}
}

// IsNil reports whether v is nil.
func (v Value) IsNil() bool { return v.kind == nilKind }

// Truthy reports whether v is neither nil nor false.
func (v Value) Truthy() bool { return v.kind > boolKind || v.bits != 0 }

// Type returns what Lua's type function would.
func (v Value) Type() string { return kindNames[v.kind] }

// Number returns the value of an integer or a float.
func (v Value) Number() (float64, bool) {
	if v.kind == intKind {
		return float64(int64(v.bits)), true
	}
	return math.Float64frombits(v.bits), v.kind == floatKind
}

// Integer returns the value of a number of the integer subtype.
func (v Value) Integer() (int64, bool) { return int64(v.bits), v.kind == intKind }

// Text returns the value of a string.
func (v Value) Text() (string, bool) {
	if s, ok := v.ref.(*string); ok {
		return *s, true
	}
	return "", false
}

// Table returns the table that v is, or nil.
func (v Value) Table() *Table {
	t, _ := v.ref.(*Table)
	return t
}

// IsFunction reports whether v is a function.
func (v Value) IsFunction() bool { return v.kind == functionKind }

// Source returns the code of a function written in Lua, or nil.
func (v Value) Source() *parse.Function {
	if fn, ok := v.ref.(*function); ok {
		return fn.lua
	}
	return nil
}

// whole returns the integer that v equals.
func (v Value) whole() (int64, bool) {
	if v.kind == floatKind {
		return rt.FloatToInt(math.Float64frombits(v.bits))
	}
	return v.Integer()
}

// String returns what Lua 5.4's tostring would, less the address of an object.
func (v Value) String() string {
	switch v.kind {
	case boolKind:
		return strconv.FormatBool(v.Truthy())
	case intKind:
		return strconv.FormatInt(int64(v.bits), 10)
	case floatKind:
		return floatText(math.Float64frombits(v.bits))
	case stringKind:
		s, _ := v.Text()
		return s
	}
	return v.Type()
}

func floatText(f float64) string {
	text := strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(f, 'g', 14, 64), "+"))
	if strings.Trim(text, "-0123456789") == "" {
		return text + ".0"
	}
	return text
}

// RawEqual compares two values without metamethods.
func RawEqual(a, b Value) bool {
	switch {
	case a.kind == intKind && b.kind == floatKind:
		return rt.EqualIntFloat(int64(a.bits), math.Float64frombits(b.bits))
	case a.kind == floatKind && b.kind == intKind:
		return RawEqual(b, a)
	case a.kind != b.kind:
		return false
	case a.kind == floatKind:
		return math.Float64frombits(a.bits) == math.Float64frombits(b.bits)
	case a.kind == stringKind:
		return *a.ref.(*string) == *b.ref.(*string)
	}
	return a.bits == b.bits && a.ref == b.ref
}

// first returns the first of several values, or nil.
func first(values []Value) Value { return at(values, 0) }

func at(values []Value, i int) Value {
	if i < len(values) {
		return values[i]
	}
	return Value{}
}
