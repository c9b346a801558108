package stdlib

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/pack"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

func nextPackItem(l *lua.State, format *pack.Format, offset int) pack.Item {
	item, err := format.Next(offset)
	if _, blamesFormat := err.(pack.ArgumentError); blamesFormat {
		panic(l.ArgError(1, err.Error()))
	} else if err != nil {
		panic(l.Fault(err.Error()))
	}
	return item
}

func stringPack(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	format, args := pack.New(l.CheckString(a, 1, n)), l.Arguments(n, a, b, c, d)
	var buf []byte
	for i := 1; !format.Done(); {
		item := nextPackItem(l, &format, len(buf))
		checkSize(l, len(buf)+item.Padding+item.Size)
		if buf = append(buf, make([]byte, item.Padding)...); item.Kind != pack.Nothing {
			buf = appendPacked(l, buf, &format, item, lua.At(args, i), i+1)
			i++
		}
	}
	return fresh(l, core.Frozen(buf)), 1
}

// appendPacked appends v, which is argument i.
func appendPacked(l *lua.State, buf []byte, format *pack.Format, item pack.Item, v lua.Value, i int) []byte {
	bits := 8 * item.Size
	switch item.Kind {
	case pack.Signed, pack.Unsigned:
		n, signed := l.CheckInt(v, i, i), item.Kind == pack.Signed
		if signed && n>>(bits-1) != n>>63 {
			panic(l.ArgError(i, "integer overflow"))
		} else if !signed && uint64(n)>>bits != 0 {
			panic(l.ArgError(i, "unsigned overflow"))
		}
		return format.AppendInt(buf, n, item.Size, signed)
	case pack.Float:
		f := l.CheckFloat(v, i, i)
		if item.Size == 4 {
			return format.AppendInt(buf, int64(math.Float32bits(float32(f))), 4, false)
		}
		return format.AppendInt(buf, int64(math.Float64bits(f)), 8, false)
	}
	switch s := l.CheckString(v, i, i); {
	case item.Kind == pack.Fixed && len(s) > item.Size:
		panic(l.ArgError(i, "string longer than given size"))
	case item.Kind == pack.Fixed:
		return append(append(buf, s...), make([]byte, item.Size-len(s))...)
	case item.Kind == pack.Counted && uint64(len(s))>>bits != 0:
		panic(l.ArgError(i, "string length does not fit in given size"))
	case item.Kind == pack.Counted:
		return append(format.AppendInt(buf, int64(len(s)), item.Size, false), s...)
	case strings.IndexByte(s, 0) >= 0:
		panic(l.ArgError(i, "string contains zeros"))
	default:
		return append(append(buf, s...), 0)
	}
}

func stringPackSize(l *lua.State, n int, v, _, _, _ lua.Value) (lua.Value, int) {
	size := 0
	for format := pack.New(l.CheckString(v, 1, n)); !format.Done(); {
		item := nextPackItem(l, &format, size)
		if item.Kind == pack.Counted || item.Kind == pack.Terminated {
			panic(l.ArgError(1, "variable-length format"))
		}
		if size > core.MaxString-item.Padding-item.Size {
			panic(l.ArgError(1, "format result too large"))
		}
		size += item.Padding + item.Size
	}
	return l.Whole(int64(size)), 1
}

func stringUnpack(l *lua.State, n int, a, b, position, _ lua.Value) (lua.Value, int) {
	format, data := pack.New(l.CheckString(a, 1, n)), l.CheckString(b, 2, n)
	start := core.StartOffset(l.OptInt(position, 3, 1), len(data))
	if start > int64(len(data)) {
		panic(l.ArgError(3, "initial position out of string"))
	}
	results, rest := make([]lua.Value, 0, 8), data[start:]
	for !format.Done() {
		item := nextPackItem(l, &format, len(data)-len(rest))
		if item.Padding+item.Size > len(rest) {
			panic(l.ArgError(2, "data string too short"))
		}
		if rest = rest[item.Padding:]; item.Kind != pack.Nothing {
			var v lua.Value
			v, rest = unpackItem(l, &format, item.Kind, rest[:item.Size], rest[item.Size:])
			results = append(results, v)
		}
	}
	return l.ReturnList(append(results, l.Whole(int64(len(data)-len(rest)+1))))
}

// unpackItem returns the value that begins with head, and the data after it.
func unpackItem(l *lua.State, format *pack.Format, kind pack.Kind, head, rest string) (lua.Value, string) {
	switch kind {
	case pack.Fixed:
		return lua.String(head), rest
	case pack.Terminated:
		s, after, found := strings.Cut(rest, "\x00")
		if !found {
			panic(l.ArgError(2, "unfinished string for format 'z'"))
		}
		return lua.String(s), after
	}
	switch n, fits := format.Int(head, kind == pack.Signed); {
	case !fits:
		panic(l.Fault(strconv.Itoa(len(head)) + "-byte integer does not fit into Lua Integer"))
	case kind == pack.Float && len(head) == 4:
		return lua.Float(float64(math.Float32frombits(uint32(n)))), rest
	case kind == pack.Float:
		return lua.Float(math.Float64frombits(uint64(n))), rest
	case kind != pack.Counted:
		return l.Whole(n), rest
	case uint64(n) > uint64(len(rest)):
		panic(l.ArgError(2, "data string too short"))
	default:
		return lua.String(rest[:n]), rest[n:]
	}
}
