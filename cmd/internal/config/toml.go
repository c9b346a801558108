package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/unicode/runenames"

	"github.com/gimbal-lua/gimbal/parse"
)

// A value is a TOML value that remembers where it was written, which decoding
// into a struct would forget.
type value struct {
	kind     unstable.Kind // String, Array, Table or another scalar's
	offset   int
	text     string
	key      string // for a member of a table
	keyAt    int
	children []*value          // in the order written
	members  map[string]*value // a table's children by key
}

// A problem is a fault at an offset in the file being read.
type problem struct {
	offset  int
	message string
}

func (p *problem) Error() string { return p.message }

func problemAt(offset int, format string, args ...any) error {
	return &problem{offset, fmt.Sprintf(format, args...)}
}

// readTOML returns the top table of a document whose lines end in LF.
func readTOML(text string) (*value, error) {
	data := []byte(text)
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		return nil, syntaxProblem(data, err)
	}
	root := &value{kind: unstable.Table}
	var parser unstable.Parser
	parser.Reset(data)
	for table := root; parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.KeyValue:
			table.assign(node)
		case unstable.Table:
			table = root.descend(node.Key())
		case unstable.ArrayTable:
			array := root.descend(node.Key())
			table = &value{kind: unstable.Table, offset: int(node.Child().Raw.Offset)}
			array.kind, array.children = unstable.Array, append(array.children, table)
		}
	}
	return root, parser.Error()
}

// descend follows a dotted key, making tables on the way.
func (v *value) descend(keys unstable.Iterator) *value {
	for keys.Next() {
		if v.kind == unstable.Array {
			v = v.children[len(v.children)-1]
		}
		key, at := string(keys.Node().Data), int(keys.Node().Raw.Offset)
		if v.members == nil {
			v.members = map[string]*value{}
		}
		if v.members[key] == nil {
			v.members[key] = &value{kind: unstable.Table, offset: at, key: key, keyAt: at}
			v.children = append(v.children, v.members[key])
		}
		v = v.members[key]
	}
	return v
}

func (v *value) assign(pair *unstable.Node) { v.descend(pair.Key()).fill(pair.Value()) }

func (v *value) fill(node *unstable.Node) {
	if node.Raw.Length > 0 {
		v.offset = int(node.Raw.Offset)
	}
	if node.Kind != unstable.InlineTable {
		v.kind, v.text = node.Kind, string(node.Data)
	}
	for children := node.Children(); children.Next(); {
		if node.Kind == unstable.InlineTable {
			v.assign(children.Node())
			continue
		}
		item := &value{kind: unstable.Table, offset: v.offset, key: v.key}
		item.fill(children.Node())
		v.children = append(v.children, item)
	}
}

// syntaxProblem locates an error of the TOML library, and names the usual causes.
func syntaxProblem(data []byte, err error) error {
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return err
	}
	row, column := located.Position()
	line := parse.NewScript("", string(data)).Source.Line(row)
	offset := min(line.Start+column-1, len(data))
	if at := slices.IndexFunc(data[line.Start:line.End], func(b byte) bool { return b >= utf8.RuneSelf || b == '#' }); at >= 0 {
		if r, _ := utf8.DecodeRune(data[line.Start+at:]); strings.ContainsRune(pasted, r) {
			return problemAt(line.Start+at, "unexpected %s (%U), as pasted from a web page; retype it",
				strings.ToLower(runenames.Name(r)), r)
		}
	}
	message := strings.TrimPrefix(located.Error(), "toml: ")
	if before := bytes.TrimSpace(data[line.Start:offset]); bytes.Contains(before, []byte("=")) {
		switch {
		case strings.Contains(message, "escape"):
			message += "; write paths with forward slashes"
		case !bytes.ContainsAny(data[line.Start:line.End], `"'`):
			message += "; text goes in quotes"
		}
	}
	return problemAt(offset, "%s", message)
}

// pasted holds the characters that word processors and web pages put for ASCII ones.
const pasted = "\u00a0\u2009\u200b\u202f\u3000\ufeff‘’“”„«»–—−＝"

func (v *value) expect(kind unstable.Kind, what string) error {
	if v.kind != kind {
		return problemAt(v.offset, "%s must be %s", v.key, what)
	}
	return nil
}

// each calls read on every member of a table or item of a list.
func (v *value) each(kind unstable.Kind, what string, read func(*value) error) error {
	if err := v.expect(kind, what); err != nil {
		return err
	}
	for _, child := range v.children {
		if err := read(child); err != nil {
			return err
		}
	}
	return nil
}

func (v *value) eachMember(read func(*value) error) error {
	return v.each(unstable.Table, fmt.Sprintf("a table, as in [%s]", v.key), read)
}

func (v *value) eachString(read func(*value) error) error {
	const what = `a list of strings, as in ["a", "b"]`
	return v.each(unstable.Array, what, func(item *value) error {
		if err := item.expect(unstable.String, what); err != nil {
			return err
		}
		return read(item)
	})
}
