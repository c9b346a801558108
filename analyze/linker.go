package analyze

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Require is a call that loads a module.
type Require struct {
	From      *parse.File
	Call      *parse.Call // nil where the loader is only passed around as a value
	Loader    *profile.Loader
	Protected bool // the call is pcall(require, name)
	// Name is the module's name if Exact. Otherwise it is the constant start of
	// a computed name, and File is a guess that only the linter may use.
	Name  string
	Exact bool
	// At most one of these is set. With neither, the module is missing.
	File *parse.File
	Host *profile.Value // a module that the engine supplies
}

// A Module is a file with a name under which a loader finds it.
type Module struct {
	Loader *profile.Loader
	Name   string
	File   *parse.File
}

// A linker gathers the files of one program.
type linker struct {
	entry     *unit
	program   *Program
	finder    *finder    // nil for a script that stands alone
	allowance *allowance // nil to include every file
	named     map[Module]bool
	following []loadIn // the chain of requires from the entry script
	standIns  map[*unit]*unit
}

type loadIn struct {
	unit *unit
	load
}

func (l loadIn) mayNotRun() bool { return !l.unit.alwaysRuns(l.load) }

func (l *linker) add(u *unit) {
	p := l.program
	if p.members[u.file] != nil {
		return
	}
	p.members[u.file], p.byMain[u.file.Main] = &member{unit: u}, u.file
	if len(u.file.Errors) > 0 {
		p.damaged = append(p.damaged, u)
	}
	if l.finder != nil {
		l.finder.templates = append(l.finder.templates, u.templates...)
	}
	for _, use := range u.loads {
		require := &Require{
			From: u.file, Call: use.call, Loader: use.loader, Protected: use.protected,
			Name: use.name.prefix, Exact: use.name.exact,
		}
		p.Requires = append(p.Requires, require)
		if use.call != nil {
			p.required[use.call] = require
		}
		l.follow(u, use, require)
	}
	p.Files = append(p.Files, u.file)
}

func (l *linker) follow(from *unit, use load, require *Require) {
	host := l.program.Profile
	// A standard library is loaded already, so a file of its name is never looked for.
	if library := host.Globals.Field(use.name.prefix); use.name.exact && isStandardLibrary(use.name.prefix) && library != nil {
		require.Host = library
		return
	}
	if l.finder != nil && !use.name.exact && l.finder.forCompiler {
		l.addCandidates(from, use)
	} else if target := l.open(from, use); target != nil {
		l.following = append(l.following, loadIn{from, use})
		defer func() { l.following = l.following[:len(l.following)-1] }()
		if target = l.loadable(target, use); target == nil {
			return
		}
		require.File = target.file
		if use.name.exact {
			l.name(use.loader, use.name.prefix, target)
		}
		l.add(target)
	} else if use.name.exact {
		require.Host = host.Module(use.name.prefix)
	}
}

// loadable returns what stands for a module in the program, or nil. One that
// does not compile may be meant for another Lua, if its require need not run.
// The linter then checks it apart, and the compiler makes that require fail as Lua's would.
func (l *linker) loadable(target *unit, use load) *unit {
	file := target.file
	if len(file.Errors) == 0 || l.program.members[file] != nil || !slices.ContainsFunc(l.following, loadIn.mayNotRun) {
		return target
	} else if !l.finder.forCompiler {
		return nil
	}
	if l.standIns[target] == nil {
		name, fault := l.program.Name(file), file.Errors[0]
		message := fmt.Sprintf("error loading module '%s' from file '%s':\n\t%[2]s:%d: %s",
			use.name.prefix, name, file.Position(fault.Span.Start).Line, fault.Message)
		standIn := newUnit(parse.NewScript(file.Path(), "error("+quoted(message)+", 0)"), target.profile)
		standIn.unloadable = file
		if l.standIns == nil {
			l.standIns = map[*unit]*unit{}
		}
		l.standIns[target] = standIn
	}
	return l.standIns[target]
}

// quoted spells text as a string literal of any dialect.
func quoted(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(text) + `"`
}

// Unloadable lists the modules that do not compile, and whose require need not
// run. In Files, a chunk that raises the error stands for each.
func (p *Program) Unloadable() []*parse.File {
	var files []*parse.File
	for _, file := range p.Files {
		if original := p.members[file].unloadable; original != nil {
			files = append(files, original)
		}
	}
	return files
}

func isStandardLibrary(name string) bool {
	return slices.Contains([]string{
		"_G", "bit", "bit32", "coroutine", "debug", "io", "jit", "math", "os", "package", "string", "table", "utf8",
	}, name)
}

func (l *linker) open(from *unit, use load) *unit {
	if l.finder == nil {
		return nil
	}
	return l.admit(l.finder.find(from.file.Path(), use))
}

func (l *linker) admit(path string) *unit {
	u := l.finder.workspace.unitAt(path, l.program.Profile)
	if u == nil || l.allowance != nil && l.program.members[u.file] == nil && !l.allowance.admits(u) {
		return nil
	}
	return u
}

func (l *linker) name(loader *profile.Loader, name string, target *unit) {
	module := Module{loader, name, target.file}
	if l.named == nil {
		l.named = map[Module]bool{}
	}
	if !l.named[module] {
		l.named[module] = true
		l.program.Modules = append(l.program.Modules, module)
	}
}

// addCandidates adds every module that a computed name may stand for.
func (l *linker) addCandidates(from *unit, use load) {
	// With nothing known of the name, a large folder is narrowed to the modules that the file mentions.
	const mostUnmentioned = 24
	names := l.finder.modulesMatching(use)
	if use.name == (moduleName{}) && (len(names) > mostUnmentioned || use.call == nil) {
		mentioned := stringsIn(from.file)
		names = slices.DeleteFunc(names, func(name string) bool { return !mentioned[name] })
	}
	for _, name := range names {
		use.name = moduleName{prefix: name, exact: true}
		if target := l.open(from, use); target != nil && len(target.file.Errors) == 0 && target.file != l.program.Entry {
			l.name(use.loader, name, target)
			l.add(target)
		}
	}
}

func stringsIn(file *parse.File) map[string]bool {
	found := map[string]bool{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		if text, ok := n.(*parse.String); ok {
			found[text.Value] = true
		}
		return true
	})
	return found
}

// AlwaysLoads reports whether a file is the entry script, or one that it requires on every run.
func (p *Program) AlwaysLoads(file *parse.File) bool {
	return file == p.Entry || slices.ContainsFunc(p.Requires, func(r *Require) bool {
		return r.File == file && r.From == p.Entry && r.Exact && p.members[r.From].alwaysRuns(load{call: r.Call, protected: r.Protected})
	})
}
