package rt

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// A sampler draws the inputs of a property test.
type sampler struct{ *rand.Rand }

func (s sampler) within(limit float64) float64 { return -limit + float64(s.Float64()*(2*limit)) }
func (s sampler) vector() Vec3                 { return Vec3{X: s.within(100), Y: s.within(100), Z: s.within(100)} }
func (s sampler) rotation() Quat {
	return Quat{X: s.NormFloat64(), Y: s.NormFloat64(), Z: s.NormFloat64(), W: s.NormFloat64()}.Unit()
}

// forAll runs a property on seeded inputs, until it fails.
func forAll(t *testing.T, property func(s sampler)) {
	s := sampler{rand.New(rand.NewPCG(11, 12))}
	for i := 0; i < 2000 && !t.Failed(); i++ {
		property(s)
	}
}

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantVector(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !got.Sub(want).IsNearlyZero(1e-9 * (1 + want.Length())) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantRotation(t *testing.T, what string, got, want Quat) {
	t.Helper()
	if !(got.Sub(want.Scale(Sign(got.Dot(want)))).Length() < 1e-7) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestWrapsKeepTheAngle(t *testing.T) {
	forAll(t, func(s sampler) {
		x := s.within(1000)
		for _, wrap := range []struct {
			f           func(float64) float64
			low, period float64
		}{
			{WrapTau, 0, maths.Tau}, {WrapTauFloor, 0, maths.Tau}, {WrapTau51, 0, maths.Tau},
			{WrapPi, -maths.Pi, maths.Tau}, {WrapPiPlus, -maths.Pi, maths.Tau}, {WrapPiFloor, -maths.Pi, maths.Tau},
			{WrapPi51, -maths.Pi, maths.Tau}, {WrapPiPlus51, -maths.Pi, maths.Tau},
			{Wrap360, 0, 360}, {Wrap180, -180, 360}, {WrapHalfTurn, -0.5, 1}, {NanosNormalizeAxis, -180, 360},
		} {
			got := wrap.f(x)
			wantNear(t, "the change, less whole turns", math.Remainder(got-x, wrap.period), 0)
			wantNear(t, "the result", got, Clamp(got, wrap.low, wrap.low+wrap.period))
		}
	})
}

func TestBearingCoversTheAxes(t *testing.T) {
	for i, offset := range []Vec2{{X: -3, Y: 0}, {X: 0, Y: 3}, {X: 3, Y: 0}, {X: 0, Y: -3}} {
		wantNear(t, "the bearing", Bearing(offset.X, offset.Y), float64(i-1)*math.Pi/2)
	}
}

func TestTiltsGiveTheRollBack(t *testing.T) {
	forAll(t, func(s sampler) {
		azimuth, elevation, roll := s.within(3), s.within(1.4), s.within(3.1)
		tilt := func(axis Vec3) float64 { return maths.Asin(Rotate3D(axis, azimuth, elevation, roll).Y) }
		left, forward, up := tilt(Vec3{X: -1}), tilt(Vec3{Z: 1}), tilt(Vec3{Y: 1})
		wantNear(t, "the roll", RollFromTilts(left, forward, up), roll)
		wantNear(t, "the tilt upward", UpTilt(left, forward), math.Abs(up))
	})
	wantNear(t, "the roll from noisy tilts", RollFromTilts(1.3, 0.3, 1), math.Pi/2)
	wantNear(t, "the tilt upward from noisy tilts", UpTilt(1.3, 0.3), 0)
}

func TestRotationsAndTheirInverses(t *testing.T) {
	wantVector(t, "ahead, panned", Rotate3D(Vec3{Z: 1}, math.Pi/2, 0, 0), Vec3{X: 1})
	wantVector(t, "ahead, raised", Rotate3D(Vec3{Z: 1}, 0, math.Pi/2, 0), Vec3{Y: 1})
	wantNear(t, "the y of +X, turned anticlockwise", Vec2{X: 2}.Rotate(math.Pi/2).Unit().Y, 1)
	forAll(t, func(s sampler) {
		v, q, a, b, c := s.vector(), s.rotation(), s.within(7), s.within(7), s.within(7)
		wantVector(t, "Unrotate3D of Rotate3D", Unrotate3D(Rotate3D(v, a, b, c), a, b, c), v)
		wantVector(t, "FromBasis of ToBasis", v.ToBasis(BasisFromEuler(a, b, c)).FromBasis(BasisFromEuler(a, b, c)), v)
		wantRotation(t, "QuatFromBasis of Basis", maths.QuatFromBasis(q.Basis()), q)
		wantRotation(t, "StormworksEuler", StormworksEuler(a, b, c),
			LovrAngleAxis(c, Vec3{Z: 1}).Mul(LovrAngleAxis(b, Vec3{Y: 1})).Mul(LovrAngleAxis(a, Vec3{X: 1})))
		for _, q := range []Quat{q, StormworksEuler(a, math.Pi/2, c), StormworksEuler(a, -math.Pi/2, c)} {
			wantRotation(t, "StormworksEuler of StormworksToEuler", StormworksEuler(StormworksToEuler(q)), q)
		}
	})
}

func TestProjection(t *testing.T) {
	wantVector(t, "the projection", Vec3{X: 1, Y: 2, Z: 3}.Project(Vec3{Y: -5}), Vec3{Y: 2})
	wantVector(t, "the projection onto zero", Vec3{X: 1, Y: 2, Z: 3}.Project(Vec3{}), Vec3{})
}

func TestTriangle(t *testing.T) {
	forAll(t, func(s sampler) {
		ground := Triangle{s.vector(), s.vector(), s.vector()}
		u, v := s.within(1), s.within(1)
		point := ground[0].Add(ground[1].Sub(ground[0]).Scale(u)).Add(ground[2].Sub(ground[0]).Scale(v))
		if got, want := ground.Contains(point.X, point.Z), u > 0 && v > 0 && u+v < 1; got != want {
			t.Errorf("%v contains %v: %v, want %v", ground, point, got, want)
		}
		wantNear(t, "the height, in hundreds", ground.Height(point.X, point.Z)/100, point.Y/100)
	})
	if (Triangle{{}, {X: 1}, {X: 2}}).Contains(5, 0) || !(Triangle{{}, {X: 1}, {Z: 1}}).Contains(0.5, 0) {
		t.Error("a line contains a point beyond its end, or a triangle does not contain its edge")
	}
}

func TestConvertingCommutesWithRotating(t *testing.T) {
	frames := []Frame{FrameStormworks(), FrameLovr(), FrameNanos(), FrameLocust()}
	forAll(t, func(s sampler) {
		from, to, q, v := frames[s.IntN(4)], frames[s.IntN(4)], s.rotation(), s.vector()
		wantVector(t, "converted and then rotated",
			ConvertRotation(q, from, to).Rotate(ConvertPosition(v, from, to)), ConvertPosition(q.Rotate(v), from, to))
		wantVector(t, "there and back", ConvertPosition(ConvertPosition(v, from, to), to, from), v)
	})
}

func TestEnginesAgreeOnClimbingToTheRight(t *testing.T) {
	wantVector(t, "a position", ConvertPosition(Vec3{X: 100, Y: 200, Z: 300}, FrameNanos(), FrameLovr()), Vec3{X: 2, Y: 3, Z: -1})
	forAll(t, func(s sampler) {
		climb, right, bank := s.within(1.5), s.within(3), s.within(3)
		nanos := Rotator{Pitch: maths.Deg(climb), Yaw: maths.Deg(right), Roll: maths.Deg(bank)}.Quat()
		wantRotation(t, "in LÖVR", ConvertRotation(nanos, FrameNanos(), FrameLovr()), LovrEuler(climb, -right, -bank))
		wantRotation(t, "in controlMath", ConvertRotation(nanos, FrameNanos(), FrameLocust()), LocustYawPitchRoll(-right, climb, bank))
		wantVector(t, "in Stormworks", ConvertRotation(nanos, FrameNanos(), FrameStormworks()).Rotate(Vec3{X: 1, Y: 2, Z: 3}),
			Rotate3D(Vec3{X: 1, Y: 2, Z: 3}, right, climb, bank))
	})
}

func TestCameraLooksAlongAndBanksWithTheBody(t *testing.T) {
	forAll(t, func(s sampler) {
		roll := s.within(3)
		_, bodyUp, nose := LocustYawPitchRoll(s.within(3), s.within(1.5), roll).Basis()
		camera := LocustLookRotation(nose.Scale(50), roll)
		wantVector(t, "the camera's -Z", camera.Rotate(Vec3{Z: -1}), nose)
		wantVector(t, "the camera's up", camera.Rotate(Vec3{Y: 1}), bodyUp)
	})
	wantVector(t, "the -Z of a camera that looks down", LocustLookRotation(Vec3{Y: -2}, 0).Rotate(Vec3{Z: -1}), Vec3{Y: -1})
}

func TestAngleToIsTheShortestTurn(t *testing.T) {
	wantNear(t, "half a turn", LocustAngleTo(0, math.Pi), math.Pi)
	wantNear(t, "half a turn back", LocustAngleTo(math.Pi, 0), math.Pi)
	forAll(t, func(s sampler) {
		from, to := s.within(50), s.within(50)
		turn := LocustAngleTo(from, to)
		if turn <= -math.Pi || turn > math.Pi {
			t.Errorf("from %v to %v is %v", from, to, turn)
		}
		wantNear(t, "what is left after the turn", math.Remainder(from+turn-to, maths.Tau), 0)
	})
}

func TestTwoHalfStepsOfLagMakeOne(t *testing.T) {
	forAll(t, func(s sampler) {
		dt, seconds := s.Float64(), s.Float64()*3
		half := LocustLag(dt/2, seconds)
		wantNear(t, "the share closed", Lerp(half, 1, half), LocustLag(dt, seconds))
	})
}

func TestFramingAtCentreAndEdges(t *testing.T) {
	forAll(t, func(s sampler) {
		camera, fov, depth := LocustCamera{s.vector(), s.rotation()}, 90+s.within(60), 60+s.within(50)
		halfHeight := depth * math.Tan(maths.Rad(fov)/2)
		at := func(y, z float64) LocustFrame {
			return LocustFraming(camera, fov, camera.Position.Add(camera.Rotation.Rotate(Vec3{X: 0, Y: y, Z: z})), halfHeight)
		}
		for _, y := range []float64{-1, 0, 1} {
			wantNear(t, "ScreenY", at(y*halfHeight, -depth).ScreenY, y)
		}
		wantNear(t, "Fill", at(0, -depth).Fill, 1)
		if at(0, -depth).Behind || at(1, depth) != (LocustFrame{Behind: true}) {
			t.Errorf("ahead gives %v, and behind %v", at(0, -depth), at(1, depth))
		}
	})
}

func TestCompressionError(t *testing.T) {
	if got, want := (Rotator{Pitch: -90, Yaw: 359.9, Roll: math.NaN()}).Bytes(), [3]uint8{192, 0, 0}; got != want {
		t.Errorf("the bytes are %v, want %v", got, want)
	}
	forAll(t, func(s sampler) {
		r := Rotator{Pitch: s.within(1000), Yaw: s.within(1000), Roll: s.within(1000)}
		if coarse, fine := maths.RotatorFromBytes(r.Bytes()), maths.RotatorFromShorts(r.Shorts()); !coarse.Equals(r, 0.703125) || !fine.Equals(r, 0.00275) {
			t.Errorf("%v comes back as %v and %v", r, coarse, fine)
		}
	})
}

func TestEngineMathsAllocatesNothing(t *testing.T) {
	actor := NanosActor{Vec3{X: 1, Y: 2, Z: 3}, Rotator{Pitch: 10, Yaw: 20, Roll: 30}, Vec3{X: 1, Y: 1, Z: 1}}
	if n := testing.AllocsPerRun(10, func() {
		v, r := NanosRelativeTo(Vec3{X: 4, Y: 5, Z: 6}, maths.RotatorFromBytes(actor.Rotation.Bytes()), actor)
		q := ConvertRotation(NanosRInterpConstantTo(r, actor.Rotation, 1, 2).Quat(), FrameNanos(), FrameLovr())
		sink = LovrSlerp(q, LovrLookDir(v, r.Forward()), 0.5).Mul(LocustLookRotation(v, 1)).W
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

var sink float64
