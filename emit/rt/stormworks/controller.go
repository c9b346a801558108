package stormworks

import (
	"io"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/emit/rt/maths"
)

// Channels is how many numbers a composite signal has, and how many on/off values.
const Channels = 32

// A Composite is a Stormworks composite signal. Channel n is at index n-1.
type Composite struct {
	Numbers [Channels]float32
	Bools   [Channels]bool
}

// Properties are a controller's settings, by label.
type Properties struct {
	Numbers map[string]float32
	Bools   map[string]bool
	Texts   map[string]string
}

// Or returns p with the defaults for the labels that it lacks.
func (p Properties) Or(defaults Properties) Properties {
	return Properties{overlaid(p.Numbers, defaults.Numbers), overlaid(p.Bools, defaults.Bools), overlaid(p.Texts, defaults.Texts)}
}

func overlaid[T any](above, below map[string]T) map[string]T {
	all := map[string]T{}
	for _, layer := range [...]map[string]T{below, above} {
		for label, value := range layer {
			all[label] = value
		}
	}
	return all
}

// A Controller is the game's side of a Stormworks Lua block. A generated package
// embeds one in its own Controller, which adds Tick and Draw.
type Controller struct {
	Input      Composite // what the next tick reads
	Output     Composite // each channel holds what was last written to it
	Properties Properties

	// HTTPGet, if set, gets each async.httpGet. Nothing is sent.
	HTTPGet func(port int, request string)

	usage   Usage
	screen  Screen // nil outside onDraw
	ticking bool
}

// Usage tells what a script has touched so far.
type Usage struct {
	Numbers, Bools [Channels]bool // the output channels that it wrote
	Properties     Properties     // the labels that it read, with what it got; a missing one gives zero

	InputNumbers, InputBools [Channels]bool // the input channels that it read
}

// Usage returns what the script has touched so far.
func (c *Controller) Usage() Usage {
	usage := c.usage
	usage.Properties = usage.Properties.Or(Properties{})
	return usage
}

// Ticking runs onTick, in which the use of the screen is an error.
func (c *Controller) Ticking(onTick func() error) error {
	c.ticking = true
	defer func() { c.ticking = false }()
	return onTick()
}

// Drawing runs onDraw with the screen connected. The use of an input or an output is then an error.
func (c *Controller) Drawing(screen Screen, onDraw func() error) error {
	c.screen = screen
	defer func() { c.screen = nil }()
	return onDraw()
}

// Options returns the game's API as globals, followed by more.
func (c *Controller) Options(more ...lua.Option) []lua.Option {
	c.usage.Properties = Properties{}.Or(Properties{})
	var options []lua.Option
	for _, library := range []struct {
		name      string
		functions []gameFunction
	}{
		{"input", c.inputFunctions()}, {"output", c.outputFunctions()}, {"property", c.propertyFunctions()},
		{"screen", c.screenFunctions()}, {"map", mapFunctions}, {"async", c.asyncFunctions()}, {"debug", debugFunctions},
	} {
		table := lua.NewTable()
		for _, f := range library.functions {
			// A builtin's error has the caller's line, even in a tail call.
			builtin := &lua.Builtin{Name: library.name + "." + f.name, Code: f.code}
			table.SetField(f.name, builtin.Function())
		}
		options = append(options, lua.WithGlobal(library.name, table.Value()))
	}
	return append(options, more...)
}

type gameFunction struct {
	name string
	code lua.Code
}

// gameNumber reads an argument as the game does: what is not a number counts as 0.
func gameNumber(v lua.Value) float64 {
	if text, ok := v.Text(); ok {
		parsed, _ := core.Lua53.ParseNumber(text)
		return parsed.Float()
	}
	x, _ := v.Float()
	return x
}

// gameText reads an argument as the game does: only strings and numbers have text.
func gameText(v lua.Value) string {
	if v.IsString() || v.IsNumber() {
		return v.String()
	}
	return ""
}

// channel returns the index of the channel that a function was called with, unless it is out of range.
func (c *Controller) channel(l *lua.State, function string, v lua.Value) (int, bool) {
	if c.screen != nil {
		panic(l.Fault(function + " cannot be called in onDraw: call it in onTick, and share the value through a variable"))
	}
	if n := gameNumber(v); n >= 1 && n < Channels+1 {
		return int(n) - 1, true
	}
	return 0, false
}

func (c *Controller) inputFunctions() []gameFunction {
	return []gameFunction{
		{"getNumber", func(l *lua.State, _ int, channel, _, _, _ lua.Value) (lua.Value, int) {
			if i, ok := c.channel(l, "input.getNumber", channel); ok {
				c.usage.InputNumbers[i] = true
				return lua.Float(float64(c.Input.Numbers[i])), 1
			}
			return lua.Float(0), 1
		}},
		{"getBool", func(l *lua.State, _ int, channel, _, _, _ lua.Value) (lua.Value, int) {
			if i, ok := c.channel(l, "input.getBool", channel); ok {
				c.usage.InputBools[i] = true
				return lua.Bool(c.Input.Bools[i]), 1
			}
			return lua.Bool(false), 1
		}},
	}
}

func (c *Controller) outputFunctions() []gameFunction {
	return []gameFunction{
		{"setNumber", func(l *lua.State, _ int, channel, value, _, _ lua.Value) (lua.Value, int) {
			if i, ok := c.channel(l, "output.setNumber", channel); ok {
				c.Output.Numbers[i], c.usage.Numbers[i] = float32(gameNumber(value)), true
			}
			return lua.Nil, 0
		}},
		{"setBool", func(l *lua.State, _ int, channel, value, _, _ lua.Value) (lua.Value, int) {
			if i, ok := c.channel(l, "output.setBool", channel); ok {
				c.Output.Bools[i], c.usage.Bools[i] = value.Truthy(), true
			}
			return lua.Nil, 0
		}},
	}
}

func (c *Controller) propertyFunctions() []gameFunction {
	read := &c.usage.Properties
	return []gameFunction{
		{"getNumber", func(_ *lua.State, _ int, label, _, _, _ lua.Value) (lua.Value, int) {
			return lua.Float(float64(readProperty(c.Properties.Numbers, read.Numbers, label))), 1
		}},
		{"getBool", func(_ *lua.State, _ int, label, _, _, _ lua.Value) (lua.Value, int) {
			return lua.Bool(readProperty(c.Properties.Bools, read.Bools, label)), 1
		}},
		{"getText", func(_ *lua.State, _ int, label, _, _, _ lua.Value) (lua.Value, int) {
			return lua.String(readProperty(c.Properties.Texts, read.Texts, label)), 1
		}},
	}
}

func readProperty[T any](values, read map[string]T, label lua.Value) T {
	const mostRecorded = 1000 // a script may make up labels without end
	value := values[gameText(label)]
	if len(read) < mostRecorded {
		read[gameText(label)] = value
	}
	return value
}

func (c *Controller) asyncFunctions() []gameFunction {
	return []gameFunction{{"httpGet", func(_ *lua.State, _ int, port, request, _, _ lua.Value) (lua.Value, int) {
		if c.HTTPGet != nil {
			c.HTTPGet(int(maths.Min(65535, maths.Max(0, gameNumber(port)))), gameText(request))
		}
		return lua.Nil, 0
	}}}
}

var debugFunctions = []gameFunction{{"log", func(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	var words []string
	for _, v := range l.Varargs(0, n, a, b, c, d) {
		words = append(words, v.String())
	}
	_, _ = io.WriteString(l.Stderr, strings.Join(words, "\t")+"\n") // a script cannot learn that its log failed
	return lua.Nil, 0
}}}
