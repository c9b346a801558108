package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "undefined-name",
		Group:      groupLua,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "A global that nothing defines",
		Explanation: `A global that is never assigned is nil. Calling it, indexing it or computing with it stops the script,
a test of it always fails, and whatever is given it gets nothing. Each name is reported once in a file, with what was
probably meant: a name that is spelt almost the same, a local that is not in scope there, or a helper that does what the name says.

Where all globals are known, it is an error if the use fails, and otherwise a warning.`,
		Quiet: "While a required module is missing or the profile lists only some of the host's globals, it reports only a slip for a name of the script's own. " +
			"The same goes for a test runner's files, and for one that lacks a whole library. A name that is tested for, and is like no other, is taken to be optional.",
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
	used      bool // other than in a test
	asLibrary bool // as in name() or name.f()
}

func checkUndefinedNames(p *pass) {
	for _, file := range p.files {
		reportPastedNames(p, file)
		if isDataModule(file) {
			continue
		}
		names := findUndefinedNames(p.program, file)
		listed := listsAllGlobals(p.program, file, names)
		for _, name := range names {
			reportUndefinedName(p, file, name, listed)
		}
	}
}

// isDataModule recognises "return {...}" with no function in it, whose reader supplies the names that it uses.
func isDataModule(file *parse.File) bool {
	if stmts := file.Main.Body.Stmts; len(stmts) == 1 && len(file.Functions) == 1 {
		if only, ok := stmts[0].(*parse.Return); ok && len(only.Values) == 1 {
			_, isTable := only.Values[0].(*parse.Table)
			return isTable
		}
	}
	return false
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
	// So many missing functions and tables are a library that a build step adds, and not slips.
	const mostMissing = 4
	missing := 0
	for _, name := range undefined {
		if call, ok := program.Parent(file, name.shown).(*parse.Call); ok && call.Callee == name.shown && declaresTest(call) {
			return false
		}
		if name.asLibrary {
			missing++
		}
	}
	isOpen := program.HasOpenGlobals() || !program.IsController() && program.ProjectHasOpenGlobals()
	return program.Profile.Globals.Complete && missing <= mostMissing && !isOpen
}

// isUsedAsLibrary is true of the name in name(), name:f() and name.a.f().
func isUsedAsLibrary(program *analyze.Program, file *parse.File, name *parse.Name) bool {
	var e parse.Expr = name
	for index, ok := program.Parent(file, e).(*parse.Index); ok && index.Object == e && index.Dot; index, ok = program.Parent(file, e).(*parse.Index) {
		e = index
	}
	call, ok := program.Parent(file, e).(*parse.Call)
	return ok && call.Callee == e && (call.Method == nil || e == name)
}

// isPlainVariable reports whether a name is not of the kind that code out of sight defines: a
// library, a constant or a class from a missing module, or a key that is copied into _G.
func isPlainVariable(program *analyze.Program, file *parse.File, name *undefinedName) bool {
	word := name.shown.Name
	if name.asLibrary || word[0] < 'a' || isStandardName(word) || !program.Profile.Globals.Complete || program.IsHostGuessed() {
		return false
	}
	if _, isIndexed := program.Parent(file, name.shown).(*parse.Index); isIndexed || program.HasOwnEnvironment(file) {
		return false
	}
	return name.fails || !program.MentionedAnywhere(word, analyze.KeySet|analyze.InString)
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
		if global.Env != nil {
			continue
		}
		name, judged := byName[global.Name]
		if !judged {
			if len(found) < mostUndefinedNames && !isDefinedGlobal(program, file, global.Name) {
				name = &undefinedName{shown: global}
				found = append(found, name)
			}
			byName[global.Name] = name
		}
		if name == nil {
			continue
		}
		if program.UseOf(file, global) == analyze.Tested {
			name.tested = true
			continue
		}
		name.used, name.asLibrary = true, name.asLibrary || isUsedAsLibrary(program, file, global)
		if !name.fails && failsOnNil(program, file, global) {
			name.shown, name.fails = global, true
		}
	}
	return found
}

func isDefinedGlobal(program *analyze.Program, file *parse.File, name string) bool {
	if name == "_ENV" || name == "_" || len(program.GlobalWrites(name)) > 0 || program.Profile.Globals.Field(name) != nil {
		return true
	}
	// A library serves several programs, and one may leave out a part that it never calls.
	isWholeScript := program.IsController() && file == program.Entry
	return slices.Contains(program.Settings.Globals, name) || program.IsGarbled(name) || !isWholeScript && program.DefinedElsewhere(name)
}

func reportUndefinedName(p *pass, file *parse.File, name *undefinedName, listed bool) {
	program, use := p.program, name.shown
	// Tools inject names such as __simulator.
	if strings.HasPrefix(use.Name, "__") || file.Source.DescribePasted(use.Name) != "" {
		return
	}
	meant := unseenLocal(program, file, use, listed)
	if meant.message == "" {
		meant = meantName(program, file, use, listed)
	}
	isPlain := !meant.isTelling && (!listed || name.tested) && isPlainVariable(program, file, name)
	isOptional := name.tested && !meant.isTelling && !(listed && program.IsController()) && (name.used || !isPlain)
	if isOptional || meant.message == "" && !listed && !isPlain {
		return
	}
	finding := Finding{
		Place: at(file, use), Severity: Hint, Notes: meant.notes, Help: meant.help,
		Message: excerpt(file, use) + " is not defined" + meant.message,
	}
	isCertain := listed && (meant.message != "" || !program.IsHostGuessed())
	switch {
	case mayComeFromOutside(program, file, name), worksAsNil(program, file, name, meant):
	case isCertain && name.fails && !name.tested:
		finding.Severity = Error
	case meant.isTelling, isPlain, isCertain && (!program.IsHostGuessed() || name.fails):
		finding.Severity = Warning
	}
	p.report(finding)
}

// mayComeFromOutside reports whether a Stormworks source may be only part of what the game gets, or was minified.
func mayComeFromOutside(program *analyze.Program, file *parse.File, name *undefinedName) bool {
	if !program.IsStormworks() {
		return false
	}
	isShortForNil := !name.fails && len(name.shown.Name) < len("nil")
	return isFragment(program, file, name.shown) || isShortForNil || program.MayBeBundled(name.shown.Name)
}

// worksAsNil reports whether nil is just what a use wants, as in "x == nill", or in "speed or 1" unless a nearby name was meant.
func worksAsNil(program *analyze.Program, file *parse.File, name *undefinedName, meant suggestion) bool {
	if name.fails {
		return false
	}
	word := strings.ToLower(name.shown.Name)
	if slices.ContainsFunc([]string{"nil", "null", "none", "false"}, func(nothing string) bool { return strings.HasPrefix(word, nothing) }) {
		return true
	}
	choice, ok := program.Parent(file, name.shown).(*parse.Binary)
	return ok && choice.Op == parse.Or && choice.Left == name.shown && program.UseOf(file, choice) != analyze.Tested &&
		(meant.isFarLocal || !meant.isTelling)
}

// A suggestion is what was probably meant.
type suggestion struct {
	message string // continues "x is not defined"
	help    string
	notes   []Note
	// isTelling says that it is evidence of a mistake even where the host may have any globals.
	isTelling bool
	// isFarLocal says that it is a local of another function.
	isFarLocal bool
}

func didYouMean(name string) string { return fmt.Sprintf("; did you mean `%s`?", name) }

// unseenLocal finds the nearest local with a global's name, which is out of scope at its use.
func unseenLocal(program *analyze.Program, file *parse.File, use *parse.Name, listed bool) suggestion {
	var nearest *parse.Variable
	distance := func(v *parse.Variable) int {
		return max(v.Decl.Span().Start-use.Span().Start, use.Span().Start-v.Decl.Span().Start)
	}
	for _, variable := range file.Variables {
		if variable.Name != use.Name {
			continue
		}
		if variable.Init != nil && analyze.Holds(variable.Init, use) {
			return suggestion{} // "local unpack = unpack" shows that the global is meant
		}
		if nearest == nil || distance(variable) < distance(nearest) {
			nearest = variable
		}
	}
	if nearest == nil {
		return suggestion{}
	}
	isLater := scope.Extent(program, file, nearest).Span().Contains(use.Span())
	// Hosts have libraries with the names that people give to locals, such as player and file.
	isTelling := listed || use.Name[0] >= 'a' && (isLater || !isUsedAsLibrary(program, file, use))
	found := suggestion{isTelling: isTelling, isFarLocal: !nearest.Owner.Span().Contains(use.Span())}
	if isLater {
		found.message, found.help = " yet", "move its declaration above this use"
		found.notes = []Note{note(file, nearest.Decl, "this local is seen only by the code below it")}
	} else if isTelling {
		found.message, found.notes = " here", []Note{note(file, nearest.Decl, "this local of that name is not in scope there")}
	}
	return found
}

func meantName(program *analyze.Program, file *parse.File, use *parse.Name, listed bool) suggestion {
	word := use.Name
	if helper := helperCalled(program, file, use); helper.message != "" {
		return helper
	}
	if program.Profile.Lookup("math."+word) != nil && (listed || program.UseOf(file, use) == analyze.Called) && program.Dialect != parse.Pico8 {
		return suggestion{message: didYouMean("math." + word)}
	}
	own := slices.AppendSeq(slices.Collect(program.GlobalNames()), scope.Visible(program, file, use))
	// Hosts often have a Player where the script has a player.
	if typo := spelling.Typo(word, slices.Values(own)); typo != "" && (listed || word[0] == typo[0] && word[0] >= 'a') {
		return suggestion{message: didYouMean(typo), isTelling: !isStandardName(word) && !isCopiedTo(program, file, use, typo)}
	}
	if !listed {
		return suggestion{}
	}
	if near := spelling.Slip(word, slices.Values(append(own, program.Profile.Globals.Keys()...))); near != "" {
		return suggestion{message: didYouMean(near)}
	}
	return suggestion{}
}

// isCopiedTo recognises "mySql = mysql", which keeps a host's global under a name in the script's own style.
func isCopiedTo(program *analyze.Program, file *parse.File, use *parse.Name, target string) bool {
	assign, ok := program.Parent(file, use).(*parse.Assign)
	return ok && parse.DottedName(assign.Targets[0]) == target && spelling.DiffersInStyle(use.Name, target)
}

// isStandardName reports whether any version of Lua has a global, which portable code tests for.
func isStandardName(name string) bool {
	anyLua, err := profile.Builtin().Load("lua", parse.AnyLua)
	return err == nil && anyLua.Globals.Field(name) != nil
}

// helperCalled finds a helper that does what a called name says, such as crs for cross.
func helperCalled(program *analyze.Program, file *parse.File, use *parse.Name) suggestion {
	kind, known := helperKindsByWord[strings.ToLower(use.Name)]
	if !known || program.UseOf(file, use) != analyze.Called {
		return suggestion{}
	}
	for _, helper := range probe.Of(program).All() {
		if name := helper.Func.Name; helper.Meaning.Is(kind) && name != "" {
			return suggestion{message: didYouMean(name), notes: []Note{note(helper.File, helper.Func, "%s computes a %s", name, kind)}}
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
