package interp

import (
	"slices"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A unit is a file with what has been compiled of it.
type unit struct {
	machine     *Machine
	file        *parse.File
	name        string // as messages give it
	source      string // as debug.getinfo gives it
	prototypes  map[piece]*prototype
	isLoaded    bool
	clearsSlots bool
	longStrings map[string]string // one copy of each constant, as Lua keeps
	lastLine    line
}

// A piece identifies a function, or an expression or statements that are run as one.
type piece struct {
	first parse.Node
	count int // of statements or expressions; 0 for a function
}

// A prototype is what all the closures of one function share.
type prototype struct {
	// prologue, if not nil, does what the commonest calls do not need. At first it compiles the body.
	prologue func(f *frame, arguments int)
	body     []stmt
	at       core.Site

	lua.Definition
	unit     *unit
	node     *parse.Function // nil for another piece
	span     parse.Span
	slots    int
	entry    func(*closure) lua.Code
	contents func(*compiler) []stmt
}

// A closure is a Lua function.
type closure struct {
	lua.Function // first, for closureOf
	prototype    *prototype
	upvalues     []*lua.Value // in the order of parse.Function.Upvalues
	env          *lua.Value   // _ENV, from Lua 5.2 on
	room         [3]*lua.Value
}

// closureOf returns nil for a function that is not interpreted.
func closureOf(fn *lua.Function) *closure {
	if fn.Definition == nil || fn.Definition.Upvalue == nil {
		return nil
	}
	return (*closure)(unsafe.Pointer(fn))
}

func (u *unit) prototypeOf(node *parse.Function) *prototype {
	p := u.prototypes[piece{first: node}]
	if p == nil {
		slots := len(node.Params) + slotsFor(node.Body.Stmts)
		p = u.addPrototype(piece{first: node}, node.Span(), slots, func(c *compiler) []stmt { return c.block(node.Body) })
		p.node, p.Parameters, p.IsVararg = node, len(node.Params), node.IsVararg
		p.ParameterNames = make([]string, len(node.Params))
		for i, name := range node.Params {
			p.ParameterNames[i] = name.Name
		}
		if node.Parent != nil {
			p.FirstLine, p.LastLine = u.lineAt(node.Span().Start).number, u.lineAt(endOf(node)).number
		}
	}
	return p
}

func (u *unit) addPrototype(key piece, span parse.Span, slots int, contents func(*compiler) []stmt) *prototype {
	p := &prototype{unit: u, span: span, slots: slots, entry: entryFor(slots), contents: contents}
	p.at = u.lineAt(span.Start).site
	p.Definition = lua.Definition{Source: u.source, ShortSource: u.name, IsLoaded: u.isLoaded, IsVararg: true, Upvalue: upvalueOf}
	p.prologue = compileOnEntry
	u.prototypes[key] = p
	return p
}

// slotsFor returns how many locals of some statements are in scope at once.
func slotsFor(stmts []parse.Stmt) (most int) {
	declared := 0
	for _, s := range stmts {
		own := 0
		switch s := s.(type) {
		case *parse.Local:
			declared += len(s.Names)
		case *parse.LocalFunction:
			declared++
		case *parse.NumericFor:
			own = 1
		case *parse.GenericFor:
			own = len(s.Names) + 1 // see showClosedValue
		}
		most = max(most, declared)
		parse.EachChild(s, func(child parse.Node) {
			if block, ok := child.(*parse.Block); ok {
				most = max(most, declared+own+slotsFor(block.Stmts))
			}
		})
	}
	return most
}

// newClosure returns a function whose upvalues are yet to be filled in.
func (p *prototype) newClosure(upvalues int, env *lua.Value) *closure {
	fn := &closure{prototype: p, env: env}
	if upvalues <= len(fn.room) {
		fn.upvalues = fn.room[:upvalues]
	} else {
		fn.upvalues = make([]*lua.Value, upvalues)
	}
	return fn
}

// value completes the closure. Before Lua 5.2, it has an environment of its own.
func (fn *closure) value(env lua.Value) lua.Value {
	fn.Code, fn.Environment, fn.Definition = fn.prototype.entry(fn), env.Table(), &fn.prototype.Definition
	return fn.Box()
}

// A compiler turns the body of one function into closures.
type compiler struct {
	*unit
	dialect  core.Dialect
	function *parse.Function // nil for another piece

	slots       map[*parse.Variable]slot
	showsLocals bool
	shown       []shownLocal             // the locals in scope, if the machine shows them
	top         int                      // slots in use
	exposed     map[*parse.Variable]bool // locals that the machine's caller may read
	labels      []*parse.Label           // those of the blocks entered so far
	loops       int                      // open loops
	closing     int                      // open to-be-closed variables, which rule out tail calls

	depth, deepest int // bytes of Go's stack that closures within closures take
}

func compileOnEntry(f *frame, arguments int) {
	p := f.fn.prototype
	p.compile()
	if p.prologue != nil {
		p.prologue(f, arguments)
	}
}

func (p *prototype) compile() {
	c := &compiler{unit: p.unit, dialect: p.unit.machine.dialect, function: p.node, slots: map[*parse.Variable]slot{}}
	c.showsLocals = c.machine.showsLocals
	if p.slots > mostSlots || p.unit.file.Refusal != nil {
		p.prologue, p.body = nil, []stmt{discard(unreadable)}
		return
	}
	var parameters []destination
	if p.node != nil {
		parameters = c.declareAll(p.node.Params)
	}
	p.body = p.contents(c)
	p.prologue = prologue(parameters, p.IsVararg, extraLevels(p.slots, c.deepest))
}

// prologue returns nil if the arguments that the frame starts with are all that a function needs.
func prologue(parameters []destination, isVararg bool, levels int) func(*frame, int) {
	allPlain := !slices.ContainsFunc(parameters, func(d destination) bool { return d.store != nil })
	if allPlain && len(parameters) <= argumentSlots && !isVararg && levels == 0 {
		return nil
	}
	return func(f *frame, n int) {
		for i := argumentSlots; i < len(parameters); i++ {
			*f.local(slotAt(i)) = f.l.Arg(i, n)
		}
		if isVararg && n > len(parameters) {
			f.varargs = varargs(f, len(parameters), n)
		}
		for i := 0; !allPlain && i < len(parameters); i++ {
			parameters[i].set(f, *f.local(slotAt(i)))
		}
		f.l.Reserve(levels)
	}
}

// varargs copies the n arguments but the first skip.
func varargs(f *frame, skip, n int) []lua.Value {
	values := lua.Weighed(f.l, make([]lua.Value, n-skip))
	for i := skip; i < n; i++ {
		if i < argumentSlots {
			values[i-skip] = *f.local(slotAt(i))
		} else {
			values[i-skip] = f.l.Arg(i, n)
		}
	}
	return values
}

// closureExpr compiles a function expression, but not yet its body.
func (c *compiler) closureExpr(e *parse.Function) expr {
	n := &struct {
		prototype *prototype
		upvalues  []capture
		hasOwnEnv bool
	}{c.prototypeOf(e), make([]capture, len(e.Upvalues)), c.dialect < core.Lua52}
	for i, v := range e.Upvalues {
		n.upvalues[i] = c.capture(v)
	}
	return func(f *frame) lua.Value {
		fn := n.prototype.newClosure(len(n.upvalues), f.fn.env)
		for i := range n.upvalues {
			fn.upvalues[i] = n.upvalues[i].cell(f)
		}
		if n.hasOwnEnv {
			return f.l.Weigh(fn.value(f.fn.Env()))
		}
		return f.l.Weigh(fn.value(lua.Value{}))
	}
}
