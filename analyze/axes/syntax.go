package axes

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file asks where a name stands.

func (c *checker) parent(n parse.Node) parse.Node { return c.program.Parent(c.file, n) }

func (c *checker) place(n parse.Node) experiment.Place {
	return experiment.Place{Program: c.program, File: c.file, Node: n}
}

// operandAt returns the variable or the whole field that a name is part of.
func (c *checker) operandAt(n parse.Node) parse.Node {
	for {
		parent, isField := c.parent(n).(*parse.Index)
		if !isField || !parent.Dot {
			return n
		}
		n = parent
	}
}

// objectAt returns the field that a key names, or else the variable itself.
func (c *checker) objectAt(n parse.Node) parse.Node {
	if e, ok := c.parent(n).(*parse.Index); ok && e.Key == n && (e.Dot || isQuoted(n)) {
		return e
	}
	return n
}

// picksFromList reports whether a variable is the i of list[i].x.
func (c *checker) picksFromList(n parse.Node) bool {
	item, ok := c.parent(n).(*parse.Index)
	return ok && item.Key == n && c.objectAt(n) == n && c.isTable(item)
}

// isTable reports whether a variable, or the field that a key names, is indexed, and so is no coordinate.
func (c *checker) isTable(n parse.Node) bool {
	n = c.objectAt(n)
	switch parent := c.parent(n).(type) {
	case *parse.Index:
		return parent.Object == n
	case *parse.Call:
		return parent.Callee == n && parent.Method != nil
	}
	return false
}

// isUnread reports whether an expression only goes into a local variable that nothing reads.
func (c *checker) isUnread(n parse.Node) bool {
	for {
		switch parent := c.parent(n).(type) {
		case *parse.Local:
			i := slices.IndexFunc(parent.Values, func(value parse.Expr) bool { return value == n })
			_, isCall := n.(*parse.Call)
			return 0 <= i && i < len(parent.Names) && parent.Names[i].Var.Reads == 0 && !isCall
		case *parse.Call:
			if !strings.HasPrefix(c.program.Callee(c.file, parent).Path, "math.") {
				return false
			}
			n = parent
		case parse.Expr:
			n = parent
		default:
			return false
		}
	}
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

func (c *checker) isCalled(n parse.Node) bool {
	call, ok := c.parent(c.operandAt(n)).(*parse.Call)
	return ok && (call.Callee == c.operandAt(n) || call.Method == n)
}

func (c *checker) isCallee(n parse.Node) bool {
	call, ok := c.parent(n).(*parse.Call)
	return ok && call.Callee == n
}

// A wording is the short pieces of code that one function spells.
type wording struct {
	operands map[string]bool
	// compared holds the two sides of each comparison, both ways round, and listed each two neighbours in a list.
	compared, listed map[[2]string]bool
}

func (c *checker) wordingAround(n parse.Node) *wording {
	const longest = 80
	function := c.program.FunctionAround(c.file, n)
	if c.wordings[function] != nil {
		return c.wordings[function]
	}
	w := &wording{map[string]bool{}, map[[2]string]bool{}, map[[2]string]bool{}}
	addPairs := func(set map[[2]string]bool, list ...parse.Expr) {
		for i := 0; i+1 < len(list); i++ {
			if size(list[i]) <= longest && size(list[i+1]) <= longest {
				set[[2]string{c.file.Text(list[i]), c.file.Text(list[i+1])}] = true
			}
		}
	}
	parse.Walk(function, func(n parse.Node) bool {
		switch e := n.(type) {
		case *parse.Name, *parse.Index:
			if size(e) <= longest {
				w.operands[c.file.Text(e)] = true
			}
		case *parse.Binary:
			if e.Op.IsComparison() {
				addPairs(w.compared, e.Left, e.Right, e.Left)
			}
		case *parse.Call:
			addPairs(w.listed, e.Args...)
		case *parse.Return:
			addPairs(w.listed, e.Values...)
		}
		return true
	})
	c.wordings[function] = w
	return w
}
