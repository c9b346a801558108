package eval

import "github.com/gimbal-lua/gimbal/parse"

func (m *Machine) eval(f *frame, e parse.Expr) Value {
	m.spend(1)
	switch e := e.(type) {
	case *parse.Name:
		return m.read(f, e)
	case *parse.Binary:
		left := m.eval(f, e.Left)
		if e.Op != parse.And && e.Op != parse.Or {
			return m.binary(e.Op, left, m.eval(f, e.Right))
		}
		if left.Truthy() == (e.Op == parse.Or) {
			return left
		}
		return m.eval(f, e.Right)
	case *parse.Number:
		return m.numeral(e)
	case *parse.Index:
		object := m.eval(f, e.Object)
		if e.Safe && object.IsNil() {
			return object
		}
		return m.index(object, m.eval(f, e.Key))
	case *parse.String:
		return Value{kind: stringKind, ref: &e.Value}
	case *parse.Call:
		value, _ := m.evalCall(f, e, false)
		return value
	case *parse.Paren:
		return m.eval(f, e.Inner)
	case *parse.Unary:
		return m.unary(e.Op, m.eval(f, e.Operand))
	case *parse.Nil:
		return Value{}
	case *parse.Bool:
		return Bool(e.Value)
	case *parse.Vararg:
		return first(f.varargs)
	case *parse.Table:
		return m.construct(f, e)
	case *parse.Function:
		return m.closure(f, e)
	case *parse.IfExpr:
		if m.eval(f, e.Cond).Truthy() {
			return m.eval(f, e.Then)
		}
		return m.eval(f, e.Else)
	}
	panic(&Error{Message: "an expression cannot be evaluated"})
}

func (m *Machine) numeral(e *parse.Number) Value {
	if e.Foreign {
		m.Fail("a numeral is not a Lua number")
	}
	if e.IsInt {
		return m.count(e.Int)
	}
	return Float(e.Float)
}

// count returns a whole number in the subtype that the dialect has for it.
func (m *Machine) count(n int64) Value {
	if m.Dialect.HasIntegers() {
		return Int(n)
	}
	return Float(float64(n))
}

// evalList appends the values of a list, whose last item may give several.
func (m *Machine) evalList(f *frame, list []parse.Expr, values []Value) []Value {
	for i, e := range list {
		if i < len(list)-1 || !parse.IsMultiValued(e) {
			values = append(values, m.eval(f, e))
			continue
		}
		rest := f.varargs
		if call, ok := e.(*parse.Call); ok {
			_, rest = m.evalCall(f, call, true)
		}
		m.spend(1 + len(rest))
		values = append(values, rest...)
	}
	return values
}

// evalCall returns a call's first result and, if asked, all of them.
func (m *Machine) evalCall(f *frame, e *parse.Call, wantAll bool) (Value, []Value) {
	callee := m.eval(f, e.Callee)
	if fn, ok := callee.ref.(*function); ok && fn.unary != nil && !wantAll &&
		e.Method == nil && len(e.Args) == 1 && !parse.IsMultiValued(e.Args[0]) {
		return Float(fn.unary(m.number(m.eval(f, e.Args[0])))), nil
	}
	args := make([]Value, 0, len(e.Args)+1)
	if e.Method != nil {
		args = append(args, callee)
		callee = m.index(callee, m.eval(f, e.Method))
	}
	results := m.call(callee, m.evalList(f, e.Args, args))
	return first(results), results
}

func (m *Machine) construct(f *frame, e *parse.Table) Value {
	t, next := &Table{}, int64(1)
	var buffer [4]Value
	for i, field := range e.Fields {
		if field.Key != nil {
			m.setIndex(t.Value(), m.eval(f, field.Key), m.eval(f, field.Value))
			continue
		}
		items := buffer[:0]
		if i == len(e.Fields)-1 {
			items = m.evalList(f, []parse.Expr{field.Value}, items)
		} else {
			items = append(items, m.eval(f, field.Value))
		}
		for _, item := range items {
			t.Set(Int(next), item)
			next++
		}
	}
	return t.Value()
}

// rawGet reads a table without its metatable, filling it on demand.
func (m *Machine) rawGet(t *Table, key Value) Value {
	value := t.Get(key)
	if value.IsNil() && t.Missing != nil {
		return t.Missing(m, key)
	}
	return value
}

func (m *Machine) metamethod(v Value, event string) Value {
	t := v.Table()
	if t == nil || t.Meta == nil {
		return Value{}
	}
	if handler := t.Meta.Field(event); !handler.IsNil() || t.Meta.Missing == nil {
		return handler
	}
	return t.Meta.Missing(m, String(event))
}

func (m *Machine) index(object, key Value) Value {
	for {
		value := m.rawGet(m.indexable(object), key)
		if !value.IsNil() {
			return value
		}
		handler := m.metamethod(object, "__index")
		switch {
		case handler.IsNil():
			return handler
		case handler.IsFunction():
			return first(m.call(handler, []Value{object, key}))
		}
		m.spend(1)
		object = handler
	}
}

func (m *Machine) setIndex(object, key, value Value) {
	for {
		t := m.indexable(object)
		handler := m.metamethod(object, "__newindex")
		switch {
		case handler.IsNil() || !t.Get(key).IsNil():
			m.rawSet(t, key, value)
			return
		case handler.IsFunction():
			m.call(handler, []Value{object, key, value})
			return
		}
		m.spend(1)
		object = handler
	}
}

func (m *Machine) rawSet(t *Table, key, value Value) {
	if t.Frozen {
		m.Fail("it changes a table that outlives the call")
	}
	if key.IsNil() || !RawEqual(key, key) {
		m.raise("table index is nil or NaN")
	}
	t.Set(key, value)
}

func (m *Machine) indexable(object Value) *Table {
	t := object.Table()
	if t == nil {
		// Strings have methods in Lua, but not here.
		panic(&Error{Message: "attempt to index a " + object.Type() + " value", Raised: object.kind != stringKind, Indexed: object})
	}
	return t
}
