package profile

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// An engine has thousands of functions, and a script names a few. So a built-in profile is read in three steps:
// loading it skips the lines of functions and names, the first use of a class finds their keys, and the first use
// of a function reads its type. None of these can fail, as a test reads every built-in profile in full.

// An unreadText is a run of a class's lines, or what follows "fun(" on one of them.
type unreadText struct {
	text  string
	owner *Class
	scope *profileScope
	exact bool
}

// A profileScope resolves names as they stood at the end of one profile.
type profileScope struct {
	*loader
	aliases map[string]*Value
	groups  map[string][][]*Value
}

func (s *profileScope) alias(name string) *Value      { return s.aliases[name] }
func (s *profileScope) params(name string) [][]*Value { return s.groups[name] }

// skim reads a built-in file, which holds nothing but comments.
func (l *loader) skim(source *parse.Source, scope *profileScope) error {
	start, end := 0, 0 // of the run of lines that can wait
	keepRun := func() {
		if class := l.current; start < end && !l.skipping {
			class.unread = append(class.unread, unreadText{source.Text[start:end], class, scope, class.listsExactly()})
			class.hasUnread.Store(true)
		}
	}
	for line := range strings.Lines(source.Text) {
		if canWait(line) {
			end += len(line)
			continue
		}
		keepRun()
		if name, text, ok := cutTag(strings.TrimPrefix(line, "--")); ok {
			if err := l.readTag(tag{name, text, parse.Span{Start: end}}); err != nil {
				return errorAt(source, end, err)
			}
		}
		end += len(line)
		start = end
	}
	keepRun()
	return nil
}

const (
	namesTag = "---@names "
	fieldTag = "---@field "
)

func canWait(line string) bool {
	if field, ok := strings.CutPrefix(line, fieldTag); ok {
		_, typ, _ := strings.Cut(field, " ")
		return strings.HasPrefix(typ, "fun(")
	}
	return strings.HasPrefix(line, namesTag)
}

// index makes members of the lines that were skipped.
func (c *Class) index() {
	if !c.hasUnread.Load() {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, run := range c.unread {
		for line := range strings.Lines(run.text) {
			if names, ok := strings.CutPrefix(line, namesTag); ok {
				c.addNames(names)
			} else {
				keys, text, _ := strings.Cut(line[len(fieldTag):], " fun(")
				c.addDeferred(strings.Split(keys, "|"), unreadText{strings.TrimSpace(text), c, run.scope, run.exact})
			}
		}
	}
	c.unread = nil
	c.hasUnread.Store(false)
}

// mayHave reports whether c may have a member with that key, without indexing it.
func (c *Class) mayHave(key string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.keys[key] != nil || slices.ContainsFunc(c.unread, func(run unreadText) bool { return strings.Contains(run.text, key) })
}

func (c *Class) addDeferred(keys []string, line unreadText) {
	for i, key := range keys {
		m := c.keys[key]
		if m == nil || m.value != nil {
			m = &member{keys: keys[i : i+1 : i+1], earlier: m}
			c.put(m)
		}
		m.lines = append(m.lines, line)
	}
}

func (m *member) read() {
	v := &Value{Name: m.keys[0], Keys: m.keys, Types: []string{"function"}}
	if m.earlier != nil && m.earlier.get().takesOverloads() {
		v.Func = m.earlier.value.Func
	}
	for _, line := range m.lines {
		r := &reader{text: line.text, scope: line.scope, depth: 1}
		v.Func = overload(v.Func, r.function().declaredIn(line.owner, line.exact))
		r.qualifiers(v)
		v.isOfWholeAPI = line.exact
		if doc := r.description(); v.Doc == "" {
			v.Doc = doc
		}
	}
	m.value = v
}
