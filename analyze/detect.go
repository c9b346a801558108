package analyze

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	plainProfile      = "lua"
	stormworksProfile = "stormworks"
	// sharedMarker marks a project of LÖVE or of LÖVR, so its text must tell which.
	sharedMarker = "conf.lua"
	// tellingWeight is the evidence that is hardly seen in another engine's scripts.
	tellingWeight = 3
)

// A ballot weighs the evidence for each engine.
type ballot map[string]int

// ballotOf keeps a script's telling votes, with a variant's counted for its engine.
func ballotOf(catalog *profile.Catalog, votes map[string]int) ballot {
	b := ballot{}
	for name, weight := range votes {
		if header, err := catalog.Header(name); err == nil && weight >= tellingWeight {
			b[cmp.Or(header.VariantOf, name)] += weight
		}
	}
	return b
}

// winner returns "" if there is no evidence.
func (b ballot) winner() string {
	best := ""
	for name, weight := range b {
		if weight > b[best] || weight == b[best] && name < best {
			best = name
		}
	}
	return best
}

// A detection is the engine that a file is taken to be for. The zero one is plain Lua.
type detection struct {
	engine string
	// reason completes "because ...". It is empty where the file's type leaves no doubt.
	reason string
}

// detect finds a file's engine. Nothing here may depend on the working folder or
// on the paths that the user named, and a neighbour counts only if a marker or
// a require ties it to the file.
func (w *Workspace) detect(path string, catalog *profile.Catalog) detection {
	if parse.IsXMLPath(path) {
		return detection{engine: stormworksProfile}
	}
	p := w.projectAt(w.ownRoot(filepath.Dir(path)))
	markers := w.markersIn(p.root, catalog)
	if len(markers) == 1 {
		return markers[0]
	} else if own := w.shownBy(path, catalog); own.engine != "" && (own.reason == "" || !p.suppliesItself(path, own.engine)) {
		return own
	} else if len(markers) > 0 {
		return markers[0]
	}
	if requirer := p.requirers()[path]; requirer.engine != "" {
		return requirer
	}
	return p.shownByModulesOf(path)
}

// markersIn lists the engines that a folder's marker files stand for, each once.
func (w *Workspace) markersIn(folder string, catalog *profile.Catalog) []detection {
	l := w.listing(folder)
	if len(l.markers) > 0 || !l.files[sharedMarker] {
		return l.markers
	}
	if engine := w.shownBy(filepath.Join(folder, sharedMarker), catalog).engine; engine != "" {
		return []detection{markedBy(sharedMarker, engine)}
	}
	return nil
}

func markedBy(marker, engine string) detection {
	return detection{engine, "its project has the marker " + marker}
}

// shownBy returns the engine that a file's own name or text shows.
func (w *Workspace) shownBy(path string, catalog *profile.Catalog) detection {
	doc := w.document(path)
	return doc.shown.get(catalog, func() detection {
		engine := ""
		if len(doc.scripts) > 0 {
			engine = engineShown(catalog, doc.votesOf(0, catalog), func(host *profile.Profile) *unit { return doc.unit(0, host) })
		}
		for _, header := range catalog.Headers() {
			if slices.Contains(header.Extensions, strings.ToLower(filepath.Ext(path))) && engine == "" || isCart(path, header) {
				return detection{engine: header.Name}
			}
		}
		if engine == "" {
			return detection{}
		}
		return detection{engine, "it uses that engine's API"}
	})
}

// engineShown counts a script's votes, less those of code that first asks
// whether the engine is there: with "if love then", a script also runs without.
func engineShown(catalog *profile.Catalog, votes map[string]int, read func(*profile.Profile) *unit) string {
	engine := ballotOf(catalog, votes).winner()
	if engine == "" {
		return ""
	}
	host, err := catalog.Load(engine, parse.AnyLua)
	if err != nil {
		return engine // whoever loads it next reports this
	}
	u := read(host)
	if guarded := u.guardedByEngine(); len(guarded) > 0 {
		return ballotOf(catalog, catalog.Votes(blanked(u.file.Code, guarded))).winner()
	}
	return engine
}

// guardedByEngine lists the statements that test for one of the engine's own tables.
func (u *unit) guardedByEngine() []parse.Span {
	var spans []parse.Span
	for _, tested := range u.testedGlobals {
		name := parse.DottedName(tested)
		if declared := u.profile.Globals.Field(strings.TrimPrefix(name, "_G.")); declared == nil || declared.Class == nil || isStandardLibrary(name) {
			continue
		}
		var around parse.Node = tested
		for _, isStatement := around.(parse.Stmt); !isStatement; _, isStatement = around.(parse.Stmt) {
			around = u.parents[around.ID()]
		}
		spans = append(spans, around.Span())
	}
	return spans
}

func isCart(path string, header *profile.Header) bool {
	return header.Dialect == parse.Pico8 && strings.EqualFold(filepath.Ext(path), ".p8")
}

// loadProfile loads the profile that the user named, or else the detected one,
// in the variant and dialect that suit a script.
func loadProfile(catalog *profile.Catalog, settings Settings, detected string, script *parse.Script, votes map[string]int) (*profile.Profile, error) {
	name := cmp.Or(settings.Profile, detected, plainProfile)
	for _, header := range catalog.Headers() {
		if header.VariantOf == name && script.Element == nil && votes[header.Name] >= max(tellingWeight, votes[name]) {
			name = header.Name
		}
	}
	return catalog.Load(name, cmp.Or(settings.Dialect, ownDialect(script, name)))
}

// ownDialect is the dialect that a file's name or its "#!" line gives.
func ownDialect(script *parse.Script, profileName string) parse.Dialect {
	if strings.EqualFold(filepath.Ext(script.Path()), ".luau") {
		return parse.Luau
	}
	if profileName != plainProfile || !strings.HasPrefix(script.Code, "#!") {
		return parse.AnyLua
	}
	line := script.Source.Line(1)
	for _, word := range strings.Fields(script.Source.Text[line.Start:line.End]) {
		for _, name := range []string{filepath.Base(word), strings.TrimPrefix(filepath.Base(word), "lua")} {
			if dialect, err := parse.DialectNamed(name); err == nil {
				return dialect
			}
		}
	}
	return parse.AnyLua
}

// GuessedDialect reports whether the dialect follows from an engine that was
// only detected. The reason completes "because ...".
func (p *Program) GuessedDialect() (reason string, guessed bool) {
	named := p.Settings.Dialect != parse.AnyLua || ownDialect(p.Entry.Script, p.Profile.Name) != parse.AnyLua
	if named || p.Dialect == parse.AnyLua || p.Settings.detected.reason == "" {
		return "", false
	}
	return fmt.Sprintf("it is taken to be for %s: %s", p.Profile.Title, p.Settings.detected.reason), true
}
