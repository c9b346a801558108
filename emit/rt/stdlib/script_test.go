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

func TestLua55sLibrary(t *testing.T) {
	var out strings.Builder
	s := newScript(t, parse.Lua55, rt.WithStdout(&out))
	s.expect(`io.write(0.1 + 0.2, " ", 1.0) return select("#", pairs({})), pcall(coroutine.close)`, "4 false cannot close main thread")
	s.expect(`local closed
		local co = coroutine.create(function()
			local x <close> = setmetatable({}, {__close = function() closed = true end})
			pcall(coroutine.close)
			return "went on"
		end)
		return select("#", coroutine.resume(co)), closed, coroutine.status(co), (pcall(error))`, "1 true dead false")
	s.expect(`collectgarbage("param", "pause", 100) return collectgarbage("param", "pause"), select(2, pcall(assert, nil, nil))`, "100 <no error object>")
	if want := "0.30000000000000004 1.0"; out.String() != want {
		t.Errorf("io.write wrote %q, want %q", &out, want)
	}
}
