package parse

// This file alone reads files and imports x/text, so that the rest of the
// package can be bundled with generated programs.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode turns a file's bytes into text. It honours a byte order mark, and
// leaves all other bytes as they are, which is how Lua sees them.
func Decode(data []byte) (string, error) { return decode(string(data)) }

func decode(content string) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), content)
	if err == nil && strings.Contains(text, "\x00") {
		return "", errors.New("it holds NUL bytes, so it is probably UTF-16 without a byte order mark, or not text: save it as UTF-8")
	}
	return text, err
}

// encodingsByMark says how to write back what followed each byte order mark.
var encodingsByMark = map[string]encoding.Encoding{
	"\xef\xbb\xbf": encoding.Nop,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
}

// Encode returns the bytes of a file that holds text, an edited s.Text, in the
// encoding of s.
func (s *Source) Encode(text string) []byte {
	if s.byteOrderMark != "" {
		text, _ = encodingsByMark[s.byteOrderMark].NewEncoder().String(text) // these encode any text
	}
	return []byte(s.byteOrderMark + text)
}

// ReadSource reads and decodes a file. Its errors give the cause without the path.
func ReadSource(path string) (*Source, error) {
	content, err := readLimited(path)
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return nil, pathError.Err
	} else if err != nil {
		return nil, err
	}
	return newSource(path, content)
}

func readLimited(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", err
	} else if err := checkSize(path, info.Size()); err != nil {
		return "", err
	}
	// A pipe or a device has no size to go by, and may never end.
	content := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(file, sizeLimit(path)+1))
	// Nothing else holds the buffer, so a vehicle's megabytes need not be copied.
	return unsafe.String(unsafe.SliceData(content.Bytes()), content.Len()), err
}

func sizeLimit(path string) int64 {
	if IsXMLPath(path) {
		return MaxXMLSize
	}
	return MaxLuaSize
}

func checkSize(path string, size int64) error {
	if limit := sizeLimit(path); size > limit {
		return fmt.Errorf("it is larger than the limit of %d MiB", limit>>20)
	}
	return nil
}

// NewSource decodes the content of a file. It refuses bytecode, NUL bytes and
// content past the size limit. Its errors give the cause without the path.
func NewSource(path string, data []byte) (*Source, error) { return newSource(path, string(data)) }

func newSource(path, content string) (*Source, error) {
	if err := checkSize(path, int64(len(content))); err != nil {
		return nil, err
	}
	if strings.HasPrefix(content, "\x1bLua") || strings.HasPrefix(content, "\x1bLJ") {
		return nil, errors.New("it is compiled bytecode, not Lua source")
	}
	text, err := decode(content)
	if err != nil {
		return nil, err
	}
	source := &Source{Path: path, Text: text}
	for mark := range encodingsByMark {
		if strings.HasPrefix(content, mark) {
			source.byteOrderMark = mark
		}
	}
	return source, nil
}
