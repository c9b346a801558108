package stdlib

import (
	"bufio"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// A writeBuffer is a buffered writer that a signal's handler may flush.
type writeBuffer struct {
	mutex  sync.Mutex
	buffer *bufio.Writer
}

func newWriteBuffer(w io.Writer, size int) *writeBuffer {
	return &writeBuffer{buffer: bufio.NewWriterSize(w, size)}
}

func (w *writeBuffer) Write(text []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.buffer.Write(text)
}

func (w *writeBuffer) Flush() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.buffer.Flush()
}

// flushForGood flushes w and lets nothing more in, so that the output ends after a whole write.
func (w *writeBuffer) flushForGood() {
	w.mutex.Lock()
	_ = w.buffer.Flush() // the process is ending anyway
}

// hangUp is SIGHUP, which not every system's package syscall names.
const hangUp = syscall.Signal(1)

// beforeSignal has save called when a signal is about to end the process, until stop is called.
func beforeSignal(save func()) (stop func()) {
	const patience = 2 * time.Second // with a pipe that nobody reads
	signals, stopped := make(chan os.Signal, 1), make(chan struct{})
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, hangUp} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	go func() {
		select {
		case <-stopped:
		case s := <-signals:
			signal.Reset(s)
			time.AfterFunc(patience, func() { dieOf(s) })
			save()
			dieOf(s)
		}
	}()
	return func() {
		signal.Stop(signals)
		stopped <- struct{}{} // for ever, if a signal has come
	}
}

// dieOf ends the process as the signal would have, which a shell can tell from an exit.
func dieOf(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second)
	}
	const killedBySignal = 128
	os.Exit(killedBySignal + int(s.(syscall.Signal)))
}
