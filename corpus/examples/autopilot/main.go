// Command boat lets autopilot.lua steer a simulated boat, and prints its track.
package main

//go:generate gimbal gen --profile stormworks autopilot.lua -o pilot

import (
	"fmt"
	"log"

	"boat/pilot"
	"boat/pilot/rt"
)

const (
	ticksPerSecond = 60
	dt             = 1.0 / ticksPerSecond
)

// A boat's heading is in degrees clockwise from north.
type boat struct {
	position             rt.Vec2
	heading, turn, speed float64
}

func (b *boat) step(rudder, throttle float64) {
	b.speed += (throttle*12 - b.speed) * 0.4 * dt
	b.turn += (rudder*b.speed*1.5 - b.turn) * 1.5 * dt
	b.heading = rt.Wrap360(b.heading + b.turn*dt)
	east, north := rt.Sincos(rt.Rad(b.heading))
	b.position = b.position.Add(rt.Vec2{X: east, Y: north}.Scale(b.speed * dt))
}

func main() {
	controller, err := pilot.NewController(rt.Properties{
		Numbers: map[string]float32{"Rudder per degree": 0.05, "Arrival radius": 10},
	})
	if err != nil {
		log.Fatal(err)
	}
	// The boat faces north-west, and the waypoint lies to the north-east.
	b, waypoint := boat{heading: 300}, rt.Vec2{X: 300, Y: 250}

	fmt.Println("second   east  north  heading")
	for tick := range 120 * ticksPerSecond {
		compass := rt.WrapHalfTurn(-b.heading / 360)
		for i, x := range []float64{b.position.X, b.position.Y, compass, waypoint.X, waypoint.Y} {
			controller.Input.Numbers[i] = float32(x)
		}
		if err := controller.Tick(); err != nil {
			log.Fatal(err)
		}
		arrived := controller.Output.Bools[0]
		if tick%(3*ticksPerSecond) == 0 || arrived {
			fmt.Printf("%6d %6.0f %6.0f %8.0f\n", tick/ticksPerSecond, b.position.X, b.position.Y, b.heading)
		}
		if arrived {
			return
		}
		b.step(float64(controller.Output.Numbers[0]), float64(controller.Output.Numbers[1]))
	}
	log.Fatal("the boat did not arrive")
}
