package angles

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds the law that all which fill one place, or stand side by side, keep one convention.
// No convention is wrong in itself, so a habit alone is weak evidence.

// A place is a field or a lasting variable as it is spelled, a parameter, or an argument of a function that is out of sight.
// The graph loses an object that goes through the engine, and then a name is all there is.
type place struct {
	file      *parse.File
	name      string
	parameter parse.Node
	slot      int // from 1, for an argument
}

// A filling is a value that is put in a place.
type filling struct {
	Site
	value *flow.Value
}

// fillings lists what each place is given, for the places that get an angle, in the order of the graph.
func (a *Analysis) fillings() (places []place, filled map[place][]filling) {
	filled = map[place][]filling{}
	add := func(p place, site Site, v *flow.Value) {
		if p.file = site.File(); filled[p] == nil {
			places = append(places, p)
		}
		filled[p] = append(filled[p], filling{site, v})
	}
	for _, v := range a.values {
		for b := v.Bindings; b != nil; b = b.Next {
			name, isVariable := b.Node.(*parse.Name)
			switch {
			case !isVariable && !isComponent(b.Name) && !isPosition(b.Name), isVariable && b.Frame.Func != b.Frame.File.Main && (name.Var == nil || name.Var.Owner != b.Frame.Func):
				add(place{name: b.Frame.File.Text(b.Node)}, Site{b.Frame, b.Node}, v)
			case isVariable && len(b.Frame.Results) == 0 && b.Frame.Call != nil && slices.Contains(b.Frame.Func.Params, name):
				// A function that gives nothing back acts on the angle. Any other may be a tool for angles of every kind.
				call := b.Frame.Call
				add(place{name: b.Name, parameter: name}, Site{call.Frame, call.ArgNode(slices.Index(b.Frame.Func.Params, name))}, v)
			}
		}
		for _, use := range nearestUses(v) {
			if i := slices.Index(use.Args, v); use.Op == flow.Result && i >= 0 && use.Call.Signature == nil && use.Call.Func == nil && words.Angle.In(use.Call.Name) {
				add(place{name: use.Call.Name, slot: i + 1}, Site{use.Frame, use.ArgNode(i)}, v)
			}
		}
	}
	return places, filled
}

// A kinship is the angles of one attitude: the yaw, pitch and roll or the x, y and z of one table, or among one function's parameters.
type kinship struct {
	owner uint64
	frame *flow.Frame
	stem  string
}

// kinshipOf reports false for a value that has no such kin.
func kinshipOf(v *flow.Value) (k kinship, ok bool) {
	switch v.Op {
	case flow.Field:
		k.owner = v.Args[0].Key()
	case flow.Param:
		k.frame = v.Frame
	default:
		return k, false
	}
	axis, stem := words.Axis(v.Name)
	if isEuler := words.Of(v.Name).Has(words.Heading | words.Pitch | words.Roll); isEuler && len(words.Split(v.Name)) == 1 {
		return k, true
	}
	k.stem = "axis " + stem
	return k, axis != ""
}

// learnHabits finds the fields that the program fills or converts in one unit only, and the kin of angles that it converts.
func (a *Analysis) learnHabits() (hasLearnt bool) {
	a.habitOfField, a.habitOfKin = map[string]Measure{}, map[kinship]Measure{}
	learn := func(name string, m Measure, site Site, says string) {
		old, isKnown := a.habitOfField[name]
		switch {
		case standard(m.Unit) == 0 || !m.Why.isProven() || !m.Angle && !words.Angle.In(name) || !words.Of(name).Has(words.Angle|words.Direction):
		case !isKnown:
			why := evidence(byHabit, m.Why.value, says+m.Unit.String()).at(site)
			a.habitOfField[name], hasLearnt = Measure{Unit: m.Unit, Rate: m.Rate, Why: why}, true
		case old.Unit != m.Unit:
			a.habitOfField[name] = Measure{}
		}
	}
	for _, v := range a.values {
		f := a.of(v)
		isConverted := f.demand.rank == fromConversion && v.Decl == nil
		if v.Op == flow.Field && isConverted {
			learn(v.Name, f.demand.Measure, SiteOf(v), "is a field of that name, and is converted from ")
		}
		if kin, ok := kinshipOf(v); ok && isConverted && f.demand.Why.isProven() && f.demand.Unit != profile.Radians {
			why := evidence(byHabit, v, "goes with it, and is converted from "+f.demand.Unit.String())
			if first := a.habitOfKin[kin].Why; first != nil && first.value.Name != v.Name {
				why = first.plus(why.on(byUse))
			}
			a.habitOfKin[kin], hasLearnt = Measure{Unit: f.demand.Unit, Why: why}, true
		}
		for b := v.Bindings; b != nil && !f.isFromUse; b = b.Next {
			if _, isVariable := b.Node.(*parse.Name); !isVariable {
				learn(b.Name, f.Measure, Site{b.Frame, b.Node}, "is a field of that name, and is given ")
			}
		}
	}
	return hasLearnt
}

// habitOf returns the unit that the program gives to the like of v.
func (a *Analysis) habitOf(v *flow.Value) Measure {
	if kin, ok := kinshipOf(v); ok && a.of(v).demand.rank == fromSink && a.habitOfKin[kin].Unit != 0 {
		return a.habitOfKin[kin]
	} else if v.Op == flow.Field {
		return a.habitOfField[v.Name]
	}
	return Measure{}
}

// besideOthers weighs what the other angles of a call say of one that is given as it is, where radians are taken.
// In Angles(rad(30), 0, 45) it has lost its conversion. In Angles(80, 1.8, 1.5) it was found by trial.
func (a *Analysis) besideOthers(s sink, has Measure) Measure {
	if s.user.Op != flow.Result || s.facts.Unit != profile.Radians || s.facts.PerSecond || has.Why.isProven() && !has.isFromUse {
		return has
	}
	for i, other := range s.user.Args {
		if decl := s.user.ArgDecl(i); decl == nil || decl.Unit != profile.Radians || other == s.value {
			continue
		}
		if other.Op == flow.Number && !isMultiple(magnitude(other), 1) && has.Why.weight() == bySize|byUse {
			has.Why = has.Why.on(bySize)
		}
		if _, factor := root(other); !near(math.Abs(factor), math.Pi/180) {
			continue
		}
		habit := evidence(byHabit, other, "stands beside it, and is converted from degrees")
		switch size := a.of(s.value).Range.abs().Hi; {
		case has.Unit == profile.Degrees && has.Why.weight() == byHabit:
			has.Why = has.Why.plus(habit.on(byUse))
		case size >= 10 && size <= 720 && a.of(s.value).pi == 0 && !isRandom(s.value):
			return Measure{Unit: profile.Degrees, Why: habit.plus(evidence(bySize, s.value, "goes up to "+Spell(size)+", which is more than a turn in radians"))}
		case size > math.Pi && size < 10 && isMultiple(size, 1):
			return Measure{Unit: profile.Degrees, Why: habit}
		}
	}
	return has
}

// checkResults finds one of a function's angles that is left in radians, where it converts the others.
func (a *Analysis) checkResults(frame *flow.Frame) {
	results := frame.Results
	if len(results) == 1 {
		results = nil
		for _, entry := range frame.Results[0].Entries() {
			results = append(results, entry.Value)
		}
	}
	if len(results) != eulerAngles {
		return
	}
	isConverted := func(v *flow.Value) bool { _, factor := root(v); return near(math.Abs(factor), 180/math.Pi) }
	odd := slices.DeleteFunc(slices.Clone(results), isConverted)
	if len(odd) != 1 || a.facts[odd[0].ID] == nil {
		return
	}
	usual := results[slices.IndexFunc(results, isConverted)]
	if has := a.of(odd[0]); has.Unit == profile.Radians && has.Angle && !query.DependsOn(usual, odd[0]) {
		why := evidence(byHabit|byUse, usual, "is given back with it, and is converted to degrees, as the third is")
		a.suspect(Clash{Site: SiteOf(odd[0]), Value: odd[0], User: odd[0], Has: has.Measure, Wants: Measure{Unit: profile.Degrees, Why: why}})
	}
}

// checkFilledSenses finds an arctangent that counts the other way from the others that fill its place.
func (a *Analysis) checkFilledSenses() {
	places, filled := a.fillings()
	for _, p := range places {
		var bySense [3][]heading
		plane := "?"
		for _, f := range filled[p] {
			h := a.headingOf(f.value)
			if isKnown := h.sense != 0 && h.why.IsFirm() && !isChoice(f.value); isKnown && (plane == "?" || h.plane == plane) {
				plane, bySense[h.sense+1] = h.plane, append(bySense[h.sense+1], h)
			}
		}
		usual, odd := bySense[0], bySense[2]
		if len(odd) > len(usual) || len(odd) == len(usual) && len(odd) > 0 && a.confirmed[odd[0].source.Node] {
			usual, odd = odd, usual
		}
		for _, h := range odd {
			// One call with both senses is a mirror image that is made on purpose.
			isMirrored := slices.ContainsFunc(usual, func(other heading) bool { return other.source.Node == h.source.Node })
			if !isMirrored && h.isArctangent() && h.startsAcross(usual[0]) && !a.confirmed[h.source.Node] {
				why := usual[0].evidence()
				why.Says += ", and fills " + p.name + " too"
				a.addSwap(h.source, h.y, h.x, words.Of(p.name).Has(words.Angle|words.Direction), h.evidence(), why)
			}
		}
	}
}

// checkPolarUses finds a sine and a cosine that have changed places, where the program makes several directions of one angle.
// A direction to the side keeps the sense of the one ahead, and a flip for the screen keeps its axes, so neither is such a pair.
func (a *Analysis) checkPolarUses() {
	type angle struct {
		file *parse.File
		text string
	}
	var order []angle
	uses := map[angle][]heading{}
	for _, sine := range a.values {
		if sine.Op != flow.Sin {
			continue
		}
		origin, factor := root(sine.Args[0])
		key := angle{origin.File(), origin.File().Text(origin.Node)}
		h, ok := a.polarUse(sine)
		isMet := func(other heading) bool { return other.why.Node == sine.Node }
		isKeptAngle := factor > 0 && (origin.Op == flow.Field || origin.Op == flow.State) && !a.isTime(origin) && a.headingOf(sine.Args[0]).sense == 0
		if ok && isKeptAngle && !slices.ContainsFunc(uses[key], isMet) && len(uses[key]) < mostSteps {
			if h.source = sine; uses[key] == nil {
				order = append(order, key)
			}
			uses[key] = append(uses[key], h)
		}
	}
	for _, key := range order {
		for i, h := range uses[key] {
			others := slices.Delete(slices.Clone(uses[key]), i, i+1)
			fitsWith := func(other heading) bool {
				return other.plane != h.plane || other.sense == h.sense || !other.startsAcross(h)
			}
			if len(others) == 0 || len(others) == 1 && i == 0 || slices.ContainsFunc(others, fitsWith) {
				continue // of two, the later is blamed
			}
			angle, why := h.source.Args[0], []*Evidence{others[0].evidence(), h.evidence()}
			a.mirrors = append(a.mirrors, Mirror{IsExchanged: true, IsSure: len(others) > 1, Site: SiteOf(h.source), Value: angle, Source: angle, Why: why})
		}
	}
}

// checkUndone finds a library's function from a direction to an angle that does not undo its function from an angle to a direction.
// The sines are those of its file that take a parameter.
func (a *Analysis) checkUndone(h heading, sines []*flow.Value) (isReported bool) {
	reader := h.source.Frame
	library, own := splitFunctionName(reader.Func)
	if !slices.Contains(reader.Results, h.source) && !slices.ContainsFunc(reader.Results, func(v *flow.Value) bool { return v.Field("x") == h.source }) {
		return false
	}
	var unlike *heading
	isPair := false
	for _, sine := range sines {
		makersLibrary, maker := splitFunctionName(sine.Frame.Func)
		made, ok := a.polarUse(sine)
		if !ok || makersLibrary != library && makersLibrary != "" || made.plane != h.plane {
			continue
		}
		if made.sense == h.sense {
			return false
		}
		// fromPolar and toPolar are a pair. fromAngle and bearing need not be.
		unlike, isPair = &made, isPair || slices.ContainsFunc(words.Split(maker), func(word string) bool { return words.Contains(own, word) })
	}
	if isReported = unlike != nil && h.startsAcross(*unlike); isReported {
		a.addSwap(h.source, h.y, h.x, isPair, h.evidence(), unlike.evidence())
	}
	return isReported
}

func splitFunctionName(function *parse.Function) (library, own string) {
	i := max(0, strings.LastIndexAny(function.Name, ".:"))
	return function.Name[:i], function.Name[i:]
}

// forgiveHabits makes guesses of clashes of one kind, in a file that has several. One is a slip, but an author who writes
// many numbers too large for their unit has found each by trial, one who keeps calling radians "deg" means any angle by it,
// and one who keeps contradicting a method that is known
// only by its name is calling another.
func (a *Analysis) forgiveHabits() {
	a.forgive(3, func(c Clash) *flow.Value {
		if c.Kind == InArgument && c.Value.IsConst() && c.Has.Why.weight()&bySize != 0 {
			return c.Value
		}
		return nil
	})
	a.forgive(2, func(c Clash) *flow.Value {
		if c.Kind == InArgument && c.Has.Why.weight() == byWording|byUse && c.Has.isStated {
			return c.Has.Why.value
		}
		return nil
	})
	a.forgive(2, func(c Clash) *flow.Value {
		for _, sides := range [...][2]*Evidence{{c.Has.Why, c.Wants.Why}, {c.Wants.Why, c.Has.Why}} {
			engines, own := sides[0].value, sides[1].value
			if engines.IsKnownByName() && (own.Op == flow.Rad || own.Op == flow.Deg || own.IsConst() && a.of(own).pi != 0) {
				return own
			}
		}
		return nil
	})
}

// forgive counts the lines of the values that make clashes alike.
func (a *Analysis) forgive(fewest int, culprit func(Clash) *flow.Value) {
	lines := map[*parse.File]map[int]bool{}
	for _, c := range a.clashes {
		if v := culprit(c); v != nil {
			if lines[v.File()] == nil {
				lines[v.File()] = map[int]bool{}
			}
			lines[v.File()][v.File().Line(v.Node)] = true
		}
	}
	for i, c := range a.clashes {
		if v := culprit(c); v != nil && len(lines[v.File()]) >= fewest {
			a.clashes[i].IsSure = false
		}
	}
}
