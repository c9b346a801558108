package lua

// Gather returns a new slice of the values fixed and then rest.
func Gather(rest []Value, fixed ...Value) []Value {
	return append(append(make([]Value, 0, len(fixed)+len(rest)), fixed...), rest...)
}

// Skip returns the values after the first n.
func Skip(values []Value, n int) []Value { return values[min(n, len(values)):] }
