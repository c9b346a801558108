package config

import (
	"encoding/json"
	"strings"

	"github.com/tailscale/hujson"
)

// readLuarc returns the globals and libraries that a .luarc.json of the Lua language
// server declares. Its keys may be nested or dotted, with or without a leading "Lua".
func readLuarc(dir, text string) ([]declaration, error) {
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		return nil, err
	}
	var settings any
	if err := json.Unmarshal(standard, &settings); err != nil {
		return nil, err
	}
	setting := func(key string) []string { return append(stringsAt(settings, key), stringsAt(settings, "Lua."+key)...) }
	d := declaration{names: setting("diagnostics.globals")}
	for _, text := range setting("workspace.library") {
		if path := libraryPath(dir, text); path != "" {
			d.libraries = append(d.libraries, path)
		}
	}
	return []declaration{d}, nil
}

func stringsAt(setting any, key string) (names []string) {
	switch setting := setting.(type) {
	case map[string]any:
		parts := strings.Split(key, ".")
		for i := range parts {
			names = append(names, stringsAt(setting[strings.Join(parts[:i+1], ".")], strings.Join(parts[i+1:], "."))...)
		}
	case []any:
		for _, item := range setting {
			if name, ok := item.(string); ok && key == "" {
				names = append(names, name)
			}
		}
	}
	return names
}
