package maths

import (
	"encoding/binary"
	"flag"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
)

var accuracySamples = flag.Int("accuracy-samples", 400, "inputs per range in TestElementaryAccuracy")

// A draw picks an argument, or two.
type draw func(*rand.Rand) (x, y float64)

// The draws round each product, so that they give the same inputs everywhere.
func between(r *rand.Rand, low, high float64) float64 { return low + float64(r.Float64()*(high-low)) }

func uniform(low, high float64) draw {
	return func(r *rand.Rand) (float64, float64) { return between(r, low, high), between(r, low, high) }
}

// sized draws numbers of either sign, evenly among the exponents from low to high.
func sized(low, high int) draw {
	return func(r *rand.Rand) (float64, float64) {
		one := func() float64 { return math.Ldexp(between(r, 1, 2)*float64(r.IntN(2)*2-1), low+r.IntN(high-low)) }
		return one(), one()
	}
}

func changed(d draw, change func(x, y float64) (float64, float64)) draw {
	return func(r *rand.Rand) (float64, float64) { return change(d(r)) }
}

var (
	angleDraws = []draw{uniform(-7, 7), uniform(-3e4, 3e4), sized(-40, 45), sized(-1074, 1023),
		changed(sized(0, 44), func(x, _ float64) (float64, float64) { return math.Round(x) * (math.Pi / 2), 0 })}
	sineDraws = []draw{uniform(-1, 1), sized(-60, -1),
		changed(sized(-52, -2), func(x, _ float64) (float64, float64) { return signOf(x) - x, 0 })}
	logDraws = []draw{uniform(0, 3),
		changed(sized(-1074, 1023), func(x, _ float64) (float64, float64) { return math.Abs(x), 0 }),
		changed(sized(-52, -3), func(x, _ float64) (float64, float64) { return 1 + x, 0 })}
	powDraws = []draw{uniform(0, 10),
		changed(uniform(-30, 30), func(x, y float64) (float64, float64) { return x, math.Round(y) }),
		changed(uniform(-1, 1), func(x, y float64) (float64, float64) { return 1 + x/4, y * 740 / Log(1+x/4) }),
		changed(sized(-1074, 1023), func(x, y float64) (float64, float64) { return math.Abs(x), Sin(y) })}
	hyperbolicDraws = []draw{uniform(-1, 1), uniform(-711, 711), sized(-40, 6)}
)

type elementary struct {
	name      string
	ours, gos func(x, y float64) float64
	exact     func(x, y exact) exact
	draws     []draw
}

func unary(name string, ours, gos func(float64) float64, precise func(exact) exact, draws ...draw) elementary {
	return elementary{name, func(x, _ float64) float64 { return ours(x) }, func(x, _ float64) float64 { return gos(x) },
		func(x, _ exact) exact { return precise(x) }, draws}
}

func exactSinh(x exact) exact { return exactExp(x).minus(exactExp(x.negated())).doubled(-1) }
func exactCosh(x exact) exact { return exactExp(x).plus(exactExp(x.negated())).doubled(-1) }

func exactPow(x, y exact) exact {
	if x.Sign() < 0 {
		return exactPow(x.negated(), y).times(exactly(1 - 2*math.Abs(math.Mod(y.float(), 2))))
	}
	return exactExp(y.times(exactLog(x)))
}

var elementaries = []elementary{
	unary("Sin", Sin, math.Sin, exactSin, angleDraws...),
	unary("Cos", Cos, math.Cos, exactCos, angleDraws...),
	unary("Tan", Tan, math.Tan, func(x exact) exact { return exactSin(x).over(exactCos(x)) }, angleDraws...),
	unary("Asin", Asin, math.Asin, exactAsin, sineDraws...),
	unary("Acos", Acos, math.Acos, func(x exact) exact { return exactPi().doubled(-1).minus(exactAsin(x)) }, sineDraws...),
	unary("Atan", Atan, math.Atan, exactAtan, uniform(-4, 4), sized(-60, 60), sized(-1074, 1023)),
	{"Atan2", Atan2, math.Atan2, exactAtan2, []draw{uniform(-100, 100), sized(-12, 12), sized(-1074, 1023), sized(-1074, -1000), sized(990, 1023)}},
	unary("Exp", Exp, math.Exp, exactExp, uniform(-10, 10), uniform(-746, 710), uniform(-746, -700), sized(-60, 2)),
	unary("Log", Log, math.Log, exactLog, logDraws...),
	unary("Log2", Log2, math.Log2, func(x exact) exact { return exactLog(x).over(exactLn2()) }, logDraws...),
	unary("Log10", Log10, math.Log10, func(x exact) exact { return exactLog(x).over(exactLog(exactly(10))) }, logDraws...),
	{"Pow", Pow, math.Pow, exactPow, powDraws},
	unary("Sinh", Sinh, math.Sinh, exactSinh, hyperbolicDraws...),
	unary("Cosh", Cosh, math.Cosh, exactCosh, hyperbolicDraws...),
	unary("Tanh", Tanh, math.Tanh, func(x exact) exact { return exactSinh(x).over(exactCosh(x)) }, hyperbolicDraws...),
}

func TestElementaryAccuracy(t *testing.T) {
	for _, f := range elementaries {
		t.Run(f.name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			worst, misrounded, total := 0.0, 0, *accuracySamples*len(f.draws)
			for i := range total {
				x, y := f.draws[i%len(f.draws)](random)
				got, want := f.ours(x, y), f.exact(exactly(x), exactly(y))
				ulps := ulpsFrom(got, want)
				if ulps > 0.55 {
					t.Fatalf("%s(%v, %v) = %v, which is %.3g ulp from %v", f.name, x, y, got, ulps, want.float())
				}
				if worst = max(worst, ulps); got != want.float() {
					misrounded++
				}
			}
			share := 100 * float64(misrounded) / float64(total)
			t.Logf("at most %.4f ulp; %.3f%% of %d not correctly rounded", worst, share, total)
			if share > 0.5 {
				t.Error("too many results are not correctly rounded")
			}
		})
	}
}

var edgeFloats = []float64{0, math.Copysign(0, -1), 1, -1, 0.5, -0.5, 2, -2, 3, -3, 1e300, -1e300,
	math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}

func sameFloat(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

// Go documents C's results for zeros, infinities and NaN.
func TestElementarySpecialCases(t *testing.T) {
	for _, f := range elementaries {
		for _, x := range edgeFloats {
			for _, y := range edgeFloats {
				got, want := f.ours(x, y), f.gos(x, y)
				if !sameFloat(got, want) && !(math.Abs(got/want-1) < 1e-13) {
					t.Errorf("%s(%v, %v) = %v, want %v", f.name, x, y, got, want)
				}
			}
		}
	}
}

func TestElementaryExactResults(t *testing.T) {
	for n := -1074; n < 1024; n++ {
		x := math.Ldexp(1, n)
		if Pow(2, float64(n)) != x || Log2(x) != float64(n) {
			t.Errorf("2^%d = %v, and its logarithm is %v", n, Pow(2, float64(n)), Log2(x))
		}
	}
	for n := -22; n <= 22; n++ {
		x, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64)
		if Pow(10, float64(n)) != x || Log10(x) != float64(n) {
			t.Errorf("10^%d = %v, and its logarithm is %v", n, Pow(10, float64(n)), Log10(x))
		}
	}
	for base := -99.0; base < 100; base++ {
		for n, want := 1.0, base; math.Abs(want) < 1<<53 && n < 54; n, want = n+1, want*base {
			if got := Pow(base, n); got != want {
				t.Errorf("%v^%v = %v, want %v", base, n, got, want)
			}
		}
	}
}

// The compiler exchanges these forms freely.
func TestElementaryFormsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 200_000 {
		x, _ := angleDraws[i%len(angleDraws)](random)
		if i < len(edgeFloats) {
			x = edgeFloats[i]
		}
		if sin, cos := Sincos(x); !sameFloat(sin, Sin(x)) || !sameFloat(cos, Cos(x)) {
			t.Fatalf("Sincos(%v) = %v, %v, but Sin and Cos give %v, %v", x, sin, cos, Sin(x), Cos(x))
		}
		if !sameFloat(Atan(x), Atan2(x, 1)) {
			t.Fatalf("Atan(%v) = %v, but Atan2 gives %v", x, Atan(x), Atan2(x, 1))
		}
	}
}

// A product that the Go compiler fuses with a sum changes this digest, on arm64 or with GOAMD64=v3.
func TestElementaryBitsAreTheSameEverywhere(t *testing.T) {
	const want = 0xa1cdd068c7ae15c6
	digest, random := fnv.New64a(), rand.New(rand.NewPCG(5, 6))
	for _, f := range elementaries {
		for i := range 200_000 {
			result := f.ours(f.draws[i%len(f.draws)](random))
			digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(result)))
		}
	}
	if got := digest.Sum64(); got != want {
		t.Errorf("the digest is %#x, want %#x", got, uint64(want))
	}
}
