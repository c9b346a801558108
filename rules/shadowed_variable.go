package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "shadowed-variable",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A local that hides the variable that was meant to be set",
		Explanation: "`local` makes a new variable, and leaves an outer one of that name as it was. It is a warning when other code " +
			"reads the outer one and nothing else ever sets it, when the new one is never read, and when one list of parameters " +
			"has a name twice. Declaring a local again in the same block is a hint.",
		Quiet:   "It leaves alone all other shadowing, and names that start with `_`.",
		Profile: "stormworks",
		Bad:     "depth = 0\nfunction onTick()\n  local depth = input.getNumber(1)\n  output.setNumber(1, depth)\nend\nfunction onDraw() screen.drawText(0, 0, depth) end\n",
		Good:    "depth = 0\nfunction onTick()\n  depth = input.getNumber(1)\n  output.setNumber(1, depth)\nend\nfunction onDraw() screen.drawText(0, 0, depth) end\n",
		check:   checkShadowedVariables,
	})
}

// A hiddenVariable is a local or a global that a local hides.
type hiddenVariable struct {
	file   *parse.File
	set    *parse.Name // where it gets its first value
	values []parse.Expr
	reads  func() []*parse.Name // in the file of the local
}

func checkShadowedVariables(p *pass) {
	for _, file := range p.homeFiles {
		hidesLocal := map[*parse.Variable]bool{}
		for _, hiding := range scope.Hidings(p.program, file) {
			if hidesLocal[hiding.Inner] = true; !strings.HasPrefix(hiding.Inner.Name, "_") {
				checkHiding(p, file, hiding.Inner, hiding.Outer)
			}
		}
		for _, variable := range file.Variables {
			if writes := p.program.GlobalWrites(variable.Name); len(writes) > 0 && !hidesLocal[variable] && variable.Name != "_" {
				checkHiddenGlobal(p, file, variable, writes)
			}
		}
	}
}

func checkHiding(p *pass, file *parse.File, inner, outer *parse.Variable) {
	program := p.program
	switch {
	case inner.Owner == outer.Owner && inner.Statement == outer.Statement:
		severity := Warning
		if inner.Reads == 0 {
			severity = Hint // both only hold a place
		}
		p.report(Finding{Place: at(file, inner.Decl), Severity: severity, Message: inner.Name + " stands twice in this list, so the first is lost"})
	case inner.Statement == nil:
	case outer.Statement != nil && program.Parent(file, inner.Statement) == program.Parent(file, outer.Statement):
		p.report(Finding{
			Place: at(file, inner.Decl), Severity: Hint, Message: inner.Name + " is declared again in the same block",
			Notes: []Note{note(file, outer.Decl, "this is the first")},
		})
	default:
		declaration, isLocal := outer.Statement.(*parse.Local)
		hidden := hiddenVariable{file: file, set: outer.Decl, reads: func() []*parse.Name { return scope.Reads(program, file, outer) }}
		if !isLocal || len(declaration.Values) > 0 {
			hidden.values = append(hidden.values, outer.Init)
		}
		if writes := program.LocalWrites(file, outer); len(writes) > 0 {
			hidden.values = append(hidden.values, nil)
		}
		checkHidden(p, file, inner, hidden)
	}
}

func checkHiddenGlobal(p *pass, file *parse.File, inner *parse.Variable, writes []analyze.Write) {
	set, isName := writes[0].Target.(*parse.Name)
	if !isName || inner.Owner == file.Main {
		return
	}
	hidden := hiddenVariable{file: writes[0].File, set: set, values: []parse.Expr{writes[0].Value}}
	if len(writes) > 1 || !p.program.IsController() && p.program.DefinedElsewhere(inner.Name) {
		hidden.values = append(hidden.values, nil)
	}
	hidden.reads = func() []*parse.Name {
		return slices.DeleteFunc(slices.Clone(file.Globals), func(name *parse.Name) bool {
			return name.Name != inner.Name || p.program.UseOf(file, name) == analyze.Assigned
		})
	}
	checkHidden(p, file, inner, hidden)
}

func checkHidden(p *pass, file *parse.File, inner *parse.Variable, hidden hiddenVariable) {
	declaration, isLocal := inner.Statement.(*parse.Local)
	if !isLocal || len(declaration.Values) == 0 {
		return
	}
	isNeverSet := !slices.ContainsFunc(hidden.values, func(value parse.Expr) bool { return !isPlaceholder(value) })
	isLost := inner.Reads == 0 && len(declaration.Names) == 1
	if !isNeverSet && !isLost || !p.mayLookInto(file) {
		return
	}
	// A branch that only works out a value means it for the code after it.
	_, isInBranch := p.program.Parent(file, p.program.Parent(file, declaration)).(*parse.If)
	isInBranch = isInBranch && (!hasCall(declaration) || len(p.program.Parent(file, declaration).(*parse.Block).Stmts) == 1)
	for _, read := range hidden.reads() {
		isElsewhere := p.program.FunctionAround(file, read) != inner.Owner
		isLater := read.Span().Start > declaration.Span().End
		isUpdate := declaration.Span().Contains(read.Span()) // as in "local score = score + 1"
		if isNeverSet && (isElsewhere || isLater) || isLost && (isUpdate || isInBranch && isLater && !isElsewhere) {
			p.report(Finding{
				Place: at(file, inner.Decl), Severity: Warning, Help: "remove `local`",
				Message: fmt.Sprintf("this makes a new %s, and the outer one keeps its old value", inner.Name),
				Notes:   []Note{note(hidden.file, hidden.set, "this is the outer one"), note(file, read, "it is read here")},
			})
			return
		}
	}
}
