package native

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gimbal-lua/gimbal/analyze"
)

// keepUnused is how long a program stays in the cache after its last use.
const keepUnused = 5 * 24 * time.Hour

// Cached returns the path of a program for this system that was made from some
// Lua. It calls generate and builds only if the cache has none, so a second
// run needs no toolchain. Variant names whatever else the files depend on,
// such as the command and its flags.
func Cached(ctx context.Context, lua *analyze.Program, variant string, generate func() (Files, error)) (string, error) {
	folder, err := os.UserCacheDir()
	if err == nil {
		folder = filepath.Join(folder, "gimbal", "programs")
		err = os.MkdirAll(folder, 0o777)
	}
	if err != nil {
		return "", fmt.Errorf("there is no folder for the cache of programs: %w", err)
	}
	name, err := cacheName(lua, variant)
	if err != nil {
		return "", err
	}
	path, now := filepath.Join(folder, name), time.Now()
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		_ = os.Chtimes(path, now, now) // a read-only cache still serves
		return path, nil
	}
	files, err := generate()
	if err != nil {
		return "", err
	}
	trim(folder, now.Add(-keepUnused))
	return path, build(ctx, files, path, forThisSystem...)
}

// cacheName sums up all that a program depends on. Gimbal itself counts by its
// file's size and time, which is much quicker than reading it.
func cacheName(lua *analyze.Program, variant string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(self)
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	add := func(parts ...any) { fmt.Fprintf(sum, "%#v\n", parts) }
	add(self, info.Size(), info.ModTime().UnixNano(), variant, lua.Profile.Name, lua.Dialect, lua.Settings.Globals)
	for _, name := range []string{"GOFLAGS", "GOEXPERIMENT", "GOAMD64", "GOARM64"} {
		add(os.Getenv(name))
	}
	for _, file := range lua.Files {
		add(lua.Name(file), file.Position(0), file.Code)
	}
	for _, module := range lua.Modules {
		add(module.Name, lua.Name(module.File))
	}
	for _, path := range lua.Settings.ProfileFiles {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		add(string(content))
	}
	name := fmt.Sprintf("%x", sum.Sum(nil)[:16])
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return name, nil
}

// trim removes what was last used before a time. What cannot be removed now is tried again next time.
func trim(folder string, before time.Time) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			os.RemoveAll(filepath.Join(folder, entry.Name()))
		}
	}
}
