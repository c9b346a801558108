package analyze

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// Settings are what the user says about a file. What is left out is detected.
type Settings struct {
	Profile      string
	Dialect      parse.Dialect
	Paths        []string // absolute folders where modules are looked for, after the entry script's
	Globals      []string // names that the host defines, besides the profile's
	ProfileFiles []string
	Channels     []profile.Channel

	detected detection // if Profile is empty
}

// Options configure a workspace.
type Options struct {
	// Settings, if set, is asked about an absolute path, from any goroutine.
	Settings func(path string) (Settings, error)
	// Folders may serve as the project of the files within them, where no marker
	// or repository says otherwise. The first that holds a file is taken. Give
	// the folders that the user named. They have no say in a file's engine.
	Folders []string
}

// A Workspace reads files once and finds the programs that they belong to.
// Paths are made absolute. All methods may be called from several goroutines.
type Workspace struct {
	options Options

	documents cache[string, *document]
	entries   cache[Entry, entryReading]
	searches  cache[searchKey, string]
	listings  cache[string, *listing]
	roots     cache[string, string]
	projects  cache[string, *project]
	catalogs  cache[string, loadedCatalog]
	overlays  sync.Map // from path to []byte
	// mayHaveUnsaved is set if an overlay may be of a file that is not on disk.
	mayHaveUnsaved atomic.Bool
}

type loadedCatalog struct {
	catalog *profile.Catalog
	err     error
}

// NewWorkspace returns a workspace that has read nothing yet.
func NewWorkspace(options Options) *Workspace {
	w := &Workspace{options: Options{Settings: options.Settings}}
	for _, folder := range options.Folders {
		w.options.Folders = append(w.options.Folders, absolute(folder))
	}
	return w
}

// An Entry is a script at which a program starts: a file's only one, or one of several in XML.
type Entry struct {
	Path   string
	Script int
}

// Entries lists the programs that a file is part of. A file that nothing
// requires starts its own; XML without scripts has none. The error says why the
// file cannot be read, without naming it.
func (w *Workspace) Entries(path string) ([]Entry, error) {
	path = absolute(path)
	own, err := w.ownEntries(path)
	if err != nil || len(own) == 0 || w.describesHost(path) {
		return nil, err
	}
	u, _, err := w.entryUnit(own[0])
	if err != nil {
		return nil, err
	} else if u.file.Refusal != nil && len(own) == 1 {
		return nil, u.file.Refusal
	}
	if parse.IsXMLPath(path) {
		return own, nil
	} else if entries := w.projectOf(path).linked().entries[path]; entries != nil {
		return entries, nil
	}
	return own, nil
}

func (w *Workspace) ownEntries(path string) ([]Entry, error) {
	doc := w.document(path)
	entries := make([]Entry, len(doc.scripts))
	for i := range entries {
		entries[i] = Entry{path, i}
	}
	return entries, doc.err
}

// Load returns a fresh program for the linter. Its facts go when it is dropped.
func (w *Workspace) Load(entry Entry) (*Program, error) {
	project := &linkage{workspace: w}
	if !parse.IsXMLPath(entry.Path) {
		project = w.projectOf(entry.Path).linked()
	}
	l, err := w.newLinker(entry)
	if err != nil {
		return nil, err
	}
	l.allowance = &allowance{refused: project.refused[entry.Path]}
	return project.gather(l), l.program.Entry.Refusal
}

// LoadToCompile returns a program for each script in a file, with no guess at
// what a loader means and every module that a computed name may stand for.
func (w *Workspace) LoadToCompile(path string) ([]*Program, error) {
	entries, err := w.ownEntries(absolute(path))
	if err != nil {
		return nil, err
	}
	var programs []*Program
	for _, entry := range entries {
		l, err := w.newLinker(entry)
		if err != nil {
			return nil, err
		} else if refusal := l.program.Entry.Refusal; refusal != nil {
			return nil, refusal
		}
		l.finder.forCompiler = true
		l.add(l.entry)
		programs = append(programs, l.program)
	}
	return programs, nil
}

func (w *Workspace) newLinker(entry Entry) (*linker, error) {
	u, settings, err := w.entryUnit(entry)
	if err != nil {
		return nil, err
	}
	return &linker{entry: u, program: newProgram(u, settings), finder: w.finderFor(u, settings)}, nil
}

func (w *Workspace) finderFor(entry *unit, settings Settings) *finder {
	path := entry.file.Path()
	return &finder{
		workspace: w, project: w.projectOf(path), plain: entry.profile.Name == plainProfile,
		folders: append([]string{filepath.Dir(path)}, settings.Paths...),
	}
}

// Source returns a file as the workspace sees it.
func (w *Workspace) Source(path string) (*parse.Source, error) {
	doc := w.document(absolute(path))
	return doc.source, doc.err
}

// SetText makes data the content of a path, which need not exist on disk.
func (w *Workspace) SetText(path string, data []byte) {
	path = absolute(path)
	w.overlays.Store(path, data)
	if !w.listing(filepath.Dir(path)).files[filepath.Base(path)] {
		w.mayHaveUnsaved.Store(true)
	}
	w.changed(path)
}

// Reread goes back to what is on disk for a file that was changed, made or deleted.
func (w *Workspace) Reread(path string) {
	path = absolute(path)
	w.overlays.Delete(path)
	w.mayHaveUnsaved.Store(true) // the folder of a file that is still open may have gone
	w.listings.forget(func(folder string) bool { return isWithin(path, folder) })
	w.changed(path)
}

func (w *Workspace) changed(path string) {
	w.documents.delete(path)
	w.entries.forget(func(Entry) bool { return true }) // one file may show the engine of others
	w.searches.forget(func(searchKey) bool { return true })
	for _, root := range []string{w.Root(path), w.ownRoot(filepath.Dir(path))} {
		if w.projects.has(root) && !w.projectAt(root).absorb(path) {
			w.projects.delete(root)
		}
	}
}

// Release frees the trees of a project, given its [Workspace.Root].
func (w *Workspace) Release(root string) {
	w.projects.delete(root)
	w.searches.forget(func(key searchKey) bool { return key.root == root })
	w.documents.forget(func(path string) bool { return isWithin(path, root) })
	w.entries.forget(func(entry Entry) bool { return isWithin(entry.Path, root) })
}

// ReleaseFile frees the trees of a file that nothing requires, such as a vehicle's XML.
func (w *Workspace) ReleaseFile(path string) {
	path = absolute(path)
	w.documents.delete(path)
	w.entries.forget(func(entry Entry) bool { return entry.Path == path })
}

func (w *Workspace) settings(path string) (Settings, *profile.Catalog, error) {
	var settings Settings
	if w.options.Settings != nil {
		var err error
		if settings, err = w.options.Settings(path); err != nil {
			return settings, nil, err
		}
	}
	loaded := w.catalogs.get(strings.Join(settings.ProfileFiles, "\x00"), func() loadedCatalog {
		catalog, err := profile.Builtin().With(settings.ProfileFiles...)
		return loadedCatalog{catalog, err}
	})
	return settings, loaded.catalog, loaded.err
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// describesHost reports whether a file is a profile or a definition file, which is no script.
func (w *Workspace) describesHost(path string) bool {
	if w.options.Settings == nil {
		return false
	}
	settings, _ := w.options.Settings(path) // whoever reads the file reports a broken config
	return slices.Contains(settings.ProfileFiles, path)
}
