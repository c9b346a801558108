package rt

import "github.com/gimbal-lua/gimbal/emit/rt/maths"

// Sin returns the sine of x radians.
func Sin(x float64) float64 { return maths.Sin(x) }

// Cos returns the cosine of x radians.
func Cos(x float64) float64 { return maths.Cos(x) }

// Sincos returns the same bits as [Sin] and [Cos], in less time than both.
func Sincos(x float64) (sin, cos float64) { return maths.Sincos(x) }

// Tan returns the tangent of x radians.
func Tan(x float64) float64 { return maths.Tan(x) }

// Asin returns the arcsine of x in [-π/2, π/2], or NaN when |x| > 1.
func Asin(x float64) float64 { return maths.Asin(x) }

// Acos returns the arccosine of x in [0, π], or NaN when |x| > 1.
func Acos(x float64) float64 { return maths.Acos(x) }

// Atan returns the arctangent of x in [-π/2, π/2], with the bits of Atan2(x, 1).
func Atan(x float64) float64 { return maths.Atan(x) }

// Atan2 returns the angle from +X to the point (x, y), in [-π, π].
func Atan2(y, x float64) float64 { return maths.Atan2(y, x) }

// Exp returns e to the power x.
func Exp(x float64) float64 { return maths.Exp(x) }

// Log returns the natural logarithm of x.
func Log(x float64) float64 { return maths.Log(x) }

// Log2 returns the logarithm of x to base 2, exact for a power of two.
func Log2(x float64) float64 { return maths.Log2(x) }

// Log10 returns the logarithm of x to base 10, exact for a power of ten.
func Log10(x float64) float64 { return maths.Log10(x) }

// Pow returns x ^ y, with C's results for zeros, infinities and NaN.
func Pow(x, y float64) float64 { return maths.Pow(x, y) }

// Sinh returns the hyperbolic sine of x.
func Sinh(x float64) float64 { return maths.Sinh(x) }

// Cosh returns the hyperbolic cosine of x.
func Cosh(x float64) float64 { return maths.Cosh(x) }

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 { return maths.Tanh(x) }
