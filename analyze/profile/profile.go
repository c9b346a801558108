// Package profile describes what a Lua host offers its scripts: its dialect, how to recognise it, and its API
// with the unit, range and frame of each value. It also reads the annotations in users' scripts, which share
// the notation. docs/profiles.md describes the format.
//
// The package is gimbal's own, and may change in any release.
package profile

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Profile is a host's API in one dialect. It is shared between goroutines and must not be changed.
type Profile struct {
	*Header
	// Dialect is the one that the profile was loaded for, which may differ from its header's.
	Dialect parse.Dialect
	Globals *Class

	classes   map[string]*Class
	aliases   map[string]*Value
	modules   map[string]*Value
	order     []*Class // as declared, so that overloads of a method come in a fixed order
	methods   sync.Map // from a name to the *Value that Method found for it
	fields    map[string]*Value
	callbacks map[string]*Callback
	rates     map[Rate]bool
	// callbackNames holds the last name of each callback's path, to dismiss most code with one look-up.
	callbackNames map[string]bool
}

// Lookup returns the global or field at a dotted path such as "math.sin", or nil.
func (p *Profile) Lookup(dotted string) *Value {
	class := p.Globals
	for {
		key, rest, more := strings.Cut(dotted, ".")
		v := class.Field(key)
		if v == nil || !more {
			return v
		}
		class, dotted = v.Class, rest
	}
}

// Class returns the class of that name, or nil.
func (p *Profile) Class(name string) *Class { return p.classes[name] }

// Module returns what require gives for a module that the host supplies, or nil.
func (p *Profile) Module(name string) *Value { return p.modules[name] }

// Field returns the field of that name for an object of unknown class, or nil.
// Only names that are distinctive in the engine, such as Roblox's FieldOfView, are found.
func (p *Profile) Field(name string) *Value { return p.fields[name] }

// A Body is Lua that implements some of a host's maths.
type Body struct{ Name, Text string }

// Bodies returns the chunks that define the host's maths globals, in the order in which to run them.
func (p *Profile) Bodies() []Body {
	var bodies []Body
	for _, included := range p.lineage() {
		entries, _ := fs.ReadDir(included.folder, included.stem) // most profiles have no such folder
		for _, entry := range entries {
			if body, ok := included.body(entry.Name()); ok {
				bodies = append(bodies, body)
			}
		}
	}
	return bodies
}

// ModuleBody returns the chunk that implements a module which the host supplies.
func (p *Profile) ModuleBody(module string) (Body, bool) {
	for _, included := range p.lineage() {
		if body, ok := included.body("modules/" + module + ".lua"); ok {
			return body, true
		}
	}
	return Body{}, false
}

func (h *Header) body(name string) (Body, bool) {
	if !strings.EqualFold(path.Ext(name), ".lua") {
		return Body{}, false
	}
	name = h.stem + "/" + name
	source, err := h.readBeside(name)
	if err != nil {
		return Body{}, false
	}
	return Body{Name: name, Text: source.Text}, true
}

// readBeside reads a file by its path from the folder of the profile's own.
func (h *Header) readBeside(name string) (*parse.Source, error) {
	data, err := fs.ReadFile(h.folder, name)
	if err != nil {
		return nil, err
	}
	return parse.NewSource(filepath.Join(filepath.Dir(h.source.Path), name), data)
}
