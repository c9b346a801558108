// Package wiring says what a Stormworks script's number channels hold. It merges the script's annotations, the
// configuration, and for a script in a vehicle's or controller's XML, the wires from sensors and the labels on pins.
//
// The package is gimbal's own, and may change in any release.
package wiring

import (
	"fmt"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// Source says how a channel's facts are known. The more reliable is the greater.
type Source uint8

// The sources of a channel's facts. Those from a label are unconfirmed.
const (
	FromLabel Source = iota + 1
	FromWire
	FromConfig
	FromAnnotation
)

// A Channel is what is known about the number on one channel.
type Channel struct {
	profile.Facts
	Source Source
	// Note says how, as in "channel 4 is wired to a compass sensor's heading".
	Note string
	// File and Span give an annotation's place. File is nil for the other sources, which lie outside the script.
	File *parse.File
	Span parse.Span
}

// Channels are those of one script.
type Channels struct {
	inputs, outputs [profile.Channels + 1]*Channel
}

// Of returns the channels of a program.
func Of(program *analyze.Program) *Channels { return analyze.Memo(program, merge) }

// Input returns what input.getNumber(n) gives, or nil.
func (c *Channels) Input(n int) *Channel { return channelAt(c.inputs[:], n) }

// Output returns what output.setNumber(n, ...) takes, or nil.
func (c *Channels) Output(n int) *Channel { return channelAt(c.outputs[:], n) }

func channelAt(channels []*Channel, n int) *Channel {
	if n < 0 || n >= len(channels) {
		return nil
	}
	return channels[n]
}

func merge(program *analyze.Program) *Channels {
	c := &Channels{}
	if program.Entry.Element != nil {
		for n, s := range traceInputs(program.Entry.Script) {
			if s != nil {
				c.inputs[n] = &Channel{Facts: s.Facts, Source: s.source, Note: s.note(n)}
			}
		}
	}
	for _, declared := range program.Settings.Channels {
		c.declare(declared, &Channel{Source: FromConfig, Note: "the configuration declares " + describe(declared)})
	}
	for _, file := range program.Files {
		for _, declared := range program.Annotations(file).Channels {
			c.declare(declared, &Channel{Source: FromAnnotation, Note: "this declares " + describe(declared),
				File: file, Span: declared.Span})
		}
	}
	return c
}

func (c *Channels) declare(declared profile.Channel, channel *Channel) {
	channels := c.inputs[:]
	if declared.Output {
		channels = c.outputs[:]
	}
	if declared.Number < 1 || declared.Number > profile.Channels {
		return
	}
	channel.Facts = declared.Facts
	// Naming the unit of a wired sensor should not cost what else the wire tells.
	if known := channels[declared.Number]; known != nil && known.Source == FromWire &&
		declared.Facts == (profile.Facts{Unit: known.Unit, PerSecond: known.PerSecond}) {
		channel.Facts = known.Facts
		channel.Unconfirmed = false
	}
	channels[declared.Number] = channel
}

func describe(c profile.Channel) string {
	text := fmt.Sprintf("input channel %d", c.Number)
	if c.Output {
		text = fmt.Sprintf("output channel %d", c.Number)
	}
	if c.Unit != 0 {
		text += " to hold " + c.Unit.String()
	}
	return text
}
