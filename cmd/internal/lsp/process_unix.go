//go:build unix

package lsp

import (
	"errors"
	"syscall"
)

func isRunning(id int) bool { return !errors.Is(syscall.Kill(id, 0), syscall.ESRCH) }
