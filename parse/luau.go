package parse

// Luau's types are checked for their syntax and then dropped.

func (p *parser) parseLuauStatement() (statement Stmt, found bool) {
	switch {
	case p.tok.kind == tokAt:
		p.skipAttributes()
		return p.parseStatement(), true
	case p.tok.kind != tokName || p.peek().kind != tokName && p.peek().kind != tokFunction:
		return nil, false
	case p.atWord("export") && p.peek().value == "type":
		p.next()
	case p.atWord("const"):
		return p.parseLocal(), true
	case !p.atWord("type"):
		return nil, false
	}
	p.next()
	if opener := p.tok; p.accept(tokFunction) {
		p.discard(func() { p.parseFunctionBody(opener, p.parseWord(), false) })
		return nil, true
	}
	p.parseWord()
	p.skipTypeParameters()
	p.expect(tokAssign)
	p.skipType()
	return nil, true
}

// discard parses code that only the type checker runs, and leaves it out of the file's lists.
func (p *parser) discard(parse func()) {
	file := p.file
	functions, variables, globals := len(file.Functions), len(file.Variables), len(file.Globals)
	p.discarding++
	parse()
	p.discarding--
	file.Functions, file.Variables, file.Globals = file.Functions[:functions], file.Variables[:variables], file.Globals[:globals]
}

// attributes ::= {'@' Name | '@' '[' explist ']'}
func (p *parser) skipAttributes() {
	for p.accept(tokAt) {
		if opener := p.tok; p.accept(tokOpenBracket) {
			p.discard(func() { p.parseExpressions() })
			p.expectCloser(tokCloseBracket, opener)
		} else {
			p.parseWord()
		}
	}
}

// ifexp ::= if exp then exp {elseif exp then exp} else exp
func (p *parser) parseIfExpression() Expr {
	start := p.tok.start
	p.next()
	choice := &IfExpr{Cond: p.parseExpression()}
	p.expect(tokThen)
	choice.Then = p.parseExpression()
	if p.tok.kind == tokElseif {
		p.enter()
		choice.Else = p.parseIfExpression()
		p.leave()
	} else {
		p.expect(tokElse)
		choice.Else = p.parseExpression()
	}
	choice.expr = p.expr(start)
	p.grow()
	return choice
}

// asexp ::= simpleexp {'::' type}
func (p *parser) parseCasts(e Expr) Expr {
	for p.dialect == Luau && p.accept(tokDoubleColon) {
		p.skipType()
		e = &Paren{p.expr(e.Span().Start), e}
		p.grow()
	}
	return e
}

// annotation ::= [':' type]
func (p *parser) skipTypeAnnotation() {
	if p.dialect == Luau && p.accept(tokColon) {
		p.skipType()
	}
}

// generics ::= ['<' Name ['...'] ['=' type] {',' ...} '>']
func (p *parser) skipTypeParameters() {
	if p.dialect != Luau || !p.acceptOperator(Less) {
		return
	}
	for more := true; more; more = p.accept(tokComma) {
		p.parseWord()
		p.accept(tokEllipsis)
		if p.accept(tokAssign) {
			p.skipType()
		}
	}
	p.expectCloseAngle()
}

// instantiation ::= '<' '<' typelist '>' '>'
func (p *parser) skipTypeInstantiation() bool {
	if p.dialect != Luau || !p.atOperator(Less) || p.byteAt(p.tok.end) != '<' {
		return false
	}
	p.next()
	p.skipTypeArguments()
	p.expectCloseAngle()
	return true
}

func (p *parser) skipTypeArguments() {
	if !p.acceptOperator(Less) {
		return
	}
	for more := !p.atOperator(Greater); more; more = p.accept(tokComma) {
		p.skipType()
	}
	p.expectCloseAngle()
}

// type ::= ['|' | '&'] simpletype {'?' | '|' simpletype | '&' simpletype}
func (p *parser) skipType() {
	p.enter()
	for more := true; more; more = p.atOperator(BitOr) || p.atOperator(BitAnd) {
		_ = p.acceptOperator(BitOr) || p.acceptOperator(BitAnd)
		p.skipSimpleType()
		for p.accept(tokQuestion) {
		}
	}
	p.leave()
}

// simpletype ::= literal | '...' type | typeof '(' exp ')' | Name ['.' Name] ['<' types '>'] ['...'] | tabletype | functiontype
func (p *parser) skipSimpleType() {
	switch {
	case p.accept(tokNil), p.accept(tokTrue), p.accept(tokFalse), p.accept(tokString):
	case p.accept(tokEllipsis):
		p.skipType()
	case p.atWord("typeof") && p.peek().kind == tokOpenParen:
		p.next()
		p.discard(func() { p.parseEnclosed(tokCloseParen) })
	case p.tok.kind == tokName:
		if bound := p.visible(p.tok.value); bound != nil {
			bound.variable.InType = true
		}
		p.next()
		if p.accept(tokDot) {
			p.parseWord()
		}
		p.skipTypeArguments()
		p.accept(tokEllipsis)
	case p.tok.kind == tokOpenBrace:
		p.skipTypeMembers(tokCloseBrace)
	case p.tok.kind == tokOpenParen || p.atOperator(Less):
		p.skipTypeParameters()
		p.skipTypeMembers(tokCloseParen)
		if p.accept(tokArrow) {
			p.skipType()
		}
	default:
		p.failExpected("a type")
	}
}

// skipTypeMembers reads the fields of a table type, or the parameters of a function type.
func (p *parser) skipTypeMembers(closer tokenKind) {
	opener := p.tok
	p.next()
	for more := true; more && p.tok.kind != closer; more = p.accept(tokComma) || p.accept(tokSemicolon) {
		if (p.atWord("read") || p.atWord("write")) && (p.peek().kind == tokName || p.peek().kind == tokOpenBracket) {
			p.next()
		}
		if bracket := p.tok; p.accept(tokOpenBracket) {
			p.skipType()
			p.expectCloser(tokCloseBracket, bracket)
			p.expect(tokColon)
		} else if p.tok.kind == tokName && p.peek().kind == tokColon {
			p.next()
			p.next()
		}
		p.skipType()
	}
	p.expectCloser(closer, opener)
}
