// Package golden holds the tests that compile Lua, build the Go and run it.
//
//   - The programs and benchmarks in corpus must print what their dialect's
//     interpreter printed, which is kept beside each as NAME.out. The programs
//     run typed, dynamic and interpreted.
//   - The packages in internal/expected are generated Go, kept so that changes
//     to it are seen in review. Their own tests call it.
//   - Random programs must print the same typed, dynamic and interpreted.
//   - Random library modules, and those in corpus/libraries, must do for a Go
//     host what they do for a Lua one.
//   - The examples in README.md and docs must compile and run.
//
// "go test ./golden -update" writes the expected Go again, and records the
// outputs again from the interpreters.
package golden
