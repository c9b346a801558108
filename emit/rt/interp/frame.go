package interp

import (
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// The compiled forms of Lua's constructs.
type (
	// An expr gives the first value of an expression.
	expr func(*frame) lua.Value
	// A list gives all the values of a call or of "...". They are valid until the next call.
	list func(*frame) []lua.Value
	// A test gives the truth of an expression.
	test func(*frame) bool
	// A stmt gives what its function returns, as lua.Code does, or else a signal for the count.
	stmt func(*frame) (lua.Value, int)
	// A store puts a value in a variable.
	store func(*frame, lua.Value)
)

// The signals. They lie below lua.Code's -1 for a tail call.
const (
	proceed = -2 - iota
	broke
	continued
	jumped // less the ID of the label
)

// A frame is a call in progress. Its slots follow it in memory.
//
// It lies on the Go stack without the compiler's knowledge, so nothing on the
// heap may point to it: never store one, or capture one in a closure.
type frame struct {
	l       *lua.State
	fn      *closure
	varargs []lua.Value
}

// A slot is the offset of a local from the start of its frame, and so never 0.
type slot uintptr

const (
	// argumentSlots is how many arguments lua.Code gets as parameters.
	argumentSlots = 4
	// mostSlots is above Lua's limit of 200 locals.
	mostSlots = 256
)

func slotAt(index int) slot {
	return slot(unsafe.Offsetof(frameWith[struct{}]{}.arguments) + uintptr(index)*unsafe.Sizeof(lua.Value{}))
}

func (f *frame) local(s slot) *lua.Value { return (*lua.Value)(unsafe.Add(unsafe.Pointer(f), s)) }

// cell returns where a captured local keeps its cell: in the word of the slot that is a pointer.
func (f *frame) cell(s slot) **lua.Value { return (**lua.Value)(unsafe.Add(unsafe.Pointer(f), s)) }

// A frameWith has further slots in an array of type More.
type frameWith[More any] struct {
	frame
	arguments [argumentSlots]lua.Value
	_         More
}

// unescaped hides a pointer from escape analysis, which would otherwise move
// every frame to the heap because it is passed to closures.
//
// Go adjusts no integer when it moves a stack, so the address must be one only
// where that cannot happen: in a function of its own that never grows the stack.
//
//go:noinline
//go:nosplit
func unescaped(f *frame) *frame {
	address := uintptr(unsafe.Pointer(f))
	return *(**frame)(unsafe.Pointer(&address))
}

// entryFor returns what makes the code of a closure that needs so many slots.
func entryFor(slots int) func(*closure) lua.Code {
	switch {
	case slots <= 6:
		return entry[[6 - argumentSlots]lua.Value]
	case slots <= 12:
		return entry[[12 - argumentSlots]lua.Value]
	case slots <= 24:
		return entry[[24 - argumentSlots]lua.Value]
	case slots <= 64:
		return entry[[64 - argumentSlots]lua.Value]
	}
	return entry[[mostSlots - argumentSlots]lua.Value]
}

//go:noinline
func entry[More any](fn *closure) lua.Code {
	return func(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
		var room frameWith[More]
		room.l, room.fn = l, fn
		room.arguments[0], room.arguments[1], room.arguments[2], room.arguments[3] = a, b, c, d
		f, p := unescaped(&room.frame), fn.prototype
		if p.prologue != nil {
			p.prologue(f, n)
		}
		l.Step(p.at)
		for _, s := range p.body {
			if first, count := s(f); count != proceed {
				return first, count
			}
		}
		return lua.Value{}, 0
	}
}

// An operand is an expression that is read in line if it is a local or a constant.
type operand struct {
	slot     slot
	eval     expr
	constant lua.Value
}

func (o *operand) isConstant() bool { return o.slot == 0 && o.eval == nil }

func (o *operand) get(f *frame) lua.Value { return guardOperand(o, f, o.eval) }

// guardOperand takes eval as a parameter, as Go then charges little for its call when inlining.
func guardOperand(o *operand, f *frame, eval expr) lua.Value {
	if o.slot != 0 {
		return *(*lua.Value)(unsafe.Add(unsafe.Pointer(f), o.slot))
	}
	if eval != nil {
		return eval(f)
	}
	return o.constant
}

// appendAll evaluates operands in order.
func appendAll(values []lua.Value, f *frame, operands []operand) []lua.Value {
	for i := range operands {
		values = append(values, operands[i].get(f))
	}
	return values
}

// A destination is a variable that is written in line if it is a plain local.
type destination struct {
	slot  slot
	store store
}

func (d *destination) set(f *frame, v lua.Value) { guardDestination(d, f, v, d.store) }

func guardDestination(d *destination, f *frame, v lua.Value, store store) {
	if store == nil {
		*(*lua.Value)(unsafe.Add(unsafe.Pointer(f), d.slot)) = v
	} else {
		store(f, v)
	}
}
