package axes

import (
	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Slip is code that treats one axis otherwise than its siblings do.
type Slip struct {
	Kind Kind
	// Node is the expression that is wrong, and Want is how its siblings have it. Want is empty for a length.
	Node parse.Expr
	Want string
	// Sibling is the code that sets the pattern.
	Sibling parse.Node
	// IsPlain says that no sensible program would mean it.
	IsPlain bool
	// With Inputs at Numbers, Node gives Got where the law calls for Meant.
	Inputs     []string
	Numbers    []float64
	Got, Meant float64
}

// A Kind says which law a slip breaks.
type Kind uint8

// The kinds of slip.
const (
	WrongAxis  Kind = iota // pasted, and one name not edited
	SameWave               // both coordinates take the cosine, or both the sine
	NoStep                 // the sibling is scaled by the frame's length
	NoScale                // a length that does not grow with its vector
	NoSymmetry             // a length that changes when its vector is mirrored
	NoZero                 // a distance from a point to itself
)

type checker struct {
	program *analyze.Program
	file    *parse.File
	keys    map[string]bool // the file's keys and strings; nil until needed
	slips   []Slip
}

// Slips lists those of one of a program's files.
func Slips(program *analyze.Program, file *parse.File) []Slip {
	known := analyze.Memo(program, func(*analyze.Program) map[*parse.File][]Slip { return map[*parse.File][]Slip{} })
	if _, done := known[file]; !done {
		c := &checker{program: program, file: file}
		c.checkRows()
		known[file] = c.slips
	}
	return known[file]
}

func (c *checker) parent(n parse.Node) parse.Node { return c.program.Parent(c.file, n) }

func (c *checker) place(n parse.Node) experiment.Place {
	return experiment.Place{Program: c.program, File: c.file, Node: n}
}

// operandAt returns the variable or the whole field that a name is part of.
func (c *checker) operandAt(n parse.Node) parse.Node {
	for {
		parent, isField := c.program.Parent(c.file, n).(*parse.Index)
		if !isField || !parent.Dot {
			return n
		}
		n = parent
	}
}

// isTable reports whether a variable, or the field that a key names, is indexed, and so is no coordinate.
func (c *checker) isTable(n parse.Node) bool {
	if e, ok := c.program.Parent(c.file, n).(*parse.Index); ok && e.Key == n {
		n = e
	}
	switch parent := c.program.Parent(c.file, n).(type) {
	case *parse.Index:
		return parent.Object == n
	case *parse.Call:
		return parent.Callee == n && parent.Method != nil
	}
	return false
}

// mentions reports whether a variable or a field is spelled within a node.
func (c *checker) mentions(within parse.Node, text string) (found bool) {
	parse.Walk(within, func(n parse.Node) bool {
		found = found || c.file.Text(n) == text
		return !found
	})
	return found
}

// termAround returns the whole product that a factor is part of, with the sums that it has in brackets.
func (c *checker) termAround(n parse.Node) parse.Node {
	for {
		switch parent := c.parent(n).(type) {
		case *parse.Paren, *parse.Unary:
			n = parent
		case *parse.Binary:
			if _, inBrackets := c.parent(parent).(*parse.Paren); !isProduct(parent) && !inBrackets {
				return n
			}
			n = parent
		default:
			return n
		}
	}
}

func isProduct(n parse.Node) bool {
	e, ok := n.(*parse.Binary)
	return ok && e != nil && (e.Op == parse.Mul || e.Op == parse.Div)
}
