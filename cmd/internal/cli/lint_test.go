package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gimbal-lua/gimbal/rules"
)

// inLintFolder moves the test into a new folder that holds these files.
func inLintFolder(t *testing.T, contents map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range contents {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func runLint(t *testing.T, wantStatus int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	if status := Run(append([]string{"lint"}, args...), nil, &out, &errOut); status != wantStatus {
		t.Fatalf("lint %q: status %d, want %d\n%s%s", args, status, wantStatus, &out, &errOut)
	}
	return out.String(), errOut.String()
}

type listedFinding struct {
	File, Rule, Severity, Message    string
	Line, Column, EndLine, EndColumn int
}

func listFindings(t *testing.T, args ...string) []listedFinding {
	t.Helper()
	out, _ := runLint(t, 1, append(args, "--format", "json")...)
	var result struct{ Findings []listedFinding }
	if err := json.Unmarshal([]byte(out), &result); err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

// A saving is one way in which people's tools write a file.
type saving struct {
	name, remark, lineEnd string
	encoding              encoding.Encoding
	firstLine             string // in place of the first, but not in XML
	rename                func(string) string
}

func (s saving) save(t *testing.T, text string) string {
	if first, rest, _ := strings.Cut(text, "\n"); s.firstLine != "" && !strings.HasPrefix(first, "<") {
		text = s.firstLine + "\n" + rest
	}
	text = strings.NewReplacer("REMARK", s.remark, "\n", s.lineEnd).Replace(text)
	text, err := s.encoding.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func savings() []saving {
	var all []saving
	add := func(name string, change func(*saving)) {
		s := saving{name: name, remark: "abc", lineEnd: "\n", encoding: unicode.UTF8, rename: func(name string) string { return name }}
		change(&s)
		all = append(all, s)
	}
	add("plain", func(*saving) {})
	add("BOM", func(s *saving) { s.encoding = unicode.UTF8BOM })
	add("CRLF", func(s *saving) { s.lineEnd = "\r\n" })
	add("CR", func(s *saving) { s.lineEnd = "\r" })
	add("UTF-16LE", func(s *saving) {
		s.remark, s.lineEnd, s.encoding = "é😀ü", "\r\n", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	})
	add("UTF-16BE", func(s *saving) { s.encoding = unicode.UTF16(unicode.BigEndian, unicode.UseBOM) })
	add("Windows-1252", func(s *saving) { s.remark, s.encoding = "°é€", charmap.Windows1252 })
	add("Shift-JIS", func(s *saving) { s.remark, s.encoding = "a表", japanese.ShiftJIS })
	add("shebang", func(s *saving) { s.firstLine = "#!/usr/bin/env lua" })
	add("upper-case extension", func(s *saving) {
		s.rename = func(name string) string {
			return strings.TrimSuffix(name, filepath.Ext(name)) + strings.ToUpper(filepath.Ext(name))
		}
	})
	add("odd path", func(s *saving) { s.rename = func(name string) string { return filepath.Join("mes scripts é", name) } })
	return all
}

// TestFilesAsPeopleSaveThem checks the findings, and that a fix changes no other byte.
func TestFilesAsPeopleSaveThem(t *testing.T) {
	const code = "--[[REMARK]] x, y = math.cos(1) math.sin(1)\nlocal spare = 1 -- REMARK\nlocal kept -- gimbal: ignore unused-local\n"
	project := map[string]string{
		"a.lua":       "-- first\n" + code,
		"b.xml":       "<microprocessor><group><components><c type=\"56\"><object script=\"z = 1 &lt; 2\n" + code + "\"/></c></components></group></microprocessor>\n",
		"gimbal.toml": "# first\n[rules] # REMARK\nunused-local = \"error\"\n",
	}
	want := []string{"2:30 missing-value error", "3:7 unused-local error"}
	for _, s := range savings() {
		t.Run(s.name, func(t *testing.T) {
			saved := map[string]string{}
			for name, text := range project {
				saved[s.rename(name)] = s.save(t, text)
			}
			inLintFolder(t, saved)
			var got []string
			for _, f := range listFindings(t) {
				got = append(got, fmt.Sprintf("%d:%d %s %s", f.Line, f.Column, f.Rule, f.Severity))
			}
			if !slices.Equal(got, slices.Concat(want, want)) {
				t.Errorf("found %q, want %q in each file", got, want)
			}
			runLint(t, 1, "--fix")
			for name, text := range project {
				fixed, _ := os.ReadFile(s.rename(name))
				if want := s.save(t, strings.Replace(text, "cos(1) ", "cos(1), ", 1)); string(fixed) != want {
					t.Errorf("%s is %q, want %q", name, fixed, want)
				}
			}
		})
	}
}

func TestUsersTextStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows no such file name")
	}
	const name = "::error::a,b%0A\"\n::warning::\x1b[2J.lua"
	inLintFolder(t, map[string]string{
		name:          "x, y = math.cos(1) math.sin(#'\x1b[2J::error::%0A\u202e\"') -- \x1b]0;title\a\n",
		name + ".xml": "<microprocessor name='\x1b[2J\n::error::'><c type='56'><object script='x = math.sqr(1)'/></c></microprocessor>",
	})
	for _, flag := range []string{"--format=text", "--format=json", "--format=sarif", "--format=github", "--diff"} {
		stdout, stderr := runLint(t, 2, flag, ".", "missing\x1b[2J\n::error::")
		if strings.ContainsAny(stdout+stderr, "\x1b\a") {
			t.Errorf("%s prints a control character:\n%q\n%q", flag, stdout, stderr)
		}
		commands := 0
		for line := range strings.Lines(stdout + stderr) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") {
				commands++
			}
		}
		if want := map[string]int{"--format=github": 3}[flag]; commands != want {
			t.Errorf("%s prints %d workflow commands, want %d:\n%s%s", flag, commands, want, stdout, stderr)
		}
	}
	if got := listFindings(t)[0].File; got != name {
		t.Errorf("JSON names the file %q", got)
	}
	if out, _ := runLint(t, 1, "--format=github"); !strings.HasPrefix(out, `::error file=%3A%3Aerror%3A%3Aa%2Cb%250A"%0A%3A%3Awarning`) {
		t.Errorf("the annotation is %s", out)
	}
	location, err := url.Parse(*readSARIF(t).Runs[0].Results[0].Locations[0].PhysicalLocation.ArtifactLocation.URI)
	if err != nil || filepath.Clean(location.Path) != name {
		t.Errorf("SARIF names the file %q (%v)", location, err)
	}
}

func readSARIF(t *testing.T) *sarif.Report {
	t.Helper()
	out, _ := runLint(t, 1, "--format=sarif")
	report, err := sarif.FromString(out)
	if err == nil {
		err = report.Validate()
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestSARIFHasNotesAndFixes(t *testing.T) {
	inLintFolder(t, map[string]string{"a b.lua": "function one(a) return a end\nx, y = one(1, 2) math.sin(1)\n"})
	results := readSARIF(t).Runs[0].Results
	if len(results) != 2 || len(results[0].RelatedLocations) == 0 || len(results[1].Fixes) != 1 {
		t.Fatalf("want a result with a related location and one with a fix, got %d results", len(results))
	}
	if related := results[0].RelatedLocations[0].PhysicalLocation; *related.ArtifactLocation.URI != "a%20b.lua" || *related.Region.StartLine != 1 {
		t.Errorf("the related location is %s:%d", *related.ArtifactLocation.URI, *related.Region.StartLine)
	}
	edit := results[1].Fixes[0].ArtifactChanges[0].Replacements[0]
	if at := edit.DeletedRegion; *at.StartColumn != 17 || *at.EndColumn != 17 || *edit.InsertedContent.Text != "," {
		t.Errorf("the fix puts %q at columns %d to %d", *edit.InsertedContent.Text, *at.StartColumn, *at.EndColumn)
	}
}

func TestSameOutputOnAnyNumberOfCores(t *testing.T) {
	project := map[string]string{}
	for i, rule := range rules.All() {
		folder := fmt.Sprintf("project%d/", i%4)
		project[folder+"gimbal.toml"] = ""
		project[folder+"shared.lua"] = "function turn(angle) return math.sin(angle) + missing end\n"
		project[folder+rule.Name+".lua"] = fmt.Sprintf("require('shared')\nturn(math.deg(%d))\n%s", i, rule.Bad)
	}
	inLintFolder(t, project)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want, _ := runLint(t, 1, "--level=hint")
	for _, cores := range []int{2, 16} {
		runtime.GOMAXPROCS(cores)
		if got, _ := runLint(t, 1, "--level=hint"); got != want {
			t.Errorf("on %d cores:\n%s\non one:\n%s", cores, got, want)
		}
	}
}

func TestUnusedIgnoreExamples(t *testing.T) {
	inLintFolder(t, map[string]string{"bad.lua": rules.UnusedIgnore.Bad, "good.lua": rules.UnusedIgnore.Good})
	if found := listFindings(t, "--level=hint"); len(found) != 1 || found[0].File != "bad.lua" || found[0].Rule != "unused-ignore" {
		t.Errorf("found %v", found)
	}
}
