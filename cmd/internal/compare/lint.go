package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// A linter is a command that takes files, and the runs of it to take the best of.
type linter struct {
	name    string
	command []string
	tries   int
}

// measureLint gives each linter the same list of files, since they differ in what they skip in a folder.
func measureLint(gimbal, _ string, args []string) (*result, error) {
	files, lines, err := luaFiles(args[0], func(path string) bool { return filepath.Ext(path) == ".lua" })
	if err != nil {
		return nil, err
	}
	r := &result{title: "Thousands of lines linted per CPU second"}
	rows := table{{fmt.Sprintf("%d files, %d lines", len(files), lines), "CPU time (s)", "Lines a second", "Peak memory (MB)", "Times gimbal's CPU time"}}
	var ours float64
	for _, l := range []linter{
		{"gimbal", []string{gimbal, "lint", "--level", "hint", "--"}, 3},
		{"selene", []string{"selene", "--display-style", "quiet", "--"}, 3},
		{"luacheck", []string{"luacheck", "--no-config", "--no-cache", "--no-color", "--"}, 1},
	} {
		if !installed(l.command[0]) {
			continue
		}
		fmt.Fprintln(os.Stderr, "measuring", l.name)
		seconds, megabytes, err := l.measure(args[0], files)
		if err != nil {
			return nil, err
		}
		if ours == 0 {
			ours = seconds
		}
		speed := float64(lines) / seconds
		rows = append(rows, []string{l.name, cell("%.2f", seconds), cell("%.0f", math.Round(speed/100)*100), cell("%.0f", megabytes), cell("%.1f", seconds/ours)})
		r.bars = append(r.bars, bar{l.name, speed / 1000, l.name == "gimbal"})
	}
	r.tables = []table{rows}
	r.leaveOut("selene", "luacheck")
	return r, nil
}

func (l linter) measure(folder string, files []string) (seconds, megabytes float64, err error) {
	seconds = math.Inf(1)
	for range l.tries {
		time, memory, err := l.run(folder, files)
		if err != nil {
			return 0, 0, err
		}
		seconds, megabytes = min(seconds, time), max(megabytes, memory)
	}
	return seconds, megabytes, nil
}

// luacheckCrash is luacheck's exit status for a fault of its own, which ends its whole run.
const luacheckCrash = 4

func (l linter) run(folder string, files []string) (seconds, megabytes float64, err error) {
	cmd := exec.Command(l.command[0], slices.Concat(l.command[1:], files)...)
	cmd.Dir = folder
	var findings, log bytes.Buffer
	cmd.Stdout, cmd.Stderr = &findings, &log
	err = cmd.Run()
	if cmd.ProcessState.ExitCode() == luacheckCrash {
		return l.runAroundCrash(folder, files)
	}
	// Findings make a linter exit with an error, so it has only failed if it reported none.
	if err != nil && (findings.Len() == 0 || !cmd.ProcessState.Exited()) {
		return 0, 0, fmt.Errorf("%s: %w\n%s", l.name, err, &log)
	}
	return cpuSeconds(cmd.ProcessState), peakMegabytes(cmd.ProcessState), nil
}

// runAroundCrash halves the list until the file at fault stands alone. Runs that crash are not counted.
func (l linter) runAroundCrash(folder string, files []string) (seconds, megabytes float64, err error) {
	if len(files) == 1 {
		fmt.Fprintln(os.Stderr, l.name, "crashes on", files[0])
		return 0, 0, nil
	}
	for half := range slices.Chunk(files, (len(files)+1)/2) {
		time, memory, err := l.run(folder, half)
		if err != nil {
			return 0, 0, err
		}
		seconds, megabytes = seconds+time, max(megabytes, memory)
	}
	return seconds, megabytes, nil
}

func luaFiles(folder string, isLua func(path string) bool) (files []string, lines int, err error) {
	tree := os.DirFS(folder)
	err = fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !isLua(path) {
			return err
		}
		code, err := fs.ReadFile(tree, path)
		files, lines = append(files, path), lines+bytes.Count(code, []byte("\n"))
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("no .lua files in %s", folder)
	}
	return files, lines, err
}
