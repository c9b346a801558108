package parse

import (
	"fmt"
	"iter"
	"strings"
)

// An Element is a tag of a Stormworks XML file. The game's files are not always
// well-formed (names may start with a digit) and keep raw line breaks in
// values, so encoding/xml cannot read them.
//
// The methods accept a nil element, so that look-ups can be chained.
type Element struct {
	Name     string
	Offset   int // of its "<" in Source.Text
	Parent   *Element
	Children []*Element
	tag      string // the text between its name and its ">"
}

// Attr returns the decoded value of an attribute, or "" if there is none.
func (e *Element) Attr(name string) string {
	raw, _ := e.rawAttr(name)
	value, _ := unescapeXML(raw, 0)
	return value
}

// Child follows the first child of each name in turn, and returns nil if one is missing.
func (e *Element) Child(names ...string) *Element {
	for _, name := range names {
		var found *Element
		for found = range e.All(name) {
			break
		}
		e = found
	}
	return e
}

// All yields the children of that name.
func (e *Element) All(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for _, child := range e.Children {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}

// Root returns the outermost element around e.
func (e *Element) Root() *Element {
	for e != nil && e.Parent != nil {
		e = e.Parent
	}
	return e
}

const xmlSpace = " \t\r\n"

// rawAttr returns an attribute's value as written, and its offset in Source.Text.
func (e *Element) rawAttr(name string) (string, int) {
	if e == nil {
		return "", 0
	}
	for rest := e.tag; ; {
		open := strings.IndexAny(rest, `"'`)
		if open < 0 {
			return "", 0
		}
		key := strings.Trim(rest[:open], xmlSpace+"=")
		offset := e.Offset + len("<") + len(e.Name) + len(e.tag) - len(rest) + open + 1
		var value string
		value, rest, _ = strings.Cut(rest[open+1:], rest[open:open+1])
		if key == name {
			return value, offset
		}
	}
}

type xmlScanner struct {
	source   *Source
	at       int
	open     *Element // the innermost element that is not closed yet
	elements slab[Element]
	children stack[*Element] // of all open elements
	bases    []int           // where each open element's children start
	// visit sees each element as it opens.
	visit func(*Element)
}

func (x *xmlScanner) scan() error {
	text := x.source.Text
	for {
		skip := strings.IndexByte(text[x.at:], '<')
		if skip < 0 {
			break
		}
		x.at += skip
		var err error
		switch rest := text[x.at:]; {
		case strings.HasPrefix(rest, "<!--"):
			err = x.skipPast("-->")
		case strings.HasPrefix(rest, "<![CDATA["):
			err = x.skipPast("]]>")
		case strings.HasPrefix(rest, "<?"), strings.HasPrefix(rest, "<!"):
			err = x.skipPast(">")
		case strings.HasPrefix(rest, "</"):
			err = x.closeTag()
		default:
			err = x.openTag()
		}
		if err != nil {
			return err
		}
	}
	if x.open != nil {
		return x.errorAt(x.open.Offset, "the file ends before this <%s> is closed", x.open.Name)
	}
	return nil
}

func (x *xmlScanner) errorAt(offset int, format string, args ...any) error {
	at := x.source.Position(offset)
	return fmt.Errorf("broken XML at line %d, column %d: %s", at.Line, at.Column, fmt.Sprintf(format, args...))
}

func (x *xmlScanner) skipPast(end string) error {
	length := strings.Index(x.source.Text[x.at:], end)
	if length < 0 {
		return x.errorAt(x.at, "this tag has no %q", end)
	}
	x.at += length + len(end)
	return nil
}

func (x *xmlScanner) closeTag() error {
	start := x.at
	if err := x.skipPast(">"); err != nil {
		return err
	}
	name := strings.TrimSpace(x.source.Text[start+len("</") : x.at-1])
	if x.open == nil || x.open.Name != name {
		return x.errorAt(start, "this closing tag matches no open element")
	}
	last := len(x.bases) - 1
	x.open.Children = x.children.popFrom(x.bases[last])
	x.open, x.bases = x.open.Parent, x.bases[:last]
	return nil
}

func (x *xmlScanner) openTag() error {
	text := x.source.Text
	end := x.at
	for ; end < len(text) && text[end] != '>'; end++ {
		if quote := text[end]; quote == '"' || quote == '\'' {
			length := strings.IndexByte(text[end+1:], quote)
			if length < 0 {
				return x.errorAt(end, "this value has no closing quote")
			}
			end += length + 1
		}
	}
	if end == len(text) {
		return x.errorAt(x.at, `this tag has no ">"`)
	}
	inside := text[x.at+1 : end]
	nameLength := 0
	for nameLength < len(inside) && inside[nameLength] > ' ' && inside[nameLength] != '/' {
		nameLength++
	}
	element := x.elements.new(Element{Name: inside[:nameLength], Offset: x.at, Parent: x.open, tag: inside[nameLength:]})
	x.children.push(element)
	x.visit(element)
	if !strings.HasSuffix(inside, "/") {
		if x.open, x.bases = element, append(x.bases, x.children.size()); len(x.bases) > MaxNesting {
			return x.errorAt(x.at, "elements are nested deeper than the limit of %d", MaxNesting)
		}
	}
	x.at = end + 1
	return nil
}
