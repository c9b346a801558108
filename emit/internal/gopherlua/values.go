package gopherlua

import (
	"maps"
	"math"
	"reflect"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A pair is the two copies of a table. It lasts as long as the host's copy;
// should the script hand its own over again later, the host gets a new one.
type pair struct {
	host   weak.Pointer[lua.LTable]
	script *rt.Table
	last   *rt.Table // what both last agreed on
	isDue  bool
}

type tables struct {
	byHost   map[weak.Pointer[lua.LTable]]*pair
	byScript map[*rt.Table]*pair
	due      []dueTable // to be merged
}

// A dueTable keeps the host's copy alive until it is merged.
type dueTable struct {
	pair *pair
	host *lua.LTable
}

func newTables() tables {
	return tables{byHost: map[weak.Pointer[lua.LTable]]*pair{}, byScript: map[*rt.Table]*pair{}}
}

func (t *tables) add(host *lua.LTable, script *rt.Table) *pair {
	p := &pair{host: weak.Make(host), script: script, last: rt.NewTable()}
	t.byHost[p.host], t.byScript[script] = p, p
	return p
}

func (t *tables) markDue(p *pair, host *lua.LTable) {
	if !p.isDue {
		p.isDue = true
		t.due = append(t.due, dueTable{p, host})
	}
}

// A link joins a function, a userdata or a coroutine to its stand-in on the
// other side. Only the stand-in keeps it alive.
type link struct {
	host   lua.LValue
	script rt.Value
}

// The keys of links are addresses, which are unique while a link lives.
func hostKey(v lua.LValue) any { return reflect.ValueOf(v).Pointer() }
func scriptKey(v rt.Value) any { return v.String() }

func (b *bridge) remember(l *link) {
	b.links[hostKey(l.host)], b.links[scriptKey(l.script)] = weak.Make(l), weak.Make(l)
}

func (b *bridge) dropDead() {
	if len(b.links)+len(b.tables.byHost) < b.crowded {
		return
	}
	maps.DeleteFunc(b.links, func(_ any, l weak.Pointer[link]) bool { return l.Value() == nil })
	maps.DeleteFunc(b.tables.byHost, func(_ weak.Pointer[lua.LTable], p *pair) bool { return p.host.Value() == nil })
	maps.DeleteFunc(b.tables.byScript, func(_ *rt.Table, p *pair) bool { return p.host.Value() == nil })
	b.crowded = 256 + 2*(len(b.links)+len(b.tables.byHost))
}

// toScript converts a value. A table is filled by the next merge.
func (b *bridge) toScript(v lua.LValue) rt.Value {
	switch v := v.(type) {
	case nil, *lua.LNilType:
		return rt.Nil
	case lua.LBool:
		return rt.Bool(bool(v))
	case lua.LNumber:
		return rt.Float(float64(v))
	case lua.LString:
		return rt.String(string(v))
	case *lua.LTable:
		p := b.tables.byHost[weak.Make(v)]
		if p == nil {
			p = b.tables.add(v, rt.NewTable())
		}
		b.tables.markDue(p, v)
		return p.script.Value()
	}
	if known := b.links[hostKey(v)].Value(); known != nil {
		return known.script
	}
	l := &link{host: v}
	if v.Type() == lua.LTFunction {
		l.script = rt.Func(func(args []rt.Value) ([]rt.Value, error) { return b.callHost(l.host, args) })
	} else {
		l.script = rt.Userdata(l, b.events(v))
	}
	b.remember(l)
	return l.script
}

// events returns the script's copy of a userdata's metatable, or nil.
func (b *bridge) events(v lua.LValue) *rt.Table {
	if data, ok := v.(*lua.LUserData); ok {
		return b.toScript(data.Metatable).Table()
	}
	return nil
}

// toHost converts a value. A table is filled by the next merge.
func (b *bridge) toHost(v rt.Value) lua.LValue {
	switch v.Kind() {
	case rt.KindNil:
		return lua.LNil
	case rt.KindBool:
		return lua.LBool(v.Truthy())
	case rt.KindInt, rt.KindFloat:
		number, _ := v.Float()
		return lua.LNumber(number)
	case rt.KindString:
		return lua.LString(v.String())
	case rt.KindTable:
		if p := b.tables.byScript[v.Table()]; p != nil {
			if host := p.host.Value(); host != nil {
				b.tables.markDue(p, host)
				return host
			}
		}
	}
	if known := b.links[scriptKey(v)].Value(); known != nil {
		return known.host
	}
	if v.IsTable() {
		host := b.state.NewTable()
		b.tables.markDue(b.tables.add(host, v.Table()), host)
		return host
	}
	l := &link{script: v}
	if v.IsFunction() {
		l.host = b.state.NewFunction(func(state *lua.LState) int { return b.callScript(state, l.script) })
	} else {
		l.host = &lua.LUserData{Value: l, Env: b.state.Env, Metatable: lua.LNil}
	}
	b.remember(l)
	return l.host
}

// mergeTable copies what either side changed since the last merge. Where both did, the script wins.
func (b *bridge) mergeTable(due dueTable) {
	host, script, last := due.host, due.pair.script, due.pair.last
	for key, value := range script.All() {
		if !same(value, last.Get(key)) {
			last.Set(key, value)
			host.RawSet(b.toHost(key), b.toHost(value))
		}
	}
	for key := range last.All() {
		if hostKey := b.toHost(key); script.Get(key).IsNil() || host.RawGet(hostKey) == lua.LNil {
			host.RawSet(hostKey, lua.LNil)
			script.Set(key, rt.Nil)
			last.Set(key, rt.Nil)
		}
	}
	for hostKey, hostValue := host.Next(lua.LNil); hostKey != lua.LNil; hostKey, hostValue = host.Next(hostKey) {
		if key, value := b.toScript(hostKey), b.toScript(hostValue); !same(value, last.Get(key)) {
			last.Set(key, value)
			script.Set(key, value)
		}
	}
	if own := script.Metatable(); own != last.Metatable() {
		host.Metatable = b.toHost(own.Value())
	} else {
		script.SetMetatable(b.toScript(host.Metatable).Table())
	}
	last.SetMetatable(script.Metatable())
}

// same is raw equality, except that numbers compare by their bits.
func same(a, b rt.Value) bool {
	x, isNumber := a.Float()
	if y, ok := b.Float(); ok && isNumber {
		return math.Float64bits(x) == math.Float64bits(y)
	}
	return rt.RawEqual(a, b)
}
