package orient

import (
	"math"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/probe"
	"github.com/gimbal-lua/gimbal/parse"
)

// reach is how many rows apart the two halves of a 2D rotation may be written.
const reach = 8

// A Typo is a formula that lacks its invariant, and has it after one small change.
type Typo struct {
	Formula Formula
	File    *parse.File
	Func    *parse.Function
	Rows    []parse.Node
	// Slips are the changes: one, or the same sign in several rows.
	Slips []Slip
	// Certain says that no other change of the kind would do as well.
	Certain bool
	// With Inputs, the rows give Got; after the change they give Want.
	Inputs    []Input
	Got, Want []float64
}

// A Slip is a sign or an operand that is wrong.
type Slip struct {
	Row  parse.Node
	Node parse.Node // the sum whose operator is wrong, the term whose sign is, or the operand
	// Operand is what should stand in place of Node, or is empty if the slip is a sign.
	Operand string
	// Operator says that the sign is that between the two sides of Node.
	Operator bool
	// Overwritten says that Node has the right name, but an earlier row has assigned to it.
	Overwritten bool
}

// An Input is a number given to a piece of code.
type Input struct {
	Name   string
	Number float64
}

// A change is one way to alter a term of a row.
type change struct {
	row    *row
	target *term
	with   *term // the leaf to copy, or nil to flip a sign
	whole  bool  // flip the sign of target itself, not of its right side
}

// apply makes the change, and returns a function that undoes it.
func (c change) apply() (undo func()) {
	old := *c.target
	switch {
	case c.with != nil:
		c.target.atom, c.target.negated = c.with.atom, c.with.negated
	case c.whole:
		*c.target = term{op: flow.Neg, left: &old, turns: old.turns}
	default:
		c.target.op = flow.Add + flow.Sub - old.op
	}
	return func() { *c.target = old }
}

// Typos lists the rotations, cross products and quaternion products in some files that are one slip from right.
func (f *Facts) Typos(files []*parse.File) []Typo {
	var found []Typo
	for _, s := range f.sheets(files) {
		s.read()
		groups := s.groups()
		for _, g := range groups {
			if g.holds() {
				for _, r := range g.rows {
					r.sound = true
				}
			}
		}
		s.pairUp()
		for _, g := range groups {
			if typo, ok := s.judge(g); ok {
				found = append(found, typo)
				for _, r := range g.rows {
					r.sound, r.reported = true, true
				}
			}
		}
	}
	return found
}

// NearFormulas lists the helpers in some files that differ from a vector formula in one result. It leaves
// out those that are blamed already, and those that only pass on the fault of a helper that they call.
func (f *Facts) NearFormulas(files []*parse.File, blamed map[*parse.Function]bool) []probe.Helper {
	var found []probe.Helper
	isFaulty := func(fn *parse.Function) bool {
		m := f.meaningOf(fn)
		return blamed[fn] || m != nil && m.Miss != nil && m.Miss.Fault == probe.Component
	}
	for _, helper := range f.vectorHelpers(files) {
		passesOn := func(c *flow.Call) bool { return isFaulty(c.Func) }
		if !blamed[helper.Func] && isFaulty(helper.Func) && !slices.ContainsFunc(f.callsOf(f.firstRun(helper.Func)), passesOn) {
			found = append(found, helper)
		}
	}
	return found
}

// WrongResult returns the expression that gives the result in which a helper misses its formula, or else its first. It may be nil.
func (f *Facts) WrongResult(helper probe.Helper) parse.Node {
	wrong := 0
	if helper.Miss != nil {
		wrong = helper.Miss.Result
	}
	frame, slot := f.firstRun(helper.Func), helper.Results[wrong]
	if frame == nil {
		return nil
	}
	values := frame.Results
	if helper.InPlace {
		values = frame.Params
	}
	v := valueAt(values, &slot)
	if slot.Index < len(values) && query.EngineOp(values[slot.Index]) == "construct" && len(values[slot.Index].Args) == len(helper.Results) {
		v = values[slot.Index].Args[wrong]
	}
	if v == nil || v.Frame != frame {
		return nil
	}
	return v.Node
}

// groups lists the runs of rows that have the shape of a formula, the longest first.
func (s *sheet) groups() []group {
	var groups []group
	for _, size := range [...]int{9, 4, 3, 2} {
		for i := 0; i+size <= len(s.rows); i++ {
			if g, ok := groupOf(s.rows[i : i+size]...); ok {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

// pairUp clears the rows that make a 2D rotation with another nearby, as a rectangle's corners do.
func (s *sheet) pairUp() {
	for i, first := range s.rows {
		for _, second := range s.rows[i+1 : min(i+1+reach, len(s.rows))] {
			if first.turns && second.turns && !(first.sound && second.sound) && keepsLength([]*row{first, second}) {
				first.sound, second.sound = true, true
			}
		}
	}
}

func (s *sheet) judge(g group) (Typo, bool) {
	sound := 0
	for i, r := range g.rows {
		text := s.frame.File.Text(r.node)
		if r.reported || g.formula != Matrix && g.formula != Direction && slices.ContainsFunc(g.rows[:i], func(other *row) bool { return s.frame.File.Text(other.node) == text }) {
			return Typo{}, false
		}
		if slices.ContainsFunc(r.whole.Uses, func(use *flow.Value) bool { return use.Op == flow.Atan2 }) && !r.hasVariable() {
			return Typo{}, false // two entries of a rotation matrix, from which an Euler angle is taken
		}
		if r.sound {
			sound++
		}
	}
	switch {
	case g.holds():
		return s.judgeSigns(g)
	case g.formula == Matrix && sound < 6, g.formula != Matrix && sound > 0, !g.isCompact(), g.formula != Matrix && s.goApart(g):
		return Typo{}, false
	}
	repairs := slices.DeleteFunc(g.changes(), func(c change) bool { return !g.mendedBy(c) || s.changesNothing(c) })
	if len(repairs) > 0 {
		rank := func(c change) int { return g.likelihood(c) + s.squareness(g, c) }
		best := slices.MaxFunc(repairs, func(a, b change) int { return rank(a) - rank(b) })
		isRival := func(c change) bool { return c != best && rank(c) >= rank(best)-1 }
		return s.typo(g, !slices.ContainsFunc(repairs, isRival), best), g.formula == Matrix || !s.fitsElsewhere(best.row)
	}
	if flips := g.repeatedSign(); flips != nil {
		return s.typo(g, false, flips...), true
	}
	return Typo{}, false
}

// around returns the rows within reach of r, itself included.
func (s *sheet) around(r *row) []*row {
	return s.rows[max(0, r.index-reach):min(r.index+reach+1, len(s.rows))]
}

// fitsElsewhere reports whether r makes a sound vector with any two rows nearby,
// as it does where the columns of a matrix are written side by side.
func (s *sheet) fitsElsewhere(r *row) bool {
	others := slices.DeleteFunc(slices.Clone(s.around(r)), func(other *row) bool { return other == r || !other.turns || !r.turns })
	for i, second := range others {
		if slices.ContainsFunc(others[i+1:], func(third *row) bool { return keepsLength([]*row{r, second, third}) }) {
			return true
		}
	}
	return false
}

// squareness favours the repair that puts an axis at right angles to a sound one nearby.
func (s *sheet) squareness(g group, c change) int {
	defer c.apply()()
	rows, p := s.around(c.row), point{1, 1}
	for i := 0; len(g.rows) == 3 && i+3 <= len(rows); i++ {
		if axis := rows[i : i+3]; axis[0].sound && !axis[0].reported && keepsLength(axis) &&
			equal(axis[0].at(p)*g.rows[0].at(p)+axis[1].at(p)*g.rows[1].at(p)+axis[2].at(p)*g.rows[2].at(p), 0) {
			return 8
		}
	}
	return 0
}

// isCompact reports whether the rows share their operands as a formula's do, but for one.
// It spares the search for most runs of rows, which have nothing to do with each other.
func (g group) isCompact() bool {
	var atoms []atom
	uses := map[atom]int{}
	for _, r := range g.rows {
		r.walk(func(t *term) {
			if key := (atom{kind: min(t.atom.kind, sine), index: t.atom.index}); t.isLeaf() && t.atom.kind != numeral {
				if uses[key]++; uses[key] == 1 {
					atoms = append(atoms, key)
				}
			}
		})
	}
	loners := slices.DeleteFunc(slices.Clone(atoms), func(a atom) bool { return uses[a] > 1 })
	return len(atoms) <= 9 && (len(loners) <= 2 || g.formula == Direction)
}

// judgeSigns finds a cross product of x, y and z whose one row is back to front. The
// same three minors are right in a determinant, which goes on to alternate their signs.
func (s *sheet) judgeSigns(g group) (Typo, bool) {
	if g.formula != Cross {
		return Typo{}, false
	}
	backward, isPlain, letters := g.backwardRow(), true, map[int]bool{}
	for _, r := range g.rows {
		isPlain = isPlain && (r.value == r.whole || r.whole.Op == flow.Mul && r.whole.Args[0].Op == flow.Number) && !slices.ContainsFunc(r.whole.Uses, func(use *flow.Value) bool {
			return use.Op == flow.Neg || r == backward && use.Op == flow.Mul && !query.IsSquare(use) && use.Frame == s.frame
		})
		r.walk(func(t *term) {
			if t.isLeaf() {
				letters[letterOf(s.frame.File.Text(t.node))] = true
			}
		})
	}
	if backward == nil || !isPlain || len(letters) != 3 || letters[-1] {
		return Typo{}, false
	}
	return s.typo(g, true, change{row: backward, target: backward.term, whole: true}), true
}

// changes lists every flip of one sign, and every swap of an operand for another of its kind.
func (g group) changes() []change {
	var all []change
	var leaves []*term
	for _, r := range g.rows {
		r.walk(func(t *term) {
			if t.isLeaf() && t.atom.kind != numeral && !slices.ContainsFunc(leaves, func(leaf *term) bool { return leaf.atom == t.atom }) {
				leaves = append(leaves, t)
			}
		})
	}
	for _, leaf := range leaves {
		// The slip may have put the only sine of an angle in place of its cosine, or the reverse.
		partner := &term{atom: atom{kind: sine + cosine - leaf.atom.kind, index: leaf.atom.index}, turns: true, node: leaf.node}
		if leaf.turns && !slices.ContainsFunc(leaves, func(leaf *term) bool { return leaf.atom == partner.atom }) {
			leaves = append(leaves, partner)
		}
	}
	for _, r := range g.rows {
		if g.formula == Matrix {
			all = append(all, change{row: r, target: r.term, whole: true})
		}
		if r.sound {
			continue
		}
		r.walk(func(t *term) {
			if t.isSum() {
				all = append(all, change{row: r, target: t})
			}
			if t.isSum() && !t.left.isSum() {
				all = append(all, change{row: r, target: t.left, whole: true})
			}
			for _, leaf := range leaves {
				// A direction may be stretched on purpose, so only its sines and cosines are in question.
				if t.isLeaf() && t.atom.kind != numeral && (t.turns || g.formula != Direction) && leaf.atom != t.atom && leaf.turns == t.turns {
					all = append(all, change{row: r, target: t, with: leaf})
				}
			}
		})
	}
	return all
}

func (g group) mendedBy(changes ...change) bool {
	for _, c := range changes {
		defer c.apply()()
	}
	return g.holds()
}

// changesNothing reports whether a swap is of two spellings of one number.
func (s *sheet) changesNothing(c change) bool {
	return c.with != nil && c.with.value != nil && s.inEveryScene(func(s *scene) bool {
		return equal(math.Abs(s.number(c.target.value)), math.Abs(s.number(c.with.value)))
	})
}

// likelihood ranks repairs. An operator is mistyped more often than a leading minus is lost,
// and people write a rotation with its cosines positive and its minus in the first row.
func (g group) likelihood(c change) int {
	score := 0
	if !c.whole || c.target.op == flow.Neg || c.target.op == flow.Mul && c.target.left.op == flow.Neg {
		score += 2
	}
	if c.with != nil {
		return score + g.operandLikelihood(c)
	}
	if g.formula != Rotation2D {
		return score
	}
	flipped := c.target
	if !c.whole {
		flipped = c.target.right
	}
	addsMinus, hasCosine := !c.whole && c.target.op == flow.Add, false
	flipped.walk(func(t *term) { hasCosine = hasCosine || t.isLeaf() && t.atom.kind == cosine })
	switch {
	case hasCosine && !addsMinus:
		score += 4
	case hasCosine:
		score -= 4
	case addsMinus == (c.row == g.rows[0]):
		score++
	}
	return score
}

// operandLikelihood favours the repair that leaves every input in use, and never one that reads a result.
func (g group) operandLikelihood(c change) (score int) {
	for _, r := range g.rows {
		if r.whole == c.with.value {
			return -8
		}
		r.walk(func(t *term) {
			if t != c.target && t.isLeaf() && t.atom == c.target.atom {
				score = 2
			}
		})
	}
	return score
}

// repeatedSign finds a quaternion product in which a slip was copied from row to row.
func (g group) repeatedSign() []change {
	if g.formula != Hamilton {
		return nil
	}
	flips := slices.DeleteFunc(g.changes(), func(c change) bool { return c.with != nil || c.whole })
	for i, first := range flips {
		for j, second := range flips[i+1:] {
			if g.mendedBy(first, second) {
				return []change{first, second}
			}
			for _, third := range flips[i+j+2:] {
				if first.row != second.row && second.row != third.row && g.mendedBy(first, second, third) {
					return []change{first, second, third}
				}
			}
		}
	}
	return nil
}

func (s *sheet) typo(g group, certain bool, changes ...change) Typo {
	example, file := point{variables: 0, angles: 0}, s.frame.File
	typo := Typo{Formula: g.formula, File: file, Func: s.frame.Func, Certain: certain, Inputs: s.inputs(g, example), Got: g.asRun(example)}
	for _, r := range g.rows {
		typo.Rows = append(typo.Rows, r.node)
	}
	for _, c := range changes {
		slip := Slip{Row: c.row.node, Node: c.target.node, Operator: c.with == nil && !c.whole}
		if c.with != nil && c.with.value != nil {
			slip.Operand = file.Text(c.with.node)
			slip.Overwritten = slip.Operand == file.Text(c.target.node)
		} else if c.with != nil {
			slip.Operand, typo.Certain = [...]string{sine: "the sine", cosine: "the cosine"}[c.with.atom.kind]+" that goes with "+file.Text(c.with.node), false
		}
		if !slip.Row.Span().Contains(slip.Node.Span()) || c.target.value.Frame != s.frame && !c.target.isLeaf() {
			slip.Node, typo.Certain = slip.Row, false // it is in a variable that other rows may share
		}
		typo.Slips = append(typo.Slips, slip)
		defer c.apply()()
	}
	typo.Want = g.at(example)
	return typo
}

// asRun is what the rows give at a point if one reads another's result, which is then no input of its own.
func (g group) asRun(p point) []float64 {
	before := map[*term]atom{}
	defer func() {
		for t, a := range before {
			t.atom = a
		}
	}()
	for i, r := range g.rows {
		for _, later := range g.rows[i+1:] {
			later.walk(func(t *term) {
				if t.isLeaf() && t.value == r.whole {
					before[t], t.atom = t.atom, atom{kind: numeral, literal: r.at(p)}
				}
			})
		}
	}
	return g.at(p)
}

// inputs names the numbers that a point gives to a group's atoms.
func (s *sheet) inputs(g group, p point) []Input {
	var inputs []Input
	for _, r := range g.rows {
		r.walk(func(t *term) {
			if !t.isLeaf() || t.atom.kind == numeral || !r.node.Span().Contains(t.node.Span()) {
				return
			}
			name := s.frame.File.Text(t.node)
			if !slices.ContainsFunc(inputs, func(input Input) bool { return input.Name == name }) {
				inputs = append(inputs, Input{name, t.at(p)})
			}
		})
	}
	return inputs
}

// letterOf returns which of x, y and z ends a name, before any digits, or -1.
func letterOf(name string) int {
	if name = strings.TrimRight(name, "0123456789"); name == "" || componentIndex(name[len(name)-1:]) == 3 {
		return -1
	}
	return componentIndex(name[len(name)-1:])
}
