package lua

import "io"

// An Option configures a script before its first line runs.
type Option struct{ apply func(*State) error }

// setting returns an Option that cannot fail.
func setting(set func(*State)) Option {
	return Option{func(l *State) error {
		set(l)
		return nil
	}}
}

// WithGlobal sets a global variable.
func WithGlobal(name string, v Value) Option {
	return setting(func(l *State) { l.Host().SetGlobal(name, v) })
}

// WithModule makes require(name) return v.
func WithModule(name string, v Value) Option {
	return setting(func(l *State) { l.Loaded.SetField(name, l.Adopt(v)) })
}

// WithSetup calls setup with the script's Host, which a [Func] needs in order to
// call back into the script while its main chunk runs.
func WithSetup(setup func(*Host)) Option { return setting(func(l *State) { setup(l.Host()) }) }

// WithStdout sends print and io.stdout to w instead of [os.Stdout].
func WithStdout(w io.Writer) Option { return setting(func(l *State) { l.Stdout = w }) }

// WithStderr sends warn and io.stderr to w instead of [os.Stderr].
func WithStderr(w io.Writer) Option { return setting(func(l *State) { l.Stderr = w }) }

// WithStdin makes io.stdin read from r. Otherwise it is empty, unless
// [WithSystem] is given.
func WithStdin(r io.Reader) Option { return setting(func(l *State) { l.Stdin = r }) }

// WithSystem grants the script what the standalone interpreter has: files,
// standard input, environment variables and running other programs.
func WithSystem() Option { return setting(func(l *State) { l.System = true }) }

// WithArgs sets the table arg, and passes args to the main chunk.
func WithArgs(script string, args ...string) Option {
	return setting(func(l *State) {
		l.scriptArgs = nil
		for _, arg := range args {
			l.scriptArgs = append(l.scriptArgs, String(arg))
		}
		table := List(l.scriptArgs...)
		table.AsTable().SetInt(0, String(script))
		l.GlobalTable.Define(l, "arg", table)
	})
}

// WithSeed seeds math.random as math.randomseed does. Without it, the numbers differ
// from run to run in the dialects whose interpreter's do.
func WithSeed(seed int64) Option { return setting(func(l *State) { l.Generator.fix(seed) }) }
