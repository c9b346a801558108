package report

import (
	"io"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// A Progress draws a bar on a terminal, once a run has taken long enough to need one.
type Progress struct {
	done          atomic.Int64
	stop, stopped chan struct{}
}

// StartProgress begins to count towards a total of files. Stop must follow.
func StartProgress(w io.Writer, total int) *Progress {
	p := &Progress{stop: make(chan struct{}), stopped: make(chan struct{})}
	go func() {
		defer close(p.stopped)
		if term.IsTerminal(w) && total > 1 {
			p.draw(w, total)
		}
	}()
	return p
}

func (p *Progress) draw(w io.Writer, total int) {
	const patience, frame = 500 * time.Millisecond, 100 * time.Millisecond
	if !p.wait(patience) {
		return
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Checking"),
		progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30),
		progressbar.OptionClearOnFinish(), progressbar.OptionSetRenderBlankState(true))
	// A bar that cannot be drawn is no reason to stop.
	for running := true; running; running = p.wait(frame) {
		_ = bar.Set64(p.done.Load())
	}
	_ = bar.Finish()
}

// wait reports whether the run is still going after a while.
func (p *Progress) wait(while time.Duration) bool {
	select {
	case <-p.stop:
		return false
	case <-time.After(while):
		return true
	}
}

// Step counts one file. It may be called from any goroutine.
func (p *Progress) Step() { p.done.Add(1) }

// Stop erases the bar.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.stopped
}
