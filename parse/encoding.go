package parse

import (
	"encoding/binary"
	"errors"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
)

type charset uint8

const (
	utf8Charset charset = iota
	utf16Little
	utf16Big
	windows1252
	shiftJIS
)

// An encoding is how a file was saved.
type encoding struct {
	charset charset
	mark    string // its byte order mark, if any
}

var byteOrderMarks = []encoding{{utf8Charset, "\xef\xbb\xbf"}, {utf16Little, "\xff\xfe"}, {utf16Big, "\xfe\xff"}}

// sniffLength is how much of a file is read to tell text from binary data.
const sniffLength = 4096

func decode(data string) (string, encoding, error) {
	if strings.HasPrefix(data, "\x1bLua") || strings.HasPrefix(data, "\x1bLJ") {
		return "", encoding{}, errors.New("it is compiled bytecode, not Lua source")
	}
	if strings.HasPrefix(data, "\xff\xfe\x00\x00") || strings.HasPrefix(data, "\x00\x00\xfe\xff") {
		return "", encoding{}, errors.New("it is saved as UTF-32: save it as UTF-8")
	}
	found := sniffUnicode(data)
	text := data[len(found.mark):]
	if order := found.byteOrder(); order != nil {
		if len(text)%2 != 0 {
			return "", encoding{}, errors.New("it is UTF-16 that ends in the middle of a character")
		}
		text = fromUTF16([]byte(text), order)
	} else if !utf8.ValidString(text) {
		found.charset = sniffCodePage(text)
	}
	if isBinary(text) {
		return "", encoding{}, errors.New("it is a binary file, not Lua source")
	}
	return text, found, nil
}

func sniffUnicode(data string) encoding {
	for _, candidate := range byteOrderMarks {
		if strings.HasPrefix(data, candidate.mark) {
			return candidate
		}
	}
	// Code is mostly ASCII, so in UTF-16 every other byte is zero.
	head := data[:min(len(data), sniffLength)]
	var zeros [2]int
	for i := range len(head) {
		if head[i] == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] > len(head)/4 && zeros[0] <= zeros[1]/16:
		return encoding{charset: utf16Little}
	case zeros[0] > len(head)/4 && zeros[1] <= zeros[0]/16:
		return encoding{charset: utf16Big}
	}
	return encoding{}
}

// sniffCodePage tells Japanese from Western text. Accented letters often make
// valid Shift-JIS pairs too, but hardly ever kana.
func sniffCodePage(text string) charset {
	decoded, err := japanese.ShiftJIS.NewDecoder().String(text)
	if err != nil || strings.ContainsRune(decoded, utf8.RuneError) {
		return windows1252
	}
	wide, longestRun := 0, 0
	for _, r := range decoded {
		const firstHalfWidth = 0xFF61
		if r < 0x3000 || r >= firstHalfWidth {
			wide = 0
		} else if unicode.In(r, unicode.Hiragana, unicode.Katakana) {
			return shiftJIS
		} else {
			wide++
			longestRun = max(longestRun, wide)
		}
	}
	if longestRun >= 2 {
		return shiftJIS
	}
	return windows1252
}

// isBinary allows the odd control byte, which a Lua string may hold.
func isBinary(text string) bool {
	head := text[:min(len(text), sniffLength)]
	controls, zeros := 0, 0
	for i := range len(head) {
		if b := head[i]; b == 0 {
			zeros++
		} else if b < '\t' || '\r' < b && b < ' ' {
			controls++
		}
	}
	return zeros > 0 && (zeros+controls)*32 > len(head) || controls > 8 && controls*16 > len(head)
}

type byteOrder interface {
	binary.ByteOrder
	binary.AppendByteOrder
}

func (e encoding) byteOrder() byteOrder {
	switch e.charset {
	case utf16Little:
		return binary.LittleEndian
	case utf16Big:
		return binary.BigEndian
	}
	return nil
}

func fromUTF16(data []byte, order byteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func (e encoding) encode(text string) []byte {
	data := []byte(e.mark)
	order := e.byteOrder()
	if order == nil {
		return append(data, text...)
	}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func (e encoding) display(text string) string {
	// Both decoders replace what they cannot read, so neither returns an error.
	switch e.charset {
	case windows1252:
		text, _ = charmap.Windows1252.NewDecoder().String(text)
	case shiftJIS:
		text, _ = japanese.ShiftJIS.NewDecoder().String(text)
	}
	return strings.ToValidUTF8(text, string(utf8.RuneError))
}

// characterLength returns how many bytes the first character of text takes.
func (e encoding) characterLength(text string) int {
	switch lead := text[0]; e.charset {
	case windows1252:
		return 1
	case shiftJIS:
		if len(text) > 1 && (0x81 <= lead && lead <= 0x9F || 0xE0 <= lead && lead <= 0xFC) {
			return 2
		}
		return 1
	}
	_, length := utf8.DecodeRuneInString(text)
	return length
}
