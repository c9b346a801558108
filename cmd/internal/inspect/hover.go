package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// mostForms keeps a hover on the screen where a function takes a vector or three numbers in several places.
const mostForms = 6

// At says what is known of the expression at an offset in a file's code: the signature of an engine's function,
// what a helper computes, or a value's unit and range. The text is plain, and empty if nothing is known.
func At(program *analyze.Program, file *parse.File, offset int) (span parse.Span, text string) {
	e := expressionAt(file, offset)
	if e == nil {
		return span, ""
	}
	if call, ok := program.Parent(file, e).(*parse.Call); ok && call.Method == e {
		return e.Span(), describeMethod(program, file, call)
	}
	ref, name := program.Resolve(file, e), parse.DottedName(e)
	if ref.Decl != nil && ref.Decl.Func != nil && !ref.Decl.Unavailable {
		return e.Span(), describeFunction(cmp.Or(ref.Path, name), ref.Decl)
	}
	if text = describeHelper(program, ref.Function()); text == "" {
		_, text = angles.At(program, e)
	}
	if text != "" && name != "" {
		text = name + ": " + text
	}
	return e.Span(), text
}

// expressionAt returns the innermost expression at an offset. A field's name stands for the whole field.
func expressionAt(file *parse.File, offset int) (found parse.Expr) {
	parse.Walk(file.Main.Body, func(n parse.Node) bool {
		if span := n.Span(); offset < span.Start || offset >= span.End {
			return false
		}
		if index, ok := found.(*parse.Index); ok && index.Dot && index.Key == n {
			return false
		}
		// In "function f() end", the function's span takes in the name before it.
		if parse.DottedName(found) != "" && !found.Span().Contains(n.Span()) {
			return false
		}
		found, _ = n.(parse.Expr) // nil for a statement in a function's body
		return true
	})
	return found
}

func describeHelper(program *analyze.Program, function *parse.Function) string {
	if meaning := probe.Of(program).Meaning(function); meaning != nil {
		return meaning.Describe(function)
	}
	return ""
}

// describeMethod asks the graph, which knows the receiver's class or else goes by the method's name.
func describeMethod(program *analyze.Program, file *parse.File, node *parse.Call) string {
	name := node.Method.Value
	for _, call := range flow.Of(program).Calls {
		if call.Node == node && call.Signature != nil && call.Callee.Decl != nil {
			return describeFunction(name, call.Callee.Decl)
		}
	}
	if text := describeHelper(program, program.Callee(file, node).Function()); text != "" {
		return name + ": " + text
	}
	return ""
}

func describeFunction(name string, decl *profile.Value) string {
	var lines, faults []string
	for _, s := range decl.Func.Signatures {
		callee := name
		if s.IsMethod() {
			callee = s.Params[0].TypeText() + ":" + decl.Name
		}
		if line := s.Text(callee); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		if s.Bug != "" && faults == nil {
			faults = append(faults, "The engine has a fault here: "+s.Bug+".")
		}
	}
	if more := len(lines) - mostForms; more > 1 {
		lines = append(lines[:mostForms], fmt.Sprintf("and %d more forms", more))
	}
	if callback := decl.Func.Signatures[0].OnlyIn; callback != "" {
		lines = append(lines, "Only in "+callback+".")
	}
	if decl.Doc != "" {
		lines = append(lines, decl.Doc)
	}
	return strings.Join(append(lines, faults...), "\n")
}
