package analyze

import (
	"iter"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Global is what a program and its host do with one name.
type Global struct {
	Name string
	// Index counts the program's globals from 0, for side tables.
	Index  int
	Decl   *profile.Value // the host's, or nil
	Writes []Write        // _G.name included

	ref        Ref
	isResolved bool
}

// writeIndex holds the assignments of all of a program's files, in their order.
type writeIndex struct {
	globals  map[string]*Global // also those that have only been asked about
	assigned []*Global
	fields   map[string][]Write
}

func (p *Program) writes() *writeIndex {
	if p.writeIndex == nil {
		p.indexWrites()
	}
	return p.writeIndex
}

func (p *Program) indexWrites() {
	index := &writeIndex{globals: make(map[string]*Global, p.Entry.GlobalCount), fields: p.members[p.Entry].fieldWrites}
	p.writeIndex = index
	for _, file := range p.Files {
		for _, write := range p.members[file].globalWrites {
			global := p.globalNamed(write.name)
			if global.Writes == nil {
				index.assigned = append(index.assigned, global)
			}
			global.Writes = append(global.Writes, write)
		}
	}
	if len(p.Files) == 1 {
		return
	}
	index.fields = map[string][]Write{}
	for _, file := range p.Files {
		for key, writes := range p.members[file].fieldWrites {
			if earlier := index.fields[key]; earlier != nil {
				writes = append(earlier, writes...)
			} else {
				writes = slices.Clip(writes) // the unit's own list is shared
			}
			index.fields[key] = writes
		}
	}
}

func (p *Program) globalNamed(name string) *Global {
	globals := p.writes().globals
	global := globals[name]
	if global == nil {
		global = &Global{Name: name, Index: len(globals), Decl: p.Profile.Globals.Field(name)}
		globals[name] = global
	}
	return global
}

// GlobalAt returns the global that a name in a file stands for. It is quicker than a search by the name's text.
func (p *Program) GlobalAt(file *parse.File, name *parse.Name) *Global {
	m := p.member(file)
	if m == nil || name.Global == 0 || int(name.Global) > file.GlobalCount {
		return p.globalNamed(name.Name)
	} else if m.globals == nil {
		m.globals = make([]*Global, file.GlobalCount+1)
	}
	global := m.globals[name.Global]
	if global == nil || global.Name != name.Name {
		global = p.globalNamed(name.Name)
		m.globals[name.Global] = global
	}
	return global
}

// GlobalWrites lists the program's assignments to a global, _G.name included.
func (p *Program) GlobalWrites(name string) []Write {
	if global := p.writes().globals[name]; global != nil {
		return global.Writes
	}
	return nil
}

// AssignedGlobals lists the globals that the program assigns.
func (p *Program) AssignedGlobals() []*Global { return p.writes().assigned }

// GlobalNames yields the names of the [Program.AssignedGlobals].
func (p *Program) GlobalNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, global := range p.AssignedGlobals() {
			if !yield(global.Name) {
				return
			}
		}
	}
}

// FieldWrites lists the program's assignments to a field of that name, in any table.
func (p *Program) FieldWrites(key string) []Write { return p.writes().fields[key] }

// DefinedElsewhere reports whether a file of the project that is not part of the program assigns a global.
func (p *Program) DefinedElsewhere(name string) bool {
	return p.project != nil && p.project.defined[name] > p.filesOf(p.GlobalWrites(name))
}

// FieldSetElsewhere reports whether a file of the project that is not part of the program assigns a field of that name.
func (p *Program) FieldSetElsewhere(key string) bool {
	return p.project != nil && p.project.fields[key] > p.filesOf(p.FieldWrites(key))
}

// filesOf counts the project's files that hold some writes.
func (p *Program) filesOf(writes []Write) int {
	count, previous := 0, (*parse.File)(nil)
	for _, write := range writes {
		if write.File != previous && p.project.outlines[write.File.Path()].readable {
			count++
		}
		previous = write.File
	}
	return count
}

// MayBeBundled reports whether a build step may supply a global: the program
// requires nothing, and a library of its project defines the name.
func (p *Program) MayBeBundled(name string) bool {
	return p.project != nil && len(p.Requires) == 0 && p.project.inLibraries[name]
}

// ProjectAddsField reports whether the program, or any file of its project, assigns a field of that name.
func (p *Program) ProjectAddsField(key string) bool {
	return len(p.FieldWrites(key)) > 0 || p.project != nil && p.project.fields[key] > 0
}

// HasOpenGlobals reports whether the program may have globals that none of its
// assignments names: from a missing module, or set through _G or setfenv.
func (p *Program) HasOpenGlobals() bool { return bool(Memo(p, findOpenGlobals)) }

type openGlobals bool

func findOpenGlobals(p *Program) openGlobals {
	return openGlobals(slices.ContainsFunc(p.Requires, func(r *Require) bool { return r.File == nil && r.Host == nil }) ||
		slices.ContainsFunc(p.Files, func(file *parse.File) bool { return p.member(file).openGlobals || file.Refusal != nil }))
}

// ProjectHasOpenGlobals reports whether any file of the project sets globals through _G or setfenv.
func (p *Program) ProjectHasOpenGlobals() bool { return p.project != nil && p.project.openGlobals }

// HasOwnEnvironment reports whether a file itself may change where its globals are looked up.
func (p *Program) HasOwnEnvironment(file *parse.File) bool {
	return slices.ContainsFunc(file.Globals, func(name *parse.Name) bool {
		return name.Name == "setfenv" || name.Name == "module" || name.Name == "_ENV"
	})
}
