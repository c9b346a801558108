// Package interpret runs an analysed program in the interpreter, with the
// modules and the engine's maths that the compiler would give it.
package interpret

import (
	"errors"
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

// Check returns why a program cannot be run, or nil.
func Check(program *analyze.Program) error {
	name := program.Name(program.Entry)
	switch program.Dialect {
	case parse.GLua, parse.Cfx, parse.Pico8:
		return fmt.Errorf("%s: %s can be linted but not run", name, program.Dialect.Title())
	}
	if failure := interp.SyntaxError(program.Entry, name); failure != "" {
		return errors.New(failure)
	}
	return nil
}

// Start runs the main chunk of a program and returns its results, as NewScript
// does in a generated package. There is a machine to close even after an error.
func Start(program *analyze.Program, options ...rt.Option) (*interp.Machine, []rt.Value, error) {
	m := interp.New(program.Dialect, options...)
	if err := Check(program); err != nil {
		return m, nil, err
	}
	for _, file := range program.Files {
		m.ShowLocalsFor(file)
	}
	addModules(m, program)
	for _, body := range program.Profile.Bodies() {
		if _, err := m.Call(m.Chunk(parseBody(body), body.Name)); err != nil {
			return m, nil, err
		}
	}
	results, err := m.State().Run(m.Chunk(program.Entry, program.Name(program.Entry)))
	return m, results, err
}

func parseBody(body profile.Body) *parse.File {
	return parse.Parse(parse.NewScript(body.Name, body.Text), parse.AnyLua)
}

func addModules(m *interp.Machine, program *analyze.Program) {
	// The engine's come first, so that a file of the project takes the place of one.
	for _, require := range program.Requires {
		if body, ok := program.Profile.ModuleBody(require.Name); ok && require.Exact {
			stdlib.AddChunk(m.State(), chunk(m, parseBody(body), body.Name, require.Name))
		}
	}
	for _, module := range program.Modules {
		c := chunk(m, module.File, program.Name(module.File), module.Name)
		stdlib.AddChunk(m.State(), c)
		if module.Loader.Name != "require" { // such as dofile, which asks by path
			c.File = module.Name
			stdlib.AddChunk(m.State(), c)
		}
	}
}

func chunk(m *interp.Machine, file *parse.File, name, module string) stdlib.Chunk {
	c := stdlib.Chunk{Module: module, File: name, Sum: stdlib.Checksum(file.Code), Error: interp.SyntaxError(file, name)}
	if c.Error == "" {
		c.Open = func(env rt.Value) rt.Value { return m.ChunkIn(env, file, name) }
	}
	return c
}
