package usage

import "slices"

// uses is a set of things that were done with a value.
type uses uint32

const (
	asNumber uses = 1 << iota
	asString
	asBool
	asSequence
	called
	computed // by an arithmetic operator, which a class may have too
	ordered  // by < and its family, which also take strings
	joined   // by ..
	measured
	keyed     // indexed by something that may not be a number, or given to pairs
	tested    // as a condition
	optional  // given a default, or compared with nil
	unknown   // given to code that may do anything with it
	varied    // the code allows for several types
	converted // by tonumber
	clashes   // it would need two of the engine's classes

	checkedNumber // by type(), in code that may also accept other types
	checkedString

	asInteger // as an index, a count or bits
	asFloat
	mixed   // with a number that may have a fraction
	rounded // which shows that it may have a fraction
	counted // assigned the result of arithmetic

	asMetatable
	adopted // given a metatable
)

// A value gathers the uses of an expression. A nil *value ignores what is done with it.
type value struct {
	uses    uses
	names   []string
	fields  []*value
	methods []string
	item    *value
	length  int      // the highest constant index
	indexed bool     // by a computed number
	args    int      // the most that it is called with
	results []*value // of those calls

	into, from []*value // where it flows, and what flows into it
	stored     []*value // the fields and globals of any owner in which it is put
	near       []*value // what it is compared with, or may stand in for
	alike      []kin    // the operands and results of its operators
	whole      []*value // results that are integers only if it is one
	keyOf      []*value // the tables that it indexes
	owner      *value   // the new list of which it is the items
	list       *value   // of which it is the items
	given      []*value // the results of the calls that return it
	overflows  bool     // it is computed from a product that a float may not hold

	isParam, isLiteral, isNew bool
	name                      string // of a parameter
	madeBy                    string // the class whose constructor gives it
	checkedAs                 *value // the parameter that its type is compared with
	declared                  []*Shape

	classes classSet  // those of the engine that it may have, if it has one
	like    [2]*value // for the result of an operator, the operands that have its class
}

// A kin has the class of a value, if that is an object. In a product that is the
// left operand, unless the right one is known to be an object.
type kin struct {
	*value
	unless, only *value
}

func literal(u uses) *value { return &value{uses: u, isLiteral: true} }

func (v *value) use(u uses) {
	if v != nil && !v.isLiteral {
		v.uses |= u
	}
}

// is returns the type of a literal, as a use.
func (v *value) is() uses {
	if v == nil || !v.isLiteral {
		return 0
	}
	return v.uses
}

func (v *value) flowsInto(to *value) {
	if v != nil && to != nil && v != to {
		to.from = append(to.from, v)
		if !v.isLiteral {
			v.into = append(v.into, to)
		}
	}
}

func (v *value) storeIn(place *value) {
	if v != nil && !v.isLiteral {
		v.stored = append(v.stored, place)
	}
}

// meets notes that v and other are likely to have one type.
func (v *value) meets(other *value) {
	v.use(other.is() & (asNumber | asString | asBool | asFloat))
	other.use(v.is() & (asNumber | asString | asBool | asFloat))
	if v != nil && other != nil && !v.isLiteral && !other.isLiteral {
		v.near, other.near = append(v.near, other), append(other.near, v)
	}
}

// Bounds, which keep the analysis linear.
const (
	maxDepth  = 3
	maxFields = 48
	maxValues = 256
)

// field returns a named part of v, and whether it is new.
func (v *value) field(name string) (*value, bool) {
	if v == nil || v.isLiteral {
		return &value{}, true
	}
	if i := slices.Index(v.names, name); i >= 0 {
		return v.fields[i], false
	}
	part := &value{}
	if len(v.names) < maxFields {
		v.names, v.fields = append(v.names, name), append(v.fields, part)
	}
	return part, true
}

func (v *value) element(how uses) *value {
	if v == nil || v.isLiteral {
		return nil
	}
	if v.use(how); v.item == nil {
		v.item = &value{list: v}
	}
	return v.item
}

// A demand is all that is done with some values, and with those into which they flow.
type demand struct {
	values []*value
	uses   uses
}

func demandOf(roots ...*value) demand {
	d := reach(roots, (*value).destinations)
	isList := func(table *value) bool { return reach([]*value{table}, (*value).flows).has(asSequence | measured) }
	if d.any(func(v *value) bool { return slices.ContainsFunc(v.keyOf, isList) }) {
		d.uses |= asNumber | asInteger
	}
	return d
}

func (v *value) flows() []*value { return v.into }

// destinations is flows, with the items of wherever a new list goes.
func (v *value) destinations() []*value {
	if v.owner == nil {
		return v.into
	}
	next := slices.Clip(v.into)
	for _, list := range reach([]*value{v.owner}, (*value).flows).values {
		next = append(next, list.item)
	}
	return next
}

func reach(roots []*value, next func(*value) []*value) (d demand) {
	seen := map[*value]bool{nil: true}
	add := func(values []*value) {
		for _, v := range values {
			if len(d.values) == maxValues {
				return
			} else if !seen[v] {
				seen[v], d.values, d.uses = true, append(d.values, v), d.uses|v.uses
			}
		}
	}
	add(roots)
	for i := 0; i < len(d.values) && len(d.values) < maxValues; i++ {
		add(next(d.values[i]))
	}
	return d
}

func (d demand) has(u uses) bool { return d.uses&u != 0 }

func (d demand) any(test func(*value) bool) bool { return slices.ContainsFunc(d.values, test) }

func (d demand) isRecord() bool {
	return d.any(func(v *value) bool { return len(v.names) > 0 || len(v.methods) > 0 })
}

// part returns the demand on a part of the values.
func (d demand) part(of func(*value) *value) demand {
	var parts []*value
	for _, v := range d.values {
		parts = append(parts, of(v))
	}
	return demandOf(parts...)
}

// names lists each once what the values have.
func (d demand) names(of func(*value) []string) (names []string) {
	for _, v := range d.values {
		for _, name := range of(v) {
			if len(names) < maxFields && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
