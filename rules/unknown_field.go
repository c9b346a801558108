package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unknown-field",
		Group:      groupLua,
		Severities: []Severity{Error},
		Summary:    "A field that a library or an engine's type does not have",
		Explanation: "A missing field is nil, and the script fails where it is used. Letter case counts: a nanos world " +
			"Rotator has `Yaw`, and no `yaw`.",
		Quiet: "It leaves alone fields that the project adds or tests for, and types whose profile does not list every field.",
		Bad:   "print(math.sqr(2))\n",
		Good:  "print(math.sqrt(2))\n",
		check: checkUnknownFields,
	})
}

func checkUnknownFields(p *pass) {
	onObjects := missingOnObjects(p.program)
	for _, file := range p.homeFiles {
		missing := onObjects[file]
		for _, index := range p.program.Fields(file) {
			if owner := p.program.Resolve(file, index.Object); owner.Decl != nil && lacksField(p.program, owner.Decl.Class, index.Key) {
				missing = append(missing, missingField{file, index, index.Key.(*parse.String), owner.Decl.Class, owner.Path})
			}
		}
		reportMissingFields(p, missing)
	}
}

// missingOnObjects finds the fields and methods that the engine's objects lack, by file.
func missingOnObjects(program *analyze.Program) map[*parse.File][]missingField {
	missing := map[*parse.File][]missingField{}
	add := func(file *parse.File, use parse.Expr, object *flow.Value, key parse.Expr) {
		if class := object.Class(); class != nil && class.Kind != "" && lacksField(program, class, key) {
			missing[file] = append(missing[file], missingField{file, use, key.(*parse.String), class, class.Name})
		}
	}
	graph := flow.Of(program)
	for _, value := range graph.Values {
		if index, ok := value.Node.(*parse.Index); ok && value.Op == flow.Field && index.Dot {
			add(value.File(), index, value.Args[0], index.Key)
		}
	}
	for _, call := range graph.Calls {
		if node, ok := call.Node.(*parse.Call); ok && node.Method != nil && len(call.Args) > 0 {
			add(call.Frame.File, node, call.Args[0], node.Method)
		}
	}
	return missing
}

// A missingField is a use of a key that a class does not have.
type missingField struct {
	file  *parse.File
	use   parse.Expr
	key   *parse.String
	class *profile.Class
	owner string // how to call the class in a sentence
}

func lacksField(program *analyze.Program, class *profile.Class, key parse.Expr) bool {
	name, isName := key.(*parse.String)
	// atan-dialect reports a missing atan2, and knows what to write instead.
	return isName && class != nil && class.Complete && class.Field(name.Value) == nil && name.Value != "atan2" &&
		!program.ProjectAddsField(name.Value)
}

func reportMissingFields(p *pass, missing []missingField) {
	optional := map[string]bool{}
	for _, field := range missing {
		if _, isMethod := field.use.(*parse.Call); !isMethod && p.program.UseOf(field.file, field.use) == analyze.Tested {
			optional[field.key.Value] = true
		}
	}
	for _, field := range missing {
		key := field.key.Value
		meant := spelling.Slip(key, slices.Values(field.class.Keys()))
		// Code that gimbal cannot see may add to a library.
		mayBeAdded := p.program.HasOpenGlobals() || p.program.IsHostGuessed()
		if optional[key] || mayBeAdded && meant == "" {
			continue
		}
		finding := Finding{
			Place: at(field.file, field.use), Severity: Error,
			Message: fmt.Sprintf("%s has no field %s", field.owner, excerpt(field.file, field.key)),
		}
		if meant != "" {
			finding.Message += fmt.Sprintf("; did you mean `%s`?", meant)
		}
		if strings.EqualFold(meant, key) && field.file.Text(field.key) == key {
			finding.Fix, finding.Cure = replacement("Write "+meant, field.key, meant), curesFailure
		}
		p.report(finding)
	}
}
