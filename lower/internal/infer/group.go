package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/graph"
)

// Sizes, in fields, above which an immutable record is passed by pointer all the same.
const (
	mostValueFields = 16
	mostItemFields  = 4 // Go copies a larger struct through memory
)

// A Group is a set of tables, or of functions, that share a representation.
type Group struct {
	Tables    []*Table
	Functions []*Function

	// Keys and Fields describe the struct of a group of tables.
	Keys   []Key
	Fields map[Key]Type
	// Items are the values under number keys, and Entries those under EntryKeys.
	IsList, IsMap      bool
	IsGeneral          bool // a map whose keys may be anything
	Items              Type
	Entries, EntryKeys Type
	// Pointer is unset if the tables are never changed or told apart, so that copies will do.
	Pointer bool

	// Params and Results are the signature of a group of functions.
	Params  []Type
	Results Tuple
	Open    bool

	// Recursive is set if the representation refers to itself.
	Recursive bool

	shared bool // some member is changed, or has an identity
	inList bool
	size   int
	merged *Group
	stale  bool // members have been added since it was described
}

// Group returns the group of the tables or functions in t.
func (t Type) Group() *Group {
	switch {
	case t.IsTable():
		return t.Tables()[0].Group
	case t.IsFunction():
		return t.Functions()[0].Group
	}
	return nil
}

// arrange forms the groups, and reports whether that changed no type.
func (a *analysis) arrange() bool {
	live := a.live()
	for _, inst := range live {
		a.blamed = inst
		for _, t := range inst.boxed {
			a.escape(t)
		}
		if inst.IsEntry() {
			a.boxResults(inst)
		}
	}
	a.blamed = nil
	if a.serveHost(); len(a.queue) > 0 || a.host.revised {
		return false
	}
	a.breakTailCycles(live)
	groups := a.formGroups(live)
	a.openFields()
	if a.openLoans(); len(a.queue) > 0 || a.host.revised {
		return false
	}
	chooseRepresentations(groups)
	a.countCalls(live)
	a.findConstants(live)
	return true
}

// boxResults prepares inst for returning its results to dynamic code.
func (a *analysis) boxResults(inst *Instance) {
	if !inst.Results.IsFixed() {
		a.open(inst)
	}
	results := inst.Results.all()
	results.origin = a.origins[inst.Func.id]
	a.lend(results)
}

type grouper struct {
	*analysis
	stale []*Group
}

func (a *analysis) formGroups(live []*Instance) []*Group {
	g := &grouper{analysis: a}
	a.spend(len(a.tables) + len(a.functions))
	for _, t := range a.tables {
		t.Group = &Group{Tables: []*Table{t}}
	}
	for _, f := range a.functions {
		f.Group = &Group{Functions: []*Function{f}}
	}
	for _, cell := range a.globalList {
		g.unite(cell.Type())
	}
	for _, t := range a.host.loans {
		g.unite(t.self)
	}
	for _, t := range a.host.united() {
		g.unite(t)
	}
	for _, inst := range live {
		g.blamed = inst
		g.uniteInstance(inst)
	}
	g.blamed = nil
	var groups []*Group
	for i := 0; i < len(g.stale); i++ {
		if group := g.stale[i]; group.merged == nil {
			group.stale = false
			g.describe(group)
			groups = append(groups, group)
		}
	}
	return slices.DeleteFunc(groups, func(group *Group) bool { return group.merged != nil })
}

func (g *grouper) uniteInstance(inst *Instance) {
	for _, t := range inst.held {
		g.unite(t)
	}
	for _, param := range inst.Params {
		g.unite(param.written)
	}
	for _, t := range inst.Results.Types {
		g.unite(t)
	}
	for _, v := range g.survey.declared[inst.Func.Node] {
		if inst.Parts(v) == nil {
			g.unite(inst.Storage(v))
		}
		for _, part := range inst.Parts(v) {
			g.unite(part)
		}
	}
}

// unite puts the tables or functions of t in one group.
func (g *grouper) unite(t Type) {
	g.spend(1)
	t = g.settle(t)
	var united *Group
	for _, table := range t.Tables() {
		united = g.merge(united, table.Group)
	}
	if t.StaticFunction() == nil {
		for _, fn := range t.Functions() {
			united = g.merge(united, fn.Group)
		}
	}
	if united != nil && united.Fields == nil && !united.stale {
		g.invalidate(united)
	}
}

func (g *grouper) invalidate(group *Group) {
	if !group.stale {
		group.stale = true
		g.stale = append(g.stale, group)
	}
}

func (g *grouper) merge(into, from *Group) *Group {
	if into == nil || into == from {
		return from
	}
	if len(into.Tables)+len(into.Functions) < len(from.Tables)+len(from.Functions) {
		into, from = from, into
	}
	for _, t := range from.Tables {
		t.Group = into
	}
	for _, f := range from.Functions {
		f.Group = into
	}
	into.Tables, into.Functions = append(into.Tables, from.Tables...), append(into.Functions, from.Functions...)
	from.merged = into
	g.invalidate(into)
	return into
}

// describe joins what the members of a group hold, and unites that in turn.
func (g *grouper) describe(group *Group) {
	*group = Group{Tables: group.Tables, Functions: group.Functions, Fields: map[Key]Type{}, Results: noReturn}
	slices.SortFunc(group.Tables, func(a, b *Table) int { return a.id - b.id })
	slices.SortFunc(group.Functions, func(a, b *Function) int { return a.id - b.id })
	g.describeTables(group)
	g.describeFunctions(group)
	for _, t := range group.parts() {
		g.unite(t)
	}
}

func (g *grouper) describeTables(group *Group) {
	for _, t := range group.Tables {
		group.shared = group.shared || t.changed
		group.IsList, group.IsMap = group.IsList || t.items != nil, group.IsMap || t.entries != nil
		group.IsGeneral = group.IsGeneral || t.general
	}
	for _, t := range group.Tables {
		if group.IsGeneral && !g.makeGeneral(t) {
			g.escape(ofTables(group.Tables))
		}
		if group.IsList {
			g.makeList(t)
			group.Items = g.join(group.Items, t.items.written)
		}
		if group.IsMap {
			g.makeMap(t)
			group.Entries, group.EntryKeys = g.join(group.Entries, t.entries.written), g.join(group.EntryKeys, t.entryKeys.written)
		}
		for _, k := range t.Keys() {
			if _, known := group.Fields[k]; !known {
				group.Keys = append(group.Keys, k)
			}
			group.Fields[k] = g.join(group.Fields[k], t.Field(k).Variable())
		}
	}
	if group.EntryKeys.Boxed() && !group.IsGeneral {
		g.escape(ofTables(group.Tables))
	}
}

func (g *grouper) join(a, b Type) Type {
	g.spend(1 + a.refCount()/4)
	return Join(a, b)
}

func (g *grouper) describeFunctions(group *Group) {
	for _, f := range group.Functions {
		if f.Shared == nil {
			continue
		}
		if f.Shared.Rest || f.escaped {
			g.escape(Type{refs: &refs{functions: group.Functions}})
		}
		for i, param := range f.Shared.Params {
			if i == len(group.Params) {
				group.Params = append(group.Params, Type{})
			}
			group.Params[i] = g.join(group.Params[i], param.written)
		}
		group.Results, group.Open = joinTuples(group.Results, f.Shared.Results), group.Open || f.Shared.Open
	}
	for _, f := range group.Functions {
		if f.Shared != nil && group.Open {
			g.open(f.Shared)
		}
	}
}

// parts lists the types that the representation of g is made of.
func (g *Group) parts() []Type {
	parts := append([]Type{g.Items, g.Entries, g.EntryKeys}, g.Params...)
	for _, k := range g.Keys {
		parts = append(parts, g.Fields[k])
	}
	return append(parts, g.Results.Types...)
}

func (g *Group) partGroups() []*Group {
	var groups []*Group
	for _, t := range g.parts() {
		if part := t.storedGroup(); part != nil {
			groups = append(groups, part)
		}
	}
	return groups
}

// storedGroup returns t's group, unless its one member is known by name.
func (t Type) storedGroup() *Group {
	if t.StaticFunction() != nil || t.StaticTable() != nil {
		return nil
	}
	return t.Group()
}

func chooseRepresentations(groups []*Group) {
	for _, group := range groups {
		for _, t := range [...]Type{group.Items, group.Entries} {
			if item := t.Group(); item != nil {
				item.inList = true
			}
		}
	}
	for _, component := range graph.Components(groups, (*Group).partGroups) {
		recursive := graph.IsCycle(component, (*Group).partGroups)
		for _, group := range component {
			group.Recursive = recursive
			for _, k := range group.Keys {
				group.size += group.Fields[k].size()
			}
			large := group.size > mostValueFields || group.inList && group.size > mostItemFields
			group.Pointer = len(group.Tables) > 0 && (group.shared || recursive || large)
		}
	}
}

// size counts the scalars and pointers that a value of t takes.
func (t Type) size() int {
	switch group := t.storedGroup(); {
	case group != nil && !group.Pointer && len(group.Tables) > 0:
		return group.size
	case group != nil || t.Has(^Nil):
		return 1
	}
	return 0
}
