package parse

// Limits on the shape of a script. They bound the depth of every tree, so code
// that reads trees may recurse.
const (
	// MaxNesting is how deep blocks, brackets and XML elements may nest.
	MaxNesting = 200
	// MaxChain is how many operators, calls and fields one expression may string together.
	MaxChain = 250_000
)
