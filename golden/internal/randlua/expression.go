package randlua

import (
	"fmt"
	"strings"
)

// fill expands a template. Each $letter becomes a random expression of the kind that the letter names,
// and each @letter one that can be indexed or called.
func (g *generator) fill(template string, depth int) string {
	var out strings.Builder
	for i := 0; i < len(template); i++ {
		mark := template[i]
		if mark != '$' && mark != '@' {
			out.WriteByte(mark)
			continue
		}
		i++
		value := g.expression(kind(strings.IndexByte(kindLetters, template[i])), depth)
		if mark == '@' && (strings.ContainsAny(value[:1], `{"`) || strings.HasPrefix(value, "function")) {
			value = "(" + value + ")"
		}
		out.WriteString(value)
	}
	return out.String()
}

// kindLetters names the kinds in templates, in the order of their constants.
const kindLetters = "inbsvdolpgcfq"

// A recipe lists the templates for expressions of one kind.
type recipe struct {
	leaves   []string // need no variable and end the recursion
	forms    []string
	integers []string // more forms, for dialects with integers
}

var recipes = map[kind]recipe{
	integer: {
		leaves: []string{"0", "1", "2", "3", "7", "(-1)", "(-4)", "10", "360"},
		forms: []string{"($i + $i)", "($i - $i)", "($i * $i % 1009)", "($i % 5)", "($i % -3)", "(- $i)", "#@l", "#@s", "#@p",
			"math.abs($i)", "math.max($i, $i)", "math.min($i, $i)", "($b and $i or $i)", "(@c[$s] or 0)", "(@s:byte($i % 3) or 0)"},
		integers: []string{"($i * $i)", "($i // 3)", "($i // -2)", "($i & $i)", "($i ~ $i)", "($i << ($i % 70))", "($i >> $i)", "(~ $i)"},
	},
	number: {
		leaves: []string{"0.0", "0.5", "1.0", "2.0", "0.1", "(-1.5)", "3.75", "180.0", "1e-3", "math.pi"},
		forms: []string{"($n + $n)", "($n + $n)", "($n - $n)", "($n * $n)", "($n * $n)", "($n * $n + $n)", "($n / $n)", "($n / 4)", "(- $n)",
			"($n % 2.5)", "($n % -3)", "($n * $i)", "($n + $i)", "(($n + 180) % 360 - 180)", "math.sqrt(math.abs($n))", "math.abs($n)",
			"math.floor($n)", "math.ceil($n)", "math.min($n, $n)", "math.max($n, $n)", "math.min(math.max($n, -1), 1)", "math.fmod($n, 3)",
			"(math.floor(math.sin($n) * 64 + 0.3) / 64)", "($b and $n or $n)", "($q or $n)", "@v.x", "@v.y", "@v.z", "@d.mass", "@o.a", "@o:dot($o)",
			"@l[1]", "@l[2]", "(@l[$i] or $n)", "@g[2][1]", "@f($n)"},
		integers: []string{"($n // 2)", "($n // 0.75)"},
	},
	boolean: {
		leaves: []string{"true", "false"},
		forms: []string{"($n < $n)", "($n <= $n)", "($n > $n)", "($n >= $i)", "($n == $n)", "($n ~= $i)", "($i < $i)", "($i % 2 == 0)",
			"(not $b)", "($b and $b)", "($b or $b)", "($s < $s)", "($s == $s)", "($q == nil)", "(not $q)", "(not ($n < $n))"},
		integers: []string{`(math.type($n) == "float")`},
	},
	text: {
		leaves: []string{`""`, `"a"`, `"x"`, `"bc"`, `"12"`, `"Key"`},
		forms: []string{"($s .. $s):sub(-9)", `("#" .. $i)`, "@s:upper()", "@s:reverse()", "@s:sub($i % 4, -2)", "type($q)", "tostring($b)",
			`string.format("%.3f", math.max(-1e6, math.min(1e6, $n)))`, `("=" .. math.min(1e6, $n))`, `(@s:gsub("%a", "_"))`, `(@s:match("%d+") or "none")`},
	},
	vector: {
		leaves: []string{"{x = $n, y = $n, z = $n}"},
		forms:  []string{"{x = $n, y = $n, z = $n}", "{z = $n, x = @v.y, y = $n}", "($b and $v or $v)", "@p[1]", "@p[2]", "@d.pos"},
	},
	body: {leaves: []string{"{pos = $v, mass = $n}"}},
	object: {
		leaves: []string{"P.new($n, $n)"},
		forms:  []string{"P.new($n, $n)", "($o + $o)", "($o * $n)", "(- $o)", "@o:swapped()"},
	},
	list:     {leaves: []string{"{$n, $n}", "{$n, $n, $n}"}, forms: []string{"{$n, $n, $n, $n}", "@g[1]", "@g[2]"}},
	path:     {leaves: []string{"{$v, $v}"}},
	grid:     {leaves: []string{"{$l, $l}"}},
	counts:   {leaves: []string{"{}", "{a = $i}", "{x = $i, Key = $i}"}},
	curve:    {leaves: []string{"math.abs", "math.floor"}},
	optional: {leaves: []string{"nil", "$n"}, forms: []string{"@l[$i]", "($b and $n or nil)", "@c[$s]", "tonumber($s)"}},
}

func (g *generator) expression(k kind, depth int) string {
	if odd, ok := g.oddity(k, depth); ok {
		return odd
	}
	if name, ok := g.find(k, false); ok && (depth <= 0 && g.chance(75) || g.chance(25) || k >= vector && g.chance(50)) {
		return name
	}
	if k == curve && g.chance(80) {
		return g.closure()
	}
	if depth > 0 && g.chance(30) {
		if call, ok := g.callFor(k, depth-1); ok {
			return "(" + call + ")"
		}
	}
	if form, ok := g.form(k); ok && depth > 0 {
		return g.fill(form, depth-1)
	}
	if k == number && !g.floatsOnly && g.chance(40) {
		return g.expression(integer, 0)
	}
	return g.fill(pick(g, recipes[k].leaves...), 0)
}

// form picks a template whose tables and functions are of kinds that the program has.
func (g *generator) form(k kind) (string, bool) {
	r := recipes[k]
	for range 8 {
		i := g.random.IntN(len(r.forms) + len(r.integers) + 1)
		switch {
		case i < len(r.forms) && g.usable(r.forms[i]):
			return r.forms[i], true
		case i > len(r.forms) && g.integers:
			return r.integers[i-len(r.forms)-1], true
		}
	}
	return "", false
}

func (g *generator) usable(template string) bool {
	for i := range len(template) - 1 {
		if template[i] != '$' && template[i] != '@' {
			continue
		}
		k := kind(strings.IndexByte(kindLetters, template[i+1]))
		if _, ok := g.find(k, false); k > boolean && !ok || k == curve && g.noCalls {
			return false
		}
	}
	return true
}

// oddity returns, now and then, an expression that only a quirk allows.
func (g *generator) oddity(k kind, depth int) (string, bool) {
	switch {
	case k == number && g.slips(extremes, 8):
		return pick(g, "(0 / 0)", "(-0.0)", "math.huge", "(-math.huge)", "1e308", "5e-324", "9007199254740993", "1e18"), true
	case k == integer && g.integers && g.slips(extremes, 8):
		return pick(g, "math.maxinteger", "math.mininteger", "9007199254740993", "4294967296"), true
	case k == number && depth > 0 && g.slips(coercion, 6):
		return g.fill(pick(g, `(($b and "3" or $n) + $n)`, `("0.5" * $n)`, `($n - ($b and $n or " 0x10 "))`), depth-1), true
	case k == number && depth > 0 && g.has(shifting) && g.usable("@v") && g.chance(10):
		return g.fill("(@v.w or $n)", depth-1), true
	case k == boolean && g.slips(identity, 40):
		if form := pick(g, "($v == $v)", "($v ~= $v)", "($o == $o)", "($l == $l)", "({[$v] = true})[$v] == true"); g.usable(form) {
			return "(" + g.fill(form, 0) + ")", true
		}
	}
	return "", false
}

// closure writes a curve on one line. It may change a variable that it captures.
func (g *generator) closure() string {
	defer func(outer bool) { g.noCalls = outer }(g.noCalls)
	g.noCalls = true
	param, code := g.name("t"), ""
	g.nested(func() {
		if target, ok := g.find(number, true); ok && g.chance(40) {
			code = fmt.Sprintf("%s = %s ", target, g.expression(number, 1))
		}
		code += "return " + g.expression(number, 2)
	}, variable{name: param, kind: number})
	return fmt.Sprintf("function(%s) %s end", param, code)
}

// callFor calls a function whose first result is of kind k.
func (g *generator) callFor(k kind, depth int) (string, bool) {
	f, ok := g.callable(func(f function) bool { return len(f.results) > 0 && f.results[0] == k })
	if !ok {
		return "", false
	}
	return g.call(f, depth), true
}

// callable picks a suitable function that is cheap enough to call from here.
func (g *generator) callable(suits func(function) bool) (function, bool) {
	var choices []function
	for _, f := range g.functions {
		if !g.noCalls && suits(f) && f.cost*g.repeats <= maxCost {
			choices = append(choices, f)
		}
	}
	if len(choices) == 0 {
		return function{}, false
	}
	return pick(g, choices...), true
}

func (g *generator) call(f function, depth int) string {
	g.cost += f.cost * g.repeats
	args := g.expressions(f.params, depth)
	if last := len(args) - 1; g.slips(arity, 30) {
		if last >= 0 && f.params[last] == optional {
			args = args[:last]
		} else {
			args = append(args, g.expression(number, depth))
		}
	}
	return f.name + "(" + strings.Join(args, ", ") + ")"
}

func (g *generator) expressions(kinds []kind, depth int) []string {
	values := make([]string, len(kinds))
	for i, k := range kinds {
		values[i] = g.expression(k, depth)
	}
	return values
}
