package probe

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
)

const (
	mostInputs  = 9
	mostOutputs = 16
	mostRetries = 6
)

// A shape is what a function expects of one argument, or of a field of one.
type shape struct {
	key     eval.Value
	isTable bool
	absent  bool
	paired  bool
	fields  []*shape
}

// An adapter calls a Lua function as a function from numbers to numbers.
type adapter struct {
	machine *eval.Machine
	fn      eval.Value
	class   func() *eval.Table // the metatable of the tables that it is given, or nil
	params  []*shape
	limit   int // the value of machine.Spent at which to give up
}

// subject learns the shapes of the first count arguments by running the function,
// and returns nil unless it takes and gives a few numbers.
func (a adapter) subject(traits traits, count int) *subject {
	fn := a.fn.Source()
	for i, param := range fn.Params[:count] {
		a.params = append(a.params, &shape{isTable: traits.indexed.has(i), absent: param.Var.Reads == 0, paired: traits.paired.has(i)})
	}
	if !a.discover() {
		return nil
	}
	s := &subject{}
	for i, param := range a.params {
		s.inputs = param.appendSlots(s.inputs, Slot{Index: i})
		s.names = append(s.names, fn.Params[i].Name)
	}
	if len(s.inputs) == 0 || len(s.inputs) > mostInputs {
		return nil
	}
	args := a.arguments(sampleNumbers[1])
	results, err := a.machine.Call(a.fn, args...)
	if err != nil {
		return nil
	}
	if s.outputs = slotsOf(results); len(s.outputs) == 0 {
		s.outputs, s.inPlace = changedSlots(a.arguments(sampleNumbers[1]), args), true
	}
	if len(s.outputs) == 0 || len(s.outputs) > mostOutputs {
		return nil
	}
	s.run = func(inputs []float64) []float64 { return a.run(s, inputs) }
	return s
}

func (a *adapter) run(s *subject, inputs []float64) []float64 {
	if a.machine.Spent > a.limit {
		return nil
	}
	args := a.arguments(inputs)
	results, err := a.machine.Call(a.fn, args...)
	if err != nil {
		return nil
	}
	if s.inPlace {
		results = args
	}
	numbers := make([]float64, len(s.outputs))
	for i, slot := range s.outputs {
		var ok bool
		if numbers[i], ok = slot.read(results); !ok {
			return nil
		}
	}
	return numbers
}

// discover runs the function on tables that note which fields are read. Every
// number is different, so one that the function tries to index tells which
// argument or field must be a table, and the run starts again.
func (a *adapter) discover() bool {
	for range mostRetries {
		t := trial{adapter: a, leaves: map[float64]*shape{}}
		args := make([]eval.Value, len(a.params))
		for i, param := range a.params {
			args[i] = t.value(param)
		}
		_, err := a.machine.Call(a.fn, args...)
		fault, failed := errors.AsType[*eval.Error](err)
		if !failed {
			return true
		}
		if number, ok := fault.Indexed.Number(); ok && t.leaves[number] != nil {
			t.leaves[number].isTable = true
		} else if !fault.Raised || a.class() == nil || !a.widen() {
			return false
		}
	}
	return false
}

// widen makes the first number among the parameters a table, with any that it is
// subtracted from. A class's functions use operators and type checks on theirs, which no failed indexing gives away.
func (a *adapter) widen() bool {
	i := slices.IndexFunc(a.params, func(param *shape) bool { return !param.isTable && !param.absent })
	for j, param := range a.params {
		param.isTable = param.isTable || j == i || i >= 0 && a.params[i].paired && param.paired
	}
	return i >= 0
}

// A trial is one run of discover.
type trial struct {
	*adapter
	leaves map[float64]*shape
}

func (t trial) value(s *shape) eval.Value {
	if s.absent {
		return eval.Value{}
	}
	if !s.isTable {
		number := 0.3125 + 0.4375*float64(len(t.leaves))
		t.leaves[number] = s
		return eval.Float(number)
	}
	table := &eval.Table{Meta: t.class()}
	table.Missing = func(m *eval.Machine, key eval.Value) eval.Value {
		if t.isMethod(key) {
			return eval.Value{}
		}
		if len(t.leaves) > 2*mostInputs {
			m.Fail("it reads too many fields")
		}
		value := t.value(s.field(key))
		table.Set(key, value)
		return value
	}
	return table.Value()
}

func (a *adapter) isMethod(key eval.Value) bool {
	if a.class() == nil {
		return false
	}
	member, err := a.machine.Index((&eval.Table{Meta: a.class()}).Value(), key)
	return err == nil && member.IsFunction()
}

// field returns the shape at a key, adding it in its usual place if it is new.
func (s *shape) field(key eval.Value) *shape {
	if i := slices.IndexFunc(s.fields, func(f *shape) bool { return eval.RawEqual(f.key, key) }); i >= 0 {
		return s.fields[i]
	}
	field := &shape{key: key}
	s.fields = append(s.fields, field)
	slices.SortStableFunc(s.fields, func(a, b *shape) int { return compareKeys(keyText(a.key), keyText(b.key)) })
	return field
}

func keyText(key eval.Value) string {
	if number, ok := key.Number(); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return key.String()
}

// compareKeys puts positions in order, then x, y, z and w, then any other keys.
func compareKeys(a, b string) int { return cmp.Compare(keyRank(a), keyRank(b)) }

func keyRank(key string) int {
	const afterPositions = 1 << 16
	if position, err := strconv.Atoi(key); err == nil {
		return position
	}
	for _, letters := range [...]string{"xyzw", "ijkr"} {
		if i := strings.Index(letters, strings.ToLower(key)); i >= 0 && len(key) == 1 {
			return afterPositions + i
		}
	}
	return 2 * afterPositions
}

func (s *shape) appendSlots(slots []Slot, at Slot) []Slot {
	if !s.isTable && !s.absent {
		return append(slots, at)
	}
	for _, field := range s.fields {
		slots = field.appendSlots(slots, at.into(keyText(field.key)))
	}
	return slots
}

func (a *adapter) arguments(numbers []float64) []eval.Value {
	args := make([]eval.Value, len(a.params))
	for i, param := range a.params {
		args[i] = a.fill(param, &numbers)
	}
	return args
}

// fill builds a value of a shape from the first of numbers, which it removes.
func (a *adapter) fill(s *shape, numbers *[]float64) eval.Value {
	if s.absent {
		return eval.Value{}
	}
	if !s.isTable {
		number := (*numbers)[0]
		*numbers = (*numbers)[1:]
		return eval.Float(number)
	}
	table := &eval.Table{Meta: a.class()}
	for _, field := range s.fields {
		table.Set(field.key, a.fill(field, numbers))
	}
	return table.Value()
}

func (s Slot) into(key string) Slot { return Slot{s.Index, append(slices.Clip(s.Keys), key)} }

func (s Slot) read(values []eval.Value) (float64, bool) {
	if s.Index >= len(values) {
		return 0, false
	}
	value := values[s.Index]
	for _, key := range s.Keys {
		table := value.Table()
		if table == nil {
			return 0, false
		}
		if value = table.Field(key); value.IsNil() {
			position, _ := strconv.Atoi(key)
			value = table.Get(eval.Int(int64(position)))
		}
	}
	return value.Number()
}

// slotsOf lists the numbers in some values, down to two tables deep.
func slotsOf(values []eval.Value) (slots []Slot) {
	var visit func(eval.Value, Slot)
	visit = func(value eval.Value, at Slot) {
		if _, ok := value.Number(); ok {
			slots = append(slots, at)
		}
		if value.Table() == nil || len(at.Keys) == 2 || len(slots) > mostOutputs {
			return
		}
		var keys []eval.Value
		for key := range value.Table().All() {
			keys = append(keys, key)
		}
		slices.SortStableFunc(keys, func(a, b eval.Value) int { return compareKeys(keyText(a), keyText(b)) })
		for _, key := range keys {
			visit(value.Table().Get(key), at.into(keyText(key)))
		}
	}
	for i, value := range values {
		visit(value, Slot{Index: i})
	}
	return slots
}

// changedSlots lists the numbers of the arguments that a call changed.
func changedSlots(before, after []eval.Value) []Slot {
	slots, changed := slotsOf(after), map[int]bool{}
	for _, slot := range slots {
		old, existed := slot.read(before)
		now, _ := slot.read(after)
		changed[slot.Index] = changed[slot.Index] || !existed || old != now
	}
	return slices.DeleteFunc(slots, func(slot Slot) bool { return !changed[slot.Index] })
}
