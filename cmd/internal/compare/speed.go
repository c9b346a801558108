package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	typed       = "gimbal"
	dynamic     = "gimbal --dynamic"
	interpreted = "gimbal --interpret"
	handwritten = "hand-written Go"
	luaJIT      = "luajit"
	reference   = "lua5.4"
	gopherLua   = "gopher-lua"
)

var runners = []string{typed, handwritten, luaJIT, dynamic, reference, interpreted, gopherLua}

// A benchmark is a script whose argument is the number of its rounds.
type benchmark struct {
	path, name, group string
	rounds            int
	seconds           map[string]float64 // by runner, for that number of rounds
}

func measureSpeed(gimbal, work string, names []string) (*result, error) {
	benchmarks, err := findBenchmarks(names)
	if err != nil {
		return nil, err
	}
	hand := filepath.Join(work, "handwritten.exe")
	if _, err := output("go", "build", "-o", hand, "./corpus/bench/handwritten"); err != nil {
		return nil, err
	}
	for _, b := range benchmarks {
		fmt.Fprintln(os.Stderr, "measuring", b.name)
		commands, err := b.commands(gimbal, hand, work)
		if err != nil {
			return nil, err
		}
		if err := b.measure(commands); err != nil {
			return nil, err
		}
	}
	return speedResult(benchmarks), nil
}

var defaultRounds = regexp.MustCompile(`arg\[1\]\) or (\d+)`)

func findBenchmarks(names []string) ([]*benchmark, error) {
	var benchmarks []*benchmark
	for _, group := range []string{"maths", "general"} {
		paths, _ := filepath.Glob(filepath.Join("corpus", "bench", group, "*.lua"))
		for _, path := range paths {
			code, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			match := defaultRounds.FindSubmatch(code)
			if match == nil {
				return nil, fmt.Errorf("%s does not take its rounds from arg[1]", path)
			}
			b := &benchmark{path: path, name: strings.TrimSuffix(filepath.Base(path), ".lua"), group: group, seconds: map[string]float64{}}
			b.rounds, _ = strconv.Atoi(string(match[1]))
			if len(names) == 0 || slices.Contains(names, b.name) {
				benchmarks = append(benchmarks, b)
			}
		}
	}
	if len(benchmarks) == 0 {
		return nil, fmt.Errorf("no such benchmarks in corpus/bench: %v", names)
	}
	return benchmarks, nil
}

// commands builds the benchmark, checks what the Go versions print, and returns each runner's command.
func (b *benchmark) commands(gimbal, hand, work string) (map[string][]string, error) {
	commands := map[string][]string{}
	for runner, flag := range map[string]string{typed: "--dynamic=false", dynamic: "--dynamic"} {
		program := filepath.Join(work, b.name+flag+".exe")
		if _, err := output(gimbal, "build", "--dialect", "5.4", flag, b.path, "-o", program); err != nil {
			return nil, err
		}
		commands[runner] = []string{program}
	}
	commands[interpreted] = []string{gimbal, "run", "--interpret", "--dialect", "5.4", b.path}
	if b.group == "maths" {
		commands[handwritten] = []string{hand, b.name}
	}
	want, err := os.ReadFile(strings.TrimSuffix(b.path, ".lua") + ".out")
	if err != nil {
		return nil, err
	}
	for runner, command := range commands {
		if got, err := output(command...); err != nil || got != string(want) {
			return nil, fmt.Errorf("%s of %s prints %q, not %q (error: %v)", runner, b.name, got, want, err)
		}
	}
	for _, interpreter := range []string{luaJIT, reference} {
		if installed(interpreter) {
			commands[interpreter] = []string{interpreter, b.path}
		}
	}
	self, err := os.Executable()
	commands[gopherLua] = []string{self, gopherLua, b.path}
	return commands, err
}

// measure keeps the least of three times. The runners take turns, so that a busy spell hits them alike.
func (b *benchmark) measure(commands map[string][]string) error {
	for try := range 3 {
		for _, runner := range runners {
			command := commands[runner]
			if command == nil || runner == gopherLua && try > 0 {
				continue
			}
			rounds := b.roundsFor(runner)
			cmd := exec.Command(command[0], slices.Concat(command[1:], []string{strconv.Itoa(rounds)})...)
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("%s of %s: %w", runner, b.name, err)
			}
			seconds := cpuSeconds(cmd.ProcessState) * float64(b.rounds) / float64(rounds)
			if try == 0 || seconds < b.seconds[runner] {
				b.seconds[runner] = seconds
			}
		}
	}
	return nil
}

// roundsFor gives the fast runners more to do, so that starting a process does not count, and the slowest less.
func (b *benchmark) roundsFor(runner string) int {
	switch {
	case runner == gopherLua && b.group == "maths":
		return b.rounds / 4
	case b.group == "maths" && (runner == typed || runner == handwritten || runner == luaJIT):
		return b.rounds * 4
	}
	return b.rounds
}

func speedResult(benchmarks []*benchmark) *result {
	r := &result{title: "Speed as a multiple of gopher-lua's (geometric mean of CPU time)"}
	times := table{append([]string{"CPU time (ms)"}, runners...)}
	for _, b := range benchmarks {
		row := []string{b.group + "/" + b.name}
		for _, runner := range runners {
			row = append(row, cell("%.1f", b.seconds[runner]*1000))
		}
		times = append(times, row)
	}
	ratios := table{append([]string{"Times as fast as"}, runners[1:]...)}
	baseline := gopherLua
	if installed(reference) {
		baseline, r.title = reference, strings.Replace(r.title, gopherLua, reference, 1)
	}
	for _, group := range []string{"maths", "general"} {
		for _, ours := range []string{typed, dynamic, interpreted} {
			row := []string{group + ", " + ours}
			for _, peer := range runners[1:] {
				row = append(row, cell("%.2f", speedup(benchmarks, group, ours, peer)))
			}
			ratios = append(ratios, row)
		}
		for _, runner := range runners {
			if value := speedup(benchmarks, group, runner, baseline); value > 0 {
				r.bars = append(r.bars, bar{group + ": " + runner, value, runner == typed})
			}
		}
	}
	r.tables = []table{ratios, times}
	r.leaveOut(luaJIT, reference)
	return r
}

// speedup is the geometric mean of how many times as fast one runner is as another, or 0 if that is not known.
func speedup(benchmarks []*benchmark, group, runner, peer string) float64 {
	sum, count := 0.0, 0.0
	for _, b := range benchmarks {
		if b.group == group && b.seconds[runner] > 0 && b.seconds[peer] > 0 {
			sum += math.Log(b.seconds[peer] / b.seconds[runner])
			count++
		}
	}
	if count == 0 {
		return 0
	}
	return math.Exp(sum / count)
}

// interpret runs a benchmark on gopher-lua. It is done in a process of its own, as for the other runners.
func interpret(path, rounds string) error {
	state := lua.NewState()
	defer state.Close()
	arg := state.NewTable()
	arg.Append(lua.LString(rounds))
	state.SetGlobal("arg", arg)
	return state.DoFile(path)
}
