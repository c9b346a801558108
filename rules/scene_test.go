package rules

import (
	_ "embed"
	"errors"
	"io"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

//go:embed testdata/scenes.lua
var scenes string

var notNumbers = strings.NewReplacer("pitch", "", "getNumber(3)", "")

// stage replays a witness that describes a scene, such as where a camera's subject lies. A script in
// scenes.lua sets that up from the witness's numbers, runs the case with the engine's own maths, and checks the rest.
func stage(program *analyze.Program, f Finding, name string, turn int) error {
	machine := interp.New(program.Dialect, rt.WithStdout(io.Discard))
	run := func(file *parse.File) rt.Value { return machine.Chunk(file, file.Path()) }
	load := func(name, code string) rt.Value { return run(parse.Parse(parse.NewScript(name, code), parse.AnyLua)) }
	for _, body := range program.Profile.Bodies() {
		if _, err := machine.Call(load(body.Name, body.Text)); err != nil {
			return err
		}
	}
	s, numbers, modules, marked := rt.NewTable(), rt.NewTable(), rt.NewTable(), rt.NewTable()
	for i, x := range numbersIn(notNumbers.Replace(f.Witness)) {
		numbers.Set(rt.Int(int64(i+1)), rt.Float(x))
	}
	for _, require := range program.Requires {
		if body, ok := program.Profile.ModuleBody(require.Name); ok {
			modules.SetField(require.Name, load(body.Name, body.Text))
		} else if require.File != nil {
			modules.SetField(require.Name, run(require.File))
		}
	}
	if e := expressionAt(f); e != nil {
		machine.Watch(e, func(v rt.Value) rt.Value {
			marked.SetField("value", v)
			return v
		})
	}
	for key, value := range map[string]rt.Value{
		"name": rt.String(name), "rule": rt.String(f.Rule.Name), "turn": rt.Int(int64(turn)), "line": rt.Int(int64(lineOf(f))), "witness": rt.String(f.Witness),
		"numbers": numbers.Value(), "modules": modules.Value(), "marked": marked.Value(), "main": run(program.Entry),
	} {
		s.SetField(key, value)
	}
	results, err := machine.Call(load("scenes.lua", scenes), s.Value())
	if err == nil && (len(results) == 0 || results[0].IsNil()) {
		return errors.New("testdata/scenes.lua checks nothing for it")
	}
	return err
}
