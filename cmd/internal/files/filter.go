package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/glob"
	"github.com/gimbal-lua/gimbal/parse"
)

// foreignFolders hold build output or other people's code.
var foreignFolders = []string{
	"_build", "_intermediate", "vendor", "vendored", "third_party", "third-party", "thirdparty", "3rdparty",
	"node_modules", "lua_modules", ".luarocks", "_index",
}

// A filter decides which entries of one folder are passed over.
type filter struct {
	configs    *config.Resolver
	gitignores []glob.List // outermost first
	waived     string      // the folder of a gimbal.toml whose excludes do not count
}

// enter returns the filter for the entries of dir, which is one of f's entries.
func (f filter) enter(dir string) filter {
	sources := []string{".gitignore"}
	if isRepository(dir) {
		f.gitignores = nil
		sources = []string{filepath.Join(".git", "info", "exclude"), ".gitignore"}
	}
	for _, name := range sources {
		// As for git, one that cannot be read ignores nothing.
		if path := filepath.Join(dir, name); isRegular(path) {
			if source, err := parse.ReadSource(path); err == nil {
				f.gitignores = append(slices.Clip(f.gitignores), glob.Gitignore(dir, source.Text))
			}
		}
	}
	return f
}

func (f filter) ignores(path string, isDir bool) (bool, error) {
	exclude, err := f.configs.Exclude(filepath.Dir(path))
	if err != nil {
		return false, err
	}
	// The config has the last word, so that "!vendor" brings a folder back.
	if excluded, decided := exclude.Match(path, isDir); decided && exclude.Dir != f.waived {
		return excluded, nil
	}
	if isDir && slices.Contains(foreignFolders, strings.ToLower(filepath.Base(path))) {
		return true, nil
	}
	return f.gitIgnores(path, isDir), nil
}

func (f filter) gitIgnores(path string, isDir bool) bool {
	for _, list := range slices.Backward(f.gitignores) {
		if ignored, decided := list.Match(path, isDir); decided {
			return ignored
		}
	}
	return false
}

// filterForNamed returns the filter that a named folder inherits. Patterns that
// would hide all of it, like out/**, are dropped: naming it asks for it.
func filterForNamed(dir string, configs *config.Resolver) (filter, error) {
	f := filter{configs: configs}
	workDir, _ := os.Getwd()
	for _, outer := range foldersAbove(dir, workDir) {
		f = f.enter(outer)
	}
	anyScript := filepath.Join(dir, "\x00.lua")
	if f.gitIgnores(anyScript, false) {
		f.gitignores = nil
	}
	exclude, err := configs.Exclude(dir)
	if excluded, _ := exclude.Match(anyScript, false); excluded && exclude.Dir != dir {
		f.waived = exclude.Dir
	}
	return f, err
}

// IsIgnored reports whether a file would be passed over if its project's
// folder were named: its repository, or else root.
func IsIgnored(path, root string, configs *config.Resolver) (bool, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return false, err
	}
	f := filter{configs: configs}
	chain := append(foldersAbove(path, root), path)
	for i, step := range chain[1:] {
		f = f.enter(chain[i])
		if ignored, err := f.ignores(step, step != path); ignored || err != nil {
			return ignored, err
		}
	}
	return false, nil
}

// foldersAbove lists the folders that hold path, from the top of its repository
// down. Outside a repository it starts at root, if that holds path.
func foldersAbove(path, root string) []string {
	var above []string
	for dir := path; !isRepository(dir); {
		parent := filepath.Dir(dir)
		if parent == dir {
			above = slices.DeleteFunc(above, func(dir string) bool { return !contains(root, dir) })
			break
		}
		dir, above = parent, append(above, parent)
	}
	slices.Reverse(above)
	return above
}

// contains reports whether path is dir or lies below it.
func contains(dir, path string) bool {
	_, below := glob.Below(dir, path)
	return below && dir != "" || dir == path
}

func isRepository(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
