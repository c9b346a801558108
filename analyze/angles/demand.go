package angles

import (
	"cmp"
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A demand is the unit that a value must have for a use of it to be right.
type demand struct {
	Measure
	rank rank
}

// A rank orders the uses of one value by how deliberately they state its unit.
type rank uint8

const (
	byCompany    rank = iota + 1 // added to, or compared with, an angle
	byWrap                       // wrapped at a full turn
	bySink                       // given to a parameter or field
	byConversion                 // converted
)

// A sink is a parameter, field or annotation that takes an angle.
type sink struct {
	Site
	value *flow.Value
	user  *flow.Value
	facts *profile.Facts
	why   *Evidence
}

func (a *Analysis) findSinks(v *flow.Value) {
	switch {
	case v.Decl == nil && v.Call == nil:
	case v.Op == flow.Store:
		a.addSinks(v, v.Args[1], v.Decl, Site{v.Frame, v.Node})
	case v.Op == flow.Return:
		a.addSinks(v, v.Args[0], v.Decl, SiteOf(v))
	case v.Op == flow.Declared:
		a.addSinks(v, v.Args[0], v.Decl, declaredSite(v))
	case v.Call == nil || v.Call.Signature == nil || v.Slot > 0 || v.Op == flow.Changed || v.Op.IsArithmetic():
	case a.setNumber != nil && v.Call.Callee.Decl == a.setNumber && len(v.Args) > 1:
		a.addOutputSink(v)
	case tweenedTable(v) != nil:
		table, goals := tweenedTable(v), v.ArgDecl(v.Call.Signature.Operand(0))
		for _, entry := range table.Entries() {
			a.addSinks(v, entry.Value, cmp.Or(goals.Field(entry.Key), a.program.Profile.Field(entry.Key)), Site{table.Frame, entry.Node})
		}
	default:
		for i, arg := range v.Args {
			a.addSinks(v, arg, v.ArgDecl(i), Site{v.Frame, v.ArgNode(i)})
		}
	}
}

// declaredSite returns the argument for an annotated parameter, or else what is annotated.
func declaredSite(v *flow.Value) Site {
	if call := v.Frame.Call; call != nil && v.Node.Span().End <= v.Frame.Func.Body.Span().Start {
		if i := slices.Index(call.Args, v.Args[0]); i >= 0 {
			return Site{call.Frame, call.ArgNode(i)}
		}
	}
	return SiteOf(v)
}

func (a *Analysis) addSinks(user, v *flow.Value, decl *profile.Value, site Site) {
	switch {
	case decl == nil || v.Op == flow.Nil || v.Op == flow.String:
	case v.Op == flow.Table || v.Class() != nil:
		a.addFieldSinks(user, v, decl, site)
	case decl.Unit != 0:
		why := evidence(Declared, user, "takes "+decl.Unit.String())
		if decl.Unconfirmed {
			why.Grade = Guessed
		}
		a.sinks = append(a.sinks, sink{site, v, user, &decl.Facts, why})
	}
}

// addFieldSinks handles a table that is given where its fields have units.
func (a *Analysis) addFieldSinks(user, table *flow.Value, decl *profile.Value, site Site) {
	if decl.Class != nil && table.Class() == decl.Class {
		return
	}
	for _, entry := range table.Entries() {
		inner := decl.Field(entry.Key)
		if isPosition(entry.Key) && inner == nil {
			inner = decl.Elem
		}
		if inner != nil && (entry.Value.Op == flow.Table || entry.Value.Class() != nil) {
			a.addFieldSinks(user, entry.Value, inner, Site{table.Frame, entry.Node})
		}
	}
	if decl.Class == nil {
		return
	}
	for _, field := range a.angleFields(decl.Class) {
		for _, key := range field.Keys {
			if v := table.Field(key); v != nil && v.Op != flow.Table && !a.takesAlready(table, key, field) {
				a.addSinks(user, v, field, fieldSite(table, key, v))
			}
		}
		if given := table.Class().Field(field.Name); given != nil && given.Unit != 0 && given.Unit != field.Unit && table.Field(field.Name) == nil {
			a.addTableClash(user, table, given, field, site)
		}
	}
}

// takesAlready reports whether a field was checked when it was put in the engine's own type.
func (a *Analysis) takesAlready(table *flow.Value, key string, field *profile.Value) bool {
	own := table.Class().Field(key)
	return own != nil && own.Unit == field.Unit
}

func (a *Analysis) angleFields(class *profile.Class) []*profile.Value {
	fields, ok := a.fields[class]
	if !ok {
		for _, key := range class.Keys() {
			if field := class.Field(key); field.Unit != 0 && !slices.Contains(fields, field) {
				fields = append(fields, field)
			}
		}
		a.fields[class] = fields
	}
	return fields
}

// fieldSite returns the expression that put v in table[key].
func fieldSite(table *flow.Value, key string, v *flow.Value) Site {
	for _, entry := range table.Entries() {
		if entry.Key == key && entry.Value == v {
			return Site{table.Frame, entry.Node}
		}
	}
	for _, use := range v.Uses {
		if use.Op == flow.Store && use.Args[0] == table && use.Name == key {
			return SiteOf(use)
		}
		if use == table {
			return Site{table.Frame, table.ArgNode(slices.Index(table.Args, v))}
		}
	}
	return SiteOf(v)
}

// inferBackwards passes each value's demand on to what it is made from.
func (a *Analysis) inferBackwards() {
	for _, s := range a.sinks {
		d := demand{Measure{Unit: s.facts.Unit, Rate: s.facts.PerSecond, Angle: true, Why: s.why.atMost(Inferred)}, bySink}
		switch s.user.Op {
		case flow.Sin, flow.Cos, flow.Tan:
			d.Angle = false // they are as often fed a time
		case flow.Rad, flow.Deg:
			d.rank, d.Angle = byConversion, !a.isTime(s.value)
		}
		a.demand(s.value, d)
	}
	for range 2 { // the second sweep carries what the first passed to newer values, through Held
		for _, v := range slices.Backward(a.values) {
			a.passDemand(v)
		}
		a.shareDemands()
	}
}

func (a *Analysis) demand(v *flow.Value, d demand) {
	f := a.of(v)
	if d.Unit == 0 || v.IsConst() {
		return
	}
	if d.Unit == f.demand.Unit {
		d.Angle = d.Angle || f.demand.Angle
		f.demand.Angle = d.Angle
	}
	if d.rank > f.demand.rank || d.rank == f.demand.rank && d.Why.Grade > f.demand.Why.grade() ||
		d.Unit == f.demand.Unit && d.Why.Grade > f.demand.Why.Grade {
		if d.Unit == f.demand.Unit {
			d.rank = max(d.rank, f.demand.rank)
		}
		f.demand = d
	}
}

func (a *Analysis) passDemand(v *flow.Value) {
	f := a.of(v)
	if v.IsConst() {
		return
	}
	passed := f.demand
	if f.Why.grade() > Guessed && family(f.Unit) != passed.Unit {
		passed = demand{} // a use that is wrong says nothing about the operands
	}
	if w := f.wrap; w != nil {
		if unit := standard(w.Period); unit != 0 && f.Unit == unit && f.Angle {
			a.demand(w.Input, demand{Measure{Unit: unit, Angle: true, Why: f.Why.atMost(Inferred)}, byWrap})
		}
		a.demand(w.Input, passed)
		return
	}
	if f.core != v {
		a.demandOfCore(v)
		return
	}
	var operands []*flow.Value
	switch {
	case f.within != nil:
	case v.Op == flow.Add || v.Op == flow.Sub || v.Op.IsOrdering() || v.Op == flow.Min || v.Op == flow.Max || v.Op == flow.Clamp:
		operands = v.Args
		a.keepCompany(v)
	case v.Op == flow.Lerp || v.Op == flow.Approach:
		operands = v.Args[:2]
	case v.Op == flow.Abs || v.Op == flow.Floor || v.Op == flow.Looped:
		operands = v.Args[:1]
	case v.Op == flow.Select:
		operands = v.Args[1:]
	case v.Op == flow.State || v.Op == flow.Carried || v.Op == flow.Field && (!isPosition(v.Name) || isTupleSlot(v)):
		operands = v.Held
	}
	for _, operand := range operands {
		if x, _ := root(operand); x != v {
			a.demand(operand, passed)
		}
	}
}

// keepCompany demands of each operand of a sum or comparison the unit of the others.
func (a *Analysis) keepCompany(v *flow.Value) {
	for _, known := range v.Args {
		m := a.of(known).Measure
		if standard(m.Unit) == 0 || m.Why.Grade == Guessed || !m.Angle && !known.IsConst() {
			continue
		}
		for _, operand := range v.Args {
			if f := a.of(operand); operand != known && f.demand.Unit == 0 && (f.Unit == 0 || f.Unit == m.Unit && f.core != operand) {
				m.Why = evidence(Inferred, v, "puts it together with "+m.Unit.String())
				m.Angle = m.Angle && a.of(operand).core == operand
				a.demand(operand, demand{m, byCompany})
			}
		}
	}
}

// demandOfCore reads a conversion backwards: what is multiplied by 2π on its way to sin holds turns.
func (a *Analysis) demandOfCore(v *flow.Value) {
	f := a.of(v)
	core, d := a.of(f.core), f.demand
	from, to := conversion(f.factor)
	if math.Abs(f.factor) == 1 {
		a.demand(f.core, d)
	}
	if from == 0 || !a.endsScaling(v) || a.isTime(f.core) {
		return
	}
	isMeasured := a.isChannel(f.core) || core.named.has(namesAngle) || slices.ContainsFunc(f.core.Held, a.isChannel)
	isUsed := d.Unit == to || f.named.has(namesAngle)
	if from != profile.Turns && to != profile.Turns || isMeasured && isUsed || isUsed && from != profile.Turns {
		why := evidence(Inferred, v, "converts it from "+from.String())
		a.demand(f.core, demand{Measure{Unit: from, Angle: true, Why: why}, byConversion})
	} else if d.Unit == to && !isCount(f.core) {
		a.demand(f.core, demand{Measure{Unit: from, Why: evidence(Guessed, v, "converts it from "+from.String())}, byConversion})
	}
}

// endsScaling reports whether v is a finished product, and not a step such as x*pi in x*pi/180.
func (a *Analysis) endsScaling(v *flow.Value) bool {
	if v.Bindings != nil || len(v.Uses) != 1 {
		return true
	}
	return v.Uses[0].Op != flow.Mul && v.Uses[0].Op != flow.Div
}

// shareDemands pools the demands on separate reads of one input.
func (a *Analysis) shareDemands() {
	pooled := map[uint64]*flow.Value{}
	isRead := func(v *flow.Value) bool { return v.Op == flow.Result || v.Op == flow.Field }
	for _, v := range a.values {
		if d := a.of(v).demand; d.Unit != 0 && isRead(v) {
			if first := pooled[v.Key()]; first != nil {
				a.demand(first, d)
			} else {
				pooled[v.Key()] = v
			}
		}
	}
	for _, v := range a.values {
		if isRead(v) && pooled[v.Key()] != nil {
			a.demand(v, a.of(pooled[v.Key()]).demand)
		}
	}
}

// isCount reports whether v goes up step by step, as a loop's variable or a timer does.
func isCount(v *flow.Value) bool {
	return v.Op == flow.Counter || slices.ContainsFunc(v.Held, func(next *flow.Value) bool { return hasTerm(next, v, 0) })
}

// tweenedTable returns the table of properties and their goals that a call animates, or nil.
func tweenedTable(v *flow.Value) *flow.Value {
	signature := v.Call.Signature
	if signature.Op != "tween" || signature.Operand(0) >= len(v.Args) || v.Args[signature.Operand(0)].Op != flow.Table {
		return nil
	}
	return v.Args[signature.Operand(0)]
}

// isTupleSlot reports whether all that a numbered field may hold was put there by a constructor, and so is of one kind.
func isTupleSlot(v *flow.Value) bool {
	return !slices.ContainsFunc(v.Held, func(held *flow.Value) bool {
		return !held.IsConst() && !slices.ContainsFunc(held.Uses[:min(len(held.Uses), mostUses)], func(use *flow.Value) bool {
			return use.Op == flow.Table && use.Field(v.Name) == held
		})
	})
}
