package infer

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A size that comes from tonumber(arg[1]) may be an integer or a float, and so may all that is computed from it.
// It nearly always is an integer, and that can be checked before the program starts. So with
// Program.Assuming, the arguments are strings that are integers if they are numerals at all.
// It can be checked likewise that a file which dofile runs is as it was compiled.

// argumentType is the type of a program's argument.
var argumentType = Type{Kinds: String, isPlain: true}

// isShortNumeral reports whether s is the numeral of an integer that such an argument may be.
func isShortNumeral(s string) bool {
	const mostDigits = 12
	return s != "" && len(s) <= mostDigits && strings.Trim(s, "0123456789") == ""
}

// isArguments reports whether e is the table arg, as the program was given it.
func (w *walker) isArguments(e parse.Expr) bool {
	if !w.Assuming || globalName(e) != "arg" {
		return false
	}
	return !w.survey.sharesArguments && !w.isResident("arg") && w.survey.assigned["arg"] == 0
}

// sharesArguments reports whether a file does more with the global arg than test it, measure it and read from it.
func sharesArguments(file *parse.File) (shares bool) {
	harmless, stored := map[parse.Node]bool{}, map[parse.Node]bool{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Assign:
			for _, target := range n.Targets {
				stored[target] = true
			}
		case *parse.CompoundAssign:
			stored[n.Target] = true
		case *parse.Index:
			harmless[n.Object] = !stored[n]
		case *parse.Unary:
			harmless[n.Operand] = true
		case *parse.Binary:
			harmless[n.Left] = n.Op == parse.And || n.Op == parse.Equal || n.Op == parse.NotEqual
		case *parse.If:
			for _, clause := range n.Clauses {
				harmless[clause.Cond] = true
			}
		case *parse.Name:
			shares = shares || globalName(n) == "arg" && !harmless[n]
		}
		return !shares
	})
	return shares
}

// included returns the file that a call is certain to run, or nil.
func (s *survey) included(e *parse.Call) *Chunk {
	file := s.program.Includes[e]
	isReplaced := func(name string) bool { return s.assigned[name] > 0 || s.resident[name] }
	if file == nil || s.loose[file] || s.openGlobals || isReplaced("dofile") || isReplaced("loadfile") {
		return nil
	}
	return file
}

// include analyses a call that runs a file, which comes to the same as its first require.
func (w *walker) include(e *parse.Call, file *Chunk) Tuple {
	call := w.plan(e, Type{}, 1, false)
	call.Mode, call.Args = Require, Fixed()
	call.Results = Fixed(w.hold(w.runModule(call, file)))
	w.inst.types[e.ID()] = call.Results.At(0)
	return call.Results
}
