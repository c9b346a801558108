package parse

import (
	"strconv"
	"strings"
)

// A Rejection is the first error of a script in the words of Lua's own compiler.
// It is what load returns, which scripts print and match.
type Rejection struct {
	Offset  int // on the line that Lua names
	Message string
}

// rejectAt words the error that is about to be reported, if that is the first.
func (l *lexer) rejectAt(offset int, message string) {
	if len(l.file.Errors) == 0 && l.file.Rejection.Message == "" {
		l.file.Rejection = Rejection{offset, message}
	}
}

// rejectText is for an error within a token, of which the lexer has read a span.
func (l *lexer) rejectText(read Span, message string) {
	l.rejectAt(read.End, message+" near '"+l.code[read.Start:min(read.End, len(l.code))]+"'")
}

// rejectUnfinished is for a token that the end of the script cuts short.
func (l *lexer) rejectUnfinished(message string) {
	l.rejectAt(len(l.code), message+" near "+l.spellClass("<eof>"))
}

// rejectEscape is for the sequence from an offset to the lexer's place. Lua shows the character that it stopped at too.
func (l *lexer) rejectEscape(stringStart, start int) {
	read, sequence := Span{stringStart, l.at + 1}, l.code[start+1:l.at]
	switch {
	case sequence == "":
		l.rejectUnfinished("unfinished string")
	case isDigit(sequence[0]):
		l.rejectText(read, "decimal escape too large")
	case sequence == "u" && l.largestEscape > 0:
		l.rejectText(read, "missing '{'")
	case sequence[0] == 'x', sequence == "u{":
		l.rejectText(read, "hexadecimal digit expected")
	case sequence == "u{}":
		l.rejectText(Span{stringStart, l.at}, "hexadecimal digit expected")
	case strings.HasPrefix(sequence, "u{") && strings.HasSuffix(sequence, "}"):
		l.rejectText(Span{stringStart, l.at - 1}, "UTF-8 value too large")
	case strings.HasPrefix(sequence, "u{"):
		l.rejectText(read, "missing '}'")
	default:
		l.rejectText(Span{stringStart, l.at}, "invalid escape sequence")
	}
}

// spellClass quotes a kind of token such as <name>, where the dialect does.
func (l *lexer) spellClass(class string) string {
	if l.dialect.is(Lua51, LuaJIT, GLua) {
		return "'" + class + "'"
	}
	return class
}

// reject is for an error that names no token.
func (p *parser) reject(message string) { p.rejectAt(p.tok.end, message) }

// rejectNear is for an error at the current token.
func (p *parser) rejectNear(message string) {
	near := "'" + p.code[p.tok.start:p.tok.end] + "'"
	switch c := p.byteAt(p.tok.start); {
	case p.tok.kind == tokEOF:
		near = p.spellClass("<eof>")
	case p.tok.kind == tokInvalid && (c < ' ' || c > '~'):
		near = `'<\` + strconv.Itoa(int(c)) + ">'"
	case p.tok.kind == tokString && c != '[':
		near = "'" + string(c) + p.tok.value + string(c) + "'"
	}
	p.reject(message + " near " + near)
}

func (p *parser) rejectExpected(spelled string) {
	if strings.HasPrefix(spelled, "<") {
		p.rejectNear(p.spellClass(spelled) + " expected")
	} else {
		p.rejectNear("'" + spelled + "' expected")
	}
}

func (p *parser) rejectUnclosed(closer tokenKind, opener token) {
	line := p.lineAt(opener.start)
	if line == p.lineAt(p.tok.end) {
		p.rejectExpected(spellings[closer])
		return
	}
	p.rejectNear("'" + spellings[closer] + "' expected (to close '" + p.code[opener.start:opener.end] + "' at line " + line + ")")
}

// rejectUnended is for a block that has to end here.
func (p *parser) rejectUnended() {
	if p.nesting == 0 {
		p.rejectExpected("<eof>")
	} else {
		p.rejectExpected("end")
	}
}

// rejectJump is for a goto into the scope of a variable.
func (p *parser) rejectJump(jump *Goto, variable string) {
	scope := "local '" + variable + "'"
	if p.declaresGlobals {
		scope = "'" + variable + "'"
	}
	p.rejectAt(jump.Target.Span().End, "<goto "+jump.Name+"> at line "+p.lineAt(jump.Span().Start)+" jumps into the scope of "+scope)
}

// rejectExcess is for a function that has too many of something.
func (p *parser) rejectExcess(scope *functionScope, what string, limit int) {
	where := "main function"
	if scope.outer != nil {
		where = "function at line " + p.lineAt(scope.start)
	}
	if p.dialect.is(Lua51, LuaJIT, GLua) {
		p.reject(where + " has more than " + strconv.Itoa(limit) + " " + what)
	} else {
		p.rejectNear("too many " + what + " (limit is " + strconv.Itoa(limit) + ") in " + where)
	}
}

func (l *lexer) lineAt(offset int) string { return strconv.Itoa(l.file.Position(offset).Line) }

// rejectStrayExit is for a break outside any loop, which Lua 5.2 to 5.4 find only at the end of the function.
func (p *parser) rejectStrayExit(exit token) {
	switch line := p.lineAt(exit.start); {
	case p.dialect.is(Lua51, LuaJIT, GLua):
		p.rejectNear("no loop to " + exit.value)
	case p.dialect.is(Lua52, Lua53):
		p.reject("<break> at line " + line + " not inside a loop")
	case p.dialect == Lua55:
		p.rejectAt(exit.end, "break outside loop near 'break'")
	default:
		p.reject("break outside loop at line " + line)
	}
}
