package service

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A session is a controller that the page steps through time.
type session struct {
	rig        *sim.Rig
	legend     sim.Legend
	log        *sim.Log
	canvas     *rt.Canvas
	readAtLoad rt.Properties
}

// A setting is the value of a slider, a switch or a text box.
type setting struct {
	Kind  string `json:"kind"` // "input" or "property"
	Name  string `json:"name"` // such as n1, or a property's label
	Value any    `json:"value"`
}

// A control is a setting that the scripts read.
type control struct {
	setting
	Title string  `json:"title"`
	Min   float64 `json:"min"` // equal to Max if no range is known
	Max   float64 `json:"max"`
	// ReadAtLoad means that the script may have kept the value, so that only a new start can change it.
	ReadAtLoad bool `json:"readAtLoad"`
}

type startRequest struct {
	document
	Model    string    `json:"model"`
	Settings []setting `json:"settings"`
	Width    int       `json:"width"`
	Height   int       `json:"height"`
}

func (s *Service) start(request startRequest) (done struct{}, err error) {
	if s.session != nil {
		_ = s.session.rig.Close() // a model has no files here
		s.session = nil
	}
	log := s.newLog()
	defer log.Flush()
	setup := sim.Setup{Properties: propertiesOf(request.Settings), Log: log}
	if setup.Controller, err = s.wholeProgramOf(request.document, scriptName); err != nil {
		return done, err
	}
	if request.Model != "" {
		if setup.Model, err = s.wholeProgramOf(document{Code: request.Model, Profile: "stormworks"}, modelName); err != nil {
			return done, err
		}
	}
	rig, err := sim.Start(setup)
	if idle, ok := errors.AsType[*sim.IdleError](err); ok {
		return done, fmt.Errorf("%s: %w", idle.Program.Name(idle.Program.Entry), err)
	} else if err != nil {
		return done, err
	}
	s.session = &session{rig, sim.LegendOf(setup.Controller, setup.Model), log, rt.NewCanvas(request.Width, request.Height), rig.Usage().Properties}
	return done, nil
}

func propertiesOf(settings []setting) rt.Properties {
	properties := rt.Properties{}.Or(rt.Properties{})
	for _, s := range settings {
		if s.Kind != "property" {
			continue
		}
		switch value := s.Value.(type) {
		case float64:
			properties.Numbers[s.Name] = float32(value)
		case bool:
			properties.Bools[s.Name] = value
		case string:
			properties.Texts[s.Name] = value
		}
	}
	return properties
}

func inputsOf(settings []setting) (inputs rt.Composite) {
	for channel := range sim.Channels() {
		i := slices.IndexFunc(settings, func(s setting) bool { return s.Kind == "input" && s.Name == channel.Name() })
		if channel.Output || i < 0 {
			continue
		}
		if number, isNumber := settings[i].Value.(float64); isNumber {
			channel.Set(&inputs, float32(number))
		} else if settings[i].Value == true {
			channel.Set(&inputs, 1)
		}
	}
	return inputs
}

type advanceRequest struct {
	Ticks    int       `json:"ticks"`
	Settings []setting `json:"settings"`
}

// A progress is what some ticks gave.
type progress struct {
	Tick     int       `json:"tick"`
	Controls []control `json:"controls"`
	Traces   []trace   `json:"traces"`
	Frame    []byte    `json:"frame"` // RGBA
	End      string    `json:"end"`   // why the run is over, if it is
	Failed   bool      `json:"failed"`
}

// A trace has a channel's value in each of the ticks, or null where its line breaks.
type trace struct {
	Title    string     `json:"title"`
	IsBool   bool       `json:"isBool"`
	Values   []*float32 `json:"values"`
	Last     string     `json:"last"`
	FirstNaN int        `json:"firstNaN"` // a tick among these, or 0
}

func (s *Service) advance(request advanceRequest) (progress, error) {
	if s.session == nil {
		return progress{}, errors.New("no controller has been started")
	}
	run := s.session
	defer run.log.Flush()
	run.rig.Held = inputsOf(request.Settings)
	run.rig.SetProperties(propertiesOf(request.Settings))
	values, err := run.tick(request.Ticks)
	p := progress{Tick: run.rig.Ticks, Traces: []trace{}, Frame: run.canvas.Image().Pix}
	if err != nil {
		p.End, p.Failed = err.Error(), err != sim.ErrFinished
	}
	usage := run.rig.Usage()
	for channel := range sim.Channels() {
		if channel.UsedIn(&usage) {
			p.Traces = append(p.Traces, run.traceOf(channel, values[channel]))
		}
	}
	p.Controls = append(run.propertyControls(usage.Properties), run.inputControls(&usage)...)
	return p, nil
}

// tick returns each channel's value before the ticks and after each. Only the last frame is painted.
func (s *session) tick(ticks int) (values map[sim.Channel][]float32, err error) {
	values = map[sim.Channel][]float32{}
	record := func() {
		for channel := range sim.Channels() {
			values[channel] = append(values[channel], s.rig.Value(channel))
		}
	}
	record()
	for left := ticks; left > 0 && err == nil; left-- {
		if err = s.rig.Tick(); err != nil {
			break
		}
		record()
		var screen rt.Screen = sim.Unwatched(image.Pt(s.canvas.Size()))
		if left == 1 {
			s.canvas.Reset()
			screen = s.canvas
		}
		err = s.rig.Draw(screen)
	}
	return values, err
}

func (s *session) traceOf(channel sim.Channel, values []float32) trace {
	const shownDigits = 5
	last := values[len(values)-1]
	t := trace{Title: s.legend.Title(channel), IsBool: channel.Bool, Values: make([]*float32, len(values)-1)}
	if t.Last = strconv.FormatFloat(float64(last), 'g', shownDigits, 32); channel.Bool {
		t.Last = strconv.FormatBool(last != 0)
	}
	before := s.rig.Ticks - len(t.Values)
	if at := sim.FirstNaN(values[1:]); at > 0 {
		t.FirstNaN = before + at
	}
	for i := range t.Values {
		isSeam := before+i > 0 && !channel.Bool && s.legend[channel].IsSeam(values[i], values[i+1])
		if isFinite(float64(values[i+1])) && !isSeam {
			t.Values[i] = &values[i+1]
		}
	}
	return t
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// inputControls has the channels that the controller reads and the model leaves alone.
func (s *session) inputControls(usage *rt.Usage) (controls []control) {
	driven := s.rig.Driven()
	for channel := range sim.Channels() {
		if channel.Output || !channel.UsedIn(usage) || slices.Contains(driven, channel) {
			continue
		}
		c := control{setting: setting{"input", channel.Name(), 0}, Title: s.legend.Title(channel)}
		if channel.Bool {
			c.Value = false
		}
		c.Min, c.Max = rangeOf(s.legend[channel].Facts)
		controls = append(controls, c)
	}
	return controls
}

func rangeOf(facts profile.Facts) (low, high float64) {
	if facts.Range.Known() && isFinite(facts.Range.Hi-facts.Range.Lo) {
		return facts.Range.Lo, facts.Range.Hi
	}
	return -float64(facts.Unit) / 2, float64(facts.Unit) / 2
}

func (s *session) propertyControls(read rt.Properties) []control {
	controls := appendControls([]control{}, read.Numbers, s.readAtLoad.Numbers)
	for i, c := range controls {
		if !isFinite(float64(c.Value.(float32))) {
			controls[i].Value = 0 // JSON has no such number, and the page knows what it set
		}
	}
	return appendControls(appendControls(controls, read.Bools, s.readAtLoad.Bools), read.Texts, s.readAtLoad.Texts)
}

func appendControls[T any](controls []control, read, readAtLoad map[string]T) []control {
	for _, label := range slices.Sorted(maps.Keys(read)) {
		_, atLoad := readAtLoad[label]
		controls = append(controls, control{setting: setting{"property", label, read[label]}, Title: label, ReadAtLoad: atLoad})
	}
	return controls
}
