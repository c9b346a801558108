package stdlib_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
)

const seed, scale = 1, 1

// infinity makes the NaN that this machine's arithmetic does.
var infinity = math.Inf(1)

// samples holds the arguments that each letter of a signature stands for.
var samples = map[rune][]sample{
	'i': {int64(0), int64(1), int64(2), int64(3), int64(4), int64(7), int64(-1), int64(-2), int64(-5), int64(33), 2.0, "2", nil},
	'n': {
		int64(0), int64(1), int64(-1), int64(3), int64(-7), int64(10), int64(64), int64(1<<53 + 1), int64(math.MaxInt64), int64(math.MinInt64),
		0.0, math.Copysign(0, -1), 0.5, -0.5, 1.0, 2.0, -3.0, 2.5, 0.1, 0.125, 1e15, 100000000000005.0, 1e-7, 123456.789, 0x1p53, 0x1p63, -0x1p63, 1e300,
		math.Inf(1), math.Inf(-1), infinity - infinity, "10", "0x10", " 2.5 ",
	},
	'w': {int64(0), int64(1), int64(-1), int64(5), int64(31), int64(32), int64(0x12345678), int64(0xfedcba98), int64(1 << 40), int64(-77), "12"},
	's': {"", "a", "abc", "Hello, World", "a.b.c", "x\x00y", "héllo wörld €", "\xff\xfe", "\xed\xa0\x80", "\xf8\x88\x80\x80\x80", int64(12), 1.5},
	'x': {
		"1", "-1", " 10 ", "1e2", "1E+2", "1e", "0x", "0x1p4", "0X.8", "0xA.8p-1", "5.", ".5", ".", "", " ", "1 2", "- 1", "+7\n", "1_000", "inf", "nan",
		"-Infinity", "9223372036854775807", "9223372036854775808", "-9223372036854775808", "0xffffffffffffffff", "1e999", "zz", "ff", "-ff", "101", "0b11", "-0", "1f",
	},
	'b': {nil, nil, nil, int64(2), int64(10), int64(16), int64(36), int64(37)},
	't': {
		[]sample{}, []sample{int64(1)}, []sample{int64(3), int64(1), int64(2)}, []sample{"b", "a", "d", "c", "e"},
		[]sample{1.5, "x", int64(2)}, []sample{int64(1), true}, []sample{int64(2), 1.0, int64(1), 2.0, 1.0, int64(2), int64(1)},
	},
	'?': {nil, true, false, int64(1), 3.0, "a", "1", []sample{}, []sample{"x"}},
}

// callsOf makes calls by signatures such as "string.sub:sii". Now and then an
// argument is left out, or is of any type.
func callsOf(r *rand.Rand, each int, signatures ...string) (calls []call) {
	for _, signature := range signatures {
		name, letters, _ := strings.Cut(signature, ":")
		for range each * scale {
			c := call{function: name}
			odd, omits := r.IntN(10), r.IntN(2) == 0
			for i, letter := range letters {
				if i == odd && omits {
					break
				} else if i == odd {
					letter = '?'
				}
				c.args = append(c.args, pick(r, samples[letter]...))
			}
			calls = append(calls, c)
		}
	}
	return calls
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// jumble joins up to most of the pieces, which are separated by bars.
func jumble(r *rand.Rand, most int, pieces string) (text string) {
	for range r.IntN(most + 1) {
		text += pick(r, strings.Split(pieces, "|")...)
	}
	return text
}

func TestOperatorsAgainstInterpreters(t *testing.T) {
	compareCalls(t, func(r *rand.Rand, d core.Dialect) []call {
		calls := callsOf(r, 150, "a + b:nn", "a - b:nn", "a * b:nn", "a / b:nn", "a % b:nn", "a == b:nn", "a < b:nn",
			"a <= b:nn", "a .. b:nn", "-a:n")
		calls = append(calls, callsOf(r, 40, "a + b:??", "a < b:??", "a <= b:ss", "a == b:??", "a .. b:??", "#a:?", "a[b]:?i")...)
		if d.HasIntegers() {
			calls = append(calls, callsOf(r, 120, "a // b:nn", "a & b:nn", "a | b:nn", "a ~ b:??", "a << b:nn", "a >> b:nn", "~a:n")...)
		}
		return calls
	})
}

func TestLibraryAgainstInterpreters(t *testing.T) {
	compareCalls(t, func(r *rand.Rand, _ core.Dialect) []call {
		return append(callsOf(r, 200, "tonumber:xb", "tonumber:x"), callsOf(r, 30,
			"assert:??", "error:?i", "rawequal:nn", "rawget:tn", "rawset:tn?", "rawlen:?", "select:i???", "tostring:n", "type:?", "unpack:tii",
			"string.byte:sii", "string.char:ii", "string.len:s", "string.lower:s", "string.upper:s", "string.rep:sis",
			"string.reverse:s", "string.sub:sii", "string.find:ssi?",
			"table.concat:tsii", "table.concat:ts", "table.insert:t?", "table.insert:ti?", "table.remove:ti", "table.sort:t",
			"table.unpack:tii", "table.pack:???", "table.move:tiii", "table.maxn:t", "table.getn:t",
			"math.abs:n", "math.ceil:n", "math.floor:n", "math.fmod:nn", "math.modf:n", "math.max:nn", "math.min:nnn", "math.sqrt:n",
			"math.frexp:n", "math.ldexp:ni", "math.tointeger:n", "math.type:n", "math.ult:nn", "math.deg:n", "math.rad:n",
			"math.atan:nn", "math.atan2:nn", "math.log:nn", "math.exp:n", "math.pow:nn", "math.sin:n", "math.acos:n",
			"bit.band:www", "bit.bor:ww", "bit.bxor:ww", "bit.bnot:w", "bit.lshift:wi", "bit.rshift:wi", "bit.arshift:wi",
			"bit.rol:wi", "bit.ror:wi", "bit.bswap:w", "bit.tobit:w", "bit.tohex:w",
			"bit32.band:www", "bit32.bor:ww", "bit32.bxor:ww", "bit32.btest:ww", "bit32.bnot:w", "bit32.lshift:wi", "bit32.rshift:wi",
			"bit32.arshift:wi", "bit32.lrotate:wi", "bit32.rrotate:wi", "bit32.extract:wii", "bit32.replace:wwii",
			"utf8.char:ww", "utf8.codepoint:sii?", "utf8.len:sii?", "utf8.len:s", "utf8.offset:sii",
		)...)
	})
}

func TestPatternsAgainstInterpreters(t *testing.T) {
	compareCalls(t, func(r *rand.Rand, _ core.Dialect) (calls []call) {
		for range 3000 * scale {
			subject := jumble(r, 9, "a|a|b|ab|1|23| |(|)|-|^|A")
			pattern := jumble(r, 5, "a|b|.|%a|%d|%s|%W|[ab]|[^a ]|[%d-]|[a-c1]|a*|.-|.*|%a+|%d+|b?|%s*|(a*)|(.-)|(%w+)|(.)|()|%b()|%f[%w]|%(|%1|^|$|-")
			if r.IntN(10) == 0 {
				pattern += jumble(r, 3, "(|)|[|]|%|%b|%f|^|a|%2|%0")
			}
			c := call{pick(r, "string.find", "string.match", "gmatch", "string.gsub"), []sample{subject, pattern}}
			if c.function == "string.gsub" {
				c.args = append(c.args, jumble(r, 3, "x|%0|%1|%1|%%|<|%2"))
			}
			if r.IntN(4) == 0 {
				c.args = append(c.args, int64(r.IntN(12)-4))
			}
			calls = append(calls, c)
		}
		return calls
	})
}

func TestFormatAgainstInterpreters(t *testing.T) {
	compareCalls(t, func(r *rand.Rand, _ core.Dialect) (calls []call) {
		for range 2500 * scale {
			verb := pick(r, "d", "i", "u", "x", "X", "o", "c", "e", "E", "f", "f", "g", "g", "G", "a", "A", "s", "q", "y")
			format := "<%" + jumble(r, 2, "-|+| |#|0||") + pick(r, "", "", "3", "12") + pick(r, "", "", ".", ".0", ".2", ".3", ".14", ".20") + verb + ">"
			arg := pick(r, samples['n']...)
			switch {
			case verb == "c":
				arg = int64(65 + r.IntN(190))
			case strings.Contains("sq", verb) && r.IntN(3) > 0:
				arg = pick[sample](r, "", "abc", "a\"b\\c\r\n\x011", "héllo", nil, true)
			case strings.Contains("efga", verb) && r.IntN(3) > 0:
				arg = math.Round(r.NormFloat64()*1e4) / math.Pow10(r.IntN(9))
			case strings.Contains("diuxXo", verb):
				arg = pick(r, append(samples['w'], 2.0)...)
			}
			calls = append(calls, call{"string.format", []sample{format, arg}})
		}
		calls = append(calls, call{"string.format", []sample{"%d", 2.5}}, call{"string.format", []sample{"%d %s", int64(1)}})
		for range 100 {
			format := "!" + jumble(r, 6, "%a|%A|%b|%B|%c|%C|%d|%D|%e|%F|%g|%G|%H|%I|%j|%m|%M|%p|%r|%R|%S|%T|%u|%U|%V|%w|%W|%x|%X|%y|%Y|%z|%Z|%%| |1")
			calls = append(calls, call{"os.date", []sample{format, r.Int64N(4e9)}})
		}
		return calls
	})
}

func TestPackAgainstInterpreters(t *testing.T) {
	compareCalls(t, func(r *rand.Rand, d core.Dialect) (calls []call) {
		for range 500 * scale {
			format := jumble(r, 4, "<|>|!|!4|b|B|h|H|i3|I3|i|j|J|i9|I16|f|d|s1|s|z|c3|x|Xi4|X| |i17|y")
			data := jumble(r, 12, "\x00|\x00\x00\x00\x00|\x01|\xff|\xff\xff\xff\xff|\x02ab|\x80")
			calls = append(calls,
				call{"string.pack", []sample{format, pick(r, samples['w']...), pick(r, samples['i']...), pick(r, samples['w']...), "1"}},
				call{"string.packsize", []sample{format}})
			if d == core.Lua54 { // 5.3 reads past the end of the data
				calls = append(calls, call{"string.unpack", []sample{format, data, pick[sample](r, nil, nil, int64(2), int64(-3))}})
			}
		}
		return calls
	})
}
