package stdlib

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/gimbal-lua/gimbal/emit/rt/core"
	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A file is an open stream of the io library.
type file struct {
	reader *bufio.Reader // nil if it cannot be read
	source io.Reader     // what standard input gets its reader from, once it is read
	writer *writeBuffer  // nil if it cannot be written, or is a standard stream
	direct *io.Writer    // the setting that a standard stream writes to

	disk     *os.File
	pipe     io.Closer
	command  *exec.Cmd
	standard bool
	eager    bool // flushed after each write
	byLine   bool // flushed after each line
	closed   bool
}

// files holds the state of the io library.
type files struct {
	fileMeta      *lua.Table
	input, output lua.Value
	standard      [len(streamNames)]file
	handles       [len(streamNames)]handle
	open          openFiles
}

const fileBuffer = 4096

func flush(w io.Writer) error {
	if buffered, ok := w.(interface{ Flush() error }); ok {
		return buffered.Flush()
	}
	return nil
}

func (f *file) flush() error {
	switch {
	case f.direct != nil:
		return flush(*f.direct)
	case f.writer != nil:
		return f.writer.Flush()
	}
	return nil
}

// settle makes the position on disk the one that the script sees.
func (f *file) settle() error {
	if f.reader != nil && f.reader.Buffered() > 0 && f.disk != nil {
		if _, err := f.disk.Seek(-int64(f.reader.Buffered()), io.SeekCurrent); err != nil {
			return err
		}
		f.reader.Reset(f.disk)
	}
	return f.flush()
}

func (f *file) write(text []byte) (err error) {
	switch {
	case f.direct != nil:
		_, err = (*f.direct).Write(text)
	case f.writer == nil:
		return syscall.EBADF
	case f.reader != nil && f.reader.Buffered() > 0:
		if err = f.settle(); err != nil {
			return err
		}
		fallthrough
	default:
		_, err = f.writer.Write(text)
	}
	if err == nil && (f.eager || f.byLine && bytes.IndexByte(text, '\n') >= 0) {
		return f.flush()
	}
	return err
}

var openFlags = map[string]int{
	"r": os.O_RDONLY, "w": os.O_WRONLY | os.O_CREATE | os.O_TRUNC, "a": os.O_WRONLY | os.O_CREATE | os.O_APPEND,
	"r+": os.O_RDWR, "w+": os.O_RDWR | os.O_CREATE | os.O_TRUNC, "a+": os.O_RDWR | os.O_CREATE | os.O_APPEND,
}

func openFile(l *lua.State, name string, flags int) (lua.Value, error) {
	needSystem(l)
	disk, err := retryOpen(l, func() (*os.File, error) { return os.OpenFile(name, flags, 0o666) })
	if err != nil {
		return lua.Value{}, err
	}
	f := &file{disk: disk}
	if flags&os.O_WRONLY == 0 {
		f.reader = bufio.NewReader(disk)
	}
	if flags != os.O_RDONLY {
		f.writer = newWriteBuffer(disk, fileBuffer)
	}
	return boxFile(l, f), nil
}

func fileExists(l *lua.State, name string) bool {
	_, err := os.Stat(name)
	return err == nil
}

// stdinReader reads whatever standard input the host has chosen.
type stdinReader struct{ l *lua.State }

func (r stdinReader) Read(p []byte) (int, error) {
	_ = flush(r.l.Stdout) // shows a prompt; a later write reports a failure
	switch {
	case r.l.Stdin != nil:
		return r.l.Stdin.Read(p)
	case r.l.System:
		return os.Stdin.Read(p)
	}
	return 0, io.EOF
}

// readLine gives nil at the end of the file.
func (f *file) readLine(keepEnd bool) (lua.Value, error) {
	line, err := f.reader.ReadString('\n')
	if line == "" {
		return lua.Value{}, err
	}
	if !keepEnd {
		line = strings.TrimSuffix(line, "\n")
	}
	return lua.String(line), err
}

func (f *file) readCount(l *lua.State, count int64) (lua.Value, error) {
	if _, err := f.reader.Peek(1); err != nil {
		return lua.Value{}, err
	}
	if count >= 0 && count <= int64(f.reader.Buffered()) {
		buf := make([]byte, count)
		_, err := io.ReadFull(f.reader, buf)
		return lua.String(core.Frozen(buf)), err
	}
	return f.readUpTo(l, min(uint64(count), core.MaxString))
}

func (f *file) readUpTo(l *lua.State, count uint64) (lua.Value, error) {
	buf, err := io.ReadAll(io.LimitReader(f.reader, min(int64(count), l.MostBytes())))
	l.Need(int64(len(buf)) + 1)
	return lua.String(core.Frozen(buf)), err
}

// readNumeral consumes the longest text that can begin a number.
func (f *file) readNumeral() string {
	const longest = 200
	var text []byte
	accept := func(set string) bool {
		next, err := f.reader.Peek(1)
		if err != nil || strings.IndexByte(set, next[0]) < 0 || len(text) > longest {
			return false
		}
		text = append(text, next[0])
		_, err = f.reader.Discard(1)
		return err == nil
	}
	acceptAll := func(set string) (some bool) {
		for accept(set) {
			some = true
		}
		return some
	}
	for accept(" \t\n\v\f\r") {
		text = text[:0]
	}
	const decimal = "0123456789"
	digits, exponent := decimal, "eE"
	accept("+-")
	hasDigits := accept("0")
	if hasDigits && accept("xX") {
		digits, exponent, hasDigits = decimal+"abcdefABCDEF", "pP", false
	}
	hasDigits = acceptAll(digits) || hasDigits
	hasDigits = accept(".") && acceptAll(digits) || hasDigits
	if hasDigits && accept(exponent) {
		accept("+-")
		acceptAll(decimal)
	}
	if len(text) > longest {
		return ""
	}
	return string(text)
}
