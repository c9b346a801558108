package infer

import (
	"math"
	"math/bits"
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Kind is a set of the sorts of value that need no further description.
type Kind uint8

// The kinds. Object is a table, function, thread or userdata of the dynamic runtime.
const (
	Nil Kind = 1 << iota
	False
	True
	Int
	Float
	String
	Object

	Bool   = False | True
	Number = Int | Float
	Falsy  = Nil | False
)

// A Type is a set of values. The zero Type is empty: the type of an
// expression that never gives a value.
type Type struct {
	Kinds    Kind
	spare    uint8 // how many of an integer's 64 bits are certainly not needed for its magnitude
	span     span
	least    uint8 // its lists have at least so many items, if they have no holes
	isWithin bool  // it is a key from 1 to the length of the list that it is used on
	integral bool  // its floats come from the host's integers
	isPlain  bool  // those of its strings that are numerals are small integers
	unique   bool  // nothing else refers to its table
	young    *youth
	refs     *refs
	constant *rt.Value // the only value, if it is a number or a string
	origin   *Origin
}

// refs holds sets in order of creation. It is immutable, except that escaped members are dropped.
type refs struct {
	tables    []*Table
	functions []*Function
	builtins  []*Builtin
}

type member interface {
	comparable
	order() int
	gone() bool
}

// Of returns the type of all values of the given kinds.
func Of(kinds Kind) Type { return Type{Kinds: kinds} }

// Const returns the type whose only value is v, a scalar.
func Const(v rt.Value) Type {
	switch {
	case v.IsNil():
		return Of(Nil)
	case v.IsInt():
		return Type{Kinds: Int, spare: uint8(bits.LeadingZeros64(uint64(rt.AbsInt(v.AsInt())))), constant: &v}
	case v.IsFloat():
		return Type{Kinds: Float, constant: &v}
	case v.IsString():
		return Type{Kinds: String, constant: &v, isPlain: isShortNumeral(v.AsString())}
	}
	return truth(v.Truthy())
}

func truth(b bool) Type {
	if b {
		return Of(True)
	}
	return Of(False)
}

// Constant returns t's only value, if that is a number or a string.
func (t Type) Constant() (rt.Value, bool) {
	if t.constant == nil {
		return rt.Nil, false
	}
	return *t.constant, true
}

// Text returns t's only value, if that is a string.
func (t Type) Text() (string, bool) {
	if t.constant == nil || t.Kinds != String {
		return "", false
	}
	return t.constant.AsString(), true
}

// Whole returns t's only value, if that is a number with no fraction.
func (t Type) Whole() (int64, bool) {
	switch {
	case t.constant == nil || t.Kinds == String:
		return 0, false
	case t.Kinds == Int:
		return t.constant.AsInt(), true
	}
	return rt.FloatToInt(t.constant.AsFloat())
}

// IsIntegral reports whether the numbers in t are integers, or floats that the host gave as integers.
func (t Type) IsIntegral() bool { return t.Has(Number) && (t.integral || !t.Has(Float)) }

// Variable returns t without the knowledge of its one value.
func (t Type) Variable() Type {
	t.constant, t.span, t.least, t.isWithin = nil, span{}, 0, false
	return t
}

// Origin says what made t dynamic, if that is known.
func (t Type) Origin() *Origin { return t.origin }

// Tables lists the typed tables in t.
func (t Type) Tables() []*Table {
	if t.refs == nil {
		return nil
	}
	return present(&t.refs.tables)
}

// Functions lists the typed Lua functions in t.
func (t Type) Functions() []*Function {
	if t.refs == nil {
		return nil
	}
	return present(&t.refs.functions)
}

// Builtins lists the library functions and libraries in t.
func (t Type) Builtins() []*Builtin {
	if t.refs == nil {
		return nil
	}
	return t.refs.builtins
}

func present[M member](list *[]M) []M {
	if slices.ContainsFunc(*list, M.gone) {
		*list = slices.DeleteFunc(slices.Clone(*list), M.gone)
	}
	return *list
}

func (t Type) refCount() int { return len(t.Tables()) + len(t.Functions()) + len(t.Builtins()) }

// Never reports whether t has no values.
func (t Type) Never() bool { return t.Kinds == 0 && t.refCount() == 0 }

// Has reports whether t has a value of one of the kinds.
func (t Type) Has(kinds Kind) bool { return t.Kinds&kinds != 0 }

// Is reports whether t has values, and only of the given kinds.
func (t Type) Is(kinds Kind) bool { return t.Kinds != 0 && t.Kinds&^kinds == 0 && t.refCount() == 0 }

// Only returns the values of t that have one of the kinds.
func (t Type) Only(kinds Kind) Type {
	t.refs, t.young = nil, nil
	return t.Without(^kinds)
}

// Without returns the values of t that have none of the kinds.
func (t Type) Without(kinds Kind) Type {
	if t.Kinds &^= kinds; t.Kinds == 0 {
		t.constant = nil
	}
	return t
}

// Truthy returns the values of t that count as true.
func (t Type) Truthy() Type { return t.Without(Falsy) }

// Boxed reports whether the values of t other than nil have no representation
// in common but the dynamic one.
func (t Type) Boxed() bool {
	functions := t.Functions()
	sorts := len(t.Builtins()) + min(len(t.Tables()), 1) + min(len(functions), 1)
	for _, kinds := range [...]Kind{Bool, Number, String} {
		if t.Has(kinds) {
			sorts++
		}
	}
	return sorts > 1 || t.Has(Object) || len(functions) > 1 && slices.ContainsFunc(functions, (*Function).Escaped)
}

// IsTable reports whether t is typed tables, and perhaps nil.
func (t Type) IsTable() bool { return len(t.Tables()) > 0 && !t.Boxed() }

// IsFunction reports whether t is typed Lua functions, and perhaps nil.
func (t Type) IsFunction() bool { return len(t.Functions()) > 0 && !t.Boxed() }

// Builtin returns the one library function or library that t is, unless it is nil.
func (t Type) Builtin() *Builtin {
	if builtins := t.Builtins(); len(builtins) == 1 && !t.Boxed() {
		return builtins[0]
	}
	return nil
}

// StaticFunction returns the one function that t is, unless it is nil.
func (t Type) StaticFunction() *Function {
	if functions := t.Functions(); len(functions) == 1 && functions[0].Once && !t.Boxed() {
		return functions[0]
	}
	return nil
}

// StaticTable returns the one table with an identity that t is, unless it is nil.
func (t Type) StaticTable() *Table {
	if tables := t.Tables(); len(tables) == 1 && tables[0].Static() && !t.Boxed() {
		return tables[0]
	}
	return nil
}

// Join returns the values of either type.
func Join(a, b Type) Type {
	switch {
	case a.Covers(b):
		return a
	case a.Never():
		return b
	}
	joined := Type{Kinds: a.Kinds | b.Kinds, spare: joinSpare(a, b), refs: a.refs, origin: a.origin}
	joined.integral = (a.integral || !a.Has(Float)) && (b.integral || !b.Has(Float))
	joined.isPlain = (a.isPlain || !a.Has(String)) && (b.isPlain || !b.Has(String))
	joined.young = joinYouths(a.young, b.young)
	joined.unique = (a.unique || len(a.Tables()) == 0) && (b.unique || len(b.Tables()) == 0)
	if joined.origin == nil {
		joined.origin = b.origin
	}
	if a.refs == nil {
		joined.refs = b.refs
	} else if b.refs != nil {
		joined.refs = &refs{union(a.Tables(), b.Tables()), union(a.Functions(), b.Functions()), union(a.Builtins(), b.Builtins())}
	}
	return joined
}

// Covers reports whether every value of other is one of t.
func (t Type) Covers(other Type) bool {
	switch {
	case other.Kinds&^t.Kinds != 0 || other.Has(Int) && other.spare < t.spare || t.integral && !other.integral && other.Has(Float):
		return false
	case t.isPlain && !other.isPlain && other.Has(String):
		return false
	case t.span.isKnown && other.Has(Number) && !t.span.includes(other.bounds()) || t.least > other.least && other.refs != nil:
		return false
	case t.constant != nil && other.Kinds != 0 && (other.constant == nil || !sameBits(*t.constant, *other.constant)):
		return false
	case other.refs == nil:
		return true
	case !t.coversAge(other):
		return false
	case t.refs == other.refs:
		return true
	}
	return includes(t.Tables(), other.Tables()) && includes(t.Functions(), other.Functions()) &&
		includes(t.Builtins(), other.Builtins())
}

// Holds is like Covers, and knows that a dynamic value may be any function or table that dynamic code has been given.
func (t Type) Holds(other Type) bool {
	isTyped := func(f *Function) bool { return !f.escaped }
	isHidden := func(b *Builtin) bool { return b.IsLibrary && !b.escaped }
	isUnseen := func(table *Table) bool { return !table.lent }
	if t.Has(Object) && !slices.ContainsFunc(other.Tables(), isUnseen) && !slices.ContainsFunc(other.Functions(), isTyped) && !slices.ContainsFunc(other.Builtins(), isHidden) {
		other.refs = nil
	}
	other.young, t.unique, t.least = nil, false, 0
	return t.Covers(other)
}

func sameBits(a, b rt.Value) bool {
	if a.IsFloat() && b.IsFloat() {
		return math.Float64bits(a.AsFloat()) == math.Float64bits(b.AsFloat())
	}
	return rt.RawEqual(a, b)
}

func includes[M member](all, some []M) bool {
	for _, m := range all {
		if len(some) > 0 && some[0] == m {
			some = some[1:]
		}
	}
	return len(some) == 0
}

func overlaps[M member](a, b []M) bool { return len(union(a, b)) < len(a)+len(b) }

func union[M member](a, b []M) []M {
	if len(a) == 0 {
		return b
	}
	if len(b) == 0 {
		return a
	}
	merged := make([]M, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0].order() > b[0].order() {
			a, b = b, a
		}
		if a[0] == b[0] {
			b = b[1:]
		}
		merged, a = append(merged, a[0]), a[1:]
	}
	return append(append(merged, a...), b...)
}

func ofTables(tables []*Table) Type { return Type{refs: &refs{tables: tables}} }

// among returns those of t's tables that are listed.
func (t Type) among(tables []*Table) Type {
	some := ofTables(tables)
	young := slices.DeleteFunc(slices.Clone(t.youth()), func(each youngTable) bool { return !slices.Contains(tables, each.table) })
	if len(young) > 0 {
		some.young = &young
	}
	return some
}

// named returns the values of t for which type() may give name or, with match false, something else.
func (t Type) named(name string, match bool) Type {
	kinds, isScalar := map[string]Kind{"nil": Nil, "boolean": Bool, "number": Number, "string": String}[name]
	var kept refs
	if (name == "table") == match {
		kept.tables = t.Tables()
	}
	if (name == "function") == match {
		kept.functions = t.Functions()
	}
	for _, builtin := range t.Builtins() {
		if (name == builtin.typeName()) == match {
			kept.builtins = append(kept.builtins, builtin)
		}
	}
	switch {
	case !match:
		t = t.Without(kinds)
	case isScalar:
		t = t.Only(kinds)
	default:
		t = t.Only(Object)
	}
	if t.refs = &kept; kept.tables == nil {
		t.young = nil
	}
	return t
}

// TypeName returns what type() gives for every value of t, or "" if that varies.
func (t Type) TypeName() string {
	if t.Has(Object) || t.Never() {
		return ""
	}
	for _, name := range [...]string{"number", "table", "string", "nil", "boolean", "function"} {
		if t.named(name, false).Never() {
			return name
		}
	}
	return ""
}
