package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "angle-unit",
		Group:      groupUnits,
		Severities: []Severity{Warning, Hint},
		Summary:    "An angle that reaches a parameter, field or conversion in the wrong unit",
		Explanation: `Lua's trigonometry takes radians, many engines take degrees, and Stormworks sensors give
turns. An angle in the wrong one is still a number, so nothing fails: the result points the wrong way.
Converting twice, or in the wrong direction, is the same fault.

A unit comes from the engine, a wire or an annotation; from arithmetic such as ` + "`* 360`" + `; or from
how the value is used elsewhere. A unit that differs between two branches is reported at the odd one, and so is
a conversion that is out by a factor, such as ` + "`turns * math.pi`" + `, and a ring of points that covers only a part of its circle. It is a hint if only a name or the size of a number
suggests the unit, if the angle is random, if a ring covers half its circle, or if the conversion only acts as part of a gain.
So are many numbers in one file that were found by trial, and repeated clashes with a method that is known only by its name.`,
		Quiet: "It leaves alone a time or a rate that is scaled freely, half angles, small values in degrees, rad as a radius, and a value that is never read.",
		Bad:   "local heading = math.deg(math.atan(1, 2))\nprint(math.sin(heading))\n", Dialect: "5.4",
		Good:  "local heading = math.deg(math.atan(1, 2))\nprint(math.sin(math.rad(heading)))\n",
		check: checkAngleUnit,
	})
}

func checkAngleUnit(p *pass) {
	// One value often goes to both sin and cos, which is one fault with several places to fix.
	type cause struct {
		file *parse.File
		node parse.Node
		unit profile.Unit
	}
	var causes []cause
	groups := map[cause][]angles.Clash{}
	for _, c := range angles.Of(p.program).Clashes() {
		if c.Kind == angles.InHelper {
			p.report(Finding{
				Place: sitePlace(c.Site), Severity: Warning, Notes: evidenceNotes(c.Wants.Why),
				Message: "this does not give " + c.Wants.Unit.String() + ", as the function's name says",
				Witness: fmt.Sprintf("a full turn gives %s instead of %s", angles.Spell(float64(c.Has.Unit)), angles.Spell(float64(c.Wants.Unit))),
				Help:    "check the factor, and whether it should multiply or divide",
			})
		} else if c.Kind == angles.InScale {
			reportWrongScale(p, c)
		} else if c.Kind == angles.InArgument || c.Kind == angles.InConversion {
			key := cause{c.Site.File(), c.Has.Why.Node, c.Wants.Unit}
			if c.Value.IsConst() {
				key.node = c.Value.Node
			}
			if c.Value.Node == c.Site.Node && c.Value.IsConst() && c.Site.Frame == c.User.Frame {
				key.node = c.User.Node // the numbers in one call are one slip
			}
			if groups[key] = append(groups[key], c); len(groups[key]) == 1 {
				causes = append(causes, key)
			}
		}
	}
	for _, key := range causes {
		reportAngleUnit(p, groups[key])
	}
}

func reportAngleUnit(p *pass, clashes []angles.Clash) {
	c := clashes[max(0, slices.IndexFunc(clashes, func(c angles.Clash) bool { return c.IsSure }))]
	has, wants := c.Has.Unit, c.Wants.Unit
	f := Finding{
		Place: sitePlace(c.Site), Severity: severityIf(c.IsSure),
		Message: fmt.Sprintf("this angle is in %s, but is used as %s", has, wants),
		Notes:   evidenceNotes(c.Has.Why, c.Wants.Why), Witness: misreadAngle(c),
		Help: fmt.Sprintf("convert it from %s to %s", has, wants),
	}
	if c.Kind == angles.InConversion {
		f.Message = fmt.Sprintf("this angle is in %s, but is converted as if it were in %s", has, wants)
	}
	const mostListed = 4
	fix := &Fix{Title: "convert to " + wants.String()}
	for _, other := range clashes {
		if place := sitePlace(other.Site); place != f.Place && len(f.Notes) < mostListed+2 && !slices.ContainsFunc(f.Notes, func(n Note) bool { return n.Place == place }) {
			f.Notes = append(f.Notes, Note{place, "it is used as " + wants.String() + " here too"})
		}
		edit, ok := unitEdit(p, other)
		if ok && other.IsSure && !slices.ContainsFunc(fix.Edits, func(e Edit) bool { return e.Span.Start < edit.Span.End && edit.Span.Start < e.Span.End }) {
			fix.Edits = append(fix.Edits, edit)
		}
	}
	if len(fix.Edits) > 0 {
		slices.SortFunc(fix.Edits, func(x, y Edit) int { return x.Span.Start - y.Span.Start })
		f.Fix = fix
		if !slices.ContainsFunc(clashes, func(c angles.Clash) bool { return c.IsSure && !c.IsCertain() }) {
			f.Cure = rescales(float64(wants / has))
		}
	}
	if isConvertedTwice(c) {
		f.Message, f.Help = fmt.Sprintf("this angle is converted to %s, but is in %[1]s already", has), "remove the conversion"
		fix.Title = f.Help
	} else if c.Kind == angles.InConversion {
		f.Help, f.Fix = "convert it from "+has.String(), nil
	}
	p.report(f)
}

func reportWrongScale(p *pass, c angles.Clash) {
	has, wants := float64(c.Has.Unit), float64(c.Wants.Unit)
	f := Finding{
		Place: sitePlace(c.Site), Severity: severityIf(c.IsSure), Notes: evidenceNotes(c.Has.Why, c.Wants.Why),
		Message: fmt.Sprintf("this conversion to %s is out by a factor of %s", c.Wants.Unit, angles.Spell(max(has/wants, wants/has))),
		Help:    fmt.Sprintf("a full turn is %s, and this makes it %s", angles.Spell(wants), angles.Spell(has)),
	}
	if c.Run != nil {
		got := c.Run.Of(c.Value)
		f.Witness = fmt.Sprintf("an angle of %s %s comes out as %s", angles.Spell(got/has*wants), c.Wants.Unit, angles.Spell(got))
	}
	p.report(f)
}

func isConvertedTwice(c angles.Clash) bool {
	return c.User.Op == flow.Rad && c.Has.Unit == profile.Radians || c.User.Op == flow.Deg && c.Has.Unit == profile.Degrees
}

// unitEdit converts the operand of a clash, or takes away a needless conversion.
func unitEdit(p *pass, c angles.Clash) (Edit, bool) {
	site := c.Operand
	if site.Node == nil || site.File() != c.Site.File() {
		return Edit{}, false
	}
	if _, isExpr := site.Node.(parse.Expr); !isExpr {
		return Edit{}, false
	}
	if isConvertedTwice(c) {
		return unconverted(p, angles.SiteOf(c.User), site)
	}
	// The conversion that gave the wrong unit is the fault, if it is right here.
	if v := c.Value; v.Node == site.Node && (v.Op == flow.Rad && c.Wants.Unit == profile.Degrees || v.Op == flow.Deg && c.Wants.Unit == profile.Radians) {
		return unconverted(p, site, angles.Site{Frame: v.Frame, Node: v.ArgNode(0)})
	}
	code, op := convertedAngle(p, site, c.Has.Unit, c.Wants.Unit)
	return replaceAngle(p, site, code, op), true
}

// unconverted replaces a call by its argument.
func unconverted(p *pass, call, argument angles.Site) (Edit, bool) {
	op := parse.NoOp
	switch e := argument.Node.(type) {
	case *parse.Binary:
		op = e.Op
	case *parse.Unary, *parse.IfExpr:
		op = parse.Or
	}
	return replaceAngle(p, call, argument.File().Text(argument.Node), op), call.Frame == argument.Frame
}

// misreadAngle says what an angle is taken for.
func misreadAngle(c angles.Clash) string {
	has, wants := float64(c.Has.Unit), float64(c.Wants.Unit)
	if c.Run == nil {
		return ""
	}
	x := c.Run.Of(c.Value)
	witness := fmt.Sprintf("%s %s is %s %s, but is taken as %[1]s %[4]s", angles.Spell(x), c.Has.Unit, angles.Spell(x/has*wants), c.Wants.Unit)
	if c.User.Op != flow.Sin && c.User.Op != flow.Cos || c.Value.IsConst() {
		return witness
	}
	got, want := c.Run.Of(c.User), c.Run.With(c.Value, x/has*wants).Of(c.User)
	return fmt.Sprintf("at %s %s, %s gives %s instead of %s", angles.Spell(x), c.Has.Unit, c.User.Call.Name, angles.Spell(got), angles.Spell(want))
}
