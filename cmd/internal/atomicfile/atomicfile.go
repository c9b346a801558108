// Package atomicfile writes a file so that a reader, a crash or a full disk
// sees either all of the old content or all of the new.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the content of path with data. A file that exists keeps its
// mode and, where permitted, its owner; a symbolic link stays a link. A new
// file gets perm, less the umask. The folder must exist.
func Write(path string, data []byte, perm fs.FileMode) error {
	if err := write(path, data, perm); err != nil {
		// The temporary file's name would only confuse.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		// Renaming would replace a device such as /dev/stdout.
		return os.WriteFile(path, data, perm)
	default:
		perm = old.Mode().Perm()
	}
	name := filepath.Join(filepath.Dir(path), ".gimbal-"+rand.Text()[:10]+".tmp")
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	err = fill(temp, data, old)
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		os.Remove(name)
	}
	return err
}

// fill writes data to temp and makes it like old, the file that it replaces, if any.
func fill(temp *os.File, data []byte, old fs.FileInfo) error {
	if _, err := temp.Write(data); err != nil || old == nil {
		return err
	}
	keepOwner(temp, old)
	if err := temp.Chmod(old.Mode()); err != nil {
		return err
	}
	return temp.Sync()
}
