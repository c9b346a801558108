package interp

import (
	"errors"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

// ErrUnreadable ends a run that reaches code with a syntax error, or an operator that only PICO-8 has.
var ErrUnreadable = errors.New("the run reached code that cannot be read")

// A Machine is a script's state, with the code that has been compiled for it.
// It must be used by one goroutine at a time.
type Machine struct {
	// Unbound, if set before the first call, gives the value of an outer local
	// that is unset, or of a global that is nil and was never assigned. It is
	// asked at each read.
	Unbound func(file *parse.File, name *parse.Name) lua.Value
	// Constructed, if set before the first call, is told of each table that a constructor makes.
	Constructed func(file *parse.File, constructor *parse.Table, table lua.Value)

	l           *lua.State
	dialect     core.Dialect
	options     []lua.Option
	showsLocals bool

	units      map[*parse.File]*unit
	taps       map[parse.Node]*tap
	outer      map[*parse.Variable]*outerLocal
	nilGlobals map[string]bool
}

var runtimeDialects = map[parse.Dialect]core.Dialect{
	parse.AnyLua: core.Lua54, parse.Lua51: core.Lua51, parse.Lua52: core.Lua52, parse.Lua53: core.Lua53,
	parse.Lua54: core.Lua54, parse.Lua55: core.Lua55, parse.LuaJIT: core.LuaJIT, parse.Luau: core.Luau,
	parse.GLua: core.LuaJIT, parse.Cfx: core.Lua54, parse.Pico8: core.Lua52,
}

// RuntimeDialect returns the dialect whose behaviour a script gets. For GLua,
// FiveM's Lua and PICO-8, it is the one that they are built on.
func RuntimeDialect(d parse.Dialect) core.Dialect { return runtimeDialects[d] }

// New returns a machine with the standard library of a dialect. As with a
// generated package, a script reaches nothing outside but what options grant.
func New(dialect parse.Dialect, options ...lua.Option) *Machine {
	m := &Machine{
		dialect: RuntimeDialect(dialect), options: options,
		units: map[*parse.File]*unit{}, taps: map[parse.Node]*tap{},
		outer: map[*parse.Variable]*outerLocal{}, nilGlobals: map[string]bool{},
	}
	m.start()
	return m
}

func (m *Machine) start() {
	m.l = stdlib.NewState(m.dialect, m.options...)
	m.l.Promise(lua.CountsSteps | lua.HoldsVariables)
	stdlib.SetCompiler(m.l, m.compileText)
}

// Reset starts afresh with new globals and libraries, and with the outer locals
// unset. It keeps the taps and the compiled code. Earlier values stay usable.
func (m *Machine) Reset() {
	_ = m.Close() // an error could only be about files of the script that is being dropped
	m.ClearLocals()
	clear(m.nilGlobals)
	m.start()
}

// Close ends the script's coroutines, and closes its files.
func (m *Machine) Close() error { return m.Host().Close() }

// Host returns the handle on the script's globals and limits, until the next Reset.
func (m *Machine) Host() *lua.Host { return m.l.Host() }

// State returns the script's state, until the next Reset.
func (m *Machine) State() *lua.State { return m.l }

// Call calls a function. The machine stays usable after an error.
func (m *Machine) Call(f lua.Value, args ...lua.Value) ([]lua.Value, error) {
	return m.Host().Call(f, args...)
}

// Stop ends the innermost Call with err, past every pcall. It is for a tap or a
// Go function that the script has called, and does not return.
func (m *Machine) Stop(err error) { m.l.Abort(err) }

// Chunk returns the main function of a file. Messages call the file by the
// name that it had when the machine first saw it.
func (m *Machine) Chunk(file *parse.File, name string) lua.Value {
	return m.ChunkIn(m.l.Globals(), file, name)
}

// ChunkIn is Chunk with another table for the globals.
func (m *Machine) ChunkIn(env lua.Value, file *parse.File, name string) lua.Value {
	return m.unit(file, name).main(env)
}

func (u *unit) main(env lua.Value) lua.Value {
	return u.machine.complete(u.prototypeOf(u.file.Main).newClosure(0, &env))
}

// complete makes a function of a closure that no other made.
func (m *Machine) complete(fn *closure) lua.Value {
	if m.dialect < core.Lua52 {
		return fn.value(*fn.env)
	}
	return fn.value(lua.Value{})
}

func (m *Machine) unit(file *parse.File, name string) *unit {
	u := m.units[file]
	if u == nil {
		u = m.newUnit(file, name, "@"+name)
		m.units[file] = u
	}
	return u
}

func (m *Machine) newUnit(file *parse.File, name, source string) *unit {
	return &unit{machine: m, file: file, name: name, source: source, clearsSlots: watchesCollector(file.Code), prototypes: map[piece]*prototype{}}
}

// Definition returns where an interpreted function is written, or nils for any other value.
func (m *Machine) Definition(f lua.Value) (*parse.File, *parse.Function) {
	if f.IsFunction() {
		if fn := closureOf(f.AsFunction()); fn != nil {
			return fn.prototype.unit.file, fn.prototype.node
		}
	}
	return nil, nil
}

// Upvalues returns the cells of an interpreted function, in the order of its
// node's Upvalues. Functions that share a variable share its cell.
func (m *Machine) Upvalues(f lua.Value) []*lua.Value {
	if file, _ := m.Definition(f); file != nil {
		return closureOf(f.AsFunction()).upvalues
	}
	return nil
}

// Operator returns a function that applies an operator to its one or two arguments.
func (m *Machine) Operator(op parse.Op) lua.Value {
	operands := &pair{left: operand{slot: slotAt(0)}, right: operand{slot: slotAt(1)}}
	var eval expr
	switch {
	case op == parse.Not:
		eval = func(f *frame) lua.Value { return lua.Bool(!operands.left.get(f).Truthy()) }
	case op == parse.And || op == parse.Or:
		eval = operands.logical(op)
	case op.IsComparison():
		eval = truthValue(operands.comparison(op))
	default:
		eval = operands.arithmetic(op, m.dialect)
	}
	fn := &closure{prototype: &prototype{body: []stmt{func(f *frame) (lua.Value, int) { return eval(f), 1 }}}}
	return lua.Closure(entryFor(2)(fn))
}

// Index returns v[key], with metamethods.
func (m *Machine) Index(v, key lua.Value) (result lua.Value, err error) {
	defer m.l.Recover(m.l.Mark(), &err)
	return m.l.Index(v, key, ""), nil
}
