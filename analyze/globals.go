package analyze

import (
	"iter"
	"maps"
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// writeIndex holds the assignments of all of a program's files, in their order.
type writeIndex struct {
	globals map[string][]Write
	fields  map[string][]Write
}

func (p *Program) writes() *writeIndex {
	if p.writeIndex == nil {
		p.writeIndex = &writeIndex{globals: map[string][]Write{}, fields: map[string][]Write{}}
		for _, file := range p.Files {
			for _, write := range p.units[file].globalWrites {
				p.writeIndex.globals[write.name] = append(p.writeIndex.globals[write.name], write)
			}
			for key, writes := range p.units[file].fieldWrites {
				if earlier := p.writeIndex.fields[key]; earlier != nil {
					writes = append(earlier, writes...)
				} else {
					writes = slices.Clip(writes) // the unit's own list is shared
				}
				p.writeIndex.fields[key] = writes
			}
		}
	}
	return p.writeIndex
}

// GlobalWrites lists the program's assignments to a global, _G.name included.
func (p *Program) GlobalWrites(name string) []Write { return p.writes().globals[name] }

// GlobalNames yields the globals that the program assigns, in no fixed order.
func (p *Program) GlobalNames() iter.Seq[string] { return maps.Keys(p.writes().globals) }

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
		slices.ContainsFunc(p.Files, func(file *parse.File) bool { return p.units[file].openGlobals || file.Refusal != nil }))
}

// ProjectHasOpenGlobals reports whether any file of the project sets globals through _G or setfenv.
func (p *Program) ProjectHasOpenGlobals() bool { return p.project != nil && p.project.openGlobals }

// HasOwnEnvironment reports whether a file itself may change where its globals are looked up.
func (p *Program) HasOwnEnvironment(file *parse.File) bool {
	return slices.ContainsFunc(file.Globals, func(name *parse.Name) bool {
		return name.Name == "setfenv" || name.Name == "module" || name.Name == "_ENV"
	})
}
