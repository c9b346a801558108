package lua_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/emit/rt/typed"
)

// A numbered is a table from integers to integers, of either kind.
type numbered struct {
	get    func(key int64) rt.Opt[int64]
	put    func(key int64, v rt.Opt[int64])
	length func() int64
	each   func(visit func(key, v int64))
}

var numberedKinds = map[string]func() numbered{
	"Table": func() numbered {
		t := rt.NewTable()
		return numbered{
			get:    func(key int64) rt.Opt[int64] { return lua.ValueOpt(t.Get(rt.Int(key)), rt.Value.AsInt) },
			put:    func(key int64, v rt.Opt[int64]) { t.Set(rt.Int(key), lua.OptValue(v, rt.Int)) },
			length: t.Len,
			each: func(visit func(key, v int64)) {
				for key, v := range t.All() {
					visit(key.AsInt(), v.AsInt())
				}
			},
		}
	},
	"Array": func() numbered {
		a := new(typed.Array[int64])
		return numbered{a.Get, a.Put, a.Len, func(visit func(key, v int64)) {
			for key, v := range a.All() {
				visit(key.Int(), v)
			}
		}}
	},
}

// habits are the ways in which scripts use integer keys: each gives the key of a
// step, and whether to set it or remove it.
var habits = []func(r *rand.Rand, step, length int64) (int64, bool){
	func(_ *rand.Rand, _, length int64) (int64, bool) { return length + 1, true },
	func(_ *rand.Rand, _, length int64) (int64, bool) { return length, false },
	func(_ *rand.Rand, step, _ int64) (int64, bool) { return step, true },
	func(_ *rand.Rand, step, _ int64) (int64, bool) { return 600 - step, true },
	func(_ *rand.Rand, step, _ int64) (int64, bool) { return step + 2, true },
	func(_ *rand.Rand, step, _ int64) (int64, bool) { return step/2 + 1 - step%2*3, step%2 == 0 }, // a queue
	func(r *rand.Rand, _, _ int64) (int64, bool) { return r.Int64N(40) - 4, r.IntN(2) == 0 },
	func(r *rand.Rand, _, _ int64) (int64, bool) { return r.Int64N(3000), r.IntN(4) > 0 },
	func(r *rand.Rand, _, _ int64) (int64, bool) { return math.MaxInt64 - r.Int64N(3), r.IntN(2) == 0 },
}

func TestIntegerKeysAgainstAMap(t *testing.T) {
	for kind, create := range numberedKinds {
		for trial := range uint64(150) {
			r, table, model := rand.New(rand.NewPCG(trial, 1)), create(), map[int64]int64{}
			for range 4 {
				habit := habits[r.IntN(len(habits))]
				for step := range []int64{3, 20, 600, 600, 5000}[r.IntN(5)] {
					key, set := habit(r, step, table.length())
					if delete(model, key); set {
						model[key] = step
						table.put(key, core.Some(step))
					} else {
						table.put(key, rt.Opt[int64]{})
					}
					length := table.length()
					if table.get(key).OK != set || table.get(length+1).OK || length > 0 && !table.get(length).OK {
						t.Fatalf("%s, trial %d: after key %d, it is %v and the length %d", kind, trial, key, table.get(key), length)
					}
				}
				checkTraversal(t, r, table, model)
			}
		}
	}
}

// checkTraversal visits every key once, even as it removes some.
func checkTraversal(t *testing.T, r *rand.Rand, table numbered, model map[int64]int64) {
	t.Helper()
	size, seen, removes := len(model), map[int64]bool{}, r.IntN(3) == 0
	table.each(func(key, v int64) {
		if want, ok := model[key]; !ok || v != want || seen[key] || table.get(key).V != v {
			t.Fatalf("visited %d = %d, which is %d (%v), seen before: %v", key, v, want, ok, seen[key])
		}
		if seen[key] = true; removes && r.IntN(2) == 0 {
			table.put(key, rt.Opt[int64]{})
			delete(model, key)
		}
	})
	if len(seen) != size {
		t.Fatalf("visited %d keys of %d", len(seen), size)
	}
}

func TestPairsGoesThroughTheArrayAndThenByInsertion(t *testing.T) {
	l, caches := stdlib.NewState(core.Lua54), make([]lua.Cache, 3)
	v := l.Record(&caches[0], "z a", rt.True, rt.True)
	l.Set(v, "m", rt.True, &caches[1], "")
	for _, key := range []rt.Value{rt.Float(1.5), rt.Int(2), rt.String("k"), rt.Float(1), rt.False} {
		l.SetIndex(v, key, rt.True, "")
	}
	l.Set(v, "b", rt.True, &caches[2], "")

	var keys []string
	for key := l.Call1("", l.Host().Global("next"), v); !key.IsNil(); key = l.Call2("", l.Host().Global("next"), v, key) {
		keys = append(keys, key.String())
		v.Table().Set(key, rt.Nil)
	}
	if want := []string{"1", "2", "z", "a", "m", "1.5", "k", "false", "b"}; !slices.Equal(keys, want) {
		t.Errorf("got %v, want %v", keys, want)
	}
}

// One Cache per name sees tables of many shapes, with and without inheritance.
func TestCachesAgainstAMap(t *testing.T) {
	const names = 300
	l, r := stdlib.NewState(core.Lua54), rand.New(rand.NewPCG(1, 1))
	var reads, writes [names]lua.Cache
	tables, models := make([]*rt.Table, 12), make([]map[int]int64, 12)
	for i := range tables {
		tables[i], models[i] = rt.NewTable(), map[int]int64{}
		if i%4 != 0 {
			meta := rt.NewTable()
			meta.SetField("__index", tables[i-1].Value())
			tables[i].SetMetatable(meta)
		}
	}
	for step := range int64(60_000) {
		i, key := r.IntN(len(tables)), r.IntN(1+int(step)/100%names)
		v, name := tables[i].Value(), "k"+strconv.Itoa(key)
		switch r.IntN(8) {
		case 0, 1:
			models[i][key] = step + 1
			if i == 5 {
				tables[i].SetField(name, rt.Int(step+1))
			} else {
				l.Set(v, name, rt.Int(step+1), &writes[key], "")
			}
		case 2:
			delete(models[i], key)
			l.Set(v, name, rt.Nil, &writes[key], "")
		}
		for ; models[i][key] == 0 && i%4 != 0; i-- {
		}
		if got, _ := l.Get(v, name, &reads[key], "").Int(); got != models[i][key] {
			t.Fatalf("step %d: %s is %d, want %d", step, name, got, models[i][key])
		}
	}
}

func TestNumbersWithTheBitsOfOtherKindsAreNumbers(t *testing.T) {
	l, cache := stdlib.NewState(core.Lua54), new(lua.Cache)
	for _, other := range []rt.Value{lua.Empty(), rt.String("abc"), rt.True, l.Host().Global("print")} {
		for _, v := range []rt.Value{rt.Float(other.AsFloat()), rt.Int(other.AsInt())} {
			if v.TypeName() != "number" || v.IsTable() || v.IsString() || v.IsFunction() || v.IsText("abc") || l.Equal(v, other, "") {
				t.Errorf("%v passes for a %s", v, other.TypeName())
			}
			for _, misuse := range []func(){
				func() { l.Get(v, "x", cache, "") }, func() { l.Set(v, "x", v, cache, "") },
				func() { l.Item(v, 1, "") }, func() { l.SetItem(v, 1, v, "") }, func() { l.Call0("", v) },
			} {
				if attempt(l, misuse) == nil {
					t.Errorf("%v can be used as a %s", v, other.TypeName())
				}
			}
		}
	}
}

func TestMapKeepsInsertionOrder(t *testing.T) {
	var m typed.Map[string, int]
	var want []string
	for i := range 100 {
		key := strconv.Itoa(i * 37 % 100)
		if m.Set(key, i); i%3 == 0 {
			m.Delete(key)
		} else {
			want = append(want, key)
		}
	}
	var got []string
	for key := range m.All() {
		got = append(got, key)
	}
	if !slices.Equal(got, want) || m.At("37") != 1 || m.Get("0").OK {
		t.Errorf("got %v, want %v", got, want)
	}
}

// attempt runs body as generated code does at its edge.
func attempt(l *lua.State, body func()) (err error) {
	defer l.Recover(l.Mark(), &err)
	body()
	return nil
}
