package orient

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

// A LostBearing is a library's function from a direction to an angle that does not undo its function from an angle to a direction.
type LostBearing struct {
	Reader, Maker *flow.Value // the arctangent, and the sine
	// The maker turns Angle into Direction, which the reader takes for Back.
	Angle, Back float64
	Direction   [2]float64
	// Inputs are the arctangent's two operands for that direction.
	Inputs  [2]flow.Input
	Grounds Grounds
}

// LostBearings lists those of some files. Only the sense is compared, as a library may count from any zero.
func (f *Facts) LostBearings(files []*parse.File) (found []LostBearing) {
	for call := range f.valuesIn(files, flow.Atan2) {
		reader, ok := bearingOf(call)
		if !ok || reader.plane != "xy" || f.firstRun(call.Frame.Func) != call.Frame || !slices.Contains(partsOfResult(call.Frame), call) {
			continue
		}
		var lost []LostBearing
		isUndone := false
		for _, fn := range call.File().Functions {
			if libraryOf(fn) != libraryOf(call.Frame.Func) && libraryOf(fn) != "" {
				continue
			}
			if b, ok := readBack(reader, f.firstRun(fn)); ok {
				isUndone, lost = isUndone || b.Back == b.Angle, append(lost, b)
			}
		}
		if !isUndone && len(lost) > 0 {
			found = append(found, lost[0])
		}
	}
	return found
}

// partsOfResult returns the numbers that a function gives, as results or in a vector.
func partsOfResult(frame *flow.Frame) (parts []*flow.Value) {
	if frame == nil || len(frame.Results) == 0 {
		return nil
	}
	result := frame.Results[0]
	if x, y := result.Field("x"), result.Field("y"); x != nil && y != nil {
		return []*flow.Value{withoutDefault(x), withoutDefault(y)}
	} else if result.Op == flow.Result && len(result.Args) == 2 {
		return result.Args // a constructor that is out of sight
	}
	return frame.Results
}

// withoutDefault returns x for "x or 0", as constructors write it.
func withoutDefault(v *flow.Value) *flow.Value {
	if v.Op == flow.Select && v.Args[0] == v.Args[1] {
		return v.Args[1]
	}
	return v
}

// readBack runs a function that gives a direction for an angle, and then a bearing on that. Back is Angle if they turn the same way.
func readBack(reader bearing, maker *flow.Frame) (LostBearing, bool) {
	parts := partsOfResult(maker)
	if len(parts) != 2 {
		return LostBearing{}, false
	}
	b := LostBearing{Reader: reader.call, Angle: 0.5, Grounds: Guess}
	var inputs []flow.Input
	for _, part := range parts {
		wave := waveIn(part)
		if wave == nil || !slices.Contains(maker.Params, wave.Args[0]) {
			return b, false
		} else if wave.Op == flow.Sin {
			b.Maker = wave
		}
		inputs = append(inputs, flow.Input{Value: wave.Args[0], Number: b.Angle})
	}
	for i, part := range parts {
		b.Direction[i], _ = flow.Eval(waveIn(part), inputs...)
	}
	if b.Maker == nil || b.Direction[0] == b.Direction[1] || inputs[0].Value != inputs[1].Value {
		return b, false
	}
	for i, operand := range reader.call.Args {
		c, _ := coordinateOf(operand)
		if operand.Op.IsComputed() {
			return b, false
		}
		b.Inputs[i] = flow.Input{Value: operand, Number: b.Direction[c.axis-'x']}
	}
	if b.Back, _ = flow.Eval(reader.call, b.Inputs[:]...); math.Abs(b.Back-b.Angle) < 1e-9 {
		b.Back = b.Angle
	}
	// fromPolar and toPolar are a pair. fromAngle and bearing need not be.
	own := func(fn *parse.Function) string { return fn.Name[len(libraryOf(fn)):] }
	if slices.ContainsFunc(words.Split(own(maker.Func)), func(word string) bool { return words.Contains(own(reader.call.Frame.Func), word) }) {
		b.Grounds = Behaviour
	}
	return b, true
}

// waveIn returns the sine or cosine that v is a multiple of, by something that is not negated.
func waveIn(v *flow.Value) *flow.Value {
	isWave := func(v *flow.Value) bool { return v.Op == flow.Sin || v.Op == flow.Cos }
	if isWave(v) {
		return v
	}
	if i := slices.IndexFunc(v.Args, isWave); v.Op == flow.Mul && i >= 0 && v.Args[1-i].Op != flow.Neg && !v.Args[1-i].IsConst() {
		return v.Args[i]
	}
	return nil
}
