package maths

import (
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var edgeInts = []int64{0, 1, -1, 2, -2, 3, -7, 63, 64, -63, -64, 1 << 53, 1<<53 + 1, -1<<53 - 1,
	math.MaxInt64, math.MaxInt64 - 1, math.MinInt64, math.MinInt64 + 1}

// The definitions of % are those of each version's source, on Go's slow but exact math.Mod.
func TestFloatRemainders(t *testing.T) {
	check := func(a, b float64) {
		fmod := math.Mod(a, b)
		in53, in54 := fmod, fmod
		if fmod*b < 0 {
			in53 += b
		}
		if fmod != 0 && (fmod < 0) != (b < 0) {
			in54 += b
		}
		if !sameFloat(Fmod(a, b), fmod) || !sameFloat(ModFloat53(a, b), in53) || !sameFloat(ModFloat(a, b), in54) {
			t.Fatalf("%v %% %v gives %v, %v and %v; want %v, %v and %v",
				a, b, Fmod(a, b), ModFloat53(a, b), ModFloat(a, b), fmod, in53, in54)
		}
	}
	edges := append([]float64{1e-200, -3e-200, 5e-324, -1e-20, Tau}, edgeFloats...)
	for _, a := range edges {
		for _, b := range edges {
			check(a, b)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		a, b := sized(-30, 30)(random)
		multiple := math.Round(a) * b
		for _, a := range []float64{a, multiple, math.Nextafter(multiple, 0), math.Nextafter(multiple, multiple*2)} {
			check(a, b)
		}
	}
}

func TestIntegerDivisionFloors(t *testing.T) {
	for _, a := range edgeInts {
		for _, b := range edgeInts[1:] {
			q, m := FloorDivInt(a, b), ModInt(a, b)
			if q*b+m != a || m != 0 && (m < 0) != (b < 0) || uint64(AbsInt(m)) >= uint64(AbsInt(b)) {
				t.Errorf("%d // %d = %d, remainder %d", a, b, q, m)
			}
		}
	}
}

func TestShifts(t *testing.T) {
	for _, test := range []struct{ a, n, left, right int64 }{
		{-1, 1, -2, math.MaxInt64}, {1, -1, 0, 2}, {1, 63, math.MinInt64, 0}, {-1, 64, 0, 0}, {-1, -64, 0, 0},
		{5, 0, 5, 5}, {-1, math.MinInt64, 0, 0},
	} {
		if left, right := ShiftLeft(test.a, test.n), ShiftRight(test.a, test.n); left != test.left || right != test.right {
			t.Errorf("%d shifted by %d is %d and %d, want %d and %d", test.a, test.n, left, right, test.left, test.right)
		}
	}
}

func TestMixedComparisonIsExact(t *testing.T) {
	floats := slices.Clone(edgeFloats)
	for _, i := range edgeInts {
		floats = append(floats, float64(i), math.Nextafter(float64(i), 0))
	}
	for _, i := range edgeInts {
		for _, f := range floats {
			var want [5]bool
			if f == f {
				order := new(big.Float).SetInt64(i).Cmp(big.NewFloat(f))
				want = [5]bool{order == 0, order < 0, order <= 0, order > 0, order >= 0}
			}
			got := [5]bool{EqualIntFloat(i, f), LessIntFloat(i, f), LessEqualIntFloat(i, f), LessFloatInt(f, i), LessEqualFloatInt(f, i)}
			if converted, ok := FloatToInt(f); got != want || want[0] != (ok && converted == i) {
				t.Errorf("%d against %v: got %v, want %v", i, f, got, want)
			}
		}
	}
}

func TestMinAndMaxKeepLuasOrder(t *testing.T) {
	nan, minusZero := math.NaN(), math.Copysign(0, -1)
	for i, pair := range [][2]float64{{Max(1, nan), 1}, {Max(nan, 1), nan}, {Min(0, minusZero), 0}, {Min(3, 2), 2},
		{MaxJIT(1, nan), nan}, {MinJIT(nan, 1), 1}, {MinJIT(0, minusZero), minusZero}} {
		if !sameFloat(pair[0], pair[1]) {
			t.Errorf("case %d gives %v, want %v", i, pair[0], pair[1])
		}
	}
}

// On arm64 Go fuses every product that it may, so the listing shows any that lacks a conversion.
func TestMathsFusesNothing(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S", ".", "..")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
	listing, err := build.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %.1000s", err, listing)
	}
	fused := regexp.MustCompile(`\((\S+\.go):(\d+)\)\s+FN?M(?:ADD|SUB)D`).FindAllStringSubmatch(string(listing), -1)
	if len(fused) == 0 {
		t.Fatal("the listing does not even show the calls of math.FMA")
	}
	for _, place := range fused {
		source, _ := os.ReadFile(place[1])
		number, _ := strconv.Atoi(place[2])
		if line := strings.Split(string(source), "\n")[number-1]; !strings.Contains(line, "math.FMA") {
			t.Errorf("%s:%d fuses a product with a sum: %s", place[1], number, line)
		}
	}
}
