package rt

// This file holds library functions as generated code calls them when it knows
// that a script has not replaced them.

var (
	formatFunction       = (&native{name: "string.format", code: stringFormat}).function()
	printFunction        = (&native{name: "print", code: basePrint}).function()
	gsubFunction         = (&native{name: "string.gsub", code: stringGsub}).function()
	gmatchFunction       = (&native{name: "string.gmatch", code: stringGmatch}).function()
	randomFunction       = (&native{name: "math.random", code: mathRandom}).function()
	setMetatableFunction = (&native{name: "setmetatable", code: baseSetMetatable}).function()
	insertFunction       = (&native{name: "table.insert", code: tableInsert}).function()
)

// Format is string.format.
func (l *State) Format(at Site, format string, args ...Value) string {
	return l.CallList(at, formatFunction, args, String(format)).AsString()
}

// Print is print.
func (l *State) Print(at Site, args ...Value) { l.CallList(at, printFunction, args) }

// Gsub is string.gsub with at most limit replacements.
func (l *State) Gsub(at Site, s, pattern string, replacement Value, limit int64) (string, int64) {
	s = l.Call4(at, gsubFunction, String(s), String(pattern), replacement, Int(limit)).AsString()
	count, _ := l.Result(1).Int()
	return s, count
}

// Matches is a loop over string.gmatch. It is for generated code only.
type Matches struct {
	l           *State
	at          Site
	step, first Value
}

// Gmatch starts a loop over string.gmatch.
func (l *State) Gmatch(at Site, s, pattern string) Matches {
	return Matches{l: l, at: at, step: l.Call2(at, gmatchFunction, String(s), String(pattern))}
}

// Next finds the next match, if there is one.
func (m *Matches) Next() bool {
	m.first = m.l.Call0(m.at, m.step)
	return !m.first.IsNil()
}

// Capture returns capture i, counted from 0, until the next call.
func (m *Matches) Capture(i int) Value {
	if i == 0 {
		return m.first
	}
	return m.l.Result(i)
}

// RandomRange is math.random(low, high).
func (l *State) RandomRange(at Site, low, high int64) int64 {
	if low <= high {
		return l.random.between(low, high)
	}
	i, _ := l.Call2(at, randomFunction, Int(low), Int(high)).Int()
	return i
}

// SetMetatable is setmetatable.
func (l *State) SetMetatable(at Site, v, meta Value) Value {
	if t := v.Table(); t != nil && t.meta == nil && !t.readOnly && meta.IsTable() {
		t.meta = meta.AsTable()
		return v
	}
	return l.Call2(at, setMetatableFunction, v, meta)
}

// Append is table.insert at the end.
func (l *State) Append(at Site, list, v Value) {
	if t := list.Table(); t != nil && t.meta == nil && !t.readOnly {
		t.Append(v)
	} else {
		l.Call2(at, insertFunction, list, v)
	}
}
