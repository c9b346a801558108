package profile

import (
	"slices"
	"sync"
	"sync/atomic"
)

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

	// Complete says that every field is listed, so any other is a mistake.
	Complete bool
	// Immutable says that writing to a field is an error, or changes a value that others share.
	Immutable bool
	// ByIdentity says that == is true only for one and the same object.
	ByIdentity bool

	members   []*member // its own, in the order of declaration
	keys      map[string]*member
	operators map[string]*Func
	call      *Func
	declared  bool
	exact     bool // its functions are listed with every overload, though other fields may be missing

	// unread holds lines of a built-in profile that [Class.index] has yet to make members of.
	unread    []unreadText
	hasUnread atomic.Bool
	mutex     sync.Mutex
}

// Unrefined returns the class without what one declaration adds, such as a field's range. c may be nil.
func (c *Class) Unrefined() *Class {
	for c != nil && c.Parent != nil && c.Parent.Name == c.Name {
		c = c.Parent
	}
	return c
}

// Field returns the field or method with that key, inherited ones included, or nil. c may be nil.
func (c *Class) Field(key string) *Value {
	for ; c != nil; c = c.Parent {
		if m := c.own(key); m != nil {
			return m.get()
		}
	}
	return nil
}

// Keys lists the keys of all fields and methods, inherited ones included.
func (c *Class) Keys() []string {
	var keys []string
	for ; c != nil; c = c.Parent {
		c.index()
		for _, m := range c.members {
			keys = append(keys, m.keys...)
		}
	}
	return keys
}

// HasAngles reports whether one of c's own fields has a unit.
func (c *Class) HasAngles() bool {
	c.index()
	return slices.ContainsFunc(c.members, func(m *member) bool { return !m.isDeferred() && m.value.Unit != 0 })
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
	root.index()
	var components []*Value
	for _, m := range root.members {
		if m.isDeferred() || !m.value.Is("number") {
			break
		}
		components = append(components, c.Field(m.value.Name))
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
