package parse

import (
	"sort"
	"strings"
)

// A Script is one chunk of Lua within a source. Spans count bytes in its Code.
type Script struct {
	Source *Source
	Code   string
	// Anchors map Code to Source.Text, in ascending order. With none, they are the same.
	Anchors []Anchor
	// Escape, if set, spells new code as the source must hold it.
	Escape func(code string) string

	// For a script in XML: its <object> element, and the name of its controller.
	Element    *Element
	Controller string
}

// An Anchor says that the code from one offset on is a copy of the source's
// text from another, up to the next anchor.
type Anchor struct{ Code, Source int }

// Scripts returns the scripts that s holds, going by its name: those of the
// controllers in an XML file, the code of a cart, or else the whole text.
func (s *Source) Scripts() ([]*Script, error) {
	switch {
	case IsXMLPath(s.Path):
		return controllerScripts(s)
	case extension(s.Path) == ".p8" || strings.HasPrefix(s.Text, cartHeader):
		return cartScripts(s), nil
	}
	return []*Script{{Source: s, Code: s.Text}}, nil
}

// NewScript returns a script that is the whole of a file which holds code.
func NewScript(path, code string) *Script {
	return &Script{Source: &Source{Path: path, Text: code}, Code: code}
}

// Path returns the path of the script's source.
func (s *Script) Path() string { return s.Source.Path }

// SourceOffset maps an offset in s.Code to one in s.Source.Text.
func (s *Script) SourceOffset(offset int) int {
	next := sort.Search(len(s.Anchors), func(i int) bool { return s.Anchors[i].Code > offset })
	if next == 0 {
		return offset
	}
	anchor := s.Anchors[next-1]
	return anchor.Source + offset - anchor.Code
}

// Position returns the place in the source of an offset in s.Code.
func (s *Script) Position(offset int) Position { return s.Source.Position(s.SourceOffset(offset)) }

// Line returns the line in the source on which n starts.
func (s *Script) Line(n Node) int { return s.Position(n.Span().Start).Line }

const cartHeader = "pico-8 cartridge"

// cartScripts finds the __lua__ section of a PICO-8 cart. A file with no
// sections is bare code.
func cartScripts(s *Source) []*Script {
	start, end, hasSections := -1, len(s.Text), false
	for number := 1; ; number++ {
		line := s.Line(number)
		if line.Start == len(s.Text) {
			break
		}
		name := strings.TrimRight(s.Text[line.Start:line.End], " \t")
		if !isCartSection(name) {
			continue
		}
		hasSections = true
		if start >= 0 {
			end = line.Start
			break
		} else if name == "__lua__" {
			start = s.Line(number + 1).Start
		}
	}
	switch {
	case start >= 0:
		return []*Script{{Source: s, Code: s.Text[start:end], Anchors: []Anchor{{0, start}}}}
	case hasSections || strings.HasPrefix(s.Text, cartHeader):
		return nil
	}
	return []*Script{{Source: s, Code: s.Text}}
}

func isCartSection(line string) bool {
	switch line {
	case "__lua__", "__gfx__", "__gff__", "__label__", "__map__", "__sfx__", "__music__":
		return true
	}
	return strings.HasPrefix(line, "__meta:") && strings.HasSuffix(line, "__")
}
