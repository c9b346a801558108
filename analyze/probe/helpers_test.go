package probe_test

import (
	"math"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/parse"
)

const prelude = `
local pi, tau = math.pi, math.pi * 2
local sin, cos, sqrt, floor, abs = math.sin, math.cos, math.sqrt, math.floor, math.abs
local function qmul(a, b)
  return { x = a.w*b.x + a.x*b.w + a.y*b.z - a.z*b.y, y = a.w*b.y + a.y*b.w + a.z*b.x - a.x*b.z,
           z = a.w*b.z + a.z*b.w + a.x*b.y - a.y*b.x, w = a.w*b.w - a.x*b.x - a.y*b.y - a.z*b.z }
end
local function about(x, y, z, a) local s = sin(a/2) return { x = x*s, y = y*s, z = z*s, w = cos(a/2) } end
local V = {}
V.__index = V
local function vec(x, y, z) return setmetatable({ x = x, y = y, z = z }, V) end
function V.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function V:len() return sqrt(self.x^2 + self.y^2 + self.z^2) end
`

// lastHelper returns the last function in code, with its meaning.
func lastHelper(t *testing.T, profile, code string) (*parse.Function, *probe.Meaning) {
	t.Helper()
	program, err := analyze.FromCode(profile, parse.AnyLua, prelude+code)
	if err != nil || len(program.Entry.Errors) > 0 {
		t.Fatalf("%s: %v %v", code, err, program.Entry.Errors)
	}
	fn := program.Entry.Functions[len(program.Entry.Functions)-1]
	return fn, probe.Of(program).Meaning(fn)
}

// Each line is a function, then "=>" and its description.
const catalogue = `
function f(x) return x % tau end => wraps radians into [0, 2π)
function f(x) return (x + 360) % 360 end => wraps degrees into [0, 360)
function f(x) return (x - pi) % tau - pi end => wraps radians into [-π, π)
function f(x) return pi - (pi - x) % tau end => wraps radians into (-π, π]
function f(x) return (x % 1 + 2.5) % 1 - 0.5 end => wraps turns into [-0.5, 0.5)
function f(x) return x - tau * floor(x / tau) end => wraps radians into [0, 2π)
function f(x) return x - tau - tau * floor((x - pi) / tau) end => wraps radians into [-π, π)
function f(x) while x > 180 do x = x - 360 end while x <= -180 do x = x + 360 end return x end => wraps degrees into (-180, 180]
function f(x) local r = x % 360 if r > 180 then r = r - 360 end return r end => wraps degrees into (-180, 180]
function f(x) return math.atan(sin(x), cos(x)) end => wraps radians into [-π, π]
function f(x) return (450 - x) % 360 end => wraps degrees into [0, 360), reversing the sense
function f(x) return math.deg(x) % 360 end => wraps radians as degrees into [0, 360)
function f(x) return (x + 3.14) % 6.28 - 3.14 end => wraps radians into [-π, π)
function f(x) if x < 0 then return x + 360 end return x end => wraps degrees into [0, 360], for inputs from -360 to 360 only
function f(x) return math.fmod(x + 180, 360) - 180 end => wraps degrees into [-180, 180), for inputs from -180 to ∞ only
function f(a, b) return (b - a + 0.5) % 1 - 0.5 end => wraps b - a in turns into [-0.5, 0.5)
function f(v, p) return (v + p/2) % p - p/2 end => wraps v into [-p/2, p/2)
function f(lo, hi, v) return (v - lo) % (hi - lo) + lo end => wraps v into [lo, hi)
function f(a, b) return 180 - abs(180 - abs(a - b) % 360) end => gives the unsigned angle a - b in degrees
function f(x) return x * 57.3 end => converts radians to degrees
function f(x) return x < 0 and -1 or 1 end => gives the sign of a number
function f(lo, x, hi) return math.min(math.max(x, lo), hi) end => clamps x into [lo, hi]
function f(x) return x > 1 and 1 or x < -1 and -1 or x end => clamps x into [-1, 1]
function f(t, a, b) return a * (1 - t) + b * t end => blends two numbers
function f(v, to, r) if abs(to - v) <= r then return to end return v + (to > v and r or -r) end => steps a number toward a target
function f(a, b, t) return a + ((b - a + pi) % tau - pi) * t end => blends two angles in radians the short way round
function f(x, y) return math.deg(math.atan(y, x)) % 360 end => gives atan2(y, x) in degrees, in [0, 360]
function f(a, b) return math.atan(b.x - a.x, b.y - a.y) end => gives atan2(b.x - a.x, b.y - a.y) in radians, in [-π, π]
function f(x, y) return (x*x + y*y)^0.5 end => gives the length of a 2D vector
function f(a, b) return a[1]*b[1] + a[2]*b[2] + a[3]*b[3] end => gives the dot product of two 3D vectors
function V.distance(a, b) return (a - b):len() end => gives the distance between two 3D points
function V:normalise() local n = self:len() self.x, self.y, self.z = self.x/n, self.y/n, self.z/n end => scales a 3D vector to unit length
function f(out, a, b) out.x, out.y, out.z = a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x return out end => gives the cross product of two 3D vectors
function f(r, x, y) r = math.rad(r) return x*cos(r) + y*sin(r), y*cos(r) - x*sin(r) end => turns a 2D vector by degrees, from +X toward -Y
function f(a, b) return qmul(b, a) end => multiplies two quaternions (xyzw), of which the first acts first
function f(a, x, y, z) local s = sin(a/2) return { cos(a/2), x*s, y*s, z*s } end => makes a quaternion (wxyz) from an axis and radians
function f(q, x, y, z) local r = qmul(qmul(q, {x=x, y=y, z=z, w=0}), {x=-q.x, y=-q.y, z=-q.z, w=q.w}) return r.x, r.y, r.z end => turns a vector by a quaternion (xyzw)
function f(q) return -2*(q.x*q.z + q.w*q.y), 2*(q.w*q.x - q.y*q.z), 2*(q.x^2 + q.y^2) - 1 end => gives the direction in which a quaternion (xyzw) sends -Z
function f(y, p, r) return qmul(qmul(about(0,1,0,y), about(1,0,0,-p)), about(0,0,1,r)) end => makes the quaternion (xyzw) Ry(y) Rx(-p) Rz(r) from radians
function f(q) return math.asin(2*(q.x*q.w - q.y*q.z)), math.atan(2*(q.w*q.y + q.z*q.x), 1 - 2*(q.x^2 + q.y^2)), math.atan(2*(q.w*q.z + q.x*q.y), 1 - 2*(q.z^2 + q.x^2)) end => splits a quaternion (xyzw) into Ry(second) Rx(first) Rz(third), in radians
function f(a, b, c) cx, sx, cy, sy, cz, sz = cos(a), sin(a), cos(b), sin(b), cos(c), sin(c) return vec(cy*cz, cy*sz, -sy), vec(sx*sy*cz - cx*sz, sx*sy*sz + cx*cz, sx*cy), vec(cx*sy*cz + sx*sz, cx*sy*sz - sx*cz, cx*cy) end => makes the axes of Rz(c) Ry(b) Rx(a) from radians
function f(d) return qmul(about(0,1,0, math.atan(d.x, d.z)), about(1,0,0, -math.atan(d.y, sqrt(d.x^2 + d.z^2)))) end => makes a quaternion (xyzw) that aims +Z along a direction
`

func TestCatalogue(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(catalogue)) {
		code, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
		if fn, m := lastHelper(t, "", code); m == nil {
			t.Errorf("%s\nis not recognised", code)
		} else if got := m.Describe(fn); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", code, got, want)
		}
	}
}

func TestNearMissesShowAnInput(t *testing.T) {
	for code, want := range map[string]probe.Fault{
		`function f(v, lo, hi) return math.fmod(v - lo, hi - lo) + lo end`:                                                                 probe.Truncates,
		`function f(x) if x > pi then x = x - tau elseif x < -pi then x = x + tau end return x end`:                                        probe.ShortReach,
		`function f(x) if x > 180 then x = x - 180 elseif x < -180 then x = x + 180 end return x end`:                                      probe.WrongBranch,
		`function f(x) if x > 180 then x = 360 - x elseif x < -180 then x = x + 360 end return x end`:                                      probe.WrongBranch,
		`function f(a, b) local d = b % 360 - a % 360 if d > 180 then return 360 - d elseif d < -180 then return d + 360 end return d end`: probe.WrongBranch,
		`function f(y, x) if x == 0 then return 0 end return math.atan(y / x) + (x < 0 and pi or 0) end`:                                   probe.WrongAxis,
		`function f(a, b) return a.y*b.z - a.z*b.y, a.x*b.z - a.z*b.x, a.x*b.y - a.y*b.x end`:                                              probe.Component,
		`function f(d) return qmul(about(0,1,0, math.atan(d.x, d.z)), about(1,0,0, math.atan(d.y, sqrt(d.x^2 + d.z^2)))) end`:              probe.Mirrored,
	} {
		_, m := lastHelper(t, "", code)
		if m == nil || m.Miss == nil || m.Miss.Fault != want {
			t.Errorf("%s\ngives %+v, want the fault %q", code, m, want)
		} else if miss := m.Miss; math.Abs(miss.Got[miss.Result]-miss.Want[miss.Result]) < 0.1 {
			t.Errorf("%s\nshows no difference: %+v", code, miss)
		}
	}
}

func TestOtherFunctionsHaveNoMeaning(t *testing.T) {
	for _, code := range []string{
		`function f(x) return x * 9 / 5 + 32 end`,
		`function f(x) if abs(x) < 0.1 then return 0 end return x > 0 and x - 0.1 or x + 0.1 end`,
		`function f(x) return math.asin(sin(x)) end`,
		`function f(x) return floor(x + 0.5) end`,
		`function f(a, b) return math.atan(a / b) end`,
		`function f(x) while true do x = x + 1 end end`,
		`function f(x) return f(x) + 1 end`,
		`function f(x) return x % input.getNumber(1) end`,
		`period = 360 function set(p) period = p end function f(x) return x % period end`,
		`local last = 0 function f(x) last = x return x % 360 end`,
	} {
		if fn, m := lastHelper(t, "", code); m != nil {
			t.Errorf("%s\nis taken to be: %s", code, m.Describe(fn))
		}
	}
}

func TestHelpersRunOnTheEnginesMaths(t *testing.T) {
	for _, test := range []struct{ profile, code, want string }{
		{"lovr", `function f(a, b, c) return quaternion.euler(b, a, c) end`, "Ry(a) Rx(b) Rz(c)"},
		{"locust", `local M = require("locust.control.controlMath") function f(x, y, z) return M.lookRotation(x, y, z) end`, "aims -Z"},
		{"nanos", `function f(p, y) return Rotator(p, y, 0):Quaternion() end`, "Rz(y) Ry(-p) from degrees"},
		{"pico8", `function f(a, b) return atan2(a, b) end`, "atan2(-b, a) in turns"},
	} {
		if fn, m := lastHelper(t, test.profile, test.code); m == nil {
			t.Errorf("%s\nis not recognised", test.code)
		} else if !strings.Contains(m.Describe(fn), test.want) {
			t.Errorf("%s\n got: %s\nwant: %s", test.code, m.Describe(fn), test.want)
		}
	}
}
