package analyzer

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A literal is Lua that is written as one Go string, or as several joined with "+".
type literal struct {
	start  token.Pos
	script *parse.Script
	pieces []parse.Span // in the Go file, between the quotes
}

// literals returns the chunks whose text is known, each once.
func (c *checker) literals() ([]*literal, error) {
	if len(c.host.chunks) == 0 {
		return nil, nil
	}
	values := fixedValues(c.pass.Files, c.pass.TypesInfo)
	sources, seen := map[*token.File]*parse.Source{}, map[*ast.BasicLit]bool{}
	var literals []*literal
	for _, chunk := range c.host.chunks {
		pieces := values.pieces(chunk, 0)
		if len(pieces) == 0 || seen[pieces[len(pieces)-1]] {
			continue
		}
		seen[pieces[len(pieces)-1]] = true
		file := c.pass.Fset.File(pieces[0].Pos())
		// Positions in a script must ascend within one file.
		if file != c.pass.Fset.File(pieces[len(pieces)-1].Pos()) || !slices.IsSortedFunc(pieces, func(a, b *ast.BasicLit) int { return int(a.Pos() - b.Pos()) }) {
			continue
		}
		if sources[file] == nil {
			data, err := c.readGo(file)
			if err != nil {
				return nil, err
			}
			sources[file], c.files[file.Name()] = parse.NewScript(file.Name(), string(data)).Source, file
		}
		literals = append(literals, newLiteral(sources[file], file, pieces))
	}
	return literals, nil
}

// values holds what the constants, and the variables that are never assigned again, were set to.
type values struct {
	info *types.Info
	of   map[types.Object]ast.Expr
}

func fixedValues(files []*ast.File, info *types.Info) values {
	v := values{info, map[types.Object]ast.Expr{}}
	for _, file := range files {
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ValueSpec:
				for i, name := range node.Names {
					v.assign(name, node.Values, i, len(node.Names))
				}
			case *ast.AssignStmt:
				for i, target := range node.Lhs {
					v.assign(target, node.Rhs, i, len(node.Lhs))
				}
			case *ast.UnaryExpr:
				if node.Op == token.AND {
					v.assign(node.X, nil, 0, 1)
				}
			}
		}
	}
	return v
}

func (v values) assign(target ast.Expr, sources []ast.Expr, index, targets int) {
	name, ok := ast.Unparen(target).(*ast.Ident)
	if !ok {
		return
	}
	object := v.info.ObjectOf(name)
	_, again := v.of[object]
	if v.of[object] = nil; !again && v.info.Defs[name] != nil && len(sources) == targets {
		v.of[object] = sources[index]
	}
}

// pieces returns the string literals that make up a string or a reader of one, or nil.
func (v values) pieces(e ast.Expr, depth int) []*ast.BasicLit {
	const deepest, most = 1000, 1000
	if depth > deepest {
		return nil
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.STRING {
			return []*ast.BasicLit{e}
		}
	case *ast.Ident:
		return v.pieces(v.of[v.info.Uses[e]], depth+1)
	case *ast.BinaryExpr:
		if left := v.pieces(e.X, depth+1); left != nil && len(left) < most {
			if right := v.pieces(e.Y, depth+1); right != nil {
				return append(left, right...)
			}
		}
	case *ast.CallExpr:
		readers := []string{"strings.NewReader", "bytes.NewReader", "bytes.NewBufferString", "bytes.NewBuffer", "bufio.NewReader"}
		if v.info.Types[e.Fun].IsType() || slices.Contains(readers, calleeName(v.info, e)) {
			return v.pieces(e.Args[0], depth+1)
		}
	}
	return nil
}

// newLiteral reads the file's bytes, because the syntax tree's copy of a raw
// string lacks its carriage returns.
func newLiteral(source *parse.Source, file *token.File, pieces []*ast.BasicLit) *literal {
	l := &literal{start: pieces[0].Pos(), script: &parse.Script{Source: source}}
	var code []byte
	for _, piece := range pieces {
		start := file.Offset(piece.Pos()) + 1
		quote, at := source.Text[start-1], start
		l.script.Anchors = append(l.script.Anchors, parse.Anchor{Code: len(code), Source: at})
		for source.Text[at] != quote {
			if quote == '`' || source.Text[at] != '\\' {
				code, at = append(code, source.Text[at]), at+1
				continue
			}
			value, multibyte, rest, _ := strconv.UnquoteChar(source.Text[at:], quote) // it has compiled
			if at = len(source.Text) - len(rest); multibyte {
				code = utf8.AppendRune(code, value)
			} else {
				code = append(code, byte(value))
			}
			l.script.Anchors = append(l.script.Anchors, parse.Anchor{Code: len(code), Source: at})
		}
		l.pieces = append(l.pieces, parse.Span{Start: start, End: at})
	}
	l.script.Code = string(code)
	return l
}

func (c *checker) checkLiteral(l *literal) {
	findings, err := c.linter.Script(l.script, func(settings *analyze.Settings) {
		// gopher-lua is Lua 5.1 with goto, and so is LuaJIT.
		if settings.Dialect = parse.Lua51; strings.Contains(l.script.Code, "::") {
			settings.Dialect = parse.LuaJIT
		}
	})
	if err != nil {
		c.reportSkipped(l.start, "this Lua", err.Error())
	}
	for _, f := range findings {
		if !c.host.mayDefine(f) {
			f.Fix = l.escaped(f.Fix)
			c.report(f)
		}
	}
}

// escaped spells a fix as the Go strings need it, or returns nil if they cannot hold it.
func (l *literal) escaped(fix *lint.Fix) *lint.Fix {
	if fix == nil {
		return nil
	}
	out := &lint.Fix{Title: fix.Title, Trusted: fix.Trusted}
	for _, edit := range fix.Edits {
		index := slices.IndexFunc(l.pieces, func(piece parse.Span) bool { return piece.Contains(edit.Span) })
		if index < 0 {
			return nil
		}
		text := edit.Text
		if isRaw := l.script.Source.Text[l.pieces[index].End] == '`'; !isRaw {
			text = strconv.Quote(text)
			text = text[1 : len(text)-1]
		} else if strings.Contains(text, "`") {
			return nil
		}
		out.Edits = append(out.Edits, rules.Edit{Span: edit.Span, Text: text})
	}
	return out
}
