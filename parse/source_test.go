package parse

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
)

func TestEncodings(t *testing.T) {
	const western, eastern = "a = 1\n--[[café – 90°]] b = 2\n", "a = 1\n--[[方位角をはかる計算式]] b = 2\n"
	for name, c := range map[string]struct {
		text string
		textencoding.Encoding
	}{
		"UTF-8":          {western, unicode.UTF8},
		"UTF-8 with BOM": {western, unicode.UTF8BOM},
		"UTF-16LE":       {eastern, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		"UTF-16BE":       {western, unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			text := strings.ReplaceAll(c.text, "\n", lineEnd)
			data, _ := c.NewEncoder().Bytes([]byte(text))
			source, err := NewSource("test.lua", data)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if got := source.Position(strings.Index(source.Text, "b = 2")); got != (Position{2, 18}) {
				t.Errorf("%s with %q: b is at %v", name, lineEnd, got)
			}
			if source.Display(source.Text) != text || !bytes.Equal(source.Encode(source.Text), data) {
				t.Errorf("%s with %q does not survive the round trip", name, lineEnd)
			}
		}
	}
}

func TestLegacyCodePagesStayBytes(t *testing.T) {
	for text, page := range map[string]textencoding.Encoding{"s = 'café 90°'": charmap.Windows1252, "s = '方位角'": japanese.ShiftJIS} {
		data, _ := page.NewEncoder().Bytes([]byte(text))
		for _, mark := range []string{"", "\xef\xbb\xbf"} {
			saved := append([]byte(mark), data...)
			source, err := NewSource("test.lua", saved)
			if err != nil {
				t.Fatal(err)
			}
			if source.Text != string(data) || !bytes.Equal(source.Encode(source.Text), saved) {
				t.Errorf("%q is read as %q", saved, source.Text)
			}
		}
	}
}

func TestPositionsOnLongLines(t *testing.T) {
	source := NewScript("test.lua", strings.Repeat("é", 1000)+"\r\nx").Source
	if got := source.Position(1400); got != (Position{1, 701}) {
		t.Errorf("offset 1400 is at %v", got)
	}
	for line, want := range map[int]Span{1: {0, 2000}, 2: {2002, 2003}, 3: {2003, 2003}} {
		if got := source.Line(line); got != want {
			t.Errorf("line %d is %v, want %v", line, got, want)
		}
	}
}

func TestRefusedContent(t *testing.T) {
	for data, want := range map[string]string{
		"\x1bLuaT\x00":                          "bytecode",
		"\x1bLJ\x02":                            "bytecode",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR":   "NUL bytes",
		"x\x00=\x001\x00":                       "UTF-16",
		strings.Repeat(" ", MaxLuaSize) + "x=1": "16 MiB",
	} {
		path := filepath.Join(t.TempDir(), "test.lua")
		if err := os.WriteFile(path, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadSource(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.12q: the error is %v, want %q", data, err, want)
		}
	}
}

const controllerXML = `<?xml version="1.0"?>
<microprocessor name="Depth &amp; trim"><!-- <c type="56"> -->
<group><components><c type="56"><object id="1" script='if a &lt; b &amp;&#38; c then -- "x"
	mark()
end'><v 01="1"/></object></c><c type="6"><object script="not Lua"/></c></components>
<component_states><c0 id="1" script="a copy"/></component_states></group></microprocessor>`

func scriptsIn(t *testing.T, path, text string) []*Script {
	t.Helper()
	scripts, err := NewScript(path, text).Source.Scripts()
	if err != nil {
		t.Fatal(err)
	}
	return scripts
}

func TestControllerXML(t *testing.T) {
	scripts := scriptsIn(t, "TRIM.XML", controllerXML)
	if len(scripts) != 1 || scripts[0].Code != "if a < b && c then -- \"x\"\n\tmark()\nend" || scripts[0].Controller != "Depth & trim" {
		t.Fatalf("the scripts are %+v", scripts)
	}
	script := scripts[0]
	for word, want := range map[string]Position{"if": {3, 56}, "<": {3, 61}, "then": {3, 81}, "mark": {4, 2}} {
		if got := script.Position(strings.Index(script.Code, word)); got != want {
			t.Errorf("%q is at %v, want %v", word, got, want)
		}
	}
	if got := script.Escape(`a<'b'.."c"`); got != `a&lt;&apos;b&apos;.."c"` {
		t.Errorf("escaped as %s", got)
	}
	if got := script.Element.Root().Child("group", "components", "c", "object", "v").Attr("01"); got != "1" {
		t.Errorf("the attribute 01 is %q", got)
	}
	if other := scriptsIn(t, "pom.xml", "<project><broken></project>"); len(other) != 0 {
		t.Errorf("other XML has scripts: %v", other)
	}
}

func TestBrokenXML(t *testing.T) {
	for text, want := range map[string]string{
		controllerXML[:strings.Index(controllerXML, "mark")]:      "line 3, column 55: this value has no closing quote",
		strings.TrimSuffix(controllerXML, "</microprocessor>"):    "line 2, column 1: the file ends before",
		strings.Replace(controllerXML, "</object>", "", 1):        "matches no open element",
		"<microprocessor script=''>" + strings.Repeat("<a>", 300): "nested deeper",
	} {
		if _, err := NewScript("trim.xml", text).Source.Scripts(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestCart(t *testing.T) {
	scripts := scriptsIn(t, "game.p8", "pico-8 cartridge\r\nversion 41\r\n__lua__\r\nx=1\r\n__gfx__\r\n0077\r\n")
	if len(scripts) != 1 || scripts[0].Code != "x=1\r\n" || scripts[0].Position(2) != (Position{4, 3}) {
		t.Errorf("the scripts are %+v", scripts)
	}
	if artOnly := scriptsIn(t, "art.p8", "pico-8 cartridge\n__gfx__\n0077\n"); len(artOnly) != 0 {
		t.Errorf("a cart without code has scripts: %+v", artOnly)
	}
}
