package analyze

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Form is what a file with a Lua name turns out to hold.
type Form uint8

// The forms.
const (
	Code     Form = iota
	Data          // one table constructor, which its reader puts "return" before; or Luau's declarations
	Template      // Lua with placeholders that a tool fills in
)

// damage is what a file's syntax errors leave in doubt. The rest of the file means what it says.
type damage struct {
	form  Form
	spans map[*parse.Function][]parse.Span // of each function's own code
	words map[string]bool                  // in text that was not read, which may do anything with them
}

// placeholder matches {{name}}, ${name}, <%= name, $name, @NAME@ and %NAME%.
var placeholder = regexp.MustCompile(`\{\{\s*[\w.]+\s*(\|[^{}]*)?\}\}|\{%|<%|\$[{(]?\w|@\w+@|%[A-Z_]{2,}%`)

func (u *unit) findDamage() damage {
	file := u.file
	if len(file.Errors) == 0 {
		return damage{}
	}
	d := damage{form: formOf(file), spans: map[*parse.Function][]parse.Span{}, words: map[string]bool{}}
	garble := func(text string) {
		for word := range words(text) {
			d.words[word] = true
		}
	}
	for _, fault := range file.Errors {
		line, function := lineAround(file, fault.Span.Start), u.functionAt(fault.Span)
		garble(file.Code[line.Start:line.End])
		// What precedes an error was read as it was meant.
		span := parse.Span{Start: line.Start, End: function.Span().End}
		if function == file.Main {
			span = statementsAround(file, fault.Span, line)
		}
		d.spans[function] = append(d.spans[function], span)
	}
	parse.Walk(file.Main, func(n parse.Node) bool {
		if _, isBad := n.(*parse.BadStmt); isBad {
			garble(file.Text(n))
		}
		return true
	})
	return d
}

func lineAround(file *parse.File, offset int) parse.Span {
	isBreak := func(i int) bool { return file.Code[i] == '\n' || file.Code[i] == '\r' }
	start, end := offset, offset
	for start > 0 && !isBreak(start-1) {
		start--
	}
	for end < len(file.Code) && !isBreak(end) {
		end++
	}
	return parse.Span{Start: start, End: end}
}

// statementsAround spans the top-level code that an error leaves in doubt: from its line to the
// next function. With one "end" too many, what follows the last function is the rest of that.
func statementsAround(file *parse.File, fault, line parse.Span) parse.Span {
	span, isSurplusEnd := parse.Span{Start: line.Start, End: len(file.Code)}, file.Code[fault.Start:fault.End] == "end"
	for _, s := range file.Main.Body.Stmts {
		assign, isAssign := s.(*parse.Assign)
		if _, isLocal := s.(*parse.LocalFunction); !isLocal && !(isAssign && assign.Declares) {
			continue
		}
		if s.Span().Start > fault.Start {
			span.End = s.Span().Start - 1
			break
		} else if isSurplusEnd {
			span.Start = s.Span().End
		}
	}
	return span
}

func formOf(file *parse.File) Form {
	first := file.Errors[0].Span.Start
	if strings.HasSuffix(strings.TrimSuffix(file.Path(), "u"), ".d.lua") {
		return Data
	} else if first < len(file.Code) && file.Code[first] == '{' && isOneTable(file) {
		return Data
	} else if line := lineAround(file, first); placeholder.MatchString(file.Code[line.Start:line.End]) {
		return Template
	}
	return Code
}

func isOneTable(file *parse.File) bool {
	returned := parse.Parse(parse.NewScript(file.Path(), "return "+file.Code), file.Dialect)
	return len(returned.Errors) == 0 && returned.Refusal == nil
}

// FormOf says what a file of the program holds.
func (p *Program) FormOf(file *parse.File) Form { return p.member(file).damage.form }

// IsDamaged reports whether a syntax error may have changed how the code at a span was read.
func (p *Program) IsDamaged(file *parse.File, span parse.Span) bool {
	if len(file.Errors) == 0 {
		return false
	}
	u := p.members[file]
	return slices.ContainsFunc(u.damage.spans[u.functionAt(span)], func(damaged parse.Span) bool {
		return damaged.Start <= span.End && span.Start <= damaged.End
	})
}

// IsGarbled reports whether a name stands in text of the program that could not be read.
func (p *Program) IsGarbled(name string) bool {
	return slices.ContainsFunc(p.damaged, func(u *unit) bool { return u.damage.words[name] })
}
