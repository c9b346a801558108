package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/glob"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostLibraryEntries stops the search of a folder that was named by mistake, such as a home folder.
// The largest addons have a few thousand files.
const mostLibraryEntries = 20_000

var errNoLibrary = errors.New("there is no such file or folder")

// A library is a file or folder that is named as a source of definitions.
type library struct {
	root  string
	files []string // the definition files in it, sorted
}

// readLibrary finds the definition files at a path. Other Lua there is a program's, and is left to require.
func readLibrary(root string) (library, error) {
	l := library{root: root}
	err := WalkLibrary(root, func(path string, _ fs.DirEntry) error {
		source, err := parse.ReadSource(path)
		if err == nil && profile.IsDefinitionFile(source) {
			l.files = append(l.files, path)
		} else if path == root {
			return err
		}
		return nil
	})
	return l, err
}

// WalkLibrary visits a library's one file, or the Lua files in its folder.
func WalkLibrary(root string, visit func(path string, entry fs.DirEntry) error) error {
	info, err := os.Stat(root)
	if err != nil {
		return errNoLibrary
	} else if !info.IsDir() {
		return visit(root, fs.FileInfoToDirEntry(info))
	}
	start, entries := root+string(filepath.Separator), 0 // the separator follows a link
	return filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		switch entries++; {
		case err != nil:
			return err
		case entries > mostLibraryEntries:
			return fmt.Errorf("it holds more than %d files; name the folder of the definitions itself", mostLibraryEntries)
		case entry.IsDir() && path != start && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case entry.IsDir() || !parse.IsLuaPath(path):
			return nil
		}
		return visit(path, entry)
	})
}

func (c *config) readDefinitions(item *value) error {
	l, err := readLibrary(c.resolve(item.text))
	if err == nil && len(l.files) == 0 {
		err = errors.New("it holds no definition file, which is one that starts with ---@meta or has only empty functions")
	}
	if err != nil {
		return problemAt(item.offset, "cannot read the definitions %q: %v", item.text, err)
	}
	c.libraries = append(c.libraries, l)
	return nil
}

var placeholderInPath = regexp.MustCompile(`\$\{([^}]*)\}`)

// libraryPath resolves an entry of workspace.library. It returns "" for one that only an editor can place,
// such as ${3rd}/love2d/library.
func libraryPath(dir, text string) string {
	isKnown := true
	text = placeholderInPath.ReplaceAllStringFunc(text, func(placeholder string) string {
		name, value := placeholder[len("${"):len(placeholder)-1], ""
		if variable, ok := strings.CutPrefix(name, "env:"); ok {
			value = os.Getenv(variable)
		} else if name == "workspaceFolder" {
			value = dir
		}
		isKnown = isKnown && value != ""
		return value
	})
	if !isKnown || text == "" || strings.HasPrefix(text, "$") {
		return ""
	}
	text = filepath.FromSlash(strings.ReplaceAll(text, `\`, "/"))
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(text, "~"+string(filepath.Separator)) {
		return filepath.Join(home, text[1:])
	} else if filepath.IsAbs(text) {
		return filepath.Clean(text)
	}
	return filepath.Join(dir, text)
}

// readLibraries reads what a .luarc.json names. It is shared by a team whose machines differ,
// so a library that is not here is no fault.
func (r *Resolver) readLibraries(luarc string, declarations []declaration) (libraries []library) {
	for _, d := range declarations {
		for _, root := range d.libraries {
			l, err := readLibrary(root)
			if err != nil && !errors.Is(err, errNoLibrary) {
				r.warnings = append(r.warnings, fmt.Sprintf("%s: the library %s is not used: %v", shortPath(luarc), shortPath(root), err))
				l.files = nil
			}
			libraries = append(libraries, l)
		}
	}
	return libraries
}

// findDefinitions lists the definition files that apply in dir. Those of the outer folder that lie within dir stay,
// as an addon that is checked out there may have a config of its own.
func (f *folder) findDefinitions(dir string) []string {
	definitions := slices.DeleteFunc(slices.Clone(f.definitions), func(path string) bool {
		_, isWithin := glob.Below(dir, path)
		return !isWithin
	})
	for _, l := range slices.Concat(f.config.libraries, f.libraries) {
		definitions = append(definitions, l.files...)
	}
	slices.Sort(definitions)
	return slices.Compact(definitions)
}

// Libraries lists the files and folders in which definitions for a script are looked for.
func (r *Resolver) Libraries(script string) (roots []string) {
	if f := r.folder(filepath.Dir(script)); f.err == nil {
		for _, l := range slices.Concat(f.config.libraries, f.libraries) {
			roots = append(roots, l.root)
		}
	}
	return roots
}
