// Package glob matches paths against lists of patterns written as in .gitignore.
package glob

import (
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A List holds patterns that are relative to one folder. The last that matches decides.
type List struct {
	Dir      string // absolute
	patterns []pattern
}

type pattern struct {
	glob       string
	negated    bool // it started with "!"
	folderOnly bool // it ended with "/"
	anchored   bool // it names a place below Dir, not a name at any depth
}

// Add appends a pattern. Beyond what git allows, it may hold choices as in {a,b}.
func (l *List) Add(text string) error {
	var p pattern
	text, p.negated = strings.CutPrefix(text, "!")
	text, p.folderOnly = strings.CutSuffix(text, "/")
	p.anchored = strings.Contains(text, "/")
	p.glob = strings.TrimPrefix(strings.TrimPrefix(text, "./"), "/")
	if strings.HasSuffix(p.glob, "/**") {
		p.glob += "/*" // what is inside, but not the folder itself
	}
	if p.glob == "." {
		p.glob = "*"
	}
	if p.glob == "" || !doublestar.ValidatePattern(p.glob) {
		return errors.New("it is not a valid pattern")
	}
	l.patterns = append(l.patterns, p)
	return nil
}

var literalBraces = strings.NewReplacer(`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// Gitignore reads the text of a .gitignore that stands in dir.
func Gitignore(dir, text string) List {
	list := List{Dir: dir}
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		trimmed := strings.TrimRight(line, " ")
		if strings.HasSuffix(trimmed, `\`) && trimmed != line {
			trimmed += " "
		}
		if !strings.HasPrefix(trimmed, "#") {
			_ = list.Add(literalBraces.Replace(trimmed)) // git too passes over a broken pattern
		}
	}
	return list
}

// Match judges one file or folder by its absolute path, without regard to the
// folders that hold it. Decided is false if no pattern speaks of it.
func (l List) Match(file string, isDir bool) (matched, decided bool) {
	if len(l.patterns) == 0 {
		return false, false
	}
	relative, inside := Below(l.Dir, file)
	if !inside {
		return false, false
	}
	for _, p := range slices.Backward(l.patterns) {
		subject := relative
		if !p.anchored {
			subject = path.Base(relative)
		}
		if (isDir || !p.folderOnly) && doublestar.MatchUnvalidated(p.glob, subject) {
			return !p.negated, true
		}
	}
	return false, false
}

// Covers reports whether the list matches a file, or else the nearest folder
// around it of which it speaks.
func (l List) Covers(file string) bool {
	for isDir := false; len(l.patterns) > 0 && len(file) > len(l.Dir) && file != filepath.Dir(file); file, isDir = filepath.Dir(file), true {
		if matched, decided := l.Match(file, isDir); decided {
			return matched
		}
	}
	return false
}

// Below returns the path of file from dir, with slashes, if it lies below dir.
// Both are absolute and clean.
func Below(dir, file string) (string, bool) {
	const separator = string(filepath.Separator)
	relative, ok := strings.CutPrefix(file, strings.TrimSuffix(dir, separator)+separator)
	return filepath.ToSlash(relative), ok && relative != ""
}
