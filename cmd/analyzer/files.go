package analyzer

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/files"
)

// luaFiles lists what the package keeps beside it and what it embeds. An
// external test package shares its folder, so it gets only what it alone embeds.
func (c *checker) luaFiles() ([]files.File, error) {
	exclude, err := c.linter.Configs.Exclude(c.dir)
	if err != nil {
		return nil, err
	}
	beside, err := files.FindWithin(c.dir, c.linter.Configs, belongsToPackageAbove)
	if err != nil {
		return nil, err
	}
	var list []files.File
	seen := map[string]bool{}
	for _, file := range beside.Files {
		if seen[file.Path] = true; !strings.HasSuffix(c.pass.Pkg.Path(), "_test") {
			list = append(list, file)
		}
	}
	for _, path := range c.embedded() {
		if !seen[path] {
			seen[path], list = true, append(list, files.File{Path: path})
		}
	}
	return slices.DeleteFunc(list, func(file files.File) bool { return exclude.Covers(file.Path) }), nil
}

// belongsToPackageAbove reports whether a folder is no package or module
// itself, and not one that the go command passes over.
func belongsToPackageAbove(dir string) bool {
	entries, _ := os.ReadDir(dir) // the walk reports one that cannot be read
	return !isHidden(dir) && filepath.Base(dir) != "testdata" && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Name() == "go.mod" || filepath.Ext(entry.Name()) == ".go"
	})
}

func isHidden(path string) bool { return strings.ContainsAny(filepath.Base(path)[:1], "._") }

// embedded lists the files that //go:embed lines name and that may hold Lua.
func (c *checker) embedded() []string {
	var paths []string
	for _, pattern := range c.embedPatterns() {
		pattern, all := strings.CutPrefix(pattern, "all:")
		// The compiler reports a pattern that is broken, or a file that is missing.
		matches, _ := fs.Glob(os.DirFS(c.dir), pattern)
		for _, match := range matches {
			top := filepath.Join(c.dir, match)
			_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
				left := err != nil || path != top && !all && isHidden(path)
				if left && entry != nil && entry.IsDir() {
					return fs.SkipDir
				}
				if !left && entry.Type().IsRegular() && files.MayHoldLua(path) {
					paths = append(paths, path)
				}
				return nil
			})
		}
	}
	return paths
}

func (c *checker) embedPatterns() []string {
	var patterns []string
	for _, file := range c.pass.Files {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if rest, ok := strings.CutPrefix(comment.Text, "//go:embed"); ok {
					patterns = append(patterns, splitQuoted(rest)...)
				}
			}
		}
	}
	return patterns
}

func splitQuoted(text string) (words []string) {
	for text = strings.TrimSpace(text); text != ""; {
		spelled := strings.Fields(text)[0]
		word := spelled
		if quoted, err := strconv.QuotedPrefix(text); err == nil {
			spelled = quoted
			word, _ = strconv.Unquote(quoted)
		}
		words, text = append(words, word), strings.TrimSpace(text[len(spelled):])
	}
	return words
}
