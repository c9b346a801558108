package usage

import (
	"cmp"
	"slices"
)

// A Kind is the sort of value that a parameter is used as.
type Kind uint8

// The kinds. Any stands for no use, or conflicting uses.
const (
	Any Kind = iota
	Table
	Number
	Integer
	String
	Function
	Bool
)

// A Shape is what a function expects of a value.
type Shape struct {
	Kind Kind
	// Optional is set if the value may be nil.
	Optional bool

	// Fields of a table are in order of first use.
	Fields  []Field
	Methods []string
	// Item is set for a list, which is read up to Length with constant indices, and only so if Fixed is set.
	Item   *Shape
	Length int
	Fixed  bool
	// Class is the name of its class, if that is declared. For one of the engine's, Fields are its components.
	Class     string
	OfEngine  bool
	Metatable string // the global that holds such a class, if it has a metatable
	// LikeReceiver is set if it has the class of the method's object.
	LikeReceiver bool
	// Adopted is set if the function gives it a metatable.
	Adopted bool

	// Args is how many arguments a function is called with, and Results what is expected back.
	Args    int
	Results []*Shape
}

// A Field is a named part of a record.
type Field struct {
	Name  string
	Shape *Shape
}

// A query turns demands into shapes.
type query struct {
	*Analysis
	receiver *value // the object of a method
}

// kinds lists the types that the uses show, the most likely first.
func (d demand) kinds() (kinds []Kind) {
	text := d.has(asString) || d.has(checkedString) && d.has(joined|measured|ordered)
	table := d.isRecord() || d.has(asSequence|keyed|adopted) || d.has(measured) && !text
	arithmetic := d.has(computed) || d.has(ordered) && !text
	for kind, shown := range [...]bool{
		Table:    table,
		Number:   d.has(asNumber) || d.has(converted) && (d.has(varied) || !table && !text) || arithmetic && (!table && !text || d.has(checkedNumber) || d.has(tested) && d.has(mixed) && !d.hasMethods()),
		String:   text,
		Function: d.has(called),
		Bool:     d.has(asBool),
	} {
		if shown {
			kinds = append(kinds, Kind(kind))
		}
	}
	return kinds
}

// defaultClass returns the class of the object that stands in for a parameter when that is missing, or "".
func (d demand) defaultClass() string {
	if len(d.values) == 0 || !d.values[0].isParam || d.values[0].uses&(optional|tested) == 0 {
		return ""
	}
	for _, v := range slices.Concat(d.values[0].near, d.values[0].from) {
		if v.madeBy != "" {
			return v.madeBy
		}
	}
	return ""
}

func (d demand) hasMethods() bool { return d.any(func(v *value) bool { return len(v.methods) > 0 }) }

func (q query) shape(d demand, depth int) *Shape { return q.forms(d, depth)[0] }

// forms returns a shape for each type that the code tells apart.
func (q query) forms(d demand, depth int) (forms []*Shape) {
	if forms = q.declaredForms(d, depth); forms != nil {
		return forms
	}
	kinds := d.kinds()
	switch class := d.defaultClass(); {
	case depth > maxDepth || d.has(clashes):
		return []*Shape{{}}
	case class != "" && !d.has(varied):
		return []*Shape{q.complete(Shape{Kind: Table, Class: class}, d, depth)}
	case q.operators && q.isOperand(d):
		if object := q.object(d, depth); object != nil {
			return []*Shape{object}
		}
	case len(kinds) == 0:
		return []*Shape{q.guess(d, depth)}
	case len(kinds) > 1 && depth > 0 && slices.Contains(kinds, Number) && d.has(varied|tested):
		kinds = []Kind{Number}
	case len(kinds) > 1 && !d.has(varied|tested):
		if kinds = kinds[:1]; kinds[0] == Number && d.has(asString) && !d.has(computed) {
			return []*Shape{{}}
		}
	}
	for _, kind := range kinds {
		forms = append(forms, q.shapeAs(kind, d, depth))
	}
	if len(forms) > 1 {
		forms = slices.DeleteFunc(forms, func(s *Shape) bool { return s.Kind == Any || s.Kind == Bool })
	}
	if len(forms) == 0 {
		return []*Shape{{}}
	}
	return forms
}

// declaredForms follows the first annotation that the value meets, or else the engine's declarations.
func (q query) declaredForms(d demand, depth int) (forms []*Shape) {
	if class := q.engine.classOf(d); class != nil && (len(d.values) == 0 || d.values[0].declared == nil) {
		return []*Shape{q.engine.shapeOf(class)}
	}
	if q.engine != nil && !d.has(asNumber|ordered) && d.any(func(v *value) bool { return v.classes != 0 }) {
		return []*Shape{{}}
	}
	// An annotation on a callee that takes several forms does not say which one is passed.
	i := slices.IndexFunc(d.values, func(v *value) bool { return v.declared != nil })
	if i < 0 || i > 0 && (len(d.values[i].declared) > 1 || d.has(varied)) {
		return nil
	}
	for _, declared := range d.values[i].declared {
		forms = append(forms, q.complete(*declared, d, depth))
	}
	// An annotation often gives only one of the forms that the function tells apart.
	for _, kind := range d.kinds() {
		has := func(s *Shape) bool { return s.Kind == kind || s.Kind == Integer && kind == Number }
		if shape := q.shapeAs(kind, d, depth); depth == 0 && d.has(varied) && kind != Bool && shape.Kind != Any && !slices.ContainsFunc(forms, has) {
			forms = append(forms, shape)
		}
	}
	return forms
}

// complete adds to a declared shape what it leaves open.
func (q query) complete(s Shape, d demand, depth int) *Shape {
	switch {
	case s.Kind == Number && d.isInteger() && !d.has(asFloat|mixed):
		s.Kind = Integer
	case s.Kind == Function && s.Results == nil:
		return q.function(d, depth)
	case s.Kind == Table && s.Item == nil && s.Fields == nil:
		used := q.table(d, depth)
		used.Class = s.Class
		if s.Class != "" {
			used.Kind = Table
		}
		return used
	}
	s.Optional = s.Optional || d.has(tested|optional)
	return &s
}

func (q query) shapeAs(kind Kind, d demand, depth int) *Shape {
	switch {
	case kind == Table:
		return q.table(d, depth)
	case kind == Function:
		return q.function(d, depth)
	case kind == Number && d.isInteger():
		return &Shape{Kind: Integer}
	}
	return &Shape{Kind: kind}
}

// isInteger reports whether a number is used as only an integer can be, or is only counted with and printed.
func (d demand) isInteger() bool {
	whole := reach(d.values, func(v *value) []*value { return slices.Concat(v.into, v.whole) })
	if whole.has(rounded) {
		return false
	}
	if whole.has(joined) && !whole.has(asFloat|mixed|unknown) && d.has(computed) && !whole.any(func(v *value) bool { return v.stored != nil }) {
		return true
	}
	all := reach(d.values, func(v *value) []*value { return slices.Concat(v.into, v.whole, v.stored) })
	return (d.uses|whole.uses)&asInteger != 0 && !d.has(asFloat) || all.has(asInteger) && !all.has(asFloat|mixed)
}

func (q query) table(d demand, depth int) *Shape {
	s := &Shape{
		Kind: Table, Methods: d.names(func(v *value) []string { return v.methods }),
		Optional: d.has(tested | optional), Adopted: d.has(adopted),
	}
	for _, name := range d.names(func(v *value) []string { return v.names }) {
		part := d.part(func(v *value) *value {
			if i := slices.Index(v.names, name); i >= 0 {
				return v.fields[i]
			}
			return nil
		})
		s.Fields = append(s.Fields, Field{name, q.part(part, q.field(name), depth)})
	}
	if d.has(asSequence|measured) || d.has(keyed) && d.any(func(v *value) bool { return v.length > 0 }) {
		items := d.part(func(v *value) *value { return v.item })
		s.Item = q.part(items, nil, depth)
		s.Item.Optional = false
		s.Fixed = (s.Fields != nil || !items.has(tested|optional)) && !d.has(measured|keyed|unknown) && !d.any(func(v *value) bool { return v.indexed })
		for _, v := range d.values {
			s.Length = max(s.Length, v.length)
		}
	}
	// Nothing is known of a map's keys, and unknown code may want any field.
	if s.Item == nil && s.Methods == nil && !s.Adopted && (s.Fields == nil || d.has(keyed)) {
		s.Kind = Any
	}
	return s
}

// part describes a field or an item, which may be known only by what is put in it or by its name.
func (q query) part(d demand, namesakes *value, depth int) *Shape {
	if d.uses&checkedNumber != 0 {
		d.uses |= asNumber
	}
	if len(d.kinds()) == 0 && namesakes != nil {
		d.values = append(d.values, &value{stored: []*value{namesakes}})
	}
	return q.shape(d, depth+1)
}

func (q query) function(d demand, depth int) *Shape {
	s, results := &Shape{Kind: Function, Optional: d.has(tested | optional), Results: []*Shape{}}, 0
	for _, v := range d.values {
		s.Args, results = max(s.Args, v.args), max(results, len(v.results))
	}
	for i := range results {
		s.Results = append(s.Results, q.shape(d.part(func(v *value) *value {
			if i < len(v.results) {
				return v.results[i]
			}
			return nil
		}), depth+1))
	}
	// A result that nothing uses is taken to be like the others.
	if i := slices.IndexFunc(s.Results, func(result *Shape) bool { return result.Kind == Number }); i >= 0 {
		for j, result := range s.Results {
			if result.Kind == Any {
				s.Results[j] = s.Results[i]
			}
		}
	}
	return s
}

// isOperand reports whether only operators tell anything of a value.
func (q query) isOperand(d demand) bool {
	return d.has(computed) && !d.has(asNumber|asString|ordered|checkedNumber|asSequence|keyed|measured|called) && !d.isRecord()
}

// object returns the shape of an operand whose sums and products are used as objects, or nil.
func (q query) object(d demand, depth int) *Shape {
	isObject := func(v *value) bool { return v != nil && (v == q.receiver || demandOf(v).isRecord()) }
	family := reach(d.values, func(v *value) []*value {
		next := slices.Clip(v.into)
		for _, kin := range v.alike {
			if !isObject(kin.unless) && (kin.only == nil || isObject(kin.only)) {
				next = append(next, kin.value)
			}
		}
		return next
	})
	switch {
	case q.receiver != nil && slices.Contains(family.values, q.receiver):
		return &Shape{Kind: Table, LikeReceiver: true}
	case family.isRecord() && !family.has(asNumber|ordered|checkedNumber):
		return q.table(family, depth)
	}
	return nil
}

// mostRings is how far from a value its type is looked for.
const mostRings = 4

// guess finds the type of a value whose own uses show none, by the vote of the nearest values that do show one.
func (q query) guess(d demand, depth int) *Shape {
	seen := map[*value]bool{}
	for _, v := range d.values {
		seen[v] = true
	}
	ring := d.values
	for step := 0; step < mostRings && len(seen) < 4*maxValues; step++ {
		var next []*value
		for i, v := range ring {
			// What other callers pass to a helper says nothing of this value.
			sources := v.from
			if v.isParam && (step > 0 || i > 0) {
				sources = nil
			}
			for _, neighbour := range slices.Concat(namesakesOf(v), itemsGiven(v), v.near, sources, v.into) {
				if !seen[neighbour] && len(next) < maxValues {
					seen[neighbour], next = true, append(next, neighbour)
				}
			}
		}
		if kind, voters := vote(next); kind != Any {
			if operands := demandOf(voters...); kind == Number && q.operators && q.isOperand(operands) && q.object(operands, depth) != nil {
				return q.object(operands, depth)
			}
			voted := demandOf(voters...)
			voted.values, voted.uses = append(slices.Clip(d.values), voted.values...), voted.uses&^(tested|optional)|d.uses
			if shape := q.shapeAs(kind, voted, depth); shape.Kind != Any || !d.has(tested) {
				return shape
			}
		}
		ring = next
	}
	if d.uses == 0 && depth == 0 && len(d.values) > 0 {
		return q.likeNamesakes(d.values[0])
	}
	return &Shape{Kind: d.lastResort()}
}

// likeNamesakes gives a parameter that is only passed on the scalar type that all others of its name have.
func (q query) likeNamesakes(param *value) *Shape {
	var kinds []Kind
	for _, other := range q.namesakes[param.name] {
		kinds = append(kinds, demandOf(other).kinds()...)
	}
	if kinds = slices.Compact(kinds); len(kinds) == 1 && (kinds[0] == Number || kinds[0] == String) && param.near == nil {
		return &Shape{Kind: kinds[0]}
	}
	return &Shape{}
}

func namesakesOf(v *value) (fields []*value) {
	for _, place := range v.stored {
		fields = append(fields, place.into[:min(len(place.into), maxValues)]...)
	}
	return fields
}

// itemsGiven returns what callers see of the items of a list that is returned to them.
func itemsGiven(v *value) (items []*value) {
	if v.list != nil {
		for _, result := range v.list.given {
			items = append(items, demandOf(result).part(func(v *value) *value { return v.item }).values...)
		}
	}
	return items
}

func vote(values []*value) (winner Kind, voters []*value) {
	byKind := map[Kind][]*value{}
	for _, v := range values {
		d := demandOf(v)
		kind := d.lastResort()
		if kinds := d.kinds(); len(kinds) > 0 {
			kind = kinds[0]
		} else if kind == Bool && !d.has(tested) {
			continue
		}
		byKind[kind] = append(byKind[kind], v)
	}
	// Values of any type are tested and printed, so those votes only count when they are alone.
	strength := func(kind Kind) int {
		shown := slices.ContainsFunc(byKind[kind], func(v *value) bool { return len(demandOf(v).kinds()) > 0 })
		if shown {
			return maxValues + len(byKind[kind])
		}
		return len(byKind[kind])
	}
	winner = slices.MaxFunc([]Kind{Number, Table, String, Function, Bool}, func(a, b Kind) int { return cmp.Compare(strength(a), strength(b)) })
	if len(byKind[winner]) == 0 {
		return Any, nil
	}
	return winner, byKind[winner]
}

func (d demand) lastResort() Kind {
	switch {
	case d.has(varied):
		return Any
	case d.has(joined):
		return String
	case d.has(tested) && !d.has(unknown|optional):
		return Bool
	}
	return Any
}
