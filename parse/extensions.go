package parse

// parseDialectStatement reads a statement that starts with a word or a sign
// that only some dialects reserve.
func (p *parser) parseDialectStatement() (statement Stmt, found bool) {
	start := p.tok.start
	switch {
	case p.luajit && p.atWord("goto") && p.peek().kind == tokName:
		return p.parseGoto(), true
	case p.continues && p.atWord("continue") && !continuesExpression(p.peek().kind):
		p.parseLoopExit()
		return &Continue{p.stmt(start)}, true
	case p.backports && p.atWord("const") && (p.peek().kind == tokName || p.peek().kind == tokFunction):
		return p.parseConstant(), true
	case p.atGlobalDeclaration():
		return p.parseGlobal(), true
	case p.dialect == Luau:
		return p.parseLuauStatement()
	case p.dialect == Cfx && p.atWord("defer") && !continuesExpression(p.peek().kind):
		return p.parseDo(), true
	case p.dialect == Pico8 && p.tok.kind == tokQuestion:
		return p.parsePrintShorthand(), true
	}
	return nil, false
}

// continuesExpression reports whether a name before this token starts an assignment or a call.
func continuesExpression(kind tokenKind) bool {
	switch kind {
	case tokAssign, tokCompound, tokComma, tokDot, tokColon, tokOpenBracket, tokOpenParen, tokOpenBrace, tokString, tokNavigate:
		return true
	}
	return false
}

// parseBackticks reads Luau's interpolated string, or FiveM's hash of a name.
func (p *parser) parseBackticks() Expr {
	start := p.tok.start
	if p.dialect == Cfx {
		p.scanText(start, '`', '`')
		p.resumeAfterText()
		return &Number{expr: p.expr(start), IsInt: true, Foreign: true}
	}
	interpolation := &Interpolation{}
	p.enter()
	for {
		text, closer := p.scanText(start, '`', '{')
		interpolation.Texts = append(interpolation.Texts, text)
		p.resumeAfterText()
		if closer != '{' {
			break
		}
		interpolation.Values = append(interpolation.Values, p.parseExpression())
		if p.tok.kind != tokCloseBrace {
			p.failExpected(`"}"`)
			interpolation.Texts = append(interpolation.Texts, "")
			break
		}
	}
	p.leave()
	interpolation.expr = p.expr(start)
	return interpolation
}

// resumeAfterText goes back to tokens after the lexer read text past the current one.
func (p *parser) resumeAfterText() {
	p.tok.end = p.at
	p.next()
}

// parseUnpackedFields reads the table of FiveM's "a, b in table", as count
// values. A tree cannot hold the table twice, so only the first value is known.
func (p *parser) parseUnpackedFields(first string, count int) []Expr {
	object := p.parseExpression()
	key := &String{p.implicitExpr(p.previous.end), first}
	values := []Expr{&Index{expr: p.expr(object.Span().Start), Object: object, Key: key}}
	for len(values) < count {
		values = append(values, p.badExpr())
	}
	return values
}

// parseSetMember reads the name in FiveM's {.name}, which means {name = true}.
func (p *parser) parseSetMember() Field {
	key := p.strings.new(p.parseKey())
	if p.accept(tokAssign) {
		return Field{key, p.parseExpression()}
	}
	return Field{key, &Bool{p.implicitExpr(p.previous.end), true}}
}

// atShorthandBody reports whether the condition just read is that of PICO-8's
// "if (a) statement" or "while (a) statement".
func (p *parser) atShorthandBody() bool {
	return p.dialect == Pico8 && p.previous.kind == tokCloseParen && !p.tok.startsLine &&
		p.tok.kind != tokThen && p.tok.kind != tokDo
}

func (p *parser) parseShorthandIf(opener token, cond Expr) Stmt {
	statement := &If{Clauses: []Clause{{cond, p.parseScope(p.parseRestOfLine)}}}
	if !p.tok.startsLine && p.accept(tokElse) {
		statement.Else = p.parseScope(p.parseRestOfLine)
	}
	statement.stmt = p.stmt(opener.start)
	return statement
}

func (p *parser) parseRestOfLine() []Stmt {
	wasShorthand := p.inShorthand
	p.inShorthand = true
	stmts := p.parseStatementsWhile(func() bool { return !p.tok.startsLine })
	p.inShorthand = wasShorthand
	return stmts
}

// parsePrintShorthand reads PICO-8's "?a, b" as print(a, b).
func (p *parser) parsePrintShorthand() Stmt {
	start := p.tok.start
	p.next()
	callee := &Name{expr: p.expr(start), Name: "print"}
	p.bind(callee)
	args := p.parseExpressions()
	call := &Call{expr: p.expr(start), Callee: callee, Args: args}
	return &CallStmt{p.stmt(start), call}
}
