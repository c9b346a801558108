// Command compare measures gimbal beside its peers, and its recall. Run it from the project's root:
//
//	go run ./cmd/internal/compare [-write] speed [NAME...]
//	go run ./cmd/internal/compare [-write] lint FOLDER
//	go run ./cmd/internal/compare [-write] recall FOLDER [KIND...]
//
// It prints Markdown. With -write, it also puts that in the docs, and draws the chart.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

func main() {
	write := flag.Bool("write", false, "update the figures and the chart in docs")
	flag.Parse()
	if err := run(flag.Args(), *write); err != nil {
		fmt.Fprintln(os.Stderr, "compare:", err)
		os.Exit(1)
	}
}

func run(args []string, write bool) error {
	var measure func(gimbal, work string, args []string) (*result, error)
	switch {
	case len(args) == 3 && args[0] == gopherLua:
		return interpret(args[1], args[2])
	case len(args) >= 1 && args[0] == "speed":
		measure = measureSpeed
	case len(args) == 2 && args[0] == "lint":
		measure = measureLint
	case len(args) >= 2 && args[0] == "recall":
		measure = measureRecall
	default:
		return errors.New("usage: compare [-write] speed [NAME...] | lint FOLDER | recall FOLDER [KIND...]")
	}
	work, err := os.MkdirTemp("", "gimbal-compare-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	gimbal := filepath.Join(work, "gimbal.exe")
	if args[0] != "recall" { // which lints in this process
		if _, err := output("go", "build", "-o", gimbal, "./cmd/gimbal"); err != nil {
			return err
		}
	}
	r, err := measure(gimbal, work, args[1:])
	if err != nil {
		return err
	}
	fmt.Print(r.markdown())
	if write {
		return r.publish("docs", args[0])
	}
	return nil
}

// output runs a command that must succeed.
func output(command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", filepath.Base(command[0]), command[1:], err)
	}
	return string(out), nil
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

func cpuSeconds(state *os.ProcessState) float64 {
	return (state.UserTime() + state.SystemTime()).Seconds()
}
