package parse

import (
	"fmt"
	"strconv"
)

// failHere reports a problem at the current token.
func (p *parser) failHere(problem string) {
	if p.recovering {
		p.failures++
		return
	}
	span := p.tok.span()
	// A dialect that allows any byte in names takes pasted punctuation for one.
	if pasted := p.file.Source.DescribePasted(p.previous.value + p.tok.value); pasted != "" && p.wideNames &&
		p.previous.kind != tokString && p.tok.kind != tokString {
		problem += "; the code here has a " + pasted
	} else if advice := adviceAt(p.code, span.Start); advice != "" {
		problem += "; in " + p.file.Dialect.Title() + ", " + advice
	}
	p.fail(span, "%s", problem)
}

// failExpected reports that something else than the current token had to come.
func (p *parser) failExpected(wanted string) {
	p.failHere("expected " + wanted + ", but found " + p.describeToken())
}

func (p *parser) describeToken() string {
	const longest = 24
	text := p.code[p.tok.start:p.tok.end]
	switch {
	case p.tok.kind == tokEOF:
		return "the end of the script"
	case p.tok.kind == tokString:
		return "a string"
	case p.tok.kind == tokInvalid:
		return strconv.QuoteToASCII(text)
	case len(text) > longest:
		return `"` + text[:longest] + `..."`
	}
	return `"` + text + `"`
}

func (p *parser) expect(kind tokenKind) bool {
	if p.accept(kind) {
		return true
	}
	p.rejectExpected(spellings[kind])
	p.failExpected(strconv.Quote(spellings[kind]))
	return false
}

// expectOnLine passes the token that ends a header or a bracket, skipping to it
// if it stands later on the line.
func (p *parser) expectOnLine(kind tokenKind) {
	if p.expect(kind) {
		return
	}
	for p.tok.kind != kind && !p.atStatementBoundary() {
		p.next()
	}
	p.accept(kind)
}

// expectCloser passes the token that closes what opener began.
func (p *parser) expectCloser(kind tokenKind, opener token) {
	if p.accept(kind) {
		return
	}
	if p.recovering || p.tok.kind == tokEOF && p.failures > 0 {
		p.failures++ // an earlier error may well have taken the closer
	} else {
		p.rejectUnclosed(kind, opener)
		p.failExpected(fmt.Sprintf("%q to close the %q on line %d",
			spellings[kind], p.code[opener.start:opener.end], p.file.Position(opener.start).Line))
	}
	if kind != tokEnd && kind != tokUntil {
		p.expectOnLine(kind)
	}
}

func (p *parser) atStatementBoundary() bool {
	kind := p.tok.kind
	return p.tok.startsLine || kind.endsBlock() || kind.isStatementKeyword() || kind == tokFunction
}

// atFreshStatement reports whether the current token cannot belong to a broken statement before it.
func (p *parser) atFreshStatement() bool {
	kind := p.tok.kind
	return p.tok.startsLine && (kind.isStatementKeyword() && kind != tokDo || kind == tokFunction && p.peek().kind == tokName)
}

// skipToStatement passes what is left of a broken statement that began at start.
func (p *parser) skipToStatement(start int) Stmt {
	from := p.tok.start
	if from == start && !p.tok.kind.endsBlock() {
		p.next()
	}
	for !p.atStatementBoundary() {
		p.next()
	}
	return &BadStmt{p.stmt(min(from, p.previous.end))}
}

func (p *parser) badExpr() Expr { return &BadExpr{p.expr(p.previous.end)} }

// failIncomplete reports an expression that stands as a statement. At the end
// of a line, the next token would point away from the fault.
func (p *parser) failIncomplete(e Expr) {
	if p.dialect.is(Lua51, LuaJIT, GLua) {
		p.rejectExpected("=")
	} else {
		p.rejectNear("syntax error")
	}
	if p.tok.startsLine && p.file.Source.DescribePasted(p.previous.value) == "" {
		p.fail(e.Span(), "this is neither an assignment nor a call")
	} else {
		p.failExpected("an assignment or a call")
	}
}

// isPastBlock reports whether a broken statement has come to its "end", with
// nothing left to skip. What is wrong with it then lies within.
func (p *parser) isPastBlock(statement Stmt) bool {
	return statement != nil && p.previous.kind == tokEnd && p.atStatementBoundary()
}
