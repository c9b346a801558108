// Package verify calls each exported function of a script in an interpreter and
// in the generated Go, on the same seeded inputs, and compares what they do.
package verify

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/cmd/internal/native"
	"github.com/gimbal-lua/gimbal/cmd/internal/verify/driver"
	"github.com/gimbal-lua/gimbal/emit"
)

const (
	cases = 200
	// patience ends what the harness's count of steps cannot, such as a loop in a coroutine.
	patience = time.Minute
)

var (
	//go:embed harness.lua
	harness string
	//go:embed driver/driver.go driver/describe.go driver/sample.go
	driverFiles embed.FS
)

// A Result is what came of one function.
type Result struct {
	Export   emit.Export
	Agreed   int // inputs on which both sides returned the same
	Mismatch *Mismatch
	Untried  string // why nothing could be compared
}

// A Mismatch is the smallest input found on which the two sides differ.
type Mismatch struct {
	Arguments      string // as Lua
	EarlierCalls   int    // of a function that keeps state
	Place, Lua, Go string
}

// Options returns how to compile a script for [Run].
func Options() emit.Options { return emit.Options{Package: "script", Runtime: native.Runtime} }

// Run builds a compiled program and reports on each of its exported functions in turn.
func Run(ctx context.Context, program *analyze.Program, compiled *emit.Package, lua Interpreter, report func(Result)) error {
	facts, err := newSurvey(program)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "gimbal-verify-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	v := &verifier{survey: facts, lua: lua, folder: folder}
	v.program, err = native.Cached(ctx, program, "verify "+string(compiled.Source), func() (native.Files, error) { return files(compiled) })
	if err != nil {
		return err
	}
	for _, export := range compiled.Exports {
		result := Result{Export: export}
		if err := v.try(ctx, &result); err != nil {
			result.Untried = err.Error()
		}
		report(result)
	}
	return nil
}

const mainSource = `package main

import (
	"fmt"
	"os"

	"%[1]s/driver"
	"%[1]s/script"
)

func main() {
	if err := driver.Serve(driver.Package{Functions: map[string]any{%[2]s}, NewScript: %[3]s}, os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
}
`

func files(compiled *emit.Package) (native.Files, error) {
	functions, newScript := "", "nil"
	for _, export := range compiled.Exports {
		if export.Method {
			newScript = "script.NewScript"
		} else {
			functions += fmt.Sprintf("%q: script.%[1]s, ", export.GoName)
		}
	}
	all := native.Files{"script/script.go": compiled.Source, "main.go": fmt.Appendf(nil, mainSource, native.Module, functions, newScript)}
	entries, err := driverFiles.ReadDir("driver")
	for _, entry := range entries {
		name := "driver/" + entry.Name()
		source, err := driverFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		all[name] = emit.Relocate(source, native.Runtime)
	}
	return all, err
}

type verifier struct {
	*survey
	lua             Interpreter
	folder, program string
}

// try runs the Lua first, to learn which inputs make the function loop for ever.
func (v *verifier) try(ctx context.Context, result *Result) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request := driver.Request{Function: result.Export.GoName, Cases: cases, List: true, Keys: v.keys, StandIns: v.standIns}
	listing, err := v.ask(ctx, request)
	if err != nil {
		return err
	}
	inputs := strings.Split(strings.TrimSuffix(listing, "\n"), "\n")
	printed, err := v.lua.run(ctx, v.folder, v.luaJob(result.Export.LuaName, inputs))
	if ctx.Err() != nil {
		return errors.New("the Lua did not finish")
	} else if err != nil {
		return fmt.Errorf("the interpreter failed: %w", err)
	}
	inLua := observe(printed)
	if failure := inLua[0]["failure"]; failure != "" {
		return errors.New(failure)
	}
	request.List = false
	for number, seen := range inLua {
		if seen["endless"] != "" {
			request.Skip = append(request.Skip, number)
		}
	}
	if printed, err = v.ask(ctx, request); err != nil {
		return err
	}
	return v.judge(result, inputs, inLua[1:], observe(printed)[1:])
}

func (v *verifier) ask(ctx context.Context, request driver.Request) (string, error) {
	encoded, err := json.Marshal(request)
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, v.program)
	cmd.Stdin = bytes.NewReader(encoded)
	out, err := output(cmd)
	if ctx.Err() != nil {
		err = errors.New("the Go did not finish")
	}
	return out, err
}

// judge fills in a result. Its error says why no input could be compared.
func (v *verifier) judge(result *Result, inputs []string, inLua, inGo []observation) error {
	excuse, calls := "", 0
	for i, seen := range inLua {
		allow := leeway{rounding: seen.take("inexact") != "" || v.usesPow, zeroSign: v.lua == GopherLua}
		doubt := seen.take("depends on")
		if seen["endless"] != "" {
			excuse, calls = cmp.Or(excuse, "it takes too many steps"), 0
			continue
		}
		switch mismatch := difference(seen, inGo[i], allow); {
		case mismatch == nil && seen["error"] != "":
			excuse = cmp.Or(excuse, "every input raises an error on both sides, such as "+seen["error"])
		case mismatch == nil:
			result.Agreed++
		case doubt != "":
			if result.Mismatch == nil {
				return errors.New("its results depend on " + doubt)
			}
		case result.Export.Method: // from here on the two states differ
			mismatch.Arguments, mismatch.EarlierCalls, result.Mismatch = inputs[i], calls, mismatch
			return nil
		case result.Mismatch == nil || len(inputs[i]) < len(result.Mismatch.Arguments):
			mismatch.Arguments, result.Mismatch = inputs[i], mismatch
		}
		calls++
	}
	if result.Agreed == 0 && result.Mismatch == nil {
		return errors.New(excuse)
	}
	return nil
}
