package profile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// numberAliases are the types of number that every profile and annotation may use.
var numberAliases = map[string]Facts{
	"radians":            {Unit: Radians},
	"degrees":            {Unit: Degrees},
	"turns":              {Unit: Turns},
	"radians_per_second": {Unit: Radians, PerSecond: true},
	"degrees_per_second": {Unit: Degrees, PerSecond: true},
	"turns_per_second":   {Unit: Turns, PerSecond: true},
	"dt":                 {Time: Step},
}

var qualifiers = map[string]func(*Facts){
	"normalized":  func(f *Facts) { f.Normalized = true },
	"point":       func(f *Facts) { f.Point = true },
	"camera":      func(f *Facts) { f.Camera = true },
	"unconfirmed": func(f *Facts) { f.Unconfirmed = true },
}

func init() {
	addQualifiers(func(f *Facts) *Sense { return &f.Sense }, Clockwise, Anticlockwise, NoseUp, NoseDown)
	addQualifiers(func(f *Facts) *Axis { return &f.Axis }, Yaw, Pitch, Roll)
	addQualifiers(func(f *Facts) *Role { return &f.Role }, Circle, Bounded, Difference, FieldOfView)
	addQualifiers(func(f *Facts) *Frame { return &f.Frame }, World, Local, View, Pose)
	addQualifiers(func(f *Facts) *Layout { return &f.Layout }, XYZW, WXYZ, AngleAxis)
	addQualifiers(func(f *Facts) *Time { return &f.Time }, Clock, Delta)
	qualifiers["counterclockwise"] = qualifiers[string(Anticlockwise)]
	for name, facts := range numberAliases {
		if facts.Unit != 0 {
			qualifiers[name] = func(f *Facts) { f.Unit, f.PerSecond = facts.Unit, facts.PerSecond }
		}
	}
}

func addQualifiers[T ~string](field func(*Facts) *T, values ...T) {
	for _, value := range values {
		qualifiers[string(value)] = func(f *Facts) { *field(f) = value }
	}
}

// ParseFacts reads a unit and qualifiers, such as "turns anticlockwise -0.5..0.5".
func ParseFacts(text string) (Facts, error) {
	var facts Facts
	words := strings.Fields(text)
	if len(words) == 0 {
		return facts, errors.New("expected a unit: radians, degrees or turns")
	}
	for _, word := range words {
		if !facts.qualify(word) {
			return Facts{}, fmt.Errorf("unknown unit or qualifier %q: use radians, degrees or turns, "+
				"and words such as clockwise, circle or 0..360", word)
		}
	}
	facts.settleRole()
	return facts, nil
}

// qualify applies one word, and reports whether it is a qualifier.
func (f *Facts) qualify(word string) bool {
	if apply := qualifiers[word]; apply != nil {
		apply(f)
		return true
	}
	if zero, ok := strings.CutPrefix(word, "zero="); ok && zero != "" {
		f.Zero = zero
		return true
	}
	if text, ok := strings.CutPrefix(word, "unit="); ok {
		count, ok := parseNumber(text)
		if ok = ok && count > 0; ok {
			f.Unit = Unit(count)
		}
		return ok
	}
	from, to, _ := strings.Cut(word, "..")
	lo, hasLo := parseNumber(from)
	hi, hasHi := parseNumber(to)
	if !hasLo || !hasHi || lo >= hi {
		return false
	}
	f.Range = Range{lo, hi}
	return true
}

// settleRole takes an angle whose range is exactly one turn to go round.
func (f *Facts) settleRole() {
	if f.Role == "" && f.Unit != 0 && !f.PerSecond && f.Range.Hi-f.Range.Lo == float64(f.Unit) {
		f.Role = Circle
	}
}

// parseNumber reads a finite number, "inf", or a multiple of pi such as -pi/2 or 2pi.
func parseNumber(text string) (float64, bool) {
	factor, divisor, hasPi := strings.Cut(text, "pi")
	if !hasPi {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && !math.IsNaN(n)
	}
	if factor == "" || factor == "-" {
		factor += "1"
	}
	if divisor == "" {
		divisor = "/1"
	}
	times, err := strconv.ParseFloat(factor, 64)
	by, isDivisor := strings.CutPrefix(divisor, "/")
	over, overErr := strconv.ParseFloat(by, 64)
	n := times * math.Pi / over
	return n, err == nil && overErr == nil && isDivisor && !math.IsNaN(n) && !math.IsInf(n, 0)
}

func (r *reader) nextWord() string {
	if end := strings.IndexAny(r.rest(), " \t,(){}#"); end >= 0 {
		return r.text[:end]
	}
	return r.text
}

func (r *reader) qualifiers(v *Value) {
	if !r.inScript && r.nextWord() == "float" {
		r.text, v.Float = r.text[len("float"):], true
	}
	facts, start := v.Facts, r.text
	for word := r.nextWord(); word != "" && facts.qualify(word); word = r.nextWord() {
		r.text = r.text[len(word):]
	}
	// "degrees roll over the edge" is a unit and a description, and a definition's "number delta" is a type and a name.
	if r.inScript && !endsQualifiers(r.rest()) || r.inDefinitions && facts.Unit == 0 {
		r.text = start
		return
	}
	facts.settleRole()
	if facts.Unit != v.Unit && r.inScript {
		v.Class = withUnit(v.Class, facts)
	}
	v.Facts = facts
}

func endsQualifiers(rest string) bool {
	return rest == "" || strings.ContainsAny(rest[:1], ",)}#@") || strings.HasPrefix(rest, "--")
}

// withUnit refines a class of vectors to one whose components are angles.
func withUnit(class *Class, facts Facts) *Class {
	components := class.Components()
	if len(components) == 0 {
		return class
	}
	class = refine(class)
	for _, component := range components {
		angle := *component
		angle.Facts = Facts{Unit: facts.Unit, PerSecond: facts.PerSecond, Axis: component.Axis}
		class.add(&angle)
	}
	return class
}

// traits reads what follows a function's results, and returns the operands that does= names.
func (r *reader) traits(s *Signature) (operands []string) {
	flags := map[string]*bool{"pure": &s.Pure, "inplace": &s.InPlace, "flipped": &s.Flipped, "fills": &s.Fills,
		"common": &s.common, "loose": &s.loose}
	for {
		word := r.nextWord()
		op, isOp := strings.CutPrefix(word, "does=")
		switch {
		case flags[word] != nil:
			*flags[word], r.text = true, r.text[len(word):]
		case isOp:
			s.Op, r.text = Op(op), r.text[len(word):]
			operands = r.operands()
			if _, known := ops[s.Op]; !known {
				r.fail("does=%s is unknown: docs/profiles.md lists what a function may do", op)
			}
		case r.accept("in="):
			s.OnlyIn = r.name()
		case r.accept(`bug="`):
			s.Bug, r.text, _ = strings.Cut(r.text, `"`)
		default:
			if s.Op != "" && !slices.Contains(impureOps, s.Op) && !s.InPlace {
				s.Pure = true
			}
			return operands
		}
	}
}

func (r *reader) operands() (names []string) {
	if !strings.HasPrefix(r.text, "(") {
		return nil
	}
	r.expect("(")
	for more := true; more; more = r.accept(",") {
		names = append(names, r.name())
	}
	r.expect(")")
	return names
}
