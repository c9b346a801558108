package driver

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A sampler makes the inputs of one case, each as a Go value and as Lua code.
// Early cases have small whole numbers, so that a mismatch is easy to read.
type sampler struct {
	random *rand.Rand
	stage  int // from 0 to 3
	keys   map[string]string
}

func newSampler(number, cases int, keys map[string]string) *sampler {
	return &sampler{rand.New(rand.NewPCG(uint64(number), 0)), (number - 1) * 4 / cases, keys}
}

var edges = []float64{
	0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, math.Pi, -math.Pi, math.Pi / 2, 2 * math.Pi, 90, 180, -180, 360,
	-1e-20, 5e-324, 1 << 53, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN(),
}

func (s *sampler) number() float64 {
	switch stage := s.stage; {
	case stage == 0:
		return float64(s.random.IntN(7) - 2)
	case stage == 1:
		return float64(s.random.IntN(201)-100) / 10
	case stage == 3 && s.random.IntN(3) > 0:
		return edges[s.random.IntN(len(edges))]
	}
	return s.random.NormFloat64() * math.Pow10(s.random.IntN(5)-2)
}

func floatCode(x float64) string {
	switch text := strconv.FormatFloat(x, 'g', -1, 64); {
	case x != x:
		return "0/0"
	case math.IsInf(x, 0):
		return strings.TrimPrefix(text[:1], "+") + "1/0"
	case x == 0 && math.Signbit(x):
		return `tonumber("-0.0")` // Lua 5.1 confuses the constants 0 and -0
	case strings.ContainsAny(text, ".e"):
		return text
	default:
		return text + ".0"
	}
}

func (s *sampler) arguments(function reflect.Type) ([]reflect.Value, string, error) {
	var types []reflect.Type
	for t := range function.Ins() {
		types = append(types, t)
	}
	if last := len(types) - 1; function.IsVariadic() {
		item := types[last].Elem()
		types = types[:last]
		for range s.random.IntN(4) {
			types = append(types, item)
		}
	}
	args, codes := make([]reflect.Value, len(types)), make([]string, len(types))
	for i, t := range types {
		var err error
		args[i] = reflect.New(t).Elem()
		if codes[i], err = s.fill(args[i], 0); err != nil {
			return nil, "", err
		}
	}
	return args, strings.Join(codes, ", "), nil
}

// fill sets v and returns the same value as Lua.
func (s *sampler) fill(v reflect.Value, depth int) (string, error) {
	if _, ok := v.Interface().(rt.Value); ok {
		value, code := s.dynamic(depth)
		v.Set(reflect.ValueOf(value))
		return code, nil
	}
	switch v.Kind() {
	case reflect.Float64:
		v.SetFloat(s.number())
		return floatCode(v.Float()), nil
	case reflect.Int64:
		v.SetInt(int64(s.random.IntN(7<<(3*s.stage)) - 2<<(3*s.stage)))
		return strconv.FormatInt(v.Int(), 10), nil
	case reflect.Bool:
		v.SetBool(s.random.IntN(2) == 0)
		return strconv.FormatBool(v.Bool()), nil
	case reflect.String:
		texts := []string{"a", "", "12", "North by West", " 0x1F ", "caf\xc3\xa9, 100%"}
		v.SetString(texts[s.random.IntN(len(texts))])
		return Quote(v.String()), nil
	case reflect.Pointer:
		if depth > maxDepth {
			return "nil", nil
		}
		v.Set(reflect.New(v.Type().Elem()))
		return s.fill(v.Elem(), depth)
	case reflect.Slice:
		length := []int{3, 3, 4, 4, 0, 1, 16}[s.random.IntN(4+s.stage)] >> (2 * max(0, depth-1))
		v.Set(reflect.MakeSlice(v.Type(), length, length))
		return s.fillTable(v, depth)
	case reflect.Array, reflect.Struct:
		return s.fillTable(v, depth)
	}
	return "", fmt.Errorf("no inputs can be made of type %s", v.Type())
}

func (s *sampler) fillTable(v reflect.Value, depth int) (string, error) {
	var items []string
	add := func(prefix string, part reflect.Value) error {
		if !part.CanSet() {
			return fmt.Errorf("no inputs can be made of type %s", v.Type())
		}
		code, err := s.fill(part, depth+1)
		items = append(items, prefix+code)
		return err
	}
	if v.Kind() == reflect.Struct {
		for field, part := range v.Fields() {
			if err := add(s.key(field.Name)+" = ", part); err != nil {
				return "", err
			}
		}
	} else {
		for _, part := range v.Seq2() {
			if err := add("", part); err != nil {
				return "", err
			}
		}
	}
	return "{" + strings.Join(items, ", ") + "}", nil
}

// key returns the Lua name of a Go field.
func (s *sampler) key(field string) string {
	if key, ok := s.keys[Plain(field)]; ok {
		return key
	}
	return Plain(field)
}

// dynamic makes a value for a parameter of no fixed type.
func (s *sampler) dynamic(depth int) (rt.Value, string) {
	switch roll := s.random.IntN(12); {
	case roll == 0 && depth == 0:
		return rt.Nil, "nil"
	case roll == 1:
		return rt.Bool(s.stage%2 == 0), strconv.FormatBool(s.stage%2 == 0)
	case roll == 2:
		return rt.String("a"), `"a"`
	case roll <= 5 && depth < 2:
		table, items := rt.NewTable(), []string{}
		for _, name := range []string{"x", "y", "z", "w"}[:3+roll%2] {
			x := s.number()
			table.SetField(s.key(name), rt.Float(x))
			items = append(items, s.key(name)+" = "+floatCode(x))
		}
		return table.Value(), "{" + strings.Join(items, ", ") + "}"
	case roll <= 7 && depth == 0:
		table, items := rt.NewTable(), []string{}
		for range 3 {
			item, code := s.dynamic(2)
			table.Append(item)
			items = append(items, code)
		}
		return table.Value(), "{" + strings.Join(items, ", ") + "}"
	}
	x := s.number()
	return rt.Float(x), floatCode(x)
}
