package main

import (
	"fmt"
	"math"
)

type force func(t, height float64, velocity Vec) Vec

func gravity(g float64) force {
	return func(float64, float64, Vec) Vec { return vec(0, -g, 0) }
}

func windDrag(k, strength, period float64) force {
	return func(t, height float64, velocity Vec) Vec {
		sin, cos := sincos(t / period)
		gust := strength * (1 + height/400)
		air := sub(velocity, vec(gust*cos, 0, gust*sin))
		return scale(air, -k*length(air)/(1+height/8000))
	}
}

func both(f, g force) force {
	return func(t, height float64, velocity Vec) Vec {
		return add(f(t, height, velocity), g(t, height, velocity))
	}
}

type statistics struct{ count, mean, squares float64 }

func (s *statistics) add(value float64) {
	s.count++
	delta := value - s.mean
	s.mean += delta / s.count
	s.squares += delta * (value - s.mean)
}

func (s *statistics) print(name string) {
	fmt.Printf("%s %.6e spread %.6e\n", name, s.mean, math.Sqrt(s.squares/s.count))
}

func shells(shots int64) {
	const dt, half = 0.02, 0.01
	var ranges, times statistics
	highest := 0.0
	for shot := int64(1); shot <= shots; shot++ {
		f := both(gravity(9.81), windDrag(0.0004+float64(shot%7)*0.0001, float64(shot%11), float64(3+shot%5)))
		velocity := fromReading(float64(120+shot%13*5), float64(shot)*0.37, 0.3+float64(shot%17)*0.04)
		t, at := 0.0, vec(0, 2, 0)
		for at.y > 0 {
			highest = fmax(highest, at.y)
			a := f(t, at.y, velocity)
			a = f(t+half, at.y+velocity.y*half, add(velocity, scale(a, half)))
			at = add(at, scale(add(velocity, scale(a, half)), dt))
			velocity = add(velocity, scale(a, dt))
			t += dt
		}
		ranges.add(math.Sqrt(at.x*at.x + at.z*at.z))
		times.add(t)
	}
	ranges.print("range")
	times.print("time")
	fmt.Printf("highest %.6e\n", highest)
}
