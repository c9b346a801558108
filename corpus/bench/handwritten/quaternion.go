package main

import (
	"fmt"
	"math"
)

func angleAxis(angle, x, y, z float64) Quat {
	sin, cos := sincos(angle / 2)
	s := sin / math.Sqrt(x*x+y*y+z*z)
	return quat(x*s, y*s, z*s, cos)
}

func (a Quat) mul(b Quat) Quat {
	return quat(
		a.w*b.x+a.x*b.w+a.y*b.z-a.z*b.y,
		a.w*b.y-a.x*b.z+a.y*b.w+a.z*b.x,
		a.w*b.z+a.x*b.y-a.y*b.x+a.z*b.w,
		a.w*b.w-a.x*b.x-a.y*b.y-a.z*b.z)
}
func (a Quat) add(b Quat) Quat      { return quat(a.x+b.x, a.y+b.y, a.z+b.z, a.w+b.w) }
func (a Quat) scale(s float64) Quat { return quat(a.x*s, a.y*s, a.z*s, a.w*s) }
func (a Quat) dot(b Quat) float64   { return a.x*b.x + a.y*b.y + a.z*b.z + a.w*b.w }
func (a Quat) conjugate() Quat      { return quat(-a.x, -a.y, -a.z, a.w) }
func (a Quat) normalize() Quat      { return a.scale(1 / math.Sqrt(a.dot(a))) }

func (a Quat) rotate(v Vec) Vec {
	q := a.mul(quat(v.x, v.y, v.z, 0)).mul(a.conjugate())
	return vec(q.x, q.y, q.z)
}

func (a Quat) slerp(target Quat, t float64) Quat {
	cosine := a.dot(target)
	if cosine < 0 {
		target, cosine = target.scale(-1), -cosine
	}
	if cosine > 0.9995 {
		return a.scale(1 - t).add(target.scale(t)).normalize()
	}
	angle := math.Acos(cosine)
	sine := math.Sin(angle)
	return a.scale(math.Sin((1-t)*angle) / sine).add(target.scale(math.Sin(t*angle) / sine))
}

func quaternion(n int64) {
	body, camera := quat(0, 0, 0, 1), quat(0, 0, 0, 1)
	nose, wing := vec(0, 0, -1), vec(1, 0, 0)
	var lag, height float64
	for step := int64(1); step <= n; step++ {
		phase := float64(imod(step, 600)) / 600
		spin := angleAxis(0.004+0.02*phase, 1-phase, 0.5, phase)
		body = body.mul(spin).normalize()
		camera = camera.slerp(body, 0.1)
		look, facing := camera.rotate(nose), body.rotate(nose)
		lag = lag + 1 - (look.x*facing.x + look.y*facing.y + look.z*facing.z)
		height += math.Abs(body.rotate(wing).y)
	}
	fmt.Printf("body %.6e %.6e %.6e %.6e\nlag %.6e height %.6e\n", body.x, body.y, body.z, body.w, lag, height)
}
