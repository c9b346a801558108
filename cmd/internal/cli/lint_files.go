package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/gimbal-lua/gimbal/cmd/internal/files"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/report"
	"github.com/gimbal-lua/gimbal/parse"
)

// This file holds what "gimbal lint" reads and rewrites.

const stdinPath = "-"

func (r *lintRun) findInput(stdin io.Reader, paths []string) ([]files.File, error) {
	if len(paths) == 0 {
		paths = []string{stdinPath}
	}
	r.paths = paths
	onDisk := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == stdinPath })
	listing, err := files.Find(onDisk, r.linter.Configs)
	if err != nil {
		return nil, err
	}
	r.passedOver = listing.Ignored
	list := listing.Files
	if len(onDisk) < len(paths) {
		if err := r.readStdin(stdin); err != nil {
			return nil, err
		}
		list = slices.DeleteFunc(list, func(file files.File) bool { return file.Path == r.stdinName })
		list = slices.Insert(list, 0, files.File{Path: r.stdinName})
	} else if r.stdinName != "" {
		return nil, errors.New(`--stdin-filename needs "-" among the paths`)
	}
	if r.forceExclude {
		return r.withoutIgnored(list)
	}
	return list, nil
}

func (r *lintRun) readStdin(stdin io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(stdin, parse.MaxXMLSize+1))
	if err != nil {
		return fmt.Errorf("cannot read standard input: %w", err)
	}
	name := stdinPath
	// No Lua starts with "<". The extension tells the workspace to look for controllers.
	if source, err := parse.NewSource(".xml", data); err == nil && strings.HasPrefix(strings.TrimSpace(source.Text), "<") {
		name += ".xml"
	}
	r.stdinName = cmp.Or(r.stdinName, name)
	r.linter.Workspace.SetText(r.stdinName, data)
	return nil
}

func (r *lintRun) withoutIgnored(list []files.File) ([]files.File, error) {
	workDir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	var kept []files.File
	for _, file := range list {
		if ignored, err := files.IsIgnored(file.Path, workDir, r.linter.Configs); err != nil {
			return nil, err
		} else if !ignored {
			kept = append(kept, file)
		}
	}
	return kept, nil
}

func (r *lintRun) nothingFound() error {
	message := "no Lua found in " + strings.Join(r.paths, ", ")
	if r.passedOver > 0 {
		message += fmt.Sprintf("; %s ignored, excluded or vendored: name one to check it", lint.Count(r.passedOver, "path"))
	}
	return errors.New(message)
}

// applyFixes returns the findings that are on disk afterwards.
func (r *lintRun) applyFixes(list []files.File, before *lint.Result) (*lint.Result, error) {
	changes, after, err := r.linter.Fix(list, before)
	if err != nil {
		return nil, err
	}
	if r.diff {
		r.summary.Proposed = changes
		return before, report.WriteDiff(r.stdout, changes)
	}
	if r.stdinName != "" {
		if err := r.printFixedStdin(); err != nil {
			return nil, err
		}
	}
	if err := r.save(changes); err != nil {
		return nil, err
	}
	if r.failed {
		return r.linter.Run(list)
	}
	return after, nil
}

// printFixedStdin gives standard output to the text, so the findings move to standard error.
func (r *lintRun) printFixedStdin() error {
	source, _ := r.linter.Workspace.Source(r.stdinName)
	if source == nil {
		return nil // it was refused, which the summary says
	}
	_, err := r.stdout.Write(source.Encode(source.Text))
	r.stdout = r.stderr
	return err
}

// save stops for a signal only between files, so that no temporary file stays behind.
func (r *lintRun) save(changes []lint.Change) error {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	for _, change := range changes {
		if len(interrupts) > 0 {
			return fmt.Errorf("interrupted after fixing %s; the others are unchanged", lint.Count(len(r.summary.Fixed), "file"))
		}
		if change.File != r.stdinName {
			if err := change.Save(); err != nil {
				printError(r.stderr, err)
				r.linter.Workspace.Reread(change.File)
				r.failed = true
				continue
			}
		}
		r.summary.Fixed = append(r.summary.Fixed, change)
	}
	return nil
}
