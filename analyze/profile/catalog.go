package profile

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gimbal-lua/gimbal/parse"
)

//go:embed data
var data embed.FS

// builtinNames puts each profile after those that it includes.
var builtinNames = []string{
	"lua", "stormworks", "stormworks-addon", "lovr", "nanos", "locust", "love", "roblox",
	"defold", "gmod", "luanti", "fivem", "dcs", "spring", "pico8",
}

// A Catalog is a set of profiles. It is safe for concurrent use.
type Catalog struct {
	headers     []*Header
	definitions []*parse.File
	telltales   func() *telltaleIndex
	loaded      sync.Map // from loadKey to func() (*Profile, error)
}

type loadKey struct {
	header  *Header
	dialect parse.Dialect
}

// Builtin returns the profiles that ship with gimbal.
func Builtin() *Catalog { return builtin() }

var builtin = sync.OnceValue(func() *Catalog {
	c := newCatalog(nil, nil)
	for _, name := range builtinNames {
		if err := c.addBuiltin(name); err != nil {
			panic(err) // the files are embedded, and a test loads them all
		}
	}
	return c
})

func newCatalog(headers []*Header, definitions []*parse.File) *Catalog {
	c := &Catalog{headers: headers, definitions: definitions}
	c.telltales = sync.OnceValue(c.indexTelltales)
	return c
}

func (c *Catalog) addBuiltin(name string) error {
	folder, err := fs.Sub(data, "data")
	if err != nil {
		return err
	}
	text, err := fs.ReadFile(folder, name+".lua")
	if err != nil {
		return err
	}
	h, err := c.add(&parse.Source{Path: name + ".lua", Text: string(text)}, folder)
	if err != nil {
		return err
	}
	h.isBuiltin = true
	return nil
}

func (c *Catalog) add(source *parse.Source, folder fs.FS) (*Header, error) {
	h, err := readHeader(source, c.Header)
	if err != nil {
		return nil, err
	}
	if _, err := c.Header(h.Name); err == nil {
		return nil, fmt.Errorf("%s: there is a profile named %q already: choose another name, and ---@include %[2]s to extend it",
			source.Path, h.Name)
	}
	h.folder, h.stem = folder, strings.TrimSuffix(filepath.Base(source.Path), filepath.Ext(source.Path))
	c.headers = append(c.headers, h)
	return h, nil
}

// With returns a catalog that also holds what these files describe. One with a ---@profile line is a profile,
// as for [Catalog.WithProfile]. Any other is a definition file, which every profile then takes in.
func (c *Catalog) With(paths ...string) (*Catalog, error) {
	var definitions []*parse.File
	for _, path := range paths {
		source, err := parse.ReadSource(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		} else if !isProfile(source) {
			definitions = append(definitions, parseDefinitions(source))
		} else if c, err = c.WithProfile(path); err != nil {
			return nil, err
		}
	}
	if len(definitions) == 0 {
		return c, nil
	}
	return newCatalog(c.headers, slices.Concat(c.definitions, definitions)), nil
}

// WithProfile returns a catalog that also holds the profile in a file, which may include any of c's.
// The file is checked in full, so that loading it later cannot fail.
func (c *Catalog) WithProfile(path string) (*Catalog, error) {
	source, err := parse.ReadSource(path)
	if err != nil {
		return nil, err
	}
	extended := newCatalog(slices.Clone(c.headers), c.definitions)
	h, err := extended.add(source, os.DirFS(filepath.Dir(path)))
	if err != nil {
		return nil, err
	}
	if _, err := extended.Load(h.Name, parse.AnyLua); err != nil {
		return nil, err
	}
	return extended, nil
}

// Headers lists every profile, variants included. The caller must not change them.
func (c *Catalog) Headers() []*Header { return c.headers }

// Names lists the profiles that a user may ask for, variants left out.
func (c *Catalog) Names() []string {
	var names []string
	for _, h := range c.headers {
		if h.VariantOf == "" {
			names = append(names, h.Name)
		}
	}
	return names
}

// Header returns the header of the profile or variant of that name.
func (c *Catalog) Header(name string) (*Header, error) {
	for _, h := range c.headers {
		if h.Name == name {
			return h, nil
		}
	}
	return nil, fmt.Errorf("unknown profile %q: use one of %s", name, strings.Join(c.Names(), ", "))
}

// Load returns a profile with the standard library of a dialect; parse.AnyLua asks for the profile's own.
// Each is read once, when first asked for.
func (c *Catalog) Load(name string, dialect parse.Dialect) (*Profile, error) {
	h, err := c.Header(name)
	if err != nil {
		return nil, err
	}
	if dialect == parse.AnyLua {
		dialect = h.Dialect
	}
	key := loadKey{h, dialect}
	once, ok := c.loaded.Load(key)
	if !ok {
		once, _ = c.loaded.LoadOrStore(key, sync.OnceValues(func() (*Profile, error) { return load(h, dialect, c.definitions...) }))
	}
	return once.(func() (*Profile, error))()
}
