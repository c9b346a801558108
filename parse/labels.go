package parse

// A site's locals are how many were in scope at its statement.
type (
	labelSite struct {
		label  *Label
		locals int
	}
	gotoSite struct {
		jump   *Goto
		locals int
	}
)

// stat ::= goto Name
func (p *parser) parseGoto() Stmt {
	start := p.tok.start
	p.next()
	jump := &Goto{Name: p.parseWord()}
	jump.stmt = p.stmt(start)
	p.block.gotos = append(p.block.gotos, gotoSite{jump, len(p.active)})
	return jump
}

// stat ::= '::' Name '::'
func (p *parser) parseLabel() Stmt {
	start := p.tok.start
	p.next()
	label := &Label{Name: p.parseWord()}
	p.expect(tokDoubleColon)
	label.stmt = p.stmt(start)
	for block := p.block; block != nil && (block == p.block || p.uniqueLabels); block = block.outer {
		if earlier := block.labels[label.Name]; earlier != nil && !p.recovering && len(p.file.Errors) < mostErrors {
			p.reject("label '" + label.Name + "' already defined on line " + p.lineAt(earlier.label.Span().Start))
			p.report(label.Span(), "the label %s is already on line %d", label.Name, p.file.Line(earlier.label))
		}
	}
	if p.block.labels == nil {
		p.block.labels = map[string]*labelSite{}
	}
	p.block.labels[label.Name] = &labelSite{label, len(p.active)}
	return label
}

// freeTrailingLabels puts the labels that end a block outside the scope of its
// locals, which is what lets "goto continue" jump over them.
func (p *parser) freeTrailingLabels(stmts []Stmt) {
	for i := len(stmts) - 1; i >= 0 && p.tok.kind != tokUntil; i-- {
		label, ok := stmts[i].(*Label)
		if !ok {
			return
		}
		p.block.labels[label.Name].locals = p.block.firstLocal
	}
}

// resolveGotos matches the closing block's gotos with its labels, and hands the rest outward.
func (p *parser) resolveGotos() {
	for _, site := range p.block.gotos {
		jump := site.jump
		switch target := p.block.labels[jump.Name]; {
		case target != nil:
			jump.Target, target.label.Used = target.label, true
			if target.locals > site.locals {
				local := p.active[site.locals].variable.Name
				p.rejectJump(jump, local)
				p.report(jump.Span(), "this jumps into the scope of the local %s", local)
			}
		case p.block.outer != nil:
			p.block.outer.gotos = append(p.block.outer.gotos, gotoSite{jump, p.block.firstLocal})
		case p.failures == 0:
			p.reject("no visible label '" + jump.Name + "' for <goto> at line " + p.lineAt(jump.Span().Start))
			p.report(jump.Span(), "no label %s is visible from here", jump.Name)
		}
	}
}
