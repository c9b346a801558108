package driver

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A callee is what a step calls.
type callee struct {
	*callable
	on       *variable // the object or the function, if there is one
	function func() reflect.Value
	code     func(args []string) string
	guard    func() bool
	luaGuard string
	before   string // Lua that runs first
}

// callExport adds a call and the steps that its arguments need, and returns the variables of its results.
func (p *planner) callExport(c *callable) []*variable {
	export := p.Exports[c.export]
	if export.IsMethod() {
		if object := p.obtain(c.receiver); object != nil {
			return p.callMethod(object, c)
		}
		return nil
	}
	root := "M"
	if export.Global {
		root = "G"
	}
	target := callee{callable: c, code: func(args []string) string { return callCode(root, export, args) }}
	target.function = func() reflect.Value {
		if export.Receiver == "" {
			return reflect.ValueOf(p.Functions[export.GoName])
		} else if p.script.IsValid() {
			return p.script.MethodByName(export.GoName)
		}
		return reflect.Value{}
	}
	if len(export.Path) == 1 {
		target.before = "expect(" + root + ", " + Quote(export.Path[0]) + ") "
	}
	return p.addCall(target)
}

func (p *planner) callMethod(object *variable, c *callable) []*variable {
	export := p.Exports[c.export]
	return p.addCall(callee{
		callable: c, on: object,
		function: func() reflect.Value { return object.value.MethodByName(export.GoName) },
		code:     func(args []string) string { return methodCode(object, export, args) },
	})
}

// callThrough calls one of the methods of an interface.
func (p *planner) callThrough(object *variable) {
	methods := slices.DeleteFunc(slices.Clone(p.callables), func(c *callable) bool {
		_, declared := object.shape.MethodByName(p.Exports[c.export].GoName)
		return !declared || c.receiver == nil || !c.receiver.Implements(object.shape.Type)
	})
	if len(methods) > 0 {
		p.callMethod(object, pick(p, methods))
	}
}

// callVariable calls a function that the script gave.
func (p *planner) callVariable(v *variable) {
	if v.origin < 0 {
		return
	}
	target := callee{on: v, code: func(args []string) string { return callCode(v.name, Export{}, args) }}
	if v.shape.kind == function {
		target.callable, target.function = p.callableOf(v.shape.Type, v.origin, true), func() reflect.Value { return v.value }
	} else if p.NewScript != nil {
		value := func() rt.Value { return v.value.Interface().(rt.Value) }
		target.callable = p.callableOf(reflect.TypeFor[func(...rt.Value) ([]rt.Value, error)](), v.origin, true)
		target.function = func() reflect.Value { return p.asFunc(value()) }
		target.guard, target.luaGuard = func() bool { return value().TypeName() == "function" }, "type("+v.name+`) == "function" or nil`
	} else {
		return
	}
	p.addCall(target)
}

func (p *planner) addCall(c callee) (results []*variable) {
	args, ok := p.arguments(c.callable)
	if !ok || p.isFull() {
		return nil
	}
	s := &step{Step: Step{Export: c.export, Direct: c.callable == p.callables[c.export]}, needs: needsOf(args), guard: c.guard}
	if c.on != nil {
		s.needs = append(s.needs, c.on)
	}
	kept := c.results
	if c.open {
		kept = append(slices.Clone(kept), p.dynamic())
	}
	for _, result := range kept {
		results = append(results, p.declare(result, c.export))
		s.Targets = append(s.Targets, results[len(results)-1].name)
	}
	call := c.code(codesOf(args))
	if s.Text = strings.TrimPrefix(strings.TrimPrefix(call, "M."), "G."); c.packed {
		call = "{" + call + "}"
	}
	code := fmt.Sprintf("call(%s, function() return %s end)", indexes(c.results), call)
	if len(results) > 0 {
		code = strings.Join(s.Targets, ", ") + " = " + code
	}
	for _, v := range s.needs {
		code += lookCode(v)
	}
	s.run = func() {
		for i, value := range p.call(c.function(), c.callable, evalAll(args)) {
			if i < len(results) {
				results[i].set(value, kept[i])
			}
		}
		for _, v := range s.needs {
			p.look(v)
		}
	}
	p.add(s, c.luaGuard, c.before+code)
	return results
}

func (p *planner) arguments(c *callable) (args []expression, ok bool) {
	params := c.params
	if last := len(params) - 1; c.variadic {
		params = slices.Concat(params[:last], slices.Repeat(params[last:], p.random.IntN(6)))
	}
	for _, param := range params {
		arg, ok := p.argument(param)
		if !ok {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}

// argument passes a table in a variable, so that it can be looked at afterwards and passed again.
// Lua gets that very table even where Go gets a copy: the two may differ only if Go should have taken a pointer.
func (p *planner) argument(s *shape) (expression, bool) {
	if x, ok := p.sometimesNil(s); ok {
		return x, true
	}
	earlier := p.holding(func(v *variable) bool { return v.shape == s })
	switch {
	case s.kind == optional:
		x, ok := p.argument(s.element)
		return some(s, x), ok
	case s.isScalar() && len(earlier) > 0 && p.chance(15):
		return pick(p, earlier).expression(), true
	case s.isScalar(), s.kind == dynamic && p.chance(40):
		return p.constantArgument(s), true
	}
	if v := p.obtain(s); v != nil {
		return v.expression(), true
	}
	return p.null(s), p.makesFromNil && (s.kind == pointer || s.Kind() == reflect.Interface)
}

// constantArgument often repeats an earlier one, which may be the name of something that the script has kept.
func (p *planner) constantArgument(s *shape) expression {
	if earlier := p.passed[s]; len(earlier) > 0 && s.kind != float && p.chance(30) {
		return pick(p, earlier)
	}
	x := p.dynamicScalar()
	if s.kind != dynamic {
		x = p.scalar(s)
	}
	p.passed[s] = append(p.passed[s], x)
	return x
}

// obtain returns a variable that fits a shape, or nil. It is an earlier one, a literal, or a result of the script.
func (p *planner) obtain(s *shape) *variable {
	fits := func(v *variable) bool { return v.shape.AssignableTo(s.Type) }
	earlier := p.holding(fits)
	if len(earlier) > 0 && (p.chance(60) || p.isFull()) {
		// The latest is favoured, so that it is often passed twice in one call.
		return pick(p, append(earlier, earlier[len(earlier)-1]))
	}
	ways := []func(*shape) *variable{p.fromLiteral, p.fromScript}
	if p.busy && p.chance(40) {
		slices.Reverse(ways)
	}
	for _, way := range ways {
		if p.isFull() {
			break
		} else if v := way(s); v != nil {
			return v
		}
	}
	if len(earlier) > 0 {
		return pick(p, earlier)
	} else if len(p.making) == 0 && !p.isFull() {
		// A constructor such as "Class:new(o)" takes an object of its own class, and so must first be given none.
		p.makesFromNil = true
		v := p.fromScript(s)
		if p.makesFromNil = false; v != nil {
			return v
		}
	}
	p.lacks = s.String()
	return nil
}

func (p *planner) fromLiteral(s *shape) *variable {
	if s.kind == function || s.kind == dynamic && p.chance(15) {
		return p.callback(s)
	} else if x, ok := p.literal(s, 0); ok {
		return p.assign(s, x)
	}
	return nil
}

// fromScript calls one of the exports that give a value of a shape, or that value in its other form: a pointer or not.
func (p *planner) fromScript(s *shape) *variable {
	if slices.Contains(p.making, s) {
		return nil
	}
	p.making = append(p.making, s)
	defer func() { p.making = p.making[:len(p.making)-1] }()
	fits := func(given *shape) bool { return given.present().AssignableTo(s.Type) }
	converts := func(given *shape) bool { return pointsTo(given.present(), s) || pointsTo(s, given.present()) }
	for _, suits := range []func(*shape) bool{fits, converts} {
		for _, i := range p.random.Perm(len(p.callables)) {
			if at := slices.IndexFunc(p.callables[i].results, suits); at >= 0 {
				if results := p.callExport(p.callables[i]); results != nil {
					return p.converted(results[at], s)
				}
			}
		}
	}
	return nil
}

func pointsTo(from, to *shape) bool { return from.kind == pointer && from.element == to }

// converted returns v or, if that does not fit, "*v" or a pointer to a copy of v.
func (p *planner) converted(v *variable, s *shape) *variable {
	switch {
	case pointsTo(s, v.shape):
		return p.assign(s, address(copyOf(v.expression(), v.shape)))
	case pointsTo(v.shape, s):
		return p.assign(s, copyOf(expression{v.name, []*variable{v}, func() reflect.Value { return v.value.Elem() }}, s))
	}
	return v
}

// callback makes a Go func that notes its arguments, and gives some results in turn.
func (p *planner) callback(s *shape) *variable {
	signature := s.Type
	if s.kind == dynamic {
		signature = reflect.TypeFor[func(...rt.Value) rt.Value]()
	}
	c := p.callableOf(signature, -1, true)
	if c.open || slices.Contains(p.making, s) {
		return nil
	}
	p.making = append(p.making, s)
	defer func() { p.making = p.making[:len(p.making)-1] }()
	var turns [3][]expression
	var texts, codes []string
	for i := range turns {
		for _, result := range c.results {
			x, ok := p.stored(result, 1)
			if !ok {
				return nil
			}
			turns[i] = append(turns[i], x)
		}
		texts = append(texts, "("+strings.Join(codesOf(turns[i]), ", ")+")")
		codes = append(codes, "function() return "+strings.Join(codesOf(turns[i]), ", ")+" end")
	}
	v := p.declare(s, -1)
	rest := 0
	if c.variadic {
		rest = c.params[len(c.params)-1].index
	}
	made := Step{Targets: []string{v.name}, Text: "a Go func that returns " + strings.Join(texts, ", ") + " in turn", Export: -1}
	p.add(&step{Step: made, needs: needsOf(slices.Concat(turns[:]...)), run: func() {
		v.value = p.makeFunc(v.name, signature, c, turns[:])
		if fn, ok := v.value.Interface().(func(...rt.Value) rt.Value); ok && s.kind == dynamic {
			v.value = reflect.ValueOf(rt.Func(func(args []rt.Value) ([]rt.Value, error) { return []rt.Value{fn(args...)}, nil }))
		}
	}}, "", fmt.Sprintf("%s = callback(%[1]q, %s, %d, {%s})", v.name, indexes(c.params), rest, strings.Join(codes, ", ")))
	return v
}

func (h *host) makeFunc(name string, signature reflect.Type, c *callable, turns [][]expression) reflect.Value {
	calls := 0
	return reflect.MakeFunc(signature, func(args []reflect.Value) []reflect.Value {
		shapes := c.params
		if last := len(args) - 1; c.variadic {
			rest := args[last]
			args, shapes = args[:last], slices.Concat(shapes[:last], slices.Repeat(shapes[last:], rest.Len()))
			for _, arg := range rest.Seq2() {
				args = append(args, arg)
			}
		}
		h.calledBack(name, args, shapes)
		results := evalAll(turns[calls%len(turns)])
		if calls++; c.fails {
			results = append(results, reflect.Zero(reflect.TypeFor[error]()))
		}
		return results
	})
}
