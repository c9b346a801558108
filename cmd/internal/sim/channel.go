package sim

import (
	"iter"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

// A Channel is a number or an on/off value that goes into the controller or comes out of it.
type Channel wiring.Port

// Channels yields the inputs and then the outputs, each with its numbers before its on/off values.
func Channels() iter.Seq[Channel] {
	return func(yield func(Channel) bool) {
		for _, kind := range [...]Channel{{}, {Bool: true}, {Output: true}, {Output: true, Bool: true}} {
			for kind.Number = 1; kind.Number <= rt.Channels; kind.Number++ {
				if !yield(kind) {
					return
				}
			}
		}
	}
}

// Name is the channel's column in a CSV file, such as n3 or b1.
func (c Channel) Name() string {
	if c.Bool {
		return "b" + strconv.Itoa(c.Number)
	}
	return "n" + strconv.Itoa(c.Number)
}

// String is such as "input n3".
func (c Channel) String() string {
	if c.Output {
		return "output " + c.Name()
	}
	return "input " + c.Name()
}

// In returns the channel's value in a signal. On is 1.
func (c Channel) In(signal *rt.Composite) float32 {
	switch {
	case !c.Bool:
		return signal.Numbers[c.Number-1]
	case signal.Bools[c.Number-1]:
		return 1
	}
	return 0
}

// Set is the inverse of [Channel.In].
func (c Channel) Set(signal *rt.Composite, value float32) {
	if c.Bool {
		signal.Bools[c.Number-1] = value != 0
	} else {
		signal.Numbers[c.Number-1] = value
	}
}

// UsedIn reports whether a script has read the input, or written the output.
func (c Channel) UsedIn(usage *rt.Usage) bool {
	switch {
	case c.Output && c.Bool:
		return usage.Bools[c.Number-1]
	case c.Output:
		return usage.Numbers[c.Number-1]
	case c.Bool:
		return usage.InputBools[c.Number-1]
	}
	return usage.InputNumbers[c.Number-1]
}

// opposite returns the channel as the script at the other end of its wire sees it.
func (c Channel) opposite() Channel {
	c.Output = !c.Output
	return c
}

// A Meaning is what annotations, settings and wires say about a channel.
type Meaning struct {
	Label string
	profile.Facts
}

// A Legend holds the meanings that are known.
type Legend map[Channel]Meaning

// LegendOf returns what a controller says about its channels, and failing that, what its model does.
// The model may be nil.
func LegendOf(controller, model *analyze.Program) Legend {
	legend := Legend{}
	for channel := range Channels() {
		meaning := meaningIn(controller, channel)
		if model != nil {
			other := meaningIn(model, channel.opposite())
			if meaning.Label == "" {
				meaning.Label = other.Label
			}
			if meaning.Facts == (profile.Facts{}) {
				meaning.Facts = other.Facts
			}
		}
		legend[channel] = meaning
	}
	return legend
}

func meaningIn(program *analyze.Program, channel Channel) Meaning {
	pins := analyze.Memo(program, func(p *analyze.Program) map[wiring.Port]string { return wiring.PinLabels(p.Entry.Script) })
	meaning := Meaning{Label: pins[wiring.Port(channel)]}
	known := wiring.Of(program).Input(channel.Number)
	if channel.Output {
		known = wiring.Of(program).Output(channel.Number)
	}
	if channel.Bool || known == nil {
		return meaning
	}
	meaning.Facts = known.Facts
	if known.File != nil && meaning.Label == "" {
		_, description, _ := strings.Cut(known.File.Code[known.Span.Start:known.Span.End], "#")
		meaning.Label = known.File.Source.Display(strings.TrimSpace(description))
	}
	return meaning
}

// Title is such as "input n3: Compass (turns)".
func (l Legend) Title(channel Channel) string {
	title, meaning := channel.String(), l[channel]
	if meaning.Label != "" {
		title += ": " + meaning.Label
	}
	switch {
	case meaning.Unit == 0 || meaning.Unconfirmed:
		return title
	case meaning.PerSecond:
		return title + " (" + meaning.Unit.String() + " per second)"
	}
	return title + " (" + meaning.Unit.String() + ")"
}

// inputsByLabel lists the inputs under their folded labels.
func (l Legend) inputsByLabel() map[string][]Channel {
	inputs := map[string][]Channel{}
	for channel := range Channels() {
		if label := folded(l[channel].Label); label != "" && !channel.Output {
			inputs[label] = append(inputs[label], channel)
		}
	}
	return inputs
}

// folded drops the differences of case and spacing.
func folded(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), " ") }
