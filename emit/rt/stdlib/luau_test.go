package stdlib_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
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
	v := lua.SetList(l.Record(&caches[0], "x", rt.True), nil, rt.Float(2), rt.Float(1))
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
