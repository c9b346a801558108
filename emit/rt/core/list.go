package core

// ListRoom returns the size of the array that the dialect's interpreter gives a constructor
// of so many expressions, of which the last may have had several values, for count in all.
func (d Dialect) ListRoom(written, count int) int {
	if d == LuaJIT && count > max(written, 2) {
		return count + 1
	}
	return count
}

// Border returns the length that the dialect's interpreter finds for a table
// whose constructor made room for n values, of which some may be nil.
func (d Dialect) Border(n int, isSet func(key int) bool) int {
	switch {
	case n == 0:
		return 0
	case d >= Lua55:
		return borderNearMiddle(n, isSet)
	case isSet(n):
		return n
	case d == Lua54 && n > 1 && isSet(n-1):
		return n - 1
	case d == Luau:
		return borderByHalves(n, isSet)
	}
	return borderBetween(0, n, isSet)
}

// borderBetween finds a border, given that key low is 0 or set and high is not.
func borderBetween(low, high int, isSet func(int) bool) int {
	for high-low > 1 {
		if middle := (low + high) / 2; isSet(middle) {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// borderByHalves is Luau's search, which halves its stride whatever it finds.
func borderByHalves(n int, isSet func(int) bool) int {
	key := 1
	for ; n > 1; n -= n / 2 {
		if isSet(key + n/2) {
			key += n / 2
		}
	}
	if isSet(key) {
		return key
	}
	return 0
}

// borderNearMiddle is Lua 5.5's search, which first looks a few keys away from the middle.
func borderNearMiddle(n int, isSet func(int) bool) int {
	const vicinity = 4
	key := max(n/2, 1)
	if !isSet(key) {
		for lowest := max(key-vicinity, 1); key > lowest; {
			if key--; isSet(key) {
				return key
			}
		}
		return borderBetween(0, key, isSet)
	}
	for highest := min(key+vicinity, n); key < highest; key++ {
		if !isSet(key + 1) {
			return key
		}
	}
	if isSet(n) {
		return n
	}
	return borderBetween(key, n, isSet)
}

// RemoveBlames returns the argument that table.remove names for a position out of bounds.
func (d Dialect) RemoveBlames() int {
	if d >= Lua55 {
		return 2
	}
	return 1
}
