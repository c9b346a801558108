package rules

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file tries each fix before it is offered, by running the code that it changes.

// A Cure says which changes of a result put a fault right. A fix is proven if it makes
// some such change, and leaves every other result as it was, NaN included.
type Cure struct {
	mends func(t experiment.Trial, before, after experiment.Result) bool
	turn  float64 // for a wrap into half a turn each way, which a fix adds whole
	// isForAngles says that it would spoil any other number.
	isForAngles bool
}

// curesFailure is for code that raises an error or gives nil, and so has no right result to lose.
var curesFailure = &Cure{mends: func(_ experiment.Trial, before, after experiment.Result) bool {
	return before.IsNil && !after.IsNil
}}

// curesIgnoredArgument is for a call that drops one of its arguments, and so is right only by chance.
var curesIgnoredArgument = &Cure{mends: func(_ experiment.Trial, _, after experiment.Result) bool { return !after.IsNil }}

// clampsInto moves a number that is outside a range to its nearest end.
func clampsInto(low, high float64) *Cure {
	return &Cure{mends: func(_ experiment.Trial, before, after experiment.Result) bool {
		return after.Number == min(max(before.Number, low), high)
	}}
}

// wrapsInto moves an angle by whole turns into the turn that starts at low.
func wrapsInto(low, turn float64) *Cure {
	// A script's own wrap may take 6.28 for a turn, which adds up over many turns.
	const rounding = 2e-3
	cure := &Cure{isForAngles: true, mends: func(_ experiment.Trial, before, after experiment.Result) bool {
		turns := (before.Number - after.Number) / turn
		isInside := math.Abs((after.Number-low)/turn-0.5) <= 0.5+rounding
		return isInside && math.Abs(turns-math.Round(turns)) <= rounding*math.Abs(math.Round(turns))
	}}
	if low < 0 {
		cure.turn = turn
	}
	return cure
}

// rescales converts every result by a factor. That leaves none as it was, so it is
// for an angle whose unit, and the unit that is wanted, are both beyond doubt.
//
// It is nil for an angle that is read as too small. Degrees taken for radians go round
// and round, which nothing makes up for. But turns taken for radians still rise and fall
// with the angle, so a gain or the other side of a comparison may have been tuned to them.
func rescales(factor float64) *Cure {
	if factor > 1 {
		return nil
	}
	return &Cure{isForAngles: true, mends: func(_ experiment.Trial, before, after experiment.Result) bool {
		return isAlike(after.Number, before.Number*factor)
	}}
}

// isAlike allows for rounding, and takes NaN to be like itself.
func isAlike(a, b float64) bool {
	return a == b || math.IsNaN(a) && math.IsNaN(b) || math.Abs(a-b) <= 1e-9*max(1, min(math.Abs(a), math.Abs(b)))
}

// A verdict is what a trial makes of a fix, from the worst.
type verdict uint8

const (
	breaks   verdict = iota // it is not offered
	unproven                // it rests on intent, so only an editor offers it
	proven
)

// tryFixes drops the fixes that break something, and marks those that are proven.
func (p *pass) tryFixes() {
	room := p.roomToGrow()
	for i := range p.findings {
		f := &p.findings[i]
		if f.Fix == nil {
			continue
		}
		worst := proven
		if f.Cure != nil && f.Cure.isForAngles && p.restsOnCaller(f) {
			worst = unproven
		}
		for j := range f.Fix.Edits {
			worst = min(worst, p.tryEdit(f.File, &f.Fix.Edits[j], f.Cure))
		}
		growth := f.Fix.growth()
		switch {
		case worst == breaks || growth > room:
			f.Fix = nil
		case worst == proven && f.Severity > Hint:
			f.IsProven, room = true, room-max(growth, 0)
		}
	}
}

// restsOnCaller reports whether a finding is in a function that the script calls with arguments, and has grounds
// outside it. Another caller may give it a number that is no angle, as to a PID that also holds a height.
func (p *pass) restsOnCaller(f *Finding) bool {
	isOutside := func(function *parse.Function) bool {
		return slices.ContainsFunc(f.Notes, func(n Note) bool { return n.File != f.File || !function.Span().Contains(n.Span) })
	}
	isCallback := func(function *parse.Function) bool {
		return slices.ContainsFunc(p.program.Bindings(f.File), func(b profile.Binding) bool { return p.program.Resolve(f.File, b.Func).Function() == function })
	}
	return slices.ContainsFunc(f.File.Functions, func(function *parse.Function) bool {
		return len(function.Params) > 0 && function.Span().Contains(f.Span) && isOutside(function) && !isCallback(function)
	})
}

// roomToGrow returns how many characters fixes may add before the engine refuses the script.
// One that is too long already must be minified on its way, and has no limit that can be known.
func (p *pass) roomToGrow() int {
	if !p.program.IsController() {
		return math.MaxInt
	}
	code := p.program.Entry.Source.Display(p.program.Entry.Code)
	if room := longestScript - (utf8.RuneCountInString(code) - strings.Count(code, "\r\n")); room >= 0 {
		return room
	}
	return math.MaxInt
}

func (f *Fix) growth() (bytes int) {
	for _, edit := range f.Edits {
		bytes += len(edit.Text) - (edit.Span.End - edit.Span.Start)
	}
	return bytes
}

// tryEdit runs one edit. It may spell the edit's integer as a float, to keep that what it was.
func (p *pass) tryEdit(file *parse.File, edit *Edit, cure *Cure) verdict {
	rewrite, ok := experiment.RewriteOf(p.program, file, edit.Span, edit.Text)
	switch {
	case !ok:
		return unproven
	case !rewrite.Fits() || cure != nil && cure.turn != 0 && isHalfWrapped(rewrite.Place, cure.turn):
		return breaks
	}
	mendsSome, changesOthers := false, false
	for trial := range rewrite.Trials() {
		if p.losesFloat(trial) {
			if _, err := strconv.Atoi(edit.Text); err != nil {
				return breaks
			}
			edit.Text += ".0"
			return p.tryEdit(file, edit, cure)
		}
		if cure == nil {
			return unproven
		}
		mends, changes := cure.judge(trial)
		mendsSome, changesOthers = mendsSome || mends, changesOthers || changes
	}
	if mendsSome && !changesOthers {
		return proven
	}
	return unproven
}

// losesFloat reports whether a float becomes an integer, which prints otherwise, and
// which FiveM's natives read as the bits of a float.
func (p *pass) losesFloat(t experiment.Trial) bool {
	before := t.Before.At(0)
	hasIntegers := p.program.Dialect.HasIntegers() && p.program.Dialect != parse.AnyLua
	return hasIntegers && !math.IsNaN(before.Number) && !before.IsInteger && t.After.At(0).IsInteger && len(t.Inputs) == 0
}

// judge reports whether a trial shows the cure, and whether it shows any other change.
func (c *Cure) judge(t experiment.Trial) (mends, changesOthers bool) {
	if t.After.Failed || !t.Before.Failed && !slices.Equal(t.Before.Calls, t.After.Calls) {
		return false, true
	}
	for i := range max(len(t.Before.Results), len(t.After.Results)) {
		switch before, after := t.Before.At(i), t.After.At(i); {
		case before.IsNil == after.IsNil && isAlike(before.Number, after.Number):
		case c.mends(t, before, after):
			mends = true
		default:
			changesOthers = true
		}
	}
	return mends, changesOthers
}

// isHalfWrapped reports whether an angle goes on to be shifted by half a turn, or to a
// remainder. Then its author wrote a wrap, which is to be mended and not doubled.
func isHalfWrapped(at experiment.Place, turn float64) bool {
	for n := at.Program.Parent(at.File, at.Node); ; n = at.Program.Parent(at.File, n) {
		switch e := n.(type) {
		case *parse.Paren:
		case *parse.Binary:
			shift, _ := at.Program.Constant(at.File, e.Right)
			if e.Op != parse.Add && e.Op != parse.Sub {
				return e.Op == parse.Mod
			} else if math.Abs(math.Abs(shift)/turn-0.5) < 0.01 {
				return true
			}
		default:
			return false
		}
	}
}
