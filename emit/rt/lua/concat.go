package lua

import (
	"unsafe"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

// Len returns #v.
func (l *State) Len(v Value, at core.Site) Value {
	if t := v.Table(); t != nil {
		if !t.Has(EventLen) || l.dialect <= core.LuaJIT {
			return l.Whole(t.Len())
		}
	} else if v.IsString() {
		return l.Whole(int64(len(v.AsString())))
	}
	if handler := l.Metamethod(v, EventLen); !handler.IsNil() {
		return l.Call2(at, handler, v, v)
	}
	panic(l.operandError(at, "get length of", v, 0))
}

func (v Value) IsTextOrNumber() bool { return v.IsNumber() || v.IsString() }

// Concat returns parts[0] .. parts[1] .. and so on, of at least two parts. The
// site may spell each of them.
func (l *State) Concat(at core.Site, parts ...Value) Value {
	size := 0
	for _, part := range parts {
		if !part.IsString() {
			return l.concatMixed(at, parts)
		}
		size += len(part.AsString())
	}
	buf, kept := l.concatBuffer(at, parts[0], size)
	for _, part := range parts[kept:] {
		buf = append(buf, part.AsString()...)
	}
	return l.concatenated(buf)
}

// longString is the length from which a string is worth extending in place.
const longString = 128

// concatBuffer returns room for size bytes. If first is the last long result, the
// room may already hold it (kept is then 1), so that s = s .. x takes linear time.
func (l *State) concatBuffer(at core.Site, first Value, size int) (buf []byte, kept int) {
	switch {
	case size > core.MaxString:
		panic(ErrorAt(at, "string length overflow"))
	case l.meter != nil && int64(size) > l.meter.limit:
		l.interrupt(at, ErrMemory)
	case first.p != unsafe.Pointer(unsafe.SliceData(l.growing)) || len(first.AsString()) != len(l.growing):
		return make([]byte, 0, size), 0
	case size <= cap(l.growing):
		return l.growing, 1
	}
	return make([]byte, 0, size+size/2), 0
}

func (l *State) concatenated(buf []byte) Value {
	if len(buf) >= longString {
		l.growing = buf
	}
	return l.Weigh(String(core.Frozen(buf)))
}

// concatMixed is Concat with numbers or metamethods.
func (l *State) concatMixed(at core.Site, parts []Value) Value {
	last := len(parts) - 1
	right := parts[last]
	for i := last; i > 0; {
		start := i
		for start > 0 && right.IsTextOrNumber() && parts[start-1].IsTextOrNumber() {
			start--
		}
		if start < i {
			right, i = l.join(at, parts[start:i], right), start
			continue
		}
		i--
		handler := l.eitherMetamethod(parts[i], right, eventConcat)
		switch {
		case !handler.IsNil():
			right = l.Call2(at, handler, parts[i], right)
		case parts[i].IsTextOrNumber():
			panic(l.operandError(at, "concatenate", right, i+1))
		default:
			panic(l.operandError(at, "concatenate", parts[i], i))
		}
	}
	return right
}

// join concatenates strings and numbers.
func (l *State) join(at core.Site, parts []Value, last Value) Value {
	var room [longString]byte
	buf, first := room[:0], parts[0]
	isLong := first.IsString() && len(first.AsString()) >= longString
	if isLong {
		parts = parts[1:]
	}
	for _, part := range parts {
		buf = AppendText(l.dialect, buf, part)
	}
	joined := String(string(AppendText(l.dialect, buf, last)))
	if isLong {
		return l.Concat(at, first, joined)
	}
	return l.Weigh(joined)
}
