package wiring

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gimbal-lua/gimbal/analyze/profile"
)

var camelHump = regexp.MustCompile(`([a-z])([A-Z])`)

type words []string

func wordsOf(text string) words {
	text = strings.ToLower(camelHump.ReplaceAllString(text, "$1 $2"))
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

func (w words) has(choices ...string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return slices.Contains(choices, word) })
}

// guessFromLabel reads what a pin's author wrote on it. What it finds is unconfirmed.
func guessFromLabel(label, description string, channel int) *signal {
	var facts profile.Facts
	if channel == 0 {
		facts = numberFacts(wordsOf(label), wordsOf(description))
	} else if r := labelledSensor(wordsOf(label)).read(channel); r != nil {
		facts = r.Facts
	}
	if facts == (profile.Facts{}) {
		return nil
	}
	facts.Unconfirmed = true
	return &signal{Facts: facts, source: FromLabel, origin: fmt.Sprintf("a pin labelled %q", label)}
}

func labelledSensor(label words) part {
	switch {
	case label.has("physics", "phys"):
		return physicsSensor
	case label.has("radar") && !label.has("control", "controls", "settings", "track", "tracks", "gimbal"):
		return radar
	}
	return part{}
}

func numberFacts(label, description words) profile.Facts {
	if label.has("gain", "sensitivity", "temp", "temperature", "offset") {
		return profile.Facts{}
	}
	var facts profile.Facts
	isRate := label.has("speed", "rate", "vel", "velocity", "s", "sec")
	isSetting := label.has("target", "set", "setpoint", "desired", "hold", "max", "min")
	switch {
	case isRate && label.has("angular", "ang"):
		facts = spin.Facts
	case isRate:
	case label.has("compass") && !isSetting:
		facts = compass.Facts
	case label.has("tilt") && !isSetting:
		facts = tilt.Facts
	case label.has("heading", "bearing", "azimuth", "hdg", "compass"):
		facts.Role = profile.Circle
	}
	unit := namedUnit(label)
	if unit == 0 && facts != (profile.Facts{}) {
		unit = namedUnit(description)
	}
	if unit != 0 && unit != facts.Unit { // converted on the way, perhaps with a change of sense
		return profile.Facts{Unit: unit, PerSecond: isRate, Role: facts.Role}
	}
	return facts
}

func namedUnit(text words) profile.Unit {
	var found []profile.Unit
	if text.has("deg", "degs", "degrees") {
		found = append(found, profile.Degrees)
	}
	if text.has("rads", "radians") || len(text) > 1 && text[len(text)-1] == "rad" {
		found = append(found, profile.Radians)
	}
	if text.has("turns") {
		found = append(found, profile.Turns)
	}
	if len(found) != 1 {
		return 0
	}
	return found[0]
}
