package sim

import (
	"errors"
	"image"
	"math"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// MostTicks is the length of the longest run: over four hours in the game.
const MostTicks = 1_000_000

// A Job is a run to make.
type Job struct {
	Setup
	Name   string // the swept setting, such as "Gain=2"
	Ticks  int
	Rows   []Row
	Screen image.Point
	// FrameEvery is the number of ticks from one kept frame to the next, which are counted back from
	// the last tick. Zero keeps none.
	FrameEvery int
}

// A Result is what a run gave. After a fault, it holds the ticks before it.
type Result struct {
	Name   string
	Ticks  int
	Frames []*image.RGBA
	Fault  *Fault

	Usage      rt.Usage
	Driven     []Channel     // the inputs that the model set
	Properties rt.Properties // all that the scripts had

	tracks [4 * rt.Channels][]float32 // in the order of Channels; each is nil while all its values are +0
}

// Run makes a run. A script's error is in the result; the error is why there could be no run.
func Run(job Job) (*Result, error) {
	result := &Result{Name: job.Name}
	rig, err := Start(job.Setup)
	if err == nil {
		err = result.record(rig, job)
	}
	result.Usage, result.Driven, result.Properties = rig.Usage(), rig.Driven(), rig.Properties()
	if errors.As(err, &result.Fault) || err == ErrFinished {
		err = nil
	}
	return result, errors.Join(err, rig.Close())
}

func (r *Result) record(rig *Rig, job Job) error {
	for rows := job.Rows; rig.Ticks < job.Ticks; {
		if len(rows) > 0 && rows[0].Tick == rig.Ticks+1 {
			rig.Held, rows = rows[0].Composite, rows[1:]
		}
		if err := rig.Tick(); err != nil {
			return err
		}
		r.addTick(rig)
		var screen rt.Screen = Unwatched(job.Screen)
		if job.FrameEvery > 0 && (job.Ticks-rig.Ticks)%job.FrameEvery == 0 {
			canvas := rt.NewCanvas(job.Screen.X, job.Screen.Y)
			screen, r.Frames = canvas, append(r.Frames, canvas.Image())
		}
		if err := rig.Draw(screen); err != nil {
			return err
		}
	}
	return nil
}

func (r *Result) addTick(rig *Rig) {
	for channel := range Channels() {
		track, value := r.track(channel), rig.Value(channel)
		if *track == nil && math.Float32bits(value) != 0 {
			*track = make([]float32, r.Ticks, r.Ticks+1)
		}
		if *track != nil {
			*track = append(*track, value)
		}
	}
	r.Ticks++
}

func (r *Result) track(channel Channel) *[]float32 {
	index := channel.Number - 1
	if channel.Bool {
		index += rt.Channels
	}
	if channel.Output {
		index += 2 * rt.Channels
	}
	return &r.tracks[index]
}

// Values returns what a channel held in each tick. On is 1.
func (r *Result) Values(channel Channel) []float32 {
	if track := *r.track(channel); track != nil {
		return track
	}
	return make([]float32, r.Ticks)
}

// FirstNaN returns the first tick, from 1, in which an output is NaN, or 0.
func (r *Result) FirstNaN() (tick int, output Channel) {
	for channel := range Channels() {
		if at := FirstNaN(*r.track(channel)); channel.Output && at > 0 && (tick == 0 || at < tick) {
			tick, output = at, channel
		}
	}
	return tick, output
}

// FirstNaN returns the tick, from 1, of the first NaN among a channel's values, or 0.
func FirstNaN(values []float32) int {
	for i, x := range values {
		if math.IsNaN(float64(x)) {
			return i + 1
		}
	}
	return 0
}

// Used lists the channels that the controller read or wrote in any of some runs.
func Used(results []*Result) (used []Channel) {
	for channel := range Channels() {
		for _, result := range results {
			if channel.UsedIn(&result.Usage) {
				used = append(used, channel)
				break
			}
		}
	}
	return used
}
