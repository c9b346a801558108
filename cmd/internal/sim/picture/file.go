// Package picture draws what runs of a controller gave: the monitor as a PNG or a GIF, and the channels as a plot.
package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Each format has the mark near its start, which tells the pictures that may be replaced.
const (
	mark      = "gimbal sim"
	markReach = 128

	pngMark = "tEXtSoftware\x00" + mark
	gifMark = "\x21\xfe\x0a" + mark + "\x00" // a comment block, with the length of its text
	svgMark = "<!-- Made by " + mark + " -->\n"
)

// MayWrite refuses a path that holds anything but an earlier picture, or whose folder is missing.
func MayWrite(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("cannot write %s: it is a folder or a device", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, markReach))
	isMarked := slices.ContainsFunc([]string{pngMark, gifMark, svgMark}, func(m string) bool { return bytes.Contains(head, []byte(m)) })
	if err == nil && len(head) > 0 && !isMarked {
		return fmt.Errorf("%s exists and was not made by gimbal: remove it, or choose another name", path)
	}
	return err
}

func markedPNG(encoded []byte) []byte {
	const headerSize = 33
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, pngMark...), crc32.ChecksumIEEE([]byte(pngMark)))
	return slices.Insert(encoded, headerSize, chunk...)
}

// markedGIF takes a file with no global palette. The block that makes it loop must stay first.
func markedGIF(encoded []byte) []byte {
	const headerSize, loopBlockSize = 13, 19
	at := headerSize
	if bytes.HasPrefix(encoded[at:], []byte("\x21\xff")) {
		at += loopBlockSize
	}
	return slices.Insert(encoded, at, []byte(gifMark)...)
}

// markedSVG puts the mark below the XML declaration.
func markedSVG(encoded []byte) []byte {
	return slices.Insert(encoded, bytes.IndexByte(encoded, '\n')+1, []byte(svgMark)...)
}
