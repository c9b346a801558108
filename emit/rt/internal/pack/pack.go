// Package pack reads the format strings of Lua's string.pack, and lays out
// integers as they ask.
package pack

import (
	"errors"
	"math"
	"strconv"
)

// A Kind is what an Item holds.
type Kind uint8

// The kinds of Item.
const (
	Nothing    Kind = iota // only padding, or a setting
	Signed                 // an integer
	Unsigned               // an integer
	Float                  // of 4 or 8 bytes
	Fixed                  // a string of Size bytes
	Counted                // a string after its length, which takes Size bytes
	Terminated             // a string and a zero
)

// An Item is one option of a format.
type Item struct {
	Kind    Kind
	Size    int
	Padding int // zeros that come before it
}

// An ArgumentError is one that Lua blames on the format as an argument.
type ArgumentError string

func (e ArgumentError) Error() string { return string(e) }

// A Format is a format string as it is read. The native layout is that of a
// 64-bit little-endian machine, on every machine.
type Format struct {
	rest      string
	bigEndian bool
	maxAlign  int
}

// New starts to read a format.
func New(format string) Format { return Format{rest: format, maxAlign: 1} }

// Done reports whether the whole format has been read.
func (f *Format) Done() bool { return f.rest == "" }

// Next reads the item that follows offset bytes of data.
func (f *Format) Next(offset int) (Item, error) {
	letter := f.rest[0]
	item, err := f.option()
	align := item.Size
	switch {
	case err != nil:
		return item, err
	case letter == 'x':
		return Item{Padding: 1}, nil
	case letter == 'X':
		var model Item
		if !f.Done() {
			if model, err = f.option(); err != nil {
				return item, err
			}
		}
		if align = model.Size; align == 0 || model.Kind == Fixed {
			return item, ArgumentError("invalid next option for option 'X'")
		}
	}
	if align = min(align, f.maxAlign); align > 1 && item.Kind != Fixed {
		if align&(align-1) != 0 {
			return item, ArgumentError("format asks for alignment not power of 2")
		}
		item.Padding = -offset & (align - 1)
	}
	return item, nil
}

var sizedOptions = [256]Item{
	'b': {Kind: Signed, Size: 1}, 'B': {Kind: Unsigned, Size: 1},
	'h': {Kind: Signed, Size: 2}, 'H': {Kind: Unsigned, Size: 2},
	'i': {Kind: Signed, Size: 4}, 'I': {Kind: Unsigned, Size: 4},
	'l': {Kind: Signed, Size: 8}, 'L': {Kind: Unsigned, Size: 8},
	'j': {Kind: Signed, Size: 8}, 'J': {Kind: Unsigned, Size: 8}, 'T': {Kind: Unsigned, Size: 8},
	'f': {Kind: Float, Size: 4}, 'd': {Kind: Float, Size: 8}, 'n': {Kind: Float, Size: 8},
	's': {Kind: Counted, Size: 8}, 'z': {Kind: Terminated}, 'x': {Size: 1},
}

func (f *Format) option() (item Item, err error) {
	letter := f.rest[0]
	f.rest, item = f.rest[1:], sizedOptions[letter]
	switch letter {
	case 'i', 'I', 's':
		item.Size, err = f.integerSize(item.Size)
	case '!':
		f.maxAlign, err = f.integerSize(8)
	case 'c':
		if item = (Item{Kind: Fixed, Size: f.number(-1)}); item.Size < 0 {
			err = errors.New("missing size for format option 'c'")
		}
	case '<', '=', '>':
		f.bigEndian = letter == '>'
	case ' ', 'X':
	default:
		if item == (Item{}) {
			err = errors.New("invalid format option '" + string([]byte{letter}) + "'")
		}
	}
	return item, err
}

func (f *Format) number(otherwise int) int {
	n, length := 0, 0
	for ; length < len(f.rest) && f.rest[length]-'0' < 10 && n <= (math.MaxInt32-9)/10; length++ {
		n = n*10 + int(f.rest[length]-'0')
	}
	if f.rest = f.rest[length:]; length == 0 {
		return otherwise
	}
	return n
}

func (f *Format) integerSize(otherwise int) (int, error) {
	size := f.number(otherwise)
	if size < 1 || size > 16 {
		return 0, errors.New("integral size (" + strconv.Itoa(size) + ") out of limits [1,16]")
	}
	return size, nil
}

// significance returns the rank of byte i of an integer, where 0 is the lowest.
func (f *Format) significance(i, size int) int {
	if f.bigEndian {
		return size - 1 - i
	}
	return i
}

// AppendInt appends n in size bytes, extending its sign if it is signed.
func (f *Format) AppendInt(buf []byte, n int64, size int, signed bool) []byte {
	for i := range size {
		if shift := 8 * f.significance(i, size); signed {
			buf = append(buf, byte(n>>shift))
		} else {
			buf = append(buf, byte(uint64(n)>>shift))
		}
	}
	return buf
}

// Int reads the integer that fills data, and reports whether it fits 64 bits.
func (f *Format) Int(data string, signed bool) (n int64, fits bool) {
	for i := range len(data) {
		n |= int64(data[i]) << (8 * f.significance(i, len(data)))
	}
	if spare := 64 - 8*len(data); spare >= 0 {
		if signed {
			n = n << spare >> spare
		}
		return n, true
	}
	return n, string(f.AppendInt(nil, n, len(data), signed)) == data
}
