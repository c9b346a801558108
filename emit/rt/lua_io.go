package rt

import (
	"bufio"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/numeral"
)

var ioLibrary = []native{
	{"io.close", ioClose, inAll},
	{"io.flush", ioFlush, inAll},
	{"io.input", ioInput, inAll},
	{"io.lines", ioLines, inAll},
	{"io.open", ioOpen, inAll},
	{"io.output", ioOutput, inAll},
	{"io.popen", ioPopen, inAll},
	{"io.read", ioRead, inAll},
	{"io.tmpfile", ioTmpFile, inAll},
	{"io.type", ioType, inAll},
	{"io.write", ioWrite, inAll},
}

var fileMethods = []native{
	{"close", fileClose, inAll},
	{"flush", fileFlush, inAll},
	{"lines", fileLines, inAll},
	{"read", fileRead, inAll},
	{"seek", fileSeek, inAll},
	{"setvbuf", fileSetBuffering, inAll},
	{"write", fileWrite, inAll},
	{"__close", fileRelease, in54},
	{"__tostring", fileToString, inAll},
}

func (l *State) openIO() {
	l.fileMeta = l.newLibrary(fileMethods)
	l.fileMeta.define(l, "__index", l.fileMeta.box())
	l.fileMeta.define(l, "__name", String("FILE*"))
	l.input = l.boxFile(&file{reader: bufio.NewReader(stdinReader{l}), standard: true})
	l.output = l.boxFile(&file{direct: &l.stdout, standard: true})
	library := l.newLibrary(ioLibrary)
	library.define(l, "stdin", l.input)
	library.define(l, "stdout", l.output)
	library.define(l, "stderr", l.boxFile(&file{direct: &l.stderr, standard: true}))
	l.register("io", library)
}

// checkStream accepts a file, open or not, as the first argument.
func (l *State) checkStream(v Value, n int) *file {
	f, ok := v.Userdata().(*file)
	if !ok {
		panic(l.typeError(v, 1, n, "FILE*"))
	}
	return f
}

func (l *State) checkFile(v Value, n int) *file {
	f := l.checkStream(v, n)
	if f.closed {
		panic(l.fault("attempt to use a closed file"))
	}
	return f
}

// defaultFile returns the file in v, which is the default input or output.
func (l *State) defaultFile(v Value, role string) *file {
	f := l.checkStream(v, 1)
	if f.closed && l.dialect == Lua54 {
		panic(l.fault("default " + role + " file is closed"))
	} else if f.closed {
		panic(l.fault("standard " + role + " file is closed"))
	}
	return f
}

func ioType(l *State, n int, v, _, _, _ Value) (Value, int) {
	l.checkAny(1, n)
	switch f, ok := v.Userdata().(*file); {
	case !ok:
		return Value{}, 1
	case f.closed:
		return String("closed file"), 1
	}
	return String("file"), 1
}

func fileToString(l *State, n int, v, _, _, _ Value) (Value, int) {
	if l.checkStream(v, n).closed {
		return String("file (closed)"), 1
	}
	return String("file (" + v.address() + ")"), 1
}

func ioOpen(l *State, n int, v, mode, _, _ Value) (Value, int) {
	name := l.checkString(v, 1, n)
	flags, ok := openFlags[strings.ReplaceAll(l.optString(mode, 2, "r"), "b", "")]
	if !ok {
		panic(l.argError(2, "invalid mode"))
	}
	f, err := l.openFile(name, flags)
	return l.outcome(f, err, name)
}

func ioTmpFile(l *State, n int, a, b, c, d Value) (Value, int) {
	name, _ := osTmpName(l, n, a, b, c, d)
	f, err := l.openFile(name.AsString(), os.O_RDWR)
	_ = os.Remove(name.AsString()) // fails where an open file cannot be removed
	return l.outcome(f, err, "")
}

func ioPopen(l *State, n int, v, mode, _, _ Value) (Value, int) {
	command := l.checkString(v, 1, n)
	f := &file{command: l.shell(command)}
	var err error
	switch l.optString(mode, 2, "r") {
	case "r":
		var pipe io.ReadCloser
		f.command.Stdout = nil
		pipe, err = f.command.StdoutPipe()
		f.pipe, f.reader = pipe, bufio.NewReader(pipe)
	case "w":
		var pipe io.WriteCloser
		f.command.Stdin = nil
		pipe, err = f.command.StdinPipe()
		f.pipe, f.writer = pipe, bufio.NewWriter(pipe)
	default:
		panic(l.argError(2, "invalid mode"))
	}
	if err == nil {
		err = f.command.Start()
	}
	if err != nil {
		return l.outcome(Value{}, err, command)
	}
	return l.boxFile(f), 1
}

// mustOpen opens a file for a function that has no way to return an error.
func (l *State) mustOpen(name, mode string) Value {
	f, err := l.openFile(name, openFlags[mode])
	if err == nil {
		return f
	}
	reason, _ := describeSystemError(err)
	if l.dialect < Lua52 {
		panic(l.argError(1, name+": "+reason))
	}
	panic(l.fault("cannot open file '" + name + "' (" + reason + ")"))
}

// redirect is io.input or io.output.
func (l *State) redirect(current *Value, v Value, mode string) (Value, int) {
	if name, ok := l.toText(v); ok {
		*current = l.mustOpen(name, mode)
	} else if !v.IsNil() {
		l.checkFile(v, 1)
		*current = v
	}
	return *current, 1
}

func ioInput(l *State, _ int, v, _, _, _ Value) (Value, int)  { return l.redirect(&l.input, v, "r") }
func ioOutput(l *State, _ int, v, _, _, _ Value) (Value, int) { return l.redirect(&l.output, v, "w") }

func ioClose(l *State, n int, v, b, c, d Value) (Value, int) {
	if n == 0 {
		v = l.output
	}
	return fileClose(l, 1, v, b, c, d)
}

func fileClose(l *State, n int, v, _, _, _ Value) (Value, int) {
	f := l.checkFile(v, n)
	if f.standard {
		return l.return2(Value{}, String("cannot close standard file"))
	}
	switch err := l.closeFile(f); {
	case f.command == nil:
		return l.outcome(True, err, "")
	case l.dialect >= Lua52:
		return l.commandOutcome(err)
	}
	return True, 1
}

func fileRelease(l *State, n int, v, b, c, d Value) (Value, int) {
	if !l.checkStream(v, n).closed {
		fileClose(l, n, v, b, c, d)
	}
	return Value{}, 0
}

func ioFlush(l *State, _ int, _, _, _, _ Value) (Value, int) {
	return l.outcome(True, l.defaultFile(l.output, "output").flush(), "")
}

func fileFlush(l *State, n int, v, _, _, _ Value) (Value, int) {
	return l.outcome(True, l.checkFile(v, n).flush(), "")
}

func fileSetBuffering(l *State, n int, v, mode, _, _ Value) (Value, int) {
	f := l.checkFile(v, n)
	l.checkString(mode, 2, n)
	if f.eager = l.checkOption(mode, 2, "no", "line", "full") != "full"; f.eager && f.direct == &l.stdout {
		if buffered, ok := l.stdout.(*bufferedStdout); ok { // so that print is prompt too
			l.stdout = buffered.file
			return l.outcome(True, buffered.Flush(), "")
		}
	}
	return l.outcome(True, f.flush(), "")
}

func fileSeek(l *State, n int, v, whence, distance, _ Value) (Value, int) {
	f := l.checkFile(v, n)
	origin := slices.Index([]string{"set", "cur", "end"}, l.checkOption(whence, 2, "cur", "set", "end"))
	position, err := l.optInt(distance, 3, 0), error(syscall.ESPIPE)
	if f.disk != nil {
		if err = f.settle(); err == nil {
			position, err = f.disk.Seek(position, origin)
		}
	}
	return l.outcome(l.Whole(position), err, "")
}

func ioWrite(l *State, n int, a, b, c, d Value) (Value, int) {
	return l.write(l.output, l.defaultFile(l.output, "output"), l.arguments(n, a, b, c, d), 1)
}

func fileWrite(l *State, n int, a, b, c, d Value) (Value, int) {
	return l.write(a, l.checkFile(a, n), l.arguments(n, a, b, c, d)[1:], 2)
}

// write writes args, the first of which is argument i, to f, which v boxes.
func (l *State) write(v Value, f *file, args []Value, i int) (Value, int) {
	l.line = l.line[:0]
	for j, arg := range args {
		switch {
		case arg.IsFloat() && l.dialect >= Lua53: // without the ".0" of tostring
			l.line = numeral.AppendLua(l.line, arg.n, false)
		case arg.isTextOrNumber():
			l.line = l.dialect.appendText(l.line, arg)
		default:
			_ = f.write(l.line) // the bad argument is the error to report
			panic(l.typeError(arg, i+j, i+j, "string"))
		}
	}
	if l.dialect == Lua51 {
		v = True
	}
	return l.outcome(v, f.write(l.line), "")
}

func ioRead(l *State, n int, a, b, c, d Value) (Value, int) {
	return l.read(l.defaultFile(l.input, "input"), l.arguments(n, a, b, c, d), 1)
}

func fileRead(l *State, n int, a, b, c, d Value) (Value, int) {
	return l.read(l.checkFile(a, n), l.arguments(n, a, b, c, d)[1:], 2)
}

// read reads by each of the formats, the first of which is argument i.
func (l *State) read(f *file, formats []Value, i int) (Value, int) {
	if f.reader == nil {
		return l.outcome(Value{}, syscall.EBADF, "")
	}
	if err := f.flush(); err != nil {
		return l.outcome(Value{}, err, "")
	}
	if len(formats) == 0 {
		formats = []Value{String("l")}
	}
	results := make([]Value, 0, 4)
	for j, format := range formats {
		v, err := l.readOne(f, format, i+j)
		if err != nil && err != io.EOF {
			return l.outcome(Value{}, err, "")
		}
		if results = append(results, v); v.IsNil() {
			break
		}
	}
	return l.ReturnList(results)
}

func (l *State) readOne(f *file, format Value, i int) (Value, error) {
	if format.IsNumber() {
		return f.readCount(l.checkInt(format, i, i))
	}
	switch letter := Substring(strings.TrimPrefix(l.checkString(format, i, i), "*"), 1, 1); letter {
	case "l", "L":
		return f.readLine(letter == "L")
	case "a":
		return f.readUpTo(maxString)
	case "n":
		if number, ok := l.dialect.ParseNumber(f.readNumeral()); ok {
			return number.Value(), nil
		}
		return Value{}, nil
	}
	panic(l.argError(i, "invalid format"))
}

func ioLines(l *State, n int, name, b, c, d Value) (Value, int) {
	formats := l.Varargs(1, n, name, b, c, d)
	if name.IsNil() {
		return l.lineReader(l.checkFile(l.input, 1), formats, false), 1
	}
	v := l.mustOpen(l.checkString(name, 1, n), "r")
	reader := l.lineReader(l.checkFile(v, 1), formats, true)
	if l.dialect == Lua54 {
		return l.Return(reader, Value{}, Value{}, v)
	}
	return reader, 1
}

func fileLines(l *State, n int, v, b, c, d Value) (Value, int) {
	return l.lineReader(l.checkFile(v, n), l.Varargs(1, n, v, b, c, d), false), 1
}

var linesStep = &native{name: "for iterator"}

func (l *State) lineReader(f *file, formats []Value, closes bool) Value {
	code := func(l *State, _ int, _, _, _, _ Value) (Value, int) {
		if f.closed {
			panic(l.fault("file is already closed"))
		}
		first, count := l.read(f, formats, 2)
		switch {
		case !first.IsNil():
			return first, count
		case count > 1:
			panic(l.fault(l.results[1].AsString()))
		case closes:
			_ = l.closeFile(f) // it was only read
		}
		return Value{}, 0
	}
	return (&Function{code: code, native: linesStep}).box()
}
