package verify

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// tolerance is for code that uses the maths functions, which may differ in their last bit.
const tolerance = 1e-9

// A leeway says how far two values may differ and still agree.
type leeway struct {
	rounding bool
	wording  bool // the parts of a text that Lua leaves open
	zeroSign bool // gopher-lua loses it
}

// An observation holds what one side saw in one step, by place.
type observation map[string]string

// observe reads the lines of one side into what it saw in each session, by step. It also returns the last step that ran.
func observe(output string, sessions int) (seen []map[int]observation, lastSession, lastStep int) {
	for range sessions {
		seen = append(seen, map[int]observation{})
	}
	for line := range strings.Lines(output) {
		parts := strings.SplitN(strings.TrimRight(line, "\r\n"), "\t", 4)
		session, err := strconv.Atoi(parts[0])
		if err != nil || len(parts) < 4 || session < 0 || session >= sessions {
			continue
		}
		step, _ := strconv.Atoi(parts[1])
		if seen[session][step] == nil {
			seen[session][step] = observation{}
		}
		seen[session][step][parts[2]], lastSession, lastStep = parts[3], session, step
	}
	return seen, lastSession, lastStep
}

// remarks are the places that say how a step went, rather than what it computed.
var remarks = []string{"error", "doubt", "inexact", "unordered", "gave nil"}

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
	var places []string
	for _, side := range []observation{inLua, inGo} {
		for place := range side {
			if !slices.Contains(remarks, place) && !sameValue(inLua[place], inGo[place], allow) && !isLeftToClass(place, inLua, inGo) {
				places = append(places, place)
			}
		}
	}
	if len(places) == 0 {
		return nil
	}
	// Calls back come before results, and those before variables, in time as in the alphabet.
	place := slices.Min(places)
	if strings.HasPrefix(place, "the subtype of") {
		return &Mismatch{Place: place, Lua: cmp.Or(inLua[place], "float"), Go: cmp.Or(inGo[place], "float")}
	}
	return &Mismatch{Place: place, Lua: readable(inLua[place]), Go: readable(inGo[place])}
}

// isLeftToClass reports whether a place is within a field that only one side shows, because of how classes
// are made. Go may show a field that an object inherits as nil, and one that only a related class has as zero.
func isLeftToClass(place string, inLua, inGo observation) bool {
	const inherited, unset = "inherited ", "unset "
	if strings.HasPrefix(place, inherited) || strings.HasPrefix(place, unset) {
		return true
	}
	place = strings.TrimPrefix(place, "the subtype of ")
	for end := len(place); end > 0; end = strings.LastIndexAny(place[:end], ".[") {
		switch field := place[:end]; {
		case inLua[inherited+field] != "" && inGo[field] == "", inGo[unset+field] != "" && inLua[field] == "":
			return true
		}
	}
	return false
}

// unspecified matches the parts of a text that Lua leaves open: an address, the sign of a NaN, and the wording of an error.
var unspecified = regexp.MustCompile(`(table|function|thread): (builtin: )?(0x)?[0-9a-fA-F]+|[-+]?nan|[\w/.\]]+:\d+: .*|bad argument .*`)

func sameValue(a, b string, allow leeway) bool {
	if a == b {
		return true
	}
	x, isNumber := number(a)
	y, ok := number(b)
	if !isNumber || !ok {
		return allow.wording && unspecified.ReplaceAllString(a, "?") == unspecified.ReplaceAllString(b, "?")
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
	if strings.EqualFold(strings.TrimPrefix(text, "-"), "nan") {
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
