package lint

import (
	"cmp"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A target is a file to check, and then what was found in it.
type target struct {
	name, path string // as given, and absolute
	settings   config.Settings

	jobs    []*job       // one for each program that it is part of
	waiting atomic.Int32 // how many of them are not done

	engine   string // empty if it holds no Lua
	findings []*Finding
	fixes    int // that would be applied, if they are counted
	err      error
}

// A job is the check of one program.
type job struct {
	entry   analyze.Entry
	targets map[string]*target // by path

	engine   string
	files    map[*target][]*parse.File
	findings map[*target][]rules.Finding
	err      error
}

// check runs each program that holds any of the targets once. A file gets the
// findings of all its programs, whichever other files are being checked.
func (l *Linter) check(targets []*target) {
	var jobs []*job
	byEntry := map[analyze.Entry]*job{}
	for _, t := range targets {
		var entries []analyze.Entry
		t.err = Guard(func() (err error) {
			entries, err = l.Workspace.Entries(t.path)
			return err
		})
		for _, entry := range entries {
			if byEntry[entry] == nil {
				byEntry[entry] = &job{entry: entry, targets: map[string]*target{}}
				jobs = append(jobs, byEntry[entry])
			}
			byEntry[entry].targets[t.path] = t
			t.jobs = append(t.jobs, byEntry[entry])
		}
		if t.waiting.Store(int32(len(entries))); len(entries) == 0 {
			l.collect(t)
		}
	}
	inParallel(jobs, runtime.GOMAXPROCS(0), func(j *job) {
		j.err = Guard(func() error { return l.run(j) })
		for _, t := range j.targets {
			if t.waiting.Add(-1) == 0 {
				l.collect(t)
			}
		}
	})
}

func (l *Linter) run(j *job) error {
	program, err := l.Workspace.Load(j.entry)
	if err != nil {
		return err
	}
	defer program.Release()
	j.engine = program.Profile.Name
	if program.Dialect != parse.AnyLua {
		j.engine += " (" + program.Dialect.Title() + ")"
	}
	j.files, j.findings = map[*target][]*parse.File{}, map[*target][]rules.Finding{}
	var targets []*target
	size := 0
	for _, file := range program.Files {
		size += len(file.Code)
		if t := j.targets[file.Path()]; t != nil {
			j.files[t], targets = append(j.files[t], file), append(targets, t)
		}
	}
	defer codeBudget.take(int64(size))()
	for _, f := range rules.Check(program, l.needed(targets...), func(file *parse.File) bool { return j.targets[file.Path()] != nil }) {
		t := j.targets[f.File.Path()]
		j.findings[t] = append(j.findings[t], f)
	}
	return nil
}

// collect gathers a file's findings, once all its programs are done.
func (l *Linter) collect(t *target) {
	var files []*parse.File
	var findings []rules.Finding
	for _, j := range t.jobs {
		// A fault in a program is reported for its entry script, if that is being checked.
		if j.err != nil && (j.entry.Path == t.path || j.targets[j.entry.Path] == nil) {
			t.err = cmp.Or(t.err, j.err)
		}
		t.engine = cmp.Or(t.engine, j.engine)
		files, findings = append(files, j.files[t]...), append(findings, j.findings[t]...)
	}
	t.jobs = nil
	t.err = cmp.Or(t.err, Guard(func() error {
		l.finish(t, files, findings)
		return nil
	}))
	if l.Progress != nil {
		l.Progress()
	}
}

// needed lists the rules that can make a difference to what is reported for some files.
func (l *Linter) needed(targets ...*target) []*rules.Rule {
	shown := func(rule *rules.Rule) bool {
		return slices.ContainsFunc(targets, func(t *target) bool { return t.severity(rule, rule.Severities[0]) >= l.Level })
	}
	if slices.Contains(l.Rules, rules.UnusedIgnore) && shown(rules.UnusedIgnore) {
		return l.Rules
	}
	return slices.DeleteFunc(slices.Clone(l.Rules), func(rule *rules.Rule) bool { return !shown(rule) })
}

// severity is the level that the config gives a rule, or else the finding's own.
func (t *target) severity(rule *rules.Rule, own rules.Severity) rules.Severity {
	if level, set := t.settings.Levels[rule]; set {
		return level
	}
	return own
}

// Guard turns a panic into an error that says where it arose.
func Guard(work func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error, which is gimbal's fault: %v%s", fault, faultPlace())
		}
	}()
	return work()
}

func faultPlace() string {
	const callersToPanic = 3
	stack := make([]uintptr, 16)
	frames := runtime.CallersFrames(stack[:runtime.Callers(callersToPanic, stack)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.Contains(frame.Function, "/gimbal/") {
			return fmt.Sprintf(" (in %s at %s:%d)", filepath.Base(frame.Function), filepath.Base(frame.File), frame.Line)
		}
	}
	return ""
}

// inParallel calls do on each item, at most width at a time.
func inParallel[T any](items []T, width int, do func(T)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			do(items[i])
		}
	}
	for range min(width, len(items)) - 1 {
		workers.Go(work)
	}
	work() // on a stack that has grown already
	workers.Wait()
}

// Count spells a number of things, as in "1 file" and "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "x"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
