package lower

import (
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// This file lets dynamic code see a struct as a table.

var lentType = &ir.Type{Kind: ir.Library, Name: "Lent"}

// lend returns the table that stands for a typed one.
func (b *builder) lend(v value) ir.Expr {
	l := b.groupLayout(v.t.Group())
	if l.lender == nil {
		b.newBuilder(b.Main[b.Entry], signature{}).declareLender(l)
	}
	return &ir.Call{Fun: l.lender, Args: []ir.Expr{b.baseOf(v)}}
}

// borrowed returns the struct for which a dynamic value is known to stand.
func borrowed(x ir.Expr, to rep) ir.Expr {
	return &ir.Call{Fun: &ir.Name{Package: ir.Rt, Name: "Borrowed", Args: []*ir.Type{to.layout.goType}}, Args: []ir.Expr{x}}
}

// declareLender makes the builder's function the one that describes a struct to the runtime, the first time that it is lent.
func (b *builder) declareLender(l *layout) {
	param := &ir.Var{Hint: "object", Type: b.types.Of(ir.Pointer, l.goType)}
	object := value{param, rep{t: l.group.Tables[0].Type(), form: pointer, bare: param.Type, layout: l}}
	// Making the table is nothing that the script can see.
	*b.fn = ir.Func{Hint: "lend " + l.goType.Name, Params: []*ir.Var{param}, Results: []*ir.Type{ir.Value}, Effects: ir.Reads}
	l.lender, b.declaredIn, b.program.Funcs = b.fn, b.fn, append(b.program.Funcs, b.fn)
	tell := func(name string, args ...ir.Expr) *ir.Call {
		return with(ir.Writes, method(&ir.Select{X: param, Field: l.lent, Shared: true}, name, args...))
	}
	b.fn.Body = b.capture(func() {
		b.when(infix(param, "==", lit(nil)), func() { b.emit(&ir.Return{Values: []ir.Expr{rtName("Nil")}}) }, nil)
		b.when(tell("Begin", param, lit(l.goType.Name)), func() {
			var absent []ir.Expr
			for _, k := range l.keys {
				switch get := b.getter(object, k); {
				case l.reps[k].t.Without(infer.Nil).Never():
					if k != infer.MetaKey {
						absent = append(absent, lit(k.Name))
					}
				case k == infer.MetaKey:
					b.do(tell("Class", get))
				case l.group.Writable(k) && l.fields[k] != nil:
					b.do(tell("Field", lit(k.Name), get, kindsTaken(l.reps[k]), b.setter(object, k)))
				default:
					b.do(tell("Fixed", lit(k.Name), get))
				}
			}
			if absent != nil {
				b.do(tell("Absent", absent...))
			}
		}, nil)
		b.emit(&ir.Return{Values: []ir.Expr{tell("Value")}})
	})
}

func (b *builder) getter(object value, k infer.Key) ir.Expr {
	stored := b.rawField(object, k)
	if constant, isKnown := b.known(stored.t); isKnown {
		stored = constant
	}
	return &ir.Closure{Func: &ir.Func{Results: []*ir.Type{ir.Value}, Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{b.box(stored)}}}}}
}

func (b *builder) setter(object value, k infer.Key) ir.Expr {
	given := &ir.Var{Hint: "v", Type: ir.Value}
	v := b.boxed(given)
	if r := object.layout.reps[k]; r.form != dynamic && !r.numeric() && r.form != boolean && r.form != text {
		v = b.nilValue()
	}
	return &ir.Closure{Func: &ir.Func{Params: []*ir.Var{given}, Body: b.capture(func() { b.setField(object, k, v) })}}
}

// kindsTaken spells the set of values that dynamic code may store in a field.
func kindsTaken(r rep) ir.Expr {
	name, isScalar := map[form]string{
		dynamic: "TakesAny", boolean: "TakesBool", float: "TakesNumber", number: "TakesNumber", text: "TakesString",
	}[r.form]
	switch {
	case !isScalar:
		return rtName("TakesNil")
	case r.optional:
		return infix(rtName(name), "|", rtName("TakesNil"))
	}
	return rtName(name)
}
