package angles

import (
	"cmp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A sink is a parameter, field or annotation that takes an angle.
type sink struct {
	Site
	value *flow.Value
	user  *flow.Value
	facts *profile.Facts
	why   *Evidence
}

// A tableSink is given one of the engine's tables, whose field of that name is in another unit.
type tableSink struct {
	sink
	given *profile.Facts
}

func (a *Analysis) findSinks(v *flow.Value) {
	if v.Op == flow.Sin || v.Op == flow.Cos {
		key := ratioKey{v.Frame, v.Args[0].Key()}
		a.ratios[key] = append(a.ratios[key], v)
	} else if a.isChannel(v) {
		a.reads[v.Key()] = append(a.reads[v.Key()], v)
	}
	switch {
	case v.Decl == nil && v.Call == nil:
	case v.Op == flow.Store && isScratch(v.Args[0]), isConvertedInPlace(v):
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

// isScratch reports whether one of the engine's maths objects only lends its fields, and is given to nothing.
func isScratch(object *flow.Value) bool {
	isOwn := query.EngineOp(object) == "construct" && !slices.Contains(object.Frame.Root.Results, object)
	return isOwn && !slices.ContainsFunc(object.Uses, func(use *flow.Value) bool {
		return use.Op != flow.Field && (use.Op != flow.Store || use.Args[0] != object)
	})
}

// isConvertedInPlace reports whether v is the conversion in a.x = rad(a.x), where a caller gives a. Only that caller knows which unit it has.
func isConvertedInPlace(v *flow.Value) bool {
	if v.Op != flow.Rad && v.Op != flow.Deg || v.Args[0].Op != flow.Field || v.Args[0].Args[0].Op != flow.Param || v.Args[0].Decl != nil {
		return false
	}
	field := v.Args[0]
	return len(v.Frame.Params) == 1 &&
		slices.ContainsFunc(v.Uses, func(use *flow.Value) bool {
			return use.Op == flow.Store && use.Args[0] == field.Args[0] && use.Name == field.Name
		})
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
		why := a.declaration(user, &decl.Facts, "takes "+decl.Unit.String())
		a.sinks = append(a.sinks, sink{site, v, user, &decl.Facts, why})
	}
}

// addFieldSinks handles a table that is given where its fields have units.
func (a *Analysis) addFieldSinks(user, table *flow.Value, decl *profile.Value, site Site) {
	if decl.Class != nil && table.Class() == decl.Class {
		return
	}
	descend := func(v *flow.Value, inner *profile.Value, site Site) {
		if inner != nil && (v.Op == flow.Table || v.Class() != nil) {
			a.addFieldSinks(user, v, inner, site)
		}
	}
	for _, entry := range table.Entries() {
		inner := decl.Field(entry.Key)
		if isPosition(entry.Key) && inner == nil {
			inner = decl.Elem
		}
		descend(entry.Value, inner, Site{table.Frame, entry.Node})
	}
	for _, item := range table.Items() {
		if item != table {
			descend(item, decl.Elem, SiteOf(item))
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
			why := a.declaration(user, &field.Facts, "takes "+field.Unit.String())
			a.tableSinks = append(a.tableSinks, tableSink{sink{site, table, user, &field.Facts, why}, &given.Facts})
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

// tweenedTable returns the table of properties and their goals that a call animates, or nil.
func tweenedTable(v *flow.Value) *flow.Value {
	signature := v.Call.Signature
	if signature.Op != "tween" || signature.Operand(0) >= len(v.Args) || v.Args[signature.Operand(0)].Op != flow.Table {
		return nil
	}
	return v.Args[signature.Operand(0)]
}

func (a *Analysis) addOutputSink(call *flow.Value) {
	n, ok := call.Args[0].Const()
	if !ok {
		return
	}
	if channel := a.channels.Output(int(n)); channel != nil && channel.Unit != 0 {
		why := a.declaration(call, &channel.Facts, "takes "+channel.Unit.String())
		why.Outside = remarkOn(channel, call)
		a.sinks = append(a.sinks, sink{Site{call.Frame, call.ArgNode(1)}, call.Args[1], call, &channel.Facts, why})
	}
}

func isTrigonometry(v *flow.Value) bool { return flow.Sin <= v.Op && v.Op <= flow.Tan }
