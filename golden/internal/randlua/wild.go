package randlua

import (
	"fmt"
	"strings"
)

// A wild program has no types to keep. It moves a few sorts of value through every sort of place,
// and asks what arrived, which tries the border between typed and dynamic values.
type wild struct {
	*generator
	palette []string // templates of values
	places  []string // that can be assigned
	helpers []string // functions that may be called by name
	leaves  []string // functions that call nothing, and so may be stored
}

// In these templates, a $ is any value and a @ any place.
var (
	wildValues = []string{"nil", "false", "true", "1", "2.5", `"s"`, "{}", "{a = 1}", "{a = $}", "{a = 2.5, b = $}", "{$, 7}",
		"math.abs", "tostring", "math", "Class", "setmetatable({a = $}, Class)", "setmetatable({}, Derived)", "Class.get",
		"make($)", "{x = 1.5, y = 2.5}", "{x = 1, y = $}", "{1.5, 2.5}", "{{a = 1}, {a = $}}", "{get = Class.get, a = $}", "0",
		"setmetatable({}, {__index = {a = $}})", "setmetatable({a = 1}, {__call = Class.get, __add = Class.get, __len = Class.get})", "pack($, $)",
		"record", "list", "leaf", "leaf", "leaf"}
	wildForms = []string{"@", "@", "@", "@", "(@ or $)", "(@ and $)", "(@ and $ or $)", "(@ == $ and $ or $)", "(select(2, $, $))", "({$})[1]",
		"({k = $}).k", "(last($, $))", "(make($)(1))", "(select(2, pcall(last, $)))", "(coroutine.wrap(last)($))", "(table.unpack({$}, 1, 1))",
		`(type(@) == "table" and rawget(record, "a") or $)`}
	wildTests = []string{"@", "not @", "@ == nil", "@ == @", "@ ~= $", `type(@) == "table"`, `type(@) == "function"`, `type(@) ~= "number"`}
	// In these, a ? is one and the same place.
	wildUses = []string{
		"print(type(?))", "print(type(?), ? == @, not ?)", "print(? == $)",
		`if type(?) == "function" then print(pcall(function() return type((?($))) end)) end`,
		`if type(?) == "table" then print(type(?.a), type(?.b), type(?[1]), type(?.get)) end`,
		`if type(?) == "table" and ? ~= math then ?.a = $ end`,
		`if type(?) == "table" and ?.get then print(type(?:get())) end`,
		`if type(?) == "number" or type(?) == "boolean" then print(?) end`,
		"print(pcall(function() return type(?.a) end))", "print(pcall(function() return ? + 1 end))",
		"print(pcall(function() local f = ? return type(f(1)) end))", "print(pcall(function() return type(?:get()) end))",
		"do local seen = {} seen[? or 0] = true print(seen[@ or 0]) end", "print(getmetatable(?) == Class)",
		`if type(?) == "table" then local n = 0 for _, v in pairs(?) do n = n + #type(v) end print(? == math or n) end`,
		`if type(?) == "table" then for i, v in ipairs(?) do print(i, type(v)) end end`,
		`if type(?) == "table" then print(next(?) == nil, type(rawget(?, "a")), type(?.x), type(?[?.a or "y"])) end`,
		`if type(?) == "table" and ? ~= math and ? ~= Class then setmetatable(?, Class) end`,
		`if type(?) == "table" and ? ~= math then setmetatable(?, nil) end`,
		`if type(?) == "table" and ? ~= math then ?.x, ?[1] = ?.y, $ end`,
		`if type(?) == "table" and type(?[1]) == "table" then print(type(?[1].a), ?[1] == @) end`,
		`if type(?) == "table" and type(?.a) == "table" then print(type(?.a.a), ?.a == ?) end`,
		"do local queue = {} table.insert(queue, ? or 1) table.insert(queue, 1, $ or 2) print(#queue, type(table.remove(queue))) end",
		"do local kept = ? local function peek() return kept end kept = $ print(type(peek())) end",
		"do local all = {} for i = 1, 2 do local v = ? all[i] = function() return v end ? = $ end print(type(all[1]()), all[1]() == all[2]()) end",
		"print(select('#', last(?, $)), type(pack(?, $)[2]))", "print(pcall(function() return type(? * 2), type(-?) end))",
		"print(pcall(function() return ? < 2 end))", `print(pcall(function() return ? .. "x" end))`, "print(pcall(function() return type(?:len()) end))",
		"print(type(select(2, pcall(error, ?))))", "print(rawequal(?, @), tonumber(? or 1) ~= nil)", "Class.a = ?",
	}
)

func (g *generator) wildProgram() string {
	w := &wild{generator: g}
	w.line("local Class = {}")
	w.line("Class.__index = Class")
	w.line("function Class:get() return self.a end")
	w.line("local Derived = setmetatable({b = 3}, Class)")
	w.line("Derived.__index = Derived")
	w.line("local record, list = {}, {}")
	w.line("local function make(held) return function(new) local old = held held = new return old end end")
	w.line("local function pack(...) return {...} end")
	w.line("local function last(...) return select(-1, ...) end")
	for range 1 + w.random.IntN(4) {
		w.palette = append(w.palette, pick(g, wildValues...))
	}
	for range 2 + w.random.IntN(4) {
		w.addPlace()
	}
	for range 1 + w.random.IntN(3) {
		w.leaves = append(w.leaves, w.define(true))
	}
	for range 1 + w.random.IntN(3) {
		w.block(w.random.IntN(3))
		w.helpers = append(w.helpers, w.define(false))
	}
	w.block(4 + w.random.IntN(8))
	for _, place := range w.places {
		w.line("print(type(%s))", place)
	}
	return w.out.String()
}

func (w *wild) addPlace() {
	place := pick(w.generator, w.name("g"), w.name("g"), w.name("u"), w.name("u"), w.name("record.k"), "list[1]", "list[2]", "Class.shared")
	if place[0] == 'u' {
		w.line("local %s = %s", place, w.value(1))
	} else if w.chance(70) {
		w.line("%s = %s", place, w.value(1))
	}
	w.places = append(w.places, place)
}

// define writes a function at the top level, and returns its name.
func (w *wild) define(isLeaf bool) string {
	name, param, outer := w.name("f"), w.name("p"), len(w.places)
	w.line("%sfunction %s(%s)", pick(w.generator, "", "local "), name, param)
	w.places = append(w.places, param)
	w.nested(func() {
		if !isLeaf {
			w.block(1 + w.random.IntN(4))
		} else if w.chance(30) {
			w.line("%s = %s", w.place(), w.value(1))
		}
		w.line("return %s", w.expand(pick(w.generator, "", "$", "$", "$, $", param), 1))
	})
	w.places = w.places[:outer]
	w.line("end")
	return name
}

func (w *wild) place() string { return pick(w.generator, w.places...) }

func (w *wild) value(depth int) string {
	template := pick(w.generator, w.palette...)
	switch {
	case len(w.places) > 0 && w.chance(40):
		template = pick(w.generator, wildForms...)
	case len(w.helpers) > 0 && depth > 1 && w.chance(25):
		template = "(" + pick(w.generator, w.helpers...) + "($))"
	case template == "leaf" && len(w.leaves) > 0:
		return pick(w.generator, w.leaves...)
	}
	if template == "leaf" || depth <= 0 && strings.Contains(template, "$") {
		return "1"
	}
	return w.expand(template, depth-1)
}

func (w *wild) expand(template string, depth int) string {
	var out strings.Builder
	for _, mark := range template {
		switch mark {
		case '$':
			out.WriteString(w.value(depth))
		case '@':
			out.WriteString(w.place())
		default:
			out.WriteRune(mark)
		}
	}
	return out.String()
}

func (w *wild) block(statements int) {
	outer := len(w.places)
	for range statements {
		w.step()
	}
	w.places = w.places[:outer]
}

func (w *wild) step() {
	inner := func() { w.block(1 + w.random.IntN(3)) }
	switch roll := w.random.IntN(100); {
	case roll < 25:
		w.line("%s = %s", w.place(), w.value(2))
	case roll < 30:
		if first, second := w.place(), w.place(); first != second {
			w.line("%s, %s = %s", first, second, w.expand("$, @", 1))
		}
	case roll < 38:
		name := w.name("v")
		w.line("local %s = %s", name, w.value(2))
		w.places = append(w.places, name)
	case roll < 42 && w.indent == 0:
		if place := w.place(); !strings.Contains(place, "[") {
			w.line("function %s(x) return %s end", place, pick(w.generator, "x", "1", w.place()))
		}
	case roll < 50 && len(w.helpers) > 0:
		w.line("print(select('#', %s(%s)))", pick(w.generator, w.helpers...), w.value(1))
	case roll < 60 && w.indent < 2:
		w.line("if %s then", w.expand(pick(w.generator, wildTests...), 1))
		w.nested(inner)
		w.line("else")
		w.nested(inner)
		w.line("end")
	case roll < 66 && w.indent < 2:
		w.line("%s", pick(w.generator, "for _ = 1, 2 do", "do", fmt.Sprintf("for _ in pairs({%s}) do", w.value(1))))
		w.nested(inner)
		w.line("end")
	default:
		w.line("%s", w.expand(strings.ReplaceAll(pick(w.generator, wildUses...), "?", w.place()), 1))
	}
}
