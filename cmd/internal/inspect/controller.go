package inspect

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/angles"
	"github.com/gimbal-lua/gimbal/analyze/flow"
	"github.com/gimbal-lua/gimbal/analyze/wiring"
	"github.com/gimbal-lua/gimbal/parse"
)

// A Controller is what one Stormworks script needs from the microcontroller around it.
type Controller struct {
	Name string `json:"name,omitempty"` // of the microcontroller, for a script in XML
	Place
	Channels   []Channel  `json:"channels"`
	Properties []Property `json:"properties"`
	// Characters counts the script with the files that it requires, as they are written.
	Characters int `json:"characters"`
	Required   int `json:"requiredFiles"`
	Limit      int `json:"characterLimit"`
}

// A Channel is one that a script reads or writes.
type Channel struct {
	Direction string `json:"direction"` // "input" or "output"
	Type      string `json:"type"`      // "number" or "bool"
	// Number is 0 where it is computed, and Computed then holds the code for it.
	Number   int    `json:"number"`
	Computed string `json:"computed,omitempty"`
	// Name is the variable that an input goes into, or the code that an output comes from.
	Name string `json:"name,omitempty"`
	Unit string `json:"unit,omitempty"`
}

// A Property is a setting of the microcontroller that a script reads.
type Property struct {
	Type string `json:"type"` // "number", "bool" or "text"
	// Label is empty where it is computed, and Computed then holds the code for it.
	Label    string `json:"label"`
	Computed string `json:"computed,omitempty"`
	Name     string `json:"name,omitempty"` // the variable that it goes into
}

// characterLimit is the length of the longest script that the game takes.
const characterLimit = 8192

// ports gives the library and the type for each function through which a script meets its microcontroller.
var ports = []struct{ library, function, typ string }{
	{"input", "getNumber", "number"}, {"input", "getBool", "bool"},
	{"output", "setNumber", "number"}, {"output", "setBool", "bool"},
	{"property", "getNumber", "number"}, {"property", "getBool", "bool"}, {"property", "getText", "text"},
}

func controllerOf(program *analyze.Program) *Controller {
	entry := program.Entry
	c := &Controller{
		Name: entry.Source.Display(entry.Controller), Place: placeOf(entry, entry.Main),
		Channels: []Channel{}, Properties: []Property{}, Required: len(program.Files) - 1, Limit: characterLimit,
	}
	for _, file := range program.Files {
		text := file.Source.Display(file.Code)
		c.Characters += utf8.RuneCountInString(text) - strings.Count(text, "\r\n")
	}
	for _, port := range ports {
		decl := program.Profile.Lookup(port.library + "." + port.function)
		var channels []Channel
		for _, call := range flow.Of(program).Calls {
			if call.Signature == nil || call.Callee == nil || call.Callee.Decl != decl || len(call.Args) == 0 {
				continue
			}
			if port.library == "property" {
				c.addProperty(call, port.typ)
			} else {
				channels = append(channels, channelOf(program, call, port.library, port.typ))
			}
		}
		c.Channels = append(c.Channels, distinct(channels)...)
	}
	return c
}

func channelOf(program *analyze.Program, call *flow.Call, direction, typ string) Channel {
	channel := Channel{Direction: direction, Type: typ}
	if number, ok := call.Args[0].Const(); ok && number == math.Trunc(number) && number >= 1 && number <= math.MaxInt32 {
		channel.Number = int(number)
	} else {
		channel.Computed = argumentText(call, 0)
	}
	carried, declared := call.Node, wiring.Of(program).Input(channel.Number)
	if channel.Name = boundName(call); direction == "output" && len(call.Args) > 1 {
		carried, declared, channel.Name = call.ArgNode(1), wiring.Of(program).Output(channel.Number), argumentText(call, 1)
	}
	if e, isExpr := carried.(parse.Expr); typ == "number" && isExpr {
		channel.Unit, _ = angles.At(program, e)
	}
	if typ == "number" && declared != nil && declared.Unit != 0 {
		channel.Unit = declared.Unit.String()
	}
	return channel
}

// distinct sorts channels, the computed ones last, and keeps for each the first name and unit that any use gives.
func distinct(channels []Channel) (kept []Channel) {
	place := func(c Channel) int { return cmp.Or(c.Number, math.MaxInt32) }
	slices.SortStableFunc(channels, func(a, b Channel) int {
		return cmp.Or(cmp.Compare(place(a), place(b)), strings.Compare(a.Computed, b.Computed))
	})
	for _, c := range channels {
		if last := len(kept) - 1; last >= 0 && kept[last].Number == c.Number && kept[last].Computed == c.Computed {
			kept[last].Name, kept[last].Unit = cmp.Or(kept[last].Name, c.Name), cmp.Or(kept[last].Unit, c.Unit)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

func (c *Controller) addProperty(call *flow.Call, typ string) {
	property := Property{Type: typ, Name: boundName(call)}
	if label := call.Args[0]; label.Op == flow.String {
		property.Label = call.Frame.File.Source.Display(label.Name)
	} else {
		property.Computed = argumentText(call, 0)
	}
	isSame := func(p Property) bool {
		return p.Type == typ && p.Label == property.Label && p.Computed == property.Computed
	}
	if !slices.ContainsFunc(c.Properties, isSame) {
		c.Properties = append(c.Properties, property)
	}
}

func boundName(call *flow.Call) string {
	if names := call.Results[0].Names(); len(names) > 0 {
		return call.Frame.File.Source.Display(names[0])
	}
	return ""
}

// argumentText returns an argument's code on one line, cut to fit a table.
func argumentText(call *flow.Call, i int) string {
	const longest = 40
	file := call.Frame.File
	text := []rune(strings.Join(strings.Fields(file.Source.Display(file.Text(call.ArgNode(i)))), " "))
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}

func (c *Controller) heading() string {
	title := "controller"
	if c.Name != "" {
		title = fmt.Sprintf("controller %q, script at line %d", c.Name, c.Line)
	}
	heading := fmt.Sprintf("%s: %d of %d characters", title, c.Characters, c.Limit)
	if c.Required > 0 {
		heading += ", with what it requires and before any build step"
	}
	return heading
}

func (c *Controller) channelTable() table {
	t := table{{"channel", "type", "value", "unit"}}
	for _, channel := range c.Channels {
		number := cmp.Or(channel.Computed, strconv.Itoa(channel.Number))
		t = append(t, []string{channel.Direction + " " + number, channel.Type, cmp.Or(channel.Name, "-"), cmp.Or(channel.Unit, "-")})
	}
	return t
}

func (c *Controller) propertyTable() table {
	t := table{{"property", "type", "value"}}
	for _, p := range c.Properties {
		t = append(t, []string{cmp.Or(p.Computed, strconv.Quote(p.Label)), p.Type, cmp.Or(p.Name, "-")})
	}
	return t
}
