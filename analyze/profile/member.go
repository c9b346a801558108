package profile

import (
	"slices"
	"strings"
	"sync"
)

// A member is a field of a class.
type member struct {
	keys  []string
	value *Value

	// A function of a built-in profile has no value until it is asked for, only the lines that declare it.
	lines   []unreadText
	earlier *member // what had its key before those lines
	once    sync.Once
}

func (m *member) isDeferred() bool { return m.lines != nil }

func (m *member) get() *Value {
	if m.isDeferred() {
		m.once.Do(m.read)
	}
	return m.value
}

// own returns the member with that key, without looking in c's parents.
func (c *Class) own(key string) *member {
	c.index()
	return c.keys[key]
}

// add declares a field. A function that is declared again gains overloads; anything else is replaced.
func (c *Class) add(v *Value) {
	if m := c.own(v.Name); m != nil && m.get().takesOverloads() && v.isFunction() {
		m.value.Func = overload(m.value.Func, v.Func)
	} else {
		c.put(&member{keys: v.Keys, value: v})
	}
}

func (c *Class) put(m *member) {
	if old := c.keys[m.keys[0]]; old != nil && slices.Contains(c.members, old) {
		c.members[slices.Index(c.members, old)] = m
	} else {
		c.members = append(c.members, m)
	}
	if c.keys == nil {
		c.keys = map[string]*member{}
	}
	for _, key := range m.keys {
		c.keys[key] = m
	}
}

// addNames declares fields of which nothing is known.
func (c *Class) addNames(names string) {
	for name := range strings.FieldsSeq(names) {
		if old := c.keys[name]; old == nil {
			keys := []string{name}
			c.put(&member{keys: keys, value: &Value{Name: name, Keys: keys}})
		} else if old.value != nil && old.value.Unavailable {
			old.value.Unavailable = false
		}
	}
}

func (v *Value) isFunction() bool     { return v.Is("function") && v.Func != nil }
func (v *Value) takesOverloads() bool { return v.isFunction() && !v.Unavailable }
