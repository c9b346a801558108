package analyze

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A finder turns the names of modules into paths, for one entry script.
type finder struct {
	workspace *Workspace
	project   *project
	folders   []string // the entry script's, then the user's library paths
	templates []string // from package.path
	// forCompiler rules out guesses at computed names, and for plain Lua any
	// file that the interpreter would not find.
	forCompiler bool
	plain       bool
}

var moduleEndings = []string{".lua", "/init.lua", ".luau", "/init.luau", ".luah"}

// find returns the file that a load means, or "".
func (f *finder) find(from string, use load) string {
	if f.forCompiler || len(f.folders) > 1 || len(f.templates) > 0 {
		return f.search(from, use)
	}
	key := searchKey{f.project.root, f.folders[0], from, use.loader, use.name}
	return f.workspace.searches.get(key, func() string { return f.search(from, use) })
}

// A searchKey is all that the usual search depends on. The linter makes each several times.
type searchKey struct {
	root, folder, from string
	loader             *profile.Loader
	name               moduleName
}

func (f *finder) search(from string, use load) string {
	name := use.name.prefix
	if !use.name.exact {
		// As in dofile(modpath .. "/x.lua"): what is not known leads to a folder nearby.
		name = strings.TrimLeft(use.name.suffix, `./\`)
	}
	if name == "" {
		return ""
	}
	here := filepath.Dir(from)
	if use.loader.Style == profile.ByInstance {
		if found, isLocal := f.findInstance(from, name); isLocal {
			return found
		}
	}
	files := fileNames(name, use.loader.Style)
	strict := f.forCompiler && f.plain
	if !strict && (!use.name.exact || use.loader.Style == profile.ByPath || strings.HasPrefix(name, ".")) {
		if found := f.firstIn([]string{here}, files, from); found != "" {
			return found
		}
	}
	if found := f.firstIn(f.folders, append(f.expandTemplates(name, use), files...), ""); found != "" || strict {
		return found
	}
	if found := f.firstIn(f.foldersAround(here, use.loader), files, from); found != "" {
		return found
	}
	return f.project.closestEndingIn(files, from)
}

// fileNames lists the relative paths that a module's name may stand for.
func fileNames(name string, style profile.LoadStyle) []string {
	name = strings.ReplaceAll(name, `\`, "/")
	if style == profile.ByPath {
		return []string{name, name + ".lua"}
	}
	files := make([]string, 0, 1+len(moduleEndings))
	if strings.HasSuffix(name, ".lua") {
		files = append(files, name)
	}
	if !strings.HasPrefix(name, ".") {
		name = strings.ReplaceAll(name, ".", "/")
	}
	for _, ending := range moduleEndings {
		files = append(files, name+ending)
	}
	return files
}

func (f *finder) expandTemplates(name string, use load) []string {
	var files []string
	for _, template := range f.templates {
		if use.loader.Style == profile.ByModule {
			// A template that starts with a slash is most often the end of a computed folder.
			files = append(files, strings.ReplaceAll(strings.TrimLeft(template, "/"), "?", strings.ReplaceAll(name, ".", "/")))
		}
	}
	return files
}

// findInstance follows a path that starts at the script itself, as Rojo lays instances out in folders.
func (f *finder) findInstance(from, name string) (found string, isLocal bool) {
	own := strings.TrimSuffix(from, filepath.Ext(from))
	if strings.HasPrefix(filepath.Base(from), "init.") {
		own = filepath.Dir(from)
	}
	for _, start := range []string{ownInstance + "/", "@self/"} {
		if rest, ok := strings.CutPrefix(name+"/", start); ok {
			target := filepath.Join(own, rest)
			return f.firstIn([]string{filepath.Dir(target)}, fileNames("./"+filepath.Base(target), profile.ByModule), from), true
		}
	}
	return "", false
}

// foldersAround lists a folder and those above it in the project, each with the loader's own roots.
func (f *finder) foldersAround(folder string, loader *profile.Loader) []string {
	var folders []string
	for {
		folders = append(folders, folder)
		for _, root := range loader.Roots {
			folders = append(folders, filepath.Join(folder, root))
		}
		if folder == f.project.root || !isWithin(folder, f.project.root) {
			return folders
		}
		folder = filepath.Dir(folder)
	}
}

func (f *finder) firstIn(folders, files []string, except string) string {
	for _, folder := range folders {
		inside := f.workspace.listing(folder)
		for _, file := range files {
			if first, _, _ := strings.Cut(file, "/"); !filepath.IsAbs(file) {
				if !inside.mayHold(first) && !f.workspace.mayHaveUnsaved.Load() {
					continue
				}
				file = filepath.Join(folder, file)
			}
			if file != except && f.workspace.holds(file) {
				return file
			}
		}
	}
	return ""
}

// modulesMatching lists, sorted, the names of the modules that fit the known ends of a computed name.
func (f *finder) modulesMatching(use load) []string {
	byPath := use.loader.Style == profile.ByPath
	prefix := use.name.prefix
	if !byPath {
		prefix = strings.ReplaceAll(prefix, ".", "/")
	}
	under, _ := path.Split(prefix)
	var names []string
	for _, folder := range f.folders {
		files, _ := f.workspace.scan(filepath.Join(folder, under), nil)
		for _, file := range files {
			relative, err := filepath.Rel(folder, file)
			if name := filepath.ToSlash(relative); err == nil && strings.HasPrefix(name, prefix) {
				if !byPath {
					name = use.name.prefix + moduleNameOf(name)[min(len(prefix), len(moduleNameOf(name))):]
				}
				if strings.HasSuffix(name, use.name.suffix) {
					names = append(names, name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func moduleNameOf(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), "/init"), "/", ".")
}

func isWithin(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator)))
	return path == folder || ok && rest != "" && rest[0] == filepath.Separator
}
