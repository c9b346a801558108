package lower

import (
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Warning is about something that compiled code cannot do as the interpreter does.
type Warning struct {
	File    *parse.File
	Span    parse.Span
	Message string
}

const (
	ifReached     = ", so this is an error if it is reached"
	foreignNumber = "compiled Lua has no 64-bit or complex cdata numbers"
)

func (s *source) warn(chunk *infer.Chunk, span parse.Span, message string) {
	s.warnings = append(s.warnings, Warning{chunk.File, span, message})
}

// inspect finds what a chunk loads, and what in it cannot be compiled.
func (s *source) inspect(chunk *infer.Chunk) {
	// A warning about a string that is loaded would point into no file.
	warnings := len(s.warnings)
	parse.Walk(chunk.File.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			s.inspectCall(chunk, n)
		case *parse.Index:
			s.inspectField(chunk, n)
		case *parse.String:
			s.noteCollection(n)
		case *parse.Number:
			if n.Foreign {
				s.warn(chunk, n.Span(), foreignNumber+ifReached)
			}
		}
		return true
	})
	if chunk != s.Entry && len(chunk.Modules) == 0 {
		s.warnings = s.warnings[:warnings]
	}
}

func (s *source) inspectField(chunk *infer.Chunk, e *parse.Index) {
	switch name := standardName(e); name {
	case "debug.debug", "debug.sethook", "string.dump", "package.loadlib":
		s.warn(chunk, e.Span(), name+" cannot be compiled ahead of time"+ifReached)
	case "debug.setlocal", "debug.getupvalue", "debug.setupvalue", "debug.upvalueid", "debug.upvaluejoin":
		s.warn(chunk, e.Span(), name+" reaches only into interpreted functions, and is an error for a compiled one")
	}
}

func (s *source) inspectCall(chunk *infer.Chunk, call *parse.Call) {
	name, args := standardName(call.Callee), call.Args
	if (name == "pcall" || name == "xpcall") && len(args) > 0 {
		name, args = standardName(args[0]), args[1:]
	}
	if call.Method != nil || len(args) == 0 {
		return
	}
	text, isConstant := constantText(args[0], 0)
	switch {
	case (name == "load" || name == "loadstring") && isConstant:
		label := text
		if len(args) > 1 {
			if given, ok := constantText(args[1], 0); ok {
				label = given
			}
		}
		s.addText(text, label)
	case name == "require" && isConstant && !s.addHostModule(text):
		s.inspectRequire(chunk, call, text)
	}
}

func (s *source) inspectRequire(chunk *infer.Chunk, call *parse.Call, module string) {
	required := s.analysed.Required(call)
	switch {
	case module == "ffi":
		s.warn(chunk, call.Span(), "ffi cannot be compiled ahead of time"+ifReached)
	case required != nil && required.File == nil && required.Host == nil && !s.searchesAtRunTime(required) && s.analysed.Profile.Globals.Field(module) == nil:
		s.warn(chunk, call.Span(), "no Lua file was found for the module '"+module+"', and C modules are not compiled, "+
			"so this is an error unless the host supplies it")
	}
}

// standardName spells a global or a field of one, through locals that are never assigned.
func standardName(e parse.Expr) string {
	switch e := e.(type) {
	case *parse.Name:
		if e.Var == nil {
			return e.Name
		}
		if e.Var.Writes == 0 {
			return standardName(e.Var.Init)
		}
	case *parse.Binary:
		if e.Op == parse.Or {
			return standardName(e.Right)
		}
	case *parse.Index:
		if object, ok := e.Object.(*parse.Name); ok && object.Var == nil {
			return parse.DottedName(e)
		}
	}
	return ""
}

// constantText returns the string that e always is.
func constantText(e parse.Expr, depth int) (string, bool) {
	const deepest = 12
	if depth > deepest {
		return "", false
	}
	switch e := parse.Unparen(e).(type) {
	case *parse.String:
		return e.Value, true
	case *parse.Name:
		if e.Var != nil && e.Var.Writes == 0 {
			return constantText(e.Var.Init, depth+1)
		}
	case *parse.Binary:
		if left, ok := constantText(e.Left, depth+1); ok && e.Op == parse.Concat {
			right, ok := constantText(e.Right, depth+1)
			return left + right, ok
		}
	}
	return "", false
}
