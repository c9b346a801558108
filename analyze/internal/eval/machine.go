package eval

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Host supplies what the running code names but did not declare: a global,
// or a local of a function around it. It reports false for a name whose value
// it does not know, which ends the run.
type Host func(m *Machine, name *parse.Name) (Value, bool)

// DefaultSteps is enough for any vector or quaternion helper.
const DefaultSteps = 4000

const deepestCall = 60

// A Machine runs code on one goroutine.
type Machine struct {
	Dialect parse.Dialect
	Host    Host // may be nil, to supply only the [Library]
	Steps   int  // the limit for one run; zero means DefaultSteps
	Spent   int  // the steps that all runs have taken

	limit   int // the value of Spent at which this run ends
	running bool
	depth   int
	locals  []binding
	scratch map[string]Value // the globals that this run has assigned
}

// An Error is why a run ended without a result.
type Error struct {
	Message string
	// Raised tells that Lua itself raises this error. Otherwise the evaluator
	// gave up, and real Lua might have gone on.
	Raised bool
	// Indexed is the value that could not be indexed, if that was the cause.
	Indexed Value

	thrown Value // the argument of error()
}

func (e *Error) Error() string { return e.Message }

// Call calls fn. Globals that it assigns are forgotten when it returns.
func (m *Machine) Call(fn Value, args ...Value) (results []Value, err error) {
	err = m.guard(func() { results = m.call(fn, args) })
	return results, err
}

// Eval returns the first value of e.
func (m *Machine) Eval(e parse.Expr) (result Value, err error) {
	err = m.guard(func() { result = m.eval(&frame{function: &function{}, base: len(m.locals)}, e) })
	return result, err
}

// Load runs a whole file with globals as its global table, behind which there
// is only the [Library]. The functions that it defines keep that table.
func (m *Machine) Load(file *parse.File, globals *Table) ([]Value, error) {
	return m.Call(Value{kind: functionKind, ref: &function{lua: file.Main, env: globals}})
}

// Binary applies any binary operator but "and" and "or", with metamethods.
func (m *Machine) Binary(op parse.Op, a, b Value) (result Value, err error) {
	err = m.guard(func() { result = m.binary(op, a, b) })
	return result, err
}

// Unary applies a unary operator, with metamethods.
func (m *Machine) Unary(op parse.Op, a Value) (result Value, err error) {
	err = m.guard(func() { result = m.unary(op, a) })
	return result, err
}

// Index returns object[key], with metamethods.
func (m *Machine) Index(object, key Value) (result Value, err error) {
	err = m.guard(func() { result = m.index(object, key) })
	return result, err
}

// Fail gives up the run. Only a host, a native function or a table's Missing
// may call it.
func (m *Machine) Fail(reason string) { panic(&Error{Message: reason}) }

// raise throws an error as Lua would.
func (m *Machine) raise(format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	panic(&Error{Message: message, Raised: true, thrown: String(message)})
}

// guard turns the end of a run into an error. A run that a host starts within
// another shares its limit, so that the outer one stays bounded.
func (m *Machine) guard(run func()) (err error) {
	running, depth, locals := m.running, m.depth, len(m.locals)
	if !running {
		m.running, m.limit = true, m.Spent+m.Steps
		if m.Steps == 0 {
			m.limit += DefaultSteps
		}
		clear(m.scratch)
	}
	defer func() {
		m.running, m.depth, m.locals = running, depth, m.locals[:locals]
		switch fault := recover().(type) {
		case nil:
		case *Error:
			err = fault
		default:
			panic(fault)
		}
	}()
	run()
	return nil
}

func (m *Machine) spend(steps int) {
	if m.Spent += steps; m.Spent > m.limit {
		m.Fail("too many steps")
	}
}

// A frame is one call of a Lua function, whose locals are m.locals[base:].
type frame struct {
	*function
	base    int
	varargs []Value
	results []Value
	label   *parse.Label // where a goto is heading
}

// A binding holds a local's value itself, unless a closure may share it.
type binding struct {
	variable *parse.Variable
	value    Value
	cell     *Value
}

func (m *Machine) declare(variable *parse.Variable, value Value) {
	b := binding{variable: variable, value: value}
	if variable.Captured {
		b.cell = new(value)
	}
	m.locals = append(m.locals, b)
}

// place returns where a local is kept, or nil if the host holds it. The pointer
// is good until the next declaration.
func (m *Machine) place(f *frame, variable *parse.Variable) *Value {
	for i := len(m.locals) - 1; i >= f.base; i-- {
		if b := &m.locals[i]; b.variable == variable {
			if b.cell != nil {
				return b.cell
			}
			return &b.value
		}
	}
	for i, cell := range f.cells {
		if f.lua.Upvalues[i] == variable {
			return cell
		}
	}
	return nil
}

func (m *Machine) read(f *frame, name *parse.Name) Value {
	switch {
	case name.Var != nil:
		if place := m.place(f, name.Var); place != nil {
			return *place
		}
	case name.Env != nil:
		m.Fail("_ENV is replaced")
	case f.env != nil:
		if value := f.env.Field(name.Name); !value.IsNil() {
			return value
		}
		return Library(m.Dialect).Field(name.Name)
	default:
		if value, ok := m.scratch[name.Name]; ok {
			return value
		}
	}
	return m.ask(name)
}

func (m *Machine) ask(name *parse.Name) Value {
	if m.Host != nil {
		if value, ok := m.Host(m, name); ok {
			return value
		}
	} else if value := Library(m.Dialect).Field(name.Name); name.Var == nil && !value.IsNil() {
		return value
	}
	panic(&Error{Message: "the value of " + name.Name + " is unknown"})
}

func (m *Machine) write(f *frame, name *parse.Name, value Value) {
	switch {
	case name.Var != nil:
		place := m.place(f, name.Var)
		if place == nil {
			m.Fail("it changes " + name.Name + ", which outlives the call")
		}
		*place = value
	case name.Env != nil:
		m.Fail("_ENV is replaced")
	case f.env != nil:
		f.env.SetField(name.Name, value)
	default:
		if m.scratch == nil {
			m.scratch = map[string]Value{}
		}
		m.scratch[name.Name] = value
	}
}

func (m *Machine) closure(f *frame, fn *parse.Function) Value {
	closure := &function{lua: fn, env: f.env, cells: make([]*Value, len(fn.Upvalues))}
	for i, variable := range fn.Upvalues {
		closure.cells[i] = m.place(f, variable)
	}
	return Value{kind: functionKind, ref: closure}
}

func (m *Machine) call(callee Value, args []Value) []Value {
	if m.depth++; m.depth > deepestCall {
		m.Fail("calls nest too deeply")
	}
	var results []Value
	switch fn, ok := callee.ref.(*function); {
	case !ok:
		handler := m.metamethod(callee, "__call")
		if handler.IsNil() {
			m.raise("attempt to call a %s value", callee.Type())
		}
		results = m.call(handler, append([]Value{callee}, args...))
	case fn.native != nil:
		results = fn.native(m, args)
	default:
		results = m.enter(fn, args)
	}
	m.depth--
	return results
}

func (m *Machine) enter(fn *function, args []Value) []Value {
	f := frame{function: fn, base: len(m.locals)}
	for i, param := range fn.lua.Params {
		m.declare(param.Var, at(args, i))
	}
	if len(args) > len(fn.lua.Params) {
		f.varargs = args[len(fn.lua.Params):]
	}
	m.block(&f, fn.lua.Body)
	m.locals = m.locals[:f.base]
	return f.results
}
