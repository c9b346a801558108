package wiring

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const upright = `r="1,0,0,0,1,0,0,0,1"`

// The controllers of these tests have a number pin (block 1) at their origin and a composite pin (block 2) at x=1.
func definition(tag, label, code, logic string) string {
	return fmt.Sprintf(`<%[1]s name="c"><nodes>
<n component_id="1"><node label="%[2]s" mode="1" type="1"/></n>
<n component_id="2"><node label="%[2]s" mode="1" type="5"><position x="1"/></node></n>
</nodes><group><components>%[3]s<c type="56"><object id="9" script="%[4]s"><in1 component_id="8"/></object></c></components>
<components_bridge><c type="2"><object id="1"/></c><c type="4"><object id="2"/></c></components_bridge></group></%[1]s>`,
		tag, label, logic, code)
}

func block(kind string, id int, attributes string, inputs ...string) string {
	return fmt.Sprintf(`<c type="%s"><object id="%d" %s>%s</object></c>`, kind, id, attributes, strings.Join(inputs, ""))
}

func from(input string, id int) string { return fmt.Sprintf(`<%s component_id="%d"/>`, input, id) }

// writer puts a block's number on channel 20, and passes the composite pin's other channels through.
func writer(id int) string {
	return block(writeNumberBlock, 8, `count="1" offset="19"`, from("in1", id), from("inc", 2))
}

func link(wire, source, sink string) string {
	return fmt.Sprintf(`<logic_node_link type="%s"><voxel_pos_0 %s/><voxel_pos_1 %s/></logic_node_link>`, wire, source, sink)
}

func vehicleXML(components, links string) string {
	return `<vehicle><bodies><body><components>` + components + `</components></body></bodies><logic_node_links>` +
		links + `</logic_node_links></vehicle>`
}

// boat has a compass on the controller's number pin, and a physics sensor on its composite pin.
func boat(code, logic string) string {
	return vehicleXML(`<c d="compass_sensor"><o><vp y="5"/></o></c><c d="physics_sensor"><o><vp y="6"/></o></c>`+
		`<c d="microprocessor"><o `+upright+`>`+definition("microprocessor_definition", "In", code, logic)+`</o></c>`,
		link(numberWire, `y="5"`, ``)+link(compositeWire, `y="6"`, `x="1"`))
}

func channelsOf(t *testing.T, xml string, configured ...profile.Channel) *Channels {
	t.Helper()
	scripts, err := (&parse.Source{Path: "v.xml", Text: xml}).Scripts()
	if err != nil || len(scripts) != 1 {
		t.Fatalf("%d scripts, error %v", len(scripts), err)
	}
	program, err := analyze.FromScript(scripts[0], analyze.Settings{Profile: "stormworks", Channels: configured})
	if err != nil {
		t.Fatal(err)
	}
	return Of(program)
}

func expect(t *testing.T, got *Channel, facts string, source Source) {
	t.Helper()
	if facts == "" {
		if got != nil {
			t.Errorf("got %+v, want nothing", *got)
		}
		return
	}
	want, err := profile.ParseFacts(facts)
	if err != nil {
		t.Fatal(err)
	}
	if got == nil || got.Facts != want || got.Source != source {
		t.Errorf("got %+v, want %q from source %d", got, facts, source)
	}
}

const compassFacts = "turns yaw anticlockwise -0.5..0.5 zero=north"

func TestSensorsReachChannels(t *testing.T) {
	c := channelsOf(t, boat("x=1", writer(1)))
	expect(t, c.Input(20), compassFacts, FromWire)
	expect(t, c.Input(17), compassFacts, FromWire)
	expect(t, c.Input(4), "radians -pi..pi", FromWire)
	expect(t, c.Input(11), "turns_per_second world", FromWire)
	for _, unknown := range []int{-1, 0, 13, 21, 33} {
		expect(t, c.Input(unknown), "", 0)
	}
	if want := `channel 20 is wired to a compass sensor's heading, through the pin "In"`; c.Input(20).Note != want {
		t.Errorf("the note is %q, want %q", c.Input(20).Note, want)
	}
}

func TestLogicOnTheWay(t *testing.T) {
	formula := func(text string) string { return block(formula1Block, 3, `e="`+text+`"`, from("in1", 1)) }
	for name, test := range map[string]struct{ logic, facts string }{
		"to degrees":   {formula("-x*360"), "degrees yaw clockwise -180..180 zero=north"},
		"to radians":   {formula("pi2*x"), "radians yaw anticlockwise -pi..pi zero=north"},
		"wrapped":      {formula("((1-x)%1)*360"), "degrees yaw clockwise circle"},
		"a gain":       {formula("x*2.5"), ""},
		"not linear":   {formula("sin(x)"), ""},
		"not a number": {formula("x*"), ""},
		"by a constant": {block(multiplyBlock, 3, "", from("in1", 4), from("in2", 1)) +
			block(constantBlock, 4, "", `<n value="360"/>`), "degrees yaw anticlockwise -180..180 zero=north"},
		"one channel read": {block(readNumberBlock, 3, `i="14"`, from("in1", 2)), "turns bounded -0.25..0.25"},
		"a switch between units": {block(numberSwitchBlock, 3, "", from("in1", 1), from("in2", 4)) +
			block(readNumberBlock, 4, `i="3"`, from("in1", 2)), ""},
		"a loop": {block(numberSwitchBlock, 3, "", from("in1", 3), from("in2", 3)), ""},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, channelsOf(t, boat("x=1", test.logic+writer(3))).Input(20), test.facts, FromWire)
		})
	}
}

func TestTurnedAndMirroredController(t *testing.T) {
	// With no r, the controller's X runs along the vehicle's Z, and t="1" reverses it.
	xml := vehicleXML(`<c d="radar_advanced_missile"><o><vp y="6"/></o></c><c d="microprocessor" t="1"><o>`+
		definition("microprocessor_definition", "In", "x=1", writer(1))+`<vp x="3"/></o></c>`,
		link(compositeWire, `y="6"`, `x="3" z="-1"`))
	c := channelsOf(t, xml)
	expect(t, c.Input(6), "turns yaw clockwise -0.5..0.5", FromWire)
	expect(t, c.Input(5), "", 0)
}

func TestThroughAnotherController(t *testing.T) {
	relay := `<c d="microprocessor"><o ` + upright + `><microprocessor_definition><nodes>
<n component_id="1"><node mode="1" type="1"/></n><n component_id="2"><node type="1"><position z="1"/></node></n></nodes>
<group><components_bridge>` + block("2", 1, "") + block("3", 2, "", from("in1", 1)) + `</components_bridge></group>
</microprocessor_definition><vp y="2"/></o></c>`
	xml := vehicleXML(`<c d="rotation_sensor"><o><vp y="5"/></o></c>`+relay+`<c d="microprocessor"><o `+upright+`>`+
		definition("microprocessor_definition", "In", "x=1", writer(1))+`</o></c>`,
		link(numberWire, `y="5"`, `y="2"`)+link(numberWire, `y="2" z="1"`, ``))
	expect(t, channelsOf(t, xml).Input(20), "turns bounded -0.25..0.25", FromWire)
}

func TestLabelsAreWeakEvidence(t *testing.T) {
	for _, test := range []struct {
		label   string
		channel int
		facts   string
	}{
		{"Compass", 20, compassFacts + " unconfirmed"},
		{"Compass (deg)", 20, "degrees circle unconfirmed"},
		{"TargetHeading", 20, "circle unconfirmed"},
		{"Physics Sensor", 17, compassFacts + " unconfirmed"},
		{"Tilt gain", 20, ""},
		{"Throttle", 20, ""},
	} {
		c := channelsOf(t, definition("microprocessor", test.label, "x=1", writer(1)))
		expect(t, c.Input(test.channel), test.facts, FromLabel)
	}
}

func TestDeclarationsComeBeforeWires(t *testing.T) {
	degrees := profile.Facts{Unit: profile.Degrees}
	code := "---@channel input 4 turns\n---@channel input 20 turns\n---@channel output 4 radians\nx=1"
	c := channelsOf(t, boat(code, writer(1)), profile.Channel{Number: 4, Facts: degrees}, profile.Channel{Number: 5, Facts: degrees})
	expect(t, c.Input(4), "turns", FromAnnotation)
	expect(t, c.Input(5), "degrees", FromConfig)
	expect(t, c.Input(20), compassFacts, FromAnnotation)
	expect(t, c.Output(4), "radians", FromAnnotation)
	expect(t, c.Output(5), "", 0)
}
