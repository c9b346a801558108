package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gimbal-lua/gimbal/cmd/internal/atomicfile"
)

// A site holds the playground's files by name. It has no folders.
type site map[string][]byte

const (
	pageName = "index.html"
	pageMark = `<meta name="generator" content="gimbal playground">`
)

// ServeHTTP does no more than any static host would.
func (s site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), pageName)
	content, ok := s[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

// mayWrite accepts a folder that is missing, holds only hidden files such as .git, or holds an earlier playground.
func mayWrite(folder string) error {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if page, _ := os.ReadFile(filepath.Join(folder, pageName)); bytes.Contains(page, []byte(pageMark)) {
		return nil
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s holds %s, and no earlier playground: name a new or empty folder", folder, entry.Name())
		}
	}
	return nil
}

func (s site) write(folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	// The page goes first, so that a folder which was left half written is still known as ours.
	if err := atomicfile.Write(filepath.Join(folder, pageName), s[pageName], 0o666); err != nil {
		return err
	}
	for name, content := range s {
		if err := atomicfile.Write(filepath.Join(folder, name), content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
