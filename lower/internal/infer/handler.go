package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A handler stands for the call of an __index or __newindex function that a node makes.
type handler struct {
	parse.Node
	storing bool
}

// StoreHandler returns the node under which an assignment's call of __newindex is planned.
func StoreHandler(target *parse.Index) parse.Node { return handler{target, true} }

// handleIndex analyses the call of the __index function at the end of a search.
func (w *walker) handleIndex(node parse.Node, step *Step, holder, key Type) Type {
	step.Handler = w.plan(handler{Node: node}, step.Next.Without(Nil), 1, false)
	return w.invoke(step.Handler, Fixed(holder.Without(Nil), key)).At(0)
}

// handleNewIndex analyses the call of __newindex, and reports whether an assignment may make one.
func (w *walker) handleNewIndex(node *parse.Index, object, key, value Type) bool {
	w.forgetCall(StoreHandler(node))
	var method Type
	for _, meta := range w.metatables(object).Tables() {
		method = Join(method, w.getField(meta, "__newindex"))
	}
	if method.Without(Nil).Never() || w.survey.isBare[node] || !w.mayLack(object, key) {
		return false
	}
	if method.StaticFunction() == nil || method.Has(Nil) || key.Has(Nil) {
		w.escape(object)
		return true
	}
	w.invoke(w.plan(StoreHandler(node), method, 0, false), Fixed(object.Without(Nil), key, value))
	return true
}

// mayLack reports whether one of some tables may have nothing under a key.
func (w *walker) mayLack(object, key Type) bool {
	k, isConstant := KeyOf(key)
	return slices.ContainsFunc(object.Tables(), func(t *Table) bool {
		if isConstant && t.isField(k) && slices.Contains(t.selfKeys, k) {
			return w.read(t.field(k)).Has(Nil) // to take the value would publish the table
		}
		return w.getRaw(object, t, key).Has(Nil)
	})
}

// rawGet analyses rawget on typed tables.
func (w *walker) rawGet(object, key Type) (found Type) {
	for _, t := range object.Tables() {
		found = Join(found, w.getRaw(object, t, key))
	}
	return w.hold(found)
}

// rawSet analyses rawset on typed tables.
func (w *walker) rawSet(object, key, value Type) Type {
	for _, t := range object.Tables() {
		w.change(t)
		if key.Has(Number) {
			w.raise(t, &t.scattered)
			w.raise(t, &t.shrinks)
		}
		w.setRaw(t, key, value)
	}
	return object.Without(Nil)
}

// unpackFields gives the values of tables that all have the fields from [1] to the same last one.
func (w *walker) unpackFields(tuples Type) (Tuple, bool) {
	var values []Type
	for index := 1; index <= mostSlots; index++ {
		k, value, holders := Key{Index: index}, Type{}, 0
		for _, t := range tuples.Tables() {
			if t.users.add(w.inst); !t.isField(k) {
				return noReturn, false
			}
			if !w.peek(t.field(k)).Never() {
				value, holders = Join(value, w.readField(tuples, t, k)), holders+1
			}
		}
		if holders > 0 && (holders < len(tuples.Tables()) || value.Has(Nil) || len(values) != index-1) {
			return noReturn, false
		} else if holders > 0 {
			values = append(values, w.hold(value))
		}
	}
	return Fixed(values...), true
}
