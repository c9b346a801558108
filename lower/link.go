package lower

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/lower/internal/infer"
	"github.com/gimbal-lua/gimbal/parse"
)

// needsInterpreter reports whether the program may ask for code that is not compiled into it.
func (s *source) needsInterpreter() bool {
	return slices.ContainsFunc(s.analysed.Requires, s.searchesAtRunTime) || slices.ContainsFunc(s.Chunks(), loadsUnknownText)
}

// searchesAtRunTime reports whether a require may find a file that the compiler could not.
func (s *source) searchesAtRunTime(require *analyze.Require) bool {
	if require.Loader.Name != "require" || s.analysed.Profile.Includes("stormworks") {
		return false
	}
	isMissing := require.File == nil && require.Host == nil
	return !require.Exact || isMissing && slices.ContainsFunc(s.analysed.Files, func(file *parse.File) bool {
		return slices.ContainsFunc(s.analysed.Fields(file), func(e *parse.Index) bool { return parse.DottedName(e) == "package.path" })
	})
}

// loadsUnknownText reports whether a chunk mentions a function that loads code,
// other than to call load with a constant. Any file may change before it is loaded.
func loadsUnknownText(chunk *infer.Chunk) (found bool) {
	var visit func(n parse.Node) bool
	visit = func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Call:
			if isConstantLoad(n) {
				parse.EachChild(n, func(child parse.Node) {
					if child != n.Callee {
						parse.Walk(child, visit)
					}
				})
				return false
			}
		case *parse.Name:
			found = found || n.Var == nil && isLoader(n.Name)
		case *parse.Index:
			table, field := parse.DottedName(n.Object), ""
			if table == "_G" || table == "_ENV" {
				field, _ = n.FieldName()
			}
			found = found || isLoader(field)
		}
		return !found
	}
	parse.Walk(chunk.File.Main, visit)
	return found
}

func isLoader(name string) bool {
	return name == "load" || name == "loadstring" || name == "loadfile" || name == "dofile"
}

func isConstantLoad(call *parse.Call) bool {
	name := standardName(call.Callee)
	if name != "load" && name != "loadstring" || call.Method != nil || len(call.Args) == 0 {
		return false
	}
	_, isConstant := constantText(call.Args[0], 0)
	return isConstant
}
