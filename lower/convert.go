package lower

import (
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// convert returns v in another representation, or nil if that stores nothing.
// The value must be one that both can hold; where there is none, the code is
// never reached and any expression will do. It emits no statements.
func (b *builder) convert(v value, to rep) ir.Expr {
	switch {
	case !to.stored():
		return nil
	case v.never() || v.t.Is(infer.Nil):
		return ir.Zero(b.goType(to))
	case to.form == dynamic && v.wrapped():
		return rtCall("OptValue", v.x, b.converter(v.withoutNil(), to))
	case v.form == dynamic && to.optional:
		return b.fromOpt(rtCall("ValueOpt", v.x, b.converter(v.rep, to.withoutNil())), to)
	case v.optional && to.optional:
		return b.convertOptional(v, to)
	case to.wrapped():
		return b.some(b.convertBare(v, to.withoutNil()), to.bare)
	}
	return b.convertBare(b.unwrap(v), to)
}

func (b *builder) some(x ir.Expr, t *ir.Type) ir.Expr {
	some := rtName("Some")
	if _, isClosure := x.(*ir.Closure); isClosure || isConstant(x) || t.Kind == ir.Function {
		some.Args = []*ir.Type{t}
	}
	return &ir.Call{Fun: some, Args: []ir.Expr{x}}
}

// fromOpt turns an rt.Opt into the optional representation r.
func (b *builder) fromOpt(x ir.Expr, r rep) ir.Expr {
	if r.wrapped() {
		return x
	}
	return field(x, optValue)
}

// unwrap returns v, which is known not to be nil.
func (b *builder) unwrap(v value) value {
	if v.wrapped() {
		if v.form == unit {
			return value{nil, v.withoutNil()}
		}
		v.x = field(v.x, optValue)
	}
	return value{v.x, v.withoutNil()}
}

func (b *builder) convertOptional(v value, to rep) ir.Expr {
	switch {
	case v.form == to.form && v.bare == to.bare && (v.form != record || sameLayout(v.layout, to.layout)):
		return v.x
	case v.wrapped():
		return b.fromOpt(rtCall("MapOpt", v.x, b.converter(v.withoutNil(), to.withoutNil())), to)
	case to.form == unit:
		return &ir.Composite{Type: b.goType(to), Fields: []*ir.Field{optPresent}, Values: []ir.Expr{b.isPresent(v)}}
	}
	return ir.Zero(b.goType(to))
}

// converter returns a function that converts between two representations without nil.
func (b *builder) converter(from, to rep) ir.Expr {
	param := &ir.Var{Hint: "v", Type: from.bare}
	x := b.convertBare(value{param, from}, to)
	if call, ok := x.(*ir.Call); ok && len(call.Args) == 1 && call.Args[0] == param {
		return call.Fun
	}
	return &ir.Closure{Func: &ir.Func{Params: []*ir.Var{param}, Results: []*ir.Type{to.bare}, Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{x}}}}}
}

func (b *builder) convertBare(v value, to rep) ir.Expr {
	switch {
	case to.form == unit:
		return ir.Zero(ir.Unit)
	case to.form == dynamic:
		return b.boxBare(v)
	case v.form == dynamic:
		return b.unbox(v.x, to)
	case v.numeric() && to.numeric():
		return convertNumber(v, to.form)
	case v.form == to.form && v.bare == to.bare && (v.form != record || sameLayout(v.layout, to.layout)):
		return v.x
	case to.form == function && v.t.StaticFunction() != nil:
		return b.functionValue(v.t.StaticFunction(), to.t.Group())
	case to.form == pointer && v.t.StaticTable() != nil && v.t.Group() == to.t.Group():
		return b.staticAddress(v.t.StaticTable())
	case v.layout != nil && v.form != pointer && to.layout != nil:
		return b.convertRecord(v, to)
	}
	return ir.Zero(to.bare)
}

func convertNumber(v value, to form) ir.Expr {
	constant, isConstant := v.t.Constant()
	switch {
	case v.form == to:
		return v.x
	case to == number && v.form == integer:
		return rtCall("IntNum", v.x)
	case to == number:
		return rtCall("FloatNum", v.x)
	case v.form == number && to == integer:
		return method(v.x, "Int")
	case v.form == number:
		return method(v.x, "Float")
	case to == integer:
		return count(0)
	case !isConstant:
		return &ir.Convert{Type: ir.Float64, X: v.x}
	}
	if named, ok := v.x.(*ir.Const); ok {
		return named
	}
	return lit(float64(constant.AsInt()))
}

// sameLayout reports whether a value of one layout is a value of the other as it stands.
func sameLayout(a, b *layout) bool {
	if a == b {
		return true
	}
	for k, f := range a.fields {
		if b.fields[k] != f || a.reps[k].form == record && !sameLayout(a.reps[k].layout, b.reps[k].layout) {
			return false
		}
	}
	return a.goType == b.goType
}

// convertRecord copies a record field by field.
func (b *builder) convertRecord(v value, to rep) ir.Expr {
	if _, isVar := v.x.(*ir.Var); v.form == unit || isVar && len(to.layout.fields) <= 1 {
		return b.copyFields(v, to)
	}
	param := &ir.Var{Hint: "v", Type: v.bare}
	body := b.copyFields(value{param, v.rep}, to)
	key := conversion{v.bare, to.bare, strings.ReplaceAll(ir.Spell(body), ir.Spell(param), "")}
	fn := b.conversions[key]
	if fn == nil {
		fn = &ir.Func{
			Hint: "to " + to.layout.goType.Name, Params: []*ir.Var{param}, Results: []*ir.Type{to.bare},
			Body: []ir.Stmt{&ir.Return{Values: []ir.Expr{body}}},
		}
		b.conversions[key], b.program.Funcs = fn, append(b.program.Funcs, fn)
	}
	return &ir.Call{Fun: fn, Args: []ir.Expr{v.x}}
}

// A conversion identifies a function that converts one struct to another.
type conversion struct {
	from, to *ir.Type
	code     string
}

func (b *builder) copyFields(v value, to rep) ir.Expr {
	copied := &ir.Composite{Type: to.layout.goType}
	for _, k := range to.layout.storedKeys() {
		part := value{rep: v.layout.reps[k]}
		if f := v.layout.fields[k]; f != nil {
			part.x = field(v.x, f)
		}
		if !part.never() && !part.t.Is(infer.Nil) {
			copied.Fields = append(copied.Fields, to.layout.fields[k])
			copied.Values = append(copied.Values, b.convert(part, to.layout.reps[k]))
		}
	}
	if to.form == pointer {
		return &ir.Unary{Op: "&", X: copied}
	}
	return copied
}

func (b *builder) box(v value) ir.Expr { return b.convert(v, b.repOf(b.Any)) }

func (b *builder) boxAll(values []value) []ir.Expr {
	boxed := make([]ir.Expr, len(values))
	for i, v := range values {
		boxed[i] = b.box(v)
	}
	return boxed
}

func (b *builder) boxBare(v value) ir.Expr {
	switch v.form {
	case dynamic:
		return v.x
	case boolean:
		if holds, isLiteral := decided(v.x); isLiteral {
			return rtName(map[bool]string{true: "True", false: "False"}[holds])
		}
		return rtCall("Bool", v.x)
	case integer:
		return rtCall("Int", v.x)
	case float:
		return rtCall("Float", v.x)
	case number:
		return rtCall("NumValue", v.x)
	case text:
		return rtCall("String", v.x)
	}
	if builtin := v.t.Builtin(); builtin != nil {
		return b.standard(builtin.Name)
	}
	if fn := v.t.StaticFunction(); fn != nil && fn.Escaped() {
		return b.functionField(fn)
	}
	if v.t.IsTable() && v.t.Group().Lent() {
		return b.lend(v)
	}
	panic(b.inconsistent("a typed table or function reaches dynamic code"))
}

func (b *builder) unbox(x ir.Expr, to rep) ir.Expr {
	name, isScalar := map[form]string{boolean: "Truthy", integer: "AsInt", float: "AsFloat", number: "AsNum", text: "AsString"}[to.form]
	if to.form == pointer && to.layout.lent != nil {
		return borrowed(x, to)
	}
	if !isScalar {
		panic(b.inconsistent("a dynamic value is taken for a typed table or function"))
	}
	return method(x, name)
}

// standard returns a name of the standard library as it was before the script ran.
func (b *builder) standard(name string) ir.Expr {
	v, isNew := b.scriptField(standardKey(name), name, ir.Value)
	if isNew {
		x := ir.Expr(runtime(0, "Globals"))
		for part := range strings.SplitSeq(name, ".") {
			x = method(method(x, "AsTable"), "Field", lit(part))
		}
		v.Prepared, b.prepared = true, append(b.prepared, assignment(v, x))
	}
	return v
}

type standardKey string

// narrow returns v, which is known to have type t.
func (b *builder) narrow(v value, t infer.Type) value {
	if _, isConstant := v.t.Constant(); isConstant && !t.Never() {
		return v
	}
	narrowed, isKnown := b.known(t)
	switch {
	case isKnown || v.never():
		b.discard(v.x)
		if !isKnown {
			return never
		}
	case v.form == record && narrowed.form == record && (v.optional || !narrowed.optional):
		// The copy is put off, as often only a field is wanted.
		if !narrowed.optional {
			v = b.unwrap(v)
		}
		v.t = t
		return v
	default:
		narrowed.x = b.convert(v, narrowed.rep)
	}
	return narrowed
}

// isPresent returns the condition that v is not nil.
func (b *builder) isPresent(v value) ir.Expr {
	switch {
	case !v.t.Has(infer.Nil) || v.t.Is(infer.Nil):
		b.discard(v.x)
		return lit(!v.t.Is(infer.Nil) && !v.never())
	case v.form == dynamic:
		return ir.Not(method(v.x, "IsNil"))
	case v.wrapped():
		return field(v.x, optPresent)
	}
	return infix(v.x, "!=", lit(nil))
}

// truthy returns the condition that v is neither nil nor false.
func (b *builder) truthy(v value) ir.Expr {
	switch {
	case v.t.Truthy().Never() || !v.t.Has(infer.Falsy):
		b.discard(v.x)
		return lit(!v.t.Truthy().Never())
	case v.form == boolean:
		return b.unwrap(v).x
	case v.form == dynamic:
		return method(v.x, "Truthy")
	}
	return b.isPresent(v)
}

// convertAll converts values for a call or a return, leaving out those that are not stored.
func (b *builder) convertAll(values []value, reps []rep) (converted []ir.Expr) {
	for i, v := range values {
		if (i >= len(reps) || !reps[i].stored() || v.never()) && ir.EffectsOf(v.x).Observable() {
			b.flush(values)
			break
		}
	}
	for i, r := range reps {
		v := never
		if i < len(values) {
			v = values[i]
		}
		if r.stored() {
			converted = append(converted, b.convert(v, r))
		}
	}
	return converted
}
