package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
)

// match returns the known shape that a function most likely expects, or nil.
func (a *analysis) match(want *usage.Shape, r request) *Shape {
	if want.LikeReceiver {
		return r.receiver
	} else if want.OfEngine {
		return nil
	}
	best, _ := a.bestFit(want, r)
	return best
}

// bestFit also reports whether the shape is a guess among classes.
func (a *analysis) bestFit(want *usage.Shape, r request) (best *Shape, isGuess bool) {
	bestScore, classes := 0, 0
	for _, shape := range a.host.shapeList {
		if shape.merged != nil || shape.Kind == ListShape || shape.Kind == MapShape || a.host.misfits[r.key+" "+shape.key] {
			continue
		}
		score := a.fit(shape, want, r)
		if score > 0 && shape.class != nil {
			classes++
		}
		if score > bestScore {
			best, bestScore = shape, score
		}
	}
	return best, classes > 1 && bestScore < isDeclared
}

// The worth of each sign that a shape is meant. A field that the function does not use counts 2 against it.
const (
	fitsAtAll     = 200
	isDeclared    = 1000
	isFirstOfOwn  = 100
	isOwn         = 3
	hasSubclasses = 1
)

// fit scores a shape for a parameter. It is 0 if the shape lacks something that the function uses.
func (a *analysis) fit(shape *Shape, want *usage.Shape, r request) int {
	own := r.own != nil && r.own.descendsFrom(shape)
	tables := shape.members()
	// A comment that names the class may be wrong.
	has := func(field usage.Field) bool { return a.allHave(shape, tables, usage.Field{Name: field.Name}) }
	isBelied := len(tables) > 0 && len(want.Fields) > 0 && !slices.ContainsFunc(want.Fields, has)
	if want.Class != "" && strings.EqualFold(shape.Name, want.Class) && !isBelied {
		return isDeclared
	}
	if len(tables) == 0 && shape.wanted == nil || !a.hasItems(tables, want, own && r.name != "" || want.Methods != nil) {
		return 0
	}
	keys, _ := shape.Fields()
	for _, field := range shape.wanted {
		if !slices.Contains(keys, field.key) {
			keys = append(keys, field.key)
		}
	}
	used, missing := 0, 0
	for _, field := range want.Fields {
		if a.allHave(shape, tables, field) {
			used++
		} else if missing++; !a.isAdded(field.Name) && !(own && r.isFirst) && !has(field) {
			return 0
		}
	}
	if slices.ContainsFunc(want.Methods, func(name string) bool { return !a.allHave(shape, tables, usage.Field{Name: name}) }) ||
		used+len(want.Methods) == 0 && want.Item == nil && !(own && r.isFirst && missing == 0) || missing > used {
		return 0
	}
	// Without a call of a method, only its own functions take an object for a record that has more fields.
	spare := max(len(keys)-used, 0)
	if !shape.produced && spare > 0 && shape.Kind == RecordShape && len(asVector(want.Fields)) != len(keys) && len(a.Callbacks) > 0 {
		return 0
	}
	if vector := asVector(want.Fields); shape.Kind == RecordShape && len(vector) < len(keys) && isVector(vector) && !own {
		return 0 // a function of x and y takes an rt.Vec2
	}
	score := fitsAtAll - 2*min(spare, fitsAtAll/4)
	if len(want.Fields) == 0 || shape.HasSubclasses() {
		score = fitsAtAll + hasSubclasses*(len(tables)-1)
	}
	switch {
	case own && r.isPart:
		return score - isOwn
	case own && r.isFirst:
		return score + isFirstOfOwn
	case own:
		return score + isOwn - 2
	}
	return score
}

// members lists the tables of a shape and of its subclasses.
func (s *Shape) members() []*Table {
	tables := slices.Clone(s.known())
	for _, child := range s.children {
		tables = append(tables, child.members()...)
	}
	return tables
}

// isAdded reports whether the script may put a field in a table that lacks it.
func (a *analysis) isAdded(field string) bool {
	return a.survey.storedFields[field] && !a.survey.builtFields[field]
}

func (a *analysis) allHave(shape *Shape, tables []*Table, field usage.Field) bool {
	k := Key{Name: field.Name}
	if slices.ContainsFunc(shape.wanted, func(f wantedField) bool { return f.key == k }) {
		return true
	}
	has := func(t *Table) bool {
		held := t.held(k)
		if held.Never() && shape.Kind == ObjectShape {
			held = a.lookUpQuietly(t.self, field.Name)
		}
		return !held.Without(Nil).Never() && (field.Shape == nil || suits(held, field.Shape))
	}
	if shape.HasSubclasses() {
		return !slices.ContainsFunc(tables, func(t *Table) bool { return !t.hosted && !has(t) })
	}
	return slices.ContainsFunc(tables, has)
}

func suits(t Type, want *usage.Shape) bool {
	switch want.Kind {
	case usage.Number, usage.Integer:
		return t.Has(Number) || t.IsTable() && !t.Tables()[0].held(MetaKey).Never()
	case usage.Table:
		return t.Boxed() || t.IsTable()
	}
	return true
}

// hasItems reports whether the objects of a class are the lists that a function wants, if it wants any.
func (a *analysis) hasItems(tables []*Table, want *usage.Shape, isLikely bool) bool {
	if want.Item == nil {
		return true
	}
	i := slices.IndexFunc(tables, func(t *Table) bool { return !t.Items().Never() })
	if i < 0 {
		// As in x[1] or x.x.
		return want.Fields != nil && want.Fixed
	}
	t := tables[i]
	length := max(t.least, t.Length())
	if t.Node != nil && t.items != nil {
		length = max(length, len(t.Node.Fields))
	}
	switch {
	case want.Fields != nil || want.Methods != nil:
		return true
	case t.Items().IsTable() != (want.Item.Kind == usage.Table) && want.Item.Kind != usage.Any:
		return false
	case length == 0 || want.Length == 0:
		return isLikely
	}
	// A function that reads only the start of a matrix means a shorter list.
	return want.Length == length || isLikely && want.Length < length && 2*want.Length > length
}

// lookUpQuietly returns what a name gives in tables, without making any of them dynamic.
func (a *analysis) lookUpQuietly(holder Type, name string) (found Type) {
	for step := 0; step < mostSteps && holder.IsTable() && found.Never(); step++ {
		var next Type
		for _, t := range holder.Tables() {
			found = Join(found, t.held(Key{Name: name}).Without(Nil))
			for _, meta := range t.held(MetaKey).Tables() {
				next = Join(next, meta.held(Key{Name: "__index"}))
			}
		}
		holder = next
		for _, handler := range next.Functions() {
			holder = a.tablesBehind(handler, name)
		}
	}
	return found
}

// tablesBehind guesses in which table an __index function finds a name: one that it can see, and that has it.
func (a *analysis) tablesBehind(handler *Function, name string) Type {
	var fallback Type
	for _, t := range a.capturedTables(handler) {
		if !t.held(Key{Name: name}).Never() {
			return t.self
		} else if fallback.Never() && !t.held(MetaKey).Never() {
			fallback = t.self
		}
	}
	return fallback
}

// capturedTables lists the tables of functions that a function names.
func (a *analysis) capturedTables(fn *Function) (tables []*Table) {
	add := func(t Type) {
		for _, table := range t.Tables() {
			if table.Once && table.isClass && !slices.Contains(tables, table) {
				tables = append(tables, table)
			}
		}
	}
	for _, v := range fn.Node.Upvalues {
		add(a.upvalueCell(fn.Parent, v).written)
	}
	for _, name := range fn.Chunk.File.Globals {
		if cell := a.globals[name.Name]; cell != nil && fn.Node.Span().Contains(name.Span()) {
			add(cell.written)
		}
	}
	return tables
}

func isVector(fields []usage.Field) bool {
	return slices.ContainsFunc(vectorLayouts, func(layout []string) bool {
		return slices.EqualFunc(layout, fields, func(name string, f usage.Field) bool { return name == f.Name })
	})
}
