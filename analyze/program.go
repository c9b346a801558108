package analyze

import (
	"path/filepath"
	"reflect"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Program is an entry script with everything that it requires. It works facts
// out as they are asked for, so it belongs to one goroutine.
type Program struct {
	Entry *parse.File
	// Files has each file after those that it requires, and Entry last.
	Files    []*parse.File
	Profile  *profile.Profile
	Dialect  parse.Dialect // the profile's; parse.AnyLua if nothing tells
	Settings Settings
	// Requires lists every call that loads a module.
	Requires []*Require
	// Modules lists the files that a loader may be asked for, by exact name.
	Modules []Module

	units    map[*parse.File]*unit
	byMain   map[*parse.Function]*parse.File
	required map[*parse.Call]*Require
	project  *linkage // nil for a script that stands alone
	facts    map[reflect.Type]any
	releases []func()

	writeIndex *writeIndex
	resolver   *resolver
}

// Memo returns the program's fact of type T, and computes it the first time.
func Memo[T any](p *Program, compute func(*Program) T) T {
	key := reflect.TypeFor[T]()
	if fact, known := p.facts[key]; known {
		return fact.(T)
	}
	fact := compute(p)
	p.facts[key] = fact
	return fact
}

// OnRelease has Release call a function, which frees the memory of a fact.
func (p *Program) OnRelease(release func()) { p.releases = append(p.releases, release) }

// Release forgets all facts, and passes their memory on to other programs. No part of one may be used after it.
func (p *Program) Release() {
	clear(p.facts)
	for _, release := range p.releases {
		release()
	}
	p.releases = nil
}

func newProgram(entry *unit, settings Settings) *Program {
	return &Program{
		Entry: entry.file, Profile: entry.profile, Dialect: entry.profile.Dialect, Settings: settings,
		units: map[*parse.File]*unit{}, byMain: map[*parse.Function]*parse.File{},
		required: map[*parse.Call]*Require{}, facts: map[reflect.Type]any{},
	}
}

// FromCode returns the program of one script that requires no file. An empty
// profile name means plain Lua, and parse.AnyLua the profile's own dialect.
func FromCode(profileName string, dialect parse.Dialect, code string) (*Program, error) {
	if profileName == "" {
		profileName = plainProfile
	}
	return FromScript(parse.NewScript("script.lua", code), Settings{Profile: profileName, Dialect: dialect})
}

// FromScript is [FromCode] for a script from anywhere, such as a Go string. If
// the settings name no profile, the script's own text decides.
func FromScript(script *parse.Script, settings Settings) (*Program, error) {
	catalog, err := profile.Builtin().With(settings.ProfileFiles...)
	if err != nil {
		return nil, err
	}
	votes := catalog.Votes(script.Code)
	detected := ""
	if settings.Profile == "" {
		detected = engineShown(catalog, votes, func(host *profile.Profile) *unit { return newUnit(script, host) })
	}
	host, err := loadProfile(catalog, settings, detected, script, votes)
	if err != nil {
		return nil, err
	}
	entry := newUnit(script, host)
	linker := linker{program: newProgram(entry, settings)}
	linker.add(entry)
	return linker.program, entry.file.Refusal
}

// Required returns what a call loads, or nil if it is not a call of a loader.
func (p *Program) Required(call *parse.Call) *Require { return p.required[call] }

// FileOf returns the file that holds a function of the program, or nil.
func (p *Program) FileOf(function *parse.Function) *parse.File {
	for function.Parent != nil {
		function = function.Parent
	}
	return p.byMain[function]
}

// Name returns a file's path from the entry script's folder, with slashes.
func (p *Program) Name(file *parse.File) string {
	if relative, err := filepath.Rel(filepath.Dir(p.Entry.Path()), file.Path()); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(file.Path())
}

// Calls lists the calls in a file of the program, each before its arguments.
func (p *Program) Calls(file *parse.File) []*parse.Call { return p.units[file].calls }

// Fields lists the expressions of the form a.b in a file of the program.
func (p *Program) Fields(file *parse.File) []*parse.Index { return p.units[file].fields }

// Blocks lists the blocks in a file of the program.
func (p *Program) Blocks(file *parse.File) []*parse.Block { return p.units[file].blocks }

// Bindings lists the callbacks that a file of the program hands to its host.
func (p *Program) Bindings(file *parse.File) []profile.Binding { return p.units[file].bindings() }

// Annotations returns those of a file of the program.
func (p *Program) Annotations(file *parse.File) *profile.Annotations {
	return p.units[file].annotations()
}

// Parent returns the node directly around n, or nil for the main chunk.
func (p *Program) Parent(file *parse.File, n parse.Node) parse.Node {
	return p.units[file].parents()[n.ID()]
}

// FunctionAround returns the innermost function that n is within.
func (p *Program) FunctionAround(file *parse.File, n parse.Node) *parse.Function {
	return p.units[file].functionAround(n)
}

// HasErrors reports whether some of the program's text could not be read, so
// that its facts may be incomplete.
func (p *Program) HasErrors() bool {
	for _, file := range p.Files {
		if len(file.Errors) > 0 || file.Refusal != nil {
			return true
		}
	}
	return false
}

// IsHomeOf reports whether this is the first of the programs that a file is
// part of. What does not depend on the program need only be checked there.
func (p *Program) IsHomeOf(file *parse.File) bool {
	if file == p.Entry || p.project == nil {
		return true
	}
	entries := p.project.entries[file.Path()]
	return len(entries) == 0 || entries[0].Path == p.Entry.Path()
}
