package rules

import (
	"fmt"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/scope"
	"github.com/gimbal-lua/gimbal/analyze/spelling"
	"github.com/gimbal-lua/gimbal/parse"
)

func init() {
	register(&Rule{
		Name:       "misspelt-write",
		Group:      groupLua,
		Severities: []Severity{Warning, Hint},
		Summary:    "An assignment to a name that nothing reads, in place of one that is read",
		Explanation: `Assigning to a misspelt name makes a new variable or field, and the one that was meant keeps its old value.
The same happens when a local is set from outside its scope. For a field it is a hint, unless the script uses the right spelling on the same table.`,
		Quiet: "It leaves alone names that any file of the project reads or quotes, and names that differ on purpose, such as `posX` and `posY`.",
		Bad:   "last = 0\nfunction step(height)\n  print(height - last)\n  lsat = height\nend\n",
		Good:  "last = 0\nfunction step(height)\n  print(height - last)\n  last = height\nend\n",
		check: checkMisspeltWrites,
	})
}

func checkMisspeltWrites(p *pass) {
	for file, assign := range statements[*parse.Assign](p) {
		for _, target := range assign.Targets {
			if assign.Declares {
				break
			}
			switch target := target.(type) {
			case *parse.Name:
				if target.Var == nil && target.Env == nil && !p.program.Mentions(file, target.Name).Has(analyze.GlobalRead) && p.mayLookInto(file) {
					checkGlobalWrite(p, file, target)
				}
			case *parse.Index:
				if key, _ := target.FieldName(); target.Dot && len(p.program.FieldWrites(key)) == 1 && p.program.Mentions(file, key) == analyze.KeySet {
					checkFieldWrite(p, file, target, key)
				}
			}
		}
	}
}

func checkGlobalWrite(p *pass, file *parse.File, target *parse.Name) {
	program, name := p.program, target.Name
	if name == "_" || program.Profile.Globals.Field(name) != nil || slices.Contains(program.Settings.Globals, name) {
		return
	}
	finding := Finding{Place: at(file, target), Severity: Warning}
	if local := localOutOfReach(program, file, target); local != nil {
		finding.Message = fmt.Sprintf("this sets a global that nothing reads, and not the local %s", name)
		finding.Notes = []Note{note(file, local.Decl, "this local is seen only by the code below it")}
		finding.Help = "move its declaration above this assignment"
	} else if meant := meantVariable(program, file, target); meant != "" {
		finding.Message = fmt.Sprintf("nothing reads %s%s", name, didYouMean(meant))
		finding.Fix = replacement("Write "+meant, target, meant)
	} else {
		return
	}
	if !program.MentionedAnywhere(name, analyze.GlobalRead|analyze.InString) {
		p.report(finding)
	}
}

// localOutOfReach finds a local of the same name that a function would see if it were declared earlier.
func localOutOfReach(program *analyze.Program, file *parse.File, target *parse.Name) *parse.Variable {
	writer := program.FunctionAround(file, target)
	for _, variable := range file.Variables {
		isOuter := variable.Name == target.Name && variable.Owner != writer && variable.Reads > 0
		if isOuter && scope.Extent(program, file, variable).Span().Contains(target.Span()) {
			return variable
		}
	}
	return nil
}

func meantVariable(program *analyze.Program, file *parse.File, target *parse.Name) string {
	meant := spelling.Typo(target.Name, program.Words(file, analyze.GlobalRead))
	if len(program.GlobalWrites(meant)) == 0 {
		meant = spelling.Typo(target.Name, scope.Visible(program, file, target))
	}
	// A first letter in another case is often a class beside its object, unless nothing else updates the variable.
	isOtherThing := meant != "" && meant[0] != target.Name[0] && !isNeverUpdated(program, meant)
	if meant == "" || isOtherThing || makesAlias(program.Parent(file, target), meant, target.Name) {
		return ""
	}
	return meant
}

func isNeverUpdated(program *analyze.Program, global string) bool {
	writes := program.GlobalWrites(global)
	return len(writes) == 1 && isPlaceholder(writes[0].Value)
}

// makesAlias recognises "M.get_name = M.getName", which offers a value in another style on purpose.
func makesAlias(assignment parse.Node, source, target string) bool {
	return spelling.DiffersInStyle(source, target) && slices.ContainsFunc(assignment.(*parse.Assign).Values, func(value parse.Expr) bool {
		_, name := splitPath(parse.DottedName(value))
		return name == source
	})
}

func checkFieldWrite(p *pass, file *parse.File, target *parse.Index, key string) {
	program := p.program
	if !p.mayLookInto(file) {
		return
	}
	meant := spelling.Typo(key, program.Words(file, analyze.KeyRead))
	if meant == "" || !program.Mentions(file, meant).Has(analyze.KeySet) || makesAlias(program.Parent(file, target), meant, key) {
		return
	} else if program.MentionedAnywhere(key, analyze.KeyRead|analyze.InString) {
		return
	}
	finding := Finding{
		Place: at(file, target), Severity: Hint, Fix: replacement("Write "+meant, target.Key, meant),
		Message: fmt.Sprintf("nothing reads the field %s%s", key, didYouMean(meant)),
	}
	if sibling := fieldOfSameObject(program, file, target.Object, meant); sibling != nil && key[0] == meant[0] {
		finding.Severity, finding.Notes = Warning, []Note{note(file, sibling, "here it is spelt %s", meant)}
	}
	p.report(finding)
}

// fieldOfSameObject finds a use of a key on the same variable as object, or on the self of another method.
func fieldOfSameObject(program *analyze.Program, file *parse.File, object parse.Expr, key string) *parse.Index {
	for _, index := range program.Fields(file) {
		if name, _ := index.FieldName(); name == key && (analyze.Same(index.Object, object) || isSelf(index.Object) && isSelf(object)) {
			return index
		}
	}
	return nil
}

func isSelf(e parse.Expr) bool {
	name, ok := e.(*parse.Name)
	return ok && name.Name == "self"
}
