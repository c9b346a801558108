package rt

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
)

func stringFormat(l *State, n int, a, b, c, d Value) (Value, int) {
	format, args := l.checkString(a, 1, n), l.Varargs(1, n, a, b, c, d)
	var room [128]byte
	buf := room[:0]
	for position := 2; ; {
		percent := strings.IndexByte(format, '%')
		if percent < 0 {
			return String(string(append(buf, format...))), 1
		}
		buf, format = append(buf, format[:percent]...), format[percent+1:]
		if strings.HasPrefix(format, "%") {
			buf, format = append(buf, '%'), format[1:]
			continue
		}
		if position > n {
			panic(l.argError(position, "no value"))
		}
		spec, length := l.readSpec(format)
		buf = l.appendFormatted(buf, spec, length == 1, args[position-2], position)
		format = format[length:]
		position++
	}
}

// readSpec reads a conversion after its %, and returns how long it is.
func (l *State) readSpec(text string) (spec numeral.Spec, length int) {
	flags := 0
flags:
	for ; flags < len(text); flags++ {
		switch text[flags] {
		case '-':
			spec.Left = true
		case '+':
			spec.Plus = true
		case ' ':
			spec.Space = true
		case '#':
			spec.Alternate = true
		case '0':
			spec.Zero = true
		default:
			break flags
		}
	}
	spec.Width, length = readTwoDigits(text, flags)
	if spec.Precision = -1; length < len(text) && text[length] == '.' {
		spec.Precision, length = readTwoDigits(text, length+1)
	}
	if length < len(text) {
		spec.Verb = text[length]
	}
	allowed, known := l.flagsFor(spec.Verb)
	if !known || length > 0 && !l.allowsSpec(spec, text[:flags], allowed) {
		panic(l.specError(text, spec, flags))
	}
	return spec, length + 1
}

func readTwoDigits(text string, at int) (value, end int) {
	for end = at; end < min(at+2, len(text)) && text[end]-'0' < 10; end++ {
		value = value*10 + int(text[end]-'0')
	}
	return value, end
}

// flagsFor returns the flags that Lua 5.4 allows with a verb, with a dot if it
// allows a precision, and whether this dialect has the verb.
func (l *State) flagsFor(verb byte) (allowed string, known bool) {
	switch verb {
	case 'd', 'i':
		return "-+0 .", true
	case 'u':
		return "-0.", true
	case 'o', 'x', 'X':
		return "-#0.", true
	case 'e', 'E', 'f', 'g', 'G':
		return "-+ #0.", true
	case 'a', 'A':
		return "-+ #0.", l.isIn(since52 | inJIT)
	case 's':
		return "-.", true
	case 'c':
		return "-", true
	case 'p':
		return "-", l.isIn(in54 | inJIT)
	case '*':
		return "", l.dialect == Luau
	}
	return "", verb == 'q'
}

const maxFlags = 5

func (l *State) allowsSpec(spec numeral.Spec, flags, allowed string) bool {
	if l.dialect < Lua54 {
		return len(flags) <= maxFlags
	}
	return allowed != "" && len(flags) < 20 && strings.TrimLeft(flags, allowed) == "" &&
		(spec.Precision < 0 || strings.HasSuffix(allowed, "."))
}

func (l *State) specError(text string, spec numeral.Spec, flags int) *Error {
	modifiers := len(text) - len(strings.TrimLeft(text, "-+ #0123456789."))
	form := "%" + text[:min(modifiers+1, len(text))]
	_, known := l.flagsFor(form[len(form)-1])
	switch {
	case l.dialect < Lua54 && flags > maxFlags:
		return l.fault("invalid format (repeated flags)")
	case l.dialect < Lua54 && spec.Verb-'0' < 10:
		return l.fault("invalid format (width or precision too long)")
	case l.dialect < Lua54:
		return l.fault("invalid option '%" + strings.Trim(oneByte(spec.Verb), "\x00") + "' to 'format'")
	case modifiers > 20:
		return l.fault("invalid format (too long)")
	case strings.HasSuffix(form, "q"):
		return l.fault("specifier '%q' cannot have modifiers")
	case known:
		return l.fault("invalid conversion specification: '" + form + "'")
	}
	return l.fault("invalid conversion '" + form + "' to 'format'")
}

// appendFormatted appends v, which is argument i. A bare spec is only a verb.
func (l *State) appendFormatted(buf []byte, spec numeral.Spec, bare bool, v Value, i int) []byte {
	switch spec.Verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if bare && spec.Verb == 'd' && v.IsInt() {
			return strconv.AppendInt(buf, v.AsInt(), 10)
		}
		return spec.AppendInt(buf, l.checkFormatInt(v, spec.Verb, i))
	case 'c':
		spec.Precision = -1
		return spec.AppendText(buf, oneByte(byte(l.checkInt(v, i, i))))
	case 's', '*':
		return spec.AppendText(buf, l.checkFormatText(v, spec.Verb, bare, i))
	case 'q':
		return l.appendLiteral(buf, v, i)
	case 'p':
		if kind := v.Kind(); kind < KindString || kind >= KindInt {
			return spec.AppendText(buf, "(null)")
		}
		return spec.AppendText(buf, v.address())
	}
	f := l.checkFloat(v, i, i)
	if spec.TiesAway = l.dialect == LuaJIT; spec.TiesAway && f != f {
		f, spec.Plus = math.NaN(), false
	}
	return spec.AppendFloat(buf, f)
}

func (l *State) checkFormatInt(v Value, verb byte, i int) int64 {
	if l.dialect.HasIntegers() {
		return l.checkInt(v, i, i)
	}
	f, signed := l.checkFloat(v, i, i), verb == 'd' || verb == 'i'
	switch {
	case !signed && f >= 0x1p63 && f < 0x1p64:
		return int64(uint64(f))
	case l.dialect != Lua52:
	case signed && !(f >= -0x1p63 && f < 0x1p63):
		panic(l.argError(i, "not a number in proper range"))
	case !signed && !(f > -1 && f < 0x1p64):
		panic(l.argError(i, "not a non-negative number in proper range"))
	}
	return truncate(f)
}

func (l *State) checkFormatText(v Value, verb byte, bare bool, i int) string {
	var text string
	if v.IsString() || verb == 's' && l.isIn(in51|inLuau) {
		text = l.checkString(v, i, i)
	} else {
		text = l.ToString(v, l.where(1))
	}
	if !bare && l.dialect >= Lua53 && strings.IndexByte(text, 0) >= 0 {
		panic(l.argError(i, "string contains zeros"))
	}
	return text
}

// appendLiteral is %q.
func (l *State) appendLiteral(buf []byte, v Value, i int) []byte {
	switch {
	case l.dialect == LuaJIT:
		return l.appendQuoted(buf, l.ToString(v, l.where(1)))
	case v.IsString() || l.dialect < Lua53:
		return l.appendQuoted(buf, l.checkString(v, i, i))
	case v.IsInt() && v.AsInt() == math.MinInt64:
		return append(buf, "0x8000000000000000"...)
	case v.IsInt() || v.Kind() <= KindBool:
		return append(buf, v.String()...)
	case !v.IsFloat():
		panic(l.argError(i, "value has no literal form"))
	case l.dialect == Lua53:
	case v.n != v.n:
		return append(buf, "(0/0)"...)
	case v.n > math.MaxFloat64:
		return append(buf, "1e9999"...)
	case v.n < -math.MaxFloat64:
		return append(buf, "-1e9999"...)
	}
	return numeral.Spec{Precision: -1, Verb: 'a'}.AppendFloat(buf, v.n)
}

func (l *State) appendQuoted(buf []byte, s string) []byte {
	old := l.isIn(in51 | inLuau)
	buf = append(buf, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\' || c == '\n':
			buf = append(buf, '\\', c)
		case old && c == '\r':
			buf = append(buf, `\r`...)
		case c >= ' ' && c != 0x7f || old && c != 0:
			buf = append(buf, c)
		case old || i+1 < len(s) && s[i+1]-'0' < 10:
			buf = append(buf, '\\', '0'+c/100, '0'+c/10%10, '0'+c%10)
		default:
			buf = strconv.AppendInt(append(buf, '\\'), int64(c), 10)
		}
	}
	return append(buf, '"')
}
