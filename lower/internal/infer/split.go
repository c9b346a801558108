package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A local may hold a table here and a number there, as in
//
//	if type(angle) == "table" then angle = angle:toAngle() end
//
// If each read knows which, the local is split into a variable for each, and none is dynamic.

// noteRead records a type with which a local is read.
func (w *walker) noteRead(v *parse.Variable, t Type) {
	parts := w.inst.locals[v]
	switch i := PartOf(parts, t); {
	case t.Is(Nil) || t.Never():
		// It needs no room.
	case i >= 0:
		parts[i] = Join(parts[i], t)
	case len(parts) == 1 && (t.Boxed() || parts[0].Boxed() || v.Writes == 0):
		parts[0] = Join(parts[0], t)
	case t.Boxed():
		w.inst.locals[v] = []Type{Join(joinAll(parts), t)}
	default:
		w.inst.locals[v] = append(parts, t)
	}
}

// PartOf returns which of the parts of a local holds the values of t, or -1.
func PartOf(parts []Type, t Type) int {
	return slices.IndexFunc(parts, func(part Type) bool { return !Join(part, t).Boxed() })
}

func joinAll(types []Type) (all Type) {
	for _, t := range types {
		all = Join(all, t)
	}
	return all
}

// Parts returns what each variable of a local that is split must hold, or nil if it is not split.
func (i *Instance) Parts(v *parse.Variable) []Type {
	if parts := i.locals[v]; len(parts) > 1 && i.cells[v] == nil {
		return parts
	}
	return nil
}
