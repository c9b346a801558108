package tracker

import (
	"math"
	"sync"
	"testing"
)

func TestScriptsKeepTheirOwnTracks(t *testing.T) {
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			script := newTracker(t)
			for _, plot := range []struct {
				x, y float64
				hits int64
			}{{0, 0, 1}, {500, 0, 1}, {8, 4, 2}} {
				if hits, err := script.Observe(plot.x, plot.y); hits != plot.hits || err != nil {
					t.Errorf("%v gives %d hits: %v", plot, hits, err)
				}
			}
			if got, err := script.Summary(); got != "1: 2.0 1.0; 2: 500.0 0.0" || err != nil {
				t.Errorf("the summary is %q: %v", got, err)
			}
		})
	}
	group.Wait()
}

func TestErrorNamesTheLuaLine(t *testing.T) {
	const want = "tracker.lua:19: the position is not a number"
	if _, err := newTracker(t).Observe(math.NaN(), 0); err == nil || err.Error() != want {
		t.Errorf("the error is %v, want %s", err, want)
	}
}

func newTracker(t *testing.T) *Script {
	script, err := NewScript()
	if err != nil {
		t.Error(err)
	}
	return script
}
