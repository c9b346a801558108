package experiment

import (
	"fmt"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Rewrite is the smallest piece of code that holds an edit, as it is and as it would be.
type Rewrite struct {
	// Place is that piece: an expression, or an assignment whose list of values the edit extends.
	Place
	old, new string
	// isList says that old and new are statements which start with a list of values.
	isList bool
}

// RewriteOf returns the piece of code that putting text in place of a span would change.
// It reports false if the edit is not to an expression or a list of them.
func RewriteOf(program *analyze.Program, file *parse.File, span parse.Span, text string) (Rewrite, bool) {
	r := Rewrite{Place: Place{program, file, nodeAround(program, file, span)}}
	whole := r.Node.Span()
	switch node := r.Node.(type) {
	case *parse.Function:
		return r, false
	case *parse.Block:
		next := slices.IndexFunc(node.Stmts, func(s parse.Stmt) bool { return s.Span().Start >= span.End })
		if next < 1 || len(ValuesOf(node.Stmts[next-1])) == 0 {
			return r, false
		}
		r.Node, r.isList = node.Stmts[next-1], true
		whole = parse.Span{Start: ValuesOf(node.Stmts[next-1])[0].Span().Start, End: node.Stmts[next].Span().End}
	case parse.Stmt:
		return r, false
	case *parse.Call:
		if _, isStatement := program.Parent(file, node).(*parse.CallStmt); isStatement && span == whole {
			return r, false
		}
	}
	if !whole.Contains(span) {
		return r, false
	}
	r.old = file.Code[whole.Start:whole.End]
	r.new = file.Code[whole.Start:span.Start] + text + file.Code[span.End:whole.End]
	return r, true
}

// ValuesOf returns the values that a statement assigns or returns.
func ValuesOf(s parse.Stmt) []parse.Expr {
	switch s := s.(type) {
	case *parse.Local:
		return s.Values
	case *parse.Assign:
		return s.Values
	case *parse.Return:
		return s.Values
	}
	return nil
}

// nodeAround returns the innermost node that holds a span and has a value of its own:
// a key stands for its field, and a callee for its call. What is inserted at an edge lies outside.
func nodeAround(program *analyze.Program, file *parse.File, span parse.Span) parse.Node {
	holds := func(n parse.Node) bool {
		return n.Span().Contains(span) && (span.Start < span.End || n.Span().Start < span.Start && span.End < n.Span().End)
	}
	var around parse.Node = file.Main.Body
	for inner := around; inner != nil; {
		around, inner = inner, nil
		if block, ok := around.(*parse.Block); ok {
			i := sort.Search(len(block.Stmts), func(i int) bool { return block.Stmts[i].Span().End >= span.End })
			if i < len(block.Stmts) && holds(block.Stmts[i]) {
				inner = block.Stmts[i]
			}
			continue
		}
		parse.EachChild(around, func(child parse.Node) {
			if holds(child) {
				inner = child
			}
		})
	}
	for isNamePart(program.Parent(file, around), around) {
		around = program.Parent(file, around)
	}
	return around
}

func isNamePart(parent, child parse.Node) bool {
	switch parent := parent.(type) {
	case *parse.Index:
		return parent.Dot
	case *parse.Call:
		return parent.Callee == child || parent.Method == child
	}
	return false
}

// asBlock makes statements that return what a piece of code gives.
func (r Rewrite) asBlock(code string) string {
	if r.isList {
		return fmt.Sprintf("local _1, _2, _3, _4 = %s\nreturn _1, _2, _3, _4", code)
	}
	return "return " + code
}

// Fits reports whether the new code parses, stays one operand of what is around it, and
// brings in only names that mean at its place what they should.
func (r Rewrite) Fits() bool {
	parsed := func(code string) *parse.File { return parse.Parse(parse.NewScript("", code), r.Program.Dialect) }
	before, after := parsed(r.asBlock(r.old)), parsed(r.asBlock(r.new))
	isUnknown := func(name *parse.Name) bool {
		isOld := slices.ContainsFunc(before.Globals, func(old *parse.Name) bool { return old.Name == name.Name })
		return !isOld && !r.Knows(name.Name)
	}
	if len(after.Errors) > 0 || slices.ContainsFunc(after.Globals, isUnknown) {
		return false
	}
	parent := r.Program.Parent(r.File, r.Node)
	switch parent.(type) {
	case *parse.Binary, *parse.Unary:
	default:
		return true
	}
	head := "return " + r.File.Code[parent.Span().Start:r.Node.Span().Start]
	whole := parsed(head + r.new + r.File.Code[r.Node.Span().End:parent.Span().End])
	isOperand := false
	parse.Walk(whole.Main, func(n parse.Node) bool {
		isOperand = isOperand || n.Span().Start >= len(head) && whole.Text(n) == strings.TrimSpace(r.new)
		return !isOperand
	})
	return isOperand
}

// A Trial is one run of the old code and one of the new, on the same inputs.
type Trial struct {
	Inputs        []float64
	Before, After Outcome
}

// Trials yields a trial for each of the [Samples], or none if the code cannot be run. Where the new code
// is written around the old, there are also trials in which the old is one input: a cosine passes 1
// on so few inputs that no sample would show what a clamp then does.
func (r Rewrite) Trials() iter.Seq[Trial] {
	const whole = "_whole"
	return func(yield func(Trial) bool) {
		isAround := !r.isList && strings.Count(r.new, r.old) == 1 && parse.DottedName(r.Node.(parse.Expr)) == ""
		if r.try(r.old, r.new, yield) && isAround {
			r.try(whole, strings.Replace(r.new, r.old, " "+whole+" ", 1), yield)
		}
	}
}

// try reports whether all its trials were taken.
func (r Rewrite) try(old, new string, yield func(Trial) bool) bool {
	bench := &Bench{Place: r.Place}
	before, after := bench.Block(r.asBlock(old)), bench.Block(r.asBlock(new))
	if before == nil || after == nil {
		return false
	}
	for inputs := range Samples(len(bench.Inputs)) {
		if !yield(Trial{inputs, before.Run(inputs), after.Run(inputs)}) {
			return false
		}
	}
	return true
}
