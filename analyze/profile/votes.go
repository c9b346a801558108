package profile

import (
	"fmt"
	"slices"
	"strings"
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
	// lengths has a bit for each length of name, by its first byte, which rules out most words without hashing them.
	lengths [256]uint64
}

func (index *telltaleIndex) named(name string) []*telltale {
	if index.lengths[name[0]]>>(len(name)%64)&1 == 0 {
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
			index.lengths[t.name[0]] |= 1 << (len(t.name) % 64)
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
		if !isNameByte(code[at]) {
			at = skipPunctuation(code, at)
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

// skipPunctuation steps over one byte, or over the line of a comment that is not an annotation.
func skipPunctuation(code string, at int) int {
	if code[at] != '-' || !strings.HasPrefix(code[at:], "--") {
		return at + 1
	}
	if strings.HasPrefix(code[at:], "---@") {
		return at + len("---@")
	}
	if length := strings.IndexAny(code[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(code)
}

func isNameByte(b byte) bool { return b == '_' || b|0x20-'a' < 26 || b-'0' < 10 }

func nameEnd(text string, at int) int {
	for at < len(text) && isNameByte(text[at]) {
		at++
	}
	return at
}
