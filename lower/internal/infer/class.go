package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// classIn returns the table that stands for the class of those that have a metatable: its __index, or else itself.
func classIn(meta *Table) *Table {
	if index := meta.held(Key{Name: "__index"}); len(index.Tables()) == 1 && index.Tables()[0].Once {
		return index.Tables()[0]
	} else if meta.Once {
		return meta
	}
	return nil
}

func (a *analysis) classShapeOf(t *Table) (shape *Shape) {
	for _, meta := range t.held(MetaKey).Tables() {
		class := classIn(meta)
		if class == nil {
			continue
		}
		s := a.classShape(class)
		// A copy finds its class again by name.
		if s.metas, meta.changed = Join(s.metas, meta.self), meta.changed || meta.Once; !meta.Once || meta.isKey {
			a.share(s)
		}
		// An object that a parent's constructor has made ends up with the later class.
		if t.Owner != nil && t.Owner.builder != nil && (shape == nil || !shape.descendsFrom(s)) {
			shape = s
		} else if t.Owner == nil || t.Owner.builder == nil {
			shape = a.commonShape(shape, s)
		}
	}
	if shape != nil && (t.items != nil || t.entries != nil || t.holdsFunctions() || len(t.held(MetaKey).Tables()) > 1) {
		a.share(shape)
	}
	return shape
}

func (a *analysis) classShape(class *Table) *Shape {
	key := "class " + class.site()
	if s := a.host.shapes[key]; s != nil {
		return s.find()
	}
	if slices.Contains(a.Prelude, class.chunk()) {
		// The engine's vectors and rotations are the runtime's.
		return a.shape(RecordShape, key, class.Name)
	}
	s := a.shape(ObjectShape, key, a.className(class))
	s.class = class
	if parent := a.parentOf(class); parent != nil {
		if shape := a.classShape(parent); !shape.descendsFrom(s) {
			a.inherit(s, shape)
		}
	}
	return s
}

func (t *Table) chunk() *Chunk {
	if t.made != nil || t.Owner == nil {
		return t.made
	}
	return t.Owner.Func.Chunk
}

// className prefers the name that the class's own methods are declared under, as a factory's variables say nothing.
func (a *analysis) className(class *Table) string {
	name, chunk := class.Name, class.chunk()
	votes := map[string]int{}
	for _, fn := range a.ownMethods(class) {
		owner := strings.TrimRight(strings.TrimSuffix(fn.Node.Name, usage.LastName(fn.Node.Name)), ".:")
		if owner = usage.LastName(owner); owner != "" && !a.isInherited(class, fn) {
			if votes[owner]++; votes[owner] > votes[name] {
				name, chunk = owner, fn.Chunk
			}
		}
	}
	if declared := a.host.usage.ClassName(chunk.File, name); declared != "" {
		return declared
	}
	if path := a.namesOf[class]; path != "" && (isVague(name) || len(votes) == 0) {
		return path
	}
	for _, suffix := range []string{"_mt", "_meta", "MT", "Meta", "_methods"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if isVague(name) || name == "meta" || name == "methods" {
		return moduleTitle(chunk)
	}
	return name
}

func moduleTitle(chunk *Chunk) string {
	parts := strings.FieldsFunc(chunk.Name, func(r rune) bool { return r == '/' || r == '.' })
	if parts = parts[:max(len(parts)-1, 0)]; len(parts) == 0 || parts[len(parts)-1] == "init" {
		return "object"
	}
	return parts[len(parts)-1]
}

// ownMethods lists the functions that a class holds itself, less those that came with the factory that made it.
func (a *analysis) ownMethods(class *Table) (methods []*Function) {
	for _, k := range class.dataKeys() {
		if functions := class.fields[k].written.Functions(); len(functions) > 0 && !a.isMachinery(functions[0]) {
			methods = append(methods, functions[0])
		}
	}
	return methods
}

// isMachinery reports whether a function is part of a module that makes classes for others.
func (a *analysis) isMachinery(fn *Function) bool {
	return fn.Chunk != a.Entry && a.factories[fn.Chunk]
}

func (a *analysis) isInherited(class *Table, fn *Function) bool {
	parent := a.parentOf(class)
	return parent != nil && slices.Contains(a.ownMethods(parent), fn)
}

// parentOf returns the class that another inherits from: through its metatable, or by having been given copies of its methods.
func (a *analysis) parentOf(class *Table) *Table {
	for _, meta := range class.held(MetaKey).Tables() {
		if parent := classIn(meta); parent != nil && parent != class && !meta.held(Key{Name: "__index"}).Never() && len(a.ownMethods(parent)) > 0 {
			return parent
		}
	}
	var parent *Table
	methods := a.ownMethods(class)
	for _, other := range a.tables {
		if other == class || !other.Once || other.escaped || classIn(other) != other || other.held(Key{Name: "__index"}).Never() {
			continue
		}
		theirs := a.ownMethods(other)
		shares := slices.ContainsFunc(theirs, func(fn *Function) bool {
			return slices.Contains(methods, fn) && a.declaredOn(fn, theirs)
		})
		if shares && includesKeys(class.dataKeys(), methodKeys(other)) && (parent == nil || len(theirs) > len(a.ownMethods(parent))) {
			parent = other
		}
	}
	return parent
}

func methodKeys(class *Table) []Key {
	return slices.DeleteFunc(class.dataKeys(), func(k Key) bool { return !class.fields[k].written.IsFunction() })
}

// declaredOn reports whether the class with these methods is the first to have held a function. A subclass's own methods come later than those that it copies.
func (a *analysis) declaredOn(fn *Function, methods []*Function) bool {
	owner := strings.TrimSuffix(fn.Node.Name, usage.LastName(fn.Node.Name))
	last := slices.MaxFunc(methods, func(x, y *Function) int { return a.sourceOrder(x.Chunk, x.Node) - a.sourceOrder(y.Chunk, y.Node) })
	return owner != "" && strings.HasPrefix(last.Node.Name, owner)
}

// IndexesItself reports whether t is a class that is also the metatable of its objects.
func (t *Table) IndexesItself() bool { return classIn(t) == t }
