package profile

import (
	"regexp"
	"slices"
	"strings"
)

var (
	unitInProse  = regexp.MustCompile(`(?i)(?:^[#@ ]*|\bin |\()(radians|degrees|turns)\b`)
	muddledProse = regexp.MustCompile(`(?i)celsius|fahrenheit|kelvin|temperature|freedom|\bper\b|/|` +
		`radians.*(degrees|turns)|degrees.*(radians|turns)|turns.*(radians|degrees)`)
)

// readProse takes a unit from the description that follows a type, as in "the heading, in degrees".
// Descriptions in a script go stale, so the unit is unconfirmed. Those in a definition file are the engine's own.
func (r *reader) readProse(v *Value) {
	if r.inDefinitions {
		v.takeStatedUnit(r.rest())
		return
	}
	if v.Unit != 0 || !v.Is("number") {
		return
	}
	lower := strings.ToLower(r.rest())
	if !strings.Contains(lower, "radians") && !strings.Contains(lower, "degrees") && !strings.Contains(lower, "turns") {
		return
	}
	if match := unitInProse.FindStringSubmatch(lower); match != nil && !muddledProse.MatchString(lower) {
		v.Unit, v.Unconfirmed = numberAliases[match[1]].Unit, true
	}
}

var (
	// "90 degrees" is an example or a limit, and may be given of a value in any unit.
	unitStatement = regexp.MustCompile(`(?:^[#@ ]*|\b(?:in|as|of|angle\W?) |[(\[] ?|, )[*_` + "`" + `]*(radians|degrees)\b[*_` + "`" + `]*( ?/ ?\w+| per \w+)?`)
	// A description with one of these may give the unit of something other than the value itself.
	otherSubject = regexp.MustCompile(`celsius|fahrenheit|kelvin|temperature|freedom|\b(?:co)?sine\b|\btangent of\b|squared`)
	deniedUnit   = regexp.MustCompile(`\bnot (?:in )?(?:radians|degrees)`)
	perSecond    = regexp.MustCompile(`^(?: ?/ ?| per )(?:s|sec|second)$`)
)

// statedUnit returns the one unit that an engine's description states, or no facts.
func statedUnit(prose string) Facts {
	prose = strings.ToLower(prose)
	if !strings.Contains(prose, "radians") && !strings.Contains(prose, "degrees") {
		return Facts{}
	}
	prose = deniedUnit.ReplaceAllString(prose, "")
	if strings.Contains(prose, "radians") == strings.Contains(prose, "degrees") || otherSubject.MatchString(prose) {
		return Facts{}
	}
	match := unitStatement.FindStringSubmatch(prose)
	if match == nil || match[2] != "" && !perSecond.MatchString(match[2]) {
		return Facts{}
	}
	return Facts{Unit: numberAliases[match[1]].Unit, PerSecond: match[2] != ""}
}

func (v *Value) takeStatedUnit(prose string) {
	if v.Unit != 0 || !v.mayBeNumber() && v.Class.Components() == nil {
		return
	}
	if facts := statedUnit(prose); facts.Unit != 0 && v.mayBeNumber() {
		v.Unit, v.PerSecond = facts.Unit, facts.PerSecond
	} else if facts.Unit != 0 && v.Class.Kind == Vector {
		v.Class = withUnit(v.Class, facts)
	}
}

func (v *Value) mayBeNumber() bool { return v.Accepts(Arg{Type: "number"}) }

// takeStatedUnit applies the unit in a function's own description where it is clear what that is about:
// to its only number, or to the parameters that are called angles.
func (s *Signature) takeStatedUnit(prose string) {
	if statedUnit(prose).Unit == 0 {
		return
	}
	numbers := slices.DeleteFunc(slices.Concat(s.Params, s.Results), func(v *Value) bool { return v.Name == "self" || !v.mayBeNumber() })
	// Beside a number that the description names, an integer is a handle or an index.
	floats := slices.DeleteFunc(slices.Clone(numbers), func(v *Value) bool { return v.Is("integer") })
	if len(floats) == 1 && strings.Contains(prose, floats[0].Name) {
		numbers = floats
	}
	for _, v := range numbers {
		isAngle := strings.HasPrefix(v.Name, "angle") || strings.HasSuffix(v.Name, "Angle") || strings.HasSuffix(v.Name, "_angle")
		// The only number that a getter takes is an index or a handle, and the angle is in its result.
		isOnly := len(numbers) == 1 && v.Is("number") && (v.Name == "" || len(s.Results) == 0)
		if isAngle || isOnly {
			v.takeStatedUnit(prose)
		}
	}
}
