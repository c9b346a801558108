package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/parse"
)

// untypedEvents are the metafields that only dynamic tables support.
var untypedEvents = []string{"__gc", "__mode"}

// typedLibrary analyses a call of a library function that can take typed tables and functions as they are.
func (w *walker) typedLibrary(call *Call) (Tuple, bool) {
	args := call.Args.Types
	if len(args) == 0 {
		return noReturn, false
	}
	switch name := call.Builtin.Name; {
	case name == "type":
		if typeName := args[0].TypeName(); typeName != "" {
			return Fixed(text(typeName)), true
		}
		return Fixed(Of(String)), true
	case name == "assert":
		return w.assert(call), true
	case name == "select":
		return w.choose(args[0], args[1:])
	case name == "require" && len(args) == 1:
		return w.requireLibrary(args[0])
	case name == "getmetatable" && args[0].Is(Nil|Bool|Number):
		return Fixed(Of(Nil)), true
	case !args[0].IsTable() || slices.ContainsFunc(args[0].Tables(), func(t *Table) bool { return t.weak }) && name != "rawget":
		return noReturn, false
	case name == "getmetatable" && w.isProtected(args[0]):
		shown := w.metamethod(args[0], "__metatable")
		_, isText := shown.Text()
		return Fixed(shown), isText && !args[0].Has(Nil)
	case name == "setmetatable" && w.isProtected(args[0]) && !isNewIn(call.node) && w.survey.initialises[call.node] != fromConstructor:
		return noReturn, false
	case name == "setmetatable" && len(args) == 2:
		return w.setMetatable(call.node, args[0], args[1])
	case name == "getmetatable":
		return Fixed(Join(w.step(args[0], Of(Nil)).Meta, args[0].Only(Nil))), true
	case name == "rawget" && len(args) == 2:
		return Fixed(w.rawGet(args[0], args[1])), true
	case name == "rawset" && len(args) == 3 && !args[1].Has(Nil):
		return Fixed(w.rawSet(args[0], args[1], args[2])), true
	case (name == "unpack" || name == "table.unpack") && len(args) <= 3 && w.isPlainList(args[0]):
		return w.unpack(call)
	case name == "next" && len(args) == 1 && call.used >= 0:
		return w.firstEntry(call)
	case name == "tostring":
		return w.toString(call)
	}
	return w.listFunction(call)
}

// requireLibrary analyses a call like require "bit".
func (w *walker) requireLibrary(module Type) (Tuple, bool) {
	name, _ := module.Text()
	if !typedLibraries[name] || !w.oracle.Standard(name).IsTable() || w.survey.openGlobals || w.Boxed {
		return noReturn, false
	}
	return Fixed(w.builtin(name).self), true
}

func (w *walker) assert(call *Call) Tuple {
	args := call.Args.Types
	if args[0].Has(Falsy) && len(args) > 1 {
		w.lend(args[1])
	}
	if e, ok := call.node.(*parse.Call); ok && e.Method == nil && len(e.Args) > 0 {
		w.assume(e.Args[0], true)
	}
	return Fixed(args[1:]...).After(args[0].Truthy())
}

func (w *walker) unpack(call *Call) (Tuple, bool) {
	list, positions := call.Args.At(0), call.Args.Types[1:]
	if len(positions) == 0 {
		if fields, isTuple := w.unpackFields(list); isTuple {
			return fields, true
		}
	}
	if slices.ContainsFunc(positions, func(t Type) bool { return !t.Is(Number) }) {
		return noReturn, false
	}
	if len(positions) == 2 && list.Has(Nil) && w.Dialect.HasIntegers() { // an empty range of nil is no error
		return noReturn, false
	}
	items := w.items(list)
	if call.Unpacks = true; call.used < 0 {
		if len(positions) == 0 && !items.Never() && !slices.ContainsFunc(list.Tables(), func(t *Table) bool { return t.scattered }) {
			return Tuple{Rest: w.escape(items)}, true
		}
		return Tuple{Rest: Join(w.escape(items), Of(Nil))}, true
	}
	return Fixed(slices.Repeat([]Type{Join(items, Of(Nil))}, int(call.used))...), true
}

// firstEntry analyses next(t).
func (w *walker) firstEntry(call *Call) (results Tuple, isTyped bool) {
	call.Traversal, isTyped = w.pairs(call.Args.At(0))
	entry := call.Traversal.Values
	return Fixed(Join(entry.At(0), Of(Nil)), Join(entry.At(1), Of(Nil))), isTyped
}

// choose analyses select on values whose number is known.
func (w *walker) choose(selector Type, values []Type) (Tuple, bool) {
	if count, _ := selector.Text(); count == "#" {
		return Fixed(Const(w.oracle.Whole(int64(len(values))))), true
	}
	first, known := selector.Whole()
	if !known || first < 1 {
		return noReturn, false
	}
	return Fixed(values[min(first-1, int64(len(values))):]...), true
}

// isProtected reports whether one of the tables may have a metatable with __metatable.
func (w *walker) isProtected(tables Type) bool {
	return slices.ContainsFunc(w.metatables(tables).Tables(), func(meta *Table) bool { return !w.peekField(meta, "__metatable").Never() })
}

// isNewIn reports whether a call's first argument is a constructor.
func isNewIn(node parse.Node) bool {
	call, isCall := node.(*parse.Call)
	if !isCall || call.Method != nil || len(call.Args) == 0 {
		return false
	}
	_, isNew := call.Args[0].(*parse.Table)
	return isNew
}

// canBeMetatable reports whether typed tables can have these metatables.
func (w *walker) canBeMetatable(metas Type) bool {
	for _, meta := range metas.Tables() {
		meta.isClass = true
		if slices.ContainsFunc(untypedEvents, func(event string) bool { return !w.peekField(meta, event).Never() }) {
			return false
		}
	}
	return metas.IsTable() || metas.Is(Nil)
}

func (w *walker) setMetatable(node parse.Node, tables, metas Type) (Tuple, bool) {
	if !w.canBeMetatable(metas) {
		return noReturn, false
	}
	var certain *Cell
	for _, t := range tables.Tables() {
		t.users.add(w.inst)
		cell := t.field(MetaKey)
		if w.initialises(node, tables) {
			w.initialise(node, t, MetaKey)
		} else {
			w.change(t)
		}
		if t.signature = 0; t.Once && len(tables.Tables()) == 1 {
			certain = cell
		}
		w.store(cell, metas)
	}
	if isCertainIn(w.at, node) {
		w.defineAt(node, certain)
	}
	if e, ok := node.(*parse.Call); ok && e.Method == nil && len(e.Args) > 0 {
		w.narrow(e.Args[0], func(t Type) Type { return t.given(MetaKey) })
	}
	return Fixed(tables.Without(Nil).given(MetaKey)), true
}

// isCertainIn reports whether a call is made whenever a statement runs.
func isCertainIn(stmt, call parse.Node) bool {
	var values []parse.Expr
	switch s := stmt.(type) {
	case *parse.CallStmt:
		return s.Call == call
	case *parse.Return:
		values = s.Values
	case *parse.Local:
		values = s.Values
	case *parse.Assign:
		values = s.Values
	}
	return slices.ContainsFunc(values, func(e parse.Expr) bool { return e == call })
}

// toString plans the call of a __tostring that gives a string.
func (w *walker) toString(call *Call) (Tuple, bool) {
	e, subject := call.node.(*parse.Call), call.Args.At(0)
	method := w.metamethod(subject, "__tostring")
	if method.StaticFunction() == nil || method.Has(Nil) || subject.Has(Nil) {
		return noReturn, false
	}
	result := w.invoke(w.plan(Callback(e), method, 1, false), Fixed(subject)).At(0)
	return Fixed(result), result.Never() || result.Is(String)
}

// Callback returns the node under which the call that a library function makes is planned.
func Callback(e *parse.Call) parse.Node { return callback{e} }

type callback struct{ *parse.Call }

func (w *walker) listFunction(call *Call) (Tuple, bool) {
	name, args := call.Builtin.Name, call.Args.Types
	list, whole := args[0], Of(w.oracle.whole)
	for _, t := range list.Tables() {
		if name == "table.insert" || name == "table.remove" || name == "table.sort" {
			w.change(t)
		}
		if name == "table.insert" || name == "table.remove" {
			w.raise(t, &t.resized)
		}
		if name == "table.remove" {
			w.raise(t, &t.shrinks)
		}
		// Before Lua 5.2, any position will do.
		if name == "table.insert" && len(args) == 3 && w.Dialect < core.Lua52 {
			w.raise(t, &t.scattered)
			w.raise(t, &t.shrinks)
		}
	}
	isPosition := func(i int) bool { return len(args) > i && args[i].Is(Number) }
	switch {
	case name == "table.insert" && (len(args) == 2 || len(args) == 3 && isPosition(1) && !args[2].Has(Nil)):
		if !w.isPlainList(list) {
			break
		}
		for _, t := range list.Tables() {
			w.makeList(t)
			w.setRaw(t, whole, args[len(args)-1])
		}
		return Fixed(), true
	case name == "table.remove" && (len(args) == 1 || len(args) == 2 && isPosition(1)):
		removed := Tuple{Types: []Type{Join(w.items(list), Of(Nil))}}
		if w.Dialect.HasIntegers() {
			removed.Min = 1
		}
		return removed, w.isPlainList(list) && (removed.IsFixed() || call.used != Exact)
	case name == "table.getn" && len(args) == 1:
		w.items(list)
		return Fixed(w.oracle.Length()), w.isPlainList(list)
	case name == "table.concat" && (len(args) == 1 || len(args) == 2 && args[1].Is(String)):
		items := w.items(list)
		return Fixed(Of(String)), w.isPlainList(list) && (items.Never() || items.Is(String|Number))
	case name == "table.sort" && len(args) <= 2:
		return Fixed(), w.isPlainList(list) && w.sort(call)
	}
	return noReturn, false
}

func (w *walker) sort(call *Call) bool {
	items, less := w.items(call.Args.At(0)), call.Args.At(1)
	if less.Is(Nil) {
		return items.Never() || items.Is(Number) || items.Is(String)
	}
	if !less.IsFunction() || less.Has(Nil) {
		return false
	}
	w.invoke(w.plan(Callback(call.node.(*parse.Call)), less, 1, false), Fixed(items, items))
	return true
}
