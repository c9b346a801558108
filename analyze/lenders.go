package analyze

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// Some hosts run all of a project's files in one environment, so a script calls
// another file's helpers without requiring it. The linter then adds that file
// to the program, to follow angles through them.

// mostLenders bounds the files that are added to a program in this way.
const mostLenders = 6

// sharedHelpers lists the global maths functions that a file defines as it
// loads, and the global functions that it calls, each sorted.
func (u *unit) sharedHelpers() (defined, called []string) {
	if !u.profile.SharedGlobals {
		return nil, nil
	}
	for _, s := range u.file.Main.Body.Stmts {
		if assign, ok := s.(*parse.Assign); ok && isMathsHelper(u.file, assign.Values[0]) {
			defined = append(defined, globalPath(assign.Targets[0]))
		}
	}
	for _, call := range u.calls {
		if name := globalPath(call.Callee); name != "" && call.Method == nil && u.profile.Lookup(name) == nil {
			called = append(called, name)
		}
	}
	slices.Sort(defined)
	slices.Sort(called)
	return slices.Compact(defined), slices.Compact(called)
}

func isMathsHelper(file *parse.File, e parse.Expr) bool {
	const longest = 1500
	function, ok := e.(*parse.Function)
	if !ok {
		return false
	}
	text := file.Text(function)
	return len(text) <= longest && (strings.Contains(text, "math.") || strings.Contains(text, "360"))
}

// globalPath spells a global or a field of one, or returns "".
func globalPath(e parse.Expr) string {
	object := e
	if index, ok := e.(*parse.Index); ok {
		object = index.Object
	}
	if name, ok := object.(*parse.Name); ok && name.Var == nil {
		return parse.DottedName(e)
	}
	return ""
}

// lendersTo lists the other files that alone define a helper which a file calls.
func (l *linkage) lendersTo(path string) []string {
	var lenders []string
	for _, name := range l.outlines[path].called {
		if files := l.helpers[name]; len(files) == 1 && files[0] != path && !slices.Contains(lenders, files[0]) {
			lenders = append(lenders, files[0])
		}
	}
	return lenders[:min(len(lenders), mostLenders)]
}
