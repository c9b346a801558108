package axes

import (
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/analyze/timing"
	"github.com/gimbal-lua/gimbal/analyze/trig"
	"github.com/gimbal-lua/gimbal/parse"
)

// A pair is two lines of one shape, one of which may have been pasted from the other.
type pair struct {
	lines [2]*line
	axes  [2]int
	// own lists the tokens in which each line has its own axis. Failing any, items counts those that are [1] and [2].
	own   []int
	items int
	// renamed counts the names that differ and are no twins, and retuned the numbers.
	renamed, retuned int
	// areApart says that something else stands between the lines, or that their messages differ.
	areApart bool
}

// pairOf reports false if the lines exchange axes in several ways, as those of a cross product do.
func (c *checker) pairOf(a, b *line) (p pair, ok bool) {
	p = pair{lines: [2]*line{a, b}, axes: [2]int{0, 1}}
	for i, t := range a.tokens {
		other := b.tokens[i]
		if t.text == other.text || isProse(t) {
			p.areApart = p.areApart || t.text != other.text
			continue
		}
		index, _ := c.parent(t.node).(*parse.Index)
		switch axes, isTwin := axesOf(t.text, other.text); {
		case t.shape.kind == literal && t.text == "1" && other.text == "2" && index != nil:
			p.items++
		case t.shape.kind == literal:
			p.retuned++
		case !isTwin:
			p.renamed++
		case len(p.own) > 0 && axes != p.axes:
			return p, false
		default:
			p.own, p.axes = append(p.own, i), axes
		}
	}
	return p, true
}

// isProse reports whether a token is a message, which may say anything.
func isProse(t token) bool { return strings.Contains(t.text, " ") }

// hasOwnAxis reports whether a part of a line names the line's axis.
func (p pair) hasOwnAxis(l *line, part parse.Node) bool {
	return slices.ContainsFunc(p.own, func(i int) bool { return part.Span().Contains(l.tokens[i].node.Span()) })
}

// isOfAngles reports whether the lines' own axes are spelled as pitch, yaw and roll.
func (p pair) isOfAngles() bool {
	return slices.ContainsFunc(p.own, func(i int) bool { return axisPosition(p.lines[0].tokens[i].text, p.lines[1].tokens[i].text) < 0 })
}

// A paste is a pair in which one line still has names of the other's axis.
type paste struct {
	pair
	wrong, sibling *line
	token          int // the first of those names
	edits          []edit
	isSize         bool // a width for a height, or the reverse
}

// pasteOf reports false if there are no such names, or if each line has some of the other's, as in a rotation.
func (c *checker) pasteOf(p pair) (s paste, ok bool) {
	s.pair = p
	for i, t := range p.lines[0].tokens {
		if t.shape.kind != name || t.text != p.lines[1].tokens[i].text || isProse(t) || !c.mayBeStray(p, i) {
			continue
		}
		for n, l := range p.lines {
			twin, isSize := c.twinOf(l.tokens[i], p.axes[1-n], p.axes[n])
			if twin == "" || !isSize && axisPosition(t.text, twin) < 0 && !p.isOfAngles() {
				continue
			} else if s.wrong == nil {
				s.wrong, s.sibling, s.token = l, p.lines[1-n], i
			} else if s.wrong != l {
				return s, false
			}
			s.edits, s.isSize = append(s.edits, edit{l.tokens[i].node, twin}), s.isSize || isSize
			break
		}
	}
	return s, s.wrong != nil
}

// mayBeStray leaves out a vector that is named for an axis, and a component of one.
func (c *checker) mayBeStray(p pair, shared int) bool {
	n := p.lines[0].tokens[shared].node
	if field, ok := c.parent(n).(*parse.Index); ok && field.Key == n && p.hasOwnAxis(p.lines[0], field.Object) {
		return false
	}
	whole := n
	for index, ok := c.parent(whole).(*parse.Index); ok; index, ok = c.parent(whole).(*parse.Index) {
		whole = index
	}
	isOneItem := !p.hasOwnAxis(p.lines[0], whole) && p.retuned+p.items+p.renamed == 0 && !c.isReceiver(whole)
	return !c.isTable(n) || isOneItem || c.isEditedElsewhere(p, shared)
}

// isEditedElsewhere reports whether the operand at a token, which both lines share, differs between them in another place.
func (c *checker) isEditedElsewhere(p pair, shared int) bool {
	spelling := func(l *line, i int) string {
		if c.isTable(l.tokens[i].node) {
			return l.tokens[i].text + "."
		}
		return c.file.Text(c.operandAt(l.tokens[i].node))
	}
	return slices.ContainsFunc(p.own, func(i int) bool {
		return spelling(p.lines[0], i) == spelling(p.lines[0], shared) || spelling(p.lines[1], i) == spelling(p.lines[1], shared)
	})
}

// What the other lines of a row say of a name that two share.
type company struct {
	edits  bool // the line for the third axis has its own
	shares bool // that line has the same, as it would a uniform scale
	isGrid bool // another line has the twin, as the entries of a matrix do
}

func (r *row) companyOf(s paste, around []line) (found company) {
	for i := range around {
		l := &around[i]
		if l == s.wrong || l == s.sibling || !r.areAlike(l, s.wrong) {
			continue
		}
		isThird, isRelated := len(s.own) > 0, true
		for n, t := range l.tokens {
			if slices.Contains(s.own, n) {
				isThird = isThird && areTwins(t.text, s.wrong.tokens[n].text) && areTwins(t.text, s.sibling.tokens[n].text)
			} else if t.shape.kind == name && t.text != s.wrong.tokens[n].text && t.text != s.sibling.tokens[n].text {
				isRelated = isRelated && slices.ContainsFunc(s.edits, func(e edit) bool { return e.node == s.wrong.tokens[n].node })
			}
		}
		switch text := l.tokens[s.token].text; {
		case !isRelated:
		case !isThird:
			found.isGrid = found.isGrid || text == s.edits[0].text
		case text == s.wrong.tokens[s.token].text:
			found.shares = true
		default:
			found.edits = found.edits || areTwins(text, s.edits[0].text)
		}
	}
	return found
}

// checkAxes reports a line that was pasted and not wholly edited. Around are the lines near the pair.
func (r *row) checkAxes(p pair, around []line) bool {
	s, ok := r.pasteOf(p)
	if !ok || s.renamed > len(s.own) || r.isOfBox(s) {
		return false
	}
	others := r.companyOf(s, around)
	stray := s.wrong.tokens[s.token]
	operand, function := r.operandAt(stray.node), r.program.FunctionAround(r.file, stray.node)
	user, _ := r.parent(operand).(*parse.Binary)
	want := r.edited(operand, s.edits[:1])
	twin := r.place(stray.node).Local(want)

	// One size may serve two axes, as in a square or a uniform scale. So may one factor, and a number to compare with.
	isScale := isProduct(user) && (s.hasOwnAxis(s.wrong, r.termAround(user)) || s.items > 0)
	isShare := isProduct(user) && tokenOf(user.Right).shape.kind == literal
	_, isAssigned := r.parent(operand).(*parse.Assign)
	isSize := s.isSize && (user == nil || user.Op != parse.Or) || !s.isSize && (words.Size|words.Distance).In(r.file.Text(operand))
	maySuitBoth := isSize || isScale || r.isComparedWith(function, operand, want)
	isPure := s.renamed == 0 && s.retuned == 0 && len(s.own) > 0
	isAtHand := isQuoted(stray.node) || r.isCalled(stray.node) || !isScale && !s.isSize && operand != stray.node && (len(stray.text) == 1 || r.keys[s.edits[0].text] || len(s.own) > 1) || r.mentions(function, want)
	isEdited := r.isEditedElsewhere(p, s.token) && !(isProduct(user) && (others.shares || s.renamed > 0))
	isPlain := false
	switch {
	case others.isGrid || others.shares && !isEdited || s.isSize && s.renamed+s.retuned > 0:
		return false
	case others.edits && !others.shares:
		if isPlain = s.renamed == 0; !isPlain {
			return false
		}
	case r.op == parse.Add:
		if isPlain = isPure && (squared(s.wrong.body) != nil || r.isWholeDotProduct(p)); !isPlain {
			return false
		}
	case stray.inTarget:
		target := r.file.Text(s.wrong.target)
		if isPlain = target == r.file.Text(s.sibling.target) && !r.mentions(p.lines[1].body, target); !isPlain && (!isPure || !isAtHand || len(s.edits) == 1) {
			return false
		}
	case isEdited:
		// The sibling's own result may be meant, as for a height that follows from a width.
		isResult := s.sibling.target != nil && r.file.Text(s.sibling.target) == r.file.Text(operand)
		isPlain = !isResult && (!isSize || isAssigned && !s.isSize) && !isShare && (s.retuned == 0 || isProduct(user)) || isResult && isPure && user != nil && !(s.isSize && isSize) && (len(s.own) > 1 || !maySuitBoth)
	case s.renamed > 0 || !isAtHand && (twin == nil || twin.Reads > 0) || len(s.own) == 0 && (operand != stray.node || s.isSize):
		return false
	case s.isSize && (user == nil || isProduct(user) || !s.hasOwnAxis(s.wrong, user)):
		return false
	default:
		isUnread := twin != nil && twin.Reads == 0 && !s.isSize
		isPlain = s.retuned == 0 && len(s.edits) == 1 && (isUnread || isPure && !maySuitBoth && !s.isSize && !r.fillsSize(s.wrong) && (!s.areApart || len(s.own) > 1))
	}
	isOnlyShown := user != nil && user.Op == parse.Concat
	return r.report(Slip{Kind: WrongAxis, Sibling: s.sibling.body, IsPlain: isPlain && !isOnlyShown}, s.edits...)
}

func (c *checker) fillsSize(l *line) bool {
	return l.target != nil && (words.Size | words.Distance).In(c.file.Text(l.target))
}

func (c *checker) isCalled(n parse.Node) bool {
	call, ok := c.parent(c.operandAt(n)).(*parse.Call)
	return ok && (call.Callee == c.operandAt(n) || call.Method == n)
}

// isComparedWith reports whether a function compares an operand with its twin, so that the two are of one kind.
func (c *checker) isComparedWith(function, operand parse.Node, twin string) (found bool) {
	parse.Walk(function, func(n parse.Node) bool {
		if e, ok := n.(*parse.Binary); ok && e.Op.IsComparison() {
			sides := []string{c.file.Text(e.Left), c.file.Text(e.Right)}
			found = found || slices.Contains(sides, twin) && slices.Contains(sides, c.file.Text(operand))
		}
		return !found
	})
	return found
}

// isOfBox reports whether a line's z belongs to four numbers, such as a rectangle's edges, in which it is a second x.
func (c *checker) isOfBox(s paste) bool {
	return s.axes[0]+s.axes[1] == 2 && slices.ContainsFunc(s.own, func(i int) bool {
		e, ok := c.parent(s.wrong.tokens[i].node).(*parse.Index)
		return ok && squared(s.wrong.body) == nil && !isProduct(s.wrong.body) && c.mentions(c.program.FunctionAround(c.file, e), c.file.Text(e.Object)+".w")
	})
}

// isWholeDotProduct reports whether two terms are all of a sum, and each multiplies two fields of its own.
func (r *row) isWholeDotProduct(p pair) bool {
	product, ok := p.lines[0].body.(*parse.Binary)
	isComponent := func(e parse.Expr) bool {
		field, ok := e.(*parse.Index)
		return ok && len(r.file.Text(field.Key)) == 1
	}
	return ok && product.Op == parse.Mul && len(r.lines) == 2 && isComponent(product.Left) && isComponent(product.Right) && len(p.lines[0].tokens[p.own[0]].text) == 1
}

// checkRepeat reports a line that repeats the one before it, where the next axis is due: x*x + y*y + y*y, or x > 0 and x > 0.
func (r *row) checkRepeat(p pair, earlier []line) bool {
	second, isPlain := p.lines[1].body, true
	comparison, _ := second.(*parse.Binary)
	axes := [][2]int{{0, 1}, {0, 2}, {1, 0}}
	if last := len(earlier) - 1; last >= 0 && r.areAlike(&earlier[last], p.lines[0]) {
		if before, ok := r.pairOf(&earlier[last], p.lines[0]); ok && before.axes == [2]int{0, 1} && len(before.own) > 0 && before.renamed == 0 {
			axes = [][2]int{{1, 2}}
		}
	}
	switch isRepeat := p.retuned+p.items == 0; {
	case r.op == parse.Add && isRepeat && squared(second) != nil:
	case r.op == parse.Add && len(axes) == 1 && len(r.lines) == 3 && isProduct(second) && !isRepeat && r.isOfList(comparison.Right):
	case r.op != parse.Add && r.op != parse.NoOp && isRepeat && comparison != nil && comparison.Op.IsComparison():
	case r.op == parse.NoOp && isRepeat && p.lines[1].target == nil && len(p.lines[1].tokens) <= 3 && len(axes) > 1:
		isPlain, axes = false, axes[:1]
	default:
		return false
	}
	for _, p.axes = range axes {
		s, ok := r.pasteOf(p)
		if !ok || s.wrong != p.lines[1] || r.isCalled(s.edits[0].node) {
			continue
		}
		// A list may well have one value twice, unless the function elsewhere has it with its twin.
		usual := r.file.Code[p.lines[0].body.Span().Start:second.Span().Start] + r.edited(second, s.edits)
		if isPlain || strings.Contains(r.file.Text(r.program.FunctionAround(r.file, second)), usual) && !s.isSize {
			return r.report(Slip{Kind: WrongAxis, Sibling: s.sibling.body, IsPlain: isPlain}, s.edits...)
		}
	}
	return false
}

func (c *checker) isOfList(e parse.Expr) bool {
	item, ok := e.(*parse.Index)
	return ok && !item.Dot
}

// checkSteps reports a line that lacks the frame's length which its sibling is scaled by.
func (c *checker) checkSteps(p pair) bool {
	scaled, lacking := p.lines[0], p.lines[1]
	if len(scaled.steps) == 0 {
		scaled, lacking = lacking, scaled
	}
	if len(scaled.steps) == 0 || len(lacking.steps) > 0 || c.hasRenamedVariable(p) || timing.IsScaled(c.program, lacking.body) {
		return false
	}
	// The two lines' tokens pair up, so the rest of the sibling's product shows where the step belongs.
	product := c.parent(scaled.steps[0])
	rest := lacking.tokens[slices.IndexFunc(scaled.tokens, func(t token) bool { return product.Span().Contains(t.node.Span()) })].node
	text := c.file.Text(rest)
	if sum, ok := rest.(*parse.Binary); ok && sum.Op.Precedence() < parse.Mul.Precedence() {
		text = "(" + text + ")"
	}
	return c.report(Slip{Kind: NoStep, Sibling: product, IsPlain: true}, edit{rest, text + " * " + c.file.Text(scaled.steps[0])})
}

// hasRenamedVariable tells "y = y + jump" beside "x = x + speed * dt" from lines that only test other keys, or take a sine for a cosine.
func (c *checker) hasRenamedVariable(p pair) bool {
	for i, t := range p.lines[0].tokens {
		if t.shape.kind == name && t.text != p.lines[1].tokens[i].text && !slices.Contains(p.own, i) && !isQuoted(t.node) && !c.isTable(t.node) && !c.isCalled(t.node) {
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
func (c *checker) checkWaves(p pair) bool {
	var waves []int
	for i, t := range p.lines[1].tokens {
		if t.shape.kind == call && t.shape.count == 1 && p.renamed == 0 && trig.WaveAt(c.program, t.node) != nil {
			waves = append(waves, i)
		}
	}
	if len(waves) != 1 {
		return false
	}
	first, second := p.lines[0].tokens[waves[0]].node, p.lines[1].tokens[waves[0]].node.(*parse.Call)
	wave := trig.WaveAt(c.program, second)
	// In dir.x * cos(pitch), the axis comes from the other factor.
	hasAxis := p.hasOwnAxis(p.lines[1], c.termAround(second))
	evidence := trig.DirectionIn(c.program, wave)
	if hasAxis || c.isArgument(second, p.lines[1].body) || evidence == trig.Unused || c.file.Text(first) != c.file.Text(second) {
		return false
	}
	// People start from the x axis, so that it is the second line which lacks its sine, or the first its cosine.
	slip, wrong := Slip{Kind: SameWave, Sibling: first, IsPlain: evidence > trig.Named || len(p.own) > 1}, second
	if wave.Op == flow.Sin {
		slip.Sibling, wrong = second, first.(*parse.Call)
	}
	return c.report(slip, edit{wrong.Callee, trig.OtherWave(c.file.Text(wrong.Callee), wave)})
}

// isArgument reports whether a part of a line is given to some call within it.
func (c *checker) isArgument(part, body parse.Node) bool {
	for part != body && part != nil {
		part = c.parent(part)
		if call, isCall := part.(*parse.Call); isCall && len(call.Args) > 1 {
			return true
		}
	}
	return false
}

func (c *checker) isReceiver(n parse.Node) bool {
	call, ok := c.parent(n).(*parse.Call)
	return ok && call.Callee == n
}
