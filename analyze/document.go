package analyze

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

// A document is a file that was read, with what has been made of its scripts.
type document struct {
	source  *parse.Source
	scripts []*parse.Script
	err     error

	votes cache[int, map[string]int]
	shown cache[*profile.Catalog, detection]
	units cache[unitKey, *unit]
}

type entryReading struct {
	unit     *unit
	settings Settings
	err      error
}

type unitKey struct {
	script  int
	profile *profile.Profile
}

func (w *Workspace) document(path string) *document {
	return w.documents.get(path, func() *document {
		doc := &document{}
		if data, ok := w.overlays.Load(path); ok {
			doc.source, doc.err = parse.NewSource(path, data.([]byte))
		} else {
			doc.source, doc.err = parse.ReadSource(path)
		}
		if doc.err == nil {
			doc.scripts, doc.err = doc.source.Scripts()
		}
		return doc
	})
}

func (d *document) unit(script int, host *profile.Profile) *unit {
	return d.units.get(unitKey{script, host}, func() *unit { return newUnit(d.scripts[script], host) })
}

func (d *document) votesOf(script int, catalog *profile.Catalog) map[string]int {
	return d.votes.get(script, func() map[string]int { return catalog.Votes(d.scripts[script].Code) })
}

// unitAt returns a required file as its program's profile reads it, or nil if it cannot be read.
func (w *Workspace) unitAt(path string, host *profile.Profile) *unit {
	if path == "" {
		return nil
	}
	doc := w.document(path)
	if len(doc.scripts) != 1 {
		return nil
	}
	return doc.unit(0, host)
}

// entryUnit returns a script as it reads on its own, with the profile that suits it.
func (w *Workspace) entryUnit(entry Entry) (*unit, Settings, error) {
	read := w.entries.get(entry, func() (read entryReading) {
		read.unit, read.settings, read.err = w.readEntry(entry)
		return read
	})
	return read.unit, read.settings, read.err
}

func (w *Workspace) readEntry(entry Entry) (*unit, Settings, error) {
	settings, catalog, err := w.settings(entry.Path)
	doc := w.document(entry.Path)
	if err = errors.Join(err, doc.err); err != nil {
		return nil, settings, err
	} else if entry.Script >= len(doc.scripts) {
		return nil, settings, errors.New("its scripts changed while it was being read")
	}
	script, votes := doc.scripts[entry.Script], doc.votesOf(entry.Script, catalog)
	read := func(detected detection) (*unit, error) {
		host, err := loadProfile(catalog, settings, detected.engine, script, votes)
		if err != nil {
			return nil, err
		}
		return doc.unit(entry.Script, host), nil
	}
	if settings.Profile == "" {
		settings.detected = w.detect(entry.Path, catalog)
	}
	u, err := read(settings.detected)
	isFree := settings.Profile == "" && settings.Dialect == parse.AnyLua && script.Element == nil
	if err != nil || len(u.file.Errors) == 0 || !isFree {
		return u, settings, err
	}
	for _, other := range w.secondGuesses(entry.Path, settings.detected, len(votes) > 0) {
		if second, err := read(other); err == nil && len(second.file.Errors) == 0 {
			settings.detected = other
			return second, settings, nil
		}
	}
	return u, settings, nil
}

// secondGuesses lists what to try for a file that does not compile as it was
// first read. They cannot change the meaning of one that does.
func (w *Workspace) secondGuesses(path string, first detection, showsEngine bool) []detection {
	if first.engine != "" {
		if showsEngine {
			return nil
		}
		return []detection{{}} // a tool kept among an engine's scripts may be for another Lua
	}
	var guesses []detection
	for _, engine := range slices.Sorted(maps.Keys(w.projectAt(w.ownRoot(filepath.Dir(path))).engines())) {
		guesses = append(guesses, detection{engine, "it is not standard Lua, and other files of its project use that engine's API"})
	}
	return guesses
}
