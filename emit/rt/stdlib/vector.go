package stdlib

import (
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Luau's vectors are of 32-bit floats, rounded at each step. The conversions keep Go from fusing steps.

var vectorLibrary = []lua.Builtin{
	{Name: "vector.abs", Code: eachComponent(math.Abs), In: lua.InLuau},
	{Name: "vector.angle", Code: vectorAngle, In: lua.InLuau},
	{Name: "vector.ceil", Code: eachComponent(math.Ceil), In: lua.InLuau},
	{Name: "vector.clamp", Code: vectorClamp, In: lua.InLuau},
	{Name: "vector.create", Code: vectorCreate, In: lua.InLuau},
	{Name: "vector.cross", Code: vectorCross, In: lua.InLuau},
	{Name: "vector.dot", Code: vectorDot, In: lua.InLuau},
	{Name: "vector.floor", Code: eachComponent(math.Floor), In: lua.InLuau},
	{Name: "vector.lerp", Code: vectorLerp, In: lua.InLuau},
	{Name: "vector.magnitude", Code: vectorMagnitude, In: lua.InLuau},
	{Name: "vector.max", Code: foldVectors(maths.Max), In: lua.InLuau},
	{Name: "vector.min", Code: foldVectors(maths.Min), In: lua.InLuau},
	{Name: "vector.normalize", Code: vectorNormalize, In: lua.InLuau},
	{Name: "vector.sign", Code: eachComponent(sign), In: lua.InLuau},
}

func openVector(l *lua.State) {
	library := l.NewLibrary(vectorLibrary)
	library.Define(l, "zero", lua.Vector{}.Value())
	library.Define(l, "one", lua.Vector{1, 1, 1}.Value())
	l.Register("vector", library)
}

func checkVector(l *lua.State, v lua.Value, i, n int) lua.Vector {
	c, ok := v.Vector()
	if !ok {
		panic(l.TypeError(v, i, n, "vector"))
	}
	return c
}

func returnVector(l *lua.State, c lua.Vector) (lua.Value, int) { return l.Weigh(c.Value()), 1 }

func dot(a, b lua.Vector) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

func cross(a, b lua.Vector) (c lua.Vector) {
	for i := range c {
		j, k := (i+1)%3, (i+2)%3
		c[i] = float32(a[j]*b[k]) - float32(a[k]*b[j])
	}
	return c
}

func magnitude(c lua.Vector) float32 { return float32(math.Sqrt(float64(dot(c, c)))) }

// widened makes a function of components of one that is exact for them.
func widened(f func(x, y float64) float64) func(x, y float32) float32 {
	return func(x, y float32) float32 { return float32(f(float64(x), float64(y))) }
}

func eachComponent(f func(float64) float64) lua.Code {
	return func(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
		c := checkVector(l, v, 1, n)
		return returnVector(l, c.Map(c, func(x, _ float32) float32 { return float32(f(float64(x))) }))
	}
}

func foldVectors(f func(x, y float64) float64) lua.Code {
	return func(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
		result := checkVector(l, a, 1, n)
		for i, v := range l.Arguments(n, a, b, c, d) {
			result = result.Map(checkVector(l, v, i+1, n), widened(f))
		}
		return returnVector(l, result)
	}
}

func vectorCreate(l *lua.State, n int, x, y, z, _ lua.Value) (lua.Value, int) {
	c := lua.Vector{float32(l.CheckFloat(x, 1, n)), float32(l.CheckFloat(y, 2, n))}
	if n >= len(c) {
		c[2] = float32(l.CheckFloat(z, 3, n))
	}
	return returnVector(l, c)
}

func vectorMagnitude(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(float64(magnitude(checkVector(l, v, 1, n)))), 1
}

func vectorNormalize(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	c := checkVector(l, v, 1, n)
	scale := 1 / magnitude(c)
	return returnVector(l, lua.Vector{c[0] * scale, c[1] * scale, c[2] * scale})
}

func vectorDot(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	return lua.Float(float64(dot(checkVector(l, a, 1, n), checkVector(l, b, 2, n)))), 1
}

func vectorCross(l *lua.State, n int, a, b, _, _ lua.Value) (lua.Value, int) {
	return returnVector(l, cross(checkVector(l, a, 1, n), checkVector(l, b, 2, n)))
}

func vectorAngle(l *lua.State, n int, a, b, axis, _ lua.Value) (lua.Value, int) {
	from, to := checkVector(l, a, 1, n), checkVector(l, b, 2, n)
	normal := cross(from, to)
	angle := maths.Atan2(float64(magnitude(normal)), float64(dot(from, to)))
	if !axis.IsNil() && dot(normal, checkVector(l, axis, 3, n)) < 0 {
		angle = -angle
	}
	return lua.Float(angle), 1
}

func vectorClamp(l *lua.State, n int, v, low, high, _ lua.Value) (lua.Value, int) {
	c, least, most := checkVector(l, v, 1, n), checkVector(l, low, 2, n), checkVector(l, high, 3, n)
	for i, axis := range [...]string{"x", "y", "z"} {
		if !(least[i] <= most[i]) {
			panic(l.ArgError(3, "max."+axis+" must be greater than or equal to min."+axis))
		}
	}
	return returnVector(l, c.Map(least, widened(maths.Max)).Map(most, widened(maths.Min)))
}

func vectorLerp(l *lua.State, n int, a, b, share, _ lua.Value) (lua.Value, int) {
	from, to, t := checkVector(l, a, 1, n), checkVector(l, b, 2, n), float32(l.CheckFloat(share, 3, n))
	if t == 1 {
		return b, 1
	}
	return returnVector(l, from.Map(to, func(x, y float32) float32 { return x + float32((y-x)*t) }))
}
