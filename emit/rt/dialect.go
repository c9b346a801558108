package rt

// A Dialect is the version of Lua whose behaviour a script gets. It is for
// generated code only.
type Dialect uint8

// The dialects that compile. Those before Lua52 have Lua 5.1's semantics.
const (
	Lua51 Dialect = iota
	LuaJIT
	Luau
	Lua52
	Lua53
	Lua54
)

// HasIntegers reports whether numbers have an integer subtype.
func (d Dialect) HasIntegers() bool { return d >= Lua53 }

// mod is the dialect's % on floats.
func (d Dialect) mod(a, b float64) float64 {
	switch d {
	case Lua54:
		return ModFloat(a, b)
	case Lua53:
		return ModFloat53(a, b)
	}
	return ModFloat51(a, b)
}
