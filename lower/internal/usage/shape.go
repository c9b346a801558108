package usage

import "slices"

// A Kind is the sort of value that a parameter is used as.
type Kind uint8

// The kinds. Any stands for no use, conflicting uses, or a value that may be nil.
const (
	Any Kind = iota
	Number
	String
	Bool
	Record
	List
)

// A Shape is what a function expects of a value.
type Shape struct {
	Kind Kind
	// Fields of a Record are in order of first use, except that those of a
	// vector, a quaternion or a rotator are complete and in their usual order.
	Fields []Field
	Item   *Shape // of a List
	// Metatable is the global that holds the class of a Record, if it is one of the engine's.
	Metatable string
	// Changed says that the table is written to, kept, compared or used as a key.
	Changed bool
}

// A Field is a named part of a record.
type Field struct {
	Name  string
	Shape *Shape
}

// uses is a set of things that were done with a value.
type uses uint16

const (
	asNumber uses = 1 << iota
	computed      // by an arithmetic operator, which an engine's classes have too
	asString
	asSequence
	ordered // by < and its family, which also take strings
	tested  // as a condition
	measured
	keyed   // indexed by something that may not be a number
	changed // see Shape.Changed
	escaped // given to unknown code, which may read any field
	varied  // the code allows for several types
)

// Bounds on a shape, which keep the analysis linear.
const (
	maxDepth  = 3
	maxFields = 32
)

// A value gathers the uses of a parameter or of a part of one. A nil *value
// is anything else, and ignores what is done with it.
type value struct {
	uses   uses
	depth  int
	names  []string
	fields []*value
	item   *value

	classes classSet  // those of the engine that it may have, if it has one
	like    [2]*value // for the result of an operator, the operands that have its class
}

func (v *value) use(u uses) {
	if v != nil {
		v.uses |= u
	}
}

func (v *value) field(name string) *value {
	if v == nil {
		return nil
	}
	if i := slices.Index(v.names, name); i >= 0 {
		return v.fields[i]
	}
	if v.depth == maxDepth || len(v.names) == maxFields {
		v.use(varied)
		return nil
	}
	v.names, v.fields = append(v.names, name), append(v.fields, &value{depth: v.depth + 1})
	return v.fields[len(v.fields)-1]
}

func (v *value) element(how uses) *value {
	if v == nil {
		return nil
	}
	v.use(how)
	if v.depth == maxDepth {
		v.use(varied)
	} else if v.item == nil {
		v.item = &value{depth: v.depth + 1}
	}
	return v.item
}

// absorb adds the uses of a callee's parameter to v. It returns the part of v
// that corresponds to wanted, if that is a part of the parameter.
func (v *value) absorb(param, wanted *value) (found *value) {
	if v == nil {
		return nil
	}
	v.use(param.uses)
	v.narrow(param.classes)
	if param == wanted {
		found = v
	}
	for i, name := range param.names {
		if part := v.field(name).absorb(param.fields[i], wanted); part != nil {
			found = part
		}
	}
	if param.item != nil {
		if part := v.element(0).absorb(param.item, wanted); part != nil {
			found = part
		}
	}
	return found
}

func (v *value) kind() Kind {
	has := func(u uses) bool { return v.uses&u != 0 }
	scalar, record, indexed := has(asNumber|computed|asString|ordered), len(v.names) > 0, has(asSequence|keyed)
	switch {
	case has(varied), v.classes != 0 && !has(asNumber|ordered):
		return Any
	case has(tested):
		if scalar || record || indexed || has(measured|changed|escaped) {
			return Any
		}
		return Bool
	case record || indexed:
		if scalar || has(escaped) {
			return Any
		} else if record && !indexed && !has(measured) {
			return Record
		} else if !record && has(asSequence|measured) {
			return List
		}
	case has(asString):
		if !has(asNumber | computed) {
			return String
		}
	case scalar && !has(measured):
		return Number
	}
	return Any
}

func (v *value) shape(engine *Engine) *Shape {
	if v == nil {
		return &Shape{}
	}
	if class := engine.classOf(v); class != nil && v.uses&(varied|tested|asSequence|keyed) == 0 {
		return engine.shapeOf(class, v)
	}
	s := &Shape{Kind: v.kind()}
	switch s.Kind {
	case List:
		s.Item, s.Changed = v.item.shape(engine), v.uses&changed != 0
	case Record:
		s.Fields, s.Changed = v.recordFields(engine), v.uses&changed != 0
	}
	return s
}

var vectorLayouts = [][]string{
	{"x", "y"}, {"x", "y", "z"}, {"x", "y", "z", "w"}, {"pitch", "yaw", "roll"},
	{"X", "Y"}, {"X", "Y", "Z"}, {"X", "Y", "Z", "W"}, {"Pitch", "Yaw", "Roll"},
}

func (v *value) recordFields(engine *Engine) []Field {
	var fields []Field
	if i := slices.IndexFunc(vectorLayouts, v.fits); i >= 0 {
		for _, name := range vectorLayouts[i] {
			fields = append(fields, Field{name, &Shape{Kind: Number}})
		}
		return fields
	}
	for i, name := range v.names {
		fields = append(fields, Field{name, v.fields[i].shape(engine)})
	}
	return fields
}

// fits reports whether v's fields are among those of a layout, and may all be numbers.
func (v *value) fits(layout []string) bool {
	for i, name := range v.names {
		field := v.fields[i]
		if !slices.Contains(layout, name) || len(field.names) > 0 || field.classes != 0 || field.uses&^(asNumber|computed|ordered|changed|escaped) != 0 {
			return false
		}
	}
	// A lone w is more likely a width than a part of a quaternion.
	return len(layout) < 4 || len(v.names) > 1
}
