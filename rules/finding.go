package rules

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/parse"
)

// Severity says how sure a finding is.
type Severity uint8

const (
	// Hint rests on a guess, such as a name.
	Hint Severity = iota + 1
	// Warning is well grounded on both sides.
	Warning
	// Error is certain.
	Error
)

func (s Severity) String() string {
	return [...]string{Hint: "hint", Warning: "warning", Error: "error"}[s]
}

// A Place is a span of a script.
type Place struct {
	File *parse.File
	Span parse.Span
}

// A Finding is one fault. Its texts are lower-case clauses without a full stop.
type Finding struct {
	Rule *Rule
	Place
	Severity Severity
	Message  string
	Notes    []Note // the evidence, leading back to its source
	Witness  string // computed inputs and results; follows "for example: "
	Help     string
	Fix      *Fix // nil unless the right edit is clear
	// Cure says what Fix does to the results. It is nil for a fix that rests on what the author meant.
	Cure *Cure
	// IsProven says that Fix was run, and did that and nothing else. [Check] sets it.
	IsProven bool
}

// A Note points at a piece of evidence.
type Note struct {
	Place
	Message string
}

// A Fix is a set of edits to the finding's file, which do not overlap.
type Fix struct {
	Title string
	Edits []Edit
}

// An Edit replaces a span of a script's code; an empty span inserts.
type Edit struct {
	Span parse.Span
	Text string
}

func at(file *parse.File, node parse.Node) Place { return Place{file, node.Span()} }

func note(file *parse.File, node parse.Node, format string, args ...any) Note {
	return Note{at(file, node), fmt.Sprintf(format, args...)}
}

// replacement is the fix that puts text in place of node.
func replacement(title string, node parse.Node, text string) *Fix {
	return &Fix{title, []Edit{{node.Span(), text}}}
}
