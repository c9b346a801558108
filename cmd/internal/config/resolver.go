package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/glob"
	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// configNames are the spellings of the config's name that are looked for.
var configNames = []string{"gimbal.toml", "gimbal.TOML", "Gimbal.toml", "GIMBAL.TOML"}

const luarcTool = 0

// otherTools lists the files of other tools that declare globals.
var otherTools = [...]struct {
	names []string
	read  func(dir, text string) ([]declaration, error)
}{
	luarcTool: {[]string{".luarc.json", ".luarc.jsonc"}, readLuarc},
	{[]string{".luacheckrc"}, readLuacheckrc},
}

// A declaration says that some globals exist, in all files if files is nil.
type declaration struct {
	files *glob.List
	names []string
	// libraries are the paths where more are defined.
	libraries []string
}

// A Resolver answers for any file, and reads each config once. Its zero value is
// ready, and it may be used from several goroutines. Paths must be absolute.
type Resolver struct {
	// Flags is what the command line says. Its profile and dialect beat a
	// config's, and its paths come first.
	Flags analyze.Settings

	mutex    sync.Mutex
	folders  map[string]*folder
	warnings []string
}

// A folder holds the nearest of each kind of file, in it or above it.
type folder struct {
	config      *config
	err         error
	declared    [len(otherTools)][]declaration
	libraries   []library // those of the .luarc.json
	definitions []string
}

// Settings are all that is set for one file.
type Settings struct {
	analyze.Settings
	Levels map[*rules.Rule]rules.Severity // of the rules that the config names
}

// For returns the settings of a file.
func (r *Resolver) For(path string) (Settings, error) {
	f := r.folder(filepath.Dir(path))
	if f.err != nil {
		return Settings{}, f.err
	}
	s := Settings{Levels: map[*rules.Rule]rules.Severity{}}
	s.ProfileFiles = slices.Concat(f.config.profileFiles, f.definitions)
	for _, l := range f.config.layers {
		if l.files == nil || l.files.Covers(path) {
			s.apply(l.Settings)
			maps.Copy(s.Levels, l.levels)
		}
	}
	s.apply(r.Flags)
	if s.Profile == "" {
		return s, nil
	} else if names := f.config.catalog.Names(); !slices.Contains(names, s.Profile) {
		return s, fmt.Errorf("unknown profile %q; %s", s.Profile, suggest.Hint(s.Profile, names))
	}
	return s, nil
}

func (s *Settings) apply(over analyze.Settings) {
	if over.Profile != "" && s.Profile != "" && over.Profile != s.Profile {
		s.Dialect = parse.AnyLua // the dialect was meant for the other profile
	}
	s.Profile, s.Dialect = cmp.Or(over.Profile, s.Profile), cmp.Or(over.Dialect, s.Dialect)
	s.Paths, s.Globals = slices.Concat(over.Paths, s.Paths), slices.Concat(s.Globals, over.Globals)
	s.Channels = append(slices.DeleteFunc(s.Channels, func(old profile.Channel) bool {
		return slices.ContainsFunc(over.Channels, func(c profile.Channel) bool { return c.Output == old.Output && c.Number == old.Number })
	}), over.Channels...)
}

// Workspace returns a new workspace that follows r. The folders are as in [analyze.Options].
func (r *Resolver) Workspace(folders ...string) *analyze.Workspace {
	return analyze.NewWorkspace(analyze.Options{Folders: folders, Settings: func(path string) (analyze.Settings, error) {
		settings, err := r.For(path)
		return settings.Settings, err
	}})
}

// Exclude returns the patterns that exclude entries of a folder.
func (r *Resolver) Exclude(dir string) (glob.List, error) {
	f := r.folder(dir)
	if f.err != nil {
		return glob.List{}, f.err
	}
	return f.config.exclude, nil
}

// Declared returns the globals and fields that other tools' configs declare for a file.
func (r *Resolver) Declared(path string) map[string]bool {
	names := map[string]bool{}
	for _, d := range slices.Concat(r.folder(filepath.Dir(path)).declared[:]...) {
		if d.files == nil || d.files.Covers(path) {
			for _, name := range d.names {
				names[name] = true
			}
		}
	}
	return names
}

// Warnings lists the files of other tools that could not be read so far.
func (r *Resolver) Warnings() []string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Sorted(slices.Values(r.warnings))
}

// IsConfigPath reports whether a file of that name can change any settings.
func IsConfigPath(path string) bool {
	names := slices.Clone(configNames)
	for _, tool := range otherTools {
		names = append(names, tool.names...)
	}
	return slices.Contains(names, filepath.Base(path))
}

func (r *Resolver) folder(dir string) *folder {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.folders == nil {
		r.folders = map[string]*folder{}
	}
	return r.readFolder(dir)
}

func (r *Resolver) readFolder(dir string) *folder {
	if known := r.folders[dir]; known != nil {
		return known
	}
	f := folder{config: &config{catalog: profile.Builtin()}}
	if parent := filepath.Dir(dir); parent != dir {
		f = *r.readFolder(parent)
	}
	hasConfig := false
	if path := firstFile(dir, configNames); path != "" {
		f.config, f.err = readConfig(path)
		hasConfig = true
	}
	for i, tool := range otherTools {
		if path := firstFile(dir, tool.names); path != "" {
			text, err := readText(path)
			if err == nil {
				f.declared[i], err = tool.read(dir, text)
			}
			if err != nil {
				r.warnings = append(r.warnings, fmt.Sprintf("%s: its globals are not used: %v", shortPath(path), err))
			}
			if i == luarcTool {
				f.libraries, hasConfig = r.readLibraries(path, f.declared[i]), true
			}
		}
	}
	if hasConfig && f.err == nil {
		f.definitions = f.findDefinitions(dir)
	}
	r.folders[dir] = &f
	return &f
}

func firstFile(dir string, names []string) string {
	for _, name := range names {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// readText returns a file as UTF-8 with LF line ends, however it was saved.
func readText(path string) (string, error) {
	const largest = 1 << 20
	if info, err := os.Stat(path); err == nil && info.Size() > largest {
		return "", errors.New("it is larger than the limit of 1 MiB")
	}
	source, err := parse.ReadSource(path)
	if err != nil {
		return "", err
	}
	return lineFeeds.Replace(source.Display(source.Text)), nil
}

// shortPath spells a path from the working folder, if it lies below that.
func shortPath(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if relative, ok := glob.Below(dir, path); ok {
			return filepath.FromSlash(relative)
		}
	}
	return path
}
