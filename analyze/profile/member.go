package profile

import (
	"slices"
	"sync"
)

// A member is a field of a class. An engine has thousands of functions and a script names a few,
// so those of the built-in profiles stay text until they are asked for.
type member struct {
	keys  []string
	value *Value

	deferred []deferredFunction // one for each line that declares an overload
	once     sync.Once
}

type deferredFunction struct {
	text  string // what follows "fun("
	owner *Class
	scope *deferredScope
	exact bool
}

// A deferredScope resolves names as they stood at the end of one profile.
type deferredScope struct {
	*loader
	aliases map[string]*Value
	groups  map[string][][]*Value
}

func (s *deferredScope) alias(name string) *Value      { return s.aliases[name] }
func (s *deferredScope) params(name string) [][]*Value { return s.groups[name] }

func (m *member) isDeferred() bool { return m.deferred != nil }

func (m *member) get() *Value {
	if m.isDeferred() {
		m.once.Do(m.read)
	}
	return m.value
}

// read cannot fail: a test reads every built-in profile in full.
func (m *member) read() {
	v := &Value{Name: m.keys[0], Keys: m.keys, Types: []string{"function"}}
	for _, line := range m.deferred {
		r := &reader{text: line.text, scope: line.scope, depth: 1}
		v.Func = overload(v.Func, r.function().declaredIn(line.owner, line.exact))
		r.qualifiers(v)
		if doc := r.description(); v.Doc == "" {
			v.Doc = doc
		}
	}
	m.value = v
}

// deferFunction declares a field without reading its type, and reports whether that was possible.
func (l *loader) deferFunction(r reader) bool {
	keys, optional := r.keys()
	class := l.current
	isRead := func(key string) bool { return class.keys[key] != nil && class.keys[key].value != nil }
	if optional || !r.accept("fun(") || slices.ContainsFunc(keys, isRead) {
		return false
	}
	for i, key := range keys {
		m := class.keys[key]
		if m == nil {
			m = &member{keys: keys[i : i+1 : i+1]}
			class.put(m)
		}
		m.deferred = append(m.deferred, deferredFunction{r.text, class, l.fileScope, class.listsExactly()})
	}
	return true
}

// add declares a field. A function that is declared again gains overloads; anything else is replaced.
func (c *Class) add(v *Value) {
	if m := c.keys[v.Name]; m != nil {
		if old := m.get(); old.isFunction() && v.isFunction() && !old.Unavailable {
			old.Func = overload(old.Func, v.Func)
			return
		}
	}
	c.put(&member{keys: v.Keys, value: v})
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

func (v *Value) isFunction() bool { return v.Is("function") && v.Func != nil }
