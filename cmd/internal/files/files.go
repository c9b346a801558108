// Package files turns the paths on a command line into the files to read.
package files

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/parse"
)

// A File is a file that may hold Lua, or a path that cannot be read.
type File struct {
	Path     string // as reached from the argument
	Absolute string // if that is known
	Size     int64  // in bytes, if that is known
	Err      error  // the cause, without the path
}

// A Listing is what some paths lead to.
type Listing struct {
	Files   []File // sorted by path; one that has several paths appears once
	Ignored int    // the Lua files and folders that were passed over
}

// Find lists the named files, and the Lua and XML files in the named folders
// that are not ignored. Its error is a fault in a gimbal.toml.
func Find(paths []string, configs *config.Resolver) (Listing, error) {
	return find(paths, configs, func(string) bool { return true })
}

// FindWithin is [Find] for one folder, and those below it that enters accepts.
func FindWithin(dir string, configs *config.Resolver, enters func(dir string) bool) (Listing, error) {
	return find([]string{dir}, configs, enters)
}

func find(paths []string, configs *config.Resolver, enters func(string) bool) (Listing, error) {
	w := walker{configs: configs, enters: enters, seen: map[string]bool{}, realFolders: map[string]string{}}
	for _, path := range paths {
		if err := w.named(path); err != nil {
			return Listing{}, err
		}
	}
	// Links come last, so that a file is known by its own path where it can be.
	for i := 0; i < len(w.links); i++ {
		if err := w.follow(w.links[i]); err != nil {
			return Listing{}, err
		}
	}
	slices.SortFunc(w.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return w.Listing, nil
}

type walker struct {
	Listing
	configs *config.Resolver
	enters  func(dir string) bool
	seen    map[string]bool // by real path
	links   []entry
	// realFolders spares a long list of files the links of the same folders.
	realFolders   map[string]string
	workingFolder string
}

// An entry is a file or folder under its three paths.
type entry struct {
	path     string // as reached
	absolute string
	real     string // absolute, with no links
	size     int64
	filter   filter // of the folder that holds it
}

func (e entry) child(name string, f filter) entry {
	return entry{filepath.Join(e.path, name), filepath.Join(e.absolute, name), filepath.Join(e.real, name), 0, f}
}

func (w *walker) named(path string) error {
	if path == "" {
		w.fail(path, errors.New("the path is empty"))
		return nil
	}
	absolute, err := w.absolute(path)
	if err != nil {
		return err
	}
	e := entry{path: filepath.Clean(path), absolute: absolute}
	if info, err := os.Lstat(e.path); err == nil && info.Mode().IsRegular() {
		e.real = filepath.Join(w.realFolder(filepath.Dir(absolute)), filepath.Base(absolute))
		e.size = info.Size()
		w.add(e)
		return nil
	}
	info, err := e.resolve()
	switch {
	case err != nil:
		w.fail(e.path, err)
	case !info.IsDir():
		w.add(e)
	default:
		if e.filter, err = filterForNamed(absolute, w.configs); err != nil {
			return err
		}
		return w.folder(e)
	}
	return nil
}

// absolute spares a long list of files the system calls that find the working folder.
func (w *walker) absolute(path string) (_ string, err error) {
	if !filepath.IsLocal(path) {
		return filepath.Abs(path)
	} else if w.workingFolder == "" {
		w.workingFolder, err = os.Getwd()
	}
	return filepath.Join(w.workingFolder, path), err
}

func (w *walker) realFolder(dir string) string {
	if w.realFolders[dir] == "" {
		real, _ := filepath.EvalSymlinks(dir)
		w.realFolders[dir] = cmp.Or(real, dir)
	}
	return w.realFolders[dir]
}

// resolve follows links to set e.real.
func (e *entry) resolve() (fs.FileInfo, error) {
	info, err := os.Stat(e.path)
	if err != nil {
		return nil, err
	}
	if e.real, err = filepath.EvalSymlinks(e.absolute); err != nil {
		e.real = e.absolute // a pipe, such as /dev/fd/63
	}
	return info, nil
}

func (w *walker) follow(link entry) error {
	info, err := link.resolve()
	if err == nil {
		// A link to a folder above it would bring in all of that folder.
		if parent, _ := filepath.EvalSymlinks(filepath.Dir(link.absolute)); contains(link.real, parent) {
			return nil
		}
		return w.visit(link, info.Mode().Type())
	}
	if !parse.IsLuaPath(link.path) {
		return nil
	}
	ignored, configErr := link.filter.ignores(link.absolute, false)
	if !ignored {
		w.fail(link.path, err)
	}
	return configErr
}

func (w *walker) folder(e entry) error {
	if !w.isNew(e) {
		return nil
	}
	children, err := os.ReadDir(e.path)
	if err != nil {
		w.fail(e.path, err)
	}
	inside := e.filter.enter(e.absolute)
	for _, child := range children {
		if isLitter(child.Name()) {
			continue
		}
		if err := w.visit(e.child(child.Name(), inside), child.Type()); err != nil {
			return err
		}
	}
	return nil
}

// isLitter tells version control's folders, macOS's resource forks and Emacs's locks.
func isLitter(name string) bool {
	return slices.Contains([]string{".git", ".hg", ".svn", ".jj"}, name) ||
		strings.HasPrefix(name, "._") || strings.HasPrefix(name, ".#")
}

func (w *walker) visit(e entry, kind fs.FileMode) error {
	if kind == fs.ModeSymlink {
		w.links = append(w.links, e)
		return nil
	}
	if kind.IsDir() && !w.enters(e.absolute) || !kind.IsDir() && !MayHoldLua(e.path) {
		return nil
	}
	switch ignored, err := e.filter.ignores(e.absolute, kind.IsDir()); {
	case err != nil:
		return err
	case ignored:
		w.Ignored++
	case kind.IsDir():
		return w.folder(e)
	case kind.IsRegular():
		if info, err := os.Stat(e.path); err == nil {
			e.size = info.Size()
		}
		w.add(e)
	default:
		w.fail(e.path, errors.New("it is not a regular file")) // reading a pipe could block for ever
	}
	return nil
}

// MayHoldLua reports whether a file of that name is read when its folder is named.
func MayHoldLua(path string) bool { return parse.IsLuaPath(path) || parse.IsXMLPath(path) }

func (w *walker) isNew(e entry) bool {
	seen := w.seen[e.real]
	w.seen[e.real] = true
	return !seen
}

func (w *walker) add(e entry) {
	if w.isNew(e) {
		w.Files = append(w.Files, File{Path: e.path, Absolute: e.absolute, Size: e.size})
	}
}

func (w *walker) fail(path string, err error) {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	w.Files = append(w.Files, File{Path: path, Err: err})
}
