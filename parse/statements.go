package parse

import "slices"

// block ::= {stat} [retstat]
func (p *parser) parseStatements() []Stmt { return p.parseStatementsWhile(func() bool { return true }) }

func (p *parser) parseStatementsWhile(more func() bool) []Stmt {
	base, wasInChoice := p.stmts.size(), p.inChoice
	p.inChoice = false
	for !p.tok.kind.endsBlock() && more() {
		if p.emptyStatement && p.accept(tokSemicolon) {
			continue
		}
		if p.recovering && p.atFreshStatement() {
			p.recovering = false
		}
		start, failures := p.tok.start, p.failures
		statement := p.parseStatement()
		if statement != nil {
			p.stmts.push(statement)
		}
		if p.failures == failures && p.tok.start != start {
			p.recovering = false
			p.accept(tokSemicolon)
			p.checkLast(statement, more)
		} else if p.recovering && !p.isPastBlock(statement) || p.tok.start == start {
			p.stmts.push(p.skipToStatement(start))
		}
	}
	stmts := p.stmts.popFrom(base)
	p.inChoice = wasInChoice
	p.freeTrailingLabels(stmts)
	return stmts
}

// checkLast reports code after a statement that has to end its block.
func (p *parser) checkLast(statement Stmt, more func() bool) {
	word := "return"
	switch statement.(type) {
	case *Return:
	case *Break:
		if word = "break"; p.breakAnywhere {
			return
		}
	default:
		return
	}
	if !p.tok.kind.endsBlock() && more() {
		p.rejectUnended()
		p.failExpected(`the block to end after "` + word + `"`)
	}
}

// parseBody reads a block whose scope is already open.
func (p *parser) parseBody(statements func() []Stmt) *Block {
	p.enter()
	start := p.previous.end
	stmts := statements()
	p.leave()
	return p.blocks.new(Block{node: p.nodeAt(Span{start, p.tok.start}), Stmts: stmts})
}

func (p *parser) parseBlock() *Block { return p.parseScope(p.parseStatements) }

func (p *parser) parseScope(statements func() []Stmt, names ...*Name) *Block {
	p.openBlock()
	p.activate(names...)
	block := p.parseBody(statements)
	p.closeBlock()
	return block
}

// parseStatement returns nil for what has no effect, such as a type alias.
func (p *parser) parseStatement() Stmt {
	opener := p.tok
	switch opener.kind {
	case tokLocal:
		return p.parseLocal()
	case tokFunction:
		return p.parseFunctionStatement()
	case tokIf:
		return p.parseIf()
	case tokWhile:
		return p.parseWhile()
	case tokFor:
		return p.parseFor()
	case tokRepeat:
		return p.parseRepeat()
	case tokReturn:
		return p.parseReturn()
	case tokGoto:
		return p.parseGoto()
	case tokDo:
		return p.parseDo()
	case tokBreak:
		p.parseLoopExit()
		return &Break{p.stmt(opener.start)}
	case tokDoubleColon:
		if p.labels {
			return p.parseLabel()
		}
	}
	if statement, found := p.parseDialectStatement(); found {
		return statement
	}
	return p.parseExpressionStatement()
}

// stat ::= do block end
func (p *parser) parseDo() Stmt {
	opener := p.tok
	p.next()
	body := p.parseBlock()
	p.expectCloser(tokEnd, opener)
	return &Do{p.stmt(opener.start), body}
}

// stat ::= local function Name funcbody | local attnamelist ['=' explist]
func (p *parser) parseLocal() Stmt {
	start := p.tok.start
	p.next()
	if opener := p.tok; p.accept(tokFunction) {
		statement := &LocalFunction{}
		statement.Name = p.parseDeclaration(statement)
		p.activate(statement.Name)
		statement.Func = p.parseFunctionBody(opener, statement.Name.Name, false)
		statement.Name.Var.Init, statement.stmt = statement.Func, p.stmt(start)
		return statement
	}
	local := &Local{}
	var allConst, allClose bool
	if p.declaresGlobals {
		allConst, allClose = p.parseAttribute()
	}
	base := p.declared.size()
	for more := true; more; more = p.accept(tokComma) {
		p.declared.push(p.parseDeclaration(local))
		p.skipTypeAnnotation()
		p.parseLocalAttribute(p.declared.items[base:], allConst, allClose)
	}
	local.Names = p.declared.popFrom(base)
	if p.accept(tokAssign) {
		local.Values = p.parseAssignedValues()
	} else if p.dialect == Cfx && p.accept(tokIn) {
		local.Values = p.parseUnpackedFields(local.Names[0].Name, len(local.Names))
	}
	for i, value := range local.Values[:min(len(local.Values), len(local.Names))] {
		local.Names[i].Var.Init = value
		nameFunction(value, local.Names[i])
	}
	p.activate(local.Names...)
	local.stmt = p.stmt(start)
	return local
}

func (p *parser) parseDeclaration(statement Stmt) *Name {
	name := p.parseName()
	p.newVariable(name, statement)
	return name
}

// attrib ::= ['<' Name '>']
func (p *parser) parseAttribute() (isConst, isClose bool) {
	if !p.attributes || !p.acceptOperator(Less) {
		return false, false
	}
	word := p.tok
	isClose = p.parseWord() == "close"
	if !isClose && word.value != "const" {
		p.reject("unknown attribute '" + word.value + "'")
		p.report(word.span(), "an attribute is either <const> or <close>")
	}
	p.expectCloseAngle()
	return true, isClose
}

// parseLocalAttribute reads that of the last of names. Without one, it gets what is given.
func (p *parser) parseLocalAttribute(names []*Name, allConst, allClose bool) {
	last := names[len(names)-1]
	if last.Var.Const, last.Var.Close = p.parseAttribute(); !last.Var.Const {
		last.Var.Const, last.Var.Close = allConst, allClose
	}
	if last.Var.Close && slices.ContainsFunc(names[:len(names)-1], func(name *Name) bool { return name.Var.Close }) {
		p.reject("multiple to-be-closed variables in local list")
		p.report(last.Span(), "only one name in a local statement can be <close>")
	}
}

func (p *parser) expectCloseAngle() {
	if !p.acceptOperator(Greater) {
		p.rejectExpected(">")
		p.failExpected(`">"`)
	}
}

// stat ::= function Name {'.' Name} [':' Name] funcbody
func (p *parser) parseFunctionStatement() Stmt {
	opener := p.tok
	p.next()
	first := p.parseName()
	p.bind(first)
	var target Expr = first
	isMethod := false
	for fields := 0; !isMethod && (p.tok.kind == tokDot || p.tok.kind == tokColon); fields++ {
		p.checkChain(fields)
		isMethod = p.tok.kind == tokColon
		p.next()
		target = p.parseField(target)
	}
	span := target.Span()
	p.markAssigned(target, false)
	function := p.parseFunctionBody(opener, p.code[span.Start:span.End], isMethod)
	return &Assign{stmt: p.stmt(opener.start), Declares: true, Targets: []Expr{target}, Values: []Expr{function}}
}

// stat ::= if exp then block {elseif exp then block} [else block] end
func (p *parser) parseIf() Stmt {
	opener, statement := p.tok, &If{}
	for more := true; more; more = p.tok.kind == tokElseif {
		p.next()
		cond := p.parseExpression()
		if len(statement.Clauses) == 0 && p.atShorthandBody() {
			return p.parseShorthandIf(opener, cond)
		}
		if p.dialect != Pico8 || !p.accept(tokDo) {
			p.expectOnLine(tokThen)
		}
		statement.Clauses = append(statement.Clauses, Clause{cond, p.parseBlock()})
	}
	if p.accept(tokElse) {
		statement.Else = p.parseBlock()
	}
	p.expectCloser(tokEnd, opener)
	statement.stmt = p.stmt(opener.start)
	return statement
}

// retstat ::= return [explist]
func (p *parser) parseReturn() Stmt {
	start := p.tok.start
	p.next()
	var values []Expr
	if !p.tok.kind.endsBlock() && p.tok.kind != tokSemicolon && !(p.inShorthand && p.tok.startsLine) {
		values = p.parseExpressions()
	}
	return &Return{p.stmt(start), values}
}

// stat ::= varlist '=' explist | var compoundop exp | functioncall
func (p *parser) parseExpressionStatement() Stmt {
	start, failures := p.tok.start, p.failures
	if p.tok.kind != tokName && p.tok.kind != tokOpenParen {
		p.rejectNear("unexpected symbol")
		p.failExpected("a statement")
		return nil
	}
	first := p.parseTarget()
	if p.tok.kind == tokNavigate {
		call := p.parseNavigation(first, func(chain Expr) Stmt { return p.finishStatement(chain, failures) })
		return &CallStmt{p.stmt(start), call}
	}
	return p.finishStatement(first, failures)
}

// finishStatement reads what follows the variable or the call with which a statement starts.
func (p *parser) finishStatement(first Expr, failures int) Stmt {
	start := first.Span().Start
	if p.backports && p.atSymbol("~=") {
		p.tok.kind, p.tok.op = tokCompound, BitXor
	}
	switch kind := p.tok.kind; {
	case kind == tokAssign || kind == tokComma || kind == tokIn && p.dialect == Cfx:
		return p.parseAssignment(first)
	case kind == tokCompound && (p.dialect != Luau || !p.tok.op.IsBitwise()):
		op, target := p.tok.op, p.markAssigned(first, true)
		if p.next(); p.isBitCall(op) && target != nil {
			return p.bitAssignment(op, target)
		}
		if value := p.parseExpression(); target != nil {
			return &CompoundAssign{p.stmt(start), op, target, value}
		}
		return nil
	}
	if call, ok := first.(*Call); ok {
		return p.callStmts.new(CallStmt{p.stmt(start), call})
	}
	if p.failures == failures {
		p.failIncomplete(first)
	}
	return nil
}

// parseTarget reads a variable or a call at the start of a statement.
func (p *parser) parseTarget() Expr {
	siblings := p.height
	p.height = 0
	target := p.parseSuffixed()
	p.height = max(p.height, siblings)
	return target
}

func (p *parser) parseAssignment(first Expr) Stmt {
	base, valid := p.exprs.size(), true
	for target := first; ; target = p.parseTarget() {
		p.exprs.push(target)
		valid = p.markAssigned(target, false) != nil && valid
		if p.exprs.size()-base == mostLevels && p.dialect != Luau {
			p.rejectNear("chunk has too many syntax levels")
			p.reportOnce(target.Span(), "an assignment must have fewer than %d targets", mostLevels)
		}
		if !p.accept(tokComma) {
			break
		}
	}
	assign := p.assigns.new(Assign{Targets: p.exprs.popFrom(base)})
	if p.dialect == Cfx && p.accept(tokIn) {
		assign.Values = p.parseUnpackedFields(DottedName(first), len(assign.Targets))
	} else if p.expect(tokAssign) {
		assign.Values = p.parseAssignedValues()
	}
	if !valid || assign.Values == nil {
		return nil
	}
	for i, value := range assign.Values[:min(len(assign.Values), len(assign.Targets))] {
		nameFunction(value, assign.Targets[i])
	}
	assign.stmt = p.stmt(first.Span().Start)
	return assign
}

// nameFunction names a function after the variable or field that it is first given to.
func nameFunction(value, target Expr) {
	if function, ok := value.(*Function); ok {
		if key, isKey := target.(*String); isKey {
			function.Name = key.Value
		} else {
			function.Name = DottedName(target)
		}
	}
}
