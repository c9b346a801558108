package analyze

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostFolders bounds the search for a project's files. In a larger tree, each
// folder is taken for a project of its own.
const mostFolders = 20_000

// A listing is what a folder holds.
type listing struct {
	files    map[string]bool
	luaFiles []string // names, sorted
	folders  []string // names, sorted, without symbolic links
	isRepo   bool
	markers  []detection // one for each engine whose marker it holds
}

func (w *Workspace) listing(folder string) *listing {
	return w.listings.get(folder, func() *listing {
		entries, _ := os.ReadDir(folder) // a folder that cannot be read adds nothing to a project
		l := &listing{files: map[string]bool{}}
		for _, entry := range entries {
			l.add(entry)
		}
		for _, header := range profile.Builtin().Headers() {
			if i := slices.IndexFunc(header.Markers, func(marker string) bool { return l.holdsMarker(folder, entries, marker) }); i >= 0 {
				l.markers = append(l.markers, markedBy(header.Markers[i], header.Name))
			}
		}
		return l
	})
}

func (l *listing) add(entry fs.DirEntry) {
	name := entry.Name()
	switch {
	case name == ".git":
		l.isRepo = true
	case entry.IsDir():
		l.folders = append(l.folders, name)
	case entry.Type().IsRegular() || entry.Type() == fs.ModeSymlink:
		l.files[name] = true
		if parse.IsLuaPath(name) {
			l.luaFiles = append(l.luaFiles, name)
		}
	}
}

// holdsMarker takes the name of a file, a pattern for one, or a path to a file or a folder.
func (l *listing) holdsMarker(folder string, entries []fs.DirEntry, marker string) bool {
	if first, _, isPath := strings.Cut(marker, "/"); isPath {
		if !l.mayHold(first) {
			return false
		}
		_, err := os.Stat(filepath.Join(folder, marker))
		return err == nil
	}
	star := strings.LastIndexByte(marker, '*')
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		matches := star < 0 && strings.EqualFold(marker, name)
		if star >= 0 && strings.HasSuffix(name, marker[star+1:]) {
			matches, _ = path.Match(marker, name)
		}
		return matches && l.files[name]
	})
}

// mayHold reports whether a path can start with a name.
func (l *listing) mayHold(name string) bool {
	_, isFolder := slices.BinarySearch(l.folders, name)
	return isFolder || l.files[name] || name == "." || name == ".."
}

func (l *listing) startsProject() bool {
	return l.isRepo || len(l.markers) > 0 || l.files[sharedMarker] && l.files[mainScript]
}

// holds reports whether there is a file at path, on disk or in an editor.
func (w *Workspace) holds(path string) bool {
	if w.listing(filepath.Dir(path)).files[filepath.Base(path)] {
		return true
	}
	_, unsaved := w.overlays.Load(path)
	return unsaved
}

// Root returns the folder of the project that a file belongs to: the nearest
// with an engine's marker file, a repository or a gimbal.toml; else one of the
// workspace's folders; else the top of the folders around it that hold Lua.
func (w *Workspace) Root(path string) string {
	folder := filepath.Dir(absolute(path))
	own := w.ownRoot(folder)
	if l := w.listing(own); l.startsProject() || l.files[configName] {
		return own
	}
	for _, given := range w.options.Folders {
		if isWithin(own, given) && !isCommonFolder(given) {
			return given
		}
	}
	return own
}

const (
	configName = "gimbal.toml"
	mainScript = "main.lua"
)

// ownRoot is the root that the files on disk give, whichever folders the user named.
func (w *Workspace) ownRoot(folder string) string {
	return w.roots.get(folder, func() string {
		configured, withMain := "", ""
		for above := folder; !isCommonFolder(above); above = filepath.Dir(above) {
			l := w.listing(above)
			if l.startsProject() {
				return above
			}
			if configured == "" && l.files[configName] {
				configured = above
			}
			if withMain == "" && l.files[mainScript] {
				withMain = above
			}
		}
		if configured != "" {
			return configured
		}
		top := cmp.Or(withMain, folder)
		for above := filepath.Dir(top); !isCommonFolder(above) && len(w.listing(above).luaFiles) > 0; above = filepath.Dir(top) {
			top = above
		}
		return top
	})
}

// isCommonFolder reports whether a folder holds unrelated things, and so is no project.
func isCommonFolder(folder string) bool {
	home, _ := os.UserHomeDir()
	return folder == filepath.Dir(folder) || folder == filepath.Clean(home) || folder == filepath.Clean(os.TempDir())
}

// scan lists the Lua files under root, leaving out the folders that skip
// accepts. It reports false for a tree past the limit.
func (w *Workspace) scan(root string, skip func(*listing) bool) (files []string, complete bool) {
	pending := []string{root}
	for visited := 0; len(pending) > 0; visited++ {
		if visited == mostFolders {
			return nil, false
		}
		folder := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		l := w.listing(folder)
		if folder != root && skip != nil && skip(l) {
			continue
		}
		for _, name := range l.luaFiles {
			files = append(files, filepath.Join(folder, name))
		}
		for _, name := range l.folders {
			if name != "node_modules" && name != "_build" && !isCommonFolder(root) {
				pending = append(pending, filepath.Join(folder, name))
			}
		}
	}
	slices.Sort(files)
	return files, true
}
