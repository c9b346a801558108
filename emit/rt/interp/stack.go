package interp

import (
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
	"github.com/gimbal-lua/gimbal/parse"
)

// Overflowing Go's stack ends the process, so Lua's "stack overflow" must come
// first. A call of a function that may take much stack counts as several.

// The most stack that the closures of one node take, as measured on amd64.
const (
	plainBytes = 144
	callBytes  = 400
	listBytes  = 700 // for a node that holds several values at once
)

// stackBytes takes nil for a closure that stands for no node of its own.
func stackBytes(n parse.Node) int {
	switch n := n.(type) {
	case *parse.Call, *parse.NumericFor:
		return callBytes
	case *parse.Table, *parse.Interpolation, *parse.GenericFor:
		return listBytes
	case *parse.Binary:
		if n.Op == parse.Concat {
			return callBytes
		}
	case *parse.Local:
		if len(n.Names) > 1 || len(n.Values) > 1 {
			return listBytes
		}
	case *parse.Assign:
		if len(n.Targets) > 1 || len(n.Values) > 1 {
			return listBytes
		}
	case *parse.Return:
		if len(n.Values) > 1 {
			return callBytes
		}
	}
	return plainBytes
}

// descend enters a node, and returns what ascend needs to leave it.
func (c *compiler) descend(n parse.Node) (outside int) {
	outside = c.depth
	c.depth += stackBytes(n)
	c.deepest = max(c.deepest, c.depth)
	return outside
}

func (c *compiler) ascend(outside int) { c.depth = outside }

// extraLevels returns for how many more calls a call must count.
func extraLevels(slots, deepest int) int {
	// Go allows a stack of 512 MiB. The rest of each level's share is for the runtime's part in a call.
	const bytesPerLevel = (512<<20)/lua.MaxDepth - 600
	// A frame may have up to four times the slots that it needs.
	frameBytes := min(4*slots, mostSlots) * int(unsafe.Sizeof(lua.Value{}))
	return (frameBytes + deepest) / bytesPerLevel
}
