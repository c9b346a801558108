package orient

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/rotation"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file checks the laws that hold among the functions of a quaternion library,
// whether or not the program calls them. Each has been run to see what it does.

// libraries groups the helpers of a file by the table that holds them.
func (f *Facts) libraries(files []*parse.File) (all [][]probe.Helper) {
	type key struct {
		file  *parse.File
		table string
	}
	index := map[key]int{}
	for _, helper := range f.vectorHelpers(files) {
		k := key{helper.File, libraryOf(helper.Func)}
		if _, known := index[k]; !known {
			index[k], all = len(all), append(all, nil)
		}
		all[index[k]] = append(all[index[k]], helper)
	}
	return all
}

// libraryOf returns the name of the table that holds a function, or "".
func libraryOf(fn *parse.Function) string {
	return fn.Name[:max(0, strings.LastIndexAny(fn.Name, ".:"))]
}

// FlawedRotations lists the helpers in some files that break a law of quaternions on their own.
// It leaves out those that only pass on the flaw of another, and a result that its caller normalises.
func (f *Facts) FlawedRotations(files []*parse.File, faults ...probe.Fault) (found []probe.Helper) {
	isFlawed := func(fn *parse.Function) bool {
		m := f.meaningOf(fn)
		return m != nil && m.Miss != nil && slices.Contains(faults, m.Miss.Fault)
	}
	for _, library := range f.libraries(files) {
		// A library may offer a blend the long way round beside the usual one.
		hasShortWay := slices.ContainsFunc(library, func(h probe.Helper) bool { return h.Is(probe.Slerp) })
		for _, helper := range library {
			run := f.firstRun(helper.Func)
			switch {
			case !isFlawed(helper.Func), slices.ContainsFunc(f.callsOf(run), func(c *flow.Call) bool { return isFlawed(c.Func) }):
			case helper.Miss.Fault == probe.LongWay && hasShortWay:
			case helper.Miss.Fault == probe.NotUnit && run.Call != nil && f.isNormalised(run.Results[0], deepestKind):
			default:
				found = append(found, helper)
			}
		}
	}
	return found
}

// An OddLayout is a helper that keeps w in another place than the rest of its library does.
type OddLayout struct {
	Odd, Usual probe.Helper
	// Example is a quarter turn in the usual layout, as the odd helper reads it.
	Example Misreading
}

// OddLayouts lists those of some files. Separate numbers are left alone, as their names tell a caller their order.
func (f *Facts) OddLayouts(files []*parse.File) (found []OddLayout) {
	for _, library := range f.libraries(files) {
		for _, keys := range [...]string{"1234", "wxyz"} {
			byLayout := map[profile.Layout][]probe.Helper{}
			for _, helper := range library {
				if sortedKeys(helper.QuaternionSlots()) == keys {
					byLayout[helper.Layout] = append(byLayout[helper.Layout], helper)
				}
			}
			usual, odd := byLayout[profile.XYZW], byLayout[profile.WXYZ]
			if len(odd) > len(usual) && keys != "wxyz" {
				usual, odd = odd, usual
			}
			for _, helper := range odd {
				passesOn := slices.ContainsFunc(f.callsOf(f.firstRun(helper.Func)), func(c *flow.Call) bool {
					return slices.ContainsFunc(odd, func(other probe.Helper) bool { return other.Func == c.Func })
				})
				if len(usual) > 0 && !passesOn && !f.isMisreadAtACall(helper.Func) {
					sample := example(nil, Layout{Layout: usual[0].Layout}, Layout{Layout: helper.Layout})
					found = append(found, OddLayout{helper, usual[0], sample})
				}
			}
		}
	}
	return found
}

// sortedKeys spells the last key of each slot, in lower case.
func sortedKeys(slots []probe.Slot) string {
	var keys []string
	for _, slot := range slots {
		keys = append(keys, lastKey(slot))
	}
	slices.Sort(keys)
	return strings.Join(keys, "")
}

func lastKey(slot probe.Slot) string {
	if len(slot.Keys) == 0 {
		return ""
	}
	return strings.ToLower(slot.Keys[len(slot.Keys)-1])
}

func (f *Facts) isMisreadAtACall(fn *parse.Function) bool {
	return slices.ContainsFunc(f.Misreadings(), func(m Misreading) bool { return m.Made.Helper == fn || m.Taken.Helper == fn })
}

// A Shift is a helper that takes or gives angles under the keys x, y and z, and pairs some with another axis.
type Shift struct {
	probe.Helper
	// Key is the first such angle, and Axis what it turns about.
	Key  string
	Axis rotation.Axis
	// IsCycle says that all three are moved. Two may be exchanged on purpose, as a mouse's x is a turn about Y.
	IsCycle bool
}

// ShiftedAxes lists those of some files. Where Z is up, a shift is a convention: Source's x is the pitch, about Y.
func (f *Facts) ShiftedAxes(files []*parse.File) (found []Shift) {
	for _, helper := range f.vectorHelpers(files) {
		if f.up != rotation.Y || !helper.Is(probe.FromEuler, probe.ToEuler) || sortedKeys(angleSlots(helper.Meaning)) != "xyz" {
			continue
		}
		key := func(turn rotation.Turn) string { return lastKey(angleSlots(helper.Meaning)[turn.Angle]) }
		moved := slices.DeleteFunc(slices.Clone(helper.Euler.Turns), func(turn rotation.Turn) bool { return strings.EqualFold(key(turn), turn.Axis.Letter()) })
		if len(moved) > 0 {
			found = append(found, Shift{helper, key(moved[0]), moved[0].Axis, len(moved) == 3})
		}
	}
	return found
}

func angleSlots(m *probe.Meaning) (slots []probe.Slot) {
	if m.Kind == probe.ToEuler {
		return m.Results
	}
	for _, operand := range m.Args {
		slots = append(slots, *operand.Plus)
	}
	return slots
}

// A RoundTrip is a library's two conversions between Euler angles and quaternions, which do not undo each other.
type RoundTrip struct {
	From, To probe.Helper
	// The rotation that From makes of Angles is Gap degrees from the one that To splits into them.
	Angles []float64
	Gap    float64
}

// namesOrder matches a name such as fromEulerYXZ, which owns up to its convention.
var namesOrder = regexp.MustCompile(`(?i)[xyz]{3}|ypr|rpy|pyr`)

// RoundTrips lists those of some files. The angles are paired by their axes, so the order in which they are listed is free.
func (f *Facts) RoundTrips(files []*parse.File) (found []RoundTrip) {
	for _, library := range f.libraries(files) {
		var from, to []probe.Helper
		for _, helper := range library {
			if helper.Is(probe.FromEuler) && len(helper.Euler.Units) == 3 {
				from = append(from, helper)
			} else if helper.Is(probe.ToEuler) {
				to = append(to, helper)
			}
		}
		isOnlyPair := len(from) == 1 && len(to) == 1 && from[0].Layout == to[0].Layout
		if !isOnlyPair || namesOrder.MatchString(from[0].Func.Name+" "+to[0].Func.Name) || f.isBlamedAtACall(from[0].Func) {
			continue
		}
		if trip, ok := roundTripOf(from[0], to[0]); ok {
			found = append(found, trip)
		}
	}
	return found
}

func (f *Facts) isBlamedAtACall(fn *parse.Function) bool {
	return slices.ContainsFunc(f.Clashes(), func(c Clash) bool { return c.Splits && c.Here.Helper == fn })
}

func roundTripOf(from, to probe.Helper) (RoundTrip, bool) {
	trip := RoundTrip{From: from, To: to, Angles: make([]float64, 3)}
	split := make([]float64, 3)
	for _, turn := range to.Euler.Turns {
		i := slices.IndexFunc(from.Euler.Turns, func(t rotation.Turn) bool { return t.Axis.Positive() == turn.Axis.Positive() })
		if i < 0 {
			return trip, false
		}
		angle := from.Euler.Turns[i].Angle
		share := [...]float64{1.0 / 6, 1.0 / 12, 1.0 / 8}[angle]
		trip.Angles[angle], split[turn.Angle] = share*from.Euler.Units[angle], share*to.Euler.Units[turn.Angle]
	}
	trip.Gap = rt.Deg(rotation.Gap(from.Euler.Rotation(trip.Angles), to.Euler.Rotation(split)))
	return trip, rotation.Same(from.Euler.Mount, rotation.Identity) && trip.Gap > 1
}
