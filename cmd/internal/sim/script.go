package sim

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/interpret"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// The game stops a callback after a second. The steps are about what its Lua does in
// that time; the time limit catches a loop whose every round is slow.
const (
	mostSteps = 20_000_000
	mostTime  = 10 * time.Second
)

// mostMemory stops a table that grows without end before the machine or the browser does.
const mostMemory = 256 << 20

// A script is a controller or a model at work.
type script struct {
	rt.Controller
	host     *rt.Host
	watchdog *time.Timer
	removed  map[string]string // the full name of each thing that the game lacks, by its last part
}

// load runs a script's top level. The options apply before and after the game's API is set up.
func (s *script) load(program *analyze.Program, log io.Writer, before, after []rt.Option) error {
	ctx, cancel := context.WithCancel(context.Background())
	s.watchdog = time.AfterFunc(mostTime, cancel)
	defer s.watchdog.Stop()
	options := append(before, rt.WithSetup(func(host *rt.Host) { s.host = host }),
		rt.WithBudget(mostSteps), rt.WithMemory(mostMemory), rt.WithContext(ctx), rt.WithSeed(1), rt.WithStdout(log), rt.WithStderr(log))
	_, _, err := interpret.Start(program, append(options, s.Options(after...)...)...)
	return s.explain(err)
}

// loadAsController leaves the script only what its profile says that the game has.
func (s *script) loadAsController(program *analyze.Program, log io.Writer) error {
	s.removed = map[string]string{}
	return s.load(program, log, nil, []rt.Option{rt.WithSetup(func(host *rt.Host) {
		s.removeUnavailable(host.Global("_G").Table(), program.Profile, "")
	})})
}

func (s *script) removeUnavailable(table *rt.Table, game *profile.Profile, prefix string) {
	var lacking []string
	for key, value := range table.All() {
		if declared := game.Lookup(prefix + key.String()); declared == nil || declared.Unavailable {
			lacking = append(lacking, key.String())
		} else if library := value.Table(); library != nil && library != table && prefix == "" {
			s.removeUnavailable(library, game, key.String()+".")
		}
	}
	for _, name := range lacking {
		table.SetField(name, rt.Nil)
		s.removed[name] = prefix + name
	}
}

// loadAsModel gives the script the whole standard library beside the game's.
func (s *script) loadAsModel(program *analyze.Program, log io.Writer, grants []rt.Option) error {
	var debug rt.Value
	keepDebug := rt.WithSetup(func(host *rt.Host) { debug = host.Global("debug") })
	restoreDebug := rt.WithSetup(func(host *rt.Host) {
		debug.Table().SetField("log", host.Global("debug").Table().Field("log"))
		host.SetGlobal("debug", debug)
	})
	return s.load(program, log, []rt.Option{keepDebug}, append([]rt.Option{restoreDebug}, grants...))
}

func (s *script) defines(callback string) bool { return s.host.Global(callback).IsFunction() }

// call runs a callback, if the script has it.
func (s *script) call(callback string) error {
	if !s.defines(callback) {
		return nil
	}
	s.watchdog.Reset(mostTime)
	defer s.watchdog.Stop()
	s.host.SetBudget(mostSteps)
	_, err := s.host.Call(s.host.Global(callback))
	return s.explain(err)
}

func (s *script) tick() error { return s.Ticking(func() error { return s.call("onTick") }) }

func (s *script) draw(screen rt.Screen) error {
	return s.Drawing(screen, func() error { return s.call("onDraw") })
}

var missingName = regexp.MustCompile(`a nil value \((global|field) '(\w+)'\)$`)

// explain words a script's error in the game's terms.
func (s *script) explain(err error) error {
	fault, ok := errors.AsType[*rt.Error](err)
	if !ok {
		return err
	}
	explained := *fault
	if errors.Is(err, rt.ErrBudget) || errors.Is(err, context.Canceled) {
		explained.Message = fmt.Sprintf("%s:%d: stopped what looks like an endless loop, as the game would after a second", fault.File, fault.Line)
	} else if match := missingName.FindStringSubmatch(fault.Message); match != nil {
		// A field that is named like a missing global, such as gun.load, is the script's own.
		if name := s.removed[match[2]]; name != "" && (match[1] == "global" || name != match[2]) {
			explained.Message += "; the game has no " + name
		}
	}
	return &explained
}
