package lower

import (
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
)

// A form is how the values of a type, other than nil, are held.
type form uint8

const (
	unit form = iota // there is only one, so nothing is held
	boolean
	integer
	float
	number // an integer or a float
	text
	dynamic
	record  // a table, as a struct that is copied
	pointer // a table, as a pointer to a struct
	function
)

// A rep is the representation of a type.
type rep struct {
	t        infer.Type
	form     form
	optional bool     // it may be nil; never set for the dynamic form
	bare     *ir.Type // the Go type, nil aside
	layout   *layout  // of a table
}

// A value is an expression with its representation. The expression is nil if nothing is stored.
type value struct {
	x ir.Expr
	rep
}

// never is the value of an expression that does not finish.
var never value

func (r rep) never() bool   { return r.t.Never() }
func (r rep) stored() bool  { return r.form != unit || r.optional }
func (r rep) numeric() bool { return r.form == integer || r.form == float || r.form == number }

// wrapped reports whether r is an rt.Opt, as its form has no nil of its own.
func (r rep) wrapped() bool { return r.optional && r.form != pointer && r.form != function }

// isObject reports whether r may hold a dynamic table or function.
func (r rep) isObject() bool { return r.form == dynamic && !r.t.Is(^infer.Object) }

func (r rep) withoutNil() rep {
	r.optional, r.t = false, r.t.Without(infer.Nil)
	return r
}

func (r rep) orNil() rep {
	r.optional, r.t = r.form != dynamic, infer.Join(r.t, infer.Of(infer.Nil))
	return r
}

func (lw *lowerer) goType(r rep) *ir.Type {
	if r.wrapped() {
		return lw.types.Generic("Opt", r.bare)
	}
	return r.bare
}

func (lw *lowerer) repOf(t infer.Type) rep {
	r := rep{t: t, bare: ir.Unit, optional: t.Has(infer.Nil) && !t.Is(infer.Nil)}
	switch {
	case t.Boxed():
		r.form, r.bare, r.optional = dynamic, ir.Value, false
	case t.Has(infer.Bool):
		r.form, r.bare = boolean, ir.Bool
	case t.Has(infer.String):
		r.form, r.bare = text, ir.String
	case t.Has(infer.Int) && t.Has(infer.Float):
		r.form, r.bare = number, ir.Num
	case t.Has(infer.Int):
		r.form, r.bare = integer, ir.Int64
	case t.Has(infer.Float):
		r.form, r.bare = float, ir.Float64
	case t.IsTable():
		lw.tableRep(&r)
	case t.IsFunction() && t.StaticFunction() == nil:
		r.form, r.bare = function, lw.functionType(t.Group())
	}
	return r
}

func (lw *lowerer) tableRep(r *rep) {
	switch group := r.t.Group(); {
	case r.t.StaticTable() != nil:
	case group.Pointer:
		r.layout = lw.groupLayout(group)
		r.form, r.bare = pointer, lw.types.Of(ir.Pointer, r.layout.goType)
	default:
		if r.layout = lw.recordLayout(r.t.Tables()); r.layout.goType != nil {
			r.form, r.bare = record, r.layout.goType
		}
	}
}

// of returns an expression that has a value of the given kinds.
func (lw *lowerer) of(kinds infer.Kind, x ir.Expr) value { return value{x, lw.repOf(infer.Of(kinds))} }

// boxed returns an expression of type rt.Value.
func (lw *lowerer) boxed(x ir.Expr) value { return value{x, lw.repOf(lw.Any)} }

// whole returns a count, given as an int64, as the dialect holds it.
func (lw *lowerer) whole(x ir.Expr) value {
	if lw.Dialect.HasIntegers() {
		return lw.of(infer.Int, x)
	}
	return lw.of(infer.Float, &ir.Convert{Type: ir.Float64, X: x})
}

// known returns the value of a type that has only one, and whether it has.
func (lw *lowerer) known(t infer.Type) (value, bool) {
	if constant, ok := t.Constant(); ok {
		return value{literal(constant), lw.repOf(t)}, true
	}
	if t.Is(infer.True) || t.Is(infer.False) {
		return value{lit(t.Is(infer.True)), lw.repOf(t)}, true
	}
	r := lw.repOf(t)
	return value{nil, r}, !r.stored()
}

func (lw *lowerer) nilValue() value { return lw.of(infer.Nil, nil) }

func literal(v rt.Value) *ir.Lit {
	switch {
	case v.IsInt():
		return lit(v.AsInt())
	case v.IsFloat():
		return lit(v.AsFloat())
	}
	return lit(v.AsString())
}

// A signature is how a function takes and returns its values.
type signature struct {
	params  []rep
	rest    bool // a slice of further arguments follows
	results []rep
	open    bool // it returns as an rt.Code does
}

func (lw *lowerer) repsOf(types []infer.Type) []rep {
	reps := make([]rep, len(types))
	for i, t := range types {
		reps[i] = lw.repOf(t)
	}
	return reps
}

func (lw *lowerer) signatureOf(inst *infer.Instance) signature {
	sig := signature{rest: inst.Rest, results: lw.repsOf(inst.Results.Types), open: inst.Open}
	for _, param := range inst.Params {
		sig.params = append(sig.params, lw.repOf(param.Type()))
	}
	return sig
}

func (lw *lowerer) groupSignature(group *infer.Group) signature {
	return signature{params: lw.repsOf(group.Params), results: lw.repsOf(group.Results.Types), open: group.Open}
}

func (lw *lowerer) storedTypes(reps []rep) (types []*ir.Type) {
	for _, r := range reps {
		if r.stored() {
			types = append(types, lw.goType(r))
		}
	}
	return types
}

func (lw *lowerer) resultTypes(sig signature) []*ir.Type {
	if sig.open {
		return []*ir.Type{ir.Value, ir.Int}
	}
	return lw.storedTypes(sig.results)
}

func (lw *lowerer) functionType(group *infer.Group) *ir.Type {
	t := lw.functionTypes[group]
	if t != nil {
		return t
	}
	if t = (&ir.Type{Kind: ir.Function}); group.Recursive {
		t = lw.types.Declare(ir.Function, "callback")
		lw.functionTypes[group] = t
	}
	sig := lw.groupSignature(group)
	if t.Args, t.Results = lw.storedTypes(sig.params), lw.resultTypes(sig); !group.Recursive {
		t = lw.types.Intern(*t)
	}
	lw.functionTypes[group] = t
	return t
}
