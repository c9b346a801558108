package sim

import (
	"image"
	"image/color"

	"github.com/gimbal-lua/gimbal/emit/rt"
)

// Unwatched is an [rt.Screen] of some size that paints nothing, for the frames that nobody will see.
type Unwatched image.Point

func (u Unwatched) Size() (width, height int)               { return u.X, u.Y }
func (Unwatched) SetColor(color.NRGBA)                      {}
func (Unwatched) Clear()                                    {}
func (Unwatched) Line(_, _ rt.Vec2)                         {}
func (Unwatched) Circle(rt.Vec2, float64, bool)             {}
func (Unwatched) Rect(_, _ rt.Vec2, _ bool)                 {}
func (Unwatched) Triangle(_, _, _ rt.Vec2, _ bool)          {}
func (Unwatched) Text(rt.Vec2, string)                      {}
func (Unwatched) TextBox(_, _ rt.Vec2, _ string, _ rt.Vec2) {}
func (Unwatched) Map(rt.Vec2, float64)                      {}
func (Unwatched) SetMapColor(string, color.NRGBA)           {}
