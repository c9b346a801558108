package ir

import (
	"errors"
	"fmt"
	"slices"
)

// Check reports each way in which a finished program breaks the rules of the form. The emitter
// relies on them: a variable that is used outside its scope, for one, may be given the name of
// another, and the Go would still compile.
func (p *Program) Check() error {
	c := &checker{program: p, visible: map[Expr]bool{}}
	for _, constant := range p.Constants {
		c.visible[constant] = true
	}
	for _, field := range p.Fields {
		c.visible[field] = true
	}
	for _, fn := range p.Funcs {
		c.visible[fn] = true
	}
	for _, fn := range p.Funcs {
		c.declared = fn
		c.function(fn)
	}
	return errors.Join(c.faults...)
}

type checker struct {
	program  *Program
	visible  map[Expr]bool // constants, functions and variables
	locals   []*Var        // those in scope, the innermost last
	declared *Func         // the top-level function at hand
	frame
	faults []error
}

// A frame is what a closure does not share with the function around it.
type frame struct {
	fn      *Func
	loops   []*For
	targets []*Label // of the enclosing blocks
}

func (c *checker) require(holds bool, format string, args ...any) bool {
	if !holds {
		for i, arg := range args {
			switch node := arg.(type) {
			case Expr:
				args[i] = newWriter().expr(node)
			case Stmt:
				args[i] = newWriter().stmt(node)
			}
		}
		c.faults = append(c.faults, fmt.Errorf("in %s (%s): %s", c.declared.Hint, c.declared.From, fmt.Sprintf(format, args...)))
	}
	return holds
}

// scope opens a scope, and returns what closes it.
func (c *checker) scope() func() {
	locals, outer := len(c.locals), c.frame
	return func() {
		for _, v := range c.locals[locals:] {
			delete(c.visible, v)
		}
		c.locals, c.frame = c.locals[:locals], outer
	}
}

func (c *checker) declare(vars []*Var) {
	for _, v := range vars {
		if v != nil && c.require(!c.visible[v], "%v is declared twice", v) {
			c.require(v.Type != nil, "%v has no type", v)
			c.visible[v], c.locals = true, append(c.locals, v)
		}
	}
}

func (c *checker) function(fn *Func) {
	defer c.scope()()
	c.frame = frame{fn: fn}
	c.declare(fn.Params)
	c.declare(fn.NamedResults)
	c.block(&fn.Body)
}

func (c *checker) block(body *[]Stmt) {
	defer c.scope()()
	for _, s := range *body {
		if target, ok := s.(*Target); ok {
			c.targets = append(c.targets, target.Label)
		}
	}
	for _, s := range *body {
		c.stmt(s)
	}
}

func (c *checker) stmt(s Stmt) {
	if loop, ok := s.(*For); ok {
		c.loop(loop)
		return
	}
	Parts(s, c.expr, c.block)
	switch s := s.(type) {
	case *Declare:
		if c.declare(s.Vars); len(s.Values) > 0 {
			c.stores(s, typesOfVars(s.Vars), s.Values)
		}
	case *Assign:
		for _, v := range Assigned(s) {
			c.require(c.visible[v], "%v is assigned outside its scope", v)
		}
		c.stores(s, typesOf(s.Targets), s.Values)
	case *Return:
		if len(s.Values) > 0 || len(c.fn.NamedResults) == 0 {
			c.stores(s, c.fn.Results, s.Values)
		}
	case *If:
		c.stores(s.Cond, []*Type{Bool}, []Expr{s.Cond})
	case *Jump:
		c.require(c.canJump(s), "%v has nowhere to go", s)
	}
}

func (c *checker) canJump(s *Jump) bool {
	if s.Word == "goto" {
		return slices.Contains(c.targets, s.Label)
	}
	return slices.ContainsFunc(c.loops, func(loop *For) bool { return s.Label == nil || s.Label == loop.Label })
}

func (c *checker) loop(s *For) {
	defer c.scope()()
	if s.Range != nil {
		c.expr(&s.Range)
	}
	if s.Init != nil {
		c.stmt(s.Init)
	}
	if s.Cond != nil {
		c.expr(&s.Cond)
	}
	if s.Post != nil {
		c.stmt(s.Post)
	}
	c.loops = append(c.loops, s)
	c.block(&s.Body)
}

// stores checks that values, or the results of a lone call, fit some places. A nil type is not known.
func (c *checker) stores(where any, places []*Type, values []Expr) {
	given := typesOf(values)
	if len(values) == 1 {
		if call, ok := values[0].(*Call); ok {
			if given = resultsOf(call); given == nil {
				return // it calls the runtime, whose signatures the form does not hold
			}
		}
	}
	if c.require(len(given) == len(places), "%v has %d values for %d places", where, len(given), len(places)) {
		for i, place := range places {
			c.require(fits(given[i], place), "%v puts %v in a place for %v", where, given[i], place)
		}
	}
}

// fits leaves function types to Go, as a named one takes any other with its signature.
func fits(given, place *Type) bool {
	if given == nil || place == nil || given == place || place.Kind == Interface {
		return true
	}
	if given.Kind != place.Kind || given.Kind == Struct {
		return false
	}
	return given.Kind == Function || given.Name == place.Name && slices.EqualFunc(given.Args, place.Args, fits)
}

func (c *checker) expr(at *Expr) {
	if !c.require(*at != nil, "an operand is missing") {
		return
	}
	Operands(*at, c.expr)
	switch e := (*at).(type) {
	case *Var, *Const, *Func:
		c.require(c.visible[e], "%v is used outside its scope", e)
	case *Closure:
		c.function(e.Func)
	case *Cache:
		c.require(e.Index < c.program.Caches, "%v is past the %d that there are", e, c.program.Caches)
	case *Select:
		c.require((e.Field == nil) != (e.Method == ""), "%v must select either a field or a method", e)
	case *Binary:
		c.require(fits(typeOf(e.X), typeOf(e.Y)), "%v has operands of two types", e)
		if e.Op == "+" || e.Op == "-" {
			c.require(!mayFuse(e.X) && !mayFuse(e.Y), "%v has a product that Go may fuse with the sum", e)
		}
	case *Composite:
		c.composite(e)
	case *Call:
		if fn, ok := e.Fun.(*Func); ok && (!fn.Variadic || e.Spread) {
			c.stores(e, typesOfVars(fn.Params), e.Args)
		}
	}
}

func mayFuse(e Expr) bool {
	product, ok := e.(*Binary)
	return ok && product.Op == "*" && !product.Rounded && typeOf(product) == Float64
}

func (c *checker) composite(e *Composite) {
	if e.Fields == nil {
		return
	}
	places := make([]*Type, len(e.Fields))
	for i, field := range e.Fields {
		places[i] = field.Type
		c.require(e.Type.Kind != Struct || slices.Contains(e.Type.Fields, field), "%v has a field of another type", e)
	}
	c.stores(e, places, e.Values)
}

// typeOf returns the type of e where the form holds it, else nil.
func typeOf(e Expr) *Type {
	switch e := e.(type) {
	case *Var:
		return e.Type
	case *Select:
		if e.Field != nil {
			return e.Field.Type
		}
	case *Convert:
		return e.Type
	case *Composite:
		return e.Type
	case *Call:
		if results := resultsOf(e); len(results) == 1 {
			return results[0]
		}
	case *Binary:
		if slices.Contains([]string{"==", "!=", "<", "<=", ">", ">="}, e.Op) {
			return Bool
		} else if t := typeOf(e.X); t != nil {
			return t
		}
		return typeOf(e.Y)
	}
	return nil
}

func typesOf(list []Expr) []*Type {
	types := make([]*Type, len(list))
	for i, e := range list {
		types[i] = typeOf(e)
	}
	return types
}

func typesOfVars(vars []*Var) []*Type {
	types := make([]*Type, len(vars))
	for i, v := range vars {
		if v != nil {
			types[i] = v.Type
		}
	}
	return types
}
