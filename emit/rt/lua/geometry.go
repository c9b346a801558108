package lua

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// Vec2 reads a table that has the keys x, y, or X, Y, or 1 and 2.
func (v Value) Vec2() (maths.Vec2, bool) {
	parts, ok := v.components([]string{"x", "y"}, []string{"X", "Y"})
	return maths.Vec2{X: parts[0], Y: parts[1]}, ok
}

// Vec3 reads a table that has the keys x, y, z, or X, Y, Z, or 1 to 3.
func (v Value) Vec3() (maths.Vec3, bool) {
	parts, ok := v.components([]string{"x", "y", "z"}, []string{"X", "Y", "Z"})
	return maths.Vec3{X: parts[0], Y: parts[1], Z: parts[2]}, ok
}

// Quat reads a table that has the keys x, y, z, w, or X, Y, Z, W, or 1 to 4 with w last.
func (v Value) Quat() (maths.Quat, bool) {
	parts, ok := v.components([]string{"x", "y", "z", "w"}, []string{"X", "Y", "Z", "W"})
	return maths.Quat{X: parts[0], Y: parts[1], Z: parts[2], W: parts[3]}, ok
}

// Rotator reads a table that has the keys Pitch, Yaw, Roll, or 1 to 3 in that order.
func (v Value) Rotator() (maths.Rotator, bool) {
	parts, ok := v.components([]string{"Pitch", "Yaw", "Roll"})
	return maths.Rotator{Pitch: parts[0], Yaw: parts[1], Roll: parts[2]}, ok
}

// components reads numbers by the first spelling whose first key is there, or else by position.
func (v Value) components(spellings ...[]string) (parts [4]float64, ok bool) {
	if c, ok := v.Vector(); ok && len(spellings[0]) == len(c) {
		return [4]float64{float64(c[0]), float64(c[1]), float64(c[2])}, true
	}
	table := v.Table()
	if table == nil {
		return parts, false
	}
	part := func(i int) Value { return table.Get(Float(float64(i + 1))) }
	for _, keys := range spellings {
		if !table.Field(keys[0]).IsNil() {
			part = func(i int) Value { return table.Field(keys[i]) }
			break
		}
	}
	for i := range spellings[0] {
		if parts[i], ok = part(i).Float(); !ok {
			return [4]float64{}, false
		}
	}
	return parts, true
}
