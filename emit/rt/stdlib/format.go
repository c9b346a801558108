package stdlib

import (
	"math"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

func stringFormat(l *lua.State, n int, a, b, c, d lua.Value) (lua.Value, int) {
	format, args := l.CheckString(a, 1, n), l.Varargs(1, n, a, b, c, d)
	var room [128]byte
	buf := room[:0]
	for position := 2; ; {
		percent := strings.IndexByte(format, '%')
		if percent < 0 {
			return fresh(l, string(append(buf, format...))), 1
		}
		buf, format = append(buf, format[:percent]...), format[percent+1:]
		if strings.HasPrefix(format, "%") {
			buf, format = append(buf, '%'), format[1:]
			continue
		}
		if position > n {
			panic(l.ArgError(position, "no value"))
		}
		spec, length := readSpec(l, format)
		buf = appendFormatted(l, buf, spec, length == 1, args[position-2], position)
		format = format[length:]
		position++
	}
}

// readSpec reads a conversion after its %, and returns how long it is.
func readSpec(l *lua.State, text string) (spec numeral.Spec, length int) {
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
	allowed, known := flagsFor(l, spec.Verb)
	if !known || length > 0 && !allowsSpec(l, spec, text[:flags], allowed) {
		panic(specError(l, text, spec, flags))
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
func flagsFor(l *lua.State, verb byte) (allowed string, known bool) {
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
		return "-+ #0.", l.IsIn(lua.Since52 | lua.InJIT)
	case 's':
		return "-.", true
	case 'c':
		return "-", true
	case 'p':
		return "-", l.IsIn(lua.Since54 | lua.InJIT)
	case '*':
		return "", l.Dialect() == core.Luau
	}
	return "", verb == 'q'
}

const maxFlags = 5

func allowsSpec(l *lua.State, spec numeral.Spec, flags, allowed string) bool {
	if l.Dialect() < core.Lua54 {
		return len(flags) <= maxFlags
	}
	return allowed != "" && len(flags) < 20 && strings.TrimLeft(flags, allowed) == "" &&
		(spec.Precision < 0 || strings.HasSuffix(allowed, "."))
}

func specError(l *lua.State, text string, spec numeral.Spec, flags int) *lua.Error {
	modifiers := len(text) - len(strings.TrimLeft(text, "-+ #0123456789."))
	form := "%" + text[:min(modifiers+1, len(text))]
	_, known := flagsFor(l, form[len(form)-1])
	switch {
	case l.Dialect() < core.Lua54 && flags > maxFlags:
		return l.Fault("invalid format (repeated flags)")
	case l.Dialect() < core.Lua54 && spec.Verb-'0' < 10:
		return l.Fault("invalid format (width or precision too long)")
	case l.Dialect() < core.Lua54:
		return l.Fault("invalid option '%" + strings.Trim(core.OneByte(spec.Verb), "\x00") + "' to 'format'")
	case modifiers > 20:
		return l.Fault("invalid format (too long)")
	case strings.HasSuffix(form, "q"):
		return l.Fault("specifier '%q' cannot have modifiers")
	case known:
		return l.Fault("invalid conversion specification: '" + form + "'")
	}
	return l.Fault("invalid conversion '" + form + "' to 'format'")
}

// appendFormatted appends v, which is argument i. A bare spec is only a verb.
func appendFormatted(l *lua.State, buf []byte, spec numeral.Spec, bare bool, v lua.Value, i int) []byte {
	switch spec.Verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if bare && spec.Verb == 'd' && v.IsInt() {
			return strconv.AppendInt(buf, v.AsInt(), 10)
		}
		return spec.AppendInt(buf, checkFormatInt(l, v, spec.Verb, i))
	case 'c':
		spec.Precision = -1
		return spec.AppendText(buf, core.OneByte(byte(l.CheckInt(v, i, i))))
	case 's', '*':
		return spec.AppendText(buf, checkFormatText(l, v, spec.Verb, bare, i))
	case 'q':
		return appendLiteral(l, buf, v, i)
	case 'p':
		if kind := v.Kind(); kind < lua.KindString || kind >= lua.KindInt {
			return spec.AppendText(buf, "(null)")
		}
		return spec.AppendText(buf, v.Address())
	}
	f := l.CheckFloat(v, i, i)
	if spec.TiesAway = l.Dialect() == core.LuaJIT; spec.TiesAway && f != f {
		f, spec.Plus = math.NaN(), false
	}
	return spec.AppendFloat(buf, f)
}

func checkFormatInt(l *lua.State, v lua.Value, verb byte, i int) int64 {
	if l.Dialect().HasIntegers() {
		return l.CheckInt(v, i, i)
	}
	f, signed := l.CheckFloat(v, i, i), verb == 'd' || verb == 'i'
	switch {
	case !signed && f >= 0x1p63 && f < 0x1p64:
		return int64(uint64(f))
	case l.Dialect() != core.Lua52:
	case signed && !(f >= -0x1p63 && f < 0x1p63):
		panic(l.ArgError(i, "not a number in proper range"))
	case !signed && !(f > -1 && f < 0x1p64):
		panic(l.ArgError(i, "not a non-negative number in proper range"))
	}
	return core.Truncate(f)
}

func checkFormatText(l *lua.State, v lua.Value, verb byte, bare bool, i int) string {
	var text string
	if v.IsString() || verb == 's' && l.IsIn(lua.In51|lua.InLuau) {
		text = l.CheckString(v, i, i)
	} else {
		text = l.ToString(v, l.Where(1))
	}
	if !bare && l.Dialect() >= core.Lua53 && strings.IndexByte(text, 0) >= 0 {
		panic(l.ArgError(i, "string contains zeros"))
	}
	return text
}

// appendLiteral is %q.
func appendLiteral(l *lua.State, buf []byte, v lua.Value, i int) []byte {
	switch {
	case l.Dialect() == core.LuaJIT:
		return appendQuoted(l, buf, l.ToString(v, l.Where(1)))
	case v.IsString() || l.Dialect() < core.Lua53:
		return appendQuoted(l, buf, l.CheckString(v, i, i))
	case v.IsInt() && v.AsInt() == math.MinInt64:
		return append(buf, "0x8000000000000000"...)
	case v.IsInt() || v.Kind() <= lua.KindBool:
		return append(buf, v.String()...)
	case !v.IsFloat():
		panic(l.ArgError(i, "value has no literal form"))
	case l.Dialect() == core.Lua53:
	case v.AsFloat() != v.AsFloat():
		return append(buf, "(0/0)"...)
	case v.AsFloat() > math.MaxFloat64:
		return append(buf, "1e9999"...)
	case v.AsFloat() < -math.MaxFloat64:
		return append(buf, "-1e9999"...)
	}
	return numeral.Spec{Precision: -1, Verb: 'a'}.AppendFloat(buf, v.AsFloat())
}

func appendQuoted(l *lua.State, buf []byte, s string) []byte {
	old := l.IsIn(lua.In51 | lua.InLuau)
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
