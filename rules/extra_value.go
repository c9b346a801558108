package rules

import (
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "extra-value",
		Group:       groupLua,
		Severities:  []Severity{Warning},
		Summary:     "More values than names in an assignment",
		Explanation: "Lua drops the values that have no name. A name may be missing, or a comma may stand for a decimal point, as in `gain = 0,5`.",
		Quiet:       "It leaves alone a surplus nil or `...`, and a call, which may be there for its effect.",
		Bad:         "local gain = 0,5\nprint(gain)\n",
		Good:        "local gain = 0.5\nprint(gain)\n",
		check:       checkExtraValues,
	})
}

func checkExtraValues(p *pass) {
	for file, s := range statements[parse.Stmt](p) {
		names, values := namesAndValues(s)
		if len(values) <= names || parse.IsMultiValued(values[names]) {
			continue
		}
		// One 0 too many in a row of them loses nothing.
		if _, isNil := values[names].(*parse.Nil); !isNil && !(isLiteral(values[names]) && sameText(file, values[names-1], values[names])) {
			p.report(Finding{Place: at(file, values[names]), Severity: Warning, Message: "no name is left for this value, so it is dropped"})
		}
	}
}

// namesAndValues counts the left side of an assignment or a declaration, and returns its right side.
func namesAndValues(s parse.Stmt) (names int, values []parse.Expr) {
	switch s := s.(type) {
	case *parse.Local:
		return len(s.Names), s.Values
	case *parse.Assign:
		return len(s.Targets), s.Values
	}
	return 0, nil
}
