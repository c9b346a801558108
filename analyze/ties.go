package analyze

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A file that shows no engine takes that of a file which a require ties it to,
// in either direction. Two files that only share a module are not tied.

// findRequirers gives each file of the project the engine of the first file
// that shows one and requires it, directly or not.
func (p *project) findRequirers() map[string]detection {
	w, files := p.workspace, p.files()
	shown, modules := make([]*unit, len(files)), make([][]string, len(files))
	inParallel(len(files), func(i int) {
		if shown[i] = w.unitAsShown(files[i]); shown[i] != nil {
			modules[i] = p.modulesOf(shown[i])
		}
	})
	requirers := map[string]detection{}
	for i, file := range files {
		for pending := modules[i]; len(pending) > 0; pending = pending[1:] {
			module, host := pending[0], shown[i].profile
			if _, known := requirers[module]; known {
				continue
			}
			requirers[module] = detection{host.Name, filepath.Base(file) + " uses that engine's API and requires it"}
			if u := w.unitAt(module, host); u != nil {
				pending = append(pending, p.modulesOf(u)...)
			}
		}
	}
	return requirers
}

// unitAsShown reads a file for the engine that it shows itself, or returns nil if it shows none.
func (w *Workspace) unitAsShown(path string) *unit {
	_, catalog, err := w.settings(path)
	if err != nil {
		return nil
	}
	engine := w.shownBy(path, catalog).engine
	if engine == "" {
		return nil
	}
	host, err := catalog.Load(engine, parse.AnyLua)
	if err != nil {
		return nil
	}
	return w.unitAt(path, host)
}

// shownByModulesOf returns the engine of the nearest file that shows one, among those that a file certainly requires.
func (p *project) shownByModulesOf(path string) detection {
	w := p.workspace
	_, catalog, err := w.settings(path)
	if err != nil || len(p.engines()) == 0 {
		return detection{}
	}
	plain, err := catalog.Load(plainProfile, parse.AnyLua)
	if err != nil {
		return detection{}
	}
	seen := map[string]bool{path: true}
	for pending := []string{path}; len(pending) > 0; pending = pending[1:] {
		if engine := w.shownBy(pending[0], catalog).engine; engine != "" && !p.suppliesItself(pending[0], engine) {
			return detection{engine, "it requires " + filepath.Base(pending[0]) + ", which uses that engine's API"}
		}
		if !w.mayLoad(pending[0], plain) {
			continue
		}
		u := w.unitAt(pending[0], plain)
		if u == nil {
			continue
		}
		finder := p.finderOf(u)
		for _, use := range u.loads {
			// A module that is loaded only if the engine is there says nothing of where this one runs.
			if module := finder.find(pending[0], use); module != "" && !seen[module] && u.alwaysRuns(use) {
				seen[module], pending = true, append(pending, module)
			}
		}
	}
	return detection{}
}

// mayLoad tells without parsing it whether a file names one of a host's loaders.
func (w *Workspace) mayLoad(path string, host *profile.Profile) bool {
	source := w.document(path).source
	return source != nil && slices.ContainsFunc(host.Loaders, func(loader profile.Loader) bool {
		return strings.Contains(source.Text, loader.Name[strings.LastIndexByte(loader.Name, '.')+1:])
	})
}

func (p *project) modulesOf(u *unit) []string {
	var modules []string
	finder := p.finderOf(u)
	for _, use := range u.loads {
		if module := finder.find(u.file.Path(), use); module != "" {
			modules = append(modules, module)
		}
	}
	return modules
}

func (p *project) finderOf(u *unit) *finder {
	settings, _, _ := p.workspace.settings(u.file.Path()) // a fault in them is reported for the file itself
	folders := append([]string{filepath.Dir(u.file.Path())}, settings.Paths...)
	return &finder{workspace: p.workspace, project: p, folders: folders, templates: u.templates}
}

// findEngines counts the files of the project that show each engine.
func (p *project) findEngines() ballot {
	files := p.files()
	engines := make([]string, len(files))
	inParallel(len(files), func(i int) {
		if _, catalog, err := p.workspace.settings(files[i]); err == nil {
			engines[i] = p.workspace.shownBy(files[i], catalog).engine
		}
	})
	counts := ballot{}
	for _, engine := range engines {
		counts[engine]++
	}
	delete(counts, "")
	return counts
}

// suppliesItself reports whether a file only seems to be for an engine that is
// foreign to its project, which defines each of that engine's names that it uses.
func (p *project) suppliesItself(path, engine string) bool {
	u := p.workspace.unitAsShown(path)
	if u == nil || len(u.file.Globals) == 0 || u.profile.Includes(stormworksProfile) {
		return false
	}
	plain, err := profile.Builtin().Load(plainProfile, u.profile.Dialect)
	if err != nil || p.engines().winner() == engine {
		return false
	}
	supplied := false
	for _, global := range u.file.Globals {
		if u.profile.Globals.Field(global.Name) != nil && plain.Globals.Field(global.Name) == nil {
			if supplied = p.globals()[global.Name]; !supplied {
				return false
			}
		}
	}
	return supplied
}

// findGlobals lists those that any file of the project assigns, when read for its commonest engine.
func (p *project) findGlobals() map[string]bool {
	globals := map[string]bool{}
	host, err := profile.Builtin().Load(p.engines().winner(), parse.AnyLua)
	for _, file := range p.files() {
		if err != nil {
			break
		} else if u := p.workspace.unitAt(file, host); u != nil {
			for _, write := range u.globalWrites {
				globals[write.name] = true
			}
		}
	}
	return globals
}
