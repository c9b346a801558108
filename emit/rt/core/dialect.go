package core

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// A Dialect is the version of Lua whose behaviour a script gets.
type Dialect uint8

// The dialects that compile. Those before Lua52 have Lua 5.1's semantics.
const (
	Lua51 Dialect = iota
	LuaJIT
	Luau
	Lua52
	Lua53
	Lua54
	Lua55
)

// HasIntegers reports whether numbers have an integer subtype.
func (d Dialect) HasIntegers() bool { return d >= Lua53 }

// Mod is the dialect's % on floats.
func (d Dialect) Mod(a, b float64) float64 {
	switch d {
	case Lua54, Lua55:
		return maths.ModFloat(a, b)
	case Lua53:
		return maths.ModFloat53(a, b)
	}
	return maths.ModFloat51(a, b)
}
