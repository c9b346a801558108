// Package config finds the settings for each file: those of the nearest
// gimbal.toml, the command line's, and the globals declared for other tools.
package config

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/gimbal-lua/gimbal/analyze"
	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/cmd/internal/glob"
	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
	"github.com/gimbal-lua/gimbal/parse"
	"github.com/gimbal-lua/gimbal/rules"
)

// A config is one gimbal.toml.
type config struct {
	dir          string
	profileFiles []string
	catalog      *profile.Catalog // with those files
	libraries    []library
	exclude      glob.List
	layers       []*layer // the top of the file, then each override
}

// A layer is what the top of the file or one override sets.
type layer struct {
	analyze.Settings
	files  *glob.List // nil for all
	levels map[*rules.Rule]rules.Severity
}

// Off is the level of a rule that is switched off.
const Off rules.Severity = 0

var levels = map[string]rules.Severity{"off": Off, "hint": rules.Hint, "warning": rules.Warning, "error": rules.Error}

// An Error is a fault at a place in a gimbal.toml.
type Error struct {
	Path     string
	Position parse.Position // zero if the file could not be read
	Message  string
}

func (e *Error) Error() string {
	path := shortPath(e.Path)
	if e.Position.Line == 0 {
		return fmt.Sprintf("%s: %s", path, e.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s", path, e.Position.Line, e.Position.Column, e.Message)
}

func readConfig(path string) (*config, error) {
	text, err := readText(path)
	if err != nil {
		return nil, &Error{Path: path, Message: err.Error()}
	}
	dir := filepath.Dir(path)
	c := &config{dir: dir, catalog: profile.Builtin(), exclude: glob.List{Dir: dir}}
	root, err := readTOML(text)
	if err == nil {
		err = c.readTop(root)
	}
	if located, ok := errors.AsType[*problem](err); ok {
		return nil, &Error{path, parse.NewScript(path, text).Position(located.offset), located.message}
	} else if err != nil {
		return nil, &Error{Path: path, Message: err.Error()}
	}
	return c, nil
}

// readers maps the keys of a table to the functions that read their values.
type readers map[string]func(*value) error

func (r readers) read(table *value) error {
	return table.eachMember(func(member *value) error {
		if read := r[member.key]; read != nil {
			return read(member)
		}
		return problemAt(member.keyAt, "unknown key %q; %s", member.key, suggest.Hint(member.key, slices.Sorted(maps.Keys(r))))
	})
}

func (c *config) readTop(root *value) error {
	// Profiles come first, as any other key may name one.
	if files := root.members["profiles"]; files != nil {
		if err := files.eachString(c.readProfileFile); err != nil {
			return err
		}
	}
	_, keys := c.addLayer()
	keys["profiles"] = func(*value) error { return nil }
	keys["definitions"] = func(v *value) error { return v.eachString(c.readDefinitions) }
	keys["exclude"] = func(v *value) error { return readGlobs(v, &c.exclude) }
	keys["override"] = func(v *value) error {
		return v.each(unstable.Array, "written as [[override]]", c.readOverride)
	}
	return keys.read(root)
}

func (c *config) readOverride(table *value) error {
	l, keys := c.addLayer()
	l.files = &glob.List{Dir: c.dir}
	keys["files"] = func(v *value) error { return readGlobs(v, l.files) }
	if err := keys.read(table); err != nil {
		return err
	}
	if table.members["files"] == nil {
		return problemAt(table.offset, `this override needs files, as in files = ["addons/**"]`)
	}
	return nil
}

// addLayer returns a new layer, and the keys that fill it.
func (c *config) addLayer() (*layer, readers) {
	l := &layer{levels: map[*rules.Rule]rules.Severity{}}
	c.layers = append(c.layers, l)
	return l, readers{
		"profile": func(v *value) error {
			l.Profile = v.text
			return v.oneOf("profile", c.catalog.Names())
		},
		"dialect": func(v *value) error {
			l.Dialect, _ = parse.DialectNamed(v.text)
			if v.kind == unstable.Float {
				v.kind = unstable.String // 5.3 needs no quotes
			}
			return v.oneOf("dialect", parse.DialectNames())
		},
		"paths": func(v *value) error {
			return v.eachString(func(item *value) error { return l.addPath(c.resolve(item.text), item) })
		},
		"globals": func(v *value) error { return v.eachString(l.addGlobal) },
		"rules":   l.readLevels,
		"channels": readers{
			"input":  func(v *value) error { return l.readChannels(v, false) },
			"output": func(v *value) error { return l.readChannels(v, true) },
		}.read,
	}
}

func (v *value) oneOf(what string, choices []string) error {
	if v.kind != unstable.String {
		return problemAt(v.offset, "%s must be a string: %s", v.key, suggest.List(choices))
	}
	if !slices.Contains(choices, v.text) {
		return problemAt(v.offset, "unknown %s %q; %s", what, v.text, suggest.Hint(v.text, choices))
	}
	return nil
}

func (c *config) resolve(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.dir, path)
}

func (c *config) readProfileFile(item *value) (err error) {
	if c.catalog, err = c.catalog.WithProfile(c.resolve(item.text)); err != nil {
		return problemAt(item.offset, "cannot read the profile %q: %v", item.text, err)
	}
	c.profileFiles = append(c.profileFiles, c.resolve(item.text))
	return nil
}

func readGlobs(v *value, list *glob.List) error {
	return v.eachString(func(item *value) error {
		if err := list.Add(item.text); err != nil {
			return problemAt(item.offset, "cannot use %q: %v", item.text, err)
		}
		return nil
	})
}

func (l *layer) addPath(dir string, item *value) error {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return problemAt(item.offset, "there is no folder %q; paths start at the folder of this file", item.text)
	}
	l.Paths = append(l.Paths, dir)
	return nil
}

var globalName = regexp.MustCompile(`^[\pL_][\pL\d_]*(\.[\pL_][\pL\d_]*)*$`)

func (l *layer) addGlobal(item *value) error {
	if !globalName.MatchString(item.text) {
		return problemAt(item.offset, `%q is not a name; write each on its own, as in ["Game", "math.round"]`, item.text)
	}
	l.Globals = append(l.Globals, item.text)
	return nil
}

func (l *layer) readLevels(table *value) error {
	return table.eachMember(func(member *value) error {
		named, err := RulesNamed(member.key)
		if err != nil {
			return problemAt(member.keyAt, "%v", err)
		}
		for _, rule := range named {
			// A rule's own line beats its group's, in either order.
			if rule.Name == member.key || table.members[rule.Name] == nil {
				l.levels[rule] = levels[member.text]
			}
		}
		return member.oneOf("level", []string{"off", "hint", "warning", "error"})
	})
}

func (l *layer) readChannels(table *value, output bool) error {
	const channels = 32
	return table.eachMember(func(member *value) error {
		number, err := strconv.Atoi(member.key)
		if err != nil || number < 1 || number > channels {
			return problemAt(member.keyAt, "unknown channel %q; expected a number from 1 to %d", member.key, channels)
		}
		if err := member.expect(unstable.String, `a string, such as "turns"`); err != nil {
			return err
		}
		facts, err := profile.ParseFacts(member.text)
		if err != nil {
			if near := suggest.Nearest(member.text, []string{"turns", "degrees", "radians"}); near != "" {
				return problemAt(member.offset, "unknown unit %q; did you mean %q?", member.text, near)
			}
			return problemAt(member.offset, "%v", err)
		}
		l.Channels = append(l.Channels, profile.Channel{Output: output, Number: number, Facts: facts})
		return nil
	})
}

// RuleNames lists the names of the groups and of the rules.
func RuleNames() []string {
	names := rules.Groups()
	for _, rule := range rules.All() {
		names = append(names, rule.Name)
	}
	return names
}

// RulesNamed returns the rule of that name, or the rules of that group.
func RulesNamed(name string) ([]*rules.Rule, error) {
	if names := RuleNames(); !slices.Contains(names, name) {
		if near := suggest.Nearest(name, names); near != "" {
			return nil, fmt.Errorf("unknown rule %q; did you mean %q?", name, near)
		}
		return nil, fmt.Errorf(`unknown rule %q; "gimbal rules" lists the rules and their groups`, name)
	}
	return slices.DeleteFunc(rules.All(), func(rule *rules.Rule) bool { return rule.Name != name && rule.Group != name }), nil
}
