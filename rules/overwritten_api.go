package rules

import (
	"fmt"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "overwritten-api",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A variable that takes the name of a library or a function which the script still needs",
		Explanation: "Names such as `input`, `screen`, `table` and `type` are ordinary globals. Once one is given another value, or a " +
			"parameter hides it, the next use of the real one stops the script. If nothing uses the real one, it is a hint.",
		Quiet:   "It accepts a function in place of a function and a table in place of a library, as wrappers and tests have them.",
		Profile: "stormworks",
		Bad:     "function onTick()\n  input = input.getNumber(1)\n  output.setNumber(1, input)\nend\n",
		Good:    "function onTick()\n  value = input.getNumber(1)\n  output.setNumber(1, value)\nend\n",
		check:   checkOverwrittenAPI,
	})
}

func checkOverwrittenAPI(p *pass) {
	host := p.program.Profile
	reported := map[string]bool{}
	for file, assign := range statements[*parse.Assign](p) {
		for i, target := range assign.Targets[:min(len(assign.Targets), len(assign.Values))] {
			if root := rootName(target); root != nil && root.Var == nil && p.program.GlobalAt(file, root).Decl != nil {
				checkAPIWrite(p, file, target, assign.Values[i], reported)
			}
		}
	}
	for _, file := range p.homeFiles {
		for _, variable := range file.Variables {
			if library := host.Globals.Field(variable.Name); library != nil && library.Class != nil && library.Class.Complete {
				checkHiddenLibrary(p, file, variable, library)
			}
		}
	}
}

func checkAPIWrite(p *pass, file *parse.File, target, value parse.Expr, reported map[string]bool) {
	path := parse.DottedName(target)
	declared := p.program.Profile.Lookup(path)
	if declared == nil || declared.Unavailable || reported[path] || !declared.Func.Exact() && (declared.Class == nil || !declared.Class.Complete) {
		return
	}
	v := kinds.Of(p.program).Value(file, value)
	isPlainValue := v.Set.Only(kinds.Number|kinds.String|kinds.Boolean) || declared.Func == nil && v.Set.Only(kinds.Function)
	// What a library's own function gives is no stand-in for the library.
	call, isCall := value.(*parse.Call)
	isOwnResult := isCall && declared.Func == nil && call.Method == nil && strings.HasPrefix(parse.DottedName(call.Callee), path+".")
	isList := v.Own && (declared.Func != nil || p.program.IsController()) && isOnlyFilledAsList(p.program, target, v)
	if !isPlainValue && !isOwnResult && !isList {
		return
	}
	reported[path] = true
	finding := Finding{
		Place: at(file, target), Severity: Hint, Help: "choose another name",
		Message: fmt.Sprintf("this replaces %s's own %s", p.program.Profile.Title, path),
	}
	if useFile, use := apiUse(p.program, path, declared); use != nil {
		finding.Severity, finding.Notes = Warning, []Note{note(useFile, use, "it is still needed here")}
	}
	p.report(finding)
}

// isOnlyFilledAsList tells data from a table that is made to stand in for the host's.
func isOnlyFilledAsList(program *analyze.Program, target parse.Expr, table kinds.Value) bool {
	fields := table.Origin.Expr.(*parse.Table).Fields
	if len(fields) > 0 {
		return fields[0].Key == nil
	}
	_, isGlobal := target.(*parse.Name)
	return isGlobal && program.IsController() && kinds.Of(program).IsOnlyAppendedTo(table)
}

// apiUse finds a call of one of the host's functions, or of a function in one of its libraries.
func apiUse(program *analyze.Program, path string, declared *profile.Value) (*parse.File, parse.Expr) {
	for _, file := range program.Files {
		for _, call := range program.Calls(file) {
			if call.Method != nil || !isGlobalRoot(call.Callee) {
				continue
			}
			called := parse.DottedName(call.Callee)
			owner, key := splitPath(called)
			if declared.Func != nil && called == path || owner == path+"." && declared.Field(key) != nil && len(program.FieldWrites(key)) == 0 {
				return file, call.Callee
			}
		}
	}
	return nil, nil
}

// checkHiddenLibrary finds table.insert(table, x), where a variable is taken for the library and for its own value at once.
func checkHiddenLibrary(p *pass, file *parse.File, variable *parse.Variable, library *profile.Value) {
	if variable.Init != nil && analyze.Holds(variable.Init, &parse.Name{Name: variable.Name}) {
		return
	}
	for _, read := range scope.Reads(p.program, file, variable) {
		index, ok := p.program.Parent(file, read).(*parse.Index)
		if !ok || !index.Dot {
			continue
		}
		key, _ := index.FieldName()
		call, isCall := p.program.Parent(file, index).(*parse.Call)
		if !isCall || call.Callee != index || library.Field(key) == nil || p.program.MentionedAnywhere(key, analyze.KeySet) {
			continue
		}
		isList := kinds.Of(p.program).Value(file, read).Own
		if isList || len(call.Args) > 0 && analyze.Same(call.Args[0], read) && variable.Name == "table" {
			p.report(Finding{
				Place: at(file, index), Severity: Warning, Help: "rename the variable",
				Message: fmt.Sprintf("%s is not the library here, so it has no %s", variable.Name, key),
				Notes:   []Note{note(file, variable.Decl, "this hides the library")},
			})
			return
		}
	}
}
