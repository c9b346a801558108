package analyze

import (
	"reflect"
	"slices"
	"sync"
)

// A linkage says how a project's files make up programs.
type linkage struct {
	workspace   *Workspace
	outlines    map[string]outline
	entries     map[string][]Entry         // the programs that each file is part of
	refused     map[string]map[string]bool // the files left out of each entry script's program
	defined     map[string]int             // how many files assign each global
	inLibraries map[string]bool            // the globals of files that are no Stormworks controller
	fields      map[string]int             // how many files assign each key
	helpers     map[string][]string        // the files that define each shared helper
	openGlobals bool

	mutex sync.Mutex
	words vocabulary // of all files; nil until it is asked for, and after an edit
}

// An outline is all that one file adds to a linkage.
type outline struct {
	loads                 []moduleName
	globals, fields       []string
	helpers, called       []string
	openGlobals, readable bool
}

func outlineOf(u *unit) outline {
	if u == nil {
		return outline{}
	}
	o := outline{openGlobals: u.openGlobals, readable: true}
	for _, use := range u.loads {
		o.loads = append(o.loads, use.name)
	}
	for _, write := range u.globalWrites {
		o.globals = append(o.globals, write.name)
	}
	for key := range u.fieldWrites {
		o.fields = append(o.fields, key)
	}
	o.helpers, o.called = u.sharedHelpers()
	slices.Sort(o.globals)
	slices.Sort(o.fields)
	o.globals = slices.Compact(o.globals)
	return o
}

func (l *linkage) isOutdatedBy(path string) bool {
	u, _, _ := l.workspace.entryUnit(Entry{Path: path})
	return !reflect.DeepEqual(l.outlines[path], outlineOf(u))
}

func newLinkage(p *project) *linkage {
	w, files := p.workspace, p.files()
	outlines, targets := make([]outline, len(files)), make([][]string, len(files))
	inParallel(len(files), func(i int) {
		if u, settings, err := w.entryUnit(Entry{Path: files[i]}); err == nil {
			finder := w.finderFor(u, settings)
			finder.templates = u.templates
			for _, use := range u.loads {
				targets[i] = append(targets[i], finder.find(files[i], use))
			}
			outlines[i] = outlineOf(u)
		}
	})
	l := &linkage{
		workspace: w, outlines: map[string]outline{}, entries: map[string][]Entry{}, refused: map[string]map[string]bool{},
		defined: map[string]int{}, inLibraries: map[string]bool{}, fields: map[string]int{}, helpers: map[string][]string{},
	}
	required := map[string]bool{}
	for i, file := range files {
		l.addOutline(file, outlines[i])
		for _, target := range targets[i] {
			required[target] = true
		}
	}
	for _, file := range files {
		if !required[file] {
			l.addProgram(file)
		}
	}
	// What is left is required only from within a cycle.
	for _, file := range files {
		if l.entries[file] == nil {
			l.addProgram(file)
		}
	}
	return l
}

func (l *linkage) addOutline(path string, o outline) {
	l.outlines[path] = o
	l.openGlobals = l.openGlobals || o.openGlobals
	isController := slices.Contains(o.globals, "onTick") || slices.Contains(o.globals, "onDraw")
	for _, name := range o.globals {
		l.defined[name]++
		if !isController {
			l.inLibraries[name] = true
		}
	}
	for _, name := range o.helpers {
		l.helpers[name] = append(l.helpers[name], path)
	}
	for _, key := range o.fields {
		l.fields[key]++
	}
}

func (l *linkage) addProgram(path string) {
	entry := Entry{Path: path}
	if len(l.outlines[path].loads)+len(l.lendersTo(path)) == 0 {
		l.entries[path] = append(l.entries[path], entry)
	} else if linker, err := l.workspace.newLinker(entry); err == nil {
		linker.allowance = newAllowance(linker.entry, l.entries)
		for _, file := range l.gather(linker).Files {
			l.entries[file.Path()] = append(l.entries[file.Path()], entry)
		}
		l.refused[path] = linker.allowance.refused
	}
}

// gather completes a program for the linter.
func (l *linkage) gather(linker *linker) *Program {
	linker.program.project = l
	for _, path := range l.lendersTo(linker.entry.file.Path()) {
		if lender := linker.admit(path); lender != nil && len(lender.loads) == 0 {
			linker.add(lender)
		}
	}
	linker.add(linker.entry)
	return linker.program
}
