// Package rt is what the runtime of gimbal's generated Go offers to Go programs.
// Its names keep their meaning in later releases, and it imports only the
// standard library.
//
//   - The maths: [Vec2], [Vec3], [Quat], [Rotator], the functions over them and
//     over numbers, and each engine's.
//   - The host API: Value, Table, Host, Error, and Option with the With functions.
//   - The Stormworks controller: Properties, Screen and Canvas.
//
// A generated copy always has the maths, and each other part if a script needs it.
// The packages in the folders below are for generated code, and may change in
// any release.
package rt
