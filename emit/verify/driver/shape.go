package driver

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// A kind is a way in which a Go type stands for Lua values. The harness knows them by these names.
type kind string

const (
	dynamic    kind = "dynamic"
	float      kind = "float"
	integer    kind = "integer"
	number     kind = "number" // an integer or a float
	boolean    kind = "boolean"
	text       kind = "text"
	optional   kind = "optional" // rt.Opt
	pointer    kind = "pointer"
	record     kind = "record"
	array      kind = "array"
	slice      kind = "slice"
	dictionary kind = "dictionary"
	function   kind = "function"
	opaque     kind = "opaque" // an interface, or a type that can only be passed back
)

// A shape is what both sides know of a Go type.
type shape struct {
	reflect.Type
	index   int // in the harness's table
	kind    kind
	element *shape
	key     *shape // of a dictionary
	fields  []field
	// hidden is set for a record with methods or unexported fields. Its Lua table
	// has more than its fields show, so only the script can make one.
	hidden bool
	// container is set for an rt.List, which is a slice here, and an rt.Map, which is a dictionary.
	container bool
}

type field struct {
	key   any // a string or an int
	index []int
	shape *shape
}

func (s *shape) is(kinds ...kind) bool { return slices.Contains(kinds, s.kind) }

func (s *shape) isScalar() bool { return s.is(float, integer, number, boolean, text) }

// isCopied reports whether a host that stores the value stores a copy, where Lua would share a table.
func (s *shape) isCopied() bool { return s.is(record, array, slice, dictionary) }

// present returns the shape of a value that is not nil.
func (s *shape) present() *shape {
	if s.kind == optional {
		return s.element
	}
	return s
}

// A library is a generated package with the shapes of its types.
type library struct {
	Package
	API
	shapes    []*shape
	byType    map[reflect.Type]*shape
	classes   map[reflect.Type]bool
	related   map[reflect.Type]bool // it embeds its parent class, or is embedded
	callables []*callable           // one for each export
}

// A callable is the signature of an export or of a func.
type callable struct {
	export          int
	receiver        *shape
	params, results []*shape
	variadic        bool // the last of params is repeated
	open            bool // a slice of further results follows the results
	packed          bool // its one result is a slice of all that the Lua returns
	fails           bool // an error follows those
}

func newLibrary(pkg Package, api API) (*library, error) {
	l := &library{Package: pkg, API: api, byType: map[reflect.Type]*shape{}, classes: map[reflect.Type]bool{}, related: map[reflect.Type]bool{}}
	for _, value := range pkg.Types {
		l.classes[reflect.TypeOf(value).Elem()] = true
	}
	l.shapeOf(reflect.TypeFor[rt.Value]())
	for i, export := range api.Exports {
		var fn, receiver reflect.Value
		switch {
		case export.Receiver == "":
			fn = reflect.ValueOf(pkg.Functions[export.GoName])
		case export.IsMethod():
			receiver = reflect.New(reflect.TypeOf(pkg.Types[export.Receiver]).Elem())
			fn = receiver.MethodByName(export.GoName)
		default:
			fn = reflect.Zero(reflect.TypeOf(pkg.NewScript).Out(0)).MethodByName(export.GoName)
		}
		if !fn.IsValid() {
			return nil, fmt.Errorf("the generated Go lacks %s.%s", export.Receiver, export.GoName)
		}
		c := l.callableOf(fn.Type(), i, export.Open)
		c.packed = export.Open && !c.open
		if l.callables = append(l.callables, c); receiver.IsValid() {
			c.receiver = l.shapeOf(receiver.Type())
		}
	}
	for _, c := range l.callables {
		if c.receiver != nil && l.takesValue(c) {
			c.receiver = c.receiver.element
		}
	}
	return l, nil
}

// takesValue reports whether a host would call a method on a value, as it gets its objects that way.
func (l *library) takesValue(method *callable) bool {
	value := method.receiver.element
	_, declared := value.MethodByName(l.Exports[method.export].GoName)
	return declared && slices.ContainsFunc(l.callables, func(c *callable) bool { return slices.Contains(c.results, value) })
}

// callableOf takes a last []rt.Value for further results if it may be open, and an error follows it.
func (l *library) callableOf(t reflect.Type, export int, mayBeOpen bool) *callable {
	c := &callable{export: export, variadic: t.IsVariadic()}
	ins, outs := slices.Collect(t.Ins()), slices.Collect(t.Outs())
	if c.variadic {
		ins[len(ins)-1] = ins[len(ins)-1].Elem()
	}
	cut := func(last reflect.Type) bool {
		found := len(outs) > 0 && outs[len(outs)-1] == last
		if found {
			outs = outs[:len(outs)-1]
		}
		return found
	}
	c.fails = cut(reflect.TypeFor[error]())
	c.open = mayBeOpen && cut(reflect.TypeFor[[]rt.Value]())
	for _, in := range ins {
		c.params = append(c.params, l.shapeOf(in))
	}
	for _, out := range outs {
		c.results = append(c.results, l.shapeOf(out))
	}
	return c
}

func (l *library) dynamic() *shape { return l.shapes[0] }

var plainKinds = map[reflect.Kind]kind{
	reflect.Float64: float, reflect.Int64: integer, reflect.Bool: boolean, reflect.String: text, reflect.Func: function,
	reflect.Pointer: pointer, reflect.Array: array, reflect.Slice: slice, reflect.Map: dictionary,
}

func (l *library) shapeOf(t reflect.Type) *shape {
	if known := l.byType[t]; known != nil {
		return known
	}
	s := &shape{Type: t, index: len(l.shapes) + 1, kind: plainKinds[t.Kind()]}
	l.byType[t], l.shapes = s, append(l.shapes, s)
	switch {
	case t == reflect.TypeFor[rt.Value]():
		s.kind = dynamic
	case t == reflect.TypeFor[core.Num]():
		s.kind = number
	case isRuntime(t, "Opt["):
		s.kind, s.element = optional, l.shapeOf(t.Field(0).Type)
	case isRuntime(t, "Array[") || isRuntime(t, "Map["):
		set, _ := reflect.PointerTo(t).MethodByName("Set")
		if s.kind, s.container = slice, true; isRuntime(t, "Map[") {
			s.kind = dictionary
		}
		s.key, s.element = l.shapeOf(set.Type.In(1)), l.shapeOf(set.Type.In(2))
	case t.Kind() == reflect.Struct && t != reflect.TypeFor[struct{}]():
		s.kind, s.hidden = record, l.classes[t]
		l.addFields(s, t, nil)
	case s.is(pointer, array, slice):
		s.element = l.shapeOf(t.Elem())
	case s.kind == dictionary:
		s.key, s.element = l.shapeOf(t.Key()), l.shapeOf(t.Elem())
	case s.kind == "":
		s.kind = opaque
	}
	return s
}

var runtimePackage = regexp.MustCompile(`/rt(/|$)`)

func isRuntime(t reflect.Type, name string) bool {
	return runtimePackage.MatchString(t.PkgPath()) && strings.HasPrefix(t.Name(), name)
}

// addFields flattens embedded structs, as a subclass has its parent's fields.
func (l *library) addFields(s *shape, t reflect.Type, within []int) {
	for f := range t.Fields() {
		switch index := slices.Concat(within, f.Index); {
		case f.Anonymous && f.Type.Kind() == reflect.Struct:
			l.related[t], l.related[f.Type] = true, true
			l.addFields(s, f.Type, index)
		case f.IsExported() && !l.shapeOf(f.Type).container: // which holds the table's own items, under no key
			s.fields = append(s.fields, field{l.keyOf(t, f.Name), index, l.shapeOf(f.Type)})
		default:
			s.hidden = true
		}
	}
}

// keyOf returns the Lua key of a Go field.
func (l *library) keyOf(t reflect.Type, name string) any {
	spelled, inSource := l.Keys[Plain(name)]
	var position int
	if _, err := fmt.Sscanf(name, "Item%d", &position); err == nil && !inSource {
		return position
	}
	if key, ok := l.Fields[t.Name()][name]; ok {
		return key
	}
	return cmp.Or(spelled, Plain(name))
}

// Plain drops what differs between a field's Lua name and its Go name.
func Plain(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func (l *library) shapesInLua() string {
	var code strings.Builder
	for _, s := range l.shapes {
		fmt.Fprintf(&code, "{kind = %q, hidden = %t, fields = {", s.kind, s.hidden)
		for _, f := range s.fields {
			fmt.Fprintf(&code, "[%s] = %d, ", keyLiteral(f.key), f.shape.index)
		}
		if code.WriteString("}"); s.element != nil {
			fmt.Fprintf(&code, ", element = %d", s.element.index)
		}
		code.WriteString("},\n")
	}
	return "{" + code.String() + "}"
}

func indexes(shapes []*shape) string {
	code := "{"
	for _, s := range shapes {
		code += fmt.Sprint(s.index, ", ")
	}
	return code + "}"
}
