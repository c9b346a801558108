package wiring

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// The types of a controller's logic blocks.
const (
	multiplyBlock        = "8"
	divideBlock          = "9"
	formula3Block        = "10"
	memoryBlock          = "13"
	constantBlock        = "15"
	numberSwitchBlock    = "22"
	readNumberBlock      = "31"
	formula8Block        = "36"
	writeNumberBlock     = "40"
	writeBoolBlock       = "41"
	formula1Block        = "45"
	compositeSwitchBlock = "53"
)

// mostSteps bounds the blocks visited for one channel, since wires may form loops.
const mostSteps = 200

// A signal is what is known about the number on a wire.
type signal struct {
	profile.Facts
	source Source
	origin string // "a compass sensor's heading"
	pin    string // the label of the last pin that it passed
	scaled bool
}

func (s *signal) note(channel int) string {
	text := fmt.Sprintf("channel %d is wired to %s", channel, s.origin)
	if s.source == FromWire && s.pin != "" {
		text += fmt.Sprintf(", through the pin %q", s.pin)
	}
	if s.scaled {
		text += ", and scaled on the way"
	}
	return text
}

// A controller indexes the blocks and pins of one microcontroller by their ids.
type controller struct {
	definition *parse.Element
	blocks     map[string]*parse.Element // each an <object>, whose parent has the type
	pins       map[string]*parse.Element
}

// A tracer follows wires upstream. Throughout, channel 0 stands for a wire that carries a single number.
type tracer struct {
	source  *parse.Source
	vehicle *vehicle
	steps   int
}

// traceInputs returns what arrives on each channel of a script in XML.
func traceInputs(script *parse.Script) (signals [profile.Channels + 1]*signal) {
	definition := script.Element
	for definition != nil && !strings.HasPrefix(definition.Name, "microprocessor") {
		definition = definition.Parent
	}
	if definition == nil {
		return signals
	}
	t := &tracer{source: script.Source, vehicle: vehicleAt(definition.Root())}
	for channel := 1; channel <= profile.Channels; channel++ {
		t.steps = 0
		signals[channel] = t.input(t.vehicle.controller(definition), script.Element, "in1", channel)
	}
	return signals
}

func (v *vehicle) controller(definition *parse.Element) *controller {
	if c, ok := v.controllers.Load(definition); ok {
		return c.(*controller)
	}
	c := &controller{definition, map[string]*parse.Element{}, map[string]*parse.Element{}}
	for _, list := range []string{"components", "components_bridge"} {
		for block := range definition.Child("group", list).All("c") {
			if object := block.Child("object"); object != nil {
				c.blocks[object.Attr("id")] = object
			}
		}
	}
	for n := range definition.Child("nodes").All("n") {
		c.pins[n.Attr("component_id")] = n.Child("node")
	}
	v.controllers.Store(definition, c)
	return c
}

// upstream returns the block that feeds one of a block's inputs, or nil.
func (c *controller) upstream(block *parse.Element, input string) *parse.Element {
	wire := block.Child(input)
	if wire.Attr("component_id") == "" || integer(wire.Attr("node_index")) != 0 {
		return nil // unwired, or a second output, such as a divider's error flag
	}
	return c.blocks[wire.Attr("component_id")]
}

func (t *tracer) input(c *controller, block *parse.Element, input string, channel int) *signal {
	from := c.upstream(block, input)
	if t.steps++; from == nil || t.steps > mostSteps {
		return nil
	}
	if from.Parent.Parent.Name == "components_bridge" {
		return t.pin(c, c.pins[from.Attr("id")], channel)
	}
	if channel == 0 {
		return t.number(c, from)
	}
	return t.composite(c, from, channel)
}

func (t *tracer) composite(c *controller, block *parse.Element, channel int) *signal {
	switch block.Parent.Attr("type") {
	case writeNumberBlock:
		offset, count := integer(block.Attr("offset")), profile.Channels
		if block.Attr("count") != "" {
			count = integer(block.Attr("count"))
		}
		switch slot := channel - offset; {
		case offset < 0: // chosen at run time
			return nil
		case 1 <= slot && slot <= count:
			return t.input(c, block, "in"+strconv.Itoa(slot), 0)
		}
		return t.input(c, block, "inc", channel)
	case writeBoolBlock:
		return t.input(c, block, "inc", channel)
	case compositeSwitchBlock:
		return t.either(c, block, channel)
	}
	return nil
}

func (t *tracer) number(c *controller, block *parse.Element) *signal {
	switch block.Parent.Attr("type") {
	case readNumberBlock:
		if index := integer(block.Attr("i")); 0 <= index && index < profile.Channels {
			return t.input(c, block, "in1", index+1)
		}
	case numberSwitchBlock:
		return t.either(c, block, 0)
	case memoryBlock:
		return t.input(c, block, "in3", 0)
	case multiplyBlock:
		return t.formula(c, block, "x*y")
	case divideBlock:
		return t.formula(c, block, "x/y")
	case formula1Block, formula3Block, formula8Block:
		return t.formula(c, block, block.Attr("e"))
	}
	return nil
}

// either returns what a switch passes on, if that is the same in both positions.
func (t *tracer) either(c *controller, block *parse.Element, channel int) *signal {
	on, off := t.input(c, block, "in1", channel), t.input(c, block, "in2", channel)
	switch {
	case c.upstream(block, "in1") == nil:
		return off
	case c.upstream(block, "in2") == nil:
		return on
	case on != nil && off != nil && on.Facts == off.Facts:
		return on
	}
	return nil
}

// pin leaves the controller through an input pin. If the wire outside tells nothing, the pin's label may.
func (t *tracer) pin(c *controller, pin *parse.Element, channel int) *signal {
	if !isInput(pin) {
		return nil
	}
	label := t.source.Display(pin.Attr("label"))
	if s := t.outside(terminalOf(c.definition, pin), channel); s != nil {
		s.pin = label
		return s
	}
	return guessFromLabel(label, pin.Attr("description"), channel)
}

func (t *tracer) outside(sink terminal, channel int) *signal {
	v := t.vehicle
	source, wired := v.sources[sink]
	if !wired {
		return nil
	}
	if output, ok := v.outputs[source]; ok {
		other := t.vehicle.controller(output.definition)
		return t.input(other, other.blocks[output.bridge], "in1", channel)
	}
	sensor := v.sensors[source]
	if r := sensor.read(channel); r != nil {
		return &signal{Facts: r.Facts, source: FromWire, origin: sensor.title + "'s " + r.what}
	}
	return nil
}
