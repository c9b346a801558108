package profile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A telltale is text that suggests a host: a name with what stands directly before and after it.
type telltale struct {
	before, name, after string
	header              *Header
	weight              int
}

func newTelltale(text string, h *Header, weight int) (telltale, error) {
	start := 0
	for start < len(text) && !isNameByte(text[start]) {
		start++
	}
	end := nameEnd(text, start)
	if start == end {
		return telltale{}, fmt.Errorf("the telltale %q holds no name", text)
	}
	return telltale{text[:start], text[start:end], text[end:], h, weight}, nil
}

// A telltaleIndex finds telltales by name.
type telltaleIndex struct {
	byName map[string][]*telltale
	// lengths has a bit for each length of name, by its first and last bytes, which rules out most words without hashing them.
	lengths [1 << 10]uint32
}

func (index *telltaleIndex) lengthsLike(name string) *uint32 {
	const letter = 1<<5 - 1
	return &index.lengths[int(name[0]&letter)<<5|int(name[len(name)-1]&letter)]
}

func (index *telltaleIndex) named(name string) []*telltale {
	if *index.lengthsLike(name)>>(len(name)%32)&1 == 0 {
		return nil
	}
	return index.byName[name]
}

func (c *Catalog) indexTelltales() *telltaleIndex {
	index := &telltaleIndex{byName: map[string][]*telltale{}}
	for _, h := range c.headers {
		for i := range h.telltales {
			t := &h.telltales[i]
			index.byName[t.name] = append(index.byName[t.name], t)
			*index.lengthsLike(t.name) |= 1 << (len(t.name) % 32)
		}
	}
	return index
}

// Votes weighs the evidence in a script's text for each profile or variant, by name, in one quick pass
// that needs no dialect. A telltale counts once. One of weight 3 or more is hardly seen in another host.
func (c *Catalog) Votes(code string) map[string]int {
	index := c.telltales()
	var votes map[string]int
	var seen []*telltale
	for at := 0; at < len(code); {
		if code[at] == '-' {
			at = skipDashes(code, at)
			continue
		} else if !isNameByte(code[at]) {
			at++
			continue
		}
		end := nameEnd(code, at)
		for _, t := range index.named(code[at:end]) {
			if t.matches(code[:at], code[end:]) && !slices.Contains(seen, t) {
				if votes == nil {
					votes = map[string]int{}
				}
				seen = append(seen, t)
				votes[t.header.Name] += t.weight
			}
		}
		at = end
	}
	return votes
}

func (t *telltale) matches(before, after string) bool {
	if t.before == "" && (strings.HasSuffix(before, ":") || strings.HasSuffix(before, ".") && !strings.HasSuffix(before, "..")) {
		return false // a field that has the name of a host's global
	}
	if !strings.HasSuffix(before, t.before) || !strings.HasPrefix(after, t.after) {
		return false
	}
	end := len(t.after)
	return end == 0 || end == len(after) || !isNameByte(after[end-1]) || !isNameByte(after[end])
}

// skipDashes steps over a minus, or over the line of a comment that is not an annotation.
func skipDashes(code string, at int) int {
	if !strings.HasPrefix(code[at:], "--") {
		return at + 1
	}
	if strings.HasPrefix(code[at:], "---@") {
		return at + len("---@")
	}
	return at + parse.LineLength(code[at:])
}

var nameBytes = func() (table [256]bool) {
	for b := range table {
		table[b] = parse.IsName("_" + string(rune(b)))
	}
	return table
}()

func isNameByte(b byte) bool { return nameBytes[b] }

func nameEnd(text string, at int) int {
	for at < len(text) && isNameByte(text[at]) {
		at++
	}
	return at
}
