package lsp

import (
	"sort"

	"go.lsp.dev/protocol"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/cmd/internal/inspect"
	"github.com/gimbal-lua/gimbal/parse"
)

// A script is one of a document's, within a program that it is part of.
type script struct {
	*parse.File
	program *analyze.Program
}

// scriptsIn returns the scripts of a document that a range touches. A library
// is seen as part of the first program that requires it.
func (s *server) scriptsIn(doc *document, at protocol.Range) (scripts []script, span parse.Span) {
	if doc == nil {
		return nil, span
	}
	entries, _ := s.linter.Workspace.Entries(doc.path) // the diagnostics give any error
	if !parse.IsXMLPath(doc.path) {
		entries = entries[:min(len(entries), 1)]
	}
	for _, entry := range entries {
		program, err := s.linter.Workspace.Load(entry)
		if err != nil {
			continue
		}
		for _, file := range program.Files {
			if file.Path() != doc.path {
				continue
			}
			if span = s.rulerFor(file.Source).span(at); file.SourceOffset(0) <= span.End && span.Start <= file.SourceOffset(len(file.Code)) {
				scripts = append(scripts, script{file, program})
			}
		}
	}
	return scripts, span
}

// codeOffset is the inverse of SourceOffset.
func (s script) codeOffset(offset int) int {
	return sort.Search(len(s.Code), func(i int) bool { return s.SourceOffset(i+1) > offset })
}

func (s *server) hover(params *protocol.HoverParams) *protocol.Hover {
	scripts, at := s.scriptsIn(s.documents[params.TextDocument.URI], protocol.Range{Start: params.Position, End: params.Position})
	if len(scripts) == 0 {
		return nil
	}
	script := scripts[0]
	inCode, text := inspect.At(script.program, script.File, script.codeOffset(at.Start))
	if text == "" {
		return nil
	}
	span := parse.Span{Start: script.SourceOffset(inCode.Start), End: script.SourceOffset(inCode.End)}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text},
		Range:    new(s.rulerFor(script.Source).rangeOf(span)),
	}
}

func (s *server) inlayHints(params *protocol.InlayHintParams) []protocol.InlayHint {
	hints := []protocol.InlayHint{}
	scripts, visible := s.scriptsIn(s.documents[params.TextDocument.URI], params.Range)
	for _, script := range scripts {
		ruler := s.rulerFor(script.Source)
		for _, name := range script.namesSetIn(parse.Span{Start: script.codeOffset(visible.Start), End: script.codeOffset(visible.End)}) {
			if unit, description := angles.At(script.program, name); unit != "" {
				hints = append(hints, protocol.InlayHint{
					Position: ruler.position(script.SourceOffset(name.Span().End)), Kind: protocol.InlayHintKindType,
					Label: protocol.String(": " + unit), Tooltip: protocol.String(description),
				})
			}
		}
	}
	return hints
}

// namesSetIn lists the locals, parameters and targets of assignments in a span.
func (s script) namesSetIn(span parse.Span) (names []parse.Expr) {
	add := func(e parse.Expr) {
		if at := e.Span(); at.Start < at.End && span.Start <= at.End && at.End <= span.End {
			names = append(names, e)
		}
	}
	parse.Walk(s.Main.Body, func(n parse.Node) bool {
		switch n := n.(type) {
		case *parse.Name:
			if n.Var != nil && n.Var.Decl == n {
				add(n)
			}
		case *parse.Assign:
			for _, target := range n.Targets {
				add(target)
			}
		}
		return n.Span().Start <= span.End && span.Start <= n.Span().End
	})
	return names
}
