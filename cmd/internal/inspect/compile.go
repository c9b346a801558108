package inspect

import (
	"errors"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/generate"
	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/parse"
)

// compile returns what "gimbal gen" would make of each function of a program.
func compile(workspace *analyze.Workspace, entry analyze.Entry) (map[*parse.Function]*Go, error) {
	programs, err := workspace.LoadToCompile(entry.Path)
	if err != nil {
		return nil, err
	} else if entry.Script >= len(programs) {
		return nil, errors.New("the file changed while it was read")
	}
	compiled, err := emit.Compile(programs[entry.Script], emit.Options{Package: "script", Runtime: "rt"})
	if err != nil {
		return nil, err
	}
	functions := map[*parse.Function]*Go{}
	for _, function := range compiled.Functions {
		inGo := &Go{Signatures: append([]string{}, function.Signatures...), Typed: function.Typed, Dynamic: []Dynamic{}}
		for _, reason := range function.Reasons {
			inGo.Dynamic = append(inGo.Dynamic, Dynamic{reason.Name, generate.Display(reason.File.Path()), reason.Line, reason.Why})
		}
		functions[function.Node] = inGo
	}
	return functions, nil
}
