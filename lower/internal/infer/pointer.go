package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A host may put nil wherever the API has a pointer or a func. Were that in the types, every
// function that takes one could fail. So nil is allowed for only where the script
// asks about it, and elsewhere Go panics on it, as code written by hand would.

// tested is expr for a value of which the script asks whether it is nil.
func (w *walker) tested(e parse.Expr) Type { return w.allowNil(e, w.expr(e)) }

// allowNil adds nil to the type t of e, if that is a pointer or a func that the host may have supplied.
func (w *walker) allowNil(e parse.Expr, t Type) Type {
	if _, isNew := parse.Unparen(e).(*parse.Table); !w.Library || isNew || t.Boxed() || t.Has(Nil) {
		return t
	}
	for _, table := range t.Tables() {
		table.users.add(w.inst)
	}
	if !t.HasHostFunc() && !slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.exposed && !table.Once }) {
		return t
	}
	orNil := func(t Type) Type { return Join(t, Of(Nil)) }
	w.narrow(e, orNil)
	w.record(parse.Unparen(e), orNil(t))
	return w.record(e, orNil(t))
}

// HasHostFunc reports whether t may be a Go func that the host has passed.
func (t Type) HasHostFunc() bool {
	return slices.ContainsFunc(t.Functions(), func(fn *Function) bool { return fn.Host != nil })
}
