package rt

// Gather returns a new slice of the values fixed and then rest. It is for generated code only.
func Gather(rest []Value, fixed ...Value) []Value {
	return append(append(make([]Value, 0, len(fixed)+len(rest)), fixed...), rest...)
}

// Skip returns the values after the first n. It is for generated code only.
func Skip(values []Value, n int) []Value { return values[min(n, len(values)):] }

// Select is the first result of select(selector, ...), which need not copy the values.
func (l *State) Select(at Site, selector Value, values []Value) Value {
	if i, ok := selector.Int(); ok && i > 0 {
		return At(values, int(min(i-1, int64(len(values)))))
	}
	return l.CallList(at, selectFunction, values, selector)
}

var selectFunction = (&native{name: "select", code: baseSelect}).function()
