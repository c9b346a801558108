package lua

import (
	"slices"
	"unsafe"
)

// A Template is a set of tables that every new script gets its own copy of, in two
// allocations. The copies share the shapes, and all values but the tables.
type Template struct {
	tables []Table
	values []Value // the slots and then the array of each table in turn
	links  []templateLink
}

// A templateLink says that a value is one of the tables.
type templateLink struct{ value, table int }

// NewTemplate takes the roots and the tables that they reach. None may have a hash
// part or a metatable, and none may be used afterwards.
func NewTemplate(roots ...*Table) *Template {
	p := new(Template)
	for i, all := 0, slices.Clone(roots); i < len(all); i++ {
		t := *all[i]
		if t.hash != nil || t.meta != nil {
			panic("lua: a template's table has a hash part or a metatable")
		}
		t.shape.share()
		t.slotRoom, t.flags = uint8(len(t.shape.keys)), embedded
		for _, v := range slices.Concat(t.wholeSlots(), t.wholeArray()) {
			if inner := v.Table(); inner != nil {
				if !slices.Contains(all, inner) {
					all = append(all, inner)
				}
				p.links = append(p.links, templateLink{len(p.values), slices.Index(all, inner)})
			}
			p.values = append(p.values, v)
		}
		p.tables = append(p.tables, t)
	}
	p.values = append(p.values, Value{}) // so that an empty part at the end has an address
	return p
}

// Copy returns new tables, of which the first stand for the roots.
func (p *Template) Copy() []Table {
	tables, values, next := slices.Clone(p.tables), slices.Clone(p.values), 0
	for i := range tables {
		t := &tables[i]
		t.slots, t.array = unsafe.Pointer(&values[next]), unsafe.Pointer(&values[next+int(t.slotRoom)])
		next += int(t.slotRoom) + t.capacity()
	}
	for _, link := range p.links {
		values[link.value].p = unsafe.Pointer(&tables[link.table])
	}
	return tables
}
