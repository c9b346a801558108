package lua

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A Lent is the field by which a typed struct remembers the table that stands for it in dynamic code.
type Lent struct{ loan *loan }

// A loan is the Foreign of such a table. The struct keeps the fields that typed code knows, and the loan any others.
type loan struct {
	room   ForeignTable
	table  Value
	object any
	class  string
	meta   func() Value
	fields []lentField
	others *Table
}

type lentField struct {
	name string
	get  func() Value
	// set is given only values of the kinds in takes.
	takes Kinds
	set   func(Value)
}

// Kinds is a set of the types of value that a typed field can hold.
type Kinds uint8

// The kinds.
const (
	TakesNil Kinds = 1 << iota
	TakesBool
	TakesNumber
	TakesString
	TakesObject
	TakesAny = TakesNil | TakesBool | TakesNumber | TakesString | TakesObject
)

func kindOf(v Value) Kinds {
	switch v.TypeName() {
	case "nil":
		return TakesNil
	case "boolean":
		return TakesBool
	case "number":
		return TakesNumber
	case "string":
		return TakesString
	}
	return TakesObject
}

// Begin makes the table for a struct and reports true, unless it has one. A copy of a struct gets its own.
func (l *Lent) Begin(object any, class string) bool {
	if l.loan != nil && l.loan.object == object {
		return false
	}
	l.loan = &loan{object: object, class: class, others: NewTable()}
	l.loan.table = l.loan.room.Open(l.loan).Value()
	return true
}

// Class says where the table finds its metatable.
func (l *Lent) Class(meta func() Value) { l.loan.meta = meta }

// Field shows a field of the struct in the table, and lets dynamic code store some kinds of value in it.
func (l *Lent) Field(name string, get func() Value, takes Kinds, set func(Value)) {
	l.loan.fields = append(l.loan.fields, lentField{name, get, takes, set})
}

// Fixed shows a field that dynamic code cannot change.
func (l *Lent) Fixed(name string, get func() Value) { l.Field(name, get, 0, nil) }

// Absent names the fields that typed code takes to be nil.
func (l *Lent) Absent(names ...string) {
	for _, name := range names {
		l.Fixed(name, func() Value { return Nil })
	}
}

// Value returns the table.
func (l *Lent) Value() Value { return l.loan.table }

// Borrowed returns the struct for which a table stands, or nil for nil.
func Borrowed[T any](v Value) *T {
	if v.IsNil() {
		return nil
	}
	return v.AsTable().keeper().(*loan).object.(*T)
}

func (n *loan) position(key Value) int {
	return slices.IndexFunc(n.fields, func(f lentField) bool { return key.IsText(f.name) })
}

func (n *loan) Get(key Value) Value {
	if i := n.position(key); i >= 0 {
		return n.fields[i].get()
	}
	return n.others.Get(key)
}

func (n *loan) Set(key, v Value) {
	switch i := n.position(key); {
	case i < 0 && key.IsNumber() && !v.IsNil():
		n.refuse("gain items")
	case i < 0:
		n.others.Set(key, v)
	case n.fields[i].takes&kindOf(v) != 0:
		n.fields[i].set(v)
	case !RawEqual(n.fields[i].get(), v):
		n.refuse("have its field '" + n.fields[i].name + "' set to this " + v.TypeName() + " value")
	}
}

func (n *loan) Next(key Value) (next, v Value) {
	if i := n.position(key); i >= 0 || key.IsNil() {
		for _, f := range n.fields[i+1:] {
			if v := f.get(); !v.IsNil() {
				return String(f.name), v
			}
		}
		key = Nil
	}
	next, v, _ = n.others.Next(key)
	return next, v
}

func (n *loan) Len() int64 { return 0 }

func (n *loan) Metatable() *Table {
	if n.meta == nil {
		return nil
	}
	return n.meta().Table()
}

func (n *loan) SetMetatable(meta *Table) {
	if meta != n.Metatable() {
		n.refuse("change its metatable")
	}
}

func (n *loan) refuse(what string) {
	core.Fail(core.Fault(n.class + " is a Go struct, so it cannot " + what + "; generate with --dynamic to allow that"))
}
