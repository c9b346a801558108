package parse

import (
	"sort"
	"strings"
)

// A File is a parsed script.
type File struct {
	*Script
	Dialect   Dialect     // as asked for, so it may be AnyLua
	Main      *Function   // the main chunk
	Functions []*Function // every function in source order, Main first
	Variables []*Variable // every local in order of declaration
	Globals   []*Name     // every use of a global in source order
	Comments  []Comment   // in source order
	Errors    []Error     // in source order
	Rejection Rejection   // its Message may be empty even if there are errors
	NodeCount int
	// GlobalCount is the highest [Name.Global].
	GlobalCount int
	// Refusal is why the script is past a limit. The tree is then empty.
	Refusal error

	looseFailures int // errors met outside fenced functions, reported or not
}

// A Comment's Text is what follows its "--", or lies between its brackets.
// A line comment "---@type turns" has the text "-@type turns".
type Comment struct {
	Span     Span
	Text     string
	Long     bool // in brackets
	Trailing bool // code precedes it on its line
}

// An Error is something that the dialect does not compile.
type Error struct {
	Span    Span
	Message string
}

// Text returns the code of n.
func (f *File) Text(n Node) string {
	span := n.Span()
	return f.Code[span.Start:span.End]
}

// CommentsAbove returns the comments on the lines directly before n, with no
// blank line or code among them.
func (f *File) CommentsAbove(n Node) []Comment {
	next := n.Span().Start
	end := f.firstCommentFrom(next)
	start := end
	for ; start > 0; start-- {
		comment := f.Comments[start-1]
		if comment.Trailing || !isOneLineGap(f.Code[comment.Span.End:next]) {
			break
		}
		next = comment.Span.Start
	}
	return f.Comments[start:end:end]
}

// CommentAfter returns the comment that directly follows n on its last line.
func (f *File) CommentAfter(n Node) (Comment, bool) {
	end := n.Span().End
	if index := f.firstCommentFrom(end); index < len(f.Comments) {
		comment := f.Comments[index]
		if strings.TrimLeft(f.Code[end:comment.Span.Start], " \t,;") == "" {
			return comment, true
		}
	}
	return Comment{}, false
}

func (f *File) firstCommentFrom(offset int) int {
	return sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].Span.Start >= offset })
}

// isOneLineGap reports whether gap is white space with at most one line break.
func isOneLineGap(gap string) bool {
	gap = strings.TrimLeft(gap, " \t")
	return strings.TrimLeft(gap[lineBreakLength(gap):], " \t") == ""
}

// LineLength returns how many bytes of text come before its first CR or LF.
func LineLength(text string) int {
	// A search for one byte is many times quicker than one for either. It goes a
	// piece at a time, so that a file with only the other is not read again for each line.
	const piece = 128
	for start := 0; start < len(text); start += piece {
		part := text[start:min(start+piece, len(text))]
		end := strings.IndexByte(part, '\n')
		if end >= 0 {
			part = part[:end]
		}
		if carriageReturn := strings.IndexByte(part, '\r'); carriageReturn >= 0 {
			return start + carriageReturn
		} else if end >= 0 {
			return start + end
		}
	}
	return len(text)
}

// lineBreakLength returns the length of the line break that text starts with, or 0.
func lineBreakLength(text string) int {
	switch {
	case text == "" || text[0] != '\n' && text[0] != '\r':
		return 0
	case strings.HasPrefix(text, "\r\n"):
		return 2
	}
	return 1
}
