package lua

import (
	"math"
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

type comparison func(l *State, a, b Value, at core.Site) bool

// Equal reports whether a == b.
func (l *State) Equal(a, b Value, at core.Site) bool { return guardEqual(l, a, b, at, (*State).equal) }

func guardEqual(l *State, a, b Value, at core.Site, slow comparison) bool {
	if a.p != b.p {
		return slow(l, a, b, at)
	}
	if a.p == unsafe.Pointer(&floatTag) {
		return a.n == b.n
	}
	return math.Float64bits(a.n) == math.Float64bits(b.n)
}

// equal compares values whose pointers differ.
func (l *State) equal(a, b Value, at core.Site) bool {
	switch {
	case a.IsNumber() || b.IsNumber():
		return a.IsNumber() && b.IsNumber() && a.AsNum().Equal(b.AsNum())
	case a.bits() != b.bits():
		return false
	case a.n == tableMark:
		if areAliases(a.AsTable(), b.AsTable()) {
			return true
		}
		if !a.AsTable().Has(eventEq) && !b.AsTable().Has(eventEq) {
			return false
		}
	case a.n != userdataMark:
		return a.IsString() && a.AsString() == b.AsString() || equalVectors(a, b)
	}
	handler := l.eitherMetamethod(a, b, eventEq)
	if l.dialect < core.Lua53 {
		handler = l.sharedMetamethod(a, b, eventEq)
	}
	return !handler.IsNil() && l.Call2(at, handler, a, b).Truthy()
}

// Less reports whether a < b.
func (l *State) Less(a, b Value, at core.Site) bool { return guardLess(l, a, b, at, (*State).less) }

func guardLess(l *State, a, b Value, at core.Site, slow comparison) bool {
	if a.p == b.p {
		if a.p == unsafe.Pointer(&floatTag) {
			return a.n < b.n
		}
		if a.p == unsafe.Pointer(&intTag) {
			return int64(math.Float64bits(a.n)) < int64(math.Float64bits(b.n))
		}
	}
	return slow(l, a, b, at)
}

func (l *State) less(a, b Value, at core.Site) bool {
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.AsNum().Less(b.AsNum())
	case a.IsString() && b.IsString():
		return a.AsString() < b.AsString()
	}
	if handler := l.orderMetamethod(a, b, eventLt); !handler.IsNil() {
		return l.callMetamethod(at, eventLt, handler, a, b).Truthy()
	}
	panic(l.compareError(at, a, b))
}

// LessEqual reports whether a <= b.
func (l *State) LessEqual(a, b Value, at core.Site) bool {
	return guardLessEqual(l, a, b, at, (*State).lessEqual)
}

func guardLessEqual(l *State, a, b Value, at core.Site, slow comparison) bool {
	if a.p == b.p {
		if a.p == unsafe.Pointer(&floatTag) {
			return a.n <= b.n
		}
		if a.p == unsafe.Pointer(&intTag) {
			return int64(math.Float64bits(a.n)) <= int64(math.Float64bits(b.n))
		}
	}
	return slow(l, a, b, at)
}

func (l *State) lessEqual(a, b Value, at core.Site) bool {
	switch {
	case a.IsNumber() && b.IsNumber():
		return a.AsNum().LessEqual(b.AsNum())
	case a.IsString() && b.IsString():
		return a.AsString() <= b.AsString()
	}
	if handler := l.orderMetamethod(a, b, eventLe); !handler.IsNil() {
		return l.callMetamethod(at, eventLe, handler, a, b).Truthy()
	}
	if handler := l.orderMetamethod(b, a, eventLt); !handler.IsNil() && l.dialect < core.Lua55 {
		return !l.Call2(at, handler, b, a).Truthy()
	}
	panic(l.compareError(at, a, b))
}

func (l *State) orderMetamethod(a, b Value, e Event) Value {
	if l.dialect < core.Lua52 {
		return l.sharedMetamethod(a, b, e)
	}
	return l.eitherMetamethod(a, b, e)
}
