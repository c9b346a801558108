package lsp

import (
	"fmt"
	"hash/fnv"
	"io/fs"
	"path/filepath"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
)

// noticeLibraryChanges reads everything again if a library of definitions has changed on disk. Most lie outside the
// folders that an editor watches, so they are looked at whenever a file is opened or saved.
func (s *server) noticeLibraryChanges() {
	stamps := map[string]uint64{}
	isStale := false
	for _, doc := range s.documents {
		for _, root := range s.linter.Configs.Libraries(doc.path) {
			if _, seen := stamps[root]; !seen {
				stamps[root] = stampOf(root)
			}
			old, wasRead := s.libraryStamps[root]
			isStale = isStale || wasRead && old != stamps[root]
			s.libraryStamps[root] = stamps[root]
		}
	}
	if isStale {
		s.reload()
	}
}

// stampOf sums up the names, sizes and dates of the Lua files in a library.
func stampOf(root string) uint64 {
	sum := fnv.New64a()
	_ = config.WalkLibrary(root, func(path string, entry fs.DirEntry) error { // the config reports any fault
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(sum, filepath.Base(path), info.Size(), info.ModTime().UnixNano())
		}
		return nil
	})
	return sum.Sum64()
}
