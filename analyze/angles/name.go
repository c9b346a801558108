package angles

import (
	"hash/maphash"
	"strings"
	"sync/atomic"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A naming is what the words in a name suggest.
type naming uint32

const (
	namesAngle   naming = 1 << iota
	namesHeading        // an angle that goes all the way round
	namesCompass
	namesBounded // an angle that does not
	namesPitch
	namesOffset // a step, a limit or an error, rather than a direction
	namesRate
	namesSensor  // what a Stormworks sensor gives in turns
	namesReading // what such a sensor, or another script, may give
	namesDegrees
	namesRadians
	namesTurns
	namesRad   // radians, or a radius
	namesOther // something that is no angle, though it may go round
	namesTime
	namesStep // the length of a frame
	namesGoal

	namesUnit = namesDegrees | namesRadians | namesTurns
)

func (n naming) has(flags naming) bool { return n&flags != 0 }

// wordNamings is the one table of what names suggest. A name is a prior: it never outranks arithmetic.
var wordNamings = func() map[string]naming {
	words := map[string]naming{}
	for flags, list := range map[naming]string{
		namesAngle:                               "angle angles ang theta phi rot rotation roll bank orientation euler longitude lon",
		namesAngle | namesHeading:                "bearing brg course facing azimuth azi yaw",
		namesAngle | namesHeading | namesReading: "heading hdg",
		namesReading:                             "pitch roll radar elevation azimuth az",
		namesAngle | namesHeading | namesCompass | namesSensor: "compass compas",
		namesAngle | namesBounded:                              "fov fovy fovx slope incline inclination latitude lat aoa",
		namesAngle | namesBounded | namesSensor:                "tilt",
		namesAngle | namesBounded | namesPitch:                 "pitch elevation elev",
		namesBounded:                                           "steer steering rudder",
		namesOffset: "offset off delta diff difference error err step spread half limit min max range tolerance " +
			"threshold margin trim variation declination correction bias width arc sway jitter input control ctrl stick pid sum",
		namesOffset | namesRate:   "rate speed spd vel velocity omega angular rps rpm",
		namesAngle | namesDegrees: "deg degs",
		namesDegrees:              "degrees",
		namesAngle | namesRadians: "radians radian",
		namesRad:                  "rad rads",
		namesGoal:                 "target tgt desired wanted want goal set setpoint sp",
		namesTurns:                "turns revs",
		namesOther: "hue radius dist distance len length temp temperature celsius sin cos tan sine cosine " +
			"gain factor scale count index idx ratio kp ki kd axis",
		namesOther | namesTime:             "time timer tick ticks frame frames clock elapsed seconds",
		namesOther | namesTime | namesStep: "dt dtime",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] |= flags
		}
	}
	return words
}()

// eachWord visits the words of a name in lower case: targetYaw_2 has "target" and "yaw".
func eachWord(name string, visit func(string)) {
	isUpper := func(i int) bool { return 'A' <= name[i] && name[i] <= 'Z' }
	isLower := func(i int) bool { return i < len(name) && 'a' <= name[i] && name[i] <= 'z' }
	start := 0
	for i := 0; i <= len(name); i++ {
		isLetter := i < len(name) && (isUpper(i) || isLower(i))
		if !isLetter || i > start && isUpper(i) && (isLower(i-1) || isLower(i+1)) {
			if i > start {
				visit(strings.ToLower(name[start:i]))
			}
			if start = i; !isLetter {
				start++
			}
		}
	}
}

func readName(name string) naming {
	const longest = 64
	if len(name) < 2 || len(name) > longest {
		return 0
	}
	var n naming
	converts := false
	eachWord(name, func(word string) {
		flags, ok := wordNamings[word]
		if !ok {
			flags = gluedNaming(word)
		}
		if flags&(namesAngle|namesUnit|namesRad|namesTurns) == 0 && len(word) <= 2 {
			n &^= namesHeading | namesSensor | namesReading // yawP, yaw_kd
		}
		n |= flags
		converts = converts || word == "to" || word == "per"
	})
	if n.has(namesRad) && n.has(namesAngle) {
		n |= namesRadians
	}
	if !n.has(namesAngle) {
		n &^= namesTurns
	}
	if units := n & namesUnit; converts || units&(units-1) != 0 {
		n &^= namesUnit
	}
	if n.has(namesOther) {
		return n & (namesOther | namesTime | namesStep)
	}
	return n
}

// gluedNaming reads a word such as "targetyaw", whose parts have no separator.
func gluedNaming(word string) naming {
	if strings.HasSuffix(word, "triangle") || strings.HasSuffix(word, "rectangle") {
		return 0
	}
	for _, part := range [...]string{"angle", "yaw", "heading", "pitch", "bearing", "compass"} {
		if rest, ok := strings.CutSuffix(word, part); ok {
			return wordNamings[part] | wordNamings[rest]
		} else if rest, ok := strings.CutPrefix(word, part); ok {
			return wordNamings[part] | wordNamings[rest]
		}
	}
	return 0
}

// knownNames spares each program the reading of names that another has met.
var knownNames [1 << 12]atomic.Pointer[knownName]

type knownName struct {
	name   string
	naming naming
}

var nameSeed = maphash.MakeSeed()

func namingOfName(name string) naming {
	if len(name) < 2 {
		return 0
	}
	slot := &knownNames[maphash.String(nameSeed, name)%uint64(len(knownNames))]
	known := slot.Load()
	if known == nil || known.name != name {
		known = &knownName{strings.Clone(name), readName(name)}
		slot.Store(known)
	}
	return known.naming
}

// namingOf reads the names of v. A parameter's counts only for a value that has none of its own.
func (a *Analysis) namingOf(v *flow.Value) naming {
	var n naming
	if v.IsNamed() {
		n = namingOfName(v.Name)
	} else {
		n = namingOfLabel(v)
	}
	if v.Op == flow.Param && v.Name == "t" {
		return namesOther | namesTime
	}
	for b := v.Bindings; b != nil && n == 0; b = b.Next {
		n = namingOfName(b.Name)
	}
	return n
}

var degreeSpellings = strings.NewReplacer("degrees", "deg", "degree", "deg", "°", " deg ")

// namingOfLabel reads the label of a Stormworks property, which often states a unit.
func namingOfLabel(v *flow.Value) naming {
	if v.Op == flow.Result && v.Call.Name == "getNumber" && len(v.Args) == 1 && v.Args[0].Op == flow.String {
		return namingOfName(degreeSpellings.Replace(strings.ToLower(v.Args[0].Name)))
	}
	return 0
}

func (n naming) unit() profile.Unit {
	switch {
	case n.has(namesDegrees):
		return profile.Degrees
	case n.has(namesRadians):
		return profile.Radians
	case n.has(namesTurns):
		return profile.Turns
	}
	return 0
}

// naming makes evidence of the name that gives v its naming.
func (a *Analysis) naming(grounds Grounds, v *flow.Value, says string) *Evidence {
	e := evidence(grounds, v, says)
	if v.IsNamed() && namingOfName(v.Name) != 0 {
		return e
	}
	for b := v.Bindings; b != nil; b = b.Next {
		if namingOfName(b.Name) != 0 {
			e.Site = Site{b.Frame, b.Node}
			break
		}
	}
	return e
}
