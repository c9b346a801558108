package native

import (
	"io"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/gimbal-lua/gimbal/cmd/internal/term"
)

// showProgress tells a terminal that Go is compiling, and for how long, until the function that it returns is called.
func showProgress(w io.Writer) (stop func()) {
	if !term.IsTerminal(w) {
		return func() {}
	}
	const patience = 500 * time.Millisecond // a quick build shows nothing
	return spin(w, patience)
}

func spin(w io.Writer, patience time.Duration) (stop func()) {
	const frame = 100 * time.Millisecond
	stopping, stopped := make(chan struct{}), make(chan struct{})
	goesOn := func(while time.Duration) bool {
		select {
		case <-stopping:
			return false
		case <-time.After(while):
			return true
		}
	}
	go func() {
		defer close(stopped)
		if !goesOn(patience) {
			return
		}
		// Go does not say how far it is, so the bar has no total. One that cannot be drawn is no reason to stop.
		bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(w), progressbar.OptionSetDescription("Compiling the generated Go"),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
		for running := true; running; running = goesOn(frame) {
			_ = bar.Add(1)
		}
		_ = bar.Finish()
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
