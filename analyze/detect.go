package analyze

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gimbal-lua/gimbal/analyze/profile"
	"github.com/gimbal-lua/gimbal/parse"
)

const (
	plainProfile      = "lua"
	stormworksProfile = "stormworks"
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

// overrules reports whether a part of a project is for another engine than the
// whole: it has clear evidence of one, and little of the other.
func (b ballot) overrules(outer string) bool {
	const clearWeight, margin = 5, 3
	weight := b[b.winner()]
	return outer == "" || weight >= clearWeight && weight > margin*b[outer]
}

func (p *project) countVotes() map[string]ballot {
	w, files := p.workspace, p.files()
	own := make([]ballot, len(files))
	inParallel(len(files), func(i int) {
		_, catalog, err := w.settings(files[i])
		if doc := w.document(files[i]); err == nil && len(doc.scripts) > 0 {
			own[i] = ballotOf(catalog, doc.votesOf(0, catalog))
		}
	})
	ballots := map[string]ballot{}
	for i, file := range files {
		for folder := file; len(own[i]) > 0 && folder != p.root; {
			if folder = filepath.Dir(folder); ballots[folder] == nil {
				ballots[folder] = ballot{}
			}
			for name, weight := range own[i] {
				ballots[folder][name] += weight
			}
		}
	}
	return ballots
}

// detect names a file's engine, or returns "". One file alone often shows no
// sign, so each folder from the project's down has a vote, and then the file.
func (w *Workspace) detect(path string, catalog *profile.Catalog, votes map[string]int) string {
	if parse.IsXMLPath(path) {
		return stormworksProfile
	}
	p := w.projectOf(path)
	marked := w.listing(p.root).engines
	if len(marked) == 1 {
		return marked[0]
	}
	own := ballotOf(catalog, votes)
	for _, header := range catalog.Headers() {
		if slices.Contains(header.Extensions, strings.ToLower(filepath.Ext(path))) && len(own) == 0 || isCart(path, header) {
			return header.Name
		}
	}
	levels := []ballot{own}
	for folder := path; folder != p.root && !isCommonFolder(p.root); {
		folder = filepath.Dir(folder)
		levels = append(levels, p.ballots()[folder])
	}
	engine := ""
	for _, level := range slices.Backward(levels) {
		if level.overrules(engine) {
			engine = level.winner()
		}
	}
	if engine == "" && len(marked) > 0 {
		return marked[0]
	}
	return engine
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
