package axes

import (
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/internal/words"
	"github.com/gimbal-lua/gimbal/parse"
)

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
		switch {
		case t.shape.kind != name || t.text != p.lines[1].tokens[i].text || isProse(t):
			continue
		case t.inTarget && len(t.text) == 1 && axisOf(t.text[0]) >= 0 && c.isFieldOfOwn(p, i):
			return s, false // in boxX.y and boxY.y, both lines are for y
		case !c.mayBeStray(p, i):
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
	if c.isFieldOfOwn(p, shared) {
		return false
	}
	whole := n
	for index, ok := c.parent(whole).(*parse.Index); ok; index, ok = c.parent(whole).(*parse.Index) {
		whole = index
	}
	isOneItem := !p.hasOwnAxis(p.lines[0], whole) && p.retuned+p.items+p.renamed == 0 && !c.isCallee(whole)
	return !c.isTable(n) || isOneItem || c.isEditedElsewhere(p, shared)
}

// isFieldOfOwn reports whether a shared token is a key of a table that is named for each line's own axis.
func (c *checker) isFieldOfOwn(p pair, shared int) bool {
	n := p.lines[0].tokens[shared].node
	field, ok := c.parent(n).(*parse.Index)
	return ok && field.Key == n && p.hasOwnAxis(p.lines[0], field.Object)
}

// isEditedElsewhere reports whether the operand at a token, which both lines share, differs between them in another place.
func (c *checker) isEditedElsewhere(p pair, shared int) bool {
	spelling := func(l *line, i int) string {
		if c.isTable(l.tokens[i].node) {
			return c.file.Text(c.objectAt(l.tokens[i].node)) + "."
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
				ofWrong, ofSibling := areTwins(t.text, s.wrong.tokens[n].text), areTwins(t.text, s.sibling.tokens[n].text)
				isThird, isRelated = isThird && ofWrong && ofSibling, isRelated && (ofWrong || ofSibling)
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

// isOfBox reports whether a line's z belongs to four numbers, such as a rectangle's edges, in which it is a second x.
func (c *checker) isOfBox(s paste) bool {
	return s.axes[0]+s.axes[1] == 2 && slices.ContainsFunc(s.own, func(i int) bool {
		e, ok := c.parent(s.wrong.tokens[i].node).(*parse.Index)
		return ok && squared(s.wrong.body) == nil && !isProduct(s.wrong.body) && c.wordingAround(e).operands[c.file.Text(e.Object)+".w"]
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

// A verdict says how likely a paste is to be a slip.
type verdict uint8

const (
	meant verdict = iota
	doubtful
	plain
)

func doubtfulIf(is bool) verdict { return min(doubtful, plainIf(is, meant)) }

func plainIf(is bool, otherwise verdict) verdict {
	if is {
		return plain
	}
	return otherwise
}

// checkAxes reports a line that was pasted and not wholly edited. Around are the lines near the pair.
func (r *row) checkAxes(p pair, around []line) bool {
	s, ok := r.pasteOf(p)
	if !ok || s.renamed > len(s.own) || s.isSize && s.renamed+s.retuned > 0 || r.isOfBox(s) {
		return false
	}
	v := r.judge(s, r.strayOf(s), r.companyOf(s, around))
	return v != meant && r.report(Slip{Kind: WrongAxis, Sibling: s.sibling.body, IsPlain: v == plain}, s.edits...)
}

// A stray is the first name of a paste that has the other line's axis, in its place.
type stray struct {
	token
	operand parse.Node    // the variable or the whole field
	user    *parse.Binary // nil if it is no operand
	// isSize and isScale say that one value may serve two axes, as in a square or a uniform scale.
	isSize, isScale bool
	// isAtHand says that the code around it has a use for its twin, and isUnread that it declares the twin and has none.
	isAtHand, isUnread bool
}

func (c *checker) strayOf(s paste) stray {
	t := stray{token: s.wrong.tokens[s.token]}
	t.operand = c.operandAt(t.node)
	t.user, _ = c.parent(t.operand).(*parse.Binary)
	text, twin, wording := c.file.Text(t.operand), c.edited(t.operand, s.edits[:1]), c.wordingAround(t.node)
	isDefault := t.user != nil && t.user.Op == parse.Or
	_, isAssigned := c.parent(t.operand).(*parse.Assign)
	// What is compared with its twin is of one kind with it, as the distances to four walls are.
	t.isSize = s.isSize && !isDefault || !s.isSize && aSize.In(text) && !(isAssigned && s.wrong.target == nil) || wording.compared[[2]string{text, twin}]
	factor := t.operand
	if bracket, ok := c.parent(c.parent(factor)).(*parse.Paren); ok && !isProduct(t.user) && !s.hasOwnAxis(s.wrong, bracket) {
		factor = bracket
	}
	t.isScale = isProduct(c.parent(factor)) && (s.hasOwnAxis(s.wrong, c.termAround(factor)) || s.items > 0)
	isField := t.operand != t.node && (len(t.text) == 1 || c.keys[s.edits[0].text] || len(s.own) > 1)
	t.isAtHand = wording.operands[twin] || isQuoted(t.node) || c.isCalled(t.node) || isField && !t.isScale && !s.isSize
	if t.operand == t.node {
		variable := c.place(t.node).Local(twin)
		t.isUnread = variable != nil && variable.Reads == 0
	}
	return t
}

const aSize = words.Size | words.Distance

// judge goes from the strongest evidence to the weakest: the third axis, the line's own edits, and what the name is used for.
func (r *row) judge(s paste, t stray, others company) verdict {
	isPure := s.renamed+s.retuned == 0 && len(s.own) > 0
	isEdited := r.isEditedElsewhere(s.pair, s.token) && !((isProduct(t.user) || t.isScale) && (others.shares || s.renamed > 0))
	switch {
	case others.isGrid || others.shares && !isEdited:
		return meant
	case t.user != nil && t.user.Op == parse.Concat:
		return doubtfulIf(isPure && t.isAtHand)
	case t.user != nil && t.user.Op == parse.Or && s.wrong.target != nil && r.file.Text(t.user.Left) == r.file.Text(s.wrong.target) &&
		r.file.Text(t.operand) == r.file.Text(s.sibling.target):
		return meant // one argument may serve for all
	case r.picksFromList(t.node):
		return meant
	case t.operand == t.node && r.isBesideOwn(s):
		return meant // a call for each pair of axes
	case others.edits && !others.shares:
		return plainIf(s.renamed == 0, meant)
	case r.op == parse.Add:
		return plainIf(isPure && (squared(s.wrong.body) != nil || r.isWholeDotProduct(s.pair)), meant)
	case t.inTarget:
		target := r.file.Text(s.wrong.target)
		if target == r.file.Text(s.sibling.target) && !r.mentions(s.lines[1].body, target) {
			return plain // it overwrites its sibling
		}
		return doubtfulIf(isPure && t.isAtHand && len(s.edits) > 1)
	case isEdited && s.sibling.target != nil && r.file.Text(s.sibling.target) == r.file.Text(t.operand):
		// The sibling's own result may be meant, as for a height that follows from a width.
		return plainIf(isPure && t.user != nil && !(s.isSize && t.isSize) && (len(s.own) > 1 || !t.isSize && !t.isScale), doubtful)
	case isEdited:
		isShare := isProduct(t.user) && tokenOf(t.user.Right).shape.kind == literal
		return plainIf(!t.isSize && !isShare && (s.retuned == 0 || isProduct(t.user)), doubtful)
	case s.renamed > 0 || !t.isAtHand && !t.isUnread || len(s.own) == 0 && (t.operand != t.node || s.isSize):
		return meant
	case s.isSize:
		return doubtfulIf(t.user != nil && !isProduct(t.user) && s.hasOwnAxis(s.wrong, t.user))
	}
	fillsSize := s.wrong.target != nil && aSize.In(r.file.Text(s.wrong.target))
	isCoordinate := isPure && !t.isSize && !t.isScale && !fillsSize && (!s.areApart || len(s.own) > 1)
	return plainIf(s.retuned == 0 && len(s.edits) == 1 && (t.isUnread && !t.isScale || isCoordinate), doubtful)
}

// isBesideOwn reports whether a stray and its line's own axis are both whole arguments of one call, and are twins.
func (c *checker) isBesideOwn(s paste) bool {
	stray := s.wrong.tokens[s.token]
	call, _ := c.parent(stray.node).(*parse.Call)
	return call != nil && slices.ContainsFunc(s.own, func(i int) bool {
		return c.parent(s.wrong.tokens[i].node) == parse.Node(call) && s.wrong.tokens[i].text == s.edits[0].text && !isQuoted(s.wrong.tokens[i].node)
	})
}
