package suggest

import "testing"

func TestHint(t *testing.T) {
	formats := []string{"text", "json", "sarif", "github"}
	for _, c := range []struct {
		word    string
		choices []string
		want    string
	}{
		{"jsno", formats, `did you mean "json"?`},
		{"SARIF", formats, `did you mean "sarif"?`},
		{"git", formats, `did you mean "github"?`},
		{"github-actions", formats, `did you mean "github"?`},
		{"xml", formats, "expected text, json, sarif or github"},
		{"", formats, "expected text, json, sarif or github"},
		{"5.5", []string{"5.3", "5.4"}, "expected 5.3 or 5.4"},
	} {
		if got := Hint(c.word, c.choices); got != c.want {
			t.Errorf("Hint(%q) = %q, want %q", c.word, got, c.want)
		}
	}
}
