package words

// A Meaning is a set of things that a name may suggest.
type Meaning uint64

// The meanings. Those up to Goal describe an angle, and a word that says NoAngle takes them away.
const (
	Angle   Meaning = 1 << iota
	Heading         // an angle that goes all the way round
	Compass
	Bounded // an angle that does not
	Pitch
	Roll
	Offset // a step, a limit or an error, rather than a direction
	Rate
	Sensor  // what a Stormworks sensor gives in turns
	Reading // what such a sensor, or another script, may give
	Degrees
	Radians
	Turns
	Rad // radians, or a radius
	Goal

	NoAngle // though it may go round
	Time
	Count
	Distance
	Size
	Ratio // a sine or a cosine
	Random
	NaN

	// Motion, and the code that makes it.
	Level // what a speed changes
	Speed
	Acceleration
	Change // since the last frame
	Event  // true for one frame
	Held   // true for frames on end
	Update // runs once a frame
	Fixed  // runs in steps of one length
	Blend
	Limit
	Lookup // finds an object, and makes no copy

	// Space.
	Camera
	Body
	Origin
	Direction
	Forward
	Backward // from a subject to its camera
	Rear     // looking back on purpose
	Toward
	Rotation
	Matrix
	Normalize
	Inverse
	Flip
	Local // relative to some object
	Moving

	Unit        = Degrees | Radians | Turns
	AboutAngles = Goal<<1 - 1
)

// table holds every word that the convention rules know. A word may stand in several rows.
var table = map[Meaning]string{
	Angle:                              "angle angles ang theta phi rot rotation orientation euler longitude lon",
	Angle | Heading:                    "bearing brg course facing azimuth azi yaw",
	Angle | Heading | Reading:          "heading hdg",
	Angle | Heading | Compass | Sensor: "compass compas",
	Angle | Bounded:                    "fov fovy fovx slope incline inclination latitude lat aoa camber",
	Angle | Bounded | Sensor:           "tilt",
	Angle | Bounded | Pitch:            "pitch elevation elev",
	Angle | Roll:                       "roll bank",
	Bounded:                            "steer steering rudder gradient slip lean climb glide dive",
	Reading:                            "pitch roll radar elevation azimuth az",
	Offset: `offset off delta diff difference error err step spread half limit min max range tolerance
		threshold margin trim variation declination correction bias width arc sway jitter input control ctrl stick pid sum`,
	Offset | Rate:   "rate speed spd vel velocity omega angular rps rpm",
	Angle | Degrees: "deg degs",
	Degrees:         "degrees",
	Angle | Radians: "radians radian",
	Rad:             "rad rads",
	Turns:           "turns revs",
	Goal:            "target tgt desired wanted want goal set setpoint sp subject focus centre center lookat",

	NoAngle:            "hue temp temperature celsius tan gain factor ratio kp ki kd axis",
	NoAngle | Time:     "time timer tick ticks frame frames clock elapsed seconds dt dtime",
	Time:               "now age phase period duration",
	NoAngle | Count:    "count index idx",
	NoAngle | Distance: "radius dist distance len length",
	Distance:           "range reach zoom trail boom",
	NoAngle | Size:     "scale",
	Size:               "size extent extents dimensions width height aspect focal near far depth speed wheelbase",
	NoAngle | Ratio:    "sin cos sine cosine",
	Ratio:              "dot",
	Random:             "random rand rnd",
	NaN:                "nan isnan finite isfinite",

	Level:        "x y z pos position alpha opacity zoom radius distance height scroll scale offset",
	Speed:        "speed spd velocity vel v vx vy vz speedx speedy rate",
	Acceleration: "acceleration accel acc gravity",
	Change:       "mouse cursor delta scroll wheel drag rel relative moved overlap penetration",
	Event: `just punched pressed released clicked click hit hits collide collides collided collision
		collisions touching overlaps intersects once jump jumped fired dirty pending first changed`,
	Held:   "down held control",
	Update: "update think paint",
	Fixed:  "fixed physics substep",
	Blend:  "lerp slerp nlerp mix",
	Limit:  "clamp clip limit constrain",
	Lookup: "luaentity entity player child table",

	Camera:    "camera cam view viewer eye lens",
	Body:      "flyer ship player body subject leader swarm vehicle plane aircraft craft drone pilot car",
	Origin:    "from origin source",
	Direction: "dir direction heading dx dz",
	Forward:   "forward forwards fwd front ahead nose facing look lookat lookdir aim gaze fx fz",
	Backward:  "back offset normal arm boom orbit zoom pull recoil retreat third",
	Rear:      "rear rearview mirror behind backward backwards reverse selfie away lookback",
	Toward:    "to toward",
	Rotation:  "rotation orientation rot quat quaternion attitude basis identity upright",
	Matrix:    "m mat matrix",
	Normalize: "normalize normalise normalized normalised unit norm",
	Inverse:   "inverse inv invert unrotate undo un local view reverse mirror counter opposite",
	Flip:      "flip flipped half mirror upside invert inverted reverse pi x",
	Local:     "local relative body object screen map bone attach attached socket",
	Moving:    "move step walk fly spawn place slot world apply transform",
}
