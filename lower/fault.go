package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// place returns "file:line" for an offset in the chunk at hand.
func (b *builder) place(offset int) string {
	if b.chunk.Name == "" {
		return "" // the host's own call
	}
	return b.chunk.Name + ":" + strconv.Itoa(b.chunk.File.Position(offset).Line)
}

// site returns where an operation is, and how its operands are spelled, for its error messages.
func (b *builder) site(offset int, operands ...parse.Expr) core.Site {
	parts := []string{b.place(offset)}
	for _, operand := range operands {
		if b.chunk.Name == "" {
			break
		}
		parts = append(parts, b.describe(operand))
	}
	return core.Site(strings.TrimRight(strings.Join(parts, "|"), "|"))
}

func siteLit(at core.Site) ir.Expr { return lit(string(at)) }

// endOf returns the offset of the last byte of n.
func endOf(n parse.Node) int { return max(n.Span().End-1, n.Span().Start) }

func (b *builder) operatorOffset(e parse.Expr) int { return b.chunk.File.TokenAfter(e) }

// describe spells an operand as Lua's messages do.
func (b *builder) describe(e parse.Expr) string {
	kind, name := parse.Describe(e, b.inst.Func.Node, b.Dialect >= core.Lua52)
	if kind == "" || strings.Contains(name, "|") {
		return ""
	}
	return kind + " '" + name + "'"
}

func isString(e parse.Expr) bool {
	_, ok := e.(*parse.String)
	return ok
}

// An attempt performs an operation on samples of its operands.
type attempt func(l *lua.State, operands []rt.Value)

// fault returns the error that an operation raises if the chosen operands are
// nil, by having the runtime try it. It is empty if that is no error.
func (b *builder) fault(try attempt, operands []value, missing ...int) string {
	samples := make([]rt.Value, len(operands))
	for i, operand := range operands {
		if !slices.Contains(missing, i) {
			samples[i] = b.sample(operand.t)
		}
	}
	if err := b.Try(func(l *lua.State) { try(l, samples) }); err != nil {
		return err.Error()
	}
	return ""
}

func (b *builder) sample(t infer.Type) rt.Value {
	switch {
	case t.Has(infer.Number):
		return b.Whole(1)
	case t.Has(infer.String):
		return rt.String("1")
	case t.Has(infer.Bool):
		return rt.True
	case t.Is(infer.Nil):
		return rt.Nil
	}
	return lua.Empty()
}

// require returns operands that are not nil, having raised the error of the
// operation if one is. Only the first n are checked.
func (b *builder) require(operands []value, n int, try attempt) []value {
	first := slices.IndexFunc(operands[:n], func(v value) bool { return v.optional })
	if first < 0 {
		return operands
	}
	// Lua evaluates all operands before it finds fault with any.
	if observable(operands[first+1:]) {
		b.flush(operands)
	}
	return b.each(len(operands), func(i int) value {
		if i >= n || !operands[i].optional {
			return operands[i]
		}
		return b.must(operands[i], b.fault(try, operands, i))
	})
}

// requireEither raises the error of an operation on two nils, which differs from that on one.
func (b *builder) requireEither(operands []value, try attempt) {
	if operands[0].t.Has(infer.Nil) && operands[1].t.Has(infer.Nil) {
		operands[0] = b.stable(operands[0])
		operands[1] = b.stable(operands[1])
		both := infix(ir.Not(b.isPresent(operands[0])), "&&", ir.Not(b.isPresent(operands[1])))
		if operands[0].x != nil && operands[0].x == operands[1].x {
			both = infix(both.X, "==", lit(true))
		}
		b.failIf(both, b.fault(try, operands, 0, 1))
	}
}

func (b *builder) failIf(cond ir.Expr, fault string) {
	b.when(cond, func() { b.do(with(ir.Fails, rtCall("Fail", lit(fault)))) }, nil)
}

// must returns v, having raised the fault if it is nil.
func (b *builder) must(v value, fault string) value {
	if !v.optional {
		return v
	}
	checked := value{rep: v.withoutNil()}
	// The check of a local table is a statement, as later code relies on it.
	inMemory := ir.EffectsOf(v.x)&(ir.Loads|ir.Reads) != 0
	switch lookup := collectionRead(v.x); {
	case lookup != nil && v.form != unit:
		read := *lookup.Fun.(*ir.Select)
		read.Method = checkedReads[read.Method]
		checked.x = &ir.Call{Fun: &read, Args: []ir.Expr{lookup.Args[0], lit(fault)}, Effects: ir.Reads | ir.Fails}
	case v.form == pointer && inMemory:
		checked.x = with(ir.Fails, rtCall("NotNil", v.x, lit(fault)))
	case v.wrapped() && v.form != unit && (v.form != record || inMemory):
		checked.x = with(ir.Fails, method(v.x, "Must", lit(fault)))
	default:
		if v.form != unit {
			v = b.stable(v)
		}
		b.failIf(ir.Not(b.isPresent(v)), fault)
		return b.unwrap(v)
	}
	return checked
}

// checkedReads gives, for each method that reads from a list or a map, the one that fails on nil.
var checkedReads = map[string]string{"Get": "Must", "At": "Must", "GetNum": "MustNum"}

// collectionRead returns x if it reads from an rt.Array or an rt.Map.
func collectionRead(x ir.Expr) *ir.Call {
	if call, ok := x.(*ir.Call); ok && len(call.Args) == 1 && checkedReads[methodOf(call)] != "" {
		return call
	}
	return nil
}

// methodOf returns the name of the method that is called, if any.
func methodOf(call *ir.Call) string {
	if selected, ok := call.Fun.(*ir.Select); ok {
		return selected.Method
	}
	return ""
}

// An inconsistency is a panic for what inference should have ruled out.
type inconsistency struct{ message string }

func (b *builder) inconsistent(problem string) inconsistency {
	return inconsistency{b.place(b.offset) + ": " + problem}
}
