package profile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A loader builds a profile from its files. It reads each file's tags in order, and then its statements.
type loader struct {
	*Profile
	groups  map[string][][]*Value
	current *Class // the class that fields are added to
	// skipping is set within a ---@dialects section that is for other dialects.
	skipping  bool
	headerEnd int
	tag       tag // the one being read
	// firstUses holds where this file names a class that is not yet declared.
	firstUses []classUse
	finished  bool
}

type classUse struct {
	class *Class
	tag   tag
}

func load(h *Header, dialect parse.Dialect, definitions ...*parse.File) (*Profile, error) {
	l := &loader{groups: map[string][][]*Value{}, Profile: &Profile{
		Header: h, Dialect: dialect,
		classes: map[string]*Class{}, aliases: map[string]*Value{}, modules: map[string]*Value{},
		fields: map[string]*Value{}, callbacks: map[string]*Callback{}, callbackNames: map[string]bool{}, rates: map[Rate]bool{},
	}}
	l.Globals = l.declare("_G")
	for _, included := range h.lineage() {
		if err := l.readProfile(included); err != nil {
			return nil, err
		}
	}
	l.readDefinitions(definitions)
	l.finish()
	return l.Profile, nil
}

func (l *loader) readProfile(h *Header) error {
	// A profile that includes another may give its aliases and groups a new meaning, for its own declarations.
	l.aliases, l.groups = maps.Clone(l.aliases), maps.Clone(l.groups)
	read := func(source *parse.Source, headerEnd int) error {
		l.current, l.skipping, l.headerEnd, l.firstUses = l.Globals, false, headerEnd, nil
		if h.isBuiltin {
			return l.skim(source, &profileScope{l, l.aliases, l.groups})
		}
		return l.readFile(source)
	}
	if err := read(h.source, h.end); err != nil {
		return err
	}
	for _, name := range h.parts {
		source, err := h.readBeside(name)
		if err != nil {
			return fmt.Errorf("%s: cannot read its part: %w", h.source.Path, err)
		}
		if err := read(source, 0); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) readFile(source *parse.Source) error {
	file := parse.Parse(&parse.Script{Source: source, Code: source.Text}, parse.AnyLua)
	if file.Refusal != nil {
		return file.Refusal
	}
	if len(file.Errors) > 0 {
		return errorAt(source, file.Errors[0].Span.Start, errors.New(file.Errors[0].Message))
	}
	tags := tagsOf(file.Comments)
	l.hideInherited(tags)
	for _, t := range tags {
		if err := l.readTag(t); err != nil {
			return errorAt(source, t.span.Start, err)
		}
	}
	// A profile may name classes that it says nothing about, but one in lower case is likely a misspelt unit.
	for _, use := range l.firstUses {
		if name := use.class.Name; !use.class.declared && name == strings.ToLower(name) && !strings.Contains(name, ".") {
			return errorAt(source, use.tag.span.Start, fmt.Errorf("unknown type %q: declare it with ---@class or ---@alias", name))
		}
	}
	return l.readStatements(file)
}

// hideInherited lets a file's own classes and groups have names that a later version of an included profile may take.
func (l *loader) hideInherited(tags []tag) {
	for _, t := range tags {
		switch r := (&reader{text: t.text}); t.name {
		case "class":
			name, _ := r.classTag()
			delete(l.aliases, name)
		case "params":
			delete(l.groups, r.name())
		}
	}
}

var declarationTags = map[string]func(*loader, *reader){
	"class":       (*loader).readClass,
	"field":       (*loader).readField,
	"property":    (*loader).readProperty,
	"names":       (*loader).readNames,
	"unavailable": (*loader).readUnavailable,
	"call":        (*loader).readCall,
	"operator":    (*loader).readOperator,
	"alias":       (*loader).readAlias,
	"params":      (*loader).readParams,
	"callback":    (*loader).readCallback,
	"module":      (*loader).readModule,
}

// otherTags belong to a statement, or are the Lua language server's and say nothing that gimbal needs.
var otherTags = strings.Fields(`param return type overload async cast deprecated diagnostic enum generic
	nodiscard package private protected see source vararg version`)

func (l *loader) readTag(t tag) error {
	read := declarationTags[t.name]
	switch {
	case t.name == "dialects":
		return l.readDialects(strings.Fields(t.text))
	case read == nil && !isHeaderTag(t.name) && !slices.Contains(otherTags, t.name):
		return fmt.Errorf("unknown tag @%s: use one of %s", t.name, strings.Join(slices.Sorted(maps.Keys(declarationTags)), ", "))
	case isHeaderTag(t.name) && t.span.Start >= l.headerEnd:
		return fmt.Errorf("@%s must come before the first declaration", t.name)
	case read == nil || l.skipping:
		return nil
	}
	r := &reader{text: t.text, scope: l}
	l.tag = t
	read(l, r)
	return r.err
}

func (l *loader) readDialects(names []string) error {
	l.skipping = !slices.Equal(names, []string{"all"})
	if !l.skipping {
		return nil
	}
	for _, name := range names {
		dialect, err := parse.DialectNamed(name)
		if err != nil {
			return err
		}
		if hasLibraryOf(l.Dialect, dialect) {
			l.skipping = false
		}
	}
	return nil
}

// hasLibraryOf reports whether a script in one dialect may use the standard library of another.
func hasLibraryOf(script, library parse.Dialect) bool {
	switch script {
	case parse.AnyLua:
		return slices.Contains([]parse.Dialect{parse.Lua51, parse.Lua52, parse.Lua53, parse.Lua54, parse.Lua55, parse.LuaJIT}, library)
	case parse.GLua:
		return library == parse.GLua || library == parse.LuaJIT
	case parse.Cfx:
		return library == parse.Cfx || library == parse.Lua54
	}
	return script == library
}

// class returns the class of that name, which may be declared later.
func (l *loader) class(name string) *Class {
	if l.classes[name] == nil && !l.finished {
		l.classes[name] = &Class{Name: name}
		l.firstUses = append(l.firstUses, classUse{l.classes[name], l.tag})
	}
	return l.classes[name]
}

func (l *loader) alias(name string) *Value      { return l.aliases[name] }
func (l *loader) params(name string) [][]*Value { return l.groups[name] }

func (l *loader) declare(name string) *Class {
	class := l.class(name)
	if !class.declared {
		class.declared, l.order = true, append(l.order, class)
	}
	return class
}

// finish settles what depends on declarations that may come in any order.
func (l *loader) finish() {
	l.finished = true
	for _, class := range l.order {
		for base := class.Parent; base != nil && class.Kind == ""; base = base.Parent {
			class.Kind = base.Kind
		}
		for _, m := range class.members {
			if field := m.value; !m.isDeferred() && field.Class != nil && field.Func == nil {
				field.Func = field.Class.call
			}
		}
	}
}
