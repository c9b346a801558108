package rt

import "github.com/gimbal-lua/gimbal/emit/rt/stormworks"

// Channels is how many numbers a composite signal has, and how many on/off values.
const Channels = stormworks.Channels

// A Composite is a Stormworks composite signal. Channel n is at index n-1.
type Composite = stormworks.Composite

// Properties are a controller's settings, by label.
type Properties = stormworks.Properties

// A Controller is the game's side of a Stormworks Lua block. A generated package
// embeds one in its own Controller, which adds Tick and Draw.
type Controller = stormworks.Controller

// Usage tells what a script has touched so far.
type Usage = stormworks.Usage

// A Screen is a Stormworks monitor, which gets a controller's draw calls. Positions
// are in pixels from the top left corner, and may be fractional, far outside or NaN.
// [Canvas] is one that paints an image.
type Screen = stormworks.Screen

// A Canvas is a [Screen] that paints an image. It shows what a script draws where,
// but does not match the game pixel for pixel: the font is its own, colours get no
// gamma, and a map is all ocean.
type Canvas = stormworks.Canvas

// NewCanvas returns a black canvas. A monitor has 32 pixels to the block.
func NewCanvas(width, height int) *Canvas { return stormworks.NewCanvas(width, height) }
