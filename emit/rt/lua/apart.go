package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// A large program calls these, so that Go does not copy a fast path to each of many thousand places.

// AddApart is [State.Add], never inlined.
//
//go:noinline
func (l *State) AddApart(a, b Value, at core.Site) Value { return l.Add(a, b, at) }

// SubApart is [State.Sub], never inlined.
//
//go:noinline
func (l *State) SubApart(a, b Value, at core.Site) Value { return l.Sub(a, b, at) }

// MulApart is [State.Mul], never inlined.
//
//go:noinline
func (l *State) MulApart(a, b Value, at core.Site) Value { return l.Mul(a, b, at) }

// DivApart is [State.Div], never inlined.
//
//go:noinline
func (l *State) DivApart(a, b Value, at core.Site) Value { return l.Div(a, b, at) }

// EqualApart is [State.Equal], never inlined.
//
//go:noinline
func (l *State) EqualApart(a, b Value, at core.Site) bool { return l.Equal(a, b, at) }

// LessApart is [State.Less], never inlined.
//
//go:noinline
func (l *State) LessApart(a, b Value, at core.Site) bool { return l.Less(a, b, at) }

// GetApart is [State.Get], never inlined.
//
//go:noinline
func (l *State) GetApart(v Value, key string, c *Cache, at core.Site) Value {
	return l.Get(v, key, c, at)
}

// SetApart is [State.Set], never inlined.
//
//go:noinline
func (l *State) SetApart(v Value, key string, x Value, c *Cache, at core.Site) {
	l.Set(v, key, x, c, at)
}

// ItemApart is [State.Item], never inlined.
//
//go:noinline
func (l *State) ItemApart(v Value, i int64, at core.Site) Value { return l.Item(v, i, at) }

// IndexApart is [State.Index], never inlined.
//
//go:noinline
func (l *State) IndexApart(v, key Value, at core.Site) Value { return l.Index(v, key, at) }

// Call0Apart is [State.Call0], never inlined.
//
//go:noinline
func (l *State) Call0Apart(at core.Site, f Value) Value { return l.Call0(at, f) }

// Call1Apart is [State.Call1], never inlined.
//
//go:noinline
func (l *State) Call1Apart(at core.Site, f, a Value) Value { return l.Call1(at, f, a) }

// Call2Apart is [State.Call2], never inlined.
//
//go:noinline
func (l *State) Call2Apart(at core.Site, f, a, b Value) Value { return l.Call2(at, f, a, b) }

// Call3Apart is [State.Call3], never inlined.
//
//go:noinline
func (l *State) Call3Apart(at core.Site, f, a, b, c Value) Value { return l.Call3(at, f, a, b, c) }

// Call4Apart is [State.Call4], never inlined.
//
//go:noinline
func (l *State) Call4Apart(at core.Site, f, a, b, c, d Value) Value {
	return l.Call4(at, f, a, b, c, d)
}
