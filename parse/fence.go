package parse

import (
	"maps"
	"slices"
	"strings"
)

// A function that lacks an "end" swallows those after it, and one with an "end"
// too many spills its statements. Only the indentation tells where it was meant
// to stop. So a script with errors is read again, with such functions fenced in.

// fences maps where a function starts to the offset before which it must end:
// that of its "end", or of what follows the function if that is missing.
type fences map[int]int

// refence returns the tree in which the least is out of place, with the errors of the plain one.
func refence(plain *File, dialect Dialect) *File {
	const mostTrials = 8
	best, kept, tried := plain, fences{}, map[int]bool{}
	for range mostTrials {
		misplaced := misplacedEnds(best)
		// Of nested functions, the innermost must be the first to end.
		starts := slices.SortedFunc(maps.Keys(misplaced), func(a, b int) int { return misplaced[a] - misplaced[b] })
		next := slices.IndexFunc(starts, func(start int) bool { return !tried[start] })
		if next < 0 {
			break
		}
		start := starts[next]
		tried[start], kept[start] = true, misplaced[start]
		// A function that is only oddly indented makes new failures once it is fenced.
		trial := parseAs(plain.Script, plain.Dialect, dialect, kept)
		if trial.Refusal == nil && trial.looseFailures <= best.looseFailures {
			best = trial
		} else {
			delete(kept, start)
		}
	}
	best.Errors, best.Rejection = plain.Errors, plain.Rejection
	return best
}

// misplacedEnds returns fences for the functions that do not end where they appear to.
func misplacedEnds(file *File) fences {
	misplaced := fences{}
	for _, function := range file.Functions[1:] {
		span := function.Span()
		if !strings.HasPrefix(file.Code[span.Start:], "function") {
			continue
		}
		fence, ok := apparentEnd(file.Code, span.Start)
		endsThere := span.End == fence+len("end")
		endsBefore := span.End <= fence && !startsWithWord(file.Code[fence:], "end") && strings.TrimSpace(file.Code[span.End:fence]) == ""
		if ok && !endsThere && !endsBefore {
			misplaced[span.Start] = fence
		}
	}
	return misplaced
}

// apparentEnd finds the first word that is indented no deeper than the line on
// which a function starts. It reports false unless an indented body lies between.
func apparentEnd(code string, start int) (fence int, ok bool) {
	const longestHeader = 400 // so that minified code costs no more than other
	from := max(start-longestHeader, 0)
	lineStart := from + strings.LastIndexAny(code[from:start], "\r\n") + 1
	headerEnd := strings.IndexAny(code[start:min(start+longestHeader, len(code))], "\r\n")
	if headerEnd < 0 || lineStart == from && from > 0 {
		return 0, false
	}
	const blanks = " \t"
	depth := len(code[lineStart:]) - len(strings.TrimLeft(code[lineStart:], blanks))
	at := start + headerEnd
	for line := range strings.Lines(code[at:]) {
		text := strings.TrimLeft(line, blanks)
		switch indent := len(line) - len(text); {
		case text == "" || !isLetter(text[0]):
		case indent > depth:
			ok = true
		default:
			return at + indent, ok
		}
		at += len(line)
	}
	return 0, false
}

func startsWithWord(text, word string) bool {
	rest, ok := strings.CutPrefix(text, word)
	return ok && (rest == "" || !isLetter(rest[0]) && !isDigit(rest[0]))
}

// parseFenced reads a function's parameters and body as if the script ended at the fence.
func (p *parser) parseFenced(fence int, function *Function, read func()) {
	code, failures := p.code, p.failures
	p.code = code[:fence]
	read()
	for p.tok.kind != tokEOF { // a closer too many
		p.next()
		function.Body.Stmts = append(function.Body.Stmts, p.parseStatements()...)
	}
	function.Body.Stmts = append(function.Body.Stmts, &BadStmt{p.stmt(p.previous.end)})
	function.Body.end = int32(max(p.previous.end, function.Body.Span().Start))

	p.code, p.at, p.hasAhead = code, fence, false
	p.failures, p.recovering = failures, false
	p.scan(&p.tok)
	p.tok.startsLine = true
	p.accept(tokEnd)
}
