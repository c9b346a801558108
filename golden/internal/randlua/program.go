// Package randlua writes random Lua programs that are nearly typable, and shrinks those that show a fault.
//
// A program is built from typed parts, as a careful person would write it. Each one then gets a few
// quirks, which break a type's promise in one way: a shared vector is changed, a field disappears,
// a number is text. Every third program is a wild one, with no types. Programs end, and do not depend on anything that Lua leaves open, such as the
// order of pairs, the length of a table with holes or the last bit of a sine.
package randlua

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Program returns the program for a seed. It runs on Lua 5.3 and 5.4 or, without integers, on Lua 5.2.
func Program(seed uint64, integers bool) string {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0x6c7561)), integers: integers, repeats: 1}
	if seed%3 == 0 {
		return g.wildProgram()
	}
	for range g.random.IntN(4) {
		g.quirks |= 1 << g.random.IntN(int(quirkCount))
	}
	g.floatsOnly = g.chance(30)
	g.hasClass = g.chance(30)
	g.kinds = []kind{number, number, number, integer}
	for range 1 + g.random.IntN(4) {
		g.kinds = append(g.kinds, pick(g, boolean, text, vector, vector, vector, body, list, list, path, grid, counts, curve, optional))
	}
	if g.hasClass {
		g.class()
		g.kinds = append(g.kinds, object, object)
	}
	for _, k := range g.kinds[2:] {
		g.declare(k)
	}
	for range 2 + g.random.IntN(3) {
		g.function()
	}
	g.statements(5 + g.random.IntN(5))
	for _, v := range g.scope {
		g.show(v.name, v.kind)
	}
	return g.out.String()
}

// A kind is what a variable is meant to hold.
type kind int

const (
	integer kind = iota
	number       // an integer or a float
	boolean
	text
	vector   // {x=, y=, z=}
	body     // {pos=vector, mass=number}
	object   // an instance of the class P
	list     // at least two numbers
	path     // at least two vectors
	grid     // two lists
	counts   // text to integer
	curve    // a function from a number to a number, which calls no other
	optional // a number or nil
)

// A quirk is one way of breaking what a type promises.
type quirk uint

const (
	mutation quirk = iota
	identity
	shifting // fields come and go
	coercion
	extremes
	arity
	redefinition
	failure
	reflection
	suspension
	quirkCount
)

type variable struct {
	name  string
	kind  kind
	fixed bool // never assigned
}

type function struct {
	name            string
	params, results []kind
	cost            int // statements that one call may run
	global          bool
}

// maxCost bounds the statements that any one statement may run.
const maxCost = 3000

type generator struct {
	random     *rand.Rand
	out        strings.Builder
	integers   bool
	floatsOnly bool // number literals are floats, so that whole expressions can be typed
	hasClass   bool
	quirks     uint
	kinds      []kind // what this program's variables are drawn from
	scope      []variable
	functions  []function
	names      int
	indent     int
	repeats    int       // how often the enclosing loops run the current statement
	cost       int       // of the current function so far
	within     *function // nil in the main chunk
	inLoop     bool
	noCalls    bool
}

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *generator) chance(percent int) bool { return g.random.IntN(100) < percent }

// slips reports, now and then, that the program has a quirk.
func (g *generator) slips(q quirk, percent int) bool { return g.has(q) && g.chance(percent) }

func (g *generator) has(q quirk) bool { return g.quirks&(1<<q) != 0 }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) line(format string, args ...any) {
	g.cost += g.repeats
	g.out.WriteString(strings.Repeat("  ", g.indent))
	fmt.Fprintf(&g.out, format, args...)
	g.out.WriteByte('\n')
}

// nested writes an indented block, in which the given variables are visible.
func (g *generator) nested(write func(), variables ...variable) {
	outer := len(g.scope)
	g.scope = append(g.scope, variables...)
	g.indent++
	write()
	g.indent--
	g.scope = g.scope[:outer]
}

// find picks a visible variable of a kind.
func (g *generator) find(k kind, assignable bool) (string, bool) {
	var names []string
	for _, v := range g.scope {
		if v.kind == k && !(assignable && v.fixed) {
			names = append(names, v.name)
		}
	}
	if len(names) == 0 {
		return "", false
	}
	return pick(g, names...), true
}
