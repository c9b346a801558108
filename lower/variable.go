package lower

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/lower/ir"
	"github.com/gimbal-lua/gimbal/parse"
)

type localKey struct {
	owner    *infer.Instance
	variable *parse.Variable
}

// A slot is where a variable is kept. Its Var is nil if it always has the same value.
type slot struct {
	*ir.Var
	rep rep
}

func (s slot) value() value {
	if s.Var == nil {
		return value{nil, s.rep}
	}
	return value{s.Var, s.rep}
}

func (b *builder) local(v *parse.Variable) slot {
	owner := b.inst.Owner(v)
	key := localKey{owner, v}
	s, seen := b.locals[key]
	if seen {
		return s
	}
	storage, isKnown := b.known(owner.Storage(v))
	if s.rep = storage.rep; !isKnown {
		if cell := owner.Hoisted(v); cell != nil {
			s.Var, _ = b.scriptField(cell, v.Name, b.goType(s.rep))
		} else {
			s.Var = &ir.Var{Hint: v.Name, Type: b.goType(s.rep), Held: b.source.Collects}
		}
		s.Shared = v.Captured && v.Writes > 0
	}
	b.locals[key] = s
	return s
}

func (b *builder) global(cell *infer.Cell) slot {
	storage, isKnown := b.known(cell.Type())
	s := slot{rep: storage.rep}
	if isKnown {
		return s
	}
	v, isNew := b.scriptField(cell, cell.Name, b.goType(s.rep))
	if s.Var, v.Shared = v, true; isNew && cell.ReadUnset() && !cell.Initial.Is(infer.Nil) {
		initial, isKnown := b.known(cell.Initial)
		if !isKnown {
			initial = b.boxed(method(method(runtime(0, "Globals"), "AsTable"), "Field", lit(cell.Name)))
		}
		converted := b.convert(initial, s.rep)
		b.prepared = append(b.prepared, assignment(v, converted))
	}
	return s
}

// slotOf returns where a name is kept, unless that is a table of globals.
func (b *builder) slotOf(n *parse.Name) (slot, bool) {
	if v := b.Variable(n); v != nil {
		return b.local(v), true
	}
	if n.Name == "_ENV" && b.Dialect >= core.Lua52 {
		return slot{b.env, b.repOf(b.Any)}, true
	}
	if cell := b.Global(n.Name); cell != nil {
		return b.global(cell), true
	}
	return slot{}, false
}

// environment returns the table that holds a global, and how messages spell it.
func (b *builder) environment(n *parse.Name) (ir.Expr, core.Site) {
	at := b.site(n.Span().Start)
	switch {
	case n.Env != nil && n.Env.Owner == b.inst.Func.Node:
		return b.local(n.Env).Var, at + "|local '_ENV'"
	case n.Env != nil:
		return b.local(n.Env).Var, at + "|upvalue '_ENV'"
	case b.env != nil && b.env.Shared:
		at += "|upvalue '_ENV'"
	}
	return b.globals(), at
}

func (b *builder) globals() ir.Expr {
	switch {
	case b.running != nil:
		return with(ir.Reads, method(b.running, "Env"))
	case b.env != nil:
		return b.env
	}
	v, isNew := b.scriptField(standardKey("_G"), "globals", ir.Value)
	if isNew {
		b.prepared = append(b.prepared, assignment(v, runtime(0, "Globals")))
	}
	return v
}

func (b *builder) name(n *parse.Name) value {
	t := b.inst.TypeOf(n)
	if v, isKnown := b.known(t); isKnown {
		return b.named(v, n.Name)
	}
	if parts := b.partsOf(b.Variable(n)); parts != nil {
		return b.narrow(parts[infer.PartOf(b.inst.Parts(b.Variable(n)), t)].value(), t)
	}
	if s, ok := b.slotOf(n); ok {
		if only, isKnown := b.known(s.rep.t); isKnown {
			return only
		}
		return b.narrow(s.value(), t)
	}
	env, at := b.environment(n)
	return b.narrow(b.boxed(runtime(dynamicEffects, "Get", env, lit(n.Name), b.cache(), siteLit(at))), t)
}

type constantKey struct{ name, spelling string }

// named gives a constant the name of the variable that it is read from.
func (b *builder) named(v value, name string) value {
	constant, ok := v.t.Constant()
	if !ok || constant.IsFloat() && !isGoConstant(constant.AsFloat()) {
		return v
	}
	key := constantKey{name, ir.Spell(v.x)}
	if b.constants[key] == nil {
		b.constants[key] = &ir.Const{Hint: name, Value: literal(constant)}
		b.program.Constants = append(b.program.Constants, b.constants[key])
	}
	v.x = b.constants[key]
	return v
}

func isGoConstant(f float64) bool { return f-f == 0 && (f != 0 || !math.Signbit(f)) }

// receives reports whether a value that is stored at node may be read from s.
// A local is only given room for the values that are read.
func (b *builder) receives(s slot, node parse.Node) bool {
	return s.Var != nil && s.rep.t.Holds(b.inst.TypeOf(node))
}

// declare introduces locals with their first values.
func (b *builder) declare(names []*parse.Name, values []value) {
	if i := slices.IndexFunc(names, func(n *parse.Name) bool { return b.partsOf(n.Var) != nil }); i >= 0 {
		b.flush(values)
		b.declare(slices.Delete(slices.Clone(names), i, i+1), slices.Delete(slices.Clone(values), i, i+1))
		b.declareParts(names[i].Var)
		b.setParts(names[i].Var, values[i], b.inst.TypeOf(names[i]))
		return
	}
	var targets []ir.Expr
	var reps []rep
	declare, hoisted := &ir.Declare{}, false
	for i, name := range names {
		s := b.local(name.Var)
		b.noteDynamic(name, s.rep)
		if reps = append(reps, rep{}); s.Var == nil || b.adopt(name, s, values[i]) {
			continue
		}
		if !s.InScript {
			declare.Vars = append(declare.Vars, s.Var)
		}
		if b.receives(s, name) && !values[i].t.Is(infer.Nil) {
			targets, reps[i], hoisted = append(targets, s.Var), s.rep, hoisted || s.InScript
		}
	}
	converted := b.convertAll(values, reps)
	if !hoisted && len(converted) == len(declare.Vars) {
		declare.Values, converted = converted, nil
	}
	if len(declare.Vars) > 0 {
		b.emit(declare)
	}
	if len(converted) > 0 {
		b.emit(&ir.Assign{Targets: targets, Values: converted})
	}
}

// adopt makes the temporary that holds v the local s, if it has the right type.
func (b *builder) adopt(name *parse.Name, s slot, v value) bool {
	temporary, ok := v.x.(*ir.Var)
	if !ok || !temporary.Temporary || s.InScript || temporary.Type != s.Type || !b.receives(s, name) ||
		v.form == record && !sameLayout(v.layout, s.rep.layout) {
		return false
	}
	temporary.Hint, temporary.Shared, temporary.Held, temporary.Temporary = name.Name, s.Shared, s.Held, false
	b.locals[localKey{b.inst, name.Var}] = slot{temporary, s.rep}
	return true
}

// setName assigns to a variable. The node has the type of what is assigned.
func (b *builder) setName(n *parse.Name, node parse.Node, v value) {
	if local := b.Variable(n); b.partsOf(local) != nil {
		b.setParts(local, v, b.inst.TypeOf(node))
		return
	}
	switch s, ok := b.slotOf(n); {
	case !ok:
		x := b.box(v)
		env, at := b.environment(n)
		if ir.EffectsOf(env).Conflicts(ir.EffectsOf(x)) {
			x = b.let(ir.Unnamed, ir.Value, x)
		}
		b.do(runtime(dynamicEffects, "Set", env, lit(n.Name), x, b.cache(), siteLit(at)))
	case b.receives(s, node) && !v.never():
		b.noteDynamic(n, s.rep)
		b.assign(s.Var, b.convert(v, s.rep))
	default:
		b.discard(v.x)
	}
}

// isLate reports whether e is a local that Lua reads only after the operands
// to its right, as it stays in its register, and that those can change.
func (b *builder) isLate(e parse.Expr) bool {
	name, ok := parse.Unparen(e).(*parse.Name)
	return ok && name.Var != nil && name.Var.Owner == b.inst.Func.Node && name.Var.Captured && name.Var.Writes > 0
}

// operands lowers the operands of one instruction of Lua's machine.
func (b *builder) operands(exprs ...parse.Expr) []value {
	values := b.each(len(exprs), func(i int) value {
		if b.isLate(exprs[i]) {
			return never
		}
		return b.expr(exprs[i])
	})
	for i, e := range exprs {
		if !b.isLate(e) {
			continue
		}
		for _, v := range values {
			if ir.EffectsOf(v.x)&ir.Writes != 0 {
				b.flush(values)
			}
		}
		values[i] = b.expr(e)
	}
	return values
}
