package rules

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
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
		Quiet: "While a required module is missing or the profile lists only some of the host's globals, it leaves alone what may be a library, a class or a constant, unless that is a slip for a name of the script's own. " +
			"The same goes for a test runner's files, and for one that lacks a whole library. Outside Stormworks, a name that is tested for and then used, or is in capitals, is taken to be optional.",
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
	used          bool // other than in a test
	asLibrary     bool // as in name() or name.f()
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
	return !mayBeComputed(program, word) && !program.MentionedAnywhere(word, analyze.KeySet|analyze.InString)
}

// mayBeComputed allows for _G[colour .. "_dark"].
func mayBeComputed(program *analyze.Program, word string) bool {
	for i := 1; i < len(word); i++ {
		if word[i] == '_' && (program.MentionedAnywhere(word[i:], analyze.InString) || program.MentionedAnywhere(word[:i+1], analyze.InString)) {
			return true
		}
	}
	return false
}

// takesDefault reports whether a name is only given to one of the host's functions, where nil stands for a default.
func takesDefault(program *analyze.Program, file *parse.File, name *undefinedName) bool {
	call, ok := program.Parent(file, name.shown).(*parse.Call)
	if !ok || name.fails {
		return false
	}
	callee, index := kinds.Of(program).Callee(file, call), slices.Index(call.Args, parse.Expr(name.shown))
	if callee.Decl == nil || callee.Decl.Func == nil {
		return false
	} else if call.Method != nil {
		index++
	}
	param := callee.Decl.Func.Resolve(nil).Param(index)
	return param != nil && mayBeLeftOut(param) && param.Name != "..."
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
		if known := program.GlobalAt(file, global); global.Env != nil || known.Decl != nil || len(known.Writes) > 0 {
			continue
		}
		name, judged := byName[global.Name]
		if !judged {
			if len(found) < mostUndefinedNames && !isDefinedUnseen(program, file, global.Name) {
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

// isDefinedUnseen reports whether a global that neither the program nor its profile defines has a value all the same.
func isDefinedUnseen(program *analyze.Program, file *parse.File, name string) bool {
	if name == "_ENV" || name == "_" {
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
	case mayComeFromOutside(program, file, name, meant), worksAsNil(program, file, name, meant):
	case isCertain && name.fails && !name.tested:
		finding.Severity = Error
	case meant.message == "" && !program.IsController() && (!name.used && !listed || takesDefault(program, file, name)):
		// It may be a switch that nobody has set, or a name left in from the engine's manual.
	case meant.isTelling, isPlain, isCertain && (!program.IsHostGuessed() || name.fails):
		finding.Severity = Warning
	}
	p.report(finding)
}

// mayComeFromOutside reports whether a Stormworks source may be only part of what the game gets, or was minified.
func mayComeFromOutside(program *analyze.Program, file *parse.File, name *undefinedName, meant suggestion) bool {
	if !program.IsStormworks() {
		return false
	}
	isShortForNil := !name.fails && !meant.isTelling && len(name.shown.Name) < len("nil")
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
	if ok && choice.Op == parse.NotEqual && isPlaceholder(choice.Right) && !meant.isTelling {
		return true // an option that is on unless it is set to false
	}
	return ok && choice.Op == parse.Or && choice.Left == name.shown && program.UseOf(file, choice) != analyze.Tested &&
		(meant.isFarLocal || !meant.isTelling)
}
