package infer

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/parse"
)

// expr returns the type of the first value of e, and records it.
func (w *walker) expr(e parse.Expr) Type { return w.record(e, w.evaluate(e)) }

func (w *walker) record(e parse.Expr, t Type) Type {
	w.spend(1)
	t = w.hold(t)
	w.inst.types[e.ID()] = t
	return t
}

// hold notes that the compiled code holds a value of type t.
func (w *walker) hold(t Type) Type {
	if t = w.settle(t); t.refs != nil {
		w.inst.held = append(w.inst.held, t)
	}
	return t
}

// box notes that values are given to a dynamic operation that would fail on
// them as they stand. They escape only if that is still so at the end.
func (w *walker) box(types ...Type) {
	for _, t := range types {
		if t.refCount() > 0 {
			t.origin = w.origin("may be used in a way that fails")
			w.inst.boxed = append(w.inst.boxed, t)
		}
	}
}

func (w *walker) evaluate(e parse.Expr) Type {
	switch e := e.(type) {
	case *parse.Name:
		return w.name(e)
	case *parse.Index:
		w.reach(e)
		object, key := w.expr(e.Object), w.keyOf(e)
		t := w.index(e, w.lendForLookUp(e, object, key), key)
		if w.narrow(e.Object, withoutNil); w.isArguments(e.Object) && !t.Never() {
			w.readsArguments = true
			return Join(argumentType, Of(Nil))
		}
		return t
	case *parse.Call:
		return w.call(e, 1).At(0)
	case *parse.Vararg:
		return w.varargs().At(0)
	case *parse.Paren:
		return w.expr(e.Inner)
	case *parse.Function:
		return w.function(e)
	case *parse.Table:
		return w.table(e)
	case *parse.Binary:
		return w.binary(e)
	case *parse.Unary:
		if t := w.unary(e); e.Op != parse.Len || !w.isArguments(e.Operand) {
			return t
		}
		return w.oracle.Length()
	case *parse.IfExpr:
		return w.choice(e)
	case *parse.Interpolation:
		for _, value := range e.Values {
			w.callsDynamic(w.lend(w.expr(value)))
		}
		return Of(String)
	}
	literal, _ := w.oracle.Literal(e)
	return literal
}

// callsDynamic notes that an operation on t may run a metamethod that we cannot see.
func (w *walker) callsDynamic(t Type) {
	w.inst.opaque = w.inst.opaque || t.Has(Object)
}

func (w *walker) varargs() Tuple {
	w.readsArguments = w.readsArguments || w.Assuming && w.inst.Func.Node == w.Entry.File.Main
	return w.inst.Varargs()
}

// list returns the values of an expression list, of which want are used.
func (w *walker) list(exprs []parse.Expr, want Count) Tuple {
	types := make([]Type, 0, len(exprs))
	last := Fixed()
	for i, e := range exprs {
		call, isCall := e.(*parse.Call)
		switch {
		case i < len(exprs)-1 || !parse.IsMultiValued(e):
			types = append(types, w.expr(e))
		case isCall:
			last = w.call(call, want.Less(i))
		default:
			last = w.varargs()
		}
	}
	return last.After(types...)
}

func (w *walker) name(n *parse.Name) Type {
	switch v := w.survey.variable(n); {
	case v == nil:
		w.reach(n)
		return w.global(n.Name)
	case w.tracks(v):
		t := w.env[w.survey.slots[v]]
		if t.unique = t.unique && w.survey.soleUses[n]; !v.Captured {
			w.noteRead(v, t)
		}
		return t
	default:
		return w.read(w.upvalue(v))
	}
}

// narrow restricts the type of e from here on, if it is a local that is followed.
func (w *walker) narrow(e parse.Expr, restrict func(Type) Type) {
	if n, ok := parse.Unparen(e).(*parse.Name); ok && w.env != nil {
		if v := w.survey.variable(n); w.tracks(v) {
			slot := &w.env[w.survey.slots[v]]
			*slot = restrict(*slot)
		}
	}
}

func (w *walker) function(node *parse.Function) Type {
	f := w.inst.closures[node]
	if f == nil {
		f = w.newFunction(w.inst.Func.Chunk, node, w.inst, w.once() || w.isClosed(node))
		put(&w.inst.closures, node, f)
	}
	w.capture(node)
	return w.make(f)
}

// make notes that the instance makes a closure, and returns its type.
func (w *walker) make(f *Function) Type {
	f.watchers.add(w.inst)
	w.inst.made = append(w.inst.made, f)
	f.born = min(f.born, w.nextCall)
	if f.escaped {
		w.advance(f.Boxed, f.born)
		if f.Numeric != nil {
			w.advance(f.Numeric, f.born)
		}
	}
	if f.gone() {
		return Type{Kinds: Object, origin: w.origins[f.id]}
	}
	return f.self
}

func (w *walker) table(node *parse.Table) Type {
	t := w.inst.tables[node]
	if t == nil {
		t = w.newTable(node, w.inst, w.once())
		put(&w.inst.tables, node, t)
		if t.Once {
			t.place = fmt.Sprint(w.inst.place, w.inst.Func.Chunk.Name, ":", node.Span().Start)
		}
	}
	t.users.add(w.inst)
	position, certain := int64(0), 0
	item := func(value Type) {
		if position++; !value.Has(Nil) && int64(certain) == position-1 {
			certain++
		}
		w.fill(t, Const(w.oracle.Whole(position)), value)
	}
	for i, field := range node.Fields {
		switch {
		case field.Key != nil:
			key := w.expr(field.Key)
			if key.Has(Number) {
				w.raise(t, &t.scattered)
				if bounds := key.bounds(); bounds.isKnown && bounds.low < 1 {
					w.raise(t, &t.startsLow)
				}
			}
			w.fill(t, key, w.expr(field.Value))
		case i < len(node.Fields)-1:
			item(w.expr(field.Value))
		default:
			values := w.list([]parse.Expr{field.Value}, Padded)
			for _, value := range values.Types {
				item(value)
			}
			if values.IsOpen() {
				w.fillOpen(t, values)
			}
		}
	}
	if w.noteItems(t, certain); t.escaped {
		return Type{Kinds: Object, origin: w.origins[t.id]}
	}
	return born(t)
}

// fillOpen stores any number of values in a table that is being constructed.
func (w *walker) fillOpen(t *Table, values Tuple) {
	if rest := values.Rest; rest.Boxed() || values.Min < len(values.Types) || Fixed(values.Types...).all().Has(Nil) {
		w.escape(t.self)
	}
	w.fill(t, Of(w.oracle.whole), values.Rest)
}

// fill stores a value in a table that is being constructed.
func (w *walker) fill(t *Table, key, value Type) {
	if k, ok := KeyOf(key); ok && t.isField(k) {
		t.field(k).definedAt = always
	}
	if !t.escaped {
		w.setRaw(t, key, value)
	}
	if key.Has(Number) && value.Has(Nil) {
		w.raise(t, &t.scattered)
	}
	if t.escaped {
		w.lend(key)
		w.lend(value)
	}
}

func withoutNil(t Type) Type { return t.Without(Nil) }
