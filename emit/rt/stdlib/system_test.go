package stdlib_test

import (
	"bufio"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt"
	"github.com/gimbal-lua/gimbal/emit/rt/stdlib"
	"github.com/gimbal-lua/gimbal/parse"
)

func TestDroppedFilesAreClosed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it counts descriptors in /proc")
	}
	most := 0
	s := newScript(t, parse.Lua54, rt.WithSystem(), rt.WithGlobal("path", rt.String(filepath.Join(t.TempDir(), "log"))),
		rt.WithFunc("count", func() {
			open, _ := os.ReadDir("/proc/self/fd")
			most = max(most, len(open))
		}))
	s.expect(`
		local kept = io.open(path, "w+")
		local lines = io.lines(path)
		for i = 1, 1000 do io.open(path, "a"):write("x") io.open(path):read("a") if i % 50 == 0 then count() end end
		collectgarbage()
		return #kept:read("a"), #lines()`, "1000 1000")
	if most > 300 {
		t.Errorf("%d files were open at once", most)
	}
}

func TestClockIsProcessorTime(t *testing.T) {
	newScript(t, parse.Lua54, rt.WithFunc("sleep", func() { runtime.GC(); time.Sleep(300 * time.Millisecond) })).expect(`
		collectgarbage("count") collectgarbage()
		local start = os.clock()
		repeat until os.clock() > start
		sleep()
		return os.clock() - start < 0.25`, "true")
}

// TestMain lets the test binary stand in for a program that writes and then never ends, or does.
func TestMain(m *testing.M) {
	path := os.Getenv("GIMBAL_TEST_WRITES")
	if path == "" {
		os.Exit(m.Run())
	}
	stdlib.Main("writer", func(options ...rt.Option) error {
		s := newScript(new(testing.T), parse.Lua54, append(options, rt.WithGlobal("path", rt.String(path)))...)
		_, err := s.try(`log = io.open(path, "w"):write("logged") print("printed") io.stderr:write("ready\n") while arg[1] do end`)
		return err
	})
}

func TestOutputSurvivesTheEndOfAProgram(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it sends signals")
	}
	// A job in the background of a shell ignores SIGINT, and so would its children unless it listens.
	_, stop := ossignal.NotifyContext(t.Context(), os.Interrupt)
	defer stop()
	for _, signal := range []syscall.Signal{0, syscall.SIGINT, syscall.SIGTERM} {
		log := filepath.Join(t.TempDir(), "log")
		stdout, err := os.Create(log + ".out")
		if err != nil {
			t.Fatal(err)
		}
		defer stdout.Close()
		program := exec.Command(os.Args[0])
		if program.Env, program.Stdout = append(os.Environ(), "GIMBAL_TEST_WRITES="+log), stdout; signal != 0 {
			program.Args = append(program.Args, "for ever")
		}
		stderr, _ := program.StderrPipe()
		if err := program.Start(); err != nil {
			t.Fatal(err)
		}
		bufio.NewReader(stderr).ReadString('\n')
		program.Process.Signal(signal)
		killer := time.AfterFunc(10*time.Second, func() { program.Process.Kill() })
		program.Wait()
		killer.Stop()
		printed, _ := os.ReadFile(stdout.Name())
		logged, _ := os.ReadFile(log)
		status := program.ProcessState.Sys().(syscall.WaitStatus)
		if string(printed) != "printed\n" || string(logged) != "logged" || signal != 0 && status.Signal() != signal {
			t.Errorf("after %v: %q, %q, %v", signal, printed, logged, program.ProcessState)
		}
	}
}
