package parse

import (
	"fmt"
	"slices"
	"strings"
)

// A Dialect is a version or variant of Lua.
type Dialect uint8

// The dialects. AnyLua stands for an unknown one, and accepts a script that
// any of Lua 5.1 to 5.5 accepts, or LuaJIT without the syntax that it has from 3.0:
// where nothing tells the dialect, "!=" is more likely a slip.
const (
	AnyLua Dialect = iota
	Lua51
	Lua52
	Lua53
	Lua54
	Lua55
	LuaJIT
	Luau
	GLua
	Cfx
	Pico8
)

var dialectNames = [...]string{"any", "5.1", "5.2", "5.3", "5.4", "5.5", "luajit", "luau", "glua", "cfx", "pico8"}

var dialectTitles = [...]string{
	"standard Lua", "Lua 5.1", "Lua 5.2", "Lua 5.3", "Lua 5.4", "Lua 5.5", "LuaJIT", "Luau", "GLua", "FiveM's Lua", "PICO-8",
}

// String returns the name that users give on the command line.
func (d Dialect) String() string { return dialectNames[d] }

// Title returns the name to use in a sentence.
func (d Dialect) Title() string { return dialectTitles[d] }

// HasIntegers reports whether numbers have an integer subtype.
func (d Dialect) HasIntegers() bool { return d.is(AnyLua, Lua53, Lua54, Lua55, Cfx) }

// DialectNames lists the names that [DialectNamed] accepts.
func DialectNames() []string { return slices.Clone(dialectNames[1:]) }

// DialectNamed returns the dialect of that name.
func DialectNamed(name string) (Dialect, error) {
	if index := slices.Index(dialectNames[:], strings.ToLower(name)); index > 0 {
		return Dialect(index), nil
	}
	return AnyLua, fmt.Errorf("unknown dialect %q: use one of %s", name, strings.Join(DialectNames(), ", "))
}

func (d Dialect) is(dialects ...Dialect) bool { return slices.Contains(dialects, d) }

// A grammar lists what sets a dialect's syntax apart.
type grammar struct {
	gotoKeyword     bool // goto is reserved
	labels          bool
	emptyStatement  bool // a semicolon may stand alone
	breakAnywhere   bool // break need not end its block
	env             bool // globals are fields of _ENV
	attributes      bool // <const> and <close>
	hexEscapes      bool // \x and \z
	strictEscapes   bool // an unknown escape is an error
	largestEscape   uint64
	continues       bool
	compound        bool // += and its family
	slashComments   bool // //
	blockComments   bool // /* */
	wideNames       bool // names may hold bytes above 127
	binaryNumerals  bool
	luajit          bool // LuaJIT's numerals: 1LL, 2i
	ambiguousCalls  bool // a "(" that starts a line may not continue a call
	mostUpvalues    int
	declaresGlobals bool // Lua 5.5's global, named varargs and constant loop variables
	backports       bool // LuaJIT's operators, short functions and const
	uniqueLabels    bool // a label may not repeat one of an enclosing block
}

// grammar returns that of d, when a script is read as the dialect asked for.
func (d Dialect) grammar(asked Dialect) grammar {
	backports := d == LuaJIT && asked != AnyLua
	const largestRune, largestUTF8 = 0x10FFFF, 1<<31 - 1
	g := grammar{
		gotoKeyword:     d.is(Lua52, Lua53, Lua54, Lua55, Cfx, Pico8),
		labels:          !d.is(Lua51, Luau),
		emptyStatement:  !d.is(Lua51, LuaJIT, GLua, Luau),
		breakAnywhere:   !d.is(Lua51, LuaJIT, GLua, Luau),
		env:             d.is(Lua52, Lua53, Lua54, Lua55, Cfx, Pico8),
		attributes:      d.is(Lua54, Lua55, Cfx),
		hexEscapes:      d != Lua51,
		strictEscapes:   !d.is(Lua51, Luau, Pico8),
		continues:       d.is(Luau, GLua) || backports,
		compound:        d.is(Luau, Cfx, Pico8) || backports,
		declaresGlobals: d == Lua55,
		backports:       backports,
		slashComments:   d.is(GLua, Pico8),
		blockComments:   d.is(GLua, Cfx),
		wideNames:       d.is(LuaJIT, GLua, Pico8),
		binaryNumerals:  d.is(LuaJIT, GLua, Luau, Pico8),
		luajit:          d.is(LuaJIT, GLua),
		ambiguousCalls:  d.is(Lua51, LuaJIT),
		mostUpvalues:    255,
		uniqueLabels:    d.is(Lua54, Lua55, Cfx),
	}
	if d.is(Lua51, LuaJIT, GLua) {
		g.mostUpvalues = 60
	}
	switch d {
	case Lua54, Lua55, Cfx:
		g.largestEscape = largestUTF8
	case Lua53, LuaJIT, GLua, Luau:
		g.largestEscape = largestRune
	}
	return g
}
