package rt

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/pack"
)

func (l *State) nextPackItem(format *pack.Format, offset int) pack.Item {
	item, err := format.Next(offset)
	if _, blamesFormat := err.(pack.ArgumentError); blamesFormat {
		panic(l.argError(1, err.Error()))
	} else if err != nil {
		panic(l.fault(err.Error()))
	}
	return item
}

func stringPack(l *State, n int, a, b, c, d Value) (Value, int) {
	format, args := pack.New(l.checkString(a, 1, n)), l.arguments(n, a, b, c, d)
	var buf []byte
	for i := 1; !format.Done(); {
		item := l.nextPackItem(&format, len(buf))
		l.checkSize(len(buf) + item.Padding + item.Size)
		if buf = append(buf, make([]byte, item.Padding)...); item.Kind != pack.Nothing {
			buf = l.appendPacked(buf, &format, item, At(args, i), i+1)
			i++
		}
	}
	return String(frozen(buf)), 1
}

// appendPacked appends v, which is argument i.
func (l *State) appendPacked(buf []byte, format *pack.Format, item pack.Item, v Value, i int) []byte {
	bits := 8 * item.Size
	switch item.Kind {
	case pack.Signed, pack.Unsigned:
		n, signed := l.checkInt(v, i, i), item.Kind == pack.Signed
		if signed && n>>(bits-1) != n>>63 {
			panic(l.argError(i, "integer overflow"))
		} else if !signed && uint64(n)>>bits != 0 {
			panic(l.argError(i, "unsigned overflow"))
		}
		return format.AppendInt(buf, n, item.Size, signed)
	case pack.Float:
		f := l.checkFloat(v, i, i)
		if item.Size == 4 {
			return format.AppendInt(buf, int64(math.Float32bits(float32(f))), 4, false)
		}
		return format.AppendInt(buf, int64(math.Float64bits(f)), 8, false)
	}
	switch s := l.checkString(v, i, i); {
	case item.Kind == pack.Fixed && len(s) > item.Size:
		panic(l.argError(i, "string longer than given size"))
	case item.Kind == pack.Fixed:
		return append(append(buf, s...), make([]byte, item.Size-len(s))...)
	case item.Kind == pack.Counted && uint64(len(s))>>bits != 0:
		panic(l.argError(i, "string length does not fit in given size"))
	case item.Kind == pack.Counted:
		return append(format.AppendInt(buf, int64(len(s)), item.Size, false), s...)
	case strings.IndexByte(s, 0) >= 0:
		panic(l.argError(i, "string contains zeros"))
	default:
		return append(append(buf, s...), 0)
	}
}

func stringPackSize(l *State, n int, v, _, _, _ Value) (Value, int) {
	size := 0
	for format := pack.New(l.checkString(v, 1, n)); !format.Done(); {
		item := l.nextPackItem(&format, size)
		if item.Kind == pack.Counted || item.Kind == pack.Terminated {
			panic(l.argError(1, "variable-length format"))
		}
		if size > maxString-item.Padding-item.Size {
			panic(l.argError(1, "format result too large"))
		}
		size += item.Padding + item.Size
	}
	return l.Whole(int64(size)), 1
}

func stringUnpack(l *State, n int, a, b, position, _ Value) (Value, int) {
	format, data := pack.New(l.checkString(a, 1, n)), l.checkString(b, 2, n)
	start := startOffset(l.optInt(position, 3, 1), len(data))
	if start > int64(len(data)) {
		panic(l.argError(3, "initial position out of string"))
	}
	results, rest := make([]Value, 0, 8), data[start:]
	for !format.Done() {
		item := l.nextPackItem(&format, len(data)-len(rest))
		if item.Padding+item.Size > len(rest) {
			panic(l.argError(2, "data string too short"))
		}
		if rest = rest[item.Padding:]; item.Kind != pack.Nothing {
			var v Value
			v, rest = l.unpackItem(&format, item.Kind, rest[:item.Size], rest[item.Size:])
			results = append(results, v)
		}
	}
	return l.ReturnList(append(results, l.Whole(int64(len(data)-len(rest)+1))))
}

// unpackItem returns the value that begins with head, and the data after it.
func (l *State) unpackItem(format *pack.Format, kind pack.Kind, head, rest string) (Value, string) {
	switch kind {
	case pack.Fixed:
		return String(head), rest
	case pack.Terminated:
		s, after, found := strings.Cut(rest, "\x00")
		if !found {
			panic(l.argError(2, "unfinished string for format 'z'"))
		}
		return String(s), after
	}
	switch n, fits := format.Int(head, kind == pack.Signed); {
	case !fits:
		panic(l.fault(strconv.Itoa(len(head)) + "-byte integer does not fit into Lua Integer"))
	case kind == pack.Float && len(head) == 4:
		return Float(float64(math.Float32frombits(uint32(n)))), rest
	case kind == pack.Float:
		return Float(math.Float64frombits(uint64(n))), rest
	case kind != pack.Counted:
		return l.Whole(n), rest
	case uint64(n) > uint64(len(rest)):
		panic(l.argError(2, "data string too short"))
	default:
		return String(rest[:n]), rest[n:]
	}
}
