package lua

import (
	"strings"
	"testing"
)

type probe struct {
	depth float64
	lent  Lent
}

func (p *probe) table() *Table {
	if p.lent.Begin(p, "Probe") {
		p.lent.Field("depth", func() Value { return Float(p.depth) }, TakesNumber, func(v Value) { p.depth = v.AsFloat() })
		p.lent.Absent("surface")
	}
	return p.lent.Value().AsTable()
}

func TestALentStructIsOneTable(t *testing.T) {
	p := &probe{depth: 1}
	p.table().SetField("depth", Float(2))
	p.table().SetField("note", String("kept"))
	if p.depth != 2 || !p.table().Field("note").IsText("kept") || Borrowed[probe](p.table().Value()) != p {
		t.Errorf("the struct has depth %v, and its table the note %v", p.depth, p.table().Field("note"))
	}
	if copied := *p; copied.table() == p.table() {
		t.Error("a copy of the struct shares its table")
	}
}

func TestALentStructRefusesWhatItCannotHold(t *testing.T) {
	for name, change := range map[string]func(*Table){
		"another type":    func(table *Table) { table.SetField("depth", String("deep")) },
		"an absent field": func(table *Table) { table.SetField("surface", True) },
		"an item":         func(table *Table) { table.Set(Int(1), True) },
		"a metatable":     func(table *Table) { table.SetMetatable(NewTable()) },
	} {
		err := func() (err error) {
			defer Catch(&err)
			change(new(probe).table())
			return nil
		}()
		if err == nil || !strings.Contains(err.Error(), "Probe is a Go struct") {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}
