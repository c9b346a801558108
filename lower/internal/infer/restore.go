package infer

import (
	"fmt"
	"maps"
	"slices"

	"github.com/gimbal-lua/gimbal/lower/internal/image"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Restored is what the entry's instance takes from the image before it runs the
// remaining statements. Only variables that the analysis has come to are in it.
type Restored struct {
	Locals []*parse.Variable // that the remaining statements use
	Cells  []RestoredCell
	// Resident lists the globals that live in the table of globals.
	Resident []string

	Tables   map[*image.Table]*Table
	Closures map[*image.Closure]*Function

	upvalues map[*image.Upvalue]*Cell
	bySite   map[*parse.Table]*Table
	filled   map[*image.Table]bool // in this analysis of the entry
	loaded   map[*Chunk]*Cell
}

// A RestoredCell is a variable with its value in the image.
type RestoredCell struct {
	Cell     *Cell
	Value    image.Value
	IsGlobal bool
	Variable *parse.Variable // nil for a global or a module
	Owner    *Instance
}

// TypeOf returns the type that has only a value of the image, and those that it has been merged with.
func (r *Result) TypeOf(v image.Value) Type { return r.analysis.imageType(v) }

func (s *survey) noteImage() {
	if s.program.Image == nil {
		return
	}
	for name := range s.program.Image.Globals {
		s.assigned[name] = max(s.assigned[name], 1)
	}
}

func (a *analysis) root() *Instance { return a.chunks[a.Entry].Shared }

// skipLoaded restores the image, if these are the entry's statements, and returns those that remain.
func (w *walker) skipLoaded(stmts []parse.Stmt) []parse.Stmt {
	if w.Image == nil || w.inst != w.root() {
		return stmts
	}
	r := &w.restored
	remaining := slices.DeleteFunc(slices.Clone(stmts), func(s parse.Stmt) bool { return w.Image.Ran[s] })
	r.filled = map[*image.Table]bool{}
	if r.Locals == nil {
		r.Locals = usedLocals(remaining, w.Image)
	}
	for _, v := range r.Locals {
		if v.Captured {
			w.entryCell(v)
		}
		w.declare(v, w.restore(w.Image.Locals[v], v.Name, false))
	}
	r.Resident = nil
	for _, name := range slices.Sorted(maps.Keys(w.Image.Globals)) {
		if w.isResident(name) {
			r.Resident = append(r.Resident, name)
			w.lend(w.restore(w.Image.Globals[name], name, false))
		}
	}
	for i := 0; i < len(r.Cells); i++ {
		w.restoreCell(r.Cells[i])
	}
	if result := w.Image.Result; result != nil {
		w.addResults(w.inst, Fixed(w.restore(*result, "", false)))
		w.env = nil
	}
	return remaining
}

func usedLocals(stmts []parse.Stmt, img *image.Image) []*parse.Variable {
	locals, seen := []*parse.Variable{}, map[*parse.Variable]bool{nil: true}
	for _, s := range stmts {
		parse.Walk(s, func(n parse.Node) bool {
			if name, ok := n.(*parse.Name); ok && !seen[name.Var] {
				if _, isRestored := img.Locals[name.Var]; isRestored {
					seen[name.Var], locals = true, append(locals, name.Var)
				}
			}
			return true
		})
	}
	return locals
}

func (w *walker) restoreCell(c RestoredCell) {
	t := w.restore(c.Value, c.Cell.Name, false)
	if c.Variable != nil && c.Variable.Writes > 0 {
		t = t.Variable()
	}
	w.store(c.Cell, t)
	w.hold(w.peek(c.Cell))
}

// newRestoredCell gives a variable its value in the image, the first time that it is asked for.
func (a *analysis) newRestoredCell(c RestoredCell) *Cell {
	c.Cell.definedAt, a.restored.Cells = always, append(a.restored.Cells, c)
	outer := a.current
	a.current = newWalker(a, a.root())
	a.current.restoreCell(c)
	a.current = outer
	return c.Cell
}

// entryCell returns the cell of a top-level local of the entry.
func (a *analysis) entryCell(v *parse.Variable) *Cell {
	root := a.root()
	if root.cells[v] == nil {
		put(&root.cells, v, newUnsetCell(v.Name, Of(Nil)))
		if value, isRestored := a.Image.Locals[v]; isRestored {
			a.newRestoredCell(RestoredCell{Cell: root.cells[v], Value: value, Variable: v, Owner: root})
		}
	}
	return root.cells[v]
}

// upvalueCell returns the cell of a captured local that an instance can see.
func (a *analysis) upvalueCell(from *Instance, v *parse.Variable) *Cell {
	owner := from.Owner(v)
	switch {
	case owner.cells[v] != nil:
	case owner.frozen == nil:
		// A local function may be analysed, as it escapes, before its name is declared.
		put(&owner.cells, v, newCell(v.Name))
	default:
		upvalue := owner.frozen.Upvalues[slices.Index(owner.frozen.Node.Upvalues, v)]
		if upvalue == nil {
			put(&owner.cells, v, a.entryCell(v))
			break
		}
		isNew := a.restored.upvalues[upvalue] == nil
		if isNew {
			put(&a.restored.upvalues, upvalue, newUnsetCell(v.Name, Of(Nil)))
		}
		if put(&owner.cells, v, a.restored.upvalues[upvalue]); isNew {
			a.newRestoredCell(RestoredCell{Cell: owner.cells[v], Value: upvalue.Value, Variable: v, Owner: owner})
		}
	}
	return owner.cells[v]
}

// loadedModule returns the cell with the value of a module that the image holds, or nil.
func (a *analysis) loadedModule(module *Chunk) *Cell {
	if a.Image == nil {
		return nil
	}
	if value, isLoaded := a.Image.Modules[module.File]; isLoaded && a.restored.loaded[module] == nil {
		put(&a.restored.loaded, module, newUnsetCell(moduleTitle(module), Of(Nil)))
		a.newRestoredCell(RestoredCell{Cell: a.restored.loaded[module], Value: value})
	}
	return a.restored.loaded[module]
}

// restore returns the type of a value of the image. The items of a list share a type with all from the same constructor.
func (w *walker) restore(v image.Value, name string, isItem bool) Type {
	switch r := &w.restored; {
	case v.Closure != nil:
		if r.Closures[v.Closure] == nil {
			chunk := w.chunkOf(v.Closure.Node)
			holder := &Instance{Func: &Function{Chunk: chunk}, frozen: v.Closure}
			put(&r.Closures, v.Closure, w.newFunction(chunk, v.Closure.Node, holder, true))
		}
		return w.make(r.Closures[v.Closure])
	case v.Table != nil:
		if r.Tables[v.Table] == nil {
			put(&r.Tables, v.Table, w.newImageTable(v.Table, name, isItem))
		}
		if r.filled[v.Table] {
			// It is reached twice, or holds itself.
			w.restored.Tables[v.Table].changed = w.restored.Tables[v.Table].changed || w.restoring[v.Table]
		} else {
			r.filled[v.Table] = true
			w.refill(v.Table)
		}
	}
	return w.hold(w.imageType(v))
}

func (a *analysis) imageType(v image.Value) Type {
	switch {
	case v.Closure != nil:
		return a.restored.Closures[v.Closure].self
	case v.Table != nil && a.restored.Tables[v.Table].escaped:
		return Type{Kinds: Object, origin: a.origins[a.restored.Tables[v.Table].id]}
	case v.Table != nil:
		return a.restored.Tables[v.Table].self
	case v.Standard != "":
		a.reachStandard(v.Standard)
		if t, isKnown := a.standard(v.Standard); isKnown {
			return t
		}
		return Of(Object)
	}
	return Const(v.Scalar)
}

func (w *walker) newImageTable(from *image.Table, name string, isItem bool) *Table {
	holdsCode := slices.ContainsFunc(from.Entries[from.Length:], func(e image.Entry) bool { return e.Value.Closure != nil || e.Key.Scalar.IsText("__index") })
	isSingle := !isItem || holdsCode
	if t := w.restored.bySite[from.Node]; t != nil && !isSingle {
		return t
	}
	t := w.newTable(from.Node, w.root(), isSingle)
	t.Name, t.made, t.inImage, t.published = name, w.chunkOf(from.File.Main), true, true
	if t.place, t.changed = fmt.Sprint("image ", from.Index), holdsCode; !isSingle {
		put(&w.restored.bySite, from.Node, t)
	}
	return t
}

func (w *walker) refill(from *image.Table) {
	t := w.restored.Tables[from]
	t.users.add(w.inst)
	put(&w.restoring, from, true)
	defer delete(w.restoring, from)
	var keys []Key
	for i, entry := range from.Entries {
		key := w.restore(entry.Key, "", true)
		name, _ := key.Text()
		if key.Has(Number) && i >= from.Length {
			w.raise(t, &t.scattered)
			w.raise(t, &t.startsLow)
		}
		value := w.restore(entry.Value, name, !t.Once || i < from.Length || len(from.Entries) > mostRefs)
		if k, isField := KeyOf(key); isField {
			keys = append(keys, k)
		}
		if t.changed = t.changed || entry.Value.Table != nil && w.restoring[entry.Value.Table]; !t.escaped {
			w.setRaw(t, key, value)
		}
		if t.escaped {
			w.lend(key)
			w.lend(value)
		}
	}
	if w.noteItems(t, from.Length); from.Meta != nil && w.restoreMetatable(t, from.Meta) {
		keys = append(keys, MetaKey)
	}
	// Tables that share a type need not have the same fields.
	if t.Once {
		for _, k := range keys {
			t.field(k).definedAt = always
		}
	} else if t.restoredOnce {
		w.publish(Type{young: &youth{{t, keys}}})
	} else {
		t.certain, t.restoredOnce = keys, true
	}
}

func (w *walker) restoreMetatable(t *Table, from *image.Table) (isTyped bool) {
	if _, isWeak := from.Field("__mode"); isWeak && len(from.Entries) == 1 && !t.escaped {
		t.weak = true
		return false
	}
	meta := w.restore(image.Value{Table: from}, "meta", false)
	t.changed = t.changed || w.restoring[from]
	if t.escaped || !w.canBeMetatable(meta) {
		w.escape(t.self)
		w.lend(meta)
		return false
	}
	w.store(t.field(MetaKey), meta)
	return true
}

// isTroubled reports whether the load has done something that inference cannot follow, and that an image may spare it.
func (a *analysis) isTroubled() bool {
	if a.survey.openGlobals || a.survey.loadsCode || a.ModuleName != "" && contains[*parse.Vararg](a.Entry.File.Main.Body) {
		return true
	}
	return slices.ContainsFunc(a.tables, func(t *Table) bool {
		if t.Owner == nil || t.Owner.ForHost() || !t.isClass && t.held(Key{Name: "__index"}).Never() {
			return false
		}
		return t.Once && (t.escaped || t.entries != nil) || a.survey.makesClass[t.Owner.Func.Node]
	})
}
