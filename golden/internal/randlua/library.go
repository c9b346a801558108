package randlua

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Library returns the library module for a seed, in Lua 5.4. It does nothing by itself: its
// functions and classes are for a host to call, with any values and in any order.
func Library(seed uint64) string {
	l := &library{generator: &generator{random: rand.New(rand.NewPCG(seed, 0x6c6962))}, sorts: "ffi"}
	for range 1 + l.random.IntN(4) {
		l.sorts += pick(l.generator, "s", "b", "v", "v", "v", "l", "l", "r", "c", "p", "m", "n", "t", "o", "o", "o", "oq")
	}
	l.annotated, l.floatsOnly = l.chance(35), l.chance(60)
	if l.chance(30) {
		l.travels = pick(l.generator, journeys...)
	}
	l.line("local M = {}")
	l.line("local function same(x) return x end")
	l.line(`local mixed = {1, "two", false}`)
	l.line("local function stash(x) mixed[2] = x return mixed[2] end")
	l.vectors()
	l.state("fisbvlmnt")
	if strings.Contains(l.sorts, "o") {
		l.classes()
	}
	l.state("oqrcp")
	l.exports()
	return l.out.String()
}

// A library is written from templates. In those, a $ and a letter stand for a value of a sort,
// and a @ and a letter for a place that holds one. A ? repeats the first of them.
type library struct {
	*generator
	sorts      string // the letters that its variables are drawn from
	annotated  bool
	travels    string // a template that takes a value through dynamic code, with a % for the value
	newVector  string // a template
	newObjects []string
	fields     []place // of an object, each with its dot
	places     []place
	routines   []routine // that may be called here; each calls only earlier ones
}

type place struct {
	code  string
	sort  byte
	fixed bool
}

type routine struct {
	call   string // a template, up to the arguments
	params string
	result byte // 0 if there is none
}

var sortNames = map[byte]string{
	'f': "number", 'i': "integer", 's': "string", 'b': "boolean", 'v': "Vec", 'l': "number[]", 'p': "Vec[]", 'm': "table<string, number>",
	'r': "{pos: Vec, mass: number, tags: number[]}", 'c': "fun(x: number): number", 'o': "Unit", 'q': "Unit[]",
	'n': "number?", 't': "table",
}

// constants hold no variables, and so end any expression.
var constants = map[byte][]string{
	'f': {"0.5", "2.0", "0.0", "1.25", "(-3.5)"}, 'i': {"0", "1", "2", "7"}, 's': {`"a"`, `"wp"`, `""`}, 'b': {"true", "false"},
	'l': {"{}", "{$f, $f}", "{$f, $f, $f}"}, 'p': {"{}", "{$v, $v}"}, 'q': {"{}"}, 'm': {"{}", "{a = $f}"},
	'n': {"nil", "$f"}, 't': {"{}", "{a = $f}", "{a = $f, b = $f}", "{$f, $f}", "{$f, a = $f}", "{[0] = $f, $f}"},
	'r': {"{pos = $v, mass = $f, tags = $l}"}, 'c': {"(function(x) return x * $f end)", "math.abs", "(function(x) @f = x + ? return ? end)"},
}

var operations = map[byte][]string{
	'f': {"($f + $f)", "($f - $f)", "($f * $f)", "($f / 4)", "($f * $i)", "(-$f)", "math.min($f, $f)", "math.abs($f)", "($f % 3)", "$v.x", "$v.y", "($v.x * $v.y)",
		"($l[1] or $f)", "($l[$i] or 0.5)", "$r.mass", "$r.pos.x", "$c($f)", "($b and $f or $f)", "($m[$s] or $f)", "($p[1] or $v).x",
		"($n or $f)", "($t.a or $f)", "($t.b or $t[1] or $f)"},
	'n': {"$l[$i]", "$m[$s]", "$t.b", "($b and $f or nil)"},
	'i': {"($i + $i)", "($i - 1)", "($i * $i)", "($i // 2)", "($i % 5)", "($i & 255)", "(($i * 1103515245 + 12345) % 2147483648)", "#$l", "#$s", "#$q", "#$p", "math.max($i, $i)"},
	's': {`("wp" .. $i + 1)`, "($s .. $s):sub(-9)", "$s:upper()", `("%d:%s"):format($i, $b)`, `("%.2f"):format($i / 8)`, "tostring($i)"},
	'b': {"($f < $f)", "($i == $i)", "($s == $s)", "(not $b)", "($v == $v)", "($v ~= $v)", "rawequal($v, $v)", "($o == $o)", "($l == $l)", "($r == $r)",
		"($q[1] == $o)", "($p[#?] == $v)", "($r.pos == $v)", "($c == $c)", "($m[$s] ~= nil)"},
	'v': {"$r.pos", "($b and $v or $v)", "($p[$i] or $v)"},
	'l': {"$r.tags", "({$v.x, ?.y})"},
	'o': {"($q[1] or $o)", "($q[#?] or $o)", "($b and $o or $o)"},
}

var actions = []string{
	"@f = ? + $f", "@f = $f", "@i = ? + 1", "@i = $i", "@s = $s", "@b = $b", "@v = $v", "@l = $l", "@o = $o", "@c = $c", "@r = $r", "@f, @f = $f, $f",
	"@v.x = $f", "@v.x, ?.y = ?.y, $v.x", "@r.mass = $f", "@r.pos = $v", "@r.pos.y = $f", "@l[1] = $f", "@l[#? + 1] = $f", "table.insert(@l, $f)",
	"table.remove(@l)", "@n = $n", "@t = $t", "@t.b = $n", "@m[$s] = $f", "@m[$s] = nil", "table.insert(@p, $v)", "table.insert(@q, $o)", "table.insert(@q, 1, $o)", "table.remove(@q)",
	"for k = 1, #@l do ?[k] = ?[k] * 2 end", "for _, e in ipairs(@p) do e.x = e.x + 1 end", "for _, e in ipairs($l) do @f = e end",
	"for k, e in ipairs(@q) do if e == $o then table.remove(?, k) break end end", "for k, e in ipairs(@p) do if e == $v then table.remove(?, k) break end end",
	"do local seen = {[$v] = true} @b = seen[$v] or false end", "do local seen = {[$o] = 2} @i = seen[$o] or 0 end", "@v, @v = $v, ?",
	`if $f > 50 then error("too far") end`, `assert($i ~= 3, "three")`,
}

// pins are uses that show the sort of a parameter, with a % for its name.
var pins = map[byte]string{
	'f': "@f = ? + %", 'i': "@i = ? + (% & 7)", 's': "@i = #%:lower()", 'v': "@f = %.x + %.y", 'l': "@f = (%[#%] or 0.5) * 2", 'c': "@f = %($f) * 2",
	'r': "@f = %.mass + %.pos.x + %.pos.y + (%.tags[1] or 0.5)", 'p': "for _, e in ipairs(%) do @f = e.x + e.y end",
}

var journeys = []string{
	"(select(2, pcall(same, %)))", `load("return ...")(%)`, `load("return " .. ("."):rep(3))(%)`, "stash(%)", `({%, "s", 1})[1]`, "coroutine.wrap(same)(%)",
	"(table.unpack({%}, 1, 1))", `load("local t = ... if type(t) == 'table' and type(t.x) == 'number' then t.x = t.x + 1 end return t")(%)`,
}

var hole = regexp.MustCompile(`[$@][a-z]|\?`)

// can reports whether every hole of a template can be filled.
func (l *library) can(template string) bool {
	return !slices.ContainsFunc(hole.FindAllString(template, -1), func(h string) bool {
		switch h[0] {
		case '@':
			return len(l.placesOf(h[1], true)) == 0
		case '$':
			// A sort that the library does not draw on comes only from a variable.
			isMade := strings.Contains(l.sorts+"sb", h[1:]) && (h[1] != 'o' || len(l.newObjects) > 0)
			return !isMade && len(l.placesOf(h[1], false)) == 0
		}
		return false
	})
}

func (l *library) placesOf(sort byte, assignable bool) (codes []string) {
	for _, p := range l.places {
		if p.sort == sort && !(assignable && p.fixed) {
			codes = append(codes, p.code)
		}
		for _, field := range l.fields {
			if p.sort == 'o' && field.sort == sort {
				codes = append(codes, p.code+field.code)
			}
		}
	}
	return codes
}

func (l *library) choose(templates []string) (string, bool) {
	possible := slices.DeleteFunc(slices.Clone(templates), func(t string) bool { return !l.can(t) })
	if len(possible) == 0 {
		return "", false
	}
	return pick(l.generator, possible...), true
}

func (l *library) fill(template string, depth int) string {
	first := ""
	return hole.ReplaceAllStringFunc(template, func(h string) (code string) {
		switch h[0] {
		case '?':
			return first
		case '@':
			code = pick(l.generator, l.placesOf(h[1], true)...)
		default:
			code = l.value(h[1], depth)
		}
		if first == "" {
			first = code
		}
		return code
	})
}

func (l *library) value(sort byte, depth int) string {
	if l.travels != "" && depth >= 0 && l.chance(12) {
		return strings.Replace(l.travels, "%", l.value(sort, depth-1), 1)
	}
	if depth > 0 && l.chance(55) {
		if template, ok := l.choose(slices.Concat(operations[sort], l.calls(sort), l.calls(sort))); ok {
			return l.fill(template, depth-1)
		}
	}
	made := map[byte][]string{'v': {l.newVector}, 'o': l.newObjects}[sort]
	made = append(slices.Clone(made), constants[sort]...)
	if sort == 'f' && !l.floatsOnly {
		made = append(made, "0", "1", "3")
	}
	if places := l.placesOf(sort, false); len(places) > 0 && (len(made) == 0 || l.chance(80)) {
		// The latest are the parameters.
		return pick(l.generator, append(places, places[len(places)/2:]...)...)
	}
	made = slices.DeleteFunc(made, func(t string) bool { return strings.Contains(t, "@") && !l.can(t) })
	code := l.fill(pick(l.generator, made...), depth-1)
	if code[0] == '{' || code[0] == '"' || code == "nil" {
		return "(" + code + ")"
	}
	return code
}

func holes(sorts string) string {
	list := make([]string, len(sorts))
	for i := range sorts {
		list[i] = "$" + sorts[i:i+1]
	}
	return strings.Join(list, ", ")
}

// calls returns a template for a call of each routine with a result of a sort.
func (l *library) calls(sort byte) (templates []string) {
	form := "(%s(%s))" // the brackets drop a second result
	if sort == 0 {
		form = "%s(%s)"
	}
	for _, r := range l.routines {
		if r.result == sort {
			templates = append(templates, fmt.Sprintf(form, r.call, holes(r.params)))
		}
	}
	return templates
}

func (l *library) write(template string) {
	code := l.fill(template, 2)
	if code[0] == '(' {
		code = ";" + code
	}
	l.line("%s", code)
}

func (l *library) someSort() byte { return l.sorts[l.random.IntN(len(l.sorts))] }

// state declares the module's variables of some sorts.
func (l *library) state(sorts string) {
	for _, sort := range []byte(l.sorts[1:]) {
		if strings.IndexByte(sorts, sort) >= 0 && l.chance(60) {
			l.declare(sort, 0)
		}
	}
}

func (l *library) declare(sort byte, depth int) {
	name := l.name(string(sort))
	l.line("local %s = %s", name, l.value(sort, depth))
	l.places = append(l.places, place{code: name, sort: sort})
}

// within writes an indented block, in which some more places are visible.
func (l *library) within(write func(), places ...place) {
	outer := len(l.places)
	l.places = append(l.places, places...)
	l.nested(write)
	l.places = l.places[:outer]
}

func (l *library) actions(count int, result byte) {
	for range count {
		switch roll := l.random.IntN(10); {
		case roll == 0:
			l.declare(l.someSort(), 2)
		case roll == 1 && l.indent < 4:
			l.write("if $b then")
			l.within(func() {
				if l.actions(1, result); l.chance(50) {
					l.leave(result)
				}
			})
			l.line("end")
		default:
			if template, ok := l.choose(slices.Concat(actions, l.calls(0), l.calls(0))); ok {
				l.write(template)
			}
		}
	}
}

func (l *library) leave(result byte) {
	if result == 0 {
		l.line("return")
	} else {
		// A second result is sometimes left out.
		l.write("return $" + string(result) + pick(l.generator, "", "", "", "", "", "", ", $f"))
	}
}

// signature chooses the parameters and the result of a routine.
func (l *library) signature() (r routine) {
	for range l.random.IntN(3) {
		if r.params += string(l.someSort()); l.chance(25) {
			r.params += r.params[len(r.params)-1:] // two of a sort, for a host to pass one value as both
		}
	}
	if l.chance(85) {
		r.result = pick(l.generator, l.someSort(), l.someSort(), l.someSort(), 'b', 's')
	}
	return r
}

// define writes a function. Its head has a %s for the parameters, and its tail ends the line of its "end".
func (l *library) define(head, tail string, r routine, more ...place) {
	names := make([]string, len(r.params))
	for i, sort := range []byte(r.params) {
		names[i] = l.name(string(sort))
		if more = append(more, place{names[i], sort, l.chance(80)}); l.annotated {
			l.line("---@param %s %s", names[i], sortNames[sort])
		}
	}
	l.line("%s", strings.Replace(fmt.Sprintf(head, strings.Join(names, ", ")), ", )", ")", 1))
	l.within(func() {
		for i, sort := range []byte(r.params) {
			l.pin(names[i], sort)
			if i > 0 && r.params[i-1] == sort && l.chance(50) {
				l.line("if %s == %s then", names[i-1], names[i])
				l.within(func() { l.leave(r.result) })
				l.line("end")
			}
		}
		if l.actions(l.random.IntN(4), r.result); r.result != 0 {
			l.leave(r.result)
		}
	}, more...)
	l.line("end%s", tail)
}

// pin mostly starts a function with something that shows the sort of a parameter.
func (l *library) pin(name string, sort byte) {
	template := strings.ReplaceAll(pins[sort], "%", name)
	switch {
	case sort == 'f' && l.chance(10):
		l.line("%s = %[1]s or 1.5", name)
	case sort == 'f' && l.chance(10):
		l.line(`assert(type(%s) == "number")`, name)
	case template == "" || l.chance(25):
	case l.can(template) && l.chance(50):
		l.write(template)
	default:
		// With no place to change, the function may stay pure.
		_, use, _ := strings.Cut(strings.ReplaceAll(template, "? + ", ""), "@")
		if strings.HasPrefix(template, "@") {
			local := l.name(use[:1])
			l.write("local " + local + use[1:])
			l.places = append(l.places, place{code: local, sort: use[0]})
		}
	}
}

// exports writes the module's functions, and hands them out in one of the usual ways.
func (l *library) exports() {
	asGlobals := l.chance(15) && len(l.newObjects) == 0 && l.newVector[0] == '{'
	owners := []string{"M."}
	if asGlobals {
		owners = []string{""}
	} else if l.chance(30) {
		l.line("M.geo = {}")
		owners = append(owners, "M.geo.")
	}
	for range 2 + l.random.IntN(4) {
		r := l.signature()
		if r.call = pick(l.generator, owners...) + l.name("do"); l.chance(15) {
			r.call = l.name("help")
			l.define("local function "+r.call+"(%s)", "", r)
		} else {
			l.define("function "+r.call+"(%s)", "", r)
		}
		l.routines = append(l.routines, r)
	}
	for _, p := range l.places {
		if l.chance(60) {
			l.line("function %sget_%s() return %[2]s end", owners[0], p.code)
		}
	}
	if !asGlobals {
		l.line("return %s", pick(l.generator, "M", "M", "M", "M", "setmetatable({}, {__index = M})"))
	}
}
