//go:build !unix

package lsp

import "os"

// isRunning relies on Windows opening only a process that still exists.
func isRunning(id int) bool {
	process, err := os.FindProcess(id)
	if err == nil {
		_ = process.Release() // it only closes the handle
	}
	return err == nil
}
