package gopherlua

import (
	"unsafe"

	gopher "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A hostTable is how the script reaches one of the host's tables. There may be several
// for one, since making another is much cheaper than keeping track of them all.
type hostTable struct {
	room   lua.ForeignTable
	table  *lua.Table
	host   *gopher.LTable
	bridge *bridge

	length int32  // what Len found last
	turn   uint32 // and when
}

func (b *bridge) tableOf(host *gopher.LTable) *hostTable {
	address := uintptr(unsafe.Pointer(host))
	if knowsTables {
		// A field will be read next. This has the processor fetch the map while it waits for the stand-in.
		b.fetched = len(partsOf(host).strdict)
	}
	recent := b.recently()
	if t := recent.table(address); t.hostTable != nil && t.host == host {
		t.last = b.turn
		return t.hostTable
	}
	t := b.tables.find(address)
	if t == nil {
		t = &hostTable{host: host, bridge: b}
		t.table = t.room.OpenAlias(t, unsafe.Pointer(host))
	}
	recent.add(t, b.turn)
	return t
}

// index returns a key as one of the host's array, if it is such.
func index(key lua.Value) (int, bool) {
	i := key.AsInt()
	return int(i), key.IsInt() && i > 0 && i < int64(gopher.MaxArrayIndex)
}

func (t *hostTable) Get(key lua.Value) lua.Value {
	var v gopher.LValue
	if key.IsString() {
		v = t.host.RawGetString(key.AsString())
	} else if i, ok := index(key); ok {
		v = t.host.RawGetInt(i)
	} else if other := key.Table(); other != nil && other.Foreign() == nil && !t.bridge.isLibrary(other) {
		return lua.Nil // it has never crossed, and need not
	} else {
		v = t.host.RawGet(t.bridge.toHost(key))
	}
	switch v := v.(type) {
	case gopher.LNumber:
		return lua.Float(float64(v))
	case *gopher.LTable:
		return t.bridge.tableOf(v).table.Box()
	}
	return t.bridge.toScript(v)
}

func (t *hostTable) Set(key, v lua.Value) {
	b := t.bridge
	if key.IsString() {
		setString(t.host, key.AsString(), b.toHost(v))
	} else if i, ok := index(key); ok {
		t.host.RawSetInt(i, b.toHost(v))
	} else {
		t.host.RawSet(b.toHost(key), b.toHost(v))
	}
}

func (t *hostTable) Next(key lua.Value) (next, v lua.Value) {
	b := t.bridge
	if i, ok := index(key); ok {
		if item := t.host.RawGetInt(i + 1); item != gopher.LNil {
			return lua.Int(int64(i + 1)), b.toScript(item)
		}
	}
	if !knowsTables {
		hostKey, item := t.host.Next(b.toHost(key))
		return b.toScript(hostKey), b.toScript(item)
	}
	parts, cursor := partsOf(t.host), &b.cursors[uintptr(unsafe.Pointer(t.host))/tableSize%uintptr(len(b.cursors))]
	from := 0
	if i, isItem := index(key); isItem || key.IsNil() {
		if !isItem {
			i = 0
		}
		for ; i < len(parts.array); i++ {
			if item := parts.array[i]; item != gopher.LNil {
				return lua.Int(int64(i + 1)), b.toScript(item)
			}
		}
	} else if from = *cursor + 1; from > len(parts.keys) || !isSame(parts.keys[from-1], key) {
		from = parts.k2i[b.toHost(key)] + 1
	}
	for i := from; i < len(parts.keys) && len(parts.dict)+len(parts.strdict) > 0; i++ {
		if item := t.host.RawGetH(parts.keys[i]); item != gopher.LNil {
			*cursor = i
			return b.toScript(parts.keys[i]), b.toScript(item)
		}
	}
	return lua.Nil, lua.Nil
}

// isSame reports true if a string or a table of the host's is v.
func isSame(hosts gopher.LValue, v lua.Value) bool {
	switch hosts := hosts.(type) {
	case gopher.LString:
		return v.IsString() && v.AsString() == string(hosts)
	case *gopher.LTable:
		if v.IsTable() {
			t, ok := v.AsTable().Foreign().(*hostTable)
			return ok && t.host == hosts
		}
	}
	return false
}

// Len tries the length that it found last, and its neighbours: the host
// searches back from the end of its array, which a stack that shrinks leaves far behind.
func (t *hostTable) Len() int64 {
	isSet := func(i int32) bool { return i == 0 || t.host.RawGetInt(int(i)) != gopher.LNil }
	switch n := t.length; {
	case t.turn != t.bridge.turn:
		t.length, t.turn = int32(t.host.Len()), t.bridge.turn
	case isSet(n) && !isSet(n+1):
	case isSet(n+1) && !isSet(n+2):
		t.length++
	case !isSet(n) && isSet(n-1):
		t.length--
	default:
		t.length = int32(t.host.Len())
	}
	return int64(t.length)
}

func (t *hostTable) Metatable() *lua.Table {
	if meta, ok := t.host.Metatable.(*gopher.LTable); ok {
		return t.bridge.tableOf(meta).table
	}
	return nil
}

func (t *hostTable) SetMetatable(meta *lua.Table) { t.host.Metatable = t.bridge.toHost(meta.Value()) }

func (b *bridge) isLibrary(t *lua.Table) bool { return b.hostLibrary(t) != nil }

func (b *bridge) hostLibrary(t *lua.Table) *gopher.LTable {
	for _, library := range b.libraries {
		if library.own == t {
			return library.hosts
		}
	}
	return nil
}

// A move is a table on its way to the host.
type move struct {
	contents lua.Table
	host     *gopher.LTable
}

// move gives one of the script's tables a home in the host. It stays the same table to the script.
func (b *bridge) move(own *lua.Table) *gopher.LTable {
	if library := b.hostLibrary(own); library != nil {
		return library
	}
	if own.Foreign() != nil {
		core.Raise("", "this table belongs to typed code, and cannot be given to gopher-lua")
	}
	items, others := own.Sizes()
	t := &hostTable{table: own, host: newTable(b.state, items, others), bridge: b}
	b.moving = append(b.moving, move{*own, t.host})
	if t.room.Adopt(own, t); !own.BecomeAlias(unsafe.Pointer(t.host)) {
		b.tables.add(t, uintptr(unsafe.Pointer(t.host)))
	}
	return t.host
}

func (b *bridge) fill(m move) {
	m.host.Metatable = b.convert(m.contents.Metatable().Value())
	for key, v := range m.contents.Places() {
		if key.IsString() && !v.IsNil() {
			addString(m.host, b.names.box(key.AsString()), b.convert(v))
			continue
		}
		// The host keeps the place of a removed key too, so that a traversal can go on from it.
		hostKey := b.convert(key)
		if v.IsNil() {
			m.host.RawSet(hostKey, gopher.LTrue)
		}
		m.host.RawSet(hostKey, b.convert(v))
	}
}
