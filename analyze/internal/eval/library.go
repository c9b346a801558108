package eval

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/parse"
)

var libraries [parse.Pico8 + 1]struct {
	once    sync.Once
	globals *Table
}

// Library returns the dialect's standard globals that depend on nothing but
// their arguments. The table is frozen, and safe to share between goroutines.
// It is lenient about versions: math.atan2 and unpack are always there.
func Library(dialect parse.Dialect) *Table {
	library := &libraries[dialect]
	library.once.Do(func() {
		globals := natives(baseFunctions())
		globals.SetField("math", mathLibrary(dialect).Value())
		globals.SetField("table", natives(map[string]native{
			"unpack": tableUnpack, "insert": tableInsert, "remove": tableRemove,
		}).Value())
		if dialect == parse.Pico8 {
			addPico8Maths(globals)
		}
		library.globals = globals
	})
	return library.globals
}

// Lookup returns the member of the [Library] with a dotted name, like "math.sin".
func Lookup(dialect parse.Dialect, name string) (Value, bool) {
	value := Library(dialect).Value()
	for part := range strings.SplitSeq(name, ".") {
		if value.Table() == nil {
			return Value{}, false
		}
		value = value.Table().Field(part)
	}
	return value, !value.IsNil()
}

type native = func(m *Machine, args []Value) []Value

// natives returns a frozen table of functions.
func natives(functions map[string]native) *Table {
	t := &Table{Frozen: true}
	for name, body := range functions {
		t.SetField(name, Native(body))
	}
	return t
}

// single adapts a function that has one result.
func single(body func(m *Machine, args []Value) Value) native {
	return func(m *Machine, args []Value) []Value { return []Value{body(m, args)} }
}

func baseFunctions() map[string]native {
	return map[string]native{
		"assert": baseAssert, "error": baseError, "pcall": basePcall, "select": baseSelect,
		"next": baseNext, "ipairs": baseIpairs, "unpack": tableUnpack,
		"tonumber": single(baseToNumber), "setmetatable": single(baseSetMetatable),
		"pairs":    func(_ *Machine, args []Value) []Value { return []Value{Native(baseNext), first(args), {}} },
		"type":     single(func(_ *Machine, args []Value) Value { return String(first(args).Type()) }),
		"rawequal": single(func(_ *Machine, args []Value) Value { return Bool(RawEqual(first(args), at(args, 1))) }),
		"rawget":   single(func(m *Machine, args []Value) Value { return m.rawGet(m.indexable(first(args)), at(args, 1)) }),
		"rawset": single(func(m *Machine, args []Value) Value {
			m.rawSet(m.indexable(first(args)), at(args, 1), at(args, 2))
			return args[0]
		}),
		"tostring": single(func(m *Machine, args []Value) Value {
			if first(args).kind >= tableKind {
				m.Fail("an object is turned into text")
			}
			return String(m.text(first(args)))
		}),
		"getmetatable": single(func(_ *Machine, args []Value) Value {
			if t := first(args).Table(); t != nil && t.Meta != nil {
				return t.Meta.Value()
			}
			return Value{}
		}),
	}
}

func baseAssert(m *Machine, args []Value) []Value {
	if !first(args).Truthy() {
		baseError(m, []Value{at(args, 1)})
	}
	return args
}

func baseError(_ *Machine, args []Value) []Value {
	panic(&Error{Message: first(args).String(), Raised: true, thrown: first(args)})
}

func basePcall(m *Machine, args []Value) []Value {
	results, err := m.Call(first(args), args[min(1, len(args)):]...)
	if err == nil {
		return append([]Value{Bool(true)}, results...)
	}
	fault := err.(*Error)
	if !fault.Raised {
		panic(fault)
	}
	return []Value{Bool(false), fault.thrown}
}

func baseSelect(m *Machine, args []Value) []Value {
	if text, _ := first(args).Text(); text == "#" {
		return []Value{m.count(int64(len(args) - 1))}
	}
	from := m.position(first(args))
	if from < 0 {
		from += len(args)
	}
	if from < 1 {
		m.raise("bad argument to select")
	}
	return args[min(from, len(args)):]
}

// position returns an argument that counts items.
func (m *Machine) position(v Value) int {
	i, ok := v.whole()
	if !ok || i != int64(int32(i)) {
		m.Fail("a position is not a small whole number")
	}
	return int(i)
}

func baseNext(m *Machine, args []Value) []Value {
	previous := at(args, 1)
	found := previous.IsNil()
	for key, value := range m.whole(first(args)).All() {
		m.spend(1)
		if found {
			return []Value{key, value}
		}
		found = RawEqual(key, previous)
	}
	if !found {
		m.Fail("a table changes while it is walked")
	}
	return []Value{{}}
}

func baseIpairs(m *Machine, args []Value) []Value {
	step := Native(func(m *Machine, args []Value) []Value {
		i := m.count(int64(m.position(at(args, 1)) + 1))
		if value := m.index(first(args), i); !value.IsNil() {
			return []Value{i, value}
		}
		return []Value{{}}
	})
	return []Value{step, m.whole(first(args)).Value(), Int(0)}
}

func baseToNumber(m *Machine, args []Value) Value {
	value := first(args)
	if _, ok := value.Number(); ok {
		return value
	}
	text, ok := value.Text()
	if !ok {
		return Value{}
	}
	if len(args) == 1 && strings.Trim(text, "0123456789+-.eE") == "" {
		if i, err := strconv.ParseInt(text, 10, 64); err == nil {
			return m.count(i)
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return Float(f)
		}
	}
	panic(&Error{Message: "a string is not a plain decimal numeral"})
}

func baseSetMetatable(m *Machine, args []Value) Value {
	t := m.indexable(first(args))
	if t.Frozen {
		m.Fail("it changes a table that outlives the call")
	}
	t.Meta = at(args, 1).Table()
	return args[0]
}

func tableUnpack(m *Machine, args []Value) []Value {
	from, to := 1, 0
	if len(args) > 1 {
		from = m.position(args[1])
	}
	if len(args) > 2 {
		to = m.position(args[2])
	} else {
		to = m.whole(first(args)).Len()
	}
	m.spend(max(to-from, 0))
	var items []Value
	for i := from; i <= to; i++ {
		items = append(items, m.index(args[0], Int(int64(i))))
	}
	return items
}

// sequence returns the table that insert or remove is about to change.
func (m *Machine) sequence(v Value) *Table {
	t := m.whole(v)
	if t.Frozen {
		m.Fail("it changes a table that outlives the call")
	}
	return t
}

func tableInsert(m *Machine, args []Value) []Value {
	t := m.sequence(first(args))
	if len(args) < 3 {
		t.setItem(t.Len(), at(args, 1))
		return nil
	}
	place := m.position(args[1])
	if place < 1 || place > t.Len()+1 {
		m.Fail("an insertion is out of bounds")
	}
	t.array = slices.Insert(t.array, place-1, args[2])
	return nil
}

func tableRemove(m *Machine, args []Value) []Value {
	t := m.sequence(first(args))
	place := t.Len()
	if len(args) > 1 {
		place = m.position(args[1])
	}
	if place < 1 || place > t.Len() {
		return []Value{{}}
	}
	removed := t.array[place-1]
	t.array = slices.Delete(t.array, place-1, place)
	return []Value{removed}
}
