package axes

import (
	"math/bits"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/parse"
)

// A row is lines that stand side by side, any two or three of which may be siblings.
// Its memory serves one row after another.
type row struct {
	*checker
	reader
	lines []line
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
		r.check(false)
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
	r.check(false)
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
		r.check(false)
	}
}

// checkChain checks the operands of a + b + c, given its last operator.
func (r *row) checkChain(e *parse.Binary) {
	if outer, ok := r.program.Parent(r.file, e).(*parse.Binary); ok && outer.Op == e.Op && outer.Left == e {
		return
	}
	op, first := e.Op, parse.Expr(e)
	for more := true; more && e.Op == op; e, more = first.(*parse.Binary) {
		r.add(nil, e.Right)
		first = e.Left
	}
	r.add(nil, first)
	slices.Reverse(r.lines)
	// In "x < left or x > right or y < top or y > bottom", siblings stand two apart.
	const fewestInTurn = 4
	var inTurn []line
	if op != parse.Add && len(r.lines) >= fewestInTurn && len(r.lines)%2 == 0 {
		inTurn = slices.Clone(r.lines)
	}
	found := len(r.slips)
	r.check(op == parse.Add)
	for first := 0; first < 2 && inTurn != nil && len(r.slips) == found; first++ {
		for i := first; i < len(inTurn); i += 2 {
			r.add(nil, inTurn[i].body)
		}
		r.check(false)
	}
}

func (r *row) add(target parse.Expr, body parse.Node) {
	r.lines = append(r.lines, line{target: target, body: body})
}

// check compares the lines that have been added, and takes them away.
func (r *row) check(isSum bool) {
	found := len(r.slips)
	for i := 0; i+1 < len(r.lines); i++ {
		switch {
		case !r.isLikeNext(i, isSum):
		case r.isLikeNext(i+1, isSum) && r.compare(r.lines[i:i+3], isSum):
			i += 2
		case r.compare(r.lines[i:i+2], isSum):
			i++
		}
	}
	if isSum && len(r.slips) == found {
		r.checkLength(r.lines)
	}
	r.lines, r.tokens = r.lines[:0], r.tokens[:0]
}

func (r *row) isLikeNext(i int, isSum bool) bool {
	if i+1 >= len(r.lines) {
		return false
	}
	a, b := &r.lines[i], &r.lines[i+1]
	if !mayBeAlike(a, b) || !r.mayHaveAxes(a, b, isSum) {
		return false
	}
	r.read(a)
	r.read(b)
	return haveOneShape(a, b)
}

// mayBeAlike spares reading the lines of data, and the many that compute nothing.
func mayBeAlike(a, b *line) bool {
	computes := func(l *line) bool {
		switch e := l.body.(type) {
		case *parse.Binary:
			return e.Op != parse.Concat
		case *parse.Unary, *parse.Paren, *parse.CompoundAssign, *parse.If:
			return true
		case *parse.Call, *parse.Index, *parse.Name:
			return l.target != nil
		}
		return false
	}
	return computes(a) && computes(b) && (a.target == nil) == (b.target == nil)
}

// mayHaveAxes is a quick test of two lines' texts. Siblings use two of the letters x, y and z, or are equal by mistake.
func (c *checker) mayHaveAxes(a, b *line, isSum bool) bool {
	var seen uint
	for _, n := range [...]parse.Node{a.target, a.body, b.target, b.body} {
		if n == nil {
			continue
		}
		text := c.file.Text(n)
		if len(text) > longestLine {
			return false
		}
		for i := range len(text) {
			if axis := (text[i] | 0x20) - 'x'; axis < 3 {
				seen |= 1 << axis
			}
		}
	}
	hasSizes := seen != 0 && strings.ContainsAny(c.file.Text(a.body), "wW") && strings.ContainsAny(c.file.Text(b.body), "hH")
	return bits.OnesCount(seen) > 1 || isSum && seen != 0 || hasSizes || c.file.Text(a.body) == c.file.Text(b.body)
}
