// Package analyzer offers gimbal's linter as an [analysis.Analyzer], for go vet
// and other drivers. For each Go package it reports
//
//   - findings in the Lua files that the package embeds, or keeps in its folder
//     and in the folders below that hold no Go;
//   - findings in string literals that are given to gopher-lua;
//   - Go that gimbal generated from Lua that has since changed.
//
// The nearest gimbal.toml applies, as it does for "gimbal lint".
//
// A driver that caches results by a package's Go files will not notice a change
// to a Lua file or to gimbal.toml. "go vet -vettool=$(which gimbal)" avoids that.
package analyzer

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/lint"
	"github.com/gimbal-lua/gimbal/cmd/internal/stamp"
	"github.com/gimbal-lua/gimbal/cmd/internal/term"
	"github.com/gimbal-lua/gimbal/rules"
)

// Analyzer checks the Lua that belongs to a Go package. It reports warnings
// and errors; each diagnostic's category is the name of its rule.
var Analyzer = &analysis.Analyzer{
	Name: "gimbal",
	Doc: `check Lua that a package embeds, keeps beside it or gives to gopher-lua

It reports what "gimbal lint" would, and Go that gimbal generated from Lua
that has since changed.`,
	Run: run,
}

// A checker holds the state of one pass.
type checker struct {
	pass     *analysis.Pass
	dir      string
	linter   *lint.Linter
	host     host
	files    map[string]*token.File // the Lua and Go files that findings are in, by path
	reported map[reportKey]bool
}

func run(pass *analysis.Pass) (any, error) {
	// The main package of a test binary lies in the build cache.
	if len(pass.Files) == 0 || strings.HasSuffix(pass.Pkg.Path(), ".test") {
		return nil, nil
	}
	// Line directives lead from cgo's copy of a file back to the package's folder.
	dir, err := filepath.Abs(filepath.Dir(pass.Fset.Position(pass.Files[0].Package).Filename))
	if err != nil {
		return nil, err
	}
	configs := &config.Resolver{}
	c := &checker{pass: pass, dir: dir, host: readHost(pass), files: map[string]*token.File{}, reported: map[reportKey]bool{}}
	c.linter = &lint.Linter{Workspace: configs.Workspace(dir), Configs: configs, Rules: rules.All(), Level: rules.Warning}
	for _, file := range pass.Files {
		err = errors.Join(err, c.checkGenerated(file))
	}
	return nil, errors.Join(err, c.checkLua())
}

func (c *checker) checkLua() error {
	list, err := c.luaFiles()
	if err != nil {
		return err
	}
	literals, err := c.literals()
	if err != nil {
		return err
	}
	c.host.addScripts(c.linter.Workspace, list, literals)
	result, err := c.linter.Run(list)
	if err != nil {
		return err
	}
	result.MergeCopies(c.host.mayDefine)
	for _, skipped := range result.Skipped {
		c.reportSkipped(c.pass.Files[0].Package, skipped.File, skipped.Reason)
	}
	for _, f := range result.Findings {
		c.report(f)
	}
	for _, l := range literals {
		c.checkLiteral(l)
	}
	return nil
}

func (c *checker) reportSkipped(at token.Pos, what, reason string) {
	c.pass.Report(analysis.Diagnostic{Pos: at, Message: term.Line(fmt.Sprintf("cannot check %s: %s", what, reason))})
}

func (c *checker) checkGenerated(file *ast.File) error {
	if !ast.IsGenerated(file) {
		return nil
	}
	tokens := c.pass.Fset.File(file.FileStart)
	data, err := c.readGo(tokens)
	if err != nil {
		return err
	}
	header, _ := stamp.Read(data)
	for _, source := range header.Sources {
		if changed, err := source.Changed(filepath.Dir(tokens.Name())); err != nil {
			c.reportSkipped(tokens.Pos(source.Offset), source.Path, err.Error())
		} else if changed {
			c.pass.Report(analysis.Diagnostic{Pos: tokens.Pos(source.Offset), Category: "stale",
				Message: term.Line(source.Path + ` has changed since this file was generated; run "go generate" or "gimbal gen" again`)})
		}
	}
	return nil
}

// readGo returns a Go file as the driver read it.
func (c *checker) readGo(file *token.File) ([]byte, error) {
	read := c.pass.ReadFile
	if read == nil {
		read = os.ReadFile
	}
	data, err := read(file.Name())
	if err == nil && len(data) != file.Size() {
		err = fmt.Errorf("%s changed while it was being checked", file.Name())
	}
	return data, err
}
