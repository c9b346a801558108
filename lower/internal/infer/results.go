package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var (
	floatResults = setOf(strings.Fields(`math.sin math.cos math.tan math.asin math.acos math.atan math.atan2 math.sinh math.cosh
		math.tanh math.sqrt math.exp math.log math.log10 math.pow math.deg math.rad math.ldexp os.clock`))
	stringResults = setOf(strings.Fields(`string.sub string.upper string.lower string.rep string.reverse string.format
		string.char string.pack table.concat utf8.char type bit.tohex`))
	wholeResults = setOf(strings.Fields(`string.len rawlen bit.band bit.bor bit.bxor bit.bnot bit.lshift bit.rshift bit.arshift
		bit.tobit bit.bswap bit.rol bit.ror bit32.band bit32.bor bit32.bxor bit32.bnot bit32.lshift bit32.rshift bit32.arshift
		bit32.lrotate bit32.rrotate`))
)

// results gives what a library function returns, if that follows from the types of its arguments.
func (o *Oracle) results(name string, args Tuple) (Tuple, bool) {
	if folded, ok := o.foldCall(name, args); ok {
		return Fixed(folded), true
	}
	switch first := args.At(0); {
	case floatResults[name]:
		return Fixed(Of(Float)), true
	case stringResults[name] || name == "tostring" && (!first.Has(Object) || o.dialect.HasIntegers()):
		return Fixed(Of(String)), true
	case wholeResults[name]:
		return Fixed(Of(o.whole)), true
	case name == "print" || name == "table.insert" || name == "table.sort":
		return Fixed(), true
	case name == "rawequal":
		return Fixed(Of(Bool)), true
	case name == "error":
		return noReturn, true
	case name == "tonumber" && first.Is(Number) && args.IsFixed() && args.Min == 1:
		return Fixed(first), true
	case name == "tonumber" && args.IsFixed() && args.Min == 1 && !first.Has(Object):
		return Fixed(Of(o.parsed(first) | Nil).withBits(first.bitCount())), true
	case name == "tonumber":
		return Fixed(Of(o.Numbers | Nil)), true
	case name == "os.time" && args.IsFixed() && args.Min == 0:
		return Fixed(Of(o.whole)), true
	case name == "select":
		count, _ := first.Text()
		return Fixed(Of(o.whole)), count == "#"
	case strings.HasPrefix(name, "math."):
		return o.mathResults(name, args)
	}
	return o.stringResults(name, args)
}

// foldCall evaluates a function of the maths library on constants.
func (o *Oracle) foldCall(name string, args Tuple) (Type, bool) {
	others := []string{"math.floor", "math.ceil", "math.abs", "math.min", "math.max", "math.fmod"}
	if !(floatResults[name] && name != "os.clock" || slices.Contains(others, name)) || !args.IsFixed() {
		return Type{}, false
	}
	var values []rt.Value
	for _, arg := range args.Types {
		if arg.constant == nil {
			return Type{}, false
		}
		values = append(values, *arg.constant)
	}
	return o.fold(func(l *lua.State) rt.Value { return l.CallList("", o.Standard(name), values) })
}

func (o *Oracle) mathResults(name string, args Tuple) (Tuple, bool) {
	first := o.numeric(args.At(0))
	switch name {
	case "math.floor", "math.ceil":
		if first&Float != 0 {
			first = o.Numbers
		}
		return Fixed(Of(first)), true
	case "math.abs":
		return Fixed(Of(first).withBits(args.At(0).bitCount())), true
	case "math.fmod":
		return Fixed(Of(arithmetic(first, o.numeric(args.At(1))))), true
	case "math.min", "math.max":
		if !o.dialect.HasIntegers() {
			return Fixed(Of(Float)), true
		}
		// They only compare, so a lone argument may be anything.
		all := args.all().Variable()
		if args.Min > 1 {
			all = all.Without(Nil)
		}
		return Fixed(all), true
	case "math.random":
		if args.Min > 0 {
			return Fixed(Of(o.whole)), true
		}
		return Fixed(Of(Float)), args.IsFixed()
	case "math.modf":
		return Fixed(Of(o.Numbers), Of(Float)), true
	case "math.tointeger":
		return Fixed(Of(Int | Nil)), true
	case "math.type":
		return Fixed(Of(String | Nil)), true
	}
	return noReturn, false
}

func (o *Oracle) stringResults(name string, args Tuple) (Tuple, bool) {
	whole := Of(o.whole)
	switch name {
	case "string.gsub":
		return Fixed(Of(String), whole), true
	case "string.byte":
		if args.IsFixed() && args.Min <= 2 {
			return Tuple{Types: []Type{Of(o.whole | Nil).withBits(8)}}, true
		}
		return Tuple{Rest: whole}, true
	case "string.match":
		captures, known := o.captures(args.At(1), true)
		return joinTuples(captures, Fixed(Of(Nil))), known
	case "string.find":
		captures, known := o.captures(args.At(1), false)
		if plain := args.At(3); !plain.Has(Falsy) {
			captures, known = Fixed(), true
		} else if !plain.Truthy().Never() {
			captures = joinTuples(captures, Fixed())
		}
		if !known {
			captures = Tuple{Rest: Of(String | o.whole)}
		}
		return joinTuples(captures.After(whole, whole), Fixed(Of(Nil))), true
	}
	return noReturn, false
}

// captures gives the captures of a constant pattern or, if it has none and whole is set, the match.
func (o *Oracle) captures(pattern Type, whole bool) (Tuple, bool) {
	p, known := pattern.Text()
	var captures []Type
	for i := 0; i < len(p); i++ {
		switch {
		case strings.HasPrefix(p[i:], "%b"):
			i += 3
		case p[i] == '%':
			i++
		case p[i] == '[':
			i = endOfSet(p, i)
		case strings.HasPrefix(p[i:], "()"):
			captures = append(captures, Of(o.whole))
		case p[i] == '(':
			captures = append(captures, Of(String))
		}
	}
	if whole && len(captures) == 0 {
		captures = append(captures, Of(String))
	}
	// Lua 5.1 ends a pattern at a zero byte, and a stray ")" makes find search for plain text.
	return Fixed(captures...), known && !strings.Contains(p, "\x00")
}

// endOfSet returns the index of the bracket that closes the set at p[start].
func endOfSet(p string, start int) int {
	i := start + 1
	if strings.HasPrefix(p[i:], "^") {
		i++
	}
	for first := true; i < len(p) && (first || p[i] != ']'); i, first = i+1, false {
		if p[i] == '%' {
			i++
		}
	}
	return i
}
