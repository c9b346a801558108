package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim/picture"
)

// simPictures are the files that sim is to draw. Each may be empty.
type simPictures struct{ plot, png, gif string }

// checkPictures finds what would fail only after a long run.
func (p simPictures) checkPictures() error {
	if p.plot != "" {
		if err := picture.CheckPlotName(p.plot); err != nil {
			return err
		}
	}
	var taken []string
	for _, path := range [...]string{p.plot, p.png, p.gif} {
		if path == "" {
			continue
		} else if slices.Contains(taken, filepath.Clean(path)) {
			return fmt.Errorf("%s is named for two pictures", path)
		} else if err := picture.MayWrite(path); err != nil {
			return err
		}
		taken = append(taken, filepath.Clean(path))
	}
	return nil
}

// frameEvery returns the [sim.Job.FrameEvery] that the pictures need.
func (p simPictures) frameEvery(cmd *cobra.Command, job sim.Job, runs int) int {
	switch {
	case p.gif != "":
		every, speed := picture.TicksPerFrame(job.Ticks, runs, job.Screen)
		if speed > 1 {
			simNote(cmd, fmt.Sprintf("the run is long, so %s plays it %d times as fast", p.gif, speed))
		}
		return every
	case p.png != "":
		return job.Ticks
	}
	return 0
}

// writePictures also shows runs that failed, since a picture often tells why.
func (p simPictures) writePictures(cmd *cobra.Command, s simulation, results []*sim.Result) error {
	screen, channels, hasFrames := s.jobs[0].Screen, sim.Used(results), picture.Frames(results) > 0
	const noFrame = "the run ended before its frame was drawn"
	for _, file := range []struct {
		path     string
		possible bool
		obstacle string
		draw     func() ([]byte, error)
	}{
		{p.plot, len(channels) > 0, "the script read no input and set no output",
			func() ([]byte, error) { return picture.Plot(p.plot, results, channels, s.legend) }},
		{p.png, hasFrames, noFrame, func() ([]byte, error) { return picture.PNG(results, screen) }},
		{p.gif, hasFrames, noFrame, func() ([]byte, error) { return picture.GIF(results, screen) }},
	} {
		if file.path == "" {
			continue
		} else if !file.possible {
			simNote(cmd, file.path+" is not written: "+file.obstacle)
			continue
		}
		data, err := file.draw()
		if err == nil {
			err = atomicfile.Write(file.path, data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
