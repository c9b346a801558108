package randlua

import "strings"

// class writes the class P, whose instances hold the numbers a and b.
func (g *generator) class() {
	g.line("local P = {}")
	g.line("P.__index = P")
	g.line("function P.new(a, b) return setmetatable({a = a, b = b}, P) end")
	g.line("function P.__add(p, q) return P.new(p.a + q.a, p.b + q.b) end")
	g.line("function P.__mul(p, k) return P.new(p.a * k, p.b * k) end")
	g.line("function P.__unm(p) return p * -1 end")
	g.line("function P:dot(q) return self.a * q.a + self.b * q.b end")
	g.line("function P:swapped() %s end", pick(g, "return P.new(self.b, self.a)", "self.a, self.b = self.b, self.a return self"))
	if g.slips(identity, 50) {
		g.line("function P.__eq(p, q) return p.a == q.a end")
	}
}

// A helper is a function as scripts commonly write it, or a near miss of one.
type helper struct {
	code            string // follows the name; a ? stands for the name
	params, results []kind
}

var helpers = []helper{
	{"(x, lo, hi) return math.min(math.max(x, lo), hi) end", []kind{number, number, number}, []kind{number}},
	{"(x, lo, hi) if x < lo then return lo elseif x > hi then return hi end return x end", []kind{number, number, number}, []kind{number}},
	{"(x, lo, hi) return math.max(lo, math.min(hi, x)) end", []kind{number, number, number}, []kind{number}},
	{"(x) return x < 0 and -1 or 1 end", []kind{number}, []kind{number}},
	{"(x) if x > 0 then return 1 elseif x < 0 then return -1 end return 0 end", []kind{number}, []kind{integer}},
	{"(a, b, t) return a + (b - a) * t end", []kind{number, number, number}, []kind{number}},
	{"(x) return (x + math.pi) % (math.pi * 2) - math.pi end", []kind{number}, []kind{number}},
	{"(x) return (x - math.pi) % (2 * math.pi) - math.pi end", []kind{number}, []kind{number}},
	{"(x) return (x + 180) % 360 - 180 end", []kind{number}, []kind{number}},
	{"(x, y) return math.sqrt(x * x + y * y) end", []kind{number, number}, []kind{number}},
	{"(a, b) return a.x * b.x + a.y * b.y + a.z * b.z end", []kind{vector, vector}, []kind{number}},
	{"(a, b) return {x = a.x + b.x, y = a.y + b.y, z = a.z + b.z} end", []kind{vector, vector}, []kind{vector}},
	{"(v, k) return {x = v.x * k, y = v.y * k, z = v.z * k} end", []kind{vector, number}, []kind{vector}},
	{"(a, b) return {x = a.y * b.z - a.z * b.y, y = a.z * b.x - a.x * b.z, z = a.x * b.y - a.y * b.x} end", []kind{vector, vector}, []kind{vector}},
	{"(v) return v.x, v.y, v.z end", []kind{vector}, []kind{number, number, number}},
	{"(...) local sum = 0 for _, x in ipairs({...}) do sum = sum + x end return sum, select('#', ...) end", []kind{number, number}, []kind{number, integer}},
	{"(n, x) if n % 5 == 0 then return x end return ?(n % 5 - 1, x * 2) end", []kind{integer, number}, []kind{number}},
	{"(n, x) if n % 5 == 0 then return 1 end return x + ?(n % 5 - 1, x) end", []kind{integer, number}, []kind{number}},
	{"(total) return function(x) total = total + x return total end end", []kind{number}, []kind{curve}},
	{"(l, x) for i = 1, #l do if l[i] > x then return l[i], i end end end", []kind{list, number}, []kind{optional}},
}

// function defines a function at the top level.
func (g *generator) function() {
	f := function{name: g.name("f"), global: g.chance(50), cost: 10}
	head := "local function "
	if f.global {
		head = "function "
	}
	if h := pick(g, helpers...); g.chance(40) {
		f.params, f.results = h.params, h.results
		g.line("%s%s%s", head, f.name, strings.ReplaceAll(h.code, "?", f.name))
	} else {
		for range g.random.IntN(4) {
			f.params = append(f.params, pick(g, g.kinds...))
		}
		for range pick(g, 0, 1, 1, 1, 1, 2, 3) {
			f.results = append(f.results, pick(g, g.kinds...))
		}
		f.cost = g.define(head, f, 1+g.random.IntN(3))
	}
	g.functions = append(g.functions, f)
}

// define writes a random body for f and returns its cost.
func (g *generator) define(head string, f function, statements int) int {
	var params []variable
	var names []string
	for _, k := range f.params {
		names = append(names, g.name("p"))
		params = append(params, variable{name: names[len(names)-1], kind: k})
	}
	g.line("%s%s(%s)", head, f.name, strings.Join(names, ", "))
	within, inLoop, before := g.within, g.inLoop, g.cost
	g.within, g.inLoop = &f, false
	g.nested(func() {
		g.statements(statements)
		if len(f.results) > 0 {
			g.line("return %s", strings.Join(g.expressions(f.results, 2), ", "))
		}
	}, params...)
	g.within, g.inLoop = within, inLoop
	g.line("end")
	return g.cost - before
}

// redefine gives a function a new body that calls nothing, so that no cycle arises.
func (g *generator) redefine() bool {
	if len(g.functions) == 0 || g.noCalls {
		return false
	}
	g.noCalls = true
	g.define("function ", pick(g, g.functions...), 0)
	g.noCalls = false
	return true
}
