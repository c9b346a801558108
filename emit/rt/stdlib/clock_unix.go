//go:build unix

package stdlib

import (
	"syscall"
	"time"
)

func init() {
	processorTime = func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for bad arguments
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
}
