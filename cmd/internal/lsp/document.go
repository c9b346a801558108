package lsp

import (
	"encoding/json"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/parse"
)

// A document is a file that is open in the editor.
type document struct {
	address uri.URI // as the client spells it
	path    string
	version int32
	text    string

	state     staleness
	findings  []*lint.Finding
	published string // the last diagnostics, encoded
}

type staleness uint8

const (
	current  staleness = iota
	affected           // another file has changed
	edited
)

// didOpen decodes for itself, because the protocol's type respells a URI and a
// client may know a document only by its own spelling.
func (s *server) didOpen(raw []byte) error {
	var params struct {
		TextDocument struct {
			URI, Text string
			Version   int32
		}
	}
	if err := json.Unmarshal(raw, &params); err != nil {
		return err
	}
	item := params.TextDocument
	canonical, err := uri.Parse(item.URI)
	doc := &document{address: uri.URI(item.URI), path: s.placeFor(canonical), version: item.Version, text: item.Text}
	if err == nil && !config.IsConfigPath(doc.path) {
		s.documents[canonical] = doc
		s.update(doc)
		s.noticeLibraryChanges()
	}
	return err
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return
	}
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.text = change.Text
		case *protocol.TextDocumentContentChangePartial:
			span := ruler{source: parse.NewScript("", doc.text).Source}.span(change.Range)
			doc.text = doc.text[:span.Start] + change.Text + doc.text[span.End:]
		}
	}
	doc.version = params.TextDocument.Version
	s.update(doc)
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	if doc := s.documents[params.TextDocument.URI]; doc != nil {
		delete(s.documents, params.TextDocument.URI)
		s.linter.Workspace.Reread(doc.path)
		s.affectAll()
		s.publish(doc.address, protocol.Optional[int32]{}, nil)
	}
}

func (s *server) update(doc *document) {
	s.linter.Workspace.SetText(doc.path, []byte(doc.text))
	s.affectAll()
	doc.state = edited
}

// affectAll does not follow requires: any file of a project can define a global for another.
func (s *server) affectAll() {
	for _, doc := range s.documents {
		doc.state = max(doc.state, affected)
	}
}

// mostStale returns the document to check next, or nil.
func (s *server) mostStale() *document {
	var next *document
	for _, doc := range s.documents {
		if doc.state != current && (next == nil || doc.state > next.state || doc.state == next.state && doc.path < next.path) {
			next = doc
		}
	}
	return next
}

func (s *server) documentAt(path string) *document {
	for _, doc := range s.documents {
		if doc.path == path {
			return doc
		}
	}
	return nil
}

// A ruler converts between byte offsets in a source and the protocol's
// positions, which count lines and UTF-16 units from 0.
type ruler struct {
	source *parse.Source
	mark   uint32 // 1 if the editor's text starts with a byte order mark, which the source lacks
}

func (s *server) rulerFor(source *parse.Source) ruler {
	if doc := s.documentAt(source.Path); doc != nil && strings.HasPrefix(doc.text, "\ufeff") {
		return ruler{source, 1}
	}
	return ruler{source, 0}
}

func (r ruler) position(offset int) protocol.Position {
	at := r.source.Position(offset)
	units := uint32(at.Column - 1)
	if before := r.source.Text[r.source.Line(at.Line).Start:offset]; len(before) != int(units) {
		units = uint32(len(utf16.Encode([]rune(r.source.Display(before)))))
	}
	if at.Line == 1 {
		units += r.mark
	}
	return protocol.Position{Line: uint32(at.Line - 1), Character: units}
}

func (r ruler) rangeOf(span parse.Span) protocol.Range {
	return protocol.Range{Start: r.position(span.Start), End: r.position(span.End)}
}

// offset takes a position past the end of its line for that end.
func (r ruler) offset(at protocol.Position) int {
	line, units := r.source.Line(int(at.Line)+1), uint32(0)
	if at.Line == 0 {
		units = r.mark
	}
	for i, character := range r.source.Text[line.Start:line.End] {
		if units >= at.Character {
			return line.Start + i
		}
		units += uint32(utf16.RuneLen(character))
	}
	return line.End
}

func (r ruler) span(of protocol.Range) parse.Span {
	start := r.offset(of.Start)
	return parse.Span{Start: start, End: max(start, r.offset(of.End))}
}
