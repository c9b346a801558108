package driver

import (
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

var (
	edges = []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, math.Pi, -math.Pi, math.Pi / 2, 2 * math.Pi, 90, 180, -180, 360,
		-1e-20, 5e-324, 1 << 53, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN(),
	}
	texts = []string{"a", "", "12", "North by West", " 0x1F ", "caf\xc3\xa9, 100%"}
)

func constant(value any, code string) expression {
	return expression{lua: code, eval: func() reflect.Value { return reflect.ValueOf(value) }}
}

func (x expression) then(convert func(reflect.Value) reflect.Value) expression {
	return expression{x.lua, x.needs, func() reflect.Value { return convert(x.eval()) }}
}

func codesOf(list []expression) (codes []string) {
	for _, x := range list {
		codes = append(codes, x.lua)
	}
	return codes
}

func needsOf(list []expression) (needs []*variable) {
	for _, x := range list {
		for _, v := range x.needs {
			if !slices.Contains(needs, v) {
				needs = append(needs, v)
			}
		}
	}
	return needs
}

func evalAll(list []expression) (values []reflect.Value) {
	for _, x := range list {
		values = append(values, x.eval())
	}
	return values
}

func some(s *shape, x expression) expression {
	return x.then(func(v reflect.Value) reflect.Value {
		opt := reflect.New(s.Type).Elem()
		opt.Field(0).Set(v)
		opt.Field(1).SetBool(true)
		return opt
	})
}

// address takes the address of a value that nothing else holds.
func address(x expression) expression { return x.then(reflect.Value.Addr) }

func copyOf(x expression, s *shape) expression {
	if !s.isCopied() {
		return x
	}
	x = x.then(func(v reflect.Value) reflect.Value { return clone(v, s) })
	x.lua = fmt.Sprintf("copy(%d, %s)", s.index, x.lua)
	return x
}

func (p *planner) number() float64 {
	switch stage := p.stage; {
	case stage == 0:
		return float64(p.random.IntN(7) - 2)
	case stage == 1:
		return float64(p.random.IntN(201)-100) / 10
	case stage == 3 && p.chance(60):
		return pick(p, edges)
	}
	return p.random.NormFloat64() * math.Pow10(p.random.IntN(5)-2)
}

func (p *planner) integer() int64 {
	if p.chance(40) {
		return 1 + p.random.Int64N(3) // likely to be an index
	}
	return p.random.Int64N(7<<(3*p.stage)) - 2<<(3*p.stage)
}

// key returns a name that the script uses for a field.
func (p *planner) key() string {
	if len(p.Keys) == 0 {
		return "a"
	}
	return pick(p, slices.Sorted(maps.Values(p.Keys)))
}

func (p *planner) plain(k kind) expression {
	switch k {
	case float:
		x := p.number()
		return constant(x, floatLiteral(x))
	case integer:
		n := p.integer()
		return constant(n, fmt.Sprint(n))
	case boolean:
		b := p.chance(50)
		return constant(b, fmt.Sprint(b))
	}
	word := pick(p, texts)
	if p.chance(20) {
		word = p.key()
	}
	return constant(word, Quote(word))
}

func (p *planner) scalar(s *shape) expression {
	if s.kind == number {
		return p.plain(float).then(func(v reflect.Value) reflect.Value { return reflect.ValueOf(core.FloatNum(v.Float())) })
	}
	return p.plain(s.kind).then(func(v reflect.Value) reflect.Value { return v.Convert(s.Type) })
}

func boxed(x expression) expression {
	return x.then(func(v reflect.Value) reflect.Value { return reflect.ValueOf(box(v.Interface())) })
}

func (p *planner) dynamicScalar() expression {
	kinds := []kind{float, float, float, float, float, text, boolean}
	if p.Integers {
		kinds = append(kinds, integer, integer)
	}
	return boxed(p.plain(pick(p, kinds)))
}

func (p *planner) null(s *shape) expression {
	return expression{lua: "nil", eval: func() reflect.Value {
		p.gaveNil = p.gaveNil || !s.is(optional, dynamic)
		return reflect.Zero(s.Type)
	}}
}

func (p *planner) sometimesNil(s *shape) (expression, bool) {
	percent := map[kind]int{optional: 30, dynamic: 5}[s.kind]
	if s.is(pointer, function) && p.stage == 3 {
		percent = 5
	}
	return p.null(s), p.chance(percent)
}

// mostNesting bounds a literal of a type that holds itself.
const mostNesting = 4

// stored returns a value that the host puts in a table, or gives up as a result.
func (p *planner) stored(s *shape, depth int) (expression, bool) {
	if s.isScalar() {
		return p.scalar(s), true
	} else if s.kind == optional {
		if x, isNil := p.sometimesNil(s); isNil {
			return x, true
		}
		x, ok := p.stored(s.element, depth)
		return some(s, x), ok
	}
	earlier := p.holding(func(v *variable) bool { return v.shape == s })
	if len(earlier) > 0 && p.chance(30) {
		return copyOf(pick(p, earlier).expression(), s), true
	} else if x, ok := p.literal(s, depth); ok {
		return x, true
	} else if depth <= mostNesting {
		if v := p.obtain(s); v != nil {
			return copyOf(v.expression(), v.shape), true
		}
	}
	return p.null(s), s.kind == pointer
}

// literal returns a new table, unless only the script can make one of that shape.
func (p *planner) literal(s *shape, depth int) (expression, bool) {
	switch {
	case s.kind == dynamic:
		return p.dynamicLiteral(depth), true
	case s.hidden || s.is(function, opaque) || depth > mostNesting:
		return expression{}, false
	case s.kind == pointer:
		x, ok := p.literal(s.element, depth)
		return address(x), ok
	}
	contents := p.layout(s, depth)
	items, codes := make([]expression, len(contents)), make([]string, len(contents))
	for i, part := range contents {
		var ok bool
		if items[i], ok = p.stored(part.shape, depth+1); !ok || s.is(array, slice) && items[i].lua == "nil" {
			return expression{}, false // the length of a list with holes is left open
		}
		if codes[i] = items[i].lua; !s.is(array, slice) {
			codes[i] = entry(part.key, codes[i])
		}
	}
	return expression{"{" + strings.Join(codes, ", ") + "}", needsOf(items), func() reflect.Value {
		table := newTable(s, len(items))
		for i, item := range items {
			store(table, s, contents[i].key, item.eval())
		}
		return table
	}}, s.isCopied()
}

// layout chooses the keys of a new table.
func (p *planner) layout(s *shape, depth int) (contents []part) {
	length := 0
	switch s.kind {
	case record:
		for _, f := range s.fields {
			contents = append(contents, part{key: f.key, shape: f.shape})
		}
	case array:
		length = s.Len()
	case slice:
		if length = pick(p, []int{3, 3, 4, 4, 0, 1, 16}[:4+p.stage]); depth > 1 || !s.element.isScalar() {
			length = min(length, mostNesting-depth)
		}
	case dictionary:
		for i := range p.random.IntN(4) {
			if s.key.kind == text {
				contents = append(contents, part{key: texts[i], shape: s.element})
			} else if s.key.is(integer, float) {
				contents = append(contents, part{key: i + 1, shape: s.element})
			}
		}
	}
	for i := range length {
		contents = append(contents, part{key: i + 1, shape: s.element})
	}
	return contents
}

// dynamicLiteral makes a value of no fixed type: mostly a vector, a list, or a table with some of the script's own keys.
func (p *planner) dynamicLiteral(depth int) expression {
	if depth > 1 || depth == 1 && p.chance(75) {
		return p.dynamicScalar()
	}
	var keys []any
	item := func() expression { return p.dynamicLiteral(depth + 1) }
	if p.chance(60) {
		item = func() expression { return boxed(p.plain(float)) }
	}
	switch p.random.IntN(3) {
	case 0:
		for _, name := range []string{"X", "Y", "Z", "W"}[:2+p.random.IntN(3)] {
			keys = append(keys, p.keyOf(p.dynamic().Type, name))
		}
	case 1:
		keys = []any{1, 2, 3, 4}[:p.random.IntN(5)]
	default:
		for range 6 {
			if key := p.key(); !slices.Contains(keys, any(key)) && !strings.HasPrefix(key, "__") {
				keys = append(keys, key)
			}
		}
	}
	items, codes := make([]expression, len(keys)), make([]string, len(keys))
	for i, key := range keys {
		items[i] = item()
		if codes[i] = items[i].lua; key != i+1 {
			codes[i] = entry(key, codes[i])
		}
	}
	return expression{lua: "{" + strings.Join(codes, ", ") + "}", eval: func() reflect.Value {
		table := rt.NewTable()
		for i, key := range keys {
			table.Set(box(key), items[i].eval().Interface().(rt.Value))
		}
		return reflect.ValueOf(table.Value())
	}}
}
