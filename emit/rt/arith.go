package rt

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// ModFloat is a % b on floats in Lua 5.4: the exact remainder, with b's sign.
func ModFloat(a, b float64) float64 { return maths.ModFloat(a, b) }

// ModFloat53 is a % b on floats in Lua 5.3. It differs from [ModFloat] only
// where the remainder times b underflows, so never for 1 <= |b|.
func ModFloat53(a, b float64) float64 { return maths.ModFloat53(a, b) }

// ModFloat51 is a % b in Lua 5.1, 5.2, LuaJIT and Luau, which round three times.
func ModFloat51(a, b float64) float64 { return maths.ModFloat51(a, b) }

// Fmod is C's fmod: the exact remainder, with a's sign.
func Fmod(a, b float64) float64 { return maths.Fmod(a, b) }

// FloorDivFloat is a // b on floats.
func FloorDivFloat(a, b float64) float64 { return maths.FloorDivFloat(a, b) }

// ModInt is a % b on integers. The caller rules out b == 0, an error in Lua.
func ModInt(a, b int64) int64 { return maths.ModInt(a, b) }

// FloorDivInt is a // b on integers. The caller rules out b == 0, an error in Lua.
func FloorDivInt(a, b int64) int64 { return maths.FloorDivInt(a, b) }

// ShiftLeft is a << n: a logical shift, to the right when n is negative.
func ShiftLeft(a, n int64) int64 { return maths.ShiftLeft(a, n) }

// ShiftRight is a >> n: a logical shift, to the left when n is negative.
func ShiftRight(a, n int64) int64 { return maths.ShiftRight(a, n) }

// FloatToInt returns the integer that equals f, if there is one.
func FloatToInt(f float64) (int64, bool) { return maths.FloatToInt(f) }

// EqualIntFloat is i == f, without rounding i.
func EqualIntFloat(i int64, f float64) bool { return maths.EqualIntFloat(i, f) }

// LessIntFloat is i < f, without rounding i.
func LessIntFloat(i int64, f float64) bool { return maths.LessIntFloat(i, f) }

// LessEqualIntFloat is i <= f, without rounding i.
func LessEqualIntFloat(i int64, f float64) bool { return maths.LessEqualIntFloat(i, f) }

// LessFloatInt is f < i, without rounding i.
func LessFloatInt(f float64, i int64) bool { return maths.LessFloatInt(f, i) }

// LessEqualFloatInt is f <= i, without rounding i.
func LessEqualFloatInt(f float64, i int64) bool { return maths.LessEqualFloatInt(f, i) }

// Min is math.min(a, b): a, unless b is less. So a NaN counts only as a.
func Min(a, b float64) float64 { return maths.Min(a, b) }

// Max is math.max(a, b): a, unless b is greater. So a NaN counts only as a.
func Max(a, b float64) float64 { return maths.Max(a, b) }

// MinJIT is math.min(a, b) in LuaJIT on x86-64: b, unless a is less.
func MinJIT(a, b float64) float64 { return maths.MinJIT(a, b) }

// MaxJIT is math.max(a, b) in LuaJIT on x86-64: b, unless a is greater.
func MaxJIT(a, b float64) float64 { return maths.MaxJIT(a, b) }

// AbsInt is math.abs on an integer. The least integer is its own result.
func AbsInt(a int64) int64 { return maths.AbsInt(a) }

// Square is x^2.
func Square(x float64) float64 { return maths.Square(x) }

// Deg is math.deg from Lua 5.3 on, and in LuaJIT: radians to degrees.
func Deg(radians float64) float64 { return maths.Deg(radians) }

// Deg51 is math.deg in Lua 5.1, 5.2 and Luau, which divide.
func Deg51(radians float64) float64 { return maths.Deg51(radians) }

// Rad is math.rad: degrees to radians.
func Rad(degrees float64) float64 { return maths.Rad(degrees) }
