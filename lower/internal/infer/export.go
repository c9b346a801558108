package infer

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/lower/internal/usage"
	"github.com/gimbal-lua/gimbal/parse"
)

// A candidate is a function that a Lua caller can reach.
type candidate struct {
	path   []string
	global bool
	calls  bool
	holder Type // the table that it is found in or, with calls, that is called
	fn     *Function
	// inherited is set if holder is a class that has it from another.
	inherited bool
}

// mostNested bounds how deeply tables of functions are searched.
const mostNested = 4

func (a *analysis) findCandidates() {
	h := &a.host
	for _, chunk := range a.Modules {
		put(&a.factories, chunk, a.survey.isFactory(chunk))
	}
	seen := map[*Table]bool{}
	switch {
	case h.module.IsFunction():
		h.pending = append(h.pending, &candidate{calls: true, holder: h.module, fn: h.module.Functions()[0]})
	case len(h.module.Tables()) == 1 && h.module.IsTable():
		a.search(h.module, nil, false, seen)
	}
	for _, name := range a.survey.entryGlobals() {
		cell := a.globalCell(name)
		switch {
		case cell == nil:
		case cell.written.IsFunction() && !(cell.definedAt == never && slices.Contains(a.Callbacks, name)):
			h.pending = append(h.pending, &candidate{path: []string{name}, global: true, fn: cell.written.Functions()[0]})
		case len(a.Callbacks) == 0 && cell.written.IsTable() && isNamespace(cell.written, 0):
			a.search(cell.written, []string{name}, true, seen)
		}
	}
	if len(a.Callbacks) == 0 && h.module.Without(Nil).Never() {
		a.findAddedFunctions()
	}
}

// findAddedFunctions finds the likes of math.clamp, in a script that extends the standard library in place of returning a module.
func (a *analysis) findAddedFunctions() {
	for _, libraryName := range slices.Sorted(maps.Keys(a.builtins)) {
		added := a.builtins[libraryName].added
		for _, name := range slices.Sorted(maps.Keys(added)) {
			if fn := added[name].written.StaticFunction(); fn != nil && added[name].definedAt != never {
				a.host.pending = append(a.host.pending, &candidate{path: []string{libraryName, name}, global: true, fn: fn})
			}
		}
	}
}

// sampleClasses makes known the classes of which the load has made objects, as the exports may take those too.
func (a *analysis) sampleClasses() {
	for _, t := range slices.Clone(a.tables) {
		metas := t.held(MetaKey).Tables()
		if t.escaped || t.isClass || len(metas) != 1 || classIn(metas[0]) == nil || len(t.dataKeys()) == 0 && t.items == nil {
			continue
		}
		if shape := a.classShapeOf(t); shape.Kind == ObjectShape {
			shape.samples = Join(shape.samples, t.self)
		}
	}
}

// isNamespace reports whether t is one table that leads to functions, and not an object.
func isNamespace(t Type, depth int) bool {
	if len(t.Tables()) != 1 || !t.IsTable() || !t.Tables()[0].Once || depth > mostNested {
		return false
	}
	table := t.Tables()[0]
	keys := table.dataKeys()
	if table.isClass || table.held(MetaKey).IsTable() && len(keys) == 0 && table.Items().Never() {
		return true
	}
	return slices.ContainsFunc(keys, func(k Key) bool { return k.Index == 0 && isNamespace(table.held(k), depth+1) })
}

// A found is a value that a name gives.
type found struct {
	name      string
	value     Type
	inherited bool
}

// membersOf lists what tables hold under names, in themselves and through __index.
func (a *analysis) membersOf(holder Type) (members []found) {
	seen, names := map[*Table]bool{}, map[string]bool{}
	var visit func(t *Table, inherited bool)
	visit = func(t *Table, inherited bool) {
		if seen[t] {
			return
		}
		seen[t] = true
		for _, k := range t.dataKeys() {
			if k.Index == 0 && !names[k.Name] {
				names[k.Name], members = true, append(members, found{k.Name, t.held(k).Without(Nil), inherited})
			}
		}
		for _, meta := range t.held(MetaKey).Tables() {
			index := meta.held(Key{Name: "__index"})
			next := slices.Clone(index.Tables())
			for _, handler := range index.Functions() {
				next = append(next, a.capturedTables(handler)...)
			}
			for _, parent := range next {
				visit(parent, inherited || classIn(t) == t && !t.held(Key{Name: "__index"}).Never())
			}
		}
	}
	for _, t := range holder.Tables() {
		visit(t, false)
	}
	return members
}

func (a *analysis) search(holder Type, path []string, global bool, seen map[*Table]bool) {
	h, table := &a.host, holder.Tables()[0]
	if seen[table] || len(path) > mostNested {
		return
	}
	seen[table], h.classes = true, append(h.classes, table)
	if len(path) > 0 {
		put(&a.namesOf, table, path[len(path)-1])
	}
	for _, meta := range table.held(MetaKey).Tables() {
		if call := meta.held(Key{Name: "__call"}); call.IsFunction() {
			h.pending = append(h.pending, &candidate{path: path, global: global, calls: true, holder: holder, fn: call.Functions()[0]})
		}
	}
	members := slices.DeleteFunc(a.membersOf(holder), func(m found) bool { return strings.HasPrefix(m.name, "__") })
	for _, m := range members {
		inner := append(slices.Clip(path), m.name)
		switch {
		case m.value.IsFunction():
			h.pending = append(h.pending, &candidate{path: inner, global: global, holder: holder, fn: m.value.Functions()[0], inherited: m.inherited})
		case isNamespace(m.value, 0) && !m.inherited && !a.isAncestor(m.value.Tables()[0], table):
			a.search(m.value, inner, global, seen)
		case m.value.Boxed() && m.value.Has(Object) && len(path) > 0:
			h.skipped = append(h.skipped, Skip{Name: strings.Join(inner, "."), Why: "its value is only known at run time"})
		}
	}
}

// isAncestor reports whether a class refers to another as its parent or as a part of its machinery.
func (a *analysis) isAncestor(other, class *Table) bool {
	return a.factories[class.chunk()] || a.parentOf(class) == other
}

// The turns in which candidates are exported. Constructors come first, so that the shapes which others take are known.
const (
	constructorTurn = iota
	matchingTurn
	scalarTurn
	inventingTurn
)

// exportNext exports the methods of new shapes, and the candidates whose turn it is. It reports whether there were any.
func (a *analysis) exportNext() bool {
	h := &a.host
	calls, turns := len(h.calls), map[*candidate]int{}
	h.pending = slices.DeleteFunc(h.pending, a.isCovered)
	for i := 0; i < len(h.shapeList); i++ {
		a.exportMethods(h.shapeList[i])
	}
	first := inventingTurn
	for _, c := range h.pending {
		turns[c] = a.turnOf(c)
		first = min(first, turns[c])
	}
	if len(h.calls) > calls && first > constructorTurn || len(h.pending) == 0 {
		return len(h.calls) > calls
	}
	// The largest records are invented first, as they will also do for those who use a part of one.
	now := slices.DeleteFunc(slices.Clone(h.pending), func(c *candidate) bool { return turns[c] != first })
	if first == inventingTurn {
		slices.SortStableFunc(now, func(x, y *candidate) int { return a.widest(y) - a.widest(x) })
	}
	for _, c := range now {
		a.exportCandidate(c)
	}
	h.pending = slices.DeleteFunc(h.pending, func(c *candidate) bool { return turns[c] == first })
	return true
}

// classOfHolder returns the shape of the objects that a table is the class of, or stands for.
func (a *analysis) classOfHolder(holder Type) *Shape {
	for step := 0; step < mostSteps && len(holder.Tables()) == 1; step++ {
		t := holder.Tables()[0]
		for _, shape := range a.host.shapeList {
			if a.host.dynamic[shape.key] || shape.class != nil && shape.class.escaped {
				continue
			}
			if shape.class == t || slices.Contains(shape.metas.Tables(), t) || shape.made[t] {
				return shape
			}
		}
		metas := t.held(MetaKey).Tables()
		if len(metas) != 1 || !t.held(Key{Name: "__index"}).Never() {
			break
		}
		if holder = metas[0].held(Key{Name: "__index"}); !holder.IsTable() {
			holder = metas[0].self
		}
	}
	return nil
}

// isCovered reports whether a function of a class is exported as a method, or is no concern of the host's.
func (a *analysis) isCovered(c *candidate) bool {
	if c.calls || len(c.path) == 1 && c.global {
		return false
	}
	name := c.path[len(c.path)-1]
	if isConstructor := strings.EqualFold(name, "new"); !isConstructor && (c.inherited || a.isMachinery(c.fn) || a.isCopiedFactory(c)) {
		return true
	}
	shape := a.classOfHolder(c.holder)
	if shape == nil || !a.isMethod(shape, name, c.fn) {
		return false
	}
	a.offered(a.offerShape(shape, "")) // so that its methods are exported
	return true
}

// isCopiedFactory reports whether a function makes classes, and was copied to this one from its parent.
func (a *analysis) isCopiedFactory(c *candidate) bool {
	node := c.fn.Node
	owner, _, isMethod := strings.Cut(node.Name, ":")
	return a.survey.makesClass[node] && isMethod && len(c.path) > 1 && usage.LastName(owner) != c.path[len(c.path)-2] &&
		usage.LastName(owner) != c.holder.Tables()[0].Name
}

// signatureOf describes a function, or the one to which it passes all of its "...", and returns that.
func (a *analysis) signatureOf(fn *Function, holder Type, skip int, isMethod bool) (*parse.Function, usage.Signature) {
	node := fn.Node
	signature := a.host.usage.Signature(node, isMethod)
	signature.Params = signature.Params[min(skip, len(signature.Params)):]
	for range mostNested {
		call := signature.Forwards
		if call == nil || len(signature.Params) > 0 {
			break
		}
		callee, before := a.resolve(call), len(call.Args)-1
		if call.Method != nil {
			if target := a.lookUpQuietly(holder, call.Method.Value); target.IsFunction() {
				callee.Func = target.Functions()[0].Node
			}
		} else if index, ok := call.Callee.(*parse.Index); ok && (callee.Func == nil || isOwnUpvalue(index.Object, node)) {
			if name, _ := index.FieldName(); a.lookUpQuietly(holder, name).IsFunction() {
				callee.Func = a.lookUpQuietly(holder, name).Functions()[0].Node
			}
		}
		if call.Method != nil || callee.Object {
			before++
		}
		if callee.Func == nil {
			break
		}
		makes := signature.Makes
		node, signature = callee.Func, a.host.usage.Signature(callee.Func, false)
		signature.Params, signature.Makes = signature.Params[min(before, len(signature.Params)):], makes || signature.Makes
	}
	return node, signature
}

// isOwnUpvalue reports whether e is a variable that differs between the closures of fn, as the class does in a factory.
func isOwnUpvalue(e parse.Expr, fn *parse.Function) bool {
	name, isName := e.(*parse.Name)
	return isName && name.Var != nil && name.Var.Owner != fn && name.Var.Owner.Parent != nil
}

// takesHolder reports whether a function that is not a method wants the table that it is found in.
func (a *analysis) takesHolder(c *candidate) bool {
	params := c.fn.Node.Params
	if c.calls || len(params) == 0 || c.holder.Never() {
		return c.calls && c.holder.IsTable()
	}
	holder, signature := c.holder.Tables()[0], a.host.usage.Signature(c.fn.Node, false)
	isClass := !holder.held(Key{Name: "__index"}).Never() || a.isIndexOfObjects(holder) && usesObject(signature.Params[0])
	return signature.Params[0].IsClass || params[0].Name == "self" && (!isClass || signature.Makes && !usesObject(signature.Params[0]))
}

// isIndexOfObjects reports whether t is the __index of a metatable that no one table has, as in mt = {__index = Class}.
func (a *analysis) isIndexOfObjects(t *Table) bool {
	if a.host.indexes == nil {
		a.host.indexes = map[*Table]bool{}
		for _, meta := range a.tables {
			a.host.indexes[classIn(meta)] = a.host.indexes[classIn(meta)] || classIn(meta) != meta
		}
		for _, single := range a.tables {
			for _, meta := range single.held(MetaKey).Tables() {
				if single.Once && len(single.dataKeys()) == 0 {
					delete(a.host.indexes, classIn(meta)) // it only stands before a module
				}
			}
		}
	}
	return a.host.indexes[t]
}

func usesObject(p usage.Param) bool { return p.Forms[0].Fields != nil || p.Forms[0].Item != nil }

func (a *analysis) describe(c *candidate) (*parse.Function, usage.Signature) {
	skip := 0
	if a.takesHolder(c) {
		skip = 1
	}
	return a.signatureOf(c.fn, c.holder, skip, false)
}

func (a *analysis) turnOf(c *candidate) int {
	_, signature := a.describe(c)
	r, turn := request{own: a.classOfHolder(c.holder)}, scalarTurn
	if signature.Makes || len(a.Callbacks) == 0 && signature.Builds {
		turn = constructorTurn
	}
	for i, param := range signature.Params {
		want := param.Forms[0]
		for want.Item != nil && want.Fields == nil && want.Item.Kind == usage.Table {
			want = want.Item
		}
		isConstructor := len(c.path) == 0 || c.calls || c.path[len(c.path)-1] == "new"
		switch {
		case slices.ContainsFunc(param.Forms, func(s *usage.Shape) bool { return s.Kind != usage.Table }):
			if i == 0 && param.Operand && !isConstructor {
				turn = max(turn, scalarTurn)
			}
		case a.match(want, r) != nil:
			turn = matchingTurn
		case !isConstructor || want.Methods != nil || want.Class != "" || !signature.Makes:
			return inventingTurn
		}
	}
	return turn
}

func (a *analysis) widest(c *candidate) (fields int) {
	_, signature := a.describe(c)
	for _, param := range signature.Params {
		fields = max(fields, len(param.Forms[0].Fields))
	}
	return fields
}

func (a *analysis) exportCandidate(c *candidate) {
	node, signature := a.describe(c)
	if c.calls && a.hasConstructor(c, node) || !c.calls && a.isInitialiser(c) {
		return
	}
	base := Export{
		Path: c.path, Global: c.global, Calls: c.calls, Colon: !c.calls && a.takesHolder(c), Chunk: a.chunkOf(node), Node: node,
		HasHolder: !c.global, holder: a.host.module, droppable: c.inherited, key: fmt.Sprint(c.global, c.calls, c.path),
	}
	if c.global {
		base.holder = Type{}
	}
	r := request{own: a.classOfHolder(c.holder)}
	if len(signature.Params) > 0 && signature.Params[0].Forms[0].Adopted && len(c.holder.Tables()) == 1 && signature.Makes {
		a.adopt(c.holder.Tables()[0], &signature.Params[0], &r)
	}
	forms := a.exportForms(base, signature, r)
	for _, export := range forms {
		export.maker = c.holder.Tables()
	}
	a.host.exports = append(a.host.exports, forms...)
}

// finishExports names the exports, and puts them in the order of the source.
func (a *analysis) finishExports() []*Export {
	exports := a.host.exports
	for _, export := range exports {
		if export.Name == "" {
			export.Name = export.title()
		}
		if export.siblings != nil && (*export.siblings)[0] != export {
			export.Name += " " + export.form
		}
	}
	slices.SortStableFunc(exports, func(x, y *Export) int {
		return cmp.Compare(a.sourceOrder(x.Chunk, x.Node), a.sourceOrder(y.Chunk, y.Node))
	})
	return exports
}

// title spells the path of a function, or NewBody for the constructor of a class.
func (e *Export) title() string {
	path, makesObject := e.Path, false
	if e.Instance != nil {
		result := e.Instance.Results.At(0)
		shape := result.Shape()
		makesObject = shape != nil && shape.Kind == ObjectShape || result.Has(Object)
	}
	switch last := len(path) - 1; {
	case e.Calls && makesObject:
		return "new " + strings.Join(path, " ")
	case e.Calls && len(path) == 0:
		return "call"
	case !e.Calls && makesObject && last > 0 && path[last] == "new":
		return "new " + strings.Join(path[:last], " ")
	}
	return strings.Join(path, " ")
}

// sourceOrder puts the entry's functions first, and those that have no one definition last.
func (a *analysis) sourceOrder(chunk *Chunk, node *parse.Function) int {
	if node == nil {
		return never
	}
	const longestFile = 1 << 25
	return (slices.Index(a.Modules, chunk)+1)*longestFile + node.Span().Start
}

func (a *analysis) chunkOf(node *parse.Function) *Chunk {
	for node.Parent != nil {
		node = node.Parent
	}
	chunks := a.Chunks()
	return chunks[slices.IndexFunc(chunks, func(chunk *Chunk) bool { return chunk.File.Main == node })]
}

func (a *analysis) ownFiles() []*parse.File {
	files := []*parse.File{a.Entry.File}
	for _, chunk := range a.Modules {
		files = append(files, chunk.File)
	}
	return files
}
