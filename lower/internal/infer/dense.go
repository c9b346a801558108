package infer

import (
	"slices"

	"github.com/gimbal-lua/gimbal/parse"
)

// This file proves that items of lists are not nil. A list has the items that its
// constructor gave it unless something shrinks it, and has no holes unless
// something is stored out of turn.

// A span bounds numbers that are whole. The zero span says nothing.
type span struct {
	low, high int32
	isKnown   bool
}

// widestSpan keeps the arithmetic on bounds from overflowing.
const widestSpan = 1 << 15

func spanOf(low, high int64) span {
	if low < -widestSpan || high > widestSpan || low > high {
		return span{}
	}
	return span{int32(low), int32(high), true}
}

func (t Type) bounds() span {
	if n, isWhole := t.Whole(); isWhole {
		return spanOf(n, n)
	} else if !t.Is(Number) {
		return span{}
	}
	return t.span
}

// IsWhole reports whether t has only small whole numbers.
func (t Type) IsWhole() bool { return t.bounds().isKnown }

func (s span) includes(other span) bool {
	return s.isKnown && other.isKnown && s.low <= other.low && other.high <= s.high
}

func operateSpans(op parse.Op, left, right span) span {
	a, b, c, d := int64(left.low), int64(left.high), int64(right.low), int64(right.high)
	switch {
	case !left.isKnown || !right.isKnown:
	case op == parse.Add:
		return spanOf(a+c, b+d)
	case op == parse.Sub:
		return spanOf(a-d, b-c)
	case op == parse.Mul:
		return spanOf(min(a*c, a*d, b*c, b*d), max(a*c, a*d, b*c, b*d))
	}
	return span{}
}

func counterSpan(first, last, step Type) span {
	from, to := first.bounds(), last.bounds()
	switch by, isWhole := step.Whole(); {
	case !from.isKnown || !to.isKnown || !isWhole:
		return span{}
	case by > 0:
		return spanOf(int64(from.low), int64(to.high))
	}
	return spanOf(int64(to.low), int64(from.high))
}

// hasItem reports whether a list that is one of holder's certainly has a key.
func (w *walker) hasItem(holder Type, t *Table, key Type) bool {
	least := t.least
	if !t.scattered {
		if key.isWithin {
			return !t.shrinks
		}
		least = max(least, int(holder.least))
	}
	return !t.shrinks && spanOf(1, int64(least)).includes(key.bounds())
}

// MayBeDense reports false if lists are meant to have holes, as one of slots for objects is.
func MayBeDense(lists Type) bool {
	return !slices.ContainsFunc(lists.Tables(), func(t *Table) bool { return t.hasHoles })
}

// keyOf analyses the key of an index.
func (w *walker) keyOf(e *parse.Index) Type {
	key := w.expr(e.Key)
	counter, declaration := counterOf(e.Key)
	loop, isCounted := declaration.(*parse.NumericFor)
	list, isName := e.Object.(*parse.Name)
	if !isCounted || !isName || list.Var == nil || counter.Owner != w.inst.Func.Node {
		return key
	}
	if lists := w.inst.TypeOf(list); lists.IsTable() && w.hasPlainLength(lists) {
		key.isWithin = countedList(loop) == list.Var
	}
	return key
}

// countedList returns the local whose items a loop counts through, as in for i = 1, #list, or nil.
func countedList(s *parse.NumericFor) *parse.Variable {
	low, high := s.First, s.Last
	if down, ok := s.Step.(*parse.Unary); ok && down.Op == parse.Neg && constantKey(down.Operand).Index > 0 {
		low, high = high, low
	} else if s.Step != nil && constantKey(s.Step).Index == 0 {
		return nil
	}
	if name, ok := high.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 {
		high = name.Var.Init
	}
	if list := measured(high); list != nil && list.Var != nil && list.Var.Writes == 0 && constantKey(low).Index > 0 {
		return list.Var
	}
	return nil
}

// lengthOf returns the x in #x, or nil.
func lengthOf(e parse.Expr) parse.Expr {
	if length, ok := e.(*parse.Unary); ok && length.Op == parse.Len {
		return length.Operand
	}
	return nil
}

// measured returns the name in #name, or nil.
func measured(e parse.Expr) *parse.Name {
	name, _ := lengthOf(e).(*parse.Name)
	return name
}

// counterOf returns the local that e is, and the statement that declares it, if nothing assigns to it.
func counterOf(e parse.Expr) (*parse.Variable, parse.Stmt) {
	if name, ok := e.(*parse.Name); ok && name.Var != nil && name.Var.Writes == 0 {
		return name.Var, name.Var.Statement
	}
	return nil, nil
}

// isLiteralOf reports whether e is the numeral n.
func isLiteralOf(e parse.Expr, n float64) bool {
	numeral, ok := e.(*parse.Number)
	return ok && numeral.Float == n
}

// assumeLength narrows the list in #list == n.
func (w *walker) assumeLength(subject parse.Expr, length Type) {
	if n, isWhole := length.Whole(); isWhole && n > 0 && n < 1<<8 && measured(subject) != nil && w.inst.calls[subject] == nil {
		w.narrow(measured(subject), func(t Type) Type {
			t.least = max(t.least, uint8(n))
			return t
		})
	}
}

// noteStore records what a store under a number key may do to a list.
func (w *walker) noteStore(node *parse.Index, holder Type, t *Table, key, value Type) {
	if !key.Has(Number) {
		return
	}
	if value.Has(Nil) {
		w.raise(t, &t.shrinks)
		// Numbers that may be nil mostly come from other items, and a stack is popped at its length.
		t.hasHoles = t.hasHoles || !value.Has(Number) && lengthOf(node.Key) == nil
	}
	if bounds := key.bounds(); bounds.isKnown && bounds.low < 1 || countsFromZero(node.Key) {
		w.raise(t, &t.startsLow)
	}
	if isAppend(node) || value.Is(Nil) {
		w.raise(t, &t.resized)
	}
	if value.Has(Nil) || !isAppend(node) && !w.hasItem(holder, t, key) && !w.fillsInTurn(node) {
		w.raise(t, &t.scattered)
	}
}

// countsFromZero reports whether e is the counter of a loop such as for i = 0, n.
func countsFromZero(e parse.Expr) bool {
	_, declaration := counterOf(e)
	loop, isCounted := declaration.(*parse.NumericFor)
	return isCounted && isLiteralOf(loop.First, 0)
}

// isAppend reports whether e is like t[#t + 1].
func isAppend(e *parse.Index) bool {
	sum, isBinary := e.Key.(*parse.Binary)
	if !isBinary || sum.Op != parse.Add || !isLiteralOf(sum.Right, 1) || lengthOf(sum.Left) == nil {
		return false
	}
	list := parse.DottedName(e.Object)
	return list != "" && parse.DottedName(lengthOf(sum.Left)) == list
}

// fillsInTurn reports whether a store is like t[i] = v in each round of for i = 1, n, on the same table.
func (w *walker) fillsInTurn(node *parse.Index) bool {
	counter, declaration := counterOf(node.Key)
	list, isName := node.Object.(*parse.Name)
	if !isName || list.Var == nil || list.Var.Writes > 0 {
		return false
	}
	var body *parse.Block
	switch loop := declaration.(type) {
	case *parse.NumericFor:
		if isLiteralOf(loop.First, 1) && loop.Step == nil {
			body = loop.Body
		}
	case *parse.GenericFor:
		if w.inst.loops[loop].Mode == SequenceLoop && loop.Names[0] == counter.Decl {
			body = loop.Body
		}
	}
	return body != nil && !body.Span().Contains(list.Var.Decl.Span()) && !contains[*parse.Goto](body) && !contains[*parse.Continue](body) &&
		slices.ContainsFunc(body.Stmts, func(s parse.Stmt) bool { return s == w.at })
}

// noteItems records how many items a constructor certainly gives a list.
func (w *walker) noteItems(t *Table, count int) {
	if t.isCounted && count < t.least {
		w.wake(&t.users)
	}
	if !t.isCounted || count < t.least {
		t.least, t.isCounted = count, true
	}
}
