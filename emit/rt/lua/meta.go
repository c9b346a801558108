package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// An Event is an operation that a metamethod can define.
type Event uint8

const (
	EventIndex Event = iota
	EventNewIndex
	eventCall
	EventLen
	eventEq
	eventLt
	eventLe
	eventConcat
	eventClose
	EventAdd
	EventSub
	EventMul
	EventDiv
	EventMod
	EventPow
	EventFloorDiv
	EventNeg
	eventAnd
	eventOr
	eventXor
	eventShl
	eventShr
	eventNot
	eventMode
	eventGC
	eventCount
)

var EventNames = [eventCount]string{
	"__index", "__newindex", "__call", "__len", "__eq", "__lt", "__le", "__concat", "__close",
	"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__idiv", "__unm",
	"__band", "__bor", "__bxor", "__shl", "__shr", "__bnot", "__mode", "__gc",
}

// event returns the metamethod that t, as a metatable, has for e.
func (t *Table) event(e Event) Value { return guardEvent(t, e, (*Table).hashedEvent) }

func guardEvent(t *Table, e Event, slow func(*Table, Event) Value) (handler Value) {
	if slot := t.shape.events[e]; slot != 0 {
		return *t.slot(int(slot) - 1)
	}
	if t.hash != nil {
		return slow(t, e)
	}
	return
}

func (t *Table) hashedEvent(e Event) Value { return t.Field(EventNames[e]) }

// Has reports whether t has a metamethod for e.
func (t *Table) Has(e Event) bool { return guardHas(t, e, (*Table).defines) }

func guardHas(t *Table, e Event, slow func(*Table, Event) bool) bool {
	return t.meta != nil && (t.meta.shape.events[e] != 0 || t.meta.hash != nil) && slow(t, e)
}

func (t *Table) defines(e Event) bool {
	meta := t.Metatable()
	return meta != nil && !meta.event(e).IsNil()
}

// Metatable returns the metatable of any value, or nil.
func (l *State) Metatable(v Value) *Table {
	switch v.Kind() {
	case KindTable:
		return v.AsTable().Metatable()
	case KindString:
		return l.StringMeta
	case KindUserdata:
		return (*userdata)(v.p).meta
	}
	return l.sharedMeta[v.Kind()]
}

func (l *State) Metamethod(v Value, e Event) Value {
	if meta := l.Metatable(v); meta != nil {
		return meta.event(e)
	}
	return Value{}
}

// callMetamethod calls the handler of an operator, and names the event if that cannot be called.
func (l *State) callMetamethod(at core.Site, e Event, handler, a, b Value) Value {
	if !handler.IsFunction() && l.dialect >= core.Lua54 && at != "" {
		at = at.Bare() + core.Site("|metamethod '"+EventNames[e][len("__"):]+"'")
	}
	return l.Call2(at, handler, a, b)
}

// Metafield returns a field of the metatable of v that is not an event.
func (l *State) Metafield(v Value, name string) Value {
	if meta := l.Metatable(v); meta != nil {
		return meta.Field(name)
	}
	return Value{}
}

// eitherMetamethod returns the metamethod of a, or failing that of b.
func (l *State) eitherMetamethod(a, b Value, e Event) Value {
	if handler := l.Metamethod(a, e); !handler.IsNil() {
		return handler
	}
	return l.Metamethod(b, e)
}

// sharedMetamethod returns the metamethod of a if b has the same one.
func (l *State) sharedMetamethod(a, b Value, e Event) Value {
	if handler := l.Metamethod(a, e); a.Kind() == b.Kind() && RawEqual(handler, l.Metamethod(b, e)) {
		return handler
	}
	return Value{}
}

// ToString is Lua's tostring.
func (l *State) ToString(v Value, at core.Site) string {
	converted := l.Describe(v)
	s, ok := l.ToText(converted)
	if !ok {
		core.Raise(at, "'__tostring' must return a string")
	}
	return s
}

// Describe is ToString without the check on what __tostring returns.
func (l *State) Describe(v Value) Value {
	if v.IsNumber() {
		return String(l.dialect.FormatNum(v.AsNum()))
	}
	if handler := l.Metafield(v, "__tostring"); !handler.IsNil() {
		return l.CallBack(handler, 1, v, Value{})
	}
	if v.Kind() <= KindString || v.isVector() {
		return String(v.String())
	}
	return String(l.typeName(v) + ": " + v.Address())
}

// typeName is the type of v as messages name it.
func (l *State) typeName(v Value) string {
	if l.dialect >= core.Lua53 && !v.IsString() {
		if name, ok := l.Metafield(v, "__name").Text(); ok {
			return name
		}
	}
	return v.TypeName()
}
