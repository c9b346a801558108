package driver

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// maxDepth is how far into tables both sides look.
const maxDepth = 4

// Plain drops what differs between a field's Lua name and its Go name.
func Plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Quote spells a string as Lua reads it, on one line.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = fmt.Appendf(quoted, `\%03d`, c)
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

func (s *session) note(place, value string) {
	if s.number > 0 {
		fmt.Fprintf(s.out, "%d\t%s\t%s\n", s.number, place, value)
	}
}

// describe notes a Go value as the Lua value that it stands for. Nil is noted by its absence.
func (s *session) describe(place string, v reflect.Value, depth int) {
	switch value := v.Interface().(type) {
	case rt.Value:
		s.describeValue(place, value, depth)
	case core.Num:
		s.describeValue(place, lua.NumValue(value), depth)
	case *rt.Table:
		s.describeValue(place, value.Value(), depth)
	case float64, int64, bool, string:
		s.describeValue(place, box(value), depth)
	default:
		s.describeComposite(place, v, depth)
	}
}

func (s *session) describeComposite(place string, v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Func) && v.IsNil():
	case kind == reflect.Pointer:
		s.describe(place, v.Elem(), depth)
	case kind == reflect.Func:
		s.note(place, "function")
	default:
		s.note(place, "table")
		if depth == maxDepth {
			return
		}
		if kind == reflect.Slice || kind == reflect.Array {
			for i := range v.Len() {
				s.describe(fmt.Sprintf("%s[%d]", place, i+1), v.Index(i), depth+1)
			}
		} else if kind == reflect.Struct {
			for field, value := range v.Fields() {
				if field.IsExported() {
					s.describe(place+"."+Plain(field.Name), value, depth+1)
				}
			}
		}
	}
}

func (s *session) describeValue(place string, v rt.Value, depth int) {
	switch v.Kind() {
	case rt.KindNil:
	case rt.KindFloat:
		s.note(place, strconv.FormatFloat(v.AsFloat(), 'g', -1, 64))
	case rt.KindInt, rt.KindBool:
		s.note(place, v.String())
	case rt.KindString:
		s.note(place, Quote(v.String()))
	default:
		s.note(place, v.TypeName())
	}
	if !v.IsTable() || depth == maxDepth {
		return
	}
	for key, value := range v.Table().All() {
		if name, ok := key.Text(); ok {
			s.describeValue(place+"."+Plain(strings.Trim(Quote(name), `"`)), value, depth+1)
		} else if index, ok := key.Float(); ok && index == float64(int32(index)) {
			s.describeValue(fmt.Sprintf("%s[%d]", place, int32(index)), value, depth+1)
		}
	}
}

func box(value any) rt.Value {
	switch value := value.(type) {
	case float64:
		return rt.Float(value)
	case int64:
		return rt.Int(value)
	case bool:
		return rt.Bool(value)
	case string:
		return rt.String(value)
	}
	return rt.Nil
}
