package verify

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/interp"
	"github.com/gimbal-lua/gimbal/parse"
)

// An Interpreter runs the Lua that generated Go is compared with.
type Interpreter struct {
	Name    string
	path    string        // of a program, or empty
	dialect parse.Dialect // of gimbal's own
}

// Own returns gimbal's own interpreter for a dialect. It shares the runtime with generated Go.
func Own(dialect parse.Dialect) Interpreter {
	return Interpreter{Name: "gimbal's own interpreter", dialect: dialect}
}

// GopherLua is the interpreter that many Go hosts embed.
var GopherLua = Interpreter{Name: "the embedded gopher-lua"}

// FindInterpreter returns the reference interpreter of a dialect from PATH.
// If there is none it returns gimbal's own, and the name of the program that it did not find.
func FindInterpreter(dialect parse.Dialect) (found Interpreter, missing string) {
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
			return Interpreter{Name: name, path: path}, ""
		}
	}
	return Own(dialect), names[0]
}

func announces(path, title string) bool {
	banner, _ := exec.Command(path, "-v").CombinedOutput()
	return strings.HasPrefix(string(banner), title)
}

// run returns what a chunk prints.
func (in Interpreter) run(ctx context.Context, code string) (string, error) {
	if in == GopherLua {
		return runGopherLua(ctx, code)
	} else if in.path == "" {
		return runOwn(ctx, in.dialect, code)
	}
	folder, err := os.MkdirTemp("", "gimbal-verify-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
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

func runOwn(ctx context.Context, dialect parse.Dialect, code string) (string, error) {
	var out strings.Builder
	m := interp.New(dialect, rt.WithStdout(&out), rt.WithContext(ctx))
	defer m.Close()
	m.Host().SetGlobal("bounded", rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		// A budget counts calls and rounds of loops, which each stand for several instructions.
		const instructionsPerStep = 5
		instructions, _ := args[0].Float()
		m.Host().SetBudget(int64(instructions) / instructionsPerStep)
		results, err := m.Call(args[1])
		m.Host().SetBudget(math.MaxInt64)
		if err != nil {
			results = []rt.Value{rt.String(err.Error())}
		}
		return append([]rt.Value{rt.Bool(errors.Is(err, rt.ErrBudget)), rt.Bool(err == nil)}, results...), ctx.Err()
	}))
	_, err := m.Call(m.Chunk(parse.Parse(parse.NewScript("harness.lua", code), dialect), "harness.lua"))
	return out.String(), err
}

func runGopherLua(ctx context.Context, code string) (string, error) {
	state := lua.NewState()
	defer state.Close()
	var out strings.Builder
	state.Register("print", func(state *lua.LState) int {
		out.WriteString(state.CheckString(1) + "\n")
		return 0
	})
	// It has no hooks, but asks its context before each instruction.
	steps := &stepLimit{Context: ctx, spent: make(chan struct{})}
	close(steps.spent)
	state.SetContext(steps)
	state.Register("bounded", steps.call)
	err := state.DoString(code)
	return out.String(), err
}

// A stepLimit is a context that is done once it has been asked often enough.
type stepLimit struct {
	context.Context
	spent   chan struct{}
	left    int
	running bool
}

// call is the harness's bounded(steps, f). It returns whether the steps ran out, and then what pcall(f) does.
func (s *stepLimit) call(state *lua.LState) int {
	s.left, s.running = state.CheckInt(1), true
	err := state.PCall(0, lua.MultRet, nil)
	if s.running = false; err != nil {
		state.SetTop(1)
		state.Push(err.(*lua.ApiError).Object)
	}
	state.Replace(1, lua.LBool(err == nil))
	state.Insert(lua.LBool(s.left < 0), 1)
	return state.GetTop()
}

func (s *stepLimit) Done() <-chan struct{} {
	if s.running {
		if s.left--; s.left < 0 {
			return s.spent
		}
	}
	return s.Context.Done()
}

func (s *stepLimit) Err() error {
	if s.running && s.left < 0 {
		return context.DeadlineExceeded
	}
	return s.Context.Err()
}
