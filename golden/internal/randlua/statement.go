package randlua

import (
	"fmt"
	"strings"
)

func (g *generator) statements(count int) {
	for count > 0 {
		if g.statement() {
			count--
		}
	}
}

// statement tries one sort of statement and reports whether it was possible here.
func (g *generator) statement() bool {
	switch roll := g.random.IntN(100); {
	case roll < 14:
		g.declare(pick(g, g.kinds...))
		return true
	case roll < 32:
		return g.assign()
	case roll < 44:
		return g.template(stores)
	case roll < 54:
		return g.callStatement()
	case roll < 62:
		v := pick(g, g.scope...)
		g.show(v.name, v.kind)
		return true
	case roll < 71:
		return g.branch()
	case roll < 82:
		return g.loop()
	case roll < 86:
		return g.leave()
	}
	return g.quirk()
}

func (g *generator) declare(k kind) {
	name, value := g.name(kindLetters[k:k+1]+"_"), g.expression(k, 2)
	if g.chance(pick(g, 10, 60)) && (g.indent == 0 || g.within != nil) {
		g.line("%s = %s", name, value)
	} else {
		g.line("local %s = %s", name, value)
	}
	g.scope = append(g.scope, variable{name: name, kind: k, fixed: g.chance(15)})
}

func (g *generator) assign() bool {
	k := pick(g, g.kinds...)
	first, ok := g.find(k, true)
	if !ok {
		return false
	}
	second, _ := g.find(k, true)
	switch {
	case first != second && g.chance(25):
		g.line("%s, %s = %s, %s", first, second, g.expression(k, 1), first)
	case k <= number && g.chance(40):
		g.line("%s = %s + %s", first, first, g.expression(k, 2))
	default:
		g.line("%s = %s", first, g.expression(k, 3))
	}
	return true
}

// In a statement's template, a % and a kind's letter stand for one and the same variable each time.
// An item is computed before the length is read: a call may shorten the list, and # with holes is left open.
var stores = []string{
	"%d.mass = %d.mass + $n", "%d.pos = $v", "%l[1] = $n", "%l[1], %l[2] = %l[2], $n", "%l[#%l] = $n",
	"do local item = $n if #%l < 9 then %l[#%l + 1] = item end end", "if #%l < 9 then table.insert(%l, $n) end", "if #%l < 9 then table.insert(%l, 1, $n) end",
	"if #%l > 2 then print(table.remove(%l)) end", "if #%l > 2 then %l[#%l] = nil end", "if #%l > 2 then table.remove(%l, 1) end",
	"%p[2] = $v", "do local item = $v if #%p < 6 then %p[#%p + 1] = item end end", "%g[1][2] = $n", "%g[2] = $l", "%g[1], %g[2] = %g[2], %g[1]",
	"%c[%s] = (%c[%s] or 0) + 1", "%c[$s] = nil", "%c.a = $i",
	"do local sum = 0 for _, n in pairs(%c) do sum = sum + n % 100 end print(sum) end",
}

var quirkyStatements = map[quirk][]string{
	mutation: {"%v.x = $n", "%v.y = %v.y + $n", "%v.x, %v.z = %v.z, %v.x", "%p[1].z = $n", "%d.pos.x = $n", "%o.a = $n"},
	shifting: {"%v.w = $n", "%v.w = nil", "%v[1] = $s", "print(%v.w, %v[1])", "%l[0] = $n", "%l.n = $i", "%l[-1], %l[1.5] = $n, $n", "%o.dot = function() return 1 end"},
	coercion: {"print($n .. $s, %n + '1')", "%v.y = $b and '2.5' or %v.y", "print(table.concat(%l, ' '))"},
	reflection: {`%v[$b and "x" or "z"] = $n`, "do local n = 0 for _ in pairs(%v) do n = n + 1 end print(n) end", `rawset(%v, "y", $n)`,
		"setmetatable(%l, {__index = function(_, i) if i == 0 then return 0.25 end end})", "print(table.unpack(%l))", `print(_G["%n"])`,
		"print(getmetatable(%o) == P, rawget(%o, 'a'))"},
	redefinition: {"function P:dot(q) return self.a - q.b end print(%o:dot(%o))", "math.ceil = function(x) return x end"},
	failure: {"print(pcall(function() %n = %n + $q return %n end))", "print(pcall(function() return %l[$i] * 2 end))", "print(pcall(%f, $q))",
		"print(pcall(function() return $i % $i end))", "print(pcall(function() return $q < $n end))", "print(pcall(function() return %p[$i].x end))"},
}

// template writes one of some statements, if the variables that it needs exist.
func (g *generator) template(choices []string) bool {
	for range 4 {
		if code, ok := g.bind(pick(g, choices...)); ok && g.usable(code) {
			g.line("%s", g.fill(code, 2))
			return true
		}
	}
	return false
}

func (g *generator) bind(template string) (string, bool) {
	for k := range optional {
		mark := "%" + kindLetters[k:k+1]
		if strings.Contains(template, mark) {
			name, ok := g.find(k, k == number)
			if !ok {
				return "", false
			}
			template = strings.ReplaceAll(template, mark, name)
		}
	}
	return template, true
}

func (g *generator) quirk() bool {
	for range 6 {
		switch q := quirk(g.random.IntN(int(quirkCount))); {
		case !g.has(q):
		case q == redefinition && g.chance(70):
			return g.redefine()
		case q == failure && g.chance(40):
			return g.detached("print(pcall(function()", "if $b then error($s) end", "end))")
		case q == suspension:
			return g.detached("for value in coroutine.wrap(function()", "coroutine.yield($n)", "end) do print(value) end")
		case quirkyStatements[q] != nil:
			return g.template(quirkyStatements[q])
		}
	}
	return false
}

// detached writes a function that is run on the spot, with a given statement in the middle.
func (g *generator) detached(head, middle, tail string) bool {
	if g.indent > 2 {
		return false
	}
	within, inLoop := g.within, g.inLoop
	g.within, g.inLoop = nil, false
	g.line("%s", head)
	g.nested(func() {
		g.statements(1)
		g.line("%s", g.fill(middle, 2))
		g.statements(1)
	})
	g.line("%s", tail)
	g.within, g.inLoop = within, inLoop
	return true
}

func (g *generator) callStatement() bool {
	f, ok := g.callable(func(function) bool { return true })
	if !ok {
		return false
	}
	call := g.call(f, 2)
	if len(f.results) == 0 {
		g.line("%s", call)
		return true
	}
	kinds := f.results
	if g.slips(arity, 40) && len(kinds) > 1 {
		kinds = kinds[:len(kinds)-1]
	}
	var names []string
	for _, k := range kinds {
		names = append(names, g.name("r"))
		g.scope = append(g.scope, variable{name: names[len(names)-1], kind: k})
	}
	g.line("local %s = %s", strings.Join(names, ", "), call)
	g.show(names[0], kinds[0])
	return true
}

var views = map[kind]string{
	vector: "?.x, ?.y, ?.z", body: "?.mass, ?.pos.x, ?.pos.z", object: "?.a, ?.b", list: "#?, ?[1], ?[2], ?[3]",
	path: "#?, ?[1].z, ?[2].x", grid: "?[1][2], ?[2][1], #?[2]", counts: "?.a, ?.x, ?.bc", curve: "?(1.5)",
}

func (g *generator) show(name string, k kind) {
	if view, ok := views[k]; ok {
		name = strings.ReplaceAll(view, "?", name)
	}
	g.line("print(%s)", name)
}

func (g *generator) branch() bool {
	if g.indent > 2 {
		return false
	}
	block := func() { g.statements(1 + g.random.IntN(2)) }
	if name, ok := g.find(optional, false); ok && g.chance(40) {
		value := g.name("n_")
		g.line("if %s then", name)
		g.nested(func() {
			g.line("local %s = %s + 1", value, name)
			block()
		}, variable{name: value, kind: number})
	} else {
		g.line("if %s then", g.expression(boolean, 2))
		g.nested(block)
	}
	if g.chance(40) {
		g.line("%s", g.fill(pick(g, "else", "else", "elseif $b then"), 2))
		g.nested(block)
	}
	g.line("end")
	return true
}

// A loopForm is a loop's first and last line. A ? stands for its variable.
type loopForm struct {
	head, tail string
	kind       kind
	rounds     int
}

var loops = []loopForm{
	{"for ? = 1, 3 do", "end", integer, 3},
	{"for ? = 1, $i % 4 do", "end", integer, 3},
	{"for ? = $i % 5, 0, -2 do", "end", integer, 3},
	{"for ? = 0, 1, 0.4 do", "end", number, 3},
	{"for ? = 1, math.min(3, $n + 0) do", "end", integer, 3},
	{"for _, ? in ipairs($l) do", "end", number, 9},
	{"for _, ? in ipairs($p) do", "end", vector, 6},
	{"for _, ? in ipairs($g) do", "end", list, 2},
	{"local ? = 0 while ? < 3 and $b do ? = ? + 1", "end", integer, 3},
	{"local ? = 0 repeat ? = ? + 1", "until ? >= 3", integer, 3},
}

func (g *generator) loop() bool {
	form := pick(g, loops...)
	if g.indent > 2 || g.repeats > 30 || !g.usable(form.head) {
		return false
	}
	name := g.name("k")
	repeats, inLoop := g.repeats, g.inLoop
	g.repeats *= form.rounds
	g.line("%s", g.fill(strings.ReplaceAll(form.head, "?", name), 1))
	g.inLoop = true
	g.nested(func() { g.loopBody(form) }, variable{name: name, kind: form.kind, fixed: strings.HasPrefix(form.head, "local")})
	g.repeats, g.inLoop = repeats, inLoop
	g.line("%s", strings.ReplaceAll(form.tail, "?", name))
	return true
}

func (g *generator) loopBody(form loopForm) {
	if form.tail != "end" || !g.chance(15) {
		g.statements(1 + g.random.IntN(3))
		return
	}
	label := g.name("skip")
	g.statements(1)
	g.line("if %s then goto %s end", g.expression(boolean, 2), label)
	g.statements(1)
	g.line("::%s::", label)
}

func (g *generator) leave() bool {
	var exit string
	switch {
	case g.inLoop && g.chance(60):
		exit = "break"
	case g.within != nil:
		exit = fmt.Sprint("return ", strings.Join(g.expressions(g.within.results, 1), ", "))
	default:
		return false
	}
	g.line("if %s then %s end", g.expression(boolean, 2), exit)
	return true
}
