package lua

// Freeze is Luau's table.freeze.
func (t *Table) Freeze() {
	old := *t
	*t = Table{shape: &emptyShape, meta: t.meta, readOnly: true}
	for key, item := range old.All() {
		if name, ok := key.Text(); ok {
			t.SetField(name, item)
		} else {
			t.setOther(key, item)
		}
	}
}

// IsFrozen reports whether t was frozen.
func (t *Table) IsFrozen() bool { return t.readOnly }
