package parse

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// luaComponentType marks a Lua block among a controller's components.
const luaComponentType = "56"

// controllerScripts finds the scripts of a Stormworks controller or vehicle.
// XML of any other kind has none.
func controllerScripts(source *Source) ([]*Script, error) {
	if !strings.Contains(source.Text, "<microprocessor") || !strings.Contains(source.Text, "script") {
		return nil, nil
	}
	var scripts []*Script
	scanner := xmlScanner{source: source, visit: func(e *Element) {
		// The copies under <component_states> have no such parent.
		if e.Name == "object" && e.Parent != nil && e.Parent.Name == "c" && e.Parent.Attr("type") == luaComponentType {
			if raw, offset := e.rawAttr("script"); raw != "" {
				scripts = append(scripts, controllerScript(source, e, raw, offset))
			}
		}
	}}
	if err := scanner.scan(); err != nil {
		return nil, err
	}
	return scripts, nil
}

var (
	inDoubleQuotes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")
	inSingleQuotes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "'", "&apos;")
)

func controllerScript(source *Source, object *Element, raw string, offset int) *Script {
	script := &Script{Source: source, Element: object, Escape: inDoubleQuotes.Replace}
	if source.Text[offset-1] == '\'' {
		script.Escape = inSingleQuotes.Replace
	}
	script.Code, script.Anchors = unescapeXML(raw, offset)
	for outer := object; outer != nil; outer = outer.Parent {
		if strings.HasPrefix(outer.Name, "microprocessor") {
			script.Controller = source.Display(outer.Attr("name"))
			break
		}
	}
	return script
}

var namedEntities = map[string]string{"lt": "<", "gt": ">", "amp": "&", "apos": "'", "quot": `"`}

// unescapeXML decodes a value that stands at offset, and maps the result back.
func unescapeXML(raw string, offset int) (string, []Anchor) {
	anchors := []Anchor{{0, offset}}
	if !strings.Contains(raw, "&") {
		return raw, anchors
	}
	var code strings.Builder
	for at := 0; at < len(raw); {
		if text, length := entityAt(raw[at:]); length > 0 {
			code.WriteString(text)
			at += length
			anchors = append(anchors, Anchor{code.Len(), offset + at})
		} else {
			code.WriteByte(raw[at])
			at++
		}
	}
	return code.String(), anchors
}

// entityAt decodes the entity that raw starts with. The length is 0 if there is none.
func entityAt(raw string) (text string, length int) {
	const longestEntity = len("&#x10FFFF;")
	if raw[0] != '&' {
		return "", 0
	}
	name, _, closed := strings.Cut(raw[1:min(len(raw), longestEntity)], ";")
	if !closed {
		return "", 0
	}
	length = len(name) + len("&;")
	if text, ok := namedEntities[name]; ok {
		return text, length
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if value, err := strconv.ParseUint(digits, base, 31); numeric && err == nil && utf8.ValidRune(rune(value)) {
		return string(rune(value)), length
	}
	return "", 0
}
