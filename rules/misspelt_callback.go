package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:        "misspelt-callback",
		Group:       groupLua,
		Severities:  []Severity{Warning, Hint},
		Summary:     "A function that is meant for the engine, which will never call it",
		Explanation: "The engine finds a callback by its exact name. One that is misspelt, made up or declared `local`, is never called, and nothing says so. One that is declared with a colon gets its arguments in the wrong places.",
		Quiet:       "It leaves alone a function that the project calls or passes on, and one that stands beside the real callback.",
		Profile:     "stormworks",
		Bad:         "function ontick()\n  output.setNumber(1, input.getNumber(1))\nend\n",
		Good:        "function onTick()\n  output.setNumber(1, input.getNumber(1))\nend\n",
		check:       checkMisspeltCallbacks,
	})
}

// callbacksByOwner lists the names of the host's callbacks by what precedes them: "", "love." or "*.".
type callbacksByOwner map[string][]string

// knownCallbacks holds them for each profile, as a project may have thousands of programs.
var knownCallbacks sync.Map

func callbacksOf(host *profile.Profile) callbacksByOwner {
	if owners, known := knownCallbacks.Load(host); known {
		return owners.(callbacksByOwner)
	}
	owners := callbacksByOwner{}
	for _, path := range host.Callbacks() {
		owner, name := splitPath(path)
		owners[owner] = append(owners[owner], name)
	}
	knownCallbacks.Store(host, owners)
	return owners
}

func splitPath(path string) (owner, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:dot+1], path[dot+1:]
}

func checkMisspeltCallbacks(p *pass) {
	owners := callbacksOf(p.program.Profile)
	if len(owners) == 0 {
		return
	}
	for file, assign := range statements[*parse.Assign](p) {
		target := assign.Targets[0]
		if _, isFunction := assign.Values[0].(*parse.Function); !isFunction {
			continue
		} else if name, ok := target.(*parse.Name); ok && name.Var != nil {
			continue
		}
		owner, name := splitPath(parse.DottedName(target))
		if name == "" || len(owners[owner]) == 0 {
			continue
		} else if slices.Contains(owners[owner], name) {
			checkCallbackColon(p, file, assign, owner+name)
			continue
		}
		meant := spelling.Slip(name, slices.Values(owners[owner]))
		if meant == "" && isStrayHostField(p.program, owner, name) {
			p.report(Finding{
				Place: at(file, target), Severity: Warning,
				Message: fmt.Sprintf("%s has no callback %s, and nothing else calls it", p.program.Profile.Title, owner+name),
			}.onHostAPI(p.program, owner))
		} else if meant != "" && !definesCallback(p.program, owner, meant) && !isCalledByName(p.program, owner, name) {
			span := target.Span()
			p.report(Finding{
				Place: at(file, target), Severity: Warning,
				Message: fmt.Sprintf("%s never calls %s%s", p.program.Profile.Title, owner+name, didYouMean(owner+meant)),
				Fix:     &Fix{Title: "Write " + meant, Edits: []Edit{{parse.Span{Start: span.End - len(name), End: span.End}, meant}}},
			})
		}
	}
	for file, local := range statements[*parse.LocalFunction](p) {
		if name := local.Name; name.Var.Reads == 0 && slices.Contains(owners[""], name.Name) && !definesCallback(p.program, "", name.Name) {
			p.report(Finding{
				Place: at(file, name), Severity: Warning, Help: "remove `local`",
				Message: fmt.Sprintf("%s cannot see a local function, so it never calls this %s", p.program.Profile.Title, name.Name),
			})
		}
	}
}

// checkCallbackColon finds "function love:update(dt)", whose self takes the first argument.
func checkCallbackColon(p *pass, file *parse.File, assign *parse.Assign, path string) {
	function, callback := assign.Values[0].(*parse.Function), p.program.Profile.Callback(path)
	owner := p.program.Resolve(file, rootName(assign.Targets[0]))
	if !function.IsMethod || owner.Decl == nil || callback.IsMethod() || len(function.Params) < 2 || function.Params[0].Var.Reads > 0 {
		return
	}
	if first := function.Params[1]; first.Var.Reads > 0 {
		p.report(Finding{
			Place: at(file, assign.Targets[0]), Severity: Warning, Help: fmt.Sprintf("write `function %s`", path),
			Message: fmt.Sprintf("with a colon, self takes the first argument, and %s does not get it", first.Name),
		})
	}
}

// isStrayHostField reports whether a function is put beside the callbacks in the engine's own table, where nothing looks for it.
func isStrayHostField(program *analyze.Program, owner, name string) bool {
	table := program.Profile.Lookup(strings.TrimSuffix(owner, "."))
	return table != nil && table.Class != nil && table.Class.Complete && table.Field(name) == nil &&
		!program.MentionedAnywhere(name, analyze.KeyRead|analyze.InString)
}

func definesCallback(program *analyze.Program, owner, name string) bool {
	if owner == "" {
		return len(program.GlobalWrites(name)) > 0
	}
	return slices.ContainsFunc(program.FieldWrites(name), func(write analyze.Write) bool { return parse.DottedName(write.Target) == owner+name })
}

func isCalledByName(program *analyze.Program, owner, name string) bool {
	if owner == "" {
		return program.MentionedAnywhere(name, analyze.GlobalRead|analyze.InString)
	}
	// A state's own keyPressed is called by that name too, so the owner must match.
	for _, file := range program.Files {
		if slices.ContainsFunc(program.Fields(file), func(index *parse.Index) bool {
			key, _ := index.FieldName()
			return key == name && parse.DottedName(index) == owner+name && program.UseOf(file, index) != analyze.Assigned
		}) {
			return true
		}
	}
	return program.MentionedAnywhere(name, analyze.InString)
}
