package infer

// A Tuple describes a list of values: arguments, results or "...".
type Tuple struct {
	// Types has the first values' types, which include nil where the list may be shorter.
	Types []Type
	Min   int  // the least length
	Rest  Type // the type of any further values
	Never bool // there is no list: a call does not return
}

var noReturn = Tuple{Never: true}

// Fixed returns the tuple of exactly these values.
func Fixed(types ...Type) Tuple {
	for _, t := range types {
		if t.Never() {
			return noReturn
		}
	}
	return Tuple{Types: types, Min: len(types)}
}

// At returns the type of value i, counting a missing one as nil.
func (t Tuple) At(i int) Type {
	switch {
	case t.Never:
		return Type{}
	case i < len(t.Types):
		return t.Types[i]
	}
	return Join(t.Rest, Of(Nil))
}

// IsFixed reports whether the length is known.
func (t Tuple) IsFixed() bool { return t.Min == len(t.Types) && !t.IsOpen() }

// IsOpen reports whether the length has no bound.
func (t Tuple) IsOpen() bool { return !t.Rest.Never() }

// Take cuts or pads t to n values.
func (t Tuple) Take(n int) Tuple {
	if t.Never {
		return t
	}
	types := make([]Type, n)
	for i := range types {
		types[i] = t.At(i)
	}
	return Tuple{Types: types, Min: n}
}

// Skip drops the first n values.
func (t Tuple) Skip(n int) Tuple {
	t.Types, t.Min = t.Types[min(n, len(t.Types)):], max(t.Min-n, 0)
	return t
}

// After returns t with some values before it.
func (t Tuple) After(first ...Type) Tuple {
	if t.Never || Fixed(first...).Never {
		return noReturn
	}
	t.Types, t.Min = append(first[:len(first):len(first)], t.Types...), t.Min+len(first)
	return t
}

// all returns the type of any value in t.
func (t Tuple) all() Type {
	all := t.Rest
	for _, each := range t.Types {
		all = Join(all, each)
	}
	return all
}

func (t Tuple) mapped(f func(Type) Type) Tuple {
	types := make([]Type, len(t.Types))
	for i, each := range t.Types {
		types[i] = f(each)
	}
	t.Types, t.Rest = types, f(t.Rest)
	return t
}

func joinTuples(a, b Tuple) Tuple {
	if a.Never {
		return b
	}
	if b.Never {
		return a
	}
	joined := Tuple{Types: make([]Type, max(len(a.Types), len(b.Types))), Min: min(a.Min, b.Min), Rest: Join(a.Rest, b.Rest)}
	for i := range joined.Types {
		joined.Types[i] = Join(a.At(i), b.At(i))
	}
	return joined
}

func (t Tuple) covers(other Tuple) bool {
	if other.Never || t.Never {
		return other.Never
	}
	if other.Min < t.Min || len(other.Types) > len(t.Types) || !t.Rest.Covers(other.Rest) {
		return false
	}
	for i, each := range t.Types {
		if !each.Covers(other.At(i)) {
			return false
		}
	}
	return true
}

// A Count is how many values of a list are used: a number, or one of these.
type Count int

const (
	// Exact is all values, where their number matters.
	Exact Count = -1
	// Padded is all values, where nils at the end change nothing.
	Padded Count = -2
)

// Less returns what is still wanted after n values.
func (c Count) Less(n int) Count {
	if c < 0 {
		return c
	}
	return max(c-Count(n), 0)
}
