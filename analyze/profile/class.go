package profile

// Kind says which mathematical object a class holds.
type Kind string

// The kinds of class. Any other class has none.
const (
	Vector     Kind = "vector"
	Quaternion Kind = "quaternion"
	Euler      Kind = "euler"
	Matrix     Kind = "matrix"
)

// A Class describes a library table, or the objects of one type.
type Class struct {
	Name   string
	Kind   Kind
	Parent *Class
	Fields []*Value // its own, in the order of declaration

	// Complete says that every field is listed, so any other is a mistake.
	Complete bool
	// Immutable says that writing to a field is an error, or changes a value that others share.
	Immutable bool
	// ByIdentity says that == is true only for one and the same object.
	ByIdentity bool

	keys      map[string]*Value
	operators map[string]*Func
	call      *Func
	declared  bool
}

// Field returns the field or method with that key, inherited ones included, or nil. c may be nil.
func (c *Class) Field(key string) *Value {
	for ; c != nil; c = c.Parent {
		if v := c.keys[key]; v != nil {
			return v
		}
	}
	return nil
}

// Keys lists the keys of all fields and methods, inherited ones included.
func (c *Class) Keys() []string {
	var keys []string
	for ; c != nil; c = c.Parent {
		for _, field := range c.Fields {
			keys = append(keys, field.Keys...)
		}
	}
	return keys
}

// Components returns the numbers that make up a vector, quaternion or set of Euler angles, in order.
func (c *Class) Components() []*Value {
	if c == nil || c.Kind == "" {
		return nil
	}
	root := c
	for root.Parent != nil {
		root = root.Parent
	}
	var components []*Value
	for _, field := range root.Fields {
		if !field.Is("number") {
			break
		}
		components = append(components, c.Field(field.Name))
	}
	return components
}

// Operator returns what a metamethod does with a c on its left, or nil. The name has no underscores
// ("add", "mul", "unm"), and starts with "r" ("rmul") for a number on the left.
// Parameter 0 is always the c, and parameter 1 the other operand.
func (c *Class) Operator(name string) *Func {
	for ; c != nil; c = c.Parent {
		if f := c.operators[name]; f != nil {
			return f
		}
	}
	return nil
}

// Is reports whether c is the class of that name, or inherits from it.
func (c *Class) Is(name string) bool {
	for ; c != nil; c = c.Parent {
		if c.Name == name {
			return true
		}
	}
	return false
}

// add declares a field. A function that is declared again gains overloads; anything else is replaced.
func (c *Class) add(v *Value) {
	old := c.keys[v.Name]
	switch {
	case old == nil:
		c.Fields = append(c.Fields, v)
	case old.Is("function") && v.Is("function") && old.Func != nil && v.Func != nil && !old.Unavailable:
		old.Func = overload(old.Func, v.Func)
		return
	default:
		for i, field := range c.Fields {
			if field == old {
				c.Fields[i] = v
			}
		}
	}
	if c.keys == nil {
		c.keys = map[string]*Value{}
	}
	for _, key := range v.Keys {
		c.keys[key] = v
	}
}
