package stdlib

import (
	"runtime/metrics"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// collectorSettings are what a script has told the collector. They change nothing, as that belongs to the process.
type collectorSettings struct {
	stopped, generational bool
	parameters            map[string]int64

	counted  bool      // the script has asked how much memory is in use
	nextStep time.Time // before which a step does nothing
}

// heapKilobytes is the whole process's heap: Go does not say what one script holds.
func heapKilobytes(l *lua.State) float64 {
	own(l).collector.counted = true
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return float64(sample[0].Value.Uint64()) / 1024
}

func baseGCInfo(l *lua.State, _ int, _, _, _, _ lua.Value) (lua.Value, int) {
	return l.Whole(int64(heapKilobytes(l))), 1
}

// collect runs the process's collector, unless the script could not tell.
func collect(l *lua.State) {
	if library := own(l); l.Collects() || library.collector.counted || len(library.open.list) > 0 {
		l.Collect()
		library.open.closeDropped()
	}
}

// step is a whole collection now and then, as games ask for one every frame. A large step always is.
func step(l *lua.State, kilobytes int64) (finished bool) {
	const (
		restPerCollection = 20     // times as long as it took
		largeStep         = 10_000 // kilobytes
	)
	settings, start := &own(l).collector, time.Now()
	if start.Before(settings.nextStep) && kilobytes < largeStep && !settings.generational {
		return false
	}
	collect(l)
	settings.nextStep = time.Now().Add(restPerCollection * time.Since(start))
	return true
}

func baseCollectGarbage(l *lua.State, n int, option, a, b, _ lua.Value) (lua.Value, int) {
	settings := &own(l).collector
	switch name := l.CheckOption(option, 1, collectorOptions(l.Dialect())...); name {
	case "collect":
		collect(l)
	case "count":
		return lua.Float(heapKilobytes(l)), 1
	case "step":
		return lua.Bool(step(l, l.OptInt(a, 2, 0))), 1
	case "stop", "restart":
		settings.stopped = name == "stop"
	case "isrunning":
		return lua.Bool(!settings.stopped), 1
	case "incremental", "generational":
		previous := "incremental"
		if settings.generational {
			previous = "generational"
		}
		settings.generational = name == "generational"
		return lua.String(previous), 1
	case "setpause", "setstepmul":
		return l.Whole(settings.swap(name[len("set"):], l.OptInt(a, 2, 0))), 1
	case "param":
		l.CheckString(a, 2, n)
		parameter := l.CheckOption(a, 2, "minormul", "majorminor", "minormajor", "pause", "stepmul", "stepsize")
		return l.Whole(settings.swap(parameter, l.OptInt(b, 3, -1))), 1
	}
	return l.Whole(0), 1
}

func collectorOptions(d core.Dialect) []string {
	options := []string{"collect", "count", "step", "isrunning", "stop", "restart", "incremental", "generational"}
	if d >= core.Lua55 {
		return append(options, "param")
	}
	return append(options, "setpause", "setstepmul")
}

// swap returns a parameter, and sets it unless the value is negative.
func (s *collectorSettings) swap(name string, value int64) int64 {
	const usual = 200
	previous, ok := s.parameters[name]
	if !ok {
		previous = usual
	}
	if s.parameters == nil {
		s.parameters = map[string]int64{}
	}
	if value >= 0 {
		s.parameters[name] = value
	}
	return previous
}
