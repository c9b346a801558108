package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

// loopChanges is what the body of an innermost loop may change.
type loopChanges struct {
	body      *parse.Block
	counter   *parse.Variable
	variables map[any]bool          // locals, and the names of globals
	groups    map[*infer.Group]bool // of the tables that it stores in
	unknown   bool                  // it has a loop or a label, or may run other code
}

// hoistRows reads before a loop the rows that its body indexes and cannot change,
// as a[i] in a[i][k]. Reading a missing one fails only where it did before.
func (b *builder) hoistRows(s *parse.NumericFor) {
	changes := b.changesIn(s)
	if changes.unknown {
		return
	}
	var rows []*parse.Index
	parse.Walk(s.Body, func(n parse.Node) bool {
		item, isIndex := n.(*parse.Index)
		if !isIndex || len(rows) == mostHoisted {
			return true
		}
		row, ok := item.Object.(*parse.Index)
		if !ok || !b.isRow(row) || !b.isInvariant(row, changes) {
			return true
		}
		if i := slices.IndexFunc(rows, func(other *parse.Index) bool { return samePlace(other, row) }); i >= 0 {
			b.hoisted[row] = b.hoisted[rows[i]]
			return true
		}
		v := b.expr(row)
		v.x = b.let("row", b.goType(v.rep), v.x)
		b.hoisted[row], rows = v, append(rows, row)
		return true
	})
}

// mostHoisted is about as many as registers can hold.
const mostHoisted = 6

// isRow reports whether e reads a list from a list.
func (b *builder) isRow(e *parse.Index) bool {
	row, rows := b.inst.TypeOf(e), b.inst.TypeOf(e.Object)
	return b.inst.Reaches(e) && b.repOf(row).form == pointer && rows.IsTable() &&
		rows.Tables()[0].PartFor(b.inst.TypeOf(e.Key)) == infer.ItemPart
}

// isInvariant reports whether e has one value throughout the loop, and cannot fail.
func (b *builder) isInvariant(e parse.Expr, changes *loopChanges) bool {
	switch e := e.(type) {
	case *parse.String, *parse.Number:
		return true
	case *parse.Name:
		// A variable that may be nil is known not to be only where it is used.
		v, isKept := b.slotOf(e)
		isOwn := e.Var != nil && (e.Var == changes.counter || changes.body.Span().Contains(e.Var.Decl.Span()))
		return isKept && b.partsOf(b.Variable(e)) == nil && !isOwn && !changes.variables[variableOf(e)] && b.inst.TypeOf(e).Holds(v.rep.t) && !v.rep.optional
	case *parse.Index:
		object := b.inst.TypeOf(e.Object)
		return object.IsTable() && !object.Has(infer.Nil) && !changes.groups[object.Group()] && len(b.inst.Lookup(e)) == 1 &&
			!b.inst.TypeOf(e.Key).Has(infer.Nil) && b.isInvariant(e.Object, changes) && b.isInvariant(e.Key, changes)
	}
	return false
}

func variableOf(n *parse.Name) any {
	if n.Var != nil {
		return n.Var
	}
	return n.Name
}

func (b *builder) changesIn(s *parse.NumericFor) *loopChanges {
	changes := &loopChanges{body: s.Body, counter: s.Name.Var, variables: map[any]bool{}, groups: map[*infer.Group]bool{}}
	assigned := func(target parse.Expr) {
		if index, ok := target.(*parse.Index); ok {
			changes.groups[b.inst.TypeOf(index.Object).Group()] = true
		} else {
			changes.variables[variableOf(target.(*parse.Name))] = true
		}
	}
	parse.Walk(s.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Assign:
			for _, target := range n.Targets {
				assigned(target)
			}
		case *parse.CompoundAssign:
			assigned(n.Target)
		case *parse.NumericFor, *parse.GenericFor, *parse.While, *parse.Repeat, *parse.Function, *parse.Label:
			changes.unknown = true
		}
		call := b.inst.Call(n)
		runsCode := call != nil && (call.Mode != infer.Library || !strings.HasPrefix(call.Builtin.Name, "math."))
		if index, ok := n.(*parse.Index); ok {
			runsCode = isHandled(b.inst.Lookup(index)) || b.inst.Call(infer.StoreHandler(index)) != nil
		}
		changes.unknown = changes.unknown || runsCode || b.inst.TypeOf(n).Boxed()
		return !changes.unknown
	})
	changes.unknown = changes.unknown || b.StringsAreOpen() || b.usesGlobalsTable(s.Body)
	return changes
}

// usesGlobalsTable reports whether root mentions a global whose table may have metamethods.
func (b *builder) usesGlobalsTable(root parse.Node) (uses bool) {
	parse.Walk(root, func(n parse.Node) bool {
		if name, ok := n.(*parse.Name); ok && b.inst.TypeOf(name).Builtin() == nil {
			_, isKept := b.slotOf(name)
			uses = uses || !isKept
		}
		return !uses
	})
	return uses
}
