package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Builtin is a function or a table of the standard library, as it is at the start.
type Builtin struct {
	Name      string // "math", "math.sin" or "ipairs"
	IsLibrary bool

	id          int
	self        Type
	escaped     bool // any member of a library may have been replaced
	overwritten map[string]bool
	added       map[string]*Cell // what a standalone script puts in it under names of its own
	users       watchers
}

func (b *Builtin) order() int { return b.id }
func (b *Builtin) gone() bool { return false }

func (b *Builtin) typeName() string {
	if b.IsLibrary {
		return "table"
	}
	return "function"
}

func (a *analysis) builtin(name string) *Builtin {
	b := a.builtins[name]
	if b == nil {
		b = &Builtin{Name: name, IsLibrary: a.oracle.Standard(name).IsTable(), id: a.nextID()}
		b.self, a.builtins[name] = Type{refs: &refs{builtins: []*Builtin{b}}}, b
	}
	return b
}

// standard returns the type of a name of the standard library, if we know it.
func (a *analysis) standard(name string) (Type, bool) {
	switch value := a.oracle.Standard(name); {
	case value.IsFunction() || value.IsTable() && typedLibraries[name]:
		return a.builtin(name).self, true
	case value.IsNumber() || value.IsString():
		return Const(value), true
	case value.IsNil() && optionalNames[name]:
		return Of(Nil), true
	}
	return Type{}, false
}

var (
	typedLibraries = setOf(strings.Fields("math string table os io coroutine utf8 bit bit32"))
	// optionalNames are in some dialects only, and scripts test for them.
	optionalNames = setOf(strings.Fields(`unpack table.unpack math.atan2 math.pow math.log10 math.tointeger math.type
		math.maxinteger math.mininteger table.pack table.move table.getn jit`))
)

// IsOptional reports whether a name is a standard one that only some dialects have, and so none that a host would supply.
func IsOptional(name string) bool {
	return optionalNames[name] || slices.Contains([]string{"bit", "bit32", "utf8", "loadstring", "setfenv", "getfenv", "rawlen", "newproxy", "typeof"}, name)
}

// globalCell returns the cell of a global that the script assigns, or nil if it lives in the table of globals.
func (a *analysis) globalCell(name string) *Cell {
	if a.survey.assigned[name] == 0 || a.isResident(name) {
		return nil
	}
	cell := a.globals[name]
	if cell == nil {
		initial, isStandard := a.standard(name)
		if !isStandard {
			initial = Of(Nil)
			if !a.oracle.Standard(name).IsNil() || a.Supplied(name) {
				initial = a.dynamic("may be set by the host before the script assigns it")
			}
		}
		cell = newUnsetCell(name, initial)
		a.globals[name], a.globalList = cell, append(a.globalList, cell)
		if a.Image != nil {
			if value, isSet := a.Image.Globals[name]; isSet {
				a.newRestoredCell(RestoredCell{Cell: cell, Value: value, IsGlobal: true})
			}
		}
	}
	return cell
}

func (a *analysis) isResident(name string) bool {
	return a.survey.openGlobals || a.survey.resident[name] || a.Boxed
}

func (w *walker) global(name string) Type {
	if cell := w.globalCell(name); cell != nil {
		return w.read(cell)
	}
	t, isStandard := w.standard(name)
	// A host that sees the globals brings its own ways to reach outside.
	isHosts := w.Boxed && slices.Contains(lua.OutwardGlobals, name)
	if isStandard && !isHosts && w.survey.assigned[name] == 0 && !w.survey.resident[name] && !w.survey.openLibrary {
		w.rely(name)
		return t
	}
	if !w.Library && !w.isResident(name) && !w.Supplied(name) && w.oracle.Standard(name).IsNil() {
		return Of(Nil) // no host can set it
	}
	if w.escape(t); w.survey.openGlobals {
		w.inst.opaque = true
		return w.dynamic("is a global of a program that uses the table of globals")
	}
	return w.dynamic("comes from the host")
}

func (w *walker) member(library *Builtin, name string) Type {
	library.users.add(w.inst)
	t, isStandard := w.standard(library.Name + "." + name)
	if added := w.addedMember(library, name); added != nil {
		return w.read(added)
	}
	if !isStandard || library.escaped || library.overwritten[name] || w.survey.openLibrary || w.survey.resident[library.Name] {
		return w.dynamic("may be replaced in " + library.Name)
	}
	w.rely(library.Name + "." + name)
	return t
}

// addedMember returns the cell for a name like math.round, if only the script's own assignments can set it.
func (w *walker) addedMember(library *Builtin, name string) *Cell {
	isOpen := w.Boxed || w.Library && w.survey.openGlobals || w.survey.openLibrary || w.survey.resident[library.Name] || library.escaped || library.overwritten[name]
	if isOpen || !slices.Contains([]string{"math", "string", "table"}, library.Name) || !w.oracle.Standard(library.Name+"."+name).IsNil() {
		return nil
	}
	if library.added[name] == nil {
		initial := Of(Nil)
		if w.Library {
			initial = w.dynamic("may be added to " + library.Name + " by the host")
		}
		put(&library.added, name, newUnsetCell(name, initial))
	}
	return library.added[name]
}

// setMember analyses a store in a library. Dynamic code can see the value, but a function can still be called by name.
func (w *walker) setMember(library *Builtin, name string, value Type) {
	library.users.add(w.inst)
	seen, added := w.escape(value), w.addedMember(library, name)
	if added == nil {
		w.overwrite(library, name)
		return
	}
	if value.StaticFunction() != nil || value.Builtin() != nil {
		seen = value
	}
	w.define(added)
	w.store(added, seen.Variable())
}

func (a *analysis) overwrite(library *Builtin, name string) {
	if !library.overwritten[name] {
		put(&library.overwritten, name, true)
		a.wake(&library.users)
	}
}

// stringsAreOpen reports whether the script may have changed the metatable of strings.
func (w *walker) stringsAreOpen() bool { return w.survey.stringMetatable }

// native describes the function of the host that e calls. The name is empty if it is not known.
func (w *walker) native(e *parse.Call) (name string, native Native) {
	if e.Method != nil {
		return "", Native{}
	}
	name = w.survey.hostName(e.Callee, 0)
	needed := cmp.Or(name, strings.Join(w.survey.hostPath(e.Callee), "."))
	if library, _, _ := strings.Cut(needed, "."); library != "" && w.oracle.Standard(library).IsNil() && !slices.Contains(w.hostCalls, needed) {
		w.hostCalls = append(w.hostCalls, needed)
	}
	if name == "" {
		return "", Native{}
	}
	if native, known := w.Native(name); known {
		return name, native
	}
	return "", Native{}
}

// HostPath returns the names in an expression such as love.graphics.push, if it starts at a global that only a host can set.
func (r *Result) HostPath(e parse.Expr) []string { return r.survey.hostPath(e) }

func (s *survey) hostPath(e parse.Expr) (path []string) {
	for index, ok := e.(*parse.Index); ok; index, ok = e.(*parse.Index) {
		field, isField := index.FieldName()
		if !isField || len(path) == mostNested {
			return nil
		}
		path, e = append([]string{field}, path...), index.Object
	}
	if name := globalName(e); name != "" && s.assigned[name] == 0 && !s.resident[name] && s.reflects == nil {
		return append([]string{name}, path...)
	}
	return nil
}

// library analyses a call of a function of the standard library.
func (w *walker) library(call *Call) Tuple {
	if call.Args.IsFixed() {
		if results, ok := w.typedLibrary(call); ok {
			call.Typed = true
			return results
		}
	}
	name, args := call.Builtin.Name, call.Args
	if first := args.At(0); first.Is(Nil) {
		// The call fails, or its first argument is still to be found.
		w.box(args.Types...)
	} else {
		args = w.escapeArguments(call)
	}
	w.noteReflection(call)
	if rounded, fits := w.roundsToInteger(call); fits {
		return Fixed(rounded)
	}
	if e, _ := call.node.(*parse.Call); name == "string.byte" && ReadsOneByte(e) && args.At(1).Is(Number) {
		args = args.Take(2)
	}
	if results, known := w.oracle.results(name, args); known {
		w.inst.opaque = w.inst.opaque || args.all().Has(Object)
		return results
	}
	w.inst.opaque = true
	dynamic := w.dynamic("is a result of "+name, args.Types...)
	if input, isKnown := w.input(name, args); isKnown {
		return Tuple{Types: []Type{input}, Rest: dynamic}
	}
	switch name {
	case "pcall", "xpcall", "coroutine.resume":
		return Tuple{Types: []Type{Of(Bool)}, Min: 1, Rest: dynamic}
	case "setmetatable", "coroutine.create", "coroutine.wrap", "table.pack":
		if args.At(0).Is(Nil) && name == "setmetatable" {
			return noReturn
		}
		return Fixed(dynamic.Only(Object))
	case "tonumber", "getmetatable", "rawget":
		return Fixed(dynamic)
	}
	return Tuple{Rest: dynamic}
}

// input gives the first result of a function that reads from outside. A host may bring its own.
func (w *walker) input(name string, args Tuple) (Type, bool) {
	format, isText := args.At(0).Text()
	switch {
	case w.Library || !args.IsFixed():
	case name == "os.getenv" || name == "io.read" && args.Min == 0:
		return Of(String | Nil), true
	case name == "io.read" && isText && strings.HasPrefix(strings.TrimPrefix(format, "*"), "n"):
		return Of(w.oracle.Numbers | Nil), true
	case name == "io.read" && isText:
		return Of(String | Nil), true
	}
	return Type{}, false
}

// ReadsOneByte reports whether a call of string.byte is like s:byte(i, i).
func ReadsOneByte(e *parse.Call) bool {
	if e == nil {
		return false
	}
	positions := e.Args
	if e.Method == nil && len(positions) > 0 {
		positions = positions[1:]
	}
	if len(positions) != 2 {
		return false
	}
	first, isName := positions[0].(*parse.Name)
	last, isAlsoName := positions[1].(*parse.Name)
	return isName && isAlsoName && first.Var != nil && first.Var == last.Var
}

// noteReflection handles the calls that see more than their arguments.
func (w *walker) noteReflection(call *Call) {
	args := call.Args
	switch call.Builtin.Name {
	case "error":
		w.askForLevel(args.At(1))
	case "getmetatable":
		if subject := args.At(0); subject.Has(String) && !subject.Has(Object) && !w.survey.stringMetatable {
			w.survey.stringMetatable = true
			w.escape(w.builtin("string").self)
			for _, inst := range w.instances {
				w.enqueue(inst)
			}
		}
	case "require":
		name, known := args.At(0).Text()
		if !known {
			w.loosen(w.knownPrefix(call))
		} else if w.Module(name) == nil && w.oracle.Standard(name).IsNil() && w.Searches {
			w.loosen(name)
		}
		for library := range typedLibraries {
			// A computed name is taken to be that of one of the script's modules.
			if known && name == library {
				w.escape(w.builtin(library).self)
			}
		}
	}
}

func text(s string) Type { return Const(rt.String(s)) }
