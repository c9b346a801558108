package term

import "testing"

func TestLine(t *testing.T) {
	for in, want := range map[string]string{
		"plain é 日本 \ufffd":  "plain é 日本 \ufffd",
		"a\nb\r\tc":          `a\nb\r\tc`,
		"\x1b[31mred\x00":    `\x1b[31mred\x00`,
		"csi\u009b bad\xff.": `csi\u009b bad\xff.`,
		"flip\u202e\u2028":   `flip\u202e\u2028`,
	} {
		if got := Line(in); got != want {
			t.Errorf("Line(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestTextKeepsLayout(t *testing.T) {
	if got, want := Text("a\n\tb\r\x1b"), "a\n\tb"+`\r\x1b`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
