package sandbox

import (
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze/internal/eval"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// An engine is the maths that a profile defines in Lua, loaded for one program.
type engine struct {
	sandbox *Sandbox
	globals *eval.Table
	modules map[string]eval.Value
	bodies  map[*profile.Signature]eval.Value // nil until needed
}

// parsedBodies holds a *parse.File for each profile.Body. Trees are never changed, so programs share them.
var parsedBodies sync.Map

func (s *Sandbox) loadedEngine() *engine {
	if s.engine == nil {
		s.engine = &engine{sandbox: s, globals: &eval.Table{}, modules: map[string]eval.Value{}}
		for _, body := range s.program.Profile.Bodies() {
			s.engine.load(body)
		}
		for _, require := range s.program.Requires {
			if body, ok := s.program.Profile.ModuleBody(require.Name); ok && require.Host != nil && s.engine.modules[require.Name].IsNil() {
				s.engine.modules[require.Name] = s.engine.load(body)
			}
		}
	}
	return s.engine
}

// load returns what a chunk does. One that fails leaves its functions unknown, which only loses findings.
func (e *engine) load(body profile.Body) eval.Value {
	file, parsed := parsedBodies.Load(body)
	if !parsed {
		file, _ = parsedBodies.LoadOrStore(body, parse.Parse(parse.NewScript(body.Name, body.Text), parse.AnyLua))
	}
	// A machine of its own, so that loading is not charged to the run that needs it.
	machine := &eval.Machine{Dialect: e.sandbox.program.Dialect}
	if results, err := machine.Load(file.(*parse.File), e.globals); err == nil && len(results) > 0 {
		return results[0]
	}
	return eval.Value{}
}

// lookUp finds a dotted path among the engine's globals or modules.
func (e *engine) lookUp(path string) (eval.Value, bool) {
	if module, ok := e.modules[path]; ok {
		return module, !module.IsNil()
	}
	table := e.globals
	if dot := strings.LastIndexByte(path, '.'); dot >= 0 {
		outer, _ := e.lookUp(path[:dot])
		if table, path = outer.Table(), path[dot+1:]; table == nil {
			return eval.Value{}, false
		}
	}
	value := table.Field(path)
	return value, !value.IsNil()
}

// EngineTable returns the global table of that name that the engine's maths defines, or nil.
func (s *Sandbox) EngineTable(name string) *eval.Table {
	return s.loadedEngine().globals.Field(name).Table()
}

// engineVectors returns the metatable of the engine's vectors, or nil.
func (s *Sandbox) engineVectors() *eval.Table {
	for key, value := range s.loadedEngine().globals.All() {
		if decl := s.program.Profile.Globals.Field(key.String()); decl != nil && decl.Class != nil && decl.Class.Kind == profile.Vector {
			return value.Table()
		}
	}
	return nil
}

// Body returns the engine's implementation of a function that its profile declares.
func (s *Sandbox) Body(signature *profile.Signature) (eval.Value, bool) {
	e := s.loadedEngine()
	if e.bodies == nil {
		e.bodies = map[*profile.Signature]eval.Value{}
		e.pair(e.globals.Value(), s.program.Profile.Globals, 1)
		for name, module := range e.modules {
			if decl := s.program.Profile.Module(name); decl != nil {
				e.pair(module, decl.Class, 0)
			}
		}
	}
	body, ok := e.bodies[signature]
	return body, ok
}

// pair matches the functions in a table, and in those down to depth within it, with their declarations.
func (e *engine) pair(table eval.Value, class *profile.Class, depth int) {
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
