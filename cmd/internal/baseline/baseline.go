// Package baseline records a project's present findings, so that later runs
// report only new ones. A finding is known by its code, not by its line number.
package baseline

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	formatName = "gimbal-baseline"
	// version changes whenever an entry would be computed differently.
	version = 1
)

type document struct {
	Format   string  `json:"format"`
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

// An entry stands for one finding, so that a second of the same kind is new.
type entry struct {
	File     string `json:"file"` // from the baseline's folder, with slashes
	Rule     string `json:"rule"`
	Code     string `json:"code"`     // the start of the reported code, without blanks
	Function string `json:"function"` // the name of the function around it
	Context  string `json:"context"`  // a hash of the code beside it on its line
}

// A Baseline holds the findings that were accepted.
type Baseline struct {
	dir     string
	entries []entry
}

// Read loads a baseline.
func Read(path string) (*Baseline, error) {
	entries, err := readEntries(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline %s: %w", path, err)
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	return &Baseline{dir, entries}, err
}

func readEntries(path string) ([]entry, error) {
	source, err := parse.ReadSource(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("there is no such file; make one with --write-baseline")
	} else if err != nil {
		return nil, err
	}
	var doc document
	err = json.Unmarshal([]byte(source.Display(source.Text)), &doc)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", source.Position(int(syntax.Offset)-1).Line, err)
	}
	switch {
	case doc.Format != formatName:
		return nil, errors.New("it was not written by --write-baseline")
	case doc.Version == 0:
		return nil, errors.New("its version is not a whole number")
	case doc.Version != version:
		return nil, fmt.Errorf("it has format version %d, but this gimbal reads version %d", doc.Version, version)
	}
	return doc.Findings, err
}

// Write records findings in path. It replaces no file but a baseline or an empty one.
func Write(path string, findings []*lint.Finding) error {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		// A search, because a baseline that a merge has broken is no longer JSON.
		if old, err := parse.ReadSource(path); err != nil || !strings.Contains(old.Text, `"`+formatName+`"`) {
			return fmt.Errorf("%s exists and is not a baseline; choose another name, or delete it", path)
		}
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	// One line for each, in an order that moving code does not change, keeps diffs small.
	var lines []string
	for _, f := range findings {
		var line bytes.Buffer
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(entryFor(dir, f)); err != nil {
			return err
		}
		lines = append(lines, "\n    "+strings.TrimSpace(line.String()))
	}
	slices.Sort(lines)
	text := fmt.Sprintf("{\n  \"format\": %q,\n  \"version\": %d,\n  \"findings\": [%s\n  ]\n}\n", formatName, version, strings.Join(lines, ","))
	return atomicfile.Write(path, []byte(text), 0o666)
}

// Known returns the findings that the baseline accepts. One is known if the
// rest of its line is unchanged, wherever that has moved, or else if it is still
// in the same function.
func (b *Baseline) Known(findings []*lint.Finding) map[*lint.Finding]bool {
	if len(b.entries) == 0 {
		return nil
	}
	current := make([]entry, len(findings))
	for i, f := range findings {
		current[i] = entryFor(b.dir, f)
	}
	known, unmatched := map[*lint.Finding]bool{}, b.entries
	for _, key := range []func(entry) entry{
		func(e entry) entry { return e },
		func(e entry) entry { e.Function = ""; return e },
		func(e entry) entry { e.Context = ""; return e },
		// How text outside ASCII is spelt depends on the file's encoding, which may have changed.
		func(e entry) entry { return entry{e.File, e.Rule, asciiStart(e.Code), asciiStart(e.Function), ""} },
	} {
		left := map[entry]int{}
		take := func(e entry) bool {
			left[key(e)]--
			return left[key(e)] >= 0
		}
		for _, e := range unmatched {
			left[key(e)]++
		}
		for i, f := range findings {
			known[f] = known[f] || take(current[i])
		}
		unmatched = slices.DeleteFunc(slices.Clone(unmatched), func(e entry) bool { return !take(e) })
	}
	return known
}

func entryFor(dir string, f *lint.Finding) entry {
	absolute, _ := filepath.Abs(f.File)
	relative, _ := filepath.Rel(dir, absolute)
	const codeLength, contextLength = 80, 24
	code, before := squeeze(f.Excerpt.Code), squeeze(f.Excerpt.Before)
	afterCode, _, _ := strings.Cut(f.Excerpt.After, "--")
	after := squeeze(afterCode)
	context := sha256.Sum256([]byte(string(before[max(0, len(before)-contextLength):]) + "\n" + string(after[:min(len(after), contextLength)])))
	return entry{
		// macOS may spell an accent as two characters.
		File:     norm.NFC.String(strings.ToValidUTF8(filepath.ToSlash(cmp.Or(relative, absolute)), "\ufffd")),
		Rule:     f.Rule.Name,
		Code:     string(code[:min(len(code), codeLength)]),
		Function: f.Function,
		Context:  hex.EncodeToString(context[:4]),
	}
}

// squeeze drops the blanks that a formatter may change.
func squeeze(code string) []rune { return []rune(strings.Join(strings.Fields(code), "")) }

func asciiStart(text string) string {
	if end := strings.IndexFunc(text, func(r rune) bool { return r > unicode.MaxASCII }); end >= 0 {
		return text[:end]
	}
	return text
}
