package flow

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// required returns what a call of a module loader gives.
func (b *builder) required(e *parse.Call) (list, bool) {
	if len(b.program.Requires) == 0 {
		return list{}, false
	}
	require := b.program.Required(e)
	var results list
	switch {
	case require == nil:
		return list{}, false
	case require.File != nil:
		results = b.load(require.File, e)
	case require.Host != nil:
		if b.hostModules[require.Name] == nil {
			module := b.newValue(Global, e)
			module.Name, module.Decl = require.Name, require.Host
			b.hostModules[require.Name] = module
		}
		results.values = []*Value{b.hostModules[require.Name]}
	default:
		return list{}, false
	}
	if require.Protected {
		results.values = append([]*Value{b.newValue(Unknown, e)}, results.values...)
	}
	return results, true
}

// callbacks returns how the engine calls the functions that it is handed.
func (b *builder) callbacks() map[*parse.Function]*profile.Signature {
	signatures := map[*parse.Function]*profile.Signature{}
	for _, file := range b.program.Files {
		for _, binding := range b.program.Bindings(file) {
			if f := b.program.Resolve(file, binding.Func).Function(); f != nil {
				signatures[f] = binding.Signature
			}
		}
	}
	return signatures
}

func (b *builder) fieldDecl(table *Value, key string) *profile.Value {
	if decl := table.Decl.Field(key); decl != nil || table.Op == Table {
		return decl
	}
	if class := table.Class(); class != nil && (class.Kind != "" || class.Complete) {
		return nil
	}
	if decl := b.program.Profile.Field(key); decl != nil && !isOwnTable(table) {
		b.knownByName[key] = decl
		return decl
	}
	return nil
}

// isOwnTable reports whether table may be one that the program made, so that its fields are not the engine's.
func isOwnTable(table *Value) bool {
	var room [mostSources]*Value
	return slices.ContainsFunc(aliasesOf(table, &room), func(alias *Value) bool {
		return alias.Op == Table || alias.Op == Result && alias.Call.Signature == nil && alias.Call.Name == "new" // of a library's class
	})
}

// disown takes back the engine's facts from fields that were known by name alone, if the program
// makes tables with a field of that name, and keeps them for itself.
func (b *builder) disown() {
	if len(b.knownByName) == 0 {
		return
	}
	isEngineCall := func(use *Value) bool {
		return use.Op == Result && use.Call.Signature != nil && use.Call.Name != "setmetatable"
	}
	isOwn := map[string]bool{}
	for _, v := range b.graph.Values {
		for _, entry := range v.Entries() {
			if b.knownByName[entry.Key] != nil && !slices.ContainsFunc(v.Uses, isEngineCall) {
				isOwn[entry.Key] = true
			}
		}
	}
	if len(isOwn) == 0 {
		return
	}
	for _, v := range b.graph.Values {
		isByName := (v.Op == Field || v.Op == Store) && isOwn[v.Name] && v.Args[0].Decl.Field(v.Name) == nil
		if isByName && v.Decl == b.knownByName[v.Name] {
			v.Decl = nil
		}
	}
}

// methodDecl goes by the name alone, unless the receiver is known to lack the method or the program has one of its own.
func (b *builder) methodDecl(receiver *Value, name string) *profile.Value {
	if class := receiver.Class(); class != nil && class.Complete {
		return nil
	}
	decl := b.program.Profile.Method(name)
	if decl == nil || len(b.program.FieldWrites(name)) > 0 {
		return nil
	}
	return decl
}

// annotation returns what the author declares about a node of the running file, or nil.
func (b *builder) annotation(n parse.Node) *profile.Value {
	if a := b.frame.survey.annotations.Of(n); a != nil {
		return a.Value
	}
	return nil
}

func (b *builder) resultAnnotation(i int) *profile.Value {
	if a := b.frame.survey.annotations.Result(b.frame.Func, i); a != nil {
		return a.Value
	}
	return nil
}

// annotated returns v as an annotation declares it.
func (b *builder) annotated(v *Value, decl *profile.Value, at parse.Node) *Value {
	if decl == nil || v.Op == Nil || v.Op == Function || decl.Unit == 0 && (v.Class() != nil || !b.tellsOfMaths(decl.Class)) {
		return v
	}
	if v.Op == Table {
		if len(v.Entries()) > 0 {
			v.Decl = decl
		}
		return v
	}
	declared := b.operation(Declared, at, v)
	declared.Decl = decl
	declared.num, declared.isConst, declared.hash = v.num, v.isConst, v.hash
	return declared
}

// tellsOfMaths reports whether a class is the engine's, or has a field with a unit.
func (b *builder) tellsOfMaths(class *profile.Class) bool {
	if class == nil {
		return false
	}
	return class.HasAngles() || b.program.Profile.Class(class.Name) != nil
}
