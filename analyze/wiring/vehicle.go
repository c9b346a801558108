package wiring

import (
	"strconv"
	"strings"
	"sync"
	"weak"

	"github.com/gimbal-lua/gimbal/parse"
)

// A voxel is a position on a vehicle's grid. Wires name their ends by position alone.
type voxel [3]int

// The types of pin and wire that carry numbers.
const (
	numberWire    = "1"
	compositeWire = "5"
)

// A terminal is an end of a wire. One voxel may hold one of each type.
type terminal struct {
	at   voxel
	wire string
}

// A controllerPin is the bridge through which a controller's logic reaches an output pin.
type controllerPin struct {
	definition *parse.Element
	bridge     string
}

// A vehicle indexes what is wired to what. For a lone controller it is empty.
type vehicle struct {
	root        *parse.Element
	sources     map[terminal]terminal // from a wire's sink
	sensors     map[terminal]part
	outputs     map[terminal]controllerPin
	controllers sync.Map // from a definition to its *controller, as they are asked for
}

// latest spares the scripts of one vehicle from indexing it once each, without keeping it in memory.
var latest struct {
	sync.Mutex
	vehicle weak.Pointer[vehicle]
}

func vehicleAt(root *parse.Element) *vehicle {
	latest.Lock()
	defer latest.Unlock()
	v := latest.vehicle.Value()
	if v == nil || v.root != root {
		v = indexVehicle(root)
		latest.vehicle = weak.Make(v)
	}
	return v
}

func indexVehicle(root *parse.Element) *vehicle {
	v := &vehicle{root: root, sources: map[terminal]terminal{}, sensors: map[terminal]part{}, outputs: map[terminal]controllerPin{}}
	for link := range root.Child("logic_node_links").All("logic_node_link") {
		if wire := link.Attr("type"); wire == numberWire || wire == compositeWire {
			v.sources[terminal{voxelOf(link.Child("voxel_pos_1")), wire}] = terminal{voxelOf(link.Child("voxel_pos_0")), wire}
		}
	}
	for body := range root.Child("bodies").All("body") {
		for component := range body.Child("components").All("c") {
			v.indexComponent(component)
		}
	}
	return v
}

func (v *vehicle) indexComponent(component *parse.Element) {
	for _, output := range outputsOf(component.Attr("d")) {
		wire := numberWire
		if output.channels != nil {
			wire = compositeWire
		}
		v.sensors[terminal{place(component, output.pin), wire}] = output
	}
	definition := component.Child("o", "microprocessor_definition")
	for n := range definition.Child("nodes").All("n") {
		if pin := n.Child("node"); !isInput(pin) {
			v.outputs[terminalOf(definition, pin)] = controllerPin{definition, n.Attr("component_id")}
		}
	}
}

func isInput(pin *parse.Element) bool { return pin.Attr("mode") == "1" }

// terminalOf places a pin of a controller that is part of a vehicle.
func terminalOf(definition, pin *parse.Element) terminal {
	var component *parse.Element
	if definition.Parent != nil {
		component = definition.Parent.Parent
	}
	return terminal{place(component, voxelOf(pin.Child("position"))), pin.Attr("type")}
}

// place moves a position from a component's own space to the vehicle's.
func place(component *parse.Element, local voxel) voxel {
	object := component.Child("o")
	at, axes, mirrored := voxelOf(object.Child("vp")), axesOf(object), integer(component.Attr("t"))
	for axis, along := range local {
		if mirrored>>axis&1 == 1 {
			along = -along
		}
		for i := range at {
			at[i] += along * axes[axis][i]
		}
	}
	return at
}

// axesOf reads a component's rotation. The one that the game leaves out is not the identity.
func axesOf(object *parse.Element) [3]voxel {
	numbers := strings.SplitN(object.Attr("r"), ",", 10)
	if len(numbers) != 9 {
		return [3]voxel{{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}
	}
	var axes [3]voxel
	for i, number := range numbers {
		axes[i/3][i%3] = integer(number)
	}
	return axes
}

func voxelOf(e *parse.Element) voxel {
	return voxel{integer(e.Attr("x")), integer(e.Attr("y")), integer(e.Attr("z"))}
}

// integer reads an attribute, which the game leaves out when it is 0.
func integer(text string) int {
	if text == "" {
		return 0
	}
	n, _ := strconv.Atoi(strings.TrimSpace(text))
	return n
}
