package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

// Assumptions are what a program relies on, as [Options.Assuming] lets it. Whoever starts it must check them.
type Assumptions struct {
	// WholeArguments is set if it may get only arguments that core.Dialect.AreWhole accepts.
	WholeArguments bool
	// Files has the stdlib.Checksum of each file that must be missing or unchanged.
	Files map[string]uint32
}

// AreNone reports whether the program runs rightly in any case.
func (a Assumptions) AreNone() bool { return !a.WholeArguments && len(a.Files) == 0 }

func (lw *lowerer) assumptions() Assumptions {
	assumed := Assumptions{WholeArguments: lw.ReadsArguments && lw.Dialect.HasIntegers(), Files: map[string]uint32{}}
	for call, file := range lw.Includes {
		if !lw.IsLoose(file) {
			assumed.Files[lw.source.analysed.Required(loaderCall(call)).Name] = stdlib.Checksum(file.File.Code)
		}
	}
	return assumed
}

// findIncludes lets the files that dofile runs count as modules, if each is run once and the program changes no file.
func (s *source) findIncludes() {
	includes, loads := map[*parse.Call]*infer.Chunk{}, map[*parse.File]int{}
	others := 0
	for _, require := range s.analysed.Requires {
		if loads[require.File]++; require.Loader.Name != "require" {
			others++
		}
	}
	for _, chunk := range s.Chunks() {
		if mayChangeFiles(chunk.File) {
			return
		}
		for _, stmt := range chunk.File.Main.Body.Stmts {
			if _, isLabel := stmt.(*parse.Label); isLabel {
				return
			}
			if call, require := s.inclusion(stmt); require != nil && loads[require.File] == 1 && s.Module(require.Name) != nil {
				includes[call] = s.Module(require.Name)
			}
		}
	}
	if len(includes) == others {
		s.Includes, s.ComputedRequire = includes, false
	}
}

// inclusion returns the call in a statement like dofile "util.lua", or local util = loadfile("util.lua")().
func (s *source) inclusion(stmt parse.Stmt) (*parse.Call, *analyze.Require) {
	var call *parse.Call
	switch stmt := stmt.(type) {
	case *parse.CallStmt:
		call = stmt.Call
	case *parse.Local:
		if len(stmt.Names) == 1 && len(stmt.Values) == 1 {
			call, _ = stmt.Values[0].(*parse.Call)
		}
	}
	if call == nil || call.Method != nil {
		return nil, nil
	}
	loader, wanted := loaderCall(call), "dofile"
	if loader != call {
		wanted = "loadfile"
	}
	name, isName := loader.Callee.(*parse.Name)
	if !isName || name.Var != nil || name.Name != wanted || loader.Method != nil || len(loader.Args) != 1 || !isString(loader.Args[0]) {
		return nil, nil
	}
	require := s.analysed.Required(loader)
	_, isStatement := stmt.(*parse.CallStmt)
	if require == nil || require.File == nil || require.File == s.Entry.File || !isStatement && !returnsTable(require.File) {
		return nil, nil
	}
	return call, require
}

// loaderCall returns the f(x) of f(x)(), and any other call as it is.
func loaderCall(call *parse.Call) *parse.Call {
	if inner, ok := call.Callee.(*parse.Call); ok && len(call.Args) == 0 {
		return inner
	}
	return call
}

// returnsTable reports whether a file certainly gives a table, where require would turn a nil into true.
func returnsTable(file *parse.File) bool {
	returns := 0
	parse.Walk(file.Main.Body, func(n parse.Node) bool {
		if _, isReturn := n.(*parse.Return); isReturn {
			returns++
		}
		_, isFunction := n.(*parse.Function)
		return !isFunction
	})
	if returns != 1 || !returnsValue(file) {
		return false
	}
	stmts := file.Main.Body.Stmts
	value := stmts[len(stmts)-1].(*parse.Return).Values[0]
	if name, ok := value.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 {
		value = name.Var.Init
	}
	_, isTable := value.(*parse.Table)
	return isTable
}

// mayChangeFiles reports whether a file uses io or os other than through the names that change no file.
func mayChangeFiles(file *parse.File) (may bool) {
	harmless := []string{
		"io.write", "io.read", "io.lines", "io.flush", "io.stdin", "io.stdout", "io.stderr",
		"os.clock", "os.time", "os.date", "os.difftime", "os.getenv", "os.exit",
	}
	parse.Walk(file.Main, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Index:
			return !slices.Contains(harmless, parse.DottedName(n))
		case *parse.Name:
			may = may || n.Var == nil && (n.Name == "io" || n.Name == "os")
		case *parse.String:
			may = may || n.Value == "io" || n.Value == "os" // for require
		}
		return !may
	})
	return may
}
