// Package axes checks the laws which say that code treats x, y and z alike: sibling lines are
// the same but for their axis, and a length scales with its vector whichever way that points.
// It is gimbal's own, and may change.
//
// There is no list of the names of coordinates. Two names are twins if they differ in one
// letter, which is x, y or z in each, or in a width and a height, and the program has both.
package axes

import (
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/parse"
)

// longestLine is in bytes. What is pasted for each axis is a line or a short block.
const longestLine = 600

func size(n parse.Node) int { return n.Span().End - n.Span().Start }

// A line is one of several pieces of code that may be siblings: a value with what it is assigned to, or a statement.
type line struct {
	target parse.Expr // nil if it has none
	body   parse.Node

	tokens []token      // nil until it is read
	steps  []parse.Expr // its factors that are the frame's length, which are left out of tokens

	isScanned, hasAxis bool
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
	function
	operator
)

// A reader turns lines into tokens.
type reader struct {
	isStep   func(parse.Node) bool
	tokens   []token // of the lines of one row
	line     *line
	inTarget bool
}

// read fills in a line's tokens, once.
func (r *reader) read(l *line) {
	if l.tokens != nil {
		return
	}
	first := len(r.tokens)
	if r.line, r.inTarget = l, true; l.target != nil {
		r.visit(l.target)
	}
	r.inTarget = false
	r.visit(l.body)
	l.tokens = slices.Clip(r.tokens[first:])
}

func (r *reader) visit(n parse.Node) {
	if rest, step := withoutStep(n, r.isStep); step != nil {
		r.line.steps = append(r.line.steps, step)
		r.visit(rest)
		return
	}
	if _, isParen := n.(*parse.Paren); !isParen {
		t := tokenOf(n)
		t.inTarget = r.inTarget
		r.tokens = append(r.tokens, t)
	}
	parse.EachChild(n, r.visit)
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
		t.shape.kind, t.text = literal, strconv.FormatFloat(n.Float, 'g', -1, 64)
	case *parse.Bool:
		t.shape.kind, t.text = literal, strconv.FormatBool(n.Value)
	case *parse.Function:
		t.shape.kind = function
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
