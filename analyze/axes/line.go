// Package axes checks the laws which say that code treats x, y and z alike: sibling lines are
// the same but for their axis, and a length scales with its vector whichever way that points.
// It is gimbal's own, and may change.
//
// There is no list of the names of coordinates. Two names are twins if they differ in one
// letter, which is x, y or z in each, and the program has both.
package axes

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// longestLine is in bytes. What is pasted for each axis is a line or a short if statement.
const longestLine = 240

// A line is one of several pieces of code that may be siblings: a value with what it is assigned to, or a statement.
type line struct {
	target parse.Expr // nil if it has none
	body   parse.Node

	isRead bool
	tokens []token
	steps  []parse.Expr // its factors that are the frame's length, which are left out of tokens
}

// A token is a node of a line, in the order of the text.
type token struct {
	shape    shape
	text     string // of a name, a key or a literal
	node     parse.Node
	inTarget bool
}

// A shape is what two nodes must share to be in the same place of sibling lines.
type shape struct {
	kind  kind
	op    parse.Op
	count int // of a call's arguments or a block's statements
}

type kind uint8

const (
	other kind = iota
	name       // of a variable, or of a field
	literal
	field
	call
	operator
)

// read fills in the line's tokens, unless it is too long. It reports whether it has any.
func (l *line) read(isStep func(parse.Node) bool) bool {
	if span := l.body.Span(); l.isRead || span.End-span.Start > longestLine {
		return len(l.tokens) > 0
	}
	l.isRead, l.tokens = true, make([]token, 0, 16)
	inTarget := true
	var visit func(parse.Node)
	visit = func(n parse.Node) {
		if rest, step := withoutStep(n, isStep); step != nil {
			l.steps = append(l.steps, step)
			visit(rest)
			return
		}
		if _, isParen := n.(*parse.Paren); !isParen {
			t := tokenOf(n)
			t.inTarget = inTarget
			l.tokens = append(l.tokens, t)
		}
		parse.EachChild(n, visit)
	}
	if l.target != nil {
		visit(l.target)
	}
	inTarget = false
	visit(l.body)
	return true
}

// withoutStep splits a product with the frame's length.
func withoutStep(n parse.Node, isStep func(parse.Node) bool) (rest, step parse.Expr) {
	product, ok := n.(*parse.Binary)
	switch {
	case !ok || product.Op != parse.Mul:
	case isStep(product.Right):
		return product.Left, product.Right
	case isStep(product.Left):
		return product.Right, product.Left
	}
	return nil, nil
}

func tokenOf(n parse.Node) token {
	t := token{node: n}
	switch n := n.(type) {
	case *parse.Name:
		t.shape.kind, t.text = name, n.Name
	case *parse.String:
		t.shape.kind, t.text = name, n.Value
	case *parse.Number:
		t.shape.kind = literal
	case *parse.Index:
		t.shape.kind = field
	case *parse.Call:
		t.shape = shape{kind: call, count: len(n.Args)}
	case *parse.Binary:
		t.shape = shape{kind: operator, op: n.Op}
	case *parse.Unary:
		t.shape = shape{kind: operator, op: n.Op}
	case *parse.CompoundAssign:
		t.shape = shape{op: n.Op}
	case *parse.Block:
		t.shape.count = len(n.Stmts)
	}
	return t
}

// haveOneShape reports whether two lines differ only in their names and literals.
func haveOneShape(a, b *line) bool {
	if len(a.tokens) != len(b.tokens) {
		return false
	}
	for i := range a.tokens {
		if a.tokens[i].shape != b.tokens[i].shape {
			return false
		}
	}
	return true
}

const letters = "xyz"

// axisOf returns 0, 1 or 2 for the letter of an axis in either case, and -1 for any other.
func axisOf(letter byte) int { return strings.IndexByte(letters, letter|0x20) }

// twin returns a name with the letter at a position changed to another axis.
func twin(text string, position, axis int) string {
	return text[:position] + string(letters[axis]&^0x20|text[position]&0x20) + text[position+1:]
}

// axisPosition returns the one position at which two names differ, if they have an axis there, or else -1.
func axisPosition(a, b string) int {
	position := -1
	for i := 0; len(a) == len(b) && i < len(a); i++ {
		if a[i] == b[i] {
			continue
		}
		if position >= 0 || axisOf(a[i]) < 0 || axisOf(b[i]) < 0 || axisOf(a[i]) == axisOf(b[i]) {
			return -1
		}
		position = i
	}
	return position
}

// A row is lines that stand side by side, any two or three of which may be siblings.
type row struct {
	lines []line
	isSum bool
}

// eachRow visits the rows of a file: statements in a block, values in a list, and the terms of a sum or a condition.
// The row's memory is used again after each visit.
func eachRow(file *parse.File, visit func(row)) {
	var r row
	add := func(target parse.Expr, body parse.Node) { r.lines = append(r.lines, line{target: target, body: body}) }
	inChain := map[parse.Node]bool{}
	parse.Walk(file.Main, func(n parse.Node) bool {
		r = row{lines: r.lines[:0]}
		switch n := n.(type) {
		case *parse.Block:
			for _, stmt := range n.Stmts {
				addStatement(stmt, add)
			}
		case *parse.Table:
			for _, item := range n.Fields {
				add(item.Key, item.Value)
			}
		case *parse.Call:
			for _, arg := range n.Args {
				add(nil, arg)
			}
		case *parse.Return:
			for _, value := range n.Values {
				add(nil, value)
			}
		case *parse.Binary:
			if (n.Op == parse.Add || n.Op == parse.And || n.Op == parse.Or) && !inChain[n] {
				r.isSum = n.Op == parse.Add
				for _, term := range chain(n, inChain) {
					add(nil, term)
				}
			}
		}
		if len(r.lines) > 1 {
			visit(r)
		}
		return true
	})
}

func addStatement(stmt parse.Stmt, add func(parse.Expr, parse.Node)) {
	switch s := stmt.(type) {
	case *parse.Local:
		for i := range min(len(s.Names), len(s.Values)) {
			add(s.Names[i], s.Values[i])
		}
	case *parse.Assign:
		for i := range min(len(s.Targets), len(s.Values)) {
			add(s.Targets[i], s.Values[i])
		}
	default:
		add(nil, stmt)
	}
}

// chain returns the operands of a + b + c, and marks the operators within it.
func chain(e *parse.Binary, inner map[parse.Node]bool) []parse.Expr {
	terms := []parse.Expr{e.Right}
	for left, ok := e.Left.(*parse.Binary); ok && left.Op == e.Op; left, ok = e.Left.(*parse.Binary) {
		e, inner[left] = left, true
		terms = append(terms, e.Right)
	}
	terms = append(terms, e.Left)
	slices.Reverse(terms)
	return terms
}
