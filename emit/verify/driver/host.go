package driver

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A host runs one session in Go.
type host struct {
	*library
	out           *bufio.Writer
	session, step int
	script        reflect.Value // invalid if there is none
	unloaded      error         // why there is none
	callsBack     int           // in this step, to stand-ins and the host's own funcs
	gaveNil       bool          // for a pointer or a func
}

func (h *host) note(place, value string) {
	if h.step > 0 {
		fmt.Fprintf(h.out, "%d\t%d\t%s\t%s\n", h.session, h.step, place, value)
	}
}

func (h *host) run(steps []*step, chosen []int) {
	h.load()
	for _, number := range chosen {
		if step := steps[number]; step.ready() {
			h.step, h.callsBack = number, 0
			// If the step ends the process, this line says which it was.
			h.note("ran", "true")
			h.out.Flush()
			progress.Add(1)
			if !h.survives(step.run) {
				break
			}
		}
	}
	if h.script.IsValid() {
		h.script.MethodByName("Close").Call(nil)
	}
}

func (h *host) survives(action func()) (survived bool) {
	defer func() {
		if h.gaveNil {
			h.note("gave nil", "true")
		}
		fault := recover()
		if failure, ok := fault.(runtime.Error); ok && h.gaveNil && strings.Contains(failure.Error(), "nil pointer") {
			h.note("error", Quote(failure.Error())) // as Go written by hand would
		} else if fault != nil {
			h.note("panic", Quote(fmt.Sprint(fault)))
		}
	}()
	action()
	return true
}

// progress counts the steps that have begun.
var progress atomic.Int64

// Hung begins the complaint of a process that watch has ended.
const Hung = "it does not finish"

// watch ends the process if a step, which Lua finished within its limit, takes far too much time or memory.
func watch() {
	const (
		interval   = 100 * time.Millisecond
		mostChecks = 50
		mostBytes  = 1 << 30
	)
	var memory runtime.MemStats
	for last, checks := int64(0), 0; checks < mostChecks && memory.HeapAlloc < mostBytes; checks++ {
		time.Sleep(interval)
		if now := progress.Load(); now != last {
			last, checks = now, 0
		}
		runtime.ReadMemStats(&memory)
	}
	fmt.Fprintln(os.Stderr, Hung)
	os.Exit(3)
}

func (h *host) load() {
	if h.NewScript == nil {
		return
	}
	made := reflect.ValueOf(h.NewScript).CallSlice([]reflect.Value{reflect.ValueOf(h.options())})
	if made[1].IsNil() {
		h.script = made[0]
	} else {
		h.unloaded = fmt.Errorf("the script does not load: %v", made[1])
	}
}

func (h *host) options() []rt.Option {
	engine := rt.NewTable()
	for _, standIn := range h.StandIns {
		table, names := engine, strings.Split(standIn.Path, ".")
		for _, name := range names[:len(names)-1] {
			if table.Field(name).Table() == nil {
				table.SetField(name, rt.NewTable().Value())
			}
			table = table.Field(name).Table()
		}
		table.SetField(names[len(names)-1], h.standIn(standIn))
	}
	options := []rt.Option{rt.WithStdout(io.Discard), rt.WithStderr(io.Discard)}
	for name, value := range engine.All() {
		options = append(options, rt.WithGlobal(name.String(), value))
	}
	return options
}

func (h *host) standIn(standIn StandIn) rt.Value {
	return rt.Func(func(args []rt.Value) ([]rt.Value, error) {
		h.calledBack(standIn.Path, reflectAll(args), nil)
		var results []rt.Value
		for _, result := range standIn.Results {
			results = append(results, box(result))
		}
		return results, nil
	})
}

// mostCallsBack is how many calls to the host both sides note in one step.
const mostCallsBack = 50

// calledBack notes a call that the script makes to its host. Arguments past the shapes are dynamic.
func (h *host) calledBack(name string, args []reflect.Value, shapes []*shape) {
	if h.callsBack++; h.callsBack > mostCallsBack {
		return
	}
	place := fmt.Sprint("call back ", h.callsBack)
	h.note(place, name)
	h.describeAll(place+", argument ", args, shapes)
}

// call calls a Go function, notes what it gives, and returns its results if it does not fail.
func (h *host) call(fn reflect.Value, c *callable, args []reflect.Value) []reflect.Value {
	if !fn.IsValid() {
		h.note("error", Quote(fmt.Sprint(h.unloaded)))
		return nil
	}
	results := fn.Call(args)
	if last := len(results) - 1; c.fails {
		if !results[last].IsNil() {
			h.note("error", Quote(fmt.Sprint(results[last])))
			return nil
		}
		results = results[:last]
	}
	if last := len(results) - 1; c.open {
		results = append(results[:last], reflectAll(results[last].Interface().([]rt.Value))...)
	}
	h.describeAll("result ", results, c.results)
	return results
}

// asFunc returns a Go func that calls a dynamic function.
func (h *host) asFunc(f rt.Value) reflect.Value {
	if !h.script.IsValid() {
		return reflect.Value{}
	}
	script := h.script.MethodByName("Host").Call(nil)[0].Interface().(*rt.Host)
	return reflect.ValueOf(func(args ...rt.Value) ([]rt.Value, error) { return script.Call(f, args...) })
}

func reflectAll(values []rt.Value) []reflect.Value {
	all := make([]reflect.Value, len(values))
	for i, v := range values {
		all[i] = reflect.ValueOf(v)
	}
	return all
}

func box(value any) rt.Value {
	switch value := value.(type) {
	case float64:
		return rt.Float(value)
	case int64:
		return rt.Int(value)
	case int:
		return rt.Float(float64(value)) // a key, which any dialect takes as a float
	case bool:
		return rt.Bool(value)
	case string:
		return rt.String(value)
	}
	return rt.Nil
}
