package randlua

import (
	"fmt"
	"slices"
	"strings"
)

// vectors makes a vector either a plain table or an object with operators.
func (l *library) vectors() {
	if l.annotated {
		l.line("---@class Vec\n---@field x number\n---@field y number")
	}
	if l.newVector = "{x = $f, y = $f}"; !strings.ContainsAny(l.sorts, "vrp") || l.chance(55) {
		return
	}
	l.newVector = "Vec.new($f, $f)"
	l.line("local Vec = {}")
	l.line("Vec.__index = Vec")
	l.line("M.Vec = Vec")
	l.line("function Vec.new(x, y) return setmetatable({%s}, Vec) end", pick(l.generator, "x = x * 1, y = y * 1", "x = x or 0, y = y or 0", "x = x, y = y"))
	for _, method := range []struct {
		routine
		code string
	}{
		{routine{"Vec.__add", "vv", 'v'}, "function Vec.__add(a, b) return Vec.new(a.x + b.x, a.y + b.y) end"},
		{routine{"($v + $v):dot", "v", 'f'}, "function Vec:dot(b) return self.x * b.x + self.y * b.y end"},
		{routine{"(-$v):clone", "", 'v'}, "function Vec.__unm(a) return Vec.new(-a.x, -a.y) end function Vec:clone() return Vec.new(self.x, self.y) end"},
		{routine{"($v * $f):clone", "", 'v'}, `function Vec.__mul(a, b) if type(a) == "number" then a, b = b, a end if type(b) == "number" then return Vec.new(a.x * b, a.y * b) end return Vec.new(a.x * b.x, a.y * b.y) end`},
		{routine{"Vec.__eq", "vv", 'b'}, "function Vec.__eq(a, b) return a.x == b.x and a.y == b.y end"},
		{routine{"$v:scale", "f", 'v'}, "function Vec:scale(k) self.x, self.y = self.x * k, self.y * k return self end"},
		{routine{"$v:limit", "f", 'v'}, "function Vec:limit(most) if self.x > most then return Vec.new(most, self.y) end return self end"},
	} {
		// The first three are always there, as later calls use them.
		if len(l.routines) < 3 || l.chance(40) {
			l.line("%s", method.code)
			l.routines = append(l.routines, method.routine)
		}
	}
}

// An idiom is a way to write a class. In its lines CLASS is the class, PARENT its parent, PARAMS
// the constructor's parameters, FIELDS a table constructor's items, and a line STORES sets the same fields of self.
type idiom struct {
	prelude, base, derived string
	make                   string // what is called for a new object
}

const extendPrelude = `local Object = {}
Object.__index = Object
function Object:extend()
  local class = {}
  class.__index, class.super = class, self
  return setmetatable(class, {__index = self, __call = function(c, ...) local o = setmetatable({}, c) o:init(...) return o end})
end`

var idioms = []idiom{
	{
		base:    "local CLASS = {}\nCLASS.__index = CLASS\nfunction CLASS.new(PARAMS) return setmetatable({FIELDS}, CLASS) end",
		derived: "local CLASS = setmetatable({}, PARENT)\nCLASS.__index = CLASS\nfunction CLASS.new(PARAMS)\n  local self = PARENT.new(PARAMS)\n  self.rank = 1\n  return setmetatable(self, CLASS)\nend",
		make:    "CLASS.new",
	},
	{
		base:    "local CLASS = {}\nfunction CLASS:new(PARAMS)\n  local o = {FIELDS}\n  setmetatable(o, self)\n  self.__index = self\n  return o\nend",
		derived: "local CLASS = setmetatable({rank = 1}, {__index = PARENT})",
		make:    "CLASS:new",
	},
	{
		base: "local CLASS = {}\nCLASS.__index = CLASS\nlocal function new(PARAMS)\n  local self = setmetatable({}, CLASS)\nSTORES\n  return self\nend\nsetmetatable(CLASS, {__call = function(_, ...) return new(...) end})",
		make: "CLASS",
	},
	{
		prelude: extendPrelude,
		base:    "local CLASS = Object:extend()\nfunction CLASS:init(PARAMS)\nSTORES\nend",
		derived: "local CLASS = PARENT:extend()\nfunction CLASS:init(PARAMS)\n  CLASS.super.init(self, PARAMS)\n  self.rank = 1\nend",
		make:    "CLASS",
	},
}

// classes writes the class Unit, and perhaps a subclass.
func (l *library) classes() {
	fields := []place{{code: ".hp", sort: 'f'}}
	values := []string{"hp * 1"}
	for range l.random.IntN(3) {
		if sort := l.someSort(); sort != 'o' {
			fields, values = append(fields, place{code: "." + l.name("own_"+string(sort)), sort: sort}), append(values, l.value(sort, 0))
		}
	}
	var items, stores []string
	for i, field := range fields {
		items, stores = append(items, field.code[1:]+" = "+values[i]), append(stores, "  self"+field.code+" = "+values[i])
	}
	l.fields = fields
	if l.chance(25) {
		l.selfContained(strings.Join(items, ", "))
		return
	}
	style := pick(l.generator, idioms...)
	open := func(class, lines string) {
		spell := strings.NewReplacer("CLASS", class, "PARENT", "Unit", "PARAMS", "hp", "FIELDS", strings.Join(items, ", "), "STORES", strings.Join(stores, "\n"))
		if l.annotated {
			l.line("---@class %s", map[string]string{"Unit": "Unit", "Tank": "Tank: Unit"}[class])
		}
		l.line("%s\nM.%s = %[2]s", spell.Replace(lines), class)
		l.newObjects = append(l.newObjects, spell.Replace(style.make)+"($f)")
	}
	l.line("%s", style.prelude)
	open("Unit", style.base)
	self, first := place{"self", 'o', true}, len(l.routines)
	l.methods("$o:", func(name string, r routine) { l.define("function Unit:"+name+"(%s)", "", r, self) })
	if style.derived == "" || l.chance(45) {
		return
	}
	open("Tank", style.derived)
	all := l.routines
	for i := first; i < len(all); i++ {
		if name := strings.TrimPrefix(all[i].call, "$o:"); l.chance(60) {
			// An override calls only earlier methods, or the one that it replaces.
			inherited := routine{"Unit." + name, "o" + all[i].params, all[i].result}
			l.routines = append(slices.Clone(all[:i]), inherited, inherited)
			l.define("function Tank:"+name+"(%s)", "", all[i], self, place{code: "self.rank", sort: 'i'})
		}
	}
	l.routines = all
}

func (l *library) methods(call string, define func(name string, r routine)) {
	for range 1 + l.random.IntN(3) {
		name, r := l.name("act"), l.signature()
		define(name, r)
		r.call = call + name
		l.routines = append(l.routines, r)
	}
}

// selfContained writes a class with no metatable: each object carries its own functions, or closures over itself.
func (l *library) selfContained(items string) {
	self := place{"self", 'o', true}
	l.line("function M.unit(hp)")
	l.within(func() {
		if l.chance(50) {
			l.line("return {%s,", items)
			l.within(func() {
				l.methods("$o:", func(name string, r routine) { l.define(name+" = function(self, %s)", ",", r, self) })
			})
			l.line("}")
			return
		}
		l.line("local self = {%s}", items)
		l.declare('f', 0)
		l.methods("$o.", func(name string, r routine) { l.define(fmt.Sprint("function self.", name, "(%s)"), "", r, self) })
		l.line("return self")
	})
	l.line("end")
	l.newObjects = []string{"M.unit($f)"}
}
