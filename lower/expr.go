package lower

import (
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

// expr lowers e to its first value.
func (b *builder) expr(e parse.Expr) value {
	if !b.inst.Reaches(e) {
		return never
	}
	switch e := e.(type) {
	case *parse.Name:
		return b.name(e)
	case *parse.Index:
		return b.indexExpr(e)
	case *parse.Call, *parse.Vararg:
		v := b.results(e, 1).fixed[0]
		if (v.form == pointer || v.form == function) && b.inst.TypeOf(e).Has(infer.Nil) {
			v.rep = v.orNil() // the host may have passed nil for it
		}
		return v
	case *parse.Paren:
		return b.expr(e.Inner)
	case *parse.Function:
		return b.functionExpr(e)
	case *parse.Table:
		return b.constructor(e)
	case *parse.Binary:
		return b.binary(e)
	case *parse.Unary:
		return b.unary(e)
	case *parse.IfExpr:
		return b.choice(e)
	case *parse.Interpolation:
		return b.interpolation(e)
	case *parse.Number:
		if e.Foreign {
			b.do(with(ir.Fails, rtCall("Raise", siteLit(b.site(e.Span().Start)), lit(foreignNumber))))
		}
	}
	t, _ := b.Literal(e)
	v, _ := b.known(t)
	return v
}

// values is a list: some values, then perhaps a slice of dynamic ones.
type values struct {
	fixed []value
	// rest may be a view that the next call of a dynamic function spoils.
	rest ir.Expr
}

func (vs values) never() bool { return anyNever(vs.fixed...) }

func (vs values) restOrNil() ir.Expr {
	if vs.rest == nil {
		return lit(nil)
	}
	return vs.rest
}

// noValues is a list that is never finished.
func noValues(want infer.Count) values {
	if want < 0 {
		want = 1
	}
	return values{fixed: make([]value, want)}
}

// list lowers an expression list, of which want values are used.
func (b *builder) list(exprs []parse.Expr, want infer.Count) values {
	return b.listAfter(nil, exprs, want)
}

// listAfter is list with operands before it, which are evaluated first and do not count.
func (b *builder) listAfter(first func() []value, exprs []parse.Expr, want infer.Count) (vs values) {
	leading := 0
	vs.fixed = b.sequence(1+len(exprs), func(i int) []value {
		switch {
		case i == 0 && first == nil:
			return nil
		case i == 0:
			operands := first()
			leading = len(operands)
			return operands
		case i == len(exprs) && parse.IsMultiValued(exprs[i-1]):
			last := b.results(exprs[i-1], want.Less(i-1))
			vs.rest = last.rest
			return last.fixed
		}
		v := b.expr(exprs[i-1])
		if want >= 0 && i > int(want) {
			b.discard(v.x)
			return nil
		}
		return []value{v}
	})
	for want >= 0 && len(vs.fixed) < leading+int(want) {
		vs.fixed = append(vs.fixed, b.nilValue())
	}
	return vs
}

// results lowers a call or "...".
func (b *builder) results(e parse.Expr, want infer.Count) values {
	if call, ok := e.(*parse.Call); ok {
		return b.call(call, want)
	}
	taken := b.take(b.varargs, want)
	for i := len(b.varargs.fixed); b.varargs.rest != nil && !b.inst.Untyped() && i < len(taken.fixed); i++ {
		taken.fixed[i] = b.narrow(taken.fixed[i], b.inst.Varargs().At(i))
	}
	return taken
}

// take cuts or pads a list whose rest, if any, can be read again and again.
func (b *builder) take(vs values, want infer.Count) values {
	if want < 0 {
		return values{append([]value{}, vs.fixed...), vs.rest}
	}
	if int(want) < len(vs.fixed) && observable(vs.fixed[want:]) {
		b.flush(vs.fixed)
	}
	taken := make([]value, want)
	for i := range taken {
		switch {
		case i < len(vs.fixed):
			taken[i] = vs.fixed[i]
		case vs.rest != nil:
			taken[i] = b.boxed(with(ir.Reads, rtCall("At", vs.rest, count(i-len(vs.fixed)))))
		default:
			taken[i] = b.nilValue()
		}
	}
	return values{fixed: taken}
}

func (b *builder) interpolation(e *parse.Interpolation) value {
	operands := b.each(len(e.Values), func(i int) value { return b.expr(e.Values[i]) })
	if anyNever(operands...) {
		b.discardAll(operands...)
		return never
	}
	b.flush(operands)
	var joined ir.Expr = lit(e.Texts[0])
	for i, operand := range operands {
		joined = infix(infix(joined, "+", b.toString(operand, b.site(e.Span().Start))), "+", lit(e.Texts[i+1]))
	}
	return b.of(infer.String, joined)
}
