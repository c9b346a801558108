package verify

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// tolerance is for code that uses the maths functions, which may differ in their last bit.
const tolerance = 1e-9

// A leeway says how far two numbers may differ and still agree.
type leeway struct {
	rounding bool
	zeroSign bool // gopher-lua loses it
}

// An observation holds what one side saw in one case, by place.
type observation map[string]string

// observe reads the lines of one side. Case 0 is the loading of the script.
func observe(output string) []observation {
	seen := make([]observation, cases+1)
	for i := range seen {
		seen[i] = observation{}
	}
	for line := range strings.Lines(output) {
		parts := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 3)
		if number, err := strconv.Atoi(parts[0]); err == nil && len(parts) == 3 && 0 <= number && number <= cases {
			seen[number][parts[1]] = parts[2]
		}
	}
	return seen
}

// take removes a remark of the harness, and returns it.
func (o observation) take(remark string) string {
	defer delete(o, remark)
	return o[remark]
}

// difference returns the first place where the two sides differ, or nil.
// Two errors agree, whatever their wording.
func difference(inLua, inGo observation, allow leeway) *Mismatch {
	outcome := func(o observation) string {
		switch {
		case o["panic"] != "":
			return "a panic, " + o["panic"]
		case o["error"] != "":
			return "the error " + o["error"]
		}
		return "no error"
	}
	if inGo["panic"] != "" || (inLua["error"] == "") != (inGo["error"] == "") {
		return &Mismatch{Place: "outcome", Lua: outcome(inLua), Go: outcome(inGo)}
	}
	places := slices.AppendSeq(slices.Collect(maps.Keys(inLua)), maps.Keys(inGo))
	slices.SortFunc(places, func(a, b string) int { return cmp.Or(cmp.Compare(b[0], a[0]), cmp.Compare(a, b)) }) // results first
	for _, place := range places {
		if place != "error" && !sameValue(inLua[place], inGo[place], allow) {
			return &Mismatch{Place: place, Lua: readable(inLua[place]), Go: readable(inGo[place])}
		}
	}
	return nil
}

func sameValue(a, b string, allow leeway) bool {
	x, isNumber := number(a)
	y, ok := number(b)
	if !isNumber || !ok {
		return a == b
	}
	if allow.zeroSign && x == 0 && y == 0 || allow.rounding && math.Abs(x-y) <= tolerance*max(1, min(math.Abs(x), math.Abs(y))) {
		return true
	}
	_, errA := strconv.ParseInt(a, 10, 64)
	_, errB := strconv.ParseInt(b, 10, 64)
	if errA == nil && errB == nil {
		return a == b
	}
	return math.Float64bits(x) == math.Float64bits(y) || x != x && y != y
}

func number(text string) (float64, bool) {
	if strings.HasSuffix(strings.ToLower(text), "nan") {
		return math.NaN(), true
	}
	x, err := strconv.ParseFloat(text, 64)
	return x, err == nil
}

// readable spells a float with no more digits than it needs.
func readable(value string) string {
	if x, ok := number(value); ok && strings.ContainsAny(value, ".eEnN") {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return cmp.Or(value, "nil")
}
