package wiring

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const readBoolBlock = "29"

// A Port is a channel of a script's input or output.
type Port struct {
	Output bool
	Bool   bool // an on/off value, and no number
	Number int  // from 1
}

// PinLabels returns the label of the pin that each channel of a script in XML is wired to with
// its value unchanged. A channel of a composite pin has its number after the label.
func PinLabels(script *parse.Script) map[Port]string {
	labels := map[Port]string{}
	definition := script.Element
	for definition != nil && !strings.HasPrefix(definition.Name, "microprocessor") {
		definition = definition.Parent
	}
	if definition == nil {
		return labels
	}
	c := vehicleAt(definition.Root()).controller(definition)
	add := func(port Port, label string) {
		if label = strings.TrimSpace(label); label != "" && labels[port] == "" {
			labels[port] = script.Source.Display(label)
		}
	}
	for number := 1; number <= profile.Channels; number++ {
		for _, port := range []Port{{Number: number}, {Bool: true, Number: number}} {
			add(port, c.labelOnComposite(c.upstream(script.Element, "in1"), port))
		}
	}
	for n := range definition.Child("nodes").All("n") {
		reader := c.upstream(c.blocks[n.Attr("component_id")], "in1")
		if port, reads := portRead(reader); reads && c.upstream(reader, "in1") == script.Element {
			port.Output = true
			add(port, n.Child("node").Attr("label"))
		}
	}
	return labels
}

// portRead returns the channel that a block takes from a composite, if it is a reader of a fixed one.
func portRead(block *parse.Element) (port Port, reads bool) {
	if block == nil {
		return port, false
	}
	kind := block.Parent.Attr("type")
	port = Port{Bool: kind == readBoolBlock, Number: integer(block.Attr("i")) + 1}
	isChannel := port.Number >= 1 && port.Number <= profile.Channels
	return port, isChannel && (kind == readNumberBlock || kind == readBoolBlock)
}

// labelOnComposite follows one channel of the composite that a block gives back to its pin.
func (c *controller) labelOnComposite(block *parse.Element, port Port) string {
	for step := 0; block != nil && step < mostSteps; step++ {
		if pin := c.pins[block.Attr("id")]; pin != nil {
			return pin.Attr("label") + " " + strconv.Itoa(port.Number)
		}
		kind := block.Parent.Attr("type")
		if kind != writeNumberBlock && kind != writeBoolBlock {
			break
		}
		offset := integer(block.Attr("offset"))
		count := integer(cmp.Or(block.Attr("count"), strconv.Itoa(profile.Channels)))
		slot, writesThisKind := port.Number-offset, port.Bool == (kind == writeBoolBlock)
		if writesThisKind && offset < 0 { // chosen at run time
			break
		} else if !writesThisKind || slot < 1 || slot > count {
			block = c.upstream(block, "inc")
			continue
		}
		block = c.upstream(block, "in"+strconv.Itoa(slot))
		var reads bool
		if port, reads = portRead(block); !reads {
			return c.pins[block.Attr("id")].Attr("label")
		}
		block = c.upstream(block, "in1")
	}
	return ""
}
