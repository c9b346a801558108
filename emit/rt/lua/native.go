package lua

import "github.com/gimbal-lua/gimbal/emit/rt/core"

// A Native is one of the game's functions, such as input.getNumber, as a script calls it.
// It is looked up at each call, since a host may supply its own.
type Native struct {
	l                       *State
	library, name           string
	libraryCache, nameCache Cache
}

// Native returns the function library.name.
func (l *State) Native(library, name string) Native {
	return Native{l: l, library: library, name: name}
}

// Call calls the function, and returns its first result.
func (n *Native) Call(at core.Site, args ...Value) Value {
	l, indexAt := n.l, at
	library := l.Get(l.Globals(), n.library, &n.libraryCache, at)
	if library.Table() == nil {
		indexAt += core.Site("|global '" + n.library + "'")
	}
	f := l.Get(library, n.name, &n.nameCache, indexAt)
	if !f.IsFunction() {
		at += core.Site("|field '" + n.name + "'")
	}
	return l.CallList(at, f, nil, args...)
}

// CallNumbers calls a function that takes numbers and gives nothing.
func (n *Native) CallNumbers(at core.Site, numbers ...float64) {
	args := make([]Value, 0, 8)
	for _, x := range numbers {
		args = append(args, Float(x))
	}
	n.Call(at, args...)
}

// CallFloat calls a function that gives a number.
func (n *Native) CallFloat(at core.Site, args ...Value) float64 {
	return n.Call(at, args...).GameFloat(at)
}

// CallBool calls a function that gives a boolean.
func (n *Native) CallBool(at core.Site, args ...Value) bool { return n.Call(at, args...).GameBool(at) }

// CallText calls a function that gives a string.
func (n *Native) CallText(at core.Site, args ...Value) string {
	return n.Call(at, args...).GameText(at)
}

// GameFloat takes a result that typed code relies on to be a float.
func (v Value) GameFloat(at core.Site) float64 {
	if !v.IsFloat() {
		raiseUnlikeGame(at, "a float")
	}
	return v.AsFloat()
}

// GameNum is GameFloat for an integer or a float.
func (v Value) GameNum(at core.Site) core.Num {
	if !v.IsNumber() {
		raiseUnlikeGame(at, "a number")
	}
	return v.AsNum()
}

// GameBool is GameFloat for a boolean.
func (v Value) GameBool(at core.Site) bool {
	if v.Kind() != KindBool {
		raiseUnlikeGame(at, "a boolean")
	}
	return v.Truthy()
}

// GameText is GameFloat for a string.
func (v Value) GameText(at core.Site) string {
	if !v.IsString() {
		raiseUnlikeGame(at, "a string")
	}
	return v.AsString()
}

func raiseUnlikeGame(at core.Site, kind string) {
	core.Raise(at, "the host's function must give "+kind+" here, as the game's does")
}
