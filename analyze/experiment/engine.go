package experiment

import (
	_ "embed"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file gives a run the host's functions: the standard library, the maths that a
// profile defines in Lua, and failing those what the profile says that a function does.

//go:embed operations.lua
var operationsText string

// An engine is the Lua of a profile, loaded for one program.
type engine struct {
	globals    *rt.Table
	modules    map[string]rt.Value
	operations *rt.Table                       // nil until needed
	bodies     map[*profile.Signature]rt.Value // nil until needed
}

// parsedBodies holds a *parse.File for each profile.Body. Trees are never changed, so programs share them.
var parsedBodies sync.Map

func (l *Lab) loadedEngine() *engine {
	if l.engine != nil {
		return l.engine
	}
	l.engine = &engine{globals: l.newGlobals(), modules: map[string]rt.Value{}}
	for _, body := range l.program.Profile.Bodies() {
		l.load(body, l.engine.globals)
	}
	for _, require := range l.program.Requires {
		if body, ok := l.program.Profile.ModuleBody(require.Name); ok && require.Host != nil && l.engine.modules[require.Name].IsNil() {
			l.engine.modules[require.Name] = l.load(body, l.engine.globals)
		}
	}
	return l.engine
}

func (l *Lab) newGlobals() *rt.Table {
	globals, meta := rt.NewTable(), rt.NewTable()
	meta.SetField("__index", l.library.Value())
	globals.SetMetatable(meta)
	return globals
}

// load returns what a chunk does. One that fails leaves its functions unknown, which only loses findings.
func (l *Lab) load(body profile.Body, globals *rt.Table) rt.Value {
	const stepsToLoad = 10_000
	file, parsed := parsedBodies.Load(body)
	if !parsed {
		file, _ = parsedBodies.LoadOrStore(body, parse.Parse(parse.NewScript(body.Name, body.Text), parse.AnyLua))
	}
	// Loading is not charged to the run that needs it.
	l.machine.Host().SetBudget(stepsToLoad)
	defer l.machine.Host().SetBudget(stepsPerRun)
	if results, err := l.machine.Call(l.machine.ChunkIn(globals.Value(), file.(*parse.File), body.Name)); err == nil && len(results) > 0 {
		return results[0]
	}
	return rt.Value{}
}

// at returns the value at a dotted path from a table, or nil.
func at(table *rt.Table, path string) rt.Value {
	value := table.Value()
	for key := range strings.SplitSeq(path, ".") {
		if value.Table() == nil {
			return rt.Value{}
		}
		value = value.Table().Field(key)
	}
	return value
}

// declared returns something of the host's.
func (l *Lab) declared(ref analyze.Ref) (rt.Value, bool) {
	if ref.Decl == nil {
		return rt.Value{}, false
	}
	standard := at(l.library, ref.Path)
	if !standard.IsNil() && standard.Table() == nil {
		return standard, true
	}
	if own := l.fromBodies(ref.Path); standard.IsNil() && !own.IsNil() {
		if table := own.Table(); table != nil && !table.IsFrozen() {
			l.makeLazy(table, table.Metatable(), l.addedFunction(ref))
		}
		return own, true
	}
	operation := l.operation(ref)
	if ref.Decl.Class == nil || ref.Decl.Class.Kind != "" && !strings.EqualFold(ref.Decl.Class.Name, ref.Decl.Name) {
		return operation, !operation.IsNil() // a function, or an object that nothing defines
	}
	return l.libraryTable(ref, standard.Table(), operation), true
}

func (l *Lab) fromBodies(path string) rt.Value {
	e := l.loadedEngine()
	for name, module := range e.modules {
		if key, ok := strings.CutPrefix(path, name+"."); ok && module.Table() != nil {
			return at(module.Table(), key)
		} else if path == name {
			return module
		}
	}
	return at(e.globals, path)
}

// addedFunction finds the functions that the script adds to one of the engine's tables.
func (l *Lab) addedFunction(table analyze.Ref) func(rt.Value) rt.Value {
	return func(key rt.Value) rt.Value {
		if fn := l.program.Field(table, key.String()).Function(); fn != nil {
			return l.Function(fn)
		}
		return rt.Value{}
	}
}

// libraryTable returns a library, to which the script may add. standard is Lua's own, and call is what calling it does, if any.
func (l *Lab) libraryTable(ref analyze.Ref, standard *rt.Table, call rt.Value) rt.Value {
	var meta *rt.Table
	if !call.IsNil() {
		meta = rt.NewTable()
		meta.SetField("__call", rt.Func(func(args []rt.Value) ([]rt.Value, error) { return l.machine.Call(call, args[1:]...) }))
	}
	t := l.Lazy(meta, func(key rt.Value) rt.Value {
		value, known := l.Value(l.program.Field(ref, key.String()))
		if !known && standard == nil {
			l.Stop()
		} else if !known {
			return standard.Get(key) // the script may reach for what its profile lacks
		}
		return value
	})
	t.Freeze()
	return t.Value()
}

// operation returns the function of operations.lua that does what a profile says of one of its own, or nil.
func (l *Lab) operation(ref analyze.Ref) rt.Value {
	if ref.Decl.Func == nil {
		return rt.Value{}
	}
	signature := ref.Decl.Func.Signatures[0]
	result := signature.Result(0)
	isRotation := result != nil && result.Class != nil && result.Class.Kind != profile.Vector && signature.Param(0) != nil && signature.Param(0).Layout != profile.XYZW
	if signature.Op == "" || signature.InPlace || isRotation {
		return rt.Value{}
	}
	e := l.loadedEngine()
	if e.operations == nil {
		e.operations = l.load(profile.Body{Name: "operations.lua", Text: operationsText}, l.newGlobals()).Table()
	}
	generic := e.operations.Field(string(signature.Op))
	if generic.IsNil() {
		return generic
	}
	facts := factsOf(signature).Value()
	return rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		operands := []rt.Value{facts}
		for n := 0; n < len(args) && signature.Operand(n) < len(args); n++ {
			operands = append(operands, args[signature.Operand(n)])
		}
		return l.machine.Call(generic, operands...)
	})
}

// factsOf returns what an operation needs to know of its declaration.
func factsOf(signature *profile.Signature) *rt.Table {
	facts, turn, flip := rt.NewTable(), profile.Radians, 1.0
	for _, v := range [...]*profile.Value{signature.Param(0), signature.Result(0)} {
		if v != nil && v.Unit != 0 {
			turn = v.Unit
		}
	}
	if signature.Flipped {
		flip = -1
	}
	facts.SetField("turn", rt.Float(float64(turn)))
	facts.SetField("flip", rt.Float(flip))
	if result := signature.Result(0); result != nil && result.Range.Known() {
		facts.SetField("low", rt.Float(result.Range.Lo))
	}
	return facts
}

// EngineTable returns the global table of that name that the engine's maths defines, or nil.
func (l *Lab) EngineTable(name string) *rt.Table { return l.loadedEngine().globals.Field(name).Table() }

// engineVectors returns the metatable of the engine's vectors, or nil.
func (l *Lab) engineVectors() *rt.Table {
	for key, value := range l.loadedEngine().globals.All() {
		if decl := l.program.Profile.Globals.Field(key.String()); decl != nil && decl.Class != nil && decl.Class.Kind == profile.Vector {
			return value.Table()
		}
	}
	return nil
}

// Body returns the engine's implementation of a function that its profile declares.
func (l *Lab) Body(signature *profile.Signature) (rt.Value, bool) {
	e := l.loadedEngine()
	if e.bodies == nil {
		e.bodies = map[*profile.Signature]rt.Value{}
		e.pair(e.globals.Value(), l.program.Profile.Globals, 1)
		for name, module := range e.modules {
			if decl := l.program.Profile.Module(name); decl != nil {
				e.pair(module, decl.Class, 0)
			}
		}
	}
	body, ok := e.bodies[signature]
	return body, ok
}

// pair matches the functions in a table, and in those down to depth within it, with their declarations.
func (e *engine) pair(table rt.Value, class *profile.Class, depth int) {
	if table.Table() == nil {
		return
	}
	for key, value := range table.Table().All() {
		decl := class.Field(key.String())
		if decl == nil {
			continue
		}
		if decl.Func != nil {
			for _, signature := range decl.Func.Signatures {
				e.bodies[signature] = value
			}
		}
		if depth > 0 {
			e.pair(value, decl.Class, depth-1)
		}
	}
}
