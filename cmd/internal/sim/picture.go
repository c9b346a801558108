package sim

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
)

const (
	// legibleSize is how many pixels the longer side of a picture is brought up to.
	legibleSize = 512

	// A text chunk after the header marks the pictures that may be replaced.
	pngHeaderSize = 33
	pngMark       = "tEXtSoftware\x00gimbal sim"
)

// MayWritePNG refuses a path that holds anything but an earlier picture.
func MayWritePNG(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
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
	head, err := io.ReadAll(io.LimitReader(file, 2*pngHeaderSize))
	if err == nil && len(head) > 0 && !bytes.Contains(head, []byte(pngMark)) {
		return fmt.Errorf("%s exists and was not made by gimbal: remove it, or choose another name", path)
	}
	return err
}

// WritePNG saves the last frame, enlarged by a whole factor so that its pixels stay sharp.
func (r Result) WritePNG(path string) error {
	size := r.Picture.Rect.Size()
	factor := (legibleSize-1)/max(size.X, size.Y) + 1
	large := image.NewRGBA(image.Rectangle{Max: size.Mul(factor)})
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetRGBA(x, y, r.Picture.RGBAAt(x/factor, y/factor))
		}
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, large); err != nil {
		return err
	}
	chunk := binary.BigEndian.AppendUint32(nil, uint32(len(pngMark)-len("tEXt")))
	chunk = binary.BigEndian.AppendUint32(append(chunk, pngMark...), crc32.ChecksumIEEE([]byte(pngMark)))
	return atomicfile.Write(path, slices.Insert(encoded.Bytes(), pngHeaderSize, chunk...), 0o666)
}
