package parse

// mostLevels is how deep the compilers of standard Lua let expressions recurse.
const mostLevels = 200

// explist ::= exp {',' exp}
func (p *parser) parseExpressions() []Expr {
	base := p.exprs.size()
	for more := true; more; more = p.accept(tokComma) {
		p.exprs.push(p.parseExpression())
	}
	return p.exprs.popFrom(base)
}

func (p *parser) parseExpression() Expr {
	wasInChoice := p.inChoice
	p.inChoice = false
	e := p.parseChoice()
	p.inChoice = wasInChoice
	return e
}

// exp ::= (simpleexp | unop exp) {binop exp}, by precedence climbing
func (p *parser) parseTighterThan(limit int) Expr {
	p.recursion++
	p.checkChain(p.recursion)
	if p.recursion == mostLevels && p.dialect != Luau {
		p.rejectNear("chunk has too many syntax levels")
		p.reportOnce(p.tok.span(), "an expression can have at most %d levels, and each .. or ^ adds one", mostLevels)
	}
	start, siblings := p.tok.start, p.height
	p.height = 0
	var left Expr
	if op := p.unaryOperator(); op != NoOp {
		p.next()
		operand := p.parseTighterThan(unaryPrecedence)
		if p.isBitCall(op) {
			left = p.libraryCall(start, "bit", bitFunctions[op], p.single(operand))
		} else {
			left = &Unary{p.expr(start), op, operand}
		}
		p.grow()
	} else {
		left = p.parseCasts(p.parseSimple())
	}
	for op := p.binaryOperator(); op.Precedence() > limit; op = p.binaryOperator() {
		left = p.parseBinary(left, op)
		p.grow()
	}
	p.height = max(p.height, siblings)
	p.recursion--
	return left
}

// parseBinary reads an operator and its right operand.
func (p *parser) parseBinary(left Expr, op Op) Expr {
	start, coalesces := left.Span().Start, p.atSymbol("??")
	p.next()
	if coalesces {
		return p.parseCoalescing(left)
	}
	rightLimit := op.Precedence()
	if op.groupsRight() {
		rightLimit--
	}
	right := p.parseTighterThan(rightLimit)
	if p.isBitCall(op) {
		return p.libraryCall(start, "bit", bitFunctions[op], left, p.single(right))
	}
	return p.binaries.new(Binary{p.expr(start), op, left, right})
}

func (p *parser) grow() {
	p.height++
	p.checkChain(p.height)
}

func (p *parser) checkChain(length int) {
	if length > MaxChain {
		p.refuse("an expression strings together more than the limit of %d operations", MaxChain)
	}
}

func (p *parser) unaryOperator() Op {
	if p.tok.kind != tokOperator {
		return NoOp
	}
	switch op := p.tok.op; {
	case op == Sub:
		return Neg
	case op == BitXor:
		return BitNot
	case op == Mod && p.dialect == Pico8:
		return Peek
	case op >= Not:
		return op
	}
	return NoOp
}

func (p *parser) binaryOperator() Op {
	// Luau has & and | only in types.
	if op := p.tok.op; p.tok.kind == tokOperator && op < Not && (p.dialect != Luau || !op.IsBitwise()) {
		return op
	}
	return NoOp
}

// simpleexp ::= nil | false | true | Numeral | String | '...' | function funcbody | table | suffixedexp
func (p *parser) parseSimple() Expr {
	switch first := p.tok; first.kind {
	case tokNumber:
		number := p.numbers.new(Number{expr: expr{p.nodeAt(first.span())}})
		if !p.readNumeral(number, p.code[first.start:first.end]) {
			p.rejectNear("malformed number")
			p.fail(first.span(), "%s cannot read this as a number", p.file.Dialect.Title())
		}
		p.next()
		return number
	case tokString:
		return p.parseString()
	case tokNil:
		p.next()
		return &Nil{p.expr(first.start)}
	case tokTrue, tokFalse:
		p.next()
		return &Bool{p.expr(first.start), first.kind == tokTrue}
	case tokEllipsis:
		return p.parseVararg()
	case tokOperator:
		if p.backports && (p.atSymbol("|") || p.atSymbol("||")) {
			return p.parseShortFunction(first.start, nil)
		}
	case tokFunction:
		p.next()
		return p.parseFunctionBody(first, "", false)
	case tokOpenBrace:
		return p.parseTable()
	case tokBacktick:
		return p.parseBackticks()
	case tokIf:
		if p.dialect == Luau {
			return p.parseIfExpression()
		}
	case tokAt:
		p.skipAttributes()
		return p.parseSimple()
	}
	e := p.parseSuffixed()
	if p.tok.kind == tokNavigate {
		return p.parseNavigatedValue(e)
	}
	return e
}

func (p *parser) parseString() *String {
	first := p.tok
	p.next()
	return p.strings.new(String{p.expr(first.start), first.value})
}

// parseWord returns "" if no name comes.
func (p *parser) parseWord() string {
	if !p.accept(tokName) {
		p.rejectExpected("<name>")
		p.failExpected("a name")
		return ""
	}
	return p.previous.value
}

func (p *parser) parseName() *Name {
	key := p.parseKey()
	return p.names.new(Name{expr: key.expr, Name: key.Value})
}

func (p *parser) parseKey() String {
	start := p.tok.start
	word := p.parseWord()
	return String{p.expr(min(start, p.previous.end)), word}
}

// primaryexp ::= Name | '(' exp ')'
func (p *parser) parsePrimary() Expr {
	switch opener := p.tok; opener.kind {
	case tokName:
		name := p.parseName()
		if p.backports && p.tok.kind == tokArrow {
			return p.parseShortFunction(opener.start, name)
		}
		p.bind(name)
		return name
	case tokOpenParen:
		inner := p.parseEnclosed(tokCloseParen)
		return p.parens.new(Paren{p.expr(opener.start), inner})
	}
	p.rejectNear("unexpected symbol")
	p.failExpected("a value")
	return p.badExpr()
}

// parseEnclosed reads an expression between the current token and closer.
func (p *parser) parseEnclosed(closer tokenKind) Expr {
	opener := p.tok
	p.enter()
	p.next()
	inner := p.parseExpression()
	p.expectCloser(closer, opener)
	p.leave()
	return inner
}

// suffixedexp ::= primaryexp {'.' Name | '[' exp ']' | ':' Name args | args}
func (p *parser) parseSuffixed() Expr {
	e := p.parsePrimary()
	if _, isShortFunction := e.(*Function); isShortFunction {
		return e
	}
	return p.parseSuffixes(e)
}

// parseSuffixes stops at LuaJIT's "?.".
func (p *parser) parseSuffixes(e Expr) Expr {
	for !(p.inShorthand && p.tok.startsLine && p.tok.kind == tokOpenParen) {
		safe := p.dialect == Cfx && p.accept(tokQuestion)
		switch p.tok.kind {
		case tokDot:
			p.next()
			field := p.parseField(e)
			e, field.Safe = field, safe
		case tokOpenBracket:
			key := p.parseEnclosed(tokCloseBracket)
			e = p.indexes.new(Index{expr: p.expr(e.Span().Start), Safe: safe, Object: e, Key: key})
		case tokColon:
			if p.inChoice {
				return e
			}
			p.next()
			method := p.strings.new(p.parseKey())
			if p.tok.kind == tokNavigate {
				p.optionalMethod = method
				return e
			}
			p.skipTypeInstantiation()
			e = p.parseCall(e, method)
		case tokOpenParen, tokOpenBrace, tokString:
			e = p.parseCall(e, nil)
		default:
			if !p.skipTypeInstantiation() {
				return e
			}
		}
		p.grow()
	}
	return e
}

func (p *parser) parseField(object Expr) *Index {
	key := p.strings.new(p.parseKey())
	return p.indexes.new(Index{expr: p.expr(object.Span().Start), Dot: true, Object: object, Key: key})
}

// args ::= '(' [explist] ')' | table | String
func (p *parser) parseCall(callee Expr, method *String) *Call {
	const mostRegisters = 254
	var args []Expr
	switch opener := p.tok; opener.kind {
	case tokString:
		args = []Expr{p.parseString()}
	case tokOpenBrace:
		args = []Expr{p.parseTable()}
	case tokOpenParen:
		if opener.startsLine && p.ambiguousCalls {
			p.rejectNear("ambiguous syntax (function call x new statement)")
			p.report(opener.span(), "this could continue the call above or start a statement: join the lines, or put ; before it")
		}
		p.enter()
		p.next()
		if p.tok.kind != tokCloseParen {
			args = p.parseExpressions()
		}
		p.expectCloser(tokCloseParen, opener)
		p.leave()
		if len(args) >= mostRegisters {
			p.rejectNear("function or expression needs too many registers")
			p.reportOnce(opener.span(), "a call must have fewer than %d arguments", mostRegisters)
		}
	default:
		p.rejectNear("function arguments expected")
		p.failExpected("the arguments of the call")
	}
	return p.calls.new(Call{p.expr(callee.Span().Start), callee, method, args})
}

// table ::= '{' [field {(',' | ';') field} [',' | ';']] '}'
func (p *parser) parseTable() *Table {
	opener, base := p.tok, p.fields.size()
	p.enter()
	p.next()
	for p.tok.kind != tokCloseBrace {
		p.fields.push(p.parseTableField())
		if p.accept(tokComma) || p.accept(tokSemicolon) {
			continue
		}
		switch p.tok.kind {
		case tokName, tokNumber, tokString, tokOpenBrace:
			p.rejectUnclosed(tokCloseBrace, opener)
			p.failExpected(`"," or "}"`) // read on, as if the comma were there
			continue
		}
		break
	}
	p.expectCloser(tokCloseBrace, opener)
	p.leave()
	return &Table{p.expr(opener.start), p.fields.popFrom(base)}
}

// field ::= '[' exp ']' '=' exp | Name '=' exp | exp
func (p *parser) parseTableField() Field {
	var key Expr
	switch {
	case p.tok.kind == tokOpenBracket:
		key = p.parseEnclosed(tokCloseBracket)
	case p.tok.kind == tokName && p.peek().kind == tokAssign:
		key = p.strings.new(p.parseKey())
	case p.dialect == Cfx && p.accept(tokDot):
		return p.parseSetMember()
	default:
		return Field{Value: p.parseExpression()}
	}
	p.expect(tokAssign)
	value := p.parseExpression()
	nameFunction(value, key)
	return Field{key, value}
}
