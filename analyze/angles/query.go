package angles

import (
	"math"
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A view is an analysis of the graph that knows the value of every expression.
type view struct {
	*Analysis
	trail *flow.Trail
}

// At describes an expression, or a name that is declared or assigned, for an editor.
// The unit is empty if it is unknown, only a guess, or differs between calls.
// The description, like "an angle in radians, in [-pi, pi]", is empty if nothing is known.
func At(program *analyze.Program, e parse.Expr) (unit, description string) {
	v := analyze.Memo(program, func(program *analyze.Program) view {
		trail := flow.TrailOf(program)
		return view{solve(program, trail.Graph), trail}
	})
	f := v.agreed(v.trail.At(e))
	if f.Unit == 0 {
		return "", ""
	}
	if f.Why.IsFirm() {
		unit = f.Unit.String()
	}
	return unit, f.String()
}

// agreed returns what holds for all of values, if they have one named unit.
func (a *Analysis) agreed(values []*flow.Value) Fact {
	var all Fact
	for _, v := range values {
		f := a.Fact(v)
		switch f.Unit = standard(f.Unit); {
		case v.Op == flow.Nil || f.Unit == 0 && v.IsConst():
		case f.Unit == 0 || all.Unit != 0 && f.Unit != all.Unit:
			return Fact{}
		case all.Unit == 0:
			all = f
		default:
			all.Range = all.Range.join(f.Range)
			if f.Role != all.Role {
				all.Role = 0
			}
		}
	}
	return all
}

// String describes an angle whose unit is known.
func (f Fact) String() string {
	text := [...]string{
		0: "an angle", Circle: "a full-circle angle", Bounded: "a bounded angle", Short: "a wrapped difference",
		Raw: "an unwrapped difference", Unwrapped: "an angle",
	}[f.Role]
	if f.Rate {
		text = "a rate"
	}
	if text += " in " + f.Unit.String(); !f.Why.IsFirm() {
		text = "probably " + text
	}
	if f.Range.IsFinite() && f.Range.Width() > 0 {
		text += ", in " + f.Range.String()
	}
	return text
}

func (i Interval) String() string { return "[" + Spell(i.Lo) + ", " + Spell(i.Hi) + "]" }

// Spell writes a number for a message, with a few digits or as a multiple of pi.
func Spell(x float64) string {
	if x < 0 {
		return "-" + Spell(-x)
	}
	for multiple, text := range map[float64]string{0.5: "pi/2", 1: "pi", 1.5: "3pi/2", 2: "2pi", 3: "3pi", 4: "4pi"} {
		if math.Abs(x-multiple*math.Pi) < 1e-9 {
			return text
		}
	}
	if x < 1e-9 {
		return "0"
	}
	if x >= 1000 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 4, 64)
}

// A Signature gives the units of a function's parameters and results. Those that are not known are 0.
type Signature struct {
	File            *parse.File
	Func            *parse.Function
	Params, Results []profile.Unit
}

// Signatures lists the functions that take or give an angle in the same unit at every call, in order of file and place.
func (a *Analysis) Signatures() []Signature {
	runs := map[*parse.Function][]*flow.Frame{}
	for _, frame := range a.graph.Frames {
		runs[frame.Func] = append(runs[frame.Func], frame)
	}
	var signatures []Signature
	for _, file := range a.program.Files {
		for _, function := range file.Functions {
			s := Signature{File: file, Func: function}
			s.Params = a.columnUnits(runs[function], func(f *flow.Frame) []*flow.Value { return f.Params })
			s.Results = a.columnUnits(runs[function], func(f *flow.Frame) []*flow.Value { return f.Results })
			if slices.ContainsFunc(slices.Concat(s.Params, s.Results), func(unit profile.Unit) bool { return unit != 0 }) {
				signatures = append(signatures, s)
			}
		}
	}
	return signatures
}

func (a *Analysis) columnUnits(frames []*flow.Frame, row func(*flow.Frame) []*flow.Value) []profile.Unit {
	var units []profile.Unit
	for i := 0; ; i++ {
		var column []*flow.Value
		for _, frame := range frames {
			if values := row(frame); i < len(values) {
				column = append(column, values[i])
			}
		}
		if column == nil {
			return units
		}
		f := a.agreed(column)
		if !f.Why.IsFirm() {
			f.Unit = 0
		}
		units = append(units, f.Unit)
	}
}

// IsShared reports whether the code of v also runs for another caller, where it is not the same kind of angle.
func (a *Analysis) IsShared(v *flow.Value) bool {
	return v.Frame.Call != nil && slices.ContainsFunc(a.values, func(w *flow.Value) bool {
		return w.Node == v.Node && w.Op == v.Op && (a.of(w).Role != a.of(v).Role || a.of(w).Unit != a.of(v).Unit)
	})
}

// A Want is what the weightiest use of a value takes it for.
type Want struct {
	Measure
	// IsConverted says that the use converts it, IsTaken that it is a parameter or a field, and GoesRound that it ends as a direction.
	IsConverted, IsTaken, GoesRound bool
}

// Wanted returns what the uses of v take it for.
func (a *Analysis) Wanted(v *flow.Value) Want {
	d := a.of(v).demand
	return Want{d.Measure, d.rank == fromConversion, d.rank == fromSink, d.goesRound}
}

// IsConversionStep reports whether v scales an angle by a sign, by a conversion, or by the 180 or the pi of one.
func IsConversionStep(v *flow.Value) bool {
	_, k, ok := scaling(v)
	from, _ := conversion(k)
	size := max(math.Abs(k), 1/math.Abs(k))
	return ok && (from != 0 || size == 1 || size == 180 || near(size, math.Pi))
}
