package stdlib_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/emit/rt/typed"
)

func TestNumAgreesWithValue(t *testing.T) {
	l := stdlib.NewState(core.Lua54)
	numbers := []rt.Value{rt.Int(1<<53 - 1), rt.Int(-(1<<53 + 1)), rt.Int(math.MinInt64 + 1), rt.Int(3037000500), rt.Int(94906267)}
	for _, v := range boxAll(l, samples['n']) {
		if v.IsNumber() {
			numbers = append(numbers, v)
		}
	}
	for _, a := range numbers {
		for _, b := range numbers {
			n, m := a.AsNum(), b.AsNum()
			got := []core.Num{n, n.Add(m), n.Sub(m), n.Mul(m), n.Neg(), n.Abs()}
			abs, _ := lookUp(l, "math.abs")
			for i, want := range []rt.Value{a, l.Add(a, b, ""), l.Sub(a, b, ""), l.Mul(a, b, ""), l.Neg(a, ""), l.Call1("", abs, a)} {
				if show(lua.NumValue(got[i]), 16) != show(want, 16) || show(rt.Float(got[i].Float()), 16) != show(rt.Float(want.AsNum().Float()), 16) {
					t.Errorf("operation %d on %v and %v: got %v, want %v", i, a, b, lua.NumValue(got[i]), want)
				}
			}
		}
	}
}

func TestArrayInsertRemoveAndSortAgreeWithTheLibrary(t *testing.T) {
	l, r := stdlib.NewState(core.Lua54), rand.New(rand.NewPCG(1, 1))
	library := func(name string, args ...rt.Value) rt.Value {
		f, _ := lookUp(l, name)
		return l.CallList("", f, args)
	}
	var a typed.Array[string]
	table := lua.Empty()
	for step := range 3000 {
		if step == 1500 {
			a.Set(0, "zero")
		}
		at, text := 1+r.Int64N(a.Len()+1), strconv.Itoa(r.IntN(50))
		switch r.IntN(6) {
		case 0, 1, 2:
			a.Insert(core.Lua54, "", at, text)
			library("table.insert", table, rt.Int(at), rt.String(text))
		case 3:
			at = 1
			fallthrough
		case 4:
			if got, want := a.Remove(core.Lua54, "", at), library("table.remove", table, rt.Int(at)); !rt.RawEqual(lua.OptValue(got, rt.String), want) {
				t.Fatalf("step %d: removed %v, want %v", step, got, want)
			}
		}
	}
	a.Sort(core.Lua54, "", func(a, b string) bool { return len(a) < len(b) })
	library("table.sort", table, lua.Closure(func(_ *lua.State, _ int, a, b, _, _ rt.Value) (rt.Value, int) {
		return rt.Bool(len(a.AsString()) < len(b.AsString())), 1
	}))
	if got, want := typed.Join("", &a, " "), library("table.concat", table, rt.String(" ")).String(); got != want || got == "" {
		t.Errorf("got %s, want %s", got, want)
	}
}
