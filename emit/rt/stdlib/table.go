package stdlib

import (
	"math"
	"strconv"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

var tableLibrary = []lua.Builtin{
	{Name: "table.clear", Code: tableClear, In: lua.InLuau},
	{Name: "table.clone", Code: tableClone, In: lua.InLuau},
	{Name: "table.concat", Code: tableConcat, In: lua.InAll},
	{Name: "table.create", Code: tableCreate, In: lua.InLuau},
	{Name: "table.create", Code: tableReserve, In: lua.In55},
	{Name: "table.find", Code: tableFind, In: lua.InLuau},
	{Name: "table.foreach", Code: tableForeach, In: lua.Before52},
	{Name: "table.foreachi", Code: tableForeachi, In: lua.Before52},
	{Name: "table.freeze", Code: tableFreeze, In: lua.InLuau},
	{Name: "table.getn", Code: tableGetn, In: lua.Before52},
	{Name: "table.insert", Code: tableInsert, In: lua.InAll},
	{Name: "table.isfrozen", Code: tableIsFrozen, In: lua.InLuau},
	{Name: "table.maxn", Code: tableMaxn, In: lua.Before52 | lua.In52},
	{Name: "table.move", Code: tableMove, In: lua.Since53 | lua.InJIT | lua.InLuau},
	{Name: "table.pack", Code: tablePack, In: lua.Since52 | lua.InLuau},
	{Name: "table.remove", Code: tableRemove, In: lua.InAll},
	{Name: "table.sort", Code: tableSort, In: lua.InAll},
	{Name: "table.unpack", Code: tableUnpack, In: lua.Since52 | lua.InLuau},
}

// From Lua 5.3 on this library respects __index and __newindex, and from 5.2 __len.

// checkList accepts a table, or what has the given metamethods.
func checkList(l *lua.State, v lua.Value, i, n int, needs ...lua.Event) {
	if v.IsTable() {
		return
	}
	for _, e := range needs {
		if l.Dialect() < core.Lua53 || l.Metamethod(v, e).IsNil() {
			panic(l.TypeError(v, i, n, "table"))
		}
	}
}

func listLength(l *lua.State, v lua.Value) int64 {
	if t := v.Table(); t != nil && (l.Dialect() < core.Lua52 || !t.Has(lua.EventLen)) {
		return t.Len()
	}
	number, isNumber := l.ToNumber(l.Len(v, ""))
	length, isWhole := lua.NumValue(number).Int()
	if !isNumber || !isWhole {
		panic(l.Fault("object length is not an integer"))
	}
	return length
}

func listItem(l *lua.State, v lua.Value, i int64) lua.Value {
	if l.Dialect() < core.Lua53 {
		return v.AsTable().GetInt(i)
	}
	return l.Item(v, i, "")
}

func setListItem(l *lua.State, v lua.Value, i int64, item lua.Value) {
	switch {
	case l.Dialect() >= core.Lua53:
		l.SetItem(v, i, item, "")
	case v.AsTable().IsFrozen():
		panic(l.Fault(lua.ReadOnlyMessage))
	default:
		v.AsTable().SetInt(i, item)
	}
}

// plainItems returns the items first to last of v, if they are in its array and
// no metamethod can apply. A caller that changes them must keep the border.
func plainItems(v lua.Value, first, last int64) ([]lua.Value, bool) {
	t := v.Table()
	if t == nil || first < 1 || first > last || last > int64(len(t.Items())) || t.Has(lua.EventIndex) || t.Has(lua.EventNewIndex) {
		return nil, false
	}
	return t.Items()[first-1 : last], true
}

func tableInsert(l *lua.State, n int, list, b, c, _ lua.Value) (lua.Value, int) {
	if t := list.Table(); n == 2 && t != nil && t.IsPlain() {
		t.Append(b)
		l.Weigh(list)
		return lua.Value{}, 0
	}
	checkList(l, list, 1, n, lua.EventIndex, lua.EventNewIndex, lua.EventLen)
	end := listLength(l, list) + 1
	if n == 2 {
		setListItem(l, list, end, b)
		return lua.Value{}, 0
	}
	if n != 3 {
		panic(l.Fault("wrong number of arguments to 'insert'"))
	}
	at := l.CheckInt(b, 2, n)
	if l.Dialect() >= core.Lua52 && uint64(at-1) >= uint64(end) {
		panic(l.ArgError(2, "position out of bounds"))
	}
	if items, ok := plainItems(list, at, end-1); ok && len(items) > 1 {
		last := items[len(items)-1]
		copy(items[1:], items)
		setListItem(l, list, end, last)
	} else {
		for i := end; i > at; i-- {
			l.Step("")
			setListItem(l, list, i, listItem(l, list, i-1))
		}
	}
	setListItem(l, list, at, c)
	return lua.Value{}, 0
}

func tableRemove(l *lua.State, n int, list, position, _, _ lua.Value) (lua.Value, int) {
	checkList(l, list, 1, n, lua.EventIndex, lua.EventNewIndex, lua.EventLen)
	size := listLength(l, list)
	at := l.OptInt(position, 2, size)
	switch {
	case l.Dialect() < core.Lua52 && (at < 1 || at > size):
		return lua.Value{}, 0
	case at != size && uint64(at-1) > uint64(size):
		panic(l.ArgError(l.Dialect().RemoveBlames(), "position out of bounds"))
	}
	removed := listItem(l, list, at)
	if items, ok := plainItems(list, at, size); ok {
		copy(items, items[1:])
		at = size
	}
	for ; at < size; at++ {
		l.Step("")
		setListItem(l, list, at, listItem(l, list, at+1))
	}
	setListItem(l, list, at, lua.Value{})
	return removed, 1
}

func tableMove(l *lua.State, n int, from, start, end, destination lua.Value) (lua.Value, int) {
	to, position := l.Arg(4, n), 5
	if to.IsNil() {
		to, position = from, 1
	}
	first, last, at := l.CheckInt(start, 2, n), l.CheckInt(end, 3, n), l.CheckInt(destination, 4, n)
	checkList(l, from, 1, n, lua.EventIndex)
	checkList(l, to, position, n, lua.EventNewIndex)
	switch {
	case last < first:
		return to, 1
	case first <= 0 && last >= math.MaxInt64+first:
		panic(l.ArgError(3, "too many elements to move"))
	case at > math.MaxInt64-(last-first):
		panic(l.ArgError(4, "destination wrap around"))
	}
	backwards := at > first && at <= last && l.Equal(from, to, "")
	for done := int64(0); done <= last-first; done++ {
		i := done
		if backwards {
			i = last - first - done
		}
		l.Step("")
		setListItem(l, to, at+i, listItem(l, from, first+i))
	}
	return to, 1
}

func tableConcat(l *lua.State, n int, list, between, from, to lua.Value) (lua.Value, int) {
	checkList(l, list, 1, n, lua.EventIndex, lua.EventLen)
	separator, first := l.OptString(between, 2, ""), l.OptInt(from, 3, 1)
	last, size := l.OptInt(to, 4, listLength(l, list)), 0
	items, _ := plainItems(list, first, last)
	for _, item := range items {
		if size += len(separator); item.IsString() {
			size += len(item.AsString())
		} else {
			size += 4
		}
	}
	buf := make([]byte, 0, checkSize(l, size))
	for i := first; i <= last; i++ {
		item := listItem(l, list, i)
		if !item.IsTextOrNumber() {
			panic(l.Fault("invalid value (" + item.TypeName() + ") at index " + strconv.FormatInt(i, 10) + " in table for 'concat'"))
		}
		if buf = lua.AppendText(l.Dialect(), buf, item); i == last {
			break
		}
		buf = append(buf, separator...)
		checkSize(l, len(buf))
	}
	return fresh(l, core.Frozen(buf)), 1
}

// checkSize refuses to build a string that is too long.
func checkSize(l *lua.State, size int) int {
	if uint(size) > core.MaxString {
		panic(l.Fault("resulting string too large"))
	}
	l.Need(int64(size))
	return size
}

// fresh boxes a string that has just been made.
func fresh(l *lua.State, s string) lua.Value { return l.Weigh(lua.String(s)) }

func tablePack(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	packed := l.List(l.Arguments(n, a, b, c, d)...)
	packed.AsTable().Define(l, "n", l.Whole(int64(n)))
	return packed, 1
}

func tableUnpack(l *lua.State, n int, list, from, to, _ lua.Value) (lua.Value, int) {
	if l.Dialect() < core.Lua53 {
		l.CheckTable(list, 1, n)
	}
	first, last := l.OptInt(from, 2, 1), l.OptInt(to, 3, 0)
	if to.IsNil() {
		last = listLength(l, list)
	}
	if first > last {
		return lua.Value{}, 0
	}
	if uint64(last-first) >= lua.MaxResults {
		panic(l.Fault("too many results to unpack"))
	}
	items, ok := plainItems(list, first, last)
	if !ok {
		items = make([]lua.Value, last-first+1)
		for i := range items {
			items[i] = listItem(l, list, first+int64(i))
		}
	}
	return l.ReturnList(items)
}

func tableSort(l *lua.State, n int, list, order, _, _ lua.Value) (lua.Value, int) {
	checkList(l, list, 1, n, lua.EventIndex, lua.EventNewIndex, lua.EventLen)
	size := listLength(l, list)
	switch {
	case size >= hashing.MaxArray:
		panic(l.ArgError(1, "array too big"))
	case !order.IsNil() && (size > 1 || l.Dialect() < core.Lua53):
		l.CheckFunction(order, 2, n)
	}
	if items, ok := plainItems(list, 1, size); ok && lua.CountSet(items) == len(items) {
		sortValues(l, items, order)
		if list.AsTable().Foreign() != nil { // the order function has moved the table
			storeItems(l, list, items)
		}
		return lua.Value{}, 0
	}
	var items []lua.Value
	for i := range size {
		l.Step("")
		l.Need(i * int64(unsafe.Sizeof(list)))
		items = append(items, listItem(l, list, i+1))
	}
	sortValues(l, items, order)
	storeItems(l, list, items)
	return lua.Value{}, 0
}

func storeItems(l *lua.State, list lua.Value, items []lua.Value) {
	for i, item := range items {
		setListItem(l, list, int64(i+1), item)
	}
}

func sortValues(l *lua.State, items []lua.Value, order lua.Value) {
	less := func(a, b lua.Value) bool { return l.Call2("", order, a, b).Truthy() }
	if order.IsNil() {
		less = func(a, b lua.Value) bool { return l.Less(a, b, "") }
	}
	l.Barriers++
	core.SortItems(l.Dialect(), l.Where(1), items, less)
	l.Barriers--
}

func tableGetn(l *lua.State, n int, list, _, _, _ lua.Value) (lua.Value, int) {
	return l.Whole(l.CheckTable(list, 1, n).Len()), 1
}

func tableMaxn(l *lua.State, n int, list, _, _, _ lua.Value) (lua.Value, int) {
	greatest := 0.0
	for key := range l.CheckTable(list, 1, n).All() {
		if f, ok := key.Float(); ok {
			greatest = max(greatest, f)
		}
	}
	return lua.Float(greatest), 1
}

func tableForeach(l *lua.State, n int, list, f, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(list, 1, n)
	l.CheckFunction(f, 2, n)
	for key, v := range t.All() {
		if result := l.CallBack(f, 2, l.Adopt(key), v); !result.IsNil() {
			return result, 1
		}
	}
	return lua.Value{}, 0
}

func tableForeachi(l *lua.State, n int, list, f, _, _ lua.Value) (lua.Value, int) {
	t := l.CheckTable(list, 1, n)
	l.CheckFunction(f, 2, n)
	for i := range t.Len() {
		if result := l.CallBack(f, 2, l.Whole(i+1), t.GetInt(i+1)); !result.IsNil() {
			return result, 1
		}
	}
	return lua.Value{}, 0
}

// tableReserve is Lua 5.5's table.create, whose sizes are only hints.
func tableReserve(l *lua.State, n int, items, fields, _, _ lua.Value) (lua.Value, int) {
	for i, size := range [...]int64{l.CheckInt(items, 1, n), l.OptInt(fields, 2, 0)} {
		if uint64(size) > math.MaxInt32 {
			panic(l.ArgError(i+1, "out of range"))
		}
	}
	return lua.Empty(), 1
}
