package rules

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
)

// A profile describes one version of its engine. A program that disagrees with
// it again and again is written for another, and those findings are only hints.
const mostDisagreements = 2

type forOtherVersion bool

func isForOtherVersion(program *analyze.Program) bool {
	return bool(analyze.Memo(program, findOtherVersion))
}

func findOtherVersion(program *analyze.Program) forOtherVersion {
	missing, brightColours := map[string]bool{}, 0
	for _, file := range program.Files {
		for _, call := range program.Calls(file) {
			if callee := program.Callee(file, call); callee.Decl != nil && callee.Decl.Func != nil && call.Method == nil {
				known := knownCall{file: file, Call: call, callee: callee, args: call.Args}
				if arg, _ := tooBrightPart(program, known, callee.Decl.Func.Signatures[0]); arg != nil {
					brightColours++
				}
			}
		}
		for _, index := range program.Fields(file) {
			key, _ := index.FieldName()
			library := program.Resolve(file, index.Object)
			if library.Decl == nil || isStandardPath(library.Path) || !lacksField(program, library.Decl.Class, index.Key) {
				continue
			}
			if program.UseOf(file, index) != analyze.Tested && spelling.Typo(key, slices.Values(library.Decl.Class.Keys())) == "" {
				missing[library.Path+"."+key] = true
			}
		}
	}
	return len(missing) > mostDisagreements || brightColours > mostDisagreements
}

// isStandardPath reports whether a name such as "math.floor" is of Lua's own library.
func isStandardPath(path string) bool {
	library, _, _ := strings.Cut(path, ".")
	return isStandardName(library)
}

// onHostAPI lowers a finding about one of the engine's names to a hint, if the program is for another version of it.
func (f Finding) onHostAPI(program *analyze.Program, path string) Finding {
	if !isStandardPath(path) && !program.IsStormworks() && isForOtherVersion(program) {
		f.Severity, f.Help = Hint, "this program seems to be for another version of "+program.Profile.Title
	}
	return f
}
