package stdlib_test

import (
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// A script runs Lua text in the interpreter.
type script struct {
	*interp.Machine
	t *testing.T
}

func newScript(t *testing.T, dialect parse.Dialect, options ...rt.Option) script {
	s := script{interp.New(dialect, options...), t}
	t.Cleanup(func() { s.Close() })
	return s
}

// try returns the results of a chunk, separated by spaces.
func (s script) try(code string) (string, error) {
	load := s.Host().Global("loadstring")
	if load.IsNil() {
		load = s.Host().Global("load")
	}
	loaded, err := s.Call(load, rt.String(code), rt.String("=t.lua"))
	if err != nil || loaded[0].IsNil() {
		s.t.Fatalf("%s: %v %v", code, loaded, err)
	}
	results, err := s.State().Run(loaded[0])
	var words []string
	for _, v := range results {
		words = append(words, s.State().ToString(v, ""))
	}
	return strings.Join(words, " "), err
}

// expect checks what a chunk returns, or else its error.
func (s script) expect(code, want string) {
	s.t.Helper()
	got, err := s.try(code)
	if err != nil {
		got = err.Error()
	}
	if got != want {
		s.t.Errorf("%s\n got %s\nwant %s", code, got, want)
	}
}
