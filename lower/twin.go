package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/internal/twin"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

var twinTypes = map[twin.Kind]*ir.Type{
	twin.Float: ir.Float64, twin.Int: ir.Int64,
	twin.Vec2: engineTypes[0].goType, twin.Vec3: engineTypes[1].goType, twin.Quat: engineTypes[2].goType,
}

// useTwin makes the function a call of the runtime, if that has one with the same formula.
func (b *builder) useTwin() bool {
	node := b.inst.Func.Node
	isPlain := func(r rep) bool {
		return !r.optional && (r.form == float || r.form == integer || r.form == record && hasOnlyFields(r))
	}
	for _, r := range append(slices.Clone(b.sig.params), b.sig.results...) {
		if !isPlain(r) {
			return false
		}
	}
	if b.sig.open || b.sig.rest || len(b.sig.results) == 0 || !b.inst.Results.IsFixed() {
		return false
	}
	match, ok := twin.Match(node, b.chunk.File.Dialect, b.knownTo)
	fits := func(r rep, kind twin.Kind) bool { return r.bare == twinTypes[kind] }
	if !ok || !slices.EqualFunc(b.sig.params, match.Params, fits) || !slices.EqualFunc(b.sig.results, match.Results, fits) {
		return false
	}
	params := b.parameters(node.Params)
	args := make([]ir.Expr, len(params))
	for i := range args {
		if args[i] = params[i].x; match.Order != nil {
			args[i] = params[match.Order[i]].x
		}
	}
	call := rtCall(match.Name, args...)
	if match.Method {
		call = method(args[0], match.Name, args[1:]...)
	}
	b.fn.Body = []ir.Stmt{&ir.Return{Values: []ir.Expr{call}}}
	return true
}

// hasOnlyFields reports whether a record stores every field that is read from it.
func hasOnlyFields(r rep) bool {
	return !slices.ContainsFunc(r.layout.keys, func(k infer.Key) bool {
		return k != infer.MetaKey && r.layout.fields[k] == nil && len(k.Name) == 1
	})
}

func (b *builder) knownTo(e parse.Expr) twin.Known {
	t := b.inst.TypeOf(e)
	constant, _ := t.Constant()
	if n, isNumber := constant.Float(); isNumber && isSmall(t) {
		return twin.Known{IsNumber: true, Number: n}
	}
	if builtin := t.Builtin(); builtin != nil && t.Kinds == 0 {
		return twin.Known{Builtin: builtin.Name}
	}
	return twin.Known{}
}
