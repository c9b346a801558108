package rt

// An event is an operation that a metamethod can define.
type event uint8

const (
	eventIndex event = iota
	eventNewIndex
	eventCall
	eventLen
	eventEq
	eventLt
	eventLe
	eventConcat
	eventClose
	eventAdd
	eventSub
	eventMul
	eventDiv
	eventMod
	eventPow
	eventFloorDiv
	eventNeg
	eventAnd
	eventOr
	eventXor
	eventShl
	eventShr
	eventNot
	eventCount
)

var eventNames = [eventCount]string{
	"__index", "__newindex", "__call", "__len", "__eq", "__lt", "__le", "__concat", "__close",
	"__add", "__sub", "__mul", "__div", "__mod", "__pow", "__idiv", "__unm",
	"__band", "__bor", "__bxor", "__shl", "__shr", "__bnot",
}

// event returns the metamethod that t, as a metatable, has for e.
func (t *Table) event(e event) Value { return guardEvent(t, e, (*Table).hashedEvent) }

func guardEvent(t *Table, e event, slow func(*Table, event) Value) (handler Value) {
	if slot := t.shape.events[e]; slot != 0 {
		return *t.slot(int(slot) - 1)
	}
	if t.hash != nil {
		return slow(t, e)
	}
	return
}

func (t *Table) hashedEvent(e event) Value { return t.Field(eventNames[e]) }

// has reports whether t has a metamethod for e.
func (t *Table) has(e event) bool { return guardHas(t, e, (*Table).defines) }

func guardHas(t *Table, e event, slow func(*Table, event) bool) bool {
	return t.meta != nil && (t.meta.shape.events[e] != 0 || t.meta.hash != nil) && slow(t.meta, e)
}

func (t *Table) defines(e event) bool { return !t.event(e).IsNil() }

// metatable returns the metatable of any value, or nil.
func (l *State) metatable(v Value) *Table {
	switch v.Kind() {
	case KindTable:
		return v.AsTable().meta
	case KindString:
		return l.stringMeta
	case KindUserdata:
		return (*userdata)(v.p).meta
	}
	return nil
}

func (l *State) metamethod(v Value, e event) Value {
	if meta := l.metatable(v); meta != nil {
		return meta.event(e)
	}
	return Value{}
}

// metafield returns a field of the metatable of v that is not an event.
func (l *State) metafield(v Value, name string) Value {
	if meta := l.metatable(v); meta != nil {
		return meta.Field(name)
	}
	return Value{}
}

// eitherMetamethod returns the metamethod of a, or failing that of b.
func (l *State) eitherMetamethod(a, b Value, e event) Value {
	if handler := l.metamethod(a, e); !handler.IsNil() {
		return handler
	}
	return l.metamethod(b, e)
}

// sharedMetamethod returns the metamethod of a if b has the same one.
func (l *State) sharedMetamethod(a, b Value, e event) Value {
	if handler := l.metamethod(a, e); a.Kind() == b.Kind() && RawEqual(handler, l.metamethod(b, e)) {
		return handler
	}
	return Value{}
}

// ToString is Lua's tostring.
func (l *State) ToString(v Value, at Site) string {
	converted := l.describe(v)
	s, ok := l.toText(converted)
	if !ok {
		Raise(at, "'__tostring' must return a string")
	}
	return s
}

// describe is ToString without the check on what __tostring returns.
func (l *State) describe(v Value) Value {
	if v.IsNumber() {
		return String(l.dialect.FormatNum(v.AsNum()))
	}
	if handler := l.metafield(v, "__tostring"); !handler.IsNil() {
		return l.callBack(handler, 1, v, Value{})
	}
	if v.Kind() <= KindString {
		return String(v.String())
	}
	return String(l.typeName(v) + ": " + v.address())
}

// typeName is the type of v as messages name it.
func (l *State) typeName(v Value) string {
	if l.dialect >= Lua53 && !v.IsString() {
		if name, ok := l.metafield(v, "__name").Text(); ok {
			return name
		}
	}
	return v.TypeName()
}
