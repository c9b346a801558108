package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/order"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "duplicate-function",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "A function or a callback that is defined twice",
		Explanation: `The second definition replaces the first, which never runs. This often follows from pasting two scripts
together, each with its own callback. If both are the same, it is a hint.`,
		Quiet:   "It leaves alone definitions in different branches, and a first one that is kept or may be called before the second.",
		Profile: "stormworks",
		Bad:     "function onTick() output.setNumber(1, 1) end\nfunction onTick() output.setNumber(2, 1) end\n",
		Good:    "function onTick()\n  output.setNumber(1, 1)\n  output.setNumber(2, 1)\nend\n",
		check:   checkDuplicateFunctions,
	})
}

type definition struct {
	file *parse.File
	*parse.Assign
}

func checkDuplicateFunctions(p *pass) {
	callbacks := map[string]definition{}
	for _, file := range p.program.Files {
		isHome := slices.Contains(p.homeFiles, file)
		for _, block := range p.program.Blocks(file) {
			if isHome {
				checkDefinitionsIn(p, file, block)
			}
		}
		for _, s := range file.Main.Body.Stmts {
			if path := definedPath(s); path != "" && len(p.program.Files) > 1 && p.program.Profile.Callback(path) != nil {
				second := definition{file, s.(*parse.Assign)}
				if first, again := callbacks[path]; again && first.file != file && replacesCallback(p.program, first, second) {
					reportDuplicateFunction(p, first, second)
				}
				callbacks[path] = second
			}
		}
	}
}

// definedPath spells what a statement assigns a function to, or returns "".
func definedPath(s parse.Stmt) string {
	if assign, ok := s.(*parse.Assign); ok && len(assign.Targets) == 1 {
		if function, ok := assign.Values[0].(*parse.Function); ok && len(function.Body.Stmts) > 0 {
			return parse.DottedName(assign.Targets[0])
		}
	}
	return ""
}

func checkDefinitionsIn(p *pass, file *parse.File, block *parse.Block) {
	var defined map[string]*parse.Assign
	holdsSeveralScripts := false // one cause, however many names they share
	for _, s := range block.Stmts {
		path := definedPath(s)
		if path == "" {
			continue
		} else if defined == nil {
			defined = map[string]*parse.Assign{}
		}
		second := s.(*parse.Assign)
		if first := defined[path]; first != nil && analyze.Same(first.Targets[0], second.Targets[0]) && !mayBeUsedBetween(block, first, second) {
			if !holdsSeveralScripts {
				reportDuplicateFunction(p, definition{file, first}, definition{file, second})
			}
			holdsSeveralScripts = holdsSeveralScripts || p.program.IsStormworks() && p.program.Profile.Callback(path) != nil
		}
		defined[path] = second
	}
}

// mayBeUsedBetween reports whether code that runs between two definitions makes a call, or mentions the function or its table.
func mayBeUsedBetween(block *parse.Block, first, second *parse.Assign) bool {
	owner := rootName(first.Targets[0])
	for _, s := range order.After(block, first) {
		if s == second {
			break
		}
		assign, isAssign := s.(*parse.Assign)
		if _, isLocal := s.(*parse.LocalFunction); isLocal || isAssign && assign.Declares {
			continue
		}
		_, isCall := s.(*parse.CallStmt)
		if isCall || order.MayLeave(s) || analyze.Holds(s, owner) {
			return true
		}
	}
	return false
}

// replacesCallback reports whether a script certainly loses a callback to a file that it always loads.
func replacesCallback(program *analyze.Program, first, second definition) bool {
	owner, name := splitPath(parse.DottedName(first.Targets[0]))
	if root, ok := first.Targets[0].(*parse.Index); ok && program.Resolve(first.file, root.Object).Decl == nil {
		return false // each file has a table of its own
	}
	return program.AlwaysLoads(first.file) && program.AlwaysLoads(second.file) && !isCalledByName(program, owner, name)
}

func reportDuplicateFunction(p *pass, first, second definition) {
	finding := Finding{
		Place: at(second.file, second.Targets[0]), Severity: Warning,
		Message: fmt.Sprintf("%s is defined twice, so one of the two never runs", excerpt(second.file, second.Targets[0])),
		Notes:   []Note{note(first.file, first.Targets[0], "this is the other")},
		Help:    "join them, or rename one",
	}
	if first.file == second.file && sameText(first.file, first, second) {
		finding.Severity, finding.Help = Hint, "remove one"
	}
	p.report(finding)
}
