//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	check(t, err)
	if string(got) != want {
		t.Errorf("%s holds %q, want %q", path, got, want)
	}
}

func TestKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, Write(target, []byte("old"), 0o644))
	check(t, os.Chmod(target, 0o771))
	check(t, os.Symlink("target", link))
	check(t, Write(link, []byte("new"), 0o644))

	wantContent(t, target, "new")
	info, err := os.Lstat(target)
	check(t, err)
	if info.Mode() != 0o771 {
		t.Errorf("mode is %v, want 0771", info.Mode())
	}
	if _, err := os.Readlink(link); err != nil {
		t.Errorf("the link is gone: %v", err)
	}
}

func TestFailedWriteLeavesFileWhole(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a.lua")
	check(t, Write(path, []byte("old"), 0o644))

	// A limit on file size makes the write fail half way, as a full disk does.
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write(path, make([]byte, 2<<20), 0o644)
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
		t.Errorf("error is %v, want one that names the file", err)
	}
	wantContent(t, path, "old")
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder holds %v, want only the file", entries)
	}
}
