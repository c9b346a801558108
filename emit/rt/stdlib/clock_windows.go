package stdlib

import (
	"syscall"
	"time"
)

func init() {
	processorTime = func() time.Duration {
		const tick = 100 * time.Nanosecond
		var created, exited, kernel, user syscall.Filetime
		self, _ := syscall.GetCurrentProcess() // a constant
		_ = syscall.GetProcessTimes(self, &created, &exited, &kernel, &user)
		ticks := func(t syscall.Filetime) time.Duration {
			return time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)
		}
		return (ticks(kernel) + ticks(user)) * tick
	}
}
