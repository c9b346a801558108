package gopherlua

import (
	"maps"
	"reflect"
	"unsafe"
	"weak"

	gopher "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A link joins a function, a userdata or a coroutine to its stand-in on the
// other side. Only the stand-in keeps it alive.
type link struct {
	host   gopher.LValue
	script lua.Value
}

// links keep the identity of what has crossed. Their keys are addresses, which are unique while a link lives.
type links struct {
	others    registry[link]
	tables    registry[hostTable] // only those that moved after the script had come to depend on their address
	libraries []library
	recent    *recentHolder
}

// A library is a standard table, of which each side has its own.
type library struct {
	own   *lua.Table
	hosts *gopher.LTable
}

// A registry finds things by an address, without keeping them alive.
type registry[T any] struct {
	entries map[uintptr]weak.Pointer[T]
	crowded int // the size at which dead entries are dropped
}

func (r *registry[T]) find(address uintptr) *T {
	if entry, ok := r.entries[address]; ok {
		return entry.Value()
	}
	return nil
}

func (r *registry[T]) add(x *T, addresses ...uintptr) {
	const least = 256
	if len(r.entries) >= r.crowded {
		if r.entries == nil {
			r.entries = map[uintptr]weak.Pointer[T]{}
		}
		maps.DeleteFunc(r.entries, func(_ uintptr, entry weak.Pointer[T]) bool { return entry.Value() == nil })
		r.crowded = least + 2*len(r.entries)
	}
	entry := weak.Make(x)
	for _, address := range addresses {
		r.entries[address] = entry
	}
}

func (b *bridge) toScript(v gopher.LValue) lua.Value {
	switch v := v.(type) {
	case gopher.LNumber:
		return lua.Float(float64(v))
	case *gopher.LTable:
		return b.tableOf(v).table.Value()
	case gopher.LString:
		return lua.String(string(v))
	case nil, *gopher.LNilType:
		return lua.Nil
	case gopher.LBool:
		return lua.Bool(bool(v))
	case *gopher.LFunction:
		return b.standIn(v, uintptr(unsafe.Pointer(v)))
	}
	return b.standIn(v, reflect.ValueOf(v).Pointer())
}

// standIn returns the script's side of a host's value that is neither plain nor a table.
func (b *bridge) standIn(v gopher.LValue, address uintptr) lua.Value {
	place := b.recently().other(address)
	if *place != nil && (*place).host == v {
		return (*place).script
	}
	if *place = b.others.find(address); *place != nil {
		return (*place).script
	}
	k := &link{host: v}
	if v.Type() == gopher.LTFunction {
		k.script = hostFunction.With(func(l *lua.State, n int, first, second, third, fourth lua.Value) (lua.Value, int) {
			return b.callHost(k.host, l.Arguments(n, first, second, third, fourth))
		})
	} else if data, ok := v.(*gopher.LUserData); ok {
		k.script = lua.Userdata(k, b.toScript(data.Metatable).Table())
	} else {
		k.script = lua.Userdata(k, b.toScript(b.state.GetMetatable(v)).Table())
	}
	b.others.add(k, address, k.script.Place())
	return k.script
}

// numbers makes the host's numbers many to an allocation, as it does itself.
type numbers struct {
	batch *[64]float64
	left  int
}

func (n *numbers) box(x float64) gopher.LValue {
	if n.left == 0 {
		n.batch = new([64]float64)
		n.left = len(n.batch)
	}
	n.left--
	n.batch[n.left] = x
	boxed := gopher.LValue(gopher.LNumber(0))
	(*[2]unsafe.Pointer)(unsafe.Pointer(&boxed))[1] = unsafe.Pointer(&n.batch[n.left])
	return boxed
}

// names keeps the host's form of the keys that it was given lately, as each would take an allocation.
type names [64]gopher.LValue

func (n *names) box(name string) gopher.LValue {
	const longest = 40
	if name == "" || len(name) > longest {
		return gopher.LString(name)
	}
	place := &n[(len(name)+7*int(name[0])+9*int(name[len(name)-1]))%len(n)]
	if known, _ := (*place).(gopher.LString); string(known) != name {
		*place = gopher.LString(name)
	}
	return *place
}

func (b *bridge) toHost(v lua.Value) gopher.LValue {
	if v.IsFloat() {
		return b.numbers.box(v.AsFloat())
	}
	converted := b.convert(v)
	for len(b.moving) > 0 {
		last := len(b.moving) - 1
		next := b.moving[last]
		b.moving[last], b.moving = move{}, b.moving[:last]
		b.fill(next)
	}
	return converted
}

// convert is toHost, except that a table which moves is left empty for now.
func (b *bridge) convert(v lua.Value) gopher.LValue {
	switch v.Kind() {
	case lua.KindFloat:
		return b.numbers.box(v.AsFloat())
	case lua.KindInt:
		return b.numbers.box(float64(v.AsInt()))
	case lua.KindNil:
		return gopher.LNil
	case lua.KindBool:
		return gopher.LBool(v.Truthy())
	case lua.KindString:
		return gopher.LString(v.AsString())
	case lua.KindTable:
		if t, ok := v.AsTable().Foreign().(*hostTable); ok {
			return t.host
		}
		return b.move(v.AsTable())
	}
	if known := b.others.find(v.Place()); known != nil {
		return known.host
	}
	k := &link{script: v}
	if v.IsFunction() {
		k.host = b.state.NewFunction(func(state *gopher.LState) int { return b.callScript(state, k.script) })
	} else {
		k.host = &gopher.LUserData{Value: k, Env: b.state.Env, Metatable: b.convert(b.script.Metatable(v).Value())}
	}
	b.others.add(k, reflect.ValueOf(k.host).Pointer(), v.Place())
	return k.host
}
