package rt

import "github.com/gimbal-lua/gimbal/emit/rt/lua"

// A Value is any Lua value. The zero Value is nil. Making one from a number,
// a boolean or a string allocates nothing. Compare two with [RawEqual].
//
// Read one with Kind, IsNil, Truthy, Int, IsInt, Float, Text, Table, Userdata,
// Vec2, Vec3, Quat, Rotator and String. Its other methods are for generated code.
type Value = lua.Value

// A Kind is the type of a Value.
type Kind = lua.Kind

// A Table is a Lua table. Make one with [NewTable]. Its methods are raw: they
// ignore metamethods. It is not safe for use by several goroutines at once.
//
// It offers Get, Set, Field, SetField, Len, Append, All, Metatable, SetMetatable
// and Value. Its other methods are for generated code.
type Table = lua.Table

// The kinds of Value. Only Lua 5.3 and later make KindInt, and only Luau the last two.
const (
	KindNil      = lua.KindNil
	KindBool     = lua.KindBool
	KindString   = lua.KindString
	KindTable    = lua.KindTable
	KindFunction = lua.KindFunction
	KindUserdata = lua.KindUserdata
	KindThread   = lua.KindThread
	KindInt      = lua.KindInt
	KindFloat    = lua.KindFloat
	KindVector   = lua.KindVector
	KindBuffer   = lua.KindBuffer
)

// Lua's three constants.
var (
	Nil   Value
	True  = lua.True
	False = lua.False
)

// Bool returns b as a Value.
func Bool(b bool) Value { return lua.Bool(b) }

// Int returns the integer i. For a dialect without integers, use [Float].
func Int(i int64) Value { return lua.Int(i) }

// Float returns the float f.
func Float(f float64) Value { return lua.Float(f) }

// String returns s as a Value.
func String(s string) Value { return lua.String(s) }

// NewTable returns an empty table.
func NewTable() *Table { return lua.NewTable() }

// Userdata wraps a Go value, which a script can store and pass on, and use only
// through meta, which may be nil.
func Userdata(value any, meta *Table) Value { return lua.Userdata(value, meta) }

// Func makes a Lua function of a Go function, which may keep its arguments and
// may call back into the script. An error that it returns becomes a Lua error at
// the call, and if the script does not catch that, the host's error wraps it.
func Func(f func(args []Value) ([]Value, error)) Value { return lua.Func(f) }

// RawEqual is Lua's rawequal: == without metamethods.
func RawEqual(a, b Value) bool { return lua.RawEqual(a, b) }
