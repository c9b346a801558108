package inspect

import (
	"cmp"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/orient"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// facts are what the linter and the compiler know of one program.
type facts struct {
	helpers *probe.Helpers
	orient  *orient.Facts
	units   map[*parse.Function]angles.Signature
	inGo    map[*parse.Function]*Go
}

func gather(program *analyze.Program) facts {
	f := facts{helpers: probe.Of(program), orient: orient.Of(program), units: map[*parse.Function]angles.Signature{}}
	for _, signature := range angles.Of(program).Signatures() {
		f.units[signature.Func] = signature
	}
	return f
}

func (f facts) functions(script *parse.File) []*Function {
	var functions []*Function
	for _, fn := range script.Functions[1:] {
		function := &Function{Name: script.Source.Display(fn.Name), Place: placeOf(script, fn), Parameters: []Angle{}, Results: []Angle{}, Go: f.inGo[fn]}
		units := f.units[fn]
		for i, param := range fn.Params {
			function.Parameters = append(function.Parameters, Angle{script.Source.Display(param.Name), unitAt(units.Params, i)})
		}
		for i := range units.Results {
			if slices.Max(units.Results[i:]) > 0 {
				function.Results = append(function.Results, Angle{Unit: unitAt(units.Results, i)})
			}
		}
		if meaning := f.helpers.Meaning(fn); meaning != nil {
			function.Helper = helperOf(meaning, fn)
		}
		functions = append(functions, function)
	}
	return functions
}

func unitAt(units []profile.Unit, i int) string {
	if i >= len(units) || units[i] == 0 {
		return ""
	}
	return units[i].String()
}

func helperOf(meaning *probe.Meaning, fn *parse.Function) *Helper {
	helper := &Helper{Kind: string(meaning.Kind), Description: meaning.Describe(fn), Exact: meaning.Miss == nil}
	helper.Layout, helper.Forward = string(meaning.Layout), meaning.Forward.String()
	if meaning.Euler != nil {
		helper.Order, helper.Formula = meaning.Euler.Order(), meaning.Convention(fn)
	}
	return helper
}

func (f facts) rotations(script *parse.File) []Rotation {
	var rotations []Rotation
	for _, a := range f.orient.Attitudes() {
		if a.Site.File != script {
			continue
		}
		rotations = append(rotations, Rotation{placeOf(script, a.Site.Node), a.Maker, Convention{
			Order: a.Order(), Formula: script.Source.Display(a.Formula()),
			Forward: f.orient.ForwardOf(a).String(), Layout: string(f.orient.LayoutOfAttitude(a)),
		}})
	}
	// A helper that is called several times makes its rotations once for each call.
	slices.SortStableFunc(rotations, func(a, b Rotation) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return slices.CompactFunc(rotations, func(a, b Rotation) bool { return a.Place == b.Place })
}
