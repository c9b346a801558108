package interp

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A field is a constant string key of a table, at one place in the source.
type field struct {
	object operand
	cache  lua.Cache
	key    string
	at     core.Site
}

//go:noinline
func (n *field) read() expr {
	if n.object.slot != 0 {
		return func(f *frame) lua.Value { return f.l.Get(*f.local(n.object.slot), n.key, &n.cache, n.at) }
	}
	return func(f *frame) lua.Value { v := n.object.get(f); return f.l.Get(v, n.key, &n.cache, n.at) }
}

// fieldName returns a key that is a constant string.
func (c *compiler) fieldName(key parse.Expr) (string, bool) {
	if name, ok := key.(*parse.String); ok && !c.isTapped(key) {
		return name.Value, true
	}
	return "", false
}

func (c *compiler) field(e *parse.Index) *field {
	name, _ := e.FieldName()
	return &field{object: c.operand(e.Object), key: name, at: c.site(endOf(e), e.Object)}
}

// localField returns e if it is a named field of a plain local, with no tap.
func (c *compiler) localField(e parse.Expr) *parse.Index {
	index, ok := e.(*parse.Index)
	if !ok || index.Safe || c.isTapped(index) || c.isTapped(index.Object) {
		return nil
	}
	object, isName := index.Object.(*parse.Name)
	if _, isNamed := c.fieldName(index.Key); !isNamed || !isName || c.plainSlot(object.Var) == 0 {
		return nil
	}
	return index
}

func (c *compiler) index(e *parse.Index) expr {
	if e.Safe {
		object, key, at := c.expr(e.Object), c.expr(e.Key), c.site(endOf(e), e.Object)
		return func(f *frame) lua.Value {
			if v := object(f); !v.IsNil() {
				return f.l.Index(v, key(f), at)
			}
			return lua.Value{}
		}
	}
	if _, ok := c.fieldName(e.Key); ok {
		return c.field(e).read()
	}
	n := c.pair(e.Object, e.Key, c.site(endOf(e), e.Object))
	return func(f *frame) lua.Value {
		v, key := n.left.get(f), n.right.get(f)
		if key.IsInt() {
			return f.l.Item(v, key.AsInt(), n.at)
		}
		return f.l.Index(v, key, n.at)
	}
}

func (c *compiler) constructor(e *parse.Table) expr {
	values := make([]parse.Expr, len(e.Fields))
	for i, field := range e.Fields {
		values[i] = field.Value
	}
	names, isRecord := c.recordNames(e.Fields)
	switch {
	case len(e.Fields) == 0:
		return func(f *frame) lua.Value { return f.l.Weigh(lua.Empty()) }
	case isRecord:
		return record(names, c.operands(values))
	case slices.ContainsFunc(e.Fields, func(field parse.Field) bool { return field.Key != nil }):
		return c.mixedConstructor(e)
	}
	items := new(c.expressions(values))
	return func(f *frame) lua.Value {
		var room [fewValues]lua.Value
		fixed, rest := items.evaluate(f, room[:0])
		if len(rest) == 0 {
			return f.l.List(fixed...)
		}
		return f.l.SetList(lua.Empty(), rest, fixed...)
	}
}

// recordNames lists the keys of a constructor that State.Record can build.
func (c *compiler) recordNames(fields []parse.Field) (string, bool) {
	const mostFields = 64
	if len(fields) > mostFields {
		return "", false
	}
	var names []string
	for _, field := range fields {
		name, ok := c.fieldName(field.Key)
		if !ok || !parse.IsName(name) || slices.Contains(names, name) {
			return "", false
		}
		names = append(names, name)
	}
	return strings.Join(names, " "), true
}

//go:noinline
func record(names string, values []operand) expr {
	n := &struct {
		values []operand
		cache  lua.Cache
		names  string
	}{values: values, names: names}
	return func(f *frame) lua.Value {
		var room [fewValues]lua.Value
		return f.l.Record(&n.cache, n.names, appendAll(room[:0], f, n.values)...)
	}
}

// mixedConstructor stores the positional items last, so that they win over a key in brackets, as in Lua.
func (c *compiler) mixedConstructor(e *parse.Table) expr {
	type entry struct {
		key, value   operand
		isPositional bool
		cache        *lua.Cache // for a key that is a constant string
	}
	fields, at := e.Fields, c.site(endOf(e))
	var entries []entry
	var rest list
	for i, field := range fields {
		switch {
		case field.Key != nil:
			operands := c.instructionOperands(field.Key, field.Value)
			keyed := entry{key: operands[0], value: operands[1]}
			if keyed.key.isConstant() && keyed.key.constant.IsString() {
				keyed.cache = new(lua.Cache)
			}
			entries = append(entries, keyed)
		case i == len(fields)-1 && parse.IsMultiValued(field.Value):
			rest = c.list(field.Value)
		default:
			entries = append(entries, entry{value: c.operand(field.Value), isPositional: true})
		}
	}
	return func(f *frame) lua.Value {
		var room [fewValues]lua.Value
		table, items := lua.Empty(), room[:0]
		for i := range entries {
			switch entry := &entries[i]; {
			case entry.isPositional:
				items = append(items, entry.value.get(f))
			case entry.cache != nil:
				f.l.Set(table, entry.key.constant.AsString(), entry.value.get(f), entry.cache, at)
			default:
				key, v := entry.key.get(f), entry.value.get(f)
				f.l.SetIndex(table, key, v, at)
			}
		}
		if rest == nil {
			return f.l.SetList(table, items)
		}
		return f.l.SetList(table, rest(f), items...)
	}
}
