// This host prints, for each of the calls in calls.lua, how many times as fast
// it is with the module compiled as with the module interpreted.
package main

import (
	"fmt"
	"log"
	"runtime"
	"syscall"
	"time"

	module "gimbal.local/module"
	lua "github.com/yuin/gopher-lua"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

type host struct {
	state *lua.LState
	calls *lua.LTable
}

func newHost(compiled bool) host {
	state := lua.NewState()
	if compiled {
		state.PreloadModule("module", module.Loader)
	}
	if err := state.DoFile("calls.lua"); err != nil {
		log.Fatal(err)
	}
	return host{state, state.CheckTable(-1)}
}

func (h host) call(i int) (name, function lua.LValue) {
	call := h.calls.RawGetInt(i).(*lua.LTable)
	return call.RawGetInt(1), call.RawGetInt(2)
}

func (h host) time(i, count int) time.Duration {
	_, function := h.call(i)
	start := processorTime()
	if err := h.state.CallByParam(lua.P{Fn: function, Protect: true}, lua.LNumber(count)); err != nil {
		log.Fatal(err)
	}
	return processorTime() - start
}

func main() {
	const rounds, perRound = 20, 30 * time.Millisecond
	runtime.GOMAXPROCS(1) // so that the collector's work counts once
	interpreted, compiled := newHost(false), newHost(true)
	for i := 1; i <= interpreted.calls.Len(); i++ {
		count := 1
		for interpreted.time(i, count) < perRound {
			count *= 2
		}
		var total [2]time.Duration
		for range rounds {
			for side, h := range []host{interpreted, compiled} {
				total[side] += h.time(i, count)
			}
		}
		name, _ := interpreted.call(i)
		fmt.Printf("%s %.2f %d\n", name, float64(total[0])/float64(total[1]), total[1].Nanoseconds()/int64(rounds*count))
	}
}
