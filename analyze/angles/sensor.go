package angles

import (
	"math"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// This file guesses the unit of a Stormworks input that no wire or annotation
// declares. Sensors give turns, but for the physics sensor's three Euler angles
// in radians. A keypad or another script may give anything.

const (
	firstEuler, lastEuler = 4, 6
	eulerAngles           = 3
)

// inputHabits says how a script treats its inputs.
type inputHabits struct {
	inRadians map[uint64]bool // go to trigonometry as they are, and are not Euler angles
	inTurns   []*flow.Value   // are converted from turns
	byPi      map[uint64]bool // are multiplied by π alone
}

// sensorMeasure takes v, an input or its negative, for turns if its name or the script's other inputs suggest a sensor.
func (a *Analysis) sensorMeasure(v *flow.Value) Measure {
	f := a.of(v)
	named := a.namingOfReading(v)
	if len(f.core.Args) == 0 || a.of(named).named.Has(words.Offset|words.NoAngle|words.Goal) {
		return Measure{}
	}
	name, wanted := a.of(named).named, f.demand.Unit
	asDegrees := wanted == profile.Degrees && f.demand.rank >= fromWrap
	// A script with several inputs in radians has another script before it.
	asRadians := wanted == profile.Radians && !mayBeEuler(f.core) && a.habits().inRadians[f.core.Key()] && len(a.habits().inRadians) < eulerAngles
	isContact := (wanted == profile.Radians || asDegrees) && contactBase(f.core) != nil
	var why *Evidence
	if name.Has(words.Sensor) || name.Has(words.Reading) && (asDegrees || asRadians) {
		why = a.naming(byName, named, "is named like a sensor, and those give turns")
	}
	switch {
	case isContact && a.convertsSameContact(f.core):
		why = evidence(byUse|byHabit, f.core, "reads a radar or sonar contact, whose other angle is converted from turns")
	case isContact:
		why = why.plus(evidence(byName, f.core, "reads a radar or sonar contact, and those are in turns"))
	case asRadians && f.demand.rank >= fromSink && len(a.habits().inTurns) > 0:
		why = why.plus(evidence(byHabit, f.core, "is an input, and this script converts others from turns"))
	case a.isCentred(v) && (asDegrees || name.Has(words.Angle)):
		why = why.plus(evidence(byName, f.core, "is moved by half a turn, like a sensor's reading, and those are in turns"))
	}
	if why == nil {
		return Measure{}
	}
	return Measure{Unit: profile.Turns, Angle: a.isCentred(v), Why: why}
}

// namingOfReading returns the value whose name tells of v: itself, or what a constant or a wrap makes of it.
func (a *Analysis) namingOfReading(v *flow.Value) *flow.Value {
	for a.of(v).named == 0 && len(v.Uses) == 1 {
		use := v.Uses[0]
		if _, _, isShifted := shifting(use); !isShifted && use.Op != flow.Neg && use.Op != flow.Mod {
			break
		}
		v = use
	}
	return v
}

// isCentred reports whether 180 is added to v, as to bring a signed reading between 0 and 360.
func (a *Analysis) isCentred(v *flow.Value) bool {
	if len(v.Uses) != 1 {
		return false
	}
	_, c, ok := shifting(v.Uses[0])
	return ok && c == 180
}

func mayBeEuler(channel *flow.Value) bool {
	number, isFixed := channel.Args[0].Const()
	return isFixed && firstEuler <= number && number <= lastEuler
}

// contactBase returns i if a channel's number is worked out as 4*i - 2 or the like, or else nil.
func contactBase(channel *flow.Value) *flow.Value {
	if i, k, ok := scaling(unshifted(channel.Args[0])); ok && 2 <= k && k <= 4 {
		return i
	}
	return nil
}

// convertsSameContact reports whether another channel of the same contact is converted from turns.
func (a *Analysis) convertsSameContact(channel *flow.Value) bool {
	for _, converted := range a.habits().inTurns {
		if base := contactBase(converted); base != nil && flow.Same(base, contactBase(channel)) && !flow.Same(converted, channel) {
			return true
		}
	}
	return false
}

// isOddReading reports whether v multiplies an input by π, in a script that takes its other inputs for whole turns.
// The half angles of a quaternion come in threes.
func (a *Analysis) isOddReading(v *flow.Value) bool {
	f := a.of(v)
	return a.isChannel(f.core) && a.habits().byPi[f.core.Key()] && len(a.habits().byPi) == 1 && len(a.habits().inTurns) > 0
}

// habitOfReading says why such an input is in turns too. A stick gives -1 to 1, so habit alone is not firm.
func (a *Analysis) habitOfReading(v *flow.Value) *Evidence {
	f := a.of(v)
	why := evidence(byHabit, f.core, "is an input, and this script converts others from turns")
	if contactBase(f.core) != nil {
		return why.plus(evidence(byName, f.core, "reads a radar or sonar contact, and those are in turns"))
	}
	if f.named.Has(words.Sensor|words.Reading|words.Heading|words.Bounded) && !f.named.Has(words.Offset|words.Goal) {
		return why.plus(a.naming(byName, v, "is named like a sensor's reading"))
	}
	return why
}

// habits may be asked once the demands are known.
func (a *Analysis) habits() *inputHabits {
	const mostCompared = 64
	if a.inputs != nil {
		return a.inputs
	}
	a.inputs = &inputHabits{inRadians: map[uint64]bool{}, byPi: map[uint64]bool{}}
	numbered := map[float64]uint64{}
	for _, v := range a.values {
		f := a.of(v)
		if !a.isChannel(f.core) || len(f.core.Args) == 0 {
			continue
		}
		if from, _ := conversion(f.factor); from == profile.Turns && len(a.inputs.inTurns) < mostCompared {
			a.inputs.inTurns = append(a.inputs.inTurns, f.core)
		} else if near(math.Abs(f.factor), math.Pi) && endsScaling(v) {
			a.inputs.byPi[f.core.Key()] = true
		} else if f.core == v && f.demand.Unit == profile.Radians {
			a.inputs.inRadians[v.Key()] = true
			if number, isFixed := v.Args[0].Const(); isFixed {
				numbered[number] = v.Key()
			}
		}
	}
	// Euler angles come on three channels in a row.
	for number, first := range numbered {
		if second, third := numbered[number+1], numbered[number+2]; second != 0 && third != 0 {
			delete(a.inputs.inRadians, first)
			delete(a.inputs.inRadians, second)
			delete(a.inputs.inRadians, third)
		}
	}
	return a.inputs
}
