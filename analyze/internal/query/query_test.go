package query_test

import (
	"slices"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestConditionsSayWhatIsKnownOfEachFlag(t *testing.T) {
	for code, want := range map[string][]string{
		"if a and not b then here() end":               {"a", "not b"},
		"if a or b then return end here()":             {"not a", "not b"},
		"if a and b then else here() end":              nil,
		"if a and b then elseif a then here() end":     {"a", "not b"},
		"if not a and b then elseif b then here() end": {"a", "b"},
		"if a or b then if not a then here() end end":  {"b", "not a"},
	} {
		program, err := analyze.FromCode("lua", parse.AnyLua, "function f(a, b) "+code+" end")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range query.Conditions(flow.Of(program).Calls[0].Guard) {
			if c.Cond.Op == flow.Param {
				got = append(got, map[bool]string{false: "not "}[c.Holds]+c.Cond.Name)
			}
		}
		if slices.Sort(got); !slices.Equal(slices.Compact(got), want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
