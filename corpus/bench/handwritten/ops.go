package main

import "math"

type Vec struct{ x, y, z float64 }
type Quat struct{ x, y, z, w float64 }

func vec(x, y, z float64) Vec      { return Vec{x, y, z} }
func quat(x, y, z, w float64) Quat { return Quat{x, y, z, w} }

func sincos(x float64) (float64, float64) { return math.Sincos(x) }

func sq(x float64) float64 { return x * x }

func fmin(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func fmax(a, b float64) float64 {
	if a < b {
		return b
	}
	return a
}

func fmod(a, b float64) float64 {
	if a >= 0 && a < b {
		return a
	}
	return fmodSlow(a, b)
}

func fmodSlow(a, b float64) float64 {
	x, y := math.Abs(a), math.Abs(b)
	var m float64
	if q := math.Trunc(x / y); q < 1<<52 && y <= math.MaxFloat64 {
		if m = math.FMA(-q, y, x); m < 0 {
			m += y
		}
		m = math.Copysign(m, a)
	} else {
		m = math.Mod(a, b)
	}
	if m > 0 && b < 0 || m < 0 && b > 0 {
		m += b
	}
	return m
}
