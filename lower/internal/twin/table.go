package twin

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// An entry pairs a function of the runtime with a Lua formula that it equals.
type entry struct {
	name  string // with a leading dot for a method
	kinds string // a letter for each parameter, then ">", then one for each result
	lua   string // the parameters and the body
	only  family
	order []int
}

// A family is the dialects in which a formula equals its twin.
type family uint8

const (
	everywhere family = iota
	withIntegers
	withoutIntegers
)

var table = []entry{
	{name: "SignInt", kinds: "f>i", lua: "(x) return x < 0 and -1 or 1", only: withIntegers},
	{name: "Sign", kinds: "f>f", lua: "(x) return x < 0 and -1.0 or 1.0"},
	{name: "SignumInt", kinds: "f>i", lua: "(x) return x > 0 and 1 or x < 0 and -1 or 0", only: withIntegers},
	{name: "SignumInt", kinds: "f>i", lua: "(x) return x < 0 and -1 or x > 0 and 1 or 0", only: withIntegers},
	{name: "Signum", kinds: "f>f", lua: "(x) return x > 0 and 1.0 or x < 0 and -1.0 or 0.0"},
	{name: "Signum", kinds: "f>f", lua: "(x) return x < 0 and -1.0 or x > 0 and 1.0 or 0.0"},

	{name: "Clamp", kinds: "fff>f", lua: "(x, low, high) return math.min(math.max(x, low), high)"},
	{name: "ClampXHL", kinds: "fff>f", lua: "(x, low, high) return math.max(math.min(x, high), low)"},
	{name: "ClampLHX", kinds: "fff>f", lua: "(x, low, high) return math.max(low, math.min(high, x))"},
	{name: "ClampLXH", kinds: "fff>f", lua: "(x, low, high) return math.max(low, math.min(x, high))"},
	{name: "ClampHLX", kinds: "fff>f", lua: "(x, low, high) return math.min(high, math.max(low, x))"},
	{name: "ClampIf", kinds: "fff>f", lua: "(x, low, high) return x < low and low or x > high and high or x"},

	{name: "Lerp", kinds: "fff>f", lua: "(a, b, t) return a + (b - a) * t"},
	{name: "Lerp", kinds: "fff>f", lua: "(t, a, b) return a + (b - a) * t", order: []int{1, 2, 0}},
	{name: "LerpWeighted", kinds: "fff>f", lua: "(a, b, t) return a * (1 - t) + b * t"},
	{name: "Hypot", kinds: "ff>f", lua: "(x, y) return math.sqrt(x^2 + y^2)"},
	{name: "Hypot3", kinds: "fff>f", lua: "(x, y, z) return math.sqrt(x^2 + y^2 + z^2)"},
	{name: "Rotate2D", kinds: "fff>ff", lua: "(x, y, a) local s, c = math.sin(a), math.cos(a) return x*c - y*s, x*s + y*c"},

	{name: "WrapTau", kinds: "f>f", lua: "(x) return x % (2*math.pi)", only: withIntegers},
	{name: "WrapTau51", kinds: "f>f", lua: "(x) return x % (2*math.pi)", only: withoutIntegers},
	{name: "WrapTauFloor", kinds: "f>f", lua: "(x) return x - 2*math.pi*math.floor(x / (2*math.pi))", only: withIntegers},
	{name: "WrapTau51", kinds: "f>f", lua: "(x) return x - 2*math.pi*math.floor(x / (2*math.pi))", only: withoutIntegers},
	{name: "WrapPi", kinds: "f>f", lua: "(x) return (x - math.pi) % (2*math.pi) - math.pi", only: withIntegers},
	{name: "WrapPi51", kinds: "f>f", lua: "(x) return (x - math.pi) % (2*math.pi) - math.pi", only: withoutIntegers},
	{name: "WrapPiPlus", kinds: "f>f", lua: "(x) return (x + math.pi) % (2*math.pi) - math.pi", only: withIntegers},
	{name: "WrapPiPlus51", kinds: "f>f", lua: "(x) return (x + math.pi) % (2*math.pi) - math.pi", only: withoutIntegers},
	{name: "WrapPiFloor", kinds: "f>f", lua: "(x) local tau = 2*math.pi return x - tau - tau*math.floor((x - math.pi) / tau)"},
	{name: "Wrap360", kinds: "f>f", lua: "(x) return x % 360", only: withIntegers},
	{name: "Wrap180", kinds: "f>f", lua: "(x) return (x + 180) % 360 - 180", only: withIntegers},
	{name: "WrapHalfTurn", kinds: "f>f", lua: "(x) return (x + 0.5) % 1 - 0.5", only: withIntegers},

	{name: ".Add", kinds: "22>2", lua: "(a, b) return {x = a.x + b.x, y = a.y + b.y}"},
	{name: ".Sub", kinds: "22>2", lua: "(a, b) return {x = a.x - b.x, y = a.y - b.y}"},
	{name: ".Scale", kinds: "2f>2", lua: "(v, s) return {x = v.x*s, y = v.y*s}"},
	{name: ".Dot", kinds: "22>f", lua: "(a, b) return a.x*b.x + a.y*b.y"},
	{name: ".Cross", kinds: "22>f", lua: "(a, b) return a.x*b.y - a.y*b.x"},
	{name: ".Length", kinds: "2>f", lua: "(v) return math.sqrt(v.x^2 + v.y^2)"},
	{name: ".Distance", kinds: "22>f", lua: "(a, b) return math.sqrt((a.x - b.x)^2 + (a.y - b.y)^2)"},

	{name: ".Add", kinds: "33>3", lua: "(a, b) return {x = a.x + b.x, y = a.y + b.y, z = a.z + b.z}"},
	{name: ".Sub", kinds: "33>3", lua: "(a, b) return {x = a.x - b.x, y = a.y - b.y, z = a.z - b.z}"},
	{name: ".Mul", kinds: "33>3", lua: "(a, b) return {x = a.x*b.x, y = a.y*b.y, z = a.z*b.z}"},
	{name: ".Neg", kinds: "3>3", lua: "(v) return {x = -v.x, y = -v.y, z = -v.z}"},
	{name: ".Scale", kinds: "3f>3", lua: "(v, s) return {x = v.x*s, y = v.y*s, z = v.z*s}"},
	{name: ".Scale", kinds: "f3>3", lua: "(s, v) return {x = v.x*s, y = v.y*s, z = v.z*s}", order: []int{1, 0}},
	{name: ".Shrink", kinds: "3f>3", lua: "(v, s) return {x = v.x/s, y = v.y/s, z = v.z/s}"},
	{name: ".Dot", kinds: "33>f", lua: "(a, b) return a.x*b.x + a.y*b.y + a.z*b.z"},
	{name: ".Cross", kinds: "33>3", lua: "(a, b) return {x = a.y*b.z - a.z*b.y, y = a.z*b.x - a.x*b.z, z = a.x*b.y - a.y*b.x}"},
	{name: ".LengthSquared", kinds: "3>f", lua: "(v) return v.x^2 + v.y^2 + v.z^2"},
	{name: ".Length", kinds: "3>f", lua: "(v) return math.sqrt(v.x^2 + v.y^2 + v.z^2)"},
	{name: ".Distance", kinds: "33>f", lua: "(a, b) return math.sqrt((a.x - b.x)^2 + (a.y - b.y)^2 + (a.z - b.z)^2)"},
	{name: ".Lerp", kinds: "33f>3", lua: "(a, b, t) return {x = a.x + (b.x - a.x)*t, y = a.y + (b.y - a.y)*t, z = a.z + (b.z - a.z)*t}"},

	{name: ".Conjugate", kinds: "q>q", lua: "(q) return {x = -q.x, y = -q.y, z = -q.z, w = q.w}"},
	{name: ".Dot", kinds: "qq>f", lua: "(a, b) return a.x*b.x + a.y*b.y + a.z*b.z + a.w*b.w"},
	{name: ".Length", kinds: "q>f", lua: "(q) return math.sqrt(q.x^2 + q.y^2 + q.z^2 + q.w^2)"},
	{name: ".Mul", kinds: "qq>q", lua: `(a, b) return {
		x = a.w*b.x + a.x*b.w + a.y*b.z - a.z*b.y, y = a.w*b.y + a.y*b.w + a.z*b.x - a.x*b.z,
		z = a.w*b.z + a.z*b.w + a.x*b.y - a.y*b.x, w = a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z}`},
}

// dialects returns a dialect for each arithmetic in which the formula equals its
// twin. LuaJIT's formulas reduce to terms of these, with min and max swapped.
func (e entry) dialects() []parse.Dialect {
	switch e.only {
	case withIntegers:
		return []parse.Dialect{parse.Lua54}
	case withoutIntegers:
		return []parse.Dialect{parse.Lua51}
	}
	return []parse.Dialect{parse.Lua54, parse.Lua51}
}

func (e entry) source() string { return "return function" + e.lua + " end" }

func (e entry) parse() *parse.Function {
	file := parse.Parse(parse.NewScript(e.name, e.source()), parse.Lua54)
	return file.Main.Body.Stmts[0].(*parse.Return).Values[0].(*parse.Function)
}

func (e entry) twin() Twin {
	name, method := strings.CutPrefix(e.name, ".")
	params, results, _ := strings.Cut(e.kinds, ">")
	return Twin{Name: name, Method: method, Params: kindsOf(params), Results: kindsOf(results), Order: e.order}
}

func kindsOf(letters string) []Kind {
	var kinds []Kind
	for _, letter := range letters {
		kinds = append(kinds, Kind(strings.IndexRune("fi23q", letter)))
	}
	return kinds
}

// library knows the standard library by its usual names.
func library(e parse.Expr) Known {
	name := parse.DottedName(e)
	if name == "math.pi" {
		return Known{IsNumber: true, Number: math.Pi}
	}
	if strings.HasPrefix(name, "math.") {
		return Known{Builtin: name}
	}
	return Known{}
}
