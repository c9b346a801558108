package orient

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/parse"
)

// largestRow is in operators and operands. A row of a rotation matrix times a vector has about 40.
const largestRow = 96

// A term is an expression of sums and products as it is written, over atoms.
type term struct {
	op          flow.Op // Add, Sub, Mul or Neg; any other is a leaf
	left, right *term
	node        parse.Node
	value       *flow.Value
	atom        atom
	negated     bool // a leaf whose sign is flipped somewhere else, as by s = -sin(a)
	turns       bool // it has a sine or a cosine in it
}

// An atom is a number that a formula takes as given.
type atom struct {
	kind    atomKind
	index   int     // which variable, or which angle
	literal float64 // for a numeral
}

type atomKind uint8

const (
	variable atomKind = iota
	sine
	cosine
	numeral
)

func (t *term) isLeaf() bool { return t.left == nil }
func (t *term) isSum() bool  { return t.op == flow.Add || t.op == flow.Sub }

// walk visits t and the terms within it, in the order of the text.
func (t *term) walk(visit func(*term)) {
	if t.left != nil && t.right != nil {
		t.left.walk(visit)
		visit(t)
		t.right.walk(visit)
		return
	}
	if visit(t); t.left != nil {
		t.left.walk(visit)
	}
}

func (t *term) hasVariable() (found bool) {
	t.walk(func(t *term) { found = found || t.isLeaf() && t.atom.kind == variable })
	return found
}

func (t *term) countTurns() (count int) {
	t.walk(func(t *term) {
		if t.isLeaf() && t.turns {
			count++
		}
	})
	return count
}

// A point gives numbers to the atoms. Each of its two parts picks one of many sets.
type point struct{ variables, angles int }

func (p point) number(a atom) float64 {
	switch a.kind {
	case variable:
		return float64((a.index*a.index*7+a.index*3+p.variables*(a.index*5+11))%23+2) + float64(a.index*p.variables)/7
	case sine:
		return rt.Sin(p.angle(a.index))
	case cosine:
		return rt.Cos(p.angle(a.index))
	}
	return a.literal
}

func (p point) angle(index int) float64 {
	return math.Round(10*(0.5+0.3*float64(index)+float64(p.angles)*(1.7+0.9*float64(index*index)))) / 10
}

func (t *term) at(p point) float64 {
	switch {
	case t.isLeaf() && t.negated:
		return -p.number(t.atom)
	case t.isLeaf():
		return p.number(t.atom)
	case t.op == flow.Add:
		return t.left.at(p) + t.right.at(p)
	case t.op == flow.Sub:
		return t.left.at(p) - t.right.at(p)
	case t.op == flow.Mul:
		return t.left.at(p) * t.right.at(p)
	}
	return -t.left.at(p)
}

// A row is one number of what may be a vector formula.
type row struct {
	*term                // its core, without the offset and the scale around it
	whole    *flow.Value // as written
	node     parse.Node
	sound    bool // it is part of a formula that is right
	reported bool
	index    int // its place in the sheet
}

// hasBothWaves tells a row of a rotation from one of an isometric view, which has only cosines or only sines.
func (r *row) hasBothWaves() bool {
	var has [numeral + 1]bool
	r.walk(func(t *term) { has[t.atom.kind] = has[t.atom.kind] || t.isLeaf() })
	return has[sine] && has[cosine]
}

// A sheet is the rows of one function, in the order of the text.
type sheet struct {
	*Facts
	frame             *flow.Frame
	rows              []*row
	variables, angles []known
	size              int // of the row being read
}

// A known is a variable or an angle that has been given an index.
type known struct {
	key  uint64
	text string
}

// sheets returns the rows of each function that has several and a sum of products, as its first run saw them.
func (f *Facts) sheets(files []*parse.File) []*sheet {
	var all []*sheet
	byFunc := map[*parse.Function]*sheet{}
	add := func(v *flow.Value, frame *flow.Frame, node parse.Node) {
		s := byFunc[frame.Func]
		if s == nil {
			s = &sheet{Facts: f, frame: frame}
			byFunc[frame.Func], all = s, append(all, s)
		}
		if s.frame == frame {
			s.rows = append(s.rows, &row{whole: v, node: node})
		}
	}
	for v := range f.valuesIn(files, flow.Add, flow.Sub, flow.Mul, flow.Neg, flow.Sin, flow.Cos, flow.Table) {
		if v.IsConst() || f.workloadOf(v.Frame.Func).products < fewestProducts {
			continue
		}
		if isPolynomial(v) && v.Call == nil && !isOperand(v) {
			add(v, v.Frame, v.Node)
		}
		if (v.Op == flow.Sin || v.Op == flow.Cos) && !isFactor(v) {
			add(v, v.Frame, v.Node)
		}
		for _, entry := range v.Entries() {
			if (entry.Value.Op == flow.Sin || entry.Value.Op == flow.Cos) && isFactor(entry.Value) {
				add(entry.Value, v.Frame, entry.Node)
			}
		}
	}
	return slices.DeleteFunc(all, func(s *sheet) bool {
		return len(s.rows) < 2 || !slices.ContainsFunc(s.rows, func(r *row) bool { return hasProductInSum(r.whole, deepestKind) || hasTwoTurns(r.whole) })
	})
}

func isPolynomial(v *flow.Value) bool {
	return v.Op == flow.Add || v.Op == flow.Sub || v.Op == flow.Mul || v.Op == flow.Neg
}

// isOperand reports whether v is written inside a larger sum or product.
func isOperand(v *flow.Value) bool {
	return len(v.Uses) > 0 && isPolynomial(v.Uses[0]) && isWrittenIn(v, v.Uses[0])
}

func isFactor(v *flow.Value) bool { return slices.ContainsFunc(v.Uses, isPolynomial) }

func isWrittenIn(v, outer *flow.Value) bool {
	return v.Frame == outer.Frame && v.Node != outer.Node && outer.Node.Span().Contains(v.Node.Span())
}

// read turns the rows into terms, and drops those that can be in no formula.
func (s *sheet) read() {
	for _, r := range s.rows {
		s.size = 0
		if t := s.term(r.whole, r.node, r.whole); s.size <= largestRow {
			r.term = core(t)
		}
	}
	s.rows = slices.DeleteFunc(s.rows, func(r *row) bool { return r.term == nil || !r.turns && len(r.products()) < 2 })
	slices.SortStableFunc(s.rows, func(a, b *row) int { return cmp.Compare(a.node.Span().Start, b.node.Span().Start) })
	for i, r := range s.rows {
		r.index = i
	}
}

// hasTwoTurns is a quick test for a component of a direction, like r * cos(pitch) * sin(yaw).
func hasTwoTurns(v *flow.Value) bool {
	var count func(v *flow.Value, depth int) int
	count = func(v *flow.Value, depth int) (n int) {
		if v.Op == flow.Sin || v.Op == flow.Cos {
			return 1
		}
		for i := 0; isPolynomial(v) && depth > 0 && i < len(v.Args); i++ {
			n += count(v.Args[i], depth-1)
		}
		return n
	}
	return count(v, 4) >= 2
}

// hasProductInSum is a quick test for a sum of two products.
func hasProductInSum(v *flow.Value, depth int) bool {
	if !isPolynomial(v) || depth == 0 {
		return false
	}
	if (v.Op == flow.Add || v.Op == flow.Sub) && v.Args[1].Op == flow.Mul && isPolynomial(v.Args[0]) {
		return true
	}
	return slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return hasProductInSum(arg, depth-1) })
}

// term reads v, which is written at node within outer.
func (s *sheet) term(v *flow.Value, node parse.Node, outer *flow.Value) *term {
	t := &term{value: v, node: node}
	if s.size++; s.size > largestRow {
		return t
	}
	if !isPolynomial(v) || v != outer && !isWrittenIn(v, outer) && !isProductOfTurns(v) {
		s.classify(t)
		return t
	}
	t.op, t.left = v.Op, s.term(v.Args[0], v.ArgNode(0), v)
	if t.turns = t.left.turns; v.Op != flow.Neg {
		t.right = s.term(v.Args[1], v.ArgNode(1), v)
		t.turns = t.turns || t.right.turns
	}
	return t
}

// isProductOfTurns reports whether v is like sx*sy, which a formula may keep in a variable.
func isProductOfTurns(v *flow.Value) bool {
	isTurn := func(v *flow.Value) bool { return v.Op == flow.Sin || v.Op == flow.Cos }
	return v.Op == flow.Mul && isTurn(v.Args[0]) && isTurn(v.Args[1])
}

// classify gives a leaf its atom.
func (s *sheet) classify(t *term) {
	v := t.value
	if number, ok := t.node.(*parse.Number); ok {
		t.atom = atom{kind: numeral, literal: number.Float}
		return
	}
	for v.Op == flow.Neg {
		v, t.negated = v.Args[0], !t.negated
	}
	if source := s.settled(v); source.Op == flow.Sin || source.Op == flow.Cos {
		angle, kind := source.Args[0], map[flow.Op]atomKind{flow.Sin: sine, flow.Cos: cosine}[source.Op]
		if angle.Op == flow.Neg {
			angle, t.negated = angle.Args[0], t.negated != (kind == sine)
		}
		t.atom, t.turns = atom{kind: kind, index: indexOf(&s.angles, knownAs(angle))}, true
		return
	}
	// A sine and a cosine that come from outside have only their names.
	for kind, word := range [...]string{sine: "sin", cosine: "cos"} {
		if word != "" && v.IsNamed() && len(v.Name) >= len(word) && strings.EqualFold(v.Name[:len(word)], word) {
			t.atom, t.turns = atom{kind: atomKind(kind), index: indexOf(&s.angles, known{text: "." + v.Name[len(word):]})}, true
			return
		}
	}
	t.atom = atom{index: indexOf(&s.variables, knownAs(v))}
}

// knownAs takes two calls that are written alike to give the same, as a formula's author does.
func knownAs(v *flow.Value) known {
	const longest = 80
	if text := v.File().Text(v.Node); len(text) < longest && v.Bindings == nil && !v.IsConst() && strings.Contains(text, "(") {
		return known{text: text}
	}
	return known{key: v.Key()}
}

func indexOf(list *[]known, k known) int {
	// A formula's atoms are close together, so a long function need not search all of its own.
	const recent = 64
	from := max(0, len(*list)-recent)
	if i := slices.Index((*list)[from:], k); i >= 0 {
		return from + i
	}
	*list = append(*list, k)
	return len(*list) - 1
}

// core strips what moves or scales a formula's result: cx + (x*c - y*s) * zoom is x*c - y*s.
func core(t *term) *term {
	switch {
	case t.isLeaf():
		return t
	case t.op == flow.Mul && t.left.isSum() && t.right.isLeaf() && !t.right.turns:
		return core(t.left)
	case t.op == flow.Mul && t.right.isSum() && t.left.isLeaf() && !t.left.turns:
		return core(t.right)
	case !t.turns || !t.isSum():
		return t
	case !t.right.turns:
		return core(t.left)
	case !t.left.turns && t.op == flow.Add:
		return core(t.right)
	case !t.left.turns:
		return &term{op: flow.Neg, left: core(t.right), node: t.node, value: t.value, turns: true}
	}
	if t.left.isSum() {
		t.left = withoutOffset(t.left)
	}
	return t
}

// withoutOffset drops the terms of a sum that have no sine or cosine.
func withoutOffset(t *term) *term {
	switch {
	case !t.isSum():
		return t
	case !t.right.turns:
		return withoutOffset(t.left)
	case !t.left.turns && t.op == flow.Add:
		return t.right
	case !t.left.turns:
		return &term{op: flow.Neg, left: t.right, node: t.node, value: t.value, turns: true}
	}
	t.left = withoutOffset(t.left)
	return t
}

// products returns the pairs of variables in a sum like a*b - c*d, or nil for any other term.
func (t *term) products() [][2]int {
	isVariable := func(t *term) bool { return t.isLeaf() && t.atom.kind == variable }
	switch {
	case t.isSum():
		if left, right := t.left.products(), t.right.products(); left != nil && right != nil {
			return append(left, right...)
		}
	case t.op == flow.Neg:
		return t.left.products()
	case t.op == flow.Mul:
		left := t.left
		if left.op == flow.Neg {
			left = left.left
		}
		if isVariable(left) && isVariable(t.right) {
			return [][2]int{{left.atom.index, t.right.atom.index}}
		}
	}
	return nil
}

// goApart reports whether rows only stand side by side: two of them end in different vectors, each beside another row.
func (s *sheet) goApart(g group) bool {
	taken := slices.DeleteFunc(slices.Clone(g.rows), func(r *row) bool { return !slices.ContainsFunc(s.around(r), r.meets) })
	return len(taken) > 1 && slices.ContainsFunc(taken[1:], func(r *row) bool { return !r.meets(taken[0]) })
}

// meets reports whether two rows are given to one call or table, as different parts of it.
func (r *row) meets(other *row) bool {
	const deepest = 2 // scaled, and then moved
	theirs := slotsOf(other.whole, deepest)
	return slices.ContainsFunc(slotsOf(r.whole, deepest), func(ours slot) bool {
		return slices.ContainsFunc(theirs, func(their slot) bool { return flow.Same(ours.taker, their.taker) && ours.value != their.value })
	})
}

// A slot is an argument of a call, or a field of a table.
type slot struct{ taker, value *flow.Value }

func slotsOf(v *flow.Value, depth int) (slots []slot) {
	const mostUses = 4
	for _, use := range v.Uses[:min(len(v.Uses), mostUses)] {
		switch {
		case use.Op == flow.Result || use.Op == flow.Table:
			slots = append(slots, slot{use, v})
		case use.Op == flow.Store:
			slots = append(slots, slot{use.Args[0], v})
		case isPolynomial(use) && depth > 0:
			slots = append(slots, slotsOf(use, depth-1)...)
		}
	}
	return slots
}
