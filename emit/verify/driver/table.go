package driver

import (
	"iter"
	"reflect"
	"slices"
)

// A part is a field or an item of a Go value that stands for a table.
type part struct {
	key   any // a string or an int
	value reflect.Value
	shape *shape
}

// parts returns those that observations follow.
func parts(v reflect.Value, s *shape) (all []part) {
	for _, f := range s.fields {
		all = append(all, part{f.key, v.FieldByIndex(f.index), f.shape})
	}
	for key, value := range items(v, s) {
		if shown, ok := shownKey(box(key.Interface())); ok {
			all = append(all, part{shown, value, s.element})
		}
	}
	return all
}

// items yields the keys and values of a list, whose keys start at 1, or of a dictionary.
func items(v reflect.Value, s *shape) iter.Seq2[reflect.Value, reflect.Value] {
	return func(yield func(key, value reflect.Value) bool) {
		if s.container {
			addressable := reflect.New(s.Type)
			addressable.Elem().Set(v)
			v = addressable.MethodByName("All").Call(nil)[0]
		} else if !s.is(array, slice, dictionary) {
			return
		}
		for key, value := range v.Seq2() {
			if number, ok := key.Interface().(interface{ Float() float64 }); ok {
				key = reflect.ValueOf(number.Float())
			} else if s.kind != dictionary {
				key = reflect.ValueOf(key.Int() + 1)
			}
			if !yield(key, value) {
				return
			}
		}
	}
}

// newTable returns an empty value that store can fill with so many items.
func newTable(s *shape, length int) reflect.Value {
	table := reflect.New(s.Type).Elem()
	switch s.Kind() {
	case reflect.Slice:
		table.Set(reflect.MakeSlice(s.Type, length, length))
	case reflect.Map:
		table.Set(reflect.MakeMap(s.Type))
	}
	return table
}

func store(table reflect.Value, s *shape, key any, value reflect.Value) {
	switch k := reflect.ValueOf(key); {
	case s.kind == record:
		table.FieldByIndex(s.fields[slices.IndexFunc(s.fields, func(f field) bool { return f.key == key })].index).Set(value)
	case s.container:
		table.Addr().MethodByName("Set").Call([]reflect.Value{k.Convert(s.key.Type), value})
	case s.kind == dictionary:
		if table.IsNil() {
			table.Set(reflect.MakeMap(s.Type))
		}
		table.SetMapIndex(k.Convert(s.key.Type), value)
	default:
		table.Index(int(k.Int()) - 1).Set(value)
	}
}

// clone copies a value as far as the next pointer, as the harness's copy does.
func clone(v reflect.Value, s *shape) reflect.Value {
	if s.is(array, slice, dictionary) {
		length := 0
		if !s.container {
			length = v.Len()
		}
		copied := newTable(s, length)
		for key, value := range items(v, s) {
			store(copied, s, key.Interface(), clone(value, s.element))
		}
		return copied
	}
	copied := reflect.New(s.Type).Elem()
	copied.Set(v)
	if s.kind == optional {
		copied.Field(0).Set(clone(v.Field(0), s.element))
	}
	for _, f := range s.fields {
		copied.FieldByIndex(f.index).Set(clone(v.FieldByIndex(f.index), f.shape))
	}
	return copied
}
