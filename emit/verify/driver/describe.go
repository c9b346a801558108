package driver

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// How far into tables both sides look, and along a list.
const (
	mostDepth = 4
	mostItems = 64
)

func (h *host) describeAll(prefix string, values []reflect.Value, shapes []*shape) {
	for i, v := range values {
		s := h.dynamic()
		if i < len(shapes) {
			s = shapes[i]
		}
		h.describe(fmt.Sprint(prefix, i+1), v, s, 0)
	}
}

// unwrap returns the value in an rt.Opt, or an invalid one for any Go form of nil.
func unwrap(v reflect.Value, s *shape) reflect.Value {
	switch {
	case !v.IsValid():
	case s.kind == optional && v.Field(1).Bool():
		return unwrap(v.Field(0), s.element)
	case s.kind == optional, s.kind == dynamic && v.Interface().(rt.Value).IsNil():
		return reflect.Value{}
	case s.is(pointer, function) || s.Kind() == reflect.Interface:
		if v.IsNil() {
			return reflect.Value{}
		}
	}
	return v
}

// describe notes a Go value as the Lua value that it stands for. Nil is noted by its absence.
func (h *host) describe(place string, v reflect.Value, s *shape, depth int) {
	if v, s = unwrap(v, s), s.present(); !v.IsValid() {
		return
	}
	switch s.kind {
	case dynamic:
		h.describeDynamic(place, v.Interface().(rt.Value), depth)
	case float:
		h.note(place, strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case number:
		h.describeDynamic(place, lua.NumValue(v.Interface().(core.Num)), depth)
	case integer, boolean:
		h.note(place, fmt.Sprint(v))
	case text:
		h.note(place, Quote(v.String()))
	case pointer:
		h.describe(place, v.Elem(), s.element, depth)
	case function:
		h.note(place, "function")
	case opaque:
		h.note(place, "something")
	default:
		if h.note(place, "table"); depth < mostDepth {
			for _, p := range parts(v, s) {
				if h.related[s.Type] && p.value.IsZero() {
					h.note("unset "+placeOf(place, p.key), "true")
				}
				h.describe(placeOf(place, p.key), p.value, p.shape, depth+1)
			}
		}
	}
}

// shownKey returns a key that observations follow: a string, or a whole number that is not far along a list.
func shownKey(key rt.Value) (any, bool) {
	if key.Kind() == rt.KindString {
		return key.String(), true
	}
	index, ok := key.Float()
	return int(index), ok && index == float64(int32(index)) && index <= mostItems
}

func (h *host) describeDynamic(place string, v rt.Value, depth int) {
	switch v.Kind() {
	case rt.KindNil:
	case rt.KindFloat:
		x, _ := v.Float()
		h.note(place, strconv.FormatFloat(x, 'g', -1, 64))
	case rt.KindInt:
		if h.note(place, v.String()); h.Integers {
			h.note("the subtype of "+place, "integer")
		}
	case rt.KindBool:
		h.note(place, v.String())
	case rt.KindString:
		h.note(place, Quote(v.String()))
	default:
		h.note(place, v.TypeName())
	}
	if v.Table() == nil || depth == mostDepth {
		return
	}
	for key, value := range v.Table().All() {
		if shown, ok := shownKey(key); ok {
			h.describeDynamic(placeOf(place, shown), value, depth+1)
		}
	}
}
