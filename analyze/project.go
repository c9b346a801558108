package analyze

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A project is a folder of files that may require each other.
type project struct {
	workspace *Workspace
	root      string
	files     func() []string            // sorted
	byName    func() map[string][]string // from a file's name in lower case
	requirers func() map[string]detection
	engines   func() ballot
	globals   func() map[string]bool

	mutex   sync.Mutex
	linkage *linkage
	edited  []string // files that changed since the linkage was made
}

func (w *Workspace) projectOf(path string) *project { return w.projectAt(w.Root(path)) }

func (w *Workspace) projectAt(root string) *project {
	return w.projects.get(root, func() *project {
		p := &project{workspace: w, root: root}
		p.files, p.byName = sync.OnceValue(p.findFiles), sync.OnceValue(p.indexNames)
		p.requirers, p.engines = sync.OnceValue(p.findRequirers), sync.OnceValue(p.findEngines)
		p.globals = sync.OnceValue(p.findGlobals)
		return p
	})
}

func (p *project) findFiles() []string {
	files, complete := p.workspace.scan(p.root, (*listing).startsProject)
	if !complete {
		files, _ = p.workspace.scan(p.root, func(*listing) bool { return true })
	}
	inParallel(len(files), func(i int) {
		if p.workspace.describesHost(files[i]) {
			files[i] = ""
		}
	})
	return slices.DeleteFunc(files, func(file string) bool { return file == "" })
}

func (p *project) indexNames() map[string][]string {
	index := map[string][]string{}
	for _, file := range p.files() {
		name := strings.ToLower(filepath.Base(file))
		index[name] = append(index[name], file)
	}
	return index
}

// closestEndingIn finds a module in a library folder that only the author's
// editor knows of, in any letter case. Of several, it takes the one that is
// nearest to the requiring file, and none if two are as near.
func (p *project) closestEndingIn(names []string, from string) string {
	best, nearness, tied := "", -1, false
	for _, name := range names {
		ending := strings.ToLower(filepath.FromSlash("/" + strings.TrimLeft(name, "./")))
		for _, file := range p.byName()[filepath.Base(ending)] {
			if file == from || !strings.HasSuffix(strings.ToLower(file), ending) {
				continue
			}
			if shared := sharedFolders(file, from); shared > nearness {
				best, nearness, tied = file, shared, false
			} else if shared == nearness {
				tied = true
			}
		}
	}
	if tied {
		return ""
	}
	return best
}

func sharedFolders(a, b string) int {
	count := 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == filepath.Separator {
			count++
		}
	}
	return count
}

// absorb notes that a file has changed. It reports false if the file came or
// went, so that the project must be read anew.
func (p *project) absorb(path string) bool {
	_, listed := slices.BinarySearch(p.files(), path)
	if listed != slices.Contains(p.workspace.listing(filepath.Dir(path)).luaFiles, filepath.Base(path)) {
		return false
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if listed {
		p.edited = append(p.edited, path)
	}
	return true
}

// linked returns the project's linkage. An edit keeps it unless it changes what
// a file loads or defines, so that an editor's check stays quick.
func (p *project) linked() *linkage {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.linkage == nil || slices.ContainsFunc(p.edited, p.linkage.isOutdatedBy) {
		p.linkage = newLinkage(p)
	}
	if len(p.edited) > 0 {
		p.linkage.forgetVocabulary()
	}
	p.edited = nil
	return p.linkage
}
