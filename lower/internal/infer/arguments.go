package infer

import (
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A size that comes from tonumber(arg[1]) may be an integer or a float, and so may all that is computed from it.
// It nearly always is an integer, and that can be checked before the program starts. So with
// Program.WholeArguments, the arguments are strings that are integers if they are numerals at all.

// argumentType is the type of a program's argument.
var argumentType = Type{Kinds: String, isPlain: true}

// isShortNumeral reports whether s is the numeral of an integer that such an argument may be.
func isShortNumeral(s string) bool {
	const mostDigits = 12
	return s != "" && len(s) <= mostDigits && strings.Trim(s, "0123456789") == ""
}

// readsArgument reports whether e reads an item of a table arg that is as the program was given it.
func (w *walker) readsArgument(e *parse.Index) bool {
	if !w.WholeArguments || globalName(e.Object) != "arg" {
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
