package stdlib

import (
	"errors"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"weak"

	"github.com/gimbal-lua/gimbal/emit/rt/lua"
)

// A handle is a file as the script holds it. Once that is garbage, the file can be closed.
type handle struct{ *file }

type openedFile struct {
	*file
	handle weak.Pointer[handle]
}

// openFiles lists the files that a script has opened and not closed.
type openFiles struct {
	mutex   sync.Mutex // a signal's handler reads the list
	list    []openedFile
	crowded int // how many more than fewFiles it takes to look for dropped ones
}

// fewFiles is well below what systems let a process have open.
const fewFiles = 128

// boxFile gives the script a file that it has just opened.
func boxFile(l *lua.State, f *file) lua.Value {
	open, h := &own(l).open, &handle{f}
	open.mutex.Lock()
	open.list = append(open.list, openedFile{f, weak.Make(h)})
	open.mutex.Unlock()
	// Opening files makes too little garbage for Go's collector to come in time.
	if len(open.list) > fewFiles+open.crowded {
		runtime.GC()
		open.closeDropped()
		open.crowded = len(open.list)
	}
	return lua.Userdata(h, own(l).fileMeta)
}

// retryOpen calls open, and again after closing the dropped files if there were no descriptors left.
func retryOpen[T any](l *lua.State, open func() (T, error)) (T, error) {
	opened, err := open()
	if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ENFILE) {
		runtime.GC()
		own(l).open.closeDropped()
		return open()
	}
	return opened, err
}

// closeDropped closes the files that the collector has found to be garbage.
func (open *openFiles) closeDropped() {
	for _, f := range slices.Clone(open.list) {
		if f.handle.Value() == nil {
			_ = open.close(f.file) // as in Lua, nobody is left to tell
		}
	}
}

func (open *openFiles) closeAll() error {
	var errs []error
	for _, f := range slices.Backward(slices.Clone(open.list)) {
		if err := open.close(f.file); f.command == nil {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}

func (open *openFiles) close(f *file) error {
	f.closed = true
	err := f.flush()
	open.mutex.Lock()
	open.list = slices.DeleteFunc(open.list, func(other openedFile) bool { return other.file == f })
	open.mutex.Unlock()
	if f.command != nil {
		_ = f.pipe.Close() // the command's status says how it went
		return f.command.Wait()
	}
	return errors.Join(err, f.disk.Close())
}

// flushForGood writes out every file, from another goroutine, when the process is about to end.
func (open *openFiles) flushForGood() {
	open.mutex.Lock()
	for _, f := range open.list {
		if f.writer != nil {
			f.writer.flushForGood()
		}
	}
}
