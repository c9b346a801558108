package lsp

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/rules"
)

var severities = map[rules.Severity]protocol.DiagnosticSeverity{
	rules.Hint: protocol.DiagnosticSeverityHint, rules.Warning: protocol.DiagnosticSeverityWarning, rules.Error: protocol.DiagnosticSeverityError,
}

// check lints a document, and publishes its findings if it was edited or they have changed.
func (s *server) check(doc *document) {
	exclude, err := s.linter.Configs.Exclude(filepath.Dir(doc.path))
	if doc.findings = nil; err == nil && !exclude.Covers(doc.path) {
		doc.findings, err = s.linter.File(doc.path)
	}
	var diagnostics []protocol.Diagnostic
	for _, f := range doc.findings {
		diagnostics = append(diagnostics, s.diagnostic(f))
	}
	if bad, ok := errors.AsType[*config.Error](err); ok {
		s.reportConfig(bad)
	} else if err != nil {
		diagnostics = append(diagnostics, failure(protocol.Position{}, "cannot check this file: "+err.Error()))
	}
	if encoded := string(s.encode(diagnostics)); doc.state == edited || encoded != doc.published {
		doc.published = encoded
		s.publish(doc.address, protocol.NewOptional(doc.version), diagnostics)
	}
	doc.state = current
}

func (s *server) publish(address uri.URI, version protocol.Optional[int32], diagnostics []protocol.Diagnostic) {
	s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{
		URI: address, Version: version, Diagnostics: append([]protocol.Diagnostic{}, diagnostics...),
	})
}

// reportConfig also shows a message, as the config is seldom open.
func (s *server) reportConfig(bad *config.Error) {
	if s.badConfig[bad.Path] == bad.Error() {
		return
	}
	s.badConfig[bad.Path] = bad.Error()
	at := protocol.Position{Line: uint32(max(bad.Position.Line-1, 0)), Character: uint32(max(bad.Position.Column-1, 0))}
	s.publish(uri.File(bad.Path), protocol.Optional[int32]{}, []protocol.Diagnostic{failure(at, bad.Message)})
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: protocol.MessageTypeError, Message: bad.Error()})
}

func failure(at protocol.Position, message string) protocol.Diagnostic {
	return protocol.Diagnostic{
		Range: protocol.Range{Start: at, End: at}, Severity: protocol.DiagnosticSeverityError,
		Source: protocol.NewOptional("gimbal"), Message: protocol.String(strings.ToValidUTF8(message, "\ufffd")),
	}
}

func (s *server) diagnostic(f *lint.Finding) protocol.Diagnostic {
	d := protocol.Diagnostic{
		Range: s.rulerFor(f.Source).rangeOf(f.Span), Severity: severities[f.Severity],
		Code: protocol.String(f.Rule.Name), Source: protocol.NewOptional("gimbal"),
		Message: protocol.String(strings.Join(append([]string{f.Message}, f.Advice()...), "\n")),
	}
	for _, note := range f.Notes {
		at := protocol.Location{URI: uri.File(note.Source.Path), Range: s.rulerFor(note.Source).rangeOf(note.Span)}
		if doc := s.documentAt(note.Source.Path); doc != nil {
			at.URI = doc.address
		}
		d.RelatedInformation = append(d.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: at, Message: note.Message})
	}
	return d
}

// codeActions offers the fixes of the findings in a range, and then ways to ignore them.
func (s *server) codeActions(params *protocol.CodeActionParams) []protocol.CodeAction {
	fixes, silencers := []protocol.CodeAction{}, []protocol.CodeAction{}
	doc := s.documents[params.TextDocument.URI]
	if only := params.Context.Only; doc == nil || len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return fixes
	}
	if doc.state != current {
		s.check(doc)
	}
	for _, f := range findingsAt(doc, params.Range) {
		if f.Fix != nil {
			fixes = append(fixes, s.action(doc, f, f.Fix))
		}
		for _, silencer := range f.Silencers() {
			if !slices.ContainsFunc(silencers, func(a protocol.CodeAction) bool { return a.Title == silencer.Title }) {
				silencers = append(silencers, s.action(doc, f, silencer))
			}
		}
	}
	return append(fixes, silencers...)
}

// findingsAt goes by lines, as a cursor is seldom right on the code that is meant.
func findingsAt(doc *document, at protocol.Range) []*lint.Finding {
	const most = 20 // a minified script is one line
	var near []*lint.Finding
	for _, f := range doc.findings {
		if f.Start().Line <= int(at.End.Line)+1 && f.End().Line > int(at.Start.Line) {
			near = append(near, f)
		}
	}
	if len(near) > 1 {
		span := ruler{source: near[0].Source}.span(at)
		distance := func(f *lint.Finding) int { return max(0, f.Span.Start-span.End, span.Start-f.Span.End) }
		slices.SortStableFunc(near, func(a, b *lint.Finding) int { return distance(a) - distance(b) })
	}
	return near[:min(len(near), most)]
}

func (s *server) action(doc *document, f *lint.Finding, fix *lint.Fix) protocol.CodeAction {
	var edits []protocol.TextEdit
	for _, edit := range fix.Edits {
		edits = append(edits, protocol.TextEdit{Range: s.rulerFor(f.Source).rangeOf(edit.Span), NewText: edit.Text})
	}
	return protocol.CodeAction{
		Title: capitalized(fix.Title), Kind: new(protocol.CodeActionKindQuickFix), IsPreferred: new(fix.Trusted),
		Diagnostics: []protocol.Diagnostic{s.diagnostic(f)},
		Edit:        &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{doc.address: edits}},
	}
}

func capitalized(title string) string {
	if title != "" && 'a' <= title[0] && title[0] <= 'z' {
		return strings.ToUpper(title[:1]) + title[1:]
	}
	return title
}
