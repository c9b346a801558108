package native

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyInALongBuildAndIsErased(t *testing.T) {
	shown := func(build time.Duration) string {
		var screen strings.Builder
		synctest.Test(t, func(*testing.T) {
			stop := spin(&screen, time.Second)
			time.Sleep(build)
			stop()
		})
		return screen.String()
	}
	if got := shown(time.Second / 2); got != "" {
		t.Errorf("a quick build shows %q", got)
	}
	got := shown(4 * time.Second)
	lines := strings.Split(strings.TrimSuffix(got, "\r"), "\r")
	if !strings.Contains(got, "Compiling the generated Go") || !strings.Contains(got, "2s") || strings.TrimSpace(lines[len(lines)-1]) != "" {
		t.Errorf("a long build shows %q", got)
	}
}
