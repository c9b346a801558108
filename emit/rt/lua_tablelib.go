package rt

import (
	"math"
	"strconv"
)

var tableLibrary = []native{
	{"table.clear", tableClear, inLuau},
	{"table.clone", tableClone, inLuau},
	{"table.concat", tableConcat, inAll},
	{"table.create", tableCreate, inLuau},
	{"table.find", tableFind, inLuau},
	{"table.foreach", tableForeach, before52},
	{"table.foreachi", tableForeachi, before52},
	{"table.freeze", tableFreeze, inLuau},
	{"table.getn", tableGetn, before52},
	{"table.insert", tableInsert, inAll},
	{"table.isfrozen", tableIsFrozen, inLuau},
	{"table.maxn", tableMaxn, before52 | in52},
	{"table.move", tableMove, since53 | inJIT | inLuau},
	{"table.pack", tablePack, since52 | inLuau},
	{"table.remove", tableRemove, inAll},
	{"table.sort", tableSort, inAll},
	{"table.unpack", tableUnpack, since52 | inLuau},
}

// From Lua 5.3 on this library respects __index and __newindex, and from 5.2 __len.

// checkList accepts a table, or what has the given metamethods.
func (l *State) checkList(v Value, i, n int, needs ...event) {
	if v.IsTable() {
		return
	}
	for _, e := range needs {
		if l.dialect < Lua53 || l.metamethod(v, e).IsNil() {
			panic(l.typeError(v, i, n, "table"))
		}
	}
}

func (l *State) listLength(v Value) int64 {
	if t := v.Table(); t != nil && (l.dialect < Lua52 || !t.has(eventLen)) {
		return t.Len()
	}
	number, isNumber := l.toNumber(l.Len(v, ""))
	length, isWhole := number.Value().Int()
	if !isNumber || !isWhole {
		panic(l.fault("object length is not an integer"))
	}
	return length
}

func (l *State) listItem(v Value, i int64) Value {
	if l.dialect < Lua53 {
		return v.AsTable().getInt(i)
	}
	return l.Item(v, i, "")
}

func (l *State) setListItem(v Value, i int64, item Value) {
	switch {
	case l.dialect >= Lua53:
		l.SetItem(v, i, item, "")
	case v.AsTable().readOnly:
		panic(l.fault(readOnlyMessage))
	default:
		v.AsTable().setInt(i, item)
	}
}

// plainItems returns the items first to last of v, if they are in its array and
// no metamethod can apply. A caller that changes them must keep the border.
func plainItems(v Value, first, last int64) ([]Value, bool) {
	t := v.Table()
	if t == nil || first < 1 || first > last || last > int64(t.length) || t.has(eventIndex) || t.has(eventNewIndex) {
		return nil, false
	}
	return t.items()[first-1 : last], true
}

func tableInsert(l *State, n int, list, b, c, _ Value) (Value, int) {
	if t := list.Table(); n == 2 && t != nil && t.meta == nil && !t.readOnly {
		t.Append(b)
		return Value{}, 0
	}
	l.checkList(list, 1, n, eventIndex, eventNewIndex, eventLen)
	end := l.listLength(list) + 1
	if n == 2 {
		l.setListItem(list, end, b)
		return Value{}, 0
	}
	if n != 3 {
		panic(l.fault("wrong number of arguments to 'insert'"))
	}
	at := l.checkInt(b, 2, n)
	if l.dialect >= Lua52 && uint64(at-1) >= uint64(end) {
		panic(l.argError(2, "position out of bounds"))
	}
	if items, ok := plainItems(list, at, end-1); ok && len(items) > 1 {
		last := items[len(items)-1]
		copy(items[1:], items)
		l.setListItem(list, end, last)
	} else {
		for i := end; i > at; i-- {
			l.Step("")
			l.setListItem(list, i, l.listItem(list, i-1))
		}
	}
	l.setListItem(list, at, c)
	return Value{}, 0
}

func tableRemove(l *State, n int, list, position, _, _ Value) (Value, int) {
	l.checkList(list, 1, n, eventIndex, eventNewIndex, eventLen)
	size := l.listLength(list)
	at := l.optInt(position, 2, size)
	switch {
	case l.dialect < Lua52 && (at < 1 || at > size):
		return Value{}, 0
	case at != size && uint64(at-1) > uint64(size):
		panic(l.argError(1, "position out of bounds"))
	}
	removed := l.listItem(list, at)
	if items, ok := plainItems(list, at, size); ok {
		copy(items, items[1:])
		at = size
	}
	for ; at < size; at++ {
		l.setListItem(list, at, l.listItem(list, at+1))
	}
	l.setListItem(list, at, Value{})
	return removed, 1
}

func tableMove(l *State, n int, from, start, end, destination Value) (Value, int) {
	to, position := l.Arg(4, n), 5
	if to.IsNil() {
		to, position = from, 1
	}
	first, last, at := l.checkInt(start, 2, n), l.checkInt(end, 3, n), l.checkInt(destination, 4, n)
	l.checkList(from, 1, n, eventIndex)
	l.checkList(to, position, n, eventNewIndex)
	switch {
	case last < first:
		return to, 1
	case first <= 0 && last >= math.MaxInt64+first:
		panic(l.argError(3, "too many elements to move"))
	case at > math.MaxInt64-(last-first):
		panic(l.argError(4, "destination wrap around"))
	}
	backwards := at > first && at <= last && l.Equal(from, to, "")
	for done := int64(0); done <= last-first; done++ {
		i := done
		if backwards {
			i = last - first - done
		}
		l.setListItem(to, at+i, l.listItem(from, first+i))
	}
	return to, 1
}

func tableConcat(l *State, n int, list, between, from, to Value) (Value, int) {
	l.checkList(list, 1, n, eventIndex, eventLen)
	separator, first := l.optString(between, 2, ""), l.optInt(from, 3, 1)
	last, size := l.optInt(to, 4, l.listLength(list)), 0
	items, _ := plainItems(list, first, last)
	for _, item := range items {
		if size += len(separator); item.IsString() {
			size += len(item.AsString())
		} else {
			size += 4
		}
	}
	buf := make([]byte, 0, l.checkSize(size))
	for i := first; i <= last; i++ {
		item := l.listItem(list, i)
		if !item.isTextOrNumber() {
			panic(l.fault("invalid value (" + item.TypeName() + ") at index " + strconv.FormatInt(i, 10) + " in table for 'concat'"))
		}
		if buf = l.dialect.appendText(buf, item); i == last {
			break
		}
		buf = append(buf, separator...)
		l.checkSize(len(buf))
	}
	return String(frozen(buf)), 1
}

// checkSize refuses to build a string that is too long.
func (l *State) checkSize(size int) int {
	if uint(size) > maxString {
		panic(l.fault("resulting string too large"))
	}
	return size
}

func tablePack(l *State, n int, a, b, c, d Value) (Value, int) {
	packed := List(l.arguments(n, a, b, c, d)...)
	packed.AsTable().define(l, "n", l.Whole(int64(n)))
	return packed, 1
}

func tableUnpack(l *State, n int, list, from, to, _ Value) (Value, int) {
	if l.dialect < Lua53 {
		l.checkTable(list, 1, n)
	}
	first, last := l.optInt(from, 2, 1), l.optInt(to, 3, 0)
	if to.IsNil() {
		last = l.listLength(list)
	}
	if first > last {
		return Value{}, 0
	}
	if uint64(last-first) >= maxResults {
		panic(l.fault("too many results to unpack"))
	}
	items, ok := plainItems(list, first, last)
	if !ok {
		items = make([]Value, last-first+1)
		for i := range items {
			items[i] = l.listItem(list, first+int64(i))
		}
	}
	return l.ReturnList(items)
}

func tableSort(l *State, n int, list, order, _, _ Value) (Value, int) {
	l.checkList(list, 1, n, eventIndex, eventNewIndex, eventLen)
	size := l.listLength(list)
	switch {
	case size >= maxArray:
		panic(l.argError(1, "array too big"))
	case !order.IsNil() && (size > 1 || l.dialect < Lua53):
		l.checkFunction(order, 2, n)
	}
	if items, ok := plainItems(list, 1, size); ok && countSet(items) == len(items) {
		l.sortValues(items, order)
		return Value{}, 0
	}
	var items []Value
	for i := range size {
		items = append(items, l.listItem(list, i+1))
	}
	l.sortValues(items, order)
	for i, item := range items {
		l.setListItem(list, int64(i+1), item)
	}
	return Value{}, 0
}

func (l *State) sortValues(items []Value, order Value) {
	less := func(a, b Value) bool { return l.Call2("", order, a, b).Truthy() }
	if order.IsNil() {
		less = func(a, b Value) bool { return l.Less(a, b, "") }
	}
	l.barriers++
	sortItems(l.dialect, l.where(1), items, less)
	l.barriers--
}

func tableGetn(l *State, n int, list, _, _, _ Value) (Value, int) {
	return l.Whole(l.checkTable(list, 1, n).Len()), 1
}

func tableMaxn(l *State, n int, list, _, _, _ Value) (Value, int) {
	greatest := 0.0
	for key := range l.checkTable(list, 1, n).All() {
		if f, ok := key.Float(); ok {
			greatest = max(greatest, f)
		}
	}
	return Float(greatest), 1
}

func tableForeach(l *State, n int, list, f, _, _ Value) (Value, int) {
	t := l.checkTable(list, 1, n)
	l.checkFunction(f, 2, n)
	for key, v := range t.All() {
		if result := l.callBack(f, 2, l.adopt(key), v); !result.IsNil() {
			return result, 1
		}
	}
	return Value{}, 0
}

func tableForeachi(l *State, n int, list, f, _, _ Value) (Value, int) {
	t := l.checkTable(list, 1, n)
	l.checkFunction(f, 2, n)
	for i := range t.Len() {
		if result := l.callBack(f, 2, l.Whole(i+1), t.getInt(i+1)); !result.IsNil() {
			return result, 1
		}
	}
	return Value{}, 0
}
