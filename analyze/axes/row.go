package axes

import (
	"slices"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/parse"
)

// A row is lines that stand side by side, any two of which may be siblings.
// Its memory serves one row after another.
type row struct {
	*checker
	reader
	lines []line
	op    parse.Op // between them, if they are operands
}

var spareRows = sync.Pool{New: func() any { return &row{} }}

// checkRows checks those of the file: statements in a block, values in a list, and the terms of a sum or a condition.
func (c *checker) checkRows() {
	r := spareRows.Get().(*row)
	r.checker, r.isStep = c, func(n parse.Node) bool { return timing.IsStep(c.program, n) }
	nodes := c.program.Nodes(c.file)
	for _, block := range c.program.Blocks(c.file) {
		r.checkBlock(block)
	}
	for _, table := range nodes.Tables {
		for _, item := range table.Fields {
			r.add(item.Key, item.Value)
		}
		r.check(parse.NoOp)
	}
	for _, call := range c.program.Calls(c.file) {
		r.checkList(call.Args)
	}
	for _, e := range nodes.Binaries {
		if e.Op == parse.Add || e.Op == parse.And || e.Op == parse.Or {
			r.checkChain(e)
		} else if e.Op == parse.Sub {
			c.checkCross(e)
		}
	}
	c.checkArguments()
	clear(r.tokens[:cap(r.tokens)])
	clear(r.lines[:cap(r.lines)])
	r.checker, r.isStep, r.line = nil, nil, nil
	spareRows.Put(r)
}

func (r *row) checkBlock(block *parse.Block) {
	for _, stmt := range block.Stmts {
		switch s := stmt.(type) {
		case *parse.Local:
			for i := range min(len(s.Names), len(s.Values)) {
				r.add(s.Names[i], s.Values[i])
			}
		case *parse.Assign:
			for i := range min(len(s.Targets), len(s.Values)) {
				r.add(s.Targets[i], s.Values[i])
			}
		default:
			r.add(nil, stmt)
		}
	}
	r.check(parse.NoOp)
	for _, stmt := range block.Stmts {
		if s, ok := stmt.(*parse.Return); ok {
			r.checkList(s.Values)
		}
	}
}

func (r *row) checkList(values []parse.Expr) {
	if len(values) > 1 {
		for _, value := range values {
			r.add(nil, value)
		}
		r.check(parse.NoOp)
	}
}

// checkChain checks the operands of a + b + c, given its last operator.
func (r *row) checkChain(e *parse.Binary) {
	if outer, ok := r.parent(e).(*parse.Binary); ok && outer.Op == e.Op && outer.Left == e {
		return
	}
	op, first := e.Op, parse.Expr(e)
	for more := true; more && e.Op == op; e, more = first.(*parse.Binary) {
		r.add(nil, e.Right)
		first = e.Left
	}
	r.add(nil, first)
	slices.Reverse(r.lines)
	r.check(op)
}

func (r *row) add(target parse.Expr, body parse.Node) {
	r.lines = append(r.lines, line{target: target, body: body})
}

// furthest is how many lines apart siblings may stand, as they do in "x < left or x > right or y < top or y > bottom".
const furthest = 3

// check compares the lines that have been added, and takes them away.
func (r *row) check(op parse.Op) {
	found := len(r.slips)
	r.op = op
	for i := range r.lines {
		for j := i + 1; j < len(r.lines) && j <= i+furthest; j++ {
			if r.areAlike(&r.lines[i], &r.lines[j]) && r.compare(i, j) {
				break
			}
		}
	}
	if op == parse.Add && len(r.slips) == found {
		r.checkLength(r.lines)
	}
	r.lines, r.tokens = r.lines[:0], r.tokens[:0]
}

// compare checks two lines of one shape, and reports whether it found a slip.
func (r *row) compare(i, j int) bool {
	a, b := &r.lines[i], &r.lines[j]
	p, ok := r.pairOf(a, b)
	if !ok {
		return false
	}
	p.areApart = p.areApart || j > i+1 && r.op == parse.NoOp
	around := r.lines[max(0, i-furthest):min(len(r.lines), j+furthest+1)]
	// Of three lines, two may share the cosine of a pitch.
	arePolar := r.op == parse.NoOp && j == i+1 && !p.isOfAngles() && (j+1 == len(r.lines) || !r.areAlike(b, &r.lines[j+1]) || r.isOfOtherPoint(p, &r.lines[j+1]))
	switch {
	case len(p.own) > 0:
		areSteps := j == i+1 && r.op != parse.Add && (a.target != nil || p.renamed == 0 || !isLeaf(a.body) && !isLeaf(b.body))
		return r.checkAxes(p, around) || areSteps && r.checkSteps(p) || arePolar && r.checkWaves(p)
	case p.renamed > 0 || j > i+1:
		return false
	case p.items > 0 && r.op == parse.NoOp:
		return r.checkAxes(p, around)
	}
	return r.checkRepeat(p, r.lines[:i]) || arePolar && a.target == nil && r.file.Text(a.body) == r.file.Text(b.body) && r.checkWaves(p)
}

// isOfOtherPoint reports whether the line after a pair is not the one for the third axis.
func (r *row) isOfOtherPoint(p pair, next *line) bool {
	third, _ := r.pairOf(p.lines[1], next)
	return len(third.own) == 0 || third.axes[1] == p.axes[0]
}

// areAlike reports whether two lines have one shape. Its first tests spare reading data, and the many that have nothing to do with each other.
func (r *row) areAlike(a, b *line) bool {
	shorter, longer := min(size(a.body), size(b.body)), max(size(a.body), size(b.body))
	switch {
	case longer > min(longestLine, shorter+shorter/4+len(" * FrameTime()")) || (a.target == nil) != (b.target == nil):
		return false
	case outlineOf(a.body) != outlineOf(b.body):
		return false
	case (!r.mayHaveAxis(a) || !r.mayHaveAxis(b)) && (!isProduct(a.body) && outlineOf(a.body).count != 1 || r.file.Text(a.body) != r.file.Text(b.body)):
		return false
	}
	r.read(a)
	r.read(b)
	return haveOneShape(a, b) && !slices.ContainsFunc(a.tokens[1:], func(t token) bool { return t.shape.kind == function && t.node != a.body })
}

// outlineOf returns the shape of a call, or of the statement that makes one, and the zero shape for anything else.
func outlineOf(n parse.Node) shape {
	if statement, ok := n.(*parse.CallStmt); ok {
		n = statement.Call
	}
	if _, isCall := n.(*parse.Call); !isCall {
		return shape{}
	}
	return tokenOf(n).shape
}

func (r *row) mayHaveAxis(l *line) bool {
	switch l.body.(type) {
	case *parse.Table, *parse.String, *parse.Number, *parse.Bool, *parse.Nil:
		return false
	}
	if !l.isScanned {
		l.isScanned, l.hasAxis = true, mayNameAxis(r.file.Text(l.body)) || l.target != nil && mayNameAxis(r.file.Text(l.target))
	}
	return l.hasAxis
}

func isLeaf(n parse.Node) bool {
	e, ok := n.(parse.Expr)
	return ok && parse.DottedName(e) != ""
}
