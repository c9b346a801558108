package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/graph"
)

// findConstants marks the variables and tables that are as the load left them
// whatever the host calls. A function that only reads those needs no Script of its own.
func (a *analysis) findConstants(live []*Instance) {
	if a.Library {
		a.changedLate = lateChanges(live)
	}
}

// lateChanges returns the cells and tables that a host's calls may write.
func lateChanges(live []*Instance) map[any]bool {
	var roots []*Instance
	for _, inst := range live {
		if inst.Export != nil && inst.Func.Node == inst.Export.Stub || inst.IsEntry() {
			roots = append(roots, inst)
		}
	}
	changed := map[any]bool{}
	for _, component := range graph.Components(roots, (*Instance).callees) {
		for _, inst := range component {
			for _, cell := range inst.writes {
				changed[cell] = true
			}
			for _, t := range inst.changes {
				changed[t] = true
			}
		}
	}
	return changed
}

// IsConstant reports whether a variable, and all that it holds, never changes once the script has loaded.
func (r *Result) IsConstant(c *Cell) bool {
	return r.IsConstantType(c.Type()) && !r.analysis.changedLate[c]
}

// IsConstantType reports whether the tables in t never change once the script has loaded.
func (r *Result) IsConstantType(t Type) bool {
	a := r.analysis
	return a != nil && a.changedLate != nil && a.isConstant(t, map[*Table]bool{})
}

// IsConstantTable is IsConstant for a table of which there is only one.
func (r *Result) IsConstantTable(t *Table) bool {
	a := r.analysis
	return a.changedLate != nil && a.isConstantTable(t, map[*Table]bool{})
}

func (a *analysis) isConstant(t Type, seen map[*Table]bool) bool {
	if t.Boxed() || t.storedGroup() == nil {
		return !t.Has(Object) && (!t.Boxed() || t.refCount() == 0)
	}
	return t.IsTable() && !slices.ContainsFunc(t.Tables(), func(table *Table) bool { return !a.isConstantTable(table, seen) })
}

func (a *analysis) isConstantTable(t *Table, seen map[*Table]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	// A function that is held as a value belongs to the script that made it.
	isStored := func(part Type) bool { return part.IsFunction() && part.StaticFunction() == nil }
	if a.changedLate[t] || t.exposed || t.compared || len(t.opened) > 0 || slices.ContainsFunc(t.Group.parts(), isStored) {
		return false
	}
	return !slices.ContainsFunc(t.cells(), func(c *Cell) bool { return !a.isConstant(c.written, seen) })
}
