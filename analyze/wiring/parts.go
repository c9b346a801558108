package wiring

import (
	"math"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
)

// A reading is what a sensor's output, or one channel of it, holds.
type reading struct {
	what string // follows "a compass sensor's"
	profile.Facts
}

var (
	halfTurn    = profile.Range{Lo: -0.5, Hi: 0.5}
	quarterTurn = profile.Range{Lo: -0.25, Hi: 0.25}

	compass = reading{"heading", profile.Facts{Unit: profile.Turns, Range: halfTurn, Role: profile.Circle,
		Axis: profile.Yaw, Sense: profile.Anticlockwise, Zero: "north"}}
	tilt     = reading{"tilt", profile.Facts{Unit: profile.Turns, Range: quarterTurn, Role: profile.Bounded}}
	spin     = reading{"angular speed", profile.Facts{Unit: profile.Turns, PerSecond: true}}
	rotation = reading{"rotation", profile.Facts{Unit: profile.Turns}}
	azimuth  = reading{"azimuth", profile.Facts{Unit: profile.Turns, Range: halfTurn, Role: profile.Circle,
		Axis: profile.Yaw, Sense: profile.Clockwise}}
	elevation = reading{"elevation", profile.Facts{Unit: profile.Turns, Range: quarterTurn, Role: profile.Bounded,
		Axis: profile.Pitch, Sense: profile.NoseUp}}
)

// A part is one output of a component of a vehicle.
type part struct {
	title string
	// pin is where the output lies in the part's own space. Those away from the origin were measured on saved vehicles.
	pin      voxel
	number   *reading
	channels func(channel int) *reading // for a composite output
}

var (
	physicsSensor = part{title: "a physics sensor", channels: physicsChannel}
	radar         = part{title: "a radar", channels: radarChannel}
	sonar         = part{title: "a sonar", channels: sonarChannel}
)

var parts = map[string][]part{
	"compass_sensor":       {{title: "a compass sensor", number: &compass}},
	"rotation_sensor":      {{title: "a tilt sensor", number: &tilt}},
	"angular_speed_sensor": {{title: "an angular speed sensor", number: &spin}},
	"physics_sensor":       {physicsSensor},
	"astronomy_sensor":     {{title: "an astronomy sensor", channels: astronomyChannel}},

	"radar_advanced":      {radar, {title: "a radar", pin: voxel{1, 0, 0}, number: &rotation}},
	"radar_advanced_dish": {radar, {title: "a radar", pin: voxel{0, 1, 0}, number: &rotation}},

	"multibody_robotic_pivot_01_a": {{title: "a robotic pivot", pin: voxel{0, 0, -1},
		number: &reading{"rotation", tilt.Facts}}},
	"multibody_velocity_pivot_a": {{title: "a velocity pivot", pin: voxel{-1, 0, 0}, number: &rotation}},
	"multibody_turret_medium_a":  {{title: "a turret ring", pin: voxel{-1, 0, 0}, number: &rotation}},

	"seat_compact": {{title: "a seat", pin: voxel{0, 0, 1}, channels: seatChannel}},
	"seat_racing":  {{title: "a seat", pin: voxel{0, 0, 2}, channels: seatChannel}},
}

// outputsOf lists the outputs that carry angles on the kind of component with that name in the XML.
func outputsOf(kind string) []part {
	switch {
	case parts[kind] != nil:
		return parts[kind]
	case strings.HasPrefix(kind, "radar_advanced"):
		return []part{radar}
	case strings.HasPrefix(kind, "sonar_advanced"):
		return []part{sonar}
	}
	return nil
}

// read returns a composite's channel, or for channel 0 a plain number.
func (p part) read(channel int) *reading {
	switch {
	case channel == 0:
		return p.number
	case p.channels != nil:
		return p.channels(channel)
	}
	return nil
}

func physicsChannel(channel int) *reading {
	switch channel {
	case 1, 2, 3:
		return &reading{"position", profile.Facts{Frame: profile.World, Point: true}}
	case 4, 6:
		return &reading{"Euler angle", profile.Facts{Unit: profile.Radians, Role: profile.Circle,
			Range: profile.Range{Lo: -math.Pi, Hi: math.Pi}}}
	case 5:
		return &reading{"Euler angle", profile.Facts{Unit: profile.Radians}}
	case 7, 8, 9:
		return &reading{"velocity", profile.Facts{Frame: profile.Local}}
	case 10, 11, 12:
		return &reading{"angular velocity", profile.Facts{Unit: profile.Turns, PerSecond: true, Frame: profile.World}}
	case 14:
		return unconfirmed(spin)
	case 15, 16:
		return &tilt
	case 17:
		return &reading{"compass", compass.Facts}
	}
	return nil
}

func astronomyChannel(channel int) *reading {
	switch {
	case channel <= 6:
		return physicsChannel(channel)
	case channel <= 9:
		return unconfirmed(spin)
	case channel <= 11:
		return &tilt
	}
	return nil
}

// radarChannel follows the layout of a target: distance, azimuth, elevation and age.
func radarChannel(channel int) *reading {
	return [...]*reading{nil, nil, &azimuth, &elevation}[channel%4]
}

func sonarChannel(channel int) *reading {
	if channel%2 == 1 {
		return unconfirmed(azimuth)
	}
	return unconfirmed(elevation)
}

func seatChannel(channel int) *reading {
	if channel == 9 || channel == 10 {
		return &reading{"look direction", profile.Facts{Unit: profile.Turns}}
	}
	return nil
}

func unconfirmed(r reading) *reading {
	r.Unconfirmed = true
	return &r
}
