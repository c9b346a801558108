package axes

import "github.com/gimbal-lua/gimbal/parse"

// checkRepeat reports a line that repeats the one before it, where the next axis is due: x*x + y*y + y*y, or x > 0 and x > 0.
func (r *row) checkRepeat(p pair, earlier []line) bool {
	second, isPlain := p.lines[1].body, true
	operation, _ := second.(*parse.Binary)
	axes := [][2]int{{0, 1}, {0, 2}, {1, 0}}
	if last := len(earlier) - 1; last >= 0 && r.areAlike(&earlier[last], p.lines[0]) {
		if before, ok := r.pairOf(&earlier[last], p.lines[0]); ok && before.axes == [2]int{0, 1} && len(before.own) > 0 && before.renamed == 0 {
			axes = [][2]int{{1, 2}}
		}
	}
	switch isRepeat := p.retuned+p.items == 0; {
	case r.op == parse.Add && isRepeat && squared(second) != nil:
	case r.op == parse.Add && len(axes) == 1 && len(r.lines) == 3 && isProduct(second) && !isRepeat && isItem(operation.Right):
	case r.op != parse.Add && r.op != parse.NoOp && isRepeat && operation != nil && operation.Op.IsComparison():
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
		if isPlain || r.wordingAround(second).listed[[2]string{r.file.Text(second), r.edited(second, s.edits)}] && !s.isSize {
			return r.report(Slip{Kind: WrongAxis, Sibling: s.sibling.body, IsPlain: isPlain}, s.edits...)
		}
	}
	return false
}

func isItem(e parse.Expr) bool {
	item, ok := e.(*parse.Index)
	return ok && !item.Dot
}
