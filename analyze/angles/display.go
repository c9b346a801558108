package angles

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// This file reads the units that a script's own words state: in text that it shows, and in the names of conversions.

var (
	shownInDegrees = &profile.Facts{Unit: profile.Degrees, PerSecond: true} // of any size
	formatItem     = regexp.MustCompile(`%[-+ #0-9]*(\.[0-9]*)?[a-zA-Z%]`)
	conversionName = regexp.MustCompile(`(?i)(?:(deg|rad|turn)(?:ree|ian)?s?_?)?(?:to|2)_?(deg|rad|turn)(?:ree|ian)?s?$`)
	unitsByWord    = map[string]profile.Unit{"deg": profile.Degrees, "rad": profile.Radians, "turn": profile.Turns}
)

func startsWithDegrees(text string) bool {
	text = strings.ToLower(strings.TrimLeft(text[:min(len(text), 8)], " "))
	return strings.HasPrefix(text, "°") && !strings.ContainsAny(text[:min(len(text), 3)], "cf") || strings.HasPrefix(text, "deg")
}

// findDisplaySinks takes a number before a degree sign, and an angle that is rounded to a whole number for display, for degrees.
func (a *Analysis) findDisplaySinks(v *flow.Value) {
	add := func(i int, grounds Grounds, says string) {
		if x := v.Args[i]; !x.IsConst() {
			a.shown = append(a.shown, sink{Site{v.Frame, v.ArgNode(i)}, x, v, shownInDegrees, evidence(grounds, v, says)})
		}
	}
	switch {
	case v.Op == flow.Concat && len(v.Args) == 2:
		after := v.Args[1]
		if after.Op == flow.Concat && len(after.Args) > 0 {
			after = after.Args[0]
		}
		if after.Op == flow.String && startsWithDegrees(after.Name) {
			add(0, byName|byWording, "shows it as degrees")
		}
	case v.Op == flow.Result && v.Slot == 0 && v.Call.Name == "format" && len(v.Args) > 1 && v.Args[0].Op == flow.String:
		format, i := v.Args[0].Name, 0
		for _, span := range formatItem.FindAllStringIndex(format, len(v.Args)) {
			item := format[span[0]:span[1]]
			if item == "%%" {
				continue
			}
			if i++; i >= len(v.Args) {
				break
			} else if startsWithDegrees(format[span[1]:]) {
				add(i, byName|byWording, "shows it as degrees")
			} else if strings.HasSuffix(item, ".0f") || strings.HasSuffix(item, "d") {
				add(i, byHunch, "shows it without decimals, as suits degrees")
			}
		}
	}
}

// checkConversionNames reports a function such as degToRad that multiplies by something else than its name says.
func (a *Analysis) checkConversionNames() {
	for _, frame := range a.graph.Frames {
		if !isConversion(frame) {
			continue
		}
		units := conversionName.FindStringSubmatch(frame.Key)
		from, to := unitsByWord[strings.ToLower(units[1])], unitsByWord[strings.ToLower(units[2])]
		result := frame.Results[0]
		if origin, factor := root(result); from == 0 {
			// With no unit to start from, toRadians may scale by anything but 1 or a conversion to another unit.
			if _, gives := conversion(factor); origin != frame.Params[0] || gives == to || gives == 0 && factor != 1 {
				continue
			}
			from = map[profile.Unit]profile.Unit{profile.Degrees: profile.Radians, profile.Radians: profile.Degrees}[to]
		}
		got, ok := flow.Eval(result, flow.Input{Value: frame.Params[0], Number: float64(from) / 8})
		// One that also moves its zero, or counts the other way round, has no factor to be wrong about.
		isScaling := ok && near(Run{}.With(frame.Params[0], float64(from)/4).Of(result), 2*got)
		if unit := standard(math.Abs(got) * 8); isScaling && !result.IsConst() && from != to && from != 0 && !near(math.Abs(got), float64(to)/8) {
			site := Site{frame, frame.Func.Body}
			if result.Frame == frame {
				site = SiteOf(result)
			}
			if unit == 0 {
				unit = profile.Unit(math.Abs(got) * 8)
			}
			has := Measure{Unit: unit, Why: evidence(byArithmetic, result, "turns an eighth of a turn into "+Spell(got)).at(site)}
			wants := Measure{Unit: to, Why: evidence(byName|byWording, result, "is to be converted from "+from.String()+" to "+to.String()).at(Site{frame, frame.Func.Params[0]})}
			a.clashes = append(a.clashes, Clash{Kind: InHelper, Site: site, Value: frame.Params[0], User: result, Has: has, Wants: wants,
				Proof: Proof{true, Run{{Value: frame.Params[0], Number: float64(from) / 8}}}})
		}
	}
}

func isConversion(frame *flow.Frame) bool {
	isNamed := len(frame.Params) == 1 && len(frame.Results) == 1 && len(frame.Key) >= len("toRad") && conversionName.MatchString(frame.Key)
	return isNamed && !slices.ContainsFunc(nearestUses(frame.Params[0]), func(use *flow.Value) bool { return use.Op == flow.Store && use.Args[0] == frame.Params[0] })
}
