package infer

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// reach is how far a program looks into itself. A library may mention load or _G
// in a function that nothing calls, or in a branch for another Lua, so a mention
// counts only once inference has come to it. The analysis then starts again.
type reach struct {
	reflects    *Origin // it reaches its variables in ways that we cannot follow
	setfenv     bool
	openGlobals bool // code that we cannot see may use the table of globals
	// openLibrary is set if such code may also replace the standard library. In a
	// package for a host, what typed code relies on is pinned instead.
	openLibrary bool
	loose       map[*Chunk]bool // the modules that are required at run time
	describes   bool            // it may ask where a function is written
	loadsCode   bool            // it may ask for code that was not compiled

	dormant map[parse.Node]mention
	grown   bool // since the analysis began
}

// A mention is a use of a reflective name.
type mention struct {
	chunk *Chunk
	name  string
}

func newReach(p *Program) reach {
	r := reach{loose: map[*Chunk]bool{}, dormant: map[parse.Node]mention{}}
	for _, chunk := range p.Modules {
		r.loose[chunk] = p.ComputedRequire
	}
	return r
}

var reflectiveNames = setOf(strings.Fields("setfenv getfenv module load loadstring loadfile dofile _G package debug debug.getinfo debug.setmetatable"))

func (s *surveyor) mention(n parse.Node, name string) {
	if name == "_ENV" && !s.isStub {
		s.awaken(n, mention{s.chunk, name})
	} else if reflectiveNames[name] && !s.isStub {
		s.dormant[n] = mention{s.chunk, name}
	}
}

// reflectiveField reports whether n reads a part of a reflective library, which may hide less than the whole.
func (s *surveyor) reflectiveField(n *parse.Index) bool {
	field, isField := n.FieldName()
	switch library := globalName(n.Object); {
	case !isField:
		return false
	case library == "_G":
		s.resident[field] = true
		s.mention(n, field)
		return true
	case library == "debug" && (field == "setfenv" || field == "getfenv"):
		s.mention(n, field)
		return true
	case library == "debug" && field == "getregistry":
		s.mention(n, "package")
		return true
	case library == "debug" || field == "setmetatable":
		// Under any name, it is all that the debug library can do to values that we follow.
		s.mention(n, "debug."+field)
		return library == "debug"
	case library == "package":
		return slices.Contains([]string{"path", "cpath", "config"}, field)
	}
	return false
}

// The mentions that reflectiveCall makes.
const (
	loadsText   = "load of a constant"
	readsGlobal = "rawget of a global"
)

// reflectiveCall reports whether n, in a standalone script, is like load "return 1" or rawget(_G, "bit").
// Those hide no more than the text, which is compiled too, and the one global.
func (s *surveyor) reflectiveCall(n *parse.Call) bool {
	if s.program.Library || n.Method != nil || len(n.Args) == 0 {
		return false
	}
	last, isText := n.Args[len(n.Args)-1].(*parse.String)
	switch callee := globalName(n.Callee); {
	case !isText:
		return false
	case len(n.Args) == 1 && (callee == "load" || callee == "loadstring"):
		s.dormant[n.Callee] = mention{s.chunk, loadsText}
		return true
	case len(n.Args) == 2 && callee == "rawget" && globalName(n.Args[0]) == "_G":
		s.resident[last.Value], s.dormant[n.Args[0]] = true, mention{s.chunk, readsGlobal}
		s.mention(n.Callee, last.Value)
		return true
	}
	return false
}

// reach notes that n may be evaluated.
func (w *walker) reach(n parse.Node) {
	if m, isDormant := w.survey.dormant[n]; isDormant {
		delete(w.survey.dormant, n)
		w.survey.awaken(n, m)
	}
}

// reachStandard notes that the script holds a part of the standard library, without having named it in what remains to run.
func (a *analysis) reachStandard(name string) {
	if reflectiveNames[name] {
		a.survey.awaken(a.Entry.File.Main, mention{a.Entry, name})
	}
}

func (s *survey) awaken(n parse.Node, m mention) {
	before := s.reach
	if m.name == readsGlobal && (s.assigned["rawget"] > 0 || s.resident["rawget"]) {
		m.name = "_G"
	}
	switch m.name {
	case readsGlobal:
		return
	case loadsText:
		s.loadsCode = true
		s.loosenTexts()
		return
	case "setfenv", "getfenv", "module":
		if s.program.Dialect.HasIntegers() {
			return
		}
		s.setfenv = true
		fallthrough
	case "_ENV", "debug.setmetatable":
		if s.reflects == nil {
			s.reflects = &Origin{m.chunk, n, "the program uses " + m.name}
		}
	case "debug", "debug.getinfo":
		s.describes = true
		return
	case "package":
		s.loosenAll()
		fallthrough
	default:
		s.openGlobals, s.openLibrary = true, !s.program.Library || s.program.Boxed
		s.loadsCode = s.loadsCode || m.name != "_G" && m.name != "package"
		for _, file := range s.program.Includes {
			s.loose[file] = true
		}
		s.loosenTexts()
	}
	s.grown = s.grown || s.reflects != before.reflects || s.openGlobals != before.openGlobals
}

// awakenAll is for a program that is compiled without inference.
func (s *survey) awakenAll() {
	for n, m := range s.dormant {
		s.awaken(n, m)
	}
	s.loosenAll()
}

// loosenTexts lets dynamic code run the constant strings that are given to load, which are the modules with no name.
func (s *survey) loosenTexts() {
	for _, chunk := range s.program.Modules {
		if len(chunk.Modules) == 0 && !s.loose[chunk] {
			s.loose[chunk], s.grown = true, true
		}
	}
}

func (s *survey) loosenAll() { s.loosen("") }

// loosen lets dynamic code require the modules whose names begin with a prefix.
func (s *survey) loosen(prefix string) {
	for _, chunk := range s.program.Modules {
		begins := func(name string) bool { return strings.HasPrefix(name, prefix) }
		if !s.loose[chunk] && (prefix == "" || slices.ContainsFunc(chunk.Modules, begins)) {
			s.loose[chunk], s.grown = true, true
		}
	}
}

// loosen is for a require whose module is only known at run time, and may come from a file.
func (a *analysis) loosen(prefix string) {
	if a.Searches {
		a.survey.awaken(a.Entry.File.Main, mention{a.Entry, "load"})
	}
	a.survey.loadsCode = true
	a.survey.loosen(prefix)
}

// knownPrefix returns the constant start of the name that a call of require computes.
func (w *walker) knownPrefix(call *Call) string {
	e, ok := call.node.(*parse.Call)
	if !ok || len(e.Args) == 0 {
		return ""
	}
	first := e.Args[0]
	if joined, ok := first.(*parse.Binary); ok && joined.Op == parse.Concat {
		first = joined.Left
	}
	prefix, _ := w.inst.TypeOf(first).Text()
	return prefix
}

// escapeArguments gives a library function its arguments as dynamic values.
// Trying to require a module that was not compiled leaves the others alone.
func (w *walker) escapeArguments(call *Call) Tuple {
	loader := call.Args.At(0).Builtin()
	name, isText := call.Args.At(1).Text()
	if name := call.Builtin.Name; name == "setmetatable" || name == "rawset" || strings.HasPrefix(name, "table.") && name != "table.pack" {
		w.escape(call.Args.At(0)) // a struct could not take the change
	}
	if call.Builtin.Name != "pcall" || loader == nil || loader.Name != "require" || !isText {
		return call.Args.mapped(w.lend)
	}
	if module := w.Module(name); module != nil && !w.survey.loose[module] {
		w.survey.loose[module], w.survey.grown = true, true
	}
	return call.Args.Skip(1).mapped(w.lend).After(Of(Object))
}

// rely notes that typed code takes a standard name for what it was at the start.
func (w *walker) rely(name string) {
	if w.survey.openGlobals && !slices.Contains(w.pinned, name) {
		w.pinned = append(w.pinned, name)
	}
}

// askForLevel notes that the instance asks about the call at a level of the stack.
func (w *walker) askForLevel(level Type) {
	if n, known := level.Whole(); known {
		w.inst.frames = max(w.inst.frames, int(min(n-1, allFrames)))
	} else if !level.Is(Nil) {
		w.inst.frames = allFrames
	}
}

func (w *walker) noteDebugging(e *parse.Call, call *Call) {
	if w.survey.hostName(e.Callee, 0) == "debug.getinfo" || parse.DottedName(e.Callee) == "debug.getinfo" {
		w.askForLevel(call.Args.At(0))
	}
}
