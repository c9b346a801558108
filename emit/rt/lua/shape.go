package lua

import (
	"math/bits"
	"slices"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/hashing"
)

// A shape lists the field names of a table, and so says in which slot each is
// kept. Tables of one script that got the same names in the same order share a
// shape, which lets a Cache skip the search.
type shape struct {
	filter uint64            // filterBit of every key: rules out most absent ones
	events [eventCount]uint8 // the slot of each metamethod, plus 1
	keys   []fieldKey

	index    []uint8 // open addressing: slots plus 1; built once searches are frequent
	searches int
	shared   bool              // by all scripts, so that it must never change
	children map[string]*shape // by the name that they add
	latest   *shape            // the newest child
}

type fieldKey struct {
	name string
	hash uint32
}

const (
	maxFields = 250    // further names go to a table's hash part
	maxShapes = 20_000 // likewise, once a script has made so many shapes
	shortScan = 6      // keys that are quicker to scan than to index
)

var emptyShape = shape{shared: true}

func filterBit(hash uint32) uint64 { return 1 << (hash >> 16 & 63) }

// find returns the slot of a field, or -1.
func (s *shape) find(name string, hash uint32) int {
	if s.filter&filterBit(hash) == 0 {
		return -1
	}
	if s.index != nil {
		for mask, i := uint32(len(s.index)-1), hash; s.index[i&mask] != 0; i++ {
			slot := int(s.index[i&mask]) - 1
			if key := &s.keys[slot]; key.hash == hash && key.name == name {
				return slot
			}
		}
		return -1
	}
	if len(s.keys) > shortScan {
		if s.searches++; s.searches > len(s.keys) {
			s.buildIndex()
		}
	}
	for slot := range s.keys {
		if key := &s.keys[slot]; key.hash == hash && key.name == name {
			return slot
		}
	}
	return -1
}

func (s *shape) buildIndex() {
	s.index = make([]uint8, 2<<bits.Len(uint(len(s.keys))))
	mask := uint32(len(s.index) - 1)
	for slot, key := range s.keys {
		i := key.hash
		for s.index[i&mask] != 0 {
			i++
		}
		s.index[i&mask] = uint8(slot + 1)
	}
}

// addKey appends a name to a shape that no table has yet.
func (s *shape) addKey(name string) {
	hash := hashing.String(name)
	s.keys = append(s.keys, fieldKey{name, hash})
	s.filter |= filterBit(hash)
	if len(name) > 2 && name[:2] == "__" {
		if e := slices.Index(EventNames[:], name); e >= 0 {
			s.events[e] = uint8(len(s.keys))
		}
	}
}

// childShape returns the shape that has the fields of s and then name.
func (l *State) childShape(s *shape, name string) *shape {
	if s.shared {
		s = l.ownShape(s)
	}
	if child := s.children[name]; child != nil {
		return child
	}
	child := &shape{filter: s.filter, events: s.events, keys: s.keys}
	if s.children == nil {
		s.children = map[string]*shape{}
	} else {
		child.keys = slices.Clip(s.keys) // only the first child may append in place
	}
	child.addKey(name)
	s.children[name], s.latest = child, child
	l.shapes++
	return child
}

// share readies s for use by all scripts at once.
func (s *shape) share() {
	if s.shared {
		return
	}
	if s.keys, s.children, s.latest, s.shared = slices.Clip(s.keys), nil, nil, true; len(s.keys) > shortScan {
		s.buildIndex()
	}
}

// ownShape returns where the script keeps the children of a shared shape.
func (l *State) ownShape(s *shape) *shape {
	if s == &emptyShape {
		return &l.rootShape
	}
	if l.ownShapes[s] == nil {
		if l.ownShapes == nil {
			l.ownShapes = map[*shape]*shape{}
		}
		l.ownShapes[s] = &shape{filter: s.filter, events: s.events, keys: s.keys}
	}
	return l.ownShapes[s]
}

// likelySize guesses how many fields a table of this shape will end up with.
func (s *shape) likelySize() int {
	limit := len(s.keys) + 12
	for s.latest != nil && len(s.keys) < limit {
		s = s.latest
	}
	return len(s.keys)
}
