package profile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// mostChoicesShown keeps a list such as the names of all keys out of a signature.
const mostChoicesShown = 6

// TypeText spells what v may be, with no qualifiers: "number|Vector", or `"fill"|"line"`.
func (v *Value) TypeText() string {
	var words []string
	for _, typ := range v.Types {
		switch {
		case typ == "string" && v.Choices != nil && len(v.Choices) <= mostChoicesShown:
			for _, choice := range v.Choices {
				words = append(words, strconv.Quote(choice))
			}
		case typ == "table" && v.Elem != nil:
			words = append(words, v.Elem.TypeText()+"[]")
		default:
			words = append(words, typ)
		}
	}
	return cmp.Or(strings.Join(words, "|"), "any")
}

// Text spells v as an annotation would: its type or unit, and its conventions.
func (v *Value) Text() string {
	words := []string{v.TypeText()}
	if unit := v.unitWord(); unit != "" && v.Is("number") {
		words[0] = unit
	} else if unit != "" {
		words = append(words, unit)
	} else if components := v.Class.Components(); len(components) > 0 && components[0].Unit != 0 {
		words = append(words, components[0].unitWord())
	}
	if v.Float {
		words = append(words, "float")
	}
	if v.Layout != "" && v.Slot == 0 {
		words = append(words, string(v.Layout))
	}
	words = append(words, string(v.Axis), string(v.Sense), string(v.Frame), string(v.Time))
	if v.Range.Known() {
		words = append(words, boundText(v.Range.Lo)+".."+boundText(v.Range.Hi))
	}
	if v.Zero != "" {
		words = append(words, "zero="+v.Zero)
	}
	if v.Normalized {
		words = append(words, "normalized")
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

func (f Facts) unitWord() string {
	switch {
	case f.Unit == 0:
		return ""
	case f.Unit != Radians && f.Unit != Degrees && f.Unit != Turns:
		return fmt.Sprintf("unit=%g", float64(f.Unit))
	case f.PerSecond:
		return f.Unit.String() + "_per_second"
	}
	return f.Unit.String()
}

var multiplesOfPi = map[float64]string{math.Pi / 2: "pi/2", math.Pi: "pi", 2 * math.Pi: "2pi", math.Inf(1): "inf"}

func boundText(bound float64) string {
	if bound < 0 {
		return "-" + boundText(-bound)
	}
	return cmp.Or(multiplesOfPi[bound], strconv.FormatFloat(bound, 'g', -1, 64))
}

// Text spells s as a call of name, which for a method follows a colon: "rotate(angle: radians): Transform".
func (s *Signature) Text(name string) string {
	var params, results []string
	for i, param := range s.Params {
		if i == 0 && s.IsMethod() {
			continue
		}
		text := param.Name
		if param.Optional && param.Name != "..." {
			text += "?"
		}
		if len(param.Types) > 0 || param.Unit != 0 {
			text += ": " + param.Text()
		}
		params = append(params, text)
	}
	for _, result := range s.Results {
		typ, qualifiers, _ := strings.Cut(result.Text(), " ")
		if result.Optional {
			typ += "?"
		}
		results = append(results, strings.TrimSpace(typ+" "+qualifiers))
	}
	text := name + "(" + strings.Join(params, ", ") + ")"
	if len(results) > 0 {
		text += ": " + strings.Join(results, ", ")
	}
	return text
}
