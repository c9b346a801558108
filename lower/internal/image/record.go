package image

import (
	"maps"
	"slices"
	"strings"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// Bounds on an image, all of which becomes Go. More than this is better computed at run time.
const (
	mostValues     = 20_000
	mostOfAKind    = 200 // closures of one function
	mostTextLength = 1 << 20
)

// An identity tells one table, function or userdata from another.
type identity unsafe.Pointer

func identify(v rt.Value) identity {
	switch {
	case v.IsTable():
		return identity(v.Table())
	case v.IsFunction():
		return identity(v.AsFunction())
	}
	return nil
}

func isScalar(v rt.Value) bool {
	return v.IsNil() || v.IsNumber() || v.IsString() || v.Kind() == rt.KindBool
}

func fieldsOf(table *rt.Table) map[string]rt.Value {
	fields := map[string]rt.Value{}
	for key, v := range table.All() {
		fields[key.String()] = v
	}
	return fields
}

func sortedKeys(fields map[string]rt.Value) []string { return slices.Sorted(maps.Keys(fields)) }

// A recorder copies what a run has left.
type recorder struct {
	*runner
	tables       map[*rt.Table]*Table
	closures     map[identity]*Closure
	upvalues     map[*rt.Value]*Upvalue
	kinds        map[*parse.Function]int
	values, text int
	isUnfit      bool // it has met something that compiled code cannot make again
}

// record returns the image of the run, or nil.
func (r *runner) record() *Image {
	c := &recorder{
		runner: r, tables: map[*rt.Table]*Table{}, closures: map[identity]*Closure{},
		upvalues: map[*rt.Value]*Upvalue{}, kinds: map[*parse.Function]int{},
	}
	image := r.image
	image.Locals, image.Globals, image.Modules = map[*parse.Variable]Value{}, map[string]Value{}, map[*parse.File]Value{}
	for _, v := range r.Entry.Variables {
		if image.Ran[v.Statement] && v.Owner == r.Entry.Main && isTopLevel(v) {
			value, _ := r.Local(v)
			image.Locals[v] = c.value(value)
		}
	}
	globals := fieldsOf(r.State().Globals().Table())
	for _, name := range sortedKeys(globals) {
		if _, isStandard := r.libraries[""][name]; !isStandard {
			image.Globals[name] = c.value(globals[name])
		}
	}
	for _, file := range slices.SortedFunc(maps.Keys(r.modules), func(a, b *parse.File) int { return strings.Compare(a.Path(), b.Path()) }) {
		image.Modules[file] = c.value(r.modules[file])
	}
	if r.result != nil {
		image.Result = new(c.value(*r.result))
	}
	if c.isUnfit || r.failed || r.hasChangedLibrary() {
		return nil
	}
	return image
}

func isTopLevel(v *parse.Variable) bool {
	switch v.Statement.(type) {
	case *parse.Local, *parse.LocalFunction:
		return true
	}
	return false
}

func (r *runner) hasChangedLibrary() bool {
	globals := r.State().Globals()
	for library, before := range r.libraries {
		table := globals.Table()
		if library != "" {
			table = r.libraries[""][library].Table()
		}
		now := fieldsOf(table)
		if table.Metatable() != nil || library != "" && len(now) != len(before) {
			return true
		}
		for name, v := range before {
			if !rt.RawEqual(v, now[name]) {
				return true
			}
		}
	}
	return false
}

func (c *recorder) value(v rt.Value) Value {
	c.values++
	if text, isText := v.Text(); isText {
		// An address differs from run to run.
		c.text, c.isUnfit = c.text+len(text), c.isUnfit || strings.Contains(text, ": 0x")
	}
	switch c.isUnfit = c.isUnfit || c.values > mostValues || c.text > mostTextLength; {
	case c.isUnfit || isScalar(v):
		return Value{Scalar: v}
	case identify(v) != nil && c.standard[identify(v)] != "":
		return Value{Standard: c.standard[identify(v)]}
	case v.IsTable():
		return Value{Table: c.table(v.Table())}
	}
	return Value{Closure: c.closure(v)}
}

func (c *recorder) table(t *rt.Table) *Table {
	if c.tables[t] != nil {
		return c.tables[t]
	}
	made, isOwn := c.constructors[t]
	table := &Table{File: made.file, Node: made.node, Index: len(c.tables)}
	c.tables[t], c.isUnfit = table, c.isUnfit || !isOwn
	for key, v := range t.All() {
		if position, isWhole := key.Int(); isWhole && int(position) == len(table.Entries)+1 && table.Length == len(table.Entries) {
			table.Length++
		}
		table.Entries = append(table.Entries, Entry{c.value(key), c.value(v)})
	}
	// The length of a list with holes depends on how it was made.
	c.isUnfit = c.isUnfit || int(t.Len()) != table.Length
	if meta := t.Metatable(); meta != nil {
		table.Meta = c.value(meta.Value()).Table
		c.isUnfit = c.isUnfit || table.Meta == nil || !meta.Field("__gc").IsNil()
	}
	return table
}

func (c *recorder) closure(v rt.Value) *Closure {
	file, node := c.Definition(v)
	if file == nil {
		c.isUnfit = true
		return nil
	} else if known := c.closures[identify(v)]; known != nil {
		return known
	}
	closure := &Closure{File: file, Node: node, Upvalues: make([]*Upvalue, len(node.Upvalues))}
	c.closures[identify(v)] = closure
	c.kinds[node]++
	c.isUnfit = c.isUnfit || c.kinds[node] > mostOfAKind || node.Parent == nil
	cells := c.Upvalues(v)
	for i, variable := range node.Upvalues {
		if variable.Owner == c.Entry.Main && slices.Contains(c.Entry.Main.Body.Stmts, variable.Statement) && isTopLevel(variable) {
			continue
		}
		if c.upvalues[cells[i]] == nil {
			upvalue := &Upvalue{Variable: variable}
			c.upvalues[cells[i]] = upvalue
			upvalue.Value = c.value(*cells[i])
		}
		closure.Upvalues[i] = c.upvalues[cells[i]]
	}
	return closure
}
