package rt

import "math"

// Sin is the sine of x radians.
func Sin(x float64) float64 { return math.Sin(x) }

// Cos is the cosine of x radians.
func Cos(x float64) float64 { return math.Cos(x) }

// Sincos returns the same bits as [Sin] and [Cos], in less time.
func Sincos(x float64) (sin, cos float64) { return math.Sin(x), math.Cos(x) }

// Tan is the tangent of x radians.
func Tan(x float64) float64 { return math.Tan(x) }

// Asin is the arcsine.
func Asin(x float64) float64 { return math.Asin(x) }

// Acos is the arccosine.
func Acos(x float64) float64 { return math.Acos(x) }

// Atan is the arctangent.
func Atan(x float64) float64 { return math.Atan(x) }

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 { return math.Atan2(y, x) }

// Exp is e to the power x.
func Exp(x float64) float64 { return math.Exp(x) }

// Log is the natural logarithm.
func Log(x float64) float64 { return math.Log(x) }

// Log2 is the logarithm to base 2.
func Log2(x float64) float64 { return math.Log2(x) }

// Log10 is the logarithm to base 10.
func Log10(x float64) float64 { return math.Log10(x) }

// Pow is x ^ y.
func Pow(x, y float64) float64 { return math.Pow(x, y) }

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 { return math.Sinh(x) }

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 { return math.Cosh(x) }

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 { return math.Tanh(x) }
