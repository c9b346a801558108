package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "undefined-name",
		Group:      groupLua,
		Severities: []Severity{Error, Hint},
		Summary:    "A global that nothing defines",
		Explanation: `A global that is never assigned is nil, so calling it, indexing it or computing with it stops the
script. Each name is reported once in a file, with the name that was probably meant: one that is spelt
almost the same, or a helper that does what the name says.

It is an error where all globals are known and the use fails, and otherwise a hint.`,
		Quiet: "While a required module is missing or the profile lists only some of the host's globals, it reports near misses only. " +
			"The same goes for a test runner's files, and for one that lacks a whole library. A name that the script tests for is taken to be optional.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  local heading = input.getNumber(1)\n  output.setNumber(1, haeding * 2)\nend\n",
		Good:    "function onTick()\n  local heading = input.getNumber(1)\n  output.setNumber(1, heading * 2)\nend\n",
		check:   checkUndefinedNames,
	})
}

// mostUndefinedNames bounds the search for near misses, which reads every name for each.
const mostUndefinedNames = 100

// An undefinedName sums up the reads of one global in a file.
type undefinedName struct {
	shown         *parse.Name // the first that fails, or else the first
	fails, tested bool
}

func checkUndefinedNames(p *pass) {
	for _, file := range p.files {
		reportPastedNames(p, file)
	}
	if p.program.HasErrors() {
		return // what could not be read may define anything
	}
	for _, file := range p.files {
		names := findUndefinedNames(p.program, file)
		listed := listsAllGlobals(p.program, file, names)
		for _, name := range names {
			reportUndefinedName(p, file, name, listed)
		}
	}
}

// reportPastedNames covers LuaJIT, which takes a no-break space or a curly quote for part of a name.
func reportPastedNames(p *pass, file *parse.File) {
	if len(file.Errors) > 0 {
		return // the syntax error names it
	}
	report := func(name *parse.Name) {
		if pasted := file.Source.DescribePasted(name.Name); pasted != "" {
			p.report(Finding{Place: at(file, name), Severity: Error, Message: "this is read as one name, because it holds a " + pasted})
		}
	}
	for _, global := range file.Globals {
		report(global)
	}
	for _, variable := range file.Variables {
		report(variable.Decl)
	}
}

// listsAllGlobals reports whether the profile and the program are all that give a file its globals.
func listsAllGlobals(program *analyze.Program, file *parse.File, undefined []*undefinedName) bool {
	// So many missing functions are a library that a build step adds, and not slips.
	const mostMissingFunctions = 4
	functions := 0
	for _, name := range undefined {
		if call, ok := program.Parent(file, name.shown).(*parse.Call); ok && call.Callee == name.shown {
			if functions++; functions > mostMissingFunctions || declaresTest(call) {
				return false
			}
		}
	}
	return program.Profile.Globals.Complete && !program.HasOpenGlobals() && (program.IsController() || !program.ProjectHasOpenGlobals())
}

// declaresTest recognises describe("name", function() ... end), whose test runner supplies globals.
func declaresTest(call *parse.Call) bool {
	if len(call.Args) != 2 {
		return false
	}
	_, named := call.Args[0].(*parse.String)
	_, hasBody := call.Args[1].(*parse.Function)
	return named && hasBody
}

func findUndefinedNames(program *analyze.Program, file *parse.File) []*undefinedName {
	var found []*undefinedName
	byName := map[string]*undefinedName{}
	for _, global := range file.Globals {
		name, judged := byName[global.Name]
		if !judged && global.Env == nil {
			if len(found) < mostUndefinedNames && !isDefinedGlobal(program, file, global.Name) {
				name = &undefinedName{shown: global}
				found = append(found, name)
			}
			byName[global.Name] = name
		}
		if name == nil || global.Env != nil {
			continue
		}
		if use := program.UseOf(file, global); use.FailsOnNil() && !name.fails {
			name.shown, name.fails = global, true
		} else if use == analyze.Tested {
			name.tested = true
		}
	}
	return found
}

func isDefinedGlobal(program *analyze.Program, file *parse.File, name string) bool {
	// A library serves several programs, and one may leave out a part that it never calls.
	isWholeScript := program.IsController() && file == program.Entry
	return name == "_ENV" || name == "_" || len(program.GlobalWrites(name)) > 0 || program.Profile.Globals.Field(name) != nil ||
		slices.Contains(program.Settings.Globals, name) || !isWholeScript && program.DefinedElsewhere(name)
}

func reportUndefinedName(p *pass, file *parse.File, name *undefinedName, listed bool) {
	program := p.program
	if local := laterLocal(file, name.shown); local != nil && !name.tested {
		reportEarlyUse(p, file, name, local, listed)
		return
	}
	meant := meantName(program, file, name.shown, listed)
	if meant.name == "" && (!listed || name.tested) {
		return
	}
	finding := Finding{Place: at(file, name.shown), Severity: Hint, Message: excerpt(file, name.shown) + " is not defined"}
	// A Stormworks file with no callback is pasted into other code, or is the formula of a function block.
	isFragment := program.IsStormworks() && !program.IsController() && program.FunctionAround(file, name.shown) == file.Main
	if listed && name.fails && !name.tested && !isFragment && !program.MayBeBundled(name.shown.Name) && (meant.name != "" || !program.IsHostGuessed()) {
		finding.Severity = Error
	}
	if meant.name != "" {
		finding.Message += fmt.Sprintf("; did you mean `%s`?", meant.name)
		finding.Notes = meant.notes
	}
	p.report(finding)
}

// laterLocal finds a local of the file's top level that has a global's name, but is declared after its use.
func laterLocal(file *parse.File, use *parse.Name) *parse.Variable {
	for _, variable := range file.Variables {
		if variable.Name == use.Name && variable.Owner == file.Main && variable.Decl.Span().Start > use.Span().Start &&
			slices.Contains(file.Main.Body.Stmts, variable.Statement) {
			return variable
		}
	}
	return nil
}

func reportEarlyUse(p *pass, file *parse.File, name *undefinedName, local *parse.Variable, listed bool) {
	finding := Finding{
		Place: at(file, name.shown), Severity: Hint, Message: local.Name + " is not defined yet",
		Notes: []Note{note(file, local.Decl, "this local is seen only by the code below it")},
		Help:  "move its declaration above this use",
	}
	if listed && name.fails {
		finding.Severity = Error
	}
	p.report(finding)
}

// A suggestion is the name that was probably meant.
type suggestion struct {
	name  string
	notes []Note
}

func meantName(program *analyze.Program, file *parse.File, use *parse.Name, listed bool) suggestion {
	word := use.Name
	if helper := helperCalled(program, file, use); helper.name != "" {
		return helper
	}
	if program.Profile.Lookup("math."+word) != nil && (listed || program.UseOf(file, use) == analyze.Called) && program.Dialect != parse.Pico8 {
		return suggestion{name: "math." + word}
	}
	near := spelling.Slip(word, namesInScope(program, file, use, listed))
	// Hosts often have a Player where the script has a player.
	if !listed && (len(word) < 5 || strings.EqualFold(near, word) || word[0] < 'a') {
		return suggestion{}
	}
	return suggestion{name: near}
}

// helperCalled finds a helper that does what a called name says, such as crs for cross.
func helperCalled(program *analyze.Program, file *parse.File, use *parse.Name) suggestion {
	kind, known := helperKindsByWord[strings.ToLower(use.Name)]
	if !known || program.UseOf(file, use) != analyze.Called {
		return suggestion{}
	}
	for _, helper := range probe.Of(program).All() {
		if name := helper.Func.Name; helper.Meaning.Is(kind) && name != "" {
			return suggestion{name, []Note{note(helper.File, helper.Func, "%s computes a %s", name, kind)}}
		}
	}
	return suggestion{}
}

var helperKindsByWord = map[string]probe.Kind{
	"cross": probe.Cross, "dot": probe.Dot, "clamp": probe.Clamp, "lerp": probe.Lerp, "sign": probe.Sign, "sgn": probe.Sign,
	"wrap": probe.Wrap, "length": probe.Length, "len": probe.Length, "mag": probe.Length, "magnitude": probe.Length,
	"distance": probe.Distance, "dist": probe.Distance, "normalize": probe.Normalize, "normalise": probe.Normalize,
	"atan2": probe.Atan2, "approach": probe.Approach,
}

// namesInScope yields the program's globals, the locals before a use, and the host's globals if they are all listed.
func namesInScope(program *analyze.Program, file *parse.File, use *parse.Name, withHost bool) iter.Seq[string] {
	names := slices.Collect(program.GlobalNames())
	if withHost {
		names = append(names, program.Profile.Globals.Keys()...)
	}
	for _, variable := range file.Variables {
		if variable.Decl.Span().Start < use.Span().Start && variable.Owner.Span().Contains(use.Span()) {
			names = append(names, variable.Name)
		}
	}
	return slices.Values(names)
}
