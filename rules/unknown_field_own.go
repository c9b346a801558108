package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/kinds"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

// An ownFieldCheck looks in one file for fields of the script's own tables that nothing sets.
type ownFieldCheck struct {
	*pass
	file   *parse.File
	judged map[string]bool
}

func (c ownFieldCheck) check(use, object parse.Expr, key *parse.String, table kinds.Value) {
	const defined = analyze.KeySet | analyze.InString
	program, file, name := c.program, c.file, key.Value
	if c.judged[name] || name == "" || name[0] == '_' || program.Mentions(file, name).Has(defined) || !c.mayLookInto(file) {
		return
	}
	c.judged[name] = true
	finding := Finding{Place: at(file, use), Severity: Warning, Message: fmt.Sprintf("nothing sets the field %s of %s", name, excerpt(file, object))}
	if call, isMethod := use.(*parse.Call); isMethod {
		finding.Span.End = call.Method.Span().End
	}
	if meant := c.meantKey(object, name, table); meant != "" {
		finding.Message += didYouMean(meant)
		finding.Fix = replacement("Write "+meant, key, meant)
	} else if !table.Own || !c.failsWithout(use) || !c.hasAllItsFields(table) {
		return
	}
	if !program.MentionedAnywhere(name, defined) {
		finding.Notes = originNotes(object, table)
		c.report(finding)
	}
}

// meantKey finds a key that the object certainly has, and that name is a slip for.
func (c ownFieldCheck) meantKey(object parse.Expr, name string, table kinds.Value) string {
	program := c.program
	for _, owner := range []analyze.Ref{table.Prototype, table.Origin} {
		if owner.File == nil || owner == table.Origin && !table.Own {
			continue
		}
		meant := spelling.Typo(name, program.Words(owner.File, analyze.KeySet))
		if meant != "" && hasKey(program, owner, meant) {
			return meant
		}
	}
	// Of any other object, only what this file does with it is known. A name that it uses twice is less likely a slip.
	if program.Mentions(c.file, name).Has(analyze.Repeated) {
		return ""
	}
	meant := spelling.Typo(name, program.Words(c.file, analyze.KeySet))
	if meant == "" || meant[0] != name[0] || fieldOfSameObject(program, c.file, object, meant) == nil {
		return ""
	}
	return meant
}

func hasKey(program *analyze.Program, table analyze.Ref, key string) bool {
	if constructor, ok := table.Expr.(*parse.Table); ok && slices.ContainsFunc(constructor.Fields, func(field parse.Field) bool {
		name, ok := field.Key.(*parse.String)
		return ok && name.Value == key
	}) {
		return true
	}
	return slices.ContainsFunc(program.FieldWrites(key), func(write analyze.Write) bool {
		return program.Resolve(write.File, write.Target.(*parse.Index).Object) == table
	})
}

func (c ownFieldCheck) failsWithout(use parse.Expr) bool {
	_, isMethod := use.(*parse.Call)
	return (isMethod || failsOnNil(c.program, c.file, use) || c.isGivenToController(use)) && scope.GuardOf(c.program, c.file, use) == scope.Unguarded &&
		!mayFailHarmlessly(c.program, c.file, use)
}

// isGivenToController is true of a value for an output or the screen, which take nil without a word.
func (c ownFieldCheck) isGivenToController(use parse.Expr) bool {
	call, ok := c.program.Parent(c.file, use).(*parse.Call)
	return ok && c.program.IsController() && c.program.Callee(c.file, call).Decl != nil && c.program.UseOf(c.file, use) == analyze.Passed
}

func (c ownFieldCheck) hasAllItsFields(table kinds.Value) bool {
	// A host that runs many files together may add to a table that it knows by name.
	return kinds.Of(c.program).IsClosed(table) && (c.program.Profile.Globals.Complete || table.Origin.File != c.file || c.isLocal(table))
}

func (c ownFieldCheck) isLocal(table kinds.Value) bool {
	_, isDeclared := c.program.Parent(table.Origin.File, table.Origin.Expr).(*parse.Local)
	return isDeclared
}
