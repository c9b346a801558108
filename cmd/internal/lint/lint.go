// Package lint runs the rules on files and applies what the user has said about
// their findings. The command line, the language server and the analyzer share it.
package lint

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/collector"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A Linter checks the files of a workspace.
type Linter struct {
	Workspace *analyze.Workspace
	Configs   *config.Resolver
	Rules     []*rules.Rule  // those to run, unless a config switches them off
	Level     rules.Severity // the lowest to report
	// CountsFixes has [Linter.Run] find out how many fixes [Linter.Fix] would apply.
	CountsFixes bool
	// Progress, if set, is called from any goroutine as each file is done.
	Progress func()
}

// A Result is the same on any number of cores.
type Result struct {
	Files    int            // how many held Lua and were checked
	Engines  map[string]int // how many of them were read as each profile and dialect
	Skipped  []Skipped      // by file
	Findings []*Finding     // by file and place
	Fixable  int            // see [Linter.CountsFixes]
}

// A Skipped file was not checked, or not in full.
type Skipped struct{ File, Reason string }

// projectsAtOnce bounds memory: a project's trees are all held while it is checked.
const projectsAtOnce = 2

// Run checks files on every core, and frees each project's trees when it is
// done. Its error is a fault in the settings.
func (l *Linter) Run(list []files.File) (*Result, error) {
	targets := make([]*target, len(list))
	projects, sizes := map[string][]*target{}, map[string]int64{}
	var total int64 // of the sizes
	for i, file := range list {
		t, err := l.newTarget(cmp.Or(file.Absolute, file.Path))
		if err != nil {
			return nil, err
		}
		if targets[i], t.name, t.err = t, file.Path, file.Err; t.err == nil {
			root := l.Workspace.Root(t.path)
			projects[root] = append(projects[root], t)
			if !parse.IsXMLPath(t.path) {
				sizes[root], total = sizes[root]+file.Size, total+file.Size
			}
		}
	}
	// Inner projects go first, as releasing one releases all within it.
	roots := slices.Sorted(maps.Keys(projects))
	slices.Reverse(roots)
	sweeper := collector.NewSweeper(total)
	var texts sync.RWMutex
	inParallel(roots, projectsAtOnce, func(root string) {
		defer sweeper.Admit(sizes[root])()
		l.checkProject(root, projects[root], &texts)
	})

	result := &Result{Engines: map[string]int{}}
	for _, t := range targets {
		if parse.IsXMLPath(t.path) {
			l.countFixes(t)
		}
		result.add(t)
	}
	return result, nil
}

// checkProject holds texts for reading while it checks, and alone while it tries fixes, which changes what others would read.
func (l *Linter) checkProject(root string, targets []*target, texts *sync.RWMutex) {
	var lua, xml []*target
	for _, t := range targets {
		if parse.IsXMLPath(t.path) {
			xml = append(xml, t)
		} else {
			lua = append(lua, t)
		}
	}
	texts.RLock()
	l.check(lua)
	texts.RUnlock()
	forgetTrees(lua...)
	// Later, trying a fix would have the whole project read again.
	if l.CountsFixes && slices.ContainsFunc(lua, (*target).isFixable) {
		texts.Lock()
		l.countFixes(lua...)
		texts.Unlock()
	}
	l.Workspace.Release(root)
	inParallel(xml, runtime.GOMAXPROCS(0), func(t *target) {
		if info, err := os.Stat(t.path); err == nil {
			defer xmlBudget.take(info.Size())()
		}
		l.check([]*target{t})
		forgetTrees(t)
		l.Workspace.ReleaseFile(t.path)
	})
}

func forgetTrees(targets ...*target) {
	for _, t := range targets {
		for _, f := range t.findings {
			f.origin = rules.Place{}
		}
	}
}

func (r *Result) add(t *target) {
	r.Findings, r.Fixable = append(r.Findings, t.findings...), r.Fixable+t.fixes
	if t.err != nil {
		r.Skipped = append(r.Skipped, Skipped{t.name, t.err.Error()})
	} else if t.engine != "" {
		r.Files++
		r.Engines[t.engine]++
	}
}

// File checks one file, and leaves the workspace warm for the next call. With
// an error there may still be findings, from the scripts that could be read.
func (l *Linter) File(path string) ([]*Finding, error) {
	t, err := l.newTarget(path)
	if err != nil {
		return nil, err
	}
	l.check([]*target{t})
	return t.findings, t.err
}

// Script checks Lua that stands inside a file of another language. adjust may
// add to that file's settings.
func (l *Linter) Script(script *parse.Script, adjust func(*analyze.Settings)) ([]*Finding, error) {
	t, err := l.newTarget(script.Path())
	if err != nil {
		return nil, err
	}
	adjust(&t.settings.Settings)
	err = Guard(func() error {
		program, err := analyze.FromScript(script, t.settings.Settings)
		if err == nil {
			l.finish(t, []*parse.File{program.Entry}, rules.Check(program, l.needed(t), nil))
		}
		return err
	})
	return t.findings, err
}

func (l *Linter) newTarget(name string) (*target, error) {
	path, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	settings, err := l.Configs.For(path)
	return &target{name: name, path: path, settings: settings}, err
}

// MergeCopies leaves one finding for identical scripts in XML, the first of the
// gravest, which says where else it stands. Those that drop accepts go, with all their copies.
func (r *Result) MergeCopies(drop func(*Finding) bool) (dropped int) {
	copies := map[twinKey][]*Finding{}
	for _, f := range r.Findings {
		if f.twin != (twinKey{}) {
			copies[f.twin] = append(copies[f.twin], f)
		}
	}
	surplus := map[*Finding]bool{}
	for _, same := range copies {
		kept := slices.MaxFunc(same, func(a, b *Finding) int { return cmp.Compare(a.Severity, b.Severity) })
		kept.noteCopies(same)
		for _, f := range same {
			surplus[f] = f != kept
		}
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(f *Finding) bool {
		if !surplus[f] && (drop(f) || slices.ContainsFunc(copies[f.twin], drop)) {
			dropped++
			return true
		}
		return surplus[f]
	})
	return dropped
}

func (f *Finding) noteCopies(same []*Finding) {
	others := slices.DeleteFunc(slices.Clone(same), func(other *Finding) bool { return other == f })
	if len(others) > 0 {
		message := "the same script stands here"
		if more := len(others) - 1; more > 0 {
			message += " and in " + Count(more, "more place")
		}
		f.Notes = append(f.Notes, Note{others[0].Location, message})
	}
}

func compareFindings(a, b *Finding) int {
	return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, strings.Compare(a.Rule.Name, b.Rule.Name))
}
