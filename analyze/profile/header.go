package profile

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gimbal-lua/gimbal/parse"
)

// A Header is the part of a profile that is known without loading its API.
type Header struct {
	Name  string
	Title string
	// VariantOf names the profile under which this one is chosen, for another kind of script of the same host.
	VariantOf string
	Dialect   parse.Dialect

	// Markers are names of files, or patterns for path.Match, that mark a project's folder.
	Markers []string
	// Extensions, with their dot, belong to this host alone.
	Extensions []string

	Loaders []Loader
	// SharedGlobals says that the host runs all of a project's files in one environment.
	SharedGlobals bool

	LeftHanded bool
	// Up, Forward and CameraForward are axes such as "+y" or "-z", or empty if the host does not fix them.
	Up, Forward, CameraForward string
	// Layout is the order of a quaternion's components, if the host has quaternions.
	Layout Layout
	// YDown says that the host is 2D, with Y pointing down the screen.
	YDown bool

	telltales []telltale
	includes  []*Header
	parts     []string // files that hold more of its declarations
	isBuiltin bool
	source    *parse.Source
	end       int    // of the header, in source
	folder    fs.FS  // holds the profile's file
	stem      string // the file's name without its extension, which names the folder of its bodies
}

// A Loader is a function that loads another script.
type Loader struct {
	Name  string // "require", "Package.Require"
	Style LoadStyle
	// Roots are folders under the project's in which to look, besides the project's own.
	Roots []string
}

// LoadStyle says how a loader's argument names a file.
type LoadStyle string

// The ways to name a file.
const (
	ByModule   LoadStyle = "module"   // "a.b" or "a/b" is a/b.lua or a/b/init.lua
	ByPath     LoadStyle = "path"     // a path with its extension, from the calling file or a root
	ByText     LoadStyle = "text"     // like ByModule, but the text is pasted in once and returns nothing
	ByInstance LoadStyle = "instance" // an expression such as script.Parent.Name
)

var (
	profileName = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	signedAxis  = regexp.MustCompile(`^[+-][xyz]$`)
)

// headerTags read the tags that may come before a profile's first declaration.
var headerTags = map[string]func(h *Header, words []string) error{
	"meta":      func(*Header, []string) error { return nil },
	"profile":   readName,
	"variant":   func(h *Header, words []string) error { h.VariantOf = strings.Join(words, " "); return nil },
	"marker":    func(h *Header, words []string) error { h.Markers = append(h.Markers, words...); return nil },
	"extension": func(h *Header, words []string) error { h.Extensions = append(h.Extensions, words...); return nil },
	"part":      func(h *Header, words []string) error { h.parts = append(h.parts, words...); return nil },
	"dialect":   readDialect,
	"telltale":  readTelltales,
	"loader":    readLoader,
	"world":     readWorld,
	"shared":    func(h *Header, _ []string) error { h.SharedGlobals = true; return nil },
}

// readHeader reads the lines up to the first declaration. find returns a profile that may be included.
func readHeader(source *parse.Source, find func(name string) (*Header, error)) (*Header, error) {
	h := &Header{source: source}
	for offset := 0; offset < len(source.Text); {
		line := source.Text[offset:]
		if end := strings.IndexAny(line, "\r\n"); end >= 0 {
			line = line[:end]
		}
		comment, isComment := strings.CutPrefix(strings.TrimSpace(line), "--")
		name, text, isTag := cutTag(comment)
		if !isComment && comment != "" || isTag && !isHeaderTag(name) {
			break
		}
		if isTag {
			if err := h.readTag(name, strings.Fields(text), find); err != nil {
				return nil, errorAt(source, offset, err)
			}
		}
		offset += len(line) + 1
		h.end = offset
	}
	if h.Name == "" {
		return nil, errorAt(source, 0, errors.New("a profile must start with ---@profile NAME"))
	}
	return h, nil
}

func isHeaderTag(name string) bool { return name == "include" || headerTags[name] != nil }

func (h *Header) readTag(name string, words []string, find func(string) (*Header, error)) error {
	if name != "include" {
		return headerTags[name](h, words)
	}
	for _, word := range words {
		base, err := find(word)
		if err != nil {
			return err
		}
		h.inherit(base)
	}
	return nil
}

// inherit takes base's conventions as defaults. What identifies a host is not passed on.
func (h *Header) inherit(base *Header) {
	h.includes = append(h.includes, base)
	if h.Dialect == parse.AnyLua {
		h.Dialect = base.Dialect
	}
	for _, loader := range base.Loaders {
		h.setLoader(loader)
	}
	h.SharedGlobals = h.SharedGlobals || base.SharedGlobals
	if h.Up == "" && !h.YDown {
		h.LeftHanded, h.Layout, h.YDown = base.LeftHanded, base.Layout, base.YDown
		h.Up, h.Forward, h.CameraForward = base.Up, base.Forward, base.CameraForward
	}
}

// lineage lists h after everything that it includes, each once.
func (h *Header) lineage() []*Header {
	var all []*Header
	var add func(*Header)
	add = func(next *Header) {
		if !slices.Contains(all, next) {
			for _, base := range next.includes {
				add(base)
			}
			all = append(all, next)
		}
	}
	add(h)
	return all
}

// Includes reports whether h is the profile of that name, or builds on it.
func (h *Header) Includes(name string) bool {
	return h.Name == name || slices.ContainsFunc(h.includes, func(base *Header) bool { return base.Includes(name) })
}

func readName(h *Header, words []string) error {
	if len(words) == 0 || !profileName.MatchString(words[0]) {
		return errors.New("a profile's name is made of lower-case letters, digits, - and _")
	}
	h.Name, h.Title = words[0], words[0]
	if len(words) > 1 {
		h.Title = strings.Join(words[1:], " ")
	}
	return nil
}

func readDialect(h *Header, words []string) (err error) {
	h.Dialect, err = parse.DialectNamed(strings.Join(words, " "))
	return err
}

func readTelltales(h *Header, words []string) error {
	if len(words) < 2 {
		return errors.New("expected ---@telltale WEIGHT and at least one text")
	}
	weight, err := strconv.Atoi(words[0])
	if err != nil || weight < 1 || weight > 10 {
		return fmt.Errorf("a telltale's weight is a whole number from 1 to 10, not %q", words[0])
	}
	for _, text := range words[1:] {
		t, err := newTelltale(text, h, weight)
		if err != nil {
			return err
		}
		h.telltales = append(h.telltales, t)
	}
	return nil
}

func readLoader(h *Header, words []string) error {
	if len(words) < 2 || !slices.Contains([]LoadStyle{ByModule, ByPath, ByText, ByInstance}, LoadStyle(words[1])) {
		return errors.New("expected ---@loader FUNCTION module|path|text|instance [FOLDER...]")
	}
	h.setLoader(Loader{Name: words[0], Style: LoadStyle(words[1]), Roots: words[2:]})
	return nil
}

func (h *Header) setLoader(loader Loader) {
	h.Loaders = slices.DeleteFunc(h.Loaders, func(old Loader) bool { return old.Name == loader.Name })
	h.Loaders = append(h.Loaders, loader)
}

func readWorld(h *Header, words []string) error {
	axes := map[string]*string{"up": &h.Up, "forward": &h.Forward, "camera": &h.CameraForward}
	for _, word := range words {
		key, axis, _ := strings.Cut(word, "=")
		switch {
		case word == "left" || word == "right":
			h.LeftHanded = word == "left"
		case word == "ydown":
			h.YDown = true
		case Layout(word) == XYZW || Layout(word) == WXYZ:
			h.Layout = Layout(word)
		case axes[key] != nil && signedAxis.MatchString(axis):
			*axes[key] = axis
		default:
			return fmt.Errorf("unknown convention %q: use left, right, ydown, xyzw, wxyz, "+
				"or up=, forward= or camera= with an axis such as +y", word)
		}
	}
	return nil
}

func errorAt(source *parse.Source, offset int, err error) error {
	return fmt.Errorf("%s:%d: %w", source.Path, source.Position(offset).Line, err)
}
