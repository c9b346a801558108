package probe

import (
	"math"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A dial is a subject seen as a function of one angle. If that angle is the
// difference of two inputs, base is the one subtracted.
type dial struct {
	*subject
	inputsAt func(angle, base float64) []float64
}

func (d dial) at(angle, base float64) float64 { return d.subject.at(d.inputsAt(angle, base)...) }

func (s *subject) wrap() *Meaning {
	switch len(s.inputs) {
	case 1:
		return s.wrapOf(0, -1, nil)
	case 2:
		if m := s.wrapWithPeriod([]int{0}, 1); m != nil {
			return m
		}
		if m := s.wrapWithPeriod([]int{1}, 0); m != nil {
			return m
		}
		return s.wrapOf(0, 1, nil)
	case 3:
		for _, order := range rotation.Orders(3) {
			if m := s.wrapWithBounds(order); m != nil {
				return m
			}
		}
		return s.wrapWithPeriod([]int{0, 1}, 2)
	}
	return nil
}

// wrapOf fits a wrap of input plus, less input minus unless that is -1. The
// other inputs are those of fixed.
func (s *subject) wrapOf(plus, minus int, fixed []float64) *Meaning {
	m := dial{s, func(angle, base float64) []float64 {
		inputs := make([]float64, len(s.inputs))
		copy(inputs, fixed)
		if inputs[plus] = angle; minus >= 0 {
			inputs[plus], inputs[minus] = base+angle, base
		}
		return inputs
	}}.fit()
	if m == nil {
		return nil
	}
	m.Args = s.operands(plus)
	if minus >= 0 {
		m.Args[0].Minus = &s.inputs[minus]
		if m.Scale < 0 {
			m.Scale, m.Args[0] = -m.Scale, Operand{Plus: &s.inputs[minus], Minus: &s.inputs[plus]}
		}
	}
	return m
}

func (s *subject) wrapWithPeriod(angles []int, period int) *Meaning {
	order, minus := []int{angles[0], period}, -1
	if len(angles) > 1 {
		minus = angles[1]
	}
	reduces := func(x, period, to float64) bool { return near(math.Abs(s.at(s.arranged(order, x, period)...)), to) }
	if !reduces(400, 360, 40) || !reduces(8, 7, 1) || !reduces(2, 7, 2) {
		return nil
	}
	m := s.wrapOf(angles[0], minus, s.arranged(order, 0, 360))
	if m == nil || m.Period != 360 {
		return nil
	}
	m.Args = append(m.Args, s.operands(period)...)
	m.Centred, m.Period, m.Low, m.High = m.Low < 0, 0, 0, 0
	return m
}

func (s *subject) wrapWithBounds(order []int) *Meaning {
	if !near(s.at(s.arranged(order, 200, -180, 180)...), -160) || !near(s.at(s.arranged(order, 10, 2, 9)...), 3) ||
		!near(s.at(s.arranged(order, 4, 2, 9)...), 4) {
		return nil
	}
	m := s.wrapOf(order[0], -1, s.arranged(order, 0, -180, 180))
	if m == nil || m.Kind != Wrap || m.Low != -180 {
		return nil
	}
	m.Args, m.Period, m.Low, m.High = s.operands(order...), 0, 0, 0
	return m
}

// A line is what a dial does between its jumps.
type line struct{ slope, offset float64 }

func (l line) at(x float64) float64 { return l.slope*x + l.offset }

func (d dial) fit() *Meaning {
	const x, step = 1.0 / 64, 1.0 / 256
	y := d.at(x, 0)
	slope := (d.at(x+step, 0) - y) / step
	if !(math.Abs(slope) > 1e-9) || !within(d.at(x+2*step, 0), y+2*step*slope, 1e-9*max(1, math.Abs(y))) {
		return nil
	}
	l := line{slope, y - slope*x}
	var periods []float64
	for _, side := range [...]float64{1, -1} {
		if period := d.firstBreak(l, side); period > 0 {
			periods = append(periods, period)
		}
	}
	slices.Sort(periods)
	for _, period := range slices.Backward(slices.CompactFunc(periods, near)) {
		if m := d.survey(l, period).meaning(); m != nil {
			return m
		}
	}
	return nil
}

// firstBreak walks away from zero until the dial leaves its line, and returns the
// period that the jump or fold there implies. Each stride is under double the
// last, so that it cannot pass two jumps.
func (d dial) firstBreak(l line, side float64) float64 {
	for x := side * 0.05; math.Abs(x) < 2e5; x *= 1.9 {
		y := d.at(x, 0)
		if near(y, l.at(x)) {
			continue
		}
		switch slope := (d.at(x*1.001, 0) - y) / (x * 0.001); {
		case near(slope/l.slope, 1):
			return math.Abs(y - l.at(x))
		case near(slope/l.slope, -1):
			return math.Abs(y + l.at(x))
		}
		break
	}
	return 0
}

// A reading is one run of a dial. Its turns are the input, in periods and signed as the output.
type reading struct {
	inputs           []float64
	turns, got, line float64
}

// A survey is a dial's readings in order, over five periods.
type survey struct {
	dial
	line     line
	period   float64
	readings []reading
}

const readingsPerTurn = 12

func (d dial) survey(l line, period float64) survey {
	s := survey{dial: d, line: l, period: period}
	inputPeriod := period / math.Abs(l.slope)
	for k := -readingsPerTurn * 5 / 2; k < readingsPerTurn*5/2; k++ {
		turns := (float64(k) + 1.0/3) / readingsPerTurn
		angle := math.Copysign(inputPeriod, l.slope) * turns
		inputs := d.inputsAt(angle, inputPeriod*wrapped(float64(k*5), 0, readingsPerTurn)/readingsPerTurn)
		s.readings = append(s.readings, reading{inputs, turns, d.subject.at(inputs...), l.at(angle)})
	}
	return s
}

func (s survey) close(a, b float64) bool { return within(a, b, 3*rotation.Tolerance*s.period) }

// offset returns the line's, without the rounding error that it was measured with.
func (s survey) offset() float64 { return math.Round(s.line.offset*1e9) / 1e9 }

// keeps reports whether a reading points the way that its input does.
func (s survey) keeps(r reading) bool { return s.close(signed(r.got-r.line, s.period), 0) }

// firstTurn returns the readings within one period of zero, which any wrap must get right.
func (s survey) firstTurn() []reading {
	middle := len(s.readings) / 2
	return s.readings[middle-readingsPerTurn : middle+readingsPerTurn]
}

func (s survey) meaning() *Meaning {
	period := s.period
	if turn := rotation.FullTurn(period); turn != 0 {
		period = turn
	}
	m := &Meaning{Kind: Wrap, Scale: snapScale(s.line.slope), Period: period, Low: -period / 2, High: period / 2}
	folds := func(r reading) bool { return s.close(r.got, math.Abs(signed(r.line, s.period))) }
	switch {
	case every(s.firstTurn(), folds):
		m.Kind, m.Scale, m.Low = Separation, math.Abs(m.Scale), 0
		return m
	case every(s.firstTurn(), s.keeps):
		return s.withRange(m)
	case rotation.FullTurn(period) != 0:
		return s.withWrongBranch(m)
	}
	return nil
}

// withRange finds the range into which the longest run of readings falls.
func (s survey) withRange(m *Meaning) *Meaning {
	from, to := 0, 0
	for _, quarters := range [...]float64{-2, 0, -4, -1, -3, 1, 2} {
		low := quarters * m.Period / 4
		start := 0
		for i, r := range s.readings {
			if !s.close(r.got, wrapped(r.line, low, s.period)) {
				start = i + 1
			} else if i+1-start > to-from {
				from, to, m.Low, m.High = start, i+1, low, low+m.Period
			}
		}
	}
	if to-from < readingsPerTurn*3/2 {
		return nil
	}
	resultAt := func(y float64) float64 { return s.dial.at((y-s.offset())/m.Scale, 0) }
	m.OpenHigh = s.close(resultAt(m.High), m.Low)
	m.OpenLow = !m.OpenHigh && s.close(resultAt(m.Low), m.High)
	m.Reach = profile.Range{Lo: math.Inf(-1), Hi: math.Inf(1)}
	edge := func(i int) float64 {
		return math.Floor(s.readings[i].turns*readingsPerTurn) / readingsPerTurn * m.Period
	}
	if to < len(s.readings) {
		m.Reach.Hi, m.Miss = edge(to), s.missAt(ShortReach, s.readings[to], m)
	}
	if from > 0 {
		m.Reach.Lo, m.Miss = edge(from), s.missAt(ShortReach, s.readings[from-1], m)
		// Unlike an if statement, fmod goes on jumping on the side where it is wrong.
		if far := s.readings[0]; to == len(s.readings) && s.keeps(far) && !s.close(far.got, far.line) && far.got > m.Low-m.Period {
			m.Miss.Fault = Truncates
		}
	}
	if m.Miss != nil && m.Miss.Fault == ShortReach && rotation.FullTurn(2*m.Period) != 0 {
		return s.withHalfStep(m)
	}
	return m
}

// withHalfStep reports a dial that steps by a half turn where it passes ± a half turn.
func (s survey) withHalfStep(m *Meaning) *Meaning {
	still := func(r reading) bool { return s.close(r.got, r.line) }
	if !every(s.firstTurn(), still) {
		return m
	}
	m.Period, m.Low, m.High = 2*m.Period, -m.Period, m.Period
	m.Reach = profile.Range{Lo: m.Low, Hi: m.High}
	beyond := s.readings[len(s.readings)/2+readingsPerTurn+2]
	if still(beyond) {
		beyond = s.readings[len(s.readings)/2-readingsPerTurn-2]
	}
	m.Miss = s.missAt(WrongBranch, beyond, m)
	return m
}

// withWrongBranch reports a dial that reaches into ± a half turn from both
// sides, but turns the angles of a branch round.
func (s survey) withWrongBranch(m *Meaning) *Meaning {
	readings := s.firstTurn()
	wrong := slices.DeleteFunc(slices.Clone(readings), s.keeps)
	mistaken := func(r reading) bool {
		want := signed(r.line, s.period)
		return s.close(r.got, -want) || s.close(signed(r.got-want, s.period/2), 0) || s.close(signed(r.got+want, s.period), 0)
	}
	movesUp := slices.ContainsFunc(readings, func(r reading) bool { return r.turns < 0 && !s.close(r.got, r.line) })
	movesDown := slices.ContainsFunc(readings, func(r reading) bool { return r.turns > 0 && !s.close(r.got, r.line) })
	keepsSign := slices.ContainsFunc(readings, func(r reading) bool { return r.got < 0 && s.keeps(r) })
	if !s.close(s.line.offset, 0) || !movesUp || !movesDown || !keepsSign || len(wrong) > len(readings)/2 || !every(wrong, mistaken) {
		return nil
	}
	m.Reach = profile.Range{Lo: m.Low, Hi: m.High}
	m.Miss = s.missAt(WrongBranch, wrong[len(wrong)-1], m)
	return m
}

func (s survey) missAt(fault Fault, r reading, m *Meaning) *Miss {
	return s.miss(fault, r.inputs, r.got, wrapped(r.line, m.Low, m.Period))
}
