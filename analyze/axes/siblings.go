package axes

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/experiment"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/query"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/analyze/trig"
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
	names   map[string]bool // the file's names and keys; nil until needed
	slips   []Slip
}

// Slips lists those of one of a program's files.
func Slips(program *analyze.Program, file *parse.File) []Slip {
	known := analyze.Memo(program, func(*analyze.Program) map[*parse.File][]Slip { return map[*parse.File][]Slip{} })
	if _, done := known[file]; !done {
		c := &checker{program: program, file: file}
		if analyze.Memo(program, filesWithArithmetic)[file] {
			c.checkRows()
		}
		known[file] = c.slips
	}
	return known[file]
}

type fileSet map[*parse.File]bool

// filesWithArithmetic spares a search of data and of user interface code.
func filesWithArithmetic(program *analyze.Program) fileSet {
	files, last := fileSet{}, (*parse.File)(nil)
	for v := range query.Values(program, flow.Add, flow.Sub, flow.Mul) {
		if v.File() != last && !v.IsConst() {
			last, files[v.File()] = v.File(), true
		}
	}
	return files
}

// A column is the names that sibling lines have in one place, where those are twins.
type column struct {
	token    int
	position int    // of the letter in each name
	axes     [3]int // of each line
}

// A comparison is what two or three lines of one shape have in common.
type comparison struct {
	lines []line
	isSum bool
	// own are the columns in which each line has its own axis, and mixed are those in which two share one.
	own, mixed []column
	// renamed counts the names that differ and are no twins, as width and height do.
	renamed int
}

// compare checks some lines of one shape, and reports whether they are siblings.
func (c *checker) compare(lines []line, isSum bool) bool {
	k := columnsOf(lines, isSum)
	switch {
	case len(k.own) == 0 && isSum && k.isSumOfSquares() && k.renamed == 0:
		return c.checkRepeatedSquare(k)
	case len(k.own) == 0 && isSum:
		return len(lines) == 3 && len(k.mixed) == 1 && k.renamed == 0 && c.isRowOfMatrix(lines) && c.checkAxes(k, [3]int{0, 1, 2})
	case len(k.own) == 0 && k.renamed > 0:
		return len(lines) == 2 && c.checkSizes(k)
	case len(k.own) == 0:
		return len(lines) == 2 && lines[0].target == nil && c.file.Text(lines[0].body) == c.file.Text(lines[1].body) && c.checkWaves(k)
	case slices.ContainsFunc(k.own, func(col column) bool { return col.axes != k.own[0].axes }):
		return true // the axes are shuffled on purpose, as in a cross product
	case len(lines) == 2:
		k.mixed = c.sharedAxes(k, k.own[0].axes)
	}
	_ = c.checkAxes(k, k.own[0].axes) || c.checkSteps(k) || c.checkWaves(k)
	return true
}

// isRowOfMatrix reports whether three terms each multiply by another item of one list, as in x*m[1] + y*m[2] + z*m[3].
func (c *checker) isRowOfMatrix(terms []line) bool {
	items := map[string]bool{}
	for _, term := range terms {
		for _, t := range term.tokens {
			if e, ok := t.node.(*parse.Index); ok && !e.Dot && c.program.Parent(c.file, e) == term.body {
				items[c.file.Text(e)] = true
			}
		}
	}
	sum, _ := c.program.Parent(c.file, terms[0].body).(*parse.Binary)
	return len(items) == len(terms) && terms[0].tokens[0].shape.op == parse.Mul && sum.Left == terms[0].body
}

func columnsOf(lines []line, isSum bool) comparison {
	k := comparison{lines: lines, isSum: isSum}
	for i, first := range lines[0].tokens {
		differs := slices.IndexFunc(lines, func(l line) bool { return l.tokens[i].text != first.text })
		if differs < 0 {
			continue
		}
		col := column{token: i, position: axisPosition(first.text, lines[differs].tokens[i].text)}
		if col.position < 0 || slices.ContainsFunc(lines, func(l line) bool {
			return l.tokens[i].text != first.text && axisPosition(first.text, l.tokens[i].text) != col.position
		}) {
			k.renamed++
			continue
		}
		col.axes[2] = -1
		for n, l := range lines {
			col.axes[n] = axisOf(l.tokens[i].text[col.position])
		}
		if col.axes[0] != col.axes[1] && col.axes[1] != col.axes[2] && col.axes[0] != col.axes[2] {
			k.own = append(k.own, col)
		} else {
			k.mixed = append(k.mixed, col)
		}
	}
	return k
}

// sharedAxes finds the names that two lines share although each has a twin for the other's axis.
// Of three lines, a name that all share is a uniform scale and no slip.
func (c *checker) sharedAxes(k comparison, axes [3]int) (shared []column) {
	for i, t := range k.lines[0].tokens {
		if t.text != k.lines[1].tokens[i].text || c.isTable(t.node) {
			continue
		}
		for position := range len(t.text) {
			axis := axisOf(t.text[position])
			if line := slices.Index(axes[:2], axis); line >= 0 && c.hasName(t.node, twin(t.text, position, axes[1-line])) {
				shared = append(shared, column{i, position, [3]int{axis, axis, -1}})
				break
			}
		}
	}
	return shared
}

// isTable reports whether a variable, or the field that a key names, is indexed or called, and so is no coordinate.
func (c *checker) isTable(n parse.Node) bool {
	if e, ok := c.program.Parent(c.file, n).(*parse.Index); ok && e.Key == n {
		n = e
	}
	switch parent := c.program.Parent(c.file, n).(type) {
	case *parse.Index:
		return parent.Object == n
	case *parse.Call:
		return parent.Callee == n || parent.Method == n
	}
	return false
}

// hasName reports whether a text could stand in place of a variable or a key.
func (c *checker) hasName(at parse.Node, text string) bool {
	if _, isVariable := at.(*parse.Name); isVariable {
		return c.place(at).Knows(text) || c.program.Mentions(c.file, text).Has(analyze.GlobalRead)
	}
	if c.names == nil {
		c.names = map[string]bool{"x": true, "y": true, "z": true, "X": true, "Y": true, "Z": true}
		for _, e := range c.program.Fields(c.file) {
			key, _ := e.FieldName()
			c.names[key] = true
		}
	}
	return c.names[text]
}

func (c *checker) place(n parse.Node) experiment.Place {
	return experiment.Place{Program: c.program, File: c.file, Node: n}
}

// checkAxes reports the one line that has another's axis in some columns.
func (c *checker) checkAxes(k comparison, axes [3]int) bool {
	wrong := -1
	for _, col := range k.mixed {
		for n := range k.lines {
			if col.axes[n] != axes[n] && wrong >= 0 && wrong != n {
				return false // each mixes the axes, as a rotation does
			} else if col.axes[n] != axes[n] {
				wrong = n
			}
		}
	}
	if wrong < 0 || k.renamed > len(k.own) && len(k.own) > 0 {
		return false
	}
	line, sibling := k.lines[wrong], k.lines[max(0, 1-wrong)]
	var edits []edit
	for _, col := range k.mixed {
		t := line.tokens[col.token]
		edits = append(edits, edit{t.node, twin(t.text, col.position, axes[wrong])})
		if !c.hasName(t.node, edits[len(edits)-1].text) || len(k.own) == 0 && col.axes != k.mixed[0].axes {
			return false
		}
	}
	if hasXForZ := axes[wrong] == 2 && k.mixed[0].axes[wrong] == 0; hasXForZ && !k.isSum && c.isOfBox(k, line) {
		return false
	}
	isPlain := c.isPlain(k, line, sibling)
	// One line may well copy another's value, as the two sides of a square do, and two may share a factor or a default.
	user, _ := c.program.Parent(c.file, c.operandAt(edits[0].node)).(*parse.Binary)
	isFactor := user != nil && (user.Op == parse.Mul || user.Op == parse.Div || user.Op == parse.Or)
	isFactor = isFactor && (user.Op == parse.Or || k.hasOwnAxis(line, c.termAround(user)))
	if !isPlain && (user == nil || isFactor && len(k.lines) == 2 || k.isSum || k.renamed > 0) {
		return false
	}
	c.report(Slip{Kind: WrongAxis, Sibling: sibling.body, IsPlain: isPlain}, edits...)
	return true
}

// isOfBox reports whether a line's z belongs to four numbers, such as a rectangle's edges, in which it is a second x.
func (c *checker) isOfBox(k comparison, l line) bool {
	return slices.ContainsFunc(k.own, func(col column) bool {
		e, ok := c.program.Parent(c.file, l.tokens[col.token].node).(*parse.Index)
		return ok && c.mentions(c.program.FunctionAround(c.file, e), c.file.Text(e.Object)+".w")
	})
}

// isPlain reports whether the stray names of a line cannot be a size that serves two axes.
func (c *checker) isPlain(k comparison, line, sibling line) bool {
	stray := line.tokens[k.mixed[0].token]
	operand := c.operandAt(stray.node)
	switch {
	case len(k.own) == 0:
		return true // a term of a sum is written twice
	case len(k.mixed) > 1:
		return false
	case k.isSum:
		return len(k.lines) == 3 || k.isSumOfSquares() || c.isWholeDotProduct(k)
	case stray.inTarget:
		return c.file.Text(line.target) == c.file.Text(sibling.target) && !c.reads(line.body, line.target)
	case len(k.lines) == 3:
		return len(k.own) > 1 || c.meetsOwnAxis(k, line, operand)
	case sibling.target != nil && c.file.Text(operand) == c.file.Text(sibling.target):
		user, _ := c.program.Parent(c.file, operand).(*parse.Binary)
		return len(k.own) > 1 && user != nil && user.Op.IsArithmetic() // y = x + dy, after x = x + dx
	}
	// The two lines alone leave room for a square, unless the function knows the stray's twin.
	want := c.edited(operand, []edit{{stray.node, twin(stray.text, k.mixed[0].position, k.ownAxis(line))}})
	if c.isTwinLeftOut(line, stray.node, want) && k.renamed == 0 {
		return true
	}
	if c.isCoordinateIn(line, operand) && k.renamed == 0 && (!isVariable(operand.(parse.Expr)) || c.mentions(c.program.FunctionAround(c.file, operand), want)) {
		return true
	}
	if _, isLimit := line.body.(*parse.If); isLimit && c.mentions(line.body, want) {
		return true // it tests one axis and sets the other
	}
	return c.meetsOwnAxis(k, line, operand) && c.mentions(c.program.FunctionAround(c.file, operand), want)
}

// isWholeDotProduct reports whether two terms are all of a sum, and each multiplies two fields.
func (c *checker) isWholeDotProduct(k comparison) bool {
	product, ok := k.lines[0].body.(*parse.Binary)
	if !ok || product.Op != parse.Mul || k.renamed > 0 {
		return false
	}
	_, isLeftField := product.Left.(*parse.Index)
	_, isRightField := product.Right.(*parse.Index)
	outer, _ := c.program.Parent(c.file, c.program.Parent(c.file, k.lines[1].body)).(*parse.Binary)
	isFirst := c.program.Parent(c.file, product) == c.program.Parent(c.file, k.lines[1].body)
	return isLeftField && isRightField && isFirst && (outer == nil || outer.Op != parse.Add)
}

// hasOwnAxis reports whether a part of a line names the line's axis.
func (k comparison) hasOwnAxis(l line, part parse.Node) bool {
	return slices.ContainsFunc(k.own, func(col column) bool { return part.Span().Contains(l.tokens[col.token].node.Span()) })
}

// isTwinLeftOut reports whether a stray variable was declared together with its twin, which is
// then never read, is the default meant, or is called as the field that the line fills.
func (c *checker) isTwinLeftOut(l line, stray parse.Node, want string) bool {
	name, isName := stray.(*parse.Name)
	other := c.place(stray).Local(want)
	if !isName || name.Var == nil || other == nil || other.Statement != name.Var.Statement || other.Owner != name.Var.Owner {
		return false
	}
	user, _ := c.program.Parent(c.file, stray).(*parse.Binary)
	isNamesake := l.body == stray && l.target != nil && strings.HasSuffix("."+c.file.Text(l.target), "."+want) && !isVariable(l.target)
	return isNamesake || user != nil && (other.Reads == 0 || user.Op == parse.Or && user.Right == stray)
}

func isVariable(e parse.Expr) bool {
	_, is := e.(*parse.Name)
	return is
}

func (k comparison) ownAxis(l line) int {
	return axisOf(l.tokens[k.own[0].token].text[k.own[0].position])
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

// meetsOwnAxis reports whether an operand is subtracted from, or compared with, a coordinate of the line's own axis.
func (c *checker) meetsOwnAxis(k comparison, l line, operand parse.Node) bool {
	e, ok := c.program.Parent(c.file, operand).(*parse.Binary)
	if !ok || e.Op != parse.Add && e.Op != parse.Sub && !e.Op.IsComparison() {
		return false
	}
	return slices.ContainsFunc(k.own, func(col column) bool {
		own := c.operandAt(l.tokens[col.token].node)
		return own == e.Left || own == e.Right
	})
}

func (c *checker) reads(within parse.Node, e parse.Expr) bool {
	return c.mentions(within, c.file.Text(e))
}

// mentions reports whether a variable or a field is spelled within a node.
func (c *checker) mentions(within parse.Node, text string) (found bool) {
	parse.Walk(within, func(n parse.Node) bool {
		found = found || c.file.Text(n) == text
		return !found
	})
	return found
}

func (k comparison) isSumOfSquares() bool {
	return slices.ContainsFunc(k.lines, func(l line) bool { return squared(l.body) != nil })
}

// checkRepeatedSquare finds x*x + x*x, and x*x + y*y + y*y, in which no column shows the order of the axes.
func (c *checker) checkRepeatedSquare(k comparison) bool {
	if len(k.lines) == 3 {
		return c.checkAxes(k, [3]int{0, 1, 2})
	}
	if c.file.Text(k.lines[0].body) != c.file.Text(k.lines[1].body) {
		return false
	}
	for _, axes := range [...][3]int{{0, 1, -1}, {0, 2, -1}} {
		if k.mixed = c.sharedAxes(k, axes); len(k.mixed) > 0 {
			return c.checkAxes(k, axes)
		}
	}
	return false
}

// checkSteps reports a line that lacks the frame's length which its sibling is scaled by.
func (c *checker) checkSteps(k comparison) bool {
	has := slices.IndexFunc(k.lines, func(l line) bool { return len(l.steps) > 0 })
	lacks := slices.IndexFunc(k.lines, func(l line) bool { return len(l.steps) == 0 })
	if has < 0 || lacks < 0 || c.hasRenamedVariable(k) {
		return false
	}
	// The two lines' tokens pair up, so the rest of the sibling's product shows where the step belongs.
	step, sibling := k.lines[has].steps[0], k.lines[has]
	product := c.program.Parent(c.file, step).(*parse.Binary)
	i := slices.IndexFunc(sibling.tokens, func(t token) bool { return product.Span().Contains(t.node.Span()) })
	rest := k.lines[lacks].tokens[i].node
	if timing.IsScaled(c.program, k.lines[lacks].body) {
		return false // it has the step by way of a variable
	}
	text := c.file.Text(rest)
	if sum, ok := rest.(*parse.Binary); ok && sum.Op.Precedence() < parse.Mul.Precedence() {
		text = "(" + text + ")"
	}
	c.report(Slip{Kind: NoStep, Sibling: product, IsPlain: true}, edit{rest, text + " * " + c.file.Text(step)})
	return true
}

// hasRenamedVariable tells "y = y + jump" beside "x = x + speed * dt" from lines that only test other keys, or take a sine for a cosine.
func (c *checker) hasRenamedVariable(k comparison) bool {
	for i, t := range k.lines[0].tokens {
		isOwn := slices.ContainsFunc(k.own, func(col column) bool { return col.token == i })
		if !isOwn && slices.ContainsFunc(k.lines, func(l line) bool { return l.tokens[i].text != t.text }) && !isQuoted(t.node) && !c.isTable(t.node) {
			return true
		}
	}
	return false
}

func isQuoted(n parse.Node) bool {
	text, ok := n.(*parse.String)
	return ok && n.Span().End-n.Span().Start > len(text.Value)
}

// checkWaves reports two coordinates that both take the cosine of a direction, or both its sine.
func (c *checker) checkWaves(k comparison) bool {
	if len(k.lines) != 2 || k.renamed > 0 || k.isSum {
		return false
	}
	var waves []int
	for i, t := range k.lines[1].tokens {
		if t.shape.kind == call && t.shape.count == 1 && trig.WaveAt(c.program, t.node) != nil {
			waves = append(waves, i)
		}
	}
	if len(waves) != 1 {
		return false
	}
	first, second := k.lines[0].tokens[waves[0]].node, k.lines[1].tokens[waves[0]].node.(*parse.Call)
	wave, term := trig.WaveAt(c.program, second), c.termAround(second)
	// In dir.x * cos(pitch), the axis comes from the other factor.
	hasAxis := k.hasOwnAxis(k.lines[1], term)
	evidence := trig.DirectionIn(c.program, wave)
	if hasAxis || evidence == trig.Unused || c.file.Text(first) != c.file.Text(second) {
		return false
	}
	// People start from the x axis, so that it is the second line which lacks its sine, or the first its cosine.
	slip, wrong := Slip{Kind: SameWave, Sibling: first, IsPlain: evidence > trig.Named || len(k.own) > 1}, second
	if wave.Op == flow.Sin {
		slip.Sibling, wrong = second, first.(*parse.Call)
	}
	c.report(slip, edit{wrong.Callee, trig.OtherWave(c.file.Text(wrong.Callee), wave)})
	return true
}

// termAround returns the whole product that a factor is part of.
func (c *checker) termAround(n parse.Node) parse.Node {
	for {
		switch parent := c.program.Parent(c.file, n).(type) {
		case *parse.Paren, *parse.Unary:
			n = parent
		case *parse.Binary:
			if parent.Op != parse.Mul && parent.Op != parse.Div && !c.isFactor(parent) {
				return n
			}
			n = parent
		default:
			return n
		}
	}
}

// isFactor reports whether a sum is in brackets, and so belongs to the product around it.
func (c *checker) isFactor(sum *parse.Binary) bool {
	_, ok := c.program.Parent(c.file, sum).(*parse.Paren)
	return ok
}

// isCoordinateIn reports whether an operand is added into the value of a line, perhaps times a time. A size that serves two axes
// is scaled by a number instead.
func (c *checker) isCoordinateIn(l line, operand parse.Node) bool {
	term := operand
	if product, ok := c.program.Parent(c.file, operand).(*parse.Binary); ok && product.Op == parse.Mul && product.Left == operand {
		if _, isNumber := product.Right.(*parse.Number); isNumber || words.Of(c.file.Text(operand)).Has(words.Size) || !isLeaf(product.Right) {
			return false
		}
		term = product
	}
	sum, ok := c.program.Parent(c.file, term).(*parse.Binary)
	if outer, isInner := c.program.Parent(c.file, c.program.Parent(c.file, term)).(*parse.Paren); ok && isInner {
		wrap, _ := c.program.Parent(c.file, outer).(*parse.Binary)
		return sum.Op == parse.Add && wrap == l.body && wrap.Op == parse.Mod
	}
	return ok && (sum.Op == parse.Add || sum.Op == parse.Sub) && sum == l.body && l.target != nil && !words.Of(c.file.Text(operand)).Has(words.Size)
}

func isLeaf(e parse.Expr) bool { return parse.DottedName(e) != "" }
