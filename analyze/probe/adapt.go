package probe

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

const (
	mostInputs  = 9
	mostOutputs = 16
	mostRetries = 6
)

// A shape is what a function expects of one argument, or of a field of one.
type shape struct {
	key      rt.Value
	isTable  bool
	absent   bool
	paired   bool
	isVector bool // it has the adapter's vectors for its metatable
	fields   []*shape
}

// An adapter calls a Lua function as a function from numbers to numbers.
type adapter struct {
	lab   *experiment.Lab
	fn    rt.Value
	class func() *rt.Table // the metatable of the tables that it is given, or nil
	// vectors, if set, is the metatable in place of that for the parameters from firstVector on.
	vectors     *rt.Table
	firstVector int
	params      []*shape
	runsLeft    *int
}

// subject learns the shapes of the first count arguments by running the function,
// and returns nil unless it takes and gives a few numbers.
func (a adapter) subject(traits traits, count int) *subject {
	fn := a.lab.Source(a.fn)
	for i, param := range fn.Params[:count] {
		a.params = append(a.params, &shape{isTable: traits.indexed.has(i), absent: param.Var.Reads == 0, paired: traits.paired.has(i),
			isVector: a.vectors != nil && i >= a.firstVector})
	}
	if !a.discover() {
		return nil
	}
	s := &subject{title: fn.Name[strings.LastIndexAny(fn.Name, ".:")+1:]}
	for i, param := range a.params {
		s.inputs = param.appendSlots(s.inputs, Slot{Index: i})
		s.names = append(s.names, fn.Params[i].Name)
	}
	if len(s.inputs) == 0 || len(s.inputs) > mostInputs {
		return nil
	}
	args := a.arguments(sampleNumbers[1])
	results, err := a.lab.Call(a.fn, args...)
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
	if *a.runsLeft--; *a.runsLeft < 0 {
		return nil
	}
	args := a.arguments(inputs)
	results, err := a.lab.Call(a.fn, args...)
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

// discover runs the function on tables that note which fields are read. If it fails
// by indexing a number, each number in turn is made a table, until one is read from.
func (a *adapter) discover() bool {
	last, err := a.try()
	for range mostRetries {
		switch {
		case err == nil:
			return true
		case errors.Is(err, experiment.ErrUnknown) || errors.Is(err, rt.ErrBudget):
			return false
		case !isIndexingNumber(err) || !a.findTable(last.leaves):
			if a.class() == nil || !a.widen() {
				return false
			}
		}
		last, err = a.try()
	}
	return err == nil
}

func isIndexingNumber(err error) bool {
	return strings.Contains(err.Error(), "attempt to index") && strings.Contains(err.Error(), "number")
}

// findTable makes a table of the first of some numbers that the function then reads from.
func (a *adapter) findTable(leaves []*shape) bool {
	return slices.ContainsFunc(leaves, func(leaf *shape) bool {
		leaf.isTable = true
		t, _ := a.try()
		leaf.isTable = slices.Contains(t.indexed, leaf)
		// An engine may subtract a vector from a number, but people subtract two points.
		for _, param := range a.params {
			param.isTable = param.isTable || leaf.isTable && leaf.paired && param.paired
		}
		return leaf.isTable
	})
}

func (a *adapter) try() (*trial, error) {
	t := &trial{adapter: a}
	args := make([]rt.Value, len(a.params))
	for i, param := range a.params {
		args[i] = t.value(param)
	}
	_, err := a.lab.Call(a.fn, args...)
	return t, err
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
	leaves  []*shape // the numbers that it has given out
	indexed []*shape // the tables that have been read from
}

func (t *trial) value(s *shape) rt.Value {
	if s.absent {
		return rt.Value{}
	}
	if !s.isTable {
		t.leaves = append(t.leaves, s)
		return rt.Float(0.4375*float64(len(t.leaves)) - 0.125)
	}
	var table *rt.Table
	table = t.lab.Lazy(t.classOf(s), func(key rt.Value) rt.Value {
		if t.indexed = append(t.indexed, s); t.isMethod(s, key) {
			return rt.Value{}
		}
		if len(t.leaves) > 2*mostInputs || key.IsNil() || !rt.RawEqual(key, key) {
			t.lab.Stop()
		}
		value := t.value(s.field(key))
		table.Set(key, value)
		return value
	})
	return table.Value()
}

func (a *adapter) classOf(s *shape) *rt.Table {
	if s.isVector {
		return a.vectors
	}
	return a.class()
}

func (a *adapter) isMethod(s *shape, key rt.Value) bool {
	return a.classOf(s) != nil && a.lab.Index(a.newObject(s).Value(), key).IsFunction()
}

func (a *adapter) newObject(s *shape) *rt.Table {
	table := rt.NewTable()
	table.SetMetatable(a.classOf(s))
	return table
}

// field returns the shape at a key, adding it in its usual place if it is new.
func (s *shape) field(key rt.Value) *shape {
	if i := slices.IndexFunc(s.fields, func(f *shape) bool { return rt.RawEqual(f.key, key) }); i >= 0 {
		return s.fields[i]
	}
	field := &shape{key: key}
	s.fields = append(s.fields, field)
	slices.SortStableFunc(s.fields, func(a, b *shape) int { return compareKeys(keyText(a.key), keyText(b.key)) })
	return field
}

func keyText(key rt.Value) string {
	if number, ok := key.Float(); ok {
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

func (a *adapter) arguments(numbers []float64) []rt.Value {
	args := make([]rt.Value, len(a.params))
	for i, param := range a.params {
		args[i] = a.fill(param, &numbers)
	}
	return args
}

// fill builds a value of a shape from the first of numbers, which it removes.
func (a *adapter) fill(s *shape, numbers *[]float64) rt.Value {
	if s.absent {
		return rt.Value{}
	}
	if !s.isTable {
		number := (*numbers)[0]
		*numbers = (*numbers)[1:]
		return rt.Float(number)
	}
	table := a.newObject(s)
	for _, field := range s.fields {
		table.Set(field.key, a.fill(field, numbers))
	}
	return table.Value()
}

func (s Slot) into(key string) Slot { return Slot{s.Index, append(slices.Clip(s.Keys), key)} }

func (s Slot) read(values []rt.Value) (float64, bool) {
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
			value = table.Get(rt.Int(int64(position)))
		}
	}
	return value.Float()
}

// slotsOf lists the numbers in some values, down to two tables deep.
func slotsOf(values []rt.Value) (slots []Slot) {
	var visit func(rt.Value, Slot)
	visit = func(value rt.Value, at Slot) {
		if _, ok := value.Float(); ok {
			slots = append(slots, at)
		}
		if value.Table() == nil || len(at.Keys) == 2 || len(slots) > mostOutputs {
			return
		}
		var keys []rt.Value
		for key := range value.Table().All() {
			keys = append(keys, key)
		}
		slices.SortStableFunc(keys, func(a, b rt.Value) int { return compareKeys(keyText(a), keyText(b)) })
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
func changedSlots(before, after []rt.Value) []Slot {
	slots, changed := slotsOf(after), map[int]bool{}
	for _, slot := range slots {
		old, existed := slot.read(before)
		now, _ := slot.read(after)
		changed[slot.Index] = changed[slot.Index] || !existed || old != now
	}
	return slices.DeleteFunc(slots, func(slot Slot) bool { return !changed[slot.Index] })
}
