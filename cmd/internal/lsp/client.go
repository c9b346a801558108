package lsp

import (
	"io"
	"time"
)

// clientPollTime is how long a server may outlive an editor that crashed.
const clientPollTime = time.Second

// watchClient ends the session when the editor's process ends. Its children may keep the server's input open.
func watchClient(id int, messages chan<- received, done <-chan struct{}) {
	for isRunning(id) {
		select {
		case <-done:
			return
		case <-time.After(clientPollTime):
		}
	}
	select {
	case <-done:
	case messages <- received{err: io.EOF}:
	}
}
