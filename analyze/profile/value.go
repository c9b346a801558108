package profile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Unit of angle is the number of them in a full turn. Zero is unknown.
type Unit float64

// The units that have a name. Any other positive Unit is valid too.
const (
	Radians Unit = 2 * math.Pi
	Degrees Unit = 360
	Turns   Unit = 1
)

func (u Unit) String() string {
	switch u {
	case 0:
		return "no unit"
	case Radians:
		return "radians"
	case Degrees:
		return "degrees"
	case Turns:
		return "turns"
	}
	return fmt.Sprintf("units of 1/%g turn", float64(u))
}

// A Range is closed at both ends. The zero Range is unknown.
type Range struct{ Lo, Hi float64 }

// Known reports whether the range was declared.
func (r Range) Known() bool { return r != Range{} }

// Sense says which way an angle grows.
type Sense string

// A yaw is seen from above, a 2D angle on the screen, and a roll from behind.
const (
	Clockwise     Sense = "clockwise"
	Anticlockwise Sense = "anticlockwise"
	NoseUp        Sense = "noseup"
	NoseDown      Sense = "nosedown"
)

// Axis says which of the three attitude angles a number is.
type Axis string

// The attitude angles.
const (
	Yaw   Axis = "yaw"
	Pitch Axis = "pitch"
	Roll  Axis = "roll"
)

// Role says how an angle behaves at the ends of its range.
type Role string

// The roles of an angle.
const (
	Circle      Role = "circle"     // goes all the way round, and jumps at a seam
	Bounded     Role = "bounded"    // never reaches a seam: a tilt, a joint's limit
	Difference  Role = "difference" // the short way from one angle to another
	FieldOfView Role = "fov"
)

// Frame says which space a vector, rotation or matrix is expressed in.
type Frame string

// A vector or rotation is World or Local. A matrix is a View (world to eye) or a Pose (its inverse).
const (
	World Frame = "world"
	Local Frame = "local"
	View  Frame = "view"
	Pose  Frame = "pose"
)

// Layout says what four consecutive numbers that make a rotation are.
type Layout string

// The layouts of a rotation.
const (
	XYZW      Layout = "xyzw"
	WXYZ      Layout = "wxyz"
	AngleAxis Layout = "angleaxis"
)

// Time says how a number depends on the frame rate.
type Time string

// The kinds of time.
const (
	Step  Time = "dt"    // the length of a frame
	Clock Time = "clock" // time since some start
	Delta Time = "delta" // a change since the last frame, such as the mouse's
)

// Facts are the conventions of a value. Each is unknown when zero.
// Those of an angle hold if the value is a number; a table's are on the fields of its Class.
type Facts struct {
	Unit      Unit
	PerSecond bool // a rate, in Unit per second
	Range     Range
	Sense     Sense
	Axis      Axis
	Role      Role
	Zero      string // where the angle 0 points: "+x", "-z", "north"

	Frame      Frame
	Layout     Layout // set on each of the four numbers
	Slot       int    // which of the four, from 0
	Normalized bool   // of unit length
	Point      bool   // a position rather than a direction
	Camera     bool   // orients a camera, which looks along Header.CameraForward

	Time Time

	// Unconfirmed facts were not checked at their source, and support a hint at most.
	Unconfirmed bool
}

// A Value describes a global, field, parameter or result. Values are shared and must not be changed.
type Value struct {
	Name string
	Keys []string // every key of a field, Name first; the index [1] is "1"
	Doc  string

	// Types lists what it may be: Lua's type names, "integer" and class names. Empty means anything.
	Types    []string
	Optional bool
	Choices  []string // the only strings that it may be, if they are listed
	Class    *Class   // its fields and methods, if it is a table or an object
	Elem     *Value   // its elements, if it is a list
	Func     *Func    // how to call it, if it can be called

	// Float marks a parameter whose argument the host reads as a float's bits, even if it is an integer.
	Float bool
	// Unavailable marks a standard name that this engine leaves out.
	Unavailable bool

	fromDefinitions bool
	// isOfWholeAPI marks a function that is listed because the engine has it, and not for what it says of maths.
	isOfWholeAPI bool

	Facts
}

// Field returns the field or method with that key, or nil. v may be nil.
func (v *Value) Field(key string) *Value {
	if v == nil {
		return nil
	}
	return v.Class.Field(key)
}

// Is reports whether typ is the only type that v may have. An integer is a "number" too.
func (v *Value) Is(typ string) bool {
	return v != nil && len(v.Types) == 1 && (v.Types[0] == typ || typ == "number" && v.Types[0] == "integer")
}

// An Arg is what the caller knows about an argument. The zero Arg is unknown.
type Arg struct {
	Type  string // one of Lua's type names
	Text  string // a string's value, if it is a constant
	Class *Class
	Open  bool // a call or "..." in last place, which may give any number of values
}

// Accepts reports whether v may be what arg describes.
func (v *Value) Accepts(arg Arg) bool {
	switch {
	case len(v.Types) == 0:
		return true
	case arg.Class != nil:
		return v.acceptsClass(arg.Class)
	}
	switch arg.Type {
	case "":
		return true
	case "nil":
		return v.Optional
	case "string":
		return v.mayBe("string") && (arg.Text == "" || v.Choices == nil || slices.Contains(v.Choices, arg.Text))
	case "number":
		return v.mayBe("number") || v.mayBe("integer")
	case "table", "userdata":
		return v.Class != nil || v.mayBe("table") || v.mayBe("userdata")
	}
	return v.mayBe(arg.Type)
}

// Refuses reports whether passing arg as v is certainly a mistake. Unlike Accepts, which chooses among overloads,
// it allows for Lua's conversions between numbers and strings, and takes any value as a boolean.
func (v *Value) Refuses(arg Arg) bool {
	switch {
	case v.Accepts(arg) || v.mayBe("boolean"):
		return false
	case arg.Class != nil:
		// Hosts convert among their own objects in ways that references leave out.
		return !v.mayBeObject()
	case arg.Type == "number":
		return !v.mayBe("string") || v.Choices != nil
	case arg.Type == "string" && v.Accepts(Arg{Type: "number"}):
		_, err := strconv.ParseFloat(strings.TrimSpace(arg.Text), 64)
		return arg.Text != "" && err != nil && !strings.HasPrefix(arg.Text, "0x")
	case arg.Type == "table" || arg.Type == "userdata":
		return !v.mayBeObject()
	}
	return true
}

// mayBeObject reports whether v may be a table or userdata. One that can be called may stand for a function.
func (v *Value) mayBeObject() bool {
	return slices.ContainsFunc(v.Types, func(typ string) bool {
		return !slices.Contains([]string{"number", "integer", "string", "boolean", "thread"}, typ)
	})
}

func (v *Value) acceptsClass(c *Class) bool {
	if v.mayBe("table") || v.mayBe("userdata") || slices.ContainsFunc(v.Types, c.Is) {
		return true
	}
	if v.Class == nil {
		return false
	}
	// Engines take any table of the right shape, and an object may be of a narrower class than is known.
	return v.Class.Kind != "" && v.Class.Kind == c.Kind || v.Class.Is(c.Name)
}

func (v *Value) mayBe(typ string) bool { return slices.Contains(v.Types, typ) }
