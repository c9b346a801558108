package parse

// stat ::= while exp do block end
func (p *parser) parseWhile() Stmt {
	opener := p.tok
	p.next()
	loop := &While{Cond: p.parseExpression()}
	if p.atShorthandBody() {
		p.function.loops++
		loop.Body = p.parseScope(p.parseRestOfLine)
		p.function.loops--
	} else {
		loop.Body = p.parseLoopBody(opener, 0)
	}
	loop.stmt = p.stmt(opener.start)
	return loop
}

// stat ::= repeat block until exp
func (p *parser) parseRepeat() Stmt {
	opener := p.tok
	p.next()
	p.openBlock()
	p.function.loops++
	body := p.parseBody(p.parseStatements)
	p.function.loops--
	var cond Expr
	if p.expectCloser(tokUntil, opener); p.previous.kind == tokUntil {
		cond = p.parseExpression()
	} else {
		cond = &BadExpr{p.expr(p.tok.start)}
	}
	p.closeBlock()
	return &Repeat{p.stmt(opener.start), body, cond}
}

// stat ::= for Name '=' exp ',' exp [',' exp] do block end | for namelist in explist do block end
func (p *parser) parseFor() Stmt {
	const stateLocals = 3
	opener := p.tok
	p.next()
	first := p.parseName()
	p.skipTypeAnnotation()
	if p.accept(tokAssign) {
		loop := &NumericFor{Name: first}
		p.newVariable(first, loop).Const = p.declaresGlobals
		loop.First = p.parseExpression()
		p.expect(tokComma)
		loop.Last = p.parseExpression()
		if p.accept(tokComma) {
			loop.Step = p.parseExpression()
		}
		loop.Body = p.parseLoopBody(opener, stateLocals, first)
		loop.stmt = p.stmt(opener.start)
		return loop
	}
	loop := &GenericFor{Names: []*Name{first}}
	p.newVariable(first, loop).Const = p.declaresGlobals
	if p.tok.kind != tokComma && p.tok.kind != tokIn {
		p.rejectNear("'=' or 'in' expected")
	}
	for p.accept(tokComma) {
		loop.Names = append(loop.Names, p.parseDeclaration(loop))
		p.skipTypeAnnotation()
	}
	p.expect(tokIn)
	loop.Values = p.parseAssignedValues()
	hidden := stateLocals
	if p.attributes {
		hidden++ // the value that the loop closes
	}
	loop.Body = p.parseLoopBody(opener, hidden, loop.Names...)
	loop.stmt = p.stmt(opener.start)
	return loop
}

// loopbody ::= do block end
func (p *parser) parseLoopBody(opener token, hiddenLocals int, names ...*Name) *Block {
	p.expectOnLine(tokDo)
	p.function.loops++
	p.function.hidden += hiddenLocals
	body := p.parseScope(p.parseStatements, names...)
	p.function.hidden -= hiddenLocals
	p.function.loops--
	p.expectCloser(tokEnd, opener)
	return body
}

// parseLoopExit passes a break or a continue.
func (p *parser) parseLoopExit() {
	exit := p.tok
	if p.next(); p.function.loops == 0 && p.failures == 0 {
		p.rejectStrayExit(exit)
		p.report(exit.span(), "%s is outside any loop", exit.value)
	}
}
