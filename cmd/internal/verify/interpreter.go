package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/parse"
)

// An Interpreter runs the Lua that generated Go is compared with.
type Interpreter struct {
	Name string
	path string // empty for the embedded one
}

// GopherLua is the interpreter that gimbal embeds.
var GopherLua = Interpreter{Name: "the embedded gopher-lua"}

// FindInterpreter returns the reference interpreter of a dialect from PATH.
// For Lua 5.1, the embedded one stands in if there is none.
func FindInterpreter(dialect parse.Dialect) (Interpreter, error) {
	if dialect == parse.AnyLua {
		dialect = parse.Lua54
	}
	version := dialect.String()
	names := []string{version}
	if dialect != parse.LuaJIT && dialect != parse.Luau {
		names = []string{"lua" + version, "lua" + strings.ReplaceAll(version, ".", ""), "lua-" + version, "lua"}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil && (name != "lua" || announces(path, dialect.Title())) {
			return Interpreter{name, path}, nil
		}
	}
	if dialect == parse.Lua51 {
		return GopherLua, nil
	}
	return Interpreter{}, fmt.Errorf("verify needs %s to compare with: install it so that %q is on PATH, or use --against gopher-lua",
		dialect.Title(), names[0])
}

func announces(path, title string) bool {
	banner, _ := exec.Command(path, "-v").CombinedOutput()
	return strings.HasPrefix(string(banner), title)
}

// run returns what a chunk prints. It may keep a file in folder.
func (in Interpreter) run(ctx context.Context, folder, code string) (string, error) {
	if in.path == "" {
		return runEmbedded(ctx, code)
	}
	path := filepath.Join(folder, "harness.lua")
	if err := os.WriteFile(path, []byte(code), 0o666); err != nil {
		return "", err
	}
	return output(exec.CommandContext(ctx, in.path, path))
}

// output runs a command. If that fails, the error is the first line that it complained with.
func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		line, _, _ := bytes.Cut(exit.Stderr, []byte("\n"))
		err = errors.New(string(line))
	}
	return string(out), err
}

func runEmbedded(ctx context.Context, code string) (string, error) {
	state := lua.NewState()
	defer state.Close()
	var out strings.Builder
	state.Register("print", func(state *lua.LState) int {
		out.WriteString(state.CheckString(1) + "\n")
		return 0
	})
	// It has no hooks, but asks its context before each instruction.
	steps := &stepLimit{Context: ctx, spent: make(chan struct{}), state: state}
	close(steps.spent)
	state.SetContext(steps)
	state.Register("limit", steps.set)
	err := state.DoString(code)
	return out.String(), err
}

// A stepLimit is a context that is done once it has been asked often enough,
// for as long as what runs is inside the pcall of the function that set it.
type stepLimit struct {
	context.Context
	state *lua.LState
	spent chan struct{}
	left  int
	depth int // of the function that set the limit; 0 if there is none
}

// set is the harness's limit(stop, steps), and its limit(), which reports whether the steps ran out.
func (s *stepLimit) set(state *lua.LState) int {
	state.Push(lua.LBool(s.left < 0))
	s.left, s.depth = state.OptInt(2, 0), 0
	if s.left > 0 {
		for s.hasFrame(s.depth + 1) {
			s.depth++
		}
	}
	return 1
}

func (s *stepLimit) hasFrame(level int) bool {
	_, ok := s.state.GetStack(level)
	return ok
}

func (s *stepLimit) Done() <-chan struct{} {
	if s.depth > 0 {
		if s.left--; s.left < 0 && s.hasFrame(s.depth+1) {
			return s.spent
		}
	}
	return s.Context.Done()
}

func (s *stepLimit) Err() error {
	if s.left < 0 {
		return context.DeadlineExceeded
	}
	return s.Context.Err()
}
