package flow

import "slices"

// link fills in the Held lists, now that every write has been seen.
func (b *builder) link() {
	for _, c := range b.placeholders {
		c.unknown.Held = nil
	}
	var room [mostSources]*Value
	// A table's placeholder is older than those of its fields, so it is linked first.
	for _, c := range b.placeholders {
		v := c.unknown
		b.hold(v, c.kept...)
		if c.owner == nil {
			continue
		}
		for _, table := range aliasesOf(c.owner, &room) {
			if c.key != nil {
				b.hold(v, elementsOf(table)...)
				continue
			}
			if other := table.object.find(c.name); other != nil {
				b.hold(v, other.kept...)
			}
			if isPosition(c.name) && table.object != nil {
				b.hold(v, table.object.items...)
			}
		}
	}
}

func (b *builder) hold(v *Value, contents ...*Value) {
	for _, content := range contents {
		if content != v && len(v.Held) < mostKept && !slices.Contains(v.Held, content) {
			v.Held = b.slices.Append(v.Held, content)
			b.use(content, v)
		}
	}
}

// aliasesOf returns table, and others whose fields it may have.
func aliasesOf(table *Value, room *[mostSources]*Value) []*Value {
	aliases := append(room[:0], table)
	add := func(others ...*Value) {
		for _, other := range others {
			if len(aliases) < mostSources && !other.isConst && !slices.Contains(aliases, other) {
				aliases = append(aliases, other)
			}
		}
	}
	for i := 0; i < len(aliases); i++ {
		alias := aliases[i]
		add(sourcesSoFar(alias)...)
		if o := alias.object; o != nil && o.class != nil {
			add(o.class)
			add(o.class.object.instances...)
		} else if o != nil && o.meta != nil {
			if class := parentOf(alias); class != nil && class.object != nil && class.object.self != nil && i == 0 {
				add(class.object.self)
			}
		}
	}
	return aliases
}
