package lua

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// WithFunc gives the script an ordinary Go function, under a global name or a dotted
// one such as "love.timer.getDelta". Its parameters and results may be booleans,
// strings, numbers, Vec2, Vec3, Quat, Rotator, Value, *Table, and slices of those. It may be
// variadic, and a last result of type error becomes a Lua error, as that of a [Func] does.
func WithFunc(name string, f any) Option {
	code, err := bind(f)
	builtin := &Builtin{Name: name}
	return Option{func(l *State) error {
		if err != nil {
			return fmt.Errorf("WithFunc(%q): %w", name, err)
		}
		t, keys := l.GlobalTable, strings.Split(name, ".")
		for _, key := range keys[:len(keys)-1] {
			if t.Field(key).IsNil() {
				t.Define(l, key, Empty())
			}
			if t = t.Field(key).Table(); t == nil {
				return fmt.Errorf("WithFunc(%q): %s is not a table", name, key)
			}
		}
		t.Define(l, keys[len(keys)-1], builtin.With(code))
		return nil
	}}
}

// bind returns the code that calls f. The commonest kinds of function do without reflection.
func bind(f any) (Code, error) {
	function := reflect.ValueOf(f)
	if function.Kind() != reflect.Func || function.IsNil() {
		return nil, fmt.Errorf("want a function, not %T(%[1]v)", f)
	}
	switch f := f.(type) {
	case func([]Value) ([]Value, error):
		return Func(f).AsFunction().Code, nil
	case func() float64:
		return func(*State, int, Value, Value, Value, Value) (Value, int) { return Float(f()), 1 }, nil
	case func(float64) float64:
		return func(l *State, n int, x, _, _, _ Value) (Value, int) { return Float(f(l.CheckFloat(x, 1, n))), 1 }, nil
	case func(float64, float64) float64:
		return func(l *State, n int, x, y, _, _ Value) (Value, int) {
			return Float(f(l.CheckFloat(x, 1, n), l.CheckFloat(y, 2, n))), 1
		}, nil
	}
	b := &binding{function: function}
	return b.call, b.prepare(function.Type())
}

// A binding calls a Go function by reflection.
type binding struct {
	function reflect.Value
	params   []conversion
	rest     *conversion // of each variadic argument
	results  []conversion
	fails    bool
}

func (b *binding) prepare(t reflect.Type) error {
	for i := range t.NumIn() {
		param, isRest := t.In(i), t.IsVariadic() && i == t.NumIn()-1
		if isRest {
			param = param.Elem()
		}
		c, ok := conversionOf(param, 0)
		switch {
		case !ok:
			return fmt.Errorf("a script cannot pass parameter %d, of type %s", i+1, param)
		case isRest:
			b.rest = &c
		default:
			b.params = append(b.params, c)
		}
	}
	for i := range t.NumOut() {
		if b.fails = i == t.NumOut()-1 && t.Out(i) == reflect.TypeFor[error](); !b.fails {
			c, ok := conversionOf(t.Out(i), 0)
			if !ok {
				return fmt.Errorf("a script cannot take result %d, of type %s", i+1, t.Out(i))
			}
			b.results = append(b.results, c)
		}
	}
	return nil
}

func (b *binding) call(l *State, n int, first, second, third, fourth Value) (Value, int) {
	args, in := l.Arguments(n, first, second, third, fourth), make([]reflect.Value, 0, 8)
	for i, c := range b.params {
		in = append(in, c.argument(l, At(args, i), i+1, n))
	}
	for i := len(b.params); b.rest != nil && i < n; i++ {
		in = append(in, b.rest.argument(l, args[i], i+1, n))
	}
	l.Barriers++
	out := b.function.Call(in)
	l.Barriers--
	if b.fails && !out[len(out)-1].IsNil() {
		l.rethrow(out[len(out)-1].Interface().(error))
	}
	results := l.ResultRoom(len(b.results))
	for i, c := range b.results {
		results[i] = c.toLua(l, out[i])
	}
	return l.ReturnRoom(len(results))
}

// A conversion goes between Lua's values and those of one Go type.
type conversion struct {
	goType  reflect.Type
	name    string // for messages
	fromLua func(l *State, v Value, into reflect.Value) bool
	toLua   func(l *State, x reflect.Value) Value
}

func (c conversion) argument(l *State, v Value, i, n int) reflect.Value {
	x := reflect.New(c.goType).Elem()
	switch {
	case c.fromLua(l, v, x):
		return x
	case v.IsNumber() && (x.CanInt() || x.CanUint()):
		panic(l.ArgError(i, "number has no "+c.goType.Kind().String()+" representation"))
	}
	panic(l.TypeError(v, i, n, c.name))
}

func conversionOf(t reflect.Type, depth int) (c conversion, ok bool) {
	const deepest = 8 // a slice type may be its own element
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[Value]():
		c = exactly("value", func(v Value) (Value, bool) { return v, true }, (*State).Adopt)
	case t == reflect.TypeFor[*Table]():
		c = exactly("table", func(v Value) (*Table, bool) { return v.Table(), v.IsTable() }, func(_ *State, t *Table) Value { return t.Value() })
	case t == reflect.TypeFor[maths.Vec2]():
		c = geometric(Value.Vec2, "x", "y")
	case t == reflect.TypeFor[maths.Vec3]():
		c = geometric(Value.Vec3, "x", "y", "z")
	case t == reflect.TypeFor[maths.Quat]():
		c = geometric(Value.Quat, "x", "y", "z", "w")
	case t == reflect.TypeFor[maths.Rotator]():
		c = geometric(Value.Rotator, "Pitch", "Yaw", "Roll")
	case t.Kind() == reflect.Bool:
		c = booleans
	case t.Kind() == reflect.String:
		c = texts
	case zero.CanFloat() || zero.CanInt() || zero.CanUint():
		c = numbers
	case t.Kind() == reflect.Slice && depth < deepest:
		item, ok := conversionOf(t.Elem(), depth+1)
		if !ok {
			return c, false
		}
		c = listsOf(item)
	default:
		return c, false
	}
	c.goType = t
	return c, true
}

func exactly[T any](name string, from func(Value) (T, bool), to func(*State, T) Value) conversion {
	return conversion{
		name: name,
		fromLua: func(_ *State, v Value, into reflect.Value) (ok bool) {
			*into.Addr().Interface().(*T), ok = from(v)
			return ok
		},
		toLua: func(l *State, x reflect.Value) Value { return to(l, x.Interface().(T)) },
	}
}

// geometric converts a struct of floats, whose keys in Lua are given.
func geometric[T any](from func(Value) (T, bool), keys ...string) conversion {
	return exactly("table of "+strings.Join(keys, ", "), from, func(l *State, x T) Value {
		t, fields := NewTable(), reflect.ValueOf(x)
		for i, key := range keys {
			t.Define(l, key, Float(fields.Field(i).Float()))
		}
		return l.Weigh(t.Box())
	})
}

var booleans = conversion{
	name: "boolean",
	fromLua: func(_ *State, v Value, into reflect.Value) bool {
		into.SetBool(v.Truthy())
		return true
	},
	toLua: func(_ *State, x reflect.Value) Value { return Bool(x.Bool()) },
}

var texts = conversion{
	name: "string",
	fromLua: func(l *State, v Value, into reflect.Value) bool {
		text, ok := l.ToText(v)
		into.SetString(text)
		return ok
	},
	toLua: func(l *State, x reflect.Value) Value { return l.Weigh(String(x.String())) },
}

var numbers = conversion{
	name: "number",
	fromLua: func(l *State, v Value, into reflect.Value) bool {
		number, ok := l.ToNumber(v)
		whole, isWhole := number.ToInt()
		switch {
		case !ok:
			return false
		case into.CanFloat():
			into.SetFloat(number.Float())
		case isWhole && into.CanInt() && !into.OverflowInt(whole):
			into.SetInt(whole)
		case isWhole && into.CanUint() && whole >= 0 && !into.OverflowUint(uint64(whole)):
			into.SetUint(uint64(whole))
		default:
			return false
		}
		return true
	},
	toLua: func(l *State, x reflect.Value) Value {
		switch {
		case x.CanFloat():
			return Float(x.Float())
		case x.CanInt():
			return l.Whole(x.Int())
		case int64(x.Uint()) < 0:
			return Float(float64(x.Uint()))
		}
		return l.Whole(int64(x.Uint()))
	},
}

func listsOf(item conversion) conversion {
	return conversion{
		name: "list of " + item.name,
		fromLua: func(l *State, v Value, into reflect.Value) bool {
			t := v.Table()
			// The length is not trusted with memory: a few keys far apart make a long list.
			for i := int64(1); t != nil && i <= t.Len(); i++ {
				l.Step("")
				into.Set(reflect.Append(into, reflect.Zero(item.goType)))
				if !item.fromLua(l, t.GetInt(i), into.Index(int(i-1))) {
					return false
				}
			}
			return t != nil
		},
		toLua: func(l *State, x reflect.Value) Value {
			items := make([]Value, x.Len())
			for i := range items {
				items[i] = item.toLua(l, x.Index(i))
			}
			return l.List(items...)
		},
	}
}
