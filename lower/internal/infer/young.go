package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// A class's objects are born empty and filled by a method:
//
//	local object = setmetatable({}, class)
//	object:init(...)
//	return object
//
// While only locals, arguments and results hold a table it is young, and its
// type says which fields it has been given. Storing it anywhere publishes it,
// and a field counts as certain if every table had it by then. A table only
// gains fields, so a copy of the type that has missed a store errs on the safe side.

// mostYoungKeys bounds the fields that are followed for one table.
const mostYoungKeys = 64

// A youth lists young tables in order of creation. It is immutable.
type youth []youngTable

type youngTable struct {
	table *Table
	keys  []Key
}

func (t Type) youth() youth {
	if t.young == nil {
		return nil
	}
	return *t.young
}

// born returns the type of a table that its constructor has just made.
func born(table *Table) Type {
	t := table.self
	if t.unique = true; !table.Once {
		t.young = &youth{{table: table}}
	}
	return t
}

func (t Type) withoutAge() Type {
	t.young, t.unique = nil, false
	return t
}

// keysOf returns the fields that a table has been given, if it may be young.
func (y youth) keysOf(table *Table) ([]Key, bool) {
	i, found := slices.BinarySearchFunc(y, table.id, func(each youngTable, id int) int { return each.table.id - id })
	if !found {
		return nil, false
	}
	return y[i].keys, true
}

// given returns t once its tables certainly have these fields.
func (t Type) given(keys ...Key) Type {
	if t.young == nil || len(keys) == 0 {
		return t
	}
	grown := slices.Clone(*t.young)
	for i := range grown {
		for _, k := range keys {
			if has := grown[i].keys; len(has) < mostYoungKeys && !slices.Contains(has, k) {
				grown[i].keys = append(slices.Clip(has), k)
			}
		}
	}
	t.young = &grown
	return t
}

func commonKeys(a, b []Key) []Key {
	return slices.DeleteFunc(slices.Clone(a), func(k Key) bool { return !slices.Contains(b, k) })
}

func includesKeys(all, some []Key) bool {
	return !slices.ContainsFunc(some, func(k Key) bool { return !slices.Contains(all, k) })
}

func joinYouths(a, b *youth) *youth {
	if a == nil || a == b {
		return b
	} else if b == nil {
		return a
	}
	joined := slices.Clone(*a)
	for i, each := range joined {
		if keys, isYoung := b.keysOf(each.table); isYoung {
			joined[i].keys = commonKeys(each.keys, keys)
		}
	}
	for _, each := range *b {
		if _, isYoung := a.keysOf(each.table); !isYoung {
			joined = append(joined, each)
		}
	}
	slices.SortFunc(joined, func(x, y youngTable) int { return x.table.id - y.table.id })
	return &joined
}

// coversAge reports whether t assumes no more of the tables in other than that does.
func (t Type) coversAge(other Type) bool {
	if t.unique && !other.unique && len(other.Tables()) > 0 {
		return false
	}
	return t.young == other.young || !slices.ContainsFunc(other.youth(), func(each youngTable) bool {
		keys, isYoung := t.youth().keysOf(each.table)
		return !each.table.escaped && (!isYoung || !includesKeys(each.keys, keys))
	})
}

// publish returns t as those see it who find it in a variable or a table.
func (a *analysis) publish(t Type) Type {
	for _, each := range t.youth() {
		switch table := each.table; {
		case !table.published:
			table.published, table.certain = true, each.keys
		case !includesKeys(each.keys, table.certain):
			table.certain = commonKeys(table.certain, each.keys)
			a.wake(&table.users)
		}
	}
	return t.withoutAge()
}

// readField returns field k of a table that is one of holder's.
func (w *walker) readField(holder Type, t *Table, k Key) Type {
	t.users.add(w.inst)
	keys, isYoung := holder.youth().keysOf(t)
	if isYoung && slices.Contains(t.selfKeys, k) {
		w.publish(holder) // what is read has no youth
	}
	if (isYoung || t.published) && (!isYoung || slices.Contains(keys, k)) && (!t.published || slices.Contains(t.certain, k)) {
		return w.peek(t.field(k))
	}
	return w.read(t.field(k))
}

// noteFilled records, where the function returns, the fields that its parameters have by then.
func (w *walker) noteFilled() {
	w.publishCaptured()
	params := w.inst.Func.Node.Params
	filled := make([][]Key, len(params))
	for i, param := range params {
		young := w.env[w.survey.slots[param.Var]].youth()
		if param.Var.Writes > 0 || len(young) == 0 {
			continue
		}
		filled[i] = young[0].keys
		for _, each := range young[1:] {
			filled[i] = commonKeys(filled[i], each.keys)
		}
		if w.filled != nil {
			filled[i] = commonKeys(filled[i], w.filled[i])
		}
	}
	w.filled = filled
}

// keepFilled tells the callers what noteFilled has found.
func (w *walker) keepFilled() {
	if !slices.EqualFunc(w.filled, w.inst.filled, slices.Equal) {
		w.inst.filled = w.filled
		w.wake(&w.inst.callers)
	}
}

// learnFilled gives the locals that a call was passed the fields that every callee sets.
func (w *walker) learnFilled(e *parse.Call, call *Call) {
	if call.Mode != Direct && call.Mode != Indirect || len(call.Targets) == 0 {
		return
	}
	args := e.Args
	if e.Method != nil || call.ThroughCall {
		args = append([]parse.Expr{e.Callee}, args...)
	}
	for i, arg := range args {
		keys := call.Targets[0].filledIn(i)
		for _, target := range call.Targets[1:] {
			keys = commonKeys(keys, target.filledIn(i))
		}
		w.narrow(arg, func(t Type) Type { return t.given(keys...) })
	}
}

func (i *Instance) filledIn(param int) []Key {
	if param < len(i.filled) {
		return i.filled[param]
	}
	return nil
}

// capture notes the young locals that a new closure can see. They are published
// before it can be called, which leaves time to give an object its other closures.
func (w *walker) capture(node *parse.Function) {
	for _, v := range node.Upvalues {
		if w.tracks(v) && w.env[w.survey.slots[v]].young != nil && !slices.Contains(w.captured, v) {
			w.captured = append(w.captured, v)
		}
	}
	if !w.definesFunction(w.at) {
		w.publishCaptured()
	}
}

func (w *walker) publishCaptured() {
	for _, v := range w.captured {
		if w.env != nil {
			w.publish(w.env[w.survey.slots[v]])
		}
	}
	w.captured = nil
}

// definesFunction reports whether s only puts a function in a field of a young table, and so runs nothing.
func (w *walker) definesFunction(s parse.Node) bool {
	assign, ok := s.(*parse.Assign)
	if !ok || len(assign.Targets) != 1 || len(assign.Values) != 1 {
		return false
	}
	_, isFunction := assign.Values[0].(*parse.Function)
	index, isIndex := assign.Targets[0].(*parse.Index)
	if !isFunction || !isIndex || !index.Dot {
		return false
	}
	object, isName := index.Object.(*parse.Name)
	if !isName || !w.tracks(object.Var) {
		return false
	}
	t := w.env[w.survey.slots[object.Var]]
	return t.young != nil && t.IsTable() && w.metamethod(t, "__newindex").Is(Nil)
}
