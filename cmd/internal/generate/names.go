package generate

import (
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// packageName returns the name that was asked for, else that of the user's own
// Go files in the folder, else the folder's.
func packageName(folder, wanted string) (string, error) {
	if wanted != "" && (!token.IsIdentifier(wanted) || wanted == "_") {
		return "", fmt.Errorf("--package: %q is not a Go package name", wanted)
	}
	own, file := ownPackage(folder)
	switch {
	case wanted != "" && own != "" && own != wanted:
		return "", fmt.Errorf("--package is %s, but %s is in package %s", wanted, Display(file), own)
	case wanted != "":
		return wanted, nil
	case own != "":
		return own, nil
	}
	return identifier(filepath.Base(folder)), nil
}

// ownPackage returns the package of a Go file in a folder that gimbal did not generate, and that file.
func ownPackage(folder string) (name, file string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		if _, generated := readHeader(path); generated {
			continue
		}
		if built, _ := build.Default.MatchFile(folder, entry.Name()); built {
			if clause, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.PackageClauseOnly); err == nil {
				return clause.Name.Name, path
			}
		}
	}
	return "", ""
}

// reserved names mean something else to Go as a package or a folder, or are devices on Windows.
var reserved = []string{"main", "init", "internal", "vendor", "testdata", "documentation", runtimeFolder, "con", "prn", "aux", "nul"}

// identifier makes a name that serves for a package, and for its folder on any system.
func identifier(text string) string {
	const longest = 60
	name := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '_' {
			return r
		}
		return -1
	}, strings.ToLower(norm.NFKD.String(text)))
	name = strings.Trim(name[:min(len(name), longest)], "_")
	isPort := len(name) == 4 && (name[:3] == "com" || name[:3] == "lpt") && name[3] <= '9'
	switch {
	case name == "" || name[0] <= '9':
		return "script" + name
	case token.IsKeyword(name) || slices.Contains(reserved, name) || isPort:
		return name + "script"
	}
	return name
}

// subpackageNames names each script after its file or its controller. Those
// that share a name get their folder's before it, and then a number after it.
func subpackageNames(programs []*analyze.Program) []string {
	short, long, uses := make([]string, len(programs)), make([]string, len(programs)), map[string]int{}
	for i, program := range programs {
		path := program.Entry.Path()
		base, outer := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), filepath.Base(filepath.Dir(path))
		if parse.IsXMLPath(path) {
			outer = ""
			if program.Entry.Controller != "" {
				base = program.Entry.Controller
			}
		}
		short[i], long[i] = identifier(base), identifier(outer+"_"+base)
		uses[short[i]]++
	}
	names, taken := make([]string, len(programs)), map[string]bool{}
	for i, name := range short {
		if uses[name] > 1 {
			name = long[i]
		}
		names[i] = name
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s_%d", name, n)
		}
		taken[names[i]] = true
	}
	return names
}

// Display returns an absolute path as the user would write it from the working folder.
func Display(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
			return relative
		}
	}
	return path
}
