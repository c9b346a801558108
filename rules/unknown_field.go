package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "unknown-field",
		Group:      groupLua,
		Severities: []Severity{Error, Warning, Hint},
		Summary:    "A field that a library, an engine's type or the script's own table does not have",
		Explanation: "A missing field is nil, and the script fails where it is used. Letter case counts: a nanos world " +
			"Rotator has `Yaw`, and no `yaw`. For the script's own tables it is a warning, given when no file of the project sets the field, and " +
			"either it is a slip for one that the table has, or the table gets no fields but those that are written out.",
		Quiet: "It leaves alone fields that the project adds or tests for, and types whose profile does not list every field. In a program that is for another version of its engine, these are hints.",
		Bad:   "print(math.sqr(2))\n",
		Good:  "print(math.sqrt(2))\n",
		check: checkUnknownFields,
	})
}

func checkUnknownFields(p *pass) {
	facts := kinds.Of(p.program)
	for _, file := range p.homeFiles {
		var missing []missingField
		own := ownFieldCheck{pass: p, file: file, judged: map[string]bool{}}
		check := func(use, object parse.Expr, key *parse.String) {
			if len(p.program.FieldWrites(key.Value)) > 0 {
				return
			}
			library, v := p.program.Resolve(file, object), kinds.Value{}
			class, owner := (*profile.Class)(nil), library.Path
			if library.Decl != nil {
				class = library.Decl.Class
			} else if v = facts.Value(file, object); v.Class != nil {
				class, owner = v.Class, v.Class.Name
			} else if _, isMethod := use.(*parse.Call); isMethod && v.Set.Only(kinds.String) {
				class, owner = p.program.Profile.Lookup("string").Class, "a string"
			} else {
				own.check(use, object, key, v)
			}
			if lacksField(p.program, class, key) {
				missing = append(missing, missingField{file, use, key, class, owner})
			}
		}
		for _, index := range p.program.Fields(file) {
			if key, ok := index.Key.(*parse.String); ok {
				check(index, index.Object, key)
			}
		}
		for _, call := range p.program.Calls(file) {
			if call.Method != nil {
				check(call, call.Callee, call.Method)
			}
		}
		reportMissingFields(p, missing)
	}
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
			finding.Message += didYouMean(meant)
		}
		if strings.EqualFold(meant, key) && field.file.Text(field.key) == key {
			finding.Fix, finding.Cure = replacement("Write "+meant, field.key, meant), curesFailure
		}
		if !spelling.IsTypo(key, meant) {
			finding = finding.onHostAPI(p.program, field.class.Name)
		}
		p.report(finding)
	}
}
