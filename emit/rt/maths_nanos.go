package rt

// Rotator is nanos world's Rotator: three angles in degrees.
type Rotator struct{ Pitch, Yaw, Roll float64 }
