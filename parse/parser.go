package parse

import (
	"cmp"
	"fmt"
	"slices"
)

// Parse reads a script in a dialect. For AnyLua it gives the tree of the first
// standard dialect that accepts the script, or else of the one that gets furthest.
func Parse(script *Script, dialect Dialect) *File {
	candidates := []Dialect{dialect}
	if dialect == AnyLua {
		candidates = []Dialect{Lua54, LuaJIT, Lua53, Lua51, Lua52, Lua55}
	}
	var best *File
	var bestDialect Dialect
	for _, candidate := range candidates {
		file := parseAs(script, dialect, candidate, nil)
		if len(file.Errors) == 0 {
			return file
		}
		if best == nil || file.Errors[0].Span.Start > best.Errors[0].Span.End {
			best, bestDialect = file, candidate
		}
	}
	return refence(best, bestDialect)
}

// A refusal unwinds the parser when a script is past a limit.
type refusal struct{ error }

func parseAs(script *Script, asked, dialect Dialect, fences fences) (file *File) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			file = newParser(script, "", asked, dialect).parseChunk()
			file.Refusal = cause.error
		default:
			panic(cause)
		}
	}()
	p := newParser(script, script.Code, asked, dialect)
	p.fences = fences
	return p.parseChunk()
}

// A parser descends recursively and does not stop at an error: it makes do with
// a Bad node or a missing token, and the statement list then finds its way back.
type parser struct {
	lexer
	scopes
	tok      token
	previous token
	ahead    token // valid if hasAhead
	hasAhead bool
	// inShorthand is set within PICO-8's one-line if and while.
	inShorthand bool
	fences      fences

	inChoice       bool    // between LuaJIT's ? and :, where a colon calls no method
	optionalMethod *String // of "object:method?.", once the name has been read
	navigated      *Paren  // the latest chain with a "?."

	nesting   int // blocks and brackets that are open
	recursion int // expressions that are open
	height    int // of the tallest expression that ended in the innermost open one

	names     slab[Name]
	strings   slab[String]
	numbers   slab[Number]
	indexes   slab[Index]
	calls     slab[Call]
	binaries  slab[Binary]
	locals    slab[Variable]
	blocks    slab[Block]
	assigns   slab[Assign]
	parens    slab[Paren]
	callStmts slab[CallStmt]
	declared  stack[*Name]
	exprs     stack[Expr]
	stmts     stack[Stmt]
	fields    stack[Field]
}

func newParser(script *Script, code string, asked, dialect Dialect) *parser {
	file := &File{Script: script, Dialect: asked}
	p := &parser{lexer: lexer{grammar: dialect.grammar(asked), file: file, dialect: dialect, code: code}}
	p.words = map[string]*word{}
	return p
}

// chunk ::= block EOF
func (p *parser) parseChunk() *File {
	p.next()
	main := &Function{IsVararg: true}
	p.openFunction(main)
	stmts := p.parseStatements()
	for p.tok.kind != tokEOF {
		// After an error, a surplus "end" most likely closes a block whose start was lost.
		if p.failures == 0 {
			p.rejectExpected("<eof>")
			p.failHere("this closes no block")
		}
		p.file.looseFailures++
		p.next()
		stmts = append(stmts, p.parseStatements()...)
	}
	p.closeFunction()
	whole := Span{0, len(p.code)}
	main.Body = &Block{node: p.nodeAt(whole), Stmts: stmts}
	main.node = p.nodeAt(whole)
	p.file.Main = main
	p.file.looseFailures += p.failures
	slices.SortStableFunc(p.file.Errors, func(a, b Error) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return p.file
}

func (p *parser) next() {
	p.previous = p.tok
	if p.hasAhead {
		p.tok, p.hasAhead = p.ahead, false
	} else {
		p.scan(&p.tok)
	}
}

func (p *parser) peek() token {
	if !p.hasAhead {
		p.scan(&p.ahead)
		p.hasAhead = true
	}
	return p.ahead
}

func (p *parser) accept(kind tokenKind) bool {
	if p.tok.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) atOperator(op Op) bool { return p.tok.kind == tokOperator && p.tok.op == op }

func (p *parser) acceptOperator(op Op) bool { return p.atOperator(op) && p.accept(tokOperator) }

func (p *parser) atWord(word string) bool { return p.tok.kind == tokName && p.tok.value == word }

// node makes a node from start to the end of the last token read.
func (p *parser) node(start int) node { return p.nodeAt(Span{start, max(start, p.previous.end)}) }

func (p *parser) nodeAt(span Span) node {
	p.file.NodeCount++
	return node{int32(span.Start), int32(span.End), int32(p.file.NodeCount - 1)}
}

func (p *parser) expr(start int) expr { return expr{p.node(start)} }
func (p *parser) stmt(start int) stmt { return stmt{p.node(start)} }

func (p *parser) enter() {
	if p.nesting++; p.nesting > MaxNesting {
		p.refuse("it nests deeper than the limit of %d", MaxNesting)
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) refuse(format string, limit int) {
	panic(refusal{fmt.Errorf(format+", on line %d", limit, p.file.Position(p.tok.start).Line)})
}
