package stdlib_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestLuauLibrary(t *testing.T) {
	l := stdlib.NewState(core.Luau)
	for _, test := range []struct {
		call
		want string
	}{
		{call{"tostring", []sample{1 / 3.0}}, "0.3333333333333333"},
		{call{"tostring", []sample{1e20}}, "100000000000000000000"},
		{call{"tostring", []sample{1e21}}, "1e+21"},
		{call{"tostring", []sample{math.Inf(-1)}}, "-inf"},
		{call{"math.clamp", []sample{5.0, 1.0, 3.0}}, "3"},
		{call{"math.round", []sample{-2.5}}, "-3"},
		{call{"math.sign", []sample{-0.1}}, "-1"},
		{call{"string.format", []sample{"%*!", true}}, "true!"},
		{call{"string.split", []sample{"a,,b"}}, "a||b"},
		{call{"string.split", []sample{"ab", ""}}, "a|b"},
		{call{"table.create", []sample{2.0, "x"}}, "x|x"},
		{call{"table.clone", []sample{[]sample{1.0, "y"}}}, "1|y"},
		{call{"table.find", []sample{[]sample{"x", "y", "x"}, "x", 2.0}}, "3"},
		{call{"bit32.countlz", []sample{1.0}}, "31"},
	} {
		result := invoke(l, test.function, boxAll(l, test.args)...)
		if result.IsTable() {
			result = invoke(l, "table.concat", result, rt.String("|"))
		}
		if got := l.ToString(result, ""); got != test.want {
			t.Errorf("%s(%s) = %s, want %s", test.function, literals(test.args), got, test.want)
		}
	}
}

func TestAFrozenTableCanOnlyBeRead(t *testing.T) {
	l, caches := stdlib.NewState(core.Luau), make([]lua.Cache, 2)
	v := l.SetList(l.Record(&caches[0], "x", rt.True), nil, rt.Float(2), rt.Float(1))
	l.Set(v, "x", rt.Float(3), &caches[1], "")
	invoke(l, "table.freeze", v)
	for i, change := range []func(){
		func() { l.Set(v, "x", rt.True, &caches[1], "") },
		func() { l.SetItem(v, 1, rt.True, "") },
		func() { l.SetIndex(v, rt.True, rt.True, "") },
		func() { stdlib.Append(l, "", v, rt.True) },
		func() { stdlib.SetMetatable(l, "", v, lua.Empty()) },
		func() { invoke(l, "rawset", v, rt.True, rt.True) },
		func() { invoke(l, "table.remove", v) },
		func() { invoke(l, "table.sort", v) },
		func() { invoke(l, "table.clear", v) },
	} {
		if err := attempt(l, change); err == nil || !strings.HasSuffix(err.Error(), "readonly table") {
			t.Errorf("change %d: got %v", i, err)
		}
	}
	if got := invoke(l, "table.concat", v).String() + v.Table().Field("x").String(); got != "213.0" {
		t.Errorf("the table now holds %s", got)
	}
}

func TestVectorsAreValuesOfThreeSmallFloats(t *testing.T) {
	s := newScript(t, parse.Luau)
	s.expect(`v, w = vector.create(1, 2, 3), vector.create(4, -5) return type(v), typeof(w), v, w, v.x, v.Y, v["z"]`, "vector vector 1, 2, 3 4, -5, 0 1 2 3")
	s.expect(`return v + w, v - w, v * w, 2 * v, v / 2, 6 / v, v // 2, -v`, "5, -3, 3 -3, 7, 3 4, -10, 0 2, 4, 6 0.5, 1, 1.5 6, 3, 2 0, 1, 1 -1, -2, -3")
	s.expect(`return vector.create(0.1, 0, 0).x, vector.magnitude(vector.one)`, "0.10000000149011612 1.7320507764816284")
	s.expect(`local t = {[v] = "found", [vector.zero] = "zero"}
		return v == vector.create(1, 2, 3), rawequal(v, v * 1), v == w, t[v * 1], t[-vector.zero], t[w]`, "true true false found zero nil")
	s.expect(`return vector.dot(v, w), vector.cross(v, w), vector.normalize(vector.create(0, -2, 0)), vector.lerp(v, w, 0.5)`,
		"-6 15, 12, -13 0, -1, 0 2.5, -1.5, 1.5")
	s.expect(`return vector.min(v, w, vector.one), vector.max(v, w), vector.clamp(w, -vector.one, v), vector.sign(w), vector.abs(w), vector.floor(w / 2), vector.ceil(w / 2)`,
		"1, -5, 0 4, 2, 3 1, -1, 0 1, -1, 0 4, 5, 0 2, -3, 0 2, -2, 0")
	s.expect(`local x, y, z = vector.create(1, 0), vector.create(0, 1), vector.create(0, 0, 1)
		return math.deg(vector.angle(x, y)), math.deg(vector.angle(y, x, z))`, "90 -90")
	s.expect(`return v.w`, "t.lua:1: attempt to index vector with 'w'")
	s.expect(`return pcall(function() v.x = 1 end), pcall(function() return v + 1 end), (pcall(function() return v < w end))`, "false false false")
}

func TestBuffersHoldNumbersWithTheLeastByteFirst(t *testing.T) {
	s := newScript(t, parse.Luau)
	s.expect(`b = buffer.create(8) buffer.writei16(b, 1, -2)
		return type(b), buffer.len(b), buffer.readu8(b, 1), buffer.readi8(b, 1), buffer.readu16(b, 1), buffer.readi32(b, 0)`, "buffer 8 254 -2 65534 16776704")
	s.expect(`buffer.writef32(b, 4, 0.1) local small = buffer.readf32(b, 4) buffer.writef64(b, 0, 0.1) return small, buffer.readf64(b, 0)`, "0.10000000149011612 0.1")
	s.expect(`local c = buffer.fromstring("abcdef") buffer.copy(c, 2, c, 0, 3) buffer.fill(c, 5, 256 + 33) buffer.writestring(c, 0, "XYZ", 1)
		return buffer.tostring(c), buffer.readstring(c, 1, 2), c == buffer.fromstring(buffer.tostring(c))`, "Xbabc! ba false")
	s.expect(`buffer.fill(b, 0, 255) buffer.writebits(b, 6, 4, 6) return buffer.readu16(b, 0), buffer.readbits(b, 5, 5), buffer.readbits(b, 31, 32)`, "64959 13 4294967295")
	for _, call := range []string{"readu32(b, 5)", "writeu8(b, -1, 0)", "readbits(b, 60, 5)", "readbits(b, -1, 1)", "copy(b, 1, b)", "fill(b, 9, 0)", "readstring(b, 2^62, 2^62)"} {
		s.expect("buffer."+call, "t.lua:1: buffer access out of bounds")
	}
}
