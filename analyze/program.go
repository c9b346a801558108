package analyze

import (
	"path/filepath"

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

	byMain   map[*parse.Function]*parse.File
	required map[*parse.Call]*Require
	damaged  []*unit  // those with syntax errors
	project  *linkage // nil for a script that stands alone
	facts    []any    // each a *fact of its own type
	members  map[*parse.File]*member
	latest   *member // the one that was last asked for
	releases []func()

	writeIndex *writeIndex
	resolver   *resolver
}

type fact[T any] struct{ value T }

// Memo returns the program's fact of type T, and computes it the first time.
func Memo[T any](p *Program, compute func(*Program) T) T {
	for i, known := range p.facts {
		if found, ok := known.(*fact[T]); ok {
			if i > 0 { // a fact is mostly asked for many times in a row
				p.facts[0], p.facts[i] = known, p.facts[0]
			}
			return found.value
		}
	}
	value := compute(p)
	p.facts = append(p.facts, &fact[T]{value})
	return value
}

// A member is a unit, with what one program has worked out about it.
type member struct {
	*unit
	globals []*Global // by [parse.Name.Global]
	locals  []*Ref    // by [parse.Variable.Index]
	answers []int32   // places in the resolver's answers, from 1, by the ID of a node
}

// member returns nil for a file that is not the program's.
func (p *Program) member(file *parse.File) *member {
	if p.latest == nil || p.latest.file != file {
		p.latest = p.members[file]
	}
	return p.latest
}

// memberOf returns the member that declares a variable, or nil.
func (p *Program) memberOf(variable *parse.Variable) *member {
	declares := func(m *member) bool {
		return m != nil && variable.Index < len(m.file.Variables) && m.file.Variables[variable.Index] == variable
	}
	if declares(p.latest) || declares(p.member(p.FileOf(variable.Owner))) {
		return p.latest
	}
	return nil
}

// OnRelease has Release call a function, which frees the memory of a fact.
func (p *Program) OnRelease(release func()) { p.releases = append(p.releases, release) }

// Release forgets all facts, and passes their memory on to other programs. No part of one may be used after it.
func (p *Program) Release() {
	p.facts = nil
	for _, release := range p.releases {
		release()
	}
	p.releases = nil
}

func newProgram(entry *unit, settings Settings) *Program {
	return &Program{
		Entry: entry.file, Profile: entry.profile, Dialect: entry.profile.Dialect, Settings: settings,
		byMain:   map[*parse.Function]*parse.File{},
		required: map[*parse.Call]*Require{}, members: map[*parse.File]*member{},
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
func (p *Program) Calls(file *parse.File) []*parse.Call { return p.member(file).calls }

// Fields lists the expressions of the form a.b in a file of the program.
func (p *Program) Fields(file *parse.File) []*parse.Index { return p.member(file).fields }

// Blocks lists the blocks in a file of the program.
func (p *Program) Blocks(file *parse.File) []*parse.Block { return p.member(file).blocks }

// Bindings lists the callbacks that a file of the program hands to its host.
func (p *Program) Bindings(file *parse.File) []profile.Binding { return p.member(file).bindings }

// Annotations returns those of a file of the program.
func (p *Program) Annotations(file *parse.File) *profile.Annotations {
	return p.member(file).annotations()
}

// Parent returns the node directly around n, or nil for the main chunk.
func (p *Program) Parent(file *parse.File, n parse.Node) parse.Node {
	return p.member(file).parents[n.ID()]
}

// FunctionAround returns the innermost function that n is within.
func (p *Program) FunctionAround(file *parse.File, n parse.Node) *parse.Function {
	return p.member(file).functionAround(n)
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
