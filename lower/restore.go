package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

// A restorer makes the tables and functions of the image again.
type restorer struct {
	*builder
	uses     map[*image.Table]int
	tables   map[*image.Table]value
	closures map[*image.Closure]bool
}

// restoreImage gives the variables that are still needed the values that the start of the entry left in them.
func (b *builder) restoreImage() {
	r := restorer{b, map[*image.Table]int{}, map[*image.Table]value{}, map[*image.Closure]bool{}}
	cells := slices.DeleteFunc(slices.Clone(b.Restored.Cells), func(c infer.RestoredCell) bool {
		return slices.Contains(b.Restored.Locals, c.Variable) && c.Owner == b.inst
	})
	for _, v := range b.Restored.Locals {
		r.count(b.Image.Locals[v])
	}
	for _, name := range b.Restored.Resident {
		r.count(b.Image.Globals[name])
	}
	for _, c := range cells {
		r.count(c.Value)
	}
	if b.Image.Result != nil {
		r.count(*b.Image.Result)
	}
	for _, v := range b.Restored.Locals {
		b.declare([]*parse.Name{v.Decl}, []value{r.value(b.Image.Locals[v])})
	}
	for _, name := range b.Restored.Resident {
		b.do(runtime(dynamicEffects, "Set", b.globals(), lit(name), b.box(r.value(b.Image.Globals[name])), b.cache(), siteLit("")))
	}
	for _, c := range cells {
		v, place := r.value(c.Value), b.cellSlot(c.Cell)
		if c.IsGlobal {
			place = b.global(c.Cell)
		}
		if place.Var != nil && !v.t.Is(infer.Nil) {
			b.assign(place.Var, b.convert(v, place.rep))
		}
	}
	if b.Image.Result != nil {
		b.returnValues(values{fixed: []value{r.value(*b.Image.Result)}}, 0)
	}
}

// cellSlot returns the field of the Script for a variable that exists once.
func (b *builder) cellSlot(cell *infer.Cell) slot {
	storage, isKnown := b.known(cell.Type())
	s := slot{rep: storage.rep}
	if !isKnown {
		s.Var, _ = b.scriptField(cell, cell.Name, b.goType(s.rep))
	}
	return s
}

func (r restorer) count(v image.Value) {
	if v.Table == nil {
		return
	}
	if r.uses[v.Table]++; r.uses[v.Table] > 1 {
		return
	}
	for _, entry := range v.Table.Entries {
		r.count(entry.Key)
		r.count(entry.Value)
	}
	r.count(image.Value{Table: v.Table.Meta})
}

func (r restorer) value(v image.Value) value {
	t := r.TypeOf(v)
	switch {
	case v.Table != nil:
		return r.table(v.Table, t)
	case v.Closure != nil:
		if f := r.Restored.Closures[v.Closure]; f.Escaped() && !r.closures[v.Closure] {
			r.closures[v.Closure] = true
			r.assign(r.functionField(f), r.described(rtCall("Closure", r.dynamicEntry(f.Boxed)), f))
		}
	case v.Standard != "" && t.Boxed():
		return value{r.standard(v.Standard), r.repOf(t)}
	}
	known, _ := r.known(t)
	return known
}

func (r restorer) table(from *image.Table, t infer.Type) value {
	if made, isMade := r.tables[from]; isMade {
		return made
	}
	var typed *infer.Table
	if t.IsTable() {
		typed = t.Tables()[0]
	}
	made := value{rep: r.repOf(t)}
	// A table that is reached twice may hold itself, so it must exist before its entries do.
	isFilledLater := r.uses[from] > 1 && (made.form == pointer || made.form == dynamic)
	if isFilledLater {
		made = r.build(typed, contents{}, 0)
		made.x = r.let(hintFor(typed), r.goType(made.rep), made.x)
	}
	if isFilledLater || t.StaticTable() != nil {
		r.tables[from] = made
	}
	var c contents
	for i, e := range from.Entries {
		key, v := r.value(e.Key), r.value(e.Value)
		c.entries = append(c.entries, entry{&key, &v, i < from.Length})
	}
	if isFilledLater {
		for _, e := range c.entries {
			r.setIndex([]value{made, *e.key, *e.value}, "")
		}
	} else {
		made = r.build(typed, c, 0)
	}
	made = r.giveMetatable(made, from)
	if r.uses[from] > 1 && made.x != nil && !isFilledLater {
		made.x = r.let(hintFor(typed), r.goType(made.rep), made.x)
	}
	r.tables[from] = made
	return made
}

func (r restorer) giveMetatable(table value, from *image.Table) value {
	switch {
	case from.Meta == nil || table.form != dynamic && table.t.Tables()[0].Field(infer.MetaKey).Without(infer.Nil).Never():
		return table
	case table.form != dynamic:
		return r.setMetatable(table, r.value(image.Value{Table: from.Meta}))
	}
	table = r.stable(table)
	r.do(runtime(dynamicEffects, "SetMetatable", siteLit(""), table.x, r.box(r.value(image.Value{Table: from.Meta}))))
	return table
}

func hintFor(t *infer.Table) string {
	if t == nil || t.Name == "" {
		return "table"
	}
	return t.Name
}
