package golden

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit"
	"github.com/gimbal-lua/gimbal/golden/internal/batch"
	"github.com/gimbal-lua/gimbal/golden/internal/example"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	gimbalModule = "github.com/gimbal-lua/gimbal"
	docsModule   = "gimbal.local/docs"
	rulesPage    = "docs/rules.md"
)

// TestDocs compiles and runs the Go and Lua in README.md and docs. Package example says how to write one.
func TestDocs(t *testing.T) {
	m := newDocsModule(t)
	pages, _ := filepath.Glob("../docs/*.md")
	for _, page := range append(pages, "../README.md") {
		if page = filepath.ToSlash(page[len("../"):]); page != rulesPage && regexp.MustCompile(*only).MatchString(page) {
			m.addPage(page)
		}
	}
	program := m.build()
	for i, run := range m.runs {
		if run.broken {
			continue
		}
		printed, err := batch.Output(t.TempDir(), program, strconv.Itoa(i))
		if want := run.Notes["prints"]; err != nil || !strings.Contains(printed, want) {
			t.Errorf("%s: printed %q, want %q in that: %v", run.place, printed, want, err)
		}
	}
}

var ruleSettings = regexp.MustCompile(`Bad(?: \((?:profile (\w+))?(?:, )?(?:dialect ([\w.]+))?\))?:\s*$`)

// The rules' examples are parts of scripts, and half of them are wrong on purpose, so they are
// only compiled. The tests of package rules lint them.
func TestDocsOfRulesCompile(t *testing.T) {
	script, compiled := batch.Script{Path: filepath.Join(t.TempDir(), "example.lua")}, 0
	for _, block := range example.Blocks(readPage(t, rulesPage)) {
		bad := ruleSettings.FindStringSubmatch(block.Before)
		if bad != nil {
			script.Profile = bad[1]
			script.Dialect, _ = parse.DialectNamed(bad[2])
		}
		script.Code = block.Code
		program, err := script.Load()
		if err == nil && bad != nil && len(program.Entry.Errors) > 0 {
			continue // it shows a syntax error
		}
		if err == nil {
			err = batch.CheckLowering(program, emit.Options{})
		}
		if compiled++; err != nil {
			t.Errorf("%s:%d: %v", rulesPage, block.Line, err)
		}
	}
	if compiled == 0 {
		t.Error("found no examples")
	}
}

func readPage(t *testing.T, page string) string {
	text, err := os.ReadFile(filepath.Join("..", page))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// A docs is a Go module with a package for each example. It uses this checkout's
// runtime and libraries, which Go has already compiled.
type docs struct {
	t              *testing.T
	folder, gimbal string
	importable     map[string]string
	runs           []docRun // run i is the package runs/ri
}

type docRun struct {
	example.Block
	place  string
	broken bool
}

func newDocsModule(t *testing.T) *docs {
	m := &docs{t: t, folder: t.TempDir(), gimbal: buildGimbal(t), importable: map[string]string{}}
	root, _ := filepath.Abs("..")
	requirements := strings.Replace(readPage(t, "go.mod"), "module "+gimbalModule, "module "+docsModule, 1)
	m.write("go.mod", fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\n", requirements, gimbalModule, root))
	m.write("go.sum", readPage(t, "go.sum"))
	standard, err := batch.Output(m.folder, "go", "list", "std")
	if err != nil {
		t.Fatal(err)
	}
	for _, importPath := range append(strings.Fields(standard), gimbalModule+"/emit/rt", gimbalModule+"/cmd/analyzer",
		"golang.org/x/tools/go/analysis/multichecker", "golang.org/x/tools/go/analysis/passes/nilness") {
		if !strings.Contains(importPath, "internal") && !strings.HasPrefix(importPath, "vendor/") {
			m.importable[path.Base(importPath)] = importPath
		}
	}
	m.importable["lua"] = "github.com/yuin/gopher-lua"
	return m
}

func (m *docs) write(name, content string) string {
	name = filepath.Join(m.folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(content), 0o666)); err != nil {
		m.t.Fatal(err)
	}
	return name
}

// A docPage is the state of one page, whose examples share their generated packages.
type docPage struct {
	*docs
	name       string
	importable map[string]string
	sources    map[string]string // of the generated packages, by name
	used       []string          // the packages that Go examples import
}

func (m *docs) addPage(name string) {
	p := &docPage{docs: m, name: name, importable: maps.Clone(m.importable), sources: map[string]string{}}
	blocks := example.Blocks(readPage(m.t, name))
	for _, pass := range []func(example.Block) error{p.addPackages, p.addGo, p.addLoading} {
		for _, block := range blocks {
			if err := pass(block); err != nil {
				m.t.Errorf("%s:%d: %v", name, block.Line, err)
			}
		}
	}
}

func packageName(block example.Block) string {
	name, _, _ := block.File()
	return cmp.Or(name, fmt.Sprint("line", block.Line))
}

func (p *docPage) packageFolder(name string) string {
	return path.Join("pages", strings.TrimSuffix(p.name, ".md"), name)
}

func (p *docPage) addPackages(block example.Block) error {
	if block.Language == "lua" {
		name := packageName(block)
		_, extension, _ := block.File()
		code := strings.TrimLeft(block.Notes["given"]+"\n"+block.Code, "\n")
		return p.generate(name, p.write(path.Join(p.packageFolder(name), name+extension), code), strings.Fields(block.Notes["gen"]))
	}
	for line := range strings.Lines(block.Notes["package"]) {
		words := strings.Fields(line)
		if len(words) < 2 {
			return errors.New("a package needs a name and a path")
		}
		if err := p.generate(words[0], filepath.Join("..", words[1]), words[2:]); err != nil {
			return err
		}
	}
	return nil
}

func (p *docPage) generate(name, script string, flags []string) error {
	folder := filepath.Join(p.folder, p.packageFolder(name))
	if _, err := batch.Output("", p.gimbal, slices.Concat([]string{"gen", "--runtime", gimbalModule + "/emit/rt", "-o", folder}, flags, []string{script})...); err != nil {
		return err
	}
	source, err := os.ReadFile(filepath.Join(folder, "script.gen.go"))
	p.sources[name], p.importable[name] = string(source), path.Join(docsModule, p.packageFolder(name))
	return err
}

func (p *docPage) addGo(block example.Block) error {
	switch quoted := block.Notes["generated"]; {
	case block.Language != "go":
		return nil
	case quoted != "":
		if line, found := block.Misquoted(p.sources[quoted]); found {
			return fmt.Errorf("package %s does not have %q there:\n%s", quoted, line, p.sources[quoted])
		}
		return nil
	case strings.HasPrefix(block.Code, "//go:generate"):
		return p.goGenerate(block)
	}
	source, imported, err := block.Package(p.importable)
	if err == nil {
		p.used = append(p.used, imported...)
		p.addRun(block, source)
	}
	return err
}

// goGenerate runs a directive in a module of its own, with an example under the name of its script.
func (p *docPage) goGenerate(block example.Block) error {
	folder := p.packageFolder(packageName(block))
	p.write(path.Join(folder, "go.mod"), "module example\n\ngo 1.26\n")
	p.write(path.Join(folder, regexp.MustCompile(`\w+\.lua`).FindString(block.Code)), readPage(p.t, "corpus/examples/boat.lua"))
	// The alias makes the directive run the gimbal under test.
	p.write(path.Join(folder, "host.go"), fmt.Sprintf("package host\n\n//go:generate -command gimbal %q\n%s", p.gimbal, block.Code))
	_, err := batch.Output(filepath.Join(p.folder, folder), "go", "generate", ".")
	return err
}

// addLoading runs Lua that no Go example does. A package with no Script does nothing as it loads.
func (p *docPage) addLoading(block example.Block) error {
	name := packageName(block)
	if p.sources[name] == "" || slices.Contains(p.used, name) {
		return nil
	}
	source := fmt.Sprintf("package example\nimport _ %q\nfunc Run() error { return nil }", p.importable[name])
	if block.Notes["host"] == "" && strings.Contains(p.sources[name], "func NewScript(") {
		source = fmt.Sprintf("package example\nimport script %q\nfunc Run() error { _, err := script.NewScript(); return err }", p.importable[name])
	}
	p.addRun(block, source)
	return nil
}

func (p *docPage) addRun(block example.Block, source string) {
	p.write(fmt.Sprintf("runs/r%d/example.go", len(p.runs)), source)
	p.runs = append(p.runs, docRun{Block: block, place: fmt.Sprintf("%s:%d", p.name, block.Line)})
}

const docsMain = `package main

import "os"
%s
var runs = map[string]func() error{%s}

func main() {
	if err := runs[os.Args[1]](); err != nil {
		os.Stderr.WriteString(err.Error())
		os.Exit(1)
	}
}
`

var docsComplaint = regexp.MustCompile(`(?m)^# \S+/runs/r(\d+)\n((?:[^#].*\n)+)`)

// build makes one program of the examples. It reports those that do not compile, and leaves them out.
func (m *docs) build() (program string) {
	program = filepath.Join(m.folder, "examples.exe")
	for {
		imports, entries := "", ""
		for i, run := range m.runs {
			if !run.broken {
				imports += fmt.Sprintf("import r%d \"%s/runs/r%[1]d\"\n", i, docsModule)
				entries += fmt.Sprintf("\"%d\": r%[1]d.Run, ", i)
			}
		}
		m.write("main.go", fmt.Sprintf(docsMain, imports, entries))
		cmd := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program)
		cmd.Dir, cmd.Env = m.folder, append(os.Environ(), "GOWORK=off")
		log, err := cmd.CombinedOutput()
		if err == nil {
			return program
		}
		complaints := docsComplaint.FindAllStringSubmatch(string(log), -1)
		if complaints == nil {
			m.t.Fatalf("go build: %v\n%s", err, log)
		}
		for _, complaint := range complaints {
			i, _ := strconv.Atoi(complaint[1])
			m.runs[i].broken = true
			m.t.Errorf("%s does not compile:\n%s", m.runs[i].place, complaint[2])
		}
	}
}
