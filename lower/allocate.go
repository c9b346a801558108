package lower

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/typed"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file makes lists with few allocations, which are most of the cost of code on small matrices.

// A filling is a loop's store into a list that was made empty just before it.
type filling struct {
	made  *parse.Table
	store *parse.Index
}

// fillings holds what findFillings has seen in one function.
type fillings struct {
	byLoop map[parse.Stmt][]filling
	stores map[*parse.Index]bool
	tables map[*parse.Table]bool
}

// lookBack is how many statements before a loop may make the list that it fills.
const lookBack = 4

// findFillings notes the loops of a block that set item after item of a new list.
func (b *builder) findFillings(block *parse.Block) {
	for i, s := range block.Stmts {
		counter, body := countingLoop(s)
		if counter == nil {
			continue
		}
		for _, stmt := range body.Stmts {
			assign, ok := stmt.(*parse.Assign)
			if !ok || !b.inst.Reaches(stmt) {
				continue
			}
			for _, target := range assign.Targets {
				store, ok := target.(*parse.Index)
				if !ok || !samePlace(store.Key, counter) || !b.inst.TypeOf(store.Object).IsTable() || !b.inst.TypeOf(store.Key).Is(infer.Number) {
					continue
				}
				if made := emptyTableIn(block.Stmts[max(i-lookBack, 0):i], store.Object); made != nil && !b.filled.tables[made] {
					b.filled.add(s, filling{made, store})
				}
			}
		}
	}
}

func (f *fillings) add(loop parse.Stmt, found filling) {
	if f.byLoop == nil {
		*f = fillings{map[parse.Stmt][]filling{}, map[*parse.Index]bool{}, map[*parse.Table]bool{}}
	}
	f.byLoop[loop] = append(f.byLoop[loop], found)
	f.stores[found.store], f.tables[found.made] = true, true
}

// countingLoop returns the variable and the body of a loop that may count 1, 2, 3, or so from 0 or 2.
func countingLoop(s parse.Stmt) (*parse.Name, *parse.Block) {
	switch s := s.(type) {
	case *parse.NumericFor:
		if first, ok := s.First.(*parse.Number); ok && first.Float <= 2 && s.Step == nil {
			return s.Name, s.Body
		}
	case *parse.GenericFor:
		if call, ok := s.Values[0].(*parse.Call); ok && parse.DottedName(call.Callee) == "ipairs" {
			return s.Names[0], s.Body
		}
	}
	return nil, nil
}

// emptyTableIn returns the {} that one of the statements puts in a place.
func emptyTableIn(stmts []parse.Stmt, place parse.Expr) *parse.Table {
	for _, s := range slices.Backward(stmts) {
		var targets, values []parse.Expr
		switch s := s.(type) {
		case *parse.Local:
			for _, name := range s.Names {
				targets = append(targets, name)
			}
			values = s.Values
		case *parse.Assign:
			targets, values = s.Targets, s.Values
		}
		for i := range min(len(targets), len(values)) {
			if table, ok := values[i].(*parse.Table); ok && len(table.Fields) == 0 && samePlace(targets[i], place) {
				return table
			}
		}
	}
	return nil
}

// samePlace reports whether a and b are the same variable, or the same field or item of one.
func samePlace(a, b parse.Expr) bool {
	switch a := a.(type) {
	case *parse.Name:
		b, ok := b.(*parse.Name)
		return ok && a.Var == b.Var && a.Name == b.Name
	case *parse.String:
		b, ok := b.(*parse.String)
		return ok && a.Value == b.Value
	case *parse.Index:
		b, ok := b.(*parse.Index)
		return ok && samePlace(a.Object, b.Object) && samePlace(a.Key, b.Key)
	}
	return false
}

// expectItems makes room for so many items in the new lists that a loop fills.
func (b *builder) expectItems(loop parse.Stmt, count ir.Expr) {
	numeric, isNumeric := loop.(*parse.NumericFor)
	for i, f := range b.filled.byLoop[loop] {
		if i == 0 && isNumeric && numeric.First.(*parse.Number).Float == 0 {
			count = offsetBy(count, 1)
		}
		var list value
		// Reading the list early must not be noticed, as the loop may not run.
		if before := b.capture(func() { list = b.expr(f.store.Object) }); len(before) > 0 || ir.EffectsOf(list.x).Observable() {
			continue
		}
		b.ifPresent(list, func(list value) {
			// A host's process is not ours to fill in advance.
			if isNumeric && !b.Library && !b.options.Interruptible && runsToItsEnd(numeric) {
				items, _ := b.collectionOf(list, infer.ItemPart)
				b.do(with(ir.Writes, method(items, "Reserve", count)))
			}
			b.expect(list, b.inst.Table(f.made), count)
		}, nil)
	}
}

// runsToItsEnd reports whether a loop has no jump, and no call that could end the program or its coroutine.
func runsToItsEnd(loop *parse.NumericFor) bool {
	runs := true
	parse.Walk(loop.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Break, *parse.Goto, *parse.Return, *parse.CallStmt:
			runs = false
		case *parse.Call:
			runs = runs && strings.HasPrefix(standardName(n.Callee), "math.")
		}
		return runs
	})
	return runs
}

// expect makes room in a list that comes from the constructor of t.
func (b *builder) expect(list value, t *infer.Table, count ir.Expr) {
	items, c := b.collectionOf(list, infer.ItemPart)
	if pool := b.poolFor(t, c); pool != nil {
		b.do(with(ir.Writes, method(pool, "Expect", items, count)))
	} else {
		b.do(with(ir.Writes, method(items, "Expect", count)))
	}
}

type poolKey struct {
	function *parse.Function
	element  *ir.Type
}

// poolFor returns the rt.Pool for the lists that t stands for, or nil if they get none.
// A library's function gets none, so that it need not become a method of the Script.
func (b *builder) poolFor(t *infer.Table, c *collection) ir.Expr {
	if t == nil || t.Once || c.field != nil || !c.element.numeric() || b.Library && len(b.Callbacks) == 0 {
		return nil
	}
	key := poolKey{b.inst.Func.Node, c.element.bare}
	pool, _ := b.scriptField(key, functionHint(b.inst.Func)+" pool", b.types.Generic("Pool", c.element.bare))
	return pool
}

// newList returns a table that is nothing but a list, with its first items.
// If the constructor says nothing of its length, the result is nil.
func (b *builder) newList(t *infer.Table, c *collection, items []ir.Expr) ir.Expr {
	if t.Node == nil || t.Node == b.traversed {
		return nil
	}
	length := max(len(t.Node.Fields), len(items))
	if length == 0 && !b.filled.tables[t.Node] || length > typed.MostPooled {
		return nil
	}
	switch pool := b.poolFor(t, c); {
	case pool != nil && len(items) == 0:
		return method(pool, "Empty")
	case pool != nil:
		return method(pool, "Of", items...)
	}
	return &ir.Call{Fun: &ir.Name{Package: ir.Rt, Name: "NewArray", Args: []*ir.Type{c.element.bare}}, Args: items}
}

// expectGrowth makes the store that was just emitted quick for the item after the last.
func (b *builder) expectGrowth() {
	if len(b.out) == 0 {
		return
	}
	if store, ok := b.out[len(b.out)-1].(*ir.Do); ok && len(store.Call.Args) == 2 {
		if selected, ok := store.Call.Fun.(*ir.Select); ok && selected.Method == "Set" {
			selected.Method = "Extend"
		}
	}
}
