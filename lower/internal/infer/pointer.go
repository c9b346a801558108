package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A host may put nil wherever the API has a pointer. Were that in the types, every
// function that takes one could fail. So nil is allowed for only where the script
// asks about it, and elsewhere Go panics on it, as code written by hand would.

// tested is expr for a value of which the script asks whether it is nil.
func (w *walker) tested(e parse.Expr) Type { return w.allowNil(e, w.expr(e)) }

// allowNil adds nil to the type t of e, if that is a pointer that the host may have supplied.
func (w *walker) allowNil(e parse.Expr, t Type) Type {
	if _, isNew := parse.Unparen(e).(*parse.Table); !w.Library || isNew || !t.IsTable() || t.Has(Nil) {
		return t
	}
	for _, table := range t.Tables() {
		table.users.add(w.inst)
	}
	if !slices.ContainsFunc(t.Tables(), func(table *Table) bool { return table.exposed && !table.Once }) {
		return t
	}
	orNil := func(t Type) Type { return Join(t, Of(Nil)) }
	w.narrow(e, orNil)
	w.record(parse.Unparen(e), orNil(t))
	return w.record(e, orNil(t))
}
