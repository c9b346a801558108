package suppress

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// sameMeaning maps luacheck's warning codes and the language server's
// diagnostics to the rules that report the same thing. No comment for another
// tool silences any other rule, as its author cannot have meant that.
var sameMeaning = []struct{ code, diagnostic, rule string }{
	{"113", "undefined-global", "undefined-name"},
	{"143", "undefined-field", "unknown-field"},
	{"211", "unused-local", "unused-local"},
	{"231", "unused-function", "unused-local"},
	{"532", "unbalanced-assignments", "missing-value"},
	{"", "redundant-parameter", "argument-count"},
	{"", "missing-parameter", "argument-count"},
	{"131", "", "misspelt-write"},
	{"121", "", "overwritten-api"},
	{"122", "", "overwritten-api"},
	{"212", "unused-local", "unused-parameter"},
	{"221", "", "unset-local"},
	{"321", "", "unset-local"},
	{"311", "", "overwritten-value"},
	{"314", "duplicate-index", "duplicate-key"},
	{"411", "redefined-local", "shadowed-variable"},
	{"421", "redefined-local", "shadowed-variable"},
	{"431", "redefined-local", "shadowed-variable"},
	{"511", "unreachable-code", "unreachable-code"},
	{"512", "", "unreachable-code"},
	{"531", "redundant-value", "extra-value"},
	{"542", "empty-block", "empty-block"},
	{"571", "count-down-loop", "loop-direction"},
	{"582", "", "comparison-precedence"},
	{"", "duplicate-set-field", "duplicate-function"},
	{"", "param-type-mismatch", "argument-type"},
	{"", "discard-returns", "dropped-result"},
}

// A foreign suppression silences a rule within a span, for some names or for all.
type foreign struct {
	span    parse.Span
	rule    string
	globals map[string]bool // if set, only for these
	name    *regexp.Regexp  // if set, only for names that match
}

func (f foreign) hides(rule string, file *parse.File, span parse.Span) bool {
	switch {
	case span.Start < f.span.Start || span.Start >= f.span.End:
		return false
	case f.globals != nil:
		return Declares(f.globals, rule, file, span)
	}
	return rule == f.rule && (f.name == nil || f.name.MatchString(file.Code[span.Start:span.End]))
}

func (s *Set) addForeign(f foreign) {
	line := s.line(f.span.Start)
	if line != s.line(f.span.End) {
		s.foreign = append(s.foreign, f)
		return
	}
	if s.onLine == nil {
		s.onLine = map[int][]foreign{}
	}
	s.onLine[line] = append(s.onLine[line], f)
}

// Declares reports whether a finding only says that a name is unknown which
// names declares: a global, or a field written as "table.copy".
func Declares(names map[string]bool, rule string, file *parse.File, span parse.Span) bool {
	return (rule == "undefined-name" || rule == "unknown-field") && names[file.Code[span.Start:span.End]]
}

// foreignScopes holds the suppressions that a later comment may end.
type foreignScopes struct {
	pushed   []int          // how many there were at each "luacheck: push"
	disabled map[string]int // by rule: the one that "@diagnostic disable" began
}

func (s *Set) readLuacheck(index int, text string, scopes *foreignScopes) {
	comment := s.file.Comments[index]
	text, _, _ = strings.Cut(text, "(") // a remark
	text = strings.TrimSpace(text)
	if rest, ok := strings.CutPrefix(text, "push"); ok {
		text, scopes.pushed = rest, append(scopes.pushed, len(s.foreign))
	} else if last := len(scopes.pushed) - 1; text == "pop" && last >= 0 {
		for i := scopes.pushed[last]; i < len(s.foreign); i++ {
			s.foreign[i].span.End = min(s.foreign[i].span.End, comment.Span.End)
		}
		scopes.pushed = scopes.pushed[:last]
	}
	scope := s.lines.Line(s.line(comment.Span.Start))
	if !comment.Trailing {
		scope.End = s.endOfFunctionAround(comment.Span)
	}
	for option := range strings.SplitSeq(text, ",") {
		s.readLuacheckOption(strings.Fields(option), scope)
	}
}

func (s *Set) readLuacheckOption(words []string, scope parse.Span) {
	for len(words) > 0 && (words[0] == "new" || words[0] == "read") {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	switch option, arguments := words[0], words[1:]; {
	case option == "globals" || strings.HasSuffix(option, "_globals") && option != "not_globals":
		names := map[string]bool{}
		for _, name := range arguments {
			root, _, _ := strings.Cut(name, ".")
			names[name], names[root] = true, true
		}
		s.addForeign(foreign{span: scope, globals: names})
	case option == "ignore" && len(arguments) == 0:
		s.ignoreWarnings(".", scope)
	case option == "ignore":
		for _, pattern := range arguments {
			s.ignoreWarnings(pattern, scope)
		}
	case option == "no" && slices.Equal(arguments, []string{"global"}):
		s.ignoreWarnings("1", scope)
	case option == "no" && slices.Equal(arguments, []string{"unused"}):
		s.ignoreWarnings("2", scope)
	}
}

// ignoreWarnings reads a pattern for a code's start ("11."), a name ("foo_.*") or both ("113/foo").
func (s *Set) ignoreWarnings(pattern string, scope parse.Span) {
	code, name, both := strings.Cut(pattern, "/")
	if !both && strings.Trim(code, "0123456789.[]-*") != "" {
		code, name = "", code
	}
	codes, err := regexp.Compile("^" + code)
	if err != nil {
		return
	}
	var names *regexp.Regexp
	if name != "" {
		if names, err = regexp.Compile("^(?:" + strings.ReplaceAll(name, "%", `\`) + ")$"); err != nil {
			return
		}
	}
	for _, same := range sameMeaning {
		if same.code != "" && codes.MatchString(same.code) {
			s.addForeign(foreign{span: scope, rule: same.rule, name: names})
		}
	}
}

func (s *Set) endOfFunctionAround(span parse.Span) int {
	functions := s.file.Functions
	after := sort.Search(len(functions), func(i int) bool { return functions[i].Span().Start > span.Start })
	for f := functions[max(after-1, 0)]; f.Parent != nil; f = f.Parent {
		if f.Span().Contains(span) {
			return f.Span().End
		}
	}
	return len(s.file.Code)
}

func (s *Set) readDiagnostic(index int, text string, scopes *foreignScopes) {
	comment := s.file.Comments[index]
	action, end := nextWord(text)
	list, isList := strings.CutPrefix(strings.TrimSpace(text[end:]), ":")
	named := strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	line := s.line(comment.Span.Start)
	for _, same := range sameMeaning {
		if same.diagnostic == "" || isList && !slices.Contains(named, same.diagnostic) {
			continue
		}
		open, isOpen := scopes.disabled[same.rule]
		switch {
		case action == "disable-line":
			s.addForeign(foreign{span: s.lines.Line(line), rule: same.rule})
		case action == "disable-next-line":
			s.addForeign(foreign{span: s.lines.Line(line + 1), rule: same.rule})
		case action == "disable" && !isOpen:
			if scopes.disabled == nil {
				scopes.disabled = map[string]int{}
			}
			scopes.disabled[same.rule] = len(s.foreign)
			rest := parse.Span{Start: s.lines.Line(line).Start, End: len(s.file.Code)}
			s.foreign = append(s.foreign, foreign{span: rest, rule: same.rule})
		case action == "enable" && isOpen:
			s.foreign[open].span.End = comment.Span.Start
			delete(scopes.disabled, same.rule)
		}
	}
}
