package rt

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/gimbal-lua/gimbal/emit/rt/internal/strftime"
)

var osLibrary = []native{
	{"os.clock", osClock, inAll},
	{"os.date", osDate, inAll},
	{"os.difftime", osDiffTime, inAll},
	{"os.execute", osExecute, inAll},
	{"os.exit", osExit, inAll},
	{"os.getenv", osGetenv, inAll},
	{"os.remove", osRemove, inAll},
	{"os.rename", osRename, inAll},
	{"os.setlocale", osSetLocale, inAll},
	{"os.time", osTime, inAll},
	{"os.tmpname", osTmpName, inAll},
}

// needSystem raises an error unless the host has granted access to the system.
func (l *State) needSystem() {
	if !l.system {
		panic(l.fault("'" + l.Running().native.name + "' needs access to the system, which the host has not granted"))
	}
}

// outcome is what a function returns that did something to a file, or failed to.
func (l *State) outcome(success Value, err error, name string) (Value, int) {
	if err == nil {
		return success, 1
	}
	if name != "" {
		name += ": "
	}
	message, code := describeSystemError(err)
	return l.Return(Value{}, String(name+message), l.Whole(code))
}

// describeSystemError returns what C's strerror and errno would be.
func describeSystemError(err error) (message string, code int64) {
	var errno syscall.Errno
	if !errors.As(err, &errno) {
		return err.Error(), 0
	}
	message = errno.Error()
	return Upper(message[:1]) + message[1:], int64(errno)
}

func osClock(l *State, _ int, _, _, _, _ Value) (Value, int) {
	return Float(time.Since(l.started).Seconds()), 1
}

func osDiffTime(l *State, n int, later, earlier, _, _ Value) (Value, int) {
	return Float(float64(l.checkInt(later, 1, n)) - float64(l.optInt(earlier, 2, 0))), 1
}

func osDate(l *State, _ int, layout, seconds, _, _ Value) (Value, int) {
	const maxSeconds = math.MaxInt32 * 365 * 24 * 3600 // as a year is a C int
	format, isUTC := strings.CutPrefix(l.optString(layout, 1, "%c"), "!")
	when := l.optInt(seconds, 2, time.Now().Unix())
	if when > maxSeconds || when < -maxSeconds {
		panic(l.fault("date result cannot be represented in this installation"))
	}
	t := time.Unix(when, 0)
	if isUTC {
		t = t.In(time.FixedZone("GMT", 0))
	}
	if strings.HasPrefix(format, "*t") {
		date := Empty()
		l.setDate(date, t)
		return date, 1
	}
	text, invalid := strftime.Format(format, t)
	if invalid != "" && l.dialect >= Lua52 {
		panic(l.argError(1, "invalid conversion specifier '"+invalid+"'"))
	}
	return String(text), 1
}

func (l *State) setDate(date Value, t time.Time) {
	names := [...]string{"year", "month", "day", "hour", "min", "sec", "yday", "wday"}
	for i, n := range [...]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second(), t.YearDay(), int(t.Weekday()) + 1} {
		l.SetIndex(date, String(names[i]), l.Whole(int64(n)), "")
	}
	l.SetIndex(date, String("isdst"), Bool(t.IsDST()), "")
}

func osTime(l *State, n int, date, _, _, _ Value) (Value, int) {
	if date.IsNil() {
		return l.Whole(time.Now().Unix()), 1
	}
	l.checkTable(date, 1, n)
	const required = -1
	if l.dialect < Lua54 { // which names the first missing field from the other end
		l.dateField(date, "day", required)
		l.dateField(date, "month", required)
	}
	t := time.Date(l.dateField(date, "year", required), time.Month(l.dateField(date, "month", required)),
		l.dateField(date, "day", required), l.dateField(date, "hour", 12), l.dateField(date, "min", 0),
		l.dateField(date, "sec", 0), 0, time.Local)
	if l.dialect >= Lua53 {
		l.setDate(date, t)
	}
	return l.Whole(t.Unix()), 1
}

// dateField returns a field of a date table, which must be there if otherwise is negative.
func (l *State) dateField(date Value, name string, otherwise int) int {
	v := l.Index(date, String(name), "")
	number, isNumber := l.toNumber(v)
	switch {
	case l.dialect >= Lua53 && !v.IsNil() && (!isNumber || number.f != math.Trunc(number.f)):
		panic(l.fault("field '" + name + "' is not an integer"))
	case !isNumber && otherwise < 0:
		panic(l.fault("field '" + name + "' missing in date table"))
	case !isNumber:
		return otherwise
	case !(math.Abs(number.f) <= math.MaxInt32):
		panic(l.fault("field '" + name + "' is out-of-bound"))
	}
	return int(number.f)
}

func osExit(l *State, _ int, status, closing, _, _ Value) (Value, int) {
	exit := new(ExitError)
	if status.Kind() != KindBool {
		exit.Code = int(l.optInt(status, 1, 0))
	} else if !status.Truthy() {
		exit.Code = 1
	}
	if closing.Truthy() {
		l.unwind(Mark{depth: l.depth, barriers: 1}, nil, Value{})
	}
	l.abort(exit)
	return Value{}, 0
}

func osGetenv(l *State, n int, v, _, _, _ Value) (Value, int) {
	if name := l.checkString(v, 1, n); l.system {
		if value, ok := os.LookupEnv(name); ok {
			return String(value), 1
		}
	}
	return Value{}, 1
}

func osRemove(l *State, n int, v, _, _, _ Value) (Value, int) {
	name := l.checkString(v, 1, n)
	l.needSystem()
	return l.outcome(True, os.Remove(name), name)
}

func osRename(l *State, n int, from, to, _, _ Value) (Value, int) {
	oldName, newName := l.checkString(from, 1, n), l.checkString(to, 2, n)
	l.needSystem()
	err := os.Rename(oldName, newName)
	if l.dialect >= Lua52 {
		oldName = ""
	}
	return l.outcome(True, err, oldName)
}

func osTmpName(l *State, _ int, _, _, _, _ Value) (Value, int) {
	l.needSystem()
	f, err := os.CreateTemp("", "lua_")
	if err != nil || f.Close() != nil {
		panic(l.fault("unable to generate a unique filename"))
	}
	return String(f.Name()), 1
}

func osSetLocale(l *State, _ int, locale, _, _, _ Value) (Value, int) {
	if name := l.optString(locale, 1, ""); name == "" || name == "C" || name == "POSIX" {
		return String("C"), 1
	}
	return Value{}, 1
}

// shell prepares a command that shares the script's standard streams.
func (l *State) shell(command string) *exec.Cmd {
	l.needSystem()
	_ = flush(l.stdout) // a later write reports the failure
	cmd := exec.Command("/bin/sh", "-c", command)
	if runtime.GOOS == "windows" {
		cmd = exec.Command("cmd", "/C", command)
	}
	cmd.Stdout, cmd.Stderr = l.stdout, l.stderr
	if buffered, ok := l.stdout.(*bufferedStdout); ok {
		cmd.Stdout = buffered.file
	}
	if l.stdin == nil {
		cmd.Stdin = os.Stdin
	}
	return cmd
}

func osExecute(l *State, n int, command, _, _, _ Value) (Value, int) {
	switch {
	case command.IsNil() && l.dialect >= Lua52:
		return Bool(l.system), 1
	case command.IsNil() && l.system:
		return Float(1), 1
	case command.IsNil():
		return Float(0), 1
	}
	return l.commandOutcome(l.shell(l.checkString(command, 1, n)).Run())
}

// commandOutcome is what os.execute returns.
func (l *State) commandOutcome(err error) (Value, int) {
	success, how, code := True, "exit", 0
	if err != nil {
		var exit *exec.ExitError
		if !errors.As(err, &exit) {
			return l.outcome(True, err, "")
		}
		success, code = Value{}, exit.ExitCode()
		if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			how, code = "signal", int(status.Signal())
		}
	}
	if l.dialect >= Lua52 {
		return l.Return(success, String(how), l.Whole(int64(code)))
	}
	if how == "exit" {
		code <<= 8
	}
	return l.Whole(int64(code)), 1
}
