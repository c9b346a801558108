package interp

import (
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file runs a piece of a script without the code around it. A local that
// is declared outside the piece is an outer local: the machine holds one value
// for it, which all pieces share.

// Function returns one function of a file.
func (m *Machine) Function(file *parse.File, node *parse.Function) lua.Value {
	fn := m.unit(file, file.Path()).prototypeOf(node).newClosure(len(node.Upvalues), new(m.l.Globals()))
	for i, v := range node.Upvalues {
		fn.upvalues[i] = &m.outerLocal(v).value
	}
	return m.complete(fn)
}

// Expression returns a function that returns the values of e.
func (m *Machine) Expression(file *parse.File, e parse.Expr) lua.Value {
	u, key := m.unit(file, file.Path()), piece{e, 1}
	if u.prototypes[key] == nil {
		u.addPrototype(key, e.Span(), 0, func(c *compiler) []stmt { return []stmt{c.returnStmt([]parse.Expr{e})} })
	}
	return m.complete(u.prototypes[key].newClosure(0, new(m.l.Globals())))
}

// Eval returns the first value of e.
func (m *Machine) Eval(file *parse.File, e parse.Expr) (lua.Value, error) {
	results, err := m.Call(m.Expression(file, e))
	return lua.At(results, 0), err
}

// Statements returns a function that runs consecutive statements of a block. A
// jump out of them ends the run. The locals that they declare outside their own
// blocks count as outer locals, so that the caller can read them afterwards.
func (m *Machine) Statements(file *parse.File, stmts []parse.Stmt) lua.Value {
	if len(stmts) == 0 {
		return lua.Func(func([]lua.Value) ([]lua.Value, error) { return nil, nil })
	}
	u, key := m.unit(file, file.Path()), piece{stmts[0], len(stmts)}
	if u.prototypes[key] == nil {
		last := stmts[len(stmts)-1]
		span := parse.Span{Start: stmts[0].Span().Start, End: last.Span().End}
		u.addPrototype(key, span, slotsFor(stmts), func(c *compiler) []stmt {
			c.exposed = declaredBy(stmts)
			return c.statements(stmts, endOf(last), nil)
		})
	}
	return m.complete(u.prototypes[key].newClosure(0, new(m.l.Globals())))
}

func declaredBy(stmts []parse.Stmt) map[*parse.Variable]bool {
	declared := map[*parse.Variable]bool{}
	for _, s := range stmts {
		switch s := s.(type) {
		case *parse.Local:
			for _, name := range s.Names {
				declared[name.Var] = true
			}
		case *parse.LocalFunction:
			declared[s.Name.Var] = true
		}
	}
	return declared
}

type outerLocal struct {
	value    lua.Value
	assigned bool // tells a nil that was assigned from none
}

func (m *Machine) outerLocal(v *parse.Variable) *outerLocal {
	local := m.outer[v]
	if local == nil {
		local = new(outerLocal)
		m.outer[v] = local
	}
	return local
}

// SetLocal sets an outer local.
func (m *Machine) SetLocal(v *parse.Variable, value lua.Value) {
	*m.outerLocal(v) = outerLocal{value, true}
}

// Local returns the value of an outer local, and whether the caller or a piece has set it.
func (m *Machine) Local(v *parse.Variable) (value lua.Value, isSet bool) {
	if local := m.outer[v]; local != nil {
		return local.value, local.assigned || !local.value.IsNil()
	}
	return lua.Value{}, false
}

// ClearLocals makes every outer local unset.
func (m *Machine) ClearLocals() {
	for _, local := range m.outer {
		*local = outerLocal{}
	}
}

// orUnbound asks Machine.Unbound for a global or an outer local that has no value.
func (c *compiler) orUnbound(name *parse.Name, read expr) expr {
	m, file, outer := c.machine, c.file, c.reachedOuter(name.Var)
	return func(f *frame) lua.Value {
		v := read(f)
		if !v.IsNil() || m.Unbound == nil {
			return v
		}
		if local := outer(f); local != nil && !local.assigned || name.Var == nil && !m.nilGlobals[name.Name] {
			return m.Unbound(file, name)
		}
		return v
	}
}

// notingNil records that a name was assigned nil, which is then no reason to ask Machine.Unbound.
func (c *compiler) notingNil(name *parse.Name, write store) store {
	m, outer := c.machine, c.reachedOuter(name.Var)
	return func(f *frame, v lua.Value) {
		write(f, v)
		switch {
		case !v.IsNil():
		case name.Var == nil:
			m.nilGlobals[name.Name] = true
		case outer(f) != nil:
			outer(f).assigned = true
		}
	}
}

// reachedOuter gives the outer local that v stands for in a call, or nil. One
// function may be run both as a piece and as a closure that its parent made.
func (c *compiler) reachedOuter(v *parse.Variable) func(*frame) *outerLocal {
	if v == nil {
		return func(*frame) *outerLocal { return nil }
	}
	m, from := c.machine, c.capture(v)
	return func(f *frame) *outerLocal {
		if local := m.outer[v]; local != nil && &local.value == from.cell(f) {
			return local
		}
		return nil
	}
}
