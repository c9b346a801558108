package rt

// Quat is the Lua table {x=, y=, z=, w=}, LÖVR's quaternion and nanos world's
// Quat. The zero value is not a rotation: the identity is Quat{W: 1}.
type Quat struct{ X, Y, Z, W float64 }
